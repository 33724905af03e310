//! The user partition, from which a program gets its own image, its stacks and its blocks.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::memory::{Access, PAGE_LEN, Physical};

/// The end of the partition from which a block is taken.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Low,
    High,
    /// Neither, but at this address.
    At(u32),
}

pub(crate) struct Partition {
    whole: Range<u32>,
    /// The end of each block, by its start, which also serves as its id.
    blocks: BTreeMap<u32, u32>,
}

impl Partition {
    pub(crate) fn new(whole: Range<u32>) -> Self {
        Self { whole, blocks: BTreeMap::new() }
    }

    fn gaps(&self) -> Vec<Range<u32>> {
        let starts = [self.whole.start].into_iter().chain(self.blocks.values().copied());
        let ends = self.blocks.keys().copied().chain([self.whole.end]);
        starts.zip(ends).map(|(start, end)| start..end).collect()
    }

    pub(crate) fn longest_gap(&self) -> u32 {
        self.gaps().iter().map(|gap| gap.end - gap.start).max().unwrap_or(0)
    }

    pub(crate) fn free_len(&self) -> u32 {
        self.gaps().iter().map(|gap| gap.end - gap.start).sum()
    }

    pub(crate) fn take(&mut self, len: u32, end: End, ram: &mut Physical) -> Option<Range<u32>> {
        let len = len.checked_next_multiple_of(PAGE_LEN).filter(|&len| len > 0)?;
        let mut gaps = self.gaps().into_iter().filter(|gap| gap.end - gap.start >= len);
        let start = match end {
            End::Low => gaps.next()?.start,
            End::High => gaps.next_back()?.end - len,
            End::At(start) => {
                gaps.any(|gap| gap.start <= start && start + len <= gap.end).then_some(start)?
            }
        };
        self.blocks.insert(start, start + len);
        ram.allow(start..start + len, Access::Data);
        Some(start..start + len)
    }

    pub(crate) fn has_block(&self, start: u32) -> bool {
        self.blocks.contains_key(&start)
    }

    /// Says whether there was such a block.
    pub(crate) fn free(&mut self, start: u32, ram: &mut Physical) -> bool {
        self.blocks.remove(&start).inspect(|&end| ram.allow(start..end, Access::None)).is_some()
    }
}
