//! How particles move, change colour and die. `bursts` and `trails` say how they are born.

use temblor_base::{Random, Vec3, math};
use temblor_render::Particle;

/// The most particles at once. With no room, no more are born.
const MAX_PARTICLES: usize = 2048;
/// The part of the game's gravity that particles feel.
const BUOYANCY: f32 = 0.05;
/// The fractional bits of a particle's age, which counts the colours of its ramp.
const AGE_BITS: u32 = 16;

/// How a particle behaves (`ptype_t`).
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// It keeps its velocity.
    Drifting,
    /// It sinks.
    Falling,
    /// It rises, and fades from orange to grey.
    Fire,
    /// It speeds up, and darkens.
    Flying,
    /// It slows down, and darkens sooner.
    Lingering,
    /// It speeds up.
    Blob,
    /// It soon loses all but its vertical speed.
    SlowBlob,
}

struct Behaviour {
    /// The growth of level and of vertical speed, in parts a second.
    growth: [f32; 2],
    /// 1 sinks and −1 rises.
    weight: f32,
    /// The colours that it passes through before it dies, if any.
    ramp: &'static [u8],
    colours_per_second: f32,
}

/// For each [`Kind`].
const BEHAVIOURS: [Behaviour; 7] = {
    const fn plain(growth: [f32; 2], weight: f32) -> Behaviour {
        Behaviour { growth, weight, ramp: &[], colours_per_second: 0.0 }
    }
    const FIRE: &[u8] = &[109, 107, 6, 5, 4, 3];
    const FLYING: &[u8] = &[111, 109, 107, 105, 103, 101, 99, 97];
    const LINGERING: &[u8] = &[111, 110, 109, 108, 107, 106, 104, 102];
    [
        plain([0.0; 2], 0.0),
        plain([0.0; 2], 1.0),
        Behaviour { ramp: FIRE, colours_per_second: 5.0, ..plain([0.0; 2], -1.0) },
        Behaviour { ramp: FLYING, colours_per_second: 10.0, ..plain([4.0; 2], 1.0) },
        Behaviour { ramp: LINGERING, colours_per_second: 15.0, ..plain([-1.0; 2], 1.0) },
        plain([4.0; 2], 1.0),
        plain([-4.0, 0.0], 1.0),
    ]
};

/// What a renderer need not know of a particle.
#[derive(Clone, Copy)]
pub(super) struct ParticleMotion {
    velocity: Vec3,
    /// The seconds that it has left.
    life: f32,
    age: u32,
    kind: Kind,
}

impl ParticleMotion {
    pub(super) fn new(kind: Kind, velocity: Vec3, life: f32) -> Self {
        Self { velocity, life, age: 0, kind }
    }

    /// The same motion, so many colours along its ramp, and that colour.
    pub(super) fn aged(self, colours: u32) -> (Self, u8) {
        let colour = BEHAVIOURS[self.kind as usize].ramp[colours as usize];
        (Self { age: colours << AGE_BITS, ..self }, colour)
    }
}

pub(crate) struct Particles {
    visible: heapless::Vec<Particle, MAX_PARTICLES>,
    /// Beside `visible`.
    motions: heapless::Vec<ParticleMotion, MAX_PARTICLES>,
    /// How many were in the last frame. The rest are to be seen once where they were born.
    shown: usize,
    pub(super) random: Random,
    /// Counts the particles of tracers, which take turns at each side and colour.
    pub(super) tracers: u8,
}

impl Particles {
    pub(super) const fn new() -> Self {
        Self {
            visible: heapless::Vec::new(),
            motions: heapless::Vec::new(),
            shown: 0,
            random: Random::new(1),
            tracers: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.visible.clear();
        self.motions.clear();
        (self.shown, self.random, self.tracers) = (0, Random::new(1), 0);
    }

    pub(crate) fn visible(&self) -> &[Particle] {
        &self.visible
    }

    /// Adds up to `count` particles. `make` is told which of them it is making.
    #[inline]
    pub(super) fn spawn(
        &mut self,
        count: u32,
        mut make: impl FnMut(u32, &mut Random) -> (Particle, ParticleMotion),
    ) {
        for index in 0..count.min((MAX_PARTICLES - self.visible.len()) as u32) {
            let (particle, motion) = make(index, &mut self.random);
            self.visible.push(particle).ok();
            self.motions.push(motion).ok();
        }
    }

    /// Notes that a frame shows all the particles that there now are.
    pub(crate) fn mark_shown(&mut self) {
        self.shown = self.visible.len();
    }

    /// Moves the particles of the last frame on (`CL_RunParticles`).
    pub(crate) fn advance(&mut self, seconds: f32, gravity: f32) {
        if self.shown == 0 {
            return;
        }
        let steps = BEHAVIOURS.each_ref().map(|kind| {
            let ageing = kind.colours_per_second * seconds * (1 << AGE_BITS) as f32;
            let factors = kind.growth.map(|growth| 1.0 + growth * seconds);
            let fall = kind.weight * gravity * BUOYANCY * seconds;
            (factors, fall, math::round(ageing) as u32, kind.ramp)
        });
        let (visible, motions) = (&mut self.visible[..], &mut self.motions[..]);
        let mut len = motions.len().min(visible.len());
        // Going backwards, whatever fills a dead particle's place needs no moving.
        for index in (0..self.shown.min(len)).rev() {
            let (particle, motion) = (&mut visible[index], &mut motions[index]);
            let &([level, vertical], fall, ageing, ramp) = &steps[motion.kind as usize];
            let mut alive = motion.life >= 0.0;
            if ageing != 0 {
                motion.age += ageing;
                match ramp.get((motion.age >> AGE_BITS) as usize) {
                    Some(&colour) => particle.colour = colour,
                    None => alive = false,
                }
            }
            if alive {
                let Vec3 { x, y, z } = motion.velocity;
                particle.origin += motion.velocity * seconds;
                motion.velocity = Vec3::new(x * level, y * level, z * vertical - fall);
                motion.life -= seconds;
            } else {
                len -= 1;
                (visible[index], motions[index]) = (visible[len], motions[len]);
            }
        }
        self.visible.truncate(len);
        self.motions.truncate(len);
        self.shown = 0;
    }
}

/// Three whole numbers, each from `-width / 2` up to but not including `width / 2`.
#[inline]
pub(super) fn scatter(random: &mut Random, width: i32) -> Vec3 {
    let bits = random.bits();
    let axis = |shift: u32| ((((bits >> shift & 1023) as i32 * width) >> 10) - width / 2) as f32;
    Vec3::new(axis(2), axis(12), axis(22))
}

/// One of `count` neighbours in the palette.
#[inline]
pub(super) fn shade(random: &mut Random, first: u8, count: u32) -> u8 {
    first + random.below(count) as u8
}

/// `least`, plus `step` from 0 to `count - 1` times.
#[inline]
pub(super) fn stepped(random: &mut Random, least: f32, step: f32, count: u32) -> f32 {
    least + step * random.below(count) as i32 as f32
}
