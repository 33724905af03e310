//! Gets a level's BSP files ready for the GE.

use core::cell::Cell;
use core::ops::Range;

use temblor_base::{Name, Region, Span, Vec3};
use temblor_level::visibility::Marks;
use temblor_resources::{Assets, LevelFile, MAX_LEVEL_FILES, Quality};
use temblor_storage::{CacheKey, Cause, ContentHash, Form, LoadError};

use super::liquid;
use super::live::LiveLevel;
use super::palettes::Gamma;
use super::poses::POSE_BYTES;
use super::scrolling::Scrolling;
use crate::cook::{ColouredLight, Colours, CookedLevel, Finish, LevelCook, LevelOrder};
use crate::decals::{Ground, StaticDecals};
use crate::light::{Lighting, LightmapScratch, Lightmaps, STALE, Styles};
use crate::skybox::{SkyBox, TexelFormat};
use crate::warning::{Warning, Warnings};

/// What has been made of a level's BSP files, the world's first.
pub(crate) struct PreparedLevel {
    pub(super) cooked: heapless::Vec<CookedLevel, MAX_LEVEL_FILES>,
    /// The world's.
    pub(super) light: ColouredLight,
    pub(super) sky_box: Option<SkyBox>,
    pub(super) decals: StaticDecals,
    pub(super) scrolling: Scrolling,
    /// Whether any of the world's submodels has a face of sky.
    pub(super) has_sky_brushes: bool,
    /// These two come after all of that in the arena, and go on to `end`.
    pub(super) poses: Span<u8>,
    pub(super) live: heapless::Vec<LiveLevel, MAX_LEVEL_FILES>,
    pub(super) end: u32,
    /// Whether both sides share one copy of the lightmaps, which the GE must have finished with.
    pub(super) is_lean: bool,
    /// The gamma that is in each side's coloured lightmaps.
    light_gammas: [Cell<f32>; 2],
    cooking: Option<LevelCook>,
    /// Only the world has any, so that what is cooked of another file serves every level.
    free_vram: Range<u32>,
}

