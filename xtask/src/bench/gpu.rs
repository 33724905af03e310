//! What a frame costs a computer's CPU when its GPU draws.

use anyhow::{Result, ensure};
use temblor_tests::TestDir;

use super::desktop::Desktop;
use super::table::Row;
use super::timedemo;

/// A small picture keeps a GPU in software off the CPU, whose share does not depend on the size.
const GPU: &str = "--renderer gpu --width 120";

pub(super) fn run(
    desktop: &Desktop,
    test_dir: &TestDir,
    demos: &[(&str, f64)],
) -> Result<Vec<Row>> {
    let built_in = [
        ("Strike", "--game strike --frames 1500 +spectate 1 +bots 10 +map kasbah"),
        (
            "Tower",
            "--game tower --frames 900 +tower_new 1 +wait +tower_goto 33 8 0 ++forward ++right",
        ),
    ];
    let demos = demos.iter().map(|&(demo, _)| (demo, timedemo(demo)));
    println!(
        "This computer's CPU with a GPU, in milliseconds a frame, less its waits for that GPU."
    );
    println!("scene    whole    p99 back end");
    let measure = |(name, arguments): (&str, String)| {
        let (report, _) = desktop.run(test_dir, &format!("{GPU} {arguments}"))?;
        ensure!(report.ge.pixels.is_none(), "there is no GPU");
        let (frame, back_end) = (report.frame_ms, report.stage_ms.system);
        println!("{name:7} {:6.2} {:6.2} {back_end:8.2}", frame.mean, frame.p99);
        Ok(Row::at_most(format!("The CPU's frame with a GPU, {name}"), 2.0, frame.mean, "ms"))
    };
    demos.chain(built_in.map(|(name, arguments)| (name, arguments.into()))).map(measure).collect()
}
