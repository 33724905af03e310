//! A BSP file's textures, and how each is drawn.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::{Arena, Span};
use temblor_formats::FormatError;
use temblor_formats::bsp::{MAX_TEXTURES, TextureHeader, TextureKind};
use temblor_formats::picture::{CLEAR, FIRST_FULLBRIGHT, MAX_SIDE};
use temblor_resources::{Assets, LevelFile, Quality};
use temblor_storage::{Cause, Source};

use super::resample::{Usage, has_fullbright};
use super::texture::{Recipe, halvings_for};
use super::{Colours, Texture};

/// The side of the chequered texture that stands in for a missing one.
pub(super) const PLACEHOLDER: usize = 16;
/// The frames in the longest animation, `+0` to `+9`.
const MAX_CYCLE: u8 = 10;

/// How a material is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Finish(u8);

impl Finish {
    pub(crate) const WALL: Self = Self(0);
    pub(crate) const FENCE: Self = Self(1);
    pub(crate) const LIQUID: Self = Self(2);
    pub(crate) const SKY: Self = Self(3);
    pub(crate) const HIDDEN: Self = Self(4);

    pub(crate) fn is_lit(self) -> bool {
        self == Self::WALL || self == Self::FENCE
    }
}

/// One texture of a BSP file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Material {
    /// The texture; for a sky, its back layer and then its front.
    pub(crate) layers: [Texture; 2],
    /// Its size in the file, which texture coordinates are in terms of.
    pub(crate) size: [u16; 2],
    pub(crate) finish: Finish,
    /// Nonzero if it has fullbright texels.
    pub(crate) glows: u8,
    /// The length of its animation, and of the alternate one.
    cycle_lens: [u8; 2],
    /// The first frame of each.
    cycles: [u16; 2],
    /// The next frame of the animation that it is in, or the next tile.
    next: u16,
    /// The number of random tiles that it is one of, which start at the first of `cycles`.
    tiles: u8,
    /// Nonzero if it is GoldSrc's, and has a palette of its own.
    is_goldsrc: u8,
    /// The file that has its pixels: 0 for the level, or else the place of a WAD in its list.
    pub(crate) home: u16,
    /// How many of its largest mips there is no room for.
    pub(crate) dropped: u16,
    /// How much of the level it covers.
    pub(crate) area: f32,
    /// Where its pixels are in the file, or 0.
    pub(super) pixels: u32,
    /// Quake 64's width and height in the file, where those are not `size`.
    stored_size: [u16; 2],
    pub(crate) header: TextureHeader,
}

impl Material {
    /// The index of the material that shows in place of another after `ticks` fifths of a second.
    #[inline]
    pub(crate) fn animated(materials: &[Self], index: usize, alternate: bool, ticks: u32) -> usize {
        let (base, series) = (&materials[index], usize::from(alternate));
        match base.cycle_lens[series] {
            0 => index,
            len => (0..ticks % u32::from(len))
                .fold(base.cycles[series].into(), |frame: usize, _| materials[frame].next.into()),
        }
    }

    /// The index of the material that a face shows in place of another: any of its tiles, by `luck`.
    pub(super) fn tiled(materials: &[Self], index: usize, luck: u32) -> usize {
        let base = &materials[index];
        luck.checked_rem(base.tiles.into()).map_or(index, |tile| {
            (0..tile).fold(base.cycles[0].into(), |at: usize, _| materials[at].next.into())
        })
    }

    /// The next file that any of some materials is in.
    pub(crate) fn home_after(materials: &[Self], home: u16) -> Option<u16> {
        materials.iter().map(|material| material.home).filter(|&other| other > home).min()
    }

    /// The width and height of a mip level in the file.
    pub(crate) fn mip_size(&self, level: usize) -> [usize; 2] {
        self.size.map(|side| (usize::from(side) >> level).max(1))
    }

