//! `cargo xtask profile`: where the PSP's cycles and cache misses are, by the device model and by
//! PPSSPP.

pub(crate) mod stick;
mod tables;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use temblor_device::Samples;
use temblor_tests::Outcome;

use self::tables::Weights;
use crate::bench::{self, Desktop, Psps, Runs};

const USAGE: &str = "usage: cargo xtask profile [--load|--slowest] [--cooked] [--with FILE]... DEMO | fight LEVEL | field | ARGUMENTS";
/// The percentile from which `--slowest` takes the screen's frames.
const SLOWEST_FROM: usize = 95;

/// Profiles one of the benchmark's runs, or any command line on its game. `--with` adds a file to
/// that game, `--load` looks at all that comes before the frames that the report times, and
/// `--slowest` only at the busiest frames. `--cooked` cooks the game first.
pub(crate) fn run(mut arguments: &[&str]) -> Result<()> {
    ensure!(!arguments.is_empty(), USAGE);
    let (stage, psps) = (bench::shared_game()?, Psps::find()?);
    let (mut wants_load, mut wants_slowest, mut wants_cooked) = (false, false, false);
    let line = loop {
        arguments = match arguments {
            ["--load", rest @ ..] => {
                wants_load = true;
                rest
            }
            ["--cooked", rest @ ..] => {
                wants_cooked = true;
                rest
            }
            ["--slowest", rest @ ..] => {
                wants_slowest = true;
                rest
            }
            ["--with", file, rest @ ..] => {
                let name = Path::new(file).file_name().unwrap_or_default();
                stage.copy(Path::new(file), &format!("id1/{}", name.display()));
                rest
            }
            [] | ["--with"] => bail!(USAGE),
            ["fight", level] => break bench::fight(&stage, level)?,
            ["field"] => break bench::field(&stage),
            [demo] if !demo.starts_with(['-', '+']) => break bench::timedemo(demo),
            all => break all.join(" "),
        };
    };

    if wants_cooked {
        Desktop::build()?.cook(&stage)?;
        psps.device.run(&stage, &bench::verifying(&line)).succeeded();
    }
    let device = psps.device.with(|setup| setup.is_profiling = true);
    let runs = Psps { emulator: psps.emulator.profiling(), device }.run(&stage, &line)?;
    Runs::print_heads("The run");
    runs.print("");

    let Runs { emulated, modelled } = &runs;
    let samples = &modelled.record.samples;
    let in_ppsspp = choose_frames(emulated, &emulated.samples, wants_load, wants_slowest);
    let on_model = choose_frames(modelled, &samples.cycles, wants_load, wants_slowest);
    ensure!(!in_ppsspp.is_empty(), "PPSSPP gave no samples: sampling it needs a core of its own");
    if wants_load {
        stick::print(&samples.stick, 0..on_model.keys().max().map_or(0, |last| last + 1));
    }
    print(samples, &on_model, weigh(&emulated.samples, &in_ppsspp))
}

/// Profiles some frames of a run on the model alone.
pub(crate) fn print_modelled(samples: &Samples, frames: Range<u32>) -> Result<()> {
    stick::print(&samples.stick, frames.clone());
    print(samples, &frames.map(|frame| (frame, 0)).collect(), HashMap::new())
}

fn print(samples: &Samples, frames: &Frames, emulated: HashMap<u32, u64>) -> Result<()> {
    let [modelled, instruction_misses, data_misses] =
        [&samples.cycles, &samples.instruction_misses, &samples.data_misses]
            .map(|samples| weigh(samples, frames));
    tables::print(&Weights { modelled, emulated, instruction_misses, data_misses }, frames.len())
}

/// The screen's frames to look at, each with its busy cycles.
type Frames = HashMap<u32, u64>;

fn choose_frames(run: &Outcome, cycles: &[[u32; 3]], load: bool, slowest: bool) -> Frames {
    let first_timed = bench::first_timed_frame(run, cycles.last().map_or(0, |&[frame, ..]| frame));
    let mut frames = Frames::new();
    for &[frame, _, cycles] in cycles.iter().filter(|&&[frame, ..]| (frame < first_timed) == load) {
        *frames.entry(frame).or_default() += u64::from(cycles);
    }
    let mut ranked: Vec<_> = frames.values().copied().collect();
    ranked.sort_unstable();
    if let Some(bar) = ranked.get(ranked.len() * SLOWEST_FROM / 100).filter(|_| slowest) {
        frames.retain(|_, busy| *busy >= *bar);
    }
    frames
}

/// Adds up some frames' samples by their addresses.
fn weigh(samples: &[[u32; 3]], frames: &Frames) -> HashMap<u32, u64> {
    let mut weights = HashMap::new();
    for &[_, address, weight] in samples.iter().filter(|[frame, ..]| frames.contains_key(frame)) {
        *weights.entry(address).or_default() += u64::from(weight);
    }
    weights
}
