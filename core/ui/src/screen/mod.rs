//! What the engine itself puts on the screen, over the game's view and status bar.

mod banner;
mod completion;
mod console;
mod frame_counter;
mod hints;
mod keyboard;
mod line;
mod notices;
mod pictures;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use temblor_render::{Canvas, GLYPH, Image, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

pub(crate) use banner::Banner;
pub(crate) use console::{CURSOR, ConsoleScreen};
pub(crate) use frame_counter::FrameCounter;
pub use hints::{HINTS_HEIGHT, draw_hints};
pub(crate) use keyboard::Keyboard;
pub(crate) use notices::Notices;
pub(crate) use pictures::{PictureCache, file_of};

/// The characters in a row of the console, which has a margin of one on each side.
pub const COLUMNS: usize = (SCREEN_WIDTH / GLYPH) as usize - 2;

/// The pixels from one line of a paragraph to the next.
pub const LINE_HEIGHT: i16 = GLYPH + 2;
/// What lies behind the chosen row or key.
pub(crate) const HIGHLIGHT: [u8; 4] = [208, 128, 48, 88];

/// A way to draw a line of text: [`Canvas::text`] or [`gold`].
pub(crate) type Pen = fn(&mut Canvas, i16, i16, &[u8]);

/// Draws a line in the font's second colour.
pub(crate) fn gold(canvas: &mut Canvas, x: i16, y: i16, text: &[u8]) {
    let text: heapless::Vec<u8, COLUMNS> =
        text.iter().map(|byte| byte | 0x80).take(COLUMNS).collect();
    canvas.text(x, y, &text);
}

pub(crate) fn width_of(text: &[u8]) -> i16 {
    text.len().min(COLUMNS) as i16 * GLYPH
}

pub(crate) fn centred(canvas: &mut Canvas, y: i16, text: &[u8], pen: Pen) {
    pen(canvas, (SCREEN_WIDTH - width_of(text)) / 2, y, text);
}

/// The console's picture, or a plain colour.
pub(crate) fn draw_backdrop(canvas: &mut Canvas, place: Rect, picture: Option<&Image>) {
    match picture {
        Some(picture) => canvas.stretched(place, picture, u8::MAX),
        None => canvas.fill(place, [16, 12, 8, 255]),
    }
}

/// A plaque, and a bar that is `progress` full.
pub(crate) fn draw_loading(canvas: &mut Canvas, plaque: Option<&Image>, progress: f32) {
    match plaque {
        Some(plaque) => canvas.image(
            (SCREEN_WIDTH - plaque.width) / 2,
            SCREEN_HEIGHT / 2 - plaque.height,
            plaque,
        ),
        None => centred(canvas, SCREEN_HEIGHT / 2 - GLYPH, b"Loading", Canvas::text),
    }
    let Ok(()) = draw_progress_bar(canvas, progress);
}

fn draw_progress_bar<T: DrawTarget<Color = Rgb888>>(
    target: &mut T,
    progress: f32,
) -> Result<(), T::Error> {
    let Size { width, height } = target.bounding_box().size;
    let corner = Point::new(width as i32 / 4, height as i32 / 2 + 12);
    let bar = |part: f32| Rectangle::new(corner, Size::new(((width / 2) as f32 * part) as u32, 6));
    target.fill_solid(&bar(1.0), Rgb888::new(48, 36, 24))?;
    target.fill_solid(&bar(progress), Rgb888::new(208, 144, 64))
}

/// The lines of a text, none wider than the console.
pub(crate) fn wrapped(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    temblor_base::text::wrap(text, COLUMNS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_banner_breaks_at_newlines_then_spaces_then_anywhere() {
        let mut text = [b'x'; 2 * COLUMNS];
        (text[3], text[20], text[30]) = (b'\n', b' ', b' ');
        assert!(wrapped(&text).map(<[u8]>::len).eq([3, 26, COLUMNS, COLUMNS - 31]));
    }
}
