//! Turns real time into ticks, and into samples of sound.

use crate::SAMPLE_RATE;

const TICK_MICROS: u32 = 16_667;
/// The most ticks that one frame makes up. Beyond that the game slows down.
const MAX_TICKS: u32 = 6;
/// A frame this close to a whole number of ticks gets that many, so that jitter does not show.
const SNAP_MICROS: u32 = 1500;
/// So much of what that leaves owed is forgiven in each frame, so that a screen at 59.94 Hz gets one
/// tick every frame and never two.
const FORGIVEN_MICROS: i32 = 30;

/// The stereo samples that are mixed ahead of the clock: 50 ms, or more while frames are slower.
const LEAD: u64 = SAMPLE_RATE as u64 / 20;
/// The most stereo samples in one frame.
pub(crate) const MAX_SAMPLES: usize = 4096;

/// Real time that has not become a tick yet.
pub(crate) struct Ticker {
    owed_micros: i32,
    /// How long the last few frames have taken each.
    mean_micros: u32,
}

impl Ticker {
    pub(crate) const fn new() -> Self {
        Self { owed_micros: 0, mean_micros: TICK_MICROS }
    }

    /// The ticks that a frame runs, so long after the one before.
    pub(crate) fn ticks(&mut self, micros: u32) -> u32 {
        let micros = micros.min(MAX_TICKS * TICK_MICROS);
        self.mean_micros = (7 * self.mean_micros + micros.min(TICK_MICROS + SNAP_MICROS)) / 8;
        let nearest = (micros + TICK_MICROS / 2) / TICK_MICROS;
        let (tick, mut owed) = (TICK_MICROS as i32, self.owed_micros + micros as i32);
        let left = owed - nearest as i32 * tick;
        let is_near = nearest > 0 && micros.abs_diff(nearest * TICK_MICROS) <= SNAP_MICROS;
        let ticks = if is_near && left.abs() < tick { nearest as i32 } else { owed.max(0) / tick };
        owed -= ticks * tick;
        self.owed_micros =
            if is_near { owed - owed.clamp(-FORGIVEN_MICROS, FORGIVEN_MICROS) } else { owed };
        ticks as u32
    }

    /// If frames come more often than ticks, the part of the next tick that has passed.
    pub(crate) fn progress(&self) -> Option<f32> {
        let passed = self.owed_micros.clamp(0, TICK_MICROS as i32) as f32 / TICK_MICROS as f32;
        (self.mean_micros < TICK_MICROS - SNAP_MICROS).then_some(passed)
    }
}

/// How far the sound has got.
pub(crate) struct SoundClock {
    mixed_until: u64,
    last_heard: u64,
}

impl SoundClock {
    pub(crate) const fn new() -> Self {
        Self { mixed_until: 0, last_heard: 0 }
    }

    /// The samples to mix at a moment. After a stall, what is too late to hear is skipped.
    pub(crate) fn samples(&mut self, now_micros: u64) -> usize {
        let heard = now_micros * u64::from(SAMPLE_RATE / 100) / 10_000;
        let from = self.mixed_until.max(heard);
        let gap = heard.saturating_sub(core::mem::replace(&mut self.last_heard, heard));
        let lead = if gap < MAX_SAMPLES as u64 { LEAD.max(gap + gap / 4) } else { LEAD };
        let count = (heard + lead).saturating_sub(from).min(MAX_SAMPLES as u64);
        self.mixed_until = from + count;
        count as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_psps_screen_gets_one_tick_every_frame() {
        let mut ticker = Ticker::new();
        assert!((0..5000).all(|frame| ticker.ticks(16_683 + frame % 3 * 400 - 400) == 1));
    }

    #[test]
    fn only_on_a_quicker_screen_do_frames_fall_between_ticks_and_then_evenly() {
        for (rate, is_quicker) in [(30, false), (60, false), (75, true), (144, true)] {
            let (mut ticker, mut ticks) = (Ticker::new(), 0);
            let times: [_; 200] = core::array::from_fn(|_| {
                ticks += ticker.ticks(1_000_000 / rate);
                ticker.progress().map(|part| ticks as f32 + part)
            });
            assert_eq!(times[100].is_some(), is_quicker);
            for [before, after] in times[100..].array_windows().filter(|_| is_quicker) {
                assert!((after.unwrap() - before.unwrap() - 60.0 / rate as f32).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn other_rates_get_sixty_ticks_a_second() {
        for rate in [13, 25, 45, 75, 144] {
            let mut ticker = Ticker::new();
            let ticks: u32 = (0..10 * rate).map(|_| ticker.ticks(1_000_000 / rate)).sum();
            assert!((599..=600).contains(&ticks), "{ticks} at {rate} Hz");
        }
    }

    #[test]
    fn a_rate_just_off_a_whole_number_of_ticks_keeps_time_within_a_quarter_of_a_percent() {
        for micros in [15_400, 16_200, 17_500, 18_100, 32_000, 34_700, 65_300, 68_000] {
            let mut ticker = Ticker::new();
            let ticks: u32 = (0..100_000_000 / micros).map(|_| ticker.ticks(micros)).sum();
            assert!(ticks.abs_diff(6000) <= 15, "{ticks} with frames of {micros} µs");
        }
    }

    #[test]
    fn sound_has_no_gaps_at_fifteen_frames_a_second() {
        let mut clock = SoundClock::new();
        let counts = [1, 2, 3, 4, 5, 6].map(|frame| clock.samples(frame * 66_667));
        assert_eq!(counts[1..], [44_100 / 15; 5]);
    }

    #[test]
    fn sound_keeps_its_lead_and_does_not_make_up_a_stall() {
        let mut clock = SoundClock::new();
        assert_eq!(
            [7_000_000, 7_010_000, 7_010_000, 9_000_000].map(|now| clock.samples(now)),
            [2205, 441, 0, 2205]
        );
    }
}
