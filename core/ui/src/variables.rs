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
    HostTimeLimit "host_timelimit" "0" Kept Config "The timelimit of a deathmatch from the menu";
    ConNotifyTop "con_notifytop" "0" Temp Config "How far down the screen messages are, to keep them off a HUD";
    VidPspView "vid_pspview" "0" Kept Config "On a computer, shows the PSP's own picture instead of the GPU's";
    VidFsaa "vid_fsaa" "0" Kept Config "From 2, has a computer's GPU take four samples in each pixel";
    GlTextureAnisotropy "gl_texture_anisotropy" "1" Kept Config "Up to 16: how sharp a computer's GPU keeps textures that are seen at a slant";
    ScrShowFps "scr_showfps" "0" Kept Remote "Shows the frames drawn in a second";
}
