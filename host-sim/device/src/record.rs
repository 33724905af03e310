//! What came of a run.

use temblor_ge::Counts;

use crate::{Fault, Samples};

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    /// The program went back to the system's menu.
    #[default]
    Exited,
    /// The script took the battery out.
    PoweredOff,
    /// The program was still running at the last frame that it was allowed.
    TimedOut,
    /// Something went wrong.
    Fault(Fault),
}

/// A new picture on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    /// The screen's frame in which it first showed.
    pub frame: u32,
    /// Whether it came in the middle of that frame.
    pub is_torn: bool,
}

/// What came of a run. The files that it wrote are in its folder.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub printed: String,
    /// For each write to that, the screen's frame and the length of all so far.
    pub(crate) printed_by: Vec<(u32, usize)>,
    /// The screen's frames that it lasted.
    pub frames: u32,
    /// The microseconds that the firmware took to read the program, before the first of those.
    pub reading_micros: u64,
    /// Where the program was loaded.
    pub load_address: u32,
    /// What the speakers played, at 44,100 Hz from the first sample on.
    pub sound: Vec<[i16; 2]>,
    /// How often they ran dry because no thread had a buffer ready.
    pub underruns: u32,
    /// The screen at each [`Shoot`](crate::Incident::Shoot), as rows of 480 colours.
    pub shots: Vec<Vec<[u8; 3]>>,
    /// Each display list's work, and the frame in which the GE began it.
    pub lists: Vec<(u32, Counts)>,
    /// For each of those, the nanoseconds that the CPU has worked since the one before, on any thread.
    pub cpu_nanos: Vec<u64>,
    /// Each change of the buffer that the screen shows.
    pub flips: Vec<Flip>,
    /// The screen's frame in which the Media Engine decoded each frame of an MP3.
    pub mp3_frames: Vec<u32>,
    /// How often the PSP slept.
    pub sleeps: u32,
    /// The whole clock at the end, in MHz.
    pub clock_mhz: u32,
    /// The most frames in a row in which nothing reset the idle timer, which dims the screen.
    pub longest_idle: u32,
    /// The requests that the stick was ready for.
    pub stick_requests: u32,
    /// The path of each file that was opened for writing, each time.
    pub opened_to_write: Vec<String>,
    /// The most files and folders that were open at once.
    pub most_open_files: usize,
    /// The longest that a background request waited for the CPU, in microseconds.
    pub longest_starvation: u64,
    /// The instructions that were run.
    pub instructions: u64,
    /// The script's incidents whose moment never came.
    pub incidents_left: usize,
    /// Where the cycles and the misses were, if [asked for](crate::Setup::is_profiling).
    pub samples: Samples,
}

impl Record {
    /// The screen's frame in which some text was first printed.
    pub fn frame_of(&self, text: &str) -> Option<u32> {
        let at = self.printed.find(text)?;
        self.printed_by.iter().find(|&&(_, len)| len > at).map(|&(frame, _)| frame)
    }
}
