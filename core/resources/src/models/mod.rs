//! The model table (`mod_known`): every level, brush model, alias model and sprite by name.

mod alias;
mod level;

use core::ops::Index;

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Name, Region, Vec3};
use temblor_formats::FormatError;
use temblor_formats::sprite::Sprite;
use temblor_level::Level;
use temblor_storage::{CacheKey, Cause, Form, LoadError, Source};

pub use alias::{Alias, AliasModel, PoseRun};
pub use level::LevelFile;

use crate::{Assets, Cached, Memory, Registry, Revision, Slot, background};

/// The most slots in the model table: all the files that a level can name, and the beams'.
pub const MAX_MOD_KNOWN: usize = 2048 + 4;
const NO_SUBMODEL: FormatError = FormatError::NotA("a brush model of this level");
/// The most BSP files in use at once: the level, and item boxes and the like.
pub const MAX_LEVEL_FILES: usize = 128;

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
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    /// Its file.
    pub name: Name,
    /// Which [`Shape`] it has, and what those that have more to them need.
    kind: u16,
    /// A brush's file and submodel, or 1 for a sprite with many frames.
    details: [u16; 2],
    is_wanted: u8,
    random_phase: u8,
    alias: Alias,
    /// Around all its poses or frames, unrotated.
    pub bounds: Bounds,
    /// How far it reaches from its origin, however it is turned.
    pub reach: f32,
    /// An MDL's trails and spin, as bits.
    pub flags: u32,
    /// What a renderer has made of it, which goes when the slot does.
    pub cooked: Cached,
    /// The bytes of that, or no more than those until it has been made.
    pub(crate) cooked_len: u32,
    /// An MDL's or a sprite's, from which a renderer derives that of what it makes.
    pub key: CacheKey,
    /// That of its file, as it was read.
    revision: Revision,
}

impl Slot for Model {
    const REGISTRY: Registry = Registry::Models;
    const MOST: usize = MAX_MOD_KNOWN;

    fn is_wanted(&self) -> bool {
        self.is_wanted != 0
    }
}

impl Model {
    fn named(name: Name) -> Self {
        Self { name, is_wanted: 1, ..Self::zeroed() }
    }

    /// What kind it is.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self.kind {
            0 => Shape::Unknown,
            1 => Shape::Brush { file: self.details[0], submodel: self.details[1] },
            2 => Shape::Alias(self.alias),
            _ => Shape::Sprite,
        }
    }

    /// Whether a byte is too small for the numbers of its frames.
    pub fn has_many_frames(&self) -> bool {
        match self.shape() {
            Shape::Alias(alias) => alias.header.frames > 256,
            Shape::Sprite => self.details[0] != 0,
            _ => false,
        }
    }

    fn set_shape(&mut self, shape: Shape) {
        match shape {
            Shape::Unknown => self.kind = 0,
            Shape::Brush { file, submodel } => (self.kind, self.details) = (1, [file, submodel]),
            Shape::Alias(alias) => (self.kind, self.alias) = (2, alias),
            Shape::Sprite => self.kind = 3,
        }
    }

    /// Where it stands.
    pub fn residency(&self) -> Residency {
        match self.shape() {
            _ if !self.is_wanted() => Residency::Unreferenced,
            Shape::Unknown => Residency::NeedsLoad,
            _ => Residency::Present,
        }
    }

    /// Whether each entity plays its groups from a different moment.
    #[inline]
    pub fn has_random_phase(&self) -> bool {
        self.random_phase != 0
    }

    /// Whether it can be drawn without reading anything.
    pub fn is_at_hand(&self, memory: &Memory) -> bool {
        match self.shape() {
            Shape::Alias(_) => self.bulk().iter().all(|&part| memory.peek(part).is_some()),
            Shape::Sprite => memory.peek(self.cooked).is_some(),
            Shape::Brush { .. } | Shape::Unknown => true,
        }
    }

    fn bulk(&self) -> [Cached; 2] {
        [self.cooked, self.alias.geometry]
    }
}

/// The BSP files that are loaded.
pub struct ModelTable {
    level_files: heapless::Vec<LevelFile, MAX_LEVEL_FILES>,
}

impl ModelTable {
    pub(crate) const fn new() -> Self {
        Self { level_files: heapless::Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.level_files.clear();
    }

    /// The BSP files that this level has loaded, in that order. The first is the world.
    pub fn level_files(&self) -> &[LevelFile] {
        &self.level_files
    }
}

/// The models that are known.
#[derive(Clone, Copy)]
pub struct Models<'a> {
    slots: &'a [Model],
    files: &'a ModelTable,
}

impl<'a> Models<'a> {
    /// As [`ModelTable::level_files`].
    #[inline]
    pub fn level_files(&self) -> &'a [LevelFile] {
        &self.files.level_files
    }

    /// A brush model's place in [`ModelTable::level_files`], and its place in that file.
    #[inline]
    pub fn brush(&self, id: ModelId) -> Option<[u16; 2]> {
        match id.submodel() {
            Some(submodel) => Some([0, submodel]),
            None if let Shape::Brush { file, submodel } = self[id].shape() => {
                Some([file, submodel])
            }
            None => None,
        }
    }

    /// The models that this level wants, apart from submodels.
    pub fn wanted(&self) -> impl Iterator<Item = ModelId> + use<'a> {
        let ids = (0..).map(ModelId).zip(self.slots);
        ids.filter(|(_, model)| model.is_wanted()).map(|(id, _)| id)
    }
}

/// A [submodel](ModelId::submodel) has no slot to be found in.
impl Index<ModelId> for Models<'_> {
    type Output = Model;

    #[inline]
    fn index(&self, id: ModelId) -> &Model {
        &self.slots[id.index()]
    }
}

