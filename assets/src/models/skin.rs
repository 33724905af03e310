//! The skin that every model shares: a square for each material.

use crate::image::{Image, bevel, distance, inset};
use crate::noise::grain;
use crate::palette::{AMBER, CYAN_GLOW, FLAME, GREY, RED, SHIRT, STEEL};
use crate::write::SkinPoint;

/// The side of a material's square, in texels.
const SIDE: i32 = 32;
/// Squares in a row of the skin.
const COLUMNS: i32 = 4;

/// What covers a face.
#[derive(Clone, Copy)]
pub(super) enum Material {
    Dark,
    Steel,
    Vents,
    Shirt,
    Trousers,
    Visor,
    Bullseye,
    Medical,
    Shells,
    Flash,
}

impl Material {
    const ALL: [Self; 10] = {
        use Material::*;
        [Dark, Steel, Vents, Shirt, Trousers, Visor, Bullseye, Medical, Shells, Flash]
    };

    /// The corners of the material's square, clockwise from the top left.
    pub(super) fn corners(self) -> [SkinPoint; 4] {
        let (left, top) = (self as i32 % COLUMNS * SIDE, self as i32 / COLUMNS * SIDE);
        let (near, far) = (1, SIDE - 2);
        [(near, near), (far, near), (far, far), (near, far)]
            .map(|(s, t)| SkinPoint { s: left + s, t: top + t })
    }

    fn paint(self, x: i32, y: i32) -> u8 {
        let relief = bevel(x, y, SIDE, SIDE) + grain(x / 3, y, 40) * 0.06;
        let radius = distance(x, y, 16, 16);
        let cross = inset(x - 13, y - 6, 6, 20) >= 0 || inset(x - 6, y - 13, 20, 6) >= 0;
        match self {
            Self::Vents if inset(x, y, SIDE, SIDE) > 7 && x % 5 < 2 => CYAN_GLOW.shade(0.5),
            Self::Visor if inset(x - 3, y - 9, 26, 9) >= 0 => CYAN_GLOW.shade(1.1 - radius / 16.0),
            Self::Bullseye if radius < 15.0 && radius as i32 / 3 % 2 == 0 => RED.shade(0.9),
            Self::Medical if cross => CYAN_GLOW.shade(0.4),
            Self::Shells if inset(x, y, SIDE, SIDE) > 5 && x % 7 > 4 => STEEL.shade(0.1),
            Self::Shells if inset(x, y, SIDE, SIDE) > 5 => AMBER.shade(0.9 - y as f32 * 0.012),
            Self::Dark | Self::Vents | Self::Shells => STEEL.shade(0.3 + relief),
            Self::Steel | Self::Visor => STEEL.shade(0.62 + relief),
            Self::Shirt => SHIRT.shade(0.75 + relief),
            Self::Trousers => AMBER.shade(0.6 + relief),
            Self::Bullseye | Self::Medical => GREY.shade(0.8 + relief),
            Self::Flash => FLAME.shade(1.2 - radius / 30.0),
        }
    }
}

/// The first texel belongs to no face and matches no neighbour, because engines take its colour
/// for the skin's background and flood it away.
pub(super) fn skin() -> Image {
    Image::from_fn(COLUMNS * SIDE, COLUMNS * SIDE, |x, y| {
        match Material::ALL.get((y / SIDE * COLUMNS + x / SIDE) as usize) {
            Some(material) if (x, y) != (0, 0) => material.paint(x % SIDE, y % SIDE),
            _ => 0,
        }
    })
}
