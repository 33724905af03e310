//! All that a server and its clients tell each other, in live play and in demos. Internal: programs
//! use `temblor-engine`.
//!
//! A message is a value with fields that are wide enough for any protocol. A [`Protocol`] says how
//! it is turned into bytes: [`ServerMessage::write`] and [`Reader`] do that for what a server says,
//! and [`ClientMessage::write`] and [`ClientReader`] for what a client says.
//!
//! It may use only `temblor-base`.

#![no_std]
#![forbid(unsafe_code)]

mod blend;
mod client;
mod comment;
pub mod delta;
mod edition;
mod message;
mod read;
mod state;
mod version;
mod write;

pub use blend::{Alpha, BlendMode, Blending};
pub use client::ClientReader;
pub use edition::Edition;
pub use message::{
    Beam, ClientMessage, Impact, Limits, Move, Names, Obstacle, Rules, ServerInfo, ServerMessage,
    Sound, TempEntity,
};
pub use read::{ProtocolError, Reader};
pub use state::{ClientData, EntityState, EntityUpdate, Scale};
pub use version::{Extensions, Protocol, Version};
pub use write::{BufferFull, angle_to_byte, coordinate_to_short};

/// The models, or the sounds, that a level can name in any protocol, counting number 0, which is none.
pub const MAX_NAMES: usize = 2048;
/// The most players in a game.
pub const MAX_PLAYERS: usize = 16;
/// Light styles that a level can set.
pub const MAX_LIGHT_STYLES: usize = 64;
/// The longest run of messages that arrives at once.
pub const MAX_MESSAGE_BYTES: usize = 64_000;

/// Whether one number of a move or a snapshot comes after another, given that they wrap.
pub fn is_after(number: u16, other: u16) -> bool {
    number.wrapping_sub(other) as i16 > 0
}

/// The numbers of the counters that [`ServerMessage::Stat`] sets in a level's course.
pub mod stat {
    /// Secrets in the level.
    pub const TOTAL_SECRETS: u8 = 11;
    /// Monsters in the level.
    pub const TOTAL_MONSTERS: u8 = 12;
    /// Secrets found.
    pub const SECRETS: u8 = 13;
    /// Monsters killed.
    pub const MONSTERS: u8 = 14;
    /// The field of view, in 255ths of the player's choice.
    pub const VIEW_ZOOM: u8 = 21;
    /// While it is not 0, the keys that steer a menu send this impulse and those after it.
    pub const MENU_IMPULSE: u8 = 28;
    /// The degrees by which the view is turned from the player's aim: its pitch, and then its yaw.
    pub const VIEW_TURN: [u8; 2] = [29, 30];
    /// The part of a stick's turning that is held back, as the aim is on a target.
    pub const AIM_DRAG: u8 = 31;
    /// The first that is a game's own.
    pub const FIRST_OWN: usize = 32;
    /// How many there are.
    pub const COUNT: usize = 256;
}

/// The bits of [`EntityUpdate::effects`].
pub mod effect {
    /// A swarm of particles.
    pub const BRIGHT_FIELD: u8 = 1;
    /// A flash in front, for one message.
    pub const MUZZLE_FLASH: u8 = 2;
    /// A large light.
    pub const BRIGHT_LIGHT: u8 = 4;
    /// A small light.
    pub const DIM_LIGHT: u8 = 8;
    /// A blue light, in the 2021 release.
    pub const QUAD_LIGHT: u8 = 16;
    /// A red one.
    pub const PENTAGRAM_LIGHT: u8 = 32;
}

/// The first byte of each message (`svc_*`).
mod code {
    pub(super) const NOP: u8 = 1;
    pub(super) const DISCONNECT: u8 = 2;
    pub(super) const STAT: u8 = 3;
    pub(super) const VERSION: u8 = 4;
    pub(super) const SET_VIEW: u8 = 5;
    pub(super) const SOUND: u8 = 6;
    pub(super) const TIME: u8 = 7;
    pub(super) const PRINT: u8 = 8;
    pub(super) const STUFF_TEXT: u8 = 9;
    pub(super) const SET_ANGLES: u8 = 10;
    pub(super) const SERVER_INFO: u8 = 11;
    pub(super) const LIGHT_STYLE: u8 = 12;
    pub(super) const PLAYER_NAME: u8 = 13;
    pub(super) const PLAYER_FRAGS: u8 = 14;
    pub(super) const CLIENT_DATA: u8 = 15;
    pub(super) const STOP_SOUND: u8 = 16;
    pub(super) const PLAYER_COLORS: u8 = 17;
    pub(super) const PARTICLES: u8 = 18;
    pub(super) const DAMAGE: u8 = 19;
    pub(super) const STATIC_ENTITY: u8 = 20;
    pub(super) const BASELINE: u8 = 22;
    pub(super) const TEMP_ENTITY: u8 = 23;
    pub(super) const PAUSE: u8 = 24;
    pub(super) const SIGNON: u8 = 25;
    pub(super) const CENTER_PRINT: u8 = 26;
    pub(super) const KILLED_MONSTER: u8 = 27;
    pub(super) const FOUND_SECRET: u8 = 28;
    pub(super) const STATIC_SOUND: u8 = 29;
    pub(super) const INTERMISSION: u8 = 30;
    pub(super) const FINALE: u8 = 31;
    pub(super) const MUSIC: u8 = 32;
    pub(super) const SELL_SCREEN: u8 = 33;
    pub(super) const CUTSCENE: u8 = 34;
    // Games write these themselves, in any protocol.
    pub(super) const SKY_BOX: u8 = 37;
    pub(super) const BONUS_FLASH: u8 = 40;
    pub(super) const FOG: u8 = 41;
    pub(super) const ACHIEVEMENT: u8 = 52;
    pub(super) const LOCAL_SOUND: u8 = 56;
    // Protocols 666 and 999.
    pub(super) const WIDE_BASELINE: u8 = 42;
    pub(super) const WIDE_STATIC_ENTITY: u8 = 43;
    pub(super) const WIDE_STATIC_SOUND: u8 = 44;
    // Temblor's extensions.
    /// The entity in two bytes, the blending (0 lit, 1 flat, 2 unlit, 3 added), the opacity, red, green and blue.
    /// It follows each update of a see-through entity, and each message that adds a static one.
    pub(super) const BLEND: u8 = 112;
    /// A stat's index, and its value as a float.
    pub(super) const NUMBER_STAT: u8 = 113;
    /// A stat's index, and its text.
    pub(super) const TEXT_STAT: u8 = 114;
    /// The next level's entities, baselines and static entities, in two bytes each.
    pub(super) const LIMITS: u8 = 115;
    /// `sv_gravity` as a float, and `missionpack`.
    pub(super) const RULES: u8 = 116;
    /// The armour and the five counts of ammunition, in two bytes each.
    pub(super) const COUNTS: u8 = 117;
    /// Its number, its distance from an earlier one, and the steps of `delta` that make it from that.
    pub(super) const SNAPSHOT: u8 = 118;
    /// The guest's entity, its last move that has been run, and a length and that much of a movement's `State`.
    pub(super) const MOTION: u8 = 119;
    /// An `Obstacle` near the guest.
    pub(super) const OBSTACLE: u8 = 120;
    /// A player, and the milliseconds in two bytes.
    pub(super) const PLAYER_PING: u8 = 121;
    /// This bit makes the byte the start of an entity's update.
    pub(super) const ENTITY: u8 = 128;
}

