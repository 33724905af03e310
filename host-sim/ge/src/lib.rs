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
//! logic operations, block transfers and other frame-buffer formats. Add such a feature here before the
//! renderer uses it, with a scene in `tests/tests/ge_model/scenes.rs`.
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
use texture::Clut;

/// The most faults of one list that are described. The rest are only counted.
const MAX_DESCRIBED: usize = 16;

/// The GE. As on a device, its registers keep their values from one list to the next.
#[derive(Default)]
pub struct Ge {
    registers: Registers,
    reads: ReadLog,
    decoded: Decoded,
    clut: Clut,
    is_blind: bool,
    is_lenient: bool,
    /// The last list, if it has been checked and its pixels are still to be filled.
    unfilled: Option<u32>,
}

/// What came of drawing a list.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The work that it took.
    pub counts: Counts,
    /// The work done by the time that it reached each [stall address](Ge::draw_in_parts).
    pub at_stalls: Vec<Counts>,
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

    /// A GE for another's program. It has no fault for what a device draws all the same, at worst
    /// with a flaw in the picture. It keeps its palette from list to list, and takes any frame buffer
    /// for 565, and a decal for a texture that replaces.
    pub fn lenient() -> Self {
        Self { is_lenient: true, ..Self::default() }
    }

    /// Says whether the next lists are only checked, as by [`Ge::blind`].
    pub fn set_blind(&mut self, is_blind: bool) {
        self.is_blind = is_blind;
    }

    /// Draws the list that starts at a GE address.
    pub fn draw(&mut self, memory: Memory<'_>, list: u32) -> Outcome {
        self.draw_in_parts(memory, list, &[])
    }

    /// The same for a list that was handed over in parts, each up to a stall address, at which the GE
    /// waits for more. It must end before the last of those.
    pub fn draw_in_parts(&mut self, memory: Memory<'_>, list: u32, stalls: &[u32]) -> Outcome {
        self.run(memory, list, stalls, if self.is_blind { Depth::Commands } else { Depth::Pixels })
    }

    /// Finds the same faults as [`Ge::draw`], many times sooner, and leaves the pixels to [`Ge::fill`].
    /// They are not counted.
    pub fn check(&mut self, memory: Memory<'_>, list: u32) -> Outcome {
        self.run(memory, list, &[], Depth::Primitives)
    }

    /// Draws the last list if it has only been checked. What it reads must be as it was.
    pub fn fill(&mut self, memory: Memory<'_>) {
        if let Some(list) = self.unfilled {
            self.run(memory, list, &[], Depth::Pixels);
        }
    }

    fn run(&mut self, memory: Memory<'_>, list: u32, stalls: &[u32], depth: Depth) -> Outcome {
        self.unfilled = (depth == Depth::Primitives).then_some(list);
        self.registers.begin_list();
        self.reads.begin_list(memory);
        self.decoded.begin_list();
        if !self.is_lenient {
            self.clut = Clut::default();
        }
        let outcome = list::run(self, memory, list, stalls, depth);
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

#[cfg(test)]
mod tests {
    use super::command::*;
    use super::*;

    /// The problems of a list that draws one textured point, after one that has set all else up.
    fn problems(mut ge: Ge) -> Vec<Problem> {
        let set_up = [
            (BASE, 0x04_0000),
            (FRAME_STRIDE, 64),
            (DEPTH_STRIDE, 64),
            (TEXTURING, 1),
            (TEXTURE_FORMAT, 5),
            (TEXTURE_STRIDE, 0x04_0010),
            (TEXTURE_ADDRESS, 0x1000),
            (CLUT_FORMAT, 0xff03),
            (CLUT_ADDRESS_TOP, 0x04_0000),
            (LOAD_CLUT, 32),
            (VERTEX_TYPE, 0x80_0102),
        ];
        let mut vram = vec![0; 2 << 20];
        let outcomes = [&set_up[..], &[(VERTEX_ADDRESS, 0x2000), (PRIMITIVE, 1)]].map(|list| {
            let list = list.iter().chain(&[(FINISH, 0), (END, 0)]);
            let words = list.map(|&(command, value)| u32::from(command) << 24 | value);
            let mut block = Vec::from_iter(words.flat_map(u32::to_le_bytes));
            ge.draw(Memory::new(&mut block, 0x0880_0000, &mut vram), 0x0880_0000)
        });
        let drawn = outcomes[1].counts.textured_pixels;
        assert_eq!(drawn, u64::from(ge.is_lenient), "{outcomes:?}");
        outcomes.iter().flat_map(|it| &it.faults).map(|fault| fault.problem).collect()
    }

    #[test]
    fn only_a_lenient_ge_draws_with_the_state_and_the_palette_of_an_earlier_list() {
        assert_eq!(problems(Ge::lenient()), []);
        assert!(problems(Ge::default()).contains(&Problem::ClutNotLoaded));
    }
}
