//! The part of a BSP file's picture that frames change. Frames take turns with its two copies, since
//! the GE reads one while the CPU rewrites the other.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Region, Span};
use temblor_formats::picture::{self, CLEAR};
use temblor_resources::Assets;
use temblor_storage::Cause;

use super::palettes::{Gamma, Table};
use crate::cook::CookedLevel;

/// A GoldSrc texture's own colours, as the GE reads them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Dye {
    table: Table,
    /// The gamma that it was made for, and room to keep the next table aligned.
    gamma: [f32; 4],
}

impl Dye {
    #[inline]
    pub(super) fn refresh(&mut self, gamma: &Gamma, colours: &picture::Palette, has_holes: bool) {
        if core::mem::replace(&mut self.gamma[0], gamma.power) != gamma.power {
            for (entry, &colour) in self.table.iter_mut().zip(colours) {
                *entry = u32::from_le_bytes(gamma.apply(colour, u8::MAX));
            }
            if has_holes {
                self.table[usize::from(CLEAR)] = 0;
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct LiveLevel {
    /// For each face, the frame in which its lightmap was built.
    built: [Span<u32>; 2],
    pub(super) atlas: [Span<u8>; 2],
    /// For each palette that it has.
    pub(super) dyes: [Span<Dye>; 2],
}

impl LiveLevel {
    /// For an atlas that has so many bytes a texel. One that `is_lean` has one copy for both sides.
    /// The lightmaps and their dates are not cleared. `Assets::fetch_over` clears an atlas that it cannot fill.
    pub(super) fn alloc(
        assets: &mut Assets<'_>,
        cooked: &CookedLevel,
        texel_len: usize,
        is_lean: bool,
    ) -> Result<Self, Cause> {
        const PURPOSE: &str = "the level's lightmaps";
        let (faces, bytes, dyes) =
            (cooked.surfaces.len(), cooked.atlas.len() * texel_len, cooked.palettes.len());
        fn copies<T: Pod>(
            assets: &mut Assets<'_>,
            len: usize,
            is_lean: bool,
        ) -> Result<[Span<T>; 2], Cause> {
            let first = assets.alloc_to_fill(len, PURPOSE)?;
            Ok([first, if is_lean { first } else { assets.alloc_to_fill(len, PURPOSE)? }])
        }
        Ok(Self {
            built: copies(assets, faces, is_lean)?,
            atlas: copies(assets, bytes, is_lean)?,
            dyes: [assets.alloc(dyes, PURPOSE)?, assets.alloc(dyes, PURPOSE)?],
        })
    }

    /// When each lightmap was built, and the atlas: of one side, and then of the other if that has its own.
    #[inline]
    pub(super) fn open<'a>(
        &self,
        mut memory: Region<'a>,
        side: usize,
    ) -> [(&'a mut [u32], &'a mut [u8]); 2] {
        if self.built[0].offset() == self.built[1].offset() {
            return [(memory.take(self.built[0]), memory.take(self.atlas[0])), (&mut [], &mut [])];
        }
        let [first_built, second_built] = self.built.map(|built| memory.take(built));
        let [first_atlas, second_atlas] = self.atlas.map(|atlas| memory.take(atlas));
        let (first, second) = ((first_built, first_atlas), (second_built, second_atlas));
        if side == 0 { [first, second] } else { [second, first] }
    }
}
