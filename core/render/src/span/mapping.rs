//! A texture in perspective, in fixed point.
//!
//! A texel's coordinates are not linear on the screen, but their quotients by distance are. So those
//! are stepped, one division finds the true texel every 16 pixels, and a straight line does between.

use temblor_base::Vec3;

use super::lens::{Gradient, Lens};
use super::wrapped;

/// The pixels from one true texel to the next.
pub(super) const STRETCH: usize = 16;
/// The bits of fraction in a texel's coordinates.
pub(super) const FRACTION: u32 = 16;
/// What the nearness of a polygon's nearest corner is scaled to.
const NEAREST: f32 = (1 << 28) as f32;

/// What is left unused at each side of a picture, so that rounded steps stay inside: 5/64 texel.
const MARGIN: u32 = 5 << (FRACTION - 6);

/// 2¹⁶ over each number of steps in a stretch.
const RECIPROCALS: [i32; STRETCH] = {
    let (mut table, mut steps) = ([0; STRETCH], 1);
    while steps < STRETCH {
        table[steps] = (1 << 16) / steps as i32;
        steps += 1;
    }
    table
};

/// A number that is linear on the screen. It may wrap outside its polygon, and still be right inside.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    pub(super) across: i32,
    down: i32,
    base: i32,
}

impl Linear {
    pub(super) const ZERO: Self = Self { across: 0, down: 0, base: 0 };

    /// A gradient times `scale`, which is most exact around a pixel.
    #[inline]
    pub(super) fn new([across, down, base]: Gradient, scale: f32, [x, y]: [i32; 2]) -> Self {
        let there = (across * x as f32 + down * y as f32 + base) * scale;
        Self::through(there as i32, [(across * scale) as i32, (down * scale) as i32], [x, y])
    }

    /// The number that has a value at a pixel, and changes by so much across and down.
    #[inline]
    pub(super) fn through(value: i32, [across, down]: [i32; 2], [x, y]: [i32; 2]) -> Self {
        Self {
            across,
            down,
            base: value.wrapping_sub(across.wrapping_mul(x)).wrapping_sub(down.wrapping_mul(y)),
        }
    }

    /// What one of its values becomes some pixels to the right.
    #[inline(always)]
    pub(super) fn after(self, value: i32, pixels: usize) -> i32 {
        value.wrapping_add(self.across.wrapping_mul(pixels as i32))
    }

    #[inline]
    pub(super) fn at(self, x: usize, y: usize) -> i32 {
        self.base
            .wrapping_add(self.across.wrapping_mul(x as i32))
            .wrapping_add(self.down.wrapping_mul(y as i32))
    }
}

/// How a picture lies on a plane.
pub(super) struct Layout {
    /// For each of its axes, texels for each unit, and the texel at the origin.
    pub(super) axes: [(Vec3, f32); 2],
    /// A texel in the middle of the polygon, and how many texels the polygon reaches from there.
    pub(super) middle: [f32; 2],
    pub(super) reach: f32,
    /// The first texels that may be read and the ones after the last, unless the picture repeats.
    pub(super) window: Option<[[usize; 2]; 2]>,
}

impl Layout {
    /// A picture that the polygon is within.
    pub(super) fn within(axes: [(Vec3, f32); 2], size: [usize; 2]) -> Self {
        let middle = size.map(|side| (side / 2) as i32 as f32);
        Self {
            axes,
            middle,
            reach: size[0].max(size[1]) as i32 as f32 / 2.0,
            window: Some([[0; 2], size]),
        }
    }
}

pub(super) struct Mapping {
    nearness: Linear,
    /// Each coordinate's offset from the middle, as a part of the polygon's reach, times the nearness.
    offsets: [Linear; 2],
    /// What turns such a part, in 28 bits, into texels.
    shift: u32,
    middle: [i32; 2],
    least: [i32; 2],
    /// How far each coordinate may go beyond `least`.
    ranges: [u32; 2],
}

impl Mapping {
    /// For a polygon whose nearest corner has some nearness, and which covers `pixel`.
    pub(super) fn new(
        lens: &Lens,
        nearness: Gradient,
        nearest: f32,
        layout: &Layout,
        pixel: [i32; 2],
    ) -> Self {
        let log_reach =
            (layout.reach as u32).clamp(16, 1 << (28 - FRACTION)).next_power_of_two().ilog2();
        let scale = NEAREST / nearest;
        let offsets = [0, 1].map(|axis| {
            let (direction, offset) = layout.axes[axis];
            Linear::new(
                lens.along(nearness, direction, offset - layout.middle[axis]),
                scale / (1 << log_reach) as f32,
                pixel,
            )
        });
        let (least, ranges) = layout.window.map_or(([0; 2], [u32::MAX; 2]), |[start, end]| {
            let range = |axis: usize| (((end[axis] - start[axis]) as u32) << FRACTION) - 2 * MARGIN;
            (start.map(|texel| ((texel as i32) << FRACTION) + MARGIN as i32), [0, 1].map(range))
        });
        Self {
            nearness: Linear::new(nearness, scale, pixel),
            offsets,
            shift: 28 - FRACTION - log_reach,
            middle: layout.middle.map(|texel| wrapped(texel, FRACTION)),
            least,
            ranges,
        }
    }

    /// The texel at some [`distance`].
    #[inline(always)]
    fn texel(&self, distance: i32, [s, t]: [i32; 2]) -> [i32; 2] {
        [self.coordinate(0, distance, s), self.coordinate(1, distance, t)]
    }

