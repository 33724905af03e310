//! Tower: its frames in the middle of a Shift, the making of its floors, an audit of many seeds, and whole
//! games.

use std::sync::atomic::{AtomicU32, Ordering};
use std::{iter, thread};

use anyhow::{Result, bail, ensure};
use temblor_tests::{Report, TestDir};

use super::desktop::Desktop;
use super::table::Row;
use super::{Psps, Runs, play};

/// Commands that wait for one second and for ten.
const WAITS: &str = "alias w6 \"wait;wait;wait;wait;wait;wait\"\nalias s1 \"w6;w6;w6;w6;w6;w6;w6;w6;w6;w6\"\n\
    alias s10 \"s1;s1;s1;s1;s1;s1;s1;s1;s1;s1\"\n";
/// The frames of a wave that are timed. The scenes use the shortest wave, which rewrites plots fastest.
const FRAMES: u32 = 300;
/// A name, what the game is set up with, and how it is played.
const SCENES: [(&str, &str, &str); 8] = [
    ("corridor", "tower_goto 33 8 0", "++forward"),
    ("shelter", "tower_goto 81 17 45", "++right"),
    ("home's shelter", "tower_goto 12 2 90", ""),
    ("corridor, 4096", "tower_crowd 4096; tower_goto 33 8 0", "++forward"),
    ("shelter, 4096", "tower_crowd 4096; tower_goto 81 17 45", "++right +tower_detail 2"),
    ("market", "tower_chapter 3 2; tower_goto 24 24 0", "++right"),
    ("Baths", "tower_chapter 2 10; tower_goto 24 24 0", "++right"),
    ("Drawing Office", "tower_chapter 6 10; tower_goto 24 24 0", "++right"),
];
const SEEDS: u32 = 100;

pub(super) fn run(psps: &Psps, desktop: &Desktop) -> Result<Vec<Row>> {
    let (test_dir, mut rows) = (TestDir::new(), Vec::new());
    play::add_music(&test_dir, "tower");
    Runs::print_heads("Tower in a Shift");
    for (name, setup, moves) in SCENES {
        test_dir.write(
            "tower/setup.cfg",
            format!("{WAITS}tower_new 1; god; {setup}; tower_shift 20; s10; s10; s10; save wave"),
        );
        desktop.run(&test_dir, "--game tower --no-draw --frames 1801 +exec setup.cfg")?;
        for renderer in ["ge", "span"].into_iter().take(if name == SCENES[0].0 { 2 } else { 1 }) {
            // Tower starts no track by itself. A load stops music, so this one opens in a timed frame.
            let arguments = format!(
                "--game tower --renderer {renderer} --frames {FRAMES} +load wave +music track00 {moves}"
            );
            let runs = psps.run(&test_dir, &arguments)?;
            let (report, name) = (runs.emulated.report(), format!("{name}, {renderer}"));
            runs.print(&name);
            ensure!(
                (report.count("actors") >= 2000.0 || setup.contains("chapter"))
                    && report.count("cells_changed") > 0.0,
                "{name} is no test"
            );
            if renderer == "ge" {
                for (kind, report) in [("emulated", report), ("modelled", runs.modelled.report())] {
                    rows.push(Row::at_most(
                        format!("Tower's p99, {name}, {kind}"),
                        8.0,
                        report.frame_ms.p99,
                        "ms",
                    ));
                }
                let scene = format!("Tower, {name}");
                rows.extend(play::judge(psps, &test_dir, &scene, &arguments, &runs.modelled)?);
            }
        }
    }
    println!("\n{:19} emulated modelled", "load");
    for (name, commands) in [
        ("a new game", ""),
        ("floor 0", "+wait +tower_floor 0"),
        ("floor 1", "+wait +tower_floor 1"),
        ("floor 2", "+wait +tower_floor 2"),
        ("floor 3", "+wait +tower_floor 3"),
        ("the Arcade", "+wait +tower_chapter 3 10"),
    ] {
        let runs =
            psps.run(&test_dir, &format!("--game tower --frames 3 +tower_new 1 {commands}"))?;
        let [emulated, modelled] =
            [runs.emulated.report(), runs.modelled.report()].map(|it| it.load_ms);
        println!("{name:19} {emulated:8.0} {modelled:8.0}");
        let seconds = emulated / 1000.0;
        rows.push(Row::at_most(format!("Tower makes {name}, emulated"), 3.0, seconds, "s"));
    }
    Ok(rows)
}

/// Has the tests' pilot play three games to their ends. Its log of new things goes to `target/story.log`.
pub(super) fn story() -> Result<Vec<Row>> {
    let (log, mut rows) = (super::output_of_tests("tower::story")?, Vec::new());
    std::fs::write(temblor_testkit::checkout().join("target/story.log"), &log)?;
    for line in log.lines().filter_map(|line| line.strip_prefix("played ")) {
        let numbers: Vec<f64> = line.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        let [seed, ending, seconds, gap, novelties, deaths] = numbers[..] else {
            bail!("the pilot said: {line}")
        };
        println!(
            "Seed {seed} came to ending {ending}, with {novelties} new things and {deaths} deaths."
        );
        rows.push(Row::at_least(
            format!("Game time to an ending, seed {seed}"),
            180.0,
            seconds / 60.0,
            "min",
        ));
        rows.push(Row::at_most(
            format!("Longest with nothing new, seed {seed}"),
            10.0,
            gap / 60.0,
            "min",
        ));
    }
    ensure!(rows.len() == 6, "the pilot did not play three games");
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

/// Every other seed stays at home, and seven go to the story's floors. Each siren follows the last wave
/// at once, and that wave's audit is over before the siren is.
fn play_shifts(desktop: &Desktop, index: u32) -> Result<Report> {
    let (test_dir, seed) = (TestDir::new(), index.wrapping_mul(0x85eb_ca6b));
    let place = match index {
        _ if index.is_multiple_of(2) => "floor 0".to_owned(),
        ..86 => format!("floor {}", index.div_ceil(2)),
        _ => format!("chapter {} 10", (index - 85) / 2),
    };
    let shifts = "tower_shift 20; s10; s10; s10; s10; s10\n".repeat(10);
    test_dir
        .write("tower/audit.cfg", format!("{WAITS}tower_new {seed}; god; tower_{place}\n{shifts}"));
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
