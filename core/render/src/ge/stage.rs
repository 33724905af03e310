//! Gets a level's BSP files ready for the GE.

use temblor_base::{Arena, Span};
use temblor_world::{Assets, Cause, LevelFile, LoadError, MAX_LEVEL_FILES};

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
    free_vram: Arena,
}

impl Stage {
    pub(crate) const fn new() -> Self {
        Self {
            cooked: heapless::Vec::new(),
            fans: Span::EMPTY,
            live: heapless::Vec::new(),
            cooking: None,
            free_vram: Arena::new(liquid::BUFFER.end..2 << 20),
        }
    }

    /// Cooks some more of a file, and returns the part of it that is done, or `None` for all.
    pub(crate) fn cook(
        &mut self,
        assets: &mut Assets<'_>,
        file: LevelFile,
        vram: &mut [u8],
        colours: &Colours,
    ) -> Result<Option<f32>, LoadError> {
        let cook = match &mut self.cooking {
            Some(cook) => cook,
            None => self.cooking.insert(LevelCook::begin(assets, file)?),
        };
        let Some(cooked) = cook.step(assets, (vram, &mut self.free_vram), colours)? else {
            return Ok(Some(cook.progress()));
        };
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
            let (fixed, mut rest) = assets.region.reborrow().split_at(start);
            let level = assets.library.models.level_files()[index].level(fixed.view());
            let [built, other_built] = live.built.map(|built| rest.take(built));
            let [atlas, other_atlas] = live.atlas.map(|atlas| rest.take(atlas));
            Lightmaps {
                lighting: Lighting { level: &level, styles, lights: &[], built },
                atlas,
                bench,
            }
            .build_all(fixed.get(cooked.surfaces));
            other_built.copy_from_slice(built);
            other_atlas.copy_from_slice(atlas);
            self.live.extend([live]);
        }
        Ok(())
    }
}
