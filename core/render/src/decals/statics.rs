//! The decals that a GoldSrc level's maker has placed (`infodecal`), whose pictures are in `decals.wad`.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Name, Span, Vec3};
use temblor_formats::bsp::TextureHeader;
use temblor_formats::entities::{Entities, vector};
use temblor_formats::picture::{CLEAR, Palette, Picture};
use temblor_formats::wad;
use temblor_resources::Assets;
use temblor_storage::{Cause, LoadError, Source};

use super::pool::outlines;
use super::{Body, Ground, Outline, Piece, Projector};
use crate::cook::{CookedLevel, Texture, read_texture_header, swizzle, with_directory};

const WAD: &[u8] = b"decals.wad";
/// The most decals of a level, pictures of theirs, and texels in those. Any more are left out.
const MAX_DECALS: usize = 128;
const MAX_PICTURES: usize = 32;
const MAX_TEXELS: usize = 192 << 10;
const MAX_SIDE: u32 = 256;
/// The room for pieces that a level has for each of its decals, and besides.
const PIECES_EACH: usize = 4;
const SPARE_PIECES: usize = 32;
/// How far from its face a decal may be placed, and the most brush entities that one lies on.
const REACH: f32 = 8.0;
const MAX_BODIES: usize = 8;
/// A picture whose last colour is this has holes. Any other's texels say how much of that colour there is.
const HOLE: [u8; 3] = [0, 0, 255];
/// The colour that leaves what is under it as it was, since a decal is multiplied into twice that.
const NEUTRAL: i32 = 128;

/// A picture as the GE reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DecalTexture {
    pub(crate) texture: Texture,
    /// The offset of its 256 colours in the block.
    pub(crate) palette: u32,
    size: [u16; 2],
}

/// A level's.
#[derive(Clone, Copy)]
pub(crate) struct StaticDecals {
    pub(crate) pictures: Span<DecalTexture>,
    /// Those of one picture are together.
    pub(crate) pieces: Span<Piece>,
    pub(crate) outlines: Span<Outline>,
}

/// The place and the picture of each. One with a name waits for a trigger, and so never shows.
fn placed(entities: &[u8]) -> impl Iterator<Item = (Vec3, &[u8])> {
    let decals = Entities::new(entities).flatten().filter_map(|entity| {
        entity.get("classname").filter(|name| name == b"infodecal")?;
        let is_waiting = entity.get("targetname").is_some_and(|name| !name.is_empty());
        Some((vector(entity.get("origin")?), entity.get("texture").filter(|_| !is_waiting)?))
    });
    decals.take(MAX_DECALS)
}

impl StaticDecals {
    pub(crate) const NONE: Self =
        Self { pictures: Span::EMPTY, pieces: Span::EMPTY, outlines: Span::EMPTY };

    pub(crate) fn read(assets: &mut Assets<'_>, world: &CookedLevel) -> Result<Self, LoadError> {
        let mut names = heapless::Vec::<Name, MAX_PICTURES>::new();
        let mut decals = heapless::Vec::<(Vec3, u8), MAX_DECALS>::new();
        for (origin, name) in placed(assets.level(0).entities) {
            let known = names.iter().position(|it| it.as_bytes().eq_ignore_ascii_case(name));
            let new = || names.push(Name::truncated(name)).ok().map(|()| names.len() - 1);
            decals.extend(known.or_else(new).map(|picture| (origin, picture as u8)));
        }
        if decals.is_empty() {
            return Ok(Self::NONE);
        }
        let source = assets.files().open(WAD)?;
        let pictures = read_pictures(assets, &source, &names);
        source.close(assets.platform);
        pictures.and_then(|it| Self::lay(assets, world, it, &decals)).map_err(|it| it.of(WAD))
    }

    fn lay(
        assets: &mut Assets<'_>,
        world: &CookedLevel,
        pictures: Span<DecalTexture>,
        decals: &[(Vec3, u8)],
    ) -> Result<Self, Cause> {
        let (start, room) =
            (assets.library.memory.top(), PIECES_EACH * decals.len() + SPARE_PIECES);
        let all = Self {
            pictures,
            pieces: assets.alloc(room, "decals")?,
            outlines: assets.alloc(room, "decals")?,
        };
        let (fixed, mut rest) = assets.region.reborrow().split_at(start);
        let level = &assets.library.models.level_files()[0].level(fixed.view());
        let (surfaces, materials) = (fixed.get(world.surfaces), fixed.get(world.materials));
        let (ground, mut count) = (Ground { level, surfaces, materials }, 0);
        let mut places = rest.take(all.pieces).iter_mut().zip(rest.take(all.outlines));
        for (index, picture) in (0..).zip(fixed.get(pictures)).filter(|it| it.1.palette != 0) {
            for &(origin, _) in decals.iter().filter(|decal| decal.1 == index) {
                picture.cast(&ground, origin, &mut |piece, outline| {
                    if let Some(place) = places.next() {
                        (*place.0, *place.1) = (Piece { picture: index, ..piece }, outline);
                        count += 1;
                    }
                });
            }
        }
        Ok(Self { pieces: all.pieces.slice(0..count), ..all })
    }
}

