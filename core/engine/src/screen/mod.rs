//! What the engine itself puts on the screen, over the game's view and status bar.

mod console;
mod line;
mod notices;

use temblor_render::{Canvas, GLYPH, Image, Rect, Renderer, SCREEN_HEIGHT, SCREEN_WIDTH};
use temblor_world::{Assets, LoadError};

pub(crate) use console::ConsoleScreen;
pub(crate) use notices::Notices;

/// The characters in a row of the console, which has a margin of one on each side.
pub(crate) const COLUMNS: usize = (SCREEN_WIDTH / GLYPH) as usize - 2;

/// The game's pictures that the engine shows. A game need not have them.
pub(crate) struct Art {
    pub(crate) backdrop: Option<Image>,
    loading: Option<Image>,
}

impl Art {
    pub(crate) const NONE: Self = Self { backdrop: None, loading: None };

    pub(crate) fn load(assets: &mut Assets<'_>, renderer: &Renderer) -> Result<Self, LoadError> {
        let mut optional = |name: &[u8]| match renderer.load_picture(assets, name) {
            Err(error) if error.is_missing() => Ok(None),
            loaded => loaded.map(Some),
        };
        Ok(Self { backdrop: optional(b"gfx/conback.lmp")?, loading: optional(b"gfx/loading.lmp")? })
    }

    /// A plaque, and a bar that is `progress` full.
    pub(crate) fn draw_loading(&self, canvas: &mut Canvas, progress: f32) {
        const BAR: Rect = Rect::new(SCREEN_WIDTH / 4, SCREEN_HEIGHT / 2 + 12, SCREEN_WIDTH / 2, 6);
        match &self.loading {
            Some(plaque) => canvas.image(
                (SCREEN_WIDTH - plaque.width) / 2,
                SCREEN_HEIGHT / 2 - plaque.height,
                plaque,
            ),
            None => centred(canvas, SCREEN_HEIGHT / 2 - GLYPH, b"Loading"),
        }
        canvas.fill(BAR, [48, 36, 24, 255]);
        canvas.fill(
            Rect { width: (f32::from(BAR.width) * progress) as i16, ..BAR },
            [208, 144, 64, 255],
        );
    }
}

fn centred(canvas: &mut Canvas, y: i16, text: &[u8]) {
    canvas.text((SCREEN_WIDTH - text.len() as i16 * GLYPH) / 2, y, text);
}

/// Text in the middle of a dark band across the screen, wrapped between words.
pub(crate) fn draw_banner(canvas: &mut Canvas, top: i16, text: &[u8]) {
    const ROW: i16 = GLYPH + 2;
    canvas.fill(
        Rect::new(0, top, SCREEN_WIDTH, wrapped(text).count() as i16 * ROW + 2 * GLYPH),
        [0, 0, 0, 192],
    );
    for (row, line) in (0..).zip(wrapped(text)) {
        centred(canvas, top + GLYPH + row * ROW, line);
    }
}

fn wrapped(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let room = text.get(..=COLUMNS);
        let end = room
            .unwrap_or(text)
            .iter()
            .position(|&byte| byte == b'\n')
            .or_else(|| room?.iter().rposition(|&byte| byte == b' '));
        let (line, rest) = text.split_at(end.unwrap_or(text.len().min(COLUMNS)));
        let is_line = !text.is_empty();
        text = &rest[usize::from(end.is_some())..];
        is_line.then_some(line)
    })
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
