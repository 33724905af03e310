//! The box that a decal's picture falls through.

use temblor_base::{Bounds, Vec3, math};

use super::art::Picture;
use super::{Body, Ground};
use crate::polygon::{Corner, Polygon, cut};

/// The cosine of the angle to the projection within which a face is a floor to it, not a wall.
const SQUARE_ON: f32 = 0.7;
/// The cosine at which a mark has faded away.
const TURNED_AWAY: f32 = -0.5;
/// How far a wall's piece goes past the plane of the hit, in depths of the box.
const OVERLAP: f32 = 0.05;
/// Half of the depth of a flat box, and the least and most that half of its side can be.
const FLAT_DEPTH: f32 = 4.0;
const FLAT_SIDES: core::ops::Range<f32> = 0.25..2048.0;

#[derive(Clone, Copy)]
pub(crate) struct Projector {
    pub(super) centre: Vec3,
    /// Unit vectors across the picture, down it, and out of it.
    axes: [Vec3; 3],
    /// Half of the box's size along each.
    half: Vec3,
    /// Without one, the box has the whole of some other texture.
    picture: Option<Picture>,
}

/// The part of a face that is in a box.
pub(crate) struct Patch<'a> {
    pub(crate) face: usize,
    /// In its body's space, with their places in the texture.
    pub(crate) corners: &'a mut Polygon<2>,
    /// How much of the picture it shows, from 0 to 1.
    pub(crate) strength: f32,
}

impl Projector {
    /// A cube that looks along a surface's normal, with its picture turned by some degrees.
    pub(super) fn mark(
        picture: Picture,
        centre: Vec3,
        normal: Vec3,
        radius: f32,
        turn: f32,
    ) -> Self {
        let other = if normal.z.abs() < SQUARE_ON { Vec3::UP } else { Vec3::new(1.0, 0.0, 0.0) };
        let (level, (sin, cos)) = (normal.cross(other).normalized(), math::sin_cos(turn));
        let across = level * cos + normal.cross(level) * sin;
        let axes = [across, normal.cross(across), normal];
        Self { centre, axes, half: Vec3::splat(radius), picture: Some(picture) }
    }

    /// A flat box for a picture of so many texels, which lie as those of a face's texture do.
    pub(super) fn aligned(
        centre: Vec3,
        normal: Vec3,
        [s, t]: [Vec3; 2],
        [width, height]: [f32; 2],
    ) -> Option<Self> {
        let across = (s - normal * s.dot(normal)).normalized();
        let down = normal.cross(across);
        let down = if down.dot(t) < 0.0 { -down } else { down };
        let half = Vec3::new(0.5 * width / s.dot(across), 0.5 * height / t.dot(down), FLAT_DEPTH);
        let is_sound = [half.x, half.y].iter().all(|side| FLAT_SIDES.contains(side));
        is_sound.then_some(Self { centre, axes: [across, down, normal], half, picture: None })
    }

    /// An upright box that goes `depth` down from a point.
    pub(crate) fn shadow(top: Vec3, radius: f32, depth: f32) -> Self {
        Self {
            centre: top - Vec3::UP * (0.5 * depth),
            axes: Body::WORLD.placement.axes,
            half: Vec3::new(radius, radius, 0.5 * depth),
            picture: Some(Picture::Shadow),
        }
    }

    /// A sphere around it.
    pub(crate) fn sphere(&self) -> (Vec3, f32) {
        (self.centre, self.half.length())
    }

