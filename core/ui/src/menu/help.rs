//! The help pages: first one of the controls as they are bound, then the game's own.

use temblor_base::Key;
use temblor_console::Console;
use temblor_games::manifest::{Conditions, Manifest, Menus};
use temblor_render::{Canvas, GLYPH};
use temblor_resources::Assets;

use super::actions;
use super::draw::draw_keys;
use super::layout::PAGE_LEFT;
use crate::screen::{LINE_HEIGHT, file_of, gold, wrapped};
use crate::{InputDevice, Var};

pub(super) const PICTURES: [&str; 6] = ["help0", "help1", "help2", "help3", "help4", "help5"];
/// The most rows on a page.
const MAX_ROWS: i16 = 19;

/// How many pages of its own a game has.
pub(super) fn count_pages(assets: &mut Assets<'_>, manifest: &Manifest) -> usize {
    let pictures =
        PICTURES.iter().take_while(|name| assets.files().exists(file_of(name).as_bytes()));
    pictures.count() + usize::from(manifest.menus(Conditions::MET).help().next().is_some())
}

/// The top of each row of a page.
fn rows() -> impl Iterator<Item = i16> {
    (0..MAX_ROWS).map(|row| 50 + row * LINE_HEIGHT)
}

pub(super) fn draw_text(canvas: &mut Canvas, menus: Menus<'_>) {
    let lines = menus.help().flat_map(|paragraph| wrapped(paragraph.as_bytes()).chain([&b""[..]]));
    lines.zip(rows()).for_each(|(line, y)| canvas.text(GLYPH, y, line));
}

pub(super) fn draw_controls(
    canvas: &mut Canvas,
    menus: Menus<'_>,
    console: &Console,
    InputDevice { on_pad, is_touch, .. }: InputDevice,
) {
    let [left, right] = [PAGE_LEFT + 3 * GLYPH, PAGE_LEFT + 21 * GLYPH];
    let fixed: [[&[u8]; 2]; 2] = match (on_pad, console.vars.is_on(Var::JoySwapMoveLook)) {
        _ if is_touch => [[b"Move", b"LEFT THUMB"], [b"Look", b"DRAG ON THE RIGHT"]],
        (true, false) => [[b"Menu", b"START"], [b"Look", b"STICK"]],
        (true, true) => [[b"Menu", b"START"], [b"Move", b"STICK"]],
        (false, _) => [[b"Menu", b"ESC"], [b"Look", b"MOUSE"]],
    };
    let mut rows = rows();
    for ([label, key], y) in fixed.into_iter().zip(&mut rows) {
        gold(canvas, left, y, label);
        canvas.text(right, y, key);
    }
    // A touch screen has the face buttons only in menus.
    let faces = [Key::PAD_TRIANGLE, Key::PAD_CIRCLE, Key::PAD_CROSS, Key::PAD_SQUARE];
    let keys_of = |action| {
        actions::keys(action, &console.bindings, on_pad)
            .filter(move |key| !(is_touch && faces.contains(key)))
    };
    for (action, y) in menus.actions().filter(|&action| keys_of(action).next().is_some()).zip(rows)
    {
        gold(canvas, left, y, action.label.as_bytes());
        draw_keys(canvas, [right, y], keys_of(action), Canvas::text);
    }
}
