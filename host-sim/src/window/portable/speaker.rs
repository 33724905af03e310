//! The default sound device.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use temblor_engine::SAMPLE_RATE;

use crate::window::lock;

/// The most samples that wait to be played. More would only be heard late.
const MAX_WAITING: usize = SAMPLE_RATE as usize / 6;

pub(crate) struct Speaker {
    queue: Arc<Mutex<Queue>>,
    _stream: Stream,
}

impl Speaker {
    pub(crate) fn open() -> Result<Self, Box<dyn Error>> {
        let device = cpal::default_host().default_output_device().ok_or("no device was found")?;
        let config = device.default_output_config()?;
        let queue = Arc::default();
        let connect = match config.sample_format() {
            SampleFormat::I16 => connect::<i16>,
            SampleFormat::I32 => connect::<i32>,
            _ => connect::<f32>,
        };
        let stream = connect(&device, config.into(), Arc::clone(&queue))?;
        stream.play()?;
        Ok(Self { queue, _stream: stream })
    }

    pub(crate) fn play(&self, samples: &[[i16; 2]]) {
        lock(&self.queue).push(samples);
    }
}

fn connect<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    queue: Arc<Mutex<Queue>>,
) -> Result<Stream, cpal::Error> {
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let fill = move |output: &mut [T], _: &_| {
        let mut queue = lock(&queue);
        for frame in output.chunks_mut(channels) {
            let [left, right] = queue.next(rate);
            let levels = if channels == 1 { [left.midpoint(right); 2] } else { [left, right] };
            for (channel, output) in frame.iter_mut().enumerate() {
                *output = T::from_sample(levels.get(channel).copied().unwrap_or(0.0));
            }
        }
    };
    // A gap in the sound, or the loss of the device, is no reason to stop the game.
    device.build_output_stream(config, fill, |_| {}, None)
}

/// The engine's samples, played at the device's rate.
#[derive(Default)]
struct Queue {
    samples: VecDeque<[i16; 2]>,
    /// How far the device is from the first sample to the second, out of its rate.
    phase: u32,
}

impl Queue {
    fn push(&mut self, samples: &[[i16; 2]]) {
        self.samples.extend(samples);
        self.samples.drain(..self.samples.len().saturating_sub(MAX_WAITING));
    }

    fn next(&mut self, rate: u32) -> [f32; 2] {
        let (Some(&from), Some(&to)) = (self.samples.front(), self.samples.get(1)) else {
            return [0.0; 2];
        };
        let share = self.phase as f32 / rate as f32;
        self.phase += SAMPLE_RATE;
        self.samples.drain(..self.samples.len().min((self.phase / rate) as usize));
        self.phase %= rate;
        let level = |side| f32::from(from[side]) * (1.0 - share) + f32::from(to[side]) * share;
        [0, 1].map(|side: usize| level(side) / 32_768.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_at_twice_the_rate_gets_the_samples_between_and_then_silence() {
        let mut queue = Queue::default();
        queue.push(&[[0, 0], [16_384, -8192], [0, 0]]);
        let played = [(); 5].map(|()| queue.next(2 * SAMPLE_RATE));
        assert_eq!(played, [[0.0, 0.0], [0.25, -0.125], [0.5, -0.25], [0.25, -0.125], [0.0, 0.0]]);
    }

    #[test]
    fn a_stalled_device_resumes_with_recent_sound() {
        let mut queue = Queue::default();
        queue.push(&[[1, 1]; 100]);
        queue.push(&[[16_384; 2]; MAX_WAITING]);
        assert_eq!(queue.next(48_000), [0.5; 2]);
    }
}
