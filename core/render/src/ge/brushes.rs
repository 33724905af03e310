//! The level and the brush models in it.
//!
//! The GE has one texture unit, so faces are drawn up to three times: their texture, then their
//! lightmap multiplied into it, then any fullbright texels added on top.

use temblor_base::{Angles, Region, Vec3, View};
use temblor_formats::bsp::MAX_FACE_CORNERS;
use temblor_world::visibility::{ClipFlags, Marks};
use temblor_world::{Level, ModelTable, Shape};

use super::batch::{Batch, Chain, Geometry, Pass, SHORT_UNIT};
use super::list::List;
use super::palettes::Palette;
use super::state::{Blend, Depth, Dither, Sampling, Texel};
use super::{Frame, Stage, liquid, sky};
use crate::cook::{
    CookedLevel, Finish, LIGHT_STEPS, LIQUID_PERIOD, Material, Surface, TEXEL_STEPS,
};
use crate::light::{Lighting, Lightmaps, Styles, Workbench};
use crate::sight::Placement;
use crate::{Entity, Light};

/// A level's BSP files.
pub(super) struct Brushes<'a> {
    pub(super) stage: &'a Stage,
    pub(super) models: &'a ModelTable,
    /// Where the files and their cooked forms are.
    pub(super) fixed: View<'a>,
    /// Where their lightmaps are.
    pub(super) live: Region<'a>,
    pub(super) styles: &'a Styles,
    pub(super) batch: Batch<'a>,
    pub(super) bench: Workbench,
    pub(super) sky: sky::Window,
}

/// Puts faces of one BSP file into the batch.
struct Gatherer<'a, 'b> {
    surfaces: &'a [Surface],
    geometry: Geometry<'a>,
    lightmaps: Lightmaps<'a>,
    batch: &'a mut Batch<'b>,
    materials: &'a [Material],
    eye: Vec3,
    sky: &'a mut sky::Window,
}

impl<'a> Brushes<'a> {
    /// Draws the world, and those of `entities` that are brush models.
    pub(super) fn draw<'e>(
        &mut self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        marks: &Marks<'_>,
        entities: impl Iterator<Item = &'e Entity> + Clone,
    ) {
        let (models, files) = (self.models, self.stage.live.len());
        let brushes = entities.filter_map(|entity| match models[entity.model].shape {
            Shape::Brush { file, submodel } if usize::from(file) < files => {
                Some((entity, usize::from(file), usize::from(submodel)))
            }
            _ => None,
        });
        // Most doors and walls are where they were built, and can share the world's passes.
        let is_at_home = |&(entity, file, _): &(&Entity, usize, usize)| {
            file == 0
                && entity.frame == 0
                && entity.origin == Vec3::ZERO
                && entity.angles == Angles::ZERO
        };

        let world = models.level_files()[0].level(self.fixed);
        let mut gatherer = self.gatherer(frame, (&world, 0), &Placement::WORLD, frame.scene.lights);
        gatherer.lightmaps.lighting.cast_on_world(gatherer.surfaces);
        gatherer.add_world(list, frame, marks);
        for (_, _, submodel) in brushes.clone().filter(is_at_home) {
            gatherer.add_model(list, frame, submodel, &Placement::WORLD);
        }
        self.passes(list, frame, (&world, 0), &Placement::WORLD, None);

        for (entity, file, submodel) in brushes.filter(|brush| !is_at_home(brush)) {
            let (level, placement) = (
                models.level_files()[file].level(self.fixed),
                Placement::new(entity.origin, entity.angles),
            );
            // Other files' lightmaps are shared by all the entities that show them.
            let lights = if file == 0 { frame.scene.lights } else { &[] };
            let lights = placement.lights_in_model(lights);
            self.gatherer(frame, (&level, file), &placement, &lights)
                .add_model(list, frame, submodel, &placement);
            self.passes(list, frame, (&level, file), &placement, Some(entity));
        }
    }

    fn gatherer<'g>(
        &'g mut self,
        frame: &Frame<'_>,
        (level, file): (&'g Level<'g>, usize),
        placement: &Placement,
        lights: &'g [Light],
    ) -> Gatherer<'g, 'a> {
        let (cooked, live, fixed) = (&self.stage.cooked[file], &self.stage.live[file], self.fixed);
        let (built, atlas) = self.live.pair(live.built[frame.side], live.atlas[frame.side]);
        self.batch.clear();
        Gatherer {
            surfaces: fixed.get(cooked.surfaces),
            geometry: Geometry {
                sets: [fixed.get(cooked.textured), fixed.get(cooked.lit)],
                guard: frame.eye.guard.in_model(placement),
                step: cooked.step,
            },
            lightmaps: Lightmaps {
                lighting: Lighting { level, styles: self.styles, lights, built },
                atlas,
                bench: &mut self.bench,
            },
            batch: &mut self.batch,
            materials: fixed.get(cooked.materials),
            eye: frame.eye.origin,
            sky: &mut self.sky,
        }
    }

    fn passes(
        &self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        (level, file): (&Level<'_>, usize),
        placement: &Placement,
        entity: Option<&Entity>,
    ) {
        let alternate = entity.is_some_and(|entity| entity.frame != 0);
        let cooked = &self.stage.cooked[file];
        let passes = Passes {
            frame,
            batch: &self.batch,
            cooked,
            materials: self.fixed.get(cooked.materials),
            alternate,
        };
        let sky = passes.chains().find(|(_, material)| material.finish == Finish::SKY);
        if let Some((_, material)) = sky.filter(|_| entity.is_none()) {
            sky::draw(list, frame, &self.sky, material.layers);
        }
        frame.eye.place(list, placement, Vec3::splat(cooked.step * SHORT_UNIT));
        list.depth(Depth::Write);
        list.blend(Blend::Opaque);
        if sky.is_some() {
            passes.hide_behind_sky(list);
        }
        let is_lit = !frame.look.unlit && !level.light.is_empty();
        passes.textures(list, is_lit);
        if is_lit {
            passes.light(list, self.stage.live[file].atlas[frame.side].offset());
            passes.glow(list);
            list.dither(Dither::On);
        }
        passes.liquids(list);
    }
}

