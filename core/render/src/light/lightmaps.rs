//! Keeps the GE's atlas of lightmaps up to date.

use core::ops::Range;

use temblor_base::Batches;

use super::faces::{BAND, STALE};
use super::{Lighting, Mixer};
use crate::cook::{PAGE_SIDE, Surface, swizzled_offset};

/// The bytes across and the rows down a tile of a swizzled page.
const TILE_WIDTH: usize = 16;
const TILE_HEIGHT: usize = 8;

/// The coloured texels that a frame builds at once for light that flickers. The others take turns, and
/// a face's comes before its style steps again.
const FLICKER_A_FRAME: usize = 2048;
const TURNS: u32 = 5;
/// A face whose lightmap is older than this many frames is not flickering.
const FLICKER_FRAMES: u32 = 30;

/// The rows of a lightmap end to end, and room to read past them.
type Band = [u8; 2 * BAND + TILE_WIDTH];

/// For each level of light, what a coloured texel has for it in five bits.
pub(crate) type Fifths = [u8; 256];

/// Where a lightmap is put together, before it is cut up into its page's tiles.
pub(crate) struct LightmapScratch {
    mixer: Mixer,
    packed: [u16; size_of::<Band>() / 2],
    /// What is left of [`FLICKER_A_FRAME`].
    allowance: usize,
}

impl LightmapScratch {
    pub(crate) const fn new(batches: Batches) -> Self {
        Self { mixer: Mixer::new(batches), packed: [0; _], allowance: FLICKER_A_FRAME }
    }

    pub(crate) fn begin_frame(&mut self, batches: Batches) {
        (self.mixer.batches, self.allowance) = (batches, FLICKER_A_FRAME);
    }
}

/// One copy of a BSP file's lightmaps. A texel is a byte, or in colour 15 bits.
pub(crate) struct Lightmaps<'a> {
    pub(crate) lighting: Lighting<'a>,
    pub(crate) atlas: &'a mut [u8],
    /// The other copy's [`Lighting::built`] and atlas, which are empty if there is none.
    pub(crate) twin: (&'a [u32], &'a [u8]),
    pub(crate) fifths: &'a Fifths,
    pub(crate) scratch: &'a mut LightmapScratch,
}

impl Lightmaps<'_> {
    pub(crate) fn build_all(&mut self, surfaces: &[Surface]) {
        surfaces.iter().enumerate().for_each(|(face, surface)| self.renew(face, surface));
    }

    /// Takes the atlas to be as [`Lightmaps::build_all`] would leave it.
    pub(crate) fn assume_built(&mut self, surfaces: &[Surface]) {
        let now = self.lighting.styles.now();
        for (built, surface) in self.lighting.built.iter_mut().zip(surfaces) {
            *built = if surface.page == Surface::UNLIT { u32::MAX } else { now };
        }
    }

    /// Builds a face's lightmap again if its light has changed.
    #[inline]
    pub(crate) fn refresh(&mut self, face: usize, surface: &Surface) {
        if self.lighting.has_changed(face, surface) {
            self.renew(face, surface);
        }
    }

    #[inline(never)]
    fn renew(&mut self, index: usize, surface: &Surface) {
        let Self { lighting, atlas, twin, fifths, scratch } = self;
        if surface.page == Surface::UNLIT {
            lighting.built[index] = u32::MAX;
            return;
        }
        let size @ [width, height] = lighting.level.faces[index].light_size.map(usize::from);
        let [left, top] = surface.light_at.map(usize::from);
        let start = usize::from(surface.page) * PAGE_SIDE * PAGE_SIDE;
        if lighting.colours.is_empty() {
            return lighting.mix::<1>(index, &mut scratch.mixer, |row, rows, texels| {
                let texels = &texels.as_chunks().0[0];
                store(texels, [width, rows], (&mut atlas[start..], PAGE_SIDE), [left, top + row]);
            });
        }

        let (page, built, now) =
            (&mut atlas[2 * start..], lighting.built[index], lighting.styles.now());
        if built != STALE {
            let twin_built = twin.0.get(index).copied().unwrap_or(built);
            if twin_built != built && !lighting.styles.changed_since(surface.styles, twin_built) {
                lighting.built[index] = twin_built;
                return copy(&twin.1[2 * start..], page, size, [left, top]);
            }
            // A copy that waited while its twin did not would show old light in every other frame.
            let may_wait = built == twin_built && built > 1 && now - built < FLICKER_FRAMES;
            if may_wait && scratch.allowance == 0 && (index as u32 + now) % TURNS != 1 {
                return;
            }
        }
        scratch.allowance = scratch.allowance.saturating_sub(width * height);
        let LightmapScratch { mixer, packed, .. } = scratch;
        lighting.mix::<3>(index, mixer, |row, rows, levels| {
            // Four at a time, since the loop costs a fifth as much as a texel does.
            let fours = &mut packed.as_chunks_mut::<4>().0[..(rows * width).div_ceil(4)];
            for (texels, colours) in fours.iter_mut().zip(levels.as_chunks::<12>().0) {
                let fifth = |at: usize| u16::from(fifths[usize::from(colours[at])]);
                let texel = |at: usize| fifth(at) | fifth(at + 1) << 5 | fifth(at + 2) << 10;
                *texels = [texel(0), texel(3), texel(6), texel(9)];
            }
            store(
                bytemuck::cast_ref(packed),
                [2 * width, rows],
                (page, 2 * PAGE_SIDE),
                [2 * left, top + row],
            );
        });
    }
}

