//! What today's mods and maps ask of an engine.

mod behaviour;
mod files;
mod picture;
mod room;
mod tables;
