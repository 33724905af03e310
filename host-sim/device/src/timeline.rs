//! The time, and what is due to happen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::kernel::ThreadId;

/// A time since the program started, or a length of time. It stands still during sleep.
pub(crate) type Nanos = u64;

pub(crate) const MICROSECOND: Nanos = 1000;
pub(crate) const MILLISECOND: Nanos = 1000 * MICROSECOND;
pub(crate) const SECOND: Nanos = 1000 * MILLISECOND;

/// Something that the hardware does by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Event {
    Vblank,
    /// A thread's delay is over.
    Alarm(ThreadId),
    ListDrawn,
    /// A channel has played its buffer.
    BufferPlayed(usize),
    /// The stick has served a thread's request.
    Served(ThreadId),
    /// The Media Engine has decoded a thread's frame.
    Decoded(ThreadId),
    /// The warning of sleep is over.
    FallAsleep,
    Wake,
}

#[derive(Default)]
pub(crate) struct Timeline {
    pub(crate) now: Nanos,
    /// Events of one time come in the order in which they were added.
    events: BinaryHeap<Reverse<(Nanos, u64, Event)>>,
    added: u64,
}

impl Timeline {
    pub(crate) fn at(&mut self, time: Nanos, event: Event) {
        self.added += 1;
        self.events.push(Reverse((time, self.added, event)));
    }

    pub(crate) fn after(&mut self, delay: Nanos, event: Event) {
        self.at(self.now + delay, event);
    }

    pub(crate) fn next_time(&self) -> Nanos {
        self.events.peek().map_or(Nanos::MAX, |&Reverse((time, ..))| time)
    }

    pub(crate) fn take_due(&mut self) -> Option<Event> {
        let is_due = self.next_time() <= self.now;
        is_due.then(|| self.events.pop()).flatten().map(|Reverse((.., event))| event)
    }
}
