//! From what a player wishes to a velocity.
//!
//! A glancing touch of a wall can turn a difference in the last bit into one of several units. So
//! the few sums here, made once a tick, are rounded just where the original's are.

use temblor_base::{Angles, Vec3, math};
use temblor_formats::protocol::Move;
use temblor_quakec::Entity;
use temblor_shared::SharedVar;

use crate::Var;
use crate::entities::{Body, flag, movetype};
use crate::extras::Extra;
use crate::game::Game;

/// The degrees a second by which a weapon's kick fades.
const KICK_RECOVERY: f32 = 10.0;
/// In the air, a player gains speed in a direction only up to this.
const AIR_SPEED: f32 = 30.0;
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
pub(super) fn less(speed: f32, factors: [f32; 3]) -> f32 {
    (f64::from(speed) - factors.into_iter().map(f64::from).product::<f64>()) as f32
}

/// A move's wish in the world, apart from up and down.
fn wished_velocity(wish: &Move, facing: Angles) -> Vec3 {
    if (wish.forward, wish.side) == (0, 0) {
        return Vec3::ZERO;
    }
    let [forward, right] = bearings(facing);
    forward * wish.forward.into() + right * wish.side.into()
}

impl Game<'_> {
    /// Turns a player's body and changes its velocity (`SV_ClientThink`).
    pub(crate) fn steer(&mut self, player: Entity, wish: &Move) {
        let is_agile = self.extra(player, Extra::TopSpeed) > 0.0
            && self.vm[player].movetype != movetype::NOCLIP;
        let (clock, body) = (&self.state.clock, &mut self.vm[player]);
        if body.movetype == movetype::NONE || is_agile {
            return;
        }
        let (direction, kick) = body.punchangle.direction_and_length();
        body.punchangle = direction * math::max(kick - KICK_RECOVERY * clock.tick, 0.0);
        if body.health <= 0.0 {
            return;
        }
        self.face_the_view(player);

        let body = &mut self.vm[player];
        if body.has(flag::WATER_JUMP) {
            if self.state.clock.exact > body.teleport_time.into() || body.waterlevel == 0.0 {
                body.set(flag::WATER_JUMP, false);
                body.teleport_time = 0.0;
            }
            (body.velocity.x, body.velocity.y) = (body.movedir.x, body.movedir.y);
        } else if body.movetype == movetype::NOCLIP && self.console.vars.is_on(Var::SvAltNoclip) {
            let mut velocity = wished_velocity(wish, body.v_angle);
            velocity.z += 2.0 * f32::from(wish.up);
            self.vm[player].velocity = self.within_top_speed(velocity).0;
        } else if body.waterlevel >= 2.0 && body.movetype != movetype::NOCLIP {
            self.swim(player, wish);
        } else {
            self.run_or_glide(player, *wish);
        }
    }

    /// The body leans into a sidestep, and tilts by a third of the view's pitch.
    fn face_the_view(&mut self, player: Entity) {
        let (most, at_speed) =
            (self.setting(SharedVar::ClRollAngle), self.setting(SharedVar::ClRollSpeed));
        let body = &mut self.vm[player];
        let sideways = body.velocity.dot(bearings(body.angles)[1]);
        let lean = if sideways.abs() < at_speed { sideways.abs() * most / at_speed } else { most };
        body.angles.roll = 4.0 * if sideways < 0.0 { -lean } else { lean };
        if body.fixangle == 0.0 {
            body.angles.pitch = -(body.v_angle.pitch + body.punchangle.x) / 3.0;
            body.angles.yaw = body.v_angle.yaw + body.punchangle.y;
        }
    }

    /// A velocity no faster than `sv_maxspeed`, and its speed.
    fn within_top_speed(&self, velocity: Vec3) -> (Vec3, f32) {
        let (speed, top) = (velocity.length(), self.setting(SharedVar::SvMaxSpeed));
        if speed > top { (velocity * (top / speed), top) } else { (velocity, speed) }
    }

    /// Makes up some of a `shortfall` of speed, at a rate that grows with the speed wished for.
    fn accelerate(&mut self, player: Entity, direction: Vec3, wished: f32, shortfall: f32) {
        if shortfall > 0.0 {
            let gain = self.setting(Var::SvAccelerate) * wished * self.state.clock.tick;
            self.vm[player].velocity += direction * math::min(gain, shortfall);
        }
    }

    fn swim(&mut self, player: Entity, wish: &Move) {
        let mut wished = wished_velocity(wish, self.vm[player].v_angle);
        let is_idle = (wish.forward, wish.side, wish.up) == (0, 0, 0);
        wished.z += if is_idle { -SINKING_SPEED } else { wish.up.into() };
        let (wished, top) = self.within_top_speed(wished);
        let top = (f64::from(top) * SWIM_FACTOR) as f32;

        let speed = self.vm[player].velocity.length();
        let drag = [self.state.clock.tick, speed, self.setting(Var::SvFriction)];
        let slowed = math::max(less(speed, drag), 0.0);
        if speed != 0.0 {
            self.vm[player].velocity *= slowed / speed;
        }
        self.accelerate(player, wished.normalized(), top, top - slowed);
    }

    fn run_or_glide(&mut self, player: Entity, mut wish: Move) {
        let body = &self.vm[player];
        // Nobody backs into the teleporter that they have just left.
        if wish.forward < 0 && self.state.clock.exact < body.teleport_time.into() {
            wish.forward = 0;
        }
        let z = if body.movetype == movetype::WALK { 0.0 } else { wish.up.into() };
        let wished = Vec3 { z, ..wished_velocity(&wish, body.angles) };
        let (direction, (wished, speed)) = (wished.normalized(), self.within_top_speed(wished));
        if body.movetype == movetype::NOCLIP {
            self.vm[player].velocity = wished;
            return;
        }
        let (direction, top) = if body.has(flag::ON_GROUND) {
            self.brake(player);
            (direction, speed)
        } else {
            let (direction, speed) = wished.direction_and_length();
            (direction, math::min(speed, AIR_SPEED))
        };
        self.accelerate(player, direction, speed, top - self.vm[player].velocity.dot(direction));
    }

    /// The ground's friction, which is greater with a drop ahead (`SV_UserFriction`).
    fn brake(&mut self, player: Entity) {
        let body = &self.vm[player];
        let speed = Vec3 { z: 0.0, ..body.velocity }.length();
        if speed == 0.0 {
            return;
        }
        let ahead = body.velocity.map(|along| along / speed * 16.0);
        let toes = body.origin + Vec3 { z: body.bounds.min.z, ..ahead };
        let mut friction = self.setting(Var::SvFriction);
        if self.probe_down(player, toes, 34.0).fraction == 1.0 {
            friction *= self.setting(Var::EdgeFriction);
        }
        let grip = math::max(speed, self.setting(Var::SvStopSpeed));
        let slowed = math::max(less(speed, [self.state.clock.tick, grip, friction]), 0.0);
        self.vm[player].velocity *= slowed / speed;
    }

    /// Sets the pitch that suits the ground ahead, if that rises or falls evenly
    /// (`SV_SetIdealPitch`).
    pub(crate) fn survey_slope(&mut self, player: Entity) {
        const SPACING: f32 = 12.0;
        const DEPTH: f32 = 160.0;
        let body = &self.vm[player];
        if !body.has(flag::ON_GROUND) {
            return;
        }
        let (sin, cos) = math::sin_cos(body.angles.yaw);
        let (mut last_height, mut slope, mut steps) = (None, 0, 0);
        for paces in [3.0, 4.0, 5.0, 6.0, 7.0, 8.0] {
            let ahead = Vec3::new(cos * paces * SPACING, sin * paces * SPACING, body.view_ofs.z);
            let top = body.origin + ahead;
            let floor = self.probe_down(player, top, DEPTH);
            if floor.all_solid || floor.fraction == 1.0 {
                return;
            }
            let height = top.z - floor.fraction * DEPTH;
            let rise = last_height.replace(height).map_or(0, |last: f32| (height - last) as i32);
            if rise != 0 {
                if slope != 0 && rise != slope {
                    return;
                }
                (slope, steps) = (rise, steps + 1);
            }
        }
        if steps != 1 {
            let pitch = 0.0 - slope as f32 * self.setting(Var::SvIdealPitchScale);
            self.vm[player].idealpitch = pitch;
        }
    }
}
