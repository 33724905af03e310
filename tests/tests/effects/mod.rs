//! The effects that the 1996 game lacked: their pictures, and that the game knows nothing of them.

mod decals;
mod film;
mod goldens;
mod simulation;
mod wheel;
