//! `cargo xtask quick`, `test` and `lint`.

use anyhow::Result;

use crate::eboot::{self, Program};
use crate::process::{Run, cargo};
use crate::{links, tools, web};

/// The test of the EBOOT that `quick` runs.
const BOOT: &str = "device::a_players_first_start_shows_the_launcher";

/// Lints, runs the tests that need no other program, and boots the EBOOT on the device model.
pub(crate) fn quick() -> Result<()> {
    lint()?;
    let skipped = ["browser::", "fidelity::", "package::"].map(|part| ["--skip", part]);
    let mut tests = cargo();
    tests.args(["test", "--quiet", "--workspace", "--lib", "--bins", "--tests", "--"]);
    tests.args(skipped.as_flattened()).env("TEMBLOR_NO_PSP", "1").run()?;
    cargo().args(["test", "--quiet", "--workspace", "--test", "engine", BOOT]).run()
}

/// Runs every test, or those that `arguments` choose.
pub(crate) fn test(arguments: &[&str]) -> Result<()> {
    tools::install_all()?;
    eboot::build(Program::Game)?;
    let names_package = arguments.iter().any(|&word| word == "-p" || word == "--package");
    let everything = (!names_package).then_some("--workspace");
    cargo().args(["test", "--no-fail-fast"]).args(everything).args(arguments).run()
}

pub(crate) fn lint() -> Result<()> {
    links::check()?;
    let strictly = ["--", "-D", "warnings"];
    cargo().args(["fmt", "--all", "--check"]).run()?;
    let everything = ["--workspace", "--all-targets", "--features=temblor-fuzz/programs"];
    cargo().args(["clippy", "--locked"]).args(everything).args(strictly).run()?;
    web::cargo_for_web("clippy")?.args(strictly).run()?;
    eboot::cargo_for_psp("clippy")?.args(["--bins", "--examples"]).args(strictly).run()
}
