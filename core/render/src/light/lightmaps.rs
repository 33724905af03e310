//! Keeps the GE's atlas of lightmaps up to date.

use temblor_base::{Batches, LightLayers, MAX_LIGHT_LAYERS};

use super::Lighting;
use super::faces::{BAND, Pools, band_rows};
use crate::cook::{PAGE_SIDE, Surface, swizzled_offset};

/// The texels across a tile of a swizzled page.
const TILE_WIDTH: usize = 16;

/// Where a lightmap is put together, before it is cut up into its page's tiles.
pub(crate) struct Workbench {
    batches: Batches,
    words: [u32; BAND / 4],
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
            store(texels, width, page, [left, top + row]);
            row += rows;
        }
    }
}

/// Copies rows of texels to a place on a swizzled page, one column of tiles at a time.
#[inline]
fn store(texels: &[u8], width: usize, page: &mut [u8], [left, top]: [usize; 2]) {
    let mut x = 0;
    while x < width {
        let run = (width - x).min(TILE_WIDTH - (left + x) % TILE_WIDTH);
        let (from, to) = (&texels[x..], swizzled_offset(left + x, top, PAGE_SIDE));
        match run {
            8.. => store_runs::<8>(from, width, run, page, to),
            4.. => store_runs::<4>(from, width, run, page, to),
            2.. => store_runs::<2>(from, width, run, page, to),
            _ => store_runs::<1>(from, width, run, page, to),
        }
        x += run;
    }
}

/// Copies the first `run` texels of each row, as two pieces of `N` that may overlap.
#[inline]
fn store_runs<const N: usize>(
    texels: &[u8],
    width: usize,
    run: usize,
    page: &mut [u8],
    mut at: usize,
) {
    const TILE_LEN: usize = 8 * TILE_WIDTH;
    let mut start = 0;
    while let (Some(from), Some(to)) = (texels.get(start..start + run), page.get_mut(at..at + run))
    {
        to[..N].copy_from_slice(&from[..N]);
        to[run - N..].copy_from_slice(&from[run - N..]);
        (start, at) = (start + width, at + TILE_WIDTH);
        if at % TILE_LEN < TILE_WIDTH {
            at += 8 * PAGE_SIDE - TILE_LEN;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_texel_goes_to_its_place_in_the_tiles_and_no_other_is_touched() {
        let texels: [u8; 250] = core::array::from_fn(|index| index as u8 + 1);
        for (width, left) in (1..=25).flat_map(|width| (10..27).map(move |left| (width, left))) {
            let (mut page, mut wanted) = ([0; 16 * PAGE_SIDE], [0; 16 * PAGE_SIDE]);
            store(&texels[..10 * width], width, &mut page, [left, 5]);
            for (at, &texel) in texels[..10 * width].iter().enumerate() {
                wanted[swizzled_offset(left + at % width, 5 + at / width, PAGE_SIDE)] = texel;
            }
            assert_eq!(page, wanted, "{width} wide at {left}");
        }
    }
}
