//! The client's time, which stays between the server's last two ticks.

use temblor_base::math;

/// Ticks further apart than this are blended over only their last part.
const LONGEST_BLEND: f32 = 0.1;
/// The latest time that a message can give, about eleven days.
const END_OF_TIME: f32 = 1e6;

/// Where messages come from, which decides how they are timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    /// A server. If it is in this program, its latest tick is shown and its level is already loaded.
    Live,
    /// A demo at its own speed, blended between its ticks.
    Demo,
    /// A demo at one block a frame.
    Timedemo,
}

/// The moment that a frame shows.
#[derive(Clone, Copy)]
pub(crate) struct FrameTime {
    /// The game's time.
    pub(crate) time: f32,
    /// How much of it has passed since the last frame.
    pub(crate) elapsed: f32,
    /// How far it is from the last tick but one to the last, from 0 to 1.
    pub(crate) fraction: f32,
}

pub(crate) struct Clock {
    /// The time of the last tick.
    latest: f32,
    /// The time that is blended over before it.
    interval: f32,
    /// How far a demo's playback is past `latest`. Unlike a sum, it keeps its precision.
    lead: f32,
    /// The part of `interval` by which slowed live play is short of `latest`.
    lag: f32,
    /// The time of the last frame.
    shown: f32,
}

impl Clock {
    pub(crate) const ZERO: Self =
        Self { latest: 0.0, interval: 0.0, lead: 0.0, lag: 0.0, shown: 0.0 };

    pub(crate) fn now(&self) -> f32 {
        self.latest + math::clamp(self.lead, -self.interval, 0.0)
    }

    /// Takes a tick. If playback `is_paced` it has yet to get there, and else it is there at once.
    pub(crate) fn tick(&mut self, time: f32, is_paced: bool) {
        let time = math::clamp(time, 0.0, END_OF_TIME);
        let passed = math::max(time - self.latest, 0.0);
        (self.latest, self.interval) = (time, math::min(passed, LONGEST_BLEND));
        if is_paced {
            self.lead -= passed;
        }
    }

    /// Moves a demo's or a guest's playback on.
    pub(crate) fn pass(&mut self, seconds: f32) {
        self.lead += math::clamp(seconds, 0.0, END_OF_TIME);
    }

    /// Has live play shown a moment before its last tick, by a part of that tick.
    pub(crate) fn hold_back(&mut self, lag: f32) {
        (self.lag, self.lead) = (lag, 0.0);
    }

    /// Whether playback has gone beyond the last tick.
    pub(crate) fn wants_tick(&self) -> bool {
        self.lead > 0.0
    }

    /// Starts a frame that is some seconds `behind` playback (`CL_LerpPoint`).
    pub(crate) fn frame(&mut self, blend: bool, behind: f32) -> FrameTime {
        let lead = if self.lag > 0.0 { -self.lag * self.interval } else { self.lead };
        self.lead = math::clamp(lead, -self.interval, 0.0);
        let lead =
            if self.lag > 0.0 { self.lead } else { math::max(self.lead - behind, -self.interval) };
        let time = self.latest + lead;
        let elapsed = math::clamp(time - core::mem::replace(&mut self.shown, time), 0.0, 1.0);
        let fraction = if blend && lead < 0.0 { 1.0 + lead / self.interval } else { 1.0 };
        FrameTime { time, elapsed, fraction }
    }
}
