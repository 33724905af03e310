//! What today's mods and maps ask of an engine.

mod behaviour;
mod files;
mod levels;
mod picture;
mod room;
mod tables;
