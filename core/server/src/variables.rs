//! The console variables of the server.

use temblor_console::variables;

variables! {
    /// A variable of the server.
    pub enum Var in bank 2;

    // The game. Most of these are read only by its QuakeC.
    Deathmatch "deathmatch" "0" Temp QuakeC "Nonzero makes the next level a deathmatch";
    Coop "coop" "0" Temp QuakeC "Nonzero makes the next level cooperative";
    Teamplay "teamplay" "0" Temp QuakeC "The game's rule for teams; 0 is none";
    FragLimit "fraglimit" "0" Temp QuakeC "The score that ends a deathmatch level; 0 is none";
    TimeLimit "timelimit" "0" Temp QuakeC "The minutes that a deathmatch level lasts; 0 is for ever";
    SameLevel "samelevel" "0" Temp QuakeC "Exits lead back to the same level";
    NoExit "noexit" "0" Temp QuakeC "Exits kill in a deathmatch";
    NoMonsters "nomonsters" "0" Temp QuakeC "Leaves monsters out of the next level";
    Pausable "pausable" "1" Temp QuakeC "Allows the pause command";
    Temp1 "temp1" "0" Temp QuakeC "For a mod's own use";
    GameCfg "gamecfg" "0" Temp QuakeC "For a mod's own use";
    SavedGameCfg "savedgamecfg" "0" ForMod QuakeC "For a mod's own use";
    Saved1 "saved1" "0" ForMod QuakeC "For a mod's own use";
    Saved2 "saved2" "0" ForMod QuakeC "For a mod's own use";
    Saved3 "saved3" "0" ForMod QuakeC "For a mod's own use";
    Saved4 "saved4" "0" ForMod QuakeC "For a mod's own use";
    Scratch1 "scratch1" "0" Temp QuakeC "For a mod's own use";
    Scratch2 "scratch2" "0" Temp QuakeC "For a mod's own use";
    Scratch3 "scratch3" "0" Temp QuakeC "For a mod's own use";
    Scratch4 "scratch4" "0" Temp QuakeC "For a mod's own use";
    Campaign "campaign" "0" Temp QuakeC "For the 2021 release's own use";
    Horde "horde" "0" Temp QuakeC "Makes the next level of the 2021 release a horde game";
    SvCheats "sv_cheats" "0" Temp QuakeC "Lets the 2021 release's cheats work in a shared game";
    SvProtocol "sv_protocol" "0" Temp QuakeC
        "The next level's protocol: 15, 666 or 999; 0 is the oldest that it can have";
    MaxPlayers "maxplayers" "1" Temp Script "The players that the next new game has room for, up to 16";
    HostName "hostname" "" Kept QuakeC "What a search lists this machine's game as; if empty, the player's name";
    SysTicRate "sys_ticrate" "0.05" Temp Config "The seconds between two snapshots to a guest, up to 0.1";
    MaxEdicts "max_edicts" "0" Temp QuakeC
        "The entities that the next level has room for, if more than usual";
    PrCheckExtension "pr_checkextension" "1" Temp QuakeC "Tells a mod that it may call checkextension";
    HostFramerate "host_framerate" "0" Temp QuakeC "The length of a tick in seconds; 0 is 1/60";

    // Physics
    SvFriction "sv_friction" "4" Temp QuakeC "How fast the ground and water slow a player";
    EdgeFriction "edgefriction" "2" Temp QuakeC "Multiplies friction near a drop";
    SvStopSpeed "sv_stopspeed" "100" Temp QuakeC "Below this speed friction no longer weakens";
    SvAccelerate "sv_accelerate" "10" Temp QuakeC "How fast a player gains speed";
    SvMaxVelocity "sv_maxvelocity" "2000" Temp QuakeC "The fastest that anything moves along an axis";
    SvNoStep "sv_nostep" "0" Temp QuakeC "Stops players from climbing steps";
    SvIdealPitchScale "sv_idealpitchscale" "0.8" Temp QuakeC "How far the view tilts on slopes";
    SvAim "sv_aim" "1" Kept QuakeC "The cosine of the angle within which shots find a target; 1 is no help";
    SvAltNoclip "sv_altnoclip" "1" Kept QuakeC "With noclip, forward is wherever the player looks";
    SvFreezeNonClients "sv_freezenonclients" "0" Temp QuakeC "Stops time for all but the player";
}
