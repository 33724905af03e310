//! The text in the middle of the screen.

use temblor_render::GLYPH;

use super::{HudPainter, PAGE_WIDTH};
use crate::Var;

/// The most bytes of text. The rest is dropped.
const MAX_CENTRE_BYTES: usize = 1024;
/// The most characters in a row. A longer line is wrapped.
const COLUMNS: usize = 40;

pub(crate) struct Centre {
    text: heapless::Vec<u8, MAX_CENTRE_BYTES>,
    /// The game's time when it came.
    since: f32,
    /// For how many more real seconds it shows, outside an intermission.
    pub(super) seconds_left: f32,
}

impl Centre {
    pub(super) const fn new() -> Self {
        Self { text: heapless::Vec::new(), since: 0.0, seconds_left: 0.0 }
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn set(&mut self, text: &[u8], time: f32, seconds: f32) {
        self.text.clear();
        self.text.extend(text.iter().copied().take(MAX_CENTRE_BYTES));
        (self.since, self.seconds_left) = (time, seconds);
    }
}

/// A line, broken at spaces where it has any.
fn rows(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let mut left = Some(line);
    core::iter::from_fn(move || {
        let rest = left.take()?;
        let Some(reach) = rest.get(..=COLUMNS) else { return Some(rest) };
        let is_space = |byte: &u8| byte & 0x7f == b' ';
        let (row, after) =
            rest.split_at(reach.iter().rposition(is_space).filter(|&at| at > 0).unwrap_or(COLUMNS));
        left = after.iter().position(|byte| !is_space(byte)).map(|at| &after[at..]);
        Some(row)
    })
}

impl HudPainter<'_> {
    /// `SCR_DrawCenterString`. In an intermission the text is typed out, and stays.
    pub(super) fn centre_text(&mut self) {
        let centre = &self.hud.centre;
        let mut untyped = match self.status.intermission {
            _ if self.status.paused => return,
            Some(_) => {
                let typed = (self.time - centre.since) * self.vars.number(Var::ScrPrintSpeed);
                (typed as usize).saturating_add(1)
            }
            None if centre.seconds_left > 0.0 => usize::MAX,
            None => return,
        };
        let lines = centre.text.split(|&byte| byte == b'\n').flat_map(rows);
        let top = if lines.clone().count() <= 4 { 70 } else { 48 };
        let top = top - GLYPH * i16::from(self.vars.is_on(Var::Crosshair));
        for (line, row) in lines.zip(0..) {
            let typed = &line[..line.len().min(untyped)];
            self.text((PAGE_WIDTH - line.len() as i16 * GLYPH) / 2, top + row * GLYPH, typed);
            untyped -= typed.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_breaks_at_its_last_space_that_fits_or_else_at_the_edge() {
        let lens = |line: &[u8]| rows(line).map(<[u8]>::len).collect::<heapless::Vec<_, 4>>();
        assert_eq!(lens(b"The gate opens when both levers are down at once"), [40, 7]);
        assert_eq!(lens(b"The gate opens when both levers are pulled"), [35, 6]);
        assert_eq!(lens(&[b'a'; 81]), [40, 40, 1]);
        assert_eq!(lens(b""), [0]);
    }
}
