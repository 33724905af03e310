//! Strike: its frames in a fight of five a side, and ten bots' rounds on every map.

use anyhow::{Result, ensure};
use temblor_testkit::checkout;
use temblor_tests::TestDir;

use super::desktop::Desktop;
use super::table::Row;
use super::{Psps, Runs, play};

const BUILT_IN: [&str; 5] = ["kasbah", "depot", "outpost", "gorge", "harbour"];
const SHARED: [&str; 2] = ["hl_lqdm1", "hl_lqdm2"];
const BOTS: &str = "--game strike +bots 10 +spectate 1";
/// From the start of a deathmatch, in which nobody waits, until well into its fighting.
const FIGHT_FRAMES: u32 = 1200;
/// Time for over 200 rounds of a built-in map, and an hour for each of the others.
const LONG_FRAMES: [u32; 2] = [960_000, 216_000];
/// This one has hostages instead of a bomb.
const NO_BOMB: &str = "harbour";

fn test_dir() -> TestDir {
    let (test_dir, shared) = (TestDir::new(), checkout().join("../shared/data/goldsrc"));
    test_dir.copy(&shared.join("lq_hl.wad"), "strike/lq_hl.wad");
    for map in SHARED {
        test_dir.copy(&shared.join(format!("{map}.bsp")), &format!("strike/maps/{map}.bsp"));
    }
    test_dir
}

pub(super) fn fights(psps: &Psps, desktop: &Desktop) -> Result<Vec<Row>> {
    let (test_dir, mut rows) = (test_dir(), Vec::new());
    play::add_music(&test_dir, "strike");
    Runs::print_heads("Strike with ten bots");
    for map in BUILT_IN.into_iter().chain(SHARED) {
        let arguments = format!("{BOTS} +match_mode 1 --frames {FIGHT_FRAMES} +map {map}");
        let runs = psps.run(&test_dir, &arguments)?;
        runs.print(map);
        let (report, (modelled, _)) = (runs.emulated.report(), desktop.run(&test_dir, &arguments)?);
        ensure!(report.count("kills") > 0.0, "there was no fight on {map}");
        rows.push(Row::at_most(
            format!("Strike's p99 on {map}, emulated"),
            6.0,
            report.frame_ms.p99,
            "ms",
        ));
        let estimate = modelled.ge.estimate_ms_p99.unwrap_or(f64::NAN);
        rows.push(Row::at_most(format!("The GE's p99 on {map}, estimated"), 12.0, estimate, "ms"));
        let scene = format!("Strike on {map}");
        rows.extend(play::judge(psps, &test_dir, &scene, &arguments, &runs.modelled)?);
    }
    Ok(rows)
}

/// The median of the rounds' lengths in seconds, which the game prints for a developer.
fn median_seconds(log: &str) -> f64 {
    let length = |line: &str| line.split_once(" took ")?.1.split(' ').next()?.parse::<u32>().ok();
    let mut lengths: Vec<_> = log.lines().filter_map(length).collect();
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).map_or(f64::NAN, |&it| it.into())
}

pub(super) fn rounds(desktop: &Desktop) -> Result<Vec<Row>> {
    const COUNTS: [&str; 7] =
        ["rounds", "raider_wins", "plants", "defusals", "blasts", "rescues", "timeouts"];
    let play = |map| {
        let frames = LONG_FRAMES[usize::from(!BUILT_IN.contains(&map))];
        let line = format!("{BOTS} --no-draw --frames {frames} +developer 1 +map {map}");
        desktop.run(&test_dir(), &line)
    };
    let (maps, mut rows) = ([&BUILT_IN[..], &SHARED].concat(), Vec::new());
    let runs = std::thread::scope(|scope| {
        let players = Vec::from_iter(maps.iter().map(|&map| scope.spawn(move || play(map))));
        Vec::from_iter(players.into_iter().map(|it| it.join().expect("a run does not panic")))
    });
    println!("Ten bots on Normal.\n{:10} {} median", "map", COUNTS.join(" "));
    for (map, run) in maps.into_iter().zip(runs) {
        let (is_built_in, (report, log)) = (BUILT_IN.contains(&map), run?);
        let (rounds, median) = (report.count("rounds"), median_seconds(&log));
        let counts = COUNTS.map(|name| format!("{:1$}", report.count(name), name.len()));
        println!("{map:10} {} {median:6}", counts.join(" "));
        rows.push(Row::at_most(
            format!("Stuck bots on {map}"),
            0.0,
            report.count("stuck_bots"),
            "",
        ));
        if !is_built_in {
            continue;
        }
        let share = |name| 100.0 * report.count(name) / rounds;
        rows.extend([
            Row::at_least(format!("Rounds on {map}"), 200.0, rounds, ""),
            Row::between(
                format!("Raiders' wins on {map}"),
                [43.0, 57.0],
                share("raider_wins"),
                "%",
            ),
            Row::between(format!("Guards' wins on {map}"), [43.0, 57.0], share("guard_wins"), "%"),
            Row::between(format!("The median round on {map}"), [40.0, 75.0], median, "s"),
        ]);
        rows.push(match map {
            NO_BOMB => Row::at_least(format!("Rescues on {map}"), 5.0, share("rescues"), "%"),
            _ => Row::at_least(format!("Blasts on {map}"), 10.0, share("blasts"), "%"),
        });
    }
    Ok(rows)
}
