//! The surface cache: each face's texture with its light already applied, so that a pixel is one
//! lookup.
//!
//! It is a ring. A new surface overwrites the oldest, and a surface is still there as long as less
//! than a whole turn has been written since.

use bytemuck::{Pod, Zeroable};
use temblor_formats::bsp::{Face, MAX_LIGHTMAP_SIDE};
use temblor_formats::picture::Picture;

use super::stage::ColourMap;
use crate::cook::Surface;
use crate::light::Lighting;

/// The texels from one light sample to the next, at full size.
const SPACING: usize = 16;

/// What the cache has of a face.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// How much had been written before it.
    start: u32,
    /// The frame in which it was built.
    frame: u32,
    /// What it was built from, or 0.
    recipe: u32,
}

pub(super) struct Cache<'a> {
    /// Its length is a power of two.
    pub(super) texels: &'a mut [u8],
    /// How much has been written.
    pub(super) head: &'a mut u32,
    pub(super) entries: &'a mut [Entry],
    pub(super) colour_map: &'a ColourMap,
}

/// A surface that is wanted.
pub(super) struct Order<'a> {
    pub(super) face: usize,
    pub(super) surface: &'a Surface,
    /// Its place in [`Cache::entries`].
    pub(super) entry: usize,
    pub(super) material: usize,
    pub(super) mip: usize,
    pub(super) texture: Picture<'a>,
    pub(super) is_lit: bool,
}

/// The width and height of a face's surface.
pub(super) fn surface_size(face: &Face, mip: usize) -> [usize; 2] {
    face.light_size.map(|samples| (usize::from(samples).saturating_sub(1) * SPACING) >> mip)
}

impl Cache<'_> {
    /// The most bytes in one surface. A face of any size fits at its last mip.
    pub(super) fn biggest(&self) -> usize {
        self.texels.len() / 4
    }

    /// Where in [`Cache::texels`] a surface is, which is built if need be.
    pub(super) fn get(&mut self, order: &Order<'_>, lighting: &mut Lighting<'_>) -> usize {
        let (turn, now) = (self.texels.len(), lighting.styles.now());
        let recipe =
            (order.material << 4 | order.mip << 2 | usize::from(order.is_lit) << 1 | 1) as u32;
        let entry = self.entries[order.entry];
        let is_there = entry.recipe == recipe && (*self.head - entry.start) as usize <= turn;
        let [width, height] = surface_size(&lighting.level.faces[order.face], order.mip);
        let start = if is_there { entry.start } else { self.make_room(width * height) };
        let offset = start as usize % turn;
        if !is_there
            || entry.frame != now && order.is_lit && lighting.has_changed(order.face, order.surface)
        {
            self.entries[order.entry] = Entry { start, frame: now, recipe };
            build(
                &mut self.texels[offset..][..width * height],
                width,
                order,
                lighting,
                self.colour_map,
            );
        }
        offset
    }

    fn make_room(&mut self, len: usize) -> u32 {
        if *self.head > u32::MAX / 2 {
            self.entries.fill(Entry::zeroed());
            *self.head = 0;
        }
        let (head, turn) = (*self.head as usize, self.texels.len());
        let start = if head % turn + len > turn { head.next_multiple_of(turn) } else { head };
        *self.head = (start + len) as u32;
        start as u32
    }
}

/// Tiles the texture over the surface, and then lights it (`R_DrawSurface`).
#[inline(never)]
fn build(
    texels: &mut [u8],
    width: usize,
    order: &Order<'_>,
    lighting: &mut Lighting<'_>,
    map: &ColourMap,
) {
    let Picture { width: across, height: down, pixels } = order.texture;
    let origin = lighting.level.faces[order.face].light_origin.map(|texel| texel >> order.mip);
    let (left, top) =
        (origin[0].rem_euclid(across as i32) as usize, origin[1].rem_euclid(down as i32) as usize);
    for (mut row, source) in
        texels.chunks_exact_mut(width).zip(pixels.chunks_exact(across).cycle().skip(top))
    {
        let mut piece = &source[left..];
        while !row.is_empty() {
            let (filled, rest) = row.split_at_mut(piece.len().min(row.len()));
            filled.copy_from_slice(&piece[..filled.len()]);
            (row, piece) = (rest, source);
        }
    }
    if !order.is_lit {
        return;
    }
    let mut bands = texels.chunks_exact_mut(width * (SPACING >> order.mip));
    let mut above = heapless::Vec::<i32, MAX_LIGHTMAP_SIDE>::new();
    lighting.add_up(order.face, |y, sums| {
        let below = sums.iter().map(|&sum| darkness(sum));
        if let Some(band) = (y > 0).then(|| bands.next()).flatten() {
            let light = [light_band::<16>, light_band::<8>, light_band::<4>, light_band::<2>];
            light[order.mip](band, &above, sums, map);
        }
        above.clear();
        above.extend(below);
    });
}

/// The row of the colour map, in 256ths, for a sum of light in 256ths.
#[inline]
pub(super) fn darkness(sum: u32) -> i32 {
    ((255 * 256 - sum.min(254 * 256)) >> 2) as i32
}

/// Lights the `SIDE` rows of texels between two rows of samples.
fn light_band<const SIDE: usize>(band: &mut [u8], above: &[i32], below: &[u32], map: &ColourMap) {
    let (cells, shift) = (band.as_chunks_mut::<SIDE>().0, SIDE.ilog2());
    let columns = above.len() - 1;
    for (column, (above, below)) in
        above.array_windows::<2>().zip(below.array_windows::<2>()).enumerate()
    {
        let [mut left, mut right] = above.map(|level| level << shift);
        let [left_step, right_step] = [0, 1].map(|side| darkness(below[side]) - above[side]);
        for cell in cells[column..].iter_mut().step_by(columns) {
            let (mut level, step) = (left, (right - left) >> shift);
            for texel in cell {
                *texel = map[(level >> shift) as usize & 0x3f00 | usize::from(*texel)];
                level += step;
            }
            (left, right) = (left + left_step, right + right_step);
        }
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
        let mut band = [0; 16];
        let sum_for_row = |row: u32| 255 * 256 - (row << 10);
        light_band::<4>(&mut band, &[4 << 8, 12 << 8], &[20, 28].map(sum_for_row), &map);
        assert_eq!(band, [4, 6, 8, 10, 8, 10, 12, 14, 12, 14, 16, 18, 16, 18, 20, 22]);
    }
}
