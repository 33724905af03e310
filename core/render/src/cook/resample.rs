//! Resizes pictures smoothly without leaving their palette.

use temblor_base::Span;
use temblor_formats::picture::{CLEAR, FIRST_FULLBRIGHT, Palette, Picture};

/// The game's palette, and where the nearest index to each blended colour is remembered.
#[derive(Clone, Copy)]
pub(crate) struct Colours {
    pub(crate) palette: Palette,
    /// The palette's digest, which is part of the key of whatever is blended in it.
    pub(crate) digest: [u32; 2],
    pub(crate) memo: Span<u32>,
}

impl Colours {
    /// The length of [`Colours::memo`].
    pub(crate) const MEMO_LEN: usize = 1 << 14;
}

/// Which indices mean more than their colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    /// Only the fullbright ones.
    Wall,
    /// This one is also a hole.
    Keyed(u8),
    /// The shirt and trousers are also recoloured.
    Skin,
}

/// Indices that may be blended with each other. A blend that strayed into another class would
/// glow, vanish or take a player's colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Ordinary,
    /// Ordinary, but for index 0.
    Cloud,
    /// Ordinary, but for the shirt and trousers.
    Body,
    Shirt,
    Trousers,
    Glowing,
    Hole,
}

impl Usage {
    fn class(self, index: u8) -> Class {
        match (self, index) {
            (Self::Keyed(hole), _) if index == hole => Class::Hole,
            (_, FIRST_FULLBRIGHT..) => Class::Glowing,
            (Self::Skin, 16..32) => Class::Shirt,
            (Self::Skin, 96..112) => Class::Trousers,
            (Self::Skin, _) => Class::Body,
            (Self::Keyed(0), _) => Class::Cloud,
            _ => Class::Ordinary,
        }
    }
}

/// Blends palette indices.
pub(crate) struct Blender<'a> {
    /// Red, green and blue in 10-bit fields, so that four add up in one word.
    packed: [u32; 256],
    classes: [Class; 256],
    palette: &'a Palette,
    memo: &'a mut [u32],
}

impl<'a> Blender<'a> {
    pub(crate) fn new(palette: &'a Palette, memo: &'a mut [u32], usage: Usage) -> Self {
        Self {
            packed: palette.map(|[r, g, b]| u32::from(r) | u32::from(g) << 10 | u32::from(b) << 20),
            classes: core::array::from_fn(|index| usage.class(index as u8)),
            palette,
            memo,
        }
    }

    /// Fills `to`, which is `width` wide, with `from`. Each texel blends the four nearest, which
    /// wrap around the edges, so halving is a box filter and shrinking further skips texels.
    pub(super) fn resample(&mut self, from: Picture<'_>, to: &mut [u8], width: usize) {
        let height = to.len() / width;
        let row_of = |y: usize| &from.pixels[y * from.width..][..from.width];
        for (row, (upper, lower, down)) in to.chunks_exact_mut(width).zip(taps(from.height, height))
        {
            let (upper, lower) = (row_of(upper), row_of(lower));
            for (texel, (left, right, across)) in row.iter_mut().zip(taps(from.width, width)) {
                *texel = self.blend(
                    [upper[left], upper[right], lower[left], lower[right]],
                    across,
                    down,
                );
            }
        }
    }

    #[inline]
    pub(crate) fn colour(&self, index: u8) -> [u8; 3] {
        self.palette[usize::from(index)]
    }

    /// The ordinary index that is nearest to a colour laid over another index with some opacity.
    #[inline]
    pub(crate) fn overlay(&mut self, colour: [u8; 3], opacity: u8, under: u8) -> u8 {
        let (under, opacity) =
            (self.palette[usize::from(under)], u32::from(opacity) + u32::from(opacity >> 7));
        let [r, g, b] = [0, 1, 2].map(|channel| {
            (u32::from(colour[channel]) * opacity + u32::from(under[channel]) * (256 - opacity))
                >> 8
        });
        self.nearest(r | g << 10 | b << 20, Class::Ordinary)
    }

