//! How a person lives: eats, drinks, sleeps, works, holds ground, fights, flees and shelters.

use super::{Activity, ActorId, Body, Layer, Role, flag};
use crate::art::Sound;
use crate::dice::Dice;
use crate::floor::{Aim, Goal, Purpose, Zone};
use crate::generate::{OFFICE, Rule};
use crate::people::{SHOPKEEPER, STEWARD, Trade};
use crate::place::Point;
use crate::play::Item;
use crate::systems::Npcs;

/// Cells a second.
const WALK: f32 = 1.3;
const RUN: f32 = 3.3;
/// A follower keeps this near, and one who is further off than this has found a short cut.
const HEEL: f32 = 1.6;
const LOST: f32 = 9.0;
/// The room that meets each need, and the thoughts that it takes there.
const RELIEF: [(Purpose, u8); 3] =
    [(Purpose::Kitchen, 14), (Purpose::Toilet, 6), (Purpose::Bed, 70)];
/// The chance in a hundred that each need grows by one in a thought.
const GROWTH: [u32; 3] = [30, 36, 12];
/// A need that sends someone off to meet it.
const PRESSING: u8 = 170;
/// With less health than this, nobody fights.
pub(crate) const BEATEN: u8 = 40;
/// How far a person notices trouble, and the most others that one looks at.
const NOTICE: f32 = 6.0;
const MAX_NEIGHBOURS: usize = 16;
/// The thoughts of unchallenged strangers that it takes to win a plot.
const CONQUEST: u8 = 160;

