//! Texturing eight pixels: choosing mip levels, filtering texels, and combining them with colour.

use std::array::from_fn;

use bytemuck::cast;
use wide::{f32x4, f32x8, i16x8, i32x4, i32x8, u16x8};

use super::cache::{LINE_LEN, TextureCache};
use super::decoded::Image;
use super::pixel::{FULL, Rgba, high_byte};
use super::texture::{BLOCK_ROWS, BLOCK_WIDTH, Function, Level, Texture};

/// Mip levels and the weights of filters are in sixteenths.
const STEPS: i16 = 16;
/// The detail that stands for every enlargement.
const ENLARGED: i16 = -1;

/// What turns a coordinate into sixteenths of a texel that are within a level.
#[derive(Clone, Copy, Default)]
struct Axis {
    /// The 256ths of a texel along it.
    scale: f32x4,
    repeat: i32x4,
    limit: i16x8,
    /// The last texel, and what the one after it is taken with.
    last: i16x8,
    next_mask: i16x8,
}

/// A level, with all that is the same for each of its samples.
#[derive(Clone, Copy, Default)]
struct Mip<'a> {
    level: Level<'a>,
    colours: &'a [[u32; 2]],
    axes: [Axis; 2],
    /// What a texel's column and row are multiplied by, by turns, to find it among those.
    strides: i16x8,
    /// In rows of a block: its pitch, and how far into a line of the cache it starts.
    pitch: i16x8,
    skipped: i16x8,
}

/// What eight pixels ask of a texture, and what they get.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub(super) at: [f32x8; 2],
    pub(super) live: i16x8,
    pub(super) details: i16x8,
    /// If one filtering serves them all, which is nearly always.
    taps: Option<Taps>,
    pub(super) texels: Rgba,
}

/// Where eight pixels' texels are in a level, and the weights of the ones to their right and below.
#[derive(Clone, Copy)]
struct Taps {
    starts: [u32; 8],
    weights: [i16x8; 2],
    level: usize,
}

pub(super) struct Sampler<'a> {
    pub(super) texture: &'a Texture<'a>,
    mips: [Mip<'a>; 8],
}

impl<'a> Sampler<'a> {
    pub(super) fn new(texture: &'a Texture<'a>, images: &'a [Image; 8]) -> Self {
        let mut mips = [Mip::default(); 8];
        for (index, &level) in texture.levels[..=texture.last_level].iter().enumerate() {
            let axes = from_fn(|axis| {
                let (size, is_clamped) = (level.size[axis] as i16, texture.is_clamped[axis]);
                Axis {
                    scale: f32x4::splat(f32::from(size) * 256.0),
                    repeat: i32x4::splat(if is_clamped { -1 } else { (size * STEPS - 1).into() }),
                    limit: i16x8::splat(size * STEPS - if is_clamped { STEPS } else { 1 }),
                    last: i16x8::splat(size - 1),
                    next_mask: i16x8::splat(if is_clamped { -1 } else { size - 1 }),
                }
            });
            let in_block_rows = |bytes: u32| i16x8::splat((bytes / BLOCK_WIDTH as u32) as i16);
            mips[index] = Mip {
                level,
                colours: &images[index].colours,
                axes,
                strides: cast([[1, level.size[0] as i16 + 1]; 4]),
                pitch: in_block_rows(level.pitch as u32),
                skipped: in_block_rows(level.address % LINE_LEN),
            };
        }
        Self { texture, mips }
    }

    /// Finds the texels of some samples.
    #[inline(never)]
    pub(super) fn sample_all(&self, samples: &mut [Sample], cache: &mut TextureCache<'_>) {
        for sample in samples.iter_mut() {
            let Sample { at, live, details, .. } = *sample;
            let detail = details.as_array()[live.to_bitmask().trailing_zeros() as usize % 8];
            if (live & !details.simd_eq(i16x8::splat(detail))).none() && detail.max(0) % STEPS == 0
            {
                sample.taps = Some(self.taps(detail, 0, at, live, cache));
            } else {
                (sample.taps, sample.texels) = (None, self.sample_each(details, at, live, cache));
            }
        }
        for Sample { taps, texels, .. } in samples {
            if let Some(taps) = taps {
                *texels = self.filter(taps);
            }
        }
    }

    #[inline(never)]
    fn sample_each(
        &self,
        details: i16x8,
        at: [f32x8; 2],
        mut waiting: i16x8,
        cache: &mut TextureCache<'_>,
    ) -> Rgba {
        let mut texels = [i16x8::splat(0); 4];
        while let lanes @ 1.. = waiting.to_bitmask() {
            let detail = details.as_array()[lanes.trailing_zeros() as usize];
            let group = waiting & details.simd_eq(i16x8::splat(detail));
            let (blend, mut sums) = (detail.max(0) % STEPS, [i16x8::splat(0); 4]);
            for (further, share) in [STEPS - blend, blend].into_iter().enumerate() {
                if share != 0 {
                    let sampled = self.filter(&self.taps(detail, further, at, group, cache));
                    sums = from_fn(|channel| sums[channel] + sampled[channel] * share);
                }
            }
            texels = from_fn(|channel| texels[channel] | ((sums[channel] >> 4) & group));
            waiting &= !group;
        }
        texels
    }

