//! `cargo xtask bench`: measures all that has a target, and prints the results beside the targets.

mod demos;
mod desktop;
mod field;
mod fight;
mod gpu;
mod load;
mod network;
mod page;
mod pauses;
mod peer;
mod play;
mod psps;
mod scaling;
mod strike;
mod table;
mod tower;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use temblor_testkit::checkout;
use temblor_tests::TestDir;

pub(crate) use self::demos::timedemo;
pub(crate) use self::desktop::Desktop;
pub(crate) use self::load::verifying;
pub(crate) use self::page::write as write_page;
pub(crate) use self::psps::{FRAME_RATE, Psps, Runs, first_timed_frame};
use crate::process::cargo;

const PARTS: [&str; 18] = [
    "ge",
    "peer",
    "model",
    "fights",
    "mod",
    "load",
    "pauses",
    "scaling",
    "span",
    "desktop",
    "gpu",
    "strike",
    "rounds",
    "tower",
    "seeds",
    "story",
    "network",
    "agreement",
];
/// Names LibreQuake's `progs.dat`, which live play needs.
const PROGS: &str = "QUAKE_PROGS";

/// Measures the parts, demos and levels that are named, or all of each kind. A missed target is an
/// error.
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
    if names == ["story"] {
        return table::judge(&tower::story()?);
    }
    if names == ["gpu"] {
        return table::judge(&gpu::run(&Desktop::build()?, &shared_game()?, &demos)?);
    }
    if let [part @ ("seeds" | "rounds")] = *names {
        let measure = if part == "seeds" { tower::audit } else { strike::rounds };
        return table::judge(&measure(&Desktop::build()?)?);
    }
    let (test_dir, psps, mut rows) = (shared_game()?, Psps::find()?.hurried(), Vec::new());
    for part in PARTS.into_iter().filter(|part| is_wanted(part, &PARTS)) {
        match part {
            "ge" | "span" => rows.extend(demos::on_psps(&psps, &test_dir, part, &demos)?),
            "agreement" => rows.extend(demos::agreement(&psps, &test_dir, &demos)?),
            "model" => rows.extend(demos::on_model(&Desktop::build()?, &test_dir, &demos)?),
            "fights" | "mod" | "scaling" if std::env::var_os(PROGS).is_none() => {
                println!(
                    "Not measured: {part}, since {PROGS} does not name LibreQuake's progs.dat."
                )
            }
            "fights" => rows.extend(fight::run(&psps, &Desktop::build()?, levels)?),
            "mod" => match named_path(part, fight::MOD, "a mod's folder") {
                Some(it) => rows.extend(fight::with_mod(&psps, &Desktop::build()?, &it, levels)?),
                None => continue,
            },
            "peer" => match named_path(part, peer::EBOOT, "the peer's EBOOT") {
                Some(eboot) => rows.extend(peer::run(&psps, &eboot, &demos)?),
                None => continue,
            },
            "scaling" => rows.extend(scaling::run(&psps, &test_dir)?),
            "load" => {
                rows.extend(load::run(&psps, &Desktop::build()?, &test_dir, &demos, &named_levels)?)
            }
            "pauses" => rows.extend(pauses::run(&psps.device, &test_dir)?),
            "strike" => rows.extend(strike::fights(&psps, &Desktop::build()?)?),
            "rounds" => rows.extend(strike::rounds(&Desktop::build()?)?),
            "tower" => rows.extend(tower::run(&psps, &Desktop::build()?)?),
            "gpu" => rows.extend(gpu::run(&Desktop::build()?, &test_dir, &demos)?),
            "network" => rows.extend(network::run()?),
            "story" => rows.extend(tower::story()?),
            "seeds" => rows.extend(tower::audit(&Desktop::build()?)?),
            _ => demos::on_desktop(&Desktop::build()?, &test_dir, &demos)?,
        }
        println!();
    }
    table::judge(&rows)
}

/// What an environment variable names for a part, which is not measured without it.
fn named_path(part: &str, variable: &str, what: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).map(PathBuf::from);
    if path.is_none() {
        println!("Not measured: {part}, since {variable} does not name {what}.\n");
    }
    path
}

/// Runs the ignored engine tests that have `filter` in their names, and returns what they print.
fn output_of_tests(filter: &str) -> Result<String> {
    let mut test = cargo();
    test.args(["test", "--quiet", "--workspace", "--test", "engine", "--"]);
    let output = test.args(["--ignored", "--nocapture", filter]).output()?;
    ensure!(
        output.status.success(),
        "{filter} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// The arguments that play the benchmark's fight on a level.
pub(crate) fn fight(test_dir: &TestDir, level: &str) -> Result<String> {
    fight::stage_on(&Desktop::build()?, test_dir, "id1", level)
}

/// The arguments that play the larger of the generated levels.
pub(crate) fn field(test_dir: &TestDir) -> String {
    scaling::stage_with(test_dir, 10 * scaling::FEW_PLOTS, true)
}

fn shared_folder() -> PathBuf {
    checkout().join("../shared/data/id1")
}

/// A test's folder with the shared game in one PAK, and its code if that is at hand.
pub(crate) fn shared_game() -> Result<TestDir> {
    let (game, test_dir) = (shared_folder(), TestDir::new());
    ensure!(game.exists(), "the benchmark's game, {}, is missing", game.display());
    test_dir.pack(&game, "id1/pak0.pak");
    if let Some(progs) = std::env::var_os(PROGS) {
        test_dir.copy(Path::new(&progs), "id1/progs.dat");
    }
    Ok(test_dir)
}
