//! Why a file could not be loaded.

use core::fmt;

use temblor_base::{IoError, Name, OutOfMemory};
use temblor_formats::FormatError;

/// How many frames pass before a file that was out of reach, or had no room, is asked for again.
pub const RETRY_FRAMES: u8 = 60;

/// A file could not be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoadError {
    /// The file.
    pub name: Name,
    /// What went wrong.
    pub cause: Cause,
}

/// Why a file could not be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It could not be read.
    Io(IoError),
    /// Its bytes are wrong.
    Format(FormatError),
    /// It does not fit in memory.
    Memory(OutOfMemory),
    /// The table of such things, such as "models", is full at this many.
    TableFull(&'static str, usize),
    /// It is being read in the background. Ask again in the next frame.
    Pending,
}

impl Cause {
    /// The error that this is for the file `name`.
    pub fn of(self, name: &[u8]) -> LoadError {
        LoadError { name: Name::truncated(name), cause: self }
    }
}

impl LoadError {
    /// Whether the file may yet load, once there is room or the storage is back.
    pub fn may_pass(&self) -> bool {
        matches!(self.cause, Cause::Memory(_) | Cause::Io(IoError::Failed))
    }

    /// Whether the only trouble is that there is no such file.
    pub fn is_missing(&self) -> bool {
        self.cause == Cause::Io(IoError::NotFound)
    }
}

impl From<IoError> for Cause {
    fn from(error: IoError) -> Self {
        Self::Io(error)
    }
}

impl From<FormatError> for Cause {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl From<OutOfMemory> for Cause {
    fn from(error: OutOfMemory) -> Self {
        Self::Memory(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match self.cause {
            Cause::Io(error) => write!(f, "{name} {error}."),
            Cause::Format(error) => write!(f, "{name} {error}."),
            Cause::Memory(error) => write!(f, "{name} does not fit: {error}."),
            Cause::Pending => write!(f, "{name} is still being read."),
            Cause::TableFull(what, limit) => {
                write!(f, "{name} does not fit: the limit is {limit} {what}.")
            }
        }
    }
}
