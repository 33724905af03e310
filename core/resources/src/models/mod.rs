//! The model table (`mod_known`): every level, brush model, alias model and sprite by name.

mod alias;
mod level;

use core::ops::Index;

use temblor_base::{Bounds, Name, Vec3};
use temblor_formats::FormatError;
use temblor_formats::sprite::Sprite;
use temblor_level::Level;
use temblor_storage::{CacheKey, Cause, Form, LoadError, Source};

pub use alias::{Alias, AliasModel, PoseRun};
pub use level::LevelFile;

use crate::{Assets, Cached, Memory, background};

/// The number of slots in the model table. Each is a file's, and a PSP has no room for more of those.
pub const MAX_MOD_KNOWN: usize = if cfg!(target_os = "psp") { 512 } else { 2048 };
const NO_SUBMODEL: FormatError = FormatError::NotA("a brush model of this level");
/// The most BSP files in use at once: the level, and item boxes and the like.
pub const MAX_LEVEL_FILES: usize = 64;

/// A slot of the model table, or a submodel of the world, which needs none. It names the same model until the next level begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelId(u16);

impl ModelId {
    const SUBMODEL: u16 = 1 << 15;

    /// A number that no other model has.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its place among the world's submodels, if it is one after the first.
    #[inline]
    pub fn submodel(self) -> Option<u16> {
        self.0.checked_sub(Self::SUBMODEL)
    }
}

/// Where a model stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Residency {
    /// This level wants it, and it has not been read.
    NeedsLoad,
    /// This level wants it, and its description is known. The cache may have evicted its bulk.
    Present,
    /// Only an earlier level wanted it, so its slot may be reused.
    Unreferenced,
}

/// What kind of thing a model is.
#[derive(Clone, Copy)]
pub enum Shape {
    /// It has not been read.
    Unknown,
    /// A submodel of a BSP file.
    Brush {
        /// The file's place in [`ModelTable::level_files`]. The world's is 0.
        file: u16,
        /// The submodel's place in the file.
        submodel: u16,
    },
    /// An MDL.
    Alias(Alias),
    /// An SPR, which only a renderer has more use for.
    Sprite,
}

/// What is known of a model without looking in the cache.
#[derive(Clone, Copy)]
pub struct Model {
    /// Its file.
    pub name: Name,
    /// Where it stands.
    pub residency: Residency,
    /// What kind it is.
    pub shape: Shape,
    /// Around all its poses or frames, unrotated.
    pub bounds: Bounds,
    /// How far it reaches from its origin, however it is turned.
    pub reach: f32,
    /// An MDL's trails and spin, as bits.
    pub flags: u32,
    /// Whether each entity plays its groups from a different moment.
    pub random_phase: bool,
    /// What a renderer has made of it, which goes when the slot does.
    pub cooked: Cached,
    /// The bytes of that, or 0 until it has been made.
    pub(crate) cooked_len: u32,
    /// An MDL's or a sprite's, from which a renderer derives that of what it makes.
    pub key: CacheKey,
}

impl Model {
    fn named(name: Name) -> Self {
        Self {
            name,
            residency: Residency::NeedsLoad,
            shape: Shape::Unknown,
            bounds: Bounds::POINT,
            reach: 0.0,
            flags: 0,
            random_phase: false,
            cooked: Cached::NONE,
            cooked_len: 0,
            key: CacheKey::NONE,
        }
    }

    /// Whether it can be drawn without reading anything.
    pub fn is_at_hand(&self, memory: &Memory) -> bool {
        match self.shape {
            Shape::Alias(_) => self.bulk().iter().all(|&part| memory.peek(part).is_some()),
            Shape::Sprite => memory.peek(self.cooked).is_some(),
            Shape::Brush { .. } | Shape::Unknown => true,
        }
    }

    fn bulk(&self) -> [Cached; 2] {
        [
            self.cooked,
            if let Shape::Alias(alias) = self.shape { alias.geometry } else { Cached::NONE },
        ]
    }
}

/// The models that are known.
pub struct ModelTable {
    slots: heapless::Vec<Model, MAX_MOD_KNOWN>,
    level_files: heapless::Vec<LevelFile, MAX_LEVEL_FILES>,
}

