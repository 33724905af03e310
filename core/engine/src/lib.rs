//! A Quake engine with no heap and no operating system.
//!
//! A platform lends the [`Engine`] a [`Machine`] (memory, files, a clock and perhaps a [`Network`]), and then loops:
//!
//! 1. [`Engine::step`] builds frame N+1, while the GE is still drawing frame N.
//! 2. Wait for the GE, and show frame N: at vblank, if [`Frame::paced`] says so.
//! 3. Write back the data cache, queue the list of frame N+1, and append its samples to the sound
//!    ring.
//! 4. Tell [`Engine::frame_done`] what that cost.
//!
//! On every way out of the loop, it waits for the GE and calls [`Engine::finish`].
//!
//! ```
//! use temblor_engine::{Engine, FrameCost, Input, Machine, Options, Status};
//!
//! /// Plays a second of a level with no screen and no player, and gives the exit status.
//! fn play(engine: &mut Engine, machine: &mut Machine<'_>) -> u8 {
//!     let arguments = ["--headless", "--frames", "60", "+map", "start"];
//!     engine.start(machine, &Options::parse(&arguments).expect("they make sense"));
//!     while engine.step(machine, &Input::default()).status == Status::Running {
//!         engine.frame_done(FrameCost::default());
//!     }
//!     engine.finish(machine)
//! }
//! ```
//!
//! What this crate's documentation shows keeps working from one release to the next. The other
//! `temblor-*` crates are internal.

#![no_std]
#![forbid(unsafe_code)]

mod backups;
mod benchmark;
mod commands;
mod cook;
mod director;
mod dispatch;
mod engine;
mod fit;
mod input;
mod launch;
mod log;
mod machine;
mod manual;
mod network;
mod options;
mod pace;
mod playlist;
mod preferences;
mod recording;
mod report;
mod run;
mod saves;
mod screenshot;
mod screenshot_queue;
mod session;
mod speeds;
mod startup;
mod stopwatch;
mod throttle;
mod variables;

pub use engine::Engine;
pub use machine::{
    BLOCK_ALIGN, DEFAULT_BLOCK_LEN, Focus, Frame, FrameCost, GeCost, GpuSettings, Machine, Picture,
    SAMPLE_RATE, SCREEN_HEIGHT, SCREEN_STRIDE, SCREEN_WIDTH, Status, VRAM_ADDRESS, VRAM_LEN,
};
pub use options::{Command, HELP, MAX_ARGUMENTS, Options, Request, UsageError, split_arguments};
pub use temblor_base::paths::{REPLACED, UNFINISHED, leads_down};
pub use temblor_base::{
    Abilities, Address, Batches, Digest, EntryKind, Event, File, Input, IoError, Key, LightLayers,
    MAX_EVENTS, MAX_LIGHT_LAYERS, MAX_POLLED_LEN, MAX_REFILL_LEN, MP3_FRAME_SAMPLES,
    MP3_FRAMES_AHEAD, Medium, Network, NetworkError, Path, Platform, Sink, TrackError, WriteMode,
};
use variables::Var;

/// What the `temblor` program's tools and the tests use. It is no part of the interface, and changes freely.
#[doc(hidden)]
pub mod internal {
    pub use crate::cook::{Cook, CookError, Cooked, DEFAULT_COOK_LIMIT_MIB, MAX_COOK_LIMIT_MIB};
    pub use crate::machine::rgb_from_565;
    pub use crate::run::OVERFLOW_NOTICE;
    pub use crate::variables::VARIABLES;
}

/// The engine's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
