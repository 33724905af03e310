//! The launcher, the menus, the options and the console, used as a player uses them.

mod benchmark;
mod console;
mod journey;
mod launcher;
mod manifest;
mod options;
mod pages;
mod power;
mod saves;
mod settings_file;
mod sources;

use temblor_engine::Key;
use temblor_tests::{Seat, TestDir, built_in, level_with, stage_with_id1};

const UP: Key = Key::PAD_UP;
const DOWN: Key = Key::PAD_DOWN;
const LEFT: Key = Key::PAD_LEFT;
const RIGHT: Key = Key::PAD_RIGHT;
const CROSS: Key = Key::PAD_CROSS;
const CIRCLE: Key = Key::PAD_CIRCLE;
const START: Key = Key::PAD_START;

/// Goes down some rows and presses cross, for each number.
fn choose(seat: &mut Seat<'_>, rows: &[usize]) {
    let presses = rows.iter().flat_map(|&row| std::iter::repeat_n(DOWN, row).chain([CROSS]));
    seat.tap(&presses.collect::<Vec<_>>());
}

/// A variable's text.
fn value(seat: &mut Seat<'_>, name: &str) -> String {
    seat.ask(name).split('"').nth(3).unwrap_or("unknown").to_owned()
}

/// The numbers in one of an entity's fields.
fn field(seat: &mut Seat<'_>, entity: u32, name: &str) -> [f32; 3] {
    let fields = seat.ask(&format!("edict {entity}"));
    let text = fields.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    let mut numbers =
        text.unwrap_or_default().split([' ', '\'']).filter_map(|word| word.parse().ok());
    [(); 3].map(|()| numbers.next().unwrap_or(0.0))
}

/// The built-in game with the menus that Quake has, whose New game starts the Proving Yard.
const LIKE_QUAKE: &str = "--game strike +match_score 0";