/// Copies a rectangle of coloured texels from one swizzled page to another.
fn copy(from: &[u8], to: &mut [u8], [width, height]: [usize; 2], [left, top]: [usize; 2]) {
    const ACROSS: usize = TILE_WIDTH / 2;
    type Line = [u32; ACROSS / 2];
    /// For each number of texels, a line that has all the bits of so many set.
    static FIRST: [Line; ACROSS + 1] = {
        let (mut lines, mut count) = ([[0; _]; _], 0);
        while count < ACROSS {
            lines[count + 1] = lines[count];
            lines[count + 1][count / 2] |= 0xffff << (count % 2 * 16);
            count += 1;
        }
        lines
    };
    let to: &mut [Line] = bytemuck::cast_slice_mut(to);
    let from = &bytemuck::cast_slice::<_, Line>(from)[..to.len()];
    for tile in left / ACROSS..(left + width).div_ceil(ACROSS) {
        let before = |x: usize| x.saturating_sub(tile * ACROSS).min(ACROSS);
        let (start, end) = (before(left), before(left + width));
        let mask: Line = core::array::from_fn(|at| FIRST[start][at] ^ FIRST[end][at]);
        let mut y = top;
        while y < top + height {
            // A tile's lines lie end to end.
            let rows = (TILE_HEIGHT - y % TILE_HEIGHT).min(top + height - y);
            let first = swizzled_offset(tile * TILE_WIDTH, y, 2 * PAGE_SIDE) / TILE_WIDTH;
            let lines = to[first..first + rows].iter_mut().zip(&from[first..first + rows]);
            if end - start == ACROSS {
                lines.for_each(|(to, from)| *to = *from);
            } else {
                for (to, from) in lines {
                    *to = core::array::from_fn(|at| to[at] ^ (to[at] ^ from[at]) & mask[at]);
                }
            }
            y += rows;
        }
    }
}

/// Copies rows of bytes to a place on a swizzled page of some stride, one column of tiles at a time.
fn store(
    texels: &Band,
    [width, rows]: [usize; 2],
    (page, stride): (&mut [u8], usize),
    [left, top]: [usize; 2],
) {
    let (page, mut x) = (page.as_chunks_mut().0, 0);
    while x < width {
        let column = (left + x) % TILE_WIDTH;
        let strip = Strip {
            starts: x..x + rows * width,
            width,
            columns: column..TILE_WIDTH.min(column + width - x),
            line: swizzled_offset(left + x, top, stride) / TILE_WIDTH,
            leap: (stride / TILE_WIDTH - 1) * TILE_HEIGHT,
        };
        x += strip.columns.len();
        match strip.columns.len() {
            8.. => strip.copy::<8>(texels, page),
            4.. => strip.copy::<4>(texels, page),
            2.. => strip.copy::<2>(texels, page),
            _ => strip.copy::<1>(texels, page),
        }
    }
}

/// The part of a lightmap that is in one column of tiles.
struct Strip {
    /// Where its rows start among the texels: every `width` of these.
    starts: Range<usize>,
    width: usize,
    /// Its place in a tile, and the first of the page's lines that it is in.
    columns: Range<usize>,
    line: usize,
    /// The lines between the bottom of one tile and the top of the one below.
    leap: usize,
}

impl Strip {
    /// Copies each row as two pieces of `N` that may overlap. Each `min` and `%` changes nothing,
    /// but spares the loop a check.
    #[inline]
    fn copy<const N: usize>(self, texels: &Band, page: &mut [[u8; TILE_WIDTH]]) {
        let Self { starts: Range { mut start, end }, width, columns, mut line, leap } = self;
        let [head, tail] = [columns.start, columns.end - N].map(|at| at.min(TILE_WIDTH - N));
        let second = tail.wrapping_sub(head).min(TILE_WIDTH - N);
        while let Some(to) = page.get_mut(line).filter(|_| start < end) {
            let from = &texels[start % (2 * BAND)..][..TILE_WIDTH];
            to[head..][..N].copy_from_slice(&from[..N]);
            to[tail..][..N].copy_from_slice(&from[second..][..N]);
            (start, line) = (start + width, line + 1);
            if line.is_multiple_of(TILE_HEIGHT) {
                line += leap;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_from_the_twin_is_of_one_rectangle_and_no_more() {
        let (from, mut to) = ([u32::MAX; 8 * PAGE_SIDE], [0u32; 8 * PAGE_SIDE]);
        copy(bytemuck::cast_slice(&from), bytemuck::cast_slice_mut(&mut to), [12, 4], [7, 6]);
        for (x, y) in (0..32).flat_map(|x| (0..16).map(move |y| (x, y))) {
            let texel =
                bytemuck::cast_slice::<_, u16>(&to)[swizzled_offset(2 * x, y, 2 * PAGE_SIDE) / 2];
            assert_eq!(texel != 0, (7..19).contains(&x) && (6..10).contains(&y));
        }
    }

    #[test]
    fn each_texel_goes_to_its_place_in_the_tiles_and_no_other_is_touched() {
        let texels: Band = core::array::from_fn(|index| (index % 255) as u8 + 1);
        for (width, left) in (1..=25).flat_map(|width| (10..27).map(move |left| (width, left))) {
            let (mut page, mut wanted) = ([0; 16 * PAGE_SIDE], [0; 16 * PAGE_SIDE]);
            store(&texels, [width, 10], (&mut page, PAGE_SIDE), [left, 5]);
            for (at, &texel) in texels[..10 * width].iter().enumerate() {
                wanted[swizzled_offset(left + at % width, 5 + at / width, PAGE_SIDE)] = texel;
            }
            assert_eq!(page, wanted, "{width} wide at {left}");
        }
    }
}
