//! Draws a [`LevelScene`], one kind of thing after another.

use temblor_base::{Region, Span, View, math};
use temblor_formats::picture::Palette;
use temblor_level::Level;
use temblor_level::visibility::Marks;
use temblor_protocol::BlendMode;
use temblor_resources::Models;

use super::cache::Cache;
use super::cutouts::Billboard;
use super::dyed::Dyes;
use super::edges::Edges;
use super::figures::ModelPainter;
use super::fog::Haze;
use super::lens::Lens;
use super::prepared::File;
use super::runs::{Texturer, fill_void, waves};
use super::sweep::VOID;
use super::target::Target;
use super::world::{Fences, Survey};
use super::{FrameBuffer, cutouts, waver};
use crate::atmosphere::Fog;
use crate::cook::{Blender, Finish, Material, Surface};
use crate::light::{Shades, Styles};
use crate::renderer::Job;
use crate::sight::{
    AliasInstance, EntitiesInView, Form, ModelLighting, Placement, Sight, Viewpoint,
};
use crate::{Entity, LevelScene, Light, Look, MAX_LIGHTS};

/// The number of the level among the owners of faces. An entity's is its place in the scene.
const WORLD: u16 = u16::MAX;

/// A liquid that is more opaque than this is drawn solid, since a few holes would only roughen it.
const CLEAREST_SOLID: f32 = 0.67;

/// All that a frame only reads.
pub(super) struct Scenery<'a> {
    pub(super) scene: &'a LevelScene<'a>,
    pub(super) viewpoint: &'a Viewpoint,
    pub(super) lens: Lens,
    pub(super) look: Look,
    pub(super) styles: &'a Styles,
    pub(super) in_view: &'a EntitiesInView,
    pub(super) table: &'a Models<'a>,
    pub(super) files: &'a [File],
    pub(super) dyes: Option<Dyes>,
    pub(super) haze: Option<Haze<'a>>,
    /// The opacity of each kind of liquid.
    pub(super) liquids: [u8; 4],
    /// Where the files are.
    pub(super) fixed: View<'a>,
}

/// The level or a brush model, with all that it takes to draw its faces.
pub(super) struct Owner<'a> {
    pub(super) number: u16,
    pub(super) level: Level<'a>,
    pub(super) submodel: usize,
    pub(super) surfaces: &'a [Surface],
    pub(super) materials: &'a [Material],
    pub(super) pictures: &'a [[Span<u8>; 4]],
    /// These two are empty unless it is GoldSrc's.
    pub(super) palettes: &'a [Palette],
    pub(super) colours: &'a [[u8; 3]],
    pub(super) first_face: usize,
    /// Unless it is drawn solid.
    pub(super) blend_mode: Option<BlendMode>,
    pub(super) is_alternate: bool,
    pub(super) placement: Placement,
    /// These are in its own space.
    pub(super) lens: Lens,
    pub(super) lights: heapless::Vec<Light, MAX_LIGHTS>,
}

impl<'a> Scenery<'a> {
    pub(super) fn world(&self) -> Owner<'a> {
        self.owner_of(WORLD, [0, 0], None)
    }

    /// How a face is seen through, if it is.
    #[inline]
    pub(super) fn blend_mode(&self, owner: &Owner<'_>, material: &Material) -> Option<BlendMode> {
        if owner.blend_mode.is_some()
            || material.finish != Finish::LIQUID
            || self.liquids == [u8::MAX; 4]
        {
            return owner.blend_mode;
        }
        let opacity = self.liquids[material.header.liquid()];
        (opacity < u8::MAX).then_some(BlendMode { opacity, ..BlendMode::SOLID })
    }

    /// The brush models that are in view.
    pub(super) fn models(&self) -> impl Iterator<Item = Owner<'a>> {
        self.in_view
            .places()
            .filter_map(|place| self.owner(place.min(usize::from(WORLD) - 1) as u16))
    }

    pub(super) fn owner(&self, number: u16) -> Option<Owner<'a>> {
        let Some(entity) = self.scene.entities.get(usize::from(number)) else {
            return Some(self.world());
        };
        match self.table.brush(entity.model) {
            Some([file, submodel]) if usize::from(file) < self.files.len() => {
                Some(self.owner_of(number, [file, submodel].map(usize::from), Some(entity)))
            }
            _ => None,
        }
    }

    fn owner_of(
        &self,
        number: u16,
        [file, submodel]: [usize; 2],
        entity: Option<&Entity>,
    ) -> Owner<'a> {
        let File { materials, pictures, palettes, surfaces, first_face } = self.files[file];
        let placement = entity.map_or(Placement::WORLD, Placement::of_brush);
        Owner {
            number,
            level: self.table.level_files()[file].level(self.fixed),
            submodel,
            surfaces: self.fixed.get(surfaces),
            materials: self.fixed.get(materials),
            pictures: self.fixed.get(pictures),
            palettes: self.fixed.get(palettes),
            colours: self.dyes.filter(|_| file == 0).map_or(&[], |dyes| self.fixed.get(dyes.light)),
            first_face,
            blend_mode: entity
                .filter(|entity| self.look.blends(entity))
                .map(|entity| entity.blend_mode),
            is_alternate: entity.is_some_and(|entity| entity.frame != 0),
            placement,
            lens: self.lens.in_model(&placement),
            // Other files' surfaces are shared by all the entities that show them.
            lights: placement
                .lights_in_model(if file == 0 { self.scene.lights } else { &[] })
                .collect(),
        }
    }
}

/// Keeps the level's [`Owner`] and the last brush model's, since faces come in no order.
struct Owners<'a> {
    scenery: &'a Scenery<'a>,
    world: Owner<'a>,
    model: Option<Owner<'a>>,
}

impl<'a> Owners<'a> {
    #[inline]
    fn get(&mut self, number: u16) -> &Owner<'a> {
        if number != WORLD && self.model.as_ref().is_none_or(|model| model.number != number) {
            self.model = self.scenery.owner(number);
        }
        self.model.as_ref().filter(|_| number != WORLD).unwrap_or(&self.world)
    }
}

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
    let (mut owners, colour_map) =
        (Owners { scenery, world: scenery.world(), model: None }, &fixed.get(work.colour_map)[0]);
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
