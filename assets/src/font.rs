//! The 8×8 font and larger lettering made from it.

use crate::image::Image;
use crate::palette::{AMBER, CLEAR, GREY, Ramp, STEEL};

/// Characters 0 to 127, sixteen to a band. A space parts the glyphs and an empty line the bands.
const SHEET: &[u8] = include_bytes!("font.txt");
/// The bytes in a row of the sheet, with its line ending.
const SHEET_ROW: usize = 16 * 9;

/// Whether a character covers a pixel of its cell.
fn inked(character: u8, x: i32, y: i32) -> bool {
    if !(0..8).contains(&x) || !(0..8).contains(&y) {
        return false;
    }
    let (band, column) = (usize::from(character / 16), usize::from(character % 16));
    SHEET[band * (8 * SHEET_ROW + 1) + y as usize * SHEET_ROW + column * 9 + x as usize] == b'#'
}

/// `CONCHARS`: white characters, then the same in amber. Index 0 is the clear colour here.
pub(crate) fn console_characters() -> Image {
    Image::from_fn(128, 128, |x, y| {
        let code = (y / 8 * 16 + x / 8) as u8;
        let character = match code {
            // A slider's left end, track, right end and knob.
            128..=130 => code - 128 + 29,
            131 => 11,
            _ => code % 128,
        };
        let ramp = if code >= 128 || (16..28).contains(&code) { AMBER } else { GREY };
        let (x, y) = (x % 8, y % 8);
        if inked(character, x, y) {
            ramp.shade(1.0 - y as f32 * 0.035)
        } else if inked(character, x - 1, y - 1) {
            STEEL.shade(0.0)
        } else {
            0
        }
    })
}

/// A line of ASCII text, `scale` times the font's size, shaded and with a shadow.
pub(crate) fn lettering(text: &str, scale: i32, ramp: Ramp) -> Image {
    let width = text.len() as i32 * 8 * scale;
    let covered = |x: i32, y: i32| {
        (0..width).contains(&x)
            && y >= 0
            && inked(text.as_bytes()[(x / scale / 8) as usize], x / scale % 8, y / scale)
    };
    Image::from_fn(width, 8 * scale, |x, y| {
        if covered(x, y) {
            let highlight = if covered(x, y - 1) { 0.0 } else { 0.12 };
            ramp.shade(0.95 - 0.35 * y as f32 / (8 * scale) as f32 + highlight)
        } else if covered(x - 1, y - 1) {
            STEEL.shade(0.0)
        } else {
            CLEAR
        }
    })
}
