//! Samples of where a program's cycles and cache misses are.

/// The cycles between two samples. It is prime, so that no loop keeps in step with it.
pub(crate) const CYCLES_A_SAMPLE: u64 = 1999;
/// The misses that one sample stands for.
const MISSES_A_SAMPLE: u32 = 31;

/// Each sample is a frame of the screen, an instruction's address, and how many it stands for.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// Of the cycles in which a thread ran.
    pub cycles: Vec<[u32; 3]>,
    /// Of the instruction cache's misses.
    pub instruction_misses: Vec<[u32; 3]>,
    /// Of the data cache's.
    pub data_misses: Vec<[u32; 3]>,
    /// All that the stick was asked for.
    pub stick: Vec<StickUse>,
}

/// One request to the stick.
#[derive(Clone, Debug)]
pub struct StickUse {
    /// The microseconds since the program started at which it was begun, and those that it took.
    pub micros: [u64; 2],
    /// Such as `open` or `read`.
    pub verb: &'static str,
    /// The file or folder.
    pub path: String,
    /// What was read or written of it.
    pub bytes: std::ops::Range<u64>,
}

/// Picks some of one cache's misses.
#[derive(Default)]
pub(crate) struct MissSampler {
    pub(crate) is_on: bool,
    since_last: u32,
    addresses: Vec<u32>,
}

impl MissSampler {
    /// Counts a miss by the instruction at an address.
    pub(crate) fn count(&mut self, pc: u32) {
        self.since_last += u32::from(self.is_on);
        if self.since_last == MISSES_A_SAMPLE {
            self.since_last = 0;
            self.addresses.push(pc);
        }
    }

    pub(crate) fn move_to(&mut self, samples: &mut Vec<[u32; 3]>, frame: u32) {
        samples.extend(self.addresses.drain(..).map(|pc| [frame, pc, MISSES_A_SAMPLE]));
    }
}
