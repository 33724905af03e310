//! Why a game cannot go on.

use core::fmt;

use temblor_base::Name;
use temblor_base::text::Grouped;
use temblor_formats::entities::EntityTextError;
use temblor_formats::progs::ProgsError;
use temblor_quakec::{Fault, FunctionName};
use temblor_storage::LoadError;

use crate::SaveFault;

/// The result of anything that may run the game's code.
pub(crate) type Outcome<T = ()> = Result<T, ServerError>;

/// Why a level could not begin or go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ServerError {
    /// A file is missing, damaged or too big.
    Load(LoadError),
    /// `progs.dat` cannot be run.
    Progs(ProgsError),
    /// The entities of this level cannot be read.
    EntityText(Name, EntityTextError),
    /// The game's code went wrong in this function.
    Code(FunctionName, Problem),
    /// An entity of this class has this `movetype`, which is not one that it can have.
    MoveType(Name, i32),
    /// This level has so many models or sounds, and protocol 15 has been asked for.
    OldProtocol(Name, &'static str, u32),
    /// This saved game cannot be loaded.
    Save(Name, SaveFault),
}

/// What the game's code did wrong. It reads on from the name of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// It broke a rule of the machine.
    Fault(Fault),
    /// It called `error` with text that starts like this.
    GaveUp(Name),
    /// It called a built-in of this name and number, which does not exist.
    NoSuchBuiltin(FunctionName, u32),
    /// It used this model without precaching it.
    NotPrecached(Name),
    /// It precached this file after the level began.
    LatePrecache(Name),
    /// It wanted more entities than this.
    TooManyEntities(u32),
    /// It gave a built-in such an argument as "a box that is inside out".
    BadArgument(&'static str),
}

impl From<LoadError> for ServerError {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load(error) => error.fmt(f),
            Self::Progs(error) => write!(f, "progs.dat {error}."),
            Self::EntityText(level, error) => write!(f, "{level} {error}."),
            Self::Code(function, problem) => write!(f, "progs.dat: {function} {problem}."),
            Self::MoveType(class, kind) => {
                write!(f, "progs.dat gives \"{class}\" the movetype {kind}, which it cannot have.")
            }
            Self::OldProtocol(level, what, count) => write!(
                f,
                "{level} has {count} {what}, and protocol 15 has room for 255. Set sv_protocol 0."
            ),
            Self::Save(path, fault) => write!(f, "{path} {fault}."),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fault(fault) => fault.fmt(f),
            Self::GaveUp(text) => write!(f, "stops the game with \"{text}\""),
            Self::NoSuchBuiltin(name, number) => {
                write!(f, "calls {name}, built-in {number}, which Temblor lacks")
            }
            Self::NotPrecached(name) => write!(f, "uses {name} without precaching it"),
            Self::LatePrecache(name) => write!(f, "precaches {name} after the level has begun"),
            Self::TooManyEntities(limit) => {
                write!(f, "needs more entities than this level's {}", Grouped(limit))?;
                let can_grow = (limit as usize) < crate::MAX_ENTITIES;
                f.write_str(if can_grow { ". Raise max_edicts, and load it again" } else { "" })
            }
            Self::BadArgument(what) => write!(f, "passes {what}"),
        }
    }
}
