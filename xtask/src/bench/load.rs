//! How long levels take to load, uncooked and cooked, and what is read once they are played.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use temblor_tests::{Emulator, ReadsInPlay, Report, Stage};

use super::desktop::Desktop;
use super::table::Row;
use super::{PROGS, shared_folder, timedemo};

/// Of the shared levels, the first two name the most files, and the last has the largest model.
const HEAVIEST: [&str; 3] = ["dev", "lq_e4m1", "lq_e1m7"];
/// The states of the cooked files, and the milliseconds that a load may take in each.
const STATES: [(&str, f64); 3] = [("uncooked", 3000.0), ("just copied", 500.0), ("cooked", 500.0)];

type Machines<'a> = (&'a Emulator, &'a Desktop);

/// Loads each demo's level and each of `levels`, or else the heaviest, in each of the [`STATES`]:
/// from the stage's PAK, and then the levels from loose files.
pub(super) fn run(
    machines: Machines<'_>,
    stage: &Stage,
    demos: &[(&str, f64)],
    levels: &[&str],
) -> Result<Vec<Row>> {
    println!("Loading, emulated, in milliseconds. Reads in play are of a whole demo, once cooked.");
    println!("{:16} uncooked   copied   cooked   reads in play", "");
    // Levels that are named are measured by themselves.
    let (demos, levels) =
        if levels.is_empty() { (demos, &HEAVIEST[..]) } else { (&[][..], levels) };
    let demos = demos.iter().map(|&(demo, _)| (demo, Some(timedemo(demo))));
    let mut runs: Vec<_> = levels.iter().map(|&level| (level, None)).collect();
    let Some(progs) = std::env::var_os(PROGS) else {
        println!("Not measured: live levels, since {PROGS} does not name LibreQuake's progs.dat.");
        return measure(machines, (stage, "PAK"), &demos.collect::<Vec<_>>());
    };
    let loose = Stage::new();
    loose.copy(&shared_folder(), "id1").copy(Path::new(&progs), "id1/progs.dat");
    let loose = measure(machines, (&loose, "loose"), &runs)?;
    runs.extend(demos);
    Ok(measure(machines, (stage, "PAK"), &runs)?.into_iter().chain(loose).collect())
}

/// Each run is a level's name, or a demo's and the arguments that play all of it.
fn measure(
    machines: Machines<'_>,
    (stage, kind): (&Stage, &str),
    runs: &[(&str, Option<String>)],
) -> Result<Vec<Row>> {
    let (mut slowest, mut reads) = ([0.0_f64; 3], None);
    for (name, whole) in runs {
        let start = whole.clone().unwrap_or_else(|| format!("--game id1 +map {name}"));
        // The last frame of a run waits for what the others leave to the background.
        let start = format!("--frames 2 {start}");
        let reports = in_each_state(machines, stage, &start, whole.as_ref().unwrap_or(&start))?;
        let times @ [uncooked, copied, cooked] = reports.each_ref().map(|it| it.load_ms);
        ensure!(times.iter().all(|&ms| ms > 0.0), "{name} has no time of loading");
        slowest = [0, 1, 2].map(|state| slowest[state].max(times[state]));
        let ReadsInPlay { background, blocking } = reports[2].reads_in_play;
        let count = whole.as_ref().map(|_| background + blocking);
        reads = reads.max(count);
        let count = count.map_or("-".into(), |count| count.to_string());
        println!("{name:10} {kind:5} {uncooked:8.0} {copied:8.0} {cooked:8.0} {count:>15}");
    }
    let loads = STATES.iter().zip(slowest).map(|(&(state, most), ms)| {
        Row::at_most(format!("Slowest load, {kind}, {state}, emulated"), most, ms, "ms")
    });
    let row =
        |most: u32| Row::at_most("Reads while a demo plays, cooked".into(), 0.0, most.into(), "");
    Ok(loads.chain(reads.map(row)).collect())
}

/// The last run has `whole` for its arguments, and the others `start`.
fn in_each_state(
    (emulator, desktop): Machines<'_>,
    stage: &Stage,
    start: &str,
    whole: &str,
) -> Result<[Report; 3]> {
    let report = |arguments| emulator.run(stage, arguments).succeeded().report().clone();
    let forget = || ["index", "data"].map(|file| stage.take(&format!("id1/cooked/{file}.bin")));
    forget();
    let uncooked = report(start);
    // That load may have left some sounds uncooked, which later ones would not have to read.
    forget();
    desktop.cook(stage)?;
    redate(&stage.path("id1"))?;
    Ok([uncooked, report(start), report(whole)])
}

/// Gives files the date of now, as copying them to a Memory Stick does.
fn redate(path: &Path) -> Result<()> {
    if path.is_file() {
        return Ok(fs::File::options().append(true).open(path)?.set_modified(SystemTime::now())?);
    }
    fs::read_dir(path)?.try_for_each(|entry| redate(&entry?.path()))
}
