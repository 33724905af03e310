//! Texturing eight pixels: choosing mip levels, filtering texels, and combining them with colour.

use std::array::from_fn;

use bytemuck::cast;
use wide::{f32x8, i16x8, i16x16, i32x8};

use super::cache::TextureCache;
use super::memory::load;
use super::pixel::{FULL, Rgba, high_byte};
use super::texture::{BLOCK_ROWS, BLOCK_WIDTH, Function, Level, Texels, Texture};

/// Mip levels and the weights of filters are in sixteenths.
const STEPS: i16 = 16;
/// The detail that stands for every enlargement.
const ENLARGED: i16 = -1;

/// Eight colours of a byte a channel, as pairs of 16-bit lanes: red and blue, and green and alpha.
#[derive(Clone, Copy)]
struct Pairs([i16x16; 2]);

impl Pairs {
    #[inline(always)]
    fn new(colours: [u32; 8]) -> Self {
        let (bytes, low): (i16x16, _) = (cast(colours), i16x16::splat(255));
        Self([bytes & low, (bytes >> 8) & low])
    }

    /// Sixteen times the colours that lie some sixteenths of the way to `other`.
    #[inline(always)]
    fn towards(self, other: Self, sixteenths: i32x8) -> Self {
        let weight: i16x16 = cast(sixteenths | (sixteenths << 16));
        Self(from_fn(|pair| (self.0[pair] << 4) + (other.0[pair] - self.0[pair]) * weight))
    }

    /// The channels, from the byte that starts at bit `shift` of each lane.
    #[inline(always)]
    fn channels(self, shift: u32) -> Rgba {
        from_fn(|channel| {
            let pair: i32x8 = cast(self.0[channel % 2]);
            let bytes = (pair >> (shift + 16 * (channel as u32 / 2))) & i32x8::splat(255);
            i16x8::from_i32x8_saturate(bytes)
        })
    }
}

