//! The eye and the weapon, which bob, lean, sway and flinch around the player's entity.

mod chase;
pub(crate) mod lens;
pub(crate) mod tint;

use temblor_base::{Angles, Vec3, math};
use temblor_console::Variables;
use temblor_formats::bsp::Contents;
use temblor_render::{Camera, Entity, Rect};
use temblor_shared::SharedVar;

use crate::Var;
use crate::blend::Animation;
use crate::clock::FrameTime;
use crate::entities::Pose;
use crate::precache::Model;
use crate::status::{Status, item};
use tint::Tints;

/// Keeps the eye off planes, such as the water's surface, which lie at multiples of an eighth.
const NUDGE: Vec3 = Vec3::splat(1.0 / 32.0);
/// The furthest that the eye strays from the player's origin, which keeps it inside the box.
const EYE_RANGE: [Vec3; 2] = [Vec3::new(-14.0, -14.0, -22.0), Vec3::new(14.0, 14.0, 30.0)];
/// How fast the eye follows the feet up a step, and how far it may fall behind.
const CLIMB_SPEED: f32 = 80.0;
const CLIMB_LAG: f32 = 12.0;
const DEAD_ROLL: f32 = 80.0;
const WARP_SECONDS: f32 = 0.6;
const LEAST_WEAPON_LIGHT: u8 = 24;

/// What a frame's view follows from.
pub(crate) struct Viewer<'a> {
    /// The player's entity.
    pub(crate) body: Pose,
    /// Where the player looks.
    pub(crate) aim: Angles,
    pub(crate) weapon: Option<Model>,
    /// Whether the weapon is firing with a flash.
    pub(crate) flashes: bool,
    /// Whether the status bar is the engine's, which the view may end above.
    pub(crate) has_bars: bool,
    pub(crate) status: &'a Status,
    pub(crate) vars: &'a Variables,
}

pub(crate) struct View {
    pub(crate) camera: Camera,
    pub(crate) weapon: Option<Entity>,
    pub(crate) tint: [u8; 4],
    pub(crate) wavers: bool,
    /// Whether the eye is in a liquid.
    pub(crate) is_wet: bool,
    /// How much is left of a teleport's warp, from 1 to 0.
    pub(crate) warp: f32,
    pub(crate) tints: Tints,
    /// How the last blow turned the view, and for how much longer it does.
    kick: Vec3,
    kick_seconds: f32,
    /// The height of the player's origin, with steps smoothed out.
    smooth_height: Option<f32>,
    /// The weapon model's number, and its frames.
    weapon_frames: (u16, Animation),
}

impl View {
    pub(crate) const fn new() -> Self {
        let (origin, angles) = (Vec3::ZERO, Angles::ZERO);
        Self {
            camera: Camera { origin, angles, viewport: Rect::SCREEN, tangents: [1.0; 2] },
            weapon: None,
            tint: [0; 4],
            wavers: false,
            is_wet: false,
            warp: 0.0,
            tints: Tints::NONE,
            kick: Vec3::ZERO,
            kick_seconds: 0.0,
            smooth_height: None,
            weapon_frames: (0, Animation::still(0)),
        }
    }

    pub(crate) fn begin_level(&mut self) {
        self.tints.calm();
        self.warp = 0.0;
        (self.weapon, self.smooth_height, self.kick_seconds, self.weapon_frames.0) =
            (None, None, 0.0, 0);
    }

    /// Flashes the view, and knocks it away from a blow (`V_ParseDamage`).
    pub(crate) fn hurt(
        &mut self,
        [armour, blood]: [u8; 2],
        from: Vec3,
        at: Pose,
        vars: &Variables,
    ) {
        let force = math::max((f32::from(armour) + f32::from(blood)) * 0.5, 10.0);
        self.tints.flash_damage(armour, blood, force);
        let (push, axes) = ((from - at.origin).normalized() * force, at.angles.axes());
        let pitch = push.dot(axes.forward) * vars.number(Var::VKickPitch);
        let roll = push.dot(axes.right) * vars.number(Var::VKickRoll);
        self.kick = Vec3::new(pitch, 0.0, roll).map(within_a_turn);
        self.kick_seconds = vars.number(Var::VKickTime);
    }

