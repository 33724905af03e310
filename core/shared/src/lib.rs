//! The console variables and built-ins of both the server and the client, neither of which may use the other.
//! Internal: programs use `temblor-engine`.
//!
//! It may use `temblor-console` and `temblor-quakec`.

#![no_std]
#![forbid(unsafe_code)]

mod builtins;

pub use builtins::ConsoleBuiltins;
use temblor_console::variables;

variables! {
    /// A variable of both the server and the client.
    pub enum SharedVar in bank 0;

    Skill "skill" "1" Temp QuakeC "Difficulty of the next level: 0 easy, 1 normal, 2 hard, 3 nightmare";
    Developer "developer" "0" Temp QuakeC "Prints messages meant for the makers of maps and mods";
    MissionPack "missionpack" "0" Temp QuakeC
        "Whose status bar the game needs: 0 Quake, 1 hipnotic, 2 rogue";
    SvGravity "sv_gravity" "800" Temp QuakeC "Downward acceleration";
    SvMaxSpeed "sv_maxspeed" "320" Temp QuakeC "The fastest that a player can run";
    SvFineAim "sv_fineaim" "1" Kept QuakeC "Aims exactly where the player looks, not to 256ths of a turn";
    ClName "_cl_name" "player" Kept QuakeC "The player's name; the name command sets it";
    ClColor "_cl_color" "0" Kept QuakeC
        "Shirt colour times 16 plus trouser colour; the color command sets it";
    ClRollAngle "cl_rollangle" "2.0" Temp Remote "Degrees that the view leans in a sidestep";
    ClRollSpeed "cl_rollspeed" "200" Temp Remote "The sideways speed at which the lean is full";
}
