//! A model's triangles, with a skin and a light that are both linear on the screen.

use temblor_base::math;
use temblor_formats::picture::CLEAR;

use super::cells::ROW;
use super::mapping::Linear;
use super::outline::{Point, SUBPIXELS, for_each_row};
use super::prepared::ColourMap;
use super::target::Target;
use crate::cook::{Texture, swizzled_offset};

/// The bits of fraction in what is stepped across a triangle. With them each value has under 22
/// bits, so it can be rounded cheaply.
pub(super) const TEXEL_FRACTION: u32 = 12;
pub(super) const DARKNESS_FRACTION: u32 = 7;
pub(super) const DEPTH_FRACTION: u32 = 6;

/// A texel's two coordinates, a row of the colour map in 256ths, and a depth.
pub(super) type Values = [i32; 4];

pub(super) struct Skin<'a> {
    texels: &'a [u8],
    /// The bits of a swizzled offset that number a tile along its row, and that number the row.
    tile_masks: [usize; 2],
    /// How far right a stepped t is shifted to reach the latter.
    row_shift: u32,
    /// The bits of an offset that are a texel's place in its tile.
    inner_masks: [usize; 2],
    /// What each index stands for, with a player's colours.
    indices: &'a [u8; 256],
    colour_map: &'a ColourMap,
    is_holey: bool,
}

impl<'a> Skin<'a> {
    pub(super) fn new(
        texels: &'a [u8],
        texture: Texture,
        indices: &'a [u8; 256],
        colour_map: &'a ColourMap,
        is_holey: bool,
    ) -> Self {
        let ([width, height], stride) = (texture.size(0), texture.stride(0));
        let masks = [swizzled_offset(width - 1, 0, stride), swizzled_offset(0, height - 1, stride)];
        Self {
            texels,
            tile_masks: masks.map(|mask| mask & !0x7f),
            row_shift: TEXEL_FRACTION - stride.ilog2(),
            inner_masks: masks.map(|mask| mask & 0x7f),
            indices,
            colour_map,
            is_holey,
        }
    }

    /// Each field of the texel's swizzled offset is some bits of a coordinate, which also wraps it.
    #[inline(always)]
    fn texel(&self, [s, t, ..]: Values) -> u8 {
        let [s, t] = [s, t].map(|texel| texel as u32 as usize);
        let offset = s >> TEXEL_FRACTION & self.inner_masks[0]
            | t >> (TEXEL_FRACTION - 4) & self.inner_masks[1]
            | s >> (TEXEL_FRACTION - 3) & self.tile_masks[0]
            | t >> self.row_shift & self.tile_masks[1];
        self.texels[offset]
    }

    #[inline(always)]
    fn shade(&self, values @ [_, _, darkness, _]: Values) -> u8 {
        let index = self.indices[usize::from(self.texel(values))];
        self.colour_map[(darkness >> DARKNESS_FRACTION) as usize & ROW | usize::from(index)]
    }

    /// Draws a triangle if it is clockwise.
    #[inline(never)]
    pub(super) fn fill(&self, target: &mut Target<'_>, points: [Point; 3], [a, b, c]: [Values; 3]) {
        let corner = points[0];
        let [[bx, by], [cx, cy]] = [points[1], points[2]]
            .map(|[x, y]| [x - corner[0], y - corner[1]].map(|length| length as f32));
        let area = bx * cy - cx * by;
        if area <= 0.0 {
            return;
        }
        let (scale, pixel) = (SUBPIXELS as f32 / area, corner.map(|at| at >> SUBPIXELS.ilog2()));
        let to_middle = corner
            .map(|at| (SUBPIXELS / 2 - (at & (SUBPIXELS - 1))) as f32 * (1.0 / SUBPIXELS as f32));
        let planes = [0, 1, 2, 3].map(|value| {
            let [to_b, to_c] =
                [b, c].map(|other| other[value].wrapping_sub(a[value]) as f32 * scale);
            let (across, down) = (to_b * cy - to_c * by, to_c * bx - to_b * cx);
            Linear::through(
                a[value].wrapping_add(math::round(across * to_middle[0] + down * to_middle[1])),
                [across, down].map(math::round),
                pixel,
            )
        });
        for_each_row(&points, |y, columns| {
            let mut values = planes.map(|plane| plane.at(columns.start, y));
            let (pixels, depths) = target.row(y, columns);
            if self.is_holey {
                return self.fill_holey_row(
                    pixels,
                    depths,
                    values,
                    planes.map(|plane| plane.across),
                );
            }
            for (pixel, old) in pixels.iter_mut().zip(depths) {
                let depth = (values[3] >> DEPTH_FRACTION) as u16;
                if depth >= *old {
                    (*pixel, *old) = (self.shade(values), depth);
                }
                values = [0, 1, 2, 3].map(|value| values[value].wrapping_add(planes[value].across));
            }
        });
    }

    #[inline(never)]
    fn fill_holey_row(
        &self,
        pixels: &mut [u8],
        depths: &mut [u16],
        mut values: Values,
        steps: Values,
    ) {
        for (pixel, old) in pixels.iter_mut().zip(depths) {
            let depth = (values[3] >> DEPTH_FRACTION) as u16;
            if depth >= *old && self.texel(values) != CLEAR {
                (*pixel, *old) = (self.shade(values), depth);
            }
            values = [0, 1, 2, 3].map(|value| values[value].wrapping_add(steps[value]));
        }
    }

    /// Draws a clockwise triangle of a few pixels in one colour, by trying each pixel from `first`
    /// up to `end` against its three sides. Most of a distant model's triangles are such.
    #[inline(always)]
    pub(super) fn dab(
        &self,
        target: &mut Target<'_>,
        points: [Point; 3],
        [first, end]: [[i32; 2]; 2],
        depth: u16,
        values: impl Fn() -> Values,
    ) {
        if self.is_holey && self.texel(values()) == CLEAR {
            return;
        }
        let middle = first.map(|pixel| pixel * SUBPIXELS + SUBPIXELS / 2);
        // How far inside each side the pixel is, and what a pixel across and one down add to that.
        let mut sides = [[0, 1], [1, 2], [2, 0]].map(|ends| {
            let [[x, y], [to_x, to_y]] = ends.map(|end: usize| points[end]);
            (
                (to_x - x) * (middle[1] - y) - (to_y - y) * (middle[0] - x),
                (y - to_y) * SUBPIXELS,
                (to_x - x) * SUBPIXELS,
            )
        });
        let mut colour = None;
        for y in first[1]..end[1] {
            let mut inside = sides.map(|side| side.0);
            for x in first[0]..end[0] {
                if inside[0] | inside[1] | inside[2] >= 0 {
                    let (pixel, old) = target.pixel(x as usize, y as usize);
                    if depth >= *old {
                        (*pixel, *old) =
                            (*colour.get_or_insert_with(|| self.shade(values())), depth);
                    }
                }
                inside = [0, 1, 2].map(|side| inside[side] + sides[side].1);
            }
            sides.iter_mut().for_each(|side| side.0 += side.2);
        }
    }
}