impl Gatherer<'_, '_> {
    fn add_world(&mut self, list: &mut List<'_>, frame: &Frame<'_>, marks: &Marks<'_>) {
        let (eye, marked, surfaces) = (frame.eye, marks.faces(), self.surfaces);
        marks.walk(
            self.lightmaps.lighting.level,
            eye.origin,
            &eye.frustum,
            |_, faces, behind, crossed| {
                for (face, (surface, &mark)) in
                    faces.clone().zip(surfaces[faces.clone()].iter().zip(&marked[faces]))
                {
                    if mark != 0
                        && surface.side == u8::from(behind)
                        && (crossed == ClipFlags::NONE
                            || eye
                                .frustum
                                .clip_sphere(surface.centre, surface.radius, crossed)
                                .is_some())
                    {
                        self.add(list, face, surface);
                    }
                }
            },
        );
    }

    fn add_model(
        &mut self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        submodel: usize,
        placement: &Placement,
    ) {
        let (level, frustum) = (self.lightmaps.lighting.level, &frame.eye.frustum);
        let (model, eye) = (&level.submodels[submodel], placement.to_model(frame.eye.origin));
        let Some(crossed) = frustum.clip_sphere(
            placement.to_world(model.bounds.centre()),
            model.bounds.size().length() / 2.0,
            ClipFlags::ALL,
        ) else {
            return;
        };
        self.lightmaps.lighting.cast_on_faces(self.surfaces, model.faces());
        for (face, surface) in model.faces().zip(&self.surfaces[model.faces()]) {
            let behind = level.planes[level.faces[face].plane as usize].distance(eye) < 0.0;
            if surface.side == u8::from(behind)
                && (crossed == ClipFlags::NONE
                    || frustum
                        .clip_sphere(placement.to_world(surface.centre), surface.radius, crossed)
                        .is_some())
            {
                self.add(list, face, surface);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, list: &mut List<'_>, face: usize, surface: &Surface) {
        self.batch.add(list, &self.geometry, surface);
        self.lightmaps.refresh(face, surface);
        if surface.page == Surface::UNLIT {
            self.open_sky(face, surface);
        }
    }

    #[inline(never)]
    fn open_sky(&mut self, face: usize, surface: &Surface) {
        if self.materials[usize::from(surface.material)].finish == Finish::SKY {
            let level = self.lightmaps.lighting.level;
            let mut corners = heapless::Vec::<_, MAX_FACE_CORNERS>::new();
            corners.extend(level.face_vertices(&level.faces[face]).map(|corner| corner - self.eye));
            self.sky.include(&corners);
        }
    }
}

/// A batch that is ready to draw.
struct Passes<'a> {
    frame: &'a Frame<'a>,
    batch: &'a Batch<'a>,
    cooked: &'a CookedLevel,
    materials: &'a [Material],
    alternate: bool,
}

impl Passes<'_> {
    /// Each chain of faces, with the material that it shows now.
    fn chains(&self) -> impl Iterator<Item = (Chain, &Material)> {
        let animated = |chain: &Chain| {
            Material::animated(
                self.materials,
                chain.key.into(),
                self.alternate,
                self.frame.texture_ticks,
            )
        };
        self.batch.materials().iter().map(move |chain| (*chain, &self.materials[animated(chain)]))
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
        self.draw(list, chain);
    }

    /// The sky is there already, and its faces only keep what is behind them from covering it.
    fn hide_behind_sky(&self, list: &mut List<'_>) {
        list.untextured();
        list.writes_colour(false);
        self.chains()
            .filter(|(_, material)| material.finish == Finish::SKY)
            .for_each(|(chain, _)| self.draw(list, chain));
        list.writes_colour(true);
    }

    fn textures(&self, list: &mut List<'_>, is_lit: bool) {
        list.textured(Sampling::Tiled, Texel::Plain);
        self.each_finish(
            list,
            if is_lit { [Palette::Lit; 2] } else { [Palette::Plain, Palette::Holed] },
            |_| true,
        );
    }

    fn light(&self, list: &mut List<'_>, atlas: u32) {
        list.depth(Depth::Equal);
        list.blend(Blend::Double);
        list.dither(Dither::Reversed);
        list.textured(Sampling::Clamped, Texel::Plain);
        list.palette(self.frame.palette(Palette::Light));
        for chain in self.batch.pages() {
            let page = self.cooked.atlas.page(chain.key as u8, atlas);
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
                self.draw_with_texture(list, chain, material);
            }
        }
        list.holes(false);
    }

    fn liquids(&self, list: &mut List<'_>) {
        for (chain, material) in
            self.chains().filter(|(_, material)| material.finish == Finish::LIQUID)
        {
            liquid::ripple(list, self.frame, material.layers[0]);
            list.depth(Depth::Write);
            list.texture_scale([SHORT_UNIT / TEXEL_STEPS / LIQUID_PERIOD; 2]);
            self.draw(list, chain);
        }
    }
}
