//! A player on foot: gravity, water and stairs.

use temblor_base::{Vec3, math};
use temblor_formats::bsp::Contents;

use crate::slide::{Contact, push, slide, trap};
use crate::steer::less;
use crate::{
    Body, Mode, Obstacles, Params, STEP_HEIGHT, Solidity, Surroundings, is_floor, is_liquid,
};

/// The tick for which levels were made.
const ORIGINAL_TICK: f32 = 1.0 / 72.0;
/// Where a player who is caught on a seam of the hull is tried instead.
const NUDGES: [[i8; 2]; 8] = [[2, 0], [0, 2], [-2, 0], [0, -2], [2, 2], [-2, 2], [2, -2], [-2, -2]];

/// The further of two points' distances along the level axes.
fn level_gap(a: Vec3, b: Vec3) -> f32 {
    math::max((a.x - b.x).abs(), (a.y - b.y).abs())
}

pub(crate) fn walk<S: Surroundings>(
    body: &mut Body,
    params: &Params,
    surroundings: &mut S,
) -> Result<(), S::Error> {
    measure_water(body, surroundings);
    let falls = body.water_level < 2.0 && body.water_jump.is_none();
    let lift = if falls && !body.on_ground { jump_lift(params) } else { 0.0 };
    if falls {
        let loss = [params.gravity, params.tick, 1.0];
        body.velocity.z = less(body.velocity.z, loss);
    }
    free_if_stuck(body, surroundings)?;

    body.velocity.z += lift;
    slide_and_climb(body, params, surroundings)?;
    if body.velocity.z != 0.0 && !body.on_ground {
        body.velocity.z -= lift;
    }
    Ok(())
}

/// Gravity is applied before each move, so a flight is short of the true parabola by half a
/// tick's gain of speed. Moving this much faster upwards gives a longer tick the original's arc.
fn jump_lift(params: &Params) -> f32 {
    0.5 * params.gravity * math::max(params.tick - ORIGINAL_TICK, 0.0)
}

/// Finds how deep a player is in what (`SV_CheckWater`).
fn measure_water(body: &mut Body, surroundings: &impl Surroundings) {
    let origin = body.origin;
    let at = |z: f32| surroundings.contents(Vec3 { z, ..origin });
    let at_feet = at(origin.z + body.bounds.min.z + 1.0);
    let depth = if is_liquid(at_feet) {
        let higher = [origin.z + body.bounds.centre().z, origin.z + body.eye_height].into_iter();
        (1.0 + higher.take_while(|&z| is_liquid(at(z))).count() as f32, at_feet.0 as f32)
    } else {
        (0.0, Contents::EMPTY.0 as f32)
    };
    (body.water_level, body.water_type) = depth;
}

/// Takes a player who is inside something back to the last free place, or to one close by
/// (`SV_CheckStuck`).
fn free_if_stuck<S: Surroundings>(body: &mut Body, surroundings: &mut S) -> Result<(), S::Error> {
    let bounds = body.bounds;
    let is_free = |place| !surroundings.trace(bounds, place, place, Obstacles::All).starts_solid;
    let (origin, last_free) = (body.origin, body.last_free_origin);
    if is_free(origin) {
        body.last_free_origin = origin;
        return Ok(());
    }
    let close_by = (0..9 * STEP_HEIGHT as i16).map(|index| {
        origin + Vec3::from([index / 3 % 3 - 1, index % 3 - 1, index / 9].map(f32::from))
    });
    let mut places = [last_free].into_iter().chain(close_by);
    let Some(place) = places.find(|&place| is_free(place)) else {
        return Ok(());
    };
    body.origin = place;
    surroundings.enter_triggers(body)
}

/// Slides, and if a wall is in the way tries the same move a step higher (`SV_WalkMove`).
pub(crate) fn slide_and_climb<S: Surroundings>(
    body: &mut Body,
    params: &Params,
    surroundings: &mut S,
) -> Result<(), S::Error> {
    let tick = params.tick;
    let (start, velocity, stood) = (body.origin, body.velocity, body.on_ground);
    body.on_ground = false;
    let Some(first_wall) = slide(body, tick, surroundings)?.wall else { return Ok(()) };

    let may_climb = (stood || body.water_level != 0.0)
        && body.mode == Mode::Walk
        && body.water_jump.is_none()
        && params.climbs_steps;
    if !may_climb {
        return Ok(());
    }
    let without_climbing = (body.origin, body.velocity);
    body.origin = start;
    push(body, Vec3::new(0.0, 0.0, STEP_HEIGHT), surroundings)?;

    let level = Vec3 { z: 0.0, ..velocity };
    body.velocity = level;
    let mut contact = slide(body, tick, surroundings)?;
    // Whatever a nudge meets, it is the wall ahead that rubs.
    let wall = contact.wall.filter(|&wall| wall != Vec3::ZERO).unwrap_or(first_wall);
    let is_blocked = contact.floor || contact.wall.is_some();
    if is_blocked && level_gap(start, body.origin) < 1.0 / 32.0 {
        contact = nudge_past(body, level, surroundings)?;
    }
    if contact.wall.is_some() {
        rub_against(body, wall);
    }

    let landing = push(body, Vec3::new(0.0, 0.0, velocity.z * tick - STEP_HEIGHT), surroundings)?;
    if !is_floor(landing.normal) {
        (body.origin, body.velocity) = without_climbing;
    } else if let (Solidity::Brush, Some(ground)) = (body.solidity, landing.entity) {
        body.land_on(ground);
    }
    Ok(())
}

/// Tries a move that got nowhere from a little to each side (`SV_TryUnstick`).
fn nudge_past<S: Surroundings>(
    body: &mut Body,
    velocity: Vec3,
    surroundings: &mut S,
) -> Result<Contact, S::Error> {
    let start = body.origin;
    for [x, y] in NUDGES {
        push(body, Vec3::new(x.into(), y.into(), 0.0), surroundings)?;
        body.velocity = velocity;
        let contact = slide(body, 0.1, surroundings)?;
        if level_gap(start, body.origin) > 4.0 {
            return Ok(contact);
        }
        body.origin = start;
    }
    Ok(trap(body, Contact::default()))
}

/// Slows a player along a wall, the more the more squarely they face it (`SV_WallFriction`).
fn rub_against(body: &mut Body, wall: Vec3) {
    let loss = wall.dot(body.view_angles.axes().forward) + 0.5;
    if loss < 0.0 {
        let along = (body.velocity - wall * wall.dot(body.velocity)) * (1.0 + loss);
        (body.velocity.x, body.velocity.y) = (along.x, along.y);
    }
}
