//! Draws a [`Scene`], one kind of thing after another.

use core::ops::Range;

use temblor_base::{Region, Span, View};
use temblor_world::visibility::Marks;
use temblor_world::{Level, ModelTable, Shape};

use super::cache::Cache;
use super::edges::{Edges, Run, VOID};
use super::figures::{Figures, Sitting};
use super::lens::Lens;
use super::runs::{Brush, fill_void, waves};
use super::stage::File;
use super::world::{Fences, Survey};
use super::{Area, Sheet, cutouts, waver};
use crate::cook::{Material, Surface};
use crate::light::{Shades, Styles};
use crate::renderer::Job;
use crate::sight::{Figure, Form, Lamps, Placement, Sight, Sighted, Viewpoint, own_time};
use crate::{Entity, Light, Look, MAX_LIGHTS, Scene};

/// The weapon counts as this many times nearer than it is, which puts it before any wall.
const WEAPON_LIFT: f32 = 3.0;
/// The number of the level among the owners of faces. An entity's is its place in the scene.
const WORLD: u16 = u16::MAX;

/// A frame's pixels and their depths, which are 65,536 over the distance.
pub(super) struct Target<'a> {
    pub(super) pixels: &'a mut [u8],
    pub(super) stride: usize,
    pub(super) depths: &'a mut [u16],
    width: usize,
}

impl Target<'_> {
    #[inline]
    pub(super) fn pixels(&mut self, Run { x, y, len, .. }: Run) -> &mut [u8] {
        &mut self.pixels[usize::from(y) * self.stride + usize::from(x)..][..len.into()]
    }

    #[inline]
    pub(super) fn depths(&mut self, Run { x, y, len, .. }: Run) -> &mut [u16] {
        &mut self.depths[usize::from(y) * self.width + usize::from(x)..][..len.into()]
    }

    /// Whether all that has been drawn in an area is nearer than some depth.
    #[inline(never)]
    pub(super) fn hides(&mut self, area: Area, depth: f32) -> bool {
        let depth = depth as u16;
        area.rows(self.depths, self.width).all(|row| row.iter().all(|&drawn| drawn > depth))
    }

    #[inline]
    pub(super) fn pixel(&mut self, x: usize, y: usize) -> (&mut u8, &mut u16) {
        (&mut self.pixels[y * self.stride + x], &mut self.depths[y * self.width + x])
    }

    #[inline]
    pub(super) fn row(&mut self, y: usize, columns: Range<usize>) -> (&mut [u8], &mut [u16]) {
        let (x, len) = (columns.start, columns.len());
        (
            &mut self.pixels[y * self.stride + x..][..len],
            &mut self.depths[y * self.width + x..][..len],
        )
    }
}

