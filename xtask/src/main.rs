//! Temblor's build, test and benchmark tasks: `cargo xtask help` lists them.

mod assets;
mod bench;
mod checks;
mod device;
mod dist;
mod eboot;
mod fuzz;
mod links;
mod package;
mod process;
mod profile;
mod tools;
mod web;

use std::process::ExitCode;

use anyhow::{Result, bail};

/// The version of every crate.
const VERSION: &str = env!("CARGO_PKG_VERSION");

const HELP: &str = "\
Usage: cargo xtask TASK

  eboot    build dist/PSP/GAME/Temblor/EBOOT.PBP; --probe builds the tests' own program instead
  dist     build the zip for a Memory Stick, in dist
  package  make the crates, and try installing from them and from git
  web      build the static page dist/web, which runs Temblor in a browser
  quick    lint, run the unit and desktop tests, and boot the EBOOT on the device model
  test     install what is missing and run every test; further arguments go to `cargo test`
  ci       lint, check the compiled QuakeC, and run every test
  bench    measure ../shared/data/id1 against the targets: [PART|DEMO|LEVEL]...; --write updates the manual
  profile  show where the PSP's cycles and cache misses are: [--load|--slowest] [--cooked] [--with FILE]... DEMO | fight LEVEL | field | ARGUMENTS
  device   run the EBOOT on the device model, with a folder as its own: FOLDER [OPTIONS]
  fuzz     play the engine on bad files, for five minutes a target: [TARGET]... [--seconds N]
  lint     run rustfmt and clippy for the desktop, the browser and the PSP, and check the manual's links
  setup    only install: the standard library's source, the packaging tools, PPSSPP, Playwright and a glTF validator
  assets   recompile the built-in level and the QuakeC; --check compares the QuakeC; --extract DIR writes the game out
  help     list the tasks
";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        [] | ["help" | "--help" | "-h"] => print!("{HELP}"),
        ["eboot"] => eboot::build(eboot::Program::Game)?,
        ["eboot", "--probe"] => eboot::build(eboot::Program::Probe)?,
        ["dist"] => dist::build()?,
        ["package"] => package::run()?,
        ["web"] => web::build()?,
        ["quick"] => checks::quick()?,
        ["ci"] => checks::ci()?,
        ["test", ref rest @ ..] => checks::test(rest)?,
        ["bench", "--write", ref rest @ ..] => bench::write_page(rest)?,
        ["bench", ref rest @ ..] => bench::run(rest)?,
        ["profile", ref rest @ ..] => profile::run(rest)?,
        ["device", ref rest @ ..] => device::run(rest)?,
        ["fuzz", ref rest @ ..] => fuzz::run(rest)?,
        ["lint"] => checks::lint()?,
        ["setup"] => tools::install_all()?,
        ["assets", ref rest @ ..] => assets::run(rest)?,
        _ => bail!("there is no task `{}`\n\n{HELP}", arguments.join(" ")),
    }
    Ok(())
}
