//! MDL models: an entity's poses, skin and light.

use temblor_base::{Bounds, Vec3, View, math};

use super::Area;
use super::cells::darkness;
use super::lens::{Lens, beyond};
use super::prepared::ColourMap;
use super::reach::{Reach, bounds_between};
use super::scenery::Scenery;
use super::skin::{DARKNESS_FRACTION, Skin};
use super::strip::{Posed, SHARES, Vertex};
use super::target::Target;
use crate::Entity;
use crate::light::Shades;
use crate::palette::dress;
use crate::sight::{AliasInstance, NEAR, own_time};

/// The most light that falls on all sides of a model, and the most on the side that faces it.
const AMBIENT_LIMIT: f32 = 128.0;
const LIMIT: f32 = 192.0;
/// The least light on any model.
const LEAST_LIGHT: u8 = 5;
/// Each index as itself.
const PLAIN: [u8; 256] = {
    let (mut indices, mut index) = ([0; 256], 0);
    while index < 256 {
        indices[index] = index as u8;
        index += 1;
    }
    indices
};

/// What it takes to draw models.
pub(super) struct ModelPainter<'a> {
    pub(super) scenery: &'a Scenery<'a>,
    pub(super) cache: View<'a>,
    pub(super) shades: &'a Shades,
    pub(super) colour_map: &'a ColourMap,
    pub(super) reaches: &'a mut [Reach],
    pub(super) vertices: &'a mut [Vertex],
}

/// An entity as it stands in this frame.
pub(super) struct PlacedModel<'a> {
    entity: &'a Entity,
    figure: &'a AliasInstance,
    time: f32,
    /// Its two poses, and the second's share.
    poses: ([usize; 2], f32),
    /// In its own space.
    lens: Lens,
    /// In view space.
    bounds: Bounds,
}

impl PlacedModel<'_> {
    /// The pixels that it may cover.
    pub(super) fn area(&self) -> Area {
        self.lens.cover(&self.bounds)
    }
}

impl ModelPainter<'_> {
    pub(super) fn place<'e>(
        &mut self,
        entity: &'e Entity,
        figure: &'e AliasInstance,
    ) -> PlacedModel<'e> {
        let Scenery { scene, table, look, lens, .. } = self.scenery;
        let time = own_time(scene, &table[entity.model], entity);
        let poses = figure.poses(self.cache, entity, time, look.blends_groups);
        let lens = lens.in_model(&AliasInstance::placement(entity));
        let Bounds { min, max } =
            bounds_between(self.reaches, self.cache, (entity.model, figure), poses.0);
        let bounds = Bounds::new(min * entity.scale.factor(), max * entity.scale.factor());
        PlacedModel { entity, figure, time, poses, lens, bounds: lens.view_bounds(&bounds) }
    }

    /// `light` gives what falls on it, unless it is to show its skin as it is. Fog needs `scratch`.
    pub(super) fn draw(
        &mut self,
        target: &mut Target<'_>,
        placed: &PlacedModel<'_>,
        scratch: &mut ColourMap,
        light: impl FnOnce() -> Option<f32>,
    ) {
        let &PlacedModel { entity, figure, poses: (poses, blend), ref lens, .. } = placed;
        let (Bounds { min, max }, cache) = (placed.bounds, self.cache);
        // Many a model that the level's visibility lets through is wholly behind a wall.
        if min.z > NEAR && target.hides(placed.area(), 65_536.0 / min.z) {
            return;
        }
        let (mesh, texture) =
            (&figure.cooked.mesh, figure.cooked.picture(cache, entity.skin, placed.time).texture);
        let mut indices = PLAIN;
        entity.colours.inspect(|&colours| dress(&mut indices, &PLAIN, colours));
        let colour_map = match &self.scenery.haze {
            Some(haze) => haze.colour_map(self.colour_map, (min.z + max.z) / 2.0, scratch),
            None => self.colour_map,
        };
        let skin =
            Skin::new(cache.get(texture.span()), texture, &indices, colour_map, figure.is_holey);

        let steps = figure.scale * (entity.scale.factor() / SHARES as f32);
        let light = light()
            .map(|light| math::clamp(light, entity.least_light.max(LEAST_LIGHT).into(), LIMIT));
        let ambient = light.map_or(AMBIENT_LIMIT, |light| math::min(light, AMBIENT_LIMIT));
        let level = |light: f32| darkness(math::round(light * 256.0) as u32) << DARKNESS_FRACTION;
        let posed = Posed {
            lens,
            poses: poses.map(|pose| figure.geometry.pose(cache, pose)),
            share: math::round(math::clamp(blend, 0.0, 1.0) * SHARES as f32),
            origin: lens.view(figure.offset * entity.scale.factor()),
            axes: [Vec3::new(steps.x, 0.0, 0.0), Vec3::new(0.0, steps.y, 0.0), Vec3::UP * steps.z]
                .map(|step| lens.turn(step)),
            twins: cache.get(mesh.twins),
            texels: cache.get(mesh.texels),
            log_size: texture.log_size,
            shades: self.shades.for_yaw(entity.angles.yaw),
            unlit: level(ambient),
            per_shade: (level(ambient + math::min(light.unwrap_or(0.0), LIMIT - ambient))
                - level(ambient))
                / 127,
        };
        let vertices = &mut self.vertices[..mesh.texels.len()];
        let is_inside =
            [min, max].iter().all(|corner| beyond(Vec3 { z: min.z, ..*corner }, NEAR) == 0);
        posed.project(vertices, is_inside);
        posed.draw(target, &skin, vertices, cache.get(mesh.strip));
    }
}
