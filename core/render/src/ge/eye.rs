//! The camera, and the matrices that take things to it.

use core::ops::Deref;

use temblor_base::{Vec3, math};

use super::command::{self, Command};
use super::guard::Guard;
use super::list::List;
use crate::Rect;
use crate::sight::{NEAR, Placement, Viewpoint};

/// The middle of the GE's coordinates, in pixels. The view's middle is put there.
pub(super) const MIDDLE: f32 = 2048.0;

/// The camera, ready for a frame.
pub(super) struct Eye {
    viewpoint: Viewpoint,
    pub(super) guard: Guard,
    /// A whole-numbered point by the eye. Matrices work from there, since their floats have too
    /// few bits to hold a place in the level without making it tremble.
    anchor: Vec3,
}

impl Deref for Eye {
    type Target = Viewpoint;

    fn deref(&self) -> &Viewpoint {
        &self.viewpoint
    }
}

impl Eye {
    pub(super) fn new(
        viewpoint @ &Viewpoint { origin, axes, viewport, tangents, .. }: &Viewpoint,
    ) -> Self {
        Self {
            viewpoint: *viewpoint,
            guard: Guard::new(origin, axes, tangents, viewport),
            anchor: origin.map(|value| math::round(value) as f32),
        }
    }

    /// Sets the view and projection matrices, and the viewport.
    pub(super) fn look(&self, list: &mut List<'_>) {
        let Rect { x, y, width, height } = self.viewport;
        let [half_width, half_height] = [width, height].map(|side| f32::from(side) / 2.0);
        let offset = |middle: f32| math::round(16.0 * (MIDDLE - middle)) as u32;
        list.push([
            command::VIEWPORT_SCALE.float(half_width),
            command::VIEWPORT_SCALE.nth(1).float(-half_height),
            command::VIEWPORT_CENTRE.float(MIDDLE),
            command::VIEWPORT_CENTRE.nth(1).float(MIDDLE),
            command::SCREEN_OFFSET.with(offset(f32::from(x) + half_width)),
            command::SCREEN_OFFSET.nth(1).with(offset(f32::from(y) + half_height)),
        ]);
        list.depth_range(1.0, 0.0);

        let view = Placement {
            origin: self.origin,
            axes: [self.axes.right, self.axes.up, self.axes.forward],
            scale: 1.0,
        };
        let [x, y, z] = Placement::WORLD.axes.map(|axis| view.direction_to_model(axis));
        list.matrix(
            command::VIEW_MATRIX,
            [x, y, z, view.to_model(self.anchor)].map(Vec3::to_array).as_flattened(),
        );
        // There is no far plane: z/w goes from −1 at the near one towards 1.
        let [across, down] = self.tangents.map(|tangent| 1.0 / tangent);
        let projection = [
            [across, 0.0, 0.0, 0.0],
            [0.0, down, 0.0, 0.0],
            [0.0, 0.0, 1.0, 1.0],
            [0.0, 0.0, -2.0 * NEAR, 0.0],
        ];
        list.matrix(command::PROJECTION_MATRIX, projection.as_flattened());
    }

    /// Sets the world matrix for vertices that are in units of `scale` in a model's space.
    pub(super) fn place(&self, list: &mut List<'_>, placement: &Placement, scale: Vec3) {
        let [x, y, z] = placement.axes;
        let columns = [x * scale.x, y * scale.y, z * scale.z, placement.origin - self.anchor];
        list.matrix(command::WORLD_MATRIX, columns.map(Vec3::to_array).as_flattened());
    }

    /// The commands that move the world matrix's origin to a point, and leave its axes alone.
    #[inline]
    pub(super) fn shift(&self, origin: Vec3) -> [u32; 4] {
        let element = |value: f32| command::WORLD_MATRIX.nth(1).float(value);
        let [x, y, z] = (origin - self.anchor).to_array().map(element);
        [command::WORLD_MATRIX.with(9), x, y, z]
    }
}

impl List<'_> {
    #[inline]
    pub(super) fn matrix(&mut self, matrix: Command, elements: &[f32]) {
        self.push([matrix.with(0)]);
        for four in elements.chunks_exact(4) {
            self.push([0, 1, 2, 3].map(|index| matrix.nth(1).float(four[index])));
        }
    }

    /// Has depths fill the nearest `part` of the buffer's range, less `bias` steps.
    pub(super) fn depth_range(&mut self, part: f32, bias: f32) {
        let half = 32_767.0 * part;
        self.push([
            command::VIEWPORT_SCALE.nth(2).float(half),
            command::VIEWPORT_CENTRE.nth(2).float(half - bias),
        ]);
    }
}