    /// Where in the file one of its four mip levels is, if it says.
    pub(crate) fn stored_mip(&self, level: usize) -> Option<u32> {
        let start = self.pixels.wrapping_sub(self.header.mips[0]);
        (self.pixels != 0 && self.header.mips[level] != 0)
            .then(|| start.saturating_add(self.header.mips[level]))
    }

    pub(super) fn new(header: TextureHeader, offset: u32, is_goldsrc: bool) -> Self {
        let finish = match header.kind(is_goldsrc) {
            TextureKind::Fence => Finish::FENCE,
            TextureKind::Liquid => Finish::LIQUID,
            TextureKind::Hidden => Finish::HIDDEN,
            TextureKind::Sky if header.width > 1 => Finish::SKY,
            TextureKind::Sky | TextureKind::Wall => Finish::WALL,
        };
        // GoldSrc's sky is a box, so neither of these needs the pixels that it has.
        let is_unseen = is_goldsrc && [Finish::SKY, Finish::HIDDEN].contains(&finish);
        let mut material = Self {
            size: [header.width as u16, header.height as u16],
            finish,
            is_goldsrc: is_goldsrc.into(),
            pixels: if header.mips[0] == 0 || is_unseen { 0 } else { offset + header.mips[0] },
            header,
            ..Self::zeroed()
        };
        material.plan();
        material
    }

    /// Chooses the shape of its textures.
    pub(super) fn plan(&mut self) {
        let [width, height] = self.mip_size(self.dropped.into());
        let texture = match self.finish {
            _ if self.is_goldsrc != 0 && self.pixels == 0 => {
                Texture::nearest(PLACEHOLDER, PLACEHOLDER)
            }
            Finish::SKY => Texture { levels: 1, ..Texture::nearest(width / 2, height) },
            _ => Texture::nearest(width, height),
        };
        self.layers = [texture; 2];
    }

    /// Drops the mips that a quality does. A sky's layers have none.
    pub(super) fn coarsen(&mut self, quality: Quality) {
        if self.finish != Finish::SKY {
            self.dropped = halvings_for(self.mip_size(0), quality);
            self.plan();
        }
    }

    fn placeholder(is_goldsrc: bool) -> Self {
        let mut header = TextureHeader::zeroed();
        (header.width, header.height) = (PLACEHOLDER as u32, PLACEHOLDER as u32);
        Self::new(header, 0, is_goldsrc)
    }

    fn layer_indices(&self) -> Range<usize> {
        0..1 + usize::from(self.finish == Finish::SKY)
    }

    /// Whether one of `count` in an entry of `len` bytes leads only to the others, and to textures that
    /// are there or in some VRAM.
    pub(super) fn is_sound(&self, count: usize, len: usize, vram: &Range<u32>) -> bool {
        let [first, alternate] = self.cycles;
        usize::from(self.next.max(first).max(alternate)) < count
            && !self.size.contains(&0)
            && self.layers[self.layer_indices()].iter().all(|layer| layer.is_sound(len, vram))
    }

    /// The bytes that it takes once cooked.
    pub(crate) fn len(&self) -> usize {
        self.layers[0].len() * self.layer_indices().len()
    }

    fn place(&mut self, offset: u32, in_vram: bool) {
        for layer in self.layer_indices() {
            let texture = &mut self.layers[layer];
            (texture.offset, texture.in_vram) =
                (offset + (layer * texture.len()) as u32, in_vram.into());
        }
    }

    /// Follows its textures, if they are in a part of the block that is now `distance` further on.
    pub(super) fn follow(&mut self, distance: u32) {
        for layer in self.layer_indices() {
            self.layers[layer] = self.layers[layer].moved(distance);
        }
    }

