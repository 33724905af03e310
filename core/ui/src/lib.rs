//! The launcher, the menus and the console's screen. Internal: programs use `temblor-engine`.
//!
//! - The [`Interface`] decides who gets each key: the console, the menu, the game's own panel, or the
//!   key's binding. It draws all that lies over the game.
//! - `menu` has the engine's pages, and those of the game's manifest. It knows no game by name.
//! - `screen` has the console, the on-screen keyboard and the other things that are drawn.
//!
//! It acts by queueing console commands, setting variables and leaving a [`Request`].
//!
//! It may use `temblor-client`, `temblor-games` and the crates that those do.

#![no_std]
#![forbid(unsafe_code)]

mod commands;
mod gestures;
mod interface;
pub mod keys;
mod menu;
mod message;
mod preset;
mod screen;
mod situation;
mod variables;

pub use commands::{COMMANDS, Handler};
pub use gestures::{Gesture, InputDevice};
pub use interface::Interface;
pub use menu::{Request, option_variables};
pub use message::{MAX_MESSAGE_LEN, Message, message};
pub use screen::{COLUMNS, HINTS_HEIGHT, LINE_HEIGHT, draw_hints};
pub use situation::{Hardware, Situation};
pub use variables::Var;
