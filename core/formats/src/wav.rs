//! WAV sounds: uncompressed, at any rate, with an optional loop.

use bytemuck::{Pod, Zeroable};

use crate::FormatError;
use crate::cursor::Cursor;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Format {
    encoding: u16,
    channels: u16,
    rate: u32,
    bytes_per_second: u32,
    frame_len: u16,
    bits: u16,
}

/// A sound whose samples are all there.
#[derive(Clone, Copy, Debug)]
pub struct Wav<'a> {
    /// Frames a second.
    pub rate: u32,
    /// Bytes in a sample: 1 (unsigned), or 2 to 4 (signed).
    pub width: usize,
    /// Whether samples of 4 bytes are floats from −1 to 1.
    pub is_float: bool,
    /// Samples in a frame: 1 or 2.
    pub channels: usize,
    /// Whole frames, up to the end of the loop if there is one. There may be none.
    pub data: &'a [u8],
    /// The frame that playing goes back to, if the sound loops. It is one of the frames.
    pub loop_start: Option<usize>,
}

impl<'a> Wav<'a> {
    /// Checks a whole file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        Self::parse_outline(bytes, 0).map(|(wav, _)| wav)
    }

    /// Checks a file from which so many bytes of samples have been left out, and gives its number of frames.
    pub fn parse_outline(bytes: &'a [u8], absent: usize) -> Result<(Self, usize), FormatError> {
        const PCM: u16 = 1;
        const FLOAT: u16 = 3;
        const EXTENSIBLE: u16 = 0xfffe;
        let [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] = bytes else {
            return Err(FormatError::NotA("a WAV sound"));
        };
        let find = |name: &[u8; 4], from: usize| {
            chunks(bytes).find(|chunk| chunk.name == *name && chunk.start >= from)
        };
        let format = find(b"fmt ", 0).ok_or(FormatError::Damaged("it has no format chunk"))?;
        let extended_encoding = format.word(24).map(|word| word as u16);
        let format: Format =
            Cursor::from_origin(format.body, format.start as u32).record("format fields")?;
        let encoding =
            if format.encoding == EXTENSIBLE { extended_encoding } else { Some(format.encoding) };
        if !matches!(
            (encoding, format.channels, format.bits),
            (Some(PCM), 1 | 2, 8 | 16 | 24 | 32) | (Some(FLOAT), 1 | 2, 32)
        ) {
            return Err(FormatError::Unsupported("a compressed, 64-bit or surround sound"));
        }
        FormatError::unless((1000..=384_000).contains(&format.rate), "its rate is impossible")?;
        let data = find(b"data", 0).ok_or(FormatError::Damaged("it has no samples"))?;
        // A program that writes to a pipe cannot go back to put the length in.
        if data.len != u32::MAX {
            FormatError::within("samples", data.start as u32, data.len, bytes.len() as u32)?;
        }

        let (width, channels) = (usize::from(format.bits / 8), usize::from(format.channels));
        let mut frames = (data.body.len() + absent) / (width * channels);
        let cue = find(b"cue ", 0);
        let loop_start = cue
            .and_then(|cue| cue.word(24))
            .map(|start| start as usize)
            .filter(|&start| start < frames);
        if let (Some(start), Some(list)) =
            (loop_start, cue.and_then(|cue| find(b"LIST", cue.start)))
            && list.word(20) == Some(u32::from_le_bytes(*b"mark"))
            && let Some(len @ 1..) = list.word(16)
        {
            frames = frames.min(start.saturating_add(len as usize));
        }
        Ok((
            Self {
                rate: format.rate,
                width,
                is_float: encoding == Some(FLOAT),
                channels,
                data: &data.body[..data.body.len().min(frames * width * channels)],
                loop_start,
            },
            frames,
        ))
    }

    /// The number of frames.
    pub fn frames(&self) -> usize {
        self.data.len() / (self.width * self.channels)
    }
}

/// One sample of a file, in 16 bits.
#[inline]
pub fn sample(bytes: &[u8], is_float: bool) -> i16 {
    match *bytes {
        [a, b, c, d] if is_float => (f32::from_le_bytes([a, b, c, d]) * 32_768.0) as i16,
        [.., low, high] => i16::from_le_bytes([low, high]),
        [byte] => (i16::from(byte) - 128) << 8,
        [] => 0,
    }
}

#[derive(Clone, Copy)]
struct Chunk<'a> {
    name: [u8; 4],
    /// The body's offset in the file.
    start: usize,
    /// The length that the file claims for the body.
    len: u32,
    /// As much of the body as the file has.
    body: &'a [u8],
}

impl Chunk<'_> {
    fn word(&self, at: usize) -> Option<u32> {
        self.body.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
    }
}

fn chunks(file: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let mut at = 12;
    core::iter::from_fn(move || {
        let (&name, rest) = file.get(at..)?.split_first_chunk()?;
        let (&len, rest) = rest.split_first_chunk()?;
        let (start, len) = (at + 8, u32::from_le_bytes(len));
        let body = &rest[..rest.len().min(len as usize)];
        at = start + body.len().next_multiple_of(2);
        Some(Chunk { name, start, len, body })
    })
}
