//! `cargo xtask bench`: measures all that has a target, and prints the results beside the targets.

mod demos;
mod desktop;
mod field;
mod fight;
mod load;
mod scaling;
mod strike;
mod table;
mod tower;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use temblor_testkit::checkout;
use temblor_tests::{Emulator, Stage};

pub(crate) use self::demos::timedemo;
use self::desktop::Desktop;
pub(crate) use self::table::{FRAME_TIMES, frame_times};
use crate::eboot::{self, Program};
use crate::tools;

const PARTS: [&str; 11] = [
    "ge", "model", "fights", "load", "scaling", "span", "desktop", "strike", "rounds", "tower",
    "seeds",
];
/// Names LibreQuake's `progs.dat`, which live play needs.
const PROGS: &str = "QUAKE_PROGS";

/// Measures the parts, demos and levels that are named, or all of each kind.
pub(crate) fn run(names: &[&str]) -> Result<()> {
    let demos = demos::PEER.map(|(demo, _)| demo);
    let is_level = |name: &&str| shared_folder().join(format!("maps/{name}.bsp")).exists();
    ensure!(
        names.iter().all(|name| demos.contains(name) || PARTS.contains(name) || is_level(name)),
        "usage: cargo xtask bench [{}|{}|LEVEL]...",
        PARTS.join("|"),
        demos.join("|")
    );
    let is_wanted = |name: &str, kind: &[&str]| {
        names.contains(&name) || !kind.iter().any(|other| names.contains(other))
    };
    let demos: Vec<_> =
        demos::PEER.into_iter().filter(|(demo, _)| is_wanted(demo, &demos)).collect();
    let named_levels: Vec<_> = names.iter().copied().filter(is_level).collect();
    let levels = if named_levels.is_empty() { &fight::LEVELS[..] } else { &named_levels };

    // These parts need none of the PSP's tools.
    if let [part @ ("seeds" | "rounds")] = *names {
        let measure = if part == "seeds" { tower::audit } else { strike::rounds };
        table::print(&measure(&Desktop::build()?)?);
        return Ok(());
    }
    let (emulator, stage) = prepare()?;
    let (emulator, mut rows) = (emulator.hurried(), Vec::new());
    for part in PARTS.into_iter().filter(|part| is_wanted(part, &PARTS)) {
        match part {
            "ge" | "span" => rows.extend(demos::in_emulator((&emulator, &stage), part, &demos)),
            "model" => rows.extend(demos::on_model(&Desktop::build()?, &stage, &demos)?),
            "fights" | "scaling" if std::env::var_os(PROGS).is_none() => {
                println!(
                    "Not measured: {part}, since {PROGS} does not name LibreQuake's progs.dat."
                )
            }
            "fights" => rows.extend(fight::run((&emulator, &Desktop::build()?), &stage, levels)?),
            "scaling" => rows.extend(scaling::run(&emulator, &stage)),
            "load" => {
                let machines = (&emulator, &Desktop::build()?);
                rows.extend(load::run(machines, &stage, &demos, &named_levels)?);
            }
            "strike" => rows.extend(strike::fights(&emulator, &Desktop::build()?)?),
            "rounds" => rows.extend(strike::rounds(&Desktop::build()?)?),
            "tower" => rows.extend(tower::run(&emulator, &Desktop::build()?)?),
            "seeds" => rows.extend(tower::audit(&Desktop::build()?)?),
            _ => demos::on_desktop(&Desktop::build()?, &stage, &demos)?,
        }
        println!();
    }
    table::print(&rows);
    Ok(())
}

/// The arguments that play the benchmark's fight on a level.
pub(crate) fn fight(stage: &Stage, level: &str) -> Result<String> {
    fight::stage_on(&Desktop::build()?, stage, level)
}

/// The arguments that play the larger of the generated levels.
pub(crate) fn field(stage: &Stage) -> String {
    scaling::stage_with(stage, 10 * scaling::FEW_PLOTS, true)
}

fn shared_folder() -> std::path::PathBuf {
    checkout().join("../shared/data/id1")
}

/// A stage with the shared game in one PAK, and its code if that is at hand.
fn shared_game() -> Result<Stage> {
    let (game, stage) = (shared_folder(), Stage::new());
    ensure!(game.exists(), "the benchmark's game, {}, is missing", game.display());
    stage.pack(&game, "id1/pak0.pak");
    if let Some(progs) = std::env::var_os(PROGS) {
        stage.copy(Path::new(&progs), "id1/progs.dat");
    }
    Ok(stage)
}

/// The emulator, a fresh EBOOT, and the benchmark's game.
pub(crate) fn prepare() -> Result<(Emulator, Stage)> {
    let stage = shared_game()?;
    tools::emulator()?;
    eboot::build(Program::Game)?;
    Ok((Emulator::find().context("PPSSPP is missing")?, stage))
}
