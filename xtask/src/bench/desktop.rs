//! A release build of `temblor`, for what only the desktop can tell or tells sooner.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use temblor_testkit::checkout;
use temblor_tests::{Report, Stage};

pub(crate) struct Desktop {
    pub(super) program: PathBuf,
}

impl Desktop {
    pub(crate) fn build() -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        let built =
            cargo.args(["build", "--release", "--quiet"]).current_dir(checkout()).status()?;
        ensure!(built.success(), "temblor does not build");
        Ok(Self { program: checkout().join("target/release/temblor") })
    }

    /// Cooks a stage's `id1` ahead of time.
    pub(crate) fn cook(&self, stage: &Stage) -> Result<()> {
        let output = Command::new(&self.program).arg("cook").arg(stage.path("id1")).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    /// Runs it headless in a stage, and gives its report and its console's text.
    pub(super) fn run(&self, stage: &Stage, arguments: &str) -> Result<(Report, String)> {
        let line = format!("--headless --report report.json {arguments}");
        let output = Command::new(&self.program)
            .args(line.split(' '))
            .current_dir(stage.path(""))
            .output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "temblor {line} failed: {complaint}");
        let report = stage.take("report.json").context("temblor wrote no report")?;
        Ok((serde_json::from_slice(&report)?, String::from_utf8_lossy(&output.stdout).into()))
    }
}
