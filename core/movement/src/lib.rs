//! One tick of a player's movement, Quake's or tactical. Internal: programs use `temblor-engine`.
//!
//! [`step`] takes a [`Body`] and the player's [`Move`], and meets the level only through
//! [`Surroundings`]. So a client that runs it on its own moves ends where the server does, to the bit.
//! A server calls its two halves, [`steer`] and [`advance`], as the game's code runs between them.
//!
//! Levels and games lean on the details here, so the order of operations is the original's.
//!
//! It may use `temblor-base` and `temblor-formats`.

#![no_std]
#![forbid(unsafe_code)]

mod body;
mod slide;
mod state;
mod steer;
mod tactical;
mod walk;

use temblor_base::{Bounds, Vec3};
use temblor_formats::bsp::Contents;

pub use body::{Body, Mode, Move, Params, Solidity};
pub use slide::{clip_velocity, slide};
pub use state::State;
pub use steer::steer;
pub use tactical::{CROUCHING, STANDING, ladder_normal};

/// The highest ledge that players and monsters walk up.
pub const STEP_HEIGHT: f32 = 18.0;

/// What stops a trace, besides the level itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacles {
    /// Every other solid entity.
    All,
    /// Doors and the like, but no boxes.
    Brushes,
}

/// How far a box got.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The part of the way that it went; 1 if nothing stopped it.
    pub fraction: f32,
    /// Where it ended.
    pub end: Vec3,
    /// Points out of the surface that stopped it, or is zero.
    pub normal: Vec3,
    /// It began inside something.
    pub starts_solid: bool,
    /// It began inside something and found no way out.
    pub all_solid: bool,
    /// The number of what stopped it or what it began inside, where 0 is the level.
    pub entity: Option<u16>,
    /// Whether that is the level or a brush entity, which alone can be stood on.
    pub is_brush: bool,
}

/// The level, and the game, around one body. What the game does there may change the body.
pub trait Surroundings {
    /// Why the game cannot go on.
    type Error;

    /// Moves a box, given about its origin, until it meets something other than the body.
    fn trace(&self, bounds: Bounds, start: Vec3, end: Vec3, obstacles: Obstacles) -> Hit;

    /// What fills a point.
    fn contents(&self, point: Vec3) -> Contents;

    /// The box of a ladder that reaches into a box.
    fn ladder(&self, bounds: &Bounds) -> Option<Bounds>;

    /// The body has run into an entity. Says whether the body still exists.
    fn touch(&mut self, body: &mut Body, entity: u16) -> Result<bool, Self::Error>;

    /// The body has been put somewhere, and sets off the triggers there.
    fn enter_triggers(&mut self, body: &mut Body) -> Result<(), Self::Error>;

    /// The game's turn in [`step`], between its halves. This is where a jump starts.
    fn think(&mut self, _: &mut Body) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// Moves a body through one tick.
pub fn step<S: Surroundings>(
    body: &mut Body,
    wish: &Move,
    params: &Params,
    surroundings: &mut S,
) -> Result<(), S::Error> {
    body.view_angles = wish.angles;
    steer(body, wish, params, surroundings);
    surroundings.think(body)?;
    limit_velocity(&mut body.origin, &mut body.velocity, params.max_velocity);
    advance(body, body.mode, wish, params, surroundings)
}

/// Carries a body along in some mode, which is its own unless the game has only just changed that
/// (`SV_Physics_Client`).
pub fn advance<S: Surroundings>(
    body: &mut Body,
    mode: Mode,
    wish: &Move,
    params: &Params,
    surroundings: &mut S,
) -> Result<(), S::Error> {
    match mode {
        Mode::Walk if body.is_tactical() => tactical::advance(body, wish, params, surroundings)?,
        Mode::Walk => walk::walk(body, params, surroundings)?,
        Mode::Fly => _ = slide(body, params.tick, surroundings)?,
        Mode::Noclip => body.origin += body.velocity * params.tick,
        Mode::Fixed | Mode::Tossed => {}
    }
    Ok(())
}

/// Keeps each axis of a velocity within a limit, and mends NaNs (`SV_CheckVelocity`).
#[inline]
pub fn limit_velocity(origin: &mut Vec3, velocity: &mut Vec3, limit: f32) {
    let mended = |value: f32| if value.is_nan() { 0.0 } else { value };
    *origin = origin.map(mended);
    *velocity = velocity.map(|speed| temblor_base::math::clamp(mended(speed), -limit, limit));
}

/// Whether a surface is level enough to stand on.
#[inline]
pub fn is_floor(normal: Vec3) -> bool {
    normal.z > 0.7
}

/// Whether something is water, slime or lava. The sky passes for one too.
#[inline]
pub fn is_liquid(contents: Contents) -> bool {
    contents.0 <= Contents::WATER.0
}
