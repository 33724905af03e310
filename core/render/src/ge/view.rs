//! Draws a [`Scene`], one kind of thing after another.

use temblor_base::{Region, View};
use temblor_world::visibility::Marks;
use temblor_world::{Assets, Level, LoadError, Model, ModelTable};

use super::alias::{self, Figure};
use super::batch::Batch;
use super::brushes::Brushes;
use super::eye::Eye;
use super::list::List;
use super::sighted::{Form, Sighted};
use super::{Frame, flat, sprites};
use crate::cook::Colours;
use crate::light::{Floors, Styles};
use crate::load::Stage;
use crate::{Entity, Scene};

/// The part of the depth buffer's range that the weapon has, which puts it before any wall.
const WEAPON_DEPTH: f32 = 0.3;
/// Models that give light, and so show their skins as they are.
const LUMINOUS: [&[u8]; 3] = [b"progs/flame.mdl", b"progs/flame2.mdl", b"progs/boss.mdl"];

/// The tables that a view is worked out in.
pub(super) struct Viewer {
    pub(super) styles: Styles,
    floors: Floors,
    sighted: Sighted,
    batch: Batch,
}

impl Viewer {
    pub(super) const fn new() -> Self {
        Self {
            styles: Styles::new(),
            floors: Floors::new(),
            sighted: Sighted::new(),
            batch: Batch::new(),
        }
    }

    pub(super) fn begin_level(&mut self) {
        (self.styles, self.floors) = (Styles::new(), Floors::new());
    }

    /// Does all that may need to read a file, and says why that failed if it did.
    pub(super) fn prepare(
        &mut self,
        assets: &mut Assets<'_>,
        stage: &mut Stage,
        colours: &Colours,
        scene: &Scene<'_>,
        eye: &Eye,
    ) -> Option<LoadError> {
        self.styles.advance(scene.styles);
        self.sighted.find(assets, stage, colours, scene, eye);
        self.sighted.error
    }

    /// `memory` is the block from the level's arena on.
    pub(super) fn draw(
        &mut self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        stage: &Stage,
        models: &ModelTable,
        memory: Region<'_>,
    ) {
        let Self { styles, floors, sighted, batch } = self;
        let (fixed, mut rest) = memory.split_at(stage.marks.offset());
        let world = models.level_files()[0].level(fixed.view());
        let marks = Marks::new(&world, rest.take(stage.marks));
        let (scene, entities) = (
            frame.scene,
            sighted.entities.iter().map(|(index, form)| (&frame.scene.entities[*index], form)),
        );
        list.tally.overflows += sighted.overflows;
        frame.target_view(list);
        frame.eye.look(list);

        let mut brushes =
            Brushes { stage, models, fixed: fixed.view(), live: rest.reborrow(), styles, batch };
        brushes.draw(list, frame, &marks, entities.clone().map(|(entity, _)| entity));

        let cache = rest.view();
        let mut figures = Figures { frame, cache, world: &world, models, styles, floors };
        alias::begin(list);
        for (entity, form) in entities.clone() {
            if let Form::Figure(figure) = form {
                figures.draw(list, entity, figure);
            }
        }
        if let Some((entity, figure)) = scene.weapon.as_ref().zip(sighted.weapon.as_ref()) {
            list.depth_range(WEAPON_DEPTH, 0.0);
            figures.draw(list, entity, figure);
            list.depth_range(1.0, 0.0);
        }
        alias::end(list);

        sprites::begin(list, frame);
        for (entity, form) in entities {
            if let Form::Sprite(sprite) = form {
                sprites::draw(
                    list,
                    frame,
                    cache,
                    sprite,
                    entity,
                    own_time(scene, &models[entity.model], entity),
                );
            }
        }
        if !scene.particles.is_empty() {
            sprites::draw_particles(list, frame);
        }
        if let [red, green, blue, opacity @ 1..=255] = scene.tint {
            flat::fill(list, frame.eye.viewport, frame.gamma.apply([red, green, blue], opacity));
        }
    }
}

/// What it takes to light and draw MDL models.
struct Figures<'a> {
    frame: &'a Frame<'a>,
    cache: View<'a>,
    world: &'a Level<'a>,
    models: &'a ModelTable,
    styles: &'a Styles,
    floors: &'a mut Floors,
}

impl Figures<'_> {
    fn draw(&mut self, list: &mut List<'_>, entity: &Entity, figure: &Figure) {
        let (scene, model) = (self.frame.scene, &self.models[entity.model]);
        let is_lit = !self.frame.look.unlit
            && !self.world.light.is_empty()
            && !LUMINOUS.contains(&model.name.as_bytes());
        let light = is_lit.then(|| {
            self.floors.light(
                self.world,
                self.styles,
                scene.lights,
                entity.origin,
                model.bounds.max.z / 2.0,
            )
        });
        figure.draw(list, self.frame, self.cache, entity, own_time(scene, model, entity), light);
    }
}

/// The time in an entity's frame and skin groups.
fn own_time(scene: &Scene<'_>, model: &Model, entity: &Entity) -> f32 {
    if model.random_phase { scene.time + entity.phase } else { scene.time }
}
