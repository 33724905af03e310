//! `cargo xtask fuzz`: runs the targets of `tests/fuzz` under libFuzzer, one at a time.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use temblor_testkit::checkout;

use crate::process::{Run, command};
use crate::tools;

const CRATE: [&str; 2] = ["--fuzz-dir", "tests/fuzz"];
const USUAL_SECONDS: u32 = 300;
/// An input that takes this long, with all of libFuzzer's counting, is a hang.
const HANG_SECONDS: u32 = 20;

pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    let (wanted, seconds) = match *arguments {
        [ref wanted @ .., "--seconds", seconds] => {
            (wanted, seconds.parse().ok().filter(|&it| it > 0).context("--seconds takes a count")?)
        }
        ref wanted => (wanted, USUAL_SECONDS),
    };
    let tool = tools::cargo_fuzz()?;
    let known = command(&tool).arg("list").args(CRATE).read()?;
    let known: Vec<&str> = known.lines().collect();
    if let Some(name) = wanted.iter().find(|name| !known.contains(name)) {
        bail!("there is no target `{name}`. There are {}", known.join(", "));
    }
    let mut findings = Vec::new();
    for target in if wanted.is_empty() { &known } else { wanted } {
        findings.extend(fuzz(&tool, target, seconds)?);
    }
    ensure!(findings.is_empty(), "these inputs make the engine do wrong:\n{}", findings.join("\n"));
    Ok(())
}

/// Prints a target's figures, and gives the paths of its findings.
fn fuzz(tool: &Path, target: &str, seconds: u32) -> Result<Vec<String>> {
    let folder = checkout().join("target/fuzz").join(target);
    let [corpus, findings, log] = ["corpus", "findings", "log.txt"].map(|name| folder.join(name));
    // What was found last time is tried again, and is found again unless it has been mended.
    fs::create_dir_all(&corpus).and_then(|()| fs::create_dir_all(&findings))?;
    for entry in fs::read_dir(&findings)? {
        let entry = entry?;
        fs::rename(entry.path(), corpus.join(entry.file_name()))?;
    }
    let cargo_fuzz = |task| {
        let mut run = command(tool);
        // `core` has no `unsafe` for a sanitizer to watch, so stable Rust will do.
        run.env("RUSTC_BOOTSTRAP", "1").env("TEMBLOR_FUZZ_FOLDER", &folder);
        run.args([task, target, "--dev", "--sanitizer=none", "--no-trace-compares"]).args(CRATE);
        run.args(["--features=libfuzzer", "--target-dir=target/fuzz/build"]);
        run
    };
    cargo_fuzz("build").run()?;
    let status = cargo_fuzz("run")
        .arg(&corpus)
        .args(["--", "-print_final_stats=1", "-entropic_scale_per_exec_time=1", "-close_fd_mask=1"])
        .args([format!("-max_total_time={seconds}"), format!("-timeout={HANG_SECONDS}")])
        .arg(format!("-artifact_prefix={}/", findings.display()))
        .stderr(fs::File::create(&log)?)
        .status()?;
    let text = fs::read_to_string(&log).unwrap_or_default();
    let figures = text.lines().rfind(|line| line.starts_with("Done ")).unwrap_or("stopped early");
    println!("{target}: {figures}");
    let found = fs::read_dir(&findings)?.map(|entry| Ok(entry?.path().display().to_string()));
    let found = found.collect::<Result<Vec<_>>>()?;
    ensure!(status.success() || !found.is_empty(), "libFuzzer failed: see {}", log.display());
    Ok(found)
}
