//! The console variables of the menus and the console's screen.

use temblor_console::variables;

variables! {
    /// A variable of the menus or the console's screen.
    pub enum Var in bank 5;

    JoySwapMoveLook "joy_swapmovelook" "0" Kept QuakeC "Moves with the stick that looks, and the reverse";
    ConNotifyTime "con_notifytime" "3" Temp Remote
        "The seconds that a message stays at the top of the screen";
    ScrConSpeed "scr_conspeed" "500" Kept QuakeC "How fast the console slides";
    ScrShowFps "scr_showfps" "0" Kept Remote "Shows the frames drawn in a second";
}
