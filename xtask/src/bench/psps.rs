//! The two PSPs that there are to measure on: PPSSPP's emulated one, and the device model.

use anyhow::{Context, Result, ensure};
use temblor_device::Rates;
use temblor_tests::{Device, Emulator, Outcome, StageMs, TestDir};

use super::table::Row;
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
        let emulated = self.emulator.boot(with_arguments(test_dir, arguments)).succeeded();
        let modelled = self.run_modelled(test_dir, arguments)?;
        let is_same = emulated.report().state_hash == modelled.report().state_hash;
        ensure!(is_same, "PPSSPP and the device model played `{arguments}` differently");
        Ok(Runs { emulated, modelled })
    }

    /// The same on the model alone.
    pub(super) fn run_modelled(&self, test_dir: &TestDir, arguments: &str) -> Result<Outcome> {
        let modelled = self.device.boot(with_arguments(test_dir, arguments)).succeeded();
        ensure!(modelled.record.underruns == 0, "the sound ran dry in `{arguments}`");
        Ok(modelled)
    }
}

fn with_arguments<'a>(test_dir: &'a TestDir, arguments: &str) -> &'a TestDir {
    test_dir.write("temblor.cmdline", format!("--report report.json {arguments}"))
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
             | slowest frame's, in that order     |      GE p99 | CPU p99",
            "", "fps", "load"
        );
    }

    pub(crate) fn print(&self, scene: &str) {
        println!("{scene:19} emulated {}", times(&self.emulated));
        println!("{:19} modelled {}", "", modelled_times(&self.modelled));
    }
}

/// The milliseconds that 99 in 100 of the timed frames did not exceed, given the nanoseconds of all.
/// The first of them is left out, since the CPU's share of it would have the level's load.
fn p99(modelled: &Outcome, nanos: impl DoubleEndedIterator<Item = u64>) -> f64 {
    let timed = modelled.report().frames.saturating_sub(1);
    let mut nanos = Vec::from_iter(nanos.rev().take(timed as usize));
    nanos.sort_unstable();
    nanos.get(nanos.len() * 99 / 100).map_or(f64::NAN, |&nanos| nanos as f64 / 1e6)
}

/// With the bus at its full speed.
fn ge_p99(modelled: &Outcome, rates: Rates) -> f64 {
    p99(modelled, modelled.record.lists.iter().map(|(_, counts)| counts.nanos(rates)))
}

/// Unlike the report's, this has the work of every thread, and no waiting for the GE.
pub(super) fn cpu_p99(modelled: &Outcome) -> f64 {
    p99(modelled, modelled.record.cpu_nanos.iter().copied())
}

pub(super) fn dear_ge_row(scene: &str, modelled: &Outcome) -> Row {
    let measure = format!("{scene}: GE p99 at the dearer costs");
    Row::at_most(measure, 12.0, ge_p99(modelled, Rates::DEAR), "ms")
}

pub(super) fn modelled_times(modelled: &Outcome) -> String {
    let [usual, dear] = [Rates::USUAL, Rates::DEAR].map(|rates| ge_p99(modelled, rates));
    format!("{} | {usual:5.2} {dear:5.2} | {:7.2}", times(modelled), cpu_p99(modelled))
}

pub(super) fn times(outcome: &Outcome) -> String {
    let stages = |StageMs { server, client, draw, sound, system }| {
        format!("{server:6.2} {client:6.2} {draw:6.2} {sound:6.2} {system:6.2}")
    };
    let report = outcome.report();
    let (fps, load, whole) = (report.fps, report.load_ms, report.frame_ms);
    let whole =
        format!("{fps:6.1} {load:6.0} {:6.2} {:6.2} {:6.2}", whole.mean, whole.p99, whole.max);
    format!("{whole} | {} | {}", stages(report.stage_ms), stages(report.slowest_ms))
}
