//! The memory that the GE sees, and a log of the parts that a list read.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::fault::Problem;

/// Where the GE sees the first byte of VRAM.
pub const VRAM_ADDRESS: u32 = 0x0400_0000;

/// Bytes that a draw may both read and write, as it does VRAM when the texture is there too.
pub(super) type Bytes = [Cell<u8>];

/// The engine's block and the VRAM, at their GE addresses.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    block: &'a Bytes,
    block_address: u32,
    vram: &'a Bytes,
}

impl<'a> Memory<'a> {
    /// Lends the GE a block, which it sees at `block_address`, and the VRAM.
    pub fn new(block: &'a mut [u8], block_address: u32, vram: &'a mut [u8]) -> Self {
        let shared = |bytes| Cell::<[u8]>::from_mut(bytes).as_slice_of_cells();
        Self { block: shared(block), block_address, vram: shared(vram) }
    }

    /// The `len` bytes of a `what` that has to be aligned to `align`.
    #[inline]
    pub(super) fn get(
        self,
        what: &'static str,
        address: u32,
        len: usize,
        align: u32,
    ) -> Result<&'a Bytes, Problem> {
        if !address.is_multiple_of(align) {
            return Err(Problem::Misaligned(what, address));
        }
        let within =
            |bytes: &'a Bytes, start| bytes.get(address.checked_sub(start)? as usize..)?.get(..len);
        within(self.block, self.block_address)
            .or_else(|| within(self.vram, VRAM_ADDRESS))
            .ok_or(Problem::OutsideMemory(what, address))
    }

    pub(super) fn is_in_vram(self, address: u32) -> bool {
        (address.wrapping_sub(VRAM_ADDRESS) as usize) < self.vram.len()
    }
}

/// The `N` bytes at an offset.
#[inline(always)]
pub(super) fn load<const N: usize>(bytes: &Bytes, offset: usize) -> [u8; N] {
    let cells = &bytes[offset..][..N];
    std::array::from_fn(|index| cells[index].get())
}

/// Whether some memory holds what a copy of it does.
#[inline]
pub fn is_same(now: &[Cell<u8>], then: &[u8]) -> bool {
    // Folding is many times quicker than searching, and they nearly always are the same.
    now.iter().zip(then).fold(0, |any, (now, then)| any | now.get() ^ then) == 0
}

/// Which words the last list read, and what they held.
#[derive(Default)]
pub(super) struct ReadLog {
    /// A bit for each word from the start of VRAM to the end of the block, which lies above it.
    marks: Vec<Cell<u64>>,
    /// Which of those have any bit set.
    marked: RefCell<Vec<usize>>,
    ranges: Vec<Range<u32>>,
    contents: Vec<u8>,
}

impl ReadLog {
    pub(super) fn begin_list(&mut self, memory: Memory<'_>) {
        let block_end = memory.block_address as usize + memory.block.len();
        let len = block_end.saturating_sub(VRAM_ADDRESS as usize).max(memory.vram.len());
        self.marks.resize(len.div_ceil(4 * 64), Cell::new(0));
        self.ranges.clear();
        self.contents.clear();
    }

    /// Notes a read, which [`Memory::get`] has allowed.
    #[inline]
    pub(super) fn mark(&self, address: u32, len: usize) {
        let start = address.wrapping_sub(VRAM_ADDRESS) as usize;
        let (mut word, end) = (start / 4, (start + len).div_ceil(4));
        while word < end
            && let Some(marks) = self.marks.get(word / 64)
        {
            let count = (end - word).min(64 - word % 64);
            if marks.get() == 0 {
                self.marked.borrow_mut().push(word / 64);
            }
            marks.set(marks.get() | (u64::MAX >> (64 - count)) << (word % 64));
            word += count;
        }
    }

    /// Turns the marks into ranges, and copies what those hold.
    pub(super) fn take_snapshot(&mut self, memory: Memory<'_>) {
        let marked = self.marked.get_mut();
        marked.sort_unstable();
        for group in marked.drain(..) {
            let mut bits = self.marks[group].take();
            while bits != 0 {
                let first = bits.trailing_zeros();
                let count = (bits >> first).trailing_ones();
                bits &= !((u64::MAX >> (64 - count)) << first);
                let start = VRAM_ADDRESS + 4 * (64 * group as u32 + first);
                if let Ok(bytes) = memory.get("read", start, 4 * count as usize, 1) {
                    self.contents.extend(bytes.iter().map(Cell::get));
                    self.ranges.push(start..start + 4 * count);
                }
            }
        }
    }

    /// Whether the snapshot has the byte at an address.
    pub(super) fn contains(&self, address: u32) -> bool {
        let next = self.ranges.partition_point(|range| range.end <= address);
        self.ranges.get(next).is_some_and(|range| range.contains(&address))
    }

    /// Each range that differs from the snapshot, which is then forgotten: its address, and what it
    /// holds and held.
    fn changes<'a>(&mut self, memory: Memory<'a>) -> impl Iterator<Item = (u32, &'a Bytes, &[u8])> {
        let mut rest = &self.contents[..];
        self.ranges.drain(..).filter_map(move |range| {
            let then = rest.split_off(..range.len())?;
            let now = memory.get("read", range.start, range.len(), 1).ok()?;
            (!is_same(now, then)).then_some((range.start, now, then))
        })
    }

    /// The lowest address that differs from the snapshot, which is then forgotten.
    pub(super) fn first_change(&mut self, memory: Memory<'_>) -> Option<u32> {
        let (start, now, then) = self.changes(memory).next()?;
        Some(start + now.iter().zip(then).position(|(now, &then)| now.get() != then)? as u32)
    }

    /// Puts the snapshot back and forgets it. Gives each byte that had changed, with its new value.
    pub(super) fn undo_changes<'a>(&mut self, memory: Memory<'a>) -> Vec<(&'a Cell<u8>, u8)> {
        let bytes = self.changes(memory).flat_map(|(_, now, then)| now.iter().zip(then));
        let changed = bytes.filter(|&(now, &then)| now.get() != then);
        changed.map(|(now, &then)| (now, now.replace(then))).collect()
    }
}
