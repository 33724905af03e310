//! The frame counter (`scr_showfps`).

use temblor_render::{Canvas, GLYPH, SCREEN_WIDTH};

use super::width_of;
use crate::message::message;

/// The time over which frames are counted.
const PERIOD_MICROS: u32 = 500_000;

pub(crate) struct FrameCounter {
    frames: u32,
    micros: u32,
    rate: u32,
}

impl FrameCounter {
    pub(crate) const fn new() -> Self {
        Self { frames: 0, micros: 0, rate: 0 }
    }

    /// Counts a frame that took so long.
    pub(crate) fn count(&mut self, micros: u32) {
        (self.frames, self.micros) =
            (self.frames.saturating_add(1), self.micros.saturating_add(micros));
        if self.micros >= PERIOD_MICROS {
            let millis = self.micros / 1000;
            let rate = self.frames.saturating_mul(1000).saturating_add(millis / 2) / millis;
            *self = Self { rate, ..Self::new() };
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let text = message(format_args!("{} fps", self.rate));
        canvas.text(SCREEN_WIDTH - GLYPH - width_of(text.as_bytes()), GLYPH / 2, text.as_bytes());
    }
}
