//! What the desktop program and the web page have in common. This crate is internal to Temblor.
//!
//! - [`Session`] runs the engine in a simulated PSP.
//! - [`Controls`] gathers what the player does.
//! - [`layout`] picks the games out of a Steam, GOG or plain folder.
//!
//! None of it uses a file, a thread or a clock, since a browser has none of those to give.

#![forbid(unsafe_code)]

mod controls;
mod keys;
pub mod layout;
mod session;

pub use controls::Controls;
pub use keys::key_at;
pub use session::{Hardware, Session, Step};
