//! The GE's textures: palette indices, swizzled, with sides that are powers of two.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::{ALIGN, Span};
use temblor_formats::picture::Picture;
use temblor_resources::{Assets, CookJob, Quality, TimeSlice};
use temblor_storage::Cause;

use super::resample::{Blender, Colours, Usage};

/// The longest side that the GE allows.
pub(super) const MAX_SIDE: usize = 512;
/// A texture whose sides are no longer than this is not made smaller to save memory.
pub(super) const SMALL_SIDE: usize = 32;
/// Swizzled texels are stored in tiles of this many across and down.
const TILE: [usize; 2] = [16, 8];

/// How many texels are blended in a step.
const TEXELS_A_STEP: usize = 2048;

/// Where a texture is, and its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Texture {
    /// Its offset in the block or in VRAM. Its mip levels follow each other.
    pub(crate) offset: u32,
    /// The base-2 logarithms of its width and height.
    pub(crate) log_size: [u8; 2],
    pub(crate) levels: u8,
    pub(crate) in_vram: u8,
}

impl Texture {
    /// One level that holds `width` by `height` texels, as yet nowhere.
    pub(crate) fn holding(width: usize, height: usize) -> Self {
        let log_size = [width, height].map(|side| side.next_power_of_two().trailing_zeros() as u8);
        Self { offset: 0, log_size, levels: 1, in_vram: 0 }
    }

    /// The texture nearest in size to a picture, with mips down to eight texels, as yet nowhere.
    pub(super) fn nearest(width: usize, height: usize) -> Self {
        // Shrinking by up to a quarter loses less than doubling the memory costs.
        let side = |side: usize| (side - side / 4).next_power_of_two().min(MAX_SIDE);
        let texture = Self::holding(side(width), side(height));
        let [short, long] = [
            texture.log_size[0].min(texture.log_size[1]),
            texture.log_size[0].max(texture.log_size[1]),
        ];
        Self { levels: 1 + short.min(long.saturating_sub(3)), ..texture }
    }

    /// Whether the GE allows its shape, and it lies within an entry of `len` bytes or within some VRAM.
    pub(super) fn is_sound(self, len: usize, vram: &Range<u32>) -> bool {
        const MAX_LEVELS: u8 = 8;
        let [width, height] = self.log_size;
        let room = if self.in_vram == 0 { 0..len as u32 } else { vram.clone() };
        u32::from(width.max(height)) <= MAX_SIDE.ilog2()
            && (1..=MAX_LEVELS.min(1 + width.min(height))).contains(&self.levels)
            && self.offset.is_multiple_of(ALIGN)
            && room.contains(&self.offset)
            && self.len() <= (room.end - self.offset) as usize
    }

    pub(crate) fn size(self, level: u8) -> [usize; 2] {
        self.log_size.map(|log| 1 << (log - level))
    }

    /// The texels in a stored row of a level.
    pub(crate) fn stride(self, level: u8) -> usize {
        self.size(level)[0].max(TILE[0])
    }

    pub(crate) fn level_len(self, level: u8) -> usize {
        self.stride(level) * self.size(level)[1].max(TILE[1])
    }

    /// The bytes in all its levels.
    pub(super) fn len(self) -> usize {
        (0..self.levels).map(|level| self.level_len(level)).sum()
    }

    /// Its levels from the second on.
    pub(super) fn below_top(self) -> Self {
        Self {
            offset: self.offset + self.level_len(0) as u32,
            log_size: self.log_size.map(|log| log - 1),
            levels: self.levels - 1,
            ..self
        }
    }

    /// The same texture once the part of the block that has it is `distance` further on.
    pub(super) fn moved(self, distance: u32) -> Self {
        let distance = if self.in_vram == 0 { distance } else { 0 };
        Self { offset: self.offset.wrapping_add(distance), ..self }
    }

    pub(crate) fn span(self) -> Span<u8> {
        Span::new(self.offset, self.len())
    }
}

/// How many times a quality halves the sides of a picture.
pub(super) fn halvings_for([width, height]: [usize; 2], quality: Quality) -> u16 {
    let may_halve =
        |&done: &u16| width.max(height) >> done > SMALL_SIDE && width.min(height) >> done > 1;
    (0..quality.halvings()).take_while(may_halve).count() as u16
}

/// Where a texel is in a swizzled level.
#[inline]
pub(crate) fn swizzled_offset(x: usize, y: usize, stride: usize) -> usize {
    let [across, down] = TILE;
    y / down * down * stride + x / across * across * down + y % down * across + x % across
}

/// Copies a picture into the top left of a swizzled level.
pub(crate) fn swizzle(picture: Picture<'_>, level: &mut [u8], stride: usize) {
    for (y, row) in picture.pixels.chunks_exact(picture.width).enumerate() {
        // A copy whose length the compiler knows needs no call.
        let (tiles, rest) = row.as_chunks::<{ TILE[0] }>();
        let place = |tile: usize| swizzled_offset(tile * TILE[0], y, stride);
        for (tile, texels) in tiles.iter().enumerate() {
            level[place(tile)..][..TILE[0]].copy_from_slice(texels);
        }
        if !rest.is_empty() {
            level[place(tiles.len())..][..rest.len()].copy_from_slice(rest);
        }
    }
}

