//! Builds a surface one cell at a time (`R_DrawSurface`). A cell is the square of texels between
//! four samples of light.

use bytemuck::{Pod, Zeroable};
use temblor_base::math;
use temblor_formats::bsp::{Face, MAX_LIGHTMAP_SIDE};
use temblor_formats::picture::Picture;

use super::cache::{Order, SHELF};
use super::dyed::{Dye, PLAIN_LIGHT};
use super::lens::clip;
use super::mapping::in_fours;
use super::prepared::ColourMap;
use super::scenery::Owner;
use super::world::NEAR;
use crate::light::Lighting;
use crate::polygon::{Corner, Polygon};

/// The texels from one light sample to the next, at full size.
pub(super) const SPACING: usize = 16;
/// The bits of a darkness that choose a row of the colour map.
pub(super) const ROW: usize = 0x3f00;

/// Cells of at least this side have a [`Note`].
pub(super) const NOTED_SIDE: usize = 8;

/// The darkness at the corners of a cell when it was built, which is never zero, in 16 bits each.
pub(super) type Note = [u32; 2];

/// A rectangle of a face's cells, up to but not including its `end`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cells {
    start: [u8; 2],
    end: [u8; 2],
}

impl Cells {
    pub(super) const NONE: Self = Self { start: [u8::MAX; 2], end: [0; 2] };

    /// All of a face's.
    pub(super) fn of(face: &Face) -> Self {
        Self { start: [0; 2], end: face.light_size.map(|samples| samples.saturating_sub(1)) }
    }

    /// Those of a face's that the view may show: at least one.
    pub(super) fn in_view(owner: &Owner<'_>, face: &Face) -> Self {
        /// Rounding can put a pixel's texel this far outside its polygon.
        const MARGIN: f32 = 1.0;
        let (mapping, all) = (&owner.level.mappings[face.mapping as usize], Self::of(face));
        let mut polygon = Polygon::new();
        polygon.extend(owner.level.face_vertices(face).map(|corner| Corner {
            position: owner.lens.view(corner),
            values: mapping.texel(corner),
        }));
        clip(&mut polygon, NEAR);
        let cell = |axis: usize, texel: f32| {
            let cell = (texel - face.light_origin[axis] as f32) * (1.0 / SPACING as f32);
            math::round(cell - 0.5).clamp(0, i32::from(all.end[axis]) - 1) as u8
        };
        let around = polygon.iter().map(|corner| Self {
            start: [0, 1].map(|axis| cell(axis, corner.values[axis] - MARGIN)),
            end: [0, 1].map(|axis| cell(axis, corner.values[axis] + MARGIN) + 1),
        });
        around.reduce(Self::and).unwrap_or(all)
    }

    /// The least rectangle that holds both.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].min(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }

    /// Its start and end in texels of a mip.
    pub(super) fn texels(self, mip: usize) -> [[usize; 2]; 2] {
        [self.start, self.end].map(|corner| corner.map(|cell| (usize::from(cell) * SPACING) >> mip))
    }

    fn along(self, axis: usize) -> core::ops::Range<usize> {
        self.start[axis].into()..self.end[axis].into()
    }
}

/// A surface that is being built.
pub(super) struct SurfaceBuilder<'a> {
    pub(super) texels: &'a mut [u8],
    pub(super) stride: usize,
    /// From its first cell's on, or none.
    pub(super) notes: &'a mut [Note],
    pub(super) wanted: Cells,
    /// These are left as they are.
    pub(super) built: Cells,
    pub(super) map: &'a ColourMap,
}

/// The rows of light samples above and below a row of cells.
#[derive(Clone, Copy)]
enum Shading<'a> {
    None,
    Grey([&'a [u32]; 2]),
    Dyed(Dye<'a>, [&'a [[u8; 3]]; 2]),
}

