//! A game's files. Internal: programs use `temblor-engine`.
//!
//! - [`SearchPath`] is the game's folders and PAKs, in which [`Files`] finds a [`Source`].
//! - [`Stores`] keep what has been cooked of those, each entry under a [`CacheKey`].
//! - [`replace_file`] writes what a player must not lose.
//!
//! It may use `temblor-base` and `temblor-formats`.

#![no_std]
#![forbid(unsafe_code)]

mod cooked;
mod error;
mod files;
mod output;
mod search_path;
mod source;

pub use cooked::{
    CacheKey, ContentHash, Encoding, Entry, Form, INDEX_LEN, Lookup, MAX_STORES, Phase, Record,
    StoreError, Stores,
};
pub use error::{Cause, LoadError, RETRY_FRAMES};
pub use files::Files;
pub use output::{
    Destination, Output, open_replaced, replace_file, replace_once, replaced_name, write_file,
};
pub use search_path::{SearchPath, stays_inside};
pub use source::Source;
