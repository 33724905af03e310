//! The framing of a `.dem` file: a line that names a music track, then blocks of messages.
//!
//! A demo is read a block at a time: [`Header`] from the file's first bytes, then a
//! [`BlockHeader`] and its messages, over and over.

use core::fmt;

use temblor_base::text::Grouped;
use temblor_base::{Angles, Vec3};

/// The longest run of messages in one block.
pub const MAX_BLOCK_BYTES: usize = 64_000;

/// A demo's first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The music to play, whatever the messages ask for.
    pub forced_track: Option<u8>,
    /// The line's length, which is where the first block starts.
    pub len: usize,
}

impl Header {
    /// How much of a file [`Header::parse`] looks at.
    pub const MAX_LEN: usize = 16;

    /// Reads the line from the start of a file.
    pub fn parse(start: &[u8]) -> Result<Self, DemoError> {
        let end = start.iter().take(Self::MAX_LEN).position(|&byte| byte == b'\n');
        let line = &start[..end.ok_or(DemoError::NotADemo)?];
        let track = str::from_utf8(line.trim_ascii()).ok().and_then(|text| text.parse().ok());
        let track: i32 = track.ok_or(DemoError::NotADemo)?;
        Ok(Self { forced_track: track.try_into().ok(), len: line.len() + 1 })
    }
}

/// What comes before each run of messages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockHeader {
    /// The bytes of messages that follow, at most [`MAX_BLOCK_BYTES`].
    pub len: usize,
    /// Where the player was looking.
    pub view_angles: Angles,
}

impl BlockHeader {
    /// Its size in a file.
    pub const LEN: usize = 16;

    /// Reads one.
    pub fn parse(bytes: &[u8; Self::LEN]) -> Result<Self, DemoError> {
        let len: u32 = bytemuck::pod_read_unaligned(&bytes[..4]);
        let angles: Vec3 = bytemuck::pod_read_unaligned(&bytes[4..]);
        if len as usize > MAX_BLOCK_BYTES {
            return Err(DemoError::BlockTooLong(len));
        }
        if !angles.is_finite() {
            return Err(DemoError::BadAngles);
        }
        Ok(Self { len: len as usize, view_angles: angles.into() })
    }
}

/// What is wrong with a demo's framing. It reads on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DemoError {
    /// The first line is not a number.
    NotADemo,
    /// A block claims this many bytes.
    BlockTooLong(u32),
    /// A block's view angles are not numbers.
    BadAngles,
}

impl fmt::Display for DemoError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotADemo => f.write_str("is not a demo: it does not start with a track number"),
            Self::BlockTooLong(len) => {
                let [len, limit] = [len, MAX_BLOCK_BYTES as u32].map(Grouped);
                write!(f, "has a block of {len} bytes, and the limit is {limit}")
            }
            Self::BadAngles => f.write_str("is damaged: a view angle is not a number"),
        }
    }
}