impl ModelTable {
    pub(crate) const fn new() -> Self {
        Self { slots: heapless::Vec::new(), level_files: heapless::Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.level_files.clear();
    }

    pub(crate) fn begin_level(&mut self) {
        self.level_files.clear();
        for model in &mut self.slots {
            model.residency = Residency::Unreferenced;
            if let Shape::Brush { .. } = model.shape {
                model.shape = Shape::Unknown;
            }
        }
    }

    /// The BSP files that this level has loaded, in that order. The first is the world.
    pub fn level_files(&self) -> &[LevelFile] {
        &self.level_files
    }

    /// A brush model's place in [`ModelTable::level_files`], and its place in that file.
    #[inline]
    pub fn brush(&self, id: ModelId) -> Option<[u16; 2]> {
        match id.submodel() {
            Some(submodel) => Some([0, submodel]),
            None if let Shape::Brush { file, submodel } = self[id].shape => Some([file, submodel]),
            None => None,
        }
    }

    /// The models that this level wants, apart from submodels.
    pub fn wanted(&self) -> impl Iterator<Item = ModelId> {
        let ids = (0..).map(ModelId).zip(&self.slots);
        ids.filter(|(_, model)| model.residency != Residency::Unreferenced).map(|(id, _)| id)
    }

    /// Remembers what a renderer has made of a model.
    pub fn set_cooked(&mut self, id: ModelId, cooked: Cached, len: usize) {
        let model = &mut self.slots[id.index()];
        (model.cooked, model.cooked_len) = (cooked, len as u32);
    }

    pub(crate) fn forget_cooked(&mut self) {
        self.slots.iter_mut().for_each(|model| model.cooked_len = 0);
    }
}

/// A [submodel](ModelId::submodel) has no slot to be found in.
impl Index<ModelId> for ModelTable {
    type Output = Model;

    #[inline]
    fn index(&self, id: ModelId) -> &Model {
        &self.slots[id.index()]
    }
}

impl Assets<'_> {
    /// Says that this level wants a model, and keeps what is cached of it (`Mod_TouchModel`).
    /// Nothing is read yet.
    pub fn register_model(&mut self, name: &[u8]) -> Result<ModelId, LoadError> {
        if let [b'*', number @ ..] = name {
            let number = str::from_utf8(number).ok().and_then(|number| number.parse::<u16>().ok());
            let id = number.and_then(|number| number.checked_add(ModelId::SUBMODEL));
            return id.map(ModelId).ok_or(Cause::from(NO_SUBMODEL).of(name));
        }
        let full_name =
            Name::new(name).ok_or(Cause::TableFull("bytes in a name", Name::CAPACITY).of(name))?;
        let (slots, memory) = (&mut self.library.models.slots, &mut self.library.memory);
        let index = if let Some(index) = slots.iter().position(|model| model.name == full_name) {
            let model = &mut slots[index];
            model.residency = if let Shape::Unknown = model.shape {
                Residency::NeedsLoad
            } else {
                Residency::Present
            };
            for cached in model.bulk() {
                memory.touch(cached);
            }
            index
        } else if slots.push(Model::named(full_name)).is_ok() {
            slots.len() - 1
        } else {
            let unreferenced =
                slots.iter().position(|model| model.residency == Residency::Unreferenced);
            let index = unreferenced.ok_or(Cause::TableFull("models", MAX_MOD_KNOWN).of(name))?;
            slots[index].bulk().into_iter().for_each(|cached| memory.free(cached));
            slots[index] = Model::named(full_name);
            index
        };
        Ok(ModelId(index as u16))
    }

    /// A model's description, which is read if it has not been. The first BSP that a level loads
    /// is its world, so that comes before any `*N`.
    pub fn load_model(&mut self, id: ModelId) -> Result<Model, LoadError> {
        if let Some(submodel) = id.submodel() {
            let name: heapless::String<8> = heapless::format!("*{submodel}").unwrap_or_default();
            let mut model = Model::named(Name::truncated(name.as_bytes()));
            describe_brush(self, &mut model, 0, submodel)
                .map_err(|cause| cause.of(name.as_bytes()))?;
            return Ok(Model {
                residency: Residency::Present,
                reach: model.bounds.reach(),
                ..model
            });
        }
        if let Shape::Unknown = self.library.models[id].shape {
            let mut model = Model::named(self.library.models[id].name);
            let name = model.name;
            self.with_source(name.as_bytes(), |assets, it| read_model(assets, it, &mut model))?;
            self.library.models.slots[id.index()] =
                Model { residency: Residency::Present, reach: model.bounds.reach(), ..model };
        }
        Ok(self.library.models[id])
    }

    /// The tables of one of [`ModelTable::level_files`].
    #[inline]
    pub fn level(&self, file: u16) -> Level<'_> {
        self.library.models.level_files[usize::from(file)].level(self.region.view())
    }
}

