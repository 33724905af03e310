//! Sound files.

use super::Writer;

/// A mono 16-bit WAV. With a `loop_start`, in samples, it has the cue point that makes it repeat.
pub fn wav(rate: u32, samples: &[i16], loop_start: Option<u32>) -> Vec<u8> {
    pcm(
        rate,
        2,
        &Vec::from_iter(samples.iter().flat_map(|sample| sample.to_le_bytes())),
        loop_start,
    )
}

/// The same, rounded to 8 bits.
pub(crate) fn wav_of_8_bits(rate: u32, samples: &[i16], loop_start: Option<u32>) -> Vec<u8> {
    let bytes = samples.iter().map(|sample| (128 + (sample.saturating_add(128) >> 8)) as u8);
    // A chunk has an even length.
    pcm(rate, 1, &Vec::from_iter(bytes.take(samples.len() & !1)), loop_start)
}

fn pcm(rate: u32, width: u8, data: &[u8], loop_start: Option<u32>) -> Vec<u8> {
    const PCM_MONO: [u8; 4] = [1, 0, 1, 0];

    let rate = rate as i32;
    let mut body = Writer::default();
    body.bytes(b"WAVEfmt ").ints(&[16]).bytes(&PCM_MONO);
    body.ints(&[rate, rate * i32::from(width)]).bytes(&[width, 0, 8 * width, 0]);
    if let Some(start) = loop_start {
        let start = start as i32;
        body.bytes(b"cue ").ints(&[28, 1, 1, start]).bytes(b"data").ints(&[0, 0, start]);
    }
    body.bytes(b"data").ints(&[data.len() as i32]).bytes(data);
    Writer::default().bytes(b"RIFF").ints(&[body.0.len() as i32]).bytes(&body.0).finish()
}
