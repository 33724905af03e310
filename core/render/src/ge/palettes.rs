//! The colour tables that the GE looks texels up in. The player's gamma is folded into them, so it
//! costs nothing a frame.

use temblor_formats::picture::{self, CLEAR, FIRST_FULLBRIGHT};

use crate::light::Fifths;
use crate::palette::gamma_curve;

/// A colour for each index, as red, green, blue and alpha from the low byte up.
pub(super) type Table = [u32; 256];

/// The ways to read a texture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Palette {
    /// The game's colours.
    Plain,
    /// With index 255 clear.
    Holed,
    /// With index 0 clear: the font, and the sky's clouds.
    Keyed,
    /// What light acts on: the fullbright colours are black, and index 255 is clear.
    Lit,
    /// What is added after the light: only the fullbright colours.
    Glow,
    /// The same, but for index 255.
    HoledGlow,
    /// Greys, for lightmaps.
    Light,
}

impl Palette {
    pub(super) const ALL: [Self; 7] = [
        Self::Plain,
        Self::Holed,
        Self::Keyed,
        Self::Lit,
        Self::Glow,
        Self::HoledGlow,
        Self::Light,
    ];

    /// Where its table is, among those that start at `tables`.
    pub(super) fn address(self, tables: u32) -> u32 {
        tables + self as u32 * size_of::<Table>() as u32
    }
}

/// What the player's gamma does to each brightness.
pub(crate) struct Gamma {
    pub(super) power: f32,
    pub(super) curve: [u8; 256],
    /// Its [`Gamma::light_curve`] for coloured lightmaps.
    pub(super) fifths: Fifths,
}

impl Gamma {
    /// A curve that no gamma has, so that the first frame makes its own.
    pub(super) const UNSET: Self = Self { power: 0.0, curve: [0; 256], fifths: [0; 256] };

    pub(super) fn new(power: f32) -> Self {
        Self {
            power,
            curve: gamma_curve(power, 255.0),
            fifths: Self::fifths(&gamma_curve(power, 128.0)),
        }
    }

    /// Rounds a curve to five bits.
    pub(super) fn fifths(curve: &[u8; 256]) -> Fifths {
        curve.map(|level| ((u16::from(level) * 31 + 127) / 255) as u8)
    }

    #[inline]
    pub(super) fn apply(&self, [red, green, blue]: [u8; 3], alpha: u8) -> [u8; 4] {
        let [red, green, blue] = [red, green, blue].map(|level| self.curve[usize::from(level)]);
        screen_colour([red, green, blue, alpha])
    }

    /// The same for a light that is doubled as it is applied, so that 128 stays 128.
    pub(super) fn light_curve(&self) -> [u8; 256] {
        gamma_curve(self.power, 128.0)
    }

    /// Fills in a table for each of [`Palette::ALL`].
    pub(super) fn fill(&self, tables: &mut [Table], colours: &picture::Palette) {
        const BLACK: u32 = 0xff00_0000;
        let light = self.light_curve();
        for (table, palette) in tables.iter_mut().zip(Palette::ALL) {
            for (index, entry) in (0..=u8::MAX).zip(table) {
                *entry = match (palette, index) {
                    (Palette::Holed | Palette::Lit | Palette::HoledGlow, CLEAR)
                    | (Palette::Keyed, 0) => 0,
                    (Palette::Lit, FIRST_FULLBRIGHT..)
                    | (Palette::Glow | Palette::HoledGlow, ..FIRST_FULLBRIGHT) => BLACK,
                    (Palette::Light, _) => {
                        let grey = light[usize::from(index)];
                        // Dark products have no excess, so light only brings green level with the others.
                        u32::from_le_bytes([grey, grey.saturating_add(grey / 64), grey, u8::MAX])
                    }
                    _ => u32::from_le_bytes(self.apply(colours[usize::from(index)], u8::MAX)),
                };
            }
        }
    }
}

/// The screen shows five bits of red or blue as 33/32 of their value, but five of green's six as
/// only 65/64. This takes off each excess.
#[inline]
fn screen_colour([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [red - red / 33, green - green / 65, blue - blue / 33, alpha]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_is_either_lit_or_glows() {
        let mut tables = [[0; 256]; Palette::ALL.len()];
        Gamma::new(1.0).fill(&mut tables, &core::array::from_fn(|index| [index as u8, 1, 2]));
        let colour = |palette: Palette, index: usize| tables[palette as usize][index] & 0xff_ffff;
        for index in 0..256 {
            assert_eq!(
                colour(Palette::Lit, index) + colour(Palette::Glow, index),
                0x02_0100 | (index - index / 33) as u32
            );
            assert_eq!(colour(Palette::Lit, index) == 0, index >= 224);
        }
    }
}
