//! The players: their connections, how they join and leave, and what they send.

mod commands;
mod connection;
mod crowd;
mod give;
mod identity;
mod join;

pub(crate) use commands::is_player_command;
pub use commands::{COMMANDS, Handler};
pub use connection::{ClientId, Departure};
pub(crate) use connection::{Connection, Connections, LOCAL_PLAYER, Presence};
pub(crate) use identity::set_identity;

/// The low byte of one of the game's numbers.
#[inline]
pub(crate) fn byte(number: f32) -> u8 {
    number as i32 as u8
}
