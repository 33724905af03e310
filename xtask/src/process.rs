//! Running other programs.

use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::{panic, thread};

use anyhow::{Context, Result, bail, ensure};
use temblor_testkit::checkout;

/// A command that runs in the root of the checkout.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(checkout());
    // These describe xtask itself. Build scripts that watch them would run again for nothing.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// The cargo that is running this task.
pub(crate) fn cargo() -> Command {
    command(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Ways to run a command whose failure is an error that names it.
pub(crate) trait Run {
    /// Runs it, and lets the user see its output.
    fn run(&mut self) -> Result<()>;

    /// Runs it, and shows its standard output in one piece when it has ended.
    fn run_and_show(&mut self) -> Result<()>;

    /// Runs it, and returns its standard output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn run_and_show(&mut self) -> Result<()> {
        output_of(self, |output| print!("{output}")).map(drop)
    }

    fn read(&mut self) -> Result<String> {
        output_of(self, |_| {})
    }
}

/// `show` is given the standard output even if the command fails.
fn output_of(command: &mut Command, show: impl FnOnce(&str)) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
    let output = output.with_context(|| format!("cannot run `{line}`"))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    show(&printed);
    ensure!(output.status.success(), "`{line}` failed");
    Ok(printed.trim().to_owned())
}

/// Does two things at once, and gives the first's result once both have ended well.
pub(crate) fn together<T>(
    first: impl FnOnce() -> Result<T>,
    second: impl FnOnce() -> Result<()> + Send,
) -> Result<T> {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        match (first(), second.join().unwrap_or_else(|payload| panic::resume_unwind(payload))) {
            (Err(first), Err(second)) => bail!("{first:#}\n{second:#}"),
            (first, second) => second.and(first),
        }
    })
}

/// Whether a program is on `PATH`.
pub(crate) fn is_installed(program: &str) -> bool {
    command(program).arg("--version").output().is_ok()
}
