//! From points in a model to places on the screen, and back to rays.

use temblor_base::{Bounds, Vec3, math};

use super::Area;
use super::outline::{Point, SUBPIXELS, row_at};
use crate::polygon::{Polygon, cut};
use crate::sight::{NEAR, Placement, Viewpoint};

/// A number that is linear on the screen: its change for a pixel across, its change for a pixel
/// down, and its value in the middle of pixel (0, 0).
pub(super) type Gradient = [f32; 3];

/// The camera in some model's space.
///
/// In *view space* z is the distance ahead, and x and y are scaled so that the view's right and
/// bottom sides are where they equal z.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub(super) eye: Vec3,
    axes: [Vec3; 3],
    /// The ray through a pixel that reaches one unit ahead, as a [`Gradient`] of vectors.
    pub(super) rays: [Vec3; 3],
    pub(super) area: Area,
    /// The pixels that one unit covers from one unit away.
    pub(super) focus: f32,
    /// Half of the view's size and its middle, in subpixels.
    half: [f32; 2],
    middle: [f32; 2],
}

impl Lens {
    pub(super) fn new(viewpoint: &Viewpoint, area: Area) -> Self {
        let (axes, [across, down]) = (viewpoint.axes, viewpoint.tangents);
        let half = area.size().map(|side| side as f32 / 2.0);
        let middle = [0, 1].map(|axis| area.start[axis] as f32 + half[axis]);
        let (right, below) = (axes.right * (across / half[0]), axes.up * (-down / half[1]));
        Self {
            eye: viewpoint.origin,
            axes: [axes.right * (1.0 / across), axes.up * (-1.0 / down), axes.forward],
            rays: [
                right,
                below,
                axes.forward + right * (0.5 - middle[0]) + below * (0.5 - middle[1]),
            ],
            area,
            focus: half[0] / across,
            half: half.map(|pixels| pixels * SUBPIXELS as f32),
            middle: middle.map(|pixels| pixels * SUBPIXELS as f32),
        }
    }

    pub(super) fn in_model(&self, placement: &Placement) -> Self {
        let turned = |vectors: [Vec3; 3], factor: f32| {
            vectors.map(|vector| placement.direction_to_model(vector) * factor)
        };
        Self {
            eye: placement.to_model(self.eye),
            axes: turned(self.axes, placement.scale),
            rays: turned(self.rays, 1.0 / placement.scale),
            focus: self.focus * placement.scale,
            ..*self
        }
    }

    /// A point in view space.
    #[inline]
    pub(super) fn view(&self, point: Vec3) -> Vec3 {
        self.turn(point - self.eye)
    }

    /// A direction in view space.
    #[inline]
    pub(super) fn turn(&self, direction: Vec3) -> Vec3 {
        self.axes.map(|axis| axis.dot(direction)).into()
    }

    /// Where a point that is in view is on the screen, and one over its distance.
    #[inline]
    pub(super) fn project(&self, point: Vec3) -> (Point, f32) {
        let nearness = 1.0 / math::max(point.z, 0.01);
        let along = |axis: usize, offset: f32| {
            math::round(
                self.middle[axis] + self.half[axis] * math::clamp(offset * nearness, -1.0, 1.0),
            )
        };
        ([along(0, point.x), along(1, point.y)], nearness)
    }

    /// A box in view space around one in the model's, with room to spare for rounding.
    pub(super) fn view_bounds(&self, bounds: &Bounds) -> Bounds {
        let half = self.axes.map(|axis| axis.map(f32::abs).dot(bounds.size()) * 0.505 + 0.1);
        Bounds::POINT.grown(half.into()).moved(self.view(bounds.centre()))
    }

    /// The pixels that a model within a box in view space may cover.
    pub(super) fn cover(&self, Bounds { min, max }: &Bounds) -> Area {
        let depths = [math::max(min.z, NEAR), max.z];
        let [start, end] =
            [min, max].map(|corner| depths.map(|z| self.project(Vec3 { z, ..*corner }).0));
        Area {
            start: [0, 1].map(|axis| row_at(start[0][axis].min(start[1][axis]))),
            end: [0, 1].map(|axis| row_at(end[0][axis].max(end[1][axis]))),
        }
    }

    /// Changes x and y in view space so that dividing them by z gives subpixels from the screen's
    /// corner. It is linear, so it serves for directions too.
    pub(super) fn magnify(&self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        Vec3::new(x * self.half[0] + z * self.middle[0], y * self.half[1] + z * self.middle[1], z)
    }

    /// One over the distance of a plane at each pixel.
    pub(super) fn nearness(&self, normal: Vec3, offset: f32) -> Gradient {
        let scale = 1.0 / (offset - normal.dot(self.eye));
        self.rays.map(|ray| normal.dot(ray) * scale)
    }

    /// For the points of a plane with some `nearness`: `axis · point + offset`, over their distance.
    pub(super) fn along(&self, nearness: Gradient, axis: Vec3, offset: f32) -> Gradient {
        let at_eye = axis.dot(self.eye) + offset;
        [0, 1, 2].map(|part| axis.dot(self.rays[part]) + at_eye * nearness[part])
    }
}

/// The sides of the view that a point in view space is beyond, a bit each, with the plane that is
/// `near` ahead.
#[inline]
pub(super) fn beyond(Vec3 { x, y, z }: Vec3, near: f32) -> u32 {
    [z - x, z + x, z - y, z + y, z - near]
        .into_iter()
        .fold(0, |sides, clearance| sides << 1 | clearance.to_bits() >> 31)
}

/// Cuts a polygon in view space down to what is in view.
pub(super) fn clip<const N: usize>(polygon: &mut Polygon<N>, near: f32) {
    let (any, all) = polygon
        .iter()
        .map(|corner| beyond(corner.position, near))
        .fold((0, u32::MAX), |(any, all), sides| (any | sides, all & sides));
    if all != 0 {
        return polygon.clear();
    }
    let planes =
        [(0.0, 0.0, near), (0.0, 1.0, 0.0), (0.0, -1.0, 0.0), (1.0, 0.0, 0.0), (-1.0, 0.0, 0.0)];
    for (_, (x, y, offset)) in planes.into_iter().enumerate().filter(|(bit, _)| any >> bit & 1 != 0)
    {
        cut(polygon, |point| point.z + x * point.x + y * point.y - offset);
    }
}
