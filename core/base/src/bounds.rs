use bytemuck::{Pod, Zeroable};

use crate::{Vec3, math};

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box that holds nothing, from which [`Bounds::including`] can grow one.
    pub const EMPTY: Self = Self::new(Vec3::splat(f32::MAX), Vec3::splat(f32::MIN));
    /// The origin alone.
    pub const POINT: Self = Self::new(Vec3::ZERO, Vec3::ZERO);

    /// A box from its corners.
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    /// The smallest box that holds this one and `point`.
    #[inline]
    pub fn including(self, point: Vec3) -> Self {
        Self::new(self.min.zip(point, math::min), self.max.zip(point, math::max))
    }

    /// The same box somewhere else.
    #[inline]
    pub fn moved(self, by: Vec3) -> Self {
        Self::new(self.min + by, self.max + by)
    }

    /// The box with `margin` added on every side.
    #[inline]
    pub fn grown(self, margin: Vec3) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// The middle.
    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The lengths of the sides.
    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// How far the box reaches from the origin, however it is turned about it.
    pub fn reach(self) -> f32 {
        self.min.zip(self.max, |low, high| math::max(low.abs(), high.abs())).length()
    }

    /// Whether the boxes share a point, be it only on their sides.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && self.min.y <= other.max.y
            && self.min.z <= other.max.z
            && self.max.x >= other.min.x
            && self.max.y >= other.min.y
            && self.max.z >= other.min.z
    }
}