impl Texture<'_> {
    /// Textures the `live` pixels. `steps` gives how far s moves for a pixel across, and t for one
    /// down.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        colour: Rgba,
        at: [f32x8; 2],
        steps: impl FnOnce() -> [f32x8; 2],
        live: i16x8,
        cache: &mut TextureCache<'_>,
    ) -> Rgba {
        let details = self.details(steps);
        let mut texels = [i16x8::splat(0); 4];
        let mut waiting = live;
        // Nearly always, every lane has the same detail, and one round does them all.
        while let lanes @ 1.. = waiting.to_bitmask() {
            let detail = details.as_array()[lanes.trailing_zeros() as usize];
            let group = waiting & details.simd_eq(i16x8::splat(detail));
            let (level, blend) = (detail.max(0) as usize / STEPS as usize, detail.max(0) % STEPS);
            let is_smooth = self.is_smooth[usize::from(detail != ENLARGED)];
            let mut sample = |level| self.sample(level, is_smooth, at, group.to_bitmask(), cache);
            let mut sampled = sample(&self.levels[level]);
            if blend != 0 {
                let next = sample(&self.levels[level + 1]);
                sampled = from_fn(|channel| {
                    (sampled[channel] * (STEPS - blend) + next[channel] * blend) >> 4
                });
            }
            texels = from_fn(|channel| texels[channel] | (sampled[channel] & group));
            waiting &= !group;
        }
        self.combine(colour, texels)
    }

    /// Each lane's mip level in sixteenths, or [`ENLARGED`].
    #[inline(always)]
    fn details(&self, steps: impl FnOnce() -> [f32x8; 2]) -> i16x8 {
        if self.last_level == 0 && self.is_smooth[0] == self.is_smooth[1] {
            return i16x8::splat(ENLARGED);
        }
        let mut detail = i32x8::splat(self.bias);
        if self.follows_scale {
            let ([across, down], [width, height]) = (steps(), self.size());
            let texels: i32x8 = cast((across * width).abs().fast_max((down * height).abs()));
            // A float's exponent and the next four bits are its logarithm, near enough.
            detail += (texels >> 19) - i32x8::splat(127 * i32::from(STEPS));
        }
        let detail = i16x8::from_i32x8_saturate(detail);
        let mut level = detail.min(i16x8::splat(self.last_level as i16 * STEPS));
        if !self.blends_levels {
            level = (level + STEPS / 2) & i16x8::splat(-STEPS);
        }
        level | detail.simd_lt(i16x8::splat(1))
    }

    /// Filters one level, for the lanes whose bits are set.
    fn sample(
        &self,
        level: &Level<'_>,
        is_smooth: bool,
        at: [f32x8; 2],
        lanes: u32,
        cache: &mut TextureCache<'_>,
    ) -> Rgba {
        // In 256ths of a texel.
        let fixed = |axis: usize| (at[axis] * (level.size[axis] * 256) as f32).fast_trunc_int();
        let (u, v) = (fixed(0), fixed(1));
        if !is_smooth {
            let offsets = self.column(level, u >> 8) + self.row(level, v >> 8);
            let [texels] = self.fetch(level, &[offsets.to_array()], lanes, cache);
            return Pairs::new(texels).channels(0);
        }
        let (u, v, one) = (u - i32x8::splat(128), v - i32x8::splat(128), i32x8::splat(1));
        let (left, right) = (self.column(level, u >> 8), self.column(level, (u >> 8) + one));
        let (top, bottom) = (self.row(level, v >> 8), self.row(level, (v >> 8) + one));
        let offsets = cast([top + left, top + right, bottom + left, bottom + right]);
        let corners: [_; 4] = self.fetch(level, &offsets, lanes, cache);
        let fraction = |at: i32x8| (at >> 4) & i32x8::splat(15);
        let upper = Pairs::new(corners[0]).towards(Pairs::new(corners[1]), fraction(u));
        let lower = Pairs::new(corners[2]).towards(Pairs::new(corners[3]), fraction(u));
        upper.towards(lower, fraction(v)).channels(8)
    }

    #[inline(always)]
    fn wrap(&self, level: &Level<'_>, axis: usize, texel: i32x8) -> i32x8 {
        let last = i32x8::splat(level.size[axis] - 1);
        if self.is_clamped[axis] { texel.max(i32x8::splat(0)).min(last) } else { texel & last }
    }

    /// The part of a texel's offset that depends on its column.
    #[inline(always)]
    fn column(&self, level: &Level<'_>, u: i32x8) -> i32x8 {
        let bytes = self.wrap(level, 0, u) << self.texels.size_log();
        let in_block = bytes & i32x8::splat(BLOCK_WIDTH as i32 - 1);
        if self.is_swizzled { ((bytes - in_block) << BLOCK_ROWS.ilog2()) + in_block } else { bytes }
    }

    /// The part that depends on its row.
    #[inline(always)]
    fn row(&self, level: &Level<'_>, v: i32x8) -> i32x8 {
        let row = self.wrap(level, 1, v);
        let in_block = row & i32x8::splat(if self.is_swizzled { BLOCK_ROWS as i32 - 1 } else { 0 });
        // Both factors fit in 16 bits, which multiply far more quickly than 32.
        let rows: i16x16 = cast(row - in_block);
        rows.dot(cast(i32x8::splat(level.pitch))) + (in_block << BLOCK_WIDTH.ilog2())
    }

    /// Reads `N` texels for each of the lanes whose bits are set.
    #[inline(always)]
    fn fetch<const N: usize>(
        &self,
        level: &Level<'_>,
        offsets: &[[i32; 8]; N],
        lanes: u32,
        cache: &mut TextureCache<'_>,
    ) -> [[u32; 8]; N] {
        // Opposite corners stand for all four, which seldom lie in more than their two lines.
        cache.touch(level, [&offsets[0], &offsets[N - 1]], lanes);
        let bytes = level.bytes;
        match self.texels {
            Texels::Indexed(palette) => gather(offsets, |at| palette[usize::from(bytes[at].get())]),
            Texels::Packed(colours) => {
                gather(offsets, |at| colours[usize::from(u16::from_le_bytes(load(bytes, at)))])
            }
            Texels::Direct => gather(offsets, |at| u32::from_le_bytes(load(bytes, at))),
        }
    }

    #[inline(always)]
    fn combine(&self, colour: Rgba, texels: Rgba) -> Rgba {
        let doubling = u32::from(self.is_doubled);
        let [red, green, blue] = from_fn(|channel| {
            let (colour, texel) = (colour[channel], texels[channel]);
            let combined: i16x8 = match self.function {
                Function::Modulate => {
                    ((colour + 1) << 4_u32).mul_keep_high(texel << (4 + doubling))
                }
                Function::Replace => texel << doubling,
                Function::Add => (colour + texel) << doubling,
            };
            combined.min(FULL)
        });
        let alpha = match self.function {
            _ if !self.has_alpha => colour[3],
            Function::Replace => texels[3],
            _ => high_byte((colour[3] + 1) * texels[3]),
        };
        [red, green, blue, alpha]
    }
}

/// Reads the texels of every lane, live or not: wrapping has kept them all in the texture.
#[inline(always)]
fn gather<const N: usize>(offsets: &[[i32; 8]; N], texel: impl Fn(usize) -> u32) -> [[u32; 8]; N] {
    let mut texels = [[0; 8]; N];
    for (texels, offsets) in texels.iter_mut().zip(offsets) {
        for (slot, &offset) in texels.iter_mut().zip(offsets) {
            *slot = texel(offset as u32 as usize);
        }
    }
    texels
}
