//! What the desktop program and the web page have in common. This crate is internal to Temblor.
//!
//! - [`Session`] runs the engine in a simulated PSP.
//! - [`Controls`] gathers what the player does.
//! - [`layout`] picks the games out of a Steam, GOG or plain folder.
//! - [`owner_of`] tells which game a loose save is from.
//!
//! None of it uses a file, a thread or a clock, since a browser has none of those to give.

#![forbid(unsafe_code)]
#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic if the write fails")]

mod controls;
mod keys;
pub mod layout;
mod owner;
mod session;

pub use controls::Controls;
pub use keys::key_at;
pub use owner::{TELLING_LEN, owner_of};
pub use session::{Hardware, Session, Step};
