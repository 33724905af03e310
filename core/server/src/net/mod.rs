//! The players, and the bytes between the server and their client.

mod commands;
mod crowd;
mod give;
mod guise;
mod mail;
mod players;
mod snapshot;
mod stats;

pub use commands::{COMMANDS, Handler};
pub(crate) use commands::{is_player_command, set_identity};
pub(crate) use guise::GuiseFields;
pub(crate) use mail::{Audience, Mail};
pub(crate) use players::{LOCAL_PLAYER, PLAYER_SLOTS, Player};
pub(crate) use snapshot::Appearance;
pub(crate) use stats::{Source, Stats};

/// The low byte of one of the game's numbers.
#[inline]
pub(crate) fn byte(number: f32) -> u8 {
    number as i32 as u8
}
