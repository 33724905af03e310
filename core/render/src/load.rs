//! Gets a level ready to draw, a fixed amount of work at a time.

use temblor_base::{Name, Span};
use temblor_formats::mdl::Header;
use temblor_level::visibility::Marks;
use temblor_resources::{Assets, ModelId, Shape};
use temblor_storage::{Cause, ContentHash, LoadError};

use crate::atmosphere::Atmosphere;
use crate::cook::{Colours, CookedAlias, CookedSprite};
use crate::light::Styles;
use crate::warning::Warnings;
use crate::{Method, ge, span};

/// How far loading has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// This part of the work is done, from 0 to 1.
    Part(f32),
    /// The level has all of its arena, and the least that each model will need is known.
    Placed,
    /// The level can be drawn.
    Done,
}

/// What a renderer has made of a level. In the arena, all that frames only read comes before
/// `marks`, and all that they change comes after.
pub(crate) struct PreparedLevel {
    pub(crate) ge: ge::PreparedLevel,
    pub(crate) span: span::PreparedLevel,
    pub(crate) atmosphere: Atmosphere,
    pub(crate) warnings: Warnings,
    pub(crate) marks: Span<u8>,
    /// The leaf that `marks` are for.
    pub(crate) marked_leaf: Option<usize>,
    /// Where in the arena it begins, once it has.
    pub(crate) start: Option<u32>,
    files_done: usize,
    /// `None` until the BSP files can be drawn.
    models_done: Option<usize>,
}

impl PreparedLevel {
    pub(crate) const fn new() -> Self {
        Self {
            ge: ge::PreparedLevel::new(),
            span: span::PreparedLevel::new(),
            atmosphere: Atmosphere::CLEAR,
            warnings: Warnings::new(),
            marks: Span::EMPTY,
            marked_leaf: None,
            start: None,
            files_done: 0,
            models_done: None,
        }
    }

    pub(crate) fn can_be_drawn(&self) -> bool {
        self.models_done.is_some()
    }

    /// `size` is that of the span renderer's frames.
    pub(crate) fn step(
        &mut self,
        assets: &mut Assets<'_>,
        vram: &mut [u8],
        (method, size, is_coloured, sky): (Method, [usize; 2], bool, Option<Name>),
        (colours, styles): (&Colours, &Styles),
    ) -> Result<Progress, LoadError> {
        self.start.get_or_insert(assets.library.memory.top());
        let files = assets.library.models.level_files();
        let Some(world) = files.first().map(|world| world.name) else { return Ok(Progress::Done) };
        if let Some(&file) = files.get(self.files_done) {
            let part = match method {
                Method::Ge => self.ge.cook(assets, file, vram, (colours, &mut self.warnings))?,
                Method::Span => self.span.cook(assets, file, &mut self.warnings).map(|()| None)?,
            };
            self.files_done += usize::from(part.is_none());
            return Ok(Progress::Part(0.5 * part.filter(|_| self.files_done == 0).unwrap_or(1.0)));
        }
        if let Some(done) = &mut self.models_done {
            return cook_next_model(assets, colours, done);
        }
        let of_world = |cause: Cause| cause.of(world.as_bytes());
        match method {
            Method::Ge => self.ge.furnish(assets, is_coloured, sky, &mut self.warnings),
            Method::Span => self.span.furnish(assets, colours, sky, &mut self.warnings),
        }
        .map_err(of_world)?;
        self.atmosphere = Atmosphere::of(&assets.level(0));
        let marks = assets.alloc(Marks::storage_len(&assets.level(0)), "the level's marks");
        self.marks = marks.map_err(|error| of_world(error.into()))?;
        match method {
            Method::Ge => self.ge.finish(assets, styles, &mut self.warnings)?,
            Method::Span => self.span.finish(assets, size).map_err(of_world)?,
        }
        self.models_done = Some(0);
        assets.expect_skins(CookedAlias::least_len);
        Ok(Progress::Placed)
    }
}

/// Gets an MDL or a sprite into the cache.
pub(crate) fn cook_model(
    assets: &mut Assets<'_>,
    id: ModelId,
    colours: &Colours,
) -> Result<(), LoadError> {
    match assets.models()[id].shape() {
        Shape::Sprite => CookedSprite::get(assets, id).map(drop),
        _ => CookedAlias::get(assets, id, colours).map(drop),
    }
}

fn cook_next_model(
    assets: &mut Assets<'_>,
    colours: &Colours,
    done: &mut usize,
) -> Result<Progress, LoadError> {
    let models = assets.models();
    let needs_cooking =
        |&id: &ModelId| matches!(models[id].shape(), Shape::Alias(_) | Shape::Sprite);
    let wanted = || models.wanted().filter(needs_cooking);
    let (next, count) = (wanted().nth(*done), wanted().count());
    let Some(id) = next else { return Ok(Progress::Done) };
    let unread = wanted()
        .skip(*done + 1)
        .map(|id| models[id])
        .find(|it| !it.is_at_hand(&assets.library.memory));
    if let Some(model) = unread
        && let (Shape::Alias(alias), ContentHash::NONE) = (model.shape(), model.key.hash)
    {
        let first_skin = Header::SKIN_PREFIX as u32 + alias.header.skin_len();
        assets.expect_file(model.name, [size_of::<Header>() as u32, first_skin]);
    }
    if let Err(error) = cook_model(assets, id, colours) {
        assets.library.memory.is_fragmented().then_some(()).ok_or(error)?;
        assets.compact_cache();
        cook_model(assets, id, colours)?;
    }
    *done += 1;
    Ok(Progress::Part(0.5 + 0.5 * *done as f32 / count as f32))
}
