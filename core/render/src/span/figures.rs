//! MDL models: triangles with a skin and a light that are both linear on the screen.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Vec3, View, math};

use super::cache::darkness;
use super::lens::{Lens, beyond, clip};
use super::mapping::Linear;
use super::outline::{Point, SUBPIXELS, for_each_row, row_at};
use super::stage::ColourMap;
use super::view::{Scenery, Target};
use crate::Entity;
use crate::cook::{swizzled_offset, triangles};
use crate::light::Shades;
use crate::palette::dress;
use crate::polygon::{Corner, Polygon};
use crate::sight::{Figure, NEAR};

/// The most light that falls on all sides of a model, and the most on the side that faces it.
const AMBIENT_LIMIT: f32 = 128.0;
const LIMIT: f32 = 192.0;
/// The least light on any model.
const LEAST_LIGHT: u8 = 5;
/// The bits of fraction in what is stepped across a triangle. With them each value has under 22
/// bits, so it can be rounded cheaply.
const TEXEL_FRACTION: u32 = 12;
const DARKNESS_FRACTION: u32 = 7;
const DEPTH_FRACTION: u32 = 6;

/// A model's vertex in this frame.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    point: Point,
    /// Its texel, its darkness and its depth.
    values: [f32; 4],
    /// In view space.
    position: Vec3,
    beyond: u32,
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

struct Skin<'a> {
    texels: &'a [u8],
    stride: usize,
    /// One less than its width and its height.
    masks: [usize; 2],
    /// What each index stands for, with a player's colours.
    indices: [u8; 256],
    colour_map: &'a ColourMap,
}

impl Figures<'_> {
    pub(super) fn draw(&mut self, target: &mut Target<'_>, sitting: &Sitting<'_>) {
        let Sitting { entity, figure, .. } = *sitting;
        let texture = figure.cooked.picture(self.cache, entity.skin, sitting.time).texture;
        let plain = const {
            let (mut indices, mut index) = ([0; 256], 0);
            while index < 256 {
                indices[index] = index as u8;
                index += 1;
            }
            indices
        };
        let mut skin = Skin {
            texels: self.cache.get(texture.span()),
            stride: texture.stride(0),
            masks: texture.size(0).map(|side| side - 1),
            indices: plain,
            colour_map: self.colour_map,
        };
        entity.colours.inspect(|&colours| dress(&mut skin.indices, &plain, colours));
        let depth_scale = sitting.lift * (1 << (16 + DEPTH_FRACTION)) as f32;
        self.pose(sitting, texture.size(0), depth_scale);

        let (lens, mut polygon) = (&self.scenery.lens, Polygon::new());
        for corners in triangles(self.cache.get(figure.cooked.mesh.strip)) {
            let [a, b, c] = corners.map(|corner| &self.vertices[usize::from(corner)]);
            if a.beyond | b.beyond | c.beyond == 0 {
                skin.fill(target, [a, b, c]);
            } else if a.beyond & b.beyond & c.beyond == 0 {
                polygon.clear();
                polygon.extend([a, b, c].map(
                    |&Vertex { position, values: [s, t, darkness, _], .. }| Corner {
                        position,
                        values: [s, t, darkness],
                    },
                ));
                clip(&mut polygon, NEAR);
                for edge in polygon.windows(2).skip(1) {
                    skin.fill(
                        target,
                        [polygon[0], edge[0], edge[1]]
                            .map(|corner| Vertex::new(lens, corner, depth_scale))
                            .each_ref(),
                    );
                }
            }
        }
    }

    #[inline(never)]
    fn pose(&mut self, sitting: &Sitting<'_>, skin_size: [usize; 2], depth_scale: f32) {
        let Sitting { entity, figure, .. } = *sitting;
        let (lens, mesh) =
            (self.scenery.lens.in_model(&Figure::placement(entity)), &figure.cooked.mesh);
        let (poses, blend) =
            figure.poses(self.cache, entity, sitting.time, self.scenery.look.blends_groups);
        let ([from, to], share) = (
            poses.map(|pose| figure.geometry.pose(self.cache, pose)),
            math::round(math::clamp(blend, 0.0, 1.0) * 64.0),
        );
        let mixed =
            |from: u8, to: u8| (i32::from(from) * (64 - share) + i32::from(to) * share) as f32;
        let (origin, steps) = (lens.view(figure.offset), figure.scale * (1.0 / 64.0));
        let axes = [Vec3::new(steps.x, 0.0, 0.0), Vec3::new(0.0, steps.y, 0.0), Vec3::UP * steps.z]
            .map(|step| lens.turn(step));

        let light = sitting
            .light
            .map(|light| math::clamp(light, entity.least_light.max(LEAST_LIGHT).into(), LIMIT));
        let (ambient, direct) = light.map_or((AMBIENT_LIMIT, 0.0), |light| {
            (
                math::min(light, AMBIENT_LIMIT),
                math::min(light, LIMIT - math::min(light, AMBIENT_LIMIT)),
            )
        });
        let level =
            |light: f32| (darkness(math::round(light * 256.0) as u32) << DARKNESS_FRACTION) as f32;
        let (unlit, per_facing) =
            (level(ambient), (level(ambient + direct) - level(ambient)) / (127.0 * 64.0));
        let shades = self.shades.for_yaw(entity.angles.yaw);
        let facing = |normal: u8| (shades[usize::from(normal)] as u8).saturating_sub(128);
        let texel = |packed: u32| {
            [0, 1].map(|axis| {
                (((packed >> (16 * axis) & 0xffff) as usize * skin_size[axis])
                    >> (15 - TEXEL_FRACTION)) as i32 as f32
            })
        };

        let (originals, twins) = self.vertices.split_at_mut(from.len());
        let (texels, twin_texels) = self.cache.get(mesh.texels).split_at(from.len());
        for ((vertex, &packed), (from, to)) in
            originals.iter_mut().zip(texels).zip(from.iter().zip(to))
        {
            let position = (0..3).fold(origin, |position, axis| {
                position + axes[axis] * mixed(from.steps[axis], to.steps[axis])
            });
            let ([s, t], darkness) =
                (texel(packed), unlit + per_facing * mixed(facing(from.normal), facing(to.normal)));
            *vertex =
                Vertex::new(&lens, Corner { position, values: [s, t, darkness] }, depth_scale);
        }
        for ((twin, &packed), &original) in
            twins.iter_mut().zip(twin_texels).zip(self.cache.get(mesh.twins))
        {
            *twin = originals[usize::from(original)];
            twin.values[..2].copy_from_slice(&texel(packed));
        }
    }
}

