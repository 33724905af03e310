//! Keeps frames to the rate of a PSP's screen.

use std::time::{Duration, Instant};

/// The time between its frames, near enough.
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

    /// Waits for the next frame if that is `paced`. A late frame is followed at once, but the time that it
    /// lost is not made up.
    pub(crate) fn wait(&mut self, paced: bool) {
        let now = Instant::now();
        self.due = if paced { (self.due + PERIOD).max(now) } else { now };
        std::thread::sleep(self.due - now);
        self.idle = if paced { now.elapsed() } else { Duration::ZERO };
    }
}
