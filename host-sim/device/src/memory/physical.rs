//! RAM, VRAM and the scratchpad, and which parts of them are the program's.

use std::ops::Range;

use temblor_ge::VRAM_ADDRESS;

use crate::Problem;
use crate::costs::BusCosts;

pub(crate) const RAM_START: u32 = 0x0800_0000;
pub(crate) const VRAM: Range<u32> = VRAM_ADDRESS..VRAM_ADDRESS + (2 << 20);
const SCRATCHPAD: Range<u32> = 0x0001_0000..0x0001_4000;
/// The bytes in which the firmware hands out RAM.
pub(crate) const PAGE_LEN: u32 = 256;

/// What the program may do with a page. A device would allow most of what this forbids, and go
/// wrong later.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    None,
    Code,
    Data,
    /// It may look at a Vita's image of flash0, even where it has been given those pages.
    Flash,
}

pub(crate) struct Physical {
    pub(crate) ram: Vec<u8>,
    pub(crate) vram: Vec<u8>,
    scratchpad: Vec<u8>,
    pages: Vec<Access>,
}

impl Physical {
    /// Memory as a device starts with it: full of junk, which depends on a seed.
    pub(crate) fn new(ram_end: u32, seed: u64) -> Self {
        let mut state = seed;
        let mut junk = |len: usize| {
            let mut bytes = vec![0; len];
            for word in bytes.as_chunks_mut().0 {
                // Knuth's linear congruential generator, with its good bits folded down.
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                *word = (state ^ state >> 32).to_le_bytes();
            }
            bytes
        };
        let ram_len = ram_end - RAM_START;
        Self {
            ram: junk(ram_len as usize),
            vram: junk(VRAM.len()),
            scratchpad: junk(SCRATCHPAD.len()),
            pages: vec![Access::None; (ram_len / PAGE_LEN) as usize],
        }
    }

    /// Sets the access to the pages that lie wholly within a range of RAM.
    pub(crate) fn allow(&mut self, range: Range<u32>, access: Access) {
        let (start, end) = (range.start - RAM_START, range.end - RAM_START);
        let pages = start.div_ceil(PAGE_LEN) as usize..(end / PAGE_LEN) as usize;
        let pages = self.pages.get_mut(pages).unwrap_or_default().iter_mut();
        pages.filter(|page| **page != Access::Flash).for_each(|page| *page = access);
    }

    pub(super) fn check(&self, address: u32, stores: bool) -> Result<(), Problem> {
        match self.pages.get((address.wrapping_sub(RAM_START) / PAGE_LEN) as usize) {
            Some(Access::Code) if stores => Err(Problem::StoreToCode(address)),
            Some(Access::Flash) if stores => Err(Problem::FlashOverwritten(address)),
            Some(Access::Code | Access::Data | Access::Flash) => Ok(()),
            _ if VRAM.contains(&address) || SCRATCHPAD.contains(&address) => Ok(()),
            _ => Err(Problem::StrayAccess(address)),
        }
    }

    pub(super) fn miss_cost(&self, address: u32, costs: &BusCosts) -> u32 {
        match address {
            RAM_START.. => costs.ram_miss,
            VRAM_ADDRESS.. => costs.vram_miss,
            _ => costs.scratchpad_miss,
        }
    }

    /// Some bytes, whoever's they are.
    pub(crate) fn bytes(&mut self, address: u32, len: usize) -> Result<&mut [u8], Problem> {
        let (chip, start) = match address {
            RAM_START.. => (&mut self.ram, RAM_START),
            VRAM_ADDRESS.. => (&mut self.vram, VRAM_ADDRESS),
            _ => (&mut self.scratchpad, SCRATCHPAD.start),
        };
        let bytes = chip.get_mut(address.wrapping_sub(start) as usize..);
        bytes.and_then(|bytes| bytes.get_mut(..len)).ok_or(Problem::StrayAccess(address))
    }
}
