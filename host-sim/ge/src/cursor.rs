//! The GE's place in a list.

use super::command;
use super::fault::Problem;
use super::memory::{Memory, load};
use super::registers::Registers;

/// How deep calls nest on a device.
const MAX_CALL_DEPTH: usize = 2;
/// A list that gets through this many commands is taken to be in a loop.
pub(super) const MAX_COMMANDS: u32 = 4 << 20;

/// What a command has done to the cursor.
pub(super) enum Flow {
    Ended,
    Moved,
    /// It is of another kind, and has yet to be carried out.
    Unmoved,
}

pub(super) struct Cursor {
    pub(super) next_command: u32,
    returns: Vec<u32>,
    previous: u8,
}

impl Cursor {
    pub(super) fn at(list: u32) -> Self {
        Self { next_command: list, returns: Vec::new(), previous: command::NOP }
    }

    /// The next command, and its value.
    #[inline]
    pub(super) fn fetch(&mut self, memory: Memory<'_>) -> Result<(u8, u32), Problem> {
        let word = u32::from_le_bytes(load(memory.get("list", self.next_command, 4, 4)?, 0));
        self.next_command += 4;
        Ok(((word >> 24) as u8, word & 0xff_ffff))
    }

    /// Carries out a command that jumps, calls, returns or ends.
    #[inline]
    pub(super) fn obey(
        &mut self,
        command: u8,
        value: u32,
        registers: &Registers,
    ) -> Result<Flow, Problem> {
        let previous = std::mem::replace(&mut self.previous, command);
        self.next_command = match command {
            command::END if previous == command::FINISH => return Ok(Flow::Ended),
            command::END => return Err(Problem::NeverEnds),
            command::JUMP => registers.address(value, command::BASE),
            command::CALL if self.returns.len() == MAX_CALL_DEPTH => {
                return Err(Problem::CallTooDeep);
            }
            command::CALL => {
                self.returns.push(self.next_command);
                registers.address(value, command::BASE)
            }
            command::RETURN => self.returns.pop().ok_or(Problem::StrayReturn)?,
            _ => return Ok(Flow::Unmoved),
        };
        Ok(Flow::Moved)
    }
}
