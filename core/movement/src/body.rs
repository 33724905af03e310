//! What a move starts from.

use temblor_base::{Angles, Bounds, Vec3};

use crate::{Hit, Obstacles, Surroundings};

/// How a body gets about (`movetype`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// It neither moves nor turns.
    Fixed,
    /// On foot, or swimming.
    Walk,
    /// It flies, and slides along what it meets.
    Fly,
    /// It flies through everything.
    Noclip,
    /// It can be steered, but the server moves it as it does a grenade.
    Tossed,
}

/// What a body is to others (`solid`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solidity {
    /// It passes through other boxes, and they through it.
    Intangible,
    /// A box.
    Box,
    /// A brush model.
    Brush,
}

/// The fields of an entity that moving reads and writes, with QuakeC's names where they differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// How it gets about.
    pub mode: Mode,
    /// What it is to others.
    pub solidity: Solidity,
    /// Whether its `health` is 0 or less.
    pub is_dead: bool,
    /// Where it is.
    pub origin: Vec3,
    /// The last place at which it was not stuck (`oldorigin`).
    pub last_free_origin: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Its box, about its origin.
    pub bounds: Bounds,
    /// The eye's height above the origin (`view_ofs_z`).
    pub eye_height: f32,
    /// How its model is turned.
    pub angles: Angles,
    /// Where it looks (`v_angle`).
    pub view_angles: Angles,
    /// Whether the game has just turned it, so that the view must not (`fixangle`).
    pub has_forced_angles: bool,
    /// A weapon's kick (`punchangle`).
    pub kick: Vec3,
    /// Whether it stands on something.
    pub on_ground: bool,
    /// The number of what it last stood on (`groundentity`).
    pub ground: u32,
    /// How deep it is in a liquid: 1 to the feet, 2 to the waist, 3 to the eyes.
    pub water_level: f32,
    /// The contents at its feet (`watertype`).
    pub water_type: f32,
    /// The velocity at which it is jumping out of water, if it is (`movedir`).
    pub water_jump: Option<Vec3>,
    /// Until when it cannot back into a teleporter or hold a ladder, or jumps out of water.
    pub teleport_time: f32,
    /// Above 0 it has tactical movement, and this is its running speed.
    pub top_speed: f32,
    /// The normal of the ladder that a soldier holds, or zero.
    pub ladder: Vec3,
}

impl Body {
    /// Whether it has tactical movement, with crouching and ladders.
    #[inline]
    pub fn is_tactical(&self) -> bool {
        self.top_speed > 0.0 && self.mode == Mode::Walk
    }

    pub(crate) fn land_on(&mut self, ground: u16) {
        (self.on_ground, self.ground) = (true, ground.into());
    }

    /// Moves its box from where it is.
    pub(crate) fn trace_to(
        &self,
        end: Vec3,
        obstacles: Obstacles,
        surroundings: &impl Surroundings,
    ) -> Hit {
        surroundings.trace(self.bounds, self.origin, end, obstacles)
    }
}

/// What a player asks for during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    /// Where they look.
    pub angles: Angles,
    /// The speeds wished for: forwards, rightwards and upwards.
    pub speeds: Vec3,
    /// Whether a soldier wants to crouch.
    pub crouches: bool,
}

/// The time, and the server's variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Params {
    /// When the tick starts.
    pub time: f64,
    /// Its length.
    pub tick: f32,
    /// `sv_gravity`, times the body's own `gravity`.
    pub gravity: f32,
    /// `sv_friction`.
    pub friction: f32,
    /// `edgefriction`.
    pub edge_friction: f32,
    /// `sv_stopspeed`.
    pub stop_speed: f32,
    /// `sv_maxspeed`.
    pub max_speed: f32,
    /// `sv_maxvelocity`.
    pub max_velocity: f32,
    /// `sv_accelerate`.
    pub acceleration: f32,
    /// `cl_rollangle`.
    pub roll_angle: f32,
    /// `cl_rollspeed`.
    pub roll_speed: f32,
    /// The opposite of `sv_nostep`.
    pub climbs_steps: bool,
    /// `sv_altnoclip`.
    pub noclip_follows_view: bool,
}
