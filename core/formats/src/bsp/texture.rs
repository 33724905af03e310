//! The texture lump: a count, that many offsets, and at each a header and four mip levels.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use crate::FormatError;
use crate::picture::checked_size;

/// The most textures in a level.
pub const MAX_TEXTURES: usize = 1024;

/// What a texture's name makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureKind {
    /// Lit and opaque.
    Wall,
    /// Lit, with holes (`{`).
    Fence,
    /// Unlit and rippling (`*`).
    Liquid,
    /// Two layers of cloud, side by side (`sky`).
    Sky,
}

/// The start of one texture (`miptex_t`).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TextureHeader {
    name: [u8; 16],
    /// Texels across.
    pub width: u32,
    /// Texels down.
    pub height: u32,
    /// Where each mip level starts, from the header's own start; 0 if the pixels are elsewhere.
    pub mips: [u32; 4],
}

impl TextureHeader {
    /// Checks a header that is `offset` bytes into a file, in a lump that ends at `lump_end`.
    pub fn check(&self, offset: u32, lump_end: u32) -> Result<(), FormatError> {
        let (width, height) = checked_size(self.width, self.height)?;
        let pixels = offset.saturating_add(self.mips[0]);
        let fits = FormatError::within("textures", pixels, (width * height) as u32, lump_end);
        FormatError::unless(self.mips[0] == 0 || fits.is_ok(), "a texture's pixels are missing")
    }

    /// Its name.
    pub fn name(&self) -> &[u8] {
        until_nul(&self.name)
    }

    /// How it is drawn.
    pub fn kind(&self) -> TextureKind {
        match self.name {
            [b'*', ..] => TextureKind::Liquid,
            [b'{', ..] => TextureKind::Fence,
            name if name[..3].eq_ignore_ascii_case(b"sky") => TextureKind::Sky,
            _ => TextureKind::Wall,
        }
    }

    /// For a frame of an animation: whether it is of the alternate series (`+a` to `+j` rather
    /// than `+0` to `+9`), its place there, and the name that the frames share.
    pub fn animation(&self) -> Option<(bool, u8, &[u8])> {
        let [b'+', frame, family @ ..] = self.name() else { return None };
        match frame.to_ascii_lowercase() {
            digit @ b'0'..=b'9' => Some((false, digit - b'0', family)),
            letter @ b'a'..=b'j' => Some((true, letter - b'a', family)),
            _ => None,
        }
    }
}
