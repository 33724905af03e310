//! The status bar (`Sbar_Draw`).

use temblor_base::math;
use temblor_protocol::Edition;
use temblor_render::{Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use super::art::{Picture, Piece};
use super::{HudPainter, PAGE};
use crate::Var;
use crate::status::item::{self, rogue};
use crate::view::lens::{self, BAR_HEIGHT};

/// What the armour shows while nothing can hurt the player.
const INVULNERABLE_ARMOUR: i32 = 666;
/// The items that each of the powered faces needs. The first that fits is shown.
const POWERED_FACES: [u32; 4] = [
    item::INVISIBILITY | item::INVULNERABILITY,
    item::QUAD,
    item::INVISIBILITY,
    item::INVULNERABILITY,
];

impl HudPainter<'_> {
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

    pub(super) fn edition(&self) -> Edition {
        self.status.rules(self.vars).edition
    }

    pub(super) fn plate(&mut self, y: i16, piece: Piece) {
        if let Some(image) = self.art.piece(piece) {
            let opacity = math::clamp(self.vars.number(Var::ScrSbarAlpha), 0.0, 1.0);
            let place = Rect::new(self.corner[0], self.corner[1] + y, image.width, image.height);
            self.canvas.stretched(place, image, math::round(opacity * 255.0) as u8);
        }
    }

    /// Those of a series of pictures whose items, from `first` on, the player has.
    pub(super) fn owned<'p>(
        &self,
        first: u32,
        pictures: &'p [Picture],
    ) -> impl Iterator<Item = (&'p Picture, i16)> + use<'p> {
        let items = self.status.data.items;
        pictures.iter().zip(0..).filter(move |&(_, index)| items & first << index != 0)
    }

    fn vitals(&mut self) {
        let (art, status, data) = (self.art, self.status, &self.status.data);
        self.plate(0, Piece::StatusBar);
        if self.edition() == Edition::Hipnotic {
            for (key, index) in self.owned(item::SILVER_KEY, &art.items[..2]) {
                self.picture(209, 3 + 9 * index, key);
            }
        }
        let is_rogue = self.edition() == Edition::Rogue;
        let (armour, shells) = if is_rogue {
            (rogue::GREEN_ARMOUR, rogue::SHELLS)
        } else {
            (item::GREEN_ARMOUR, item::SHELLS)
        };
        if status.has(item::INVULNERABILITY) {
            self.number(24, 0, INVULNERABLE_ARMOUR, true);
            self.picture(0, 0, art.piece(Piece::Disc));
        } else {
            self.number(24, 0, data.armor.into(), data.armor <= 25);
            if let Some((best, _)) = self.owned(armour, &art.armour).last() {
                self.picture(0, 0, best);
            }
        }
        let face = match POWERED_FACES.iter().position(|&items| data.items & items == items) {
            Some(powered) => &art.powered_faces[powered],
            None => {
                let winces = self.time <= status.pain_face_until;
                &art.faces[usize::from(winces)][(data.health / 20).clamp(0, 4) as usize]
            }
        };
        self.picture(112, 0, face);
        self.number(136, 0, data.health.into(), data.health <= 25);
        let rogues = self.owned(rogue::LAVA_NAILS, &art.rogue_ammo).filter(|_| is_rogue);
        if let Some((ammo, _)) = self.owned(shells, &art.ammo).chain(rogues).next() {
            self.picture(224, 0, ammo);
        }
        self.number(248, 0, data.ammo.into(), data.ammo <= 10);
    }
}
