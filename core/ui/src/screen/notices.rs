//! The console's newest rows, which stay at the top of the view for a moment.

use temblor_console::Console;
use temblor_render::{Canvas, GLYPH, Rect};

use super::width_of;
use crate::Var;

const MAX_ROWS: usize = 4;

/// How old the newest rows are.
pub(crate) struct Notices {
    /// In seconds, newest first.
    ages: [f32; MAX_ROWS],
    rows_seen: u32,
}

impl Notices {
    pub(crate) const fn new() -> Self {
        Self { ages: [f32::MAX; MAX_ROWS], rows_seen: 0 }
    }

    pub(crate) fn advance(&mut self, console: &Console, seconds: f32) {
        let begun = console.scrollback.rows_begun();
        let fresh = (begun.wrapping_sub(core::mem::replace(&mut self.rows_seen, begun)) as usize)
            .min(MAX_ROWS);
        self.ages = core::array::from_fn(|row| {
            row.checked_sub(fresh).map_or(0.0, |before| self.ages[before] + seconds)
        });
    }

    /// Leaves out all that has been printed so far.
    pub(crate) fn clear(&mut self, console: &Console) {
        *self = Self { rows_seen: console.scrollback.rows_begun(), ..Self::new() };
    }

    /// In a game that `is_shared` they are mostly chat, which must be legible over any HUD.
    pub(crate) fn draw(&self, canvas: &mut Canvas, console: &Console, is_shared: bool) {
        let top = console.vars.number(Var::ConNotifyTop) as u8;
        let count = self
            .ages
            .iter()
            .take_while(|&&age| age < console.vars.number(Var::ConNotifyTime))
            .count();
        let rows = console.scrollback.rows().take(count);
        for (place, row) in (0..rows.len() as i16).rev().zip(rows) {
            let y = i16::from(top) + place * GLYPH;
            if is_shared && !row.is_empty() {
                canvas.fill(Rect::new(GLYPH - 2, y, width_of(row) + 4, GLYPH), [0, 0, 0, 176]);
            }
            canvas.text(GLYPH, y, row);
        }
    }
}
