//! `cargo xtask bench`: LibreQuake's three timedemos with each renderer, beside other ports.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use temblor_testkit::checkout;
use temblor_tests::{Emulator, Stage};

use crate::eboot::{self, Program};
use crate::tools;

/// Insomnia ProQuake 4.71 Rev4's rates in the same emulator, with the same data and settings.
const PEER: [(&str, f64); 3] = [("demo1", 127.4), ("demo2", 111.6), ("demo3", 110.6)];
/// The peer's view: its size, its field, and a status bar of 48 rows.
const VIEW: &str = "+viewsize 100 +fov 90 +hud_scale 1";
/// Names another software Quake, to time beside the span renderer on the desktop.
const RIVAL: &str = "SOFTWARE_QUAKE";
/// A desktop's figure is the best of this many runs.
const RUNS: usize = 5;
const PARTS: [&str; 3] = ["ge", "span", "desktop"];

/// Times the demos and the parts that are named, or all of either.
pub(crate) fn run(names: &[&str]) -> Result<()> {
    let demos = PEER.map(|(demo, _)| demo);
    ensure!(
        names.iter().all(|name| demos.contains(name) || PARTS.contains(name)),
        "usage: cargo xtask bench [ge|span|desktop|demo1|demo2|demo3]..."
    );
    let is_wanted = |name: &str, kind: [&str; 3]| {
        names.contains(&name) || !kind.iter().any(|other| names.contains(other))
    };
    let demos: Vec<_> = PEER.into_iter().filter(|(demo, _)| is_wanted(demo, demos)).collect();
    for part in PARTS.into_iter().filter(|part| is_wanted(part, PARTS)) {
        if part == "desktop" { on_desktop(&demos) } else { in_emulator(part, &demos) }?;
        println!();
    }
    Ok(())
}

fn in_emulator(renderer: &str, demos: &[(&str, f64)]) -> Result<()> {
    let (emulator, stage) = prepare()?;
    println!(
        "The {renderer} renderer, emulated by PPSSPP, which charges nothing for the GE's pixels or for cache misses."
    );
    println!(
        "demo    frames     fps    peer   ratio   mean ms   p99 ms   load ms   draws   vertices"
    );
    for (demo, peer) in demos {
        let outcome =
            emulator.run(&stage, &format!("--renderer {renderer} {}", timedemo(demo))).succeeded();
        let report = outcome.report();
        let (frames, fps, load_ms) = (report.frames, report.fps, report.load_ms);
        let (ratio, mean, p99) = (fps / peer, report.frame_ms.mean, report.frame_ms.p99);
        let (draws, vertices) = (report.ge.draws, report.ge.vertices);
        println!(
            "{demo} {frames:8} {fps:7.1} {peer:7.1} {ratio:7.2} {mean:9.2} {p99:8.2} {load_ms:9.0} \
             {draws:7.0} {vertices:10.0}"
        );
    }
    Ok(())
}

fn on_desktop(demos: &[(&str, f64)]) -> Result<()> {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--release", "--quiet"])
        .current_dir(checkout())
        .status()?;
    ensure!(built.success(), "temblor does not build");
    let (stage, program, rival) =
        (shared_game()?, checkout().join("target/release/temblor"), std::env::var_os(RIVAL));
    println!(
        "The span renderer on this computer, on one thread at 480 by 272. The rival is the program that {RIVAL} names."
    );
    println!("demo       fps   rival");
    for (demo, _) in demos {
        let own = format!("--headless --renderer span {} +fov_adapt 0", timedemo(demo));
        let theirs =
            format!("-basedir . -width 480 -height 272 +viewsize 100 +fov 90 +timedemo {demo}");
        let rival = rival.as_ref().map(|rival| best_rate(&stage, rival, &theirs)).transpose()?;
        let rival = rival.map_or("-".into(), |fps| format!("{fps:.1}"));
        println!("{demo} {:8.1} {rival:>7}", best_rate(&stage, program.as_os_str(), &own)?);
    }
    Ok(())
}

/// Runs a Quake that ends after its timedemo, and reads the rate from what it prints.
fn best_rate(stage: &Stage, program: &OsStr, arguments: &str) -> Result<f64> {
    (0..RUNS).try_fold(0.0, |best: f64, _| {
        let output =
            Command::new(program).args(arguments.split(' ')).current_dir(stage.path("")).output();
        let output = output.with_context(|| format!("{} cannot be run", program.display()))?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let rate = printed
            .rsplit_once(" fps")
            .and_then(|(before, _)| before.rsplit(' ').next()?.parse().ok());
        Ok(best.max(rate.with_context(|| format!("{} printed no rate", program.display()))?))
    })
}

/// The arguments that time a demo as the peer was timed, with sound.
pub(crate) fn timedemo(demo: &str) -> String {
    format!("--game id1 --quit-after-demo {VIEW} +timedemo {demo}")
}

/// A stage with the shared game in one PAK.
fn shared_game() -> Result<Stage> {
    let (game, stage) = (checkout().join("../shared/data/id1"), Stage::new());
    ensure!(game.exists(), "the benchmark's game, {}, is missing", game.display());
    stage.pack(&game, "id1/pak0.pak");
    Ok(stage)
}

/// The emulator, a fresh EBOOT, and the benchmark's game.
pub(crate) fn prepare() -> Result<(Emulator, Stage)> {
    let stage = shared_game()?;
    tools::emulator()?;
    eboot::build(Program::Game)?;
    Ok((Emulator::find().context("PPSSPP is missing")?, stage))
}
