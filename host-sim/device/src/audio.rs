//! The sound channels. Each plays one buffer, and takes the next only when that is used up.

use crate::Problem;
use crate::kernel::{Status, error};
use crate::memory::Memory;
use crate::timeline::{Nanos, SECOND};

const RATE: u64 = 44_100;
/// The samples that the driver has mixed ahead, which is how long a thread has to bring more.
const MIXED_AHEAD: u64 = 64;
const FULL_VOLUME: i32 = 0x8000;

struct Buffer {
    address: u32,
    /// The left's and the right's.
    volumes: [u32; 2],
}

struct Channel {
    /// The stereo samples in each buffer.
    len: u64,
    playing: Option<Buffer>,
    /// The sample of the whole run at which its last buffer ends, once it has had one.
    end: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Audio {
    channels: [Option<Channel>; 8],
    /// The sample of the whole run with which `played` starts.
    first: Option<u64>,
    pub(crate) played: Vec<[i16; 2]>,
    pub(crate) underruns: u32,
}

impl Audio {
    /// A negative number asks for the highest channel that is free.
    pub(crate) fn reserve(&mut self, number: i32, len: u32) -> Status {
        let is_wanted =
            |&at: &usize| self.channels[at].is_none() && (number < 0 || at == number as usize);
        let number = (0..self.channels.len()).rfind(is_wanted).ok_or(error::NO_CHANNEL)?;
        if !(64..0x1_0000).contains(&len) || !len.is_multiple_of(64) {
            return Err(error::BAD_SAMPLE_COUNT);
        }
        self.channels[number] = Some(Channel { len: len.into(), playing: None, end: None });
        Ok(number as u32)
    }

    /// Starts a buffer and gives its length and the time of its end, unless the channel is busy.
    pub(crate) fn output(
        &mut self,
        number: usize,
        volumes: [u32; 2],
        address: u32,
        now: Nanos,
    ) -> Result<Option<(u32, Nanos)>, u32> {
        let channel = self.channels.get_mut(number).and_then(Option::as_mut);
        let channel = channel.ok_or(error::BAD_CHANNEL)?;
        if channel.playing.is_some() {
            return Ok(None);
        }
        let now = now * RATE / SECOND;
        let seamless = channel.end.filter(|end| now <= end + MIXED_AHEAD);
        self.underruns += u32::from(channel.end.is_some() && seamless.is_none());
        let start = seamless.unwrap_or(now);
        self.first.get_or_insert(start);
        (channel.playing, channel.end) =
            (Some(Buffer { address, volumes }), Some(start + channel.len));
        Ok(Some((channel.len as u32, (start + channel.len) * SECOND / RATE)))
    }

    /// Takes a buffer's samples as they are at its end, so that any written too soon are heard.
    pub(crate) fn finish(&mut self, number: usize, memory: &mut Memory) -> Result<(), Problem> {
        let Some(Channel { len, playing, end: Some(end) }) = &mut self.channels[number] else {
            return Ok(());
        };
        let Some(Buffer { address, volumes }) = playing.take() else { return Ok(()) };
        let (len, end) = (*len as usize, (*end - self.first.unwrap_or(0)) as usize);
        self.played.resize(self.played.len().max(end), [0; 2]);
        let bytes = memory.read(address, 4 * len)?;
        let sums = self.played[end - len..].as_flattened_mut();
        let samples = bytes.as_chunks().0.iter().zip(volumes.into_iter().cycle());
        for (sum, (&sample, volume)) in sums.iter_mut().zip(samples) {
            let sample = i32::from(i16::from_le_bytes(sample)) * volume as i32 / FULL_VOLUME;
            *sum = sum.saturating_add(sample as i16);
        }
        Ok(())
    }
}
