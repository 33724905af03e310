//! Why a program does not load, and reading it as the loader does.

use std::fmt;

/// A rule of the loader that a program breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// Something that the loader reads as words is at this offset, which is an address error.
    Misaligned(&'static str, u32),
    /// Something is not within the file or the program.
    OutOfBounds(&'static str, u32),
    /// A relocation has a type that the loader refuses.
    RelocationType(u32),
    /// An import that the model lacks, by its name, library and number.
    UnknownImport(String),
    /// Anything else, in words.
    Refused(&'static str),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Misaligned(what, at) => {
                write!(f, "its {what} is at {at:#x}, and the loader needs a multiple of four")
            }
            Self::OutOfBounds(what, at) => write!(f, "its {what} at {at:#x} is out of bounds"),
            Self::RelocationType(kind) => write!(f, "it has a relocation of type {kind}"),
            Self::UnknownImport(import) => write!(f, "it imports {import}, which is unknown"),
            Self::Refused(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for LoadError {}

/// Ends the load unless a rule holds.
pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), LoadError> {
    if holds { Ok(()) } else { Err(LoadError::Refused(otherwise)) }
}

/// A file or an image, whose first byte is at the offset or address `start`.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) start: u32,
}

impl<'a> Bytes<'a> {
    pub(super) fn get(self, what: &'static str, at: u32, len: u32) -> Result<&'a [u8], LoadError> {
        let rest = self.bytes.get(at.wrapping_sub(self.start) as usize..);
        rest.and_then(|rest| rest.get(..len as usize)).ok_or(LoadError::OutOfBounds(what, at))
    }

    /// Reads a record in place, as the loader does.
    pub(super) fn words<const N: usize>(
        self,
        what: &'static str,
        at: u32,
    ) -> Result<[u32; N], LoadError> {
        if !at.is_multiple_of(4) {
            return Err(LoadError::Misaligned(what, at));
        }
        Ok(bytemuck::pod_read_unaligned(self.get(what, at, 4 * N as u32)?))
    }

    /// Reads `count` records that follow each other.
    pub(super) fn table<const N: usize>(
        self,
        what: &'static str,
        at: u32,
        count: u32,
    ) -> Result<Vec<[u32; N]>, LoadError> {
        (0..count).map(|index| self.words(what, at.wrapping_add(4 * N as u32 * index))).collect()
    }

    pub(super) fn text(self, what: &'static str, at: u32) -> Result<String, LoadError> {
        let rest = self.bytes.get(at.wrapping_sub(self.start) as usize..).unwrap_or_default();
        let text = std::ffi::CStr::from_bytes_until_nul(rest);
        Ok(text.or(Err(LoadError::OutOfBounds(what, at)))?.to_string_lossy().into())
    }
}
