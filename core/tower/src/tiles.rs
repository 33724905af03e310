//! Loads the pictures into the renderer's tiles.

use temblor_base::Span;
use temblor_formats::FormatError;
use temblor_formats::picture::Picture;
use temblor_formats::wad::Wad;
use temblor_render::{PreparedCells, Renderer, TILE_SIDE, Tile};
use temblor_resources::Assets;
use temblor_storage::{Cause, LoadError};

use crate::art::PICTURES;

const FILE: &[u8] = b"tower/art.wad";
/// The pictures that the canvas draws.
pub(crate) const ICONS: &[u8] = b"tower/icons.lmp";
const TILE_LEN: usize = TILE_SIDE * TILE_SIDE;

pub(crate) fn load(
    assets: &mut Assets<'_>,
    renderer: &mut Renderer,
    vram: &mut [u8],
) -> Result<PreparedCells, LoadError> {
    let prepared = renderer.begin_cells(assets)?;
    assets.with_file(FILE, |assets, file| {
        let mut tile = 0;
        for &(name, frames) in PICTURES {
            let pixels = find(assets.region.get(file), file, name, frames.into())?;
            for frame in 0..usize::from(frames) {
                renderer.cook_tile(
                    assets,
                    vram,
                    &prepared,
                    (Tile(tile), pixels.slice(frame * TILE_LEN..(frame + 1) * TILE_LEN)),
                );
                tile += 1;
            }
        }
        Ok(prepared)
    })
}

/// Where a picture's pixels are. Its frames are one below another.
fn find(bytes: &[u8], file: Span<u8>, name: &str, frames: usize) -> Result<Span<u8>, Cause> {
    let lump = Wad::parse(bytes)?
        .lump(name.as_bytes())
        .ok_or(FormatError::Damaged("it lacks one of Tower's pictures"))?;
    let Picture { width, height, pixels } = Picture::parse(lump)?;
    if [width, height] != [TILE_SIDE, frames * TILE_SIDE] {
        return Err(FormatError::Damaged("a picture is not of the size that Tower needs").into());
    }
    let start = pixels.as_ptr().addr() - bytes.as_ptr().addr();
    Ok(file.slice(start..start + frames * TILE_LEN))
}