impl Npcs<'_> {
    pub(super) fn person_thinks(&mut self, id: ActorId, dice: &mut Dice) {
        let is_exposed = self.state.is_exposed(self.floor, self.actors[id].at());
        let actor = &mut self.actors[id];
        actor.timer = actor.timer.saturating_sub(1);
        for (need, (growth, luck)) in
            actor.needs.iter_mut().zip(GROWTH.into_iter().zip(dice.bits().to_le_bytes()))
        {
            *need = need.saturating_add(u8::from(u32::from(luck) * 100 < growth * 256));
        }
        if actor.role() != Role::None || actor.neighbour().is_some() {
            actor.needs = [0; 3];
        }
        let is_starving = actor.needs[..2].contains(&u8::MAX);
        if (is_exposed && dice.chance(30)) || (is_starving && dice.chance(3)) {
            self.actors.wound(id, id, 1);
        }

        let activity = self.actors[id].activity();
        if activity == Activity::Fight {
            return self.reconsider_fight(id);
        }
        match self.actors[id].role() {
            Role::Follower if activity != Activity::Follow => {
                return self.actors[id].begin(Activity::Follow, 0, 0);
            }
            Role::Follower => return,
            Role::Straggler if !self.state.shift.is_calm() => {
                return self.actors[id].begin(Activity::Idle, 0, 0);
            }
            _ => {}
        }
        if !self.ignores_shift(id) {
            return self.take_cover(id);
        }
        self.actors[id].flags &= !flag::SHELTERED;
        let is_wary = activity != Activity::Flee
            && !self.actors[id].is_asleep()
            && self.actors[id].neighbour().is_none();
        if is_wary && self.meets_trouble(id, dice) {
            return;
        }
        let actor = &mut self.actors[id];
        match activity {
            Activity::Hide => actor.begin(Activity::Idle, 0, dice.below(24) as u8),
            _ if actor.timer > 0 => {}
            Activity::Use => self.finish_using(id),
            _ => self.choose(id, dice),
        }
    }

    /// Picks the worst need if any is pressing, and else work or a stroll.
    fn choose(&mut self, id: ActorId, dice: &mut Dice) {
        let actor = &mut self.actors[id];
        let worst = (0..RELIEF.len()).max_by_key(|&need| actor.needs[need]).unwrap_or(0);
        let is_guard = actor.trade() == Trade::Guard;
        let post = match actor.person_id() {
            STEWARD => Some(OFFICE),
            SHOPKEEPER => Some(0),
            _ => actor
                .neighbour()
                .map(|it| if self.floor.record.number == 0 { it.row().room.into() } else { 0 }),
        };
        if matches!(actor.role(), Role::Fighter | Role::Porter) {
            actor.begin(Activity::Idle, 0, 4);
        } else if actor.needs[worst] >= PRESSING {
            actor.begin(Activity::Seek, RELIEF[worst].0 as u8, u8::MAX);
        } else if actor.health < BEATEN {
            actor.begin(Activity::Seek, Purpose::Bed as u8, u8::MAX);
        } else if let Some(room) = post.filter(|_| actor.at().plot() == actor.home) {
            let is_there = self.floor.room_at(actor.at().cell()) == room;
            actor.begin(if is_there { Activity::Idle } else { Activity::Roam }, room as u8, 60);
        } else if !is_guard && post.is_none() && dice.chance(22) {
            actor.begin(Activity::Seek, Purpose::Work as u8, u8::MAX);
        } else {
            self.stroll(id, if is_guard { 2 } else { u32::from(post.is_none()) }, dice);
        }
    }

    fn finish_using(&mut self, id: ActorId) {
        let actor = &mut self.actors[id];
        let (purpose, money) =
            (Purpose::from(actor.aim), &mut self.census[actor.person_id()].money);
        if let Some(need) = RELIEF.iter().position(|&(relief, _)| relief == purpose) {
            actor.needs[need] = 0;
            actor.health = actor.health.saturating_add([20, 5, 60][need]).min(100);
        }
        match purpose {
            Purpose::Kitchen => {
                (self.tally.meals, *money) = (self.tally.meals + 1, money.saturating_sub(3))
            }
            Purpose::Work => *money = money.saturating_add(2).min(999),
            _ => {}
        }
        actor.begin(Activity::Idle, 0, 1);
    }

    /// Runs for a shelter, and seals it once the wave is near.
    fn take_cover(&mut self, id: ActorId) {
        let actor = &mut self.actors[id];
        let at = actor.at();
        if self.floor.cell(at.cell()).zone() != Zone::Shelter {
            if actor.activity() != Activity::Flee {
                actor.begin(Activity::Flee, 0, 0);
            }
            return;
        }
        self.tally.sheltered += u32::from(!actor.is(flag::SHELTERED));
        actor.flags |= flag::SHELTERED;
        // Those who wait in a shelter live on its stores.
        if actor.needs[0] >= PRESSING + 40 {
            (actor.needs[0], self.tally.meals) = (PRESSING / 2, self.tally.meals + 1);
        }
        actor.needs[1] = actor.needs[1].min(PRESSING);
        if self.state.shift.is_near(at.plot()) {
            let bit = 1 << self.floor.room_at(at.cell());
            let sealed = &mut self.floor.record.sealed[at.plot().index()];
            if *sealed & bit == 0 {
                *sealed |= bit;
                self.effects.sound(self.actors, Sound::Seal, at);
            }
        }
    }

    /// Looks for monsters and, if it is a guard, for enemies and for ground to take. Says whether it
    /// has begun to fight or flee.
    fn meets_trouble(&mut self, id: ActorId, dice: &mut Dice) -> bool {
        let actor = self.actors[id];
        let (at, is_guard) = (actor.at(), actor.trade() == Trade::Guard);
        let sees = |other: &ActorId| self.floor.sees(at, self.actors[*other].at());
        let monster =
            self.actors.nearest(Layer::Monsters, (at, NOTICE), MAX_NEIGHBOURS, |_, other| {
                other.body() == Body::Monster && !other.is_lurking()
            });
        let is_truce = self.floor.is_safe(at);
        if let Some(monster) = monster.filter(sees).filter(|_| !is_truce) {
            self.confront(id, monster, dice);
            return true;
        }
        let least = if actor.role() == Role::Fighter { BEATEN } else { 2 * BEATEN };
        if !is_guard || is_truce || actor.health < least || !self.state.shift.is_calm() {
            return false;
        }
        let (relations, faction) = (&self.state.relations, actor.faction());
        let is_fighter = actor.role() == Role::Fighter;
        let hates_player = match self.floor.kind().rule {
            _ if is_fighter && !self.state.event.has_begun() => return false,
            _ if is_fighter => self.state.event.is_against(faction),
            Rule::Truce if self.state.hazards.is_truce_broken == 0 => return false,
            Rule::Truce => true,
            _ => relations.hates_player(faction, self.census[actor.person_id()].attitude),
        };
        let enemy =
            self.actors.nearest(
                Layer::People,
                (at, NOTICE),
                MAX_NEIGHBOURS,
                |_, other| match other.body() {
                    Body::Player => {
                        hates_player && other.health > 0 && !self.floor.is_safe(other.at())
                    }
                    Body::Person if is_fighter => {
                        other.role() == Role::Fighter
                            && other.health >= BEATEN
                            && other.faction() != faction
                    }
                    Body::Person => {
                        other.trade() == Trade::Guard
                            && other.health >= BEATEN
                            && relations.are_hostile(faction, other.faction())
                    }
                    _ => false,
                },
            );
        if let Some(enemy) = enemy.filter(sees) {
            self.actors.engage(id, enemy);
            return true;
        }
        self.hold_ground(id);
        false
    }

    /// Fights or flees, by trade, health and nerve.
    pub(super) fn confront(&mut self, id: ActorId, foe: ActorId, dice: &mut Dice) {
        let actor = &mut self.actors[id];
        let has_nerve = actor.trade() == Trade::Guard || dice.chance(40);
        if has_nerve && actor.health >= BEATEN {
            self.actors.engage(id, foe);
        } else if actor.activity() != Activity::Flee {
            actor.begin(Activity::Flee, 0, 16);
        }
    }

    /// Nobody hunts down a person who has had enough, or fights any but monsters while the siren sounds.
    fn reconsider_fight(&mut self, id: ActorId) {
        let foe = self.actors[self.actors[id].foe];
        let is_beaten = foe.body() == Body::Person && foe.health < BEATEN;
        let is_over = is_beaten || (foe.body() != Body::Monster && !self.state.shift.is_calm());
        if self.actors[id].health < BEATEN {
            self.actors[id].begin(Activity::Flee, 0, 24);
        } else if is_over || !self.keeps_after_foe(id) {
            self.actors[id].begin(Activity::Idle, 0, 2);
        }
    }

    fn hold_ground(&mut self, id: ActorId) {
        let (plot, faction) = (self.actors[id].at().plot(), self.actors[id].faction());
        let (owner, is_contested) = (self.floor.owner(plot), !self.floor.is_protected(plot));
        let pressure = &mut self.floor.record.pressure[plot.index()];
        *pressure = if owner != faction && is_contested { pressure.saturating_add(1) } else { 0 };
        if *pressure >= CONQUEST {
            *pressure = 0;
            self.floor.hand_over(plot, faction);
            self.state.feud(faction, owner);
            if self.actors.player_plot() == plot {
                self.state.note(format_args!(
                    "The {} take this block from the {}.",
                    faction.row().name,
                    owner.row().name
                ));
            }
        }
    }

    /// Keeps at the player's heels, through a sealed hatch too.
    fn follow(&mut self, id: ActorId, dice: &mut Dice) {
        let (at, player) = (self.actors[id].at(), self.actors.player_at());
        let is_inside = |at: Point| self.floor.cell(at.cell()).zone() == Zone::Shelter;
        let is_shut_out =
            is_inside(player) != is_inside(at) && self.actors[id].turns.is_multiple_of(32);
        self.actors[id].foe = ActorId::PLAYER;
        if is_shut_out || !at.is_within(LOST, player) {
            self.actors.put(id, player.cell().centre());
            self.actors[id].flags &= !flag::WALKING;
        } else if !at.is_within(HEEL, player) {
            self.keeps_after_foe(id);
            self.pursue(id, RUN * 1.25, dice);
        }
    }

    pub(super) fn person_acts(&mut self, id: ActorId, dice: &mut Dice) {
        let actor = &self.actors[id];
        let (purpose, speed) = match actor.activity() {
            Activity::Seek if actor.role() == Role::Porter => (Purpose::Lift, 2.0 * WALK),
            Activity::Seek => (Purpose::from(actor.aim), WALK),
            Activity::Flee => (Purpose::Shelter, RUN),
            Activity::Roam => return self.roam(id, WALK, dice),
            Activity::Follow => return self.follow(id, dice),
            Activity::Fight => {
                let item = Item::carried_by(&self.census[actor.person_id()]);
                if !item.weapon().is_some_and(|weapon| self.attack(id, &weapon.blow, dice)) {
                    self.pursue(id, RUN * 0.8, dice);
                }
                return;
            }
            _ => return,
        };
        if !actor.is(flag::WALKING) {
            let (at, selector) = (actor.at(), actor.who.wrapping_mul(167));
            let aim = match self.flows.aim(self.floor, at.plot(), Goal::Any(purpose), selector) {
                // Any shelter will do for someone who is in it.
                _ if purpose == Purpose::Shelter
                    && self.floor.cell(at.cell()).zone() == Zone::Shelter =>
                {
                    Aim::Room(self.floor.room_at(at.cell()))
                }
                aim => aim,
            };
            self.set_off(id, aim, false, dice);
        }
        if self.walk(id, speed) {
            let at = self.actors[id].at();
            let room = &self.floor.plot(at.plot()).rooms[self.floor.room_at(at.cell())];
            let time =
                RELIEF.iter().find(|relief| relief.0 == purpose).map_or(40, |relief| relief.1);
            let activity = if purpose == Purpose::Shelter { Activity::Hide } else { Activity::Use };
            if room.purpose() == purpose {
                self.actors[id].begin(activity, purpose as u8, time);
            }
        }
    }
}
