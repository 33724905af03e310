//! What things cost. Each figure says whether it was measured on a device, is reported by those
//! who had one, or is assumed.

use temblor_ge::Rates;

use crate::timeline::{MICROSECOND, MILLISECOND, Nanos};

/// Measured: a chain of loads that hit takes 3 cycles each (`pspdev/vfpu-docs`, on a PSP-1000).
const LOAD_LATENCY: u8 = 3;
/// Measured: 72.5 cycles for a load from anywhere in 4 MiB, less the above (the same).
const RAM_MISS: u32 = 70;
/// Reported by pspdev's wiki.
const VRAM_MISS: u32 = 44;
/// Reported by pspdev's wiki.
const SCRATCHPAD_MISS: u32 = 38;
/// Assumed.
const WRITE_BACK: u32 = 70;
/// Assumed: a store past the cache goes to the write buffer.
const UNCACHED_STORE: u32 = 8;
/// Reported, on top of the delay slot.
const TAKEN_BRANCH: u8 = 2;
/// Reported, on top of the delay slot.
const JUMP: u8 = 1;
/// Measured: `add.s` and `mul.s` (`pspdev/vfpu-docs`, on a PSP-3000).
const FLOAT_LATENCY: u8 = 5;
/// Measured: `div.s` and `sqrt.s` (PPSSPP's pull request 14365).
const FLOAT_DIVIDE: u8 = 29;
/// Measured (`pspdev/vfpu-docs`).
const MULTIPLY_LATENCY: u8 = 7;
/// Measured (the same), for one pair of operands.
const DIVIDE_LATENCY: u8 = 21;
/// Assumed: PPSSPP charges 150 to 500 cycles for the calls that it has timed.
const SYSTEM_CALL: u32 = 250;
/// Assumed.
const THREAD_SWITCH: u32 = 1200;

/// Assumed: the Media Engine's time for a frame of an MP3. Emulators charge 2.3 to 4 ms.
pub(crate) const MP3_FRAME: Nanos = 4 * MILLISECOND;
/// Assumed: loading a module from flash.
pub(crate) const MODULE_LOAD: Nanos = 25 * MILLISECOND;
/// Assumed: the CPU's cycles in the firmware for each datagram that is sent or received, 150 µs at 222 MHz.
pub(crate) const DATAGRAM_CYCLES: u64 = 33_000;
/// Assumed, as in PPSSPP: a change of the whole clock.
pub(crate) const CLOCK_CHANGE: Nanos = 150 * MILLISECOND;
/// Assumed: from the warning of sleep until the CPU stops.
pub(crate) const SLEEP_WARNING: Nanos = 30 * MILLISECOND;
/// Assumed: from waking until the stick answers.
pub(crate) const STICK_WAKING: Nanos = 800 * MILLISECOND;

/// The Memory Stick's specification.
const READ_BYTES_A_SECOND: u64 = 10_000_000;
/// The Memory Stick's specification, which gives this as the least.
const WRITE_BYTES_A_SECOND: u64 = 1_880_000;
/// Assumed: an open, a close after writing, and any change to a folder.
const DIRECTORY_ACCESS: Nanos = 10 * MILLISECOND;
/// Assumed: any other request.
const STICK_REQUEST: Nanos = 100 * MICROSECOND;

/// What a run is charged. The CPU's figures are its own cycles, with the bus at half of its speed.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// A latency is the cycles from an instruction's start until its result can be used.
    pub(crate) load_latency: u8,
    pub(crate) float_latency: u8,
    pub(crate) multiply_latency: u8,
    pub(crate) divide_latency: u8,
    pub(crate) float_divide: u8,
    pub(crate) taken_branch: u8,
    pub(crate) jump: u8,
    /// Whether the VFPU has the times of `pspdev/vfpu-docs`, or two cycles for everything.
    pub(crate) has_vfpu_latencies: bool,
    pub(crate) bus: BusCosts,
    pub(crate) system_call: u32,
    pub(crate) thread_switch: u32,
    pub(crate) stick: StickCosts,
    /// The GE's rates.
    pub ge: Rates,
}

/// The cycles that the CPU waits for the bus.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BusCosts {
    pub(crate) ram_miss: u32,
    pub(crate) vram_miss: u32,
    pub(crate) scratchpad_miss: u32,
    pub(crate) write_back: u32,
    pub(crate) uncached_store: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StickCosts {
    pub(crate) read_rate: u64,
    pub(crate) write_rate: u64,
    pub(crate) open: Nanos,
    pub(crate) change: Nanos,
    pub(crate) request: Nanos,
}

impl Costs {
    /// A device's.
    pub const DEVICE: Self = Self {
        load_latency: LOAD_LATENCY,
        float_latency: FLOAT_LATENCY,
        multiply_latency: MULTIPLY_LATENCY,
        divide_latency: DIVIDE_LATENCY,
        float_divide: FLOAT_DIVIDE,
        taken_branch: TAKEN_BRANCH,
        jump: JUMP,
        has_vfpu_latencies: true,
        bus: BusCosts {
            ram_miss: RAM_MISS,
            vram_miss: VRAM_MISS,
            scratchpad_miss: SCRATCHPAD_MISS,
            write_back: WRITE_BACK,
            uncached_store: UNCACHED_STORE,
        },
        system_call: SYSTEM_CALL,
        thread_switch: THREAD_SWITCH,
        stick: StickCosts {
            read_rate: READ_BYTES_A_SECOND,
            write_rate: WRITE_BYTES_A_SECOND,
            open: DIRECTORY_ACCESS,
            change: DIRECTORY_ACCESS,
            request: STICK_REQUEST,
        },
        ge: Rates::USUAL,
    };

    /// With every penalty off, which leaves what PPSSPP charges.
    pub const WITHOUT_PENALTIES: Self = Self {
        load_latency: 1,
        float_latency: 1,
        multiply_latency: 1,
        divide_latency: 1,
        taken_branch: 0,
        jump: 0,
        has_vfpu_latencies: false,
        bus: BusCosts {
            ram_miss: 0,
            vram_miss: 0,
            scratchpad_miss: 0,
            write_back: 0,
            uncached_store: 0,
        },
        stick: StickCosts {
            read_rate: 100_000_000,
            write_rate: 100_000_000,
            change: STICK_REQUEST,
            ..Self::DEVICE.stick
        },
        ge: Rates::EMULATED,
        ..Self::DEVICE
    };
}

impl BusCosts {
    /// The bus takes the same time whatever the CPU's speed, so a slower CPU waits fewer cycles.
    pub(crate) fn at(self, cpu_mhz: u32, bus_mhz: u32) -> Self {
        let scaled = |cycles: u32| (cycles * cpu_mhz + bus_mhz) / (2 * bus_mhz);
        Self {
            ram_miss: scaled(self.ram_miss),
            vram_miss: scaled(self.vram_miss),
            scratchpad_miss: scaled(self.scratchpad_miss),
            write_back: scaled(self.write_back),
            uncached_store: scaled(self.uncached_store),
        }
    }
}
