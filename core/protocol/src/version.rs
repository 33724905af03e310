//! The protocols, and how they differ.

/// How messages are turned into bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Protocol {
    /// The protocol that other engines know too.
    pub version: Version,
    /// How Temblor's own messages travel in it.
    pub extensions: Extensions,
}

impl Protocol {
    /// Protocol 15 as any engine speaks it.
    pub const PLAIN: Self = Self { version: Version::NetQuake, extensions: Extensions::None };
    /// Protocol 15 between two Temblors, as in a single player's game.
    pub const EXTENDED: Self = Self { extensions: Extensions::Messages, ..Self::PLAIN };
    /// Protocol 15 in a demo.
    pub const DEMO: Self = Self { extensions: Extensions::Comments, ..Self::PLAIN };
}

/// A protocol, by the engine that introduced it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// Protocol 15. A model, sound or frame is a byte, a coordinate is a count of eighths in 16
    /// bits, and an angle is a byte.
    NetQuake,
    /// Protocol 666, which adds wide numbers, alpha and scale.
    FitzQuake,
    /// Protocol 999, which is 666 with these flags to say how coordinates and angles travel.
    Rmq(u32),
}

/// How Temblor's own messages travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extensions {
    /// They are left out, as the other end has not said that it knows them.
    None,
    /// As stuffed text that other engines take for comments. This is for demos.
    Comments,
    /// As messages of their own, which both ends agreed on as they connected.
    Messages,
}

impl Extensions {
    /// The version of the extensions that Temblor offers as it connects.
    pub const VERSION: u8 = 1;

    /// What a connection uses, given the version that the other end has named, or 0 for none.
    pub fn agreed(offered: u8) -> Self {
        if offered >= Self::VERSION { Self::Messages } else { Self::None }
    }
}

/// The flags of protocol 999 (`PRFL_*`).
pub(crate) mod flag {
    pub(crate) const SHORT_ANGLES: u32 = 2;
    pub(crate) const FLOAT_ANGLES: u32 = 4;
    /// A whole number in 16 bits, and 255ths in a byte.
    pub(crate) const THREE_BYTE_COORDINATES: u32 = 8;
    pub(crate) const FLOAT_COORDINATES: u32 = 16;
    /// Sixteenths in 32 bits.
    pub(crate) const LONG_COORDINATES: u32 = 128;
    pub(crate) const ANGLES: u32 = SHORT_ANGLES | FLOAT_ANGLES;
    pub(crate) const COORDINATES: u32 =
        THREE_BYTE_COORDINATES | FLOAT_COORDINATES | LONG_COORDINATES;
}

impl Version {
    /// Protocol 999 as QuakeSpasm serves it.
    pub const FAR: Self = Self::Rmq(flag::SHORT_ANGLES | flag::LONG_COORDINATES);
    /// How far from the origin the other protocols reach.
    pub const NEAR_REACH: f32 = 4096.0;

    /// The number by which it is known.
    pub const fn number(self) -> i32 {
        match self {
            Self::NetQuake => 15,
            Self::FitzQuake => 666,
            Self::Rmq(_) => 999,
        }
    }

    /// Whether it has wide numbers, alpha and scale.
    #[inline]
    pub fn is_wide(self) -> bool {
        !matches!(self, Self::NetQuake)
    }

    /// Its [`flag`]s.
    #[inline]
    pub(crate) fn flags(self) -> u32 {
        if let Self::Rmq(flags) = self { flags } else { 0 }
    }

    /// The flags for the angles of a client's move, which have at least 16 bits after protocol 15.
    pub(crate) fn move_flags(self) -> u32 {
        if self.is_wide() { self.flags() | flag::SHORT_ANGLES } else { 0 }
    }

    /// How many models, or sounds, a level can name, counting number 0.
    pub fn max_names(self) -> usize {
        if self.is_wide() { crate::MAX_NAMES } else { 256 }
    }
}
