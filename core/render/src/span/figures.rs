//! MDL models: from poses to triangles on the screen.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3, View, math};
use temblor_formats::mdl::PoseVertex;

use super::cache::darkness;
use super::lens::{Lens, beyond, clip};
use super::outline::{Point, row_at};
use super::skin::{DARKNESS_FRACTION, DEPTH_FRACTION, Skin, TEXEL_FRACTION, Values};
use super::stage::ColourMap;
use super::view::{Scenery, Target};
use crate::Entity;
use crate::light::Shades;
use crate::palette::dress;
use crate::polygon::{Corner, Polygon};
use crate::sight::{Figure, NEAR};

/// The most light that falls on all sides of a model, and the most on the side that faces it.
const AMBIENT_LIMIT: f32 = 128.0;
const LIMIT: f32 = 192.0;
/// The least light on any model.
const LEAST_LIGHT: u8 = 5;
/// A blend of two poses is in this many parts.
const SHARES: i32 = 64;
/// A triangle that is among no more than this many pixels is all one colour.
const DAB: i32 = 9;
/// Each index as itself.
const PLAIN: [u8; 256] = {
    let (mut indices, mut index) = ([0; 256], 0);
    while index < 256 {
        indices[index] = index as u8;
        index += 1;
    }
    indices
};

/// A model's vertex in this frame.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    point: Point,
    /// The first column and row of pixels that are not before it, in 16 bits each.
    cell: u32,
    depth: i32,
    /// The pose's vertex that it is, or is the twin of.
    original: u16,
    /// The sides of the view that it is beyond.
    beyond: u16,
}

/// What it takes to draw models.
pub(super) struct Figures<'a> {
    pub(super) scenery: &'a Scenery<'a>,
    pub(super) cache: View<'a>,
    pub(super) shades: &'a Shades,
    pub(super) colour_map: &'a ColourMap,
    pub(super) vertices: &'a mut [Vertex],
}

/// How one entity is drawn.
pub(super) struct Sitting<'a> {
    pub(super) entity: &'a Entity,
    pub(super) figure: &'a Figure,
    pub(super) time: f32,
    /// What falls on it, unless it is to show its skin as it is.
    pub(super) light: Option<f32>,
    /// What its depths are multiplied by.
    pub(super) lift: f32,
}

/// An entity's two poses, and all that turns one of their vertices into what is drawn.
struct Posed<'a> {
    lens: &'a Lens,
    poses: [&'a [PoseVertex]; 2],
    /// The second pose's.
    share: i32,
    /// In view space: where a vertex of no steps is, and what a share of a step along each axis adds.
    origin: Vec3,
    axes: [Vec3; 3],
    depth_scale: f32,
    texels: &'a [u32],
    /// The logarithms of the skin's width and height.
    log_size: [u8; 2],
    shades: &'a [u32; 256],
    /// The darkness of a vertex that faces away from the light, and what each step of shade adds.
    unlit: i32,
    per_shade: i32,
}

