//! The lists that a level hands its client: models, sounds, light styles and static entities.
//!
//! The game numbers its models as it names them, after the world and the world's submodels. A
//! message has one byte for a model, so in a level with more than 255 the client's numbers differ:
//! they leave out the submodels that nothing shows, which are mostly triggers.

use core::fmt::Write;

use bytemuck::{Pod, Zeroable};
use heapless::Vec;
use temblor_base::Name;
use temblor_formats::FormatError;
use temblor_protocol::{BlendMode, EntityState, MAX_LIGHT_STYLES, MAX_MODELS, MAX_SOUNDS};
use temblor_quakec::{Entity, StringRef, Vm};
use temblor_resources::{MAX_MOD_KNOWN, ModelId, Shape};
use temblor_storage::Cause;

use crate::error::{Outcome, Problem};
use crate::game::Game;

pub(crate) struct ListedModel {
    pub(crate) name: StringRef,
    pub(crate) id: ModelId,
    /// The client's number for it, or 0 if it has none.
    pub(crate) number: u16,
    /// The number that the save which is being loaded has for it, or 0.
    saved_number: u16,
}

/// An entity that `makestatic` has handed over to the client.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StaticEntity {
    /// Its model has the game's number.
    pub(crate) state: EntityState,
    pub(crate) blend: BlendMode,
    pub(crate) padding: [u8; 3],
}

pub(crate) struct Precache {
    /// From number 1.
    pub(crate) models: Vec<ListedModel, MAX_MOD_KNOWN>,
    /// From number 1.
    pub(crate) sounds: Vec<StringRef, { MAX_SOUNDS - 1 }>,
    pub(crate) light_styles: [StringRef; MAX_LIGHT_STYLES],
    /// How many of the table of static entities are in use.
    pub(crate) static_entities: usize,
    /// Whether the save that is being loaded has other numbers for the models.
    pub(crate) is_renumbered: bool,
}

impl Precache {
    pub(crate) const fn new() -> Self {
        let light_styles = [StringRef::NULL; MAX_LIGHT_STYLES];
        Self {
            models: Vec::new(),
            sounds: Vec::new(),
            light_styles,
            static_entities: 0,
            is_renumbered: false,
        }
    }

    pub(super) fn clear(&mut self) {
        self.models.clear();
        self.sounds.clear();
        self.is_renumbered = false;
        (self.light_styles, self.static_entities) = ([StringRef::NULL; MAX_LIGHT_STYLES], 0);
    }

    /// The game's number for the model that a save numbers so, or 0 if that is gone.
    pub(crate) fn renumbered(&self, saved: f32) -> f32 {
        let is_it = |model: &ListedModel| saved != 0.0 && f32::from(model.saved_number) == saved;
        self.models.iter().position(is_it).map_or(0.0, |index| (index + 1) as f32)
    }

    /// The client's number for one of the game's.
    #[inline]
    pub(crate) fn client_model(&self, number: usize) -> u16 {
        self.models.get(number.wrapping_sub(1)).map_or(0, |model| model.number)
    }

    /// The game's number for a model that it has precached. No name at all is 0.
    pub(crate) fn model_number(&self, vm: &Vm<'_>, name: StringRef) -> Option<usize> {
        if vm.is_empty(name) {
            return Some(0);
        }
        number_in(vm, self.models.iter().map(|model| model.name), name)
    }

    pub(crate) fn sound_number(&self, vm: &Vm<'_>, name: StringRef) -> Option<u16> {
        number_in(vm, self.sounds.iter().copied(), name).map(|number| number as u16)
    }
}

/// A name's number in a list that starts at 1. Compilers merge equal constants, so it is nearly
/// always the very same string.
fn number_in(
    vm: &Vm<'_>,
    mut list: impl Iterator<Item = StringRef> + Clone,
    name: StringRef,
) -> Option<usize> {
    let same = list.clone().position(|listed| listed == name);
    same.or_else(|| list.position(|listed| vm.strings_equal(listed, name))).map(|index| index + 1)
}

