//! `cargo xtask bench`: LibreQuake's three timedemos in PPSSPP, beside another port's figures.

use anyhow::{Context, Result, ensure};
use temblor_testkit::checkout;
use temblor_tests::{Emulator, Stage};

use crate::eboot::{self, Program};
use crate::tools;

/// Insomnia ProQuake 4.71 Rev4's rates in the same emulator, with the same data and settings.
const PEER: [(&str, f64); 3] = [("demo1", 127.4), ("demo2", 111.6), ("demo3", 110.6)];

/// Times the demos that are named, or all three.
pub(crate) fn run(demos: &[&str]) -> Result<()> {
    let is_known = |demo: &&str| PEER.iter().any(|(known, _)| known == demo);
    ensure!(demos.iter().all(is_known), "usage: cargo xtask bench [demo1|demo2|demo3]...");
    let (emulator, stage) = prepare()?;
    println!("Emulated by PPSSPP at 333 MHz, which charges nothing for pixels or cache misses.\n");
    println!(
        "demo    frames     fps    peer   ratio   mean ms   p99 ms   load ms   draws   vertices"
    );
    for (demo, peer) in PEER.iter().filter(|(demo, _)| demos.is_empty() || demos.contains(demo)) {
        let outcome = emulator.run(&stage, &timedemo(demo)).succeeded();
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

/// The arguments that time a demo as the peer was timed: with sound, at its size and field of view.
pub(crate) fn timedemo(demo: &str) -> String {
    format!("--game id1 --quit-after-demo +viewsize 100 +fov 90 +timedemo {demo}")
}

/// The emulator, a fresh EBOOT, and a stage with the shared game in one PAK.
pub(crate) fn prepare() -> Result<(Emulator, Stage)> {
    let game = checkout().join("../shared/data/id1");
    ensure!(game.exists(), "the benchmark's game, {}, is missing", game.display());
    tools::emulator()?;
    eboot::build(Program::Game)?;
    let stage = Stage::new();
    stage.pack(&game, "id1/pak0.pak");
    Ok((Emulator::find().context("PPSSPP is missing")?, stage))
}
