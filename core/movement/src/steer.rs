//! From what a player wishes to a velocity.
//!
//! A glancing touch of a wall can turn a difference in the last bit into one of several units. So
//! the few sums here, made once a tick, are rounded just where the original's are.

use temblor_base::{Angles, Bounds, Vec3, math};

use crate::{Body, Mode, Move, Obstacles, Params, Surroundings};

/// The degrees a second by which a weapon's kick fades.
const KICK_RECOVERY: f32 = 10.0;
/// In the air, a body gains speed in a direction only up to this.
pub(crate) const AIR_SPEED: f32 = 30.0;
/// The speed wished for, downwards, by a swimmer who does nothing.
const SINKING_SPEED: f32 = 60.0;
/// Swimming speed as a part of running speed.
const SWIM_FACTOR: f64 = 0.7;

/// The directions ahead and to the right.
fn bearings(facing: Angles) -> [Vec3; 2] {
    let [(sin_pitch, cos_pitch), (sin_yaw, cos_yaw), (sin_roll, cos_roll)] =
        [facing.pitch, facing.yaw, facing.roll]
            .map(|degrees| libm::sincosf(f64::from(degrees).to_radians() as f32));
    let tilt = sin_roll * sin_pitch;
    [
        Vec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch),
        Vec3::new(
            cos_roll * sin_yaw - tilt * cos_yaw,
            -tilt * sin_yaw - cos_roll * cos_yaw,
            -sin_roll * cos_pitch,
        ),
    ]
}

/// A speed after it has lost the product of some factors.
pub(crate) fn less(speed: f32, factors: [f32; 3]) -> f32 {
    (f64::from(speed) - factors.into_iter().map(f64::from).product::<f64>()) as f32
}

/// A move's wish in the world, apart from up and down.
fn wished_velocity(wish: Vec3, facing: Angles) -> Vec3 {
    if (wish.x, wish.y) == (0.0, 0.0) {
        return Vec3::ZERO;
    }
    let [forward, right] = bearings(facing);
    forward * wish.x + right * wish.y
}

/// Turns a body and changes its velocity (`SV_ClientThink`). A soldier does both as it advances.
pub fn steer(body: &mut Body, wish: &Move, params: &Params, surroundings: &impl Surroundings) {
    if body.mode == Mode::Fixed || (body.top_speed > 0.0 && body.mode != Mode::Noclip) {
        return;
    }
    let (direction, kick) = body.kick.direction_and_length();
    body.kick = direction * math::max(kick - KICK_RECOVERY * params.tick, 0.0);
    if body.is_dead {
        return;
    }
    face_the_view(body, params);

    let wish = wish.speeds;
    if let Some(jump) = body.water_jump {
        if params.time > body.teleport_time.into() || body.water_level == 0.0 {
            (body.water_jump, body.teleport_time) = (None, 0.0);
        }
        (body.velocity.x, body.velocity.y) = (jump.x, jump.y);
    } else if body.mode == Mode::Noclip && params.noclip_follows_view {
        let mut velocity = wished_velocity(wish, body.view_angles);
        velocity.z += 2.0 * wish.z;
        body.velocity = within_top_speed(velocity, params).0;
    } else if body.water_level >= 2.0 && body.mode != Mode::Noclip {
        swim(body, wish, params);
    } else {
        run_or_glide(body, wish, params, surroundings);
    }
}

/// The body leans into a sidestep, and tilts by a third of the view's pitch.
fn face_the_view(body: &mut Body, params: &Params) {
    let (most, at_speed) = (params.roll_angle, params.roll_speed);
    let sideways = body.velocity.dot(bearings(body.angles)[1]);
    let lean = if sideways.abs() < at_speed { sideways.abs() * most / at_speed } else { most };
    body.angles.roll = 4.0 * if sideways < 0.0 { -lean } else { lean };
    if !body.has_forced_angles {
        body.angles.pitch = -(body.view_angles.pitch + body.kick.x) / 3.0;
        body.angles.yaw = body.view_angles.yaw + body.kick.y;
    }
}

/// A velocity no faster than `sv_maxspeed`, and its speed.
fn within_top_speed(velocity: Vec3, params: &Params) -> (Vec3, f32) {
    let (speed, top) = (velocity.length(), params.max_speed);
    if speed > top { (velocity * (top / speed), top) } else { (velocity, speed) }
}

/// Makes up some of a `shortfall` of speed, at a rate that grows with the speed wished for.
pub(crate) fn accelerate(
    body: &mut Body,
    params: &Params,
    direction: Vec3,
    wished: f32,
    shortfall: f32,
) {
    if shortfall > 0.0 {
        let gain = params.acceleration * wished * params.tick;
        body.velocity += direction * math::min(gain, shortfall);
    }
}

fn swim(body: &mut Body, wish: Vec3, params: &Params) {
    let mut wished = wished_velocity(wish, body.view_angles);
    let is_idle = wish == Vec3::ZERO;
    wished.z += if is_idle { -SINKING_SPEED } else { wish.z };
    let (wished, top) = within_top_speed(wished, params);
    let top = (f64::from(top) * SWIM_FACTOR) as f32;

    let speed = body.velocity.length();
    let drag = [params.tick, speed, params.friction];
    let slowed = math::max(less(speed, drag), 0.0);
    if speed != 0.0 {
        body.velocity *= slowed / speed;
    }
    accelerate(body, params, wished.normalized(), top, top - slowed);
}

fn run_or_glide(
    body: &mut Body,
    mut wish: Vec3,
    params: &Params,
    surroundings: &impl Surroundings,
) {
    // Nobody backs into the teleporter that they have just left.
    if wish.x < 0.0 && params.time < body.teleport_time.into() {
        wish.x = 0.0;
    }
    let z = if body.mode == Mode::Walk { 0.0 } else { wish.z };
    let wished = Vec3 { z, ..wished_velocity(wish, body.angles) };
    let (direction, (wished, speed)) = (wished.normalized(), within_top_speed(wished, params));
    if body.mode == Mode::Noclip {
        body.velocity = wished;
        return;
    }
    let (direction, top) = if body.on_ground {
        apply_friction(body, params, surroundings);
        (direction, speed)
    } else {
        let (direction, speed) = wished.direction_and_length();
        (direction, math::min(speed, AIR_SPEED))
    };
    accelerate(body, params, direction, speed, top - body.velocity.dot(direction));
}

/// The ground's friction, which is greater with a drop ahead (`SV_UserFriction`).
fn apply_friction(body: &mut Body, params: &Params, surroundings: &impl Surroundings) {
    let speed = Vec3 { z: 0.0, ..body.velocity }.length();
    if speed == 0.0 {
        return;
    }
    let ahead = body.velocity.map(|along| along / speed * 16.0);
    let toes = body.origin + Vec3 { z: body.bounds.min.z, ..ahead };
    let mut friction = params.friction;
    let below = Vec3 { z: toes.z - 34.0, ..toes };
    if surroundings.trace(Bounds::POINT, toes, below, Obstacles::Brushes).fraction == 1.0 {
        friction *= params.edge_friction;
    }
    let grip = math::max(speed, params.stop_speed);
    let slowed = math::max(less(speed, [params.tick, grip, friction]), 0.0);
    body.velocity *= slowed / speed;
}
