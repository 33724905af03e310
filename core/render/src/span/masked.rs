//! Draws a textured polygon against the depths, where index 255 is a hole.

use core::ops::Range;

use temblor_formats::picture::CLEAR;
use temblor_protocol::{BlendMode, Blending};

use super::fog::Haze;
use super::lens::{Gradient, Lens};
use super::mapping::{Layout, Mapping};
use super::outline::{SUBPIXELS, for_each_row};
use super::target::{Depths, Target};
use super::world::Outline;

/// The side of a [`Stipple`].
const PERIOD: usize = 4;
/// A row of one that leaves nothing out.
const FULL: u8 = (1 << PERIOD) - 1;

/// There is no blending in 256 colours, so a see-through face has only some of its pixels. This has
/// a bit for each, row by row.
#[derive(Clone, Copy)]
pub(super) struct Stipple([u8; PERIOD]);

impl Stipple {
    pub(super) const SOLID: Self = Self([FULL; PERIOD]);

    pub(super) fn of(BlendMode { blending, opacity, .. }: BlendMode) -> Self {
        const ORDER: [[u8; PERIOD]; PERIOD] =
            [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        // What would be added to the picture must not hide it.
        let share = if blending == Blending::ADDED { opacity / 4 } else { opacity };
        Self(ORDER.map(|row| {
            row.iter().rfold(0, |bits, order| bits << 1 | u8::from(share > order * 16 + 7))
        }))
    }
}

pub(super) struct MaskedPolygon<'a> {
    pub(super) lens: &'a Lens,
    pub(super) outline: &'a Outline,
    pub(super) nearness: Gradient,
    /// What its depths are multiplied by.
    pub(super) lift: f32,
    pub(super) stipple: Stipple,
    pub(super) haze: Option<Haze<'a>>,
}

impl MaskedPolygon<'_> {
    /// A pixel of it, and its depths.
    fn depths(&self) -> Option<([i32; 2], Depths)> {
        let pixel = self.outline.points.first()?.map(|at| at / SUBPIXELS);
        let nearness = self.nearness.map(|part| part * self.lift);
        Some((pixel, Depths::new(nearness, self.outline.nearest, pixel)))
    }

    /// Gives `take` each row that the stipple leaves anything of, and its columns.
    #[inline(never)]
    fn rows(&self, take: &mut dyn FnMut(usize, Range<usize>)) {
        for_each_row(&self.outline.points, |y, columns| {
            if self.stipple.0[y % PERIOD] != 0 {
                take(y, columns);
            }
        });
    }

    pub(super) fn first_visible_row(&self, target: &mut Target<'_>) -> Option<usize> {
        let ((_, depths), mut first) = (self.depths()?, None);
        self.rows(&mut |y, columns| {
            if first.is_none() && depths.show(columns.start, y, target.row(y, columns).1) {
                first = Some(y);
            }
        });
        first
    }

    /// Has `fill` draw each stretch from the row `top` down.
    #[inline(never)]
    pub(super) fn draw(
        &self,
        target: &mut Target<'_>,
        layout: &Layout,
        top: usize,
        fill: &dyn Fn(Stretch<'_>),
    ) {
        let Some((pixel, own @ Depths { plane, fraction })) = self.depths() else { return };
        let mapping = Mapping::new(self.lens, self.nearness, self.outline.nearest, layout, pixel);
        self.rows(&mut |y, columns| {
            let (mut x, (pixels, mut depths)) = (columns.start, target.row(y, columns));
            if y < top || !own.show(x, y, depths) {
                return;
            }
            let (mut depth, stipple) = (plane.at(x, y), self.stipple.0[y % PERIOD]);
            mapping.walk(
                pixels,
                x,
                y,
                #[inline(always)]
                |pixels, [s, t], [across, down]| {
                    let len = pixels.len();
                    fill(Stretch {
                        pixels,
                        depths: depths.split_off_mut(..len).unwrap_or_default(),
                        place: [x, y],
                        values: [s, t, depth],
                        steps: [across, down, plane.across],
                        fraction,
                        stipple,
                        haze: self.haze.as_ref(),
                    });
                    (x, depth) = (x + len, plane.after(depth, len));
                },
            );
        });
    }
}

/// Pixels of a row across which the texture is linear.
pub(super) struct Stretch<'a> {
    pixels: &'a mut [u8],
    depths: &'a mut [u16],
    /// The first pixel's column and row.
    place: [usize; 2],
    /// Its texel's two coordinates and its depth, and what each pixel adds to them.
    values: [i32; 3],
    steps: [i32; 3],
    /// The bits of fraction in that depth.
    fraction: u32,
    /// Its row of the [`Stipple`].
    stipple: u8,
    haze: Option<&'a Haze<'a>>,
}

impl Stretch<'_> {
    /// Goes through each column of the stipple in turn, so that the pixels left out cost nothing.
    #[inline(always)]
    pub(super) fn fill(self, sample: impl Fn(i32, i32) -> u8) {
        let Self { pixels, depths, place: [x, y], mut values, steps, fraction, stipple, haze } =
            self;
        let stepped = |[s, t, depth]: [i32; 3], steps: [i32; 3]| {
            [s.wrapping_add(steps[0]), t.wrapping_add(steps[1]), depth.wrapping_add(steps[2])]
        };
        let haze = haze.map(|haze| (haze, haze.thickness(values[2], fraction)));
        // Many a row of a stipple repeats sooner than it must.
        let doublings = u32::from(stipple != FULL) + u32::from(stipple >> 2 != stipple & 3);
        let (spacing, strides) = (1 << doublings, steps.map(|step| step << doublings));
        let depths = &mut depths[..pixels.len()];
        for first in 0..spacing {
            let (mut at, mut here) = (first, values);
            values = stepped(values, steps);
            if stipple >> ((x + first) % PERIOD) & 1 == 0 {
                continue;
            }
            while at < pixels.len() {
                let depth = here[2] >> fraction;
                if depth >= i32::from(depths[at])
                    && let index = sample(here[0], here[1])
                    && index != CLEAR
                {
                    pixels[at] = haze.map_or(index, |(haze, it)| haze.veiled(index, it, x + at, y));
                    depths[at] = depth.min(u16::MAX.into()) as u16;
                }
                (at, here) = (at + spacing, stepped(here, strides));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_has_the_stipples_pixels_that_are_not_behind_anything() {
        for (stipple, x) in (0..=FULL).flat_map(|bits| (0..PERIOD).map(move |x| (bits, x))) {
            // Texels count from 10 and depths from 20, and the first three pixels are hidden.
            let (mut pixels, mut depths) = ([0; 15], [23; 15]);
            let stretch = Stretch {
                pixels: &mut pixels,
                depths: &mut depths,
                place: [x, 0],
                values: [4, 6, 20 << 8],
                steps: [2, -1, 1 << 8],
                fraction: 8,
                stipple,
                haze: None,
            };
            stretch.fill(|s, t| (s + t) as u8);
            for (at, drawn) in pixels.into_iter().zip(depths).enumerate() {
                let is_shown = at >= 3 && stipple & 1 << ((x + at) % PERIOD) != 0;
                let wanted = if is_shown { (10 + at as u8, 20 + at as u16) } else { (0, 23) };
                assert_eq!(drawn, wanted, "pixel {at} from {x} of {stipple:04b}");
            }
        }
    }
}
