//! How an entity is blended into the picture, which protocol 15 has no field for.

use bytemuck::{Pod, Zeroable};

/// The ways to blend, which GoldSrc calls render modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Blending(u8);

impl Blending {
    /// Lit as usual: Quake's `alpha`.
    pub const LIT: Self = Self(0);
    /// All one colour.
    pub const FLAT: Self = Self(1);
    /// Its textures, with no light.
    pub const UNLIT: Self = Self(2);
    /// Its textures, added to what is behind.
    pub const ADDED: Self = Self(3);
}

/// How an entity is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BlendMode {
    /// The way.
    pub blending: Blending,
    /// From 0, which is invisible, to 255.
    pub opacity: u8,
    /// The colour of [`Blending::FLAT`].
    pub colour: [u8; 3],
}

impl BlendMode {
    /// That of an entity that is not see-through.
    pub const SOLID: Self = Self { blending: Blending::LIT, opacity: u8::MAX, colour: [0; 3] };

    /// What a game's fields ask for. GoldSrc's mode counts first, and an `alpha` of 0 is solid.
    pub fn of_fields(alpha: f32, mode: f32, amount: f32, colour: [f32; 3]) -> Self {
        let with = |blending| Self { blending, opacity: amount as u8, ..Self::SOLID };
        match mode as u8 {
            1 => Self { colour: colour.map(|level| level as u8), ..with(Blending::FLAT) },
            2 => with(Blending::UNLIT),
            3 | 5 => with(Blending::ADDED),
            // `{` textures have their holes in any mode.
            4 if amount < 1.0 => with(Blending::LIT),
            _ if alpha == 0.0 => Self::SOLID,
            _ => Self { opacity: (alpha * 255.0 + 0.5) as u8, ..Self::SOLID },
        }
    }

    /// Whether it hides what is behind it, and is lit.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.opacity == u8::MAX && self.blending == Blending::LIT
    }
}

/// An entity's `alpha` as protocols 666 and 999 have it: 0 if it has none, or else from 1, which is
/// invisible, to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Alpha(pub u8);

impl Alpha {
    /// That of an entity which has none, and so is solid.
    pub const NONE: Self = Self(0);

    /// What a map's or a save's `alpha` asks for. 0 is none, and less is invisible.
    pub fn of_key(alpha: f32) -> Self {
        if alpha == 0.0 { Self::NONE } else { Self(((alpha * 254.0 + 1.5) as u8).max(1)) }
    }

    /// The value of that key.
    pub fn key(self) -> f32 {
        match self.0 {
            0 => 0.0,
            1 => -1.0,
            level => f32::from(level - 1) / 254.0,
        }
    }

    /// The alpha that says all of how something is blended, if one can.
    #[inline]
    pub fn of(mode: BlendMode) -> Option<Self> {
        (mode.blending == Blending::LIT).then_some(match mode.opacity {
            u8::MAX => Self::NONE,
            opacity => Self(opacity + u8::from(opacity < 128)),
        })
    }

    /// How an entity with this alpha is blended.
    #[inline]
    pub fn blend_mode(self) -> BlendMode {
        match self.0 {
            0 => BlendMode::SOLID,
            // Stretches 1..=255 over 0..=255.
            level => BlendMode { opacity: level - u8::from(level < 128), ..BlendMode::SOLID },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_amount_every_mode_but_the_first_is_invisible() {
        let opacity = |mode| BlendMode::of_fields(0.0, mode, 0.0, [0.0; 3]).opacity;
        assert_eq!([0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(opacity), [255, 0, 0, 0, 0, 0]);
        assert!(BlendMode::of_fields(0.0, 4.0, 100.0, [0.0; 3]).is_solid());
    }

    #[test]
    fn an_alpha_of_zero_is_solid_and_a_negative_one_invisible() {
        let opacity = |alpha| BlendMode::of_fields(alpha, 0.0, 0.0, [0.0; 3]).opacity;
        assert_eq!([0.0, 0.5, 7.0, -1.0].map(opacity), [255, 128, 255, 0]);
    }
}
