//! What came of a run.

use temblor_device::Record;

use crate::test_dir::{REPORT, SCREENSHOT};
use crate::{Image, Report, TestDir};

/// The bytes of the PSP's main stack, of which no run may use half.
const STACK_LEN: u32 = 256 << 10;

/// What came of a run. The other files that it wrote are in its [`TestDir`].
#[derive(Default)]
pub struct Outcome {
    /// The exit status, unless the PSP was stopped first.
    pub status: Option<u8>,
    /// The console's output, and then the message of a failure.
    pub log: String,
    /// What was played, at 44,100 Hz. PPSSPP only records it [`with_sound`](crate::Emulator::with_sound).
    pub sound: Vec<[i16; 2]>,
    /// The screen at each of the frames at which a PSP was asked for it.
    pub shots: Vec<Image>,
    /// Where PPSSPP's CPU was, if it was [`profiling`](crate::Emulator::profiling): for each
    /// sample the emulated frame, the address, and the cycles that it stands for.
    pub samples: Vec<[u32; 3]>,
    /// The bytes of the PSP's main stack that were never used.
    pub stack_to_spare: Option<u32>,
    /// The bytes of the PSP's RAM that were free at the end, in one stretch.
    pub ram_to_spare: Option<u32>,
    /// What the device model saw, if this is a run on it.
    pub record: Record,
    /// The bytes of textures, and of vertices, that were sent to a GPU.
    pub uploads: [u64; 2],
    pub(crate) report: Option<Report>,
    pub(crate) screenshot: Option<Image>,
}

impl Outcome {
    /// Takes the report and the screenshot out of a test's folder, so that no later run is taken for theirs.
    pub(crate) fn collect(test_dir: &TestDir) -> Self {
        let parse =
            |json: Vec<u8>| serde_json::from_slice(&json).expect("the report is well formed");
        let screenshot = test_dir.take(SCREENSHOT).map(|png| Image::from_png(&png));
        Self { report: test_dir.take(REPORT).map(parse), screenshot, ..Self::default() }
    }

    /// As [`Self::collect`], after an EBOOT has printed some lines.
    pub(crate) fn of_eboot(test_dir: &TestDir, mut lines: Vec<&str>) -> Self {
        let (status, spare) = lines.last().and_then(|line| parse_exit(line)).unzip();
        let (stack_to_spare, ram_to_spare) = spare.unzip();
        if let Some(spare) = stack_to_spare {
            assert!(spare > STACK_LEN / 2, "only {spare} bytes of the stack were never used");
        }
        lines.pop_if(|_| status.is_some());
        Self {
            status,
            stack_to_spare,
            ram_to_spare,
            log: lines.join("\n"),
            ..Self::collect(test_dir)
        }
    }

    /// Asserts that the run ended with status 0, and with no error, overflow or GE fault.
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "the run failed:\n{}", self.log);
        let report = self.report();
        let faults = report.ge.faults.unwrap_or(0);
        let is_clean = report.errors.is_empty() && report.overflows == 0 && faults == 0;
        assert!(is_clean, "the run was not clean: {report:#?}\n{}", self.log);
        self
    }

    /// The report.
    #[track_caller]
    pub fn report(&self) -> &Report {
        let Some(report) = &self.report else { panic!("there is no report:\n{}", self.log) };
        report
    }

    /// The last frame drawn.
    #[track_caller]
    pub fn screenshot(&self) -> &Image {
        let Some(image) = &self.screenshot else { panic!("there is no screenshot:\n{}", self.log) };
        image
    }
}

/// Reads an EBOOT's last line: `Exit status 0, 1234 bytes of stack, 5678 of RAM free`.
fn parse_exit(line: &str) -> Option<(u8, (u32, u32))> {
    let parts = line.strip_prefix("Exit status ")?.split(", ");
    let mut numbers = parts.map(|part| part.split(' ').next()?.parse::<u32>().ok());
    Some((numbers.next()?? as u8, (numbers.next()??, numbers.next()??)))
}

/// The end of a log, for a message.
pub(crate) fn last_lines(log: &str) -> String {
    let lines: Vec<_> = log.lines().collect();
    lines[lines.len().saturating_sub(30)..].join("\n")
}
