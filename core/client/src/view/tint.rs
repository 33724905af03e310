//! The washes of colour over the view (`cshift_t`).

use temblor_base::{Vec3, math};
use temblor_formats::bsp::Contents;

use crate::status::{Status, item};

/// Red, green and blue, and a strength of which 255 is opaque.
#[derive(Clone, Copy)]
pub(crate) struct ColorShift(pub(crate) [u8; 3], pub(crate) f32);

const CLEAR: ColorShift = ColorShift([0; 3], 0.0);
/// The first of these that the player has counts.
const POWER_UPS: [(u32, ColorShift); 4] = [
    (item::QUAD, ColorShift([0, 0, 255], 30.0)),
    (item::SUIT, ColorShift([0, 255, 0], 20.0)),
    (item::INVISIBILITY, ColorShift([100; 3], 100.0)),
    (item::INVULNERABILITY, ColorShift([255, 255, 0], 30.0)),
];

pub(crate) struct Tints {
    /// What the air looks like, which a mod can change.
    air: ColorShift,
    /// What a demo shows in its place.
    remote_air: Option<ColorShift>,
    damage: ColorShift,
    bonus: ColorShift,
}

impl Tints {
    pub(super) const NONE: Self =
        Self { air: CLEAR, remote_air: None, damage: CLEAR, bonus: CLEAR };

    /// `v_cshift`.
    pub(crate) fn set_air(&mut self, shift: ColorShift) {
        (self.air, self.remote_air) = (shift, None);
    }

    pub(crate) fn set_remote_air(&mut self, shift: Option<ColorShift>) {
        self.remote_air = shift;
    }

    /// `bf`.
    pub(crate) fn flash_bonus(&mut self) {
        self.bonus = ColorShift([215, 186, 69], 50.0);
    }

    pub(super) fn flash_damage(&mut self, armour: u8, blood: u8, force: f32) {
        let colour = match armour {
            0 => [255, 0, 0],
            _ if armour > blood => [200, 100, 100],
            _ => [220, 50, 50],
        };
        self.damage = ColorShift(colour, math::min(self.damage.1 + 3.0 * force, 150.0));
    }

    /// Ends the flashes. The air keeps its colour from level to level.
    pub(super) fn calm(&mut self) {
        (self.damage, self.bonus) = (CLEAR, CLEAR);
    }

    pub(super) fn fade(&mut self, seconds: f32) {
        self.damage.1 = math::max(self.damage.1 - 150.0 * seconds, 0.0);
        self.bonus.1 = math::max(self.bonus.1 - 100.0 * seconds, 0.0);
    }

    /// All the washes as one, each over the last (`V_CalcBlend`).
    pub(super) fn blend(&self, contents: Contents, status: &Status, percent: f32) -> [u8; 4] {
        let surroundings = match contents {
            Contents::EMPTY | Contents::SOLID | Contents::SKY => {
                self.remote_air.unwrap_or(self.air)
            }
            Contents::LAVA => ColorShift([255, 80, 0], 150.0),
            Contents::SLIME => ColorShift([0, 25, 5], 150.0),
            _ => ColorShift([130, 80, 50], 128.0),
        };
        let power = POWER_UPS.iter().find(|(item, _)| status.has(*item)).map_or(CLEAR, |up| up.1);
        let washes = [surroundings, self.damage, self.bonus, power];
        let washes = &washes[..if status.intermission.is_some() { 1 } else { washes.len() }];
        let (mut colour, mut opacity) = (Vec3::ZERO, 0.0);
        for &ColorShift(shift, strength) in washes {
            let share = math::min(strength * percent * (1.0 / 25_500.0), 1.0);
            if share > 0.0 {
                opacity += share * (1.0 - opacity);
                colour = colour.lerp(shift.map(f32::from).into(), share / opacity);
            }
        }
        [colour.x, colour.y, colour.z, opacity * 255.0].map(|level| math::round(level) as u8)
    }
}
