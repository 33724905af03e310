//! What a list would cost a device.

use super::cache::LINE_LEN;

/// PPSSPP's charge for a vertex, and for each further morph target of it.
const VERTEX_NANOS: u64 = 60;
const MORPH_TARGET_NANOS: u64 = 33;
/// Half of the nominal fill rate of 664 million pixels a second.
const PIXEL_NANOS: u64 = 3;
/// A miss is served at about 500 MB/s from VRAM, and 50 MB/s from RAM.
const VRAM_MISS_NANOS: u64 = 2 * LINE_LEN as u64;
const RAM_MISS_NANOS: u64 = 20 * LINE_LEN as u64;

/// The work in a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The vertices transformed.
    pub vertices: u64,
    /// Their morph targets after the first.
    pub morph_targets: u64,
    /// The pixels covered, whether or not they passed their tests.
    pub pixels: u64,
    /// The lines that the texture cache fetched from VRAM.
    pub vram_misses: u64,
    /// The lines that it fetched from RAM.
    pub ram_misses: u64,
}

impl Counts {
    /// The time that a device would take, if none of the work overlapped.
    pub fn estimate_micros(&self) -> u64 {
        let nanos = self.vertices * VERTEX_NANOS
            + self.morph_targets * MORPH_TARGET_NANOS
            + self.pixels * PIXEL_NANOS
            + self.vram_misses * VRAM_MISS_NANOS
            + self.ram_misses * RAM_MISS_NANOS;
        nanos / 1000
    }
}
