//! The decals' pictures, which are made here so that every game has them.
//!
//! A decal is not a colour but a factor for what is under it: one, less its alpha, plus its colour.
//! That is how it takes its surface's light, coloured, flickering or passing, at no cost.

use temblor_base::{Random, math};

use crate::Stain;
use crate::cook::swizzled_offset;

/// The texels across a picture. They lie in a row, and all fit the GE's texture cache at once.
pub(crate) const SIDE: usize = 32;
pub(crate) const WIDTH: usize = SIDE * Picture::ALL.len();
/// The densities of each picture's ink, which is its part of the palette.
const LEVELS: usize = 256 / Picture::ALL.len();
/// The directions in which a picture has a radius of its own.
const SPOKES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Picture {
    Hole,
    Blood,
    Scorch,
    Shadow,
}

impl From<Stain> for Picture {
    fn from(stain: Stain) -> Self {
        match stain {
            Stain::Hole => Self::Hole,
            Stain::Blood => Self::Blood,
            Stain::Scorch => Self::Scorch,
        }
    }
}

/// Where each drop of a splash is and how wide, in radii of the picture.
const DROPS: [[f32; 3]; 7] = [
    [0.66, 0.22, 0.15],
    [0.42, -0.62, 0.12],
    [-0.18, 0.72, 0.13],
    [-0.7, -0.3, 0.14],
    [-0.62, 0.46, 0.09],
    [0.48, 0.64, 0.08],
    [-0.16, -0.78, 0.08],
];

/// 1 within `inner`, and falling to 0 at `outer`.
#[inline]
pub(crate) fn within(distance: f32, [inner, outer]: [f32; 2]) -> f32 {
    math::clamp((outer - distance) / (outer - inner), 0.0, 1.0)
}

impl Picture {
    const ALL: [Self; 4] = [Self::Hole, Self::Blood, Self::Scorch, Self::Shadow];

    /// Where a point of it, from −1 to 1 each way, is in the whole texture.
    #[inline]
    pub(crate) fn texel(self, across: f32, down: f32) -> [f32; 2] {
        const PART: f32 = SIDE as f32 / WIDTH as f32;
        [(f32::from(self as u8) + 0.5 + 0.5 * across) * PART, 0.5 + 0.5 * down]
    }

    /// How much ink there is at a point. `ragged` goes from 0 to 1 at random around the middle.
    fn density(self, [x, y]: [f32; 2], ragged: f32) -> f32 {
        let from = |[a, b]: [f32; 2]| math::sqrt((x - a) * (x - a) + (y - b) * (y - b));
        let radius = from([0.0; 2]);
        match self {
            Self::Hole => {
                let chipped = 0.4 * within(radius, [0.45, 0.62 + 0.3 * ragged]);
                math::max(chipped, within(radius, [0.28, 0.52 + 0.1 * ragged]))
            }
            Self::Blood => {
                let (edge, drops) = (0.36 + 0.3 * ragged * ragged, DROPS.iter());
                let drops = drops.map(|&[a, b, size]| within(from([a, b]), [size - 0.08, size]));
                drops.fold(within(radius, [edge - 0.14, edge]), math::max)
            }
            Self::Scorch => within(radius, [0.15, 0.68 + 0.24 * ragged]),
            Self::Shadow => within(radius, [0.35, 0.92]),
        }
    }

    /// The red, green, blue and alpha of ink of some density.
    fn ink(self, density: f32) -> [f32; 4] {
        let [red, others, alpha] = match self {
            // Thin ink brightens, for the chipped rim that shows a hole on a dark wall.
            Self::Hole => {
                let rim = 2.2 * within(density, [0.35, 0.7]);
                [rim, rim, 0.94]
            }
            Self::Blood => [0.9, 0.03, 0.92],
            Self::Scorch => [0.0, 0.0, 0.85],
            Self::Shadow => [0.0, 0.0, 0.6],
        };
        [red, others, others, alpha].map(|share| share * density)
    }
}

/// Fills in the swizzled texture and its palette.
pub(crate) fn paint(texels: &mut [u8], palette: &mut [u32]) {
    let mut random = Random::new(7);
    for (index, picture) in Picture::ALL.into_iter().enumerate() {
        let spokes = [(); SPOKES].map(|()| random.fraction());
        for place in 0..SIDE * SIDE {
            let [column, row] = [place % SIDE, place / SIDE];
            let [x, y] = [column, row].map(|texel| (2 * texel + 1) as f32 / SIDE as f32 - 1.0);
            let turn = (math::atan2(y, x) + 180.0) * (SPOKES as f32 / 360.0);
            let [before, after] = [0, 1].map(|next| spokes[(turn as usize + next) % SPOKES]);
            let ragged = before + (after - before) * (turn - turn as i32 as f32);
            let level = math::round(picture.density([x, y], ragged) * (LEVELS - 1) as f32);
            texels[swizzled_offset(index * SIDE + column, row, WIDTH)] =
                (index * LEVELS + level as usize) as u8;
        }
        for (level, entry) in palette[index * LEVELS..][..LEVELS].iter_mut().enumerate() {
            let ink = picture.ink(level as f32 / (LEVELS - 1) as f32);
            *entry = u32::from_le_bytes(ink.map(|share| (share * 255.0) as u8));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_has_ink_in_its_middle_and_none_that_filtering_could_carry_to_the_next() {
        let (mut texels, mut palette) = ([0; WIDTH * SIDE], [0; 256]);
        paint(&mut texels, &mut palette);
        let ink = |x, y| palette[usize::from(texels[swizzled_offset(x, y, WIDTH)])];
        for left in (0..WIDTH).step_by(SIDE) {
            assert!(ink(left + SIDE / 2, SIDE / 2) >> 24 > 128);
            for (along, edge) in (0..SIDE).flat_map(|along| [(along, 0), (along, SIDE - 1)]) {
                assert_eq!([ink(left + along, edge), ink(left + edge, along)], [0; 2]);
            }
        }
    }
}
