//! Draws a batch of faces.
//!
//! The GE has one texture unit, so faces are drawn up to four times: their texture, then their
//! lightmap multiplied into it, then the fog's colour and any fullbright texels added on top.

use temblor_base::Span;

use super::batch::{Batch, Chain, Pass, SHORT_UNIT};
use super::list::List;
use super::live::Dye;
use super::palettes::Palette;
use super::scrolling::Scrolling;
use super::state::{Blend, Depth, Direct, Dither, Sampling, Texel};
use super::{Frame, command, liquid};
use crate::cook::{CookedLevel, Finish, LIGHT_STEPS, LIQUID_PERIOD, Material, TEXEL_STEPS};

/// A batch that is ready to draw.
pub(super) struct Passes<'a> {
    pub(super) frame: &'a Frame<'a>,
    pub(super) batch: &'a Batch<'a>,
    pub(super) cooked: &'a CookedLevel,
    pub(super) materials: &'a [Material],
    /// Those of the materials, or none if they have the game's palette.
    pub(super) dyes: Span<Dye>,
    pub(super) alternate: bool,
    pub(super) scrolling: Option<&'a Scrolling>,
}

impl Passes<'_> {
    /// The index of the material that a chain shows now.
    #[inline]
    pub(super) fn shown(&self, chain: Chain) -> usize {
        Material::animated(
            self.materials,
            chain.key.into(),
            self.alternate,
            self.frame.texture_ticks,
        )
    }

    /// Each chain of faces, with the material that it shows now.
    pub(super) fn chains(&self) -> impl Iterator<Item = (Chain, &Material)> {
        self.batch.materials().iter().map(|&chain| (chain, &self.materials[self.shown(chain)]))
    }

    /// The address of the colours that a chain has of its own.
    #[inline]
    fn dye(&self, list: &List<'_>, chain: Chain) -> Option<u32> {
        (!self.dyes.is_empty())
            .then(|| list.address(self.dyes) + (self.shown(chain) * size_of::<Dye>()) as u32)
    }

    fn draw(&self, list: &mut List<'_>, chain: Chain) {
        self.batch.draw(list, chain, Pass::Textured, list.address(self.cooked.textured));
    }

    fn draw_with_texture(&self, list: &mut List<'_>, chain: Chain, material: &Material) {
        list.texture(material.layers[0]);
        list.texture_scale(
            self.materials[usize::from(chain.key)]
                .size
                .map(|side| SHORT_UNIT / TEXEL_STEPS / f32::from(side)),
        );
        let offset = self.scrolling.and_then(|it| it.offset(chain.key, self.frame.scene.time));
        offset.inspect(|&across| list.texture_offset([across, 0.0]));
        self.draw(list, chain);
        offset.inspect(|_| list.texture_offset([0.0; 2]));
    }

    /// The sky is there already, and its faces only keep what is behind them from covering it.
    pub(super) fn hide_behind_sky(&self, list: &mut List<'_>) {
        list.untextured();
        list.writes_colour(false);
        self.chains()
            .filter(|(_, material)| material.finish == Finish::SKY)
            .for_each(|(chain, _)| self.draw(list, chain));
        list.writes_colour(true);
    }

    pub(super) fn unlit(&self, list: &mut List<'_>) {
        list.textured(Sampling::Tiled, Texel::Plain);
        self.each_finish(list, [Palette::Plain, Palette::Holed], |_| true);
    }

    /// Draws every face in one colour.
    pub(super) fn flat(&self, list: &mut List<'_>, colour: [u8; 3]) {
        list.untextured();
        list.colour(self.frame.gamma.apply(colour, u8::MAX));
        self.chains().for_each(|(chain, _)| self.draw(list, chain));
        list.colour([u8::MAX; 4]);
    }

    /// `atlas` is where the lightmaps are, and the bytes in each of their texels.
    pub(super) fn lit(&self, list: &mut List<'_>, atlas: (u32, usize)) {
        // Light must not darken the fog, so textures fade to black, and its colour comes afterwards.
        let fog = list.fog;
        fog.inspect(|_| list.push([command::FOG_COLOUR.with(0)]));
        list.textured(Sampling::Tiled, Texel::Plain);
        self.each_finish(list, [Palette::Lit; 2], |_| true);

        list.depth(Depth::Equal);
        list.blend(Blend::Double);
        list.dither(Dither::Reversed);
        list.textured(Sampling::Clamped, Texel::Plain);
        list.push([command::FOG.set(false)]);
        let haze = fog.filter(|&colour| colour != 0);
        let haze = haze.map(|colour| {
            (colour, list.record(|list| self.light(list, atlas, &mut self.batch.pages())))
        });
        match &haze {
            Some((_, faces)) => list.call(faces),
            None => self.light(list, atlas, &mut self.batch.pages()),
        }
        list.push([command::FOG.set(fog.is_some())]);
        if let Some((colour, faces)) = haze {
            list.blend(Blend::Add);
            list.dither(Dither::On);
            list.untextured();
            list.colour([0, 0, 0, u8::MAX]);
            list.push([command::FOG_COLOUR.with(colour)]);
            list.call(&faces);
            list.colour([u8::MAX; 4]);
        }
        self.glow(list);
        list.dither(Dither::On);
    }

    /// Multiplies liquids that have been drawn by their lightmaps. Through a clear one that also darkens
    /// what is behind it, which is seldom in another light.
    pub(super) fn light_liquids(&self, list: &mut List<'_>, atlas: (u32, usize), pages: &[Chain]) {
        if !pages.is_empty() {
            list.depth(Depth::Test);
            list.blend(Blend::Double);
            list.textured(Sampling::Clamped, Texel::Plain);
            self.light(list, atlas, &mut pages.iter().copied());
        }
    }

    fn light(
        &self,
        list: &mut List<'_>,
        (atlas, texel_len): (u32, usize),
        pages: &mut dyn Iterator<Item = Chain>,
    ) {
        match texel_len {
            1 => list.palette(self.frame.palette(Palette::Light)),
            _ => list.direct(Direct::Rgb555),
        }
        for chain in pages {
            let page = self.cooked.atlas.page(chain.key as u8, atlas, texel_len);
            list.texture(page);
            list.texture_scale(
                page.size(0).map(|side| SHORT_UNIT / LIGHT_STEPS / side as i32 as f32),
            );
            self.batch.draw(list, chain, Pass::Lit, list.address(self.cooked.lit));
        }
    }

    fn glow(&self, list: &mut List<'_>) {
        if self.chains().any(|(_, material)| material.glows != 0) {
            list.blend(Blend::Add);
            list.dither(Dither::Off);
            list.textured(Sampling::Tiled, Texel::Plain);
            self.each_finish(list, [Palette::Glow, Palette::HoledGlow], |material| {
                material.glows != 0
            });
        }
    }

    /// Draws the walls that are `wanted` with one palette, then such fences with another.
    fn each_finish(
        &self,
        list: &mut List<'_>,
        palettes: [Palette; 2],
        wanted: impl Fn(&Material) -> bool,
    ) {
        for (finish, palette) in [Finish::WALL, Finish::FENCE].into_iter().zip(palettes) {
            for (index, (chain, material)) in self
                .chains()
                .filter(|(_, material)| material.finish == finish && wanted(material))
                .enumerate()
            {
                if index == 0 {
                    list.palette(self.frame.palette(palette));
                    list.holes(finish == Finish::FENCE);
                }
                self.dye(list, chain).inspect(|&own| list.palette(own));
                self.draw_with_texture(list, chain, material);
            }
        }
        list.holes(false);
    }

    pub(super) fn liquids(&self) -> impl Iterator<Item = (Chain, &Material)> {
        self.chains().filter(|(_, material)| material.finish == Finish::LIQUID)
    }

    pub(super) fn liquid(&self, list: &mut List<'_>, chain: Chain, depth: Depth) {
        let palette = self.dye(list, chain).unwrap_or(self.frame.palette(Palette::Plain));
        liquid::ripple(list, self.frame, self.materials[self.shown(chain)].layers[0], palette);
        list.depth(depth);
        list.texture_scale([SHORT_UNIT / TEXEL_STEPS / LIQUID_PERIOD; 2]);
        self.draw(list, chain);
    }
}
