//! What has holes or no thickness, and so is drawn against the depths: fences, sprites, particles.

use temblor_base::{View, math};
use temblor_formats::picture::CLEAR;
use temblor_formats::sprite::Orientation;

use super::Area;
use super::lens::{Gradient, Lens, beyond};
use super::mapping::{DEPTH_FRACTION, FRACTION, Layout, Linear, Mapping};
use super::outline::{SUBPIXELS, for_each_row};
use super::runs::{Brush, Coat, Paint};
use super::view::{Owner, Scenery, Target};
use super::world::{self, Outline, outwards};
use crate::Entity;
use crate::cook::{CookedSprite, swizzled_offset};
use crate::sight::{NEAR, particle_side, sprite_corners};

/// A sprite that has angles of its own is usually a mark on a wall, and is drawn this much nearer.
const DECAL_NEARNESS: f32 = 1.004;

pub(super) fn draw_fence(
    target: &mut Target<'_>,
    brush: &mut Brush<'_>,
    owner: &Owner<'_>,
    index: usize,
) {
    let (face, lens, mut outline) = (&owner.level.faces[index], &owner.lens, Outline::new());
    outline.clip(lens, owner.level.face_vertices(face), world::NEAR);
    if outline.points.is_empty() {
        return;
    }
    let (normal, offset) = outwards(&owner.level, face);
    let Coat { layout, paint } = brush.coat(owner, index, outline.nearest);
    let cutout = Cutout {
        lens,
        outline: &outline,
        nearness: lens.nearness(normal, offset),
        layout,
        lift: 1.0,
    };
    match paint {
        Paint::Cached(lit) => cutout.draw(target, |s, t| lit.texel(s, t)),
        Paint::Tiled(picture) => cutout.draw(target, |s, t| Paint::tiled(&picture, s, t)),
        Paint::Liquid(_) | Paint::Sky(_) => {}
    }
}

pub(super) fn draw_sprite(
    target: &mut Target<'_>,
    scenery: &Scenery<'_>,
    cache: View<'_>,
    (sprite, entity): (&CookedSprite, &Entity),
    time: f32,
) {
    let (cel, lens) = (sprite.cel(cache, entity.frame, time), &scenery.lens);
    let mut corners =
        sprite_corners(sprite, &cel, scenery.viewpoint, entity).map(|corner| corner.position);
    let (origin, sides) = (corners[0], [corners[1] - corners[0], corners[3] - corners[0]]);
    let normal = sides[1].cross(sides[0]);
    if normal.dot(lens.eye - origin) < 0.0 {
        corners.reverse();
    }
    let mut outline = Outline::new();
    outline.clip(lens, corners.into_iter(), NEAR);
    let axes = [0, 1]
        .map(|axis| sides[axis] * (f32::from(cel.texels[axis]) / sides[axis].dot(sides[axis])))
        .map(|axis| (axis, -axis.dot(origin)));
    let lift = if sprite.orientation() == Orientation::Fixed { DECAL_NEARNESS } else { 1.0 };
    let cutout = Cutout {
        lens,
        outline: &outline,
        nearness: lens.nearness(normal, normal.dot(origin)),
        layout: Layout::within(axes, cel.texels.map(usize::from)),
        lift,
    };
    let (texels, stride) = (cache.get(cel.texture.span()), cel.texture.stride(0));
    let whole = |texel: i32| (texel >> FRACTION) as u16 as usize;
    cutout.draw(target, |s, t| {
        texels.get(swizzled_offset(whole(s), whole(t), stride)).copied().unwrap_or(CLEAR)
    });
}

/// A textured polygon in which index 255 is a hole.
struct Cutout<'a> {
    lens: &'a Lens,
    outline: &'a Outline,
    nearness: Gradient,
    layout: Layout,
    /// What its depths are multiplied by.
    lift: f32,
}

impl Cutout<'_> {
    #[inline]
    fn draw(&self, target: &mut Target<'_>, sample: impl Fn(i32, i32) -> u8) {
        let Some(pixel) = self.outline.points.first().map(|point| point.map(|at| at / SUBPIXELS))
        else {
            return;
        };
        let mapping =
            Mapping::new(self.lens, self.nearness, self.outline.nearest, &self.layout, pixel);
        let plane = Linear::depth(self.nearness.map(|part| part * self.lift), pixel);
        for_each_row(&self.outline.points, |y, columns| {
            let (x, mut depth) = (columns.start, plane.at(columns.start, y));
            let (pixels, depths) = target.row(y, columns);
            let mut depths = depths.iter_mut();
            mapping.walk(pixels, x, y, |stretch, [mut s, mut t], [across, down]| {
                for (pixel, old) in stretch.iter_mut().zip(&mut depths) {
                    let new = (depth >> DEPTH_FRACTION) as u16;
                    if new >= *old
                        && let index = sample(s, t)
                        && index != CLEAR
                    {
                        (*pixel, *old) = (index, new);
                    }
                    (s, t, depth) = (
                        s.wrapping_add(across),
                        t.wrapping_add(down),
                        depth.wrapping_add(plane.across),
                    );
                }
            });
        });
    }
}

/// Each is a square of at least one pixel, and at most an eightieth of the view's width.
pub(super) fn draw_particles(target: &mut Target<'_>, scenery: &Scenery<'_>) {
    let lens = &scenery.lens;
    let (Area { start, end }, largest) = (lens.area, (lens.area.size()[0] as i32 / 80).max(1));
    for particle in scenery.scene.particles {
        let position = lens.view(particle.origin);
        if beyond(position, NEAR) != 0 || !position.z.is_finite() {
            continue;
        }
        let (point, nearness) = lens.project(position);
        let side = math::round(particle_side(position.z) * lens.focus * nearness).clamp(1, largest);
        let [left, top] = point.map(|at| (at - (side - 1) * SUBPIXELS / 2) >> SUBPIXELS.ilog2());
        let (columns, depth) = (
            left.max(start[0]) as usize..(left + side).min(end[0]) as usize,
            math::round(nearness * 65_536.0) as u16,
        );
        for y in top.max(start[1])..(top + side).min(end[1]) {
            let (pixels, depths) = target.row(y as usize, columns.clone());
            for (pixel, old) in pixels.iter_mut().zip(depths).filter(|(_, old)| depth >= **old) {
                (*pixel, *old) = (particle.colour, depth);
            }
        }
    }
}
