//! Blows, wounds and deaths.

use super::{Activity, ActorId, Body, MissileKind, Role, TURN_TICKS, flag};
use crate::actors::Actors;
use crate::art::Sound;
use crate::dice::Dice;
use crate::effects::ParticleKind;
use crate::floor::Mark;
use crate::generate::{Rule, depth};
use crate::people::{Faction, mark};
use crate::place::{Point, dot, length, scaled};
use crate::play::Attack;
use crate::systems::Npcs;
use crate::world::State;

/// The thoughts for which a corpse lies: a minute and a half.
const DECAY: u8 = 170;
/// Beyond this reach a blow is a shot, which can miss.
const ARMS_LENGTH: f32 = 2.0;
/// The turns for which a blow from the player keeps its victim from striking back.
const FLINCH: u8 = 4;
/// The turns from one flinch to the next, so that nothing can be kept from ever striking.
const POISE: u8 = 40;

impl Actors {
    pub(crate) fn engage(&mut self, id: ActorId, foe: ActorId) {
        let actor = &mut self[id];
        actor.begin(Activity::Fight, 0, 14);
        (actor.foe, actor.flags) = (foe, actor.flags & !flag::BLOODED | flag::SEES_FOE);
        // It takes a moment to raise a hand, and that is the foe's chance.
        actor.recovery = actor.recovery.max(6);
    }

    /// Whether a blow that comes from a place meets an actor's door.
    pub(crate) fn is_parried(&self, id: ActorId, from: Point) -> bool {
        self[id].is_shielded() && dot(self[id].forwards(), self[id].at().to(from)) > 0.0
    }

    /// The harm is done on the victim's next turn. A victim that is its own cause blames nobody.
    pub(crate) fn wound(&mut self, victim: ActorId, cause: ActorId, damage: u8) {
        let actor = &mut self[victim];
        if cause != victim || actor.wounds == 0 {
            actor.blame = cause;
        }
        actor.wounds = actor.wounds.saturating_add(damage);
    }
}

