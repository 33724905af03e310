//! What every other crate of Temblor stands on. Internal: programs use `temblor-engine`.
//!
//! - [`Vec3`], [`Angles`], [`Bounds`] and [`math`]: geometry with the same bits on every platform.
//! - [`Span`], [`Region`] and [`View`]: typed offsets into the one block of memory.
//! - [`Platform`]: files, the clock, the log and the [`Network`], the only way out of `core`.
//! - [`Batches`]: work for the picture that a platform may do on a vector unit.
//! - [`Input`]: what the player did since the last frame.
//! - [`Name`], [`Random`], [`Hasher`] and [`Digest`].

#![no_std]
#![cfg_attr(target_os = "psp", feature(core_float_math))]
#![forbid(unsafe_code)]

mod angles;
mod batches;
mod bounds;
mod digest;
mod hash;
mod input;
pub mod math;
mod memory;
mod network;
pub mod paths;
mod platform;
mod random;
pub mod text;
mod untrusted;
mod vector;

pub use angles::{Angles, Axes};
pub use batches::{Batches, LightLayers, MAX_LIGHT_LAYERS};
pub use bounds::Bounds;
pub use digest::Digest;
pub use hash::Hasher;
pub use input::{Event, Input, Key, MAX_EVENTS};
pub use memory::{ALIGN, Arena, OutOfMemory, Region, Span, View};
pub use network::{Abilities, Address, Medium, Network, NetworkError};
pub use paths::GamePath;
pub use platform::{
    EntryKind, File, IoError, MAX_POLLED_LEN, MAX_REFILL_LEN, MP3_FRAME_SAMPLES, MP3_FRAMES_AHEAD,
    Path, Platform, Sink, TrackError, WriteMode,
};
pub use random::Random;
pub use text::{Name, Printable};
pub use untrusted::Untrusted;
pub use vector::Vec3;
