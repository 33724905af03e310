//! Gets a level ready for the span renderer: its textures as they are, and the pools to draw it in.

use temblor_base::Span;
use temblor_formats::FormatError;
use temblor_formats::mdl::MAX_VERTICES;
use temblor_formats::picture::{CLEAR, Palette};
use temblor_resources::{Assets, LevelFile, MAX_LEVEL_FILES};
use temblor_storage::{Cause, LoadError, Source};

use super::cache::{Entry, Ledger, SLACK};
use super::cells::{NOTED_SIDE, Note};
use super::dyed::Dyes;
use super::edges::Pools;
use super::fog::FogTables;
use super::reach::{REACHES, Reach};
use super::strip::Vertex;
use super::world::Keys;
use crate::cook::{
    Colours, Finish, Material, Surface, chequer, read_materials, shrink_to_fit, texture_room,
    with_home,
};
use crate::warning::Warnings;

/// The colour map: for each of 64 steps from bright to dark, the index that each index becomes.
pub(super) type ColourMap = [u8; 64 * 256];
/// The mips of a texture.
const MIPS: usize = 4;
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
    /// In a GoldSrc file, that of each material.
    pub(super) palettes: Span<Palette>,
    pub(super) surfaces: Span<Surface>,
    /// Where its faces start in [`Work::built`] and [`Work::entries`].
    pub(super) first_face: usize,
}

/// The memory that frames change, in the order of its allocation.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub(super) colour_map: Span<ColourMap>,
    pub(super) fog: Span<FogTables>,
    /// For a liquid's light, and then for a model's colours in fog.
    pub(super) scratch: Span<ColourMap>,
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

pub(crate) struct PreparedLevel {
    /// The world's first.
    pub(super) files: heapless::Vec<File, MAX_LEVEL_FILES>,
    pub(super) work: Option<Work>,
    pub(super) dyes: Option<Dyes>,
    colour_map: Span<ColourMap>,
    faces: usize,
}

impl PreparedLevel {
    pub(crate) const fn new() -> Self {
        Self {
            files: heapless::Vec::new(),
            work: None,
            dyes: None,
            colour_map: Span::EMPTY,
            faces: 0,
        }
    }

    pub(crate) fn cook(
        &mut self,
        assets: &mut Assets<'_>,
        file: LevelFile,
        warnings: &mut Warnings,
    ) -> Result<(), LoadError> {
        const PURPOSE: &str = "the level's faces";
        if self.files.is_empty() {
            self.colour_map = assets.with_source(b"gfx/colormap.lmp", read_colour_map)?;
        }
        let materials = read_materials(assets, &file, warnings, None)?;
        let of_file = |error| Cause::Memory(error).of(file.name.as_bytes());
        let (count, faces) = (materials.len(), file.level(assets.region.view()).faces.len());
        let pictures = assets.alloc(count, PURPOSE).map_err(of_file)?;
        let palettes =
            assets.alloc(if file.is_goldsrc() { count } else { 0 }, PURPOSE).map_err(of_file)?;
        let surfaces = assets.alloc(faces, PURPOSE).map_err(of_file)?;
        let room = if file.is_goldsrc() { texture_room(assets, &file) } else { usize::MAX };
        let (below, mut rest) = assets.region.reborrow().split_at(materials.offset());
        let (level, table) = (file.level(below.view()), rest.take(materials));
        for (index, surface) in rest.take(surfaces).iter_mut().enumerate() {
            *surface = Surface::of(&level, index, table);
        }
        shrink_to_fit(table, room, |material| {
            let mips = usize::from(material.dropped)..MIPS;
            mips.map(|mip| material.mip_size(mip).iter().product::<usize>()).sum()
        });

        let mut next = Some(0);
        while let Some(home) = next {
            with_home(assets, &file, home, |assets, source| {
                for index in 0..count {
                    let material = assets.region.get(materials)[index];
                    if material.home == home {
                        assets.region.get_mut(pictures)[index] =
                            read_pictures(assets, source, &material, file.is_goldsrc())?;
                        if file.is_goldsrc() {
                            assets.region.get_mut(palettes)[index] =
                                material.read_palette(assets, source)?;
                        }
                    }
                }
                Ok(())
            })?;
            next = Material::home_after(assets.region.get(materials), home);
        }
        self.files.extend([File {
            materials,
            pictures,
            palettes,
            surfaces,
            first_face: self.faces,
        }]);
        self.faces += faces;
        Ok(())
    }

    /// Makes what GoldSrc's files and a sky box need besides.
    pub(crate) fn furnish(
        &mut self,
        assets: &mut Assets<'_>,
        colours: &Colours,
        other_sky: Option<temblor_base::Name>,
        warnings: &mut Warnings,
    ) -> Result<(), Cause> {
        let world = assets.library.models.level_files()[0].name;
        warnings.note_shrinking(assets, world, self.files[0].materials);
        let has_sky_box = other_sky.is_some() || assets.level(0).sky_box().is_some();
        let is_needed = has_sky_box || self.files.iter().any(|file| !file.palettes.is_empty());
        self.dyes =
            is_needed.then(|| Dyes::make(assets, colours, other_sky, warnings)).transpose()?;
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
            fog: assets.alloc(1, PURPOSE)?,
            scratch: assets.alloc(1, PURPOSE)?,
            depths: assets.alloc(width * height, PURPOSE)?,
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

/// Those of its mips that it has dropped are the first that it has.
fn read_pictures(
    assets: &mut Assets<'_>,
    source: &Source,
    material: &Material,
    is_goldsrc: bool,
) -> Result<[Span<u8>; MIPS], Cause> {
    const PURPOSE: &str = "the level's textures";
    let first = usize::from(material.dropped);
    let size @ [width, height] = material.mip_size(first);
    let whole = assets.alloc(width * height, PURPOSE)?;
    match material.stored_mip(first) {
        Some(_) if first == 0 => material.read_pixels(assets, source, whole)?,
        Some(offset) => assets.read_span(source, offset, whole)?,
        None if is_goldsrc => material.stand_in(assets.region.get_mut(whole), width),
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
        Finish::SKY if !is_goldsrc => {
            (pictures[0], pictures[1]) = (
                resized(assets, width / 2..width, [SKY_SIDE; 2])?,
                resized(assets, 0..width / 2, [SKY_SIDE; 2])?,
            )
        }
        Finish::LIQUID if size == [LIQUID_SIDE; 2] => {}
        Finish::LIQUID => pictures[0] = resized(assets, 0..width, [LIQUID_SIDE; 2])?,
        _ => {
            for (level, picture) in pictures.iter_mut().enumerate().skip(first + 1) {
                let size @ [across, down] = material.mip_size(level);
                let is_there = |&offset: &u32| {
                    FormatError::within("mips", offset, (across * down) as u32, source.size())
                        .is_ok()
                };
                // GoldSrc's tools blend the colour of a fence's holes into its mips.
                let is_sound = !is_goldsrc || material.finish != Finish::FENCE;
                match material.stored_mip(level).filter(|offset| is_sound && is_there(offset)) {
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
