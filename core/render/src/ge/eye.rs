//! The camera, and the matrices that take things to it.

use temblor_base::{Angles, Axes, Vec3, math};
use temblor_world::visibility::Frustum;

use super::command::{self, Command};
use super::guard::Guard;
use super::list::List;
use crate::{Camera, Rect};

/// Nothing nearer than this is drawn.
pub(super) const NEAR: f32 = 4.0;
/// The middle of the GE's coordinates, in pixels. The view's middle is put there.
pub(super) const MIDDLE: f32 = 2048.0;
/// The limits of the tangent of half the view's angle.
const TANGENTS: [f32; 2] = [0.02, 20.0];

/// The camera, ready for a frame.
pub(super) struct Eye {
    pub(super) origin: Vec3,
    pub(super) axes: Axes,
    pub(super) viewport: Rect,
    pub(super) tangents: [f32; 2],
    pub(super) frustum: Frustum,
    pub(super) guard: Guard,
    /// A whole-numbered point by the eye. Matrices work from there, since their floats have too
    /// few bits to hold a place in the level without making it tremble.
    anchor: Vec3,
}

/// Where a model's space is in the world.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) origin: Vec3,
    /// The directions of its x, y and z.
    pub(super) axes: [Vec3; 3],
}

impl Placement {
    pub(super) const WORLD: Self = Self {
        origin: Vec3::ZERO,
        axes: [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), Vec3::UP],
    };

    pub(super) fn new(origin: Vec3, angles: Angles) -> Self {
        if angles == Angles::ZERO {
            return Self { origin, ..Self::WORLD };
        }
        let Axes { forward, right, up } = angles.axes();
        Self { origin, axes: [forward, -right, up] }
    }

    #[inline]
    pub(super) fn to_world(self, point: Vec3) -> Vec3 {
        self.origin + self.axes[0] * point.x + self.axes[1] * point.y + self.axes[2] * point.z
    }

    #[inline]
    pub(super) fn to_model(self, point: Vec3) -> Vec3 {
        self.direction_to_model(point - self.origin)
    }

    #[inline]
    pub(super) fn direction_to_model(self, direction: Vec3) -> Vec3 {
        self.axes.map(|axis| axis.dot(direction)).into()
    }
}

impl Eye {
    /// `None` if the camera is nowhere, or its view is off the screen.
    pub(super) fn new(camera: &Camera) -> Option<Self> {
        let (origin, axes, viewport) =
            (camera.origin, camera.angles.axes(), camera.viewport.on_screen()?);
        let tangents =
            camera.tangents.map(|tangent| math::clamp(tangent, TANGENTS[0], TANGENTS[1]));
        (is_placed(origin) && axes.up.is_finite() && axes.forward.is_finite()).then(|| Self {
            origin,
            axes,
            viewport,
            tangents,
            frustum: Frustum::new(origin, &axes, tangents),
            guard: Guard::new(origin, axes, tangents, viewport),
            anchor: origin.map(|value| math::round(value) as f32),
        })
    }

    /// How far ahead a point is.
    #[inline]
    pub(super) fn depth(&self, point: Vec3) -> f32 {
        self.axes.forward.dot(point - self.origin)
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
}

/// Whether a point is near enough to the level for the GE's arithmetic.
pub(super) fn is_placed(point: Vec3) -> bool {
    point.dot(point) < 1e12
}

impl List<'_> {
    #[inline]
    fn matrix(&mut self, matrix: Command, elements: &[f32]) {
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
