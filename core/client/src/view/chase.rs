//! The camera that follows the player from behind.

use temblor_base::{Angles, Vec3, math};
use temblor_level::Level;
use temblor_level::collision::{Obstacle, Sweep};

use super::{View, Viewer};
use crate::Var;

/// No level is wider than this.
const FURTHEST: f32 = 16_384.0;
/// The camera keeps this far along its way from a wall, which the near plane would otherwise cut.
const WALL_GAP: f32 = 8.0;

impl View {
    /// Pulls the eye back as far as the walls allow, and turns it to what the player is aiming at
    /// (`Chase_UpdateForDrawing`).
    pub(crate) fn chase(&mut self, viewer: &Viewer<'_>, world: &Level<'_>) {
        if viewer.status.intermission.is_some() {
            return;
        }
        let (eye, axes) = (self.camera.origin, viewer.aim.axes());
        let free_length = |direction: Vec3, length: f32| {
            let sweep = Sweep::line(eye, eye + direction * length);
            Obstacle::Brush(world, 0).trace(Vec3::ZERO, &sweep).fraction * length
        };
        let [back, right, up] = [Var::ChaseBack, Var::ChaseRight, Var::ChaseUp]
            .map(|var| math::clamp(viewer.vars.number(var), -FURTHEST, FURTHEST));
        let offset = Vec3 { z: up, ..axes.right * right - axes.forward * back };
        let (away, wanted) = offset.direction_and_length();
        let offset = away * math::max(free_length(away, wanted + WALL_GAP) - WALL_GAP, 0.0);

        let sight = axes.forward * free_length(axes.forward, FURTHEST) - offset;
        let level = Vec3 { z: 0.0, ..sight }.length();
        let yaw = if level > 0.0 { math::atan2(sight.y, sight.x) } else { viewer.aim.yaw };
        self.camera.origin = eye + offset;
        self.camera.angles = Angles::new(math::atan2(-sight.z, level), yaw, 0.0);
        self.weapon = None;
    }
}
