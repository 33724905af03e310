//! What can go wrong in a game's code, and where.

use core::fmt;

use temblor_base::Printable;
use temblor_base::text::until_nul;

use crate::Vm;

/// Why the game's code cannot go on. It reads on from the name of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The function called is null or does not exist.
    NoSuchFunction,
    /// Calls, or their locals, are nested too deeply.
    StackOverflow,
    /// One pass has run too many statements.
    Runaway,
    /// A field was used of an entity that does not exist.
    NoSuchField,
    /// One of the world's fields was written after the level began.
    WorldIsLocked,
    /// The last statement is not a return.
    RanOffTheEnd,
    /// There is no room for another string.
    TooMuchText,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchFunction => "calls a function that does not exist",
            Self::StackOverflow => "nests its calls too deeply",
            Self::Runaway => "is stuck in a loop",
            Self::NoSuchField => "uses an entity or a field that does not exist",
            Self::WorldIsLocked => "assigns to a field of the world",
            Self::RanOffTheEnd => "runs past the end of the code",
            Self::TooMuchText => "needs more room for strings than a level has",
        })
    }
}

/// The start of a QuakeC function's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FunctionName([u8; 40]);

impl FunctionName {
    /// As much of a name as fits.
    pub fn new(name: &[u8]) -> Self {
        Self(core::array::from_fn(|index| name.get(index).copied().unwrap_or(0)))
    }
}

impl fmt::Display for FunctionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(until_nul(&self.0)).fmt(f)
    }
}

impl fmt::Debug for FunctionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

/// Shows the functions that are under way, innermost first, a line each.
pub struct StackTrace<'a>(&'a Vm<'a>);

impl Vm<'_> {
    /// The name of the innermost function under way. After a [`Fault`] it is the one at fault.
    pub fn current_function(&self) -> Option<&[u8]> {
        let frame = self.state.frames.last()?;
        Some(self.progs.name(self.progs.functions[frame.function].name))
    }

    /// The functions that are under way.
    pub fn stack_trace(&self) -> StackTrace<'_> {
        self.spend(self.state.frames.len() * 64);
        StackTrace(self)
    }
}

impl fmt::Display for StackTrace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let progs = &self.0.progs;
        self.0.state.frames.iter().rev().try_for_each(|frame| {
            let function = &progs.functions[frame.function];
            write!(f, "  in {}", Printable(progs.name(function.name)))?;
            match progs.name(function.file) {
                b"" => writeln!(f),
                file => writeln!(f, " ({})", Printable(file)),
            }
        })
    }
}
