//! All that is drawn over and around the view. Places are those of a 320 by 200 page, which lies
//! in the middle of the screen, or of the status bar, which lies at its foot.

mod art;
mod bar;
mod centre;
mod inventory;
mod scores;
mod wheel;

use temblor_base::math;
use temblor_console::Variables;
use temblor_render::{Canvas, GLYPH, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use crate::Var;
use crate::status::{Intermission, Status};
use art::{Art, Picture, Piece};
use centre::Centre;

const PAGE_WIDTH: i16 = 320;
/// Where the page's top left corner is on the screen.
const PAGE: [i16; 2] = [(SCREEN_WIDTH - PAGE_WIDTH) / 2, (SCREEN_HEIGHT - 200) / 2];
/// The width of a big digit.
const DIGIT_WIDTH: i16 = 24;
/// A backdrop that is smaller than this would take too many pictures to cover the screen.
const LEAST_TILE_SIDE: i16 = 32;

pub(crate) struct Hud {
    pub(crate) art: Art,
    pub(crate) centre: Centre,
}

impl Hud {
    pub(crate) const fn new() -> Self {
        Self { art: Art::new(), centre: Centre::new() }
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.centre.seconds_left = math::max(self.centre.seconds_left - seconds, 0.0);
    }

    pub(crate) fn painter<'a>(
        &'a self,
        canvas: &'a mut Canvas,
        status: &'a Status,
        vars: &'a Variables,
        time: f32,
    ) -> HudPainter<'a> {
        HudPainter { canvas, corner: PAGE, hud: self, art: &self.art, status, vars, time }
    }
}

/// One frame's drawing.
pub(crate) struct HudPainter<'a> {
    canvas: &'a mut Canvas,
    /// The place on the screen from which others count.
    corner: [i16; 2],
    hud: &'a Hud,
    art: &'a Art,
    status: &'a Status,
    vars: &'a Variables,
    time: f32,
}

impl HudPainter<'_> {
    /// A game that `draws_own` has a script for the status bar and the scores.
    pub(crate) fn draw(mut self, view: Rect, wants_scores: bool, draws_own: bool) {
        self.backdrop(view);
        match self.status.intermission {
            Some(Intermission::Tally) if draws_own => {}
            Some(Intermission::Tally) if self.status.deathmatch => self.ranking(),
            Some(Intermission::Tally) => self.tally(),
            Some(Intermission::Finale) => {
                self.centred(16, Piece::Finale);
                self.centre_text();
            }
            Some(Intermission::Cutscene) => self.centre_text(),
            None => {
                if self.vars.is_on(Var::Crosshair) {
                    let (x, y) = (view.x + view.width / 2, view.y + view.height / 2);
                    self.canvas.text(x - GLYPH / 2, y - GLYPH / 2, b"+");
                }
                if self.status.paused && self.vars.is_on(Var::ShowPause) {
                    let height = self.art.piece(Piece::Pause).map_or(0, |plaque| plaque.height);
                    self.centred((192 - height) / 2, Piece::Pause);
                }
                self.centre_text();
                if draws_own {
                    return;
                }
                let shows_scores = wants_scores || self.status.is_dead();
                if shows_scores && (self.status.deathmatch || self.status.players.len() > 1) {
                    self.ranking();
                }
                self.bars(shows_scores);
            }
        }
    }

    /// Tiles what the view leaves of the screen. The tiles are laid outwards from the view's edges,
    /// so that none has to be cut.
    fn backdrop(&mut self, view: Rect) {
        let Some(tile) = self.art.piece(Piece::Backdrop).filter(|_| view != Rect::SCREEN) else {
            return;
        };
        let [width, height] = [tile.width, tile.height].map(|side| side.max(LEAST_TILE_SIDE));
        let onwards = |from: i16, to: i16, step: i16| (from..to).step_by(step as usize);
        let outside = |start: i16, len: i16, screen: i16, step: i16| {
            let before = onwards(0, start, step).map(move |gone| start - gone - step);
            before.chain(onwards(start + len, screen, step))
        };
        let mut lay = |x, y| self.canvas.stretched(Rect::new(x, y, width, height), &tile, u8::MAX);
        for x in outside(view.x, view.width, SCREEN_WIDTH, width) {
            onwards(view.y, view.y + view.height, height).for_each(|y| lay(x, y));
        }
        for y in outside(view.y, view.height, SCREEN_HEIGHT, height) {
            onwards(0, SCREEN_WIDTH, width).for_each(|x| lay(x, y));
        }
    }

    fn picture(&mut self, x: i16, y: i16, picture: &Picture) {
        if let Some(image) = picture {
            self.canvas.image(self.corner[0] + x, self.corner[1] + y, image);
        }
    }

    fn centred(&mut self, y: i16, piece: Piece) {
        let picture = self.art.piece(piece);
        self.picture((PAGE_WIDTH - picture.map_or(0, |image| image.width)) / 2, y, picture);
    }

    fn text(&mut self, x: i16, y: i16, text: &[u8]) {
        self.canvas.text(self.corner[0] + x, self.corner[1] + y, text);
    }

    /// Draws three big digits.
    fn number(&mut self, x: i16, y: i16, value: i32, red: bool) {
        for (character, column) in three_digits(value).into_iter().zip(0..) {
            let index = match character {
                b' ' => continue,
                b'-' => 10,
                digit => usize::from(digit - b'0'),
            };
            self.picture(x + column * DIGIT_WIDTH, y, &self.art.digits[usize::from(red)][index]);
        }
    }
}

/// A number from −99 to 999, or the nearest that is, after any spaces.
fn three_digits(value: i32) -> [u8; 3] {
    let mut rest = value.clamp(-99, 999).unsigned_abs();
    let mut sign = if value < 0 { b'-' } else { b' ' };
    let mut text = [0; 3];
    for (place, character) in text.iter_mut().rev().enumerate() {
        let has_digit = rest > 0 || place == 0;
        *character =
            if has_digit { b'0' + (rest % 10) as u8 } else { core::mem::replace(&mut sign, b' ') };
        rest /= 10;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::three_digits;

    #[test]
    fn numbers_are_set_to_the_right_and_capped() {
        let texts = [b"  0", b" 42", b"100", b"999", b" -7", b"-99"].map(|text| *text);
        assert_eq!([0, 42, 100, 1234, -7, i32::MIN].map(three_digits), texts);
    }
}
