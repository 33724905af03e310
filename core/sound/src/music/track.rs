//! One open file of music, as samples at the mixer's rate.

use core::ops::Range;

use nanomp3::Decoder;
use temblor_base::{MP3_FRAME_SAMPLES, Name, TrackError};
use temblor_console::Console;
use temblor_formats::FormatError;
use temblor_resources::Assets;
use temblor_storage::{Cause, Source};

use super::mp3::Mp3;
use super::stream::StreamBuffer;
use super::wav::{BARE_LEN, Pcm};
use crate::OUTPUT_RATE;
use crate::Var;
use crate::bus::clip;

/// The most blocks in a row that may hold no music, as tags and damage do, before the rest of the
/// search is left to the next frame.
const MAX_EMPTY_BLOCKS: usize = 16;

/// As many stereo samples as are decoded at a time.
pub(super) type Block = [[i16; 2]; MP3_FRAME_SAMPLES];

/// What a file's header says.
pub(super) struct Layout {
    pub(super) rate: u32,
    /// Where the sound is.
    pub(super) lap: Range<u32>,
    /// What is wrong with the file, though it can be played.
    pub(super) flaw: Option<FormatError>,
}

/// How far the search for a file's sound has got, which may take several frames.
pub(super) struct Search {
    /// Where the next tag or chunk is, and how many have been passed.
    pub(super) at: u32,
    pub(super) hops: usize,
    /// A WAV with its format and no samples, which is small enough to parse.
    pub(super) bare: [u8; BARE_LEN],
}

impl Search {
    pub(super) const START: Self = Self { at: 0, hops: 0, bare: [0; BARE_LEN] };

    pub(super) fn hop_to(&mut self, at: u32) {
        (self.at, self.hops) = (at, self.hops + 1);
    }
}

/// The memory that each track uses in its turn.
pub(super) struct Buffers {
    stream: StreamBuffer,
    decoder: Decoder,
    block: Block,
}

impl Buffers {
    pub(super) const fn new() -> Self {
        Self {
            stream: StreamBuffer::new(),
            decoder: Decoder::new(),
            block: [[0; 2]; MP3_FRAME_SAMPLES],
        }
    }
}

enum Coding {
    Wav(Pcm),
    Mp3(Mp3),
    /// One that the platform reads and decodes.
    Platforms,
}

pub(super) struct Track {
    coding: Coding,
    rate: u32,
    /// The part of the block that has yet to be played.
    unplayed: Range<usize>,
    /// The samples that the output is between, and how far from the first, out of [`OUTPUT_RATE`].
    between: [[i16; 2]; 2],
    phase: u32,
    has_sounded: bool,
    has_ended: bool,
    flaw: Option<FormatError>,
    pub(super) loops: bool,
}

impl Track {
    /// This is [`Cause::Pending`] until the file's header has arrived.
    pub(super) fn open(
        name: &Name,
        (source, search): (&Source, &mut Search),
        buffers: &mut Buffers,
        assets: &mut Assets<'_>,
        console: &Console,
    ) -> Result<Self, Cause> {
        let Buffers { stream, decoder, block } = buffers;
        let (coding, Layout { rate, lap, flaw }) = if super::has_extension(name, b".wav") {
            Pcm::open(source, assets, (search, stream))
                .map(|(pcm, layout)| (Coding::Wav(pcm), layout))?
        } else {
            // Finding no frame makes the decoder forget the last track.
            decoder.decode(&[], block.as_flattened_mut()).1.ok();
            Mp3::open(source, assets, (search, stream), console.vars.is_on(Var::BgmHardware))
                .map(|(mp3, layout)| (Coding::Mp3(mp3), layout))?
        };
        stream.start(lap);
        Ok(Self { flaw, ..Self::new(coding, rate) })
    }

    /// The one that the platform has just opened.
    pub(super) fn of_platform(rate: u32, loops: bool) -> Self {
        Self { loops, ..Self::new(Coding::Platforms, rate) }
    }

