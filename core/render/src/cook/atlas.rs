//! Packs a level's lightmaps into pages.

use bytemuck::{Pod, Zeroable};
use temblor_formats::bsp::MAX_LIGHTMAP_SIDE;

use super::Texture;

/// A page's width, and the height of all but the last.
pub(crate) const PAGE_SIDE: usize = 256;
/// The most pages of one BSP file.
pub(super) const MAX_PAGES: usize = 255;

/// The size of an atlas, whose pages lie end to end.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Atlas {
    rows: u32,
}

impl Atlas {
    pub(super) const EMPTY: Self = Self { rows: 0 };

    /// The texture of a page, in a copy of the atlas that starts at `offset` and has so many bytes a
    /// texel.
    pub(crate) fn page(self, page: u8, offset: u32, texel_len: usize) -> Texture {
        let above = usize::from(page) * PAGE_SIDE;
        Texture {
            offset: offset + (above * PAGE_SIDE * texel_len) as u32,
            ..Texture::holding(PAGE_SIDE, (self.rows as usize - above).min(PAGE_SIDE))
        }
    }

    /// Whether it has no more pages than a [`Packer`] makes.
    pub(super) fn is_sound(self) -> bool {
        self.rows as usize <= MAX_PAGES * PAGE_SIDE
    }

    /// Whether a lightmap of a size lies within it at a place on a page.
    #[inline]
    pub(super) fn holds(self, page: u8, [left, top]: [u8; 2], [width, height]: [u8; 2]) -> bool {
        let (right, bottom) =
            (usize::from(left) + usize::from(width), usize::from(top) + usize::from(height));
        width > 0
            && right.max(bottom) <= PAGE_SIDE
            && usize::from(page) * PAGE_SIDE + bottom <= self.rows as usize
    }

    /// The texels in one copy.
    pub(crate) fn len(self) -> usize {
        (self.rows as usize)
            .checked_sub(1)
            .map_or(0, |last| self.page((last / PAGE_SIDE) as u8, 0, 1).span().end() as usize)
    }
}

/// Fills shelves from left to right, each with lightmaps of one height. Faces that are near each
/// other in the file are near in the level, so a view needs few pages.
pub(super) struct Packer {
    /// For each height, the row of its open shelf and the texels left on it.
    shelves: [(u16, u16); MAX_LIGHTMAP_SIDE + 1],
    pub(super) atlas: Atlas,
}

impl Packer {
    pub(super) const fn new() -> Self {
        Self { shelves: [(0, 0); MAX_LIGHTMAP_SIDE + 1], atlas: Atlas::EMPTY }
    }

    /// A page and a place on it, unless all the pages are full.
    pub(super) fn place(&mut self, size: [u8; 2]) -> Option<(u8, [u8; 2])> {
        let [width, height] = size.map(usize::from);
        let (row, left) = &mut self.shelves[height];
        if usize::from(*left) < width {
            let rows = self.atlas.rows as usize;
            let top = if rows % PAGE_SIDE + height > PAGE_SIDE {
                rows.next_multiple_of(PAGE_SIDE)
            } else {
                rows
            };
            if top + height > MAX_PAGES * PAGE_SIDE {
                return None;
            }
            (*row, *left, self.atlas.rows) = (top as u16, PAGE_SIDE as u16, (top + height) as u32);
        }
        let x = PAGE_SIDE - usize::from(*left);
        *left -= width as u16;
        let [page, y] = row.to_be_bytes();
        Some((page, [x as u8, y]))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;
    use crate::cook::swizzled_offset;

    #[test]
    fn lightmaps_stay_on_their_page_and_off_each_other() {
        let (mut random, mut packer) = (temblor_base::Random::new(5), Packer::new());
        let sizes: std::vec::Vec<_> =
            (0..4000).map(|_| [0; 2].map(|_| 1 + random.below(18) as u8)).collect();
        let places: std::vec::Vec<_> =
            sizes.iter().map(|&size| packer.place(size).unwrap()).collect();
        let mut used = std::vec![false; packer.atlas.len()];
        for (size, (page, at)) in sizes.iter().zip(places) {
            let ([width, height], [left, top]) = (size.map(usize::from), at.map(usize::from));
            let texture = packer.atlas.page(page, 0, 1);
            assert!(left + width <= PAGE_SIDE && top + height <= texture.size(0)[1]);
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let texel = texture.offset as usize + swizzled_offset(left + x, top + y, PAGE_SIDE);
                assert!(!core::mem::replace(&mut used[texel], true));
            }
        }
    }
}
