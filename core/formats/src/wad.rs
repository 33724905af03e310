//! WAD2 archives, such as `gfx.wad` with the font and the status bar's pictures, and WAD3, in
//! which a GoldSrc level's textures may be.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use crate::FormatError;
use crate::cursor::{Cursor, records};
use crate::picture::Picture;

/// The kind of a WAD3's lumps that are textures.
pub const WAD3_TEXTURE: u8 = b'C';

/// What a WAD's directory says of a lump.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    offset: u32,
    stored_len: u32,
    len: u32,
    kind: u8,
    compression: u8,
    padding: [u8; 2],
    name: [u8; 16],
}

impl Entry {
    /// The lump's name, if it is a WAD3's texture.
    pub fn texture_name(&self) -> Option<&[u8]> {
        (self.kind == WAD3_TEXTURE).then(|| until_nul(&self.name))
    }

    /// Whether it is the texture of a name, in any case.
    pub fn is_texture(&self, name: &[u8]) -> bool {
        self.texture_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    /// Where the lump starts and ends, if a file of this length holds it.
    pub fn place(&self, file_len: u32) -> Result<[u32; 2], FormatError> {
        let end = FormatError::within("lumps", self.offset, self.stored_len, file_len)?;
        FormatError::unless(self.compression == 0, "a lump is compressed")?;
        Ok([self.offset, end])
    }
}

/// The start of a WAD, for one that is too big to read whole.
#[derive(Clone, Copy)]
pub struct Header {
    /// Whether it is a WAD3, whose pictures have palettes of their own.
    pub is_wad3: bool,
    /// The offset of its directory, which is inside the file.
    pub directory: u32,
    /// The number of entries there.
    pub entries: usize,
}

impl Header {
    /// The header's size in a file.
    pub const SIZE: usize = 12;

    /// Checks the start of a file of `file_len` bytes.
    pub fn parse(start: &[u8], file_len: u32) -> Result<Self, FormatError> {
        let is_wad3 = start.starts_with(b"WAD3");
        if !is_wad3 && !start.starts_with(b"WAD2") {
            return Err(FormatError::NotA("a WAD2 or WAD3 file"));
        }
        let [_, entries, directory] = Cursor::new(start).record::<[u32; 3]>("header fields")?;
        FormatError::within("lumps", 0, directory, file_len)?;
        let len = entries.saturating_mul(size_of::<Entry>() as u32);
        FormatError::within("directory entries", directory, len, file_len)?;
        Ok(Self { is_wad3, directory, entries: entries as usize })
    }
}

/// The files in a level's `wad` key, without the folders that its author had them in.
pub fn named_in(key: &[u8]) -> impl Iterator<Item = &[u8]> {
    let paths = key.split(|&byte| byte == b';');
    let names = paths.filter_map(|path| path.rsplit(|byte| b"/\\:".contains(byte)).next());
    names.map(<[u8]>::trim_ascii).filter(|name| !name.is_empty())
}

/// A WAD whose lumps all lie within it.
#[derive(Clone, Copy)]
pub struct Wad<'a> {
    bytes: &'a [u8],
    directory: &'a [u8],
}

impl<'a> Wad<'a> {
    /// Checks a whole file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let header = Header::parse(bytes, bytes.len() as u32)?;
        let directory = &bytes[header.directory as usize..][..header.entries * size_of::<Entry>()];
        for entry in records::<Entry>(directory) {
            entry.place(bytes.len() as u32)?;
        }
        Ok(Self { bytes, directory })
    }

    /// Shows `visit` each lump's name, kind and bytes.
    pub fn for_each_lump(&self, mut visit: impl FnMut(&[u8], u8, &'a [u8])) {
        for entry in records::<Entry>(self.directory) {
            visit(until_nul(&entry.name), entry.kind, self.bytes_of(&entry));
        }
    }

    fn bytes_of(&self, entry: &Entry) -> &'a [u8] {
        &self.bytes[entry.offset as usize..][..entry.stored_len as usize]
    }

    /// The first lump with a name, in any case.
    pub fn lump(&self, name: &[u8]) -> Option<&'a [u8]> {
        records::<Entry>(self.directory)
            .find(|entry| until_nul(&entry.name).eq_ignore_ascii_case(name))
            .map(|entry| self.bytes_of(&entry))
    }

    /// The console's 16 by 16 characters, which are bare pixels with index 0 clear.
    pub fn font(&self) -> Result<Picture<'a>, FormatError> {
        let pixels = self.lump(b"conchars").and_then(|lump| lump.get(..128 * 128));
        let pixels = pixels.ok_or(FormatError::Damaged("it has no font (CONCHARS)"))?;
        Ok(Picture { width: 128, height: 128, pixels })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_base_names_of_an_authors_paths_count() {
        let key = br"\sierra\valve\halflife.wad;;/home/a b/My.WAD; c:dust.wad;";
        assert!(named_in(key).eq([&b"halflife.wad"[..], b"My.WAD", b"dust.wad"]));
    }
}
