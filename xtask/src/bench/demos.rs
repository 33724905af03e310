//! LibreQuake's three timedemos with each renderer, beside other ports.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Context, Result};
use temblor_device::Costs;
use temblor_tests::{Report, TestDir};

use super::desktop::Desktop;
use super::psps::dear_ge_row;
use super::table::Row;
use super::{Psps, Runs};

/// Insomnia ProQuake 4.71 Rev4's rates in the same emulator, with the same data and settings.
pub(super) const PEER: [(&str, f64); 3] = [("demo1", 127.4), ("demo2", 111.6), ("demo3", 110.6)];
/// The peer's view: its size, its field, and a status bar of 48 rows.
const VIEW: &str = "+viewsize 100 +fov 90 +hud_scale 1";
/// The built-in levels on which the GE model is timed as well.
const BUILT_IN: [&str; 2] = ["start", "kasbah"];
/// Names another software Quake, to time beside the span renderer on the desktop.
const RIVAL: &str = "SOFTWARE_QUAKE";
/// A desktop's figure is the best of this many runs.
const RUNS: usize = 5;

/// Times the demos, and gives each one's figures beside its renderer's targets.
pub(super) fn on_psps(
    psps: &Psps,
    test_dir: &TestDir,
    renderer: &str,
    demos: &[(&str, f64)],
) -> Result<Vec<Row>> {
    Runs::print_heads(&format!("Timedemos with the {renderer} renderer"));
    let mut rows = Vec::new();
    for (demo, peer) in demos {
        let runs = psps.run(test_dir, &format!("--renderer {renderer} {}", timedemo(demo)))?;
        runs.print(demo);
        let (name, fps) = (|what| format!("{demo}: {what}, emulated"), runs.emulated.report().fps);
        let p99 = runs.modelled.report().frame_ms.p99;
        rows.extend(match renderer {
            "span" => [
                Row::at_least(name("span renderer"), 50.0, fps, "fps"),
                Row::at_most(format!("{demo}: span renderer's p99, modelled"), 33.0, p99, "ms"),
            ],
            _ => [
                Row::at_least(name("rate beside the peer's"), 4.0, fps / peer, "times"),
                dear_ge_row(demo, &runs.modelled),
            ],
        });
    }
    Ok(rows)
}

/// Holds the device model, with its penalties off, to PPSSPP's times.
pub(super) fn agreement(
    psps: &Psps,
    test_dir: &TestDir,
    demos: &[(&str, f64)],
) -> Result<Vec<Row>> {
    Runs::print_heads("Timedemos with the model's penalties off");
    let device = psps.device.clone().with(|setup| setup.costs = Costs::WITHOUT_PENALTIES);
    let (psps, mut rows) = (Psps { device, ..psps.clone() }, Vec::new());
    for (demo, _) in demos {
        let runs = psps.run(test_dir, &timedemo(demo))?;
        runs.print(demo);
        let [emulated, modelled] = [&runs.emulated, &runs.modelled].map(|it| it.report().frame_ms);
        let ratios =
            [("mean", modelled.mean / emulated.mean), ("p99", modelled.p99 / emulated.p99)];
        rows.extend(ratios.map(|(figure, ratio)| {
            let measure = format!("{demo}: the model's {figure} without penalties, off PPSSPP's");
            Row::at_most(measure, 10.0, 100.0 * (ratio - 1.0).abs(), "%")
        }));
    }
    Ok(rows)
}

/// Plays the demos on the GE model, for its estimate of a device and for its own speed. That is
/// also taken at the start of some built-in levels.
pub(super) fn on_model(
    desktop: &Desktop,
    test_dir: &TestDir,
    demos: &[(&str, f64)],
) -> Result<Vec<Row>> {
    let rate = |scene: &str, report: &Report| {
        Row::at_least(format!("{scene}: the GE model on this computer"), 120.0, report.fps, "fps")
    };
    let mut rows = Vec::new();
    for (demo, _) in demos {
        let (report, _) = desktop.run(test_dir, &timedemo(demo))?;
        let estimate = report.ge.estimate_ms_p99.context("the GE model drew nothing")?;
        rows.extend([
            Row::at_most(format!("{demo}: GE p99, estimated"), 12.0, estimate, "ms"),
            rate(demo, &report),
        ]);
    }
    for level in BUILT_IN {
        let arguments = format!("--game strike --frames 300 +map {level}");
        rows.push(rate(level, &desktop.run(test_dir, &arguments)?.0));
    }
    Ok(rows)
}

pub(super) fn on_desktop(
    desktop: &Desktop,
    test_dir: &TestDir,
    demos: &[(&str, f64)],
) -> Result<()> {
    let (program, rival) = (&desktop.program, std::env::var_os(RIVAL));
    println!(
        "The span renderer on this computer, on one thread at 480 by 272. The rival is the program that {RIVAL} names."
    );
    println!("demo       fps   rival");
    for (demo, _) in demos {
        let own = format!("--headless --renderer span {} +fov_adapt 0", timedemo(demo));
        let theirs =
            format!("-basedir . -width 480 -height 272 +viewsize 100 +fov 90 +timedemo {demo}");
        let rival = rival.as_ref().map(|rival| best_rate(test_dir, rival, &theirs)).transpose()?;
        let rival = rival.map_or("-".into(), |fps| format!("{fps:.1}"));
        println!("{demo} {:8.1} {rival:>7}", best_rate(test_dir, program.as_os_str(), &own)?);
    }
    Ok(())
}

/// Runs a Quake that ends after its timedemo, and reads the rate from what it prints.
fn best_rate(test_dir: &TestDir, program: &OsStr, arguments: &str) -> Result<f64> {
    (0..RUNS).try_fold(0.0, |best: f64, _| {
        let output = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(test_dir.path(""))
            .output();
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
