//! What both renderers work out before they draw: where things are, which can be seen, what pose
//! each is in, and how much light falls on it.

mod entities;
mod figure;
mod place;
mod sky;
mod sprite;

use temblor_base::Vec3;
use temblor_level::Level;
use temblor_resources::{Assets, Model};
use temblor_storage::LoadError;

pub(crate) use entities::{DrawOrder, EntitiesInView, Form, bounds};
pub(crate) use figure::AliasInstance;
pub(crate) use place::{NEAR, Placement, Viewpoint};
pub(crate) use sky::{SKY_SPEEDS, sky_place};
pub(crate) use sprite::{particle_side, sprite_corners};

use crate::cook::Colours;
use crate::light::{FloorLightCache, Styles};
use crate::load::PreparedLevel;
use crate::{Entity, LevelScene, Look};

/// Models that give light, and so show their skins as they are.
const LUMINOUS: [&[u8]; 3] = [b"progs/flame.mdl", b"progs/flame2.mdl", b"progs/boss.mdl"];

/// The tables that a view is worked out in.
pub(crate) struct Sight {
    pub(crate) styles: Styles,
    pub(crate) floors: FloorLightCache,
    pub(crate) in_view: EntitiesInView,
}

impl Sight {
    pub(crate) const fn new() -> Self {
        Self {
            styles: Styles::new(),
            floors: FloorLightCache::new(),
            in_view: EntitiesInView::new(),
        }
    }

    pub(crate) fn begin_level(&mut self) {
        (self.styles, self.floors) = (Styles::new(), FloorLightCache::new());
    }

    /// Does all of a frame that may need to read a file, and says why that failed if it did.
    pub(crate) fn prepare(
        &mut self,
        assets: &mut Assets<'_>,
        prepared: &mut PreparedLevel,
        colours: &Colours,
        (scene, viewpoint): (&LevelScene<'_>, &Viewpoint),
    ) -> Option<LoadError> {
        self.styles.advance(scene.styles);
        self.in_view.find(assets, prepared, colours, scene, viewpoint);
        self.in_view.error
    }
}

/// What it takes to light MDL models.
pub(crate) struct ModelLighting<'a> {
    pub(crate) scene: &'a LevelScene<'a>,
    pub(crate) look: Look,
    pub(crate) world: &'a Level<'a>,
    pub(crate) styles: &'a Styles,
    pub(crate) floors: &'a mut FloorLightCache,
}

impl ModelLighting<'_> {
    /// The red, green and blue of the light at a point, where 128 is normal, unless nothing is lit.
    pub(crate) fn light_at(&mut self, point: Vec3, colours: &[[u8; 3]]) -> Option<Vec3> {
        const RISE: f32 = 16.0;
        let Self { scene, look, world, styles, floors } = self;
        (!look.unlit && !world.light.is_empty()).then(|| {
            let hue = match colours {
                [] => Vec3::splat(1.0),
                _ => floors.hue((world, colours), styles, scene.lights, point, RISE),
            };
            hue * floors.light(world, styles, scene.lights, point, RISE)
        })
    }

    /// The light on an entity, where 128 is normal, unless it is to show its skin as it is.
    pub(crate) fn light_on(&mut self, entity: &Entity, model: &Model) -> Option<f32> {
        let is_lit = !self.look.unlit
            && !self.world.light.is_empty()
            && !LUMINOUS.contains(&model.name.as_bytes());
        is_lit.then(|| {
            self.floors.light(
                self.world,
                self.styles,
                self.scene.lights,
                entity.origin,
                model.bounds.max.z / 2.0,
            )
        })
    }

    /// What each channel of [`ModelLighting::light_on`] is multiplied by, in a level that has `colours`.
    pub(crate) fn hue_on(&mut self, entity: &Entity, model: &Model, colours: &[[u8; 3]]) -> Vec3 {
        if colours.is_empty() {
            return Vec3::splat(1.0);
        }
        let rise = model.bounds.max.z / 2.0;
        self.floors.hue((self.world, colours), self.styles, self.scene.lights, entity.origin, rise)
    }
}

/// The time in an entity's frame and skin groups.
pub(crate) fn own_time(scene: &LevelScene<'_>, model: &Model, entity: &Entity) -> f32 {
    if model.has_random_phase() { scene.time + entity.phase } else { scene.time }
}

/// The time in steps of animated textures.
pub(crate) fn texture_ticks(scene: &LevelScene<'_>) -> u32 {
    (scene.time * 5.0) as u32
}
