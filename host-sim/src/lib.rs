//! Temblor on the desktop: the engine inside a simulated PSP. The library is internal to Temblor: only
//! the program's command line is kept from one release to the next.
//!
//! - [`Desktop`] gives the engine its files, clock and log.
//! - [`ge`] draws the display lists that a PSP's Graphics Engine would.
//! - [`Session`] joins the engine to both.
//! - [`run`] is the `temblor` program, in a window or headless.

#![deny(unsafe_code)]

mod archive;
mod check;
mod cook;
mod export;
mod files;
mod games;
mod home;
mod install;
mod music;
mod new_mod;
mod pak;
mod search;
mod tool;
mod window;

use std::io::Write;

use temblor_engine::{HELP, Options, Request, VERSION};

pub use files::Desktop;
pub use temblor_ge as ge;
pub use temblor_host::{Session, Step};

/// The exit status for a command line that makes no sense.
const BAD_USAGE: u8 = 2;
/// The stack that a thread needs to make and run a [`Session`].
const STACK_LEN: usize = 64 << 20;

/// Does what a command line asks, and returns the exit status.
pub fn run(arguments: &[&str]) -> u8 {
    match arguments {
        ["check", rest @ ..] => return check::run(rest),
        ["cook", rest @ ..] => return cook::run(rest),
        ["export", rest @ ..] => return export::run(rest),
        ["install", rest @ ..] => return install::run(rest),
        ["pak", rest @ ..] => return pak::run(rest),
        ["music", rest @ ..] => return music::run(rest),
        ["new-mod", rest @ ..] => return new_mod::run(rest),
        _ => {}
    }
    let options = match Options::parse(arguments) {
        Ok(options) => options,
        Err(error) => {
            eprintln!("temblor: {error} See temblor --help.");
            return BAD_USAGE;
        }
    };
    let print = |text: &str| u8::from(std::io::stdout().write_all(text.as_bytes()).is_err());
    match options.request {
        Request::Help => {
            let base = home::base_directory(&options);
            print(&format!("{HELP}Games, settings and saves are in {}\n", base.display()))
        }
        Request::Version => print(&format!("temblor {VERSION}\n")),
        Request::Play => play(&options),
    }
}

fn play(options: &Options<'_>) -> u8 {
    if options.headless {
        return on_big_stack(|| start_session(options).run_headless());
    }
    window::play(options).unwrap_or_else(|error| {
        eprintln!("temblor: {error}, so no window can be opened. --headless needs none.");
        1
    })
}

fn start_session(options: &Options<'_>) -> Session<Desktop> {
    Session::start(options, Desktop::new(home::base_directory(options)))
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