    /// Places the eye and the weapon (`V_CalcRefdef`).
    pub(crate) fn place(&mut self, viewer: &Viewer<'_>, frame_time: &FrameTime) {
        let &Viewer { body, aim, status, vars, .. } = viewer;
        self.warp = math::max(self.warp - frame_time.elapsed * (1.0 / WARP_SECONDS), 0.0);
        if status.intermission.is_some() {
            self.warp = 0.0;
            let angles = Vec3::from(body.angles) + sway(1.0, frame_time.time, vars);
            (self.camera.origin, self.camera.angles) = (body.origin, angles.into());
            self.weapon = None;
            return;
        }
        let axes = Angles { roll: body.angles.roll, ..aim }.axes();
        let velocity = status.last_velocity.lerp(status.data.velocity, frame_time.fraction);
        let bob = bob(velocity, frame_time.time, vars);
        let rise = Vec3::UP * (f32::from(status.data.view_height) + bob);
        let feet = self.climb(body.origin, status.data.on_ground, frame_time.elapsed);

        let mut offset = rise + NUDGE;
        if status.players.len() <= 1 {
            offset += axes.forward * vars.number(Var::ScrOfsX)
                + axes.right * vars.number(Var::ScrOfsY)
                + axes.up * vars.number(Var::ScrOfsZ);
        }
        self.camera.origin =
            feet + offset.zip(EYE_RANGE[0], math::max).zip(EYE_RANGE[1], math::min);

        let kick =
            self.kick * math::clamp(self.kick_seconds / vars.number(Var::VKickTime), 0.0, 1.0);
        let mut angles = Vec3::from(aim) + kick;
        angles.z += within_a_turn(lean(velocity.dot(axes.right), vars));
        if status.is_dead() {
            angles.z = DEAD_ROLL;
        }
        let sway = sway(vars.number(Var::VIdleScale), frame_time.time, vars);
        let punch = if vars.is_on(Var::VGunKick) { status.data.punch.into() } else { Vec3::ZERO };
        self.camera.angles = (angles + sway + punch).into();

        let origin = feet + rise + axes.forward * (bob * 0.4) + Vec3::UP * weapon_lift(vars);
        let angles = Angles::new(-(aim.pitch + kick.x + 2.0 * sway.x), aim.yaw, aim.roll - sway.z);
        self.weapon = self.hold(viewer, Pose { origin, angles }, frame_time.time);
    }

    /// Sets the lens and the tint for what the eye is in, then lets `seconds` of flinching pass.
    pub(crate) fn expose(
        &mut self,
        viewer: &Viewer<'_>,
        inside: Contents,
        time: f32,
        seconds: f32,
    ) {
        let &Viewer { status, vars, .. } = viewer;
        self.is_wet = matches!(inside, Contents::WATER | Contents::SLIME | Contents::LAVA);
        self.camera.viewport =
            lens::viewport(vars, viewer.has_bars && status.intermission.is_none());
        // The span renderer bends the picture itself, and so does the GE unless the lens swells.
        self.wavers = self.is_wet && vars.is_on(Var::RWaterWarp);
        let swells = self.wavers && !vars.is_on(Var::RSpan) && !vars.is_on(Var::RRipple);
        self.camera.tangents = lens::tangents(vars, self.camera.viewport, swells.then_some(time));
        self.tint = self.tints.blend(inside, status, vars.number(Var::GlCshiftPercent));
        self.tints.fade(seconds);
        if !status.paused {
            self.kick_seconds = math::max(self.kick_seconds - seconds, 0.0);
        }
    }

