//! Finds the entities that can be seen, and makes sure that their models are in the cache.

use temblor_base::{Bounds, Vec3};
use temblor_formats::mdl::HOLEY;
use temblor_level::Level;
use temblor_level::visibility::{ClipFlags, Marks, Pvs};
use temblor_protocol::Scale;
use temblor_resources::{Assets, ModelId, Models, Shape};
use temblor_storage::{Cause, LoadError, RETRY_FRAMES};

use super::place::is_placed;
use super::{AliasInstance, Viewpoint};
use crate::cook::{Colours, CookedAlias, CookedSprite};
use crate::load::PreparedLevel;
use crate::{Entity, LevelScene, Look};

/// The most entities in view at once.
const MAX_IN_VIEW: usize = 512;
/// The most different MDLs and sprites among them.
const MAX_FORMS: usize = 128;

/// Room to sort entities: each is its distance in whole units, above its place among those in view.
pub(crate) type DrawOrder = heapless::Vec<u32, MAX_IN_VIEW>;

/// What an entity is drawn with.
pub(crate) enum Form {
    Brush,
    Alias(AliasInstance),
    Sprite(CookedSprite),
}

/// An entity in view.
#[derive(Clone, Copy)]
struct Seen {
    /// Its place in [`LevelScene::entities`].
    place: u16,
    /// Its place among the forms. Beyond them, it is a brush.
    form: u16,
}

/// The entities of a frame.
pub(crate) struct EntitiesInView {
    entities: heapless::Vec<Seen, MAX_IN_VIEW>,
    /// Their MDLs and sprites, each once, and what those are drawn with.
    models: heapless::Vec<ModelId, MAX_FORMS>,
    forms: heapless::Vec<Form, MAX_FORMS>,
    pub(crate) weapon: Option<AliasInstance>,
    /// How many there was no room for.
    pub(crate) overflows: u32,
    /// Why one of them could not be drawn, if that was the fault of its file or of the storage.
    pub(crate) error: Option<LoadError>,
    /// The frames that are still to pass before storage that has failed is tried again.
    rest: u8,
    pvs: Pvs,
    /// For the scene's entities, by their places, a leaf that each was last seen in.
    leaves: [u16; MAX_IN_VIEW],
}

impl EntitiesInView {
    pub(crate) const fn new() -> Self {
        Self {
            entities: heapless::Vec::new(),
            models: heapless::Vec::new(),
            forms: heapless::Vec::new(),
            weapon: None,
            overflows: 0,
            error: None,
            rest: 0,
            pvs: Pvs::new(),
            leaves: [0; _],
        }
    }

    pub(crate) fn find(
        &mut self,
        assets: &mut Assets<'_>,
        prepared: &mut PreparedLevel,
        colours: &Colours,
        scene: &LevelScene<'_>,
        eye: &Viewpoint,
    ) {
        self.entities.clear();
        self.models.clear();
        self.forms.clear();
        (self.overflows, self.error) = (0, None);
        self.mark(assets, prepared, eye.origin);
        self.cull(assets, prepared, scene, eye);
        self.rest = self.rest.saturating_sub(1);
        let mut load = |entity: &Entity| match form(assets, colours, entity, self.rest > 0) {
            Ok(form) => Some(form),
            Err(LoadError { cause: Cause::Memory(_), .. }) => {
                self.overflows += u32::from(!assets.library.memory.is_fragmented());
                None
            }
            Err(LoadError { cause: Cause::Pending, .. }) => None,
            Err(error) => {
                (self.error, self.rest) = (Some(error), RETRY_FRAMES);
                None
            }
        };
        self.weapon =
            match scene.weapon.as_ref().filter(|weapon| is_sound(weapon)).and_then(&mut load) {
                Some(Form::Alias(figure)) => Some(figure),
                _ => None,
            };
        let mut dropped = 0;
        self.entities.retain_mut(|seen| {
            let entity = &scene.entities[usize::from(seen.place)];
            let known = self.models.iter().position(|&model| model == entity.model);
            seen.form = known.unwrap_or(self.models.len()) as u16;
            known.is_some()
                || match load(entity) {
                    Some(Form::Brush) => {
                        seen.form = u16::MAX;
                        true
                    }
                    Some(form) => {
                        let fits =
                            self.forms.push(form).is_ok() && self.models.push(entity.model).is_ok();
                        dropped += u32::from(!fits);
                        fits
                    }
                    None => false,
                }
        });
        self.overflows += dropped;
    }

