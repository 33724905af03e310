//! The player: body and needs, striking and using, contracts, and the panels that are chosen from.

mod attack;
mod compass;
mod contracts;
mod encounter;
mod fixtures;
mod gear;
mod interaction;
mod items;
mod journal;
mod life;
mod lift;
mod lockers;
mod offers;
mod panels;
mod player;
mod props;
mod sights;
mod talk;

pub(crate) use self::compass::{Compass, Destination, Pin};
pub(crate) use self::contracts::{Clauses, Contract};
pub(crate) use self::encounter::Encounter;
pub(crate) use self::gear::{Gear, Perk, Upgrade};
pub(crate) use self::interaction::Target;
pub(crate) use self::items::{Attack, Item, Use};
pub(crate) use self::journal::{Journal, LINE_LEN, Line, line};
pub(crate) use self::life::{Discoveries, Life};
pub(crate) use self::lift::Lift;
pub(crate) use self::lockers::Lockers;
pub(crate) use self::offers::Twist;
pub use self::panels::Press;
pub(crate) use self::panels::{Choice, Page, Panel};
pub(crate) use self::player::{NEED_FULL, Player, fits};
pub(crate) use self::props::PropUse;
pub(crate) use self::sights::FloorNotes;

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
