//! The dense fields of a floor, five bytes to a cell.

use bytemuck::{Pod, Zeroable};

use crate::art::{FINISHES, Finish};

/// Declares an enum that is stored in a few bits. Bits that name no variant read as the first.
macro_rules! stored {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$variant_doc])* $variant,)* }

        impl From<u8> for $name {
            #[inline(always)]
            fn from(bits: u8) -> Self {
                match bits {
                    $(bits if bits == Self::$variant as u8 => Self::$variant,)*
                    _ => [$(Self::$variant),*][0],
                }
            }
        }
    };
}
pub(crate) use stored;

stored! {
    Kind { Wall, Floor, Door, Water, Lift, }
}

stored! {
    /// What is in a cell. All from `Bed` on stand against the wall that the cell's facing names.
    Feature { None, Lamp, Fungus, Bed, Sink, Toilet, Stove, Screen, Locker, Bench, Table, }
}

stored! {
    Zone {
        Ordinary,
        /// The Shift has rewritten it.
        Shifted,
        /// The Shift never does.
        Protected,
        /// Nor does anyone start a fight there, or any monster enter.
        Home,
        /// Nor does the Shift harm anyone there.
        Shelter,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cell {
    /// Kind, facing and faction; feature and fog; slot and zone.
    bits: [u8; 3],
    /// A [`Decor`](crate::art::Decor).
    pub(crate) decor: u8,
    /// 128 leaves colours as they are.
    pub(crate) light: u8,
}

macro_rules! fields {
    ($($(#[$doc:meta])* $get:ident $set:ident: $kind:ty = $byte:literal, $shift:literal, $mask:literal;)*) => {
        impl Cell {$(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $get(self) -> $kind {
                (self.bits[$byte] >> $shift & $mask).into()
            }

            #[inline(always)]
            pub(crate) fn $set(&mut self, value: $kind) {
                let others = self.bits[$byte] & !($mask << $shift);
                self.bits[$byte] = others | (value as u8 & $mask) << $shift;
            }
        )*}
    };
}

fields! {
    kind set_kind: Kind = 0, 0, 7;
    /// The side that its furniture is on.
    facing set_facing: usize = 0, 3, 3;
    /// Who controls it.
    faction set_faction: u8 = 0, 5, 7;
    feature set_feature: Feature = 1, 0, 15;
    /// From 0 to 15.
    fog set_fog: u8 = 1, 4, 15;
    /// Which of its plot's rooms it is in, or which of its doors it is.
    slot set_slot: usize = 2, 0, 31;
    zone set_zone: Zone = 2, 5, 7;
}

impl Cell {
    #[inline(always)]
    pub(crate) fn is_wall(self) -> bool {
        self.bits[0] & 7 == Kind::Wall as u8
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> &'static Finish {
        FINISHES.get(usize::from(self.decor)).unwrap_or(&FINISHES[0])
    }
}

impl Feature {
    pub(crate) fn is_furniture(self) -> bool {
        self as u8 >= Self::Bed as u8
    }
}
