//! Work on many numbers at once, which a platform may have a vector unit for.
//!
//! Only the GE renderer's picture depends on it: the simulation and the span renderer never do.

/// The most layers of light on a face.
pub const MAX_LIGHT_LAYERS: usize = 4;

/// The samples of a face's light styles, and how bright each style is.
#[derive(Clone, Copy)]
pub struct LightLayers<'a> {
    /// From the first layer's first sample on. Whatever lies beyond their end counts as 0.
    pub samples: &'a [u8],
    /// The bytes from one layer to the next.
    pub stride: usize,
    /// The brightness of each layer in 256ths. There are at most [`MAX_LIGHT_LAYERS`].
    pub brightness: &'a [u16],
}

/// One way to do each batch. Every way gives the same results, so start from [`Batches::PORTABLE`].
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Batches {
    /// Fills words with texels, a byte each: the sum of the layers' samples times their
    /// brightness, rounded down, and at most 255.
    pub mix_light: fn(&LightLayers<'_>, &mut [u32]),
}

impl Batches {
    /// The ways that need no vector unit.
    pub const PORTABLE: Self = Self { mix_light };
}

fn mix_light(layers: &LightLayers<'_>, words: &mut [u32]) {
    const RUN: usize = 64;
    let texels: &mut [u8] = bytemuck::cast_slice_mut(words);
    for (start, texels) in (0..).step_by(RUN).zip(texels.chunks_mut(RUN)) {
        let sums = &mut [0u32; RUN][..texels.len()];
        for (layer, &brightness) in layers.brightness.iter().enumerate() {
            let samples = layers.samples.get(layer * layers.stride + start..).unwrap_or_default();
            for (sum, &sample) in sums.iter_mut().zip(samples) {
                *sum += u32::from(sample) * u32::from(brightness);
            }
        }
        texels.iter_mut().zip(sums).for_each(|(texel, sum)| *texel = (*sum >> 8).min(255) as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_of_light_are_added_rounded_down_and_clamped() {
        let samples = &[100, 255, 1, 9, 0, 10, 200, 1];
        let mut words = [0];
        mix_light(&LightLayers { samples, stride: 5, brightness: &[264, 128] }, &mut words);
        // 103.1 + 5, 263 + 100, 1.03 + 0.5, and 9.3 with no second sample.
        assert_eq!(words[0].to_ne_bytes(), [108, 255, 1, 9]);
    }
}
