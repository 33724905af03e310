//! A GoldSrc level in the game's 256 colours. A texel's own colour is multiplied by the light's, and
//! the nearest to that is looked up, which takes the place of the colour map.

use temblor_base::{Span, Vec3, View, math};
use temblor_formats::picture::{CLEAR, Palette};
use temblor_resources::Assets;
use temblor_storage::Cause;

use super::lens::Lens;
use super::mapping::{FRACTION, STRETCH, fill_stretch};
use super::sweep::Runs;
use super::target::Target;
use crate::cook::{Blender, ColouredLight, Colours, Usage};
use crate::palette::{Inverse, nearest};
use crate::skybox::{SIDES, SkyBox, TexelFormat, side_towards};
use crate::warning::{Warning, Warnings};

/// The light that shows a texture as it is.
pub(super) const PLAIN_LIGHT: [u8; 3] = [128; 3];

/// What a level has if it has a sky box, or any of its files is GoldSrc's.
#[derive(Clone, Copy)]
pub(super) struct Dyes {
    pub(super) inverse: Span<Inverse>,
    /// The world's.
    pub(super) light: Span<[u8; 3]>,
    pub(super) sky: Option<SkyBox>,
}

impl Dyes {
    pub(super) fn make(
        assets: &mut Assets<'_>,
        colours: &Colours,
        other_sky: Option<temblor_base::Name>,
        warnings: &mut Warnings,
    ) -> Result<Self, Cause> {
        let inverse = assets.alloc::<Inverse>(1, "the level's colours")?;
        colours.apart(assets, |assets| {
            let (memo, table) = assets.region.pair(colours.memo, inverse);
            let mut blender = Blender::new(&colours.palette, memo, Usage::Own { has_holes: true });
            for (colour, index) in table[0].iter_mut().enumerate() {
                let colour = [0, 5, 10].map(|shift| ((colour >> shift) << 3) as u8 | 3);
                *index = blender.overlay(colour, u8::MAX, 0);
            }
        });
        let (world, mut dyes) = (
            assets.library.models.level_files()[0],
            Self { inverse, light: Span::EMPTY, sky: None },
        );
        dyes.sky = SkyBox::of(assets, &world, other_sky, TexelFormat::Indexed(inverse), warnings)?;
        if world.is_goldsrc() {
            match ColouredLight::read(assets, &world) {
                Ok(light) => dyes.light = light.samples,
                Err(error) => warnings.add(Warning::Colours(error)),
            }
        }
        Ok(dyes)
    }
}

/// How to read a texture that has a palette of its own.
#[derive(Clone, Copy)]
pub(super) struct Dye<'a> {
    pub(super) palette: &'a Palette,
    pub(super) inverse: &'a Inverse,
    pub(super) has_holes: bool,
}

impl Dye<'_> {
    /// The game's index for one of the texture's, in a light whose channels are in 256ths.
    #[inline(always)]
    fn lit(&self, index: u8, light: [i32; 3]) -> u8 {
        if index == CLEAR && self.has_holes {
            return CLEAR;
        }
        let colour = self.palette[usize::from(index)];
        let lit =
            |channel: usize| ((u32::from(colour[channel]) * light[channel] as u32) >> 15).min(255);
        nearest(self.inverse, [lit(0), lit(1), lit(2)])
    }

    /// The same with no light.
    #[inline]
    pub(super) fn plain(&self, index: u8) -> u8 {
        self.lit(index, PLAIN_LIGHT.map(|level| i32::from(level) << 8))
    }

    /// Fills a cell of some side with a texture's texels, under a blend of the light at its corners.
    #[inline(never)]
    pub(super) fn fill_cell(
        &self,
        (cell, stride): (&mut [u8], usize),
        (source, pitch): (&[u8], usize),
        side: usize,
        [above, below]: [[[u8; 3]; 2]; 2],
    ) {
        let shift = side.trailing_zeros();
        let between = |from: [u8; 3], to: [u8; 3], down: i32| {
            [0, 1, 2].map(|at| {
                (i32::from(from[at]) << 8)
                    + ((((i32::from(to[at]) - i32::from(from[at])) << 8) * down) >> shift)
            })
        };
        for down in 0..side {
            let [mut light, right] = [0, 1].map(|end| between(above[end], below[end], down as i32));
            // Rounding towards zero keeps the light from going below it.
            let step = [0, 1, 2].map(|at| {
                (right[at] - light[at]).signum() * ((right[at] - light[at]).abs() >> shift)
            });
            for (texel, &index) in
                cell[down * stride..][..side].iter_mut().zip(&source[down * pitch..][..side])
            {
                *texel = self.lit(index, light);
                light = [light[0] + step[0], light[1] + step[1], light[2] + step[2]];
            }
        }
    }
}

/// Fills runs with a sky box: in straight stretches, but for those that cross one of its edges.
#[inline(never)]
pub(super) fn fill_sky_box(
    target: &mut Target<'_>,
    runs: Runs<'_>,
    lens: &Lens,
    sky: &SkyBox,
    fixed: View<'_>,
) {
    let (texels, len) = (fixed.get(sky.texels), sky.side);
    // Rounding takes only small numbers, so places are found in 256ths of a texel.
    let half = ((len - 1) * 128) as f32;
    let place = |ray: Vec3, side: usize| {
        let [middle, right, down] = SIDES[side].1;
        let scale = half / middle.dot(ray);
        [right, down]
            .map(|axis| (math::round(axis.dot(ray) * scale + half) + 128) << (FRACTION - 8))
    };
    let texel = |side: usize, s: i32, t: i32| {
        let [x, y] = [s, t].map(|at| (at >> FRACTION) as usize & (len - 1));
        texels[(side * len + y) * len + x]
    };
    let [across, down, base] = lens.rays;
    for run in runs {
        let mut ray = base + across * f32::from(run.x) + down * f32::from(run.y);
        for stretch in target.pixels(run).chunks_mut(STRETCH) {
            let (side, next) = (side_towards(ray), ray + across * STRETCH as f32);
            if side == side_towards(next) {
                let (from, to) = (place(ray, side), place(next, side));
                let step = [0, 1].map(|axis| (to[axis] - from[axis]) / STRETCH as i32);
                fill_stretch(stretch, from, step, |s, t| texel(side, s, t));
            } else {
                for pixel in stretch {
                    let side = side_towards(ray);
                    let [s, t] = place(ray, side);
                    (*pixel, ray) = (texel(side, s, t), ray + across);
                }
            }
            ray = next;
        }
    }
}
