//! A message that the player must not miss, on a dark band across the screen.

use core::fmt::Display;

use temblor_render::{Canvas, GLYPH, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::{LINE_HEIGHT, centred, wrapped};
use crate::{Message, message};

pub(crate) struct Banner {
    text: Message,
    ticks_left: u32,
    /// The row of the screen at which the band starts.
    top: i16,
}

impl Banner {
    /// A banner near the top of the screen, which stays for some ticks.
    pub(crate) fn new(text: impl Display, ticks: u32) -> Self {
        Self { text: message(text), ticks_left: ticks, top: SCREEN_HEIGHT / 6 }
    }

    /// Moves it clear of what a game shows as a level starts.
    pub(crate) fn below_crosshair(self) -> Self {
        Self { top: SCREEN_HEIGHT * 3 / 5, ..self }
    }

    /// Lets some ticks pass, and says whether its time is up.
    pub(crate) fn expires_after(&mut self, ticks: u32) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(ticks);
        self.ticks_left == 0
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let text = self.text.as_bytes();
        let height = wrapped(text).count() as i16 * LINE_HEIGHT + 2 * GLYPH;
        canvas.fill(Rect::new(0, self.top, SCREEN_WIDTH, height), [0, 0, 0, 192]);
        for (row, line) in (0..).zip(wrapped(text)) {
            centred(canvas, self.top + GLYPH + row * LINE_HEIGHT, line, Canvas::text);
        }
    }
}
