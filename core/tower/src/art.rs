//! The names of the pictures and sounds, which the `assets` crate generates, and how rooms are finished.

use temblor_render::{MAX_TILES, Tile};

use crate::floor::stored;

/// Gives each picture as many tiles as it has frames, one after another.
macro_rules! tiles {
    ($($name:ident $frames:literal)*) => {
        /// Each picture's name in `tower/art.wad`, and its frames.
        pub(crate) const PICTURES: &[(&str, u8)] = &[$((stringify!($name), $frames)),*];
        $(pub(crate) const $name: Tile = first_tile(stringify!($name));)*
        const _: () = assert!(0 $(+ $frames)* <= MAX_TILES);
    };
}

const fn first_tile(name: &str) -> Tile {
    let (mut row, mut tile) = (0, 0);
    while !PICTURES[row].0.eq_ignore_ascii_case(name) {
        (row, tile) = (row + 1, tile + PICTURES[row].1);
    }
    Tile(tile)
}

tiles! {
    CONCRETE 1 DADO 1 PAPER 3 TILING 1 BRICK 1 DUCTS 1 OFFICE 1 ROCK 1 FLESH 1 BUNKER 1 CRACKED 1
    SHELVES 1 STALLS 1 BLUEPRINT 1 MOSAIC 1 CURTAIN 1
    LINO 1 PARQUET 1 CHEQUER 1 SLAB 1 GRATE 1 CARPET 1 MUD 1 WATER 4 PLASTER 1 BOARDS 1
    DOOR 1 HATCH 1 LIFT_DOOR 1 LAMP 1 METAL 1 WOOD 1 BLANKET 1 ENAMEL 1 STOVE 1 SCREEN 2 LOCKER 2
    PIPE 2 PANEL 2 POSTER 3 BANNER 5 SIGN 2 BLOOD 1 SCORCH 1
    FUNGUS 1 SPIKE 1 TENDRIL 1 PARCEL 1 BADGE 3 SPECK 4 PROP 15
    STANDING 15 WALKING 15 LEAVING 15 STRIKING 15 SITTING 15 FALLEN 5 NEIGHBOUR 6 WORN 5
    SKITTER 3 LODGER 3 COAT 3 BOILER 3 USHER 3 RAM 3 DOORMAN 3 BATHER 3 MOTH 3 KNOCKER 3 MATRON 3
    FIST 2 CUDGEL 2 CLEAVER 2 PISTOL 2 SHOTGUN 2 NAILER 2 AXE 2 RIFLE 2 THROWN 2
}

stored! {
    /// The frames of [`PROP`].
    Prop { Valve, Console, Papers, Window, Bell, Tree, Statue, Clock, Glass, Cat, Sheet, Stall, Brick, Bottle, Painting, }
}

impl Prop {
    pub(crate) const fn tile(self) -> Tile {
        frame(PROP, self as u8)
    }

    /// Its height in cells.
    pub(crate) fn size(self) -> f32 {
        match self {
            Self::Window
            | Self::Painting
            | Self::Bell
            | Self::Tree
            | Self::Statue
            | Self::Clock => 1.2,
            Self::Cat | Self::Glass => 0.5,
            _ => 0.75,
        }
    }
}

/// A later frame of a picture.
#[inline]
pub(crate) const fn frame(first: Tile, index: u8) -> Tile {
    Tile(first.0.wrapping_add(index))
}

macro_rules! sounds {
    ($($name:ident $file:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Sound { $($name),* }
        /// The name of each within `sound/`.
        pub(crate) const SOUND_FILES: &[&str] = &[$(concat!("tower/", $file, ".wav")),*];
    };
}

sounds! {
    Step "step" Wade "wade" Door "door" Seal "seal" Lift "lift" Swing "swing" Thump "thump"
    Pistol "pistol" Shotgun "shotgun" Nailer "nailer" Click "click" Hurt "hurt" Cry "cry"
    Eat "eat" Drink "drink" Rummage "rummage" Coins "coins" Voice "voice" Reward "reward"
    Squeak "squeak" Groan "groan" Shriek "shriek" Steam "steam" Whisper "whisper" Bellow "bellow"
    Knock "knock" Clang "clang" Smash "smash" Zap "zap" Flutter "flutter"
    Grind "grind" Siren "siren" Rumble "rumble" Hum "hum" Drips "drips" Buzz "buzz" Breath "breath"
}

/// What the mesh pass adds to a room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trim {
    /// Posters, and a heating pipe.
    Homely,
    /// Beams, cables, notices and fuse boxes.
    Public,
    /// Pipes upon pipes.
    Plant,
    /// Spikes and tendrils.
    Wild,
    /// Washing, or dust sheets.
    Sheets,
    /// Barrows.
    Stalls,
    /// Pot plants that have got out.
    Grove,
    Bare,
}

/// The surfaces of a cell.
pub(crate) struct Finish {
    pub(crate) wall: Tile,
    pub(crate) floor: Tile,
    pub(crate) ceiling: Tile,
    pub(crate) trim: Trim,
}

macro_rules! finishes {
    ($($name:ident $wall:expr, $floor:ident $ceiling:ident $trim:ident;)*) => {
        /// A row of [`FINISHES`].
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Decor { $($name),* }
        pub(crate) const FINISHES: &[Finish] =
            &[$(Finish { wall: $wall, floor: $floor, ceiling: $ceiling, trim: Trim::$trim }),*];
    };
}

finishes! {
    Bare CONCRETE, SLAB SLAB Public;
    Corridor DADO, LINO PLASTER Public;
    Parlour PAPER, PARQUET PLASTER Homely;
    Bedroom frame(PAPER, 1), PARQUET PLASTER Homely;
    Nursery frame(PAPER, 2), LINO PLASTER Homely;
    Washroom TILING, CHEQUER PLASTER Homely;
    Lobby DADO, CHEQUER PLASTER Public;
    Sewer BRICK, SLAB BRICK Plant;
    Plant DUCTS, GRATE SLAB Plant;
    Office OFFICE, CARPET BOARDS Public;
    Cave ROCK, MUD ROCK Wild;
    Gullet FLESH, MUD FLESH Wild;
    Bunker BUNKER, SLAB CONCRETE Plant;
    Car METAL, GRATE METAL Homely;
    Ruin CRACKED, SLAB CRACKED Wild;
    Gallery MOSAIC, CHEQUER BOARDS Bare;
    Cistern CONCRETE, GRATE BRICK Plant;
    Cellar BRICK, MUD BOARDS Bare;
    Flesh FLESH, FLESH FLESH Wild;
    Market STALLS, LINO PLASTER Stalls;
    Inked BLUEPRINT, BLUEPRINT BLUEPRINT Bare;
    Blank ENAMEL, ENAMEL ENAMEL Bare;
    Laundry TILING, GRATE DUCTS Sheets;
    Baths MOSAIC, CHEQUER PLASTER Bare;
    Arcade STALLS, CHEQUER CURTAIN Stalls;
    Stacks SHELVES, PARQUET BOARDS Bare;
    Ward DADO, FLESH FLESH Sheets;
    Drafting BLUEPRINT, PARQUET ENAMEL Public;
    Salon frame(PAPER, 1), PARQUET PLASTER Grove;
    Theatre CURTAIN, BLANKET WOOD Bare;
    Cloakroom WOOD, CARPET PLASTER Bare;
}
