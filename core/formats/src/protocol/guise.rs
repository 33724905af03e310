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
pub struct Guise {
    /// The way.
    pub blending: Blending,
    /// From 0, which is invisible, to 255.
    pub opacity: u8,
    /// The colour of [`Blending::FLAT`].
    pub colour: [u8; 3],
}

/// The start of the extension message, whose digit is its version.
const TAG: &[u8; 4] = b"//g1";
/// The bytes that it carries: an entity's number, and a guise.
const PAYLOAD: usize = 2 + size_of::<Guise>();
/// The tag, a letter from `a` to `p` for each half of a byte, and a newline.
type Line = [u8; TAG.len() + 2 * PAYLOAD + 1];

impl Guise {
    /// That of an entity with no guise.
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

    /// The stuffed text that gives it to an entity. To any other engine that is a comment.
    pub(super) fn line(self, entity: u16) -> Line {
        let bytes = entity.to_le_bytes().into_iter().chain(bytemuck::cast::<_, [u8; 5]>(self));
        let mut line = [b'\n'; _];
        line[..TAG.len()].copy_from_slice(TAG);
        for (letters, byte) in line[TAG.len()..].as_chunks_mut().0.iter_mut().zip(bytes) {
            *letters = [b'a' + (byte >> 4), b'a' + (byte & 15)];
        }
        line
    }

    /// The entity and the guise in some stuffed text, if it is such a line.
    pub(super) fn from_line(text: &[u8]) -> Option<(u16, Self)> {
        let letters = text.strip_prefix(TAG)?.strip_suffix(b"\n")?;
        let is_whole =
            letters.len() == 2 * PAYLOAD && letters.iter().all(|it| (b'a'..=b'p').contains(it));
        is_whole.then(|| {
            let [low, high, guise @ ..]: [u8; PAYLOAD] = core::array::from_fn(|at| {
                (letters[2 * at] - b'a') << 4 | (letters[2 * at + 1] - b'a')
            });
            (u16::from_le_bytes([low, high]), bytemuck::cast(guise))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guise_travels_as_a_comment_and_other_text_is_not_one() {
        let guise = Guise::of_fields(0.0, 1.0, 128.0, [255.0, 0.0, 17.0]);
        assert_eq!(&guise.line(0x102), b"//g1acababiappaabb\n");
        assert_eq!(Guise::from_line(&guise.line(0x102)), Some((0x102, guise)));
        for other in [&b"//g1acab\n"[..], b"//g2acababiappaabb\n", b"//g1acababiappaabz\n"] {
            assert_eq!(Guise::from_line(other), None);
        }
    }

    #[test]
    fn with_no_amount_every_mode_but_the_first_is_invisible() {
        let opacity = |mode| Guise::of_fields(0.0, mode, 0.0, [0.0; 3]).opacity;
        assert_eq!([0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(opacity), [255, 0, 0, 0, 0, 0]);
        assert!(Guise::of_fields(0.0, 4.0, 100.0, [0.0; 3]).is_solid());
    }

    #[test]
    fn an_alpha_of_zero_is_solid_and_a_negative_one_invisible() {
        let opacity = |alpha| Guise::of_fields(alpha, 0.0, 0.0, [0.0; 3]).opacity;
        assert_eq!([0.0, 0.5, 7.0, -1.0].map(opacity), [255, 128, 255, 0]);
    }
}
