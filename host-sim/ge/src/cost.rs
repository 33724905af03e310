//! What a list would cost a device.

use super::cache::LINE_LEN;

/// A cycle of the CPU at 333 MHz, in picoseconds.
const CYCLE: u64 = 3003;

/// What each kind of work takes with the bus at 166 MHz, in picoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rates {
    command: u64,
    vertex: u64,
    lighting: u64,
    morph_target: u64,
    plain_pixel: u64,
    textured_pixel: u64,
    vram_miss: u64,
    ram_miss: u64,
}

impl Rates {
    /// What PPSSPP 1.18.1 charges in `GPUCommon.cpp`, which is its own guess.
    pub const EMULATED: Self = Self {
        command: 2 * CYCLE,
        vertex: 20 * CYCLE,
        lighting: 10 * CYCLE,
        // Five for each of the two that the renderer blends.
        morph_target: 10 * CYCLE,
        plain_pixel: 0,
        textured_pixel: 0,
        vram_miss: 0,
        ram_miss: 0,
    };

    /// The rates of the report's estimate. All are assumed.
    pub const USUAL: Self = Self {
        // A vertex's rate stands for these too.
        command: 0,
        lighting: 0,
        vertex: 60_000,
        morph_target: 33_000,
        // Half of the nominal fill rate of 664 million pixels a second.
        plain_pixel: 3000,
        textured_pixel: 3000,
        // A miss is served at about 500 MB/s from VRAM, and 50 MB/s from RAM.
        vram_miss: 2000 * LINE_LEN as u64,
        ram_miss: 20_000 * LINE_LEN as u64,
    };

    /// The highest figures that are known.
    pub const DEAR: Self = Self {
        // Measured on a device, for an index of a level's triangles.
        vertex: 200_000,
        // Measured on a device, at 16 bits.
        plain_pixel: 3650,
        // Assumed.
        textured_pixel: 7000,
        ..Self::USUAL
    };
}

/// The work in a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The commands run.
    pub commands: u64,
    /// The vertices transformed.
    pub vertices: u64,
    /// Those of them that are lit.
    pub lit_vertices: u64,
    /// Their morph targets after the first.
    pub morph_targets: u64,
    /// The pixels covered, whether or not they passed their tests.
    pub pixels: u64,
    /// Those of them that have a texture.
    pub textured_pixels: u64,
    /// The lines that the texture cache fetched from VRAM.
    pub vram_misses: u64,
    /// The lines that it fetched from RAM.
    pub ram_misses: u64,
}

impl Counts {
    /// The time that a device would take, if none of the work overlapped.
    pub fn nanos(&self, rates: Rates) -> u64 {
        let picos = self.commands * rates.command
            + self.vertices * rates.vertex
            + self.lit_vertices * rates.lighting
            + self.morph_targets * rates.morph_target
            + (self.pixels - self.textured_pixels) * rates.plain_pixel
            + self.textured_pixels * rates.textured_pixel
            + self.vram_misses * rates.vram_miss
            + self.ram_misses * rates.ram_miss;
        picos / 1000
    }

    /// The same at the [usual rates](Rates::USUAL), in microseconds.
    pub fn estimate_micros(&self) -> u64 {
        self.nanos(Rates::USUAL) / 1000
    }
}
