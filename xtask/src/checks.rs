//! `cargo xtask quick`, `test`, `lint` and `ci`.
//!
//! Linking, LTO and many tests use one core, so work that does not wait for other work runs beside it.

use std::path::Path;
use std::process::Command;
use std::thread;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::eboot::{self, Program};
use crate::process::{Run, cargo, command, together};
use crate::{assets, links, tools, web};

/// The test of the EBOOT that `quick` runs.
const BOOT: &str = "device::a_players_first_start_shows_the_launcher";
const STRICTLY: [&str; 3] = ["--", "-D", "warnings"];

/// Lints, runs the tests that need no other program, and boots the EBOOT on the device model.
pub(crate) fn quick() -> Result<()> {
    lint()?;
    let programs = TestPrograms::build(&[])?;
    let skipped = ["browser::", "fidelity::", "package::"].map(|part| ["--skip", part]);
    let on_desktop = |test: &mut Command| {
        test.arg("--quiet").args(skipped.as_flattened()).env("TEMBLOR_NO_PSP", "1");
    };
    together(|| programs.run(on_desktop), || programs.engine.command().args(["-q", BOOT]).run())
}

/// Runs every test, or those that `arguments` choose.
pub(crate) fn test(arguments: &[&str]) -> Result<()> {
    tools::install_all()?;
    eboot::build(Program::Game)?;
    if let [] | ["--locked"] = arguments {
        return run_all(&TestPrograms::build(arguments)?);
    }
    let names_package = arguments.iter().any(|&word| word == "-p" || word == "--package");
    let everything = (!names_package).then_some("--workspace");
    cargo().args(["test", "--no-fail-fast"]).args(everything).args(arguments).run()
}

pub(crate) fn lint() -> Result<()> {
    together(lint_for_desktop, lint_for_others)
}

/// Lints, compares each `progs.dat` with its QuakeC, and runs every test.
pub(crate) fn ci() -> Result<()> {
    let for_desktop = || lint_for_desktop().and_then(|()| TestPrograms::build(&["--locked"]));
    let for_others = || {
        assets::run(&["--check"])?;
        lint_for_others()?;
        tools::install_all()?;
        eboot::build(Program::Game)?;
        eboot::build(Program::Probe)?;
        web::build()
    };
    run_all(&together(for_desktop, for_others)?)
}

fn lint_for_desktop() -> Result<()> {
    links::check()?;
    cargo().args(["fmt", "--all", "--check"]).run()?;
    let everything = ["--workspace", "--all-targets", "--features=temblor-fuzz/programs"];
    cargo().args(["clippy", "--locked"]).args(everything).args(STRICTLY).run()
}

fn lint_for_others() -> Result<()> {
    web::cargo_for_web("clippy")?.args(STRICTLY).run()?;
    eboot::cargo_for_psp("clippy")?.args(["--bins", "--examples"]).args(STRICTLY).run()
}

fn run_all(programs: &TestPrograms) -> Result<()> {
    let examples = || cargo().args(["test", "--quiet", "--workspace", "--doc"]).run_and_show();
    together(|| programs.run(|_| {}), examples)
}

/// What `cargo test --workspace` would run one after another.
struct TestPrograms {
    /// That of the whole engine, which takes longer than all the others.
    engine: TestProgram,
    others: Vec<TestProgram>,
}

struct TestProgram {
    executable: String,
    manifest: String,
}

impl TestPrograms {
    fn build(options: &[&str]) -> Result<Self> {
        let build = ["test", "--workspace", "--no-run", "--message-format=json-render-diagnostics"];
        let (mut engine, mut others) = (None, Vec::new());
        for line in cargo().args(build).args(options).read()?.lines() {
            let message: Value = serde_json::from_str(line)?;
            let text = |key: &str| message[key].as_str().map(String::from);
            if message["profile"]["test"] == true
                && let Some((executable, manifest)) = text("executable").zip(text("manifest_path"))
            {
                let program = TestProgram { executable, manifest };
                match message["target"]["name"] == "engine" {
                    true => engine = Some(program),
                    false => others.push(program),
                }
            }
        }
        Ok(Self { engine: engine.context("cargo built no test called engine")?, others })
    }

    /// Runs them all, whichever fail, after `prepare` has added to each one's command.
    fn run(&self, prepare: impl Fn(&mut Command) + Sync) -> Result<()> {
        let command = |program: &TestProgram| {
            let mut test = program.command();
            prepare(&mut test);
            test
        };
        let run_engine = || {
            // Some of its tests wait, for an emulator or for another engine's clock.
            let threads = thread::available_parallelism()?.get() + 2;
            command(&self.engine).arg(format!("--test-threads={threads}")).run()
        };
        let run_others = || {
            let failures = self.others.iter().filter_map(|it| command(it).run_and_show().err());
            let failures = Vec::from_iter(failures.map(|error| error.to_string()));
            ensure!(failures.is_empty(), "{}", failures.join("\n"));
            Ok(())
        };
        together(run_engine, run_others)
    }
}

impl TestProgram {
    /// It runs in its package's folder, as it does under cargo.
    fn command(&self) -> Command {
        let mut test = command(&self.executable);
        test.current_dir(Path::new(&self.manifest).with_file_name(""));
        test
    }
}
