//! Temblor on the desktop: the engine inside a simulated PSP. The library is internal to Temblor: only
//! the program's command line is kept from one release to the next.
//!
//! - [`Desktop`] gives the engine its files, clock, log and network.
//! - [`ge`] draws the display lists that a PSP's Graphics Engine would, unless a [`gpu`] does.
//! - [`Session`] joins the engine to both.
//! - [`run`] is the `temblor` program, in a window or headless.

#![deny(unsafe_code)]
#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic if the write fails")]

mod archive;
mod check;
mod cook;
mod export;
mod files;
mod games;
mod graphics;
mod headless;
mod home;
mod install;
mod metronome;
mod music;
mod names;
mod network;
mod new_file;
mod new_mod;
mod pak;
mod search;
mod signals;
mod tool;
mod walk;
mod window;

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use temblor_engine::{HELP, Options, Request, VERSION};

use crate::signals::Signals;
use crate::tool::complain;

pub use files::Desktop;
pub use temblor_ge as ge;
pub use temblor_gpu as gpu;
pub use temblor_host::{Session, Step};

/// The exit status for a command line that makes no sense.
const BAD_USAGE: u8 = 2;
/// The stack that a thread needs to make and run a [`Session`].
const STACK_LEN: usize = 64 << 20;

/// Does what a command line asks, and returns the exit status.
pub fn run(arguments: &[impl AsRef<OsStr>]) -> u8 {
    let arguments = Vec::from_iter(arguments.iter().map(AsRef::as_ref));
    if let [first, rest @ ..] = &arguments[..] {
        match first.to_str() {
            Some("check") => return check::run(rest),
            Some("cook") => return cook::run(rest),
            Some("export") => return export::run(rest),
            Some("install") => return install::run(rest),
            Some("pak") => return pak::run(rest),
            Some("music") => return music::run(rest),
            Some("new-mod") => return new_mod::run(rest),
            _ => {}
        }
    }
    let texts = Vec::from_iter(arguments.into_iter().map(names::to_text));
    let texts = Vec::from_iter(texts.iter().map(String::as_str));
    let options = match Options::parse(&texts) {
        Ok(options) => options,
        Err(error) => {
            complain(format_args!("{error} See temblor --help."));
            return BAD_USAGE;
        }
    };
    let base = home::base_directory(&options);
    let print = |text: &str| u8::from(std::io::stdout().write_all(text.as_bytes()).is_err());
    match options.request {
        Request::Help => {
            print(&format!("{HELP}Games, settings and saves are in {}\n", base.display()))
        }
        Request::Version => print(&format!("temblor {VERSION}\n")),
        Request::Play => play(&options, &base).unwrap_or_else(|error| {
            complain(format_args!("{error:#}"));
            1
        }),
    }
}

fn play(options: &Options<'_>, base: &Path) -> Result<u8> {
    // A slip of the finger would otherwise start a second set of saves.
    if options.basedir.is_some() {
        home::check_base_directory(base)?;
    }
    let signals = Signals::catch()?;
    let status = match options.headless {
        true => Ok(on_big_stack(|| headless::play(options, base, &signals))),
        false => window::play(options, base, &signals),
    };
    signals.release();
    status
}

/// Runs `work` on a thread with the stack that a [`Session`] needs.
pub fn on_big_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    beside_big_stack(work, || {}).0
}

/// The same, while this thread runs `meanwhile`.
fn beside_big_stack<T: Send, U>(
    work: impl FnOnce() -> T + Send,
    meanwhile: impl FnOnce() -> U,
) -> (T, U) {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name("engine".into()).stack_size(STACK_LEN);
        let thread = builder.spawn_scoped(scope, work).expect("a thread can be started");
        let result = meanwhile();
        (thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), result)
    })
}
