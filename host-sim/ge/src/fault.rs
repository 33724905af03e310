//! What can be wrong with a list.

use std::fmt;

/// Something that would go wrong on a device, or that the model cannot vouch for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The address of the command at fault, or of the memory that changed.
    pub address: u32,
    /// What is wrong.
    pub problem: Problem,
}

/// A kind of fault. Texts name the thing concerned, and numbers are GE addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// Something is not wholly in the block or in VRAM.
    OutsideMemory(&'static str, u32),
    /// Something is not aligned as the GE needs.
    Misaligned(&'static str, u32),
    /// A mip level is over 512 texels wide or high.
    TextureTooBig,
    /// A stride is not a multiple of what it must be, or is less than the width.
    BadStride(&'static str),
    /// A third call was made inside two others.
    CallTooDeep,
    /// A return has no call.
    StrayReturn,
    /// The list runs on and on, or stops without `FINISH`, so the CPU would wait for ever.
    NeverEnds,
    /// The texture cache may hold another texture, or older contents of this one.
    TextureNotFlushed,
    /// What was just drawn is used as a texture, with no sync and flush between.
    TargetNotSynced,
    /// The palette that is named is not the one that was loaded.
    ClutNotLoaded,
    /// A primitive that reaches the screen was dropped, for a vertex out of the GE's range.
    DroppedByGuardBand,
    /// A draw depends on the value that an earlier list gave this command.
    InheritedState(u8),
    /// The CPU changed memory while a device's GE would still be reading it.
    ChangedWhileDrawing,
    /// A feature would change the picture, and the model lacks it.
    Unmodelled(&'static str),
}

impl Problem {
    /// Whether the draw is still made, and so counted, as on a device.
    pub(super) fn is_survivable(self) -> bool {
        matches!(self, Self::TextureNotFlushed | Self::TargetNotSynced | Self::InheritedState(_))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GE fault at {:#010x}: {}", self.address, self.problem)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Problem::OutsideMemory(what, at) => {
                write!(f, "the {what} at {at:#010x} is not wholly in the block or VRAM")
            }
            Problem::Misaligned(what, at) => write!(f, "the {what} at {at:#010x} is misaligned"),
            Problem::TextureTooBig => f.write_str("a texture is over 512 texels wide or high"),
            Problem::BadStride(what) => write!(f, "the {what}'s stride is too small or uneven"),
            Problem::CallTooDeep => f.write_str("calls nest more than two deep"),
            Problem::StrayReturn => f.write_str("a return has no call"),
            Problem::NeverEnds => f.write_str("the list does not end with FINISH and END"),
            Problem::TextureNotFlushed => f.write_str("the texture changed without a flush"),
            Problem::TargetNotSynced => {
                f.write_str("a frame buffer is used as a texture without a sync and a flush")
            }
            Problem::ClutNotLoaded => f.write_str("the palette changed without being loaded"),
            Problem::DroppedByGuardBand => {
                f.write_str("a primitive on the screen is dropped: a vertex is out of range")
            }
            Problem::InheritedState(command) => {
                write!(f, "a draw relies on command {command:#04x} of an earlier list")
            }
            Problem::ChangedWhileDrawing => {
                f.write_str("this memory changed while the GE was drawing the last frame from it")
            }
            Problem::Unmodelled(what) => write!(f, "the model cannot draw {what}"),
        }
    }
}
