//! The level's time.
//!
//! It is summed in `f64`, since an `f32` sum gains seconds in an hour. Whatever is compared with it
//! for every entity is worked out once a tick, as an `f32`.

/// The length of a tick, unless `host_framerate` gives another.
pub(crate) const USUAL_TICK: f32 = 1.0 / 60.0;

/// The length of a level's first ticks, in which things settle before anyone sees them.
const SETTLING_TICK: f64 = 0.1;
/// How many of those there are: two while it loads, and the one in which the client hears of it.
const SETTLING_TICKS: u8 = 3;
/// How many ticks pass before the player has one. In the original the handshake takes up the two
/// after loading, and a level that starts with a fall or on a lift counts on that.
const TICKS_BEFORE_PLAYER: u8 = 4;

pub(crate) struct Clock {
    /// When this tick starts.
    pub(crate) exact: f64,
    /// The same, as QuakeC has it.
    pub(crate) now: f32,
    /// This tick's length.
    pub(crate) tick: f32,
    /// The latest time that is not after this tick's end.
    pub(crate) horizon: f32,
    exact_tick: f64,
    /// How many ticks the level has begun, as far as a byte counts.
    ticks: u8,
}

impl Clock {
    /// The start of a level.
    pub(crate) const fn new() -> Self {
        Self { exact: 1.0, now: 1.0, tick: 0.0, horizon: 1.0, exact_tick: 0.0, ticks: 0 }
    }

    /// The time of a saved game, which has settled.
    pub(crate) fn at(exact: f64) -> Self {
        Self { exact, now: exact as f32, ticks: u8::MAX, ..Self::new() }
    }

    /// The length of the next tick: `seconds`, unless the level is still settling.
    pub(crate) fn next_tick(&self, seconds: f32) -> f64 {
        if self.ticks < SETTLING_TICKS { SETTLING_TICK } else { seconds.into() }
    }

    /// Begins a tick of some length, unless the level is still settling.
    pub(crate) fn begin_tick(&mut self, seconds: f32) {
        let seconds = self.next_tick(seconds);
        self.ticks = self.ticks.saturating_add(1);
        let end = self.exact + seconds;
        let nearest = end as f32;
        self.horizon = if f64::from(nearest) > end { nearest.next_down() } else { nearest };
        (self.tick, self.exact_tick) = (seconds as f32, seconds);
    }

    /// Whether players move and think in this tick.
    pub(crate) fn runs_players(&self) -> bool {
        self.ticks > TICKS_BEFORE_PLAYER
    }

    pub(crate) fn end_tick(&mut self) {
        self.exact += self.exact_tick;
        self.now = self.exact as f32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_of_ticks_takes_an_hour() {
        let mut clock = Clock::new();
        for _ in 0..3 + 60 * 3600 {
            clock.begin_tick(USUAL_TICK);
            clock.end_tick();
            assert!(f64::from(clock.horizon) <= clock.exact);
            assert!(f64::from(clock.horizon.next_up()) > clock.exact);
        }
        assert!((clock.exact - 3601.3).abs() < 0.001);
    }
}
