//! The game's files, models and space. Internal: programs use `temblor-engine`.
//!
//! - [`Assets`] loads things: it has the search path, the level's arena and the cache ([`Memory`]),
//!   and the [`ModelTable`].
//! - [`Stores`] keep what has been cooked of a game's files, under [`Ticket`]s.
//! - [`visibility`] says what can be seen from where.
//! - [`collision`] says what stops a moving box.
//! - [`Assets::replace_file`] writes what a player must not lose.
//!
//! It may use `temblor-base` and `temblor-formats`.

#![no_std]
#![forbid(unsafe_code)]

mod assets;
pub mod collision;
mod cooked;
mod error;
mod files;
mod memory;
mod models;
mod output;
mod quality;
pub mod visibility;

pub use assets::{Assets, Library};
pub use cooked::{Chore, Form, Key, Phase, ReadsInPlay, Stints, Stores, Ticket, Unkept, Untrusted};
pub use error::{Cause, LoadError, RETRY_FRAMES};
pub use files::{Source, stays_inside};
pub use memory::{Cached, Memory};
pub use models::{
    Alias, AliasModel, Level, LevelFile, MAX_LEVEL_FILES, MAX_MOD_KNOWN, Model, ModelId,
    ModelTable, PoseRun, Residency, Shape,
};
pub use output::{Output, open_replaced, replace_file, replaced_name, write_file};
pub use quality::{Demand, Quality};