impl Vertex {
    #[inline]
    fn new(
        lens: &Lens,
        Corner { position, values: [s, t, darkness] }: Corner<3>,
        depth_scale: f32,
    ) -> Self {
        let (point, nearness) = lens.project(position);
        Self {
            point,
            values: [s, t, darkness, nearness * depth_scale],
            position,
            beyond: beyond(position, NEAR),
        }
    }
}

impl Skin<'_> {
    /// Most triangles face away or fall between two rows, and those go no further than here.
    #[inline(always)]
    fn fill(&self, target: &mut Target<'_>, corners: [&Vertex; 3]) {
        let [a, b, c] = corners.map(|corner| corner.point);
        let sides = [b, c].map(|[x, y]| [x - a[0], y - a[1]].map(|length| length as f32));
        let area = sides[0][0] * sides[1][1] - sides[1][0] * sides[0][1];
        if area > 0.0 && (row_at(a[1]) != row_at(b[1]) || row_at(a[1]) != row_at(c[1])) {
            self.fill_rows(target, corners, sides, area);
        }
    }

    #[inline(never)]
    fn fill_rows(
        &self,
        target: &mut Target<'_>,
        corners @ [a, b, c]: [&Vertex; 3],
        [[bx, by], [cx, cy]]: [[f32; 2]; 2],
        area: f32,
    ) {
        let (scale, pixel) = (SUBPIXELS as f32 / area, a.point.map(|at| at >> SUBPIXELS.ilog2()));
        let to_middle = a
            .point
            .map(|at| (SUBPIXELS / 2 - (at & (SUBPIXELS - 1))) as f32 * (1.0 / SUBPIXELS as f32));
        let planes = [0, 1, 2, 3].map(|value| {
            let (to_b, to_c) =
                (b.values[value] - a.values[value], c.values[value] - a.values[value]);
            let (across, down) = ((to_b * cy - to_c * by) * scale, (to_c * bx - to_b * cx) * scale);
            Linear::through(
                math::round(a.values[value] + across * to_middle[0] + down * to_middle[1]),
                [across, down].map(math::round),
                pixel,
            )
        });
        for_each_row(&corners.map(|corner| corner.point), |y, columns| {
            let mut values = planes.map(|plane| plane.at(columns.start, y));
            let (pixels, depths) = target.row(y, columns);
            for (pixel, old) in pixels.iter_mut().zip(depths) {
                let [s, t, darkness, depth] = values;
                if (depth >> DEPTH_FRACTION) as u16 >= *old {
                    let [x, y] = [(s, self.masks[0]), (t, self.masks[1])]
                        .map(|(texel, mask)| (texel >> TEXEL_FRACTION) as usize & mask);
                    let index =
                        self.indices[usize::from(self.texels[swizzled_offset(x, y, self.stride)])];
                    *pixel = self.colour_map
                        [(darkness >> DARKNESS_FRACTION) as usize & 0x3f00 | usize::from(index)];
                    *old = (depth >> DEPTH_FRACTION) as u16;
                }
                values = [0, 1, 2, 3].map(|value| values[value].wrapping_add(planes[value].across));
            }
        });
    }
}
