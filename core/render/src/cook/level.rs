//! Cooks one BSP file, a fixed amount of work at a time.

use core::ops::{Range, RangeInclusive};

use bytemuck::{Pod, Zeroable};
use temblor_base::{Arena, Digest, Span, Untrusted};
use temblor_formats::bsp::{Face, MAX_TEXTURES};
use temblor_formats::picture::Palette;
use temblor_level::Level;
use temblor_resources::{Assets, LevelFile};
use temblor_storage::{CacheKey, Cause, ContentHash, Form, LoadError, Source};

use super::atlas::{MAX_PAGES, Packer};
use super::materials::place_materials;
use super::surfaces::{SurfaceWriter, position_step};
use super::{
    Atlas, Colours, Material, Surface, WorldVertex, read_materials, shrink_to_fit, texture_room,
    with_home,
};
use crate::warning::Warnings;

const FACES_A_STEP: usize = 4096;
const TEXTURE_BYTES_A_STEP: usize = 256 << 10;

/// What a BSP file has become. None of it changes while the level runs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CookedLevel {
    pub(crate) materials: Span<Material>,
    pub(crate) surfaces: Span<Surface>,
    /// The vertices of the textures' pass.
    pub(crate) textured: Span<WorldVertex>,
    /// The vertices of the lightmaps' pass.
    pub(crate) lit: Span<WorldVertex>,
    /// In a GoldSrc level, that of each material.
    pub(crate) palettes: Span<Palette>,
    /// The length that 1 in a vertex's position stands for.
    pub(crate) step: f32,
    pub(crate) atlas: Atlas,
    /// The bytes of VRAM that its textures take.
    vram_len: u32,
}

/// A BSP file that is wanted, and all else that decides what becomes of it.
pub(crate) struct LevelOrder {
    file: LevelFile,
    /// The VRAM that it may use.
    free_vram: Range<u32>,
    /// The bytes of the block that a GoldSrc level's textures may take.
    room: usize,
    /// Those of what it puts in the arena and in VRAM.
    cache_keys: [CacheKey; 2],
}

impl LevelOrder {
    pub(crate) fn new(
        assets: &mut Assets<'_>,
        file: LevelFile,
        free_vram: Range<u32>,
        (colours, warnings): (&Colours, &mut Warnings),
    ) -> Result<Self, LoadError> {
        let (mut wads, mut room) = (Digest::new(), 0);
        if file.is_goldsrc() {
            let top = assets.library.memory.top();
            let materials = read_materials(
                assets,
                &file,
                warnings,
                (file.key.hash != ContentHash::NONE).then_some(&mut wads),
            )?;
            // Every block in which they all fit then has the same key.
            let whole = assets.region.get(materials).iter().map(Material::len).sum();
            assets.library.memory.rewind(top);
            room = texture_room(assets, &file).min(whole);
        }
        // A room is far below 2³⁰.
        let limits = room as u32 | u32::from(assets.library.quality.halvings()) << 30;
        let others = [colours.digest, [free_vram.start, free_vram.end], wads.word(limits).finish()];
        let key = |form| file.key.derived(form, others.as_flattened());
        Ok(Self { file, free_vram, room, cache_keys: [Form::Faces, Form::FastTextures].map(key) })
    }
}

impl CookedLevel {
    /// Reads what was cooked of a file before.
    pub(crate) fn fetch(
        assets: &mut Assets<'_>,
        order: &LevelOrder,
        vram: &mut [u8],
    ) -> Option<Self> {
        let ([faces, textures], top) = (order.cache_keys, assets.library.memory.top());
        let entry = assets.fetch_to_arena(faces.hash, &mut |assets, entry| {
            let level = order.file.level(assets.region.view());
            Self::check(Untrusted(assets.region.get(entry)), &level, &order.free_vram).is_some()
        })?;
        let cooked = assets.region.get::<Self>(entry.head())[0].moved(entry.offset());
        let fast = cooked.fast_textures(vram, &order.free_vram);
        if !fast.is_empty() && !assets.fetch_to(textures.hash, fast) {
            assets.library.memory.rewind(top);
            return None;
        }
        cooked.move_textures(assets, entry.offset());
        Some(cooked)
    }

