//! Flat pictures of palette indices (`.lmp` files and WAD lumps), and the palette.

use crate::FormatError;
use crate::cursor::Cursor;

/// The palette index that pictures, sprites and `{` textures leave clear.
pub const CLEAR: u8 = 255;
/// Palette indices from this one up ignore light.
pub const FIRST_FULLBRIGHT: u8 = 224;
/// The longest side of any picture, skin or texture in a file.
pub const MAX_SIDE: usize = 4096;

/// Red, green and blue for each index.
pub type Palette = [[u8; 3]; 256];

/// Reads `gfx/palette.lmp`.
pub fn palette(bytes: &[u8]) -> Result<Palette, FormatError> {
    Cursor::new(bytes).record("colours")
}

/// Rows of palette indices, top first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture<'a> {
    /// At least 1.
    pub width: usize,
    /// At least 1.
    pub height: usize,
    /// `width × height` indices.
    pub pixels: &'a [u8],
}

impl<'a> Picture<'a> {
    /// Reads a width, a height and the pixels (`qpic_t`).
    pub fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        Self::read(&mut Cursor::new(bytes))
    }

    pub(crate) fn read(cursor: &mut Cursor<'a>) -> Result<Self, FormatError> {
        let [width, height] = cursor.record("picture sizes")?;
        let (width, height) = checked_size(width, height)?;
        Ok(Self { width, height, pixels: cursor.skip((width * height) as u32, "pixels")? })
    }
}

pub(crate) fn checked_size(width: u32, height: u32) -> Result<(usize, usize), FormatError> {
    FormatError::unless(width > 0 && height > 0, "a picture has no pixels")?;
    Ok((
        FormatError::limit("pixels across a picture", width, MAX_SIDE)?,
        FormatError::limit("pixels down a picture", height, MAX_SIDE)?,
    ))
}
