//! The sums. Each sound is added up at its own rate, and only the totals are brought up to the
//! output's, so a voice costs a half or a quarter of what it would at 44,100 Hz.

use crate::clip::{Clip, Rate};
use crate::space::Gains;

/// The most beats, of four output frames each, that are summed in one pass.
pub(crate) const MAX_BEATS: usize = 256;
/// The sum of gains that cannot overflow a total, whatever the samples.
const HEADROOM: i32 = i32::MAX >> 15;

/// Left and right.
type Pair = [i32; 2];

pub(crate) struct Bus {
    /// The totals at each rate, in 256ths. They are zero between passes.
    low: [Pair; MAX_BEATS],
    high: [Pair; 2 * MAX_BEATS],
    /// The sum of the gains in this pass.
    load: i32,
    /// The last values at 11,025 and at 22,050 Hz, from which the next pass interpolates.
    last_low: Pair,
    last_high: Pair,
}

impl Bus {
    pub(crate) const fn new() -> Self {
        Self {
            low: [[0; 2]; MAX_BEATS],
            high: [[0; 2]; 2 * MAX_BEATS],
            load: 0,
            last_low: [0; 2],
            last_high: [0; 2],
        }
    }

    /// Adds `beats` of a sound from `position` on, going round its loop if it has one. `gains` are
    /// in 256ths.
    pub(crate) fn add(
        &mut self,
        (clip, bytes): (&Clip, &[u8]),
        mut position: u32,
        gains: Gains,
        beats: u32,
    ) {
        self.load += gains[0].max(gains[1]);
        if self.load > HEADROOM {
            return;
        }
        let totals: &mut [Pair] = match clip.rate {
            Rate::Low => &mut self.low,
            Rate::High => &mut self.high,
        };
        let mut totals = &mut totals[..clip.rate.samples_in(beats) as usize];
        loop {
            let from = position.min(clip.len) as usize;
            let (run, rest) = totals.split_at_mut(totals.len().min(clip.len as usize - from));
            if clip.wide {
                add_run::<i16>(run, &bytemuck::cast_slice(bytes)[from..], gains);
            } else {
                add_run::<i8>(run, &bytemuck::cast_slice(bytes)[from..], gains.map(|g| g << 8));
            }
            match clip.loop_start {
                Some(start) if !rest.is_empty() => (position, totals) = (start, rest),
                _ => return,
            }
        }
    }

    /// Takes the totals from beat `start` on, clips them, and raises their rates by linear
    /// interpolation. Every beat of a pass must be drained, in order.
    pub(crate) fn drain(&mut self, beats: &mut [[[i16; 2]; 4]], start: usize) {
        let take = |total: &mut Pair| core::mem::take(total).map(|side| side >> 8);
        let between = |a: Pair, b: Pair| [(a[0] + b[0]) >> 1, (a[1] + b[1]) >> 1];
        let clipped = |a: Pair, b: Pair| [clip(a[0] + b[0]), clip(a[1] + b[1])];
        let (mut last_low, mut last) = (self.last_low, self.last_high);
        let totals = self.low[start..].iter_mut().zip(self.high[2 * start..].as_chunks_mut().0);
        for (beat, (low, [first, second])) in beats.iter_mut().zip(totals) {
            let low = take(low);
            let (first, second) =
                (clipped(between(last_low, low), take(first)), clipped(low, take(second)));
            let narrow = |[left, right]: Pair| [left as i16, right as i16];
            *beat = [
                narrow(between(last, first)),
                narrow(first),
                narrow(between(first, second)),
                narrow(second),
            ];
            (last_low, last) = (low, second);
        }
        (self.last_low, self.last_high, self.load) = (last_low, last, 0);
    }
}

#[inline]
pub(crate) fn clip(value: i32) -> i32 {
    if value == i32::from(value as i16) { value } else { value >> 31 ^ i32::from(i16::MAX) }
}

#[inline]
fn add_run<T: Copy + Into<i32>>(totals: &mut [Pair], samples: &[T], [left, right]: Gains) {
    for (total, &sample) in totals.iter_mut().zip(samples) {
        total[0] += sample.into() * left;
        total[1] += sample.into() * right;
    }
}
