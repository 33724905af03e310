//! PAK archives: a header, the files end to end, and a directory.

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use crate::FormatError;
use crate::cursor::Cursor;

/// Where a PAK keeps its directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The directory's offset.
    pub directory: u32,
    /// The number of [`Entry`] records there.
    pub entries: usize,
}

impl Header {
    /// The header's size in a file.
    pub const SIZE: usize = 12;

    /// Reads the start of a file of `file_len` bytes.
    pub fn parse(start: &[u8], file_len: u32) -> Result<Self, FormatError> {
        match start {
            [b'P', b'A', b'C', b'K', ..] => {}
            [b'P', b'K', ..] => return Err(FormatError::Unsupported("a PK3 or ZIP archive")),
            _ => return Err(FormatError::NotA("a PAK file")),
        }
        let [_, directory, size] = Cursor::new(start).record::<[u32; 3]>("header fields")?;
        FormatError::within("directory entries", directory, size, file_len)?;
        Ok(Self { directory, entries: size as usize / size_of::<Entry>() })
    }
}

/// One file of a PAK.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    name: [u8; 56],
    /// Where its bytes start in the PAK.
    pub offset: u32,
    /// How many there are.
    pub len: u32,
}

impl Entry {
    /// The most bytes in a name that any engine can read.
    pub const MAX_NAME_LEN: usize = 55;

    /// An entry with as much of a name as fits.
    pub fn new(name: &[u8], offset: u32, len: u32) -> Self {
        let mut entry = Self { name: [0; _], offset, len };
        entry.name[..Self::MAX_NAME_LEN].iter_mut().zip(name).for_each(|(to, from)| *to = *from);
        entry
    }

    /// Its path, such as `maps/e1m1.bsp`.
    pub fn name(&self) -> &[u8] {
        until_nul(&self.name)
    }

    /// Whether its path is `name`, in any case.
    #[inline]
    pub fn is(&self, name: &[u8]) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// Checks that the entry lies within a PAK of `file_len` bytes.
    pub fn check(&self, file_len: u32) -> Result<(), FormatError> {
        FormatError::within("files", self.offset, self.len, file_len).map(drop)
    }
}
