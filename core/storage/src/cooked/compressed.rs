//! The form of a level's long entries, which a Memory Stick reads more slowly than a PSP expands.
//!
//! Each [`BLOCK_LEN`] bytes become a word with a length, an LZ4 block of that length, and zeros up to
//! a multiple of eight bytes. Those that LZ4 does not shorten stay as they are.

use temblor_base::{Digest, File, MAX_REFILL_LEN, Platform};

/// As long as a PSP's data cache, which then holds whatever a block repeats.
const BLOCK_LEN: usize = 16 << 10;
const HEAD_LEN: usize = size_of::<u32>();
/// A digest can be taken in pieces of such lengths.
const ALIGN: usize = 8;
/// The most that a block's head and padding add.
const MAX_OVERHEAD: usize = HEAD_LEN + ALIGN - 1;

/// The most that so many bytes take once compressed.
pub(super) fn max_len(len: usize) -> usize {
    len + len.div_ceil(BLOCK_LEN) * MAX_OVERHEAD
}

/// Gives `take` each block of the compressed form of some bytes.
#[inline(never)] // The block and LZ4's table are on the stack.
pub(super) fn compress<E>(
    bytes: &[u8],
    mut take: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut block = [0; MAX_OVERHEAD + lz4_flex::block::get_maximum_output_size(BLOCK_LEN)];
    bytes.chunks(BLOCK_LEN).try_for_each(|plain| {
        let (head, body) = block.split_at_mut(HEAD_LEN);
        let shortened = lz4_flex::block::compress_into(plain, body).ok();
        let len = shortened.filter(|&len| len < plain.len()).unwrap_or_else(|| {
            body[..plain.len()].copy_from_slice(plain);
            plain.len()
        });
        head.copy_from_slice(&(len as u32).to_le_bytes());
        block[HEAD_LEN + len..padded(len)].fill(0);
        take(&block[..padded(len)])
    })
}

/// Fills `into` from the `len` bytes at `offset`, and gives their digest if they are such a form. Each
/// piece is expanded while the storage reads the next.
#[inline(never)] // The pieces are on the stack.
pub(super) fn read(
    platform: &mut dyn Platform,
    (file, mut offset, len): (File, u32, u32),
    into: &mut [u8],
) -> Option<Digest> {
    let mut words = [0_u32; (MAX_REFILL_LEN + BLOCK_LEN + ALIGN) / 4];
    let room: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
    let (end, mut digest) = (offset + len, Digest::new());
    let (mut places, mut unfinished) = (into.chunks_mut(BLOCK_LEN), 0);
    while offset < end {
        let piece_len = MAX_REFILL_LEN.min((end - offset) as usize);
        let piece = room.get_mut(unfinished..unfinished + piece_len)?;
        platform.read(file, offset, piece).ok()?;
        offset += piece_len as u32;
        if offset < end {
            platform.read_ahead(file, offset..end);
        }
        digest = digest.bytes(piece);
        let held = unfinished + piece_len;
        unfinished = expand(&room[..held], &mut places)?;
        room.copy_within(held - unfinished..held, 0);
    }
    (unfinished == 0 && places.next().is_none()).then_some(digest)
}

/// Expands each whole block into the next place, and says how many bytes are left over.
fn expand<'a>(mut bytes: &[u8], places: &mut impl Iterator<Item = &'a mut [u8]>) -> Option<usize> {
    while let Some((&head, rest)) = bytes.split_first_chunk() {
        let len = Some(u32::from_le_bytes(head) as usize).filter(|&len| len <= BLOCK_LEN)?;
        let Some(later) = bytes.get(padded(len)..) else { break };
        let (body, place) = (&rest[..len], places.next()?);
        if len == place.len() {
            place.copy_from_slice(body);
        } else if lz4_flex::block::decompress_into(body, place).ok()? != place.len() {
            return None;
        }
        bytes = later;
    }
    Some(bytes.len())
}

/// The bytes that a block with a body of this length takes.
fn padded(len: usize) -> usize {
    (HEAD_LEN + len).next_multiple_of(ALIGN)
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec;
    use std::vec::Vec;

    use temblor_base::Path;
    use temblor_testkit::MemoryPlatform;

    use super::*;

    /// Stretches of noise, which do not shrink, among stretches that repeat.
    fn sample(len: usize) -> Vec<u8> {
        let noise = |at: usize| Digest::new().word(at as u32).finish()[0] as u8;
        (0..len).map(|at| if at / 40_000 % 2 == 0 { noise(at) } else { noise(at % 7) }).collect()
    }

    fn compressed(bytes: &[u8]) -> Vec<u8> {
        let mut stored = Vec::new();
        compress(bytes, |block| {
            stored.extend(block);
            Ok::<_, ()>(())
        })
        .unwrap();
        stored
    }

    fn expanded(stored: &[u8], len: usize) -> Option<(Vec<u8>, [u32; 2])> {
        let (platform, mut bytes) = (&mut MemoryPlatform::default(), vec![0; len]);
        platform.put("a", [b"odd", stored].concat());
        let file = platform.open(Path::Data(b"a")).unwrap();
        let digest = read(platform, (file, 3, stored.len() as u32), &mut bytes)?;
        Some((bytes, digest.finish()))
    }

    #[test]
    fn bytes_of_any_length_come_back_with_the_digest_of_what_is_stored() {
        for len in [1, BLOCK_LEN - 1, BLOCK_LEN, BLOCK_LEN + 1, 2 * BLOCK_LEN, 200_001] {
            let (bytes, stored) = (sample(len), compressed(&sample(len)));
            assert!(stored.len() <= max_len(len));
            assert!(expanded(&stored, len) == Some((bytes, Digest::new().bytes(&stored).finish())));
        }
        assert!(compressed(&sample(160_000)).len() < 81_000);
    }

    #[test]
    fn a_form_that_is_cut_or_of_another_length_is_refused() {
        let (len, stored) = (150_000, compressed(&sample(150_000)));
        assert!(
            [len - 1, len + 1, len + BLOCK_LEN].iter().all(|&it| expanded(&stored, it).is_none())
        );
        assert!((0..stored.len()).step_by(4001).all(|end| expanded(&stored[..end], len).is_none()));
        assert!(expanded(&[0xff; 64], len).is_none());
    }
}