    /// Checks an entry against its level, and the VRAM that it may use.
    fn check(entry: Untrusted<'_>, level: &Level<'_>, free_vram: &Range<u32>) -> Option<()> {
        /// The least and the most that [`position_step`] gives.
        const STEPS: RangeInclusive<f32> = 1.0 / 32_768.0..=1.0;
        let cooked: &Self = entry.head()?;
        let (materials, surfaces) = (entry.get(cooked.materials)?, entry.get(cooked.surfaces)?);
        let vertices = entry.get(cooked.textured)?.len();
        let vram_end = free_vram.start.checked_add(cooked.vram_len)?;
        let (count, len, vram) = (materials.len(), entry.bytes().len(), free_vram.start..vram_end);
        let is_surface = |(surface, face): (&Surface, &Face)| {
            let corners = face.corners().len();
            usize::from(surface.vertex_count) == corners
                && (surface.first_vertex as usize).saturating_add(corners) <= vertices
                && (corners >= 3 || surface.side == Surface::NEVER)
                && usize::from(surface.material) < count
                && (surface.page == Surface::UNLIT
                    || cooked.atlas.holds(surface.page, surface.light_at, face.light_size))
        };
        // The materials are changed in place after this, which must not undo what it has found.
        let is_sound = cooked.materials.end() <= cooked.surfaces.offset()
            && vram_end <= free_vram.end
            && STEPS.contains(&cooked.step)
            && cooked.atlas.is_sound()
            && entry.get(cooked.lit)?.len() == vertices
            && entry.get(cooked.palettes)?.len() == if level.is_goldsrc { count } else { 0 }
            && (1..=MAX_TEXTURES + 1).contains(&count)
            && materials.iter().all(|material| material.is_sound(count, len, &vram))
            && surfaces.len() == level.faces.len()
            && surfaces.iter().zip(level.faces).all(is_surface);
        is_sound.then_some(())
    }

    fn moved(self, distance: u32) -> Self {
        Self {
            materials: self.materials.moved(distance),
            surfaces: self.surfaces.moved(distance),
            textured: self.textured.moved(distance),
            lit: self.lit.moved(distance),
            palettes: self.palettes.moved(distance),
            step: self.step,
            atlas: self.atlas,
            vram_len: self.vram_len,
        }
    }

    fn move_textures(&self, assets: &mut Assets<'_>, distance: u32) {
        assets.region.get_mut(self.materials).iter_mut().for_each(|it| it.follow(distance));
    }

    fn fast_textures<'v>(&self, vram: &'v mut [u8], free: &Range<u32>) -> &'v mut [u8] {
        &mut vram[free.start as usize..][..self.vram_len as usize]
    }
}

/// A BSP file that is partly cooked: first its faces, then its textures.
pub(crate) struct LevelCook {
    order: LevelOrder,
    /// The start of all that it puts in the arena.
    head: Span<CookedLevel>,
    cooked: CookedLevel,
    packer: Packer,
    faces_done: usize,
    vertices_done: usize,
    /// `None` until the materials have their places.
    materials_done: Option<usize>,
    /// The file whose materials are being cooked, and the first of the level's that may be left.
    next: (u16, usize),
}

impl LevelCook {
    pub(crate) fn begin(assets: &mut Assets<'_>, order: LevelOrder) -> Result<Self, LoadError> {
        const PURPOSE: &str = "the level's faces";
        let (file, level) = (&order.file, order.file.level(assets.region.view()));
        let (faces, step) = (level.faces.len(), position_step(level.vertices));
        let vertices = level.faces.iter().map(|face| face.corners().len()).sum();
        let of_file = |error| Cause::Memory(error).of(file.name.as_bytes());
        let head = assets.alloc(1, PURPOSE).map_err(of_file)?;
        // The order has given the warnings.
        let materials = read_materials(assets, file, &mut Warnings::new(), None)?;
        let palettes = if file.is_goldsrc() { materials.len() } else { 0 };
        let cooked = CookedLevel {
            materials,
            surfaces: assets.alloc_to_fill(faces, PURPOSE).map_err(of_file)?,
            textured: assets.alloc_to_fill(vertices, PURPOSE).map_err(of_file)?,
            lit: assets.alloc_to_fill(vertices, PURPOSE).map_err(of_file)?,
            palettes: assets.alloc(palettes, PURPOSE).map_err(of_file)?,
            step,
            atlas: Atlas::EMPTY,
            vram_len: 0,
        };
        Ok(Self {
            order,
            head,
            cooked,
            packer: Packer::new(),
            faces_done: 0,
            vertices_done: 0,
            materials_done: None,
            next: (0, 0),
        })
    }

