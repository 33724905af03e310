//! What a level's keys and its visibility data say of its fog and its water.

use temblor_base::math;
use temblor_base::text::leading_number;
use temblor_formats::bsp::Contents;
use temblor_level::Level;
use temblor_level::visibility::Pvs;

use crate::Look;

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
    /// The `fog` key is a density and a colour. Other engines leave `exp(-x²)` of a thing, where x is
    /// its distance times the density over 64, and this is a straight line within 0.07 of that.
    fn of(key: &[u8], sky: Option<f32>) -> Option<Self> {
        let mut numbers =
            key.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).map(leading_number);
        let density = numbers.next().filter(|&density| density > 1e-4)?;
        let colour = [0; 3].map(|_| (numbers.next().unwrap_or(0.3) * 255.0 + 0.5) as u8);
        let reach = [0.17, 1.63].map(|x| x * 64.0 / math::min(density, 16.0));
        Some(Self { reach, colour, sky_clarity: 1.0 - math::clamp(sky.unwrap_or(0.5), 0.0, 1.0) })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Atmosphere {
    pub(crate) fog: Option<Fog>,
    /// The opacity of water, if the level has a say in it.
    water: Option<f32>,
}

impl Atmosphere {
    pub(crate) const CLEAR: Self = Self { fog: None, water: None };

    pub(crate) fn of(level: &Level<'_>) -> Self {
        let number = |key| level.key(key).map(leading_number);
        Self {
            fog: level.key("fog").and_then(|key| Fog::of(key, number("skyfog"))),
            water: if sees_through_water(level) { number("wateralpha") } else { Some(1.0) },
        }
    }

    /// The opacity of water, from 0 to 1.
    pub(crate) fn water(&self, look: Look) -> f32 {
        look.water.map_or(1.0, |usual| math::clamp(self.water.unwrap_or(usual), 0.0, 1.0))
    }
}

/// Old compilers took water to be opaque, so what is beyond its surface would not be drawn.
fn sees_through_water(level: &Level<'_>) -> bool {
    let (leaves, mut pvs) = (level.leaves, Pvs::new());
    let is_wet =
        |&leaf: &usize| [Contents::WATER, Contents::SLIME].contains(&leaves[leaf].contents);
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
        let Fog { reach: [start, end], colour, .. } = Fog::of(b" 0.05  .5 1 0", None).unwrap();
        assert_eq!(colour, [128, 255, 0]);
        for distance in (0..4000).step_by(50).map(|it| it as f32) {
            let (line, x) = ((end - distance) / (end - start), distance * 0.05 / 64.0);
            assert!((line.clamp(0.0, 1.0) - libm::expf(-x * x)).abs() < 0.075, "{distance}");
        }
        assert_eq!([&b"0 1 1 1"[..], b"", b"-1"].map(|key| Fog::of(key, None)), [None; 3]);
    }
}
