//! Fog as the renderers have it, and what a level's keys and its visibility data say of its liquids.

use temblor_base::math;
use temblor_base::text::leading_number;
use temblor_formats::bsp::Contents;
use temblor_level::Level;
use temblor_level::visibility::Pvs;

use crate::{FogSetting, Look};

/// How many of a level's liquid leaves are asked whether they see the air.
const LEAVES_ASKED: usize = 32;

/// Fog that thickens evenly with the distance ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fog {
    /// Where it begins, and where it hides all.
    pub(crate) reach: [f32; 2],
    pub(crate) colour: [u8; 3],
    /// How much of the sky shows through it, from 0 to 1.
    pub(crate) sky_clarity: f32,
}

impl Fog {
    /// Other engines leave `exp(-x²)` of a thing, where x is
    /// its distance times the density over 64, and this is a straight line within 0.07 of that.
    pub(crate) fn of(FogSetting { density, colour, sky }: FogSetting) -> Option<Self> {
        (density > 1e-4).then(|| Self {
            reach: [0.17, 1.63].map(|x| x * 64.0 / density),
            colour: colour.map(|part| (part * 255.0 + 0.5) as u8),
            sky_clarity: 1.0 - math::clamp(sky, 0.0, 1.0),
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Atmosphere {
    /// The opacity of water, slime, lava and teleporters, where the level has a say in it.
    liquids: [Option<f32>; 4],
}

impl Atmosphere {
    pub(crate) const CLEAR: Self = Self { liquids: [None; 4] };

    pub(crate) fn of(level: &Level<'_>) -> Self {
        let keys = ["wateralpha", "slimealpha", "lavaalpha", "telealpha"]
            .map(|key| level.key(key).map(leading_number));
        let is_clear = sees_through(level, &[Contents::WATER, Contents::SLIME]);
        let are_clear = [is_clear, is_clear, sees_through(level, &[Contents::LAVA]), is_clear];
        Self {
            liquids: core::array::from_fn(
                |kind| if are_clear[kind] { keys[kind] } else { Some(1.0) },
            ),
        }
    }

    /// The opacity of each, from 0 to 1. One that has none of its own follows water, but lava and
    /// teleporters do so only where the level has asked for clear water.
    pub(crate) fn liquids(&self, look: Look) -> [f32; 4] {
        let Some(usual) = look.liquids else { return [1.0; 4] };
        let water = self.liquids[0].unwrap_or(usual[0]);
        core::array::from_fn(|kind| {
            let own = Some(self.liquids[kind].unwrap_or(usual[kind])).filter(|&own| own > 0.0);
            math::clamp(
                own.unwrap_or(if kind < 2 || self.liquids[0].is_some() { water } else { 1.0 }),
                0.0,
                1.0,
            )
        })
    }
}

/// Old compilers took liquids to be opaque, so what is beyond their surfaces would not be drawn.
fn sees_through(level: &Level<'_>, liquids: &[Contents]) -> bool {
    let (leaves, mut pvs) = (level.leaves, Pvs::new());
    let is_wet = |&leaf: &usize| liquids.contains(&leaves[leaf].contents);
    let wet = (1..leaves.len().min(level.submodels[0].visible_leaves as usize + 1)).filter(is_wet);
    let count = wet.clone().count();
    count == 0
        || wet.step_by(count.div_ceil(LEAVES_ASKED)).any(|leaf| {
            let mut sees_air = false;
            pvs.set_from_leaf(level, leaf);
            pvs.for_each(|seen| {
                sees_air |= leaves.get(seen).is_some_and(|it| it.contents == Contents::EMPTY)
            });
            sees_air
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fog_is_near_the_curve_that_its_density_stands_for() {
        let of = |density| Fog::of(FogSetting { density, colour: [0.5, 1.0, 0.0], sky: 0.5 });
        let Fog { reach: [start, end], colour, .. } = of(0.05).unwrap();
        assert_eq!(colour, [128, 255, 0]);
        for distance in (0..4000).step_by(50).map(|it| it as f32) {
            let (line, x) = ((end - distance) / (end - start), distance * 0.05 / 64.0);
            assert!((line.clamp(0.0, 1.0) - libm::expf(-x * x)).abs() < 0.075, "{distance}");
        }
        assert_eq!([0.0, f32::NAN, -1.0].map(of), [None; 3]);
    }
}