    #[inline(always)]
    fn coordinate(&self, axis: usize, distance: i32, offset: i32) -> i32 {
        let part = ((i64::from(offset) * i64::from(distance)) >> 15) as i32;
        let texel = self.middle[axis].wrapping_add(part >> self.shift);
        // One comparison finds the few that are outside on either side.
        if texel.wrapping_sub(self.least[axis]) as u32 <= self.ranges[axis] {
            texel
        } else {
            self.clamp(texel, axis)
        }
    }

    #[cold]
    fn clamp(&self, texel: i32, axis: usize) -> i32 {
        let least = self.least[axis];
        if texel < least { least } else { least.wrapping_add(self.ranges[axis] as i32) }
    }

    /// Gives `fill` each stretch of a run: its pixels, its first texel, and the step to the next.
    #[inline(always)]
    pub(super) fn walk<T>(
        &self,
        mut pixels: &mut [T],
        x: usize,
        y: usize,
        mut fill: impl FnMut(&mut [T], [i32; 2], [i32; 2]),
    ) {
        let (mut nearness, mut offsets) =
            (self.nearness.at(x, y), self.offsets.map(|offset| offset.at(x, y)));
        let advanced = |[s, t]: [i32; 2], steps: usize| {
            [self.offsets[0].after(s, steps), self.offsets[1].after(t, steps)]
        };
        let mut texel = self.texel(distance(nearness), offsets);
        // The last stretch aims at its own last pixel, since the next one is off the polygon.
        let last = self.nearness.after(nearness, pixels.len().saturating_sub(1));
        let mut aim = |left: usize| {
            nearness = self.nearness.after(nearness, STRETCH);
            distance(if left > STRETCH { nearness } else { last })
        };
        let mut ahead = aim(pixels.len());
        while pixels.len() > STRETCH {
            let (stretch, rest) = pixels.split_at_mut(STRETCH);
            offsets = advanced(offsets, STRETCH);
            let next = self.texel(ahead, offsets);
            // The division for the next stretch goes on while this one is filled.
            ahead = aim(rest.len());
            let step = [0, 1].map(|axis| next[axis].wrapping_sub(texel[axis]) >> STRETCH.ilog2());
            fill(stretch, texel, step);
            (pixels, texel) = (rest, next);
        }
        let steps = pixels.len().saturating_sub(1);
        let end = self.texel(ahead, advanced(offsets, steps));
        let step = [0, 1].map(|axis| {
            let whole = i64::from(end[axis].wrapping_sub(texel[axis]));
            ((whole * i64::from(RECIPROCALS[steps])) >> 16) as i32
        });
        fill(pixels, texel, step);
    }
}

/// This has 16 good bits at the nearest corner, and fewer only as texels shrink on the screen.
#[inline(always)]
fn distance(nearness: i32) -> i32 {
    i32::MAX / (nearness >> 12 | 1)
}

/// Gives each of some pixels what `sample` makes of its texel.
#[inline(always)]
pub(super) fn fill_stretch(
    pixels: &mut [u8],
    [mut s, mut t]: [i32; 2],
    [across, down]: [i32; 2],
    mut sample: impl FnMut(i32, i32) -> u8,
) {
    in_fours(
        pixels,
        #[inline(always)]
        || {
            let colour = sample(s, t);
            (s, t) = (s.wrapping_add(across), t.wrapping_add(down));
            colour
        },
    );
}

/// Fills some pixels in order, in a loop that is unrolled, which the compiler does not do for the
/// PSP. Four are made before any is stored, so that none waits for its own load.
#[inline(always)]
pub(super) fn in_fours<T>(pixels: &mut [T], mut next: impl FnMut() -> T) {
    let (fours, rest) = pixels.as_chunks_mut::<4>();
    for [a, b, c, d] in fours {
        (*a, *b, *c, *d) = (next(), next(), next(), next());
    }
    rest.iter_mut().for_each(|pixel| *pixel = next());
}

#[cfg(test)]
mod tests {
    use temblor_base::Angles;

    use super::super::Area;
    use super::*;
    use crate::sight::Viewpoint;
    use crate::{Camera, Rect};

    #[test]
    fn every_sixteenth_pixel_of_a_slanting_wall_has_its_true_texel() {
        let camera = Camera {
            origin: Vec3::ZERO,
            angles: Angles::ZERO,
            viewport: Rect::SCREEN,
            tangents: [1.0; 2],
        };
        let lens =
            Lens::new(&Viewpoint::new(&camera).unwrap(), Area { start: [0; 2], end: [480, 272] });
        // The wall y = 30 is 30 × 240 / (239.5 − column) ahead, and its texels count that distance.
        let layout =
            Layout::within([(Vec3::new(1.0, 0.0, 0.0), 0.0), (Vec3::UP, 128.0)], [256, 256]);
        let mapping = Mapping::new(
            &lens,
            lens.nearness(Vec3::new(0.0, 1.0, 0.0), 30.0),
            1.0 / 30.0,
            &layout,
            [0, 100],
        );
        let mut column = 0.0;
        mapping.walk(&mut [(); 209], 0, 136, |stretch, [s, _], _| {
            assert!(
                (s as f32 / 65_536.0 - 7200.0 / (239.5 - column)).abs() < 0.02,
                "column {column}"
            );
            column += stretch.len() as f32;
        });
        assert_eq!(column, 209.0);
    }
}
