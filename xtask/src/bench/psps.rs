//! The two PSPs that there are to measure on: PPSSPP's emulated one, and the device model.

use anyhow::{Context, Result, ensure};
use temblor_device::Rates;
use temblor_tests::{Device, Emulator, Outcome, StageMs, TestDir};

use crate::eboot::{self, Program};
use crate::tools;

/// The screen's frames in a second.
pub(crate) const FRAME_RATE: f64 = 59.94;

#[derive(Clone)]
pub(crate) struct Psps {
    pub(crate) emulator: Emulator,
    pub(crate) device: Device,
}

/// The same run on each.
pub(crate) struct Runs {
    pub(crate) emulated: Outcome,
    pub(crate) modelled: Outcome,
}

impl Psps {
    /// Both as a PSP-1000, with a fresh EBOOT.
    pub(crate) fn find() -> Result<Self> {
        tools::emulator()?;
        eboot::build(Program::Game)?;
        let device = Device::find().context("the PSP's tools are missing")?.drawing();
        Ok(Self { emulator: Emulator::find().context("PPSSPP is missing")?, device })
    }

    /// Saves real time, and changes no figure.
    pub(crate) fn hurried(self) -> Self {
        Self { emulator: self.emulator.hurried(), ..self }
    }

    /// Runs a command line on both, with no screenshot: that takes as long as many frames.
    pub(crate) fn run(&self, test_dir: &TestDir, arguments: &str) -> Result<Runs> {
        test_dir.write("temblor.cmdline", format!("--report report.json {arguments}"));
        let emulated = self.emulator.boot(test_dir).succeeded();
        let modelled = self.device.boot(test_dir).succeeded();
        let is_same = emulated.report().state_hash == modelled.report().state_hash;
        ensure!(is_same, "PPSSPP and the device model played `{arguments}` differently");
        ensure!(modelled.record.underruns == 0, "the sound ran dry in `{arguments}`");
        Ok(Runs { emulated, modelled })
    }
}

/// The first of the screen's frames that a run's report times, given the last.
pub(crate) fn first_timed_frame(outcome: &Outcome, last: u32) -> u32 {
    last.saturating_sub((outcome.report().seconds * FRAME_RATE) as u32)
}

impl Runs {
    /// Prints a title, and the heads of the columns of [`Self::print`].
    pub(crate) fn print_heads(title: &str) {
        println!("{title}, in milliseconds. The GE's p99 is at its usual and its dearer costs.");
        println!(
            "{:28} {:>6} {:>6}   mean    p99    max | server client   draw  sound system \
             | slowest frame's, in that order     | GE p99",
            "", "fps", "load"
        );
    }

    pub(crate) fn print(&self, scene: &str) {
        println!("{scene:19} emulated {}", times(&self.emulated));
        let [usual, dear] = [Rates::USUAL, Rates::DEAR].map(|rates| self.ge_p99(rates));
        println!("{:19} modelled {} | {usual:5.2} {dear:5.2}", "", times(&self.modelled));
    }

    /// The milliseconds that 99 in 100 of the timed frames' lists did not exceed.
    fn ge_p99(&self, rates: Rates) -> f64 {
        let timed =
            self.modelled.record.lists.iter().rev().take(self.modelled.report().frames as usize);
        let mut nanos: Vec<_> = timed.map(|(_, counts)| counts.nanos(rates)).collect();
        nanos.sort_unstable();
        nanos.get(nanos.len() * 99 / 100).map_or(0.0, |&nanos| nanos as f64 / 1e6)
    }
}

fn times(outcome: &Outcome) -> String {
    let stages = |StageMs { server, client, draw, sound, system }| {
        format!("{server:6.2} {client:6.2} {draw:6.2} {sound:6.2} {system:6.2}")
    };
    let report = outcome.report();
    let (fps, load, whole) = (report.fps, report.load_ms, report.frame_ms);
    let whole =
        format!("{fps:6.1} {load:6.0} {:6.2} {:6.2} {:6.2}", whole.mean, whole.p99, whole.max);
    format!("{whole} | {} | {}", stages(report.stage_ms), stages(report.slowest_ms))
}
