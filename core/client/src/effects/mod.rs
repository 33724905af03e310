//! What the client adds by itself. It has its own random stream, so the game never depends on it.

mod beams;
mod bursts;
mod lights;
mod marks;
mod particles;
mod trails;

use temblor_base::{Random, Vec3};
use temblor_protocol::{Impact, effect};
use temblor_render::{Light, Stain};

pub(crate) use beams::Beams;
use lights::Lights;
use marks::Marks;
use particles::Particles;
use trails::Trail;

use crate::entities::Pose;
use crate::precache::EffectSound;

/// The most flashes of teleporters that a frame takes note of.
const MAX_TELEPORTS: usize = 8;

pub(crate) struct Effects {
    pub(crate) particles: Particles,
    pub(crate) lights: Lights,
    pub(crate) beams: Beams,
    pub(crate) marks: Marks,
    /// Where teleporters have flashed since the last frame.
    pub(crate) teleports: heapless::Vec<Vec3, MAX_TELEPORTS>,
    random: Random,
}

impl Effects {
    pub(crate) const fn new() -> Self {
        Self {
            particles: Particles::new(),
            lights: Lights::new(),
            beams: Beams::new(),
            marks: Marks::new(),
            teleports: heapless::Vec::new(),
            random: Random::new(0),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.particles.clear();
        self.lights.clear();
        self.beams.clear();
        self.marks.clear();
        self.teleports.clear();
        self.random = Random::new(0);
    }

    /// Shows an impact, and returns the sound that it makes (`CL_ParseTEnt`).
    pub(crate) fn impact(&mut self, kind: Impact, origin: Vec3, time: f32) -> Option<EffectSound> {
        let particles = &mut self.particles;
        let mut puff = |colour, count| particles.puff(origin, Vec3::ZERO, colour, count);
        match kind {
            Impact::Spike => puff(0, 10),
            Impact::SuperSpike | Impact::Gunshot => puff(0, 20),
            Impact::WizardSpike => puff(20, 30),
            Impact::KnightSpike => puff(226, 20),
            Impact::Explosion => {
                particles.explosion(origin);
                self.lights.blast(origin, time);
            }
            Impact::TarExplosion => particles.tar_explosion(origin),
            Impact::LavaSplash => particles.lava_splash(origin),
            Impact::Teleport => particles.teleport(origin),
        }
        match kind {
            Impact::Spike | Impact::SuperSpike | Impact::Gunshot => {
                self.marks.add(Stain::Hole, origin);
            }
            Impact::Explosion | Impact::TarExplosion => self.marks.add(Stain::Scorch, origin),
            Impact::Teleport => _ = self.teleports.push(origin),
            Impact::WizardSpike | Impact::KnightSpike | Impact::LavaSplash => {}
        }
        match kind {
            Impact::Spike | Impact::SuperSpike => Some(match self.random.below(20) {
                0 => EffectSound::Ricochet1,
                1 => EffectSound::Ricochet2,
                2 | 3 => EffectSound::Ricochet3,
                _ => EffectSound::Tink,
            }),
            Impact::WizardSpike => Some(EffectSound::Spit),
            Impact::KnightSpike => Some(EffectSound::Flame),
            Impact::Explosion | Impact::TarExplosion => Some(EffectSound::Explosion),
            Impact::Gunshot | Impact::LavaSplash | Impact::Teleport => None,
        }
    }

    /// Shows an entity's [`effect`] bits for a frame. It has one light, and the last of them wins.
    pub(crate) fn glow(&mut self, entity: u16, bits: u8, pose: &Pose, time: f32) {
        if bits & effect::BRIGHT_FIELD != 0 {
            self.particles.swarm(pose.origin, time);
        }
        let raised = pose.origin + Vec3::UP * 16.0;
        const SMALL: u8 = effect::DIM_LIGHT | effect::QUAD_LIGHT | effect::PENTAGRAM_LIGHT;
        let (origin, radius, cutoff, seconds) = if bits & SMALL != 0 {
            (pose.origin, 200.0, 0.0, 0.0)
        } else if bits & effect::BRIGHT_LIGHT != 0 {
            (raised, 400.0, 0.0, 0.0)
        } else if bits & effect::MUZZLE_FLASH != 0 {
            (raised + pose.angles.axes().forward * 18.0, 200.0, 32.0, 0.1)
        } else {
            return;
        };
        let radius = radius + self.random.below(32) as f32;
        let colour = match bits {
            _ if bits & effect::PENTAGRAM_LIGHT != 0 => [255, 64, 64],
            _ if bits & effect::QUAD_LIGHT != 0 => [64, 64, 255],
            _ if bits & (SMALL | effect::BRIGHT_LIGHT) == 0 => lights::FLASH,
            _ => Light::WHITE,
        };
        self.lights.carry(entity, Light { origin, radius, cutoff, colour }, time + seconds);
    }

    /// Shows what a model with these flags leaves along the way that it came during a frame.
    pub(crate) fn trail(&mut self, entity: u16, flags: u8, [start, end]: [Vec3; 2], time: f32) {
        let Some(trail) = Trail::of_model(flags) else { return };
        if start != end {
            self.particles.trail(trail, start, end);
        }
        if trail == Trail::Rocket {
            let light = Light { origin: end, radius: 200.0, cutoff: 0.0, colour: lights::FIRE };
            self.lights.carry(entity, light, time);
        }
    }
}
