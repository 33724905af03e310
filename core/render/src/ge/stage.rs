//! Gets a level's BSP files ready for the GE.

use core::cell::Cell;
use core::ops::Range;

use temblor_base::{Region, Span};
use temblor_world::{Assets, Cause, Form, Key, LevelFile, LoadError, MAX_LEVEL_FILES, Ticket};

use super::batch::{Fan, MAX_FACES_IN_VIEW};
use super::liquid;
use super::live::LiveLevel;
use super::palettes::Gamma;
use crate::cook::{ColouredLight, Colours, CookedLevel, LevelCook, LevelOrder};
use crate::light::{Lighting, Lightmaps, STALE, Styles, Workbench};
use crate::skybox::{Ink, SkyBox};
use crate::warning::{Warning, Warnings};

/// A level's light is left white if colour would leave the cache less than this.
const LEAST_CACHE: usize = 3 << 20;

/// What has been made of a level's BSP files, the world's first.
pub(crate) struct Stage {
    pub(super) cooked: heapless::Vec<CookedLevel, MAX_LEVEL_FILES>,
    /// The world's.
    pub(super) light: ColouredLight,
    pub(super) sky_box: Option<SkyBox>,
    /// These two come after all of that in the arena, and go on to `end`.
    pub(super) fans: Span<Fan>,
    pub(super) live: heapless::Vec<LiveLevel, MAX_LEVEL_FILES>,
    pub(super) end: u32,
    /// The gamma that is in each side's coloured lightmaps.
    light_gammas: [Cell<f32>; 2],
    cooking: Option<LevelCook>,
    /// Only the world has any, so that what is cooked of another file serves every level.
    free_vram: Range<u32>,
}

impl Stage {
    pub(crate) const fn new() -> Self {
        Self {
            cooked: heapless::Vec::new(),
            light: ColouredLight::NONE,
            sky_box: None,
            fans: Span::EMPTY,
            live: heapless::Vec::new(),
            end: 0,
            light_gammas: [Cell::new(1.0), Cell::new(1.0)],
            cooking: None,
            free_vram: liquid::BUFFER.end..2 << 20,
        }
    }

    pub(crate) fn withhold_vram(&mut self) {
        self.free_vram = 0..0;
    }

    /// A file's samples of light in colour, or none.
    #[inline]
    pub(super) fn colours(&self, file: usize) -> Span<[u8; 3]> {
        if file == 0 { self.light.samples } else { Span::EMPTY }
    }

    /// The bytes in a texel of a file's lightmaps.
    #[inline]
    pub(super) fn texel_len(&self, file: usize) -> usize {
        if self.colours(file).is_empty() { 1 } else { 2 }
    }

    /// Coloured lightmaps have no palette to fold the gamma into, so each is built again for a new one.
    pub(super) fn follow_gamma(&self, live: Region<'_>, side: usize, gamma: &Gamma) {
        if self.light_gammas[side].replace(gamma.power) != gamma.power && self.texel_len(0) > 1 {
            self.live[0].open(live, side)[0].0.fill(STALE);
        }
    }

    /// Fetches a file, or cooks some more of it, and returns the part of it that is done, or `None` for all.
    pub(crate) fn cook(
        &mut self,
        assets: &mut Assets<'_>,
        file: LevelFile,
        vram: &mut [u8],
        (colours, warnings): (&Colours, &mut Warnings),
    ) -> Result<Option<f32>, LoadError> {
        let cook = match &mut self.cooking {
            Some(cook) => cook,
            None => {
                let order =
                    LevelOrder::new(assets, file, self.free_vram.clone(), (colours, warnings))?;
                if let Some(fetched) = CookedLevel::fetch(assets, &order, vram) {
                    self.add(fetched);
                    return Ok(None);
                }
                self.cooking.insert(LevelCook::begin(assets, order)?)
            }
        };
        let Some(cooked) = cook.step(assets, vram, colours)? else {
            return Ok(Some(cook.progress()));
        };
        self.add(cooked);
        Ok(None)
    }

    fn add(&mut self, cooked: CookedLevel) {
        self.withhold_vram();
        self.cooked.extend([cooked]);
        self.cooking = None;
    }

    /// Reads the world's sky box, and its light in colour if that is wanted or is all that it has.
    pub(crate) fn furnish(
        &mut self,
        assets: &mut Assets<'_>,
        is_coloured: bool,
        warnings: &mut Warnings,
    ) -> Result<(), Cause> {
        let world = assets.library.models.level_files()[0];
        self.sky_box = SkyBox::of(assets, &world, Ink::Direct, warnings)?;
        let (top, end) = (assets.library.memory.top(), assets.region.range().end);
        let needed = 3 * assets.level(0).light.len() + 4 * self.cooked[0].atlas.len() + LEAST_CACHE;
        if (is_coloured || world.is_goldsrc()) && needed <= (end - top) as usize {
            self.light = ColouredLight::read(assets, &world).unwrap_or_else(|error| {
                warnings.add(Warning::Colours(error));
                assets.library.memory.rewind(top);
                ColouredLight::NONE
            });
        }
        Ok(())
    }

    /// Builds both copies of every lightmap, so that no frame has to do many.
    pub(crate) fn finish(&mut self, assets: &mut Assets<'_>, styles: &Styles) -> Result<(), Cause> {
        let faces: usize = self.cooked.iter().map(|cooked| cooked.surfaces.len()).sum();
        self.fans = assets.alloc(faces.min(MAX_FACES_IN_VIEW), "the level's faces")?;
        let fifths = Gamma::fifths(&core::array::from_fn(|level| level as u8));
        let bench = &mut Workbench::new(assets.platform.batches(), &fifths);
        for (index, cooked) in self.cooked.iter().enumerate() {
            let start = assets.library.memory.top();
            let live = LiveLevel::alloc(assets, cooked, self.texel_len(index))?;
            let file = assets.library.models.level_files()[index];
            let others = self.light.ticket.key.words();
            let ticket = match self.texel_len(index) {
                1 => file.ticket.derived(Form::Lightmaps, &[]),
                // Nothing would tell when colours that have no key had changed.
                _ if self.light.ticket.key == Key::NONE => Ticket::NONE,
                _ => file.ticket.derived(Form::Lightmaps, &others),
            };
            let is_fetched = assets.fetch_over(ticket.key, live.atlas[0]);
            let (fixed, rest) = assets.region.reborrow().split_at(start);
            let (level, surfaces) = (&file.level(fixed.view()), fixed.get(cooked.surfaces));
            let [(built, atlas), (other_built, other_atlas)] = live.open(rest, 0);
            let colours = fixed.get(self.colours(index));
            let mut lightmaps = Lightmaps {
                lighting: Lighting { level, colours, styles, lights: &[], built },
                atlas,
                twin: (other_built, other_atlas),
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
        self.end = assets.library.memory.top();
        Ok(())
    }
}