    /// Each lane's mip level in sixteenths, or [`ENLARGED`]. `steps` gives, for each pair of lanes, how
    /// far s moves for a pixel across, and t for one down.
    #[inline(always)]
    pub(super) fn details(&self, steps: impl FnOnce() -> [f32x4; 2]) -> i16x8 {
        let texture = self.texture;
        if texture.last_level == 0 && texture.is_smooth[0] == texture.is_smooth[1] {
            return i16x8::splat(ENLARGED);
        }
        let mut detail = i16x8::splat(texture.bias as i16);
        if texture.follows_scale {
            let ([across, down], [width, height]) =
                (steps(), self.mips[0].axes.map(|axis| axis.scale));
            let parts: i32x4 = cast((across * width).abs().fast_max((down * height).abs()));
            // A float's exponent and the next four bits are its logarithm, near enough.
            let log = parts >> 19;
            detail += cast::<i32x4, i16x8>(log | (log << 16)) - (127 + 8) * STEPS;
        }
        let mut level = detail.min(i16x8::splat(texture.last_level as i16 * STEPS));
        if !texture.blends_levels {
            level = (level + STEPS / 2) & i16x8::splat(-STEPS);
        }
        level | detail.simd_lt(i16x8::splat(1))
    }

    /// Reads the level of some detail, or one that is `further`, through the cache.
    #[inline(always)]
    fn taps(
        &self,
        detail: i16,
        further: usize,
        at: [f32x8; 2],
        live: i16x8,
        cache: &mut TextureCache<'_>,
    ) -> Taps {
        let index = (detail.max(0) as usize / STEPS as usize + further) % 8;
        let mip @ Mip { level, axes, .. } = &self.mips[index];
        let is_smooth = self.texture.is_smooth[usize::from(detail != ENLARGED)];
        let [u, v]: [i16x8; 2] = from_fn(|axis| {
            let Axis { scale, repeat, limit, .. } = axes[axis];
            let fixed = (at[axis] * cast::<_, f32x8>([scale; 2])).fast_trunc_int();
            let steps = ((fixed - i32x8::splat(128 * i32::from(is_smooth))) >> 4)
                & cast::<_, i32x8>([repeat; 2]);
            i16x8::from_i32x8_saturate(steps).max(i16x8::splat(0)).min(limit)
        });
        let first: [i16x8; 2] = [u >> 4, v >> 4];
        // Opposite corners stand for all four, which seldom lie in more than their two lines.
        let opposite = from_fn(|axis| {
            ((first[axis] + i16::from(is_smooth)) & axes[axis].next_mask).min(axes[axis].last)
        });
        cache.touch(level, [self.lines(mip, first), self.lines(mip, opposite)], live);

        let ([x, y], fraction) = (first, i16x8::splat(if is_smooth { STEPS - 1 } else { 0 }));
        let starts =
            cast([x.interleave_low(y), x.interleave_high(y)].map(|pairs| pairs.dot(mip.strides)));
        Taps { starts, weights: [u & fraction, v & fraction], level: index }
    }

    /// Every lane is read, live or not: wrapping has kept them all in the texture.
    #[inline(always)]
    fn filter(&self, &Taps { ref starts, weights: [across, down], level }: &Taps) -> Rgba {
        let colours = self.mips[level % 8].colours;
        let quads = from_fn(|lane| {
            let start = starts[lane] as usize;
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&colours[start..start + 2]))
        });
        // Each corner has a vector of reds and greens, and one of blues and alphas.
        let halves = i16x8::transpose(quads);
        let both = across * down;
        let [right, below] = [(across << 4_u32) - both, (down << 4_u32) - both];
        let weights = [i16x8::splat(STEPS * STEPS) - right - below - both, below, right, both];
        let sum = |half: usize, part: fn(i16x8) -> i16x8| {
            let [a, b, c, d] = from_fn(|corner| part(halves[2 * corner + half]) * weights[corner]);
            a + b + (c + d)
        };
        // The sum of whole pairs is that of their low bytes, and 256 times that of their high ones.
        let green = sum(0, high_byte);
        let red = sum(0, |pairs| pairs) - (green << 8_u32);
        let (blue, alpha) = if self.texture.has_alpha {
            let alpha = sum(1, high_byte);
            (sum(1, |pairs| pairs) - (alpha << 8_u32), high_byte(alpha))
        } else {
            (sum(1, |pairs| pairs & FULL), FULL)
        };
        [high_byte(red), high_byte(green), high_byte(blue), alpha]
    }

    /// The line of the cache that each of some texels is in, from the level's first.
    #[inline(always)]
    fn lines(&self, &Mip { pitch, skipped, .. }: &Mip<'_>, [x, y]: [i16x8; 2]) -> u16x8 {
        const WIDTH_LOG: u32 = BLOCK_WIDTH.ilog2();
        let column = x >> (WIDTH_LOG - self.texture.texels.size_log());
        // These count rows of a block.
        let offsets = if self.texture.is_swizzled {
            let in_block = y & i16x8::splat(BLOCK_ROWS as i16 - 1);
            (y - in_block) * pitch + (column << BLOCK_ROWS.ilog2()) + in_block
        } else {
            y * pitch + column
        };

        cast::<i16x8, u16x8>(offsets + skipped) >> (LINE_LEN.ilog2() - WIDTH_LOG)
    }

    #[inline(always)]
    pub(super) fn combine(&self, colour: Rgba, texels: Rgba) -> Rgba {
        let Texture { function, is_doubled, has_alpha, .. } = *self.texture;
        let doubling = u32::from(is_doubled);
        let [red, green, blue]: [i16x8; 3] = match function {
            Function::Modulate => from_fn(|channel| {
                ((colour[channel] + 1) << 4_u32).mul_keep_high(texels[channel] << (4 + doubling))
            }),
            Function::Replace => from_fn(|channel| texels[channel] << doubling),
            Function::Add => from_fn(|channel| (colour[channel] + texels[channel]) << doubling),
        };
        let alpha = match function {
            _ if !has_alpha => colour[3],
            Function::Replace => texels[3],
            _ => high_byte((colour[3] + 1) * texels[3]),
        };
        [red.min(FULL), green.min(FULL), blue.min(FULL), alpha]
    }
}
