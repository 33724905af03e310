//! Flat things in the world: sprites and particles.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, Axes, Vec3, View, math};
use temblor_formats::sprite::Orientation;

use super::Frame;
use super::batch::FloatVertex;
use super::command::{Primitive, vertex};
use super::eye::{Eye, NEAR, Placement};
use super::guard::{Corner, Polygon};
use super::list::List;
use super::palettes::Palette;
use super::state::{Blend, Depth, Sampling, Texel};
use crate::Entity;
use crate::cook::CookedSprite;

/// A sprite that has angles of its own is usually a mark on a wall, and is drawn this many steps
/// of depth in front of it.
const DECAL_BIAS: f32 = 3.0;
/// A particle's side in units when it is near, and how much that grows with each unit of distance,
/// so that far ones still show.
const PARTICLE_SIDE: [f32; 2] = [0.85, 0.0042];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ColouredVertex {
    colour: u32,
    position: Vec3,
}

/// Sets what sprites and particles share.
pub(super) fn begin(list: &mut List<'_>, frame: &Frame<'_>) {
    frame.eye.place(list, &Placement::WORLD, Vec3::splat(1.0));
    list.depth(Depth::Write);
    list.blend(Blend::Opaque);
}

pub(super) fn draw(
    list: &mut List<'_>,
    frame: &Frame<'_>,
    cache: View<'_>,
    sprite: &CookedSprite,
    entity: &Entity,
    time: f32,
) {
    let cel = sprite.cel(cache, entity.frame, time);
    let (right, up) = directions(sprite.orientation(), frame.eye, entity.origin, entity.angles);
    let mut polygon = Polygon::new();
    polygon.extend([[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| Corner {
        position: entity.origin + right * cel.across[x] + up * cel.up[y],
        values: [[0.0, cel.texels[0].into()][x], [0.0, cel.texels[1].into()][y], 0.0, 0.0],
    }));
    frame.eye.guard.clip(&mut polygon);
    let Some((vertices, address)) = list.alloc(polygon.len()) else { return };
    for (vertex, &Corner { position, values: [s, t, ..] }) in vertices.iter_mut().zip(&polygon) {
        *vertex = FloatVertex { texel: [s, t], position };
    }
    list.textured(Sampling::Clamped, Texel::Plain);
    list.palette(frame.palette(Palette::Holed));
    list.texture(cel.texture);
    list.texture_scale(cel.texture.size(0).map(|side| 1.0 / side as f32));
    list.holes(true);
    list.depth_range(
        1.0,
        if sprite.orientation() == Orientation::Fixed { DECAL_BIAS } else { 0.0 },
    );
    list.draw_at(Primitive::Fan, FloatVertex::FIELDS, address, polygon.len());
    list.depth_range(1.0, 0.0);
    list.holes(false);
}

/// Which ways are right and up on a sprite.
fn directions(orientation: Orientation, eye: &Eye, origin: Vec3, angles: Angles) -> (Vec3, Vec3) {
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

/// Each particle is a square of two vertices, and all are one draw.
pub(super) fn draw_particles(list: &mut List<'_>, frame: &Frame<'_>) {
    let (eye, particles) = (frame.eye, frame.scene.particles);
    let Some((squares, address)) =
        list.alloc::<[ColouredVertex; 2]>(particles.len().min(usize::from(u16::MAX) / 2))
    else {
        return;
    };
    let (colours, diagonal) =
        (&frame.tables[Palette::Plain as usize], (eye.axes.right - eye.axes.up) * 0.5);
    let mut count = 0;
    for particle in particles {
        let depth = eye.depth(particle.origin);
        if let Some(square) = squares.get_mut(count).filter(|_| depth > NEAR + 0.5) {
            let (colour, half) = (
                colours[usize::from(particle.colour)],
                diagonal * (PARTICLE_SIDE[0] + PARTICLE_SIDE[1] * depth),
            );
            *square = [particle.origin - half, particle.origin + half]
                .map(|position| ColouredVertex { colour, position });
            count += 1;
        }
    }
    list.untextured();
    list.draw_at(Primitive::Sprites, vertex::COLOUR | vertex::FLOAT_POSITION, address, 2 * count);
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
            let (right, up) = directions(orientation, &Eye::new(&camera).unwrap(), origin, angles);
            [right, up].map(|axis| axis.to_array().map(|part| math::round(part * 10.0)))
        };
        assert_eq!(tenths(Orientation::UprightParallel), [[10, 0, 0], [0, 0, 10]]);
        assert_eq!(tenths(Orientation::UprightFacing), [[0, -10, 0], [0, 0, 10]]);
        assert_eq!(tenths(Orientation::Parallel), [[10, 0, 0], [0, 7, 7]]);
        assert_eq!(tenths(Orientation::Fixed), [[0, 0, -10], [0, 10, 0]]);
        assert_eq!(tenths(Orientation::ParallelRolled), [[0, 7, 7], [-10, 0, 0]]);
    }
}
