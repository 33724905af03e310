//! Splits a frame's time among its phases.

use temblor_base::Platform;

/// A part of a frame's work.
#[derive(Clone, Copy)]
pub(crate) enum FramePhase {
    /// QuakeC, physics, and the messages for the client.
    Server,
    /// Input, commands, reading those messages, effects, the status bar and the menus.
    Client,
    /// Finding what is in view, lighting it, and writing the display list.
    Draw,
    Sound,
    /// All the rest, which is mostly waiting for the GE.
    System,
}

/// The name of each [`FramePhase`].
pub(crate) const PHASES: [&str; 5] = ["server", "client", "draw", "sound", "system"];

/// The microseconds of each [`FramePhase`].
pub(crate) type Split = [u32; PHASES.len()];

pub(crate) struct Stopwatch {
    last_lap: u32,
    split: Split,
}

impl Stopwatch {
    pub(crate) const fn new() -> Self {
        Self { last_lap: 0, split: [0; _] }
    }

    /// Starts a frame, and gives the last one's times.
    pub(crate) fn restart(&mut self, now: u64) -> Split {
        core::mem::replace(self, Self { last_lap: now as u32, split: [0; _] }).split
    }

    /// Charges a phase with the time since the last lap.
    pub(crate) fn lap(&mut self, phase: FramePhase, platform: &mut dyn Platform) {
        let now = platform.now_micros() as u32;
        let micros = now.wrapping_sub(core::mem::replace(&mut self.last_lap, now));
        self.split[phase as usize] = self.split[phase as usize].saturating_add(micros);
    }
}

/// Gives [`FramePhase::System`] what the other phases leave of a frame's work.
pub(crate) fn completed(mut split: Split, work_micros: u32) -> Split {
    split[FramePhase::System as usize] = split.into_iter().fold(work_micros, u32::saturating_sub);
    split
}
