use bytemuck::{Pod, Zeroable};

use crate::{Vec3, math};

/// An orientation in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Angles {
    /// Positive looks down.
    pub pitch: f32,
    /// Positive turns left; 0 is east.
    pub yaw: f32,
    /// Positive leans right.
    pub roll: f32,
}

/// The three unit directions of an orientation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    /// Straight ahead.
    pub forward: Vec3,
    /// To the right.
    pub right: Vec3,
    /// Overhead.
    pub up: Vec3,
}

impl Axes {
    /// A vector of something that is turned this way, as the world sees it. Its y is to the left.
    #[inline]
    pub fn to_world(&self, own: Vec3) -> Vec3 {
        self.forward * own.x - self.right * own.y + self.up * own.z
    }

    /// Undoes [`Axes::to_world`].
    #[inline]
    pub fn to_own(&self, world: Vec3) -> Vec3 {
        Vec3::new(world.dot(self.forward), -world.dot(self.right), world.dot(self.up))
    }
}

impl Angles {
    /// Level, facing east.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// An orientation from its three angles.
    pub const fn new(pitch: f32, yaw: f32, roll: f32) -> Self {
        Self { pitch, yaw, roll }
    }

    /// The directions that this orientation gives (`AngleVectors`).
    pub fn axes(self) -> Axes {
        let (sin_yaw, cos_yaw) = math::sin_cos(self.yaw);
        let (sin_pitch, cos_pitch) = math::sin_cos(self.pitch);
        let (sin_roll, cos_roll) = math::sin_cos(self.roll);
        let level_right = Vec3::new(sin_yaw, -cos_yaw, 0.0);
        let unrolled_up = Vec3::new(sin_pitch * cos_yaw, sin_pitch * sin_yaw, cos_pitch);
        Axes {
            forward: Vec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch),
            right: level_right * cos_roll - unrolled_up * sin_roll,
            up: unrolled_up * cos_roll + level_right * sin_roll,
        }
    }
}

impl From<Vec3> for Angles {
    fn from(v: Vec3) -> Self {
        Self::new(v.x, v.y, v.z)
    }
}

impl From<Angles> for Vec3 {
    fn from(a: Angles) -> Self {
        Self::new(a.pitch, a.yaw, a.roll)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facing_north_puts_east_on_the_right() {
        let axes = Angles::new(0.0, 90.0, 0.0).axes();
        assert_eq!(axes.forward, Vec3::new(0.0, 1.0, 0.0));
        assert_eq!(axes.right, Vec3::new(1.0, 0.0, 0.0));
        assert_eq!(axes.up, Vec3::UP);
    }

    #[test]
    fn positive_pitch_looks_down_and_positive_roll_lowers_the_right() {
        assert_eq!(Angles::new(90.0, 0.0, 0.0).axes().forward, -Vec3::UP);
        assert_eq!(Angles::new(0.0, 0.0, 90.0).axes().right, -Vec3::UP);
    }
}
