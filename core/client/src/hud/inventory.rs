//! The inventory above the status bar, with the mission packs' additions (`Sbar_DrawInventory`).

use temblor_protocol::Edition;

use super::art::{Picture, Piece};
use super::{HudPainter, three_digits};
use crate::status::item::{self, hipnotic, rogue};
use crate::view::lens::BAR_HEIGHT;

/// The font's small golden 0, which the other digits follow.
const GOLDEN_ZERO: u8 = 18;
/// The top of the row of weapons and items, and the width of a weapon's place in it.
const ROW: i16 = -16;
const WEAPON_WIDTH: i16 = 24;
/// Where the keys and power-ups start, and after them the runes or what a pack has instead.
const ITEMS_AT: i16 = 192;
const RUNES_AT: i16 = 288;

impl HudPainter<'_> {
    pub(super) fn inventory(&mut self) {
        let (art, status, edition) = (self.art, self.status, self.edition());
        let in_hand = edition.weapon_from_byte(status.data.active_weapon);
        self.plate(
            -BAR_HEIGHT,
            match edition {
                Edition::Rogue if in_hand >= rogue::LAVA_NAILGUN => Piece::RogueSecondInventory,
                Edition::Rogue => Piece::RogueInventory,
                _ => Piece::Inventory,
            },
        );
        for (_, weapon) in self.owned(item::SHOTGUN, &art.weapons[0][..7]) {
            let state = self.state_of(item::SHOTGUN << weapon);
            self.picture(weapon * WEAPON_WIDTH, ROW, &art.weapons[state][weapon as usize]);
        }
        match edition {
            Edition::Quake => self.row(RUNES_AT, 8, item::RUNE, &art.runes),
            Edition::Hipnotic => {
                self.hipnotic_weapons();
                self.row(RUNES_AT, 16, hipnotic::WETSUIT, &art.hipnotic_items);
            }
            Edition::Rogue => {
                // Five weapons have a second form, which shows only while it is in hand.
                let mut forms = art.rogue_weapons.iter().zip(0..);
                if let Some((form, index)) =
                    forms.find(|(_, index)| in_hand == rogue::LAVA_NAILGUN << index)
                {
                    self.picture((index + 2) * WEAPON_WIDTH, ROW, form);
                }
                self.row(RUNES_AT, 16, rogue::SHIELD, &art.rogue_items);
            }
        }
        // Hipnotic's weapons take the keys' places.
        let first = if edition == Edition::Hipnotic { 2 } else { 0 };
        self.row(
            ITEMS_AT + 16 * first,
            16,
            item::SILVER_KEY << first,
            &art.items[first as usize..],
        );
        for (count, kind) in status.data.ammo_counts.into_iter().zip(0..) {
            let golden = |byte: u8| if byte == b' ' { byte } else { byte - b'0' + GOLDEN_ZERO };
            self.text(10 + kind * 48, -BAR_HEIGHT, &three_digits(count.into()).map(golden));
        }
    }

    fn row(&mut self, x: i16, width: i16, first: u32, pictures: &[Picture]) {
        for (picture, index) in self.owned(first, pictures) {
            self.picture(x + index * width, ROW, picture);
        }
    }

    /// The proximity gun shares the grenade launcher's place, and the one that is in use is on top.
    fn hipnotic_weapons(&mut self) {
        let (art, status) = (self.art, self.status);
        for (weapon, x, column) in [(hipnotic::LASER, 176, 7), (hipnotic::HAMMER, 200, 8)] {
            if status.has(weapon) {
                self.picture(x, ROW, &art.weapons[self.state_of(weapon)][column]);
            }
        }
        if status.has(hipnotic::PROXIMITY_GUN) {
            let (state, column) = match status
                .has(item::GRENADE_LAUNCHER)
                .then(|| self.state_of(item::GRENADE_LAUNCHER))
            {
                Some(launcher @ 1..) => (launcher, 9),
                Some(0) => (self.state_of(hipnotic::PROXIMITY_GUN), 10),
                None => (self.state_of(hipnotic::PROXIMITY_GUN), 11),
            };
            self.picture(4 * WEAPON_WIDTH, ROW, &art.weapons[state][column]);
        }
    }

    fn state_of(&self, weapon: u32) -> usize {
        let in_hand = self.edition().weapon_from_byte(self.status.data.active_weapon);
        let gained_at = self.status.gained_at[weapon.trailing_zeros() as usize];
        weapon_state(self.time - gained_at, in_hand == weapon)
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
