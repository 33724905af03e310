//! A sound in the form that is mixed: mono, signed, at a half or a quarter of the output's rate.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::Untrusted;
use temblor_formats::wav::{self, Wav};

use crate::OUTPUT_RATE;

/// The fractional bits of a position between two of a file's frames.
const FRACTION_BITS: u32 = 15;
const ONE: u32 = 1 << FRACTION_BITS;

/// The rates at which sounds are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rate {
    /// 11,025 Hz, the original game's.
    Low = 1,
    /// 22,050 Hz.
    High = 2,
}

impl Rate {
    /// How many samples pass in some beats. A beat is four frames of output.
    pub(crate) fn samples_in(self, beats: u32) -> u32 {
        beats * self as u32
    }

    pub(crate) fn hertz(self) -> u32 {
        self.samples_in(OUTPUT_RATE / 4)
    }
}

/// What stays known of a sound when its samples are evicted.
#[derive(Clone, Copy)]
pub(crate) struct Clip {
    pub(crate) rate: Rate,
    /// Whether a sample is an `i16`, not an `i8`.
    pub(crate) wide: bool,
    /// The number of samples, which may be 0.
    pub(crate) len: u32,
    /// Below `len`.
    pub(crate) loop_start: Option<u32>,
}

/// A clip's samples above one bit for its rate, or 0 if it has not been read.
#[derive(Clone, Copy)]
pub(crate) struct Length(u32);

impl Length {
    pub(crate) const UNKNOWN: Self = Self(0);

    pub(crate) fn of(clip: Option<Clip>) -> Self {
        Self(clip.map_or(0, |clip| clip.len << 1 | u32::from(clip.rate == Rate::High)))
    }

    pub(crate) fn samples_and_rate(self) -> Option<(u32, Rate)> {
        (self.0 != 0).then_some((self.0 >> 1, if self.0 & 1 == 0 { Rate::Low } else { Rate::High }))
    }
}

/// A [`Clip`] as it is stored before its samples.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ClipHeader {
    hertz: u32,
    sample_bytes: u32,
    len: u32,
    /// All ones if it does not loop.
    loop_start: u32,
}

impl ClipHeader {
    /// The clip, unless this is all zeros.
    #[inline]
    pub(crate) fn clip(self) -> Option<Clip> {
        (self.hertz != 0).then(|| self.into())
    }

    /// Whether an entry is a header and just as many samples as that says.
    pub(crate) fn heads(entry: Untrusted<'_>) -> bool {
        let len = |&header: &Self| Clip::from(header).bytes().saturating_add(size_of::<Self>());
        entry.head().map(len) == Some(entry.bytes().len())
    }
}

impl From<Clip> for ClipHeader {
    fn from(Clip { rate, wide, len, loop_start }: Clip) -> Self {
        let (sample_bytes, loop_start) = (1 + u32::from(wide), loop_start.unwrap_or(u32::MAX));
        Self { hertz: rate.hertz(), sample_bytes, len, loop_start }
    }
}

impl From<ClipHeader> for Clip {
    fn from(ClipHeader { hertz, sample_bytes, len, loop_start }: ClipHeader) -> Self {
        let rate = if hertz == Rate::Low.hertz() { Rate::Low } else { Rate::High };
        let loop_start = Some(loop_start).filter(|&start| start < len);
        Self { rate, wide: sample_bytes > 1, len, loop_start }
    }
}

impl Clip {
    /// What a file will become.
    pub(crate) fn of(wav: &Wav<'_>, frames: usize, is_coarse: bool) -> Self {
        let rate = if is_coarse || wav.rate <= Rate::Low.hertz() { Rate::Low } else { Rate::High };
        let scaled = |frames: usize| {
            let samples = frames as u64 * u64::from(rate.hertz()) + u64::from(wav.rate / 2);
            u32::try_from(samples / u64::from(wav.rate)).unwrap_or(u32::MAX)
        };
        let len = scaled(frames);
        let loop_start = wav.loop_start.map(scaled).filter(|_| len > 0);
        let wide = wav.width > 1 && !is_coarse;
        Self { rate, wide, len, loop_start: loop_start.map(|at| at.min(len - 1)) }
    }

    pub(crate) fn bytes(&self) -> usize {
        (self.len as usize).saturating_mul(1 + usize::from(self.wide))
    }

    /// Where playing is `samples` after `position`, unless the sound has ended by then.
    pub(crate) fn after(&self, position: u32, samples: u32) -> Option<u32> {
        match (position + samples).checked_sub(self.len) {
            None => Some(position + samples),
            Some(excess) => self.loop_start.map(|start| start + excess % (self.len - start)),
        }
    }