    /// Gives `take` each patch of a body that shows some of the picture.
    pub(crate) fn cast(&self, ground: &Ground<'_>, body: &Body, take: &mut dyn FnMut(Patch<'_>)) {
        let placement = &body.placement;
        let local = match body.submodel {
            0 => *self,
            _ => Self {
                centre: placement.to_model(self.centre),
                axes: self.axes.map(|axis| placement.direction_to_model(axis)),
                ..*self
            },
        };
        let spokes = [0, 1, 2].map(|axis| local.axes[axis] * local.half[axis]);
        let reach = spokes.iter().fold(Vec3::ZERO, |sum, spoke| sum + spoke.map(f32::abs));
        let bounds = Bounds::new(local.centre - reach, local.centre + reach);
        let gauges = [0, 1, 2].map(|axis| local.axes[axis] * (1.0 / local.half[axis]));
        ground.faces_in(body.submodel, &bounds, &mut |index| {
            let face = &ground.level.faces[index];
            let (normal, height) = ground.facing(face, local.centre);
            let Some(orientation) =
                local.orientation(normal, height).filter(|_| ground.is_wall(index))
            else {
                return;
            };
            let [across, down] =
                [0, 1].map(|axis| gauges[axis] - gauges[2] * orientation.unfolding[axis]);
            let mut boxed = Polygon::<0>::new();
            let corners = ground.level.face_vertices(face).map(|corner| {
                let position =
                    [across, down, gauges[2]].map(|axis| axis.dot(corner - local.centre));
                Corner { position: position.into(), values: [] }
            });
            if !clip(&mut boxed, corners, orientation.depths) {
                return;
            }
            let mut corners = Polygon::new();
            corners.extend(boxed.iter().map(|&Corner { position: Vec3 { x, y, z }, .. }| Corner {
                position: local.centre
                    + spokes[0] * (x + z * orientation.unfolding[0])
                    + spokes[1] * (y + z * orientation.unfolding[1])
                    + spokes[2] * z,
                values: local.picture.map_or([x, y].map(|it| 0.5 + 0.5 * it), |it| it.texel(x, y)),
            }));
            take(Patch { face: index, corners: &mut corners, strength: orientation.strength });
        });
    }

    /// How the picture lies on a face with this normal, which the box's centre is `height` before.
    fn orientation(&self, normal: Vec3, height: f32) -> Option<Orientation> {
        let [across, down, facing] = self.axes.map(|axis| axis.dot(normal));
        if matches!(self.picture, None | Some(Picture::Shadow)) {
            let orientation =
                Orientation { unfolding: [0.0; 2], depths: [-1.0, 1.0], strength: 1.0 };
            return (facing >= SQUARE_ON).then_some(orientation);
        }
        // A wall that looks at the hit rises from its plane, and one that looks away falls from it.
        // Any more of either is round a corner.
        let depths = match facing {
            SQUARE_ON.. => [-1.0, 1.0],
            _ if height > 0.0 => [-OVERLAP, 1.0],
            _ => [-1.0, OVERLAP],
        };
        let strength = math::min((facing - TURNED_AWAY) / (SQUARE_ON - TURNED_AWAY), 1.0);
        (strength > 0.0).then_some(Orientation { unfolding: [across, down], depths, strength })
    }
}

struct Orientation {
    /// How far the picture moves for each step of depth. A face that is side on to the projection
    /// would otherwise show one line of it, drawn out into streaks.
    unfolding: [f32; 2],
    /// The part of the box's depth, from −1 to 1, in which the face shows it.
    depths: [f32; 2],
    strength: f32,
}

/// Fills a polygon with what lies within the box's six planes, and says whether anything does.
#[inline]
fn clip(
    polygon: &mut Polygon<0>,
    corners: impl Iterator<Item = Corner<0>>,
    [far, near]: [f32; 2],
) -> bool {
    let (mut any, mut all) = (0, u32::MAX);
    polygon.extend(corners.inspect(|&Corner { position: Vec3 { x, y, z }, .. }| {
        let clearances = [near - z, z - far, 1.0 - y, 1.0 + y, 1.0 - x, 1.0 + x];
        let beyond = clearances.iter().fold(0, |sides, it| sides << 1 | it.to_bits() >> 31);
        (any, all) = (any | beyond, all & beyond);
    }));
    if all != 0 {
        return false;
    }
    for (side, limit) in [1.0, 1.0, 1.0, 1.0, -far, near].into_iter().enumerate() {
        if any >> side & 1 != 0 {
            let sign = if side % 2 == 0 { 1.0 } else { -1.0 };
            cut(polygon, |point| limit + sign * point[side / 2]);
        }
    }
    polygon.len() >= 3
}
