//! The little-endian words of a file that a test alters.

/// The word at an offset.
pub fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize
}

/// Changes the word at an offset.
pub fn set_word(bytes: &mut [u8], at: usize, value: usize) {
    bytes[at..][..4].copy_from_slice(&(value as u32).to_le_bytes());
}
