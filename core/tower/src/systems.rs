//! The systems that act on a [`World`], each with only the tables that it uses. Those that it may change
//! are marked `mut`.

use temblor_render::Image;

use crate::actors::Actors;
use crate::effects::Effects;
use crate::floor::{Floor, Flows, Memory};
use crate::people::Census;
use crate::play::Lockers;
use crate::script::Script;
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
    /// The Shift's siren and wave, and the rules of floors.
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
    /// The story, contracts, events and conversations, which set things going in most of the others.
    Quests = quests(&mut Self) {
        state: [mut] State, floor: [mut] Floor, actors: [mut] Actors, census: [mut] Census, memory: [] Memory,
        lockers: [mut] Lockers, effects: [mut] Effects, tally: [mut] Tally, flows: [mut] Flows, script: [] Script
    }
    /// What those ask for, and the way there.
    Guide = guide(&Self) { state: [] State, floor: [] Floor, actors: [] Actors, census: [] Census, flows: [] Flows, script: [] Script }
    /// What is in front of the player.
    Reach = reach(&Self) { state: [] State, floor: [] Floor, actors: [] Actors, census: [] Census, flows: [] Flows, script: [] Script }
    /// Whoever the player is talking to.
    Partner = partner(&Self) { state: [] State, floor: [] Floor, actors: [] Actors, census: [] Census }
}

impl Quests<'_> {
    pub(crate) fn guide(&self) -> Guide<'_> {
        let Self { state, floor, actors, census, flows, script, .. } = self;
        Guide { state, floor, actors, census, flows, script }
    }

    pub(crate) fn reach(&self) -> Reach<'_> {
        let Self { state, floor, actors, census, flows, script, .. } = self;
        Reach { state, floor, actors, census, flows, script }
    }

    pub(crate) fn inventory(&mut self) -> Inventory<'_> {
        let Self { state, floor, actors, census, memory, lockers, effects, tally, .. } = self;
        Inventory { state, floor, actors, census, memory, lockers, effects, tally }
    }

    pub(crate) fn migration(&mut self) -> Migration<'_> {
        let Self { state, floor, actors, census, .. } = self;
        Migration { state, floor, actors, census }
    }
}

impl<'w> Reach<'w> {
    pub(crate) fn guide(&self) -> Guide<'w> {
        let Self { state, floor, actors, census, flows, script } = *self;
        Guide { state, floor, actors, census, flows, script }
    }
}

/// Draws what lies over the view. It shows something of every table, and changes none.
pub(crate) struct Hud<'w> {
    pub(crate) world: &'w World,
    pub(crate) icons: Option<Image>,
}

impl World {
    pub(crate) fn hud(&self, icons: Option<Image>) -> Hud<'_> {
        Hud { world: self, icons }
    }
}