    /// `across` and `down` are the second column's and row's shares, in quarters.
    #[inline]
    fn blend(&mut self, indices: [u8; 4], across: u32, down: u32) -> u8 {
        const FIELDS: u32 = 0xff | 0xff << 10 | 0xff << 20;
        const HALVES: u32 = 2 | 2 << 10 | 2 << 20;
        let mut nearest = indices[usize::from(across > 2) + 2 * usize::from(down > 2)];
        if indices[0] == indices[1] && indices[0] == indices[2] && indices[0] == indices[3] {
            return nearest;
        }
        let class_of = |index: u8| self.classes[usize::from(index)];
        let mut indices = indices;
        if indices.iter().any(|&index| class_of(index) != class_of(nearest)) {
            // An even blend has no nearest texel, so the class with most of them wins.
            if (across, down) == (2, 2)
                && class_of(indices[1]) == class_of(indices[2])
                && class_of(indices[1]) == class_of(indices[3])
            {
                nearest = indices[1];
            }
            indices = indices
                .map(|index| if class_of(index) == class_of(nearest) { index } else { nearest });
        }
        let class = class_of(nearest);
        if class == Class::Hole {
            return nearest;
        }
        let colour = |corner: usize| self.packed[usize::from(indices[corner])];
        let mix = |a: u32, b: u32, share: u32| (a * (4 - share) + b * share + HALVES) >> 2 & FIELDS;
        let mixed = mix(mix(colour(0), colour(1), across), mix(colour(2), colour(3), across), down);
        self.nearest(mixed, class)
    }

    #[inline]
    fn nearest(&mut self, packed: u32, class: Class) -> u8 {
        let [r, g, b] = [packed >> 2 & 63, packed >> 12 & 63, packed >> 22 & 63];
        let key = (class as u32 + 1) << 18 | r << 12 | g << 6 | b;
        let slot = (key.wrapping_mul(0x9e37_79b1) >> 16) as usize % Colours::MEMO_LEN;
        if self.memo[slot] >> 8 != key {
            self.memo[slot] =
                key << 8 | u32::from(self.search([r, g, b].map(|six| six as i32 * 8 + 3), class));
        }
        self.memo[slot] as u8
    }

    /// `doubled` is twice the colour, so that it can be the middle of a step of four.
    #[cold]
    fn search(&self, doubled: [i32; 3], class: Class) -> u8 {
        let distance = |&index: &u8| {
            let [r, g, b] = self.palette[usize::from(index)];
            let [r, g, b] = [
                2 * i32::from(r) - doubled[0],
                2 * i32::from(g) - doubled[1],
                2 * i32::from(b) - doubled[2],
            ];
            // A wrong hue shows far more than a wrong brightness: grey must not turn green.
            r * r + g * g + b * b + 2 * ((r - g).pow(2) + (g - b).pow(2) + (b - r).pow(2))
        };
        let members = (0..CLEAR).filter(|&index| self.classes[usize::from(index)] == class);
        members.min_by_key(distance).unwrap_or(0)
    }
}

/// For each of `to` texels, the two of `from` on either side of its middle, and the second's
/// share in quarters.
fn taps(from: usize, to: usize) -> impl Iterator<Item = (usize, usize, u32)> {
    let step = (from << 16) / to;
    // One whole picture is added so that the first tap, which may be left of the edge, wraps.
    let start = (from << 16) + step / 2 - (1 << 15);
    (0..to).map(move |texel| {
        let place = start + texel * step;
        let wrap = |index: usize| if index >= from { index - from } else { index };
        let first = wrap(place >> 16);
        (first, wrap(first + 1), ((place as u32 & 0xffff) + 0x2000) >> 14)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Index i is the grey i, so a blend's right answer is the mean of its indices.
    fn resampled<const N: usize>(
        usage: Usage,
        pixels: &[u8],
        width: usize,
        to_width: usize,
    ) -> [u8; N] {
        let (palette, mut memo, mut to) =
            (core::array::from_fn(|i| [i as u8; 3]), [0; Colours::MEMO_LEN], [0; N]);
        let from = Picture { width, height: pixels.len() / width, pixels };
        Blender::new(&palette, &mut memo, usage).resample(from, &mut to, to_width);
        to
    }

    #[test]
    fn halving_gives_the_mean_of_four() {
        assert_eq!(resampled(Usage::Wall, &[10, 20, 50, 84], 2, 1), [41]);
    }

    #[test]
    fn stretching_blends_across_the_wrapped_edge() {
        assert_eq!(resampled(Usage::Wall, &[1, 81], 2, 4), [21, 21, 61, 61]);
    }

    #[test]
    fn a_blend_never_changes_what_an_index_means() {
        assert_eq!(resampled(Usage::Keyed(255), &[255, 41, 41, 41], 2, 1), [41]);
        assert_eq!(resampled(Usage::Keyed(255), &[41, 255, 255, 255], 2, 1), [255]);
        assert_eq!(resampled(Usage::Wall, &[229, 229, 0, 229], 2, 1), [229]);
        // The mean, 21, would be a shirt's colour.
        assert_eq!(resampled(Usage::Skin, &[2, 40, 2, 40], 2, 1), [15]);
    }
}
