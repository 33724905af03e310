//! Saved games, in Quake's version-5 text: a line for each of the things in [`Summary`] and for
//! each light style, a `note`, a block of globals, and a block for each entity.
//!
//! A save is read twice, a buffer at a time. The first reading changes nothing, so a file that is
//! damaged does not end the game in progress. The second overwrites a level that has just spawned.

mod blocks;
mod note;
mod reader;
mod restore;
mod summary;
mod write;

use core::fmt;

use temblor_base::text::Grouped;
use temblor_base::{GamePath, IoError};

pub(crate) use note::{compare_with, match_models};
pub(crate) use restore::{Restorer, recover_parms};
pub(crate) use summary::Summary;
pub(crate) use write::{check_saveable, save};

const VERSION: u32 = 5;
/// Ends the line that menus show, in a save that was made once the level was over.
const OVER: &[u8] = b"end";
/// The longest value that other engines read.
const MAX_VALUE_BYTES: usize = 1023;

/// Why a game cannot be saved just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// There is no level, or the player has yet to enter it.
    NoGame,
    /// The player is dead.
    Dead,
    /// It is a deathmatch.
    Deathmatch,
    /// The game has room for more than one player.
    Multiplayer,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoGame => "There is no game to save.",
            Self::Dead => "You can't save while you are dead.",
            Self::Deathmatch => "You can't save a deathmatch.",
            Self::Multiplayer => "You can't save while maxplayers is over 1.",
        })
    }
}

/// What is wrong with a saved game. It reads on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveFault {
    /// It cannot be read.
    Io(IoError),
    /// It does not start with a version.
    NotASave,
    /// It is of this other version.
    Version(u32),
    /// This line does not hold such a thing as "a number".
    Expected(u32, &'static str),
    /// This line names a function or a field that the game lacks.
    OtherGame(u32),
    /// Its level is not the one that it was made in.
    OtherMap,
    /// It has more entities or text than a level can.
    TooBig,
}

impl From<IoError> for SaveFault {
    fn from(error: IoError) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for SaveFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Io(IoError::CutShort) => f.write_str("is cut short"),
            Self::Io(error) => error.fmt(f),
            Self::NotASave => f.write_str("is not a saved game"),
            Self::Version(version) => {
                write!(f, "is a save of version {version}, and Temblor reads version {VERSION}")
            }
            Self::Expected(line, what) => {
                write!(f, "is damaged: line {} should have {what}", Grouped(line))
            }
            Self::OtherGame(line) => write!(
                f,
                "was saved with another progs.dat: this one lacks what line {} names",
                Grouped(line)
            ),
            Self::OtherMap => f.write_str("was saved in a level that has changed since"),
            Self::TooBig => f.write_str("holds more than a level can"),
        }
    }
}

impl SaveFault {
    fn of(self, path: &GamePath) -> crate::ServerError {
        crate::ServerError::Save(path.label(), self)
    }
}

/// A number as some C library's `printf` writes it, and nothing else.
fn number<T: core::str::FromStr>(text: &[u8]) -> Option<T> {
    let text = str::from_utf8(text).ok()?;
    // Microsoft's has its own words for what is not a number.
    let other = || match text.trim_start_matches('-') {
        "1.#INF00" => Some(if text.starts_with('-') { "-inf" } else { "inf" }),
        "1.#IND00" | "1.#QNAN0" | "nan(ind)" => Some("nan"),
        _ => None,
    };
    text.parse().ok().or_else(|| other()?.parse().ok())
}