impl Npcs<'_> {
    /// Strikes at its foe if it has recovered. Says whether that is in reach, so that it need not move.
    pub(super) fn attack(&mut self, id: ActorId, blow: &Attack, dice: &mut Dice) -> bool {
        let (actor, foe) = (self.actors[id], self.actors[self.actors[id].foe]);
        let (offset, is_shot) = (actor.at().to(foe.at()), blow.reach > ARMS_LENGTH);
        let distance = length(offset) + 1e-6;
        let reach = if is_shot {
            temblor_base::math::min(blow.reach, 7.0)
        } else {
            blow.reach.clamp(0.0, 1.1)
        };
        if distance > reach || !foe.is_alive() || (is_shot && !actor.is(flag::SEES_FOE)) {
            return false;
        }
        if actor.recovery == 0 {
            if !self.floor.sees(actor.at(), foe.at()) {
                self.actors[id].flags &= !flag::SEES_FOE;
                return false;
            }
            let is_person = actor.body() == Body::Person;
            self.tally.fights += u32::from(!actor.is(flag::BLOODED));
            self.actors[id].flags |= flag::BLOODED;
            // People are slower and clumsier with a weapon than the player.
            self.actors[id].recovery =
                (u32::from(blow.ticks) / TURN_TICKS * if is_person { 3 } else { 1 }) as u8;
            self.effects.sound(self.actors, blow.sound, actor.at());
            let is_brawl = is_person && foe.body() != Body::Monster;
            let force = if is_brawl {
                32
            } else if is_person {
                64
            } else {
                72 + 3 * depth(self.floor.record.number)
            };
            let damage = (u32::from(blow.damage) * force / 64) as u8;
            let is_dodging = actor.foe == ActorId::PLAYER && self.state.player.is_running();
            if is_shot && !is_person {
                self.state.missiles.launch(
                    MissileKind::Spit,
                    id,
                    actor.at(),
                    scaled(offset, 1.0 / distance),
                    damage,
                );
            } else if !is_shot || dice.chance(if is_dodging { 35 } else { 70 }) {
                self.actors.wound(actor.foe, id, damage);
            }
            if is_shot && is_person {
                self.effects.streak(self.actors, ParticleKind::Spark, actor.at(), offset);
            }
        }
        self.actors[id].face(scaled(offset, 1.0 / distance));
        true
    }

    pub(super) fn suffer(&mut self, id: ActorId, dice: &mut Dice) {
        let actor = &mut self.actors[id];
        let harm = match core::mem::take(&mut actor.wounds) {
            // Nothing but a blow harms the story's people.
            _ if actor.neighbour().is_some() && actor.blame == id => 0,
            wounds if actor.role() == Role::Elite => {
                wounds.div_ceil(3 + (depth(self.floor.record.number) / 8) as u8)
            }
            wounds if actor.neighbour().is_some() => wounds.div_ceil(4),
            wounds => wounds,
        };
        actor.health = actor.health.saturating_sub(harm);
        let (actor, is_person) = (*actor, actor.body() == Body::Person);
        let is_attacked = actor.blame != id;
        if is_attacked {
            self.actors[id].flags |= flag::REELING;
            self.effects.spray(self.actors, ParticleKind::Blood, actor.at(), 0.55, 5);
            self.effects.sound(self.actors, Sound::Thump, actor.at());
        }
        if actor.blame == ActorId::PLAYER
            && actor.activity() != Activity::Charge
            && actor.poise == 0
        {
            (self.actors[id].recovery, self.actors[id].poise) = (actor.recovery.max(FLINCH), POISE);
        }
        if is_person && actor.blame == ActorId::PLAYER {
            self.take_offence(id);
        }
        let is_committed = actor.role() == Role::Straggler
            || matches!(actor.activity(), Activity::Charge | Activity::Flee | Activity::Follow)
            || (actor.activity() == Activity::Use && !is_person)
            || (actor.activity() == Activity::Fight
                && (actor.foe == actor.blame || actor.blame != ActorId::PLAYER));
        if actor.health == 0 {
            self.die(id);
        } else if is_attacked && !is_committed {
            if is_person {
                self.confront(id, actor.blame, dice)
            } else {
                self.actors.engage(id, actor.blame)
            }
        }
    }

    /// What it costs the player to have hurt someone. Little is thought of self-defence, or of a war.
    fn take_offence(&mut self, id: ActorId) {
        let (actor, person) = (self.actors[id], &mut self.census[self.actors[id].person_id()]);
        let was_hostile =
            self.state.relations.hates_player(actor.faction(), 0) || actor.role() == Role::Fighter;
        person.attitude = person.attitude.saturating_sub(40);
        person.set(mark::WRONGED);
        let (regard, karma) = match (was_hostile, actor.health) {
            (true, 0) => (-5, 0),
            (true, _) => (0, 0),
            (false, 0) => (-20, -10),
            (false, _) => (-3, -1),
        };
        self.state.relations.please(actor.faction(), regard);
        self.state.life.add_karma(karma);
        if self.floor.kind().rule == Rule::Truce
            && core::mem::replace(&mut self.state.hazards.is_truce_broken, 1) == 0
        {
            self.state.note("You have broken the truce.");
        }
    }

    fn die(&mut self, id: ActorId) {
        let (actor, killer) = (self.actors[id], self.actors[self.actors[id].blame]);
        let corpse = &mut self.actors[id];
        corpse.begin(Activity::Idle, 0, DECAY);
        corpse.flags = 0;
        if actor.body() == Body::Person {
            corpse.body = Body::DeadPerson as u8;
            let person = &mut self.census[actor.person_id()];
            person.health = 0;
            let residents = &mut self.state.residents[usize::from(person.floor)];
            *residents = residents.saturating_sub(actor.neighbour().is_none().into());
            self.effects.sound(self.actors, Sound::Cry, actor.at());
            let player = self.actors.player_at();
            if actor.neighbour().is_some()
                || (actor.at().is_within(8.0, player) && self.floor.sees(player, actor.at()))
            {
                self.state.note(format_args!("{} is dead.", self.census.name(actor.person_id())));
            }
            if killer.body() == Body::Person && actor.blame != id && actor.role() != Role::Fighter {
                self.state.feud(killer.faction(), actor.faction());
            }
        } else {
            corpse.body = Body::DeadMonster as u8;
            let slain = &mut self.floor.record.changes[actor.home.index()].slain;
            *slain = slain.saturating_add(1);
            self.effects.sound(self.actors, actor.breed().row().voice, actor.at());
            match killer.body() {
                Body::Player => self.credit_kill(&actor),
                Body::Person => {
                    let level = &mut self.census[killer.person_id()].level;
                    *level = level.saturating_add(1).min(9);
                }
                _ => {}
            }
        }
        if actor.blame != id {
            self.floor.add_mark(Mark { at: actor.at(), height: 0, size: 170 });
        }
    }
}

impl State {
    pub(super) fn feud(&mut self, wrongdoer: Faction, victim: Faction) {
        if wrongdoer != victim && self.relations.wrong(wrongdoer, victim) {
            self.note(format_args!(
                "The {} and the {} are at war.",
                wrongdoer.row().name,
                victim.row().name
            ));
        }
    }
}
