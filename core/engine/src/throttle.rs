//! Slows the CPU down while frames are cheap, to save the battery.
//!
//! Only the CPU's clock changes, which causes no pause. Loads, timedemos, `r_speeds` and scripts'
//! runs are always at full speed.

/// The microseconds from one vblank to the next.
const FRAME_MICROS: u32 = 16_683;
/// The CPU's speeds, in sixths of its full one.
const SIXTHS: [u32; 3] = [6, 4, 3];
/// One frame with more work than this brings full speed back.
const BUSY_MICROS: u32 = FRAME_MICROS * 2 / 3;
/// A frame is cheap if its work would take less than this at the next speed down.
const CHEAP_MICROS: u32 = FRAME_MICROS * 2 / 5;
/// The cheap frames in a row that it takes to go down to that speed.
const CHEAP_FRAMES: u32 = 120;

pub(crate) struct Throttle {
    /// A place in [`SIXTHS`].
    speed: usize,
    cheap_frames: u32,
    /// How long the last frame waited for vblank.
    pub(crate) idle_micros: u32,
}

impl Throttle {
    pub(crate) const fn new() -> Self {
        Self { speed: 0, cheap_frames: 0, idle_micros: 0 }
    }

    /// The speed for the next frame, after one that took `elapsed_micros` in all.
    pub(crate) fn next_mhz(&mut self, elapsed_micros: u32, full_mhz: u32, may_slow: bool) -> u32 {
        let work = elapsed_micros.saturating_sub(self.idle_micros);
        let is_cheap = |lower: &u32| work * SIXTHS[self.speed] / lower < CHEAP_MICROS;
        (self.speed, self.cheap_frames) = if !may_slow || work > BUSY_MICROS {
            (0, 0)
        } else if !SIXTHS.get(self.speed + 1).is_some_and(is_cheap) {
            (self.speed, 0)
        } else if self.cheap_frames + 1 < CHEAP_FRAMES {
            (self.speed, self.cheap_frames + 1)
        } else {
            (self.speed + 1, 0)
        };
        full_mhz * SIXTHS[self.speed] / 6
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The speed after some frames whose work takes `micros` at 333 MHz.
    fn after(throttle: &mut Throttle, frames: u32, micros: u32, may_slow: bool) -> u32 {
        (0..frames).fold(0, |_, _| {
            throttle.idle_micros = FRAME_MICROS.saturating_sub(micros * 6 / SIXTHS[throttle.speed]);
            throttle.next_mhz(FRAME_MICROS, 333, may_slow)
        })
    }

    #[test]
    fn the_clock_falls_a_step_in_two_seconds_and_rises_in_one_frame() {
        let throttle = &mut Throttle::new();
        let speeds = [119, 1, 120, 600].map(|frames| after(throttle, frames, 2000, true));
        assert_eq!(speeds, [333, 222, 166, 166]);
        assert_eq!(after(throttle, 1, 6000, true), 333);
    }

    #[test]
    fn a_steady_load_settles_on_one_speed_with_time_to_spare() {
        for (micros, mhz) in [(3000, 166), (4000, 222), (5000, 333), (30_000, 333)] {
            let throttle = &mut Throttle::new();
            after(throttle, 240, micros, true);
            assert!((0..500).all(|_| after(throttle, 1, micros, true) == mhz), "{micros}");
        }
    }

    #[test]
    fn whatever_is_timed_has_full_speed_at_once() {
        let throttle = &mut Throttle::new();
        assert_eq!(after(throttle, 300, 500, true), 166);
        assert_eq!([1, 300].map(|frames| after(throttle, frames, 500, false)), [333, 333]);
    }
}
