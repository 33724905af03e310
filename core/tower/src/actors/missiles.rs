//! What is thrown or spat. It takes time to arrive, so it can be stepped away from.

use bytemuck::{Pod, Zeroable};
use temblor_base::math;

use super::monsters::OPENING;
use super::{Actor, ActorId, Body, Layer, Role};
use crate::art::Sound;
use crate::effects::ParticleKind;
use crate::floor::{Mark, stored};
use crate::place::{Offset, Point, heading, scaled};
use crate::systems::Npcs;

/// The most in the air. The oldest gives way.
const MAX_MISSILES: usize = 24;
/// The ticks of a flight, and the cells flown in each.
const FLIGHT: u8 = 80;
const SPEED: f32 = 0.115;
/// The first ticks of a throw, which go past bystanders.
const RELEASE: u8 = 8;
/// How near one must pass to hit, and how far a bottle's fire spreads.
const WIDTH: f32 = 0.38;
const BLAZE: f32 = 1.7;

stored! {
    MissileKind { Spit, Brick, Bottle, }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Missile {
    pub(crate) at: Point,
    /// The way that it flies, in 126ths.
    direction: [i8; 2],
    thrower: ActorId,
    kind: u8,
    damage: u8,
    /// The ticks that it has left, or 0 if the slot is free.
    life: u8,
    spare: u8,
}

impl Missile {
    pub(crate) fn kind(&self) -> MissileKind {
        self.kind.into()
    }

    /// What the player throws spares a companion and a neighbour, as a blow does.
    fn can_harm(&self, actor: &Actor) -> bool {
        let is_spared = actor.role() == Role::Follower || actor.neighbour().is_some();
        actor.is_alive() && (self.kind() == MissileKind::Spit || !is_spared)
    }

    /// It rises from the hand, and comes down at the end of its flight.
    pub(crate) fn height(&self) -> f32 {
        let left = f32::from(self.life) / f32::from(FLIGHT);
        left * (1.9 - 1.4 * left)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Missiles([Missile; MAX_MISSILES]);

impl Missiles {
    pub(crate) fn flying(&self) -> impl Iterator<Item = &Missile> {
        self.0.iter().filter(|missile| missile.life > 0)
    }

    pub(crate) fn launch(
        &mut self,
        kind: MissileKind,
        thrower: ActorId,
        at: Point,
        direction: Offset,
        damage: u8,
    ) {
        let direction = direction.map(|part| math::round(part * 126.0) as i8);
        if let Some(slot) = self.0.iter_mut().min_by_key(|missile| missile.life) {
            *slot = Missile {
                at,
                direction,
                thrower,
                kind: kind as u8,
                damage,
                life: FLIGHT,
                spare: 0,
            };
        }
    }
}

impl Npcs<'_> {
    pub(super) fn fly_missiles(&mut self) {
        for slot in 0..MAX_MISSILES {
            let mut missile = self.state.missiles.0[slot];
            if missile.life == 0 {
                continue;
            }
            let next = missile.at.moved(scaled(missile.direction.map(f32::from), SPEED / 126.0));
            let is_spit = missile.kind() == MissileKind::Spit;
            let layer = if is_spit { Layer::People } else { Layer::Monsters };
            // Until it has left the hand, it is beside whoever is jostling the thrower.
            let is_in_hand = !is_spit && FLIGHT - missile.life < RELEASE;
            let hit = |layer| {
                self.actors.nearest(layer, (next, WIDTH), 48, |id, actor| {
                    missile.can_harm(actor)
                        && id != missile.thrower
                        && (!is_in_hand || self.state.is_enemy(actor))
                })
            };
            let victim = hit(layer).or_else(|| if is_spit { None } else { hit(Layer::People) });
            let is_stopped =
                self.floor.cell(next.cell()).is_wall() || self.floor.is_sealed(next.cell());
            missile.life -= 1;
            if victim.is_some() || is_stopped || missile.life == 0 {
                self.land(&missile, victim);
                missile.life = 0;
            }
            self.state.missiles.0[slot] = Missile { at: next, ..missile };
        }
    }

    fn land(&mut self, missile: &Missile, victim: Option<ActorId>) {
        let mut victims = heapless::Vec::<ActorId, 16>::from_iter(victim);
        let (particle, count, sound) = match missile.kind() {
            MissileKind::Spit => (ParticleKind::Steam, 3, Sound::Wade),
            MissileKind::Brick => (ParticleKind::Dust, 6, Sound::Thump),
            MissileKind::Bottle => {
                for layer in [Layer::Monsters, Layer::People] {
                    self.actors.near(layer, (missile.at, BLAZE), 64, &mut |id, actor, _| {
                        if missile.can_harm(actor)
                            && Some(id) != victim
                            && self.floor.sees(missile.at, actor.at())
                        {
                            victims.push(id).ok();
                        }
                    });
                }
                self.floor.add_mark(Mark { at: missile.at, height: 0, size: 250 });
                self.effects.flash = 8;
                for turn in 0..8_u8 {
                    let edge =
                        missile.at.moved(scaled(heading(45.0 * f32::from(turn)), 0.6 * BLAZE));
                    self.effects.spray(self.actors, ParticleKind::Spark, edge, 0.3, 6);
                }
                (ParticleKind::Spark, 8, Sound::Smash)
            }
        };
        for id in victims {
            self.actors.wound(
                id,
                missile.thrower,
                if id == missile.thrower { missile.damage / 3 } else { missile.damage },
            );
            if self.actors[id].body() == Body::Monster && self.actors[id].is_shielded() {
                self.actors.engage(id, missile.thrower);
                self.actors[id].aim = 2 * OPENING;
            }
        }
        self.effects.spray(self.actors, particle, missile.at, 0.45, count);
        self.effects.sound(self.actors, sound, missile.at);
    }
}
