//! A model of the PSP's Graphics Engine: it draws display lists, counts what they would cost, and
//! reports whatever in them would break on a device. `docs/internals/ge-model.md` introduces it.
//!
//! It also runs in a browser, where there is neither a second thread nor a clock.
//!
//! A list goes through the same stages as in the hardware, a file to each: `list` runs commands,
//! `vertex` decodes vertices, `transform` places them, `primitive` culls and clips, `raster` finds
//! the pixels, `shade` takes them in batches, `texture`, `decoded` and `sampler` colour them, and `pixel` tests, blends and writes them.
//!
//! [`replay`] reads a list for another renderer instead.
//!
//! It draws only what Temblor uses. These are faults: lines, patches, skinning, lights other than
//! the ambient one, generated coordinates, 4-bit or compressed textures, stencil, the colour test,
//! logic operations, block transfers and other frame-buffer formats.
//!
//! Its pictures differ from PPSSPP's where a pixel's centre is exactly on an edge, in the dither of
//! a pixel blended with no alpha, and in the filtering of faces square on to the view.
//!
//! Internal: programs use `temblor-engine`.

#![forbid(unsafe_code)]

mod cache;
pub mod command;
mod cost;
mod cursor;
mod decoded;
mod fault;
mod list;
mod memory;
mod pixel;
mod primitive;
mod raster;
mod registers;
pub mod replay;
mod sampler;
mod shade;
mod texture;
mod transform;
mod vertex;

pub use cost::{Counts, Rates};
pub use fault::{Fault, Problem};
pub use memory::{Memory, VRAM_ADDRESS, is_same};

use decoded::Decoded;
use list::Depth;
use memory::ReadLog;
use registers::Registers;

/// The most faults of one list that are described. The rest are only counted.
const MAX_DESCRIBED: usize = 16;

/// The GE. As on a device, its registers keep their values from one list to the next.
#[derive(Default)]
pub struct Ge {
    registers: Registers,
    reads: ReadLog,
    decoded: Decoded,
    is_blind: bool,
    /// The last list, if it has been checked and its pixels are still to be filled.
    unfilled: Option<u32>,
}

/// What came of drawing a list.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The work that it took.
    pub counts: Counts,
    /// How many faults it has.
    pub fault_count: u32,
    /// The first few of them.
    pub faults: Vec<Fault>,
}

impl Outcome {
    /// Counts a fault.
    pub fn add_fault(&mut self, fault: Fault) {
        self.fault_count += 1;
        if self.faults.len() < MAX_DESCRIBED {
            self.faults.push(fault);
        }
    }
}

impl Ge {
    /// A GE that checks each command and all the memory that it names, but fills no pixel.
    pub fn blind() -> Self {
        Self { is_blind: true, ..Self::default() }
    }

    /// Says whether the next lists are only checked, as by [`Ge::blind`].
    pub fn set_blind(&mut self, is_blind: bool) {
        self.is_blind = is_blind;
    }

    /// Draws the list that starts at a GE address.
    pub fn draw(&mut self, memory: Memory<'_>, list: u32) -> Outcome {
        self.run(memory, list, if self.is_blind { Depth::Commands } else { Depth::Pixels })
    }

    /// Finds the same faults as [`Ge::draw`], many times sooner, and leaves the pixels to [`Ge::fill`].
    /// They are not counted.
    pub fn check(&mut self, memory: Memory<'_>, list: u32) -> Outcome {
        self.run(memory, list, Depth::Primitives)
    }

    /// Draws the last list if it has only been checked. What it reads must be as it was.
    pub fn fill(&mut self, memory: Memory<'_>) {
        if let Some(list) = self.unfilled {
            self.run(memory, list, Depth::Pixels);
        }
    }

    fn run(&mut self, memory: Memory<'_>, list: u32, depth: Depth) -> Outcome {
        self.unfilled = (depth == Depth::Primitives).then_some(list);
        self.registers.begin_list();
        self.reads.begin_list(memory);
        self.decoded.begin_list();
        let Self { registers, reads, decoded, .. } = self;
        let outcome = list::run(registers, memory, reads, decoded, list, depth);
        self.reads.take_snapshot(memory);
        outcome
    }

    /// Whether the last list read the byte at an address. [`Ge::check_untouched`] forgets that.
    pub fn has_read(&self, address: u32) -> bool {
        self.reads.contains(address)
    }

    /// Checks that what the last list read is still as it was. A device would be drawing that list
    /// during the engine's next step, so the time to ask is after that step.
    pub fn check_untouched(&mut self, memory: Memory<'_>) -> Option<Fault> {
        // A list that was only checked has all of its textures in the log. If any has changed, only
        // drawing from what they held shows whether those texels were read.
        if self.unfilled.is_some() {
            let undone = self.reads.undo_changes(memory);
            if undone.is_empty() {
                return None;
            }
            self.fill(memory);
            undone.into_iter().for_each(|(byte, new)| byte.set(new));
        }
        let address = self.reads.first_change(memory)?;
        Some(Fault { address, problem: Problem::ChangedWhileDrawing })
    }
}