impl Assets<'_> {
    /// The models that are known.
    #[inline]
    pub fn models(&self) -> Models<'_> {
        Models { slots: self.slots(), files: &self.library.models }
    }

    /// The same, and the block before them.
    #[inline]
    pub fn region_and_models(&mut self) -> (Region<'_>, Models<'_>) {
        let slots = self.slot_span::<Model>();
        let (region, end) = self.region.reborrow().split_at(slots.offset());
        (region, Models { slots: end.into_view().get(slots), files: &self.library.models })
    }

    fn model_mut(&mut self, id: ModelId) -> &mut Model {
        &mut self.slots_mut()[id.index()]
    }

    /// Remembers what a renderer has made of a model.
    pub fn set_cooked(&mut self, id: ModelId, cooked: Cached, len: usize) {
        let model = self.model_mut(id);
        (model.cooked, model.cooked_len) = (cooked, len as u32);
    }

    /// Leaves every model unreferenced.
    pub(crate) fn forget_models(&mut self) {
        self.library.models.clear();
        for model in self.slots_mut::<Model>() {
            model.is_wanted = 0;
            if let Shape::Brush { .. } = model.shape() {
                model.set_shape(Shape::Unknown);
            }
        }
    }

    /// Says that this level wants a model, and keeps what is cached of it unless its file has
    /// changed (`Mod_TouchModel`). Nothing is read yet.
    pub fn register_model(&mut self, name: &[u8]) -> Result<ModelId, LoadError> {
        if let [b'*', number @ ..] = name {
            let number = str::from_utf8(number).ok().and_then(|number| number.parse::<u16>().ok());
            let id = number.and_then(|number| number.checked_add(ModelId::SUBMODEL));
            return id.map(ModelId).ok_or(Cause::from(NO_SUBMODEL).of(name));
        }
        let full_name =
            Name::new(name).ok_or(Cause::TableFull("bytes in a name", Name::CAPACITY).of(name))?;
        if let Some(index) = self.slots::<Model>().iter().position(|it| it.name == full_name) {
            let id = ModelId(index as u16);
            let kept = self.models()[id];
            let form = if let Shape::Sprite = kept.shape() { Form::Sprite } else { Form::Geometry };
            if !kept.is_wanted()
                && !matches!(kept.shape(), Shape::Unknown)
                && self.has_changed(name, form, kept.revision)
            {
                *self.model_mut(id) = Model::named(full_name);
            }
            let model = self.model_mut(id);
            model.is_wanted = 1;
            model.bulk().into_iter().for_each(|cached| _ = self.library.memory.touch(cached));
            return Ok(id);
        }
        let taken = self.take_slot(Model::named(full_name)).map_err(|it| Cause::from(it).of(name));
        let (index, old) = taken?.ok_or(Cause::TableFull("models", MAX_MOD_KNOWN).of(name))?;
        old.bulk().into_iter().for_each(|cached| self.library.memory.free(cached));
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
            return Ok(Model { reach: model.bounds.reach(), ..model });
        }
        if let Shape::Unknown = self.models()[id].shape() {
            let mut model = Model::named(self.models()[id].name);
            let name = model.name;
            self.with_source(name.as_bytes(), |assets, it| read_model(assets, it, &mut model))?;
            *self.model_mut(id) = Model { reach: model.bounds.reach(), ..model };
        }
        Ok(self.models()[id])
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
    model.revision = assets.revision(source, model.name.as_bytes(), Form::Sprite, model.key);
    let mut outline = [0; 3];
    if !assets.fetch_to(model.key.hash, bytemuck::cast_slice_mut(&mut outline)) {
        outline = assets.with_part(source, 0, source.size(), |assets, bytes| {
            let Sprite { size, random_phase, frames, .. } =
                Sprite::parse(assets.region.get(bytes))?;
            Ok([size[0], size[1], u32::from(random_phase) | u32::from(frames > 256) << 1])
        })?;
        assets.store_from(model.key, bytemuck::cast_slice(&outline));
    }
    let [half_width, half_height, _] = outline.map(|side| (side / 2) as f32);
    let corner = Vec3::new(half_width, half_width, half_height);
    (model.bounds, model.random_phase) = (Bounds::new(-corner, corner), (outline[2] & 1) as u8);
    model.details = [(outline[2] >> 1) as u16, 0];
    model.set_shape(Shape::Sprite);
    Ok(())
}

/// Reads a model's file again, since it may have changed. Nothing made from the old one is kept:
/// that is left to age out of the cache, since the GE may be reading it.
fn reload_model(assets: &mut Assets<'_>, id: ModelId) -> Result<(), LoadError> {
    let old = assets.models()[id];
    if let (Shape::Alias(_), true) = (old.shape(), background::cooks_in_background(assets)) {
        let mut model = Model { is_wanted: old.is_wanted, ..Model::named(old.name) };
        assets.cook_file(old.name.as_bytes(), Form::Geometry, &mut |assets, job, source| {
            alias::read_alias(assets, job, source, &mut model)
        })?;
        *assets.model_mut(id) = Model { reach: model.bounds.reach(), ..model };
        return Ok(());
    }
    assets.model_mut(id).set_shape(Shape::Unknown);
    let outcome = assets.load_model(id).map(drop);
    let model = assets.model_mut(id);
    *model = Model { is_wanted: old.is_wanted, ..if outcome.is_ok() { *model } else { old } };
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
    model.set_shape(Shape::Brush { file, submodel });
    Ok(())
}

fn has_extension(name: &[u8], extension: &[u8; 4]) -> bool {
    name.last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}
