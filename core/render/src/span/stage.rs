//! Gets a level ready for the span renderer: its textures as they are, and the pools to draw it in.

use temblor_base::Span;
use temblor_formats::FormatError;
use temblor_formats::mdl::MAX_VERTICES;
use temblor_formats::picture::CLEAR;
use temblor_world::{Assets, Cause, LevelFile, LoadError, MAX_LEVEL_FILES, Source};

use super::cache::{Entry, Ledger, SLACK};
use super::cells::{NOTED_SIDE, Note};
use super::edges::Pools;
use super::reach::{REACHES, Reach};
use super::strip::Vertex;
use super::world::Keys;
use crate::cook::{Finish, Material, Surface, chequer, read_materials};

/// The colour map: for each of 64 steps from bright to dark, the index that each index becomes.
pub(super) type ColourMap = [u8; 64 * 256];
/// The side of each of the sky's layers.
pub(super) const SKY_SIDE: usize = 128;
/// The side of a liquid's texture.
pub(super) const LIQUID_SIDE: usize = 64;

/// The bytes of the surface cache for frames of some size.
pub(super) fn cache_len([width, height]: [usize; 2]) -> usize {
    (900_000 + 2 * width * height).next_power_of_two()
}

/// The notes of its cells.
pub(super) fn note_count(size: [usize; 2]) -> usize {
    cache_len(size) / (NOTED_SIDE * NOTED_SIDE)
}

/// The runs that are gathered before they are drawn.
pub(super) fn run_count(width: usize) -> usize {
    (16 * width).clamp(4096, u16::MAX.into())
}

/// What has been made of one BSP file.
#[derive(Clone, Copy)]
pub(super) struct File {
    pub(super) materials: Span<Material>,
    /// For each material its four mips; for a sky its two layers; for a liquid its one picture.
    pub(super) pictures: Span<[Span<u8>; 4]>,
    pub(super) surfaces: Span<Surface>,
    /// Where its faces start in [`Work::built`] and [`Work::entries`].
    pub(super) first_face: usize,
}

/// The memory that frames change, in the order of its allocation.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub(super) colour_map: Span<ColourMap>,
    pub(super) depths: Span<u16>,
    pub(super) built: Span<u32>,
    pub(super) entries: Span<Entry>,
    pub(super) ledger: Span<Ledger>,
    pub(super) cache: Span<u8>,
    pub(super) notes: Span<Note>,
    pub(super) reaches: Span<Reach>,
    pub(super) keys: Span<Keys>,
    pub(super) vertices: Span<Vertex>,
    pub(super) pools: Pools,
}

pub(crate) struct Stage {
    /// The world's first.
    pub(super) files: heapless::Vec<File, MAX_LEVEL_FILES>,
    pub(super) work: Option<Work>,
    colour_map: Span<ColourMap>,
    faces: usize,
}

impl Stage {
    pub(crate) const fn new() -> Self {
        Self { files: heapless::Vec::new(), work: None, colour_map: Span::EMPTY, faces: 0 }
    }

    pub(crate) fn cook(
        &mut self,
        assets: &mut Assets<'_>,
        file: LevelFile,
    ) -> Result<(), LoadError> {
        const PURPOSE: &str = "the level's faces";
        if self.files.is_empty() {
            self.colour_map = assets.with_source(b"gfx/colormap.lmp", read_colour_map)?;
        }
        let cooked = assets.with_source(file.name.as_bytes(), |assets, source| {
            let materials = read_materials(assets, source, file.textures())?;
            let pictures = assets.alloc(materials.len(), PURPOSE)?;
            for index in 0..materials.len() {
                let material = assets.region.get(materials)[index];
                assets.region.get_mut(pictures)[index] = read_pictures(assets, source, &material)?;
            }
            let surfaces = assets.alloc(file.level(assets.region.view()).faces.len(), PURPOSE)?;
            let (below, mut rest) = assets.region.reborrow().split_at(materials.offset());
            let level = file.level(below.view());
            for (surface, face) in rest.take(surfaces).iter_mut().zip(level.faces) {
                *surface = Surface::of(&level, face, materials.len());
            }
            Ok(File { materials, pictures, surfaces, first_face: self.faces })
        })?;
        self.faces += cooked.surfaces.len();
        self.files.extend([cooked]);
        Ok(())
    }

