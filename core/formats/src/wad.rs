//! WAD2 archives, such as `gfx.wad` with the font and the status bar's pictures.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use crate::FormatError;
use crate::cursor::{Cursor, records};
use crate::picture::Picture;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    offset: u32,
    stored_len: u32,
    len: u32,
    kind: u8,
    compression: u8,
    padding: [u8; 2],
    name: [u8; 16],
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
        if !bytes.starts_with(b"WAD2") {
            return Err(FormatError::NotA("a WAD2 file"));
        }
        let [_, count, offset] = Cursor::new(bytes).record::<[u32; 3]>("header fields")?;
        let mut cursor = Cursor::new(bytes);
        cursor.skip(offset, "lumps")?;
        let directory = cursor.array::<Entry>(count, "directory entries")?;
        for entry in records::<Entry>(directory) {
            FormatError::within("lumps", entry.offset, entry.stored_len, bytes.len() as u32)?;
            FormatError::unless(entry.compression == 0, "a lump is compressed")?;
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
