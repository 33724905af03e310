//! A WAV file, a block at a time.

use core::ops::Range;

use temblor_formats::FormatError;
use temblor_formats::wav::{self, Wav};
use temblor_resources::Assets;
use temblor_storage::{Cause, Source};

use super::stream::StreamBuffer;
use super::track::{Block, Layout, Search};

/// The most chunks that may come before the samples.
const MAX_CHUNKS: usize = 32;
/// The bytes of the longest format chunk, the extensible one.
const FORMAT_LEN: usize = 40;
const RIFF_LEN: usize = 12;
const CHUNK_HEADER_LEN: usize = 8;

/// The bytes of a file with a format and no samples.
pub(super) const BARE_LEN: usize = RIFF_LEN + 2 * CHUNK_HEADER_LEN + FORMAT_LEN;

/// How a WAV's samples are stored.
#[derive(Clone, Copy)]
pub(super) struct Pcm {
    width: usize,
    is_float: bool,
    channels: usize,
}

impl Pcm {
    /// Finds the samples, without reading them or the chunks that say nothing of them.
    pub(super) fn open(
        source: &Source,
        assets: &mut Assets<'_>,
        (search, stream): (&mut Search, &mut StreamBuffer),
    ) -> Result<(Self, Layout), Cause> {
        if search.hops == 0 {
            let riff = stream.look(assets, source, 0, RIFF_LEN)?;
            search.bare[..riff.len()].copy_from_slice(riff);
            search.bare[RIFF_LEN..][..4].copy_from_slice(b"data");
            search.hop_to(RIFF_LEN as u32);
        }
        let mut data = None;
        while data.is_none() {
            let chunk = stream.look(assets, source, search.at, CHUNK_HEADER_LEN + FORMAT_LEN)?;
            let Some(&[name @ .., a, b, c, d]) = chunk.first_chunk::<CHUNK_HEADER_LEN>() else {
                break;
            };
            if search.hops > MAX_CHUNKS {
                return Err(FormatError::Unsupported("a WAV of over 32 chunks").into());
            }
            let (start, len) =
                (search.at + CHUNK_HEADER_LEN as u32, u32::from_le_bytes([a, b, c, d]));
            if name == *b"fmt " {
                search.bare[RIFF_LEN + CHUNK_HEADER_LEN..][..chunk.len()].copy_from_slice(chunk);
            }
            data = (name == *b"data").then_some((start, len));
            search.hop_to(start.saturating_add(len).saturating_add(len % 2));
        }

        let Wav { rate, width, is_float, channels, .. } = Wav::parse(&search.bare)?;
        let (start, claimed) = data.ok_or(FormatError::Damaged("it has no samples"))?;
        let len = claimed.min(source.size() - start);
        // A program that writes to a pipe cannot know the length, and claims the most there is.
        let flaw = FormatError::within("samples", start, claimed, source.size()).err();
        let lap = start..start + len - len % (width * channels) as u32;
        Ok((
            Self { width, is_float, channels },
            Layout { rate, lap, flaw: flaw.filter(|_| claimed != !0) },
        ))
    }

    /// Converts the next samples, and says which of `block` they are. `None` if none has arrived.
    pub(super) fn decode(
        self,
        stream: &mut StreamBuffer,
        block: &mut Block,
    ) -> Option<Range<usize>> {
        let Self { width, is_float, channels } = self;
        let stride = width * channels;
        let bytes = stream.peek(block.len() * stride)?;
        let sample = |bytes: &[u8]| wav::sample(bytes, is_float);
        for (frame, bytes) in block.iter_mut().zip(bytes.chunks_exact(stride)) {
            *frame = [sample(&bytes[..width]), sample(&bytes[stride - width..])];
        }
        let len = bytes.len();
        stream.advance(len);
        Some(0..len / stride)
    }
}
