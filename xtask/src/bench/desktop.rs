//! A release build of `temblor`, for what only the desktop can tell or tells sooner.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use temblor_testkit::checkout;
use temblor_tests::{Report, TestDir};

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

    /// Cooks the `id1` of a test's folder ahead of time.
    pub(crate) fn cook(&self, test_dir: &TestDir) -> Result<()> {
        let output = Command::new(&self.program).arg("cook").arg(test_dir.path("id1")).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    /// Runs it headless in a test's folder, and gives its report and its console's text. It
    /// leaves no cooked files, which a PSP would spend its next run on verifying.
    pub(super) fn run(&self, test_dir: &TestDir, arguments: &str) -> Result<(Report, String)> {
        let line = format!("--headless --report report.json +cook_limit 0 {arguments}");
        let output = Command::new(&self.program)
            .args(line.split(' '))
            .current_dir(test_dir.path(""))
            .output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "temblor {line} failed: {complaint}");
        let report = test_dir.take("report.json").context("temblor wrote no report")?;
        Ok((serde_json::from_slice(&report)?, String::from_utf8_lossy(&output.stdout).into()))
    }
}
