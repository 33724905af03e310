//! The player: body and needs, striking and using, contracts, and the panels that are chosen from.

mod contracts;
mod interaction;
mod items;
mod journal;
mod lockers;
mod panels;
mod player;
mod talk;

pub(crate) use self::contracts::{Contract, Destination};
pub(crate) use self::interaction::Target;
pub(crate) use self::items::{Attack, Item};
pub(crate) use self::journal::{Journal, LINE_LEN, Line, line};
pub(crate) use self::lockers::Lockers;
pub use self::panels::Press;
pub(crate) use self::panels::{Choice, Page, Panel};
pub(crate) use self::player::{NEED_FULL, Player};

/// What the player asks for in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerInput {
    /// The degrees to turn rightwards.
    pub turn: f32,
    /// The degrees to look up.
    pub tilt: f32,
    /// The share of a full run, forwards and rightwards.
    pub walk: [f32; 2],
    /// Whether the weapon's button is held.
    pub attacks: bool,
    /// Whether the button that uses things is.
    pub uses: bool,
    /// How many places along to change the weapon: −1, 0 or 1.
    pub cycle: i8,
}
