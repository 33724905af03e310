//! The surface cache: each face's texture with its light already applied, so that a pixel is one
//! lookup.
//!
//! It is a ring. A new surface overwrites the oldest, and a surface is still there as long as less
//! than a whole turn has been written since. Surfaces of ordinary size stand side by side on shelves
//! that are 256 wide, which makes a texel's place two bytes.

use bytemuck::{Pod, Zeroable};
use temblor_formats::bsp::{Face, MAX_LIGHTMAP_SIDE};
use temblor_formats::picture::Picture;

use super::mapping::FRACTION;
use super::stage::ColourMap;
use crate::cook::Surface;
use crate::light::Lighting;

/// The texels from one light sample to the next, at full size.
const SPACING: usize = 16;

/// The width of a shelf, and the height of the highest.
pub(super) const SHELF: usize = 256;
/// The bytes after the ring's end, so that all of a highest shelf can be seen from any surface.
pub(super) const SLACK: usize = SHELF * SHELF;
/// The heights of shelves.
const HEIGHTS: [usize; 12] = [2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, SHELF];

/// Where the next surfaces go.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ledger {
    /// How much has been written.
    head: u32,
    /// For each height, the next place on its newest shelf, and the columns that are left there.
    shelves: [[u32; 2]; HEIGHTS.len()],
}

/// A surface in the cache.
#[derive(Clone, Copy)]
pub(super) struct Lit<'a> {
    /// From its first texel on, and at least [`SLACK`] long.
    pub(super) texels: &'a [u8],
    pub(super) stride: usize,
}

impl Lit<'_> {
    #[inline(always)]
    pub(super) fn texel(&self, s: i32, t: i32) -> u8 {
        let [x, y] = [s, t].map(|texel| (texel as u32 >> FRACTION) as usize);
        self.texels.get(y * self.stride + x).copied().unwrap_or(0)
    }
}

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
    /// A power of two, and then the [`SLACK`].
    pub(super) texels: &'a mut [u8],
    pub(super) ledger: &'a mut Ledger,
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

/// Whether a surface of some size goes on a shelf.
pub(super) fn is_shelved([width, height]: [usize; 2]) -> bool {
    width <= SHELF && height <= SHELF
}

impl Cache<'_> {
    fn turn(&self) -> usize {
        self.texels.len() - SLACK
    }

    /// The most bytes in one surface. A face of any size fits at its last mip.
    pub(super) fn biggest(&self) -> usize {
        self.turn() / 4
    }

    /// A surface, which is built if need be.
    pub(super) fn get(&mut self, order: &Order<'_>, lighting: &mut Lighting<'_>) -> Lit<'_> {
        let recipe =
            (order.material << 4 | order.mip << 2 | usize::from(order.is_lit) << 1 | 1) as u32;
        let (entry, now) = (self.entries[order.entry], lighting.styles.now());
        let is_there = entry.recipe == recipe && self.has(entry.start);
        let size = surface_size(&lighting.level.faces[order.face], order.mip);
        let start = if is_there { entry.start } else { self.place(size) };
        let (offset, stride) =
            (start as usize & (self.turn() - 1), if is_shelved(size) { SHELF } else { size[0] });
        if !is_there
            || entry.frame != now && order.is_lit && lighting.has_changed(order.face, order.surface)
        {
            self.entries[order.entry] = Entry { start, frame: now, recipe };
            build(
                &mut self.texels[offset..][..stride * size[1]],
                [size[0], stride],
                order,
                lighting,
                self.colour_map,
            );
        }
        Lit { texels: &self.texels[offset..], stride }
    }

    /// Whether the shelf or surface that a place is in has not been written over.
    fn has(&self, place: u32) -> bool {
        (self.ledger.head as usize - place as usize / SHELF * SHELF) <= self.turn()
    }

    fn place(&mut self, size @ [width, height]: [usize; 2]) -> u32 {
        if self.ledger.head > u32::MAX / 2 {
            self.entries.fill(Entry::zeroed());
            *self.ledger = Ledger::zeroed();
        }
        if !is_shelved(size) {
            return self.advance((width * height).next_multiple_of(SHELF));
        }
        let kind = HEIGHTS.partition_point(|&shelf| shelf < height);
        let [place, left] = match self.ledger.shelves[kind] {
            shelf @ [place, left] if left as usize >= width && self.has(place) => shelf,
            _ => [self.advance(HEIGHTS[kind] * SHELF), SHELF as u32],
        };
        self.ledger.shelves[kind] = [place + width as u32, left - width as u32];
        place
    }

    fn advance(&mut self, len: usize) -> u32 {
        let (head, turn) = (self.ledger.head as usize, self.turn());
        let start = if head % turn + len > turn { head.next_multiple_of(turn) } else { head };
        self.ledger.head = (start + len) as u32;
        start as u32
    }
}

/// Tiles the texture over the surface, and then lights it (`R_DrawSurface`).
#[inline(never)]
fn build(
    texels: &mut [u8],
    [width, stride]: [usize; 2],
    order: &Order<'_>,
    lighting: &mut Lighting<'_>,
    map: &ColourMap,
) {
    let Picture { width: across, height: down, pixels } = order.texture;
    let origin = lighting.level.faces[order.face].light_origin.map(|texel| texel >> order.mip);
    let (left, top) =
        (origin[0].rem_euclid(across as i32) as usize, origin[1].rem_euclid(down as i32) as usize);
    for (mut row, source) in texels
        .chunks_exact_mut(stride)
        .map(|row| &mut row[..width])
        .zip(pixels.chunks_exact(across).cycle().skip(top))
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
    let mut bands = texels.chunks_exact_mut(stride * (SPACING >> order.mip));
    let mut above = heapless::Vec::<i32, MAX_LIGHTMAP_SIDE>::new();
    lighting.add_up(order.face, |y, sums| {
        let below = sums.iter().map(|&sum| darkness(sum));
        if let Some(band) = (y > 0).then(|| bands.next()).flatten() {
            let light = [light_band::<16>, light_band::<8>, light_band::<4>, light_band::<2>];
            light[order.mip](band, stride, &above, sums, map);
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
fn light_band<const SIDE: usize>(
    band: &mut [u8],
    stride: usize,
    above: &[i32],
    below: &[u32],
    map: &ColourMap,
) {
    let (cells, shift) = (band.as_chunks_mut::<SIDE>().0, SIDE.ilog2());
    let columns = stride / SIDE;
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
        light_band::<4>(&mut band, 4, &[4 << 8, 12 << 8], &[20, 28].map(sum_for_row), &map);
        assert_eq!(band, [4, 6, 8, 10, 8, 10, 12, 14, 12, 14, 16, 18, 16, 18, 20, 22]);
    }
}
