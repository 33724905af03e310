//! Where the eye is, and where a model is.

use temblor_base::{Angles, Axes, Vec3, math};
use temblor_level::visibility::Frustum;

use crate::{Camera, Entity, Light, MAX_LIGHTS, Rect};

/// No model nearer than this is drawn.
pub(crate) const NEAR: f32 = 4.0;
/// The limits of the tangent of half the view's angle.
const TANGENTS: [f32; 2] = [0.02, 20.0];

/// A camera that has been checked.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint {
    pub(crate) origin: Vec3,
    pub(crate) axes: Axes,
    pub(crate) viewport: Rect,
    pub(crate) tangents: [f32; 2],
    pub(crate) frustum: Frustum,
}

impl Viewpoint {
    /// `None` if the camera is nowhere, or its view is off the screen.
    pub(crate) fn new(camera: &Camera) -> Option<Self> {
        let (origin, axes, viewport) =
            (camera.origin, camera.angles.axes(), camera.viewport.on_screen()?);
        let tangents =
            camera.tangents.map(|tangent| math::clamp(tangent, TANGENTS[0], TANGENTS[1]));
        let is_sound = is_placed(origin) && axes.up.is_finite() && axes.forward.is_finite();
        is_sound.then(|| Self {
            origin,
            axes,
            viewport,
            tangents,
            frustum: Frustum::new(origin, &axes, tangents),
        })
    }

    /// How far ahead a point is.
    #[inline]
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        self.axes.forward.dot(point - self.origin)
    }
}

/// Where a model's space is in the world.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) origin: Vec3,
    /// The directions of its x, y and z.
    pub(crate) axes: [Vec3; 3],
    /// The length in the world of one of its units.
    pub(crate) scale: f32,
}

impl Placement {
    pub(crate) const WORLD: Self = Self {
        origin: Vec3::ZERO,
        axes: [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), Vec3::UP],
        scale: 1.0,
    };

    pub(crate) fn new(origin: Vec3, angles: Angles) -> Self {
        if angles == Angles::ZERO {
            return Self { origin, ..Self::WORLD };
        }
        let Axes { forward, right, up } = angles.axes();
        Self { origin, axes: [forward, -right, up], scale: 1.0 }
    }

    /// That of an entity whose model is a brush.
    pub(crate) fn of_brush(entity: &Entity) -> Self {
        Self { scale: entity.scale.factor(), ..Self::new(entity.origin, entity.angles) }
    }

    #[inline]
    pub(crate) fn to_world(self, point: Vec3) -> Vec3 {
        let point = point * self.scale;
        self.origin + self.axes[0] * point.x + self.axes[1] * point.y + self.axes[2] * point.z
    }

    #[inline]
    pub(crate) fn to_model(self, point: Vec3) -> Vec3 {
        let point = self.direction_to_model(point - self.origin);
        if self.scale == 1.0 { point } else { point * (1.0 / self.scale) }
    }

    #[inline]
    pub(crate) fn direction_to_world(self, direction: Vec3) -> Vec3 {
        Self { origin: Vec3::ZERO, scale: 1.0, ..self }.to_world(direction)
    }

    pub(crate) fn lights_in_model(&self, lights: &[Light]) -> impl Iterator<Item = Light> {
        let moved = |light: &Light| Light { origin: self.to_model(light.origin), ..*light };
        lights.iter().take(MAX_LIGHTS).map(moved)
    }

    #[inline]
    pub(crate) fn direction_to_model(self, direction: Vec3) -> Vec3 {
        self.axes.map(|axis| axis.dot(direction)).into()
    }
}

/// Whether a point is near enough to the level to be drawn.
pub(super) fn is_placed(point: Vec3) -> bool {
    point.dot(point) < 1e12
}