/// A picture that is on its way to becoming a texture.
pub(super) struct Recipe {
    pub(super) size: [usize; 2],
    pub(super) usage: Usage,
    /// A texture that has its place.
    pub(super) texture: Texture,
}

impl Recipe {
    /// Has `fetch` fill a span with the picture, with a second as long to spare, and then resizes
    /// and swizzles it into each level of the texture.
    pub(super) fn cook(
        &self,
        assets: &mut Assets<'_>,
        vram: &mut [u8],
        colours: &Colours,
        fetch: impl FnOnce(&mut Assets<'_>, Span<u8>, Span<u8>) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        assets.with_scratch::<u8, _>(self.work_len(), |assets, work| {
            let [pixels, spare] = self.picture_in(work);
            fetch(assets, pixels, spare)?;
            self.finish(assets, &mut CookJob::at_once(), vram, colours, work)
        })
    }

    /// The bytes that it is worked in.
    pub(super) fn work_len(&self) -> usize {
        // Halving one side on the way leaves the other as it was, so nothing exceeds these two.
        let [source_len, top_len] =
            [self.size, self.texture.size(0)].map(|[width, height]| width * height);
        2 * source_len.max(top_len)
    }

    /// Where in those the picture goes, and a second span as long to spare.
    pub(super) fn picture_in(&self, work: Span<u8>) -> [Span<u8>; 2] {
        [0, work.len() / 2].map(|start| work.slice(start..start + self.size[0] * self.size[1]))
    }

    /// Makes each level of the texture from the picture that is in `work`.
    pub(super) fn finish(
        &self,
        assets: &mut Assets<'_>,
        job: &mut CookJob,
        vram: &mut [u8],
        colours: &Colours,
        work: Span<u8>,
    ) -> Result<(), Cause> {
        let (mut arena, mut rest) = assets.region.reborrow().split_at(colours.memo.end());
        let blender = Blender::new(&colours.palette, arena.take(colours.memo), self.usage);
        let (work, levels) = if self.texture.in_vram != 0 {
            (rest.take(work), &mut vram[self.texture.offset as usize..][..self.texture.len()])
        } else {
            rest.pair(work, self.texture.span())
        };
        self.fill_levels(blender, work, levels, &mut job.time_slice(assets.platform))
    }

    fn fill_levels(
        &self,
        mut blender: Blender<'_>,
        work: &mut [u8],
        mut levels: &mut [u8],
        slice: &mut TimeSlice<'_>,
    ) -> Result<(), Cause> {
        let (mut current, mut spare) = work.split_at_mut(work.len() / 2);
        let mut size = self.size;
        fn picture(pixels: &[u8], [width, height]: [usize; 2]) -> Picture<'_> {
            Picture { width, height, pixels: &pixels[..width * height] }
        }
        for level in 0..self.texture.levels {
            let wanted = self.texture.size(level);
            while size != wanted {
                let far = [0, 1].map(|side| size[side] > 2 * wanted[side]);
                let next = [0, 1].map(|side| match (far[side], far[1 - side]) {
                    (true, _) => size[side].div_ceil(2),
                    (false, true) => size[side].min(wanted[side]),
                    (false, false) => wanted[side],
                });
                let to = &mut spare[..next[0] * next[1]];
                slice.run(next[1], TEXELS_A_STEP / next[0], &mut |rows| {
                    blender.resample_rows(picture(current, size), to, next[0], rows)
                })?;
                (current, spare, size) = (spare, current, next);
            }
            let (stored, rest) = levels.split_at_mut(self.texture.level_len(level));
            slice.once(&mut || {
                // A small level does not fill its tiles.
                if stored.len() > size[0] * size[1] {
                    stored.fill(0);
                }
                swizzle(picture(current, size), stored, self.texture.stride(level))
            })?;
            levels = rest;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_of_sixteen_by_eight_follow_each_other() {
        assert_eq!(
            [(15, 0), (0, 1), (16, 0), (17, 7), (0, 8)].map(|(x, y)| swizzled_offset(x, y, 32)),
            [15, 16, 128, 241, 256]
        );
    }

    #[test]
    fn sizes_become_powers_of_two_that_the_ge_allows() {
        let shape = |width, height| {
            let texture = Texture::nearest(width, height);
            (texture.size(0), texture.levels)
        };
        assert_eq!(shape(64, 64), ([64, 64], 4));
        assert_eq!(shape(296, 194), ([256, 256], 6));
        assert_eq!(shape(48, 1), ([64, 1], 1));
        assert_eq!(shape(4096, 256), ([512, 256], 7));
    }
}
