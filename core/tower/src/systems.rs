//! The systems that act on a [`World`], each with only the tables that it uses. Those that it may change
//! are marked `mut`.

use crate::actors::Actors;
use crate::effects::Effects;
use crate::floor::{Floor, Flows, Memory};
use crate::people::Census;
use crate::play::Lockers;
use crate::world::{State, Tally, World};

/// Declares each system, and the method of [`World`] that lends it its tables.
macro_rules! systems {
    ($($(#[$doc:meta])* $system:ident = $method:ident($($access:tt)+) { $($field:ident: [$($mut:tt)?] $table:ty),* })*) => {$(
        $(#[$doc])*
        pub(crate) struct $system<'w> {
            $(pub(crate) $field: &'w $($mut)? $table,)*
        }

        impl World {
            #[inline]
            pub(crate) fn $method(self: $($access)+) -> $system<'_> {
                $system { $($field: &$($mut)? self.$field),* }
            }
        }
    )*};
}

systems! {
    /// The people and monsters on this floor: how they think, walk and fight.
    Npcs = npcs(&mut Self) {
        state: [mut] State, floor: [mut] Floor, actors: [mut] Actors, census: [mut] Census, flows: [] Flows,
        effects: [mut] Effects, tally: [mut] Tally
    }
    /// The Shift's siren and wave.
    Wave = wave(&mut Self) {
        state: [mut] State, floor: [mut] Floor, actors: [mut] Actors, effects: [mut] Effects, tally: [mut] Tally
    }
    /// People's moves between floors.
    Migration = migration(&mut Self) { state: [mut] State, floor: [] Floor, actors: [mut] Actors, census: [mut] Census }
    /// The player's looking, walking and needs.
    PlayerBody = player_body(&mut Self) { state: [mut] State, floor: [] Floor, actors: [mut] Actors, effects: [mut] Effects }
    /// What goes into and out of the bag and the lockers.
    Inventory = inventory(&mut Self) {
        state: [mut] State, floor: [mut] Floor, actors: [mut] Actors, census: [mut] Census, memory: [] Memory,
        lockers: [mut] Lockers, effects: [mut] Effects, tally: [mut] Tally
    }
    /// What a contract asks for, and the way there.
    Guide = guide(&Self) { state: [] State, floor: [] Floor, actors: [] Actors, census: [] Census, flows: [] Flows }
    /// What is in front of the player.
    Reach = reach(&Self) { state: [] State, floor: [] Floor, actors: [] Actors, census: [] Census }
    /// Whoever the player is talking to.
    Partner = partner(&Self) { state: [] State, floor: [] Floor, actors: [] Actors, census: [] Census }
}

/// Draws what lies over the view. It shows something of every table, and changes none.
pub(crate) struct Hud<'w> {
    pub(crate) world: &'w World,
}

impl World {
    pub(crate) fn hud(&self) -> Hud<'_> {
        Hud { world: self }
    }
}
