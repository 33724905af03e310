use temblor_base::{Angles, Axes, Vec3, math};
use temblor_formats::sprite::Orientation;

use super::Viewpoint;
use crate::Entity;
use crate::cook::{CookedCel, CookedSprite};
use crate::polygon::Corner;

/// A particle's side in units. It grows with distance, so that far ones still show.
#[inline]
pub(crate) fn particle_side(depth: f32) -> f32 {
    0.85 + 0.0042 * depth
}

/// The corners of a sprite's picture, clockwise from the top left, with their texels.
pub(crate) fn sprite_corners(
    sprite: &CookedSprite,
    cel: &CookedCel,
    eye: &Viewpoint,
    entity: &Entity,
) -> [Corner<2>; 4] {
    let (right, up) = directions(sprite.orientation(), eye, entity.origin, entity.angles);
    let scale = entity.scale.factor();
    [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| Corner {
        position: entity.origin + right * (cel.across[x] * scale) + up * (cel.up[y] * scale),
        values: [[0.0, cel.texels[0].into()][x], [0.0, cel.texels[1].into()][y]],
    })
}

/// Which ways are right and up on a sprite.
fn directions(
    orientation: Orientation,
    eye: &Viewpoint,
    origin: Vec3,
    angles: Angles,
) -> (Vec3, Vec3) {
    let upright = |facing: Vec3| (facing.cross(Vec3::UP).normalized(), Vec3::UP);
    let Axes { forward, right, up } =
        if orientation == Orientation::Fixed { angles.axes() } else { eye.axes };
    match orientation {
        Orientation::UprightParallel => upright(forward),
        Orientation::UprightFacing => upright(origin - eye.origin),
        Orientation::Parallel | Orientation::Fixed => (right, up),
        Orientation::ParallelRolled => {
            let (sin, cos) = math::sin_cos(angles.roll);
            (right * cos + up * sin, up * cos - right * sin)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Camera, Rect};

    #[test]
    fn each_orientation_faces_its_own_way() {
        // The eye looks north and 45° down, and the sprite is due east of it.
        let camera = Camera {
            origin: Vec3::ZERO,
            angles: Angles::new(45.0, 90.0, 0.0),
            viewport: Rect::SCREEN,
            tangents: [1.0; 2],
        };
        let (origin, angles) = (Vec3::new(50.0, 0.0, 9.0), Angles::new(0.0, 180.0, 90.0));
        let tenths = |orientation| {
            let (right, up) =
                directions(orientation, &Viewpoint::new(&camera).unwrap(), origin, angles);
            [right, up].map(|axis| axis.to_array().map(|part| math::round(part * 10.0)))
        };
        assert_eq!(tenths(Orientation::UprightParallel), [[10, 0, 0], [0, 0, 10]]);
        assert_eq!(tenths(Orientation::UprightFacing), [[0, -10, 0], [0, 0, 10]]);
        assert_eq!(tenths(Orientation::Parallel), [[10, 0, 0], [0, 7, 7]]);
        assert_eq!(tenths(Orientation::Fixed), [[0, 0, -10], [0, 10, 0]]);
        assert_eq!(tenths(Orientation::ParallelRolled), [[0, 7, 7], [-10, 0, 0]]);
    }
}