impl Game<'_> {
    /// Lists the world and its submodels, and gives the world's name.
    pub(super) fn list_world(&mut self, world: ModelId) -> Outcome<StringRef> {
        let file = self.assets.library.models[world].name;
        let world_name = self.new_string(file.as_bytes())?;
        self.list_model(world_name)?;
        for index in 1..self.world.submodels.len() {
            let text = submodel_name(index);
            let name = self.new_string(text.as_bytes())?;
            self.list_model(name)?;
        }
        for (model, number) in self.state.precache.models.iter_mut().zip(1..) {
            model.saved_number = number;
        }
        Ok(world_name)
    }

    /// Takes note of the number that a save has for a model.
    pub(crate) fn match_model(&mut self, saved_number: u16, name: &[u8]) -> Outcome {
        let models = &self.state.precache.models;
        let listed = models.iter().position(|model| self.vm.string(model.name) == name);
        let index = listed.unwrap_or(models.len());
        if listed.is_none() && !models.is_full() && self.assets.files().exists(name) {
            let name = self.new_string(name)?;
            self.list_model(name)?;
        }
        let precache = &mut self.state.precache;
        precache.is_renumbered |= listed.map(|index| index + 1) != Some(saved_number.into());
        if let Some(model) = precache.models.get_mut(index) {
            model.saved_number = saved_number;
        }
        Ok(())
    }

    fn list_model(&mut self, name: StringRef) -> Outcome {
        let text = self.vm.string(name);
        let id = self.assets.register_model(text)?;
        let listed = ListedModel { name, id, number: 0, saved_number: 0 };
        let full = |_| Cause::TableFull("models", MAX_MOD_KNOWN).of(text).into();
        self.state.precache.models.push(listed).map_err(full)
    }

    /// Lists a model. It is read when `setmodel` needs its size, or else once spawning is over.
    pub(crate) fn precache_model(&mut self, name: StringRef) -> Outcome {
        self.check_precache(name)?;
        match self.vm.string(name) {
            _ if self.state.precache.model_number(&self.vm, name).is_some() => Ok(()),
            text @ [b'*', ..] => {
                Err(Cause::from(FormatError::NotA("a brush model of this level")).of(text).into())
            }
            _ => self.list_model(name),
        }
    }

    pub(crate) fn precache_sound(&mut self, name: StringRef) -> Outcome {
        self.check_precache(name)?;
        if self.state.precache.sound_number(&self.vm, name).is_none()
            && self.state.precache.sounds.push(name).is_err()
        {
            self.overflow("sounds");
        }
        Ok(())
    }

    fn check_precache(&mut self, name: StringRef) -> Outcome {
        let problem = match self.vm.string(name) {
            text if !self.state.spawning => Problem::LatePrecache(Name::truncated(text)),
            [] | [..=b' ', ..] => Problem::BadArgument("a file with no name"),
            text if text.len() > Name::CAPACITY => Problem::BadArgument("too long a file name"),
            _ => return Ok(()),
        };
        Err(self.code_error(problem))
    }

    /// Reads the first unread model from number `next` on, and says how far through the list that
    /// is. `None` means that all have been read.
    pub(super) fn read_next_model(&mut self, next: &mut usize) -> Outcome<Option<f32>> {
        let models = &self.state.precache.models;
        while let Some(listed) = models.get(*next - 1) {
            *next += 1;
            if let Shape::Unknown = self.assets.library.models[listed.id].shape {
                self.assets.load_model(listed.id)?;
                return Ok(Some((*next - 1) as f32 / models.len() as f32));
            }
        }
        Ok(None)
    }

    /// Gives each model the client's number for it.
    pub(super) fn number_models(&mut self) {
        let mut shown = [false; MAX_MOD_KNOWN + 1];
        let visible = self.entities_after(Entity::WORLD).map(|entity| &self.vm[entity]);
        let visible = visible.filter(|body| !self.vm.is_empty(body.model));
        let static_entities = self.static_entities[..self.state.precache.static_entities].iter();
        let numbers = visible.map(|body| body.modelindex as usize);
        for number in numbers.chain(static_entities.map(|entity| entity.state.model.into())) {
            shown[number.min(MAX_MOD_KNOWN)] = true;
        }

        let submodels = 2..=self.world.submodels.len();
        let mut excess = self.state.precache.models.len().saturating_sub(MAX_MODELS - 1);
        let mut free = 1..MAX_MODELS as u16;
        for (number, is_shown) in (1..=self.state.precache.models.len()).zip(&shown[1..]) {
            if excess > 0 && submodels.contains(&number) && !is_shown {
                excess -= 1;
            } else if let Some(given) = free.next() {
                self.state.precache.models[number - 1].number = given;
            } else {
                self.overflow("models");
            }
        }
    }
}

/// `*1`, `*2` and so on.
pub(crate) fn submodel_name(index: usize) -> heapless::String<12> {
    let mut name = heapless::String::new();
    write!(name, "*{index}").ok();
    name
}
