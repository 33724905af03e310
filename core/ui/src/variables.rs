//! The console variables of the menus and the console's screen.

use temblor_console::variables;

variables! {
    /// A variable of the menus or the console's screen.
    pub enum Var in bank 5;

    JoySwapMoveLook "joy_swapmovelook" "0" Kept QuakeC "Moves with the stick that looks, and the reverse";
    ConNotifyTime "con_notifytime" "3" Temp Remote
        "The seconds that a message stays at the top of the screen";
    ScrConSpeed "scr_conspeed" "500" Kept QuakeC "How fast the console slides";
    HostMode "host_mode" "0" Kept Config "What the menu hosts: 0 co-op, 1 deathmatch, 2 team deathmatch";
    HostPlayers "host_players" "4" Kept Config "The players that a game from the menu has room for";
    HostFragLimit "host_fraglimit" "0" Kept Config "The fraglimit of a deathmatch from the menu";
    HostTimeLimit "host_timelimit" "0" Kept Config "Its timelimit";
    ConChatTop "con_chattop" "0" Temp Config "How far down the screen messages are in a shared game";
    ScrShowFps "scr_showfps" "0" Kept Remote "Shows the frames drawn in a second";
}
