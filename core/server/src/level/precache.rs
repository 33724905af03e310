//! The lists that a level hands its client: models, sounds, light styles and static entities.
//!
//! The game numbers its models as it names them, after the world and the world's submodels. The
//! client's numbers differ only where `protocol` has had to leave some out.

use core::fmt::Write;

use bytemuck::{Pod, Zeroable};
use heapless::Vec;
use temblor_base::Name;
use temblor_formats::FormatError;
use temblor_protocol::{BlendMode, EntityState, MAX_LIGHT_STYLES, MAX_NAMES};
use temblor_quakec::{StringRef, Vm};
use temblor_resources::{Assets, ModelId, Shape};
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
    pub(crate) models: Vec<ListedModel, { MAX_NAMES - 1 }>,
    /// From number 1.
    pub(crate) sounds: Vec<StringRef, { MAX_NAMES - 1 }>,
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

    /// Reads the first unread model from number `next` on, and says how far through the list that
    /// is. `None` means that all have been read.
    pub(super) fn read_next_model(
        &self,
        assets: &mut Assets<'_>,
        next: &mut usize,
    ) -> Outcome<Option<f32>> {
        let models = &self.models;
        while let Some(listed) = models.get(*next - 1) {
            *next += 1;
            if listed.id.submodel().is_none()
                && let Shape::Unknown = assets.models()[listed.id].shape()
            {
                assets.load_model(listed.id)?;
                return Ok(Some((*next - 1) as f32 / models.len() as f32));
            }
        }
        Ok(None)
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

/// Lists the world and its submodels, and gives the world's name.
pub(super) fn list_world(game: &mut Game<'_>, world: ModelId) -> Outcome<StringRef> {
    let file = game.assets.models()[world].name;
    let world_name = game.new_string(file.as_bytes())?;
    list_model(game, world_name)?;
    for index in 1..game.world.submodels.len() {
        let text = submodel_name(index);
        let name = game.new_string(text.as_bytes())?;
        list_model(game, name)?;
    }
    for (model, number) in game.state.precache.models.iter_mut().zip(1..) {
        model.saved_number = number;
    }
    Ok(world_name)
}

/// Takes note of the number that a save has for a model.
pub(crate) fn match_model(game: &mut Game<'_>, saved_number: u16, name: &[u8]) -> Outcome {
    let models = &game.state.precache.models;
    let listed = models.iter().position(|model| game.vm.string(model.name) == name);
    let index = listed.unwrap_or(models.len());
    if listed.is_none()
        && !name.starts_with(b"*")
        && !models.is_full()
        && game.assets.files().exists(name)
    {
        let name = game.new_string(name)?;
        list_model(game, name)?;
    }
    let precache = &mut game.state.precache;
    precache.is_renumbered |= listed.map(|index| index + 1) != Some(saved_number.into());
    if let Some(model) = precache.models.get_mut(index) {
        model.saved_number = saved_number;
    }
    Ok(())
}

fn list_model(game: &mut Game<'_>, name: StringRef) -> Outcome {
    let text = game.vm.string(name);
    let id = game.assets.register_model(text)?;
    let listed = ListedModel { name, id, number: 0, saved_number: 0 };
    let full = |_| Cause::TableFull("models", MAX_NAMES - 1).of(text).into();
    game.state.precache.models.push(listed).map_err(full)
}

/// Lists a model. It is read when `setmodel` needs its size, or else once spawning is over.
pub(crate) fn precache_model(game: &mut Game<'_>, name: StringRef) -> Outcome {
    check_precache(game, name)?;
    match game.vm.string(name) {
        _ if game.state.precache.model_number(&game.vm, name).is_some() => Ok(()),
        text @ [b'*', ..] => {
            Err(Cause::from(FormatError::NotA("a brush model of this level")).of(text).into())
        }
        _ => list_model(game, name),
    }
}

pub(crate) fn precache_sound(game: &mut Game<'_>, name: StringRef) -> Outcome {
    check_precache(game, name)?;
    if game.state.precache.sound_number(&game.vm, name).is_none()
        && game.state.precache.sounds.push(name).is_err()
    {
        return Err(Cause::TableFull("sounds", MAX_NAMES - 1).of(game.vm.string(name)).into());
    }
    Ok(())
}

fn check_precache(game: &mut Game<'_>, name: StringRef) -> Outcome {
    let problem = match game.vm.string(name) {
        text if !game.state.spawning => Problem::LatePrecache(Name::truncated(text)),
        [] | [..=b' ', ..] => Problem::BadArgument("a file with no name"),
        text if text.len() > Name::CAPACITY => Problem::BadArgument("too long a file name"),
        _ => return Ok(()),
    };
    Err(game.code_error(problem))
}

/// `*1`, `*2` and so on.
pub(crate) fn submodel_name(index: usize) -> heapless::String<12> {
    let mut name = heapless::String::new();
    write!(name, "*{index}").ok();
    name
}
