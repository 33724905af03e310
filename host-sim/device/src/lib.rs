//! A model of a PSP. It runs an `EBOOT.PBP` as the firmware and the hardware would, counts its
//! cycles, and ends the run at anything that would go wrong on a device. `docs/internals/device-model.md` has
//! the sources of its rules.
//!
//! - `loader` checks and relocates the program.
//! - `cpu` interprets it, and reaches `memory` through the two caches.
//! - `kernel` is the firmware's calls, with its threads, partition and open files.
//! - `graphics`, `screen`, `audio`, `codec`, `pad`, `power`, `radio` and `stick` are the hardware behind those.
//! - `machine` runs all of that on one `timeline`, and carries out a `script` of incidents.
//!
//! The CPU's rules hold for another's program too, but it is forgiven breaches that could only flaw its picture:
//! state from an earlier list, stale memory and dropped triangles. Its frame buffer is drawn and costed as 565.
//!
//! A run is deterministic. Internal: programs use `temblor-engine`.
//!
//! So that no fault is hidden, the data cache holds real bytes and memory starts as junk. Sleep
//! invalidates open files, resets the clock and the MP3 decoder, and leaves the stick deaf for a
//! moment.

#![forbid(unsafe_code)]

mod audio;
mod codec;
mod costs;
mod cpu;
mod fault;
mod graphics;
mod kernel;
mod loader;
mod machine;
mod memory;
mod pad;
mod power;
mod profile;
mod radio;
mod record;
mod sampler;
mod screen;
mod script;
mod stick;
mod timeline;

pub use costs::Costs;
pub use fault::{Fault, Problem};
pub use loader::{LoadError, Symbols, check};
pub use machine::{Setup, run, run_online};
pub use pad::Button;
pub use profile::Profile;
pub use radio::{Datagram, Radio};
pub use record::{Ending, Flip, Record};
pub use sampler::{Samples, StickUse};
pub use script::{Incident, Moment};
pub use temblor_ge::{Counts, Rates};
