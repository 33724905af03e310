//! A GoldSrc level's textures, each of which has a palette, and which may be too many to fit.

use temblor_formats::picture::{CLEAR, Palette};
use temblor_resources::{Assets, LevelFile};
use temblor_storage::{Cause, Source};

use super::materials::{PLACEHOLDER, by_worth};
use super::texture::{Recipe, SMALL_SIDE};
use super::{Colours, Finish, Material, Texture, Usage};

/// The part of the block that a level leaves for frames, the game, its sky, models and sounds.
const KEPT_FROM_LEVEL: usize = 9 << 20;
/// Textures may have this much in any case.
const LEAST_TEXTURE_ROOM: usize = 512 << 10;
/// A file has four mips.
const LAST_MIP: usize = 3;

/// The bytes of the block that a level's textures may take. It depends only on the level and on the
/// block's size, so that what is cooked ahead of time is what a game asks for.
pub(crate) fn texture_room(assets: &Assets<'_>, file: &LevelFile) -> usize {
    /// What tables, vertices and lightmaps come to for each face and for each sample of light.
    const PER_FACE: usize = 420;
    const PER_SAMPLE: usize = 9;
    let level = file.level(assets.region.view());
    let own =
        PER_FACE * level.faces.len() + PER_SAMPLE * level.light.len() + level.visibility.len();
    (assets.library.cooks_for.unwrap_or(assets.region.range().end as usize))
        .saturating_sub(KEPT_FROM_LEVEL + own)
        .max(LEAST_TEXTURE_ROOM)
}

/// Takes the top mip from the materials that cover least for their size, until their `len`s add up to
/// no more than `room`. None loses a second before all have lost one.
pub(crate) fn shrink_to_fit(materials: &mut [Material], room: usize, len: fn(&Material) -> usize) {
    let (mut total, order) = (materials.iter().map(len).sum::<usize>(), by_worth(materials));
    for &index in (0..LAST_MIP).flat_map(|_| order.iter().rev()) {
        let material = &mut materials[usize::from(index)];
        let [width, height] = material.mip_size(material.dropped.into());
        let has_more = usize::from(material.dropped) < LAST_MIP;
        if total > room && has_more && width.max(height) > SMALL_SIDE && width.min(height) > 1 {
            total -= len(material);
            material.dropped += 1;
            material.plan();
            total += len(material);
        }
    }
}

impl Material {
    /// Its own colours, or those of what stands in for it.
    pub(crate) fn read_palette(
        &self,
        assets: &mut Assets<'_>,
        source: &Source,
    ) -> Result<Palette, Cause> {
        let mut palette = core::array::from_fn(|index| [index as u8; 3]);
        if self.pixels != 0 {
            let offset = self.pixels - self.header.mips[0] + self.header.palette_offset();
            assets.read(source, offset, palette.as_flattened_mut())?;
        }
        Ok(palette)
    }

    /// Fills a picture with the chequer that stands in for its missing one, in greys that are easy to
    /// play among. A fence can still be seen through.
    pub(crate) fn stand_in(&self, pixels: &mut [u8], width: usize) {
        // Textures differ in their shade, which tells a floor from a wall.
        let grey = 124 + self.header.name().iter().fold(0, |sum, &it| sum ^ it) % 8 * 7;
        let (greys, height) = (
            [grey, if self.finish == Finish::FENCE { CLEAR } else { grey - 8 }],
            pixels.len() / width,
        );
        for (y, row) in pixels.chunks_exact_mut(width).enumerate() {
            let (left, right) = row.split_at_mut(width / 2);
            left.fill(greys[2 * y / height]);
            right.fill(greys[1 - 2 * y / height]);
        }
    }

    /// Reads and cooks its pixels, once it has its place, and returns their palette.
    pub(super) fn cook_with_palette(
        &self,
        assets: &mut Assets<'_>,
        source: &Source,
        vram: &mut [u8],
        game: &Colours,
    ) -> Result<Palette, Cause> {
        let colours = Colours { palette: self.read_palette(assets, source)?, ..*game };
        // Tools blend the colour of a fence's holes into its mips, so those are made afresh.
        let has_holes = self.finish == Finish::FENCE;
        let uses_mips =
            !has_holes && self.pixels != 0 && self.size.iter().all(|side| side >> LAST_MIP > 0);
        let (mut rest, mut mip) = (self.layers[0], if uses_mips { self.dropped.into() } else { 0 });
        game.apart(assets, |assets| {
            loop {
                let is_last = !uses_mips || mip == LAST_MIP || rest.levels == 1;
                let texture = if is_last { rest } else { Texture { levels: 1, ..rest } };
                let stored = self.stored_mip(mip);
                let size = stored.map_or([PLACEHOLDER; 2], |_| self.mip_size(mip));
                let recipe = Recipe { size, usage: Usage::Own { has_holes }, texture };
                recipe.cook(assets, vram, &colours, |assets, pixels, _| {
                    let Some(offset) = stored else {
                        self.stand_in(assets.region.get_mut(pixels), PLACEHOLDER);
                        return Ok(());
                    };
                    assets.read_span(source, offset, pixels)
                })?;
                if is_last {
                    return Ok(colours.palette);
                }
                (rest, mip) = (rest.below_top(), mip + 1);
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use temblor_formats::bsp::TextureHeader;

    use super::*;

    #[test]
    fn the_texture_that_covers_least_is_the_first_to_lose_its_top_mip() {
        let dropped = |room| {
            let mut materials =
                [(256, 5.0), (256, 1.0), (32, 0.0), (256, 9.0)].map(|(side, area)| {
                    let mut header = TextureHeader::zeroed();
                    (header.width, header.height, header.mips) = (side, side, [40; 4]);
                    let mut material = Material::new(header, 0, true);
                    material.area = area;
                    material
                });
            shrink_to_fit(&mut materials, room, Material::len);
            materials.map(|material| material.layers[0].size(0)[0])
        };
        // With its mips, a texture of 256 takes 87,424 bytes, and one of 128 a quarter of that.
        assert_eq!(dropped(270_000), [256, 256, 32, 256]);
        assert_eq!(dropped(200_000), [256, 128, 32, 256]);
        assert_eq!(dropped(60_000), [128, 64, 32, 128]);
        assert_eq!(dropped(0), [32; 4]);
    }
}
