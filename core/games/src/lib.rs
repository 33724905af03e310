//! What a game is, and which games the player has. Internal: programs use `temblor-engine`.
//!
//! - A [`Game`] is a folder on the search path, and a [`Manifest`] that gives its menus and variables.
//! - [`built_in`] lists the games that need no folder.
//! - [`FolderScan`] and [`Listing`] find games and their files, and [`recent`] the newest save of each.
//! - [`hosts`] keeps the addresses that have been joined.
//! - [`own_file`] reads and writes the engine's small text files.
//!
//! It may use `temblor-console`, `temblor-resources` and the crates that those do.

#![no_std]
#![forbid(unsafe_code)]

pub mod built_in;
mod game;
pub mod hosts;
mod listing;
pub mod manifest;
pub mod misplaced;
pub mod own_file;
pub mod recent;
mod switch;

pub use game::{
    BASE_DIRECTORY, GOLDSRC, Game, GameError, QUAKE, WHERE_GAMES_GO, default_game, is_folder_name,
    is_goldsrc, parent_of_mod, save_path,
};
pub use listing::{Listing, starts_with, stem};
pub use manifest::Manifest;
pub use misplaced::FolderScan;
pub use switch::{Goal, Switch};
