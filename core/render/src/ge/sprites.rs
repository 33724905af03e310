//! Sprites: flat things in the world.

use temblor_base::{Vec3, View};
use temblor_formats::sprite::Orientation;

use super::Frame;
use super::batch::FloatVertex;
use super::command::Primitive;
use super::list::List;
use super::palettes::Palette;
use super::state::{Blend, Depth, Sampling, Texel};
use crate::Entity;
use crate::cook::CookedSprite;
use crate::polygon::{Corner, Polygon};
use crate::sight::{Placement, sprite_corners};

/// A sprite that has angles of its own is usually a mark on a wall, and is drawn this many steps
/// of depth in front of it.
const DECAL_BIAS: f32 = 3.0;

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
    list.textured(Sampling::Clamped, Texel::Plain);
    list.palette(frame.palette(Palette::Holed));
    list.texture(cel.texture);
    list.texture_scale(cel.texture.size(0).map(|side| 1.0 / side as f32));
    list.holes(true);
    list.depth_range(
        1.0,
        if sprite.orientation() == Orientation::Fixed { DECAL_BIAS } else { 0.0 },
    );
    draw_polygon(list, &polygon);
    list.depth_range(1.0, 0.0);
    list.holes(false);
}

/// Draws a copy of a convex polygon that is within the guard band.
pub(super) fn draw_polygon(list: &mut List<'_>, corners: &[Corner<2>]) {
    if let Some((vertices, address)) = list.alloc(corners.len()) {
        for (vertex, &Corner { position, values: texel }) in vertices.iter_mut().zip(corners) {
            *vertex = FloatVertex { texel, position };
        }
        list.draw_at(Primitive::Fan, FloatVertex::FIELDS, address, corners.len());
    }
}
