//! What a frame of a level only reads, and whose each face is.

use temblor_base::{Span, View};
use temblor_formats::picture::Palette;
use temblor_level::Level;
use temblor_protocol::BlendMode;
use temblor_resources::Models;

use super::dyed::Dyes;
use super::fog::Haze;
use super::lens::Lens;
use super::prepared::File;
use crate::cook::{Finish, Material, Surface};
use crate::light::Styles;
use crate::sight::{EntitiesInView, Placement, Viewpoint};
use crate::{Entity, LevelScene, Light, Look, MAX_LIGHTS};

/// The number of the level among the owners of faces. An entity's is its place in the scene.
const WORLD: u16 = u16::MAX;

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
pub(super) struct Owners<'a> {
    scenery: &'a Scenery<'a>,
    pub(super) world: Owner<'a>,
    model: Option<Owner<'a>>,
}

impl<'a> Owners<'a> {
    pub(super) fn new(scenery: &'a Scenery<'a>) -> Self {
        Self { scenery, world: scenery.world(), model: None }
    }

    #[inline]
    pub(super) fn get(&mut self, number: u16) -> &Owner<'a> {
        if number != WORLD && self.model.as_ref().is_none_or(|model| model.number != number) {
            self.model = self.scenery.owner(number);
        }
        self.model.as_ref().filter(|_| number != WORLD).unwrap_or(&self.world)
    }
}
