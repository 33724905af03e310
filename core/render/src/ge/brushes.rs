//! The level and the brush models in it: which of their faces are drawn, and when.

use temblor_base::{Angles, Region, Vec3, View};
use temblor_formats::bsp::MAX_FACE_CORNERS;
use temblor_level::Level;
use temblor_level::visibility::{ClipFlags, Marks};
use temblor_protocol::{Blending, Scale};
use temblor_resources::Models;

use super::batch::{Batch, Geometry, SHORT_UNIT};
use super::clear_liquids::ClearLiquids;
use super::list::List;
use super::passes::Passes;
use super::state::{Blend, Depth};
use super::{Frame, PreparedLevel, sky};
use crate::cook::{Finish, Material, Surface};
use crate::light::{Lighting, LightmapScratch, Lightmaps, Styles};
use crate::sight::Placement;
use crate::{Entity, Light, MAX_LIGHTS};

/// The most moved brushes whose liquids can be seen through in a frame. Any more hide nothing.
const MAX_WET_BRUSHES: usize = 16;

/// A level's BSP files.
pub(super) struct Brushes<'a> {
    pub(super) prepared: &'a PreparedLevel,
    pub(super) models: &'a Models<'a>,
    /// Where the files and their cooked forms are.
    pub(super) fixed: View<'a>,
    /// Where their lightmaps are.
    pub(super) live: Region<'a>,
    pub(super) styles: &'a Styles,
    pub(super) batch: Batch<'a>,
    pub(super) scratch: &'a mut LightmapScratch,
    pub(super) sky: sky::Window,
    /// The world's, and the entities that have some of their own.
    pub(super) liquids: ClearLiquids,
    pub(super) wet: heapless::Vec<Entity, MAX_WET_BRUSHES>,
}

/// Puts faces of one BSP file into the batch.
struct FaceCollector<'a, 'b> {
    surfaces: &'a [Surface],
    geometry: Geometry<'a>,
    lightmaps: Lightmaps<'a>,
    batch: &'a mut Batch<'b>,
    materials: &'a [Material],
    eye: Vec3,
    sky: &'a mut sky::Window,
}

