//! Which lines a cache holds. Each of the two is 16 KiB and two-way, and drops the line that was
//! used least recently.

pub(crate) const LINE_LEN: usize = 64;
pub(super) const LINES: usize = 2 * SETS;
const SETS: usize = 128;

/// A set's two slots are side by side.
pub(super) struct Tags {
    tags: [u32; LINES],
    /// For each set, the slot that was used last.
    recent: [u8; SETS],
}

impl Tags {
    /// No address has this tag.
    pub(super) const EMPTY: u32 = u32::MAX;

    pub(super) fn new() -> Self {
        Self { tags: [Self::EMPTY; LINES], recent: std::array::from_fn(|set| 2 * set as u8) }
    }

    #[inline(always)]
    pub(super) fn of(address: u32) -> u32 {
        address / LINE_LEN as u32
    }

    pub(super) fn address(tag: u32) -> u32 {
        tag * LINE_LEN as u32
    }

    /// The slot that has a tag, if either of its set's does.
    #[inline(always)]
    pub(super) fn likely_slot(&self, tag: u32) -> usize {
        let first = tag as usize % SETS * 2;
        first | usize::from(self.tags[first | 1] == tag)
    }

    pub(super) fn find(&self, tag: u32) -> Option<usize> {
        Some(self.likely_slot(tag)).filter(|&slot| self.tags[slot] == tag)
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: usize) -> u32 {
        self.tags[slot]
    }

    #[inline(always)]
    pub(super) fn touch(&mut self, slot: usize) {
        self.recent[slot / 2] = slot as u8;
    }

    /// The slot that makes way for a tag.
    pub(super) fn victim(&self, tag: u32) -> usize {
        usize::from(self.recent[tag as usize % SETS] ^ 1)
    }

    pub(super) fn put(&mut self, slot: usize, tag: u32) {
        self.tags[slot] = tag;
        self.touch(slot);
    }

    /// Empties a slot, which is then the next of its set to be used.
    pub(super) fn clear(&mut self, slot: usize) {
        self.tags[slot] = Self::EMPTY;
        self.touch(slot ^ 1);
    }
}
