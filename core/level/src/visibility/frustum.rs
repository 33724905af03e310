use temblor_base::{Axes, Bounds, Vec3, math};
use temblor_formats::bsp::ShortBounds;

/// The sides of a [`Frustum`] that something may still cross, one bit each. What is inside a box
/// need not be tested against the sides that the box is clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClipFlags(u8);

impl ClipFlags {
    /// Nothing is known yet.
    pub const ALL: Self = Self(0b1111);
    /// Wholly in view.
    pub const NONE: Self = Self(0);
}

#[derive(Clone, Copy)]
struct Side {
    /// Points inwards.
    normal: Vec3,
    /// The normal with each component made positive.
    spread: Vec3,
    offset: f32,
}

impl Side {
    #[inline(always)]
    fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// The pyramid of space that is in view.
#[derive(Clone, Copy)]
pub struct Frustum {
    sides: [Side; 4],
}

impl Frustum {
    /// The view from `eye`, given the tangents of half its width and height.
    pub fn new(eye: Vec3, axes: &Axes, [across, down]: [f32; 2]) -> Self {
        let side = |inwards: Vec3, tangent: f32| {
            let normal =
                (inwards + axes.forward * tangent) * (1.0 / math::sqrt(1.0 + tangent * tangent));
            Side { normal, spread: normal.map(f32::abs), offset: normal.dot(eye) }
        };
        Self {
            sides: [
                side(axes.right, across),
                side(-axes.right, across),
                side(axes.up, down),
                side(-axes.up, down),
            ],
        }
    }

    /// The sides among `flags` that a box crosses, or `None` if it is wholly beyond one.
    #[inline(always)]
    pub(crate) fn clip_box(&self, bounds: &ShortBounds, flags: ClipFlags) -> Option<ClipFlags> {
        let [min, max] = [bounds.min, bounds.max].map(|corner| corner.map(i32::from));
        let vector = |whole: [i32; 3]| Vec3::from(whole.map(|units| units as f32));
        // Twice the middle, and twice the half of the size.
        let sum = vector([0, 1, 2].map(|axis| max[axis] + min[axis]));
        let size = vector([0, 1, 2].map(|axis| max[axis] - min[axis]));
        self.clip(flags, |side| (side.normal.dot(sum) - 2.0 * side.offset, side.spread.dot(size)))
    }

    /// As [`Frustum::clip_box`], for a box that need not be in whole units.
    #[inline]
    pub fn clip_bounds(&self, bounds: &Bounds, flags: ClipFlags) -> Option<ClipFlags> {
        let (centre, half) = (bounds.centre(), bounds.size() * 0.5);
        self.clip(flags, |side| (side.distance(centre), side.spread.dot(half)))
    }

    /// The sides among `flags` that a sphere crosses, or `None` if it is wholly beyond one.
    #[inline]
    pub fn clip_sphere(&self, centre: Vec3, radius: f32, flags: ClipFlags) -> Option<ClipFlags> {
        self.clip(flags, |side| (side.distance(centre), radius))
    }

    /// `measure` says how far inside a side a shape's middle is, and how far the shape reaches.
    #[inline(always)]
    fn clip(
        &self,
        mut flags: ClipFlags,
        measure: impl Fn(&Side) -> (f32, f32),
    ) -> Option<ClipFlags> {
        for (bit, side) in self.sides.iter().enumerate() {
            if flags.0 & (1 << bit) != 0 {
                let (distance, reach) = measure(side);
                if distance >= reach {
                    flags.0 &= !(1 << bit);
                } else if distance < -reach {
                    return None;
                }
            }
        }
        Some(flags)
    }
}

#[cfg(test)]
mod tests {
    use temblor_base::Angles;

    use super::*;

    #[test]
    fn a_box_is_inside_across_or_beyond_the_sides() {
        let frustum = Frustum::new(Vec3::ZERO, &Angles::ZERO.axes(), [1.0, 0.5]);
        let at = |x: i16, y: i16| {
            frustum.clip_box(
                &ShortBounds { min: [x - 5, y - 5, -5], max: [x + 5, y + 5, 5] },
                ClipFlags::ALL,
            )
        };
        assert_eq!(at(100, 89), Some(ClipFlags::NONE));
        assert_eq!(at(100, 100), Some(ClipFlags(1)));
        assert_eq!(at(100, 111), None);
        assert_eq!(at(-20, 0), None);
    }
}
