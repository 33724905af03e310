//! The status bar and the inventory above it (`Sbar_Draw`).

use temblor_base::math;
use temblor_console::Var;
use temblor_render::{Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::art::{Picture, Piece};
use super::{PAGE, Sheet, three_digits};
use crate::status::item;
use crate::view::lens::{self, BAR_HEIGHT};

/// The font's small golden 0, which the other digits follow.
const GOLDEN_ZERO: u8 = 18;
/// What the armour shows while nothing can hurt the player.
const INVULNERABLE_ARMOUR: i32 = 666;
/// The items that each of the powered faces needs. The first that fits is shown.
const POWERED_FACES: [u32; 4] = [
    item::INVISIBILITY | item::INVULNERABILITY,
    item::QUAD,
    item::INVISIBILITY,
    item::INVULNERABILITY,
];

impl<'a> Sheet<'a> {
    /// Leaves the corner at the status bar's.
    pub(super) fn bars(&mut self, shows_scores: bool) {
        let left = if self.status.deathmatch { 0 } else { PAGE[0] };
        self.corner = [left, SCREEN_HEIGHT - BAR_HEIGHT];
        let fixed = if self.status.deathmatch { 0 } else { SCREEN_WIDTH / 2 };
        self.canvas.zoom([fixed, SCREEN_HEIGHT], lens::bar_zoom(self.vars));
        let bars = lens::bars(self.vars);
        if bars == 2 {
            self.inventory();
            if self.status.players.len() > 1 {
                self.leaders();
            }
        }
        if shows_scores {
            self.plate(0, Piece::ScoreBar);
            self.progress();
        } else if bars >= 1 {
            self.vitals();
        }
        self.canvas.unzoom();
    }

    fn plate(&mut self, y: i16, piece: Piece) {
        if let Some(image) = self.art.piece(piece) {
            let opacity = math::clamp(self.vars.number(Var::ScrSbarAlpha), 0.0, 1.0);
            let place = Rect::new(self.corner[0], self.corner[1] + y, image.width, image.height);
            self.canvas.stretched(place, image, math::round(opacity * 255.0) as u8);
        }
    }

    /// Those of a series of pictures whose items, from `first` on, the player has.
    fn owned(
        &self,
        first: u32,
        pictures: &'a [Picture],
    ) -> impl Iterator<Item = (&'a Picture, i16)> + use<'a> {
        let items = self.status.data.items;
        pictures.iter().zip(0..).filter(move |&(_, index)| items & first << index != 0)
    }

    fn inventory(&mut self) {
        let (art, status) = (self.art, self.status);
        self.plate(-BAR_HEIGHT, Piece::Inventory);
        for (_, weapon) in self.owned(item::SHOTGUN, &art.weapons[0]) {
            let in_hand = u32::from(status.data.active_weapon) == item::SHOTGUN << weapon;
            let state = weapon_state(self.time - status.armed_at[weapon as usize], in_hand);
            self.picture(weapon * 24, -16, &art.weapons[state][weapon as usize]);
        }
        for (picture, index) in self.owned(item::SILVER_KEY, &art.items) {
            self.picture(192 + index * 16, -16, picture);
        }
        for (picture, index) in self.owned(item::RUNE, &art.runes) {
            self.picture(288 + index * 8, -16, picture);
        }
        for (count, kind) in status.data.ammo_counts.into_iter().zip(0..) {
            let golden = |byte: u8| if byte == b' ' { byte } else { byte - b'0' + GOLDEN_ZERO };
            self.text(10 + kind * 48, -BAR_HEIGHT, &three_digits(count.into()).map(golden));
        }
    }

    fn vitals(&mut self) {
        let (art, status, data) = (self.art, self.status, &self.status.data);
        self.plate(0, Piece::StatusBar);
        if status.has(item::INVULNERABILITY) {
            self.number(24, 0, INVULNERABLE_ARMOUR, true);
            self.picture(0, 0, art.piece(Piece::Disc));
        } else {
            self.number(24, 0, data.armor.into(), data.armor <= 25);
            if let Some((best, _)) = self.owned(item::GREEN_ARMOUR, &art.armour).last() {
                self.picture(0, 0, best);
            }
        }
        let face = match POWERED_FACES.iter().position(|&items| data.items & items == items) {
            Some(powered) => &art.powered_faces[powered],
            None => {
                let winces = self.time <= status.wince_until;
                &art.faces[usize::from(winces)][(data.health / 20).clamp(0, 4) as usize]
            }
        };
        self.picture(112, 0, face);
        self.number(136, 0, data.health.into(), data.health <= 25);
        if let Some((ammo, _)) = self.owned(item::SHELLS, &art.ammo).next() {
            self.picture(224, 0, ammo);
        }
        self.number(248, 0, data.ammo.into(), data.ammo <= 10);
    }
}

/// Which picture a weapon has, `seconds` after it was picked up: it flashes for the first one.
fn weapon_state(seconds: f32, in_hand: bool) -> usize {
    if seconds < 1.0 { 2 + (seconds * 10.0) as usize % 5 } else { in_hand.into() }
}

#[cfg(test)]
mod tests {
    use super::weapon_state;

    #[test]
    fn a_new_weapon_flashes_twice_through_five_pictures() {
        let states = [0.0, 0.45, 0.55, 0.95, 1.0].map(|seconds| weapon_state(seconds, true));
        assert_eq!((states, weapon_state(1.0, false)), ([2, 6, 2, 6, 1], 0));
    }
}
