//! The promises of `docs/play/saves-and-options.md`, in all three games.
//!
//! With `TEMBLOR_THOROUGH` set, each test is as long as its promise: an hour of play, 200 changes of
//! level, a fault at every operation. Without it they take a sample.

mod input;
mod memory;
mod ordinary;
mod power;
mod progress;
mod released;
mod replacing;
mod soak;
mod storage;

use temblor_engine::Key;
use temblor_tests::{Seat, TestDir};

use crate::games::{GAMES, Game, QUAKE, STRIKE, TOWER, test_dir};

/// How much to do.
fn either<T>(quick: T, thorough: T) -> T {
    if temblor_testkit::is_thorough() { thorough } else { quick }
}

/// Every number below `count`, or else about `sample` of them.
fn each_of(count: u32, sample: u32) -> impl Iterator<Item = u32> {
    (0..count).step_by(either(count.div_ceil(sample).max(1) as usize, 1))
}

/// Starts the engine for a player who draws no frames, and lets it load.
fn sit_blind<T: Send>(
    test_dir: &TestDir,
    arguments: &str,
    player: impl FnOnce(&mut Seat<'_>) -> T + Send,
) -> T {
    test_dir.sit_down(arguments, |seat| {
        seat.is_looking = false;
        seat.wait(6);
        player(seat)
    })
}

/// Draws the next frames, of which the second shows nothing of those that were not drawn.
fn look(seat: &mut Seat<'_>) -> Vec<[u8; 3]> {
    seat.is_looking = true;
    seat.wait(2);
    seat.is_looking = false;
    seat.screen().pixels
}

/// Whether a game is in progress, which is when it can be saved.
fn is_playing(seat: &mut Seat<'_>) -> bool {
    seat.ask("save proof").contains("Saved the game")
}

/// Starts a game as a player asks for one, and leaves a mark in it that [`is_marked`] finds.
fn begin_marked(seat: &mut Seat<'_>, game: Game) {
    seat.order(game.begin);
    seat.wait(3);
    seat.ask("god");
    seat.wait(3);
}

fn is_marked(seat: &mut Seat<'_>) -> bool {
    let said = (seat.ask("god") + &seat.ask("god")).to_lowercase();
    said.lines().next().is_some_and(|line| line.contains("god") && line.contains("off"))
}

/// Starts the program again, and takes the launcher's first row.
fn after_continue<T: Send>(test_dir: &TestDir, look: impl FnOnce(&mut Seat<'_>) -> T + Send) -> T {
    sit_blind(test_dir, "", |seat| {
        seat.tap(&[Key::PAD_CROSS]);
        seat.wait(6);
        look(seat)
    })
}

/// The built-in level with other entities, and its start at `x`.
fn level(x: i32, entities: &str) -> Vec<u8> {
    let start = format!("{{ classname info_player_start origin \"{x} 0 24\" }}");
    let text = format!("{{ classname worldspawn }} {start} {entities}");
    temblor_tests::with_text(temblor_tests::built_in("maps/start.bsp"), text.as_bytes())
}

/// A test's folder whose game `test` is the test game, in which health goes from level to level. Its `start` has
/// some entities, and the player at x −384.
fn test_game(entities: &str) -> TestDir {
    let progs = include_bytes!("../../progs/progs.dat");
    let (test_dir, model) = (test_dir(), temblor_tests::built_in("progs/gun.mdl"));
    for name in progs.split(|&byte| byte == 0).filter_map(|name| str::from_utf8(name).ok()) {
        if name.starts_with("progs/") && name.ends_with(".mdl") {
            test_dir.write(&format!("test/{name}"), &model);
        }
    }
    test_dir.write("test/progs.dat", progs).write("test/quake.rc", "exec autoexec.cfg; stuffcmds");
    test_dir.write("test/maps/start.bsp", level(-384, entities));
    test_dir
}

/// The first number in one of the player's fields.
fn player(seat: &mut Seat<'_>, field: &str) -> Option<i32> {
    let fields = seat.ask("edict 1");
    let text = fields.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(' '))?;
    text.split([' ', '\'']).find_map(|word| word.parse().ok()).map(|it: f32| it.round() as i32)
}
