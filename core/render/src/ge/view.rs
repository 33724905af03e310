//! Draws a [`LevelScene`](crate::LevelScene), one kind of thing after another.

use temblor_base::{Batches, Region, Vec3};
use temblor_formats::bsp::Contents;
use temblor_level::visibility::Marks;
use temblor_resources::Models;

use super::batch::{Batch, BatchChains, Fan};
use super::brushes::Brushes;
use super::decals::Decals;
use super::list::List;
use super::particles::{self, ParticleLightCache};
use super::poses::{PoseCache, Poses};
use super::state::Depth;
use super::{Frame, alias, flat, sky, sprites, warp};
use crate::Entity;
use crate::decals::Ground;
use crate::light::LightmapScratch;
use crate::load::PreparedLevel;
use crate::sight::{AliasInstance, DrawOrder, Form, ModelLighting, Sight, own_time};

/// The part of the depth buffer's range that the weapon has, which puts it before any wall.
const WEAPON_DEPTH: f32 = 0.3;

/// What one frame's view leaves for the next.
pub(super) struct Caches {
    pub(super) particle_lights: ParticleLightCache,
    pub(super) poses: PoseCache,
    chains: BatchChains,
    scratch: LightmapScratch,
}

impl Caches {
    pub(super) const fn new() -> Self {
        Self {
            particle_lights: ParticleLightCache::NONE,
            poses: PoseCache::new(),
            chains: BatchChains::new(),
            scratch: LightmapScratch::new(Batches::PORTABLE),
        }
    }
}

/// `memory` is the block from the level's arena on.
pub(super) fn draw(
    list: &mut List<'_>,
    frame: &Frame<'_>,
    sight: &mut Sight,
    (prepared, models): (&PreparedLevel, &Models<'_>),
    (mut decals, caches, fans): (Decals<'_>, &mut Caches, &mut [Fan]),
    memory: Region<'_>,
) {
    let Caches { particle_lights, poses: pose_cache, chains, scratch } = caches;
    let (Sight { styles, floors, in_view }, scene) = (sight, frame.scene);
    let (fixed, mut rest) = memory.split_at(prepared.marks.offset());
    let world = models.level_files()[0].level(fixed.view());
    let marks = Marks::new(&world, rest.take(prepared.marks));
    frame.target_view(list);
    frame.eye.look(list);

    list.set_fog(frame.fog, frame.gamma);

    let (mut live, cache) = rest.split_at(prepared.ge.end);
    let address = list.address(prepared.ge.poses);
    let mut poses = Poses { pose_cache, bytes: live.take(prepared.ge.poses), address };
    let batch = Batch::new(fans, chains);
    scratch.begin_frame(frame.batches);
    // From outside the level, the void shows sky too.
    let around = world.leaves[world.leaf_at(frame.eye.origin)].contents;
    let sky = sky::Window::new(frame.eye, [Contents::SOLID, Contents::SKY].contains(&around));
    let mut brushes = Brushes {
        prepared: &prepared.ge,
        models,
        fixed: fixed.view(),
        live,
        styles,
        batch,
        scratch,
        sky,
        liquids: Default::default(),
        wet: heapless::Vec::new(),
    };
    brushes.draw(list, frame, &marks, in_view.iter(scene).map(|(entity, _)| entity));
    let cooked = &prepared.ge.cooked[0];
    let (surfaces, materials) = (fixed.get(cooked.surfaces), fixed.get(cooked.materials));
    let ground = Ground { level: &world, surfaces, materials };
    let own = (&prepared.ge.decals, fixed.view());
    decals.draw(list, frame, (&ground, marks.faces()), (in_view, models), own);

    let (cache, colours) = (cache.view(), fixed.get(prepared.ge.colours(0)));
    let mut lighting = ModelLighting { scene, look: frame.look, world: &world, styles, floors };
    let mut draw_figure = |list: &mut List<'_>,
                           lighting: &mut ModelLighting<'_>,
                           entity: &Entity,
                           figure: &AliasInstance| {
        let model = &models[entity.model];
        figure.draw(
            list,
            frame,
            (cache, &mut poses),
            entity,
            own_time(scene, model, entity),
            (lighting.light_on(entity, model), lighting.hue_on(entity, model, colours)),
        );
    };
    let solid = in_view.iter(scene).filter(|(entity, _)| !frame.look.blends(entity));
    alias::begin(list);
    for (entity, form) in solid.clone() {
        if let Form::Alias(figure) = form {
            draw_figure(list, &mut lighting, entity, figure);
        }
    }
    if let Some((entity, figure)) = scene.weapon.as_ref().zip(in_view.weapon.as_ref()) {
        list.depth_range(WEAPON_DEPTH, 0.0);
        draw_figure(list, &mut lighting, entity, figure);
        list.depth_range(1.0, 0.0);
    }
    alias::end(list);

    let draw_sprite = |list: &mut List<'_>, entity: &Entity, sprite| {
        let time = own_time(scene, &models[entity.model], entity);
        sprites::draw(list, frame, cache, sprite, entity, time);
    };
    sprites::begin(list, frame);
    for (entity, form) in solid {
        if let Form::Sprite(sprite) = form {
            draw_sprite(list, entity, sprite);
        }
    }
    if !scene.particles.is_empty() {
        particles::draw(list, frame, particle_lights, &mut |point| {
            lighting.light_at(point, colours)
        });
    }

    brushes.draw_liquids(list, frame);
    let mut order = DrawOrder::new();
    for (entity, form) in in_view.blended(scene, frame.look, (models, &world), &mut order) {
        match form {
            Form::Brush => brushes.draw_blended(list, frame, entity),
            Form::Alias(figure) => {
                list.with_blend_mode(entity.blend_mode, Vec3::splat(1.0), |list| {
                    alias::begin(list);
                    draw_figure(list, &mut lighting, entity, figure);
                    alias::end(list);
                })
            }
            Form::Sprite(sprite) => {
                list.with_blend_mode(entity.blend_mode, Vec3::splat(1.0), |list| {
                    sprites::begin(list, frame);
                    list.depth(Depth::Test);
                    draw_sprite(list, entity, sprite);
                })
            }
        }
    }
    list.set_fog(None, frame.gamma);
    if scene.extras.ripples || scene.extras.warp > 0.0 {
        warp::draw(list, frame);
    }
    if let [red, green, blue, opacity @ 1..=255] = scene.tint {
        flat::fill(list, frame.eye.viewport, frame.gamma.apply([red, green, blue], opacity));
    }
}
