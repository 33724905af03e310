//! The GE, which draws while the CPU works.

use std::collections::VecDeque;

use temblor_ge::{Counts, Ge};

use crate::Problem;
use crate::memory::{Memory, RAM_START, physical};
use crate::timeline::Nanos;

/// A function that an interrupt calls, and its last argument.
pub(crate) type Handler = (u32, u32);

struct List {
    id: u32,
    address: u32,
    /// What is called at its end.
    handler: Option<Handler>,
    /// Each stall address that it has been given, and when. The GE goes no further than the latest.
    stalls: Vec<(u32, Nanos)>,
    /// Whether the program may still be writing it.
    is_open: bool,
}

/// The GE and its queue. A list is drawn as it starts, from memory alone, and what it read must
/// then stay the same until its time has passed.
///
/// One with a stall address is drawn only once the program waits for it, but is timed as if the GE
/// had begun each part as soon as it could.
#[derive(Default)]
pub(crate) struct Graphics {
    ge: Ge,
    /// One list in so many has its pixels filled, and those between are charged for the same pixels.
    fills_one_in: u32,
    begun: u32,
    last_filled: Counts,
    queue: VecDeque<List>,
    /// Whether the first of those has been begun, and when the last that was begun ends.
    is_drawing: bool,
    busy_until: Nanos,
    /// Whether memory that is stale, or changes under the GE, passes for a flaw in the picture.
    pub(crate) is_lenient: bool,
    pub(crate) handlers: Vec<Handler>,
}

fn as_the_ge_sees(memory: &mut Memory) -> temblor_ge::Memory<'_> {
    temblor_ge::Memory::new(&mut memory.physical.ram, RAM_START, &mut memory.physical.vram)
}

impl Graphics {
    pub(crate) fn new(fills_one_in: u32, is_lenient: bool) -> Self {
        let ge = if is_lenient { Ge::lenient() } else { Ge::default() };
        Self { ge, fills_one_in, is_lenient, ..Self::default() }
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    /// A stall address of 0 is none.
    pub(crate) fn enqueue(&mut self, id: u32, [list, stall, handler]: [u32; 3], now: Nanos) {
        let (handler, is_open) = (self.handlers.get(handler as usize).copied(), stall != 0);
        let stalls = Vec::from_iter(is_open.then_some((physical(stall), now)));
        self.queue.push_back(List { id, address: physical(list), handler, stalls, is_open });
    }

    /// Says whether there is such a list.
    pub(crate) fn move_stall(&mut self, id: u32, stall: u32, now: Nanos) -> bool {
        let Some(list) = self.queue.iter_mut().find(|list| list.id == id) else { return false };
        if list.is_open {
            list.stalls.push((physical(stall), now));
            list.is_open = stall != 0;
        }
        true
    }

    /// The program waits for its lists, so it has written all of them.
    pub(crate) fn close_lists(&mut self) {
        self.queue.iter_mut().for_each(|list| list.is_open = false);
    }

    /// Starts the first list in the queue if it is ready, and gives its work and the time of its end.
    pub(crate) fn begin(
        &mut self,
        memory: &mut Memory,
        now: Nanos,
        duration: impl Fn(&Counts) -> Nanos,
    ) -> Result<Option<(Counts, Nanos)>, Problem> {
        let Some(list) = self.queue.front().filter(|it| !it.is_open && !self.is_drawing) else {
            return Ok(None);
        };
        let (stalls, times): (Vec<_>, Vec<_>) = list.stalls.iter().copied().unzip();
        let is_filled = self.begun.is_multiple_of(self.fills_one_in) || !stalls.is_empty();
        (self.begun, self.is_drawing) = (self.begun + 1, true);
        self.ge.set_blind(!is_filled);
        let outcome = self.ge.draw_in_parts(as_the_ge_sees(memory), list.address, &stalls);
        self.check_written_back(memory)?;
        if let Some(&fault) = outcome.faults.first() {
            return Err(Problem::Ge(fault));
        }
        if is_filled {
            self.last_filled = outcome.counts;
        }
        let Counts { pixels, textured_pixels, vram_misses, ram_misses, .. } = self.last_filled;
        let counts = Counts { pixels, textured_pixels, vram_misses, ram_misses, ..outcome.counts };

        let mut done = 0;
        let totals = outcome.at_stalls.iter().chain([&counts]).map(duration);
        for (total, released) in totals.zip(times.into_iter().chain([now])) {
            self.busy_until = self.busy_until.max(released) + total - done;
            done = total;
        }
        Ok(Some((counts, self.busy_until.max(now))))
    }

    /// Ends the list that was begun, and gives its handler.
    pub(crate) fn finish(&mut self, memory: &mut Memory) -> Result<Option<Handler>, Problem> {
        self.is_drawing = false;
        self.check_written_back(memory)?;
        match self.ge.check_untouched(as_the_ge_sees(memory)) {
            Some(fault) if !self.is_lenient => Err(Problem::Ge(fault)),
            _ => Ok(self.queue.pop_front().and_then(|list| list.handler)),
        }
    }

    fn check_written_back(&self, memory: &mut Memory) -> Result<(), Problem> {
        if self.is_lenient {
            return Ok(());
        }
        let stale = memory.unwritten().into_iter().find(|&address| self.ge.has_read(address));
        stale.map_or(Ok(()), |address| Err(Problem::NotWrittenBack(address)))
    }
}

#[cfg(test)]
mod tests {
    use temblor_ge::command::{END, FINISH, NOP};

    use super::*;
    use crate::memory::{Physical, VRAM};

    /// When a list of ten commands of 100 ns ends, if it was handed over up to each of some commands
    /// at a time, and is waited for at the last of those times.
    fn end(parts: &[(u32, Nanos)]) -> Result<Nanos, Problem> {
        let mut memory = Memory::new(Physical::new(RAM_START + 256, 1));
        let list = [[NOP; 8].as_slice(), &[FINISH, END]].concat();
        let list = Vec::from_iter(list.into_iter().map(|command| u32::from(command) << 24));
        memory.write_words(VRAM.start, &list)?;
        let (mut graphics, mut now) = (Graphics::new(1, false), 0);
        let duration = |counts: &Counts| 100 * counts.commands;
        graphics.enqueue(7, [VRAM.start, VRAM.start, 0], now);
        for &(commands, time) in parts {
            now = time;
            assert!(graphics.move_stall(7, VRAM.start + 4 * commands, now));
            assert_eq!(graphics.begin(&mut memory, now, duration), Ok(None));
        }
        graphics.close_lists();
        Ok(graphics.begin(&mut memory, now, duration)?.expect("there is a list").1)
    }

    #[test]
    fn the_ge_draws_up_to_a_stall_address_while_the_rest_is_written() {
        assert_eq!(end(&[(10, 5000)]), Ok(6000));
        assert_eq!(end(&[(8, 1000), (10, 5000)]), Ok(5200));
        assert_eq!(end(&[(8, 1000), (10, 1100)]), Ok(2000));
    }

    #[test]
    fn a_list_that_is_left_stalled_never_ends() {
        let Err(Problem::Ge(fault)) = end(&[(9, 1000)]) else { panic!("it ended") };
        assert_eq!(fault.problem, temblor_ge::Problem::NeverEnds);
    }
}