/// A model's first bytes say what kind it is. The index saves reading them by themselves.
fn read_model(assets: &mut Assets<'_>, source: &Source, model: &mut Model) -> Result<(), Cause> {
    let name = model.name;
    let forms = [(Form::Geometry, b"IDPO"), (Form::Sprite, b"IDSP"), (Form::Tables, &[0; 4])];
    let was =
        |form| assets.library.cooked.seems_cooked(source, name.as_bytes(), form, &assets.region);
    if let Some((_, &signature)) = forms.into_iter().find(|&(form, _)| was(form)) {
        match read_model_as(assets, signature, source, model) {
            // It may have become another kind.
            Err(Cause::Format(_)) => {}
            outcome => return outcome,
        }
    }
    let mut signature = [0; 4];
    assets.read_up_to(source, 0, &mut signature)?;
    read_model_as(assets, signature, source, model)
}

fn read_model_as(
    assets: &mut Assets<'_>,
    signature: [u8; 4],
    source: &Source,
    model: &mut Model,
) -> Result<(), Cause> {
    let name = model.name;
    match &signature {
        b"IDPO" => assets
            .cook_source(source, &mut |assets, job, it| alias::read_alias(assets, job, it, model))
            .map(drop),
        b"IDSP" => read_sprite(assets, source, model),
        _ if has_extension(name.as_bytes(), b".mdl") => {
            Err(FormatError::NotA("an MDL model").into())
        }
        _ if has_extension(name.as_bytes(), b".spr") => Err(FormatError::NotA("a sprite").into()),
        _ => {
            let mut file = level::read_level(assets, source, name)?;
            if assets.library.models.level_files.is_empty() {
                file.replace_entities(assets)?;
            }
            let files = &mut assets.library.models.level_files;
            files.push(file).map_err(|_| Cause::TableFull("BSP files", MAX_LEVEL_FILES))?;
            let file = files.len() as u16 - 1;
            describe_brush(assets, model, file, 0)
        }
    }
}

fn read_sprite(assets: &mut Assets<'_>, source: &Source, model: &mut Model) -> Result<(), Cause> {
    model.key = assets.cache_key(source, model.name.as_bytes(), Form::Sprite);
    let mut outline = [0; 3];
    if !assets.fetch_to(model.key.hash, bytemuck::cast_slice_mut(&mut outline)) {
        outline = assets.with_part(source, 0, source.size(), |assets, bytes| {
            let Sprite { size, random_phase, .. } = Sprite::parse(assets.region.get(bytes))?;
            Ok([size[0], size[1], random_phase.into()])
        })?;
        assets.store_from(model.key, bytemuck::cast_slice(&outline));
    }
    let [half_width, half_height, _] = outline.map(|side| (side / 2) as f32);
    let corner = Vec3::new(half_width, half_width, half_height);
    (model.bounds, model.shape) = (Bounds::new(-corner, corner), Shape::Sprite);
    model.random_phase = outline[2] != 0;
    Ok(())
}

/// Reads a model's file again, since it may have changed. Nothing made from the old one is kept:
/// that is left to age out of the cache, since the GE may be reading it.
fn reload_model(assets: &mut Assets<'_>, id: ModelId) -> Result<(), LoadError> {
    let old = assets.library.models[id];
    if let (Shape::Alias(_), true) = (old.shape, background::cooks_in_background(assets)) {
        let mut model = Model { residency: old.residency, ..Model::named(old.name) };
        assets.cook_file(old.name.as_bytes(), Form::Geometry, &mut |assets, job, source| {
            alias::read_alias(assets, job, source, &mut model)
        })?;
        assets.library.models.slots[id.index()] = Model { reach: model.bounds.reach(), ..model };
        return Ok(());
    }
    assets.library.models.slots[id.index()].shape = Shape::Unknown;
    let outcome = assets.load_model(id).map(drop);
    let model = &mut assets.library.models.slots[id.index()];
    *model = Model { residency: old.residency, ..if outcome.is_ok() { *model } else { old } };
    outcome
}

fn describe_brush(
    assets: &Assets<'_>,
    model: &mut Model,
    file: u16,
    submodel: u16,
) -> Result<(), Cause> {
    let level = assets
        .library
        .models
        .level_files
        .get(usize::from(file))
        .map(|file| file.level(assets.region.view()));
    let part = level.and_then(|level| level.submodels.get(usize::from(submodel)));
    model.bounds = part.ok_or(NO_SUBMODEL)?.bounds;
    model.shape = Shape::Brush { file, submodel };
    Ok(())
}

fn has_extension(name: &[u8], extension: &[u8; 4]) -> bool {
    name.last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}
