//! The word that starts every datagram: flags in its high half, and the datagram's length in its low.

use crate::NetError;

/// Part of a reliable message.
pub(crate) const FRAGMENT: u16 = 1;
pub(crate) const ACKNOWLEDGEMENT: u16 = 2;
pub(crate) const LAST_FRAGMENT: u16 = FRAGMENT | 8;
pub(crate) const UNRELIABLE: u16 = 0x10;
pub(crate) const CONTROL: u16 = 0x8000;

/// The header of a datagram in which `len` bytes follow it.
pub(crate) fn header(flags: u16, len: usize) -> [u8; 4] {
    (u32::from(flags) << 16 | (len + 4) as u32).to_be_bytes()
}

/// A datagram's flags, and what follows its header.
pub(crate) fn split(datagram: &[u8]) -> Result<(u16, &[u8]), NetError> {
    let (&header, rest) = datagram.split_first_chunk().ok_or(NetError::Malformed)?;
    let word = u32::from_be_bytes(header);
    let is_whole = usize::from(word as u16) == datagram.len();
    if is_whole { Ok(((word >> 16) as u16, rest)) } else { Err(NetError::Malformed) }
}
