//! Ogg Vorbis and FLAC, which a PSP has neither the time nor the room to decode.

use std::io::Cursor;
use std::ops::Range;
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use temblor_engine::{File, Platform, TrackError};

/// The most mebibytes in a track, all of which are held: over half an hour of FLAC.
const MAX_MIB: u32 = 256;
/// The samples a second that the mixer can take.
const RATES: Range<u32> = 1000..384_001;

const ID3V1_LEN: usize = 128;

/// A file's bytes, which each reader of it has a share in.
#[derive(Clone)]
struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A track that is being decoded.
pub struct Track {
    /// Its samples a second.
    pub rate: u32,
    /// Whether both ears get the same.
    pub is_mono: bool,
    bytes: Shared,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    stream: u32,
    /// The samples that the file says are still to come.
    expected: u64,
    /// The last packet's, a channel to each, and how many of them have been given out.
    channels: Vec<Vec<i16>>,
    given: usize,
}

impl Track {
    /// Reads one from some bytes of a platform's file.
    pub fn read(
        platform: &mut dyn Platform,
        file: File,
        range: Range<u32>,
    ) -> Result<Self, TrackError> {
        let mib = range.len().div_ceil(1 << 20) as u32;
        if mib > MAX_MIB {
            return Err(TrackError::TooLong { mib, limit: MAX_MIB });
        }
        let mut bytes = vec![0; range.len()];
        platform.read(file, range.start, &mut bytes).map_err(TrackError::Io)?;
        Self::new(bytes)
    }

    /// The one that is in a file's bytes.
    pub fn new(mut bytes: Vec<u8>) -> Result<Self, TrackError> {
        // Some taggers end a FLAC with an MP3's tag.
        let tag = bytes.len().checked_sub(ID3V1_LEN).filter(|&at| bytes[at..].starts_with(b"TAG"));
        bytes.truncate(tag.unwrap_or(bytes.len()));
        Self::from_start(&Shared(Arc::new(bytes)))
    }

    fn from_start(bytes: &Shared) -> Result<Self, TrackError> {
        let open = || {
            let source =
                MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
            let probe = symphonia::default::get_probe();
            let reader = probe
                .probe(&Default::default(), source, Default::default(), Default::default())
                .ok()?;
            let (stream, expected, decoder) = first_stream(&*reader)?;
            let format = decoder.codec_params();
            let rate = format.sample_rate.filter(|rate| RATES.contains(rate))?;
            let is_mono = format.channels.as_ref()?.count() == 1;
            let (bytes, channels) = (bytes.clone(), Vec::new());
            Some(Self {
                rate,
                is_mono,
                bytes,
                reader,
                decoder,
                stream,
                expected,
                channels,
                given: 0,
            })
        };
        open().ok_or(TrackError::Damaged)
    }

    /// As [`Platform::decode_track`]. Of surround sound, it gives the front's left and right.
    pub fn decode(&mut self, into: &mut [[i16; 2]]) -> Result<usize, TrackError> {
        while self.channels.first().is_none_or(|left| self.given == left.len()) {
            if !self.next_packet().ok_or(TrackError::Damaged)? {
                *self = Self::from_start(&self.bytes)?;
                return Ok(0);
            }
        }
        let (left, right) = (&self.channels[0], self.channels.get(1).unwrap_or(&self.channels[0]));
        let pairs = left.iter().zip(right).skip(self.given);
        let count =
            into.iter_mut().zip(pairs).map(|(to, (&left, &right))| *to = [left, right]).count();
        self.given += count;
        Ok(count)
    }

    /// Decodes one and says whether there was any, unless the file is damaged.
    fn next_packet(&mut self) -> Option<bool> {
        match self.reader.next_packet() {
            Ok(None) => return (self.expected == 0).then_some(false),
            Ok(Some(packet)) if packet.track_id == self.stream => {
                let samples =
                    self.decoder.decode(&packet).ok().filter(|it| it.spec().rate() == self.rate)?;
                samples.copy_to_vecs_planar(&mut self.channels);
                (self.expected, self.given) =
                    (self.expected.saturating_sub(samples.frames() as u64), 0);
            }
            Ok(Some(_)) => {}
            // One Ogg stream follows another.
            Err(Error::ResetRequired) => {
                (self.stream, self.expected, self.decoder) = first_stream(&*self.reader)?
            }
            Err(_) => return None,
        }
        Some(true)
    }
}

/// The number of the sound in a file, its length in samples as far as that is known, and its decoder.
fn first_stream(reader: &dyn FormatReader) -> Option<(u32, u64, Box<dyn AudioDecoder>)> {
    let stream = reader.default_track(TrackType::Audio)?;
    let format = stream.codec_params.as_ref()?.audio()?;
    let decoder = symphonia::default::get_codecs().make_audio_decoder(format, &Default::default());
    Some((stream.id, stream.num_frames.unwrap_or(0), decoder.ok()?))
}