/// All that a frame only reads.
pub(super) struct Scenery<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) viewpoint: &'a Viewpoint,
    pub(super) lens: Lens,
    pub(super) look: Look,
    pub(super) styles: &'a Styles,
    pub(super) sighted: &'a Sighted,
    pub(super) table: &'a ModelTable,
    pub(super) files: &'a [File],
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
    pub(super) first_face: usize,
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

    /// The brush models that are in view.
    pub(super) fn models(&self) -> impl Iterator<Item = Owner<'a>> {
        self.sighted
            .places()
            .filter_map(|place| self.owner(place.min(usize::from(WORLD) - 1) as u16))
    }

    pub(super) fn owner(&self, number: u16) -> Option<Owner<'a>> {
        let Some(entity) = self.scene.entities.get(usize::from(number)) else {
            return Some(self.world());
        };
        match self.table[entity.model].shape {
            Shape::Brush { file, submodel } if usize::from(file) < self.files.len() => {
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
        let File { materials, pictures, surfaces, first_face } = self.files[file];
        let placement =
            entity.map_or(Placement::WORLD, |entity| Placement::new(entity.origin, entity.angles));
        Owner {
            number,
            level: self.table.level_files()[file].level(self.fixed),
            submodel,
            surfaces: self.fixed.get(surfaces),
            materials: self.fixed.get(materials),
            pictures: self.fixed.get(pictures),
            first_face,
            is_alternate: entity.is_some_and(|entity| entity.frame != 0),
            placement,
            lens: self.lens.in_model(&placement),
            // Other files' surfaces are shared by all the entities that show them.
            lights: placement.lights_in_model(if file == 0 { self.scene.lights } else { &[] }),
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
    sheet: &mut Sheet<'_>,
    job: &mut Job<'_>,
    shades: &Shades,
    table: &ModelTable,
    memory: Region<'_>,
) -> u32 {
    let Some(((scene, viewpoint), work)) = job.view.zip(job.stage.span.work) else { return 0 };
    let (Sight { styles, floors, sighted }, look, area) =
        (&mut *job.sight, job.look, sheet.area(viewpoint.viewport));
    if area.size().contains(&0) {
        return 0;
    }
    let (fixed, mut rest) = memory.split_at(job.stage.marks.offset());
    let (fixed, lens) = (fixed.view(), Lens::new(viewpoint, area));
    let scenery = &Scenery {
        scene,
        viewpoint,
        lens,
        look,
        styles,
        sighted,
        table,
        files: &job.stage.span.files,
        fixed,
    };
    let (mut owners, colour_map) =
        (Owners { scenery, world: scenery.world(), model: None }, &fixed.get(work.colour_map)[0]);
    let world = owners.world.level;
    let marks = Marks::new(&world, rest.take(job.stage.marks));
    let target = &mut Target {
        pixels: sheet.pixels,
        stride: sheet.stride,
        depths: rest.take(work.depths),
        width: sheet.size[0],
    };
    let (built, entries, ledger) =
        (rest.take(work.built), rest.take(work.entries), &mut rest.take(work.ledger)[0]);
    let cache = Cache { texels: rest.take(work.cache), ledger, entries, colour_map };
    let (keys, vertices) = (rest.take(work.keys), rest.take(work.vertices));
    let (mut edges, mut fences) = (Edges::new(&work.pools, &mut rest), Fences::new());

    let mut brush = Brush { scenery, cache, built, waves: waves(scene.time) };
    cast_lights(&mut brush, &owners.world);
    Survey { scenery, edges: &mut edges, keys, fences: &mut fences }.add_all(&marks);
    edges.scan(area, |index, patch, runs| match index {
        VOID => fill_void(target, runs),
        _ => brush.draw(target, owners.get(patch.owner), patch, runs),
    });
    for &(owner, face) in &fences {
        cutouts::draw_fence(target, &mut brush, owners.get(owner), face as usize);
    }

    let mut lamps = Lamps { scene, look, world: &world, styles, floors };
    let mut figures = Figures { scenery, cache: rest.view(), shades, colour_map, vertices };
    let mut draw_figure = |target: &mut Target<'_>, entity: &Entity, figure: &Figure, lift| {
        let model = entity.model;
        let (time, light) =
            (own_time(scene, &table[model], entity), lamps.light_on(entity, &table[model]));
        figures.draw(target, &Sitting { entity, figure, time, light, lift });
    };
    if let Some((entity, figure)) = scene.weapon.as_ref().zip(sighted.weapon.as_ref()) {
        draw_figure(target, entity, figure, WEAPON_LIFT);
    }
    for (entity, form) in sighted.iter(scene) {
        match form {
            Form::Figure(figure) => draw_figure(target, entity, figure, 1.0),
            Form::Sprite(sprite) => cutouts::draw_sprite(
                target,
                scenery,
                rest.view(),
                (sprite, entity),
                own_time(scene, &table[entity.model], entity),
            ),
            Form::Brush => {}
        }
    }
    cutouts::draw_particles(target, scenery);
    if scene.wavers {
        waver::waver(target, area, &brush.waves);
    }
    edges.overflows
}

/// Notes which surfaces the dynamic lights may reach.
fn cast_lights(brush: &mut Brush<'_>, world: &Owner<'_>) {
    if brush.scenery.scene.lights.is_empty() {
        return;
    }
    Brush::lighting(brush.built, brush.scenery, world).cast_on_world(world.surfaces);
    for owner in brush.scenery.models() {
        Brush::lighting(brush.built, brush.scenery, &owner)
            .cast_on_faces(owner.surfaces, owner.level.submodels[owner.submodel].faces());
    }
}
