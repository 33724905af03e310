//! The GE, which draws while the CPU works, and the screen.

use std::collections::VecDeque;

use temblor_ge::{Counts, Ge};

use crate::Problem;
use crate::memory::{Memory, RAM_START, VRAM, physical};
use crate::timeline::{Nanos, SECOND};

/// From one vblank to the next: 59.94 in a second.
pub(crate) const FRAME: Nanos = SECOND * 1001 / 60_000;
const WIDTH: usize = 480;
const HEIGHT: usize = 272;

/// A function that an interrupt calls, and its last argument.
pub(crate) type Handler = (u32, u32);

/// The GE and its queue. A list is drawn as it starts, from memory alone, and what it read must
/// then stay the same until its time has passed.
pub(crate) struct Graphics {
    ge: Ge,
    /// One list in so many has its pixels filled, and those between are charged for the same pixels.
    fills_one_in: u32,
    begun: u32,
    last_filled: Counts,
    /// Each list's address, and what is called at its end. The first is being drawn.
    queue: VecDeque<(u32, Option<Handler>)>,
    pub(crate) handlers: Vec<Handler>,
}

fn as_the_ge_sees(memory: &mut Memory) -> temblor_ge::Memory<'_> {
    temblor_ge::Memory::new(&mut memory.physical.ram, RAM_START, &mut memory.physical.vram)
}

impl Graphics {
    pub(crate) fn new(fills_one_in: u32) -> Self {
        let (ge, last_filled, queue, handlers) = Default::default();
        Self { ge, fills_one_in, begun: 0, last_filled, queue, handlers }
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    pub(crate) fn enqueue(&mut self, list: u32, handler: u32) {
        self.queue.push_back((physical(list), self.handlers.get(handler as usize).copied()));
    }

    /// Starts the first list in the queue, if there is one, and gives its work.
    pub(crate) fn begin(&mut self, memory: &mut Memory) -> Result<Option<Counts>, Problem> {
        let Some(&(list, _)) = self.queue.front() else { return Ok(None) };
        let is_filled = self.begun.is_multiple_of(self.fills_one_in);
        self.begun += 1;
        self.ge.set_blind(!is_filled);
        let outcome = self.ge.draw(as_the_ge_sees(memory), list);
        self.check_written_back(memory)?;
        if let Some(&fault) = outcome.faults.first() {
            return Err(Problem::Ge(fault));
        }
        if is_filled {
            self.last_filled = outcome.counts;
        }
        let Counts { pixels, textured_pixels, vram_misses, ram_misses, .. } = self.last_filled;
        Ok(Some(Counts { pixels, textured_pixels, vram_misses, ram_misses, ..outcome.counts }))
    }

    /// Ends the list that was begun, and gives its handler.
    pub(crate) fn finish(&mut self, memory: &mut Memory) -> Result<Option<Handler>, Problem> {
        self.check_written_back(memory)?;
        match self.ge.check_untouched(as_the_ge_sees(memory)) {
            Some(fault) => Err(Problem::Ge(fault)),
            None => Ok(self.queue.pop_front().and_then(|(_, handler)| handler)),
        }
    }

    fn check_written_back(&self, memory: &mut Memory) -> Result<(), Problem> {
        let stale = memory.unwritten().into_iter().find(|&address| self.ge.has_read(address));
        stale.map_or(Ok(()), |address| Err(Problem::NotWrittenBack(address)))
    }
}

/// A frame buffer: its address, the pixels from one row to the next, and their format.
pub(crate) type FrameBuffer = [u32; 3];

#[derive(Default)]
pub(crate) struct Screen {
    pub(crate) vblanks: u32,
    shown: Option<FrameBuffer>,
    next: Option<FrameBuffer>,
}

impl Screen {
    /// Says whether the buffer was taken. Its stride and format can change only at vblank.
    pub(crate) fn show(&mut self, buffer: FrameBuffer, at_vblank: bool) -> bool {
        let is_alike = self.next.or(self.shown).is_some_and(|last| last[1..] == buffer[1..]);
        match (at_vblank, is_alike) {
            (true, _) => self.next = Some(buffer),
            (false, true) => (self.shown, self.next) = (Some(buffer), None),
            (false, false) => return false,
        }
        true
    }

    pub(crate) fn vblank(&mut self) {
        (self.vblanks, self.shown) = (self.vblanks + 1, self.next.take().or(self.shown));
    }

    /// What a player sees, which has nothing that is only in the data cache.
    pub(crate) fn picture(&self, memory: &Memory) -> Result<Vec<[u8; 3]>, Problem> {
        let Some([address, stride, format]) = self.shown else {
            return Ok(vec![[0; 3]; WIDTH * HEIGHT]);
        };
        let bytes = memory.physical.vram.get(physical(address).wrapping_sub(VRAM.start) as usize..);
        let bytes = bytes.filter(|_| format == 0 && stride as usize >= WIDTH);
        let bytes = bytes.ok_or(Problem::Unmodelled("a screen that is not 565 in VRAM"))?;
        let rows = bytes.as_chunks().0.chunks(stride as usize).take(HEIGHT);
        let colour = |&pixel| {
            let pixel = u16::from_le_bytes(pixel);
            let widen = |shift: u16, bits: u16| {
                let top = (pixel >> shift << (16 - bits) >> 8) as u8;
                top | top >> bits
            };
            [widen(0, 5), widen(5, 6), widen(11, 5)]
        };
        Ok(rows.flat_map(|row| row.iter().take(WIDTH)).map(colour).collect())
    }
}
