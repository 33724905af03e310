//! The texture cache: what it would have to fetch, and whether it could be stale.

use std::ops::Range;

use bytemuck::cast;
use wide::{i16x8, u16x8};

use super::cost::Counts;
use super::fault::Problem;
use super::memory::{Memory, ReadLog};
use super::texture::{Level, Texture};

/// The bytes that a miss fetches.
pub(super) const LINE_LEN: u32 = 64;
const LINES: usize = 8192 / LINE_LEN as usize;
/// The most misses that wait to be counted.
const MAX_MISSED: usize = 256;
const EMPTY: u32 = u32::MAX;

/// What the cache may hold texels of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    /// Whatever came before this list, which the CPU may have changed since.
    Unknown,
    Nothing,
    /// The texture with this address, size and pitch, with texels of this size, swizzled or not.
    Texture(u32, [i32; 2], i32, u32, bool),
}

/// Memory that a list has drawn to, and what it has done since to make that safe to read.
struct Drawn {
    addresses: Range<u32>,
    is_synced: bool,
    is_flushed: bool,
}

pub(super) struct TextureCache<'a> {
    memory: Memory<'a>,
    reads: &'a ReadLog,
    /// The line of memory in each slot.
    lines: [u32; LINES],
    missed: [u32; MAX_MISSED],
    missed_len: usize,
    /// The addresses of the texture that is in use, with levels that follow each other joined.
    bound: Vec<Range<u32>>,
    vram_misses: u64,
    ram_misses: u64,
    contents: Contents,
    flushes: u32,
    drawn: Vec<Drawn>,
}

impl<'a> TextureCache<'a> {
    pub(super) fn new(memory: Memory<'a>, reads: &'a ReadLog) -> Self {
        let (lines, contents) = ([EMPTY; LINES], Contents::Unknown);
        Self {
            memory,
            reads,
            lines,
            missed: [0; MAX_MISSED],
            missed_len: 0,
            bound: Vec::new(),
            vram_misses: 0,
            ram_misses: 0,
            contents,
            flushes: 0,
            drawn: Vec::new(),
        }
    }

    /// Some counts, with the lines that have been fetched.
    pub(super) fn with_misses(&self, counts: Counts) -> Counts {
        Counts { vram_misses: self.vram_misses, ram_misses: self.ram_misses, ..counts }
    }

    pub(super) fn flush(&mut self) {
        self.flushes += 1;
        (self.lines, self.contents) = ([EMPTY; LINES], Contents::Nothing);
        self.drawn.iter_mut().for_each(|drawn| drawn.is_flushed = true);
    }

    pub(super) fn sync(&mut self) {
        self.drawn.iter_mut().for_each(|drawn| drawn.is_synced = true);
    }

    pub(super) fn note_drawn(&mut self, addresses: Range<u32>) {
        self.drawn.retain(|drawn| drawn.addresses != addresses);
        self.drawn.push(Drawn { addresses, is_synced: false, is_flushed: false });
    }

    /// Checks that a draw would see a texture as it is in memory.
    pub(super) fn bind(&mut self, texture: &Texture<'_>) -> Result<(), Problem> {
        self.bound.clear();
        for level in &texture.levels[..=texture.last_level] {
            let end = level.address + level.bytes.len() as u32;
            match self.bound.last_mut() {
                Some(last) if last.end == level.address => last.end = end,
                _ => self.bound.push(level.address..end),
            }
        }
        let Level { address, size, pitch, .. } = texture.levels[0];
        let wanted =
            Contents::Texture(address, size, pitch, texture.texels.size_log(), texture.is_swizzled);
        let held = std::mem::replace(&mut self.contents, wanted);
        let is_unsettled = |drawn: &Drawn| !(drawn.is_synced && drawn.is_flushed);
        if self.drawn.iter().any(|drawn| drawn.addresses.contains(&address) && is_unsettled(drawn))
        {
            Err(Problem::TargetNotSynced)
        } else if held != wanted && held != Contents::Nothing {
            Err(Problem::TextureNotFlushed)
        } else {
            Ok(())
        }
    }

    /// Notes that all of the texture in use was read.
    pub(super) fn read_all(&self) {
        self.bound.iter().for_each(|level| self.reads.mark(level.start, level.len()));
    }

    /// The flushes so far if this list has drawn to any of a texture, or else 0.
    pub(super) fn flushes_of(&self, texture: &Texture<'_>) -> u32 {
        let is_target = texture.levels[..=texture.last_level].iter().any(|level| {
            let end = level.address + level.bytes.len() as u32;
            self.drawn.iter().any(|Drawn { addresses, .. }| {
                addresses.start < end && level.address < addresses.end
            })
        });
        if is_target { self.flushes } else { 0 }
    }

    /// Counts the misses of two reads for each `live` lane. Lines count from a level's first.
    #[inline(always)]
    pub(super) fn touch(&mut self, level: &Level<'_>, lines: [u16x8; 2], live: i16x8) {
        // A lane that reads just what the one before it has cannot miss.
        let repeats =
            |values: u16x8| values.simd_eq(cast::<_, u16x8>(cast::<_, u128>(values) << 16));
        let follows: i16x8 = cast(repeats(lines[0]) & repeats(lines[1]) & repeats(cast(live)));
        let (mut lanes, first) = ((live & !follows).to_bitmask(), level.address / LINE_LEN);
        // Whether a line is there is hard to foretell, so that is not branched on.
        let mut missed = self.missed_len % MAX_MISSED;
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % 8;
            lanes &= lanes - 1;
            for lines in &lines {
                let line = first + u32::from(lines.as_array()[lane]);
                // Folding in the upper bits spreads a column of a wide texture over all the slots.
                let slot = &mut self.lines[(line ^ (line / LINES as u32)) as usize % LINES];
                self.missed[missed % MAX_MISSED] = line;
                missed += usize::from(std::mem::replace(slot, line) != line);
            }
        }
        self.missed_len = missed;
        if missed >= MAX_MISSED - 16 {
            self.fetch_missed();
        }
    }

    /// Counts the lines that have been missed, and notes that they were read.
    #[inline(never)]
    pub(super) fn fetch_missed(&mut self) {
        for &line in &self.missed[..std::mem::take(&mut self.missed_len)] {
            let start = line * LINE_LEN;
            match self.memory.is_in_vram(start) {
                true => self.vram_misses += 1,
                false => self.ram_misses += 1,
            }
            for level in &self.bound {
                let read = start.max(level.start)..(start + LINE_LEN).min(level.end);
                self.reads.mark(read.start, read.len());
            }
        }
    }
}