    fn new(coding: Coding, rate: u32) -> Self {
        Self {
            coding,
            rate,
            unplayed: 0..0,
            between: [[0; 2]; 2],
            phase: 2 * OUTPUT_RATE,
            has_sounded: false,
            has_ended: false,
            flaw: None,
            loops: true,
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// What has been found wrong with the file, though it plays on.
    pub(super) fn flaw(&self) -> Option<FormatError> {
        self.flaw
    }

    /// Adds the next samples to `frames`, at a `gain` out of 256. Those whose bytes have yet to
    /// arrive are left for the next call.
    pub(super) fn add_to(
        &mut self,
        mut frames: &mut [[i16; 2]],
        gain: i32,
        source: &Source,
        buffers: &mut Buffers,
        assets: &mut Assets<'_>,
    ) -> Result<(), Cause> {
        loop {
            let done = self.resample(frames, gain, &buffers.block);
            frames = &mut frames[done..];
            if frames.is_empty() || !self.decode(source, buffers, assets)? {
                return match self.coding {
                    Coding::Platforms => Ok(()),
                    _ => buffers.stream.top_up(source, assets),
                };
            }
        }
    }

    /// Draws straight lines between the block's samples, and returns how many frames that made.
    fn resample(&mut self, frames: &mut [[i16; 2]], gain: i32, block: &Block) -> usize {
        let mut samples = block.get(self.unplayed.clone()).unwrap_or_default().iter();
        let ([mut from, mut to], mut phase, mut done) = (self.between, self.phase, 0);
        'frames: for frame in frames {
            while phase > OUTPUT_RATE {
                let Some(&next) = samples.next() else { break 'frames };
                (from, to, phase) = (to, next, phase - OUTPUT_RATE);
            }
            let mut sample = to.map(i32::from);
            // A track at the output's own rate, as most are, is never between two samples.
            if phase != OUTPUT_RATE {
                let weight = (phase * (1 << 14) / OUTPUT_RATE) as i32;
                let between = |from: i16, to: i32| {
                    i32::from(from) + (((to - i32::from(from)) * weight) >> 14)
                };
                sample = [0, 1].map(|ear| between(from[ear], sample[ear]));
            }
            *frame =
                [0, 1].map(|ear| clip(i32::from(frame[ear]) + ((sample[ear] * gain) >> 8)) as i16);
            (phase, done) = (phase + self.rate, done + 1);
        }
        self.unplayed.start = self.unplayed.end - samples.len();
        (self.between, self.phase) = ([from, to], phase);
        done
    }

    /// Ends a lap, and says whether there is another.
    fn turn(&mut self) -> Result<bool, Cause> {
        if !self.has_sounded {
            return Err(FormatError::Damaged("it has no samples").into());
        }
        if let Coding::Mp3(mp3) = &mut self.coding {
            self.flaw = mp3.turn();
        }
        self.has_ended = !self.loops;
        Ok(self.loops)
    }

    /// Fills the block again, and says whether that could be done now.
    fn decode(
        &mut self,
        source: &Source,
        buffers: &mut Buffers,
        assets: &mut Assets<'_>,
    ) -> Result<bool, Cause> {
        let Buffers { stream, decoder, block } = buffers;
        for _ in 0..MAX_EMPTY_BLOCKS {
            let is_lap_over = !matches!(self.coding, Coding::Platforms) && stream.turn();
            if self.has_ended || is_lap_over && !self.turn()? {
                break;
            }
            let music = match &mut self.coding {
                Coding::Wav(pcm) => {
                    stream.top_up(source, assets).map(|()| pcm.decode(stream, block))?
                }
                Coding::Mp3(mp3) => {
                    stream.top_up(source, assets)?;
                    mp3.decode(stream, decoder, assets.platform, block)
                }
                Coding::Platforms => {
                    let len = assets.platform.decode_track(block).map_err(cause_of)?;
                    (len > 0 || self.turn()?).then_some(0..len)
                }
            };
            let Some(music) = music else { break };
            if !music.is_empty() {
                (self.unplayed, self.has_sounded) = (music, true);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub(super) fn cause_of(error: TrackError) -> Cause {
    match error {
        TrackError::Io(error) => error.into(),
        TrackError::TooLong { mib, limit } => {
            FormatError::TooMany { what: "MiB", count: mib, limit }.into()
        }
        _ => FormatError::Damaged("it is not whole Ogg Vorbis or FLAC").into(),
    }
}
