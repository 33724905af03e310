//! Runs the whole engine for a test, on the desktop, on the device model or in PPSSPP, and judges its pictures.
//!
//! ```no_run
//! use temblor_tests::{Emulator, TestDir, Tolerance};
//!
//! let test_dir = TestDir::new();
//! let arguments = "--game strike +map start --frames 30";
//! let desktop = test_dir.run_on_desktop(arguments).succeeded();
//! let Some(emulator) = Emulator::find() else { return };
//! let psp = emulator.run(&test_dir, arguments).succeeded();
//!
//! assert_eq!(psp.report().state_hash, desktop.report().state_hash);
//! psp.screenshot().assert_is_golden("start");
//! desktop.screenshot().assert_is_near_golden("start", Tolerance::GE_MODEL);
//! ```
//!
//! Everything here panics with a message when it cannot do its job, as a test should.
//!
//! Internal: programs use `temblor-engine`.

#[cfg(feature = "desktop")]
mod air;
mod built_in;
#[cfg(feature = "desktop")]
mod desktop;
mod device;
mod eboot;
mod emulator;
mod golden;
#[cfg(feature = "desktop")]
mod gpu;
mod image;
#[cfg(target_os = "linux")]
mod namespace;
mod outcome;
#[cfg(feature = "desktop")]
mod party;
#[cfg(feature = "desktop")]
mod pilot;
mod report;
#[cfg(feature = "desktop")]
mod seat;
mod shared;
mod test_dir;
mod words;
mod xtask;

#[cfg(feature = "desktop")]
pub use air::{Air, Flight, Tap, Weather};
pub use built_in::{built_in, level_with, map_with, stage_with_id1};
pub use device::Device;
pub use eboot::{Eboot, GAME, PROBE};
pub use emulator::Emulator;
pub use golden::{Difference, Tolerance};
pub use image::Image;
#[cfg(target_os = "linux")]
pub use namespace::{Namespace, Program};
pub use outcome::Outcome;
#[cfg(feature = "desktop")]
pub use party::Party;
#[cfg(feature = "desktop")]
pub use pilot::{Pilot, numbers_in};
pub use report::{FrameMs, GeFigures, MemoryFigures, NetFigures, ReadsInPlay, Report, StageMs};
#[cfg(feature = "desktop")]
pub use seat::Seat;
pub use shared::{real_progs, shared_game};
pub use test_dir::TestDir;
pub use words::{entity_text, rename_in_progs, set_word, with_text, word};
pub use xtask::xtask;
