//! Strike: its frames in a fight of five a side, and ten bots' rounds on every map.

use anyhow::{Result, ensure};
use temblor_testkit::checkout;
use temblor_tests::TestDir;

use super::desktop::Desktop;
use super::table::Row;
use super::{Psps, Runs};

const BUILT_IN: [&str; 3] = ["kasbah", "depot", "outpost"];
const SHARED: [&str; 2] = ["hl_lqdm1", "hl_lqdm2"];
const BOTS: &str = "--game strike +bots 10 +spectate 1";
/// From the start of a match until well into its first fight.
const FIGHT_FRAMES: u32 = 1200;
/// An hour of play.
const LONG_FRAMES: u32 = 216_000;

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
    Runs::print_heads("Strike with ten bots");
    for map in BUILT_IN.into_iter().chain(SHARED) {
        let arguments = format!("{BOTS} --frames {FIGHT_FRAMES} +map {map}");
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
    }
    Ok(rows)
}

pub(super) fn rounds(desktop: &Desktop) -> Result<Vec<Row>> {
    let (test_dir, mut rows) = (test_dir(), Vec::new());
    println!("An hour of ten bots.\n{:10} rounds kills plants defusals", "map");
    for map in BUILT_IN.into_iter().chain(SHARED) {
        let (report, _) = desktop
            .run(&test_dir, &format!("{BOTS} --no-draw --frames {LONG_FRAMES} +map {map}"))?;
        let [rounds, kills, plants, defusals] =
            ["rounds", "kills", "plants", "defusals"].map(|it| report.count(it));
        println!("{map:10} {rounds:6} {kills:5} {plants:6} {defusals:8}");
        rows.push(Row::at_most(
            format!("Stuck bots on {map}"),
            0.0,
            report.count("stuck_bots"),
            "",
        ));
    }
    Ok(rows)
}