impl<'a> Brushes<'a> {
    /// Draws the world, and those of `entities` that are solid brush models.
    pub(super) fn draw<'e>(
        &mut self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        marks: &Marks<'_>,
        entities: impl Iterator<Item = &'e Entity> + Clone,
    ) {
        let (models, files) = (self.models, self.prepared.live.len());
        self.prepared.follow_gamma(self.live.reborrow(), frame.side, frame.gamma);
        let brushes = entities.filter_map(|entity| match models.brush(entity.model) {
            Some([file, submodel]) if usize::from(file) < files && !frame.look.blends(entity) => {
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
                && entity.scale == Scale::ONE
        };

        let world = models.level_files()[0].level(self.fixed);
        // The sky is drawn before all else, so a moved brush's faces of it must be too.
        let has_sky = self.prepared.has_sky_brushes;
        for (entity, file, submodel) in
            brushes.clone().filter(|it| has_sky && it.1 == 0 && !is_at_home(it))
        {
            let (_, placement) = self.gather(list, frame, entity, [file, submodel]);
            if self.draw_sky(list, frame, &sky::Window::new(frame.eye, true), &world) {
                self.place(list, frame, file, &placement);
                list.depth(Depth::Write);
                self.passes(frame, file, Some(entity)).hide_behind_sky(list);
            }
        }
        let mut collector =
            self.collector(frame, (&world, 0), &Placement::WORLD, frame.scene.lights);
        collector.lightmaps.lighting.cast_on_world(collector.surfaces);
        collector.add_world(list, frame, marks);
        for (_, _, submodel) in brushes.clone().filter(is_at_home) {
            collector.add_model(list, frame, submodel, &Placement::WORLD);
        }
        self.draw_batch(list, frame, (&world, 0), &Placement::WORLD, None);

        for (entity, file, submodel) in brushes.filter(|brush| !is_at_home(brush)) {
            let (level, placement) = self.gather(list, frame, entity, [file, submodel]);
            self.draw_batch(list, frame, (&level, file), &placement, Some(entity));
        }
    }

    /// Draws the liquids that [`Brushes::draw`] has left.
    pub(super) fn draw_liquids(&mut self, list: &mut List<'_>, frame: &Frame<'_>) {
        if !self.liquids.is_empty() {
            self.place(list, frame, 0, &Placement::WORLD);
            self.liquids.draw(list, &self.passes(frame, 0, None), self.atlas(frame, 0));
        }
        while let Some(entity) = self.wet.pop() {
            let place = self.models.brush(entity.model).unwrap_or_default().map(usize::from);
            let (_, placement) = self.gather(list, frame, &entity, place);
            self.place(list, frame, place[0], &placement);
            let passes = self.passes(frame, place[0], Some(&entity));
            ClearLiquids::of(&passes, |_| {}).draw(list, &passes, self.atlas(frame, place[0]));
        }
    }

    /// Where a file's lightmaps are, and the bytes in each of their texels.
    fn atlas(&self, frame: &Frame<'_>, file: usize) -> (u32, usize) {
        (self.prepared.live[file].atlas[frame.side].offset(), self.prepared.texel_len(file))
    }

    /// Draws the sky in a window, if the batch has some of the world's, and says whether it has.
    fn draw_sky(
        &self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        window: &sky::Window,
        world: &Level<'_>,
    ) -> bool {
        let passes = self.passes(frame, 0, None);
        let Some((_, material)) = passes.chains().find(|(_, it)| it.finish == Finish::SKY) else {
            return false;
        };
        list.set_sky_fog(frame.fog, frame.gamma);
        match self.prepared.sky_box.filter(|_| frame.look.sky_boxes || world.is_goldsrc) {
            Some(sky_box) => sky::draw_box(list, frame, window, &sky_box),
            None => sky::draw(list, frame, window, material.layers),
        }
        list.set_fog(frame.fog, frame.gamma);
        true
    }

    /// Draws an entity that is not solid, if it is a brush model. A lightmap would also darken what is
    /// behind it, so all of it has the mean of its light.
    pub(super) fn draw_blended(&mut self, list: &mut List<'_>, frame: &Frame<'_>, entity: &Entity) {
        let Some([file, submodel]) = self.models.brush(entity.model) else { return };
        let place @ [file, submodel] = [file, submodel].map(usize::from);
        if file >= self.prepared.live.len() {
            return;
        }
        let (level, placement) = self.gather(list, frame, entity, place);
        let blend_mode = entity.blend_mode;
        let light = (blend_mode.blending == Blending::LIT && !frame.look.unlit)
            .then(|| {
                self.styles.mean_light(
                    &level,
                    self.fixed.get(self.prepared.colours(file)),
                    submodel,
                )
            })
            .flatten();
        let shares = light.unwrap_or([128; 3]).map(|level| {
            f32::from(frame.gamma.curve[usize::from(level.saturating_mul(2))]) / 255.0
        });
        self.refresh_dyes(frame, file, Some(entity));
        self.place(list, frame, file, &placement);
        let passes = self.passes(frame, file, Some(entity));
        list.with_blend_mode(blend_mode, shares.into(), |list| {
            list.depth(Depth::Test);
            list.blend(Blend::Opaque);
            if blend_mode.blending == Blending::FLAT {
                return passes.flat(list, blend_mode.colour);
            }
            passes.unlit(list);
            passes.liquids().for_each(|(chain, _)| passes.liquid(list, chain, Depth::Test));
        });
    }

    /// Fills the batch with an entity's faces.
    fn gather(
        &mut self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        entity: &Entity,
        [file, submodel]: [usize; 2],
    ) -> (Level<'a>, Placement) {
        let level = self.models.level_files()[file].level(self.fixed);
        let placement = Placement::of_brush(entity);
        // Other files' lightmaps are shared by all the entities that show them.
        let mut lights = heapless::Vec::<_, MAX_LIGHTS>::new();
        lights.extend(placement.lights_in_model(if file == 0 { frame.scene.lights } else { &[] }));
        self.collector(frame, (&level, file), &placement, &lights)
            .add_model(list, frame, submodel, &placement);
        (level, placement)
    }

    fn collector<'g>(
        &'g mut self,
        frame: &Frame<'g>,
        (level, file): (&'g Level<'g>, usize),
        placement: &Placement,
        lights: &'g [Light],
    ) -> FaceCollector<'g, 'a> {
        let (cooked, live, fixed) =
            (&self.prepared.cooked[file], &self.prepared.live[file], self.fixed);
        let [(built, atlas), twin] = live.open(self.live.reborrow(), frame.side);
        let colours = fixed.get(self.prepared.colours(file));
        self.batch.clear();
        FaceCollector {
            surfaces: fixed.get(cooked.surfaces),
            geometry: Geometry {
                sets: [fixed.get(cooked.textured), fixed.get(cooked.lit)],
                guard: frame.eye.guard.in_model(placement),
                step: cooked.step,
            },
            lightmaps: Lightmaps {
                lighting: Lighting { level, colours, styles: self.styles, lights, built },
                atlas,
                twin: (twin.0, twin.1),
                fifths: &frame.gamma.fifths,
                scratch: self.scratch,
            },
            batch: &mut self.batch,
            materials: fixed.get(cooked.materials),
            eye: frame.eye.origin,
            sky: &mut self.sky,
        }
    }

    fn passes<'p>(
        &'p self,
        frame: &'p Frame<'_>,
        file: usize,
        entity: Option<&Entity>,
    ) -> Passes<'p> {
        let cooked = &self.prepared.cooked[file];
        Passes {
            frame,
            batch: &self.batch,
            cooked,
            materials: self.fixed.get(cooked.materials),
            dyes: self.prepared.live[file].dyes[frame.side],
            alternate: entity.is_some_and(|entity| entity.frame != 0),
            scrolling: (file == 0).then_some(&self.prepared.scrolling),
        }
    }

    fn place(&self, list: &mut List<'_>, frame: &Frame<'_>, file: usize, placement: &Placement) {
        let unit = self.prepared.cooked[file].step * SHORT_UNIT * placement.scale;
        frame.eye.place(list, placement, Vec3::splat(unit));
    }

    /// Brings the palettes of the batch's GoldSrc textures up to date.
    fn refresh_dyes(&mut self, frame: &Frame<'_>, file: usize, entity: Option<&Entity>) {
        let (cooked, dyes) =
            (&self.prepared.cooked[file], self.prepared.live[file].dyes[frame.side]);
        for index in 0..if dyes.is_empty() { 0 } else { self.batch.materials().len() } {
            let shown = self.passes(frame, file, entity).shown(self.batch.materials()[index]);
            let has_holes = self.fixed.get(cooked.materials)[shown].finish == Finish::FENCE;
            self.live.get_mut(dyes)[shown].refresh(
                frame.gamma,
                &self.fixed.get(cooked.palettes)[shown],
                has_holes,
            );
        }
    }

    fn draw_batch(
        &mut self,
        list: &mut List<'_>,
        frame: &Frame<'_>,
        (level, file): (&Level<'_>, usize),
        placement: &Placement,
        entity: Option<&Entity>,
    ) {
        self.refresh_dyes(frame, file, entity);
        let passes = self.passes(frame, file, entity);
        let has_sky = match entity {
            None => self.draw_sky(list, frame, &self.sky, level),
            Some(_) => passes.chains().any(|(_, material)| material.finish == Finish::SKY),
        };
        self.place(list, frame, file, placement);
        list.depth(Depth::Write);
        list.blend(Blend::Opaque);
        if has_sky {
            passes.hide_behind_sky(list);
        }
        if frame.look.unlit || level.light.is_empty() {
            passes.unlit(list);
        } else {
            passes.lit(list, self.atlas(frame, file));
        }
        let liquids = ClearLiquids::of(&passes, |chain| passes.liquid(list, chain, Depth::Write));
        match entity {
            None if !liquids.is_empty() => {
                self.liquids = liquids;
                self.batch.keep();
            }
            Some(&entity) if !liquids.is_empty() && !self.wet.is_full() => {
                self.wet.extend([entity])
            }
            _ => liquids.draw(list, &passes, self.atlas(frame, file)),
        }
    }
}

impl FaceCollector<'_, '_> {
    #[inline(never)] // Its loops need all the registers.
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
            model.bounds.size().length() / 2.0 * placement.scale,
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
                        .clip_sphere(
                            placement.to_world(surface.centre),
                            surface.radius * placement.scale,
                            crossed,
                        )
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
