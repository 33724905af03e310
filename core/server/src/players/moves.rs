//! The moves of a guest that predicts its own movement. Each is run once, so that the server ends where
//! the guest has: its player stands still while one is late, and makes up for that later.

use heapless::Deque;
use temblor_protocol::{Move, is_after};

/// The most that wait. The oldest makes way for another.
const MAX_WAITING: usize = 12;
/// Up to this many are left waiting, for the ticks in which none comes.
const CUSHION: usize = 3;
/// The most ticks that a player stands still for, and so can make up. After that they fall like anyone.
const MAX_STALL: u8 = 15;
/// A guest's clock may be faster than the server's by one tick in so many.
const DRIFT_TICKS: u8 = 60;

pub(crate) struct MoveQueue {
    waiting: Deque<(u16, Move), MAX_WAITING>,
    /// The number of the last to have come, if the guest numbers them.
    newest: Option<u16>,
    /// That of the last to have been run.
    pub(crate) last_run: Option<u16>,
    /// The ticks in a row that have had none.
    stall: u8,
    /// How many ticks may have two.
    credit: u8,
    ticks: u8,
}

impl MoveQueue {
    pub(crate) const fn new() -> Self {
        Self { waiting: Deque::new(), newest: None, last_run: None, stall: 0, credit: 0, ticks: 0 }
    }

    #[inline]
    pub(crate) fn is_in_use(&self) -> bool {
        self.newest.is_some()
    }

    /// Takes a move, unless it has had it. Each is sent several times, in case one is lost.
    pub(super) fn push(&mut self, number: u16, wish: Move) {
        if self.newest.is_some_and(|newest| !is_after(number, newest)) {
            return;
        }
        let dropped = if self.waiting.is_full() { self.waiting.pop_front() } else { None };
        if let Some(((_, dropped), (_, next))) = dropped.zip(self.waiting.front_mut()) {
            next.impulse = if next.impulse == 0 { dropped.impulse } else { next.impulse };
        }
        self.newest = self.waiting.push_back((number, wish)).ok().map(|()| number);
    }

    /// The moves of a tick, given the last that was run.
    pub(crate) fn take_due(&mut self, last: Move) -> [Option<Move>; 2] {
        self.ticks = (self.ticks + 1) % DRIFT_TICKS;
        self.stall = if self.waiting.is_empty() { self.stall.saturating_add(1) } else { 0 };
        if self.stall > MAX_STALL {
            return [Some(Move { time: last.time, angles: last.angles, ..Move::default() }), None];
        }
        self.credit = MAX_STALL.min(self.credit + u8::from(self.stall > 0 || self.ticks == 0));
        let first = self.pop();
        let hurries = self.waiting.len() > CUSHION && self.credit > 0;
        self.credit -= u8::from(hurries);
        [first, if hurries { self.pop() } else { None }]
    }

    fn pop(&mut self) -> Option<Move> {
        let (number, wish) = self.waiting.pop_front()?;
        self.last_run = Some(number);
        Some(wish)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many moves are run in each of some ticks, before each of which so many come.
    fn runs<const N: usize>(arrivals: [u16; N]) -> [usize; N] {
        let (mut queue, mut sent) = (MoveQueue::new(), 0);
        arrivals.map(|count| {
            sent += count;
            (sent.saturating_sub(8)..sent).for_each(|it| queue.push(it, Move::default()));
            queue.take_due(Move::default()).iter().flatten().count()
        })
    }

    #[test]
    fn late_moves_are_made_up_for_down_to_the_cushion() {
        assert_eq!(runs([1, 0, 0, 0, 0, 0, 6, 1, 1, 1]), [1, 0, 0, 0, 0, 0, 2, 2, 1, 1]);
    }

    #[test]
    fn a_guest_that_sends_too_many_gains_one_tick_a_second_and_a_silent_one_still_falls() {
        assert_eq!(runs([3; 600]).iter().sum::<usize>(), 610);
        assert_eq!(runs([0; 17])[14..], [0, 1, 1]);
    }
}