impl SurfaceBuilder<'_> {
    #[inline(always)]
    fn note(&mut self, column: usize, row: usize, side: usize) -> Option<&mut Note> {
        self.notes.get_mut((row * (SHELF / NOTED_SIDE) + column) * (side / NOTED_SIDE))
    }

    /// Clears what another surface left in the notes.
    pub(super) fn forget(&mut self, all: Cells, mip: usize) {
        for row in all.along(1) {
            for column in all.along(0) {
                let Some(note) = self.note(column, row, SPACING >> mip) else { return };
                *note = [0; 2];
            }
        }
    }

    #[inline(never)]
    pub(super) fn build(&mut self, order: &Order<'_>, lighting: &mut Lighting<'_>) {
        let Picture { width, height, .. } = order.texture;
        let origin = lighting.level.faces[order.face].light_origin;
        let origin = [(origin[0], width), (origin[1], height)]
            .map(|(texel, side)| (texel >> order.mip).rem_euclid(side as i32) as usize);
        let rows = self.wanted.along(1);
        let band = [Self::band::<16>, Self::band::<8>, Self::band::<4>, Self::band::<2>][order.mip];
        if let Some(dye) = order.dye {
            let mut above = [PLAIN_LIGHT; MAX_LIGHTMAP_SIDE];
            if !order.is_lit {
                let light = Shading::Dyed(dye, [&above; 2]);
                return rows.for_each(|row| band(self, row, &order.texture, origin, light));
            }
            return lighting.add_up_colours(order.face, &mut |y, below| {
                if y > rows.start && y <= rows.end {
                    band(self, y - 1, &order.texture, origin, Shading::Dyed(dye, [&above, below]));
                }
                above[..below.len()].copy_from_slice(below);
            });
        }
        if !order.is_lit {
            return rows.for_each(|row| band(self, row, &order.texture, origin, Shading::None));
        }
        let mut above = heapless::Vec::<u32, MAX_LIGHTMAP_SIDE>::new();
        lighting.add_up(order.face, |y, below| {
            if y > rows.start && y <= rows.end {
                band(self, y - 1, &order.texture, origin, Shading::Grey([&above, below]));
            }
            if rows.contains(&y) {
                above.clear();
                above.extend(below.iter().copied());
            }
        });
    }

    /// Builds a row of cells that are `SIDE` texels square, from a texture that repeats.
    fn band<const SIDE: usize>(
        &mut self,
        row: usize,
        &Picture { width, height, pixels }: &Picture<'_>,
        origin: [usize; 2],
        shading: Shading<'_>,
    ) {
        let built = if self.built.along(1).contains(&row) { self.built.along(0) } else { 0..0 };
        let samples = if let Shading::Grey(samples) = shading { Some(samples) } else { None };
        let y = (origin[1] + row * SIDE) % height;
        for column in self.wanted.along(0).filter(|column| !built.contains(column)) {
            let corners =
                samples.map(|rows| rows.map(|sums| [sums[column], sums[column + 1]].map(darkness)));
            if let Some((corners, note)) = corners.zip(self.note(column, row, SIDE)) {
                let new = corners.map(|[left, right]| (left << 16 | right) as u32);
                let old = core::mem::replace(note, new);
                if old[0] == new[0] && old[1] == new[1] {
                    continue;
                }
            }
            let wrapped: [[u8; SIDE]; SIDE];
            let x = (origin[0] + column * SIDE) % width;
            let (source, pitch) = if x + SIDE <= width && y + SIDE <= height {
                (&pixels[y * width + x..], width)
            } else {
                // Only a texture whose sides are not multiples of 16 ends inside a cell.
                wrapped = core::array::from_fn(|down| {
                    let row = &pixels[(y + down) % height * width..];
                    core::array::from_fn(|across| row[(x + across) % width])
                });
                (wrapped.as_flattened(), SIDE)
            };
            let cell = &mut self.texels[(row * self.stride + column) * SIDE..];
            match corners {
                Some(corners) => {
                    light::<SIDE>(cell, self.stride, (source, pitch), corners, self.map)
                }
                None if let Shading::Dyed(dye, rows) = shading => {
                    let corners = rows.map(|row| [row[column], row[column + 1]]);
                    dye.fill_cell((cell, self.stride), (source, pitch), SIDE, corners);
                }
                None => (0..SIDE).for_each(|down| {
                    cell[down * self.stride..][..SIDE]
                        .copy_from_slice(&source[down * pitch..][..SIDE])
                }),
            }
        }
    }
}

/// The row of the colour map, in 256ths, for a sum of light in 256ths.
#[inline]
pub(super) fn darkness(sum: u32) -> i32 {
    ((255 * 256 - sum.min(254 * 256)) >> 2) as i32
}

/// Fills a cell with a texture's texels, under a blend of the darkness at its four corners.
#[inline(never)]
fn light<const SIDE: usize>(
    cell: &mut [u8],
    stride: usize,
    (source, pitch): (&[u8], usize),
    [above, below]: [[i32; 2]; 2],
    map: &ColourMap,
) {
    let [left_step, right_step] = [0, 1].map(|side| (below[side] - above[side]) >> SIDE.ilog2());
    let [mut left, mut right] = above;
    let (mut to, mut from) = (0, 0);
    for _ in 0..SIDE {
        let (texels, indices) = (&mut cell[to..to + SIDE], &source[from..from + SIDE]);
        (to, from) = (to + stride, from + pitch);
        let mut indices = indices.iter();
        let mut index = || indices.next().map_or(0, |&index| usize::from(index));
        if (left ^ right) as usize & ROW == 0 {
            let shades = &map[left as usize & ROW..][..256];
            in_fours(texels, || shades[index()]);
        } else {
            let (mut level, step) = (left, (right - left) >> SIDE.ilog2());
            in_fours(texels, || {
                let row = level as usize & ROW;
                level += step;
                map[row | index()]
            });
        }
        (left, right) = (left + left_step, right + right_step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_of_128_is_the_middle_row_and_the_extremes_stay_on_the_map() {
        assert_eq!([0, 128 << 8, u32::MAX].map(|sum| darkness(sum) >> 8), [63, 31, 0]);
    }

    #[test]
    fn light_is_blended_between_four_samples() {
        // This map turns every colour into the number of its row.
        let map = core::array::from_fn(|index| (index >> 8) as u8);
        let mut cell = [0; 16];
        light::<4>(&mut cell, 4, (&[0; 16], 4), [[4 << 8, 12 << 8], [20 << 8, 28 << 8]], &map);
        assert_eq!(cell, [4, 6, 8, 10, 8, 10, 12, 14, 12, 14, 16, 18, 16, 18, 20, 22]);
    }

    #[test]
    fn a_texture_of_any_size_repeats_and_built_cells_are_left_alone() {
        let (mut texels, texture) = ([0; 12], Picture { width: 3, height: 1, pixels: &[1, 2, 3] });
        let wanted = Cells { start: [0; 2], end: [3, 1] };
        let built = Cells { start: [2, 0], ..wanted };
        SurfaceBuilder {
            texels: &mut texels,
            stride: 6,
            notes: &mut [],
            wanted,
            built,
            map: &[0; _],
        }
        .band::<2>(0, &texture, [2, 0], Shading::None);
        assert_eq!(texels, [3, 1, 2, 3, 0, 0, 3, 1, 2, 3, 0, 0]);
    }
}