    pub(crate) fn finish(
        &mut self,
        assets: &mut Assets<'_>,
        size @ [width, height]: [usize; 2],
    ) -> Result<(), Cause> {
        const PURPOSE: &str = "the span renderer";
        let nodes = assets.level(0).nodes.len();
        self.work = Some(Work {
            colour_map: self.colour_map,
            depths: assets.alloc(super::stride(size) * height, PURPOSE)?,
            built: assets.alloc(self.faces, PURPOSE)?,
            entries: assets.alloc(self.faces, PURPOSE)?,
            ledger: assets.alloc(1, PURPOSE)?,
            cache: assets.alloc(cache_len(size) + SLACK, PURPOSE)?,
            notes: assets.alloc(note_count(size), PURPOSE)?,
            reaches: assets.alloc(REACHES, PURPOSE)?,
            keys: assets.alloc(nodes, PURPOSE)?,
            // A vertex on the seam is there twice.
            vertices: assets.alloc(2 * MAX_VERTICES, PURPOSE)?,
            // About half of a level's faces are turned towards any eye.
            pools: Pools::alloc(assets, self.faces / 2 + 2048, height, run_count(width))?,
        });
        Ok(())
    }
}

fn read_colour_map(assets: &mut Assets<'_>, source: &Source) -> Result<Span<ColourMap>, Cause> {
    FormatError::within("colours", 0, size_of::<ColourMap>() as u32, source.size())?;
    let map = assets.alloc::<ColourMap>(1, "the colour map")?;
    assets.read_span(source, 0, map)?;
    // A hole stays one in any light.
    assets.region.get_mut(map)[0]
        .chunks_exact_mut(256)
        .for_each(|row| row[usize::from(CLEAR)] = CLEAR);
    Ok(map)
}

/// The width and height of a mip level.
pub(super) fn mip_size(material: &Material, level: usize) -> [usize; 2] {
    material.size.map(|side| (usize::from(side) >> level).max(1))
}

fn read_pictures(
    assets: &mut Assets<'_>,
    source: &Source,
    material: &Material,
) -> Result<[Span<u8>; 4], Cause> {
    const PURPOSE: &str = "the level's textures";
    let size @ [width, height] = mip_size(material, 0);
    let whole = assets.alloc(width * height, PURPOSE)?;
    match material.stored_mip(0) {
        Some(offset) => assets.read_span(source, offset, whole)?,
        None => chequer(assets.region.get_mut(whole), width),
    }
    // Picks the nearest texels from some columns of the whole.
    let resized =
        |assets: &mut Assets<'_>, columns: core::ops::Range<usize>, [across, down]: [usize; 2]| {
            let picture = assets.alloc(across * down, PURPOSE)?;
            let (from, to) = assets.region.pair(whole, picture);
            for (y, row) in to.chunks_exact_mut(across).enumerate() {
                let from = &from[y * height / down * width..][columns.clone()];
                row.iter_mut()
                    .enumerate()
                    .for_each(|(x, texel)| *texel = from[x * from.len() / across]);
            }
            Ok::<_, Cause>(picture)
        };
    let mut pictures = [whole; 4];
    match material.finish {
        Finish::SKY => {
            (pictures[0], pictures[1]) = (
                resized(assets, width / 2..width, [SKY_SIDE; 2])?,
                resized(assets, 0..width / 2, [SKY_SIDE; 2])?,
            )
        }
        Finish::LIQUID if size == [LIQUID_SIDE; 2] => {}
        Finish::LIQUID => pictures[0] = resized(assets, 0..width, [LIQUID_SIDE; 2])?,
        _ => {
            for (level, picture) in pictures.iter_mut().enumerate().skip(1) {
                let size @ [across, down] = mip_size(material, level);
                let is_there = |&offset: &u32| {
                    FormatError::within("mips", offset, (across * down) as u32, source.size())
                        .is_ok()
                };
                match material.stored_mip(level).filter(is_there) {
                    Some(offset) => {
                        *picture = assets.alloc(across * down, PURPOSE)?;
                        assets.read_span(source, offset, *picture)?;
                    }
                    None => *picture = resized(assets, 0..width, size)?,
                }
            }
        }
    }
    Ok(pictures)
}
