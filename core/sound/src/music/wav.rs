//! A WAV file, a block at a time.

use core::ops::Range;

use temblor_formats::FormatError;
use temblor_formats::wav::Wav;
use temblor_world::{Assets, Cause, Source};

use super::reel::Reel;
use super::track::{Block, Layout};

/// The most chunks that may come before the samples.
const MAX_CHUNKS: usize = 32;
/// The bytes of the longest format chunk, the extensible one.
const FORMAT_LEN: usize = 40;
const RIFF_LEN: usize = 12;
const CHUNK_HEADER_LEN: usize = 8;

/// How a WAV's samples are stored.
#[derive(Clone, Copy)]
pub(super) struct Pcm {
    width: usize,
    channels: usize,
}

impl Pcm {
    /// Finds the samples, without reading them or the chunks that say nothing of them.
    pub(super) fn open(source: &Source, assets: &mut Assets<'_>) -> Result<(Self, Layout), Cause> {
        // The same file with its format and no samples, which is small enough to parse.
        let mut bare = [0; RIFF_LEN + 2 * CHUNK_HEADER_LEN + FORMAT_LEN];
        let (riff, chunks) = bare.split_at_mut(RIFF_LEN);
        assets.read_up_to(source, 0, riff)?;
        chunks[..4].copy_from_slice(b"data");
        let format = &mut chunks[CHUNK_HEADER_LEN..];

        let (mut at, mut data) = (RIFF_LEN as u32, None);
        for chunk in 0.. {
            let mut header = [0; CHUNK_HEADER_LEN];
            let start = at.saturating_add(CHUNK_HEADER_LEN as u32);
            if start > source.size() {
                break;
            }
            if chunk == MAX_CHUNKS {
                return Err(FormatError::Unsupported("a WAV of over 32 chunks").into());
            }
            assets.read(source, at, &mut header)?;
            let [name @ .., a, b, c, d] = header;
            let len = u32::from_le_bytes([a, b, c, d]);
            if name == *b"fmt " {
                assets.read_up_to(source, at, format)?;
            } else if name == *b"data" {
                data = Some((start, len));
                break;
            }
            at = start.saturating_add(len).saturating_add(len % 2);
        }

        let Wav { rate, width, channels, .. } = Wav::parse(&bare)?;
        let (start, claimed) = data.ok_or(FormatError::Damaged("it has no samples"))?;
        let len = claimed.min(source.size() - start);
        // A program that writes to a pipe cannot know the length, and claims the most there is.
        let flaw = FormatError::within("samples", start, claimed, source.size()).err();
        let lap = start..start + len - len % (width * channels) as u32;
        Ok((Self { width, channels }, Layout { rate, lap, flaw: flaw.filter(|_| claimed != !0) }))
    }

    /// Converts the next samples, and says which of `block` they are. `None` if none has arrived.
    pub(super) fn decode(self, reel: &mut Reel, block: &mut Block) -> Option<Range<usize>> {
        let Self { width, channels } = self;
        let stride = width * channels;
        let bytes = reel.peek(block.len() * stride)?;
        let sample = |bytes: &[u8]| match *bytes {
            [.., low, high] => i16::from_le_bytes([low, high]),
            [byte] => (i16::from(byte) - 128) << 8,
            [] => 0,
        };
        for (frame, bytes) in block.iter_mut().zip(bytes.chunks_exact(stride)) {
            *frame = [sample(&bytes[..width]), sample(&bytes[stride - width..])];
        }
        let len = bytes.len();
        reel.advance(len);
        Some(0..len / stride)
    }
}
