//! Blows, wounds and deaths.

use super::{Activity, ActorId, Body, TURN_TICKS, flag};
use crate::actors::Actors;
use crate::art::Sound;
use crate::dice::Dice;
use crate::effects::ParticleKind;
use crate::floor::Mark;
use crate::people::Faction;
use crate::place::{length, scaled};
use crate::play::Attack;
use crate::systems::Npcs;
use crate::world::State;

/// The thoughts for which a corpse lies: a minute and a half.
const DECAY: u8 = 170;
/// Beyond this reach a blow is a shot, which can miss.
const ARMS_LENGTH: f32 = 2.0;
/// The turns for which a blow from the player keeps its victim from striking back.
const FLINCH: u8 = 4;

impl Actors {
    pub(super) fn engage(&mut self, id: ActorId, foe: ActorId) {
        let actor = &mut self[id];
        actor.begin(Activity::Fight, 0, 14);
        (actor.foe, actor.flags) = (foe, actor.flags & !flag::BLOODED | flag::SEES_FOE);
        // It takes a moment to raise a hand, and that is the foe's chance.
        actor.recovery = actor.recovery.max(6);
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
            if is_shot {
                self.effects.streak(
                    self.actors,
                    if is_person { ParticleKind::Spark } else { ParticleKind::Steam },
                    actor.at(),
                    offset,
                );
            }
            let is_dodging = actor.foe == ActorId::PLAYER && self.state.player.is_running();
            if !is_shot || dice.chance(if is_dodging { 35 } else { 70 }) {
                let is_brawl = is_person && foe.body() != Body::Monster;
                self.actors.wound(
                    actor.foe,
                    id,
                    if is_brawl { blow.damage / 2 } else { blow.damage },
                );
            }
        }
        self.actors[id].face(scaled(offset, 1.0 / distance));
        true
    }

    pub(super) fn suffer(&mut self, id: ActorId, dice: &mut Dice) {
        let actor = &mut self.actors[id];
        actor.health = actor.health.saturating_sub(core::mem::take(&mut actor.wounds));
        let (actor, is_person) = (*actor, actor.body() == Body::Person);
        let is_attacked = actor.blame != id;
        if is_attacked {
            self.actors[id].flags |= flag::REELING;
            self.effects.spray(self.actors, ParticleKind::Blood, actor.at(), 0.55, 5);
            self.effects.sound(self.actors, Sound::Thump, actor.at());
        }
        if actor.blame == ActorId::PLAYER && actor.activity() != Activity::Charge {
            self.actors[id].recovery = actor.recovery.max(FLINCH);
        }
        if is_person && actor.blame == ActorId::PLAYER {
            let attitude = &mut self.census[actor.person_id()].attitude;
            *attitude = attitude.saturating_sub(40);
            self.state.relations.please(actor.faction(), if actor.health == 0 { -20 } else { -3 });
        }
        let is_committed = matches!(actor.activity(), Activity::Charge | Activity::Flee)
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

    fn die(&mut self, id: ActorId) {
        let (actor, killer) = (self.actors[id], self.actors[self.actors[id].blame]);
        let corpse = &mut self.actors[id];
        corpse.begin(Activity::Idle, 0, DECAY);
        corpse.flags = 0;
        if actor.body() == Body::Person {
            corpse.body = Body::DeadPerson as u8;
            let person = &mut self.census[actor.person_id()];
            person.health = 0;
            let (name, residents) =
                (person.name, &mut self.state.residents[usize::from(person.floor)]);
            *residents = residents.saturating_sub(1);
            self.effects.sound(self.actors, Sound::Cry, actor.at());
            if actor.at().is_within(12.0, self.actors.player_at()) {
                self.state.note(format_args!("{name} is dead."));
            }
            if killer.body() == Body::Person && actor.blame != id {
                self.state.feud(killer.faction(), actor.faction());
            }
        } else {
            corpse.body = Body::DeadMonster as u8;
            let slain = &mut self.floor.record.changes[actor.home.index()].slain;
            *slain = slain.saturating_add(1);
            self.effects.sound(self.actors, actor.breed().row().voice, actor.at());
            match killer.body() {
                Body::Player => self.credit_kill(actor.breed()),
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
