//! The help pages: first one of the controls as they are bound, then the game's own.

use temblor_console::Console;
use temblor_render::{Canvas, GLYPH};
use temblor_resources::Assets;

use super::actions::ACTIONS;
use super::draw::draw_keys;
use super::layout::PAGE_LEFT;
use crate::Var;
use crate::screen::{LINE_HEIGHT, file_of, gold};

pub(super) const PICTURES: [&str; 6] = ["help0", "help1", "help2", "help3", "help4", "help5"];
/// The most rows on the page of controls.
const MAX_ROWS: i16 = 19;

pub(super) fn count_pages(assets: &mut Assets<'_>) -> usize {
    PICTURES.iter().take_while(|name| assets.files().exists(file_of(name).as_bytes())).count()
}

pub(super) fn draw_controls(canvas: &mut Canvas, console: &Console, on_pad: bool) {
    let [left, right] = [PAGE_LEFT + 3 * GLYPH, PAGE_LEFT + 21 * GLYPH];
    let fixed: [[&[u8]; 2]; 2] = match (on_pad, console.vars.is_on(Var::JoySwapMoveLook)) {
        (true, false) => [[b"Menu", b"START"], [b"Look", b"STICK"]],
        (true, true) => [[b"Menu", b"START"], [b"Move", b"STICK"]],
        (false, _) => [[b"Menu", b"ESC"], [b"Look", b"MOUSE"]],
    };
    let mut rows = (0..MAX_ROWS).map(|row| 50 + row * LINE_HEIGHT);
    for ([label, key], y) in fixed.into_iter().zip(&mut rows) {
        gold(canvas, left, y, label);
        canvas.text(right, y, key);
    }
    let keys_of = |index: usize| ACTIONS[index].keys(&console.bindings, on_pad);
    for (index, y) in (0..ACTIONS.len()).filter(|&index| keys_of(index).next().is_some()).zip(rows)
    {
        gold(canvas, left, y, ACTIONS[index].label.as_bytes());
        draw_keys(canvas, [right, y], keys_of(index), Canvas::text);
    }
}
