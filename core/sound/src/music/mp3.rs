//! An MP3 file, a frame at a time: by the platform's hardware if it can, or else by `nanomp3`.

use core::ops::Range;

use nanomp3::{DecodeError, Decoder, VbrTag};
use temblor_base::{MAX_POLLED_LEN, MP3_FRAMES_AHEAD, Platform};
use temblor_formats::FormatError;
use temblor_resources::Assets;
use temblor_storage::{Cause, Source};

use super::stream::StreamBuffer;
use super::track::{Block, Layout, Search};

/// The bytes in which a frame is looked for: two of the longest, and the header after them.
const WINDOW_LEN: usize = 2 * MAX_FRAME_LEN + 4;
const MAX_FRAME_LEN: usize = 1441;
/// The most frames and stretches of other bytes that are looked ahead at in one go.
const MAX_STEPS_AHEAD: usize = 8;
/// The most ID3 tags that may come before the sound.
const MAX_TAGS: usize = 4;
/// The samples by which every decoder's output lags its input.
const DECODER_DELAY: u32 = 529;

/// What the first four bytes of a Layer III frame say.
#[derive(Clone, Copy)]
struct Header {
    rate: u32,
    len: usize,
    samples: u32,
    is_mono: bool,
}

impl Header {
    fn parse(bytes: &[u8]) -> Option<Self> {
        const MPEG_1: [u16; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
        const MPEG_2: [u16; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
        let [0xff, kind, speed, mode, ..] = *bytes else { return None };
        let (halvings, kilobits, samples) = match kind & 0xfe {
            0xfa => (0, &MPEG_1, 1152),
            0xf2 => (1, &MPEG_2, 576),
            0xe2 => (2, &MPEG_2, 576),
            _ => return None,
        };
        let rate = *[44_100, 48_000, 32_000].get(usize::from(speed >> 2 & 3))? >> halvings;
        let kilobits = u32::from(*kilobits.get(usize::from(speed >> 4).checked_sub(1)?)?);
        let len = samples * kilobits * 125 / rate + u32::from(speed >> 1 & 1);
        Some(Self { rate, len: len as usize, samples, is_mono: mode >> 6 == 3 })
    }

    fn suits_hardware(self) -> bool {
        (self.rate, self.is_mono) == (44_100, false)
    }

    /// The first header that another like it follows, as one made by chance seldom is.
    fn find(bytes: &[u8]) -> Option<(usize, Self)> {
        (0..bytes.len()).find_map(|at| {
            let header = Self::parse(&bytes[at..])?;
            (Self::parse(bytes.get(at + header.len..)?)?.rate == header.rate)
                .then_some((at, header))
        })
    }
}

/// A frame, or some bytes that are not one.
struct Step {
    len: usize,
    /// That of a frame which has to be decoded.
    header: Option<Header>,
    /// Which of its samples are music, and the samples in the lap's frames up to its end.
    music: Range<usize>,
    position: u32,
}

/// What the hardware has been told of, beyond the buffer's head.
#[derive(Default)]
struct Lookahead {
    len: usize,
    frames: usize,
    position: u32,
    /// Whether the hardware has had a tick's start on the track.
    has_start: bool,
}

/// How far an MP3 has got.
pub(super) struct Mp3 {
    rate: u32,
    /// The decoded samples that are the music, without the silence that the encoder put around
    /// them. The end is known only if the encoder left a note of it.
    first: u32,
    end: Option<u32>,
    /// The samples in this lap's frames so far.
    position: u32,
    uses_hardware: bool,
    ahead: Lookahead,
    is_damaged: bool,
}

impl Mp3 {
    /// Finds the first frame of sound.
    pub(super) fn open(
        source: &Source,
        assets: &mut Assets<'_>,
        (search, stream): (&mut Search, &mut StreamBuffer),
        uses_hardware: bool,
    ) -> Result<(Self, Layout), Cause> {
        let not_mp3 = FormatError::NotA("an MP3 sound");
        let bytes = loop {
            let bytes = stream.look(assets, source, search.at, MAX_POLLED_LEN)?;
            let len = nanomp3::id3v2_len(&bytes[..bytes.len().min(10)]);
            if len == 0 || search.hops == MAX_TAGS {
                break bytes;
            }
            search.hop_to(search.at.saturating_add(len as u32).min(source.size()));
        };
        if bytes.starts_with(b"ID3") {
            return Err(FormatError::Unsupported("an MP3 of over 4 tags").into());
        }
        let (at, header) = Header::find(bytes).ok_or(not_mp3)?;
        let tag = VbrTag::parse(&bytes[at..][..header.len]);
        let start = search.at + (at + tag.map_or(0, |_| header.len)) as u32;

        let (first, padding) = match tag.and_then(|tag| tag.encoder_delay_padding) {
            Some((delay, padding)) => (u32::from(delay) + DECODER_DELAY, u32::from(padding)),
            None => (0, 0),
        };
        let end = tag.and_then(|tag| tag.frames).filter(|&frames| frames > 0).map(|frames| {
            let all = frames.saturating_mul(header.samples);
            all.saturating_sub(padding.saturating_sub(DECODER_DELAY))
        });
        let (rate, ahead) = (header.rate, Lookahead::default());
        let mp3 = Self { rate, first, end, position: 0, uses_hardware, ahead, is_damaged: false };
        Ok((mp3, Layout { rate, lap: start..source.size(), flaw: None }))
    }

    /// Gets ready for another lap, and says what was wrong with this one.
    pub(super) fn turn(&mut self) -> Option<FormatError> {
        let is_short = self.end.is_some_and(|end| self.position < end);
        self.position = 0;
        (is_short || self.is_damaged).then_some(FormatError::Damaged("some of its sound is lost"))
    }

    /// Decodes a frame, or steps over what is not one, and says which of `block` is music. `None`
    /// if the bytes have yet to arrive.
    pub(super) fn decode(
        &mut self,
        stream: &mut StreamBuffer,
        software: &mut Decoder,
        platform: &mut dyn Platform,
        block: &mut Block,
    ) -> Option<Range<usize>> {
        self.announce(stream, platform);
        if self.ahead.frames > 0 && !core::mem::replace(&mut self.ahead.has_start, true) {
            return None;
        }
        let bytes = stream.peek(WINDOW_LEN)?;
        let Step { len, header, music, position } = self.step(bytes, self.position);
        if let Some(header) = header {
            // The two decoders do not share what one frame leaves for the next, so a track that
            // has left the hardware stays away.
            self.uses_hardware = self.uses_hardware
                && header.suits_hardware()
                && platform.decode_mp3(&bytes[..len], block);
            if !self.uses_hardware {
                self.decode_in_software(&bytes[..len], header, software, block);
            }
            self.ahead.frames = self.ahead.frames.saturating_sub(1);
        }
        (self.position, self.ahead.len) = (position, self.ahead.len.saturating_sub(len));
        stream.advance(len);
        Some(music)
    }

    /// What is at the start of a window, after `position` samples of the lap.
    fn step(&self, bytes: &[u8], position: u32) -> Step {
        let header =
            Header::parse(bytes).filter(|it| it.rate == self.rate && it.len <= bytes.len());
        let Some(header) = header else {
            let unsure = if bytes.len() < WINDOW_LEN { bytes.len() } else { MAX_FRAME_LEN };
            let len = Header::find(&bytes[1..]).map_or(unsure, |(at, _)| at + 1);
            return Step { len, header: None, music: 0..0, position };
        };
        let within = |sample: u32| sample.saturating_sub(position).min(header.samples) as usize;
        let music = within(self.first)..within(self.end.unwrap_or(u32::MAX));
        let position = position.saturating_add(header.samples);
        Step { len: header.len, header: (music.end > 0).then_some(header), music, position }
    }

    /// Takes the steps that [`Mp3::decode`] is going to, and tells the hardware of their frames.
    fn announce(&mut self, stream: &StreamBuffer, platform: &mut dyn Platform) {
        for _ in 0..MAX_STEPS_AHEAD {
            let Lookahead { len, frames, position, .. } = self.ahead;
            let has_room = self.uses_hardware && frames < MP3_FRAMES_AHEAD;
            let window = stream.peek_ahead(len, WINDOW_LEN).filter(|_| has_room);
            let Some((bytes, starts_lap)) = window else { break };
            let position = if len == 0 { self.position } else { position };
            let step = self.step(bytes, if starts_lap { 0 } else { position });
            if let Some(header) = step.header {
                if !header.suits_hardware()
                    || !platform.decode_mp3_ahead(frames, &bytes[..step.len])
                {
                    break;
                }
                self.ahead.frames += 1;
            }
            (self.ahead.len, self.ahead.position) = (len + step.len, step.position);
        }
    }

    fn decode_in_software(
        &mut self,
        frame: &[u8],
        header: Header,
        decoder: &mut Decoder,
        block: &mut Block,
    ) {
        let samples = block.as_flattened_mut();
        if let (_, Err(error)) = decoder.decode(frame, samples) {
            self.is_damaged |= !matches!(error, DecodeError::ReservoirUnavailable(_));
            block.fill([0; 2]);
        } else if header.is_mono {
            for at in (0..header.samples as usize).rev() {
                (samples[2 * at], samples[2 * at + 1]) = (samples[at], samples[at]);
            }
        }
    }
}
