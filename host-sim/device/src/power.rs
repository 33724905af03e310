//! The clock, the power switch, the battery, and the callbacks that hear of them.

use crate::kernel::{Status, Threads, error};
use crate::timeline::{Nanos, SECOND};

/// The bits of a power callback's argument.
const BATTERY_EXISTS: u32 = 0x80;
const BATTERY_LOW: u32 = 0x100;
const SUSPENDING: u32 = 0x1_0000;
const RESUMING: u32 = 0x2_0000;
const RESUME_COMPLETE: u32 = 0x4_0000;

/// How long each sleep lasts.
const SLEEP: Nanos = 3600 * SECOND;
/// A plugin's callback, which is nothing of the program's.
const FOREIGN_CALLBACK: u32 = 1;

/// Speeds in MHz.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clock {
    pub(crate) pll: u32,
    pub(crate) cpu: u32,
    pub(crate) bus: u32,
}

impl Clock {
    /// What a program starts with, and what some firmwares wake with.
    pub(crate) const DEFAULT: Self = Self { pll: 222, cpu: 222, bus: 111 };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Awake,
    /// The switch has been pushed, and the program holds the lock.
    Deferred,
    /// From the warning until the PSP is wide awake again.
    Sleeping,
}

pub(crate) struct Power {
    pub(crate) clock: Clock,
    pub(crate) exit_callback: Option<u32>,
    /// How far the system's clock is ahead of the time awake.
    pub(crate) time_asleep: Nanos,
    /// The frames since anything reset the idle timer.
    pub(crate) idle_frames: u32,
    /// Whether the program has the volatile memory, which sleep needs.
    pub(crate) has_lent_memory: bool,
    slots: [Option<u32>; 16],
    battery: u32,
    locks: u32,
    phase: Phase,
}

impl Power {
    pub(crate) fn new(has_plugins: bool) -> Self {
        let mut slots = [None; 16];
        slots[0] = has_plugins.then_some(FOREIGN_CALLBACK);
        let (clock, battery, phase) = (Clock::DEFAULT, BATTERY_EXISTS, Phase::Awake);
        let (time_asleep, idle_frames, locks) = (0, 0, 0);
        Self {
            clock,
            exit_callback: None,
            time_asleep,
            idle_frames,
            has_lent_memory: false,
            slots,
            battery,
            locks,
            phase,
        }
    }

    /// Slot −1 is any that is free. The callback hears of the present state at once.
    pub(crate) fn register(&mut self, slot: i32, callback: u32, threads: &mut Threads) -> Status {
        let free = match slot {
            -1 => self.slots.iter().position(Option::is_none).ok_or(error::NO_SLOT)?,
            0..16 if self.slots[slot as usize].is_none() => slot as usize,
            0..16 => return Err(error::ALREADY),
            _ => return Err(error::INVALID_INDEX),
        };
        self.slots[free] = Some(callback);
        threads.notify(callback, self.battery);
        Ok(if slot < 0 { free as u32 } else { 0 })
    }

    fn announce(&self, news: u32, threads: &mut Threads) {
        self.slots.iter().flatten().for_each(|&id| threads.notify(id, self.battery | news));
    }

    /// The battery's, in percent.
    pub(crate) fn charge(&self) -> u32 {
        if self.battery & BATTERY_LOW == 0 { 100 } else { 5 }
    }

    pub(crate) fn drain_battery(&mut self, threads: &mut Threads) {
        self.battery |= BATTERY_LOW;
        self.announce(0, threads);
    }

    /// Says whether the lock was taken. It is too late once the warning has been given.
    pub(crate) fn lock(&mut self) -> bool {
        self.locks += u32::from(self.phase != Phase::Sleeping);
        self.phase != Phase::Sleeping
    }

    pub(crate) fn unlock(&mut self) {
        self.locks = self.locks.saturating_sub(1);
    }

    pub(crate) fn push_switch(&mut self) {
        if self.phase == Phase::Awake {
            self.phase = Phase::Deferred;
        }
    }

    /// Gives the warning of sleep if that is wanted and allowed, and says whether it did.
    pub(crate) fn warn(&mut self, threads: &mut Threads) -> bool {
        let is_due = self.phase == Phase::Deferred && self.locks == 0;
        if is_due {
            self.phase = Phase::Sleeping;
            self.announce(SUSPENDING, threads);
        }
        is_due
    }

    pub(crate) fn sleep(&mut self, threads: &mut Threads) {
        (self.clock, self.time_asleep) = (Clock::DEFAULT, self.time_asleep + SLEEP);
        self.announce(RESUMING, threads);
    }

    pub(crate) fn wake(&mut self, threads: &mut Threads) {
        self.phase = Phase::Awake;
        self.announce(RESUME_COMPLETE, threads);
    }
}
