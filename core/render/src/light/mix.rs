//! Adds a face's light up to a byte a channel, in grey or in colour.

use temblor_base::{Batches, LightLayers, MAX_LIGHT_LAYERS};
use temblor_formats::bsp::MAX_LIGHTMAP_SIDE;

use super::Lighting;
use super::faces::{BAND, Pools, band_rows};

/// Where a band of a face's samples is put together.
pub(crate) struct Mixer {
    pub(super) batches: Batches,
    words: [u32; 3 * BAND / 4],
}

impl Mixer {
    pub(crate) const fn new(batches: Batches) -> Self {
        Self { batches, words: [0; _] }
    }
}

impl Lighting<'_> {
    /// Gives `take` each row of a face's samples as colours, and its number, in the same bytes on every
    /// platform.
    pub(crate) fn add_up_colours(&mut self, index: usize, take: &mut dyn FnMut(usize, &[[u8; 3]])) {
        let width = usize::from(self.level.faces[index].light_size[0]);
        if self.colours.is_empty() {
            return self.add_up(index, |y, sums| {
                let greys = sums.iter().map(|&sum| [(sum >> 8).min(255) as u8; 3]);
                take(y, &greys.collect::<heapless::Vec<_, MAX_LIGHTMAP_SIDE>>());
            });
        }
        self.mix::<3>(index, &mut Mixer::new(Batches::PORTABLE), |first, rows, levels| {
            (first..first + rows)
                .zip(levels.as_chunks().0.chunks(width))
                .for_each(|(y, row)| take(y, row));
        });
    }

    /// Gives `take` each band of a face's samples: its first row, its number of rows, and bytes that
    /// start with `CHANNELS` for each sample.
    #[inline]
    pub(crate) fn mix<const CHANNELS: usize>(
        &mut self,
        index: usize,
        mixer: &mut Mixer,
        mut take: impl FnMut(usize, usize, &[u8; 3 * BAND]),
    ) {
        let (face, mut pools) = (&self.level.faces[index], Pools::new());
        self.begin_face(index, &mut pools);
        let [width, height] = face.light_size.map(usize::from);
        let (count, mut brightness) = (self.level.light_layers(face), [0; MAX_LIGHT_LAYERS]);
        for (value, &style) in brightness.iter_mut().zip(&face.styles).take(count) {
            *value = self.styles.value(style) as u16;
        }
        let all = if CHANNELS == 1 { self.level.light } else { self.colours.as_flattened() };
        let (stride, mut row) = (CHANNELS * width * height, 0);
        while row < height {
            let rows = band_rows(width, height - row);
            let first = face.first_sample().saturating_add(row * width);
            let samples = all.get(first.saturating_mul(CHANNELS)..).unwrap_or_default();
            let words = &mut mixer.words[..(CHANNELS * rows * width).div_ceil(4)];
            let layers = LightLayers { samples, stride, brightness: &brightness[..count] };
            (mixer.batches.mix_light)(&layers, words);
            let bytes = bytemuck::cast_slice_mut::<u32, u8>(words);
            let texels = &mut bytes.as_chunks_mut::<CHANNELS>().0[..rows * width];
            for pool in &pools {
                let shares = pool.colour.map(|level| u32::from(level) + 1);
                pool.add_to(texels, width, row, |texel, more| {
                    for (level, share) in texel.iter_mut().zip(shares) {
                        let more = if CHANNELS == 1 { more } else { (more * share) >> 8 };
                        *level = (u32::from(*level) + more).min(255) as u8;
                    }
                });
            }
            take(row, rows, bytemuck::cast_ref(&mixer.words));
            row += rows;
        }
    }
}
