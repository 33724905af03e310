//! Draws a [`LevelScene`](crate::LevelScene), one kind of thing after another.

use temblor_base::{Region, math};
use temblor_level::visibility::Marks;
use temblor_resources::Models;

use super::cache::Cache;
use super::cutouts::Billboard;
use super::edges::Edges;
use super::figures::ModelPainter;
use super::fog::Haze;
use super::lens::Lens;
use super::runs::{Texturer, fill_void, waves};
use super::scenery::{Owner, Owners, Scenery};
use super::sweep::VOID;
use super::target::Target;
use super::world::{Fences, Survey};
use super::{FrameBuffer, cutouts, waver};
use crate::Entity;
use crate::atmosphere::Fog;
use crate::cook::Blender;
use crate::light::Shades;
use crate::renderer::Job;
use crate::sight::{AliasInstance, Form, ModelLighting, Sight};

/// A liquid that is more opaque than this is drawn solid, since a few holes would only roughen it.
const CLEAREST_SOLID: f32 = 0.67;

/// `memory` is the block from the level's arena on. Returns how many things were left out.
pub(super) fn draw(
    buffer: &mut FrameBuffer<'_>,
    job: &mut Job<'_>,
    (shades, blender): (&Shades, &mut Blender<'_>),
    table: &Models<'_>,
    memory: Region<'_>,
) -> u32 {
    let Some(((scene, viewpoint), work)) = job.view.zip(job.prepared.span.work) else { return 0 };
    let (Sight { styles, floors, in_view }, look, area) =
        (&mut *job.sight, job.look, buffer.area(viewpoint.viewport));
    if area.size().contains(&0) {
        return 0;
    }
    let (fixed, mut rest) = memory.split_at(job.prepared.marks.offset());
    let (fixed, lens) = (fixed.view(), Lens::new(viewpoint, area));
    let world = table.level_files()[0].level(fixed);
    let marks = Marks::new(&world, rest.take(job.prepared.marks));
    let (tables, scratch) = (&mut rest.take(work.fog)[0], &mut rest.take(work.scratch)[0]);
    let fog = Fog::of(scene.fog).filter(|_| look.fog);
    let scenery =
        &Scenery {
            scene,
            viewpoint,
            lens,
            look,
            styles,
            in_view,
            table,
            files: &job.prepared.span.files,
            dyes: job.prepared.span.dyes,
            haze: fog.map(|fog| Haze::new(fog, tables, blender)),
            liquids: job.prepared.atmosphere.liquids(look).map(|it| {
                if it > CLEAREST_SOLID { u8::MAX } else { math::round(it * 255.0) as u8 }
            }),
            fixed,
        };
    let (mut owners, colour_map) = (Owners::new(scenery), &fixed.get(work.colour_map)[0]);
    let target = &mut Target::new(buffer, rest.take(work.depths));
    let (built, entries, ledger) =
        (rest.take(work.built), rest.take(work.entries), &mut rest.take(work.ledger)[0]);
    let (texels, notes) = (rest.take(work.cache), rest.take(work.notes));
    let (cache, reaches) =
        (Cache { texels, notes, ledger, entries, colour_map }, rest.take(work.reaches));
    let (keys, vertices) = (rest.take(work.keys), rest.take(work.vertices));
    let (mut edges, mut fences) = (Edges::new(&work.pools, &mut rest), Fences::new());

    let mut texturer = Texturer { scenery, cache, built, scratch, waves: &waves(scene.time) };
    cast_lights(&mut texturer, &owners.world);
    Survey { scenery, edges: &mut edges, keys, fences: &mut fences }.add_all(&marks);
    for &(owner, face) in &fences {
        target.want_depths(cutouts::fence_outline(owners.get(owner), face as usize).area());
    }
    let mut figures =
        ModelPainter { scenery, cache: rest.view(), shades, colour_map, reaches, vertices };
    want_depths(target, &mut figures);
    edges.scan(area, |index, patch, runs| match index {
        VOID => fill_void(target, runs),
        _ => texturer.draw(target, owners.get(patch.owner), patch, runs),
    });
    for &(owner, face) in &fences {
        cutouts::draw_fence(target, &mut texturer, owners.get(owner), face as usize);
    }

    let mut lighting = ModelLighting { scene, look, world: &world, styles, floors };
    let mut draw_figure =
        |target: &mut Target<'_>, entity: &Entity, figure: &AliasInstance, is_weapon: bool| {
            let placed = figures.place(entity, figure);
            // The weapon is before any wall, even one that it reaches into.
            if is_weapon {
                target.clear_depths(placed.area());
            }
            figures.draw(target, &placed, texturer.scratch, || {
                lighting.light_on(entity, &table[entity.model])
            });
        };
    for (entity, form) in in_view.iter(scene) {
        match form {
            Form::Alias(figure) => draw_figure(target, entity, figure, false),
            Form::Sprite(sprite) => {
                Billboard::new(scenery, rest.view(), sprite, entity).draw(target)
            }
            Form::Brush => {}
        }
    }
    cutouts::draw_particles(target, scenery);
    if let Some((entity, figure)) = scene.weapon.as_ref().zip(in_view.weapon.as_ref()) {
        draw_figure(target, entity, figure, true);
    }
    if scene.wavers {
        waver::waver(target, area, texturer.waves);
    }
    edges.overflows
}

/// Notes where models, sprites and particles are going to be.
fn want_depths(target: &mut Target<'_>, figures: &mut ModelPainter<'_>) {
    let (scenery, cache) = (figures.scenery, figures.cache);
    for (entity, form) in scenery.in_view.iter(scenery.scene) {
        target.want_depths(match form {
            Form::Alias(figure) => figures.place(entity, figure).area(),
            Form::Sprite(sprite) => Billboard::new(scenery, cache, sprite, entity).outline.area(),
            Form::Brush => continue,
        });
    }
    cutouts::for_each_particle(scenery, |area, _, _| target.want_depths(area));
}

/// Notes which surfaces the dynamic lights may reach.
fn cast_lights(texturer: &mut Texturer<'_>, world: &Owner<'_>) {
    if texturer.scenery.scene.lights.is_empty() {
        return;
    }
    Texturer::lighting(texturer.built, texturer.scenery, world).cast_on_world(world.surfaces);
    for owner in texturer.scenery.models() {
        Texturer::lighting(texturer.built, texturer.scenery, &owner)
            .cast_on_faces(owner.surfaces, owner.level.submodels[owner.submodel].faces());
    }
}
