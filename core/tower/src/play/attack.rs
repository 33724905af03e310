//! The player's blows, shots and throws.

use super::Perk;
use crate::actors::{Activity, Actor, ActorId, BEATEN, Body, Role};
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::effects::ParticleKind;
use crate::floor::Mark;
use crate::place::{heading, length, scaled};
use crate::world::{State, World};

/// A blow on a doorman's door from within so many cells jars the player for so many ticks.
const JARRING_REACH: f32 = 2.6;
const JARRING_TICKS: u8 = 100;

impl World {
    pub(super) fn strike(&mut self) {
        let Some(weapon) = self.state.player.weapon().weapon() else { return };
        let mut dice = Dice::new(self.floor.record.seed, Topic::Turn).with(self.state.tick);
        let (damage, is_gun) = (self.state.damage_of(weapon), weapon.is_gun());
        let is_free = is_gun && self.state.gear.has(Perk::Thrift) && dice.chance(25);
        let (from, player) = (self.actors.player_at(), &mut self.state.player);
        player.recovery = weapon.blow.ticks;
        if weapon
            .ammunition
            .is_some_and(|it| player.count(it) == 0 || !player.lose(it, (!is_free).into()))
        {
            player.recovery = 20;
            return self.effects.sound_here(&self.actors, Sound::Click);
        }
        let [east, south] = heading(player.bearing);
        self.effects.sound_here(&self.actors, weapon.blow.sound);
        if let Some(kind) = weapon.missile {
            return self.state.missiles.launch(kind, ActorId::PLAYER, from, [east, south], damage);
        } else if is_gun {
            self.effects.flash = 5;
            if !self.state.gear.has(Perk::SoftShoes) {
                self.actors.rouse_monsters();
            }
        }
        for _ in 0..weapon.pellets {
            let stray = dice.swing() * weapon.spread;
            let direction = [east - south * stray, south + east * stray];
            let direction = scaled(direction, 1.0 / length(direction));
            let wall = self.floor.trace(from, direction, weapon.blow.reach);
            let reach = wall
                .as_ref()
                .map_or(weapon.blow.reach, |hit| hit.distance + 0.9)
                .clamp(0.0, weapon.blow.reach);
            // A blow goes past bystanders to an enemy, if there is one.
            let is_enemy = |_, actor: &Actor| self.state.is_enemy(actor);
            let is_bystander = |_, actor: &Actor| {
                actor.is_alive() && actor.role() != Role::Follower && actor.neighbour().is_none()
            };
            let width = if is_gun { 0.3 } else { 0.5 };
            let victim = self
                .reach()
                .along(direction, reach, width, &is_enemy)
                .or_else(|| self.reach().along(direction, reach, 0.2, &is_bystander));
            if let Some((victim, distance)) =
                victim.filter(|&(id, _)| self.actors.is_parried(id, from))
            {
                self.parry(victim, distance);
            } else if let Some((victim, _)) = victim {
                self.actors.wound(victim, ActorId::PLAYER, damage);
            } else if let Some(hit) = wall {
                let (at, height) = (
                    from.moved(scaled(direction, hit.distance - 0.015)),
                    0.7 + dice.swing() * weapon.spread * hit.distance * 0.5,
                );
                self.effects.spray(
                    &self.actors,
                    if is_gun { ParticleKind::Spark } else { ParticleKind::Dust },
                    at,
                    height,
                    3,
                );
                if hit.is_wall && is_gun {
                    self.floor.add_mark(Mark {
                        at,
                        height: (height.clamp(0.1, 1.1) * 256.0) as u16,
                        size: 26,
                    });
                }
            }
        }
    }

    /// A doorman answers a blow on its door at once.
    fn parry(&mut self, id: ActorId, distance: f32) {
        self.actors.engage(id, ActorId::PLAYER);
        self.effects.spray(&self.actors, ParticleKind::Spark, self.actors[id].at(), 0.6, 4);
        self.effects.sound(&self.actors, Sound::Clang, self.actors[id].at());
        self.effects.toast(&"The door stops it. Hold off until it has swung.");
        if distance < JARRING_REACH {
            (self.state.player.recovery, self.actors[id].recovery) = (JARRING_TICKS, 2);
        }
    }
}

impl State {
    /// Whether an actor is a monster, or someone who is out for the player.
    pub(crate) fn is_enemy(&self, actor: &Actor) -> bool {
        match actor.body() {
            Body::Monster => true,
            Body::Person
                if actor.role() == Role::Fighter && self.event.is_against(actor.faction()) =>
            {
                actor.health >= BEATEN
            }
            Body::Person => actor.activity() == Activity::Fight && actor.foe == ActorId::PLAYER,
            _ => false,
        }
    }
}
