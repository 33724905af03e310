//! Gets a level ready to draw, a fixed amount of work at a time.

use temblor_base::{Arena, Span};
use temblor_world::visibility::Marks;
use temblor_world::{Assets, Cause, LoadError, MAX_LEVEL_FILES, MAX_MOD_KNOWN, ModelId, Shape};

use crate::cook::{Colours, CookedAlias, CookedLevel, CookedSprite, LevelCook, LiveLevel};
use crate::ge::FREE_VRAM;
use crate::light::{Lightmaps, Styles};

/// How far loading has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// This part of the work is done, from 0 to 1.
    Part(f32),
    /// The level can be drawn.
    Done,
}

/// What the renderer has made of a level's BSP files, the world's first.
pub(crate) struct Stage {
    pub(crate) cooked: heapless::Vec<CookedLevel, MAX_LEVEL_FILES>,
    /// These come after all of `cooked` in the arena, and after `marks`.
    pub(crate) live: heapless::Vec<LiveLevel, MAX_LEVEL_FILES>,
    pub(crate) marks: Span<u8>,
    /// The leaf that `marks` are for.
    pub(crate) marked_leaf: Option<usize>,
    cooking: Option<LevelCook>,
    free_vram: Arena,
    models_done: usize,
}

impl Stage {
    pub(crate) const fn new() -> Self {
        Self {
            cooked: heapless::Vec::new(),
            live: heapless::Vec::new(),
            marks: Span::EMPTY,
            marked_leaf: None,
            cooking: None,
            free_vram: Arena::new(FREE_VRAM),
            models_done: 0,
        }
    }

    pub(crate) fn step(
        &mut self,
        assets: &mut Assets<'_>,
        vram: &mut [u8],
        colours: &Colours,
        styles: &Styles,
    ) -> Result<Progress, LoadError> {
        let files = assets.library.models.level_files();
        if let Some(&file) = files.get(self.cooked.len()) {
            let cook = match &mut self.cooking {
                Some(cook) => cook,
                None => self.cooking.insert(LevelCook::begin(assets, file)?),
            };
            let cooked = cook.step(assets, (vram, &mut self.free_vram), colours)?;
            let progress = if self.cooked.is_empty() { cook.progress() } else { 1.0 };
            self.cooked.extend(cooked.inspect(|_| self.cooking = None));
            return Ok(Progress::Part(0.5 * progress));
        }
        if let (Some(world), true) = (files.first(), self.live.is_empty()) {
            let name = world.name;
            self.light(assets, styles).map_err(|cause| cause.of(name.as_bytes()))?;
            return Ok(Progress::Part(0.5));
        }
        let models = &assets.library.models;
        let needs_cooking =
            |&id: &ModelId| matches!(models[id].shape, Shape::Alias(_) | Shape::Sprite);
        let wanted: heapless::Vec<_, MAX_MOD_KNOWN> =
            models.wanted().filter(needs_cooking).collect();
        let Some(&id) = wanted.get(self.models_done) else { return Ok(Progress::Done) };
        let cooked = match models[id].shape {
            Shape::Sprite => CookedSprite::get(assets, id).map(drop),
            _ => CookedAlias::get(assets, id, colours).map(drop),
        };
        self.models_done += 1;
        match cooked {
            // What the cache has no room for now is cooked when it comes into view.
            Ok(()) | Err(LoadError { cause: Cause::Memory(_), .. }) => {
                Ok(Progress::Part(0.5 + 0.5 * self.models_done as f32 / wanted.len() as f32))
            }
            Err(error) => Err(error),
        }
    }

    /// Builds both copies of every lightmap, so that no frame has to do many.
    fn light(&mut self, assets: &mut Assets<'_>, styles: &Styles) -> Result<(), Cause> {
        self.marks = assets.alloc(Marks::storage_len(&assets.level(0)), "the level's marks")?;
        for (index, cooked) in self.cooked.iter().enumerate() {
            let live = LiveLevel::alloc(assets, cooked)?;
            let (fixed, mut rest) = assets.region.reborrow().split_at(self.marks.offset());
            let level = assets.library.models.level_files()[index].level(fixed.view());
            let [built, other_built] = live.built.map(|built| rest.take(built));
            let [atlas, other_atlas] = live.atlas.map(|atlas| rest.take(atlas));
            Lightmaps { level: &level, styles, lights: &[], built, atlas }
                .build_all(fixed.get(cooked.surfaces));
            other_built.copy_from_slice(built);
            other_atlas.copy_from_slice(atlas);
            self.live.extend([live]);
        }
        Ok(())
    }
}
