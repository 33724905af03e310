//! The line at the foot of the screen that says what the buttons do.

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, Pixel, Point};
use temblor_base::Key;
use temblor_console::label_of;
use temblor_render::{Canvas, GLYPH, SCREEN_WIDTH};

use super::{gold, width_of};

/// The pixels of the screen that the line takes.
pub const HINTS_HEIGHT: i16 = 16;
const GAP: i16 = 2 * GLYPH;

/// The face buttons' colours and shapes, a row to a byte, which no game's font has.
const SYMBOLS: [(Key, Rgb888, [u8; 7]); 4] = [
    (Key::PAD_CROSS, Rgb888::new(136, 176, 255), [0x41, 0x22, 0x14, 0x08, 0x14, 0x22, 0x41]),
    (Key::PAD_CIRCLE, Rgb888::new(255, 120, 112), [0x1c, 0x22, 0x41, 0x41, 0x41, 0x22, 0x1c]),
    (Key::PAD_SQUARE, Rgb888::new(240, 152, 216), [0x7f, 0x41, 0x41, 0x41, 0x41, 0x41, 0x7f]),
    (Key::PAD_TRIANGLE, Rgb888::new(96, 224, 168), [0x08, 0x14, 0x14, 0x22, 0x22, 0x41, 0x7f]),
];

/// Draws keys and what each does, in a line that starts at the row `top`.
pub fn draw_hints(canvas: &mut Canvas, top: i16, hints: &[(Key, &str)]) {
    let symbol_of = |key| SYMBOLS.iter().find(|(known, ..)| *known == key);
    let key_width = |key| symbol_of(key).map_or(width_of(label_of(key)), |_| GLYPH) + GLYPH / 2;
    let span = |&(key, text): &(Key, &str)| key_width(key) + width_of(text.as_bytes()) + GAP;
    let mut x = (SCREEN_WIDTH + GAP - hints.iter().map(span).sum::<i16>()) / 2;
    let y = top + (HINTS_HEIGHT - GLYPH) / 2;
    for hint @ &(key, text) in hints {
        match symbol_of(key) {
            Some((_, colour, rows)) => {
                let Ok(()) =
                    canvas.draw_iter(pixels_of(rows, Point::new(x.into(), y.into()), *colour));
            }
            None => canvas.text(x, y, label_of(key)),
        }
        gold(canvas, x + key_width(key), y, text.as_bytes());
        x += span(hint);
    }
}

/// The pixels of a symbol, row by row. A byte's lowest bit is the leftmost.
fn pixels_of(rows: &[u8], corner: Point, colour: Rgb888) -> impl Iterator<Item = Pixel<Rgb888>> {
    rows.iter().zip(0..).flat_map(move |(&row, y)| {
        let columns = (0..8).filter(move |x| row >> x & 1 != 0);
        columns.map(move |x| Pixel(corner + Point::new(x, y), colour))
    })
}