/// Which fields an entity's update holds (`U_*`).
mod update_bit {
    pub(super) const SECOND_BYTE: u32 = 1;
    pub(super) const ORIGIN: [u32; 3] = [1 << 1, 1 << 2, 1 << 3];
    pub(super) const ANGLES: [u32; 3] = [1 << 8, 1 << 4, 1 << 9];
    pub(super) const STEPS: u32 = 1 << 5;
    pub(super) const FRAME: u32 = 1 << 6;
    pub(super) const MODEL: u32 = 1 << 10;
    pub(super) const COLORMAP: u32 = 1 << 11;
    pub(super) const SKIN: u32 = 1 << 12;
    pub(super) const EFFECTS: u32 = 1 << 13;
    pub(super) const WIDE_NUMBER: u32 = 1 << 14;
    pub(super) const ALPHA: u32 = 1 << 16;
    pub(super) const FRAME_HIGH: u32 = 1 << 17;
    pub(super) const MODEL_HIGH: u32 = 1 << 18;
    pub(super) const NEXT_THINK: u32 = 1 << 19;
    pub(super) const SCALE: u32 = 1 << 20;
    /// Those that say what has changed, whichever protocol carries it.
    pub(super) const FIELDS: u32 = 0x3f7e | ALPHA | SCALE;
}

/// Which fields the client's data holds (`SU_*`).
mod data_bit {
    pub(super) const VIEW_HEIGHT: u32 = 1;
    pub(super) const IDEAL_PITCH: u32 = 1 << 1;
    pub(super) const PUNCH: [u32; 3] = [1 << 2, 1 << 3, 1 << 4];
    pub(super) const VELOCITY: [u32; 3] = [1 << 5, 1 << 6, 1 << 7];
    pub(super) const ITEMS: u32 = 1 << 9;
    pub(super) const ON_GROUND: u32 = 1 << 10;
    pub(super) const IN_WATER: u32 = 1 << 11;
    pub(super) const WEAPON_FRAME: u32 = 1 << 12;
    pub(super) const ARMOR: u32 = 1 << 13;
    pub(super) const WEAPON_MODEL: u32 = 1 << 14;
    /// The high bytes of the weapon's model, the armour, the ammunition, the four stocks and the
    /// weapon's frame.
    pub(super) const HIGH_BYTES: [u32; 8] =
        [1 << 16, 1 << 17, 1 << 18, 1 << 19, 1 << 20, 1 << 21, 1 << 22, 1 << 24];
    pub(super) const WEAPON_ALPHA: u32 = 1 << 25;
}

/// In protocols 666 and 999, these bits of an update or of the client's data each add a byte of bits.
const THIRD_BYTE: u32 = 1 << 15;
const FOURTH_BYTE: u32 = 1 << 23;

/// Which fields of a baseline or a static entity are wide or present (`B_*`).
mod state_bit {
    pub(super) const WIDE_MODEL: u8 = 1;
    pub(super) const WIDE_FRAME: u8 = 2;
    pub(super) const ALPHA: u8 = 4;
    pub(super) const SCALE: u8 = 8;
}

/// Which fields a sound holds (`SND_*`).
mod sound_bit {
    pub(super) const VOLUME: u8 = 1;
    pub(super) const ATTENUATION: u8 = 2;
    pub(super) const WIDE_ENTITY: u8 = 8;
    pub(super) const WIDE_SOUND: u8 = 16;
}

/// The temporary entity that is neither an [`Impact`] nor a [`Beam`].
const COLORED_EXPLOSION: u8 = 12;
