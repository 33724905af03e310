//! The texture lump: a count, that many offsets, and at each a header and four mip levels.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use crate::FormatError;
use crate::picture::{Palette, checked_size};

/// The most textures in a level.
pub const MAX_TEXTURES: usize = 1024;

/// The textures that GoldSrc never draws.
const HIDDEN: [&str; 7] = ["aaatrigger", "null", "clip", "origin", "hint", "skip", "bevel"];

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
    /// Only for a GoldSrc level's compiler and editor (`aaatrigger`).
    Hidden,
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
    /// From one of Quake 64's, which has a word more, and that word: its texels are shown twice so many
    /// times as large, unless it is 0.
    pub fn of_quake64(words: [u32; 11]) -> (Self, u32) {
        let [a, b, c, d, width, height, shift, ..] = words;
        let (name, mips) = (bytemuck::cast([a, b, c, d]), [size_of_val(&words) as u32, 0, 0, 0]);
        (Self { name, width, height, mips }, shift)
    }

    /// Checks a header that is `offset` bytes into a file, in a lump that ends at `lump_end`.
    pub fn check(&self, offset: u32, lump_end: u32) -> Result<(), FormatError> {
        let (width, height) = checked_size(self.width, self.height)?;
        let pixels = offset.saturating_add(self.mips[0]);
        let fits = FormatError::within("textures", pixels, (width * height) as u32, lump_end);
        FormatError::unless(self.mips[0] == 0 || fits.is_ok(), "a texture's pixels are missing")
    }

    /// The same for a GoldSrc texture that has pixels, and so all its mips and a palette. Returns its
    /// length in the file.
    pub fn check_with_palette(&self, offset: u32, lump_end: u32) -> Result<u32, FormatError> {
        self.check(offset, lump_end)?;
        let len = self.palette_offset().saturating_add(size_of::<Palette>() as u32);
        let is_inside = |(level, start): (u32, u32)| {
            start != 0 && start.saturating_add(self.mip_len(level)) <= len
        };
        let is_whole =
            offset.saturating_add(len) <= lump_end && (0..).zip(self.mips).all(is_inside);
        FormatError::unless(is_whole, "a texture's mips or palette are missing").map(|()| len)
    }

    /// Where a GoldSrc texture's colours are, from the header's start: after its last mip and their
    /// count.
    pub fn palette_offset(&self) -> u32 {
        self.mips[3].saturating_add(self.mip_len(3) + 2)
    }

    fn mip_len(&self, level: u32) -> u32 {
        (self.width >> level) * (self.height >> level)
    }

    /// Its name.
    pub fn name(&self) -> &[u8] {
        until_nul(&self.name)
    }

    fn starts_with(&self, start: &str) -> bool {
        self.name[..start.len()].eq_ignore_ascii_case(start.as_bytes())
    }

    /// How it is drawn in a Quake level, or else in a GoldSrc one.
    pub fn kind(&self, is_goldsrc: bool) -> TextureKind {
        let is = |name: &&str| self.name().eq_ignore_ascii_case(name.as_bytes());
        match self.name {
            _ if is_goldsrc && HIDDEN.iter().any(is) => TextureKind::Hidden,
            _ if is_goldsrc && (self.starts_with("!") || self.starts_with("water")) => {
                TextureKind::Liquid
            }
            [b'*', ..] => TextureKind::Liquid,
            [b'{', ..] => TextureKind::Fence,
            _ if self.starts_with("sky") => TextureKind::Sky,
            _ => TextureKind::Wall,
        }
    }

    /// Which liquid it is, if it is one: 0 for water, 1 slime, 2 lava and 3 a teleporter.
    pub fn liquid(&self) -> usize {
        let kinds = [("*slime", 1), ("*lava", 2), ("!lava", 2), ("*tele", 3)];
        kinds.iter().find(|(start, _)| self.starts_with(start)).map_or(0, |&(_, kind)| kind)
    }

    /// For one of GoldSrc's random tiles, `-0` to `-9`: its number, and the name that they share.
    pub fn tile(&self) -> Option<(u8, &[u8])> {
        let [b'-', digit @ b'0'..=b'9', family @ ..] = self.name() else { return None };
        Some((digit - b'0', family))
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
