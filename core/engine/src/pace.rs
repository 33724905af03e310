//! Turns real time into ticks, and into samples of sound.

use crate::SAMPLE_RATE;

const TICK_MICROS: u32 = 16_667;
/// The most ticks that one frame makes up. Beyond that the game slows down.
const MAX_TICKS: u32 = 6;
/// A frame this close to a whole number of ticks is taken to be just that, so that a screen at
/// 59.94 Hz gets one tick every frame and never two.
const SNAP_MICROS: u32 = 1500;

/// The stereo samples that are mixed ahead of the clock: 50 ms.
const LEAD: u64 = SAMPLE_RATE as u64 / 20;
/// The most stereo samples in one frame.
pub(crate) const MAX_SAMPLES: usize = 4096;

/// Real time that has not become a tick yet.
pub(crate) struct Ticker {
    owed_micros: u32,
}

impl Ticker {
    pub(crate) const fn new() -> Self {
        Self { owed_micros: 0 }
    }

    /// The ticks that a frame runs, so long after the one before.
    pub(crate) fn ticks(&mut self, micros: u32) -> u32 {
        let micros = micros.min(MAX_TICKS * TICK_MICROS);
        let nearest = (micros + TICK_MICROS / 2) / TICK_MICROS;
        if nearest > 0 && micros.abs_diff(nearest * TICK_MICROS) <= SNAP_MICROS {
            return nearest;
        }
        let owed = self.owed_micros + micros;
        self.owed_micros = owed % TICK_MICROS;
        owed / TICK_MICROS
    }
}

/// How far the sound has got.
pub(crate) struct SoundClock {
    mixed_until: u64,
}

impl SoundClock {
    pub(crate) const fn new() -> Self {
        Self { mixed_until: 0 }
    }

    /// The samples to mix at a moment. After a stall, what is too late to hear is skipped.
    pub(crate) fn samples(&mut self, now_micros: u64) -> usize {
        let heard = now_micros * u64::from(SAMPLE_RATE / 100) / 10_000;
        let from = self.mixed_until.max(heard);
        let count = (heard + LEAD).saturating_sub(from).min(MAX_SAMPLES as u64);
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
    fn other_rates_get_sixty_ticks_a_second() {
        for rate in [13, 25, 45, 75, 144] {
            let mut ticker = Ticker::new();
            let ticks: u32 = (0..10 * rate).map(|_| ticker.ticks(1_000_000 / rate)).sum();
            assert!((599..=600).contains(&ticks), "{ticks} at {rate} Hz");
        }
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
