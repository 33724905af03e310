//! The particles of things that happen at one place.

use temblor_base::{Angles, Random, Vec3, math};
use temblor_render::Particle;

use super::particles::{Kind, ParticleMotion, Particles, scatter, shade, stepped};

/// The yellow of an explosion's first moment.
const WHITE_HOT: u8 = 111;

/// A piece of an explosion, somewhere in a 32-unit cube and going any way.
#[inline]
fn debris(random: &mut Random, centre: Vec3, kind: Kind, life: f32) -> (Vec3, ParticleMotion) {
    (centre + scatter(random, 32), ParticleMotion::new(kind, scatter(random, 512), life))
}

/// A spark that leaves along `direction` at 50 to 113 units a second.
fn spark(random: &mut Random, direction: Vec3, life: f32) -> ParticleMotion {
    ParticleMotion::new(
        Kind::Falling,
        direction.normalized() * stepped(random, 50.0, 1.0, 64),
        life,
    )
}

impl Particles {
    /// Dust or blood, in the eight shades around `colour` (`R_RunParticleEffect`).
    pub(crate) fn puff(&mut self, centre: Vec3, drift: Vec3, colour: u8, count: u8) {
        self.spawn(count.into(), |_, random| {
            let (origin, colour) = (centre + scatter(random, 16), shade(random, colour & !7, 8));
            let life = stepped(random, 0.0, 0.1, 5);
            (Particle { origin, colour }, ParticleMotion::new(Kind::Falling, drift * 15.0, life))
        });
    }

    /// `R_ParticleExplosion`.
    pub(crate) fn explosion(&mut self, centre: Vec3) {
        self.spawn(1024, |index, random| {
            let kind = if index % 2 == 1 { Kind::Flying } else { Kind::Lingering };
            let (origin, motion) = debris(random, centre, kind, 5.0);
            (Particle { origin, colour: WHITE_HOT }, motion.aged(random.below(4)).0)
        });
    }

    /// `R_ParticleExplosion2`.
    pub(crate) fn coloured_explosion(&mut self, centre: Vec3, first: u8, colours: u8) {
        self.spawn(512, |index, random| {
            let (origin, motion) = debris(random, centre, Kind::Blob, 0.3);
            let colour = first.wrapping_add((index % u32::from(colours.max(1))) as u8);
            (Particle { origin, colour }, motion)
        });
    }

    /// `R_BlobExplosion`.
    pub(super) fn tar_explosion(&mut self, centre: Vec3) {
        self.spawn(1024, |index, random| {
            let (kind, first) =
                if index % 2 == 1 { (Kind::Blob, 66) } else { (Kind::SlowBlob, 150) };
            let life = stepped(random, 1.0, 0.4, 2);
            let (origin, motion) = debris(random, centre, kind, life);
            (Particle { origin, colour: shade(random, first, 6) }, motion)
        });
    }

    /// A sheet of 32 by 32 sparks that rise and spread (`R_LavaSplash`).
    pub(super) fn lava_splash(&mut self, centre: Vec3) {
        self.spawn(32 * 32, |index, random| {
            let [x, y] = [index % 32, index / 32]
                .map(|cell| stepped(random, (cell as i32 * 8 - 128) as f32, 1.0, 8));
            let origin = centre + Vec3::new(x, y, stepped(random, 0.0, 1.0, 64));
            let life = stepped(random, 2.0, 0.02, 32);
            let motion = spark(random, Vec3::new(x, y, 256.0), life);
            (Particle { origin, colour: shade(random, 224, 8) }, motion)
        });
    }

    /// A player's box full of sparks, one every four units (`R_TeleportSplash`).
    pub(super) fn teleport(&mut self, centre: Vec3) {
        self.spawn(8 * 8 * 14, |index, random| {
            let cell = Vec3::from([index % 8, index / 8 % 8, index / 64].map(|n| n as i32 as f32));
            let offset = cell * 4.0 - Vec3::new(16.0, 16.0, 24.0);
            let origin = centre + offset + scatter(random, 4) + Vec3::splat(2.0);
            let life = stepped(random, 0.2, 0.02, 8);
            // Crossing x and y is what makes the cloud seem to turn.
            let motion = spark(random, Vec3::new(offset.y, offset.x, offset.z), life);
            (Particle { origin, colour: shade(random, 7, 8) }, motion)
        });
    }

    /// One frame of a ball of sparks, each circling its own place (`R_EntityParticles`).
    pub(super) fn swarm(&mut self, centre: Vec3, time: f32) {
        const SPARKS: u32 = 162;
        const GOLDEN_ANGLE: f32 = 137.507_77;
        const FASTEST_TURN: f32 = 146.0;
        let mut habits = Random::new(0);
        self.spawn(SPARKS, |index, _| {
            let height = 1.0 - (2 * index + 1) as i32 as f32 * (1.0 / SPARKS as f32);
            let (sin, cos) = math::sin_cos(index as i32 as f32 * GOLDEN_ANGLE);
            let ring = math::sqrt(1.0 - height * height);
            let [pitch, yaw] = [(); 2].map(|()| habits.fraction() * FASTEST_TURN * time);
            let circling = Angles::new(pitch, yaw, 0.0).axes().forward * 16.0;
            let origin = centre + Vec3::new(cos * ring, sin * ring, height) * 64.0 + circling;
            (
                Particle { origin, colour: WHITE_HOT },
                ParticleMotion::new(Kind::Drifting, Vec3::ZERO, -1.0),
            )
        });
    }
}
