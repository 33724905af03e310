//! Light in colour: a GoldSrc or Quake 64 level's own, and the `.lit` file beside a Quake level.

/// The bytes of a `.lit` file that come before its samples.
pub const LIT_HEADER: [u8; 8] = *b"QLIT\x01\0\0\0";

/// Whether a `.lit` file, of which `start` has been read, colours a level with so many samples.
pub fn is_lit_for(start: &[u8], file_len: u32, samples: usize) -> bool {
    start.starts_with(&LIT_HEADER) && file_len as usize == LIT_HEADER.len() + 3 * samples
}

/// One channel of a GoldSrc sample on Quake's scale, where 128 shows a texture as it is. GoldSrc's
/// range goes less far above that, and it lifts the shadows.
#[inline]
pub fn from_goldsrc(level: u8) -> u8 {
    level - (u32::from(level) * u32::from(level) / 768) as u8
}

/// The red, green and blue of one of Quake 64's samples, which has 5, 5 and 6 bits from its top down.
pub fn from_quake64(sample: [u8; 2]) -> [u8; 3] {
    let bits = u16::from_be_bytes(sample);
    [bits >> 11 << 3, (bits >> 6 & 31) << 3, (bits & 63) << 2].map(|level| level as u8)
}

/// Turns a Quake 64 level's light lump into the brightness of each sample.
pub fn quake64_greys(lump: &[u8], greys: &mut [u8]) {
    greys
        .iter_mut()
        .zip(lump.as_chunks().0)
        .for_each(|(to, &it)| *to = brightness(from_quake64(it)));
}

fn brightness(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    ((5 * red + 9 * green + 2 * blue) / 16) as u8
}

/// Turns a GoldSrc level's light lump into the brightness of each sample.
pub fn goldsrc_greys(lump: &[u8], greys: &mut [u8]) {
    greys
        .iter_mut()
        .zip(lump.as_chunks().0)
        .for_each(|(to, &it)| *to = from_goldsrc(brightness(it)));
}