    /// The place in the scene of each entity in view.
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        self.entities.iter().map(|seen| seen.place.into())
    }

    /// Each entity in view, and what it is drawn with.
    pub(crate) fn iter<'a>(
        &'a self,
        scene: &'a LevelScene<'_>,
    ) -> impl Iterator<Item = (&'a Entity, &'a Form)> + Clone {
        self.entities.iter().map(|&seen| self.look_up(scene.entities, seen))
    }

    #[inline]
    fn look_up<'a>(&'a self, entities: &'a [Entity], seen: Seen) -> (&'a Entity, &'a Form) {
        (
            &entities[usize::from(seen.place)],
            self.forms.get(usize::from(seen.form)).unwrap_or(&Form::Brush),
        )
    }

    /// Those of them that are blended with what is behind, furthest first.
    pub(crate) fn blended<'a>(
        &'a self,
        scene: &'a LevelScene<'a>,
        look: Look,
        (models, world): (&Models<'_>, &Level<'_>),
        order: &'a mut DrawOrder,
    ) -> impl Iterator<Item = (&'a Entity, &'a Form)> + use<'a> {
        for (place, (entity, _)) in (0..).zip(self.iter(scene)).filter(|(_, it)| look.blends(it.0))
        {
            let distance = (bounds(models, world, entity).centre() - scene.camera.origin).length();
            let key = u32::from(distance as u16) << 16 | place;
            order.insert(order.partition_point(|&other| other > key), key).ok();
        }
        let entities = scene.entities;
        order.iter().map(move |&key| self.look_up(entities, self.entities[usize::from(key as u16)]))
    }

    /// Marks the leaves and nodes that might be seen from an eye.
    pub(crate) fn mark(
        &mut self,
        assets: &mut Assets<'_>,
        prepared: &mut PreparedLevel,
        eye: Vec3,
    ) {
        let (fixed, mut rest) = assets.region.reborrow().split_at(prepared.marks.offset());
        let level = assets.library.models.level_files()[0].level(fixed.view());
        let leaf = level.leaf_at(eye);
        if prepared.marked_leaf.replace(leaf) != Some(leaf) {
            self.pvs.set_from_leaf(&level, leaf);
            Marks::new(&level, rest.take(prepared.marks)).mark(&level, &self.pvs);
        }
    }

    fn cull(
        &mut self,
        assets: &mut Assets<'_>,
        prepared: &PreparedLevel,
        scene: &LevelScene<'_>,
        eye: &Viewpoint,
    ) {
        let (region, ref models) = assets.region_and_models();
        let (fixed, mut rest) = region.split_at(prepared.marks.offset());
        let level = models.level_files()[0].level(fixed.view());
        let marks = Marks::new(&level, rest.take(prepared.marks));
        for (index, entity) in scene.entities.iter().enumerate() {
            let bounds = bounds(models, &level, entity);
            if eye.frustum.clip_bounds(&bounds, ClipFlags::ALL).is_some()
                && is_sound(entity)
                && entity.blend_mode.opacity != 0
                && marks.touches(&level, &bounds, &mut self.leaves[index % MAX_IN_VIEW])
            {
                let seen = Seen { place: index as u16, form: u16::MAX };
                self.overflows += u32::from(self.entities.push(seen).is_err());
            }
        }
    }
}

fn is_sound(entity: &Entity) -> bool {
    is_placed(entity.origin) && is_placed(entity.angles.into()) && entity.scale.sixteenths() != 0
}

/// Around an entity, however it is turned.
#[inline]
pub(crate) fn bounds(models: &Models<'_>, world: &Level<'_>, entity: &Entity) -> Bounds {
    let is_turned = entity.angles != temblor_base::Angles::ZERO || entity.scale != Scale::ONE;
    let reach = match entity.model.submodel() {
        Some(submodel) => match &world.submodels[usize::from(submodel)].bounds {
            bounds if is_turned => bounds.reach(),
            bounds => return bounds.moved(entity.origin),
        },
        None => match &models[entity.model] {
            model if is_turned || matches!(model.shape(), Shape::Sprite) => model.reach,
            model => return model.bounds.moved(entity.origin),
        },
    };
    Bounds::POINT.grown(Vec3::splat(reach * entity.scale.factor())).moved(entity.origin)
}

fn form(
    assets: &mut Assets<'_>,
    colours: &Colours,
    entity: &Entity,
    is_resting: bool,
) -> Result<Form, LoadError> {
    if entity.model.submodel().is_some() {
        return Ok(Form::Brush);
    }
    if is_resting && !assets.models()[entity.model].is_at_hand(&assets.library.memory) {
        return Err(Cause::Pending.of(b""));
    }
    Ok(match assets.models()[entity.model].shape() {
        Shape::Alias(_) => {
            let (header, geometry, cooked) = CookedAlias::get(assets, entity.model, colours)?;
            Form::Alias(AliasInstance {
                geometry,
                cooked,
                scale: header.scale,
                offset: header.offset,
                is_holey: header.flags & HOLEY != 0,
                bounds: assets.models()[entity.model].bounds,
            })
        }
        Shape::Sprite => Form::Sprite(CookedSprite::get(assets, entity.model)?),
        Shape::Brush { .. } | Shape::Unknown => Form::Brush,
    })
}
