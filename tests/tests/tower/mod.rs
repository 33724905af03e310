//! Tower, through the whole engine.

mod contract;
mod picture;
mod pilot;
mod playing;
mod saves;
mod story;

use temblor_engine::Key;
use temblor_tests::{Outcome, Seat, TestDir};

/// A test's folder in which the command `seconds1`, and so on to `seconds100`, waits for that long.
fn test_dir() -> TestDir {
    let test_dir = TestDir::new();
    let alias = |name: &str, part: &str, times: usize| {
        format!("alias {name} \"{}\"\n", format!("{part};").repeat(times))
    };
    let aliases = [
        alias("seconds1", "wait", 60),
        alias("seconds10", "seconds1", 10),
        alias("seconds100", "seconds10", 10),
    ];
    test_dir.write("tower/autoexec.cfg", aliases.concat());
    test_dir
}

/// Plays without a picture.
fn simulate(test_dir: &TestDir, arguments: &str) -> Outcome {
    test_dir.run_on_desktop(&format!("--game tower --no-draw {arguments}")).succeeded()
}

fn count(outcome: &Outcome, name: &str) -> u64 {
    outcome.report().game[name].as_u64().expect("a counter is a whole number")
}

/// The rest of the line of `tower_status` that starts with a word, if it has one.
fn status(seat: &mut Seat<'_>, word: &str) -> Option<String> {
    seat.ask("tower_status")
        .lines()
        .find_map(|line| line.strip_prefix(word))
        .map(|rest| rest.trim().to_owned())
}

const CROSS: Key = Key::PAD_CROSS;
const CIRCLE: Key = Key::PAD_CIRCLE;
const DOWN: Key = Key::PAD_DOWN;
const RIGHT: Key = Key::PAD_RIGHT;
const USE: Key = Key::PAD_L;
