//! The pictures of a world of cells, with their mips: in the block for the span renderer, and
//! swizzled in VRAM for the GE.

use temblor_base::{OutOfMemory, Span};
use temblor_formats::picture::{CLEAR, FIRST_FULLBRIGHT, Picture};
use temblor_resources::Assets;
use temblor_storage::{Cause, LoadError};

use super::{CellScene, Tile};
use crate::cook::{Blender, Texture, Usage, swizzle};
use crate::{Method, Renderer, SCREEN_WIDTH, ge, span};

/// The texels along a tile's side.
pub const TILE_SIDE: usize = 64;
/// The most tiles, which is as many as VRAM has room for.
pub const MAX_TILES: usize = 229;
/// The sizes that each is kept in.
pub(crate) const LEVELS: usize = 4;
/// A tile's bytes in VRAM, where the smallest level's rows are padded.
const SWIZZLED_LEN: usize = level_start(LEVELS) + 64;
/// Tiles fill the top of VRAM.
const FIRST_IN_VRAM: usize = (2 << 20) - MAX_TILES * SWIZZLED_LEN;
const _: () = assert!(FIRST_IN_VRAM >= 3 * ge::BUFFER_LEN as usize);

/// A tile's levels, each row by row.
pub(crate) type Texels = [u8; level_start(LEVELS)];

pub(crate) const fn level_start(level: usize) -> usize {
    (4 * TILE_SIDE * TILE_SIDE - ((4 * TILE_SIDE * TILE_SIDE) >> (2 * level))) / 3
}

/// What the renderers keep in the level's memory for a world of cells. It is in the order of these fields.
#[derive(Clone, Copy)]
pub struct PreparedCells {
    /// What the next frame shows.
    pub scene: Span<CellScene>,
    pub(crate) texels: Span<Texels>,
    /// For each tile, whether any of its texels ignore light.
    pub(crate) glows: Span<u8>,
    pub(crate) colour_map: Span<u8>,
    pub(crate) fog: Span<span::FogTables>,
    pub(crate) depths: Span<u16>,
    pub(crate) quads: Span<ge::Quads>,
}

impl Tile {
    pub(crate) fn texture(self) -> Texture {
        let offset = (FIRST_IN_VRAM + usize::from(self.0) % MAX_TILES * SWIZZLED_LEN) as u32;
        let shape = Texture::holding(TILE_SIDE, TILE_SIDE);
        Texture { offset, levels: LEVELS as u8, in_vram: 1, ..shape }
    }
}

impl Renderer {
    /// Takes the memory for a world of cells, in place of a level's.
    pub fn begin_cells(&mut self, assets: &mut Assets<'_>) -> Result<PreparedCells, LoadError> {
        const PURPOSE: &str = "the picture";
        const COLOUR_MAP: &[u8] = b"gfx/colormap.lmp";
        self.begin_level();
        let [width, height] = self.span.size();
        let mut allocate = || -> Result<_, OutOfMemory> {
            Ok(PreparedCells {
                scene: assets.alloc(1, PURPOSE)?,
                texels: assets.alloc(MAX_TILES, PURPOSE)?,
                glows: assets.alloc(256, PURPOSE)?,
                colour_map: assets.alloc(64 * 256, PURPOSE)?,
                fog: assets.alloc(1, PURPOSE)?,
                depths: assets.alloc(width * height, PURPOSE)?,
                quads: assets.alloc(1, PURPOSE)?,
            })
        };
        let prepared = allocate().map_err(|error| Cause::from(error).of(b"The renderer"))?;
        assets.with_source(COLOUR_MAP, |assets, file| {
            assets.read_span(file, 0, prepared.colour_map)
        })?;
        Ok(prepared)
    }

    /// The columns that [`CellScene::cast`] must be asked for.
    pub fn cell_columns(&self) -> usize {
        if self.method == Method::Span { self.span.size()[0] } else { SCREEN_WIDTH as usize }
    }

    /// Makes a tile of [`TILE_SIDE`] rows of as many palette indices, which are in the cache.
    pub fn cook_tile(
        &self,
        assets: &mut Assets<'_>,
        vram: &mut [u8],
        prepared: &PreparedCells,
        (tile, pixels): (Tile, Span<u8>),
    ) {
        let (mut memory, index) = (assets.region.reborrow(), usize::from(tile.0));
        let memo = memory.take(self.colours.memo);
        let texels = &mut memory.take(prepared.texels)[index];
        let (glows, pixels) = (&mut memory.take(prepared.glows)[index], memory.take(pixels));
        *glows = pixels.iter().any(|index| (FIRST_FULLBRIGHT..CLEAR).contains(index)).into();
        texels[..level_start(1)].copy_from_slice(pixels);

        let mut blender = Blender::new(&self.colours.palette, memo, Usage::Keyed(CLEAR));
        let texture = tile.texture();
        for level in 0..LEVELS {
            let (start, side) = (level_start(level), TILE_SIDE >> level);
            let (pixels, smaller) = texels[start..].split_at_mut(side * side);
            let picture = Picture { width: side, height: side, pixels };
            swizzle(
                picture,
                &mut vram[texture.offset as usize + start..],
                texture.stride(level as u8),
            );
            if let Some(next) = smaller.get_mut(..side * side / 4) {
                blender.resample(picture, next, side / 2);
            }
        }
    }
}
