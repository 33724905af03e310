use core::fmt;

use temblor_base::text::Grouped;

/// What is wrong with a file. Its `Display` continues a sentence that starts with the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatError {
    /// The file is not of the expected kind, such as "a PAK file".
    NotA(&'static str),
    /// The file is a known relative that the engine does not read, such as "a Quake 2 level".
    Unsupported(&'static str),
    /// Some part lies beyond the file's end.
    CutShort {
        /// The part, in the plural.
        part: &'static str,
        /// Where it ends.
        end: u32,
        /// Where the file does.
        len: u32,
    },
    /// A value is impossible, such as "a face has no plane".
    Damaged(&'static str),
    /// The file is sound, but beyond a limit of the engine's.
    TooMany {
        /// What it has too many of.
        what: &'static str,
        /// How many it has.
        count: u32,
        /// How many it may have.
        limit: u32,
    },
}

impl FormatError {
    /// `Damaged(fault)` unless `holds`.
    pub(crate) fn unless(holds: bool, fault: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Damaged(fault)) }
    }

    /// `count`, if it is within `limit`.
    pub fn limit(what: &'static str, count: u32, limit: usize) -> Result<usize, Self> {
        let limit = limit as u32;
        if count <= limit { Ok(count as usize) } else { Err(Self::TooMany { what, count, limit }) }
    }

    /// The end of `size` bytes from `start`, if a file of `len` bytes holds them.
    pub fn within(part: &'static str, start: u32, size: u32, len: u32) -> Result<u32, Self> {
        let end = start.saturating_add(size);
        if end <= len { Ok(end) } else { Err(Self::CutShort { part, end, len }) }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotA(kind) => write!(f, "is not {kind}"),
            Self::Unsupported(kind) => write!(f, "is {kind}, which Temblor does not read"),
            Self::CutShort { part, end, len } => write!(
                f,
                "is cut short: its {part} end at byte {}, but the file has {}. Copy it again",
                Grouped(end),
                Grouped(len)
            ),
            Self::Damaged(fault) => write!(f, "is damaged: {fault}. Copy it again"),
            Self::TooMany { what, count, limit } => {
                write!(f, "has {} {what}, and the limit is {}", Grouped(count), Grouped(limit))
            }
        }
    }
}
