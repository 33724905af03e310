//! The mission packs' own reading of the client's data.

/// Whose numbering of items and weapons a game uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// The original game's.
    Quake = 0,
    /// That of Scourge of Armagon.
    Hipnotic = 1,
    /// That of Dissolution of Eternity.
    Rogue = 2,
}

impl Edition {
    /// The one with a number, or else the original.
    #[inline]
    pub fn numbered(number: f32) -> Self {
        match number {
            1.0 => Self::Hipnotic,
            2.0 => Self::Rogue,
            _ => Self::Quake,
        }
    }

    /// The one that a game in a folder of this name has.
    pub fn of_folder(name: &[u8]) -> Self {
        let known =
            [("hipnotic", Self::Hipnotic), ("quoth", Self::Hipnotic), ("rogue", Self::Rogue)];
        let found =
            known.into_iter().find(|(folder, _)| name.eq_ignore_ascii_case(folder.as_bytes()));
        found.map_or(Self::Quake, |(_, edition)| edition)
    }

    /// A weapon's bit as it travels. The packs have more than eight, so they send its position.
    pub fn weapon_to_byte(self, bit: u32) -> u8 {
        if self == Self::Quake { bit as u8 } else { bit.trailing_zeros() as u8 }
    }

    /// The bit that a byte stands for.
    pub fn weapon_from_byte(self, byte: u8) -> u32 {
        if self == Self::Quake { byte.into() } else { 1u32.unbounded_shl(byte.into()) }
    }
}
