//! The console as it slides down over the game.

use temblor_base::{Key, math};
use temblor_console::{Console, Var};
use temblor_render::{Canvas, GLYPH, Image, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::COLUMNS;
use super::line::Line;

/// The font's block, which blinks at the cursor.
const CURSOR: u8 = 11;
/// The rows that a page key scrolls.
const PAGE: usize = 6;

pub(crate) struct ConsoleScreen {
    /// Whether the player has asked for it.
    pub(crate) is_open: bool,
    /// The pixels of the screen that it covers.
    height: f32,
    /// The newest rows that are scrolled out of sight.
    scrolled: usize,
    blink: f32,
    line: Line,
}

impl ConsoleScreen {
    pub(crate) const fn new() -> Self {
        Self { is_open: false, height: 0.0, scrolled: 0, blink: 0.0, line: Line::new() }
    }

    pub(crate) fn is_showing(&self) -> bool {
        self.height > 0.0
    }

    /// Takes it off the screen at once.
    pub(crate) fn hide(&mut self) {
        (self.is_open, self.height) = (false, 0.0);
    }

    /// With nothing behind it, it `fills` the screen.
    pub(crate) fn advance(&mut self, console: &Console, seconds: f32, fills: bool) {
        let goal = if self.is_open { f32::from(SCREEN_HEIGHT / 2) } else { 0.0 };
        let travel = math::max(console.vars.number(Var::ScrConSpeed), 1.0) * seconds;
        self.height = if fills {
            SCREEN_HEIGHT.into()
        } else {
            math::clamp(goal, self.height - travel, self.height + travel)
        };
        self.blink = if self.blink < 0.5 { self.blink + seconds } else { 0.0 };
    }

    pub(crate) fn type_character(&mut self, character: u8) {
        self.line.insert(character);
    }

    pub(crate) fn press(&mut self, key: Key, console: &mut Console) {
        match key {
            Key::ENTER => {
                let text = self.line.take();
                [b"]", &text[..], b"\n"].into_iter().for_each(|part| console.print(part));
                console.append_line(&[&text]);
                self.scrolled = 0;
            }
            Key::PAGE_UP | Key::WHEEL_UP | Key::PAD_L => {
                self.scrolled =
                    (self.scrolled + PAGE).min(console.scrollback.rows().len().saturating_sub(PAGE))
            }
            Key::PAGE_DOWN | Key::WHEEL_DOWN | Key::PAD_R => {
                self.scrolled = self.scrolled.saturating_sub(PAGE)
            }
            _ => self.line.edit(key),
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, console: &Console, backdrop: Option<&Image>) {
        let bottom = self.height as i16;
        let place = Rect::new(0, bottom - SCREEN_HEIGHT, SCREEN_WIDTH, SCREEN_HEIGHT);
        match backdrop {
            Some(backdrop) => canvas.stretched(place, backdrop, u8::MAX),
            None => canvas.fill(place, [16, 12, 8, 255]),
        }
        let prompt = bottom - 2 * GLYPH;
        for (y, row) in (1 - GLYPH..=prompt - GLYPH)
            .rev()
            .step_by(GLYPH as usize)
            .zip(console.scrollback.rows().skip(self.scrolled))
        {
            canvas.text(GLYPH, y, row);
        }
        let first = self.line.cursor.saturating_sub(COLUMNS - 2);
        canvas.text(GLYPH, prompt, b"]");
        canvas.text(2 * GLYPH, prompt, &self.line.text[first..]);
        if self.blink < 0.25 {
            canvas.text((2 + self.line.cursor - first) as i16 * GLYPH, prompt, &[CURSOR]);
        }
    }
}
