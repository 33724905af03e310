//! The fights and errands that contracts and the story share.

use bytemuck::{Pod, Zeroable};

use crate::actors::{Activity, ActorId, Actors, Body, Breed, Layer, Role};
use crate::dice::{Dice, Topic};
use crate::generate::depth;
use crate::place::PlotId;
use crate::story::Goal;
use crate::systems::{Guide, Quests};
use crate::world::SECOND;

/// How near the player must stay to what is held.
const HOLD_RADIUS: f32 = 6.0;
/// The seconds from one attack on that to the next, and the most monsters that are about at once.
const ASSAULT_SECONDS: u32 = 8;
const MAX_ASSAILANTS: usize = 5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Encounter {
    /// The monster that is to be killed, by its serial number and its slot.
    serial: u32,
    leader: ActorId,
    /// The ticks for which a place has been held.
    pub(crate) held: u16,
}

impl Encounter {
    /// The monster that is to be killed, if it is out, alive or dead.
    pub(crate) fn leader(&self, actors: &Actors) -> Option<ActorId> {
        let actor = &actors[self.leader];
        (actor.is_or_was_monster() && actor.who == self.serial).then_some(self.leader)
    }
}

impl Guide<'_> {
    /// A part and its whole: the health of the monster that is to be killed, or the time that is left to hold a place.
    pub(crate) fn progress(&self) -> Option<[u32; 2]> {
        let seconds = match self.state.story.beat().map(|beat| beat.goal) {
            Some(Goal::Hold(.., seconds) | Goal::Guard(.., seconds)) => Some(seconds),
            _ => None,
        };
        let both = [
            (self.state.clauses.encounter, self.state.contract.seconds_to_hold()),
            (self.state.story.encounter, seconds),
        ];
        both.into_iter().find_map(|(encounter, seconds)| {
            match encounter.leader(self.actors).map(|id| &self.actors[id]) {
                Some(leader) if leader.activity() == Activity::Idle => None,
                Some(leader) => Some(
                    [leader.health, leader.breed().health_at(depth(self.floor.record.number))]
                        .map(u32::from),
                ),
                None => seconds
                    .map(|it| u32::from(it) * SECOND)
                    .filter(|_| encounter.held > 0)
                    .map(|all| [all.saturating_sub(encounter.held.into()), all]),
            }
        })
    }
}

impl Quests<'_> {
    /// Brings out a leader and its pack as the player comes near their plot. Says whether it is dead.
    pub(crate) fn slay(
        &mut self,
        encounter: &mut Encounter,
        plot: PlotId,
        [leader, others]: [Breed; 2],
        count: u8,
    ) -> bool {
        if let Some(id) = encounter.leader(self.actors) {
            return !self.actors[id].is_alive();
        }
        if self.state.shift.is_calm()
            && self.actors.player_plot().ring_of(plot) <= 1
            && let Some(id) = self.actors.spawn_monster(
                self.floor,
                self.state,
                leader,
                self.floor.middle_of(plot),
            )
        {
            self.actors[id].cast_as(Role::Elite);
            (encounter.leader, encounter.serial) = (id, self.actors[id].who);
            let mut dice = Dice::new(encounter.serial, Topic::Spawn);
            for _ in 0..count.saturating_add(self.reinforcements()) {
                self.actors.spawn_monster(
                    self.floor,
                    self.state,
                    others,
                    self.floor.spot(plot, 0, &mut dice),
                );
            }
        }
        false
    }

    /// Counts the time for which the player stays in the middle of a plot, and sends monsters there. Says
    /// whether that is up.
    pub(crate) fn hold(
        &mut self,
        encounter: &mut Encounter,
        plot: PlotId,
        breed: Breed,
        seconds: u8,
    ) -> bool {
        let (post, mut about) = (self.floor.middle_of(plot), 0);
        if self.state.shift.is_calm() && post.is_within(HOLD_RADIUS, self.actors.player_at()) {
            encounter.held = encounter.held.saturating_add(1);
            if u32::from(encounter.held) % (ASSAULT_SECONDS * SECOND) == SECOND {
                self.actors.near(Layer::Monsters, (post, 12.0), 64, &mut |_, it, _| {
                    about += usize::from(it.is_alive())
                });
                self.ambush(
                    plot,
                    breed,
                    if about < MAX_ASSAILANTS {
                        breed.row().pack + self.reinforcements()
                    } else {
                        0
                    },
                );
            }
        }
        u32::from(encounter.held) >= u32::from(seconds) * SECOND
    }

    /// How many more come on this floor than would at home.
    fn reinforcements(&self) -> u8 {
        (depth(self.floor.record.number) / 14) as u8
    }

    /// Sets monsters on the player, from one of a plot's gates.
    pub(crate) fn ambush(&mut self, plot: PlotId, breed: Breed, count: u8) {
        let first = Dice::new(self.state.tick, Topic::Spawn).below(4) as usize;
        let Some(side) = (first..first + 4).find(|&side| self.floor.plot(plot).has_gate(side))
        else {
            return;
        };
        let gate = plot.cell(self.floor.plot(plot).doors[side % 4].at.map(i32::from)).centre();
        for _ in 0..if self.floor.is_safe(gate) { 0 } else { count } {
            if let Some(id) = self.actors.spawn_monster(self.floor, self.state, breed, gate) {
                self.actors.engage(id, ActorId::PLAYER);
                self.actors[id].timer = 60;
                self.effects.sound(self.actors, breed.row().voice, gate);
            }
        }
    }

    /// Has someone follow the player once they have met, and says whether they have come to a plot's middle.
    pub(crate) fn lead(&mut self, id: ActorId, plot: PlotId) -> bool {
        let at = self.actors[id].at();
        let has_arrived = at.is_within(4.0, self.floor.middle_of(plot));
        if has_arrived {
            self.release(id);
        } else if at.is_within(3.0, self.actors.player_at()) {
            self.enlist(id);
        }
        has_arrived
    }

    pub(crate) fn enlist(&mut self, id: ActorId) {
        if self.actors[id].role() != Role::Follower {
            self.actors[id].cast_as(Role::Follower);
            self.actors[id].begin(Activity::Follow, 0, 0);
        }
    }

    /// Lets someone go back to their own life, where they are.
    pub(crate) fn release(&mut self, id: ActorId) {
        let actor = &mut self.actors[id];
        if actor.body() == Body::Person {
            actor.cast_as(Role::None);
            actor.home = actor.at().plot();
            actor.begin(Activity::Idle, 0, 2);
        }
    }
}
