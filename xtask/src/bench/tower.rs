//! Tower: its frames in the middle of a Shift, the making of its floors, and an audit of many seeds.

use std::sync::atomic::{AtomicU32, Ordering};
use std::{iter, thread};

use anyhow::{Result, ensure};
use temblor_tests::{Report, TestDir};

use super::desktop::Desktop;
use super::table::Row;
use super::{Psps, Runs};

/// Commands that wait for one second and for ten.
const WAITS: &str = "alias w6 \"wait;wait;wait;wait;wait;wait\"\nalias s1 \"w6;w6;w6;w6;w6;w6;w6;w6;w6;w6\"\n\
    alias s10 \"s1;s1;s1;s1;s1;s1;s1;s1;s1;s1\"\n";
/// The wave is the shortest, which rewrites plots the fastest, and this many of its frames are timed.
const FRAMES: u32 = 300;
/// A name, what the game is set up with, and how it is played.
const SCENES: [(&str, &str, &str); 4] = [
    ("corridor", "tower_goto 33 8 0", "++forward"),
    ("shelter", "tower_goto 81 17 45", "++right"),
    ("corridor, 4096", "tower_crowd 4096; tower_goto 33 8 0", "++forward"),
    ("shelter, 4096", "tower_crowd 4096; tower_goto 81 17 45", "++right +tower_detail 2"),
];
const SEEDS: u32 = 100;

pub(super) fn run(psps: &Psps, desktop: &Desktop) -> Result<Vec<Row>> {
    let (test_dir, mut rows) = (TestDir::new(), Vec::new());
    Runs::print_heads("Tower in a Shift");
    for (name, setup, play) in SCENES {
        test_dir.write(
            "tower/setup.cfg",
            format!("{WAITS}tower_new 1; god; {setup}; tower_shift 20; s10; s10; s10; save wave"),
        );
        desktop.run(&test_dir, "--game tower --no-draw --frames 1801 +exec setup.cfg")?;
        for renderer in ["ge", "span"].into_iter().take(if name == SCENES[0].0 { 2 } else { 1 }) {
            let arguments =
                format!("--game tower --renderer {renderer} --frames {FRAMES} +load wave {play}");
            let runs = psps.run(&test_dir, &arguments)?;
            let (report, name) = (runs.emulated.report(), format!("{name}, {renderer}"));
            runs.print(&name);
            ensure!(
                report.count("actors") >= 2000.0 && report.count("cells_changed") > 0.0,
                "{name} is no test"
            );
            if renderer == "ge" {
                rows.push(Row::at_most(
                    format!("Tower's p99, {name}, emulated"),
                    8.0,
                    report.frame_ms.p99,
                    "ms",
                ));
            }
        }
    }
    for (name, commands) in [
        ("a new game", ""),
        ("floor 0", "+wait +tower_floor 0"),
        ("floor 1", "+wait +tower_floor 1"),
        ("floor 2", "+wait +tower_floor 2"),
        ("floor 3", "+wait +tower_floor 3"),
    ] {
        let runs =
            psps.run(&test_dir, &format!("--game tower --frames 3 +tower_new 1 {commands}"))?;
        runs.print(name);
        let seconds = runs.emulated.report().load_ms / 1000.0;
        rows.push(Row::at_most(format!("Tower makes {name}, emulated"), 3.0, seconds, "s"));
    }
    Ok(rows)
}

/// Plays ten Shifts with everyone alive, on a floor of each of many seeds, a seed to each processor.
pub(super) fn audit(desktop: &Desktop) -> Result<Vec<Row>> {
    let next = AtomicU32::new(0);
    let work = || -> Result<Vec<Report>> {
        let indices = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices
            .take_while(|&index| index < SEEDS)
            .map(|index| play_shifts(desktop, index))
            .collect()
    };
    let processors = thread::available_parallelism().map_or(1, usize::from);
    let shares: Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..processors).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("a worker does not panic")).collect()
    });
    let reports: Vec<_> = shares?.into_iter().flatten().collect();
    let total = |name: &str| reports.iter().map(|report| report.count(name)).sum::<f64>();
    let homes = reports.iter().filter(|report| report.map == "floor0");
    let fewest = homes.map(|report| report.count("actors")).fold(f64::MAX, f64::min);
    println!(
        "Tower had {} Shifts, which changed {} cells, and {} audits. {} people died.",
        total("shifts"),
        total("cells_changed"),
        total("audits"),
        total("dead")
    );
    Ok(vec![
        Row::at_most(
            format!("Unreachable rooms in {SEEDS} seeds"),
            0.0,
            total("unreachable_rooms"),
            "",
        ),
        Row::at_most("Actors in walls in those".into(), 0.0, total("actors_in_walls"), ""),
        Row::at_least("Fewest actors at home after ten Shifts".into(), 2000.0, fewest, ""),
    ])
}

/// Every other seed stays at home. Each siren follows the last wave at once, and that wave's audit is
/// over before the siren is.
fn play_shifts(desktop: &Desktop, index: u32) -> Result<Report> {
    let (test_dir, seed) = (TestDir::new(), index.wrapping_mul(0x85eb_ca6b));
    let floor = if index.is_multiple_of(2) { 0 } else { index.div_ceil(2) };
    let shifts = "tower_shift 20; s10; s10; s10; s10; s10\n".repeat(10);
    test_dir.write(
        "tower/audit.cfg",
        format!("{WAITS}tower_new {seed}; god; tower_floor {floor}\n{shifts}"),
    );
    let (report, _) =
        desktop.run(&test_dir, "--game tower --no-draw --frames 30000 +exec audit.cfg")?;
    // One as the game is made, one as the floor is, and one after each Shift.
    ensure!(
        ["shifts", "audits"].map(|name| report.count(name)) == [10.0, 12.0],
        "seed {seed} did not have ten Shifts, each audited"
    );
    eprint!(".");
    Ok(report)
}
