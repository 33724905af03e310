//! All of a game, as one plain value in the block, and its tick.

use bytemuck::{Pod, Zeroable};
use temblor_base::Hasher;

use crate::actors::{Actors, Missiles};
use crate::effects::Effects;
use crate::events::Event;
use crate::floor::{Floor, Flows, Memory};
use crate::generate::ALL_FLOORS;
use crate::hazards::Hazards;
use crate::people::{Census, Relations};
use crate::play::{
    Clauses, Compass, Contract, Discoveries, FloorNotes, Gear, Journal, Life, Lift, Lockers, Page,
    Panel, Player, PlayerInput,
};
use crate::script::Script;
use crate::shift::{Aftermath, Shift, ShiftScene};
use crate::story::{Passage, Story};

/// The ticks in a second.
pub(crate) const SECOND: u32 = 60;

/// The small things that a save holds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct State {
    pub(crate) tick: u32,
    pub(crate) monsters_born: u32,
    /// The floor that a lift is leaving for, plus 1, or 0.
    pub(crate) departure: u32,
    pub(crate) player: Player,
    pub(crate) contract: Contract,
    pub(crate) panel: Panel,
    pub(crate) shift: Shift,
    pub(crate) relations: Relations,
    /// How many live on each floor.
    pub(crate) residents: [u16; 256],
    pub(crate) journal: Journal,
    // A save of version 2 ends here. In all that follows, zeros are how a game begins.
    pub(crate) story: Story,
    pub(crate) passage: Passage,
    pub(crate) clauses: Clauses,
    pub(crate) compass: Compass,
    pub(crate) gear: Gear,
    pub(crate) life: Life,
    pub(crate) discoveries: Discoveries,
    pub(crate) lift: Lift,
    pub(crate) scene: ShiftScene,
    pub(crate) aftermath: Aftermath,
    pub(crate) hazards: Hazards,
    pub(crate) event: Event,
    pub(crate) missiles: Missiles,
    pub(crate) floors: [FloorNotes; ALL_FLOORS as usize],
}

impl State {
    pub(crate) fn residents_of(&self, floor: u32) -> u16 {
        self.residents[floor as usize % 256]
    }
}

/// What has been counted as it happened.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    /// The meals that people have finished, the player's too.
    pub(crate) meals: u32,
    /// How often a person or a monster has struck its first blow at a foe.
    pub(crate) fights: u32,
    /// How often a person has reached a shelter between a siren and its wave's end.
    pub(crate) sheltered: u32,
    /// The waves that have begun.
    pub(crate) shifts: u32,
    /// The cells whose kind, textures or feature a wave has changed.
    pub(crate) cells_changed: u32,
    /// The contracts that the player has been paid for.
    pub(crate) contracts: u32,
    /// The audits that have been completed.
    pub(crate) audits: u32,
    /// The rooms that those could not walk to.
    pub(crate) unreachable_rooms: u32,
    /// The living that they found inside walls.
    pub(crate) actors_in_walls: u32,
}

impl Tally {
    pub(crate) const NONE: Self = Self {
        meals: 0,
        fights: 0,
        sheltered: 0,
        shifts: 0,
        cells_changed: 0,
        contracts: 0,
        audits: 0,
        unreachable_rooms: 0,
        actors_in_walls: 0,
    };

    /// Moves another's counts into this one.
    pub(crate) fn absorb(&mut self, other: &mut Self) {
        let [totals, counts]: [&mut [u32]; 2] =
            [self, other].map(|tally| bytemuck::cast_slice_mut(core::slice::from_mut(tally)));
        totals
            .iter_mut()
            .zip(counts)
            .for_each(|(total, count)| *total = total.saturating_add(core::mem::take(count)));
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct World {
    pub(crate) state: State,
    pub(crate) tally: Tally,
    pub(crate) effects: Effects,
    pub(crate) flows: Flows,
    pub(crate) actors: Actors,
    pub(crate) memory: Memory,
    pub(crate) census: Census,
    pub(crate) lockers: Lockers,
    pub(crate) floor: Floor,
    pub(crate) script: Script,
}

impl World {
    /// Plays a tick. Time stands still while a panel is open, but the block outlives the player.
    pub(crate) fn tick(&mut self, input: &PlayerInput) {
        if !matches!(self.state.panel.page(), Page::Closed | Page::Death)
            || self.state.departure != 0
        {
            return;
        }
        self.state.tick = self.state.tick.wrapping_add(1);
        self.player_acts(input);
        self.npcs().take_turns();
        self.wave().advance_shift();
        self.wave().enforce_rule();
        if self.state.player.health > 0 {
            let mut quests = self.quests();
            quests.follow_shift();
            quests.follow_contract();
            quests.follow_story();
            quests.follow_event();
            quests.follow_compass();
            quests.take_notice();
        }
        self.flows.advance(&self.floor, Flows::TICK_WORK);
        self.migration().travel();
        if self.state.tick.is_multiple_of(60 * SECOND) {
            self.state.relations.mend();
        }
        self.effects.advance(self.floor.cell(self.actors.player_at().cell()).fog());
    }

    /// A hash of all that is simulated: what a save holds, and what is generated from that.
    pub(crate) fn hash(&self) -> u64 {
        use bytemuck::bytes_of;
        let Self { state, flows, actors, memory, census, lockers, floor, .. } = self;
        let mut hasher = Hasher::new();
        for part in [
            bytes_of(state),
            bytes_of(flows),
            bytes_of(actors),
            bytes_of(memory),
            bytemuck::cast_slice(census.people()),
            bytes_of(&census.neighbours),
            bytes_of(lockers),
            bytes_of(floor),
        ] {
            part.as_chunks().0.iter().for_each(|&word| hasher.word(u32::from_le_bytes(word)));
        }
        hasher.finish()
    }
}