    /// Reads and cooks its pixels, once it has its place. Those of the `next` are read meanwhile.
    pub(super) fn cook(
        &mut self,
        assets: &mut Assets<'_>,
        source: &Source,
        next: Option<Self>,
        vram: &mut [u8],
        colours: &Colours,
    ) -> Result<(), Cause> {
        let [width, height] = self.size.map(usize::from);
        let is_sky = self.finish == Finish::SKY;
        for layer in self.layer_indices() {
            let usage = match (self.finish, layer) {
                (Finish::FENCE, _) => Usage::Keyed(CLEAR),
                (_, 1) => Usage::Keyed(0),
                _ => Usage::Wall,
            };
            let size = [if is_sky { width / 2 } else { width }, height];
            Recipe { size, usage, texture: self.layers[layer] }.cook(
                assets,
                vram,
                colours,
                |assets, pixels, _| {
                    if self.pixels == 0 {
                        chequer(assets.region.get_mut(pixels), size[0]);
                    } else if is_sky {
                        self.read_half(assets, source, pixels, layer == 0)?;
                    } else {
                        self.read_pixels(assets, source, pixels)?;
                        if let Some(Self { pixels: pixels @ 1.., header, .. }) = next {
                            source.read_ahead(
                                assets.platform,
                                pixels,
                                header.width * header.height,
                            );
                        }
                    }
                    let glows =
                        |&index: &u8| index >= FIRST_FULLBRIGHT && usage != Usage::Keyed(index);
                    let pixels = assets.region.get(pixels);
                    self.glows = u8::from(
                        self.finish.is_lit() && has_fullbright(pixels) && pixels.iter().any(glows),
                    );
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    /// Reads its largest mip, as a Quake level has that.
    pub(crate) fn read_pixels(
        &self,
        assets: &mut Assets<'_>,
        source: &Source,
        into: Span<u8>,
    ) -> Result<(), Cause> {
        let ([across, down], [width, height]) =
            (self.stored_size.map(usize::from), self.size.map(usize::from));
        if across == 0 {
            return assets.read_span(source, self.pixels, into);
        }
        assets.with_part(source, self.pixels, (across * down) as u32, |assets, stored| {
            let (stored, into) = assets.region.pair(stored, into);
            for (at, pixel) in into.iter_mut().enumerate() {
                let [x, y] = [at % width, at / width];
                // Its sky's front layer is above the back one, and is half clear.
                *pixel = match (self.finish, 2 * x / width) {
                    (Finish::SKY, 0) if (x + y) % 2 == 0 => 0,
                    (Finish::SKY, layer) => {
                        let row = (layer * height + y) * down / (2 * height);
                        stored[row * across + 2 * x % width * across / width]
                    }
                    _ => stored[y * down / height * across + x * across / width],
                };
            }
            Ok(())
        })
    }

    /// Reads the left or right half of a sky.
    fn read_half(
        &self,
        assets: &mut Assets<'_>,
        source: &Source,
        into: Span<u8>,
        right: bool,
    ) -> Result<(), Cause> {
        let [width, height] = self.size.map(usize::from);
        assets.with_scratch(width * height, |assets, whole| {
            self.read_pixels(assets, source, whole)?;
            let ((whole, into), half) = (assets.region.pair(whole, into), width / 2);
            for (row, from) in into.chunks_exact_mut(half).zip(whole.chunks_exact(width)) {
                row.copy_from_slice(&from[usize::from(right) * half..][..half]);
            }
            Ok(())
        })
    }

    /// Gives one of Quake 64's the size that it is shown at.
    fn magnify(&mut self, shift: u32) {
        const SKY: [u16; 2] = [256, 128];
        let factor = shift.saturating_mul(2).clamp(1, 16) as u16;
        let shown = self.size.map(|side| side.saturating_mul(factor).min(MAX_SIDE as u16));
        (self.stored_size, self.size) =
            (self.size, if self.finish == Finish::SKY { SKY } else { shown });
        self.plan();
    }
}

pub(crate) fn chequer(pixels: &mut [u8], width: usize) {
    for (at, pixel) in pixels.iter_mut().enumerate() {
        *pixel = if (at % width / 8 + at / width / 8).is_multiple_of(2) { 4 } else { 10 };
    }
}

/// Reads the headers in a texture lump. One more material follows them, for faces whose texture
/// does not exist.
pub(super) fn read_headers(
    assets: &mut Assets<'_>,
    source: &Source,
    file: &LevelFile,
) -> Result<Span<Material>, Cause> {
    let (lump, is_goldsrc) = (file.textures(), file.is_goldsrc());
    let mut offsets = [0u32; 1 + MAX_TEXTURES];
    let wanted = size_of_val(&offsets).min(lump.len as usize);
    assets.read(source, lump.offset, &mut bytemuck::cast_slice_mut(&mut offsets)[..wanted])?;
    let count = FormatError::limit("textures", offsets[0], MAX_TEXTURES)?;
    let materials = assets.alloc::<Material>(count + 1, "the level's textures")?;
    assets.region.get_mut(materials).fill(Material::placeholder(is_goldsrc));
    for (index, &offset) in
        offsets[1..=count].iter().enumerate().filter(|&(_, &offset)| offset as i32 > 0)
    {
        let (offset, mut words) = (lump.offset.saturating_add(offset), [0; 11]);
        assets.read_up_to(source, offset, bytemuck::bytes_of_mut(&mut words))?;
        let (mut header, shift) = match file.is_quake64() {
            true => TextureHeader::of_quake64(words),
            false => (*bytemuck::from_bytes(bytemuck::cast_slice(&words[..10])), 0),
        };
        // Some compilers leave a header of no size for a texture that they did not find.
        if header.width != 0 && header.height != 0 {
            // Released levels have pixels that run past the lump's end, and even the file's.
            let end = if is_goldsrc { lump.offset + lump.len } else { source.size() };
            match header.check(offset, end) {
                Err(FormatError::Damaged(_)) if !is_goldsrc => header.mips = [0; 4],
                checked => checked?,
            }
            let mut material = Material::new(header, offset, is_goldsrc);
            if file.is_quake64() {
                material.magnify(shift);
            }
            if is_goldsrc && material.pixels != 0 {
                header.check_with_palette(offset, lump.offset + lump.len)?;
            }
            if !is_goldsrc
                && material.finish == Finish::FENCE
                && !mips_have_holes(assets, source, &material)
            {
                material.header.mips[1..].fill(0);
            }
            assets.region.get_mut(materials)[index] = material;
        }
    }
    Ok(materials)
}

/// Whether a fence's stored mips can be used. Tools that predate fences blend the holes into a
/// solid colour.
fn mips_have_holes(assets: &mut Assets<'_>, source: &Source, material: &Material) -> bool {
    let len = material.header.width * material.header.height / 4;
    material.stored_mip(1).is_some_and(|offset| {
        assets
            .with_part(source, offset, len, |assets, mip| {
                Ok(assets.region.get(mip).contains(&CLEAR))
            })
            .unwrap_or(false)
    })
}

/// A series with a gap ends there. A texture with no other series to change to keeps its own.
pub(super) fn link_animations(materials: &mut [Material]) {
    for index in 0..materials.len() {
        let header = materials[index].header;
        let Some((own_series, own_place, family)) = header.animation() else { continue };
        let frames = |series: bool| {
            let find = |place: u8| {
                let matches = |(s, p, f): (bool, u8, &[u8])| {
                    (s, p) == (series, place) && f.eq_ignore_ascii_case(family)
                };
                materials
                    .iter()
                    .position(|material| material.header.animation().is_some_and(matches))
            };
            (0..MAX_CYCLE)
                .map_while(find)
                .map(|frame| frame as u16)
                .collect::<heapless::Vec<_, { MAX_CYCLE as usize }>>()
        };
        let (own, other) = (frames(own_series), frames(!own_series));
        let material = &mut materials[index];
        material.next = own.get(usize::from(own_place) + 1).copied().unwrap_or(index as u16);
        for (series, frames) in
            [&own, if other.is_empty() { &own } else { &other }].into_iter().enumerate()
        {
            (material.cycle_lens[series], material.cycles[series]) =
                (frames.len() as u8, frames.first().copied().unwrap_or(0));
        }
    }
}

/// Random tiles count from `-0` up to the first gap.
pub(super) fn link_tiles(materials: &mut [Material]) {
    for index in 0..materials.len() {
        let header = materials[index].header;
        let Some((own, family)) = header.tile() else { continue };
        let find = |number: u8| {
            let matches = |(n, f): (u8, &[u8])| n == number && f.eq_ignore_ascii_case(family);
            materials.iter().position(|material| material.header.tile().is_some_and(matches))
        };
        let tiles = (0..MAX_CYCLE).map_while(find).count() as u8;
        let [first, next] = [0, own + 1].map(|number| find(number).unwrap_or(index) as u16);
        let material = &mut materials[index];
        (material.tiles, material.cycles[0], material.next) = (tiles, first, next);
    }
}

/// The indices of materials, starting with those that cover most for their size.
pub(super) fn by_worth(table: &[Material]) -> heapless::Vec<u16, { MAX_TEXTURES + 1 }> {
    let mut order: heapless::Vec<_, _> = (0..table.len() as u16).collect();
    // The bits of positive floats sort as the floats do.
    order.sort_unstable_by_key(|&index| {
        let material = &table[usize::from(index)];
        (core::cmp::Reverse((material.area / material.len() as f32).to_bits()), index)
    });
    order
}

/// Gives VRAM, which the GE reads ten times as fast, to the materials that cover most for their
/// size, and the arena to the rest.
pub(super) fn place_materials(
    assets: &mut Assets<'_>,
    materials: Span<Material>,
    vram: &mut Arena,
) -> Result<(), Cause> {
    for index in by_worth(assets.region.get(materials)).into_iter().map(usize::from) {
        let len = assets.region.get(materials)[index].len();
        let (place, in_vram) = match vram.alloc::<u8>(len, "textures") {
            Ok(place) => (place, true),
            Err(_) => (assets.alloc_to_fill::<u8>(len, "the level's textures")?, false),
        };
        assets.region.get_mut(materials)[index].place(place.offset(), in_vram);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> Material {
        let mut header = [0u8; size_of::<TextureHeader>()];
        header[..name.len()].copy_from_slice(name.as_bytes());
        (header[16], header[20]) = (16, 16);
        Material::new(bytemuck::pod_read_unaligned(&header), 0, true)
    }

    #[test]
    fn random_tiles_stand_in_for_each_other_and_do_not_cycle() {
        let mut materials = ["-1rock", "-0ROCK", "-0moss", "-3rock"].map(named);
        link_tiles(&mut materials);
        assert_eq!([0, 1, 2].map(|luck| Material::tiled(&materials, 0, luck)), [1, 0, 1]);
        assert_eq!(
            (Material::tiled(&materials, 2, 5), Material::animated(&materials, 1, false, 1)),
            (2, 1)
        );
    }

    #[test]
    fn goldsrc_has_its_own_names_for_water_and_for_what_is_never_drawn() {
        let finishes =
            ["!pool", "WATER4", "AAATRIGGER", "{grate", "sky", "nullah"].map(|it| named(it).finish);
        let [liquid, hidden] = [Finish::LIQUID, Finish::HIDDEN];
        assert!(finishes == [liquid, liquid, hidden, Finish::FENCE, Finish::SKY, Finish::WALL]);
    }

    #[test]
    fn numbered_frames_cycle_and_lettered_ones_stand_in_for_them() {
        let mut materials = ["+1lamp", "+Alamp", "+0LAMP", "wall", "+2lamp", "+0fan"].map(named);
        link_animations(&mut materials);
        let shown = |index, alternate, ticks| {
            materials[Material::animated(&materials, index, alternate, ticks)].header.name()
        };
        assert_eq!(
            [0, 1, 2, 3].map(|ticks| shown(0, false, ticks)),
            [b"+0LAMP", b"+1lamp", b"+2lamp", b"+0LAMP"]
        );
        assert_eq!(shown(2, true, 7), b"+Alamp");
        assert_eq!(shown(5, true, 7), b"+0fan");
        assert_eq!(shown(3, true, 7), b"wall");
    }
}
