//! The Media Engine's MP3 decoder.

use nanomp3::Decoder;

use crate::Problem;
use crate::kernel::{Status, error};
use crate::memory::Memory;

/// Where the codec's record has the input's address, the output's, and the input's length.
const INPUT_AT: u32 = 24;
const OUTPUT_AT: u32 = 32;
const INPUT_LEN_AT: u32 = 40;
const FRAME_SAMPLES: usize = 2 * 1152;

#[derive(Default)]
pub(crate) struct Codec {
    pub(crate) is_loaded: bool,
    /// There is none before the codec has been started, or after sleep.
    decoder: Option<Box<Decoder>>,
    /// Whether the next frame fails, as the first after sleep may.
    is_groggy: bool,
    /// The record of the frame that is being decoded.
    record: u32,
}

impl Codec {
    pub(crate) fn start(&mut self) {
        self.decoder = Some(Box::new(Decoder::new()));
    }

    pub(crate) fn sleep(&mut self) {
        (self.decoder, self.is_groggy) = (None, true);
    }

    /// The firmware writes back the input, and drops the output from the data cache.
    pub(crate) fn begin(&mut self, record: u32, memory: &mut Memory) -> Result<u64, Problem> {
        self.record = record;
        let [input, output, len] = self.fields(memory)?;
        let output = output..output + 2 * FRAME_SAMPLES as u32;
        Ok(memory.flush(input..input + len, false) + memory.flush(output, true))
    }

    pub(crate) fn finish(&mut self, memory: &mut Memory) -> Result<Status, Problem> {
        let [input, output, len] = self.fields(memory)?;
        let (frame, mut samples) = (memory.read(input, len as usize)?, [0i16; FRAME_SAMPLES]);
        let Some(decoder) = &mut self.decoder else { return Ok(Err(error::DECODING)) };
        if std::mem::take(&mut self.is_groggy) || decoder.decode(&frame, &mut samples).1.is_err() {
            return Ok(Err(error::DECODING));
        }
        memory.write_by_dma(output, bytemuck::cast_slice(&samples)).map(|()| Ok(0))
    }

    fn fields(&self, memory: &mut Memory) -> Result<[u32; 3], Problem> {
        let mut field = |at| memory.read_word(self.record + at);
        Ok([field(INPUT_AT)?, field(OUTPUT_AT)?, field(INPUT_LEN_AT)?])
    }
}
