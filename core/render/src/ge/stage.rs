//! Gets a level's BSP files ready for the GE.

use core::ops::Range;

use temblor_base::Span;
use temblor_world::{Assets, Cause, Form, LevelFile, LoadError, MAX_LEVEL_FILES};

use super::batch::{Fan, MAX_FACES_IN_VIEW};
use super::liquid;
use crate::cook::{Colours, CookedLevel, LevelCook, LiveLevel};
use crate::light::{Lighting, Lightmaps, Styles, Workbench};

/// What has been made of a level's BSP files, the world's first.
pub(crate) struct Stage {
    pub(super) cooked: heapless::Vec<CookedLevel, MAX_LEVEL_FILES>,
    /// These two come after all of `cooked` in the arena.
    pub(super) fans: Span<Fan>,
    pub(super) live: heapless::Vec<LiveLevel, MAX_LEVEL_FILES>,
    cooking: Option<LevelCook>,
    /// Only the world has any, so that what is cooked of another file serves every level.
    free_vram: Range<u32>,
}

impl Stage {
    pub(crate) const fn new() -> Self {
        Self {
            cooked: heapless::Vec::new(),
            fans: Span::EMPTY,
            live: heapless::Vec::new(),
            cooking: None,
            free_vram: liquid::BUFFER.end..2 << 20,
        }
    }

    pub(crate) fn withhold_vram(&mut self) {
        self.free_vram = 0..0;
    }

    /// Fetches a file, or cooks some more of it, and returns the part of it that is done, or `None` for all.
    pub(crate) fn cook(
        &mut self,
        assets: &mut Assets<'_>,
        file: LevelFile,
        vram: &mut [u8],
        colours: &Colours,
    ) -> Result<Option<f32>, LoadError> {
        let free = self.free_vram.clone();
        let fetch = || CookedLevel::fetch(assets, &file, (vram, free.clone()), colours);
        let cooked = if let Some(fetched) = self.cooking.is_none().then(fetch).flatten() {
            fetched
        } else {
            let cook = match &mut self.cooking {
                Some(cook) => cook,
                None => self.cooking.insert(LevelCook::begin(assets, file, free)?),
            };
            let Some(cooked) = cook.step(assets, vram, colours)? else {
                return Ok(Some(cook.progress()));
            };
            cooked
        };
        self.withhold_vram();
        self.cooked.extend([cooked]);
        self.cooking = None;
        Ok(None)
    }

    /// Builds both copies of every lightmap, so that no frame has to do many.
    pub(crate) fn finish(&mut self, assets: &mut Assets<'_>, styles: &Styles) -> Result<(), Cause> {
        let faces: usize = self.cooked.iter().map(|cooked| cooked.surfaces.len()).sum();
        self.fans = assets.alloc(faces.min(MAX_FACES_IN_VIEW), "the level's faces")?;
        let bench = &mut Workbench::new(assets.platform.batches());
        for (index, cooked) in self.cooked.iter().enumerate() {
            let start = assets.library.memory.top();
            let live = LiveLevel::alloc(assets, cooked)?;
            let file = assets.library.models.level_files()[index];
            let ticket = file.ticket.derived(Form::Lightmaps, &[]);
            let is_fetched = assets.fetch_over(ticket.key, live.atlas[0]);
            let (fixed, mut rest) = assets.region.reborrow().split_at(start);
            let (level, surfaces) = (&file.level(fixed.view()), fixed.get(cooked.surfaces));
            let [built, other_built] = live.built.map(|built| rest.take(built));
            let [atlas, other_atlas] = live.atlas.map(|atlas| rest.take(atlas));
            let mut lightmaps = Lightmaps {
                lighting: Lighting { level, styles, lights: &[], built },
                atlas,
                bench,
            };
            if is_fetched {
                lightmaps.assume_built(surfaces);
            } else {
                lightmaps.build_all(surfaces);
            }
            other_built.copy_from_slice(built);
            other_atlas.copy_from_slice(atlas);
            if !is_fetched {
                assets.keep(ticket, live.atlas[0]);
            }
            self.live.extend([live]);
        }
        Ok(())
    }
}