impl PreparedLevel {
    pub(crate) const fn new() -> Self {
        Self {
            cooked: heapless::Vec::new(),
            light: ColouredLight::NONE,
            sky_box: None,
            decals: StaticDecals::NONE,
            scrolling: Scrolling::NONE,
            has_sky_brushes: false,
            poses: Span::EMPTY,
            live: heapless::Vec::new(),
            end: 0,
            is_lean: false,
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

    /// Reads the world's sky box and decals, and its light in colour if that is wanted or is all that it has.
    pub(crate) fn furnish(
        &mut self,
        assets: &mut Assets<'_>,
        is_coloured: bool,
        other_sky: Option<Name>,
        warnings: &mut Warnings,
    ) -> Result<(), Cause> {
        let world = assets.library.models.level_files()[0];
        self.sky_box = SkyBox::of(assets, &world, other_sky, TexelFormat::Direct, warnings)?;
        let (cooked, level) = (&self.cooked[0], assets.level(0));
        let (surfaces, materials) =
            (assets.region.get(cooked.surfaces), assets.region.get(cooked.materials));
        let mut own = level.submodels[1..].iter().flat_map(|model| &surfaces[model.faces()]);
        self.has_sky_brushes =
            own.any(|it| materials[usize::from(it.material)].finish == Finish::SKY);
        if world.is_goldsrc() {
            self.scrolling = Scrolling::of(&Ground { level: &level, surfaces, materials });
        }
        let quality = assets.library.quality;
        if is_coloured && quality >= Quality::Lean
            || world.is_goldsrc() && quality > Quality::Lowest
        {
            let read = |assets: &mut Assets<'_>| ColouredLight::read(assets, &world);
            let light = warnings.attempt(assets, Warning::Colours, read)?;
            self.light = light.unwrap_or(ColouredLight::NONE);
        }
        if world.is_goldsrc() && quality > Quality::Lowest {
            let read = |assets: &mut Assets<'_>| StaticDecals::read(assets, &self.cooked[0]);
            self.decals =
                warnings.attempt(assets, Warning::Decals, read)?.unwrap_or(StaticDecals::NONE);
        }
        warnings.note_shrinking(assets, world.name, self.cooked[0].materials);
        Ok(())
    }

    /// Builds both copies of every lightmap, so that no frame has to do many.
    pub(crate) fn finish(
        &mut self,
        assets: &mut Assets<'_>,
        styles: &Styles,
        warnings: &mut Warnings,
    ) -> Result<(), LoadError> {
        let world = assets.library.models.level_files()[0].name;
        let of_world = |cause: Cause| cause.of(world.as_bytes());
        self.is_lean = assets.library.quality <= Quality::Lean;
        let poses = if self.is_lean { POSE_BYTES / 4 } else { POSE_BYTES };
        self.poses =
            assets.alloc(poses, "models' poses").map_err(|error| of_world(error.into()))?;
        for file in 0..self.cooked.len() {
            let light = |assets: &mut Assets<'_>| self.light_file(assets, file, styles);
            let live = match warnings.attempt(assets, Warning::Colours, light).map_err(of_world)? {
                Some(live) => live,
                None => {
                    self.light = ColouredLight::NONE;
                    self.light_file(assets, file, styles)?
                }
            };
            self.live.extend([live]);
        }
        self.end = assets.library.memory.top();
        Ok(())
    }

    /// Fetches a file's lightmaps, or builds them as the colours arrive. Only those can fail to be read.
    fn light_file(
        &mut self,
        assets: &mut Assets<'_>,
        index: usize,
        styles: &Styles,
    ) -> Result<LiveLevel, LoadError> {
        let (files, start) = (assets.library.models.level_files(), assets.library.memory.top());
        let (world, file, cooked) = (files[0].name, files[index], self.cooked[index]);
        let live = LiveLevel::alloc(assets, &cooked, self.texel_len(index), self.is_lean)
            .map_err(|cause| cause.of(world.as_bytes()))?;
        let (colours, key) = (self.colours(index), self.lightmaps_key(&file, index));
        let is_fetched = assets.fetch_over(key.hash, live.atlas[0]);

        let fifths = &Gamma::fifths(&core::array::from_fn(|level| level as u8));
        let (scratch, mut next_face) = (&mut LightmapScratch::new(assets.platform.batches()), 0);
        let mut build = |assets: &mut Assets<'_>, samples: usize| {
            let (fixed, rest) = assets.region.reborrow().split_at(start);
            let (level, surfaces) = (&file.level(fixed.view()), fixed.get(cooked.surfaces));
            let ([(built, atlas), _], colours) = (live.open(rest, 0), fixed.get(colours));
            let lighting = Lighting { level, colours, styles, lights: &[], built };
            let mut lightmaps = Lightmaps { lighting, atlas, twin: (&[], &[]), fifths, scratch };
            match is_fetched {
                true => lightmaps.assume_built(surfaces),
                false => next_face = lightmaps.build_from(next_face, surfaces, samples),
            }
        };
        self.light.read_in_pieces(assets, &mut build)?;
        build(assets, file.light.len());

        if !self.is_lean {
            let [(built, atlas), (other_built, other_atlas)] =
                live.open(assets.region.reborrow(), 0);
            other_built.copy_from_slice(built);
            other_atlas.copy_from_slice(atlas);
        }
        if !is_fetched {
            assets.store_from_arena(key, live.atlas[0]);
        }
        Ok(live)
    }

    fn lightmaps_key(&self, file: &LevelFile, index: usize) -> CacheKey {
        match (self.texel_len(index), self.light.key.hash) {
            (1, _) => file.key.derived(Form::Lightmaps, &[]),
            // Nothing would tell when colours that have no key had changed.
            (_, ContentHash::NONE) => CacheKey::NONE,
            (_, colours) => file.key.derived(Form::Lightmaps, &colours.0),
        }
    }

    /// Brings both copies up to date for the world's faces that are marked and are turned to `eye`.
    pub(crate) fn light_around(
        &self,
        assets: &mut Assets<'_>,
        (eye, marks): (Vec3, Span<u8>),
        styles: &Styles,
        gamma: &Gamma,
    ) {
        let scratch = &mut LightmapScratch::new(assets.platform.batches());
        let (fixed, mut rest) = assets.region.reborrow().split_at(marks.offset());
        let level = &assets.library.models.level_files()[0].level(fixed.view());
        let marks = Marks::new(level, rest.take(marks));
        let (surfaces, colours) = (fixed.get(self.cooked[0].surfaces), fixed.get(self.colours(0)));
        for side in 0..2 {
            self.follow_gamma(rest.reborrow(), side, gamma);
            let [(built, atlas), twin] = self.live[0].open(rest.reborrow(), side);
            let lighting = Lighting { level, colours, styles, lights: &[], built };
            let mut lightmaps = Lightmaps {
                lighting,
                atlas,
                twin: (twin.0, twin.1),
                fifths: &gamma.fifths,
                scratch,
            };
            let faces = surfaces.iter().zip(marks.faces()).enumerate();
            for (face, (surface, _)) in faces.filter(|(_, (_, mark))| **mark != 0) {
                let behind = level.planes[level.faces[face].plane as usize].distance(eye) < 0.0;
                if surface.side == u8::from(behind) {
                    lightmaps.refresh(face, surface);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec;

    use temblor_formats::bsp::light::LIT_HEADER;
    use temblor_resources::Library;
    use temblor_testkit::{Block, MemoryPlatform};

    use super::*;
    use crate::load::{self, Progress};
    use crate::sight::Sight;
    use crate::{MAX_STYLES, Method};

    #[test]
    fn a_level_that_has_been_lit_leaves_its_first_frames_no_lightmap_to_build() {
        let (mut block, mut library, mut platform) =
            (Block::new(20 << 20), Library::new(), MemoryPlatform::default());
        let (_, file) =
            temblor_assets::files().into_iter().find(|(name, _)| name == "maps/start.bsp").unwrap();
        let samples: u32 = bytemuck::pod_read_unaligned(&file[4 + 8 * 8 + 4..][..4]);
        platform.put("game/a.lit", [&LIT_HEADER[..], &vec![128; 3 * samples as usize]].concat());
        platform.put("game/a.bsp", file);
        let assets = &mut Assets::new(block.bytes(), &mut library, &mut platform);
        assets.reset();
        assets.mount_folder(b"game").unwrap();
        let memo = assets.alloc(Colours::MEMO_LEN, "the palette").unwrap();
        assets.register_model(b"a.bsp").and_then(|id| assets.load_model(id).map(drop)).unwrap();
        let (mut prepared, mut sight, mut vram) =
            (load::PreparedLevel::new(), Sight::new(), vec![0; 2 << 20]);
        let (colours, how) = (
            Colours { palette: [[0; 3]; 256], digest: [0; 2], memo },
            (Method::Ge, [0; 2], true, None),
        );
        while prepared.step(assets, &mut vram, how, (&colours, &sight.styles)).unwrap()
            != Progress::Done
        {}
        assert_eq!(prepared.ge.texel_len(0), 2);

        let (eye, styles, gamma) =
            (Vec3::new(304.0, 352.0, 60.0), [100; MAX_STYLES], Gamma::new(0.7));
        sight.styles.advance(&styles);
        sight.in_view.mark(assets, &mut prepared, eye);
        prepared.ge.light_around(assets, (eye, prepared.marks), &sight.styles, &gamma);
        sight.styles.advance(&styles);

        let (fixed, mut rest) = assets.region.reborrow().split_at(prepared.marks.offset());
        let level = &assets.library.models.level_files()[0].level(fixed.view());
        let (marks, surfaces) = (
            Marks::new(level, rest.take(prepared.marks)),
            fixed.get(prepared.ge.cooked[0].surfaces),
        );
        for side in 0..2 {
            prepared.ge.follow_gamma(rest.reborrow(), side, &gamma);
            let [(built, _), _] = prepared.ge.live[0].open(rest.reborrow(), side);
            let lighting =
                Lighting { level, colours: &[], styles: &sight.styles, lights: &[], built };
            let seen = level.faces.iter().enumerate().filter(|&(index, face)| {
                let height = level.planes[face.plane as usize].distance(eye);
                marks.faces()[index] != 0 && surfaces[index].side == u8::from(height < 0.0)
            });
            assert!(seen.clone().count() > 20);
            assert_eq!(
                seen.filter(|&(face, _)| lighting.has_changed(face, &surfaces[face])).count(),
                0
            );
        }
    }
}