impl DecalTexture {
    /// Gives `take` the pieces that it has when it is placed at a point.
    fn cast(&self, ground: &Ground<'_>, origin: Vec3, take: &mut dyn FnMut(Piece, Outline)) {
        let near = Body::all_as_built(ground.level).filter(|it| it.is_near(origin, REACH));
        let near = heapless::Vec::<_, MAX_BODIES>::from_iter(near.take(MAX_BODIES));
        let Some(hit) = ground.hit(&near, origin, REACH) else { return };
        let mapping = &ground.level.mappings[ground.level.faces[hit.face].mapping as usize];
        let axes = mapping.axes.map(|[x, y, z, _]| Vec3::new(x, y, z));
        let (size, stored) = (self.size.map(f32::from), self.texture.size(0));
        let Some(projector) = Projector::aligned(hit.point, hit.normal, axes, size) else { return };
        for body in &near {
            projector.cast(ground, body, &mut |patch| {
                for corner in patch.corners.iter_mut() {
                    corner.values =
                        [0, 1].map(|it| corner.values[it] * size[it] / stored[it] as f32);
                }
                let piece = Piece::new(body, &projector, patch.face, 1.0);
                for (corners, outline) in outlines(patch.corners) {
                    take(Piece { corners, ..piece }, outline);
                }
            });
        }
    }
}

/// One that the WAD lacks, or that there is no room for, is left as zeros.
fn read_pictures(
    assets: &mut Assets<'_>,
    source: &Source,
    names: &[Name],
) -> Result<Span<DecalTexture>, Cause> {
    let mut entries = [None::<wad::Entry>; MAX_PICTURES];
    with_directory(assets, source, |assets, directory| {
        for (found, name) in entries.iter_mut().zip(names) {
            *found = assets
                .region
                .get(directory)
                .iter()
                .copied()
                .find(|it| it.is_texture(name.as_bytes()));
        }
        Ok(())
    })?;
    let (pictures, mut room) = (assets.alloc::<DecalTexture>(names.len(), "decals")?, MAX_TEXELS);
    assets.region.get_mut(pictures).fill(DecalTexture::zeroed());
    for (index, entry) in entries.iter().enumerate() {
        let Some(entry) = entry else { continue };
        let (header, start, _) = read_texture_header(assets, source, entry)?;
        let texture = Texture::holding(header.width as usize, header.height as usize);
        if header.width.max(header.height) <= MAX_SIDE && texture.level_len(0) <= room {
            room -= texture.level_len(0);
            assets.region.get_mut(pictures)[index] = cook(assets, source, &header, start, texture)?;
        }
    }
    Ok(pictures)
}

fn cook(
    assets: &mut Assets<'_>,
    source: &Source,
    header: &TextureHeader,
    start: u32,
    texture: Texture,
) -> Result<DecalTexture, Cause> {
    let mut colours: Palette = [[0; 3]; _];
    assets.read(source, start + header.palette_offset(), colours.as_flattened_mut())?;
    let palette = assets.alloc::<u32>(colours.len(), "decals")?;
    let texels = assets.alloc::<u8>(texture.level_len(0), "decals")?;
    for (index, entry) in (0..=u8::MAX).zip(assets.region.get_mut(palette)) {
        *entry = u32::from_le_bytes(ink(&colours, index));
    }
    let [width, height] = [header.width, header.height].map(|side| side as usize);
    assets.with_scratch::<u8, _>(width * height, |assets, pixels| {
        assets.read_span(source, start + header.mips[0], pixels)?;
        let (pixels, texels) = assets.region.pair(pixels, texels);
        texels.fill(if colours[usize::from(CLEAR)] == HOLE { CLEAR } else { 0 });
        swizzle(Picture { width, height, pixels }, texels, texture.stride(0));
        Ok(())
    })?;
    Ok(DecalTexture {
        texture: Texture { offset: texels.offset(), ..texture },
        palette: palette.offset(),
        size: [width as u16, height as u16],
    })
}

/// The red, green, blue and alpha of a texel.
fn ink(colours: &Palette, index: u8) -> [u8; 4] {
    let (colour, amount) = match colours[usize::from(CLEAR)] {
        HOLE => (colours[usize::from(index)], if index == CLEAR { 0 } else { u8::MAX }),
        last => (last, index),
    };
    let [red, green, blue] = colour
        .map(|level| (NEUTRAL + (i32::from(level) - NEUTRAL) * i32::from(amount) / 255) as u8);
    [red, green, blue, amount]
}
