//! Tower, a survival game in an endless concrete block. Internal: programs use `temblor-engine`.
//!
//! Every system has a cap, a cache, a cadence or a dirty flag, and no tick scans the whole world.
//!
//! - `place` is coordinates that wrap, and `dice` chance that depends only on what it is asked.
//! - `floor` is the cells, rooms and flow fields of the player's floor, which `generate` makes.
//! - `people` is everyone in the block, and `actors` those who are alive on this floor.
//! - `shift` rewrites the floor, `hazards` enforces its rule, and `events` are its wars and caravans.
//! - `play` is the player, `story` is what they work through, and `script` has the words of both.
//! - `world` holds all that, and lends each of the `systems` the tables that it uses.
//! - `arrival` builds it and `save` stores it. `auditor` checks it, for a report.
//! - `view`, `effects` and `audio` show it, and change nothing.
//!
//! | To add | Write |
//! | --- | --- |
//! | An item | A row of `items!` in `play/items.rs`, a line of the text and an icon. All 32 of the bag's places are taken |
//! | A monster | A row of `breeds!` in `actors/monsters.rs`, a picture, and its name in some kind of floor's `breeds` |
//! | A kind of floor | A row of `generate/variants.rs` or `annexes.rs`, with a table of rooms in `plans.rs`. A new rule goes in `hazards.rs` |
//! | A beat, contract, landmark or perk | A row of its table, and an entry in the text |
//! | A picture or a sound | Its name in `art.rs`, and what generates it in `assets/src/tower` |
//!
//! All arithmetic is in integers or exactly rounded `f32`, so a tape gives the same state on every
//! platform.
//!
//! It may use `temblor-render`, `temblor-sound` and the crates that those do.

#![no_std]
#![forbid(unsafe_code)]

mod actors;
mod arrival;
mod art;
mod audio;
mod auditor;
mod commands;
mod dice;
mod effects;
mod events;
mod floor;
mod game;
mod generate;
mod hazards;
mod people;
mod place;
mod play;
mod save;
mod script;
mod shift;
mod status;
mod story;
mod systems;
#[cfg(test)]
mod tests;
mod tiles;
mod variables;
mod view;
mod world;

pub use commands::{COMMANDS, Handler, whole_number};
pub use game::{Counters, Origin, PanelKind, Tower, TowerError};
pub use play::{PlayerInput, Press};
pub use save::{MAX_LEN as MAX_SAVE_LEN, SaveFault};
pub use variables::Var;
pub use view::{Glance, Labels};
