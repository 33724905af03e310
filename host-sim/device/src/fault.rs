//! What ends a run before the program does.

use std::fmt;

use crate::LoadError;

/// Something that would go wrong on a device, or that the model cannot vouch for.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// What is wrong.
    pub problem: Problem,
    /// The function and the thread that were running, if any.
    pub place: Option<String>,
}

/// A kind of fault. Numbers are addresses unless they say otherwise.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// The firmware would not load the program.
    Load(Box<LoadError>),
    /// A call to an import that the model lacks, by its library and number.
    UnknownImport(Box<str>),
    /// A call into a library that is not loaded.
    LibraryNotLoaded(&'static str),
    /// The Allegrex has no instruction with these bits.
    ReservedInstruction(u32),
    /// The Allegrex may have one, but the model does not.
    UnmodelledInstruction(u32),
    /// A `break`, or an `add` or a `sub` that overflowed.
    Trap,
    /// A floating-point exception that the thread has not masked.
    FloatTrap,
    /// The thread was made without the right to use the VFPU.
    VfpuUnusable,
    /// A load or a store is not aligned to its size.
    Misaligned(u32),
    /// Memory that is not the program's.
    StrayAccess(u32),
    /// A store to the program's code.
    StoreToCode(u32),
    /// A jump to something that is not code.
    StrayJump(u32),
    /// The stack pointer has gone below the thread's stack.
    StackOverrun,
    /// A store to the image of flash0 that a Vita's firmware keeps in the program's partition.
    FlashOverwritten(u32),
    /// A file is read straight into VRAM, which a Vita may refuse.
    ReadIntoVram(u32),
    /// The PSP fell asleep with a file open for writing, which can lose its clusters.
    SleptWhileWriting(Box<str>),
    /// The program had the volatile memory when this needed it, and would have waited for ever.
    VolatileMemoryHeld(&'static str),
    /// The GE read something that is still only in the data cache.
    NotWrittenBack(u32),
    /// The GE model's fault.
    Ge(temblor_ge::Fault),
    /// A use of the radio that the firmware does not allow.
    Radio(&'static str),
    /// A call's arguments ask for something that the model lacks.
    Unmodelled(&'static str),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load(error) => write!(f, "The program does not load: {error}"),
            Self::UnknownImport(import) => write!(f, "The import {import} is unknown"),
            Self::LibraryNotLoaded(name) => write!(f, "{name} is called before it is loaded"),
            Self::ReservedInstruction(word) => {
                write!(f, "The Allegrex has no instruction {word:#010x}")
            }
            Self::UnmodelledInstruction(word) => {
                write!(f, "The model lacks the instruction {word:#010x}")
            }
            Self::Trap => f.write_str("A break or an integer overflow trapped"),
            Self::FloatTrap => f.write_str("A floating-point exception trapped"),
            Self::VfpuUnusable => f.write_str("The VFPU is used by a thread that may not"),
            Self::Misaligned(at) => write!(f, "The access to {at:#010x} is misaligned"),
            Self::StrayAccess(at) => write!(f, "The memory at {at:#010x} is not the program's"),
            Self::StoreToCode(at) => write!(f, "The code at {at:#010x} is written to"),
            Self::StrayJump(to) => write!(f, "There is no code at {to:#010x}"),
            Self::StackOverrun => f.write_str("The stack is overrun"),
            Self::FlashOverwritten(at) => {
                write!(f, "The Vita's image of flash0 is overwritten at {at:#010x}")
            }
            Self::ReadIntoVram(at) => write!(f, "A file is read straight into VRAM at {at:#010x}"),
            Self::SleptWhileWriting(path) => write!(f, "Sleep came with {path} open for writing"),
            Self::VolatileMemoryHeld(by) => {
                write!(f, "{by} needs the volatile memory, which is lent")
            }
            Self::NotWrittenBack(at) => {
                write!(f, "The GE reads {at:#010x}, which the data cache has not written back")
            }
            Self::Ge(fault) => fault.fmt(f),
            Self::Radio(what) => write!(f, "The program {what}"),
            Self::Unmodelled(what) => write!(f, "The model lacks {what}"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{}, in {place}.", self.problem),
            None => write!(f, "{}.", self.problem),
        }
    }
}

impl std::error::Error for Fault {}

impl From<LoadError> for Problem {
    fn from(error: LoadError) -> Self {
        Self::Load(Box::new(error))
    }
}
