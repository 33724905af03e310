//! Flat things in the world: sprites and particles.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Vec3, View};
use temblor_formats::sprite::Orientation;

use super::Frame;
use super::batch::FloatVertex;
use super::command::{Primitive, vertex};
use super::list::List;
use super::palettes::Palette;
use super::state::{Blend, Depth, Sampling, Texel};
use crate::Entity;
use crate::cook::CookedSprite;
use crate::polygon::{Corner, Polygon};
use crate::sight::{NEAR, Placement, particle_side, sprite_corners};

/// A sprite that has angles of its own is usually a mark on a wall, and is drawn this many steps
/// of depth in front of it.
const DECAL_BIAS: f32 = 3.0;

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
    let mut polygon = Polygon::new();
    polygon.extend(sprite_corners(sprite, &cel, frame.eye, entity));
    frame.eye.guard.clip(&mut polygon);
    let Some((vertices, address)) = list.alloc(polygon.len()) else { return };
    for (vertex, &Corner { position, values: texel }) in vertices.iter_mut().zip(&polygon) {
        *vertex = FloatVertex { texel, position };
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
            let (colour, half) =
                (colours[usize::from(particle.colour)], diagonal * particle_side(depth));
            *square = [particle.origin - half, particle.origin + half]
                .map(|position| ColouredVertex { colour, position });
            count += 1;
        }
    }
    list.untextured();
    list.draw_at(Primitive::Sprites, vertex::COLOUR | vertex::FLOAT_POSITION, address, 2 * count);
}
