//! The players: their connections, how they join and leave, and what they send.

mod commands;
mod connection;
mod crowd;
mod give;
mod identity;
mod join;
mod moves;
pub(crate) mod rewind;
mod talk;

pub(crate) use commands::is_player_command;
pub use commands::{COMMANDS, Handler};
pub(crate) use commands::{offer_command, run_command};
pub use connection::{ClientId, Departure};
pub(crate) use connection::{Connection, Connections, LOCAL_PLAYER, Presence};
pub(crate) use crowd::is_awake;
pub(crate) use identity::set_colors;
pub use identity::set_identity;
pub(crate) use join::{
    admit_local_player, awaits_player, drop_player, pack_for_next_level, receive, take_move,
};
pub(crate) use moves::MoveQueue;
pub use talk::host_name;

/// The low byte of one of the game's numbers.
#[inline]
pub(crate) fn byte(number: f32) -> u8 {
    number as i32 as u8
}
