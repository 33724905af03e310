//! A fight, staged in the same way on any level.
//!
//! On Hard, an invulnerable player stands where `crowd` says, and fires three weapons in turn: at
//! the crowd, and then while turning round. Twice a second `wake` makes up for those who have died.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use temblor_tests::TestDir;

use super::desktop::Desktop;
use super::psps::modelled_times;
use super::table::Row;
use super::{Psps, Runs, play, shared_game};

/// The shared levels with the largest files that have monsters.
pub(super) const LEVELS: [&str; 6] =
    ["lq_e1m8", "lq_e1m7", "lq_e4m1", "lq_e2m3", "lq_e1m3", "lq_e1m2"];
/// Names the folder of a mod, such as Copper, with which the fights are played too.
pub(super) const MOD: &str = "QUAKE_MOD";
const WOKEN: u32 = 16;
/// The fewest that must be awake throughout, for it to count.
const LEAST_AWAKE: u32 = 10;
/// The fight is in bouts, after each of which the monsters are counted.
const BOUTS: usize = 20;
const BOUT_TICKS: usize = 30;
/// The double shotgun, the super nailgun and the rocket launcher.
const WEAPONS: [u32; 3] = [3, 5, 7];
/// Monsters stand up within this many ticks of a level's start.
const SETTLING_TICKS: usize = 40;

pub(super) fn waits(ticks: usize) -> String {
    "wait\n".repeat(ticks)
}

/// Finds the place on the desktop, writes the fight's script, and gives the arguments that play it.
pub(super) fn stage_on(
    desktop: &Desktop,
    test_dir: &TestDir,
    game: &str,
    level: &str,
) -> Result<String> {
    let start = format!("skill 2\nmap {level}\ngod\n{}", waits(SETTLING_TICKS));
    test_dir.write("id1/fight.cfg", format!("{start}crowd\nquit\n"));
    let (_, log) = desktop.run(test_dir, &format!("--game {game} --no-draw +exec fight.cfg"))?;
    let place = log.lines().find(|line| line.starts_with("setpos "));
    let place = place.with_context(|| format!("{level} has no place for a fight"))?;

    let mut script = format!("{start}impulse 9\n{place}\nnoclip 0\nwait\n+attack\n");
    for bout in 0..BOUTS {
        let (weapon, rest) = (WEAPONS[bout / 2 % WEAPONS.len()], waits(BOUT_TICKS));
        let turn = if bout == BOUTS / 2 { "+left\n" } else { "" };
        script += &format!("wake {WOKEN}\nimpulse {weapon}\ngive n 200\n{turn}{rest}edictcount\n");
    }
    test_dir.write("id1/fight.cfg", script);
    Ok(format!(
        "--game {game} --frames {} +exec fight.cfg",
        SETTLING_TICKS + BOUTS * BOUT_TICKS + 2
    ))
}

/// The fewest monsters that were awake at the end of a bout.
pub(super) fn least_awake(log: &str) -> Option<u32> {
    log.lines()
        .filter_map(|line| line.strip_prefix("awake")?.rsplit(' ').next()?.parse().ok())
        .min()
}

/// Times a fight on each level, and has the GE model estimate the same frames.
pub(super) fn run(psps: &Psps, desktop: &Desktop, levels: &[&str]) -> Result<Vec<Row>> {
    Runs::print_heads("Fights, from the level's first frame on");
    let (test_dir, mut rows) = (&shared_game()?, Vec::new());
    play::add_music(test_dir, "id1");
    for level in levels {
        let arguments = stage_on(desktop, test_dir, "id1", level)?;
        let runs = psps.run(test_dir, &arguments)?;
        runs.print(level);
        let (report, (modelled, _)) = (runs.emulated.report(), desktop.run(test_dir, &arguments)?);
        ensure!(report.state_hash == modelled.state_hash, "{level} played differently on the PSP");
        let awake = least_awake(&runs.emulated.log).context("no monsters were counted")?;
        let name = |what| format!("Fight on {level}: {what}");
        let estimate = modelled.ge.estimate_ms_p99.context("the GE model drew nothing")?;
        rows.extend([
            Row::at_least(name("fewest monsters awake"), LEAST_AWAKE.into(), awake.into(), ""),
            Row::at_most(name("frame p99, emulated"), 6.0, report.frame_ms.p99, "ms"),
            Row::at_most(name("slowest frame, emulated"), 12.0, report.frame_ms.max, "ms"),
            Row::at_most(
                name("reads that held a frame up"),
                0.0,
                report.reads_in_play.blocking.into(),
                "",
            ),
            Row::at_most(name("GE p99, estimated"), 12.0, estimate, "ms"),
        ]);
        let scene = format!("Fight on {level}");
        rows.extend(play::judge(psps, test_dir, &scene, &arguments, &runs.modelled)?);
    }
    Ok(rows)
}

/// Times the same fights with a mod, on the model alone.
pub(super) fn with_mod(
    psps: &Psps,
    desktop: &Desktop,
    folder: &Path,
    levels: &[&str],
) -> Result<Vec<Row>> {
    ensure!(folder.is_dir(), "{MOD} names {}, which is no folder", folder.display());
    let (test_dir, mut rows) = (&shared_game()?, Vec::new());
    play::add_music(test_dir.copy(folder, "mod"), "mod");
    Runs::print_heads("Fights with a mod");
    for level in levels {
        let arguments = stage_on(desktop, test_dir, "mod", level)?;
        let run = psps.run_modelled(test_dir, &arguments)?;
        println!("{level:19} modelled {}", modelled_times(&run));
        let awake = least_awake(&run.log).context("no monsters were counted")?;
        let scene = format!("The mod on {level}");
        let measure = format!("{scene}: fewest monsters awake");
        rows.push(Row::at_least(measure, LEAST_AWAKE.into(), awake.into(), ""));
        rows.extend(play::judge(psps, test_dir, &scene, &arguments, &run)?);
    }
    Ok(rows)
}
