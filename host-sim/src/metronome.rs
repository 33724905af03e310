//! Keeps frames to the rate of a screen.

use std::time::{Duration, Instant};

/// The time between a PSP's frames, near enough.
const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / 60);

pub(crate) struct Metronome {
    due: Instant,
    /// How long the last wait was.
    pub(crate) idle: Duration,
}

impl Metronome {
    pub(crate) fn start() -> Self {
        Self { due: Instant::now(), idle: Duration::ZERO }
    }

    /// Waits for `show`, and then for the next frame if that is `paced`: a `period` later, or else a PSP's. A
    /// late frame is followed at once, but the time that it lost is not made up.
    pub(crate) fn wait(&mut self, paced: bool, period: Option<Duration>, show: impl FnOnce()) {
        let began = Instant::now();
        show();
        let now = Instant::now();
        self.due = if paced { (self.due + period.unwrap_or(PERIOD)).max(now) } else { now };
        std::thread::sleep(self.due - now);
        self.idle = began.elapsed();
    }
}
