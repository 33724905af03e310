//! Temblor as a WebAssembly module. `page/module.js` is the other side of every call in and out.
//!
//! Numbers cross as arguments. A text comes in through [`inbox`], and all else goes out as an
//! address and a length, which the page copies from before the call returns.
//!
//! Internal: programs use `temblor-engine`.

#![cfg(target_family = "wasm")]

mod network;
mod page;
mod platform;

use std::cell::RefCell;
use std::fmt::Write;
use std::time::Duration;

use temblor_engine::{Key, Options, Request, Status, split_arguments};
use temblor_host::layout::{Found, Kind, Plan, labelled};
use temblor_host::{Controls, Session, key_at, owner_of};

use page::Channel;
use platform::Browser;

#[derive(Default)]
struct Module {
    inbox: Vec<u8>,
    controls: Controls,
    session: Option<Session<Browser>>,
    /// Red, green, blue and alpha.
    pixels: Vec<[u8; 4]>,
}

thread_local! {
    static MODULE: RefCell<Module> = RefCell::default();
}

fn take_text() -> String {
    MODULE.with_borrow_mut(|module| String::from_utf8_lossy(&module.inbox).into_owned())
}

fn control(change: impl FnOnce(&mut Controls)) {
    MODULE.with_borrow_mut(|module| change(&mut module.controls));
}

/// Makes room for the text that the next call takes.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(len: usize) -> *mut u8 {
    MODULE.with_borrow_mut(|module| {
        module.inbox.resize(len, 0);
        module.inbox.as_mut_ptr()
    })
}

/// Takes a command line, and says whether the engine has started.
#[unsafe(no_mangle)]
pub extern "C" fn start() -> bool {
    std::panic::set_hook(Box::new(|panic| page::tell(Channel::Failure, &panic.to_string())));
    let line = take_text();
    let started = split_arguments(&line).map_err(|error| error.to_string()).and_then(|arguments| {
        let options = Options::parse(&arguments).map_err(|error| error.to_string())?;
        if options.request != Request::Play || options.basedir.is_some() {
            return Err("--help, --version and --basedir are not for a browser.".into());
        }
        MODULE.with_borrow_mut(|module| {
            module.session = Some(Session::start(&options.roomy(), Browser))
        });
        Ok(())
    });
    started.inspect_err(|error| page::tell(Channel::Failure, error)).is_ok()
}

/// Takes a keyboard's `code`, or the name that `bind` has for a button, and presses or releases that.
#[unsafe(no_mangle)]
pub extern "C" fn press(is_down: bool) {
    let name = take_text();
    let named = Key::NAMED.iter().find(|(_, known)| *known == name).map(|&(key, _)| key);
    if let Some(key) = key_at(&name).or(named) {
        control(|controls| controls.set(key, is_down));
    }
}

/// Takes what was typed.
#[unsafe(no_mangle)]
pub extern "C" fn type_text() {
    let text = take_text();
    control(|controls| controls.type_text(&text));
}

/// Lets go of every key.
#[unsafe(no_mangle)]
pub extern "C" fn release_all() {
    control(Controls::release_all);
}

/// Moves the mouse, and turns its wheel upwards.
#[unsafe(no_mangle)]
pub extern "C" fn move_mouse(right: f32, down: f32, notches: f32) {
    control(|controls| {
        controls.move_mouse([right, down]);
        controls.turn_wheel(notches);
    });
}

/// Points at a pixel of the PSP's screen, or at none.
#[unsafe(no_mangle)]
pub extern "C" fn point(is_over: bool, x: i16, y: i16) {
    control(|controls| controls.pointer = is_over.then_some([x, y]));
}

/// Sets a gamepad's sticks, or says that there is none.
#[unsafe(no_mangle)]
pub extern "C" fn tilt(has_pad: bool, left_x: f32, left_y: f32, right_x: f32, right_y: f32) {
    control(|controls| controls.sticks = has_pad.then_some([[left_x, left_y], [right_x, right_y]]));
}

