//! Tactical movement, as in a team shooter: crouching and ladders. Players and bots move alike.

use temblor_base::{Bounds, Vec3, math};

use crate::steer::{AIR_SPEED, accelerate};
use crate::walk::{slide_and_climb, walk};
use crate::{Body, Move, Obstacles, Params, Surroundings};

/// A soldier's box, for which a GoldSrc level has a hull.
pub const STANDING: Bounds =
    Bounds::new(Vec3::new(-16.0, -16.0, -36.0), Vec3::new(16.0, 16.0, 36.0));
/// The same in a crouch.
pub const CROUCHING: Bounds =
    Bounds::new(Vec3::new(-16.0, -16.0, -18.0), Vec3::new(16.0, 16.0, 18.0));
/// How far the feet are drawn up in a crouch.
const TUCK: f32 = CROUCHING.min.z - STANDING.min.z;
/// The eye's height above the origin, standing and crouching, and how fast it gets there.
const EYE_HEIGHTS: [f32; 2] = [28.0, 12.0];
const EYE_SPEED: f32 = 180.0;
/// Parts of the top speed.
const CROUCH_PACE: f32 = 0.36;
const CLIMB_PACE: f32 = 0.8;
const SWIM_PACE: f32 = 0.7;

/// Which way a ladder faces someone at a place: along the shorter of its level sides.
pub fn ladder_normal(ladder: Bounds, climber: Vec3) -> Vec3 {
    let (axis, mut normal) = (usize::from(ladder.size().y < ladder.size().x), Vec3::ZERO);
    normal[axis] = if climber[axis] < ladder.centre()[axis] { -1.0 } else { 1.0 };
    normal
}

fn level(vector: Vec3) -> Vec3 {
    Vec3 { z: 0.0, ..vector }
}

/// One tick's move.
pub(crate) fn advance<S: Surroundings>(
    body: &mut Body,
    wish: &Move,
    params: &Params,
    surroundings: &mut S,
) -> Result<(), S::Error> {
    crouch_or_stand(body, wish.crouches, params, surroundings);
    let (top, wish) = (body.top_speed, wish.speeds);
    let (axes, is_low) = (body.view_angles.axes(), body.bounds == CROUCHING);
    let in_space = axes.forward * wish.x + axes.right * wish.y;
    let ladder = ladder_held(body, in_space, params, surroundings);
    body.ladder = ladder.unwrap_or(Vec3::ZERO);
    if let Some(normal) = ladder {
        // What leads into the ladder leads up it, and a little is left to step off the top.
        let (direction, speed) = in_space.direction_and_length();
        let wished = direction * math::min(speed, top * CLIMB_PACE);
        let inwards = -wished.dot(normal);
        let along = level(wished + normal * inwards) - normal * math::max(inwards * 0.25, 0.0);
        let rise = math::clamp(inwards + wished.z, -top * CLIMB_PACE, top * CLIMB_PACE);
        body.velocity = Vec3 { z: rise, ..along };
        return slide_and_climb(body, params, surroundings);
    }
    if body.water_level >= 2.0 {
        gain_speed(
            body,
            params,
            Vec3 { z: in_space.z + wish.z, ..in_space },
            top * SWIM_PACE,
            true,
        );
    } else {
        let (sin, cos) = math::sin_cos(body.view_angles.yaw);
        let wished = Vec3::new(cos * wish.x + sin * wish.y, sin * wish.x - cos * wish.y, 0.0);
        let stands = body.on_ground;
        let pace = if stands && is_low { CROUCH_PACE } else { 1.0 };
        gain_speed(body, params, wished, top * pace, stands);
    }
    // Most of a match is spent standing on the level itself, which nothing moves.
    if body.velocity == Vec3::ZERO
        && body.on_ground
        && body.ground == 0
        && body.origin == body.last_free_origin
    {
        return Ok(());
    }
    walk(body, params, surroundings)
}

/// Turns a wish into velocity. With a `grip`, on the ground or in water, there is friction too.
fn gain_speed(body: &mut Body, params: &Params, wished: Vec3, top: f32, grip: bool) {
    let speed = body.velocity.length();
    if grip && speed > 0.0 {
        let loss = math::max(speed, params.stop_speed) * params.friction * params.tick;
        body.velocity *= math::max(speed - loss, 0.0) / speed;
    }
    let (direction, wished) = wished.direction_and_length();
    let wished = math::min(wished, top);
    let most = if grip { wished } else { math::min(wished, AIR_SPEED) };
    accelerate(body, params, direction, wished, most - body.velocity.dot(direction));
}

/// On the ground the head comes down. In the air the feet come up, which clears higher ledges.
fn crouch_or_stand(
    body: &mut Body,
    wants: bool,
    params: &Params,
    surroundings: &impl Surroundings,
) {
    if wants != (body.bounds == CROUCHING) {
        let bounds = if wants { CROUCHING } else { STANDING };
        let planted = if wants { -TUCK } else { TUCK };
        let rises = if body.on_ground { [planted; 2] } else { [0.0, planted] };
        let fits = |&rise: &f32| {
            let place = Vec3 { z: body.origin.z + rise, ..body.origin };
            wants || !surroundings.trace(bounds, place, place, Obstacles::All).starts_solid
        };
        if let Some(rise) = rises.into_iter().find(fits) {
            body.bounds = bounds;
            body.origin.z += rise;
            body.eye_height -= rise;
        }
    }
    let most = EYE_SPEED * params.tick;
    let is_low = body.bounds == CROUCHING;
    body.eye_height += math::clamp(EYE_HEIGHTS[usize::from(is_low)] - body.eye_height, -most, most);
}

/// The normal of the ladder that a body is on, unless it is walking away, or has let go until its
/// `teleport_time`.
fn ladder_held(
    body: &Body,
    wished: Vec3,
    params: &Params,
    surroundings: &impl Surroundings,
) -> Option<Vec3> {
    let normal = ladder_normal(surroundings.ladder(&body.bounds.moved(body.origin))?, body.origin);
    let leaves = body.on_ground && wished.dot(normal) >= 0.0;
    (!leaves && params.time as f32 >= body.teleport_time).then_some(normal)
}
