//! Keeps triangles inside the GE's guard band.
//!
//! The GE clips against the near plane only. A triangle with a corner more than 2,048 pixels from
//! the middle of the view is dropped whole, which up close would make walls vanish. That takes a
//! big polygon near the eye, so a sphere around it nearly always shows that it is safe, and only
//! the few others are looked at corner by corner.

use temblor_base::{Axes, Vec3, math};

use super::eye::MIDDLE;
use crate::Rect;
use crate::polygon::{Polygon, cut};
use crate::sight::{NEAR, Placement};

/// How much of the guard band is used. The rest is for rounding.
const USED: f32 = 0.9;

/// The sides of the guard band, and then of the view, that a point is beyond: a bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Outcode(pub(super) u8);

/// What a polygon needs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Clipping {
    Safe,
    Unseen,
    Clip,
}

impl Outcode {
    const BAND: u8 = 0xf;

    #[inline]
    pub(super) fn clipping(corners: impl IntoIterator<Item = Self>) -> Clipping {
        let (any, all) = corners
            .into_iter()
            .fold((0, u8::MAX), |(any, all), Self(sides)| (any | sides, all & sides));
        match (any & Self::BAND, all) {
            (0, _) => Clipping::Safe,
            (_, 0) => Clipping::Clip,
            _ => Clipping::Unseen,
        }
    }
}

/// The guard band, as a pyramid from the eye in some model's space.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    eye: Vec3,
    /// Right and up, each scaled so that the band's side is where it equals forward; and forward.
    axes: [Vec3; 3],
    /// The view's sides as fractions of the band's.
    view: [f32; 2],
    /// A sphere that is in view is safe from this many of its radii ahead.
    safe_radii: f32,
    /// A triangle that is in view is safe if no edge is longer than this.
    pub(super) safe_edge: f32,
}

impl Guard {
    pub(super) fn new(eye: Vec3, axes: Axes, tangents: [f32; 2], viewport: Rect) -> Self {
        let view =
            [viewport.width, viewport.height].map(|side| f32::from(side) / (2.0 * USED * MIDDLE));
        let band = [0, 1].map(|axis| tangents[axis] / view[axis]);
        let slant = tangents.map(|tangent| math::sqrt(1.0 + tangent * tangent));
        let radii = |axis: usize| (band[axis] + 1.0 + slant[axis]) / (band[axis] - tangents[axis]);
        let edge = |axis: usize| NEAR * (band[axis] - tangents[axis]) / slant[axis];
        Self {
            eye,
            axes: [axes.right * (1.0 / band[0]), axes.up * (1.0 / band[1]), axes.forward],
            view,
            safe_radii: math::max(radii(0), radii(1)),
            safe_edge: math::min(edge(0), edge(1)),
        }
    }

    /// The same pyramid in a model's space.
    pub(super) fn in_model(&self, placement: &Placement) -> Self {
        Self {
            eye: placement.to_model(self.eye),
            axes: self.axes.map(|axis| placement.direction_to_model(axis)),
            ..*self
        }
    }

    /// The same pyramid for points that are given in steps from `origin`. Only [`Guard::beyond`]
    /// and [`Guard::clip`] are of use there.
    pub(super) fn in_steps(&self, origin: Vec3, step: Vec3) -> Self {
        let step = step.map(|length| if length.abs() < 1e-6 { 1e-6 } else { length });
        Self {
            eye: (self.eye - origin).zip(step, |a, b| a / b),
            axes: self.axes.map(|axis| axis.zip(step, |a, b| a * b)),
            ..*self
        }
    }

    /// Whether a sphere that reaches into the view stays inside the band.
    #[inline]
    pub(super) fn holds_sphere(&self, centre: Vec3, radius: f32) -> bool {
        self.axes[2].dot(centre - self.eye) >= radius * self.safe_radii
    }

    /// Whether all of a box that is beyond the near plane is inside the band, as a weapon's is.
    pub(super) fn holds_box(&self, centre: Vec3, half_size: Vec3) -> bool {
        let [across, down, ahead] =
            self.axes.map(|axis| (axis.dot(centre - self.eye), axis.map(f32::abs).dot(half_size)));
        math::max(across.0.abs() + across.1, down.0.abs() + down.1)
            <= math::max(NEAR, ahead.0 - ahead.1)
    }

    #[inline]
    pub(super) fn beyond(&self, point: Vec3) -> Outcode {
        let [x, y, ahead] = self.axes.map(|axis| axis.dot(point - self.eye));
        let (right, top) = (ahead * self.view[0], ahead * self.view[1]);
        let clearances =
            [ahead - x, ahead + x, ahead - y, ahead + y, right - x, right + x, top - y, top + y];
        Outcode(
            clearances
                .into_iter()
                .rev()
                .fold(0, |sides, clearance| sides << 1 | clearance.to_bits() >> 31)
                as u8,
        )
    }

    /// Cuts off what is outside the band.
    pub(super) fn clip<const N: usize>(&self, polygon: &mut Polygon<N>) {
        let [right, up, forward] = self.axes;
        for inwards in [forward - right, forward + right, forward - up, forward + up] {
            cut(polygon, |point| inwards.dot(point - self.eye));
        }
    }
}

#[cfg(test)]
mod tests {
    use temblor_base::{Angles, Random};
    use temblor_level::visibility::{ClipFlags, Frustum};

    use super::*;
    use crate::polygon::Corner;

    /// Looks east from the origin, with 240 pixels to a tangent.
    fn guard() -> Guard {
        Guard::new(Vec3::ZERO, Angles::ZERO.axes(), [1.0, 136.0 / 240.0], Rect::SCREEN)
    }

    #[test]
    fn a_floor_that_runs_under_the_eye_is_cut_within_the_band() {
        let corners = [(-500.0, 500.0), (500.0, 500.0), (500.0, -500.0), (-500.0, -500.0)];
        let mut floor: Polygon<2> = corners
            .map(|(x, y)| Corner { position: Vec3::new(x, y, -40.0), values: [x, y] })
            .into_iter()
            .collect();
        assert_eq!(
            Outcode::clipping(floor.iter().map(|corner| guard().beyond(corner.position))),
            Clipping::Clip
        );
        guard().clip(&mut floor);
        assert_eq!(floor.len(), 6);
        for Corner { position, values } in floor {
            assert!(
                position.x > 0.0 && 240.0 * math::max(position.y.abs(), 40.0) / position.x < 2048.0
            );
            assert!((values[0] - position.x).abs() + (values[1] - position.y).abs() < 1e-3);
        }
    }

    #[test]
    fn no_point_of_a_sphere_that_is_held_leaves_the_band() {
        let (mut random, mut held) = (Random::new(9), 0);
        let frustum = Frustum::new(Vec3::ZERO, &Angles::ZERO.axes(), [1.0, 136.0 / 240.0]);
        let mut point = |size: u32| Vec3::ZERO.map(|_| random.below(2 * size) as f32 - size as f32);
        for _ in 0..50_000 {
            let (centre, spoke) = (point(300), point(100));
            if frustum.clip_sphere(centre, spoke.length(), ClipFlags::ALL).is_some()
                && guard().holds_sphere(centre, spoke.length())
            {
                assert_eq!(Outcode::clipping([guard().beyond(centre + spoke)]), Clipping::Safe);
                held += 1;
            }
        }
        assert!(held > 1000);
    }
}
