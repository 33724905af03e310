//! The launcher, the menus, the options and the console, used as a player uses them.

mod benchmark;
mod console;
mod journey;
mod launcher;
mod options;
mod pages;
mod power;
mod saves;
mod settings_file;

use temblor_engine::Key;
use temblor_tests::{Seat, Stage};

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

/// The built-in game's file of a name.
fn built_in(name: &str) -> Vec<u8> {
    temblor_assets::files().into_iter().find(|(known, _)| known == name).unwrap().1
}

/// The built-in level, with some of the text of its entities replaced.
fn level_with(changes: &[(&str, &str)]) -> Vec<u8> {
    let mut level = built_in("maps/start.bsp");
    let [offset, len] =
        [4, 8].map(|at| u32::from_le_bytes(level[at..at + 4].try_into().unwrap()) as usize);
    let mut text = String::from_utf8(level[offset..offset + len].to_vec()).unwrap();
    for (old, new) in changes {
        assert!(text.contains(old), "the level has no {old}");
        text = text.replace(old, new);
    }
    let place = [level.len(), text.len()].map(|number| (number as u32).to_le_bytes());
    level[4..12].copy_from_slice(place.as_flattened());
    [level, text.into_bytes()].concat()
}

/// A stage whose `id1` is those of the built-in game's files that `is_wanted`.
fn stage_with_id1(is_wanted: impl Fn(&str) -> bool) -> Stage {
    let (stage, mut files) = (Stage::new(), temblor_assets::files());
    files.retain(|(name, _)| is_wanted(name));
    stage.write("id1/pak0.pak", temblor_assets::write::pak(&files));
    stage
}
