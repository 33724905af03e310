//! The line at the foot of the screen that says what the buttons do.

use temblor_base::Key;
use temblor_console::label_of;
use temblor_render::{Canvas, GLYPH, Rect, SCREEN_WIDTH};

use super::{gold, width_of};

/// The pixels of the screen that the line takes.
pub(crate) const HINTS_HEIGHT: i16 = 16;
const GAP: i16 = 2 * GLYPH;

/// The face buttons' colours and shapes, a row to a byte, which no game's font has.
const SYMBOLS: [(Key, [u8; 4], [u8; 7]); 4] = [
    (Key::PAD_CROSS, [136, 176, 255, 255], [0x41, 0x22, 0x14, 0x08, 0x14, 0x22, 0x41]),
    (Key::PAD_CIRCLE, [255, 120, 112, 255], [0x1c, 0x22, 0x41, 0x41, 0x41, 0x22, 0x1c]),
    (Key::PAD_SQUARE, [240, 152, 216, 255], [0x7f, 0x41, 0x41, 0x41, 0x41, 0x41, 0x7f]),
    (Key::PAD_TRIANGLE, [96, 224, 168, 255], [0x08, 0x14, 0x14, 0x22, 0x22, 0x41, 0x7f]),
];

/// Draws keys and what each does, in a line that starts at the row `top`.
pub(crate) fn draw_hints(canvas: &mut Canvas, top: i16, hints: &[(Key, &str)]) {
    let symbol_of = |key| SYMBOLS.iter().find(|(known, ..)| *known == key);
    let key_width = |key| symbol_of(key).map_or(width_of(label_of(key)), |_| GLYPH) + GLYPH / 2;
    let span = |&(key, text): &(Key, &str)| key_width(key) + width_of(text.as_bytes()) + GAP;
    let mut x = (SCREEN_WIDTH + GAP - hints.iter().map(span).sum::<i16>()) / 2;
    let y = top + (HINTS_HEIGHT - GLYPH) / 2;
    for hint @ &(key, text) in hints {
        match symbol_of(key) {
            Some((_, colour, rows)) => draw_symbol(canvas, [x, y], *colour, rows),
            None => canvas.text(x, y, label_of(key)),
        }
        gold(canvas, x + key_width(key), y, text.as_bytes());
        x += span(hint);
    }
}

fn draw_symbol(canvas: &mut Canvas, [x, y]: [i16; 2], colour: [u8; 4], rows: &[u8]) {
    for (&row, y) in rows.iter().zip(y..) {
        let mut rest = row;
        while rest != 0 {
            let start = rest.trailing_zeros();
            let len = (rest >> start).trailing_ones();
            canvas.fill(Rect::new(x + start as i16, y, len as i16, 1), colour);
            rest &= u8::MAX << (start + len);
        }
    }
}
