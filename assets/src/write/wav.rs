//! Sound files.

use super::Writer;

/// A mono 16-bit WAV. With a `loop_start`, in samples, it has the cue point that makes it repeat.
pub fn wav(rate: u32, samples: &[i16], loop_start: Option<u32>) -> Vec<u8> {
    const PCM_MONO: [u8; 4] = [1, 0, 1, 0];
    const TWO_BYTES_SIXTEEN_BITS: [u8; 4] = [2, 0, 16, 0];

    let rate = rate as i32;
    let mut body = Writer::default();
    body.bytes(b"WAVEfmt ").ints(&[16]).bytes(&PCM_MONO);
    body.ints(&[rate, rate * 2]).bytes(&TWO_BYTES_SIXTEEN_BITS);
    if let Some(start) = loop_start {
        let start = start as i32;
        body.bytes(b"cue ").ints(&[28, 1, 1, start]).bytes(b"data").ints(&[0, 0, start]);
    }
    body.bytes(b"data").ints(&[samples.len() as i32 * 2]);
    body.0.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    Writer::default().bytes(b"RIFF").ints(&[body.0.len() as i32]).bytes(&body.0).finish()
}
