//! Whose turn it is, and the walking that people and monsters share.

use temblor_base::math;

use super::{Activity, Actor, ActorId, Body, MAX_ACTORS, Role, STRIDE_STEPS, flag};
use crate::dice::{Dice, Topic};
use crate::floor::{Aim, Floor, Kind, MAX_ROOMS, Way, Zone};
use crate::place::{Offset, Point, length, scaled};
use crate::systems::Npcs;
use crate::world::SECOND;

/// The ticks from one of an actor's turns to its next.
pub(crate) const TURN_TICKS: u32 = 4;
/// The turns from one of its thoughts to the next.
const TURNS_A_THOUGHT: u32 = 8;
/// What water leaves of a speed.
pub(crate) const WADING: f32 = 0.6;

impl Npcs<'_> {
    /// Gives this tick's share of the table their turns.
    pub(crate) fn take_turns(&mut self) {
        let tick = self.state.tick;
        let luck = Dice::new(self.floor.record.seed, Topic::Turn).with(tick);
        for index in ((tick % TURN_TICKS) as usize..MAX_ACTORS).step_by(TURN_TICKS as usize) {
            let id = ActorId::nth(index);
            let actor = &mut self.actors[id];
            let body = actor.body();
            if matches!(body, Body::Free | Body::Player) {
                continue;
            }
            (actor.turns, actor.stride) = (actor.turns.wrapping_add(1), [0; 2]);
            (actor.recovery, actor.flags) =
                (actor.recovery.saturating_sub(1), actor.flags & !flag::REELING);
            actor.poise = actor.poise.saturating_sub(1);
            let thinks = u32::from(actor.turns).wrapping_add(actor.who) % TURNS_A_THOUGHT == 0;
            let is_busy =
                !matches!(actor.activity(), Activity::Idle | Activity::Use) && actor.is_alive();
            if thinks || is_busy || actor.wounds > 0 {
                let dice = &mut luck.with(actor.who ^ u32::from(actor.body) << 24);
                self.take_turn(id, thinks, dice);
            }
        }
        self.fly_missiles();
        if tick.is_multiple_of(TURN_TICKS) {
            self.jostle();
        }
    }

    fn take_turn(&mut self, id: ActorId, thinks: bool, dice: &mut Dice) {
        if self.actors[id].wounds > 0 && self.actors[id].is_alive() {
            self.suffer(id, dice);
        }
        match self.actors[id].body() {
            Body::Person => {
                if thinks {
                    self.person_thinks(id, dice);
                }
                self.person_acts(id, dice);
            }
            Body::Monster => {
                if thinks {
                    self.monster_thinks(id, dice);
                }
                self.monster_acts(id, dice);
            }
            _ if !thinks => {}
            _ => match self.actors[id].timer.checked_sub(1) {
                Some(left) => self.actors[id].timer = left,
                None => self.actors.remove(id),
            },
        }
    }

    /// Takes a turn's step along a unit vector, at so many cells a second but no further than `most`.
    /// Says whether it got anywhere.
    pub(super) fn step(&mut self, id: ActorId, direction: Offset, speed: f32, most: f32) -> bool {
        let (from, is_monster) = (self.actors[id].at(), self.actors[id].is_kept_out());
        let floor = &self.floor;
        let speed =
            if floor.cell(from.cell()).kind() == Kind::Water { speed * WADING } else { speed };
        let distance = math::min(speed * (TURN_TICKS as f32 / SECOND as f32), most);
        let to = floor.slide(from, scaled(direction, distance), |at, cell| {
            (is_monster && cell.zone() as u8 >= Zone::Home as u8)
                || (cell.kind() == Kind::Door && floor.is_sealed(at))
        });
        self.actors.put(id, to);
        let (actor, gone) = (&mut self.actors[id], from.to(to));
        actor.face(direction);
        actor.stride = gone.map(|part| math::round(part * STRIDE_STEPS) as i16);
        gone[0].abs() + gone[1].abs() > distance * 0.1
    }

    /// Walks towards its goal, and stops walking there or if it is stuck. Says whether it has just
    /// come to the end of its journey.
    pub(super) fn walk(&mut self, id: ActorId, speed: f32) -> bool {
        let actor = &self.actors[id];
        if !actor.is(flag::WALKING) {
            return false;
        }
        let offset = actor.at().to(actor.goal);
        let distance = length(offset) + 1e-6;
        let is_last = distance <= speed * WADING * (TURN_TICKS as f32 / SECOND as f32);
        if self.step(id, scaled(offset, 1.0 / distance), speed, distance) && !is_last {
            return false;
        }
        let actor = &mut self.actors[id];
        let has_arrived = actor.is(flag::ARRIVING);
        actor.flags &= !(flag::WALKING | flag::ARRIVING);
        has_arrived
    }

    /// Sets off on the next line towards an aim. If `leaving_ends_it`, the journey ends in the next plot.
    pub(super) fn set_off(
        &mut self,
        id: ActorId,
        aim: Aim,
        leaving_ends_it: bool,
        dice: &mut Dice,
    ) {
        let at = self.actors[id].at();
        // Nobody walks down the exact middle, so that a crowd does not go in single file.
        let sway = [dice.swing() * 0.2, dice.swing() * 0.2];
        let (goal, is_last) = match self.floor.way(at, aim) {
            Way::Here => (self.floor.spot(at.plot(), self.floor.room_at(at.cell()), dice), true),
            Way::To(goal) => (goal.moved(sway), false),
            Way::Out(goal) => (goal.moved(sway), leaving_ends_it),
        };
        let actor = &mut self.actors[id];
        actor.goal = goal;
        actor.flags |= flag::WALKING | if is_last { flag::ARRIVING } else { 0 };
    }

    /// Starts a stroll: homewards if it is over `leash` plots away, else maybe out by any gate, else to
    /// some room of this plot.
    pub(super) fn stroll(&mut self, id: ActorId, leash: u32, dice: &mut Dice) {
        let (here, home) = (self.actors[id].at().plot(), self.actors[id].home);
        let (plot, side) = (self.floor.plot(here), dice.below(4) as usize);
        let gate = match self.floor.gate_towards(here, home) {
            Some(gate) if here.ring_of(home) > leash => Some(gate),
            _ => (dice.chance(20 * leash + 10) && plot.has_gate(side)).then_some(side),
        };
        // The first room is the corridor, where life is. The home area's others are private.
        let is_private = self.floor.cell(here.cell([0, 0])).zone() == Zone::Home;
        let room =
            if is_private || dice.chance(45) { 0 } else { dice.below(plot.room_count.into()) };
        let aim = gate.map_or(room as usize, |gate| MAX_ROOMS + gate);
        self.actors[id].begin(Activity::Roam, aim as u8, 60);
    }

    pub(super) fn roam(&mut self, id: ActorId, speed: f32, dice: &mut Dice) {
        let actor = &self.actors[id];
        if !actor.is(flag::WALKING) {
            let (aim, plot) = (usize::from(actor.aim), self.floor.plot(actor.at().plot()));
            let aim = match aim.checked_sub(MAX_ROOMS) {
                Some(side) if plot.has_gate(side) => Aim::Gate(side),
                _ => Aim::Room(if aim < plot.rooms().len() { aim } else { 0 }),
            };
            self.set_off(id, aim, true, dice);
        }
        if self.walk(id, speed) {
            self.actors[id].begin(Activity::Idle, 0, dice.below(8) as u8);
        }
    }

    /// Goes after its foe: straight if it sees it, and else by the rooms.
    pub(super) fn pursue(&mut self, id: ActorId, speed: f32, dice: &mut Dice) {
        let actor = &self.actors[id];
        let (at, there) = (actor.at(), self.actors[actor.foe].at());
        let distance = length(at.to(there)) + 1e-6;
        if actor.is(flag::SEES_FOE)
            && self.step(id, scaled(at.to(there), 1.0 / distance), speed, distance)
        {
            return self.actors[id].flags &= !flag::WALKING;
        }
        if !self.actors[id].is(flag::WALKING) {
            let aim = match self.floor.gate_towards(at.plot(), there.plot()) {
                Some(side) => Aim::Gate(side),
                None if at.plot() == there.plot() => Aim::Room(self.floor.room_at(there.cell())),
                None => return,
            };
            self.set_off(id, aim, false, dice);
        }
        self.walk(id, speed);
    }

    /// Counts down a fight in which the foe is out of sight, and says whether it goes on.
    pub(super) fn keeps_after_foe(&mut self, id: ActorId) -> bool {
        let (at, foe) = (self.actors[id].at(), &self.actors[self.actors[id].foe]);
        let is_barred = self.actors[id].is_kept_out() && self.floor.is_safe(foe.at());
        let is_alive = foe.is_alive() && foe.health > 0 && !is_barred;
        let sees = is_alive && at.is_within(14.0, foe.at()) && self.floor.sees(at, foe.at());
        let actor = &mut self.actors[id];
        actor.flags = actor.flags & !flag::SEES_FOE | if sees { flag::SEES_FOE } else { 0 };
        actor.timer = if sees { actor.timer.max(14) } else { actor.timer };
        is_alive && actor.timer > 0
    }
}

impl Actor {
    /// Whether it is a monster, and so enters neither the home area nor a shelter.
    #[inline]
    pub(super) fn is_kept_out(&self) -> bool {
        self.body() == Body::Monster && self.role() != Role::Intruder
    }
}

impl Floor {
    /// Whether a place is one that no monster enters, and where nobody starts a fight.
    pub(crate) fn is_safe(&self, at: Point) -> bool {
        self.cell(at.cell()).zone() as u8 >= Zone::Home as u8
    }
}