/// Makes a frame, and gives the page its sound. From the lowest, the result's bits say whether the
/// engine goes on, waits for real time, and wants the mouse.
#[unsafe(no_mangle)]
pub extern "C" fn step(idle_micros: u32) -> u8 {
    MODULE.with_borrow_mut(|Module { controls, session, .. }| {
        let Some(session) = session else { return 0 };
        let step =
            session.step(&controls.take(), Duration::from_micros(idle_micros.into()), page::play);
        u8::from(step.status == Status::Running)
            | u8::from(step.paced) << 1
            | u8::from(step.wants_mouse) << 2
    })
}

/// Gives the page the last picture.
#[unsafe(no_mangle)]
pub extern "C" fn show() {
    MODULE.with_borrow_mut(|Module { session, pixels, .. }| {
        if let Some((width, colours)) = session.as_mut().and_then(Session::screen) {
            pixels.clear();
            colours.for_each(|[red, green, blue]| pixels.push([red, green, blue, u8::MAX]));
            page::show(pixels, width);
        }
    });
}

/// Saves a game in progress.
#[unsafe(no_mangle)]
pub extern "C" fn save_progress() {
    MODULE.with_borrow_mut(|module| module.session.iter_mut().for_each(Session::save_progress));
}

/// Ends the run, and tells the page why if it failed.
#[unsafe(no_mangle)]
pub extern "C" fn finish() {
    if let Some(mut session) = MODULE.with_borrow_mut(|module| module.session.take()) {
        session.finish();
        session.failure().inspect(|failure| page::tell(Channel::Failure, failure));
    }
}

/// Takes the path of a file of the base directory, and answers with the name to download it by.
#[unsafe(no_mangle)]
pub extern "C" fn download_name() {
    let path = take_text();
    let name = path.rsplit('/').next().unwrap_or(&path);
    let labelled = path.split_once('/').map(|(game, _)| labelled(game, name));
    page::tell(Channel::Answer, labelled.as_deref().unwrap_or(name));
}

/// Takes the path of a file that was dropped, and on the next lines its start. Answers with that path,
/// which now names its game if it is a save or settings.
#[unsafe(no_mangle)]
pub extern "C" fn label() {
    let text = take_text();
    let (path, start) = text.split_once('\n').unwrap_or_default();
    let game = Found::needs_owner(path).then(|| owner_of(start.as_bytes(), &mut Browser)).flatten();
    page::tell(Channel::Answer, &game.map_or(path.into(), |game| labelled(&game, path)));
}

/// Takes a line for each file that was dropped: its first four bytes as a number, a space and its
/// path. After an empty line come the paths of the files that are stored. Answers with a line
/// `KIND INDEX PATH` for each to keep, `note TEXT` for each remark, and `rival PATH` if that stored
/// file is of another game with the same name.
#[unsafe(no_mangle)]
pub extern "C" fn plan() {
    let found = |line: &str| {
        let (start, path) = line.split_once(' ').unwrap_or_default();
        Found { path: path.into(), start: start.parse().map_or([0; 4], u32::to_le_bytes) }
    };
    let text = take_text();
    let (dropped, stored) = text.split_once("\n\n").unwrap_or_default();
    let plan = Plan::of(&dropped.split('\n').map(found).collect::<Vec<_>>());
    let mut answer: String = plan.notes.iter().flat_map(|note| ["note ", note, "\n"]).collect();
    if let Some(path) = plan.rival(&stored.lines().map(String::from).collect()) {
        writeln!(answer, "rival {path}").ok();
    }
    for item in plan.items {
        let kind = match item.kind {
            Kind::Data => "data",
            Kind::Stray => "stray",
            Kind::Personal => "personal",
            Kind::Ogg => "ogg",
        };
        writeln!(answer, "{kind} {} {}", item.from, item.to).ok();
    }
    page::tell(Channel::Answer, &answer);
}
