//! How long levels take to load, uncooked and cooked, and what is read once they are played.

use std::fs;
use std::time::SystemTime;

use anyhow::Result;
use temblor_tests::{Emulator, Report, Stage};

use super::table::Row;
use super::{PROGS, timedemo};

/// Of the shared levels, the first two name the most files, and the last has the largest model.
const HEAVIEST: [&str; 3] = ["dev", "lq_e4m1", "lq_e1m7"];
/// The states of the cooked files, and the milliseconds that a load may take in each.
const STATES: [(&str, f64); 3] =
    [("uncooked", 3000.0), ("cooked, the PAK's date new", 500.0), ("cooked", 500.0)];

/// Loads each demo's level and each of `levels`, or else the heaviest, in each of the [`STATES`].
pub(super) fn run(
    emulator: &Emulator,
    stage: &Stage,
    demos: &[(&str, f64)],
    levels: &[&str],
) -> Result<Vec<Row>> {
    println!("Loading, emulated, in milliseconds. Reads in play are of a whole demo, once cooked.");
    println!("{:10} uncooked new date   cooked   reads in play", "");
    let (mut slowest, mut reads) = ([0.0_f64; 3], 0);
    let mut measure = |name: &str, start: &str, whole: Option<String>| -> Result<()> {
        let reports = in_each_state(emulator, stage, start, whole.as_deref().unwrap_or(start))?;
        let times @ [uncooked, redated, cooked] = reports.each_ref().map(|it| it.load_ms);
        slowest = [0, 1, 2].map(|state| slowest[state].max(times[state]));
        let count = whole.map(|_| reports[2].reads_in_play).map(|it| it.background + it.blocking);
        reads += count.unwrap_or(0);
        let count = count.map_or("-".into(), |count| count.to_string());
        println!("{name:10} {uncooked:8.0} {redated:8.0} {cooked:8.0} {count:>15}");
        Ok(())
    };
    // Levels that are named are measured by themselves.
    let demos = if levels.is_empty() { demos } else { &[] };
    for (demo, _) in demos {
        measure(demo, &format!("--frames 1 {}", timedemo(demo)), Some(timedemo(demo)))?;
    }
    if std::env::var_os(PROGS).is_none() {
        println!("Not measured: live levels, since {PROGS} does not name LibreQuake's progs.dat.");
    } else {
        for level in if levels.is_empty() { &HEAVIEST[..] } else { levels } {
            measure(level, &format!("--game id1 --frames 1 +map {level}"), None)?;
        }
    }
    let loads =
        STATES.iter().zip(slowest).filter(|&(_, ms)| ms > 0.0).map(|(&(state, most), ms)| {
            Row::at_most(format!("Slowest load, {state}, emulated"), most, ms, "ms")
        });
    let reads = Row::at_most("Reads in play on the demos' levels".into(), 0.0, reads.into(), "");
    Ok(loads.chain((!demos.is_empty()).then_some(reads)).collect())
}

/// The last run has `whole` for its arguments, and the others `start`.
fn in_each_state(
    emulator: &Emulator,
    stage: &Stage,
    start: &str,
    whole: &str,
) -> Result<[Report; 3]> {
    let report = |arguments| emulator.run(stage, arguments).succeeded().report().clone();
    for file in ["index.bin", "data.bin"] {
        stage.take(&format!("id1/cooked/{file}"));
    }
    let uncooked = report(start);
    // As after copying a game to a Memory Stick, every source has to be read through once.
    let pak = fs::File::options().append(true).open(stage.path("id1/pak0.pak"))?;
    pak.set_modified(SystemTime::now())?;
    Ok([uncooked, report(start), report(whole)])
}
