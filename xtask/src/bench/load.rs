//! How long levels take to load, uncooked and cooked, and what is read once they are played.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use temblor_tests::{Outcome, ReadsInPlay, TestDir};

use super::desktop::Desktop;
use super::table::Row;
use super::{PROGS, Psps, shared_folder, timedemo};

/// Of the shared levels, the first two name the most files, and the last has the largest model.
const HEAVIEST: [&str; 3] = ["dev", "lq_e4m1", "lq_e1m7"];
/// The states of the cooked files, and the modelled milliseconds that a load may take in each.
const STATES: [(&str, f64); 3] =
    [("uncooked", 3000.0), ("just copied", 3000.0), ("cooked", 1500.0)];

/// Loads each demo's level and each of `levels`, or else the heaviest, in each of the [`STATES`]:
/// from the test's PAK, and then the levels from loose files.
pub(super) fn run(
    psps: &Psps,
    desktop: &Desktop,
    test_dir: &TestDir,
    demos: &[(&str, f64)],
    levels: &[&str],
) -> Result<Vec<Row>> {
    println!("Loading, in milliseconds. Reads in play are of a whole demo, once cooked.");
    println!("{:25} uncooked   copied   cooked  cook_limit 0  reads in play", "");
    // Levels that are named are measured by themselves.
    let (demos, levels) =
        if levels.is_empty() { (demos, &HEAVIEST[..]) } else { (&[][..], levels) };
    let demos = demos.iter().map(|&(demo, _)| (demo, Some(timedemo(demo))));
    let mut runs: Vec<_> = levels.iter().map(|&level| (level, None)).collect();
    let Some(progs) = std::env::var_os(PROGS) else {
        println!("Not measured: live levels, since {PROGS} does not name LibreQuake's progs.dat.");
        return measure(psps, desktop, test_dir, "PAK", &demos.collect::<Vec<_>>());
    };
    let loose = TestDir::new();
    loose.copy(&shared_folder(), "id1").copy(Path::new(&progs), "id1/progs.dat");
    let loose = measure(psps, desktop, &loose, "loose", &runs)?;
    runs.extend(demos);
    Ok(measure(psps, desktop, test_dir, "PAK", &runs)?.into_iter().chain(loose).collect())
}

/// Each run is a level's name, or a demo's and the arguments that play all of it.
fn measure(
    psps: &Psps,
    desktop: &Desktop,
    test_dir: &TestDir,
    kind: &str,
    runs: &[(&str, Option<String>)],
) -> Result<Vec<Row>> {
    let (mut slowest, mut worst_ratio, mut reads) = ([0.0_f64; 3], 0.0_f64, None);
    for (name, whole) in runs {
        let start = whole.clone().unwrap_or_else(|| format!("--game id1 +map {name}"));
        // The last frame of a run waits for what the others leave to the background.
        let start = format!("--frames 2 {start}");
        let last = whole.as_ref().unwrap_or(&start);
        let (emulated, in_play) = in_each_state(desktop, test_dir, &start, last, &|line| {
            psps.emulator.run(test_dir, line)
        })?;
        let (modelled, _) = in_each_state(desktop, test_dir, &start, &start, &|line| {
            psps.device.run(test_dir, line)
        })?;
        ensure!(emulated.iter().all(|&ms| ms > 0.0), "{name} has no time of loading");
        let plain = psps.device.run(test_dir, &format!("+cook_limit 0 {start}")).succeeded();
        let plain = plain.report().load_ms;

        slowest = [0, 1, 2].map(|state| slowest[state].max(modelled[state]));
        worst_ratio =
            modelled.iter().fold(worst_ratio, |worst, ms| worst.max(ms.round() / plain.round()));
        let count = whole.as_ref().map(|_| in_play.background + in_play.blocking);
        reads = reads.max(count);
        let count = count.map_or("-".into(), |count| count.to_string());
        let columns = |times: [f64; 3]| times.map(|ms| format!("{ms:8.0}")).join(" ");
        println!("{name:10} {kind:5} emulated {} {:>13} {count:>14}", columns(emulated), "-");
        println!("{:16} modelled {} {plain:13.0}", "", columns(modelled));
    }
    let loads = STATES.iter().zip(slowest).map(|(&(state, most), ms)| {
        Row::at_most(format!("Slowest load, {kind}, {state}, modelled"), most, ms, "ms")
    });
    let measure = format!("Any load beside one with cook_limit 0, {kind}, modelled");
    let row =
        |most: u32| Row::at_most("Reads while a demo plays, cooked".into(), 0.0, most.into(), "");
    Ok(loads
        .chain([Row::at_most(measure, 1.0, worst_ratio, "times")])
        .chain(reads.map(row))
        .collect())
}

/// The times of loading, and the reads in play of the last run. That has `last` for its arguments,
/// and the others `start`.
fn in_each_state(
    desktop: &Desktop,
    test_dir: &TestDir,
    start: &str,
    last: &str,
    run: &dyn Fn(&str) -> Outcome,
) -> Result<([f64; 3], ReadsInPlay)> {
    let report = |arguments: &str| run(arguments).succeeded().report().clone();
    for file in ["index", "data"] {
        test_dir.take(&format!("id1/cooked/{file}.bin"));
    }
    let uncooked = report(start);
    desktop.cook(test_dir)?;
    redate(&test_dir.path("id1"))?;
    let (copied, _, cooked) = (report(start), report(&verifying(start)), report(last));
    Ok(([uncooked.load_ms, copied.load_ms, cooked.load_ms], cooked.reads_in_play))
}

/// Arguments that play the same level for long enough that a PSP verifies all of its sources.
pub(crate) fn verifying(arguments: &str) -> String {
    format!("{} +viewsize 30 --frames 2400", arguments.replace("+timedemo", "+playdemo"))
}

/// Gives files the date of now, as copying them to a Memory Stick does.
fn redate(path: &Path) -> Result<()> {
    if path.is_file() {
        return Ok(fs::File::options().append(true).open(path)?.set_modified(SystemTime::now())?);
    }
    fs::read_dir(path)?.try_for_each(|entry| redate(&entry?.path()))
}
