//! What the desktop program and the web page have in common. This crate is internal to Temblor.
//!
//! - [`Session`] runs the engine in a simulated PSP.
//! - [`Controls`] gathers what the player does.
//! - [`layout`] picks the games out of a Steam, GOG or plain folder.
//! - [`owner_of`] tells which game a loose save is from, and [`flaw_of`] that a file is junk.
//! - [`Track`] decodes Ogg Vorbis and FLAC.
//!
//! None of it uses a file, a thread or a clock, since a browser has none of those to give.

#![forbid(unsafe_code)]
#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic if the write fails")]

mod controls;
mod flaws;
mod games;
mod keys;
pub mod layout;
mod music;
mod owner;
mod session;

pub use controls::Controls;
pub use flaws::flaw_of;
pub use keys::key_at;
pub use music::Track;
pub use owner::{TELLING_LEN, forget_unplayable_saves, owner_of};
pub use session::{Hardware, Session, Step};