impl Figures<'_> {
    pub(super) fn draw(&mut self, target: &mut Target<'_>, sitting: &Sitting<'_>) {
        let (&Sitting { entity, figure, .. }, cache) = (sitting, self.cache);
        let lens = self.scenery.lens.in_model(&Figure::placement(entity));
        let bounds @ Bounds { min, max } = lens.view_bounds(&figure.bounds);
        // Many a model that the level's visibility lets through is wholly behind a wall.
        if min.z > NEAR && target.hides(lens.cover(&bounds), 65_536.0 * sitting.lift / min.z) {
            return;
        }
        let (mesh, texture) =
            (&figure.cooked.mesh, figure.cooked.picture(cache, entity.skin, sitting.time).texture);
        let mut indices = PLAIN;
        entity.colours.inspect(|&colours| dress(&mut indices, &PLAIN, colours));
        let skin = Skin {
            texels: cache.get(texture.span()),
            stride: texture.stride(0),
            masks: texture.size(0).map(|side| side - 1),
            indices: &indices,
            colour_map: self.colour_map,
        };

        let (poses, blend) =
            figure.poses(cache, entity, sitting.time, self.scenery.look.blends_groups);
        let steps = figure.scale * (1.0 / SHARES as f32);
        let light = sitting
            .light
            .map(|light| math::clamp(light, entity.least_light.max(LEAST_LIGHT).into(), LIMIT));
        let ambient = light.map_or(AMBIENT_LIMIT, |light| math::min(light, AMBIENT_LIMIT));
        let level = |light: f32| darkness(math::round(light * 256.0) as u32) << DARKNESS_FRACTION;
        let posed = Posed {
            lens: &lens,
            poses: poses.map(|pose| figure.geometry.pose(cache, pose)),
            share: math::round(math::clamp(blend, 0.0, 1.0) * SHARES as f32),
            origin: lens.view(figure.offset),
            axes: [Vec3::new(steps.x, 0.0, 0.0), Vec3::new(0.0, steps.y, 0.0), Vec3::UP * steps.z]
                .map(|step| lens.turn(step)),
            depth_scale: sitting.lift * (1 << (16 + DEPTH_FRACTION)) as f32,
            texels: cache.get(mesh.texels),
            log_size: texture.log_size,
            shades: self.shades.for_yaw(entity.angles.yaw),
            unlit: level(ambient),
            per_shade: (level(ambient + math::min(light.unwrap_or(0.0), LIMIT - ambient))
                - level(ambient))
                / 127,
        };
        let vertices = &mut self.vertices[..mesh.texels.len()];
        let (originals, twins) = vertices.split_at_mut(posed.poses[0].len());
        posed.project(
            originals,
            [min, max].iter().all(|corner| beyond(Vec3 { z: min.z, ..*corner }, NEAR) == 0),
        );
        twins
            .iter_mut()
            .zip(cache.get(mesh.twins))
            .for_each(|(twin, &original)| *twin = originals[usize::from(original)]);
        posed.draw_strip(target, &skin, vertices, cache.get(mesh.strip));
    }
}

#[inline(always)]
fn cell_of([x, y]: Point) -> u32 {
    row_at(x) as u32 | (row_at(y) as u32) << 16
}