    /// Does some more, and returns the level once that is all.
    pub(crate) fn step(
        &mut self,
        assets: &mut Assets<'_>,
        vram: &mut [u8],
        colours: &Colours,
    ) -> Result<Option<CookedLevel>, LoadError> {
        let file = self.order.file;
        self.cook_faces(assets).map_err(|cause| cause.of(file.name.as_bytes()))?;
        if self.faces_done < self.cooked.surfaces.len() {
            return Ok(None);
        }
        with_home(assets, &file, self.next.0, |assets, source| {
            self.cook_textures(assets, source, vram, colours)
        })?;
        let done = self.materials_done == Some(self.cooked.materials.len());
        Ok(done.then(|| self.keep(assets, vram)))
    }

    fn keep(&self, assets: &mut Assets<'_>, vram: &mut [u8]) -> CookedLevel {
        let cooked = CookedLevel { atlas: self.packer.atlas, ..self.cooked };
        let [faces, textures] = self.order.cache_keys;
        let start = self.head.offset();
        assets.region.get_mut(self.head)[0] = cooked.moved(start.wrapping_neg());
        cooked.move_textures(assets, start.wrapping_neg());
        assets.store_from_arena(faces, assets.library.memory.since(start));
        cooked.move_textures(assets, start);
        if cooked.vram_len > 0 {
            assets.store_from(textures, cooked.fast_textures(vram, &self.order.free_vram));
        }
        cooked
    }

    /// How far it has got, from 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        let faces = self.faces_done as f32 / self.cooked.surfaces.len().max(1) as f32;
        (faces + self.materials_done.unwrap_or(0) as f32 / self.cooked.materials.len() as f32) / 2.0
    }

    fn cook_faces(&mut self, assets: &mut Assets<'_>) -> Result<(), Cause> {
        let (below, mut rest) = assets.region.reborrow().split_at(self.cooked.materials.offset());
        let level = self.order.file.level(below.view());
        let mut writer = SurfaceWriter {
            materials: rest.take(self.cooked.materials),
            surfaces: rest.take(self.cooked.surfaces),
            textured: rest.take(self.cooked.textured),
            lit: rest.take(self.cooked.lit),
            packer: &mut self.packer,
            step: self.cooked.step,
        };
        for face in (self.faces_done..level.faces.len()).take(FACES_A_STEP) {
            writer
                .write(&level, face, self.vertices_done)
                .ok_or(Cause::TableFull("pages of lightmaps", MAX_PAGES))?;
            self.vertices_done += level.faces[face].corners().len();
            self.faces_done += 1;
        }
        Ok(())
    }

    fn cook_textures(
        &mut self,
        assets: &mut Assets<'_>,
        source: &Source,
        vram: &mut [u8],
        colours: &Colours,
    ) -> Result<(), Cause> {
        let materials = self.cooked.materials;
        if self.materials_done.is_none() {
            if self.order.file.is_goldsrc() {
                let room = self.order.room + self.order.free_vram.len();
                shrink_to_fit(assets.region.get_mut(materials), room, Material::len);
            }
            let mut arena = Arena::new(self.order.free_vram.clone());
            place_materials(assets, materials, &mut arena)?;
            self.cooked.vram_len = arena.top() - self.order.free_vram.start;
        }
        let (done, (home, index)) = (self.materials_done.get_or_insert(0), &mut self.next);
        let mut bytes = 0;
        while *index < materials.len() && bytes < TEXTURE_BYTES_A_STEP {
            let mut material = assets.region.get(materials)[*index];
            if material.home == *home {
                if self.order.file.is_goldsrc() {
                    let palette = material.cook_with_palette(assets, source, vram, colours)?;
                    assets.region.get_mut(self.cooked.palettes)[*index] = palette;
                } else {
                    let next = assets.region.get(materials).get(*index + 1).copied();
                    material.cook(assets, source, next, vram, colours)?;
                    assets.region.get_mut(materials)[*index] = material;
                }
                (bytes, *done) = (bytes + material.len(), *done + 1);
            }
            *index += 1;
        }
        if *index == materials.len() {
            self.next = (Material::home_after(assets.region.get(materials), *home).unwrap_or(0), 0);
        }
        Ok(())
    }
}
