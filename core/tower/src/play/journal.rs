//! The log of events.

use core::fmt::{Display, Write};

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use crate::world::State;

/// The most lines in the log. The oldest gives way.
const MAX_LINES: usize = 16;
/// The most characters in one.
pub(crate) const LINE_LEN: usize = 56;

/// Enough text for a paragraph.
pub(crate) type Line = heapless::String<{ 4 * LINE_LEN }>;

pub(crate) fn line(text: impl Display) -> Line {
    #[inline(never)]
    fn format(text: &dyn Display) -> Line {
        let mut line = Line::new();
        write!(line, "{text}").ok();
        line
    }
    format(&text)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Journal {
    written: u32,
    ticks: [u32; MAX_LINES],
    lines: [[u8; LINE_LEN]; MAX_LINES],
}

impl Journal {
    /// The tick and the text of each line, the newest first.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (u32, &[u8])> {
        let slots = (0..self.written).rev().take(MAX_LINES).map(|line| line as usize % MAX_LINES);
        slots.map(|slot| (self.ticks[slot], until_nul(&self.lines[slot])))
    }

    #[inline(never)]
    fn add(&mut self, tick: u32, text: &dyn Display) {
        let (slot, text) = (self.written as usize % MAX_LINES, line(text));
        (self.ticks[slot], self.lines[slot]) = (tick, [0; LINE_LEN]);
        self.lines[slot].iter_mut().zip(text.bytes()).for_each(|(to, from)| *to = from);
        self.written = self.written.saturating_add(1);
    }
}

impl State {
    /// Adds a line to the log, which also shows it for a while.
    pub(crate) fn note(&mut self, text: impl Display) {
        self.journal.add(self.tick, &text);
    }
}
