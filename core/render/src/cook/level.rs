//! Cooks one BSP file, a fixed amount of work at a time.

use temblor_base::{Arena, Span};
use temblor_world::{Assets, Cause, LevelFile, LoadError, Source};

use super::atlas::{MAX_PAGES, Packer};
use super::materials::{place_materials, read_materials};
use super::surfaces::{SurfaceWriter, position_step};
use super::{Atlas, Colours, Material, Surface, WorldVertex};

const FACES_A_STEP: usize = 4096;
const TEXTURE_BYTES_A_STEP: usize = 256 << 10;

/// What a BSP file has become. None of it changes while the level runs.
#[derive(Clone, Copy)]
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
    cooked: CookedLevel,
    packer: Packer,
    faces_done: usize,
    vertices_done: usize,
    /// `None` until the materials have their places.
    materials_done: Option<usize>,
}

impl LevelCook {
    pub(crate) fn begin(assets: &mut Assets<'_>, file: LevelFile) -> Result<Self, LoadError> {
        const PURPOSE: &str = "the level's faces";
        let level = file.level(assets.region.view());
        let (faces, step) = (level.faces.len(), position_step(level.vertices));
        let vertices = level.faces.iter().map(|face| face.corners().len()).sum();
        let cooked = assets.with_source(file.name.as_bytes(), |assets, source| {
            Ok(CookedLevel {
                materials: read_materials(assets, source, file.textures)?,
                surfaces: assets.alloc(faces, PURPOSE)?,
                textured: assets.alloc(vertices, PURPOSE)?,
                lit: assets.alloc(vertices, PURPOSE)?,
                step,
                atlas: Atlas::EMPTY,
            })
        })?;
        Ok(Self {
            file,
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
        vram: (&mut [u8], &mut Arena),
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
        Ok(done.then_some(CookedLevel { atlas: self.packer.atlas, ..self.cooked }))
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
        (vram, free_vram): (&mut [u8], &mut Arena),
        colours: &Colours,
    ) -> Result<(), Cause> {
        let materials = self.cooked.materials;
        if self.materials_done.is_none() {
            place_materials(assets, materials, free_vram)?;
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
