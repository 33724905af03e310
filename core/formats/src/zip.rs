//! As much of a zip archive as it takes to get one file out of the 2021 release's `QuakeEX.kpf`.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags};

use crate::FormatError;

/// The bytes at an archive's end in which its directory's place is given, unless it has a long comment.
pub const TAIL_LEN: usize = 1024;
/// The bytes of the header before each file's name and data.
pub const LOCAL_HEADER_LEN: usize = 30;

const DAMAGED: FormatError = FormatError::NotA("a zip archive");

/// A file in an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// Where its local header is.
    pub offset: u32,
    /// Its bytes in the archive.
    pub packed_len: u32,
    /// Its bytes once unpacked.
    pub len: u32,
    is_stored: bool,
}

fn number<const N: usize>(bytes: &[u8], at: usize) -> Result<u32, FormatError> {
    let bytes = bytes.get(at..at + N).ok_or(DAMAGED)?;
    Ok(bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
}

/// The offset and length of the directory, from an archive's last bytes.
pub fn directory(tail: &[u8]) -> Result<[u32; 2], FormatError> {
    let end = tail.windows(4).rposition(|it| it == b"PK\x05\x06").ok_or(DAMAGED)?;
    Ok([number::<4>(tail, end + 16)?, number::<4>(tail, end + 12)?])
}

/// Looks a name up in the directory, in any case.
pub fn find(mut directory: &[u8], wanted: &[u8]) -> Result<Option<Member>, FormatError> {
    const NAME: usize = 46;
    while directory.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| number::<2>(directory, at).map(|it| it as usize));
        let (entry, rest) =
            directory.split_at_checked(NAME + name? + extra? + comment?).ok_or(DAMAGED)?;
        if entry[NAME..][..name?].eq_ignore_ascii_case(wanted) {
            let [packed_len, len, offset] = [20, 24, 42].map(|at| number::<4>(entry, at));
            let is_stored = number::<2>(entry, 10)? == 0;
            return Ok(Some(Member {
                offset: offset?,
                packed_len: packed_len?,
                len: len?,
                is_stored,
            }));
        }
        directory = rest;
    }
    Ok(None)
}

impl Member {
    /// Where its data is, given its local header.
    pub fn data_offset(&self, header: &[u8]) -> Result<u32, FormatError> {
        let before = LOCAL_HEADER_LEN as u32 + number::<2>(header, 26)? + number::<2>(header, 28)?;
        self.offset.checked_add(before).ok_or(DAMAGED)
    }

    /// Fills [`Member::len`] bytes from its data.
    #[inline(never)] // The decompressor takes 11 KiB of stack.
    pub fn unpack(&self, data: &[u8], into: &mut [u8]) -> Result<(), FormatError> {
        if self.is_stored && data.len() == into.len() {
            into.copy_from_slice(data);
            return Ok(());
        }
        let flags = inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        let (status, _, len) = decompress(&mut DecompressorOxide::new(), data, into, 0, flags);
        FormatError::unless(
            status == TINFLStatus::Done && len == into.len(),
            "a file in it cannot be unpacked",
        )
    }
}
