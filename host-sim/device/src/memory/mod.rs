//! Memory as the CPU sees it: `physical` is the chips, and `cache` is what stands before them.

mod cache;
mod physical;

use std::ops::Range;

pub(crate) use self::cache::LINE_LEN;
use self::cache::{LINES, Tags};
pub(crate) use self::physical::{Access, PAGE_LEN, Physical, RAM_START, VRAM};
use crate::Problem;
use crate::costs::BusCosts;
use crate::sampler::MissSampler;

/// With this bit, an address goes past the cache.
const UNCACHED: u32 = 0x4000_0000;

/// The address of a byte on the bus.
pub(crate) fn physical(address: u32) -> u32 {
    address & !UNCACHED
}

/// The instruction that is running: where it is, and its cycle, which moves on while it waits.
pub(crate) struct Issue<'a> {
    pub(crate) pc: u32,
    pub(crate) cycle: &'a mut u64,
}

/// The two caches and what is behind them. The data cache holds real bytes, so whatever goes past
/// it sees memory as stale as a device's would be.
pub(crate) struct Memory {
    pub(crate) physical: Physical,
    pub(crate) costs: BusCosts,
    pub(crate) instruction_misses: MissSampler,
    pub(crate) data_misses: MissSampler,
    instruction_tags: Tags,
    data_tags: Tags,
    /// Each slot's tag if it has been stored to, so that a store's quick path is one comparison.
    dirty: [u32; LINES],
    lines: [[u8; LINE_LEN]; LINES],
}

impl Memory {
    pub(crate) fn new(physical: Physical) -> Box<Self> {
        Box::new(Self {
            physical,
            costs: BusCosts::default(),
            instruction_misses: MissSampler::default(),
            data_misses: MissSampler::default(),
            instruction_tags: Tags::new(),
            data_tags: Tags::new(),
            dirty: [Tags::EMPTY; LINES],
            lines: [[0; LINE_LEN]; LINES],
        })
    }

    /// Brings an instruction's line into its cache, and gives the cycles that that took.
    #[inline(always)]
    pub(crate) fn fetch(&mut self, pc: u32) -> u64 {
        let tag = Tags::of(pc);
        let slot = self.instruction_tags.likely_slot(tag);
        if self.instruction_tags.get(slot) == tag {
            self.instruction_tags.touch(slot);
            return 0;
        }
        self.instruction_tags.put(self.instruction_tags.victim(tag), tag);
        self.instruction_misses.count(pc);
        self.costs.ram_miss.into()
    }

    #[inline(always)]
    pub(crate) fn load<const N: usize>(
        &mut self,
        address: u32,
        issue: Issue<'_>,
    ) -> Result<[u8; N], Problem> {
        let (tag, mut bytes) = (Tags::of(address), [0; N]);
        let slot = self.data_tags.likely_slot(tag);
        if self.data_tags.get(slot) == tag && (address as usize).is_multiple_of(N) {
            self.data_tags.touch(slot);
            bytes.copy_from_slice(&self.lines[slot][address as usize & (LINE_LEN - N)..][..N]);
        } else {
            let (place, cycles) = self.reach(address, N, false, issue.pc)?;
            bytes.copy_from_slice(place);
            *issue.cycle += cycles;
        }
        Ok(bytes)
    }

    /// The bytes that a store may change.
    #[inline(always)]
    pub(crate) fn store<const N: usize>(
        &mut self,
        address: u32,
        issue: Issue<'_>,
    ) -> Result<&mut [u8; N], Problem> {
        let tag = Tags::of(address);
        let slot = self.data_tags.likely_slot(tag);
        let place = if self.dirty[slot] == tag && (address as usize).is_multiple_of(N) {
            self.data_tags.touch(slot);
            &mut self.lines[slot][address as usize & (LINE_LEN - N)..][..N]
        } else {
            let (place, cycles) = self.reach(address, N, true, issue.pc)?;
            *issue.cycle += cycles;
            place
        };
        Ok(place.try_into().expect("it has N bytes"))
    }

    /// The slow path of a load or a store: its bytes, and the cycles that it waited.
    #[inline(never)]
    fn reach(
        &mut self,
        address: u32,
        len: usize,
        stores: bool,
        pc: u32,
    ) -> Result<(&mut [u8], u64), Problem> {
        if !(address as usize).is_multiple_of(len) {
            return Err(Problem::Misaligned(address));
        }
        self.physical.check(physical(address), stores)?;
        let miss = self.physical.miss_cost(physical(address), &self.costs);
        if address & UNCACHED != 0 {
            let cycles = if stores { self.costs.uncached_store } else { miss };
            return Ok((self.physical.bytes(physical(address), len)?, cycles.into()));
        }
        let (tag, mut cycles) = (Tags::of(address), 0);
        let slot = self.data_tags.find(tag).unwrap_or_else(|| self.data_tags.victim(tag));
        if self.data_tags.get(slot) != tag {
            cycles = self.write_back(slot) + u64::from(miss);
            self.lines[slot].copy_from_slice(self.physical.bytes(Tags::address(tag), LINE_LEN)?);
            self.data_misses.count(pc);
        }
        self.data_tags.put(slot, tag);
        if stores {
            self.dirty[slot] = tag;
        }
        Ok((&mut self.lines[slot][address as usize % LINE_LEN..][..len], cycles))
    }

