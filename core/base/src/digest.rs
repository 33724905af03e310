/// A 64-bit hash for megabytes at a time, which costs the PSP one multiplication for each word.
///
/// Each word goes through a round that can be undone, so two texts that differ within one word never
/// have the same digest. It is no defence against someone who wants a collision.
#[derive(Clone, Copy, Debug)]
pub struct Digest([u32; 2]);

impl Digest {
    /// Odd, so that the product's low half gives the factor back.
    const MULTIPLIER: u64 = 0xd256_d193;

    /// The digest of nothing.
    pub const fn new() -> Self {
        Self([0x243f_6a88, 0x85a3_08d3])
    }

    /// Takes in one word.
    #[inline]
    #[must_use]
    pub const fn word(self, word: u32) -> Self {
        let product = (self.0[0] ^ word) as u64 * Self::MULTIPLIER;
        Self([(product >> 32) as u32 ^ self.0[1], product as u32])
    }

    /// Takes in some words.
    #[inline(never)]
    #[must_use]
    pub fn words(self, words: &[u32]) -> Self {
        let (blocks, rest) = words.as_chunks::<16>();
        let add = |digest: Self, &word: &u32| digest.word(word);
        let digest = blocks.iter().fold(self, |digest, block| block.iter().fold(digest, add));
        rest.iter().fold(digest, add)
    }

    /// Takes in some bytes. A text may come in pieces, if all but the last are whole words.
    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let (whole, rest) = bytes.as_chunks::<4>();
        let digest = match bytemuck::try_cast_slice(whole) {
            Ok(words) => self.words(words),
            Err(_) => whole.iter().fold(self, |all, &word| all.word(u32::from_le_bytes(word))),
        };
        match rest {
            [] => digest,
            _ => digest.word(rest.iter().rev().fold(1, |word, &byte| word << 8 | u32::from(byte))),
        }
    }

    /// The digest so far. Each half depends on every word.
    pub fn finish(self) -> [u32; 2] {
        self.words(&[0; 3]).0
    }
}

impl Default for Digest {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn neither_alignment_nor_pieces_make_a_difference() {
        let text: [u8; 203] = core::array::from_fn(|at| (at * 7) as u8);
        let whole = Digest::new().bytes(&text).finish();
        for shift in 0..4 {
            let mut shifted = [0; 210];
            shifted[shift..][..text.len()].copy_from_slice(&text);
            let (first, last) = shifted[shift..][..text.len()].split_at(68);
            assert_eq!(Digest::new().bytes(first).bytes(last).finish(), whole);
        }
    }

    #[test]
    fn texts_that_differ_in_two_bits_or_in_length_have_different_digests() {
        let mut seen = HashSet::new();
        for (first, second) in (0..320).flat_map(|first| (0..=first).map(move |n| (first, n))) {
            let mut text = [0u8; 40];
            [first, second].into_iter().for_each(|bit| text[bit / 8] |= 1 << (bit % 8));
            assert!(seen.insert(Digest::new().bytes(&text).finish()), "{first} {second}");
        }
        assert!((0..=40).all(|len| seen.insert(Digest::new().bytes(&[0; 40][..len]).finish())));
    }
}
