//! The particles that missiles and gibs leave behind.

use temblor_base::Vec3;
use temblor_render::Particle;

use super::particles::{Kind, ParticleMotion, Particles, scatter, shade};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trail {
    Rocket,
    Grenade,
    Blood,
    ThinBlood,
    /// Two diverging lines, in this colour and the one eight further on.
    Tracer(u8),
    Purple,
}

impl Trail {
    /// Each of a model's flags that asks for a trail. The first that is set counts.
    const BY_FLAG: [(u8, Self); 7] = [
        (4, Self::Blood),
        (32, Self::ThinBlood),
        (16, Self::Tracer(52)),
        (64, Self::Tracer(230)),
        (1, Self::Rocket),
        (2, Self::Grenade),
        (128, Self::Purple),
    ];

    pub(super) fn of_model(flags: u8) -> Option<Self> {
        Self::BY_FLAG.iter().find(|&&(flag, _)| flags & flag != 0).map(|&(_, trail)| trail)
    }
}

impl Particles {
    /// One particle for every three units, but laid only one unit apart, which is why trails look
    /// dashed (`R_RocketTrail`).
    pub(super) fn trail(&mut self, trail: Trail, start: Vec3, end: Vec3) {
        let (along, length) = (end - start).direction_and_length();
        let spacing = if trail == Trail::ThinBlood { 6.0 } else { 3.0 };
        let whole = (length / spacing) as u32;
        let count = whole + u32::from(length > whole as f32 * spacing);
        let mut tracers = self.tracers;
        self.spawn(count, |index, random| {
            let still = |kind, life| ParticleMotion::new(kind, Vec3::ZERO, life);
            let ((motion, colour), spread) = match trail {
                Trail::Rocket => (still(Kind::Fire, 2.0).aged(random.below(4)), 6),
                Trail::Grenade => (still(Kind::Fire, 2.0).aged(2 + random.below(4)), 6),
                Trail::Blood | Trail::ThinBlood => {
                    ((still(Kind::Falling, 2.0), shade(random, 67, 4)), 6)
                }
                Trail::Purple => ((still(Kind::Drifting, 0.3), shade(random, 152, 4)), 16),
                Trail::Tracer(first) => {
                    let colour = first + (tracers & 4) * 2;
                    tracers = tracers.wrapping_add(1);
                    let speed = if tracers % 2 == 1 { 30.0 } else { -30.0 };
                    let sideways = Vec3::new(along.y, -along.x, 0.0) * speed;
                    ((ParticleMotion::new(Kind::Drifting, sideways, 0.5), colour), 0)
                }
            };
            let origin = start + along * index as i32 as f32 + scatter(random, spread);
            (Particle { origin, colour }, motion)
        });
        self.tracers = tracers;
    }
}