    fn write_back(&mut self, slot: usize) -> u64 {
        let tag = std::mem::replace(&mut self.dirty[slot], Tags::EMPTY);
        if tag == Tags::EMPTY {
            return 0;
        }
        let place = self.physical.bytes(Tags::address(tag), LINE_LEN);
        place.expect("a line came from memory").copy_from_slice(&self.lines[slot]);
        self.costs.write_back.into()
    }

    /// Writes back the lines that have any of a range, and gives the cycles that that took.
    pub(crate) fn flush(&mut self, range: Range<u32>, invalidates: bool) -> u64 {
        let tags = Tags::of(physical(range.start))..physical(range.end).div_ceil(LINE_LEN as u32);
        let mut cycles = 0;
        for slot in 0..LINES {
            if tags.contains(&self.data_tags.get(slot)) {
                cycles += self.write_back(slot);
                if invalidates {
                    self.data_tags.clear(slot);
                }
            }
        }
        cycles
    }

    pub(crate) fn flush_all(&mut self, invalidates: bool) -> u64 {
        self.flush(0..UNCACHED - 1, invalidates)
    }

    /// The address of each byte that the data cache has and memory does not.
    pub(crate) fn unwritten(&mut self) -> Vec<u32> {
        let mut addresses = Vec::new();
        for (&tag, line) in self.dirty.iter().zip(&self.lines).filter(|it| *it.0 != Tags::EMPTY) {
            let start = Tags::address(tag);
            let behind = self.physical.bytes(start, LINE_LEN).expect("a line came from memory");
            let bytes = (start..).zip(line.iter().zip(behind));
            addresses.extend(bytes.filter(|(_, (new, old))| new != old).map(|(at, _)| at));
        }
        addresses
    }

    /// Reads as the firmware's own code would, and takes no time.
    pub(crate) fn read(&mut self, address: u32, len: usize) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        for part in lines_of(address, len)? {
            self.physical.check(part.start, false)?;
            bytes.extend_from_slice(match self.data_tags.find(Tags::of(part.start)) {
                Some(slot) => &self.lines[slot][part.start as usize % LINE_LEN..][..part.len()],
                None => self.physical.bytes(part.start, part.len())?,
            });
        }
        Ok(bytes)
    }

    pub(crate) fn read_word(&mut self, address: u32) -> Result<u32, Problem> {
        if !address.is_multiple_of(4) {
            return Err(Problem::Misaligned(address));
        }
        Ok(bytemuck::pod_read_unaligned(&self.read(address, 4)?))
    }

    /// Reads up to a zero.
    pub(crate) fn read_text(&mut self, address: u32) -> Result<String, Problem> {
        let mut text = Vec::new();
        while let [byte @ 1..=255] = self.read(address + text.len() as u32, 1)?[..] {
            text.push(byte);
        }
        Ok(String::from_utf8_lossy(&text).into())
    }

    /// Writes as the firmware's own code would, and takes no time.
    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Problem> {
        self.write_lines(address, bytes, true)
    }

    pub(crate) fn write_words(&mut self, address: u32, words: &[u32]) -> Result<(), Problem> {
        if !address.is_multiple_of(4) {
            return Err(Problem::Misaligned(address));
        }
        self.write(address, bytemuck::cast_slice(words))
    }

    /// Writes as another processor does: a whole line that the data cache has stays stale there.
    /// Drivers copy the parts of lines at either end with the CPU.
    pub(crate) fn write_by_dma(&mut self, address: u32, bytes: &[u8]) -> Result<(), Problem> {
        self.write_lines(address, bytes, false)
    }

    fn write_lines(&mut self, address: u32, mut bytes: &[u8], by_cpu: bool) -> Result<(), Problem> {
        for part in lines_of(address, bytes.len())? {
            self.physical.check(part.start, true)?;
            let piece = bytes.split_off(..part.len()).expect("the parts make up the whole");
            self.physical.bytes(part.start, part.len())?.copy_from_slice(piece);
            let slot = self.data_tags.find(Tags::of(part.start));
            if let Some(slot) = slot.filter(|_| by_cpu || part.len() < LINE_LEN) {
                self.lines[slot][part.start as usize % LINE_LEN..][..part.len()]
                    .copy_from_slice(piece);
            }
        }
        Ok(())
    }
}

/// A stretch of memory, cut where lines meet.
fn lines_of(address: u32, len: usize) -> Result<impl Iterator<Item = Range<u32>>, Problem> {
    let start = physical(address);
    let end = start.checked_add(len as u32).filter(|&end| end < UNCACHED);
    let end = end.ok_or(Problem::StrayAccess(address))?;
    let parts = (Tags::of(start)..end.div_ceil(LINE_LEN as u32))
        .map(move |tag| Tags::address(tag).max(start)..Tags::address(tag + 1).min(end));
    Ok(parts.filter(|part| !part.is_empty()))
}
