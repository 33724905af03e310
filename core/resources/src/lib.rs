//! What is in the block, and how it gets there. Internal: programs use `temblor-engine`.
//!
//! - [`Memory`] is the ledger of the block: a level's arena, and a cache.
//! - [`Models`] has every model by name, in [`Slot`]s at the end of the block.
//! - [`Library`] is those with the search path and the cooked files, and [`Assets`] is that with the
//!   block and the platform at hand, which is all that loading takes.
//! - `background` brings back what the cache has evicted, without holding a frame up.
//!
//! It may use `temblor-base`, `temblor-formats`, `temblor-level` and `temblor-storage`.

#![no_std]
#![forbid(unsafe_code)]

mod assets;
mod background;
mod cooked;
mod files;
mod memory;
mod models;
mod quality;
mod revision;
mod slots;
mod texts;

pub use assets::{Assets, Library};
pub use background::{CookJob, ReadsInPlay, TimeSlice};
pub use memory::{Cached, Memory};
pub use models::{
    Alias, AliasModel, LevelFile, MAX_LEVEL_FILES, MAX_MOD_KNOWN, Model, ModelId, ModelTable,
    Models, PoseRun, Residency, Shape,
};
pub use quality::{Demand, Quality};
pub use revision::Revision;
pub use slots::{Registry, Slot};
pub use texts::{TEXTS_ARCHIVE, TEXTS_FILE, load_texts};
