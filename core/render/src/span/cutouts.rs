//! What has holes or no thickness, and so is drawn against the depths: fences, sprites, particles.

use temblor_base::{View, math};
use temblor_formats::picture::CLEAR;
use temblor_formats::sprite::Orientation;
use temblor_protocol::{BlendMode, Blending};

use super::Area;
use super::fog::Haze;
use super::lens::{Gradient, Lens, beyond};
use super::mapping::{FRACTION, Layout};
use super::masked::{MaskedPolygon, Stipple, Stretch};
use super::outline::SUBPIXELS;
use super::runs::{FaceTexture, Sampler, Texturer, rippled};
use super::scenery::{Owner, Scenery};
use super::target::Target;
use super::world::{self, Outline, outwards};
use crate::Entity;
use crate::cook::{CookedSprite, Texture, swizzled_offset};
use crate::palette::nearest;
use crate::sight::{NEAR, own_time, particle_side, sprite_corners};

/// A sprite that has angles of its own is usually a mark on a wall, and is drawn this much nearer.
const DECAL_NEARNESS: f32 = 1.004;

pub(super) fn fence_outline(owner: &Owner<'_>, index: usize) -> Outline {
    let mut outline = Outline::new();
    outline.clip(&owner.lens, owner.level.face_vertices(&owner.level.faces[index]), world::NEAR);
    outline
}

pub(super) fn draw_fence(
    target: &mut Target<'_>,
    texturer: &mut Texturer<'_>,
    owner: &Owner<'_>,
    index: usize,
) {
    let (face, lens) = (&owner.level.faces[index], &owner.lens);
    let outline = fence_outline(owner, index);
    if outline.points.is_empty() {
        return;
    }
    let (normal, offset) = outwards(&owner.level, face);
    let (waves, scenery) = (texturer.waves, texturer.scenery);
    let material = &owner.materials[usize::from(owner.surfaces[index].material)];
    let blend_mode = scenery.blend_mode(owner, material).unwrap_or(BlendMode::SOLID);
    let polygon = MaskedPolygon {
        lens,
        outline: &outline,
        nearness: lens.nearness(normal, offset),
        lift: 1.0,
        stipple: Stipple::of(blend_mode),
        haze: scenery.haze,
    };
    // A face that is wholly hidden needs no surface.
    let Some(top) = polygon.first_visible_row(target) else { return };
    let FaceTexture { layout, sampler, dye } = texturer.face_texture(owner, index, outline.nearest);
    let flat = scenery
        .dyes
        .filter(|_| blend_mode.blending == Blending::FLAT)
        .map(|dyes| nearest(&scenery.fixed.get(dyes.inverse)[0], blend_mode.colour.map(u32::from)));
    let mut draw = |fill: &dyn Fn(Stretch<'_>)| polygon.draw(target, &layout, top, fill);
    match (&sampler, flat) {
        (&Sampler::Cached(lit), None) => draw(&move |it| it.fill(|s, t| lit.texel(s, t))),
        (&Sampler::Liquid(texels), None) if dye.is_none() => {
            draw(&move |it| it.fill(|s, t| texels[rippled(waves, s, t)]))
        }
        _ => draw(&|it| it.fill(|s, t| flat.unwrap_or_else(|| sampler.texel(dye, waves, s, t)))),
    }
}

/// A sprite's picture, in its place.
pub(super) struct Billboard<'a> {
    lens: &'a Lens,
    pub(super) outline: Outline,
    nearness: Gradient,
    layout: Layout,
    lift: f32,
    haze: Option<Haze<'a>>,
    texture: Texture,
    cache: View<'a>,
}

impl<'a> Billboard<'a> {
    pub(super) fn new(
        scenery: &'a Scenery<'_>,
        cache: View<'a>,
        sprite: &CookedSprite,
        entity: &Entity,
    ) -> Self {
        let time = own_time(scenery.scene, &scenery.table[entity.model], entity);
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
        Self {
            lens,
            outline,
            nearness: lens.nearness(normal, normal.dot(origin)),
            layout: Layout::within(axes, cel.texels.map(usize::from)),
            lift: if sprite.orientation() == Orientation::Fixed { DECAL_NEARNESS } else { 1.0 },
            haze: scenery.haze,
            texture: cel.texture,
            cache,
        }
    }

    pub(super) fn draw(self, target: &mut Target<'_>) {
        let Self { lens, ref outline, nearness, layout, lift, haze, texture, cache } = self;
        let (texels, stride) = (cache.get(texture.span()), texture.stride(0));
        let whole = |texel: i32| (texel >> FRACTION) as u16 as usize;
        let sample = move |s, t| {
            texels.get(swizzled_offset(whole(s), whole(t), stride)).copied().unwrap_or(CLEAR)
        };
        MaskedPolygon { lens, outline, nearness, lift, stipple: Stipple::SOLID, haze }.draw(
            target,
            &layout,
            0,
            &move |stretch| stretch.fill(sample),
        );
    }
}

pub(super) fn draw_particles(target: &mut Target<'_>, scenery: &Scenery<'_>) {
    for_each_particle(scenery, |Area { start, end }, colour, depth| {
        let veiled =
            |haze: Haze<'_>| haze.veiled(colour, haze.thickness(i32::from(depth) << 8, 8), 1, 0);
        let colour = scenery.haze.map_or(colour, veiled);
        for y in start[1]..end[1] {
            let (pixels, depths) = target.row(y as usize, start[0] as usize..end[0] as usize);
            for (pixel, old) in pixels.iter_mut().zip(depths).filter(|(_, old)| depth >= **old) {
                (*pixel, *old) = (colour, depth);
            }
        }
    });
}

/// Gives `take` the pixels, colour and depth of each particle in view. It is a square of at least
/// one pixel, and at most an eightieth of the view's width.
#[inline]
pub(super) fn for_each_particle(scenery: &Scenery<'_>, mut take: impl FnMut(Area, u8, u16)) {
    let lens = &scenery.lens;
    let (Area { start, end }, largest) = (lens.area, (lens.area.size()[0] as i32 / 80).max(1));
    for particle in scenery.scene.particles {
        let position = lens.view(particle.origin);
        if beyond(position, NEAR) != 0 || !position.z.is_finite() {
            continue;
        }
        let (point, nearness) = lens.project(position);
        let side = math::round(particle_side(position.z) * lens.focus * nearness).clamp(1, largest);
        let corner = point.map(|at| (at - (side - 1) * SUBPIXELS / 2) >> SUBPIXELS.ilog2());
        let area = Area {
            start: [0, 1].map(|axis| corner[axis].max(start[axis])),
            end: [0, 1].map(|axis| (corner[axis] + side).min(end[axis])),
        };
        take(area, particle.colour, math::round(nearness * 65_536.0) as u16);
    }
}
