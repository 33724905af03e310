//! Keeps the GE's atlas of lightmaps up to date.

use core::ops::Range;

use temblor_base::{Batches, LightLayers, MAX_LIGHT_LAYERS};

use super::Lighting;
use super::faces::{BAND, Pools, band_rows};
use crate::cook::{PAGE_SIDE, Surface, swizzled_offset};

/// The texels across and down a tile of a swizzled page.
const TILE_WIDTH: usize = 16;
const TILE_HEIGHT: usize = 8;

/// The rows of a lightmap end to end, and room to read past them.
type Band = [u8; BAND + TILE_WIDTH];

/// Where a lightmap is put together, before it is cut up into its page's tiles.
pub(crate) struct Workbench {
    batches: Batches,
    words: [u32; size_of::<Band>() / 4],
}

impl Workbench {
    pub(crate) fn new(batches: Batches) -> Self {
        Self { batches, words: [0; _] }
    }
}

/// One copy of a BSP file's lightmaps.
pub(crate) struct Lightmaps<'a> {
    pub(crate) lighting: Lighting<'a>,
    pub(crate) atlas: &'a mut [u8],
    pub(crate) bench: &'a mut Workbench,
}

impl Lightmaps<'_> {
    pub(crate) fn build_all(&mut self, surfaces: &[Surface]) {
        surfaces.iter().enumerate().for_each(|(face, surface)| self.build(face, surface));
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
            self.build(face, surface);
        }
    }

    #[inline(never)]
    fn build(&mut self, index: usize, surface: &Surface) {
        let Self { lighting, atlas, bench } = self;
        if surface.page == Surface::UNLIT {
            lighting.built[index] = u32::MAX;
            return;
        }
        let (face, mut pools) = (&lighting.level.faces[index], Pools::new());
        lighting.begin_face(index, &mut pools);
        let [width, height] = face.light_size.map(usize::from);
        let (stride, mut brightness) = (width * height, [0; MAX_LIGHT_LAYERS]);
        let samples = lighting.level.light_from(face);
        let mut count = 0;
        while count < MAX_LIGHT_LAYERS
            && face.styles[count] != u8::MAX
            && (count + 1) * stride <= samples.len()
        {
            brightness[count] = lighting.styles.value(face.styles[count]) as u16;
            count += 1;
        }

        let page = &mut atlas[usize::from(surface.page) * PAGE_SIDE * PAGE_SIDE..];
        let [left, top] = surface.light_at.map(usize::from);
        let mut row = 0;
        while row < height {
            let rows = band_rows(width, height - row);
            let samples = samples.get(row * width..).unwrap_or_default();
            let words = &mut bench.words[..(rows * width).div_ceil(4)];
            let layers = LightLayers { samples, stride, brightness: &brightness[..count] };
            (bench.batches.mix_light)(&layers, words);
            let texels = &mut bytemuck::cast_slice_mut::<u32, u8>(words)[..rows * width];
            for pool in &pools {
                pool.add_to(texels, width, row, |texel, more| {
                    *texel = (u32::from(*texel) + more).min(255) as u8;
                });
            }
            store(bytemuck::cast_ref(&bench.words), [width, rows], page, [left, top + row]);
            row += rows;
        }
    }
}

/// Copies rows of texels to a place on a swizzled page, one column of tiles at a time.
#[inline]
fn store(texels: &Band, [width, rows]: [usize; 2], page: &mut [u8], [left, top]: [usize; 2]) {
    let (page, mut x) = (page.as_chunks_mut().0, 0);
    while x < width {
        let column = (left + x) % TILE_WIDTH;
        let strip = Strip {
            starts: x..x + rows * width,
            width,
            columns: column..TILE_WIDTH.min(column + width - x),
            line: swizzled_offset(left + x, top, PAGE_SIDE) / TILE_WIDTH,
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
}

impl Strip {
    /// Copies each row as two pieces of `N` that may overlap. Each `min` and `%` changes nothing,
    /// but spares the loop a check.
    #[inline]
    fn copy<const N: usize>(self, texels: &Band, page: &mut [[u8; TILE_WIDTH]]) {
        let Self { starts: Range { mut start, end }, width, columns, mut line } = self;
        let [head, tail] = [columns.start, columns.end - N].map(|at| at.min(TILE_WIDTH - N));
        let second = tail.wrapping_sub(head).min(TILE_WIDTH - N);
        while let Some(to) = page.get_mut(line).filter(|_| start < end) {
            let from = &texels[start % BAND..][..TILE_WIDTH];
            to[head..][..N].copy_from_slice(&from[..N]);
            to[tail..][..N].copy_from_slice(&from[second..][..N]);
            (start, line) = (start + width, line + 1);
            if line.is_multiple_of(TILE_HEIGHT) {
                line += (PAGE_SIDE / TILE_WIDTH - 1) * TILE_HEIGHT;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_texel_goes_to_its_place_in_the_tiles_and_no_other_is_touched() {
        let texels: Band = core::array::from_fn(|index| (index % 255) as u8 + 1);
        for (width, left) in (1..=25).flat_map(|width| (10..27).map(move |left| (width, left))) {
            let (mut page, mut wanted) = ([0; 16 * PAGE_SIDE], [0; 16 * PAGE_SIDE]);
            store(&texels, [width, 10], &mut page, [left, 5]);
            for (at, &texel) in texels[..10 * width].iter().enumerate() {
                wanted[swizzled_offset(left + at % width, 5 + at / width, PAGE_SIDE)] = texel;
            }
            assert_eq!(page, wanted, "{width} wide at {left}");
        }
    }
}
