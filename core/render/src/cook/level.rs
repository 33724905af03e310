//! Cooks one BSP file, a fixed amount of work at a time.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::{Arena, Span};
use temblor_world::{Assets, Cause, Form, LevelFile, LoadError, Source, Ticket};

use super::atlas::{MAX_PAGES, Packer};
use super::materials::{place_materials, read_materials};
use super::surfaces::{SurfaceWriter, position_step};
use super::{Atlas, Colours, Material, Surface, WorldVertex};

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
    /// The length that 1 in a vertex's position stands for.
    pub(crate) step: f32,
    pub(crate) atlas: Atlas,
    /// The bytes of VRAM that its textures take.
    vram_len: u32,
}

/// The tickets of what a BSP file puts in the arena and in a range of VRAM.
fn tickets(file: &LevelFile, vram: &Range<u32>, colours: &Colours) -> [Ticket; 2] {
    let others = [colours.digest, [vram.start, vram.end]];
    [Form::Faces, Form::FastTextures].map(|form| file.ticket.derived(form, others.as_flattened()))
}

impl CookedLevel {
    /// Reads what was cooked of a file before, for a range of VRAM.
    pub(crate) fn fetch(
        assets: &mut Assets<'_>,
        file: &LevelFile,
        (vram, free): (&mut [u8], Range<u32>),
        colours: &Colours,
    ) -> Option<Self> {
        let ([faces, textures], top) = (tickets(file, &free, colours), assets.library.memory.top());
        let entry = assets.fetch_to_arena(faces.key)?;
        let cooked = assets.region.get::<Self>(entry.head())[0].moved(entry.offset());
        let fast = cooked.fast_textures(vram, &free);
        if !fast.is_empty() && !assets.fetch_to(textures.key, fast) {
            assets.library.memory.rewind(top);
            return None;
        }
        cooked.move_textures(assets, entry.offset());
        Some(cooked)
    }

    fn moved(self, distance: u32) -> Self {
        Self {
            materials: self.materials.moved(distance),
            surfaces: self.surfaces.moved(distance),
            textured: self.textured.moved(distance),
            lit: self.lit.moved(distance),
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

/// The part of a BSP file's picture that frames change. Frames take turns with the two copies,
/// since the GE reads one while the CPU rewrites the other.
#[derive(Clone, Copy)]
pub(crate) struct LiveLevel {
    /// For each face, the frame in which its lightmap was built.
    pub(crate) built: [Span<u32>; 2],
    pub(crate) atlas: [Span<u8>; 2],
}

impl LiveLevel {
    pub(crate) fn alloc(assets: &mut Assets<'_>, cooked: &CookedLevel) -> Result<Self, Cause> {
        const PURPOSE: &str = "the level's lightmaps";
        let (faces, texels) = (cooked.surfaces.len(), cooked.atlas.len());
        Ok(Self {
            built: [assets.alloc(faces, PURPOSE)?, assets.alloc(faces, PURPOSE)?],
            atlas: [assets.alloc(texels, PURPOSE)?, assets.alloc(texels, PURPOSE)?],
        })
    }
}

/// A BSP file that is partly cooked: first its faces, then its textures.
pub(crate) struct LevelCook {
    file: LevelFile,
    /// The start of all that it puts in the arena.
    head: Span<CookedLevel>,
    /// The VRAM that it may use.
    free_vram: Range<u32>,
    cooked: CookedLevel,
    packer: Packer,
    faces_done: usize,
    vertices_done: usize,
    /// `None` until the materials have their places.
    materials_done: Option<usize>,
}

impl LevelCook {
    pub(crate) fn begin(
        assets: &mut Assets<'_>,
        file: LevelFile,
        free_vram: Range<u32>,
    ) -> Result<Self, LoadError> {
        const PURPOSE: &str = "the level's faces";
        let level = file.level(assets.region.view());
        let (faces, step) = (level.faces.len(), position_step(level.vertices));
        let vertices = level.faces.iter().map(|face| face.corners().len()).sum();
        let (head, cooked) = assets.with_source(file.name.as_bytes(), |assets, source| {
            let head = assets.alloc(1, PURPOSE)?;
            let cooked = CookedLevel {
                materials: read_materials(assets, source, file.textures())?,
                surfaces: assets.alloc(faces, PURPOSE)?,
                textured: assets.alloc(vertices, PURPOSE)?,
                lit: assets.alloc(vertices, PURPOSE)?,
                step,
                atlas: Atlas::EMPTY,
                vram_len: 0,
            };
            Ok((head, cooked))
        })?;
        Ok(Self {
            file,
            head,
            free_vram,
            cooked,
            packer: Packer::new(),
            faces_done: 0,
            vertices_done: 0,
            materials_done: None,
        })
    }

    /// Does some more, and returns the level once that is all.
    pub(crate) fn step(
        &mut self,
        assets: &mut Assets<'_>,
        vram: &mut [u8],
        colours: &Colours,
    ) -> Result<Option<CookedLevel>, LoadError> {
        let name = self.file.name;
        self.cook_faces(assets).map_err(|cause| cause.of(name.as_bytes()))?;
        if self.faces_done < self.cooked.surfaces.len() {
            return Ok(None);
        }
        assets.with_source(name.as_bytes(), |assets, source| {
            self.cook_textures(assets, source, vram, colours)
        })?;
        let done = self.materials_done == Some(self.cooked.materials.len());
        Ok(done.then(|| self.keep(assets, vram, colours)))
    }

    fn keep(&self, assets: &mut Assets<'_>, vram: &mut [u8], colours: &Colours) -> CookedLevel {
        let cooked = CookedLevel { atlas: self.packer.atlas, ..self.cooked };
        let [faces, textures] = tickets(&self.file, &self.free_vram, colours);
        let start = self.head.offset();
        assets.region.get_mut(self.head)[0] = cooked.moved(start.wrapping_neg());
        cooked.move_textures(assets, start.wrapping_neg());
        assets.keep(faces, assets.library.memory.since(start));
        cooked.move_textures(assets, start);
        if cooked.vram_len > 0 {
            assets.keep_from(textures, cooked.fast_textures(vram, &self.free_vram));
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
        let level = self.file.level(below.view());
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
            let mut arena = Arena::new(self.free_vram.clone());
            place_materials(assets, materials, &mut arena)?;
            self.cooked.vram_len = arena.top() - self.free_vram.start;
            self.cooked.fast_textures(vram, &self.free_vram).fill(0);
        }
        let done = self.materials_done.get_or_insert(0);
        let mut bytes = 0;
        while *done < materials.len() && bytes < TEXTURE_BYTES_A_STEP {
            let mut material = assets.region.get(materials)[*done];
            material.cook(assets, source, vram, colours)?;
            assets.region.get_mut(materials)[*done] = material;
            bytes += material.len();
            *done += 1;
        }
        Ok(())
    }
}
