//! A sound whose file is too long to hold. It is read a piece at a time, into 8 bits at 11,025 Hz.

use temblor_base::Span;
use temblor_formats::FormatError;
use temblor_formats::wav::{self, Wav};
use temblor_resources::{Assets, Cached, CookJob};
use temblor_storage::{Cause, Source};

use crate::clip::{Clip, ClipHeader};

/// A longer file is one of these.
pub(crate) const MAX_WHOLE_LEN: u32 = 3 << 20;
/// The bytes that are read at once: a whole number of frames of any size.
pub(crate) const PIECE_LEN: u32 = 24 << 13;
/// About five minutes.
const MAX_SAMPLES: usize = 3 << 20;
const MAX_CHUNKS: usize = 32;

/// A file with the first bytes of each chunk but no samples, and where in the whole the samples are.
fn outline(
    assets: &mut Assets<'_>,
    source: &Source,
) -> Result<(heapless::Vec<u8, 2048>, [u32; 2]), Cause> {
    let (mut bare, mut bytes, mut at, mut data) = (heapless::Vec::new(), [0; 48], 12, None);
    bare.extend(assets.read_up_to(source, 0, &mut bytes[..12])?.iter().copied());
    for _ in 0..MAX_CHUNKS {
        let chunk = assets.read_up_to(source, at.min(source.size()), &mut bytes)?;
        let Some((&[name @ .., a, b, c, d], body)) = chunk.split_first_chunk::<8>() else { break };
        let (start, len) = (at + 8, u32::from_le_bytes([a, b, c, d]));
        let kept = if name == *b"data" { 0 } else { body.len().min(len as usize) & !1 };
        bare.extend(name.iter().chain(&(kept as u32).to_le_bytes()).chain(&body[..kept]).copied());
        if name == *b"data" && data.is_none() {
            if len != u32::MAX {
                FormatError::within("samples", start, len, source.size())?;
            }
            data = Some([start, len.min(source.size() - start)]);
        }
        at = start.saturating_add(len).saturating_add(len % 2);
    }
    Ok((bare, data.unwrap_or_default()))
}

/// What a file of any length will become, without reading its samples.
pub(crate) fn measure(
    assets: &mut Assets<'_>,
    source: &Source,
    is_coarse: bool,
) -> Result<Clip, Cause> {
    let (bare, [_, len]) = outline(assets, source)?;
    let (wav, frames) = Wav::parse_outline(&bare, len as usize)?;
    Ok(Clip::of(&wav, frames, is_coarse || source.size() > MAX_WHOLE_LEN))
}

/// Each sample is the mean of the frames that pass during it.
pub(crate) fn convert(
    assets: &mut Assets<'_>,
    job: &mut CookJob,
    source: &Source,
) -> Result<(Cached, Span<u8>), Cause> {
    let (bare, [start, len]) = outline(assets, source)?;
    let (wav, frames) = Wav::parse_outline(&bare, len as usize)?;
    let (clip, stride) = (Clip::of(&wav, frames, true), wav.width * wav.channels);
    FormatError::limit("samples at 11,025 Hz", clip.len, MAX_SAMPLES)?;
    let (claim, entry) = job.entry(assets, size_of::<ClipHeader>() + clip.bytes(), "a sound")?;
    job.clear(assets, entry)?;
    assets.region.get_mut(entry.head())[0] = ClipHeader::from(clip);
    let (mut next, mut phase, mut sum, mut count) = (size_of::<ClipHeader>(), 0, 0, 0);
    let len = (frames * stride) as u32;
    for offset in (0..len).step_by(PIECE_LEN as usize) {
        assets.with_part(
            source,
            start + offset,
            PIECE_LEN.min(len - offset),
            |assets, piece| {
                let (piece, entry) = assets.region.pair(piece, entry);
                for frame in piece.chunks_exact(stride) {
                    let ends = [&frame[..wav.width], &frame[stride - wav.width..]];
                    sum +=
                        ends.map(|it| i32::from(wav::sample(it, wav.is_float))).iter().sum::<i32>();
                    (count, phase) = (count + 2, phase + clip.rate.hertz());
                    if phase >= wav.rate {
                        let mean = ((sum / count + 128) >> 8).min(127) as u8;
                        let end = entry.len().min(next + (phase / wav.rate) as usize);
                        entry[next..end].fill(mean);
                        (next, phase, sum, count) = (end, phase % wav.rate, 0, 0);
                    }
                }
                Ok(())
            },
        )?;
    }
    Ok((claim, entry))
}
