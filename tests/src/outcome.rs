//! What came of a run.

use crate::stage::{REPORT, SCREENSHOT};
use crate::{Image, Report, Stage};

/// What came of a run. The other files that it wrote are in its [`Stage`].
#[derive(Default)]
pub struct Outcome {
    /// The exit status, unless the emulator was stopped first.
    pub status: Option<u8>,
    /// The console's output, and then the message of a failure.
    pub log: String,
    /// What was played, at 44,100 Hz. PPSSPP only records it [`with_sound`](crate::Emulator::with_sound).
    pub sound: Vec<[i16; 2]>,
    /// The screen at each of the frames that PPSSPP was asked to [`shoot`](crate::Emulator::shoot).
    pub shots: Vec<Image>,
    /// Where PPSSPP's CPU was, if it was [`profiling`](crate::Emulator::profiling): for each
    /// sample the emulated frame, the address, and the cycles that it stands for.
    pub samples: Vec<[u32; 3]>,
    /// The bytes of the PSP's main stack that were never used.
    pub stack_to_spare: Option<u32>,
    /// The bytes of the PSP's RAM that were free at the end, in one stretch.
    pub ram_to_spare: Option<u32>,
    pub(crate) report: Option<Report>,
    pub(crate) screenshot: Option<Image>,
}

impl Outcome {
    /// Takes the report and the screenshot out of a stage, so that no later run is taken for theirs.
    pub(crate) fn collect(stage: &Stage) -> Self {
        let parse =
            |json: Vec<u8>| serde_json::from_slice(&json).expect("the report is well formed");
        let screenshot = stage.take(SCREENSHOT).map(|png| Image::from_png(&png));
        Self { report: stage.take(REPORT).map(parse), screenshot, ..Self::default() }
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