    /// Puts some of the file's samples in their places among [`Clip::bytes`] bytes.
    pub(crate) fn convert(&self, wav: &Wav<'_>, some: Range<usize>, bytes: &mut [u8]) {
        let some_bytes = some.start << u8::from(self.wide)..some.end << u8::from(self.wide);
        let bytes = &mut bytes[some_bytes.clone()];
        // Rounding the step would detune a long loop's end against its start, so the remainder is
        // carried as well.
        let frames = u64::from(wav.rate) << FRACTION_BITS;
        let hertz = u64::from(self.rate.hertz());
        let pace = Pace {
            step: (frames / hertz) as u32,
            remainder: (frames % hertz) as u32,
            hertz: hertz as u32,
            wraps_to: wav.loop_start,
            first: some.start,
        };
        let unsigned = |byte: u8| i32::from(byte) - 128;
        let data = wav.data;
        let top = |end: usize| i32::from(wav::sample(&data[end - wav.width..end], wav.is_float));
        let frame = wav.width * wav.channels;
        let read_wide = |at: usize| (top(at * frame + wav.width) + top((at + 1) * frame)) >> 1;
        if self.wide {
            let samples: &mut [i16] = bytemuck::cast_slice_mut(bytes);
            let store = |value: i32| value as i16;
            if (wav.width, wav.channels, wav.rate) == (2, 1, self.rate.hertz()) {
                bytemuck::cast_slice_mut(samples).copy_from_slice(&data[some_bytes]);
            } else if let (2, 1, Ok(frames)) =
                (wav.width, wav.channels, bytemuck::try_cast_slice(data))
            {
                let read = |at: usize| i32::from(i16::from_le(frames[at]));
                pace.resample(frames.len(), read, samples, store);
            } else {
                pace.resample(wav.frames(), read_wide, samples, store);
            }
        } else if wav.width > 1 {
            let store = |value: i32| ((value + 128) >> 8).min(127) as u8;
            pace.resample(wav.frames(), read_wide, bytes, store);
        } else if (wav.channels, wav.rate) == (1, self.rate.hertz()) {
            bytes.iter_mut().zip(&data[some]).for_each(|(sample, byte)| *sample = byte ^ 0x80);
        } else if wav.channels == 1 {
            pace.resample(data.len(), |at| unsigned(data[at]), bytes, |value| value as u8);
        } else {
            let read = |at: usize| (unsigned(data[2 * at]) + unsigned(data[2 * at + 1])) >> 1;
            pace.resample(wav.frames(), read, bytes, |value| value as u8);
        }
    }
}

/// How a conversion moves through a file.
struct Pace {
    /// The frames for each sample, with [`FRACTION_BITS`], rounded down.
    step: u32,
    /// What the rounding lost, in `hertz`ths.
    remainder: u32,
    hertz: u32,
    /// The frame that follows the last, unless silence does.
    wraps_to: Option<usize>,
    /// The sample to start with.
    first: usize,
}

impl Pace {
    /// Makes each sample the mean of a window on the file: one frame wide, which is linear
    /// interpolation, or two where that many pass, which takes the edge off aliasing.
    fn resample<T>(
        &self,
        frames: usize,
        read: impl Fn(usize) -> i32,
        samples: &mut [T],
        store: impl Fn(i32) -> T,
    ) {
        const TWO: u32 = 2 * ONE;
        let last = frames.saturating_sub(1);
        let frame = |at: usize| match at.checked_sub(frames) {
            None => read(at),
            Some(excess) => self.wraps_to.map_or(0, |start| read(last.min(start + excess))),
        };
        // The usual rates need no interpolation.
        let whole = match (self.step, self.remainder) {
            (ONE, 0) => {
                samples
                    .iter_mut()
                    .zip(self.first..frames)
                    .for_each(|(to, at)| *to = store(read(at)));
                frames
            }
            (TWO, 0) => {
                let mean = |pair: usize| (read(2 * pair) + read(2 * pair + 1)) >> 1;
                samples
                    .iter_mut()
                    .zip(self.first..frames / 2)
                    .for_each(|(to, at)| *to = store(mean(at)));
                frames / 2
            }
            _ => 0,
        };
        let is_broad = self.step >= ONE * 3 / 2;
        let (next, hertz) = (whole.max(self.first), u64::from(self.hertz));
        let lost = next as u64 * u64::from(self.remainder);
        let place = next as u64 * u64::from(self.step) + lost / hertz;
        let (mut at, mut fraction) = ((place >> FRACTION_BITS) as usize, place as u32 % ONE);
        let mut lost = (lost % hertz) as u32;
        for sample in samples.iter_mut().skip(next - self.first) {
            let [first, second, third] = if at < frames.saturating_sub(2) {
                [read(at), read(at + 1), read(at + 2)]
            } else {
                [at, at + 1, at + 2].map(frame)
            };
            let towards = |far: i32| first + (((far - first) * fraction as i32) >> FRACTION_BITS);
            *sample =
                store(if is_broad { (towards(third) + second) >> 1 } else { towards(second) });
            lost += self.remainder;
            if lost >= self.hertz {
                (lost, fraction) = (lost - self.hertz, fraction + 1);
            }
            fraction += self.step;
            at += (fraction >> FRACTION_BITS) as usize;
            fraction %= ONE;
        }
    }
}
