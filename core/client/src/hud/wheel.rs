//! The weapon wheel's picture: a ring of plates around a pointer.

use temblor_base::math;
use temblor_render::{GLYPH, Image, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::{HudPainter, three_digits};
use crate::wheel::{Weapon, WeaponList, Wheel};

/// The middle of the ring, which clears the status bar, and its radius across and down.
const MIDDLE: [i16; 2] = [SCREEN_WIDTH / 2, 120];
const RADII: [f32; 2] = [116.0, 82.0];
/// The part of the radius that the pointer goes out to.
const POINTER_REACH: f32 = 0.6;
const PLATE: [i16; 2] = [60, 34];
/// Plates and ring grow wider for words of up to this many letters.
const MAX_WORD_LEN: usize = 11;

const BACKING: [u8; 4] = [52, 42, 30, 215];
const CHOSEN_BACKING: [u8; 4] = [120, 78, 18, 235];
const RIM: [u8; 4] = [255, 200, 80, 255];
/// What lies over a weapon that cannot be used.
const VEIL: [u8; 4] = [28, 28, 28, 185];

/// A name in two lines, if it has a space to break at.
fn lines(name: &[u8]) -> [&[u8]; 2] {
    let space = name.iter().take(MAX_WORD_LEN + 1).rposition(|&letter| letter == b' ');
    space.map_or([name, b""], |at| [&name[..at], &name[at + 1..]])
}

impl HudPainter<'_> {
    /// A game that `draws_own` HUD has no status bar, and may have something at the top.
    pub(crate) fn wheel(mut self, wheel: &Wheel, weapon_list: &WeaponList, draws_own: bool) {
        let middle = if draws_own { [MIDDLE[0], SCREEN_HEIGHT / 2] } else { MIDDLE };
        let named =
            weapon_list.weapons(self.edition()).filter(|weapon| self.picture_of(weapon).is_none());
        let letters = named.flat_map(|weapon| lines(weapon.name)).map(<[u8]>::len).max();
        let width = PLATE[0].max(letters.unwrap_or(0).min(MAX_WORD_LEN) as i16 * GLYPH + 4);
        let radii = [RADII[0] + 1.5 * f32::from(width - PLATE[0]), RADII[1]];
        // A rectangle around a point of the ring, which is given as parts of its radii.
        let around = |point: [f32; 2], [width, height]: [i16; 2]| {
            let [x, y] =
                [0, 1].map(|axis| middle[axis] + math::round(point[axis] * radii[axis]) as i16);
            Rect::new(x - width / 2, y - height / 2, width, height)
        };
        let step = 360.0 / weapon_list.weapons(self.edition()).count() as f32;
        for (place, weapon) in weapon_list.weapons(self.edition()).enumerate() {
            let (sin, cos) = math::sin_cos(place as f32 * step);
            let is_chosen = wheel.choice == Some(place);
            self.weapon_plate(around([sin, -cos], [width, PLATE[1]]), &weapon, is_chosen);
            if is_chosen {
                let label = around([0.0; 2], [(weapon.name.len() as i16 + 1) * GLYPH, 2 * GLYPH]);
                self.canvas.fill(label, BACKING);
                self.line_in(label, GLYPH / 2, weapon.name);
            }
        }
        self.canvas.fill(around(wheel.pointer.map(|part| part * POINTER_REACH), [4; 2]), RIM);
    }

    /// That of a weapon in hand is the brighter.
    fn picture_of(&self, weapon: &Weapon<'_>) -> Option<Image> {
        self.art.weapons[usize::from(weapon.is_usable(self.status))][usize::from(weapon.picture?)]
    }

    fn weapon_plate(&mut self, plate: Rect, weapon: &Weapon<'_>, is_chosen: bool) {
        self.canvas.fill(plate, if is_chosen { CHOSEN_BACKING } else { BACKING });
        match self.picture_of(weapon) {
            Some(image) => {
                self.canvas.image(plate.x + (plate.width - image.width) / 2, plate.y + 4, &image)
            }
            None => match lines(weapon.name) {
                [name, b""] => self.line_in(plate, GLYPH, name),
                [first, second] => {
                    self.line_in(plate, 3, first);
                    self.line_in(plate, GLYPH + 4, second);
                }
            },
        }
        if let Some(rounds) = weapon.rounds(self.status).filter(|_| weapon.is_owned(self.status)) {
            self.line_in(plate, plate.height - GLYPH - 3, three_digits(rounds.into()).trim_ascii());
        }
        if !weapon.is_usable(self.status) {
            self.canvas.fill(plate, VEIL);
        }
        if is_chosen {
            for y in [plate.y - 2, plate.y + plate.height] {
                self.canvas.fill(Rect { y, height: 2, ..plate }, RIM);
            }
        }
    }

    /// Centres as much of a line as fits, so far below the top of a rectangle.
    fn line_in(&mut self, place: Rect, down: i16, text: &[u8]) {
        let text = text[..text.len().min((place.width / GLYPH) as usize)].trim_ascii();
        let x = place.x + (place.width - text.len() as i16 * GLYPH) / 2;
        self.canvas.text(x, place.y + down, text);
    }
}
