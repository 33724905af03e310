//! The sound mixer. Internal: programs use `temblor-engine`.
//!
//! - `bank` knows sounds by name, and keeps their samples in the cache.
//! - `clip` converts a WAV into one of the two rates that are mixed.
//! - `space` works out how loud a sound is in each ear.
//! - [`Mixer`] decides what is playing, and `bus` adds it all up, in integers.
//! - [`Music`] streams a track from its file, and adds it to that.
//!
//! A WAV becomes mono at 11,025 Hz, or at 22,050 Hz if it was faster, and an 8-bit one stays 8-bit.
//! Static sounds that share a file are mixed once. They, water and wind are silent without a cue
//! point. A sound keeps its offset from its entity, since a door's origin is far from its middle.
//!
//! It may use `temblor-base`, `temblor-formats`, `temblor-console`, `temblor-storage` and
//! `temblor-resources`.

#![no_std]
#![forbid(unsafe_code)]

mod bank;
mod bus;
mod clip;
mod commands;
mod long;
mod mixer;
mod muffle;
mod music;
mod space;
mod static_sounds;
mod variables;

pub use bank::{SoundId, cook};
pub use commands::{COMMANDS, Handler};
pub use mixer::{Channel, MAX_VOICES, Mixer};
pub use music::Music;
pub use space::{Carrier, Emitter, Listener};
pub use variables::Var;

/// The stereo samples in a second of what [`Mixer::mix`] makes.
pub const OUTPUT_RATE: u32 = 44_100;
