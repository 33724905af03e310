/// A 64-bit hash for megabytes at a time, which costs the PSP one multiplication for eight bytes.
/// The usual ones take several, or need 64-bit registers. It is no defence against someone who wants
/// a collision.
#[derive(Clone, Copy, Debug)]
pub struct Digest([u32; 2]);

impl Digest {
    /// The digest of nothing.
    pub const fn new() -> Self {
        Self([0x243f_6a88, 0x85a3_08d3])
    }

    /// Each factor goes on beside their product, so that neither is lost if the other is zero.
    #[inline]
    const fn pair(self, [first, second]: [u32; 2]) -> Self {
        let (a, b) = (self.0[0].wrapping_add(first), self.0[1].wrapping_add(second));
        let product = a as u64 * b as u64;
        Self([product as u32 ^ b, (product >> 32) as u32 ^ a])
    }

    /// Takes in one word.
    #[must_use]
    pub const fn word(self, word: u32) -> Self {
        self.pair([word, 0x9e37_79b1])
    }

    /// Takes in some words.
    #[inline(never)]
    #[must_use]
    pub fn words(self, words: &[u32]) -> Self {
        let (pairs, odd) = words.as_chunks::<2>();
        let (blocks, pairs) = pairs.as_chunks::<16>();
        let add = |digest: Self, pairs: &[[u32; 2]]| pairs.iter().copied().fold(digest, Self::pair);
        let digest = add(blocks.iter().fold(self, |digest, block| add(digest, block)), pairs);
        odd.iter().copied().fold(digest, Self::word)
    }

    /// Takes in some bytes. A text may come in pieces, if all but the last are multiples of eight.
    #[inline(never)]
    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let (pairs, rest) = bytes.as_chunks::<8>();
        let add = |digest: Self, pair| digest.pair(bytemuck::cast::<[u8; 8], _>(pair));
        let digest = match bytemuck::try_cast_slice(pairs) {
            Ok(words) => self.words(words),
            Err(_) => pairs.iter().copied().fold(self, add),
        };
        rest.iter().map(|&byte| byte.into()).fold(digest, Self::word)
    }

    /// The digest so far. Each half depends on every word.
    pub fn finish(self) -> [u32; 2] {
        self.words(&[0; 6]).0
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
            let (first, last) = shifted[shift..][..text.len()].split_at(72);
            assert_eq!(Digest::new().bytes(first).bytes(last).finish(), whole);
        }
    }

    #[test]
    fn an_early_change_outlasts_megabytes_of_sameness() {
        for filler in [0, u32::MAX] {
            let text = std::vec![filler; 1 << 19];
            let digests = (0..16).map(|first| Digest::new().word(first).words(&text).finish());
            assert_eq!(digests.collect::<HashSet<_>>().len(), 16);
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