impl Posed<'_> {
    /// A blend of two poses' vertex, in shares of steps.
    #[inline(always)]
    fn blend(&self, from: &PoseVertex, to: &PoseVertex) -> [f32; 3] {
        [0, 1, 2].map(|axis| {
            (i32::from(from.steps[axis]) * SHARES
                + (i32::from(to.steps[axis]) - i32::from(from.steps[axis])) * self.share)
                as f32
        })
    }

    #[inline(always)]
    fn position(&self, original: usize) -> Vec3 {
        let [x, y, z] = self.blend(&self.poses[0][original], &self.poses[1][original]);
        self.origin + self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    /// A model that `is_inside` the view needs no tests, and its axes can be in subpixels.
    #[inline(never)]
    fn project(&self, vertices: &mut [Vertex], is_inside: bool) {
        if !is_inside {
            for (original, vertex) in vertices.iter_mut().enumerate() {
                let position = self.position(original);
                let (point, nearness) = self.lens.project(position);
                *vertex = Vertex {
                    point,
                    cell: cell_of(point),
                    depth: math::round(nearness * self.depth_scale),
                    original: original as u16,
                    beyond: beyond(position, NEAR) as u16,
                };
            }
            return;
        }
        let (origin, axes) =
            (self.lens.magnify(self.origin), self.axes.map(|axis| self.lens.magnify(axis)));
        for (original, (vertex, (from, to))) in
            (0..).zip(vertices.iter_mut().zip(self.poses[0].iter().zip(self.poses[1])))
        {
            let [x, y, z] = self.blend(from, to);
            let position = origin + axes[0] * x + axes[1] * y + axes[2] * z;
            let nearness = 1.0 / position.z;
            let [x, y, depth] = [position.x, position.y, self.depth_scale]
                .map(|value| math::round(value * nearness));
            *vertex = Vertex { point: [x, y], cell: cell_of([x, y]), depth, original, beyond: 0 };
        }
    }

    #[inline(always)]
    fn values(&self, index: usize, vertex: &Vertex) -> Values {
        let pose = self.poses[usize::from(self.share > SHARES / 2)];
        let shade = (self.shades[usize::from(pose[usize::from(vertex.original)].normal)] as u8)
            .saturating_sub(128);
        let texel = |axis: usize| {
            ((self.texels[index] >> (16 * axis) & 0xffff) << self.log_size[axis]
                >> (15 - TEXEL_FRACTION)) as i32
        };
        [texel(0), texel(1), self.unlit + self.per_shade * i32::from(shade), vertex.depth]
    }

    /// Most triangles face away, or fall between the middles of pixels, and go no further.
    #[inline(never)]
    fn draw_strip(
        &self,
        target: &mut Target<'_>,
        skin: &Skin<'_>,
        vertices: &[Vertex],
        strip: &[u16],
    ) {
        let [mut older, mut newer] = [(0, &vertices[0]); 2];
        for (place, &index) in strip.iter().enumerate() {
            let newest = (usize::from(index), &vertices[usize::from(index)]);
            let pair =
                [core::mem::replace(&mut older, newer), core::mem::replace(&mut newer, newest)];
            // A vertex beyond the view is at its edge, which says nothing of the triangle.
            let apart = (pair[0].1.cell ^ newest.1.cell) | (pair[1].1.cell ^ newest.1.cell);
            let is_between = apart >> 16 == 0 || apart & 0xffff == 0;
            if is_between && pair[0].1.beyond | pair[1].1.beyond | newest.1.beyond == 0
                || pair[0].0 == newest.0
                || place < 2
            {
                continue;
            }
            let three = if place % 2 == 0 {
                [pair[0], pair[1], newest]
            } else {
                [pair[1], pair[0], newest]
            };
            let (corners, all @ [a, b, c]) =
                (three.map(|corner| corner.0), three.map(|corner| corner.1));
            let values = |corner: usize| self.values(corners[corner], all[corner]);
            if a.beyond | b.beyond | c.beyond != 0 {
                if a.beyond & b.beyond & c.beyond == 0
                    && pair[0].0 != pair[1].0
                    && pair[1].0 != newest.0
                {
                    self.draw_cut(
                        target,
                        skin,
                        [0, 1, 2].map(|corner| (all[corner].original, values(corner))),
                    );
                }
                continue;
            }
            let points = all.map(|vertex| vertex.point);
            let [[bx, by], [cx, cy]] =
                [b, c].map(|other| [0, 1].map(|axis| other.point[axis] - a.point[axis]));
            if i64::from(bx) * i64::from(cy) <= i64::from(cx) * i64::from(by) {
                continue;
            }
            let first =
                [0, 1].map(|axis| row_at(a.point[axis].min(b.point[axis]).min(c.point[axis])));
            let end =
                [0, 1].map(|axis| row_at(a.point[axis].max(b.point[axis]).max(c.point[axis])));
            match (end[0] - first[0]) * (end[1] - first[1]) {
                ..=DAB => skin.dab(
                    target,
                    points,
                    [first, end],
                    (a.depth >> DEPTH_FRACTION) as u16,
                    || self.middle(values(0), [corners[1], corners[2]]),
                ),
                _ => skin.fill(target, points, [0, 1, 2].map(values)),
            }
        }
    }

    /// A corner's values, with a texel that is well inside its triangle.
    #[inline(always)]
    fn middle(&self, [s, t, darkness, depth]: Values, others: [usize; 2]) -> Values {
        let [b, c] = others.map(|other| self.texels[other]);
        let texel = |own: i32, axis: usize| {
            own / 2
                + (((b >> (16 * axis) & 0xffff) + (c >> (16 * axis) & 0xffff))
                    << self.log_size[axis]
                    >> (17 - TEXEL_FRACTION)) as i32
        };
        [texel(s, 0), texel(t, 1), darkness, depth]
    }

    /// Draws as much of a triangle as is in view.
    #[inline(never)]
    fn draw_cut(&self, target: &mut Target<'_>, skin: &Skin<'_>, corners: [(u16, Values); 3]) {
        let mut polygon = Polygon::new();
        polygon.extend(corners.map(|(original, [s, t, darkness, _])| Corner {
            position: self.position(original.into()),
            values: [s, t, darkness].map(|value| value as f32),
        }));
        clip(&mut polygon, NEAR);
        for edge in polygon.windows(2).skip(1) {
            let corners = [polygon[0], edge[0], edge[1]].map(
                |Corner { position, values: [s, t, darkness] }| {
                    let (point, nearness) = self.lens.project(position);
                    (point, [s, t, darkness, nearness * self.depth_scale].map(math::round))
                },
            );
            skin.fill(target, corners.map(|corner| corner.0), corners.map(|corner| corner.1));
        }
    }
}
