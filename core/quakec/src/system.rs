//! The values, globals and fields that the engine and the game both know.
//!
//! Their order is fixed by the checksum in a `progs.dat`, and their names are QuakeC's.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, Bounds, Vec3};
use temblor_formats::progs::{MAX_PARAMETERS, SYSTEM_FIELDS, SYSTEM_GLOBALS};

/// The number of an entity that the machine has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entity(pub u16);

impl Entity {
    /// The level itself, which also stands for no entity.
    pub const WORLD: Self = Self(0);

    /// Its place in a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An entity as the game holds it, which may be any word. [`Vm::resolve`](crate::Vm::resolve)
/// makes an [`Entity`] of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct EntityRef(pub(crate) u32);

impl From<Entity> for EntityRef {
    #[inline]
    fn from(entity: Entity) -> Self {
        Self(entity.0.into())
    }
}

impl PartialEq<Entity> for EntityRef {
    #[inline]
    fn eq(&self, entity: &Entity) -> bool {
        self.0 == entity.0.into()
    }
}

/// A string as the game holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct StringRef(pub(crate) u32);

impl StringRef {
    /// No string. It reads as empty.
    pub const NULL: Self = Self(0);
}

/// A function as the game holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct FunctionRef(pub(crate) u32);

impl FunctionRef {
    /// No function.
    pub const NULL: Self = Self(0);
}

/// The first globals (`globalvars_t`).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
#[expect(missing_docs, reason = "these are QuakeC's own names")]
pub struct Globals {
    null: u32,
    pub(crate) result: [u32; 3],
    pub(crate) arguments: [[u32; 3]; MAX_PARAMETERS],
    /// `self`: the entity that the running code is about.
    pub this: EntityRef,
    pub other: EntityRef,
    pub world: EntityRef,
    pub time: f32,
    pub frametime: f32,
    /// For this many more ticks, everything touches the triggers that it is in.
    pub force_retouch: f32,
    pub mapname: StringRef,
    pub deathmatch: f32,
    pub coop: f32,
    pub teamplay: f32,
    /// Bits that outlast a level: the runes.
    pub serverflags: f32,
    pub total_secrets: f32,
    pub total_monsters: f32,
    pub found_secrets: f32,
    pub killed_monsters: f32,
    /// What a player carries from level to level.
    pub parms: [f32; 16],
    pub v_forward: Vec3,
    pub v_up: Vec3,
    pub v_right: Vec3,
    pub trace_allsolid: f32,
    pub trace_startsolid: f32,
    pub trace_fraction: f32,
    pub trace_endpos: Vec3,
    pub trace_plane_normal: Vec3,
    pub trace_plane_dist: f32,
    pub trace_ent: EntityRef,
    pub trace_inopen: f32,
    pub trace_inwater: f32,
    /// The player to whom `MSG_ONE` writes.
    pub msg_entity: EntityRef,
    pub main: FunctionRef,
    pub start_frame: FunctionRef,
    pub player_pre_think: FunctionRef,
    pub player_post_think: FunctionRef,
    pub client_kill: FunctionRef,
    pub client_connect: FunctionRef,
    pub put_client_in_server: FunctionRef,
    pub client_disconnect: FunctionRef,
    pub set_new_parms: FunctionRef,
    pub set_change_parms: FunctionRef,
}

/// The first fields of an entity (`entvars_t`).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
#[expect(missing_docs, reason = "these are QuakeC's own names")]
pub struct Fields {
    pub modelindex: f32,
    /// `absmin` and `absmax`: the box in the world at the last link, a little enlarged.
    pub reach: Bounds,
    /// A pusher's own clock, which stops while it is blocked.
    pub ltime: f32,
    pub movetype: f32,
    pub solid: f32,
    pub origin: Vec3,
    pub oldorigin: Vec3,
    pub velocity: Vec3,
    pub angles: Angles,
    pub avelocity: Vec3,
    pub punchangle: Vec3,
    pub classname: StringRef,
    pub model: StringRef,
    pub frame: f32,
    pub skin: f32,
    pub effects: f32,
    /// `mins` and `maxs`: the box about the origin.
    pub bounds: Bounds,
    pub size: Vec3,
    pub touch: FunctionRef,
    pub r#use: FunctionRef,
    pub think: FunctionRef,
    pub blocked: FunctionRef,
    pub nextthink: f32,
    pub groundentity: EntityRef,
    pub health: f32,
    pub frags: f32,
    pub weapon: f32,
    pub weaponmodel: StringRef,
    pub weaponframe: f32,
    pub currentammo: f32,
    /// `ammo_shells`, `ammo_nails`, `ammo_rockets` and `ammo_cells`.
    pub ammo: [f32; 4],
    pub items: f32,
    pub takedamage: f32,
    pub chain: EntityRef,
    pub deadflag: f32,
    pub view_ofs: Vec3,
    pub button0: f32,
    pub button1: f32,
    pub button2: f32,
    pub impulse: f32,
    /// Nonzero makes `angles` the player's view.
    pub fixangle: f32,
    /// Where the player looks.
    pub v_angle: Angles,
    pub idealpitch: f32,
    pub netname: StringRef,
    pub enemy: EntityRef,
    pub flags: f32,
    pub colormap: f32,
    pub team: f32,
    pub max_health: f32,
    pub teleport_time: f32,
    pub armortype: f32,
    pub armorvalue: f32,
    /// 0 is dry, 1 to the feet, 2 to the waist, 3 to the eyes.
    pub waterlevel: f32,
    pub watertype: f32,
    pub ideal_yaw: f32,
    pub yaw_speed: f32,
    pub aiment: EntityRef,
    pub goalentity: EntityRef,
    pub spawnflags: f32,
    pub target: StringRef,
    pub targetname: StringRef,
    pub dmg_take: f32,
    pub dmg_save: f32,
    pub dmg_inflictor: EntityRef,
    pub owner: EntityRef,
    pub movedir: Vec3,
    pub message: StringRef,
    pub sounds: f32,
    /// `noise` and `noise1` to `noise3`.
    pub noises: [StringRef; 4],
}

const _: () = assert!(size_of::<Globals>() == SYSTEM_GLOBALS * 4);
const _: () = assert!(size_of::<Fields>() == SYSTEM_FIELDS * 4);