    /// Where the player's origin would be if steps were ramps.
    fn climb(&mut self, origin: Vec3, on_ground: bool, seconds: f32) -> Vec3 {
        let z = match self.smooth_height {
            Some(last) if on_ground => {
                math::clamp(last + seconds * CLIMB_SPEED, origin.z - CLIMB_LAG, origin.z)
            }
            _ => origin.z,
        };
        self.smooth_height = Some(z);
        Vec3 { z, ..origin }
    }

    fn hold(&mut self, viewer: &Viewer<'_>, pose: Pose, time: f32) -> Option<Entity> {
        let &Viewer { status, vars, .. } = viewer;
        let (number, frames) = &mut self.weapon_frames;
        if core::mem::replace(number, status.data.weapon_model) != *number {
            *frames = Animation::still(status.data.weapon_frame);
        }
        frames.show(status.data.weapon_frame, time);
        if viewer.flashes {
            frames.flash();
        }
        let wanted = vars.is_on(Var::RDrawViewModel) && vars.is_on(Var::RDrawEntities);
        let visible = wanted && !status.is_dead() && !status.has(item::INVISIBILITY);
        let model = viewer.weapon.filter(|model| visible && model.is_alias)?;
        let mut weapon = Entity::new(model.id, pose.origin, pose.angles);
        weapon.least_light = LEAST_WEAPON_LIGHT;
        frames.pose(&mut weapon, time, vars.is_on(Var::RLerpModels));
        Some(weapon)
    }
}

/// Keeps an absurd setting from making an angle infinite.
fn within_a_turn(degrees: f32) -> f32 {
    math::clamp(degrees, -360.0, 360.0)
}

fn sine(radians: f32) -> f32 {
    math::sin_cos(radians.to_degrees()).0
}

/// How far walking has raised the eye (`V_CalcBob`).
fn bob(velocity: Vec3, time: f32, vars: &Variables) -> f32 {
    let cycles = time / vars.number(Var::ClBobCycle);
    let (cycle, rising) = (cycles - cycles as i32 as f32, vars.number(Var::ClBobUp));
    let half_turns =
        if cycle < rising { cycle / rising } else { 1.0 + (cycle - rising) / (1.0 - rising) };
    let size = Vec3 { z: 0.0, ..velocity }.length() * vars.number(Var::ClBob);
    let bob = size * (0.3 + 0.7 * math::sin_cos(half_turns * 180.0).0);
    if bob.is_finite() { math::clamp(bob, -7.0, 4.0) } else { 0.0 }
}

/// The roll that goes with a speed to the right (`V_CalcRoll`).
fn lean(speed: f32, vars: &Variables) -> f32 {
    let full_speed = vars.number(SharedVar::ClRollSpeed);
    let part = if speed.abs() < full_speed { speed / full_speed } else { 1f32.copysign(speed) };
    part * vars.number(SharedVar::ClRollAngle)
}

/// The pitch, yaw and roll of a slow, drunken sway (`V_AddIdle`).
fn sway(scale: f32, time: f32, vars: &Variables) -> Vec3 {
    if scale == 0.0 {
        return Vec3::ZERO;
    }
    let waves = [
        (Var::VIPitchCycle, Var::VIPitchLevel),
        (Var::VIYawCycle, Var::VIYawLevel),
        (Var::VIRollCycle, Var::VIRollLevel),
    ];
    let wave = |(rate, size)| scale * vars.number(size) * sine(time * vars.number(rate));
    Vec3::from(waves.map(wave)).map(within_a_turn)
}

/// How far the original raises the weapon, to keep it clear of the status bar.
fn weapon_lift(vars: &Variables) -> f32 {
    match vars.number(Var::ViewSize) {
        _ if !vars.is_on(Var::RViewModelQuake) => 0.0,
        100.0 => 2.0,
        90.0 | 110.0 => 1.0,
        80.0 => 0.5,
        _ => 0.0,
    }
}
