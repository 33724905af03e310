//! From a model's poses and its strip of vertices to triangles on the screen.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Vec3, math};
use temblor_formats::mdl::PoseVertex;

use super::lens::{Lens, beyond, clip};
use super::outline::{Point, row_at};
use super::skin::{DEPTH_FRACTION, Skin, TEXEL_FRACTION, Values};
use super::target::Target;
use crate::polygon::{Corner, Polygon};
use crate::sight::NEAR;

/// A blend of two poses is in this many parts.
pub(super) const SHARES: i32 = 64;
/// A triangle that is among no more than this many pixels is all one colour.
const DAB: i32 = 9;
/// The depth of what is one unit away.
const DEPTH_SCALE: f32 = (1 << (16 + DEPTH_FRACTION)) as f32;
/// The bits of a column or a row in a [`Vertex::code`].
const CELL_BITS: u32 = 12;

/// A model's vertex in this frame.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    point: Point,
    depth: i32,
    /// The first column and row of pixels that are not before it, and above those the sides of the
    /// view that it is beyond. If there are any, nothing else of it is known.
    code: u32,
}

impl Vertex {
    #[inline(always)]
    fn at(point: Point, depth: i32) -> Self {
        let [column, row] = point.map(|at| row_at(at) as u32);
        Self { point, depth, code: column | row << CELL_BITS }
    }
}

/// An entity's two poses, and all that turns one of their vertices into what is drawn.
pub(super) struct Posed<'a> {
    pub(super) lens: &'a Lens,
    pub(super) poses: [&'a [PoseVertex]; 2],
    /// The second pose's.
    pub(super) share: i32,
    /// In view space: where a vertex of no steps is, and what a share of a step along each axis adds.
    pub(super) origin: Vec3,
    pub(super) axes: [Vec3; 3],
    /// After a pose's vertices come those on the skin's seam, again.
    pub(super) twins: &'a [u16],
    pub(super) texels: &'a [u32],
    /// The logarithms of the skin's width and height.
    pub(super) log_size: [u8; 2],
    pub(super) shades: &'a [u32; 256],
    /// The darkness of a vertex that faces away from the light, and what each step of shade adds.
    pub(super) unlit: i32,
    pub(super) per_shade: i32,
}

impl Posed<'_> {
    /// Where a blend of two poses' vertex is, in the space of some origin and axes.
    #[inline(always)]
    fn place(&self, [from, to]: [&PoseVertex; 2], origin: Vec3, axes: [Vec3; 3]) -> Vec3 {
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let [from, to] = [from, to].map(|vertex| i32::from(vertex.steps[axis]));
            (from * SHARES + (to - from) * self.share) as f32
        });
        origin + axes[0] * x + axes[1] * y + axes[2] * z
    }

    /// The poses' vertex that one of the strip's is, or is the twin of.
    #[inline(always)]
    fn original(&self, index: usize) -> usize {
        index.checked_sub(self.poses[0].len()).map_or(index, |twin| self.twins[twin].into())
    }

    /// A model that `is_inside` the view needs no tests, and its axes can be in subpixels.
    #[inline(never)]
    pub(super) fn project(&self, vertices: &mut [Vertex], is_inside: bool) {
        let (originals, twins) = vertices.split_at_mut(self.poses[0].len());
        let pairs = originals.iter_mut().zip(self.poses[0].iter().zip(self.poses[1]));
        let lens = *self.lens;
        if is_inside {
            let (origin, axes) =
                (lens.magnify(self.origin), self.axes.map(|axis| lens.magnify(axis)));
            for (vertex, (from, to)) in pairs {
                let Vec3 { x, y, z } = self.place([from, to], origin, axes);
                let nearness = 1.0 / z;
                let [x, y, depth] = [x, y, DEPTH_SCALE].map(|value| math::round(value * nearness));
                *vertex = Vertex::at([x, y], depth);
            }
        } else {
            for (vertex, (from, to)) in pairs {
                let position = self.place([from, to], self.origin, self.axes);
                match beyond(position, NEAR) {
                    0 => {
                        let (point, nearness) = lens.project(position);
                        *vertex = Vertex::at(point, math::round(nearness * DEPTH_SCALE));
                    }
                    sides => vertex.code = sides << (2 * CELL_BITS),
                }
            }
        }
        for (twin, &original) in twins.iter_mut().zip(self.twins) {
            *twin = originals[usize::from(original)];
        }
    }

    /// Most triangles face away, or fall between the middles of pixels, and go no further.
    #[inline(never)]
    pub(super) fn draw(
        &self,
        target: &mut Target<'_>,
        skin: &Skin<'_>,
        vertices: &[Vertex],
        strip: &[u16],
    ) {
        let Some((&first, rest)) = strip.split_first_chunk::<2>() else { return };
        let corner = |index: u16| (usize::from(index), &vertices[usize::from(index)]);
        let [mut a, mut b] = first.map(corner);
        // Each vertex takes the place of the older of two, so that every triangle is clockwise.
        let (pairs, last) = rest.as_chunks::<2>();
        for &[even, odd] in pairs {
            let [c, d] = [even, odd].map(corner);
            self.sift(target, skin, [a, b, c]);
            self.sift(target, skin, [c, b, d]);
            [a, b] = [c, d];
        }
        last.iter().for_each(|&index| self.sift(target, skin, [a, b, corner(index)]));
    }

    #[inline(always)]
    fn sift(&self, target: &mut Target<'_>, skin: &Skin<'_>, corners: [(usize, &Vertex); 3]) {
        let ([i, j, k], [a, b, c]) =
            (corners.map(|corner| corner.0), corners.map(|corner| corner.1));
        if (a.code | b.code | c.code) >> (2 * CELL_BITS) != 0 {
            if (a.code & b.code & c.code) >> (2 * CELL_BITS) == 0 && i != j && j != k && k != i {
                self.draw_cut(target, skin, [i, j, k]);
            }
            return;
        }
        let apart = (a.code ^ c.code) | (b.code ^ c.code);
        if apart >> CELL_BITS == 0 || apart % (1 << CELL_BITS) == 0 {
            return;
        }
        // Twice the area of a triangle that is within the greatest frame fits in 31 bits.
        let [[bx, by], [cx, cy]] =
            [b, c].map(|other| [0, 1].map(|axis| other.point[axis] - a.point[axis]));
        if bx * cy > cx * by {
            self.draw_whole(target, skin, [i, j, k], [a, b, c]);
        }
    }

    #[inline(never)]
    fn draw_whole(
        &self,
        target: &mut Target<'_>,
        skin: &Skin<'_>,
        indices: [usize; 3],
        corners @ [a, b, c]: [&Vertex; 3],
    ) {
        let points = corners.map(|vertex| vertex.point);
        let first = [0, 1].map(|axis| row_at(a.point[axis].min(b.point[axis]).min(c.point[axis])));
        let end = [0, 1].map(|axis| row_at(a.point[axis].max(b.point[axis]).max(c.point[axis])));
        let values = |corner: usize| self.values(indices[corner], corners[corner].depth);
        if (end[0] - first[0]) * (end[1] - first[1]) > DAB {
            return skin.fill(target, points, [0, 1, 2].map(values));
        }
        let depth = (a.depth >> DEPTH_FRACTION) as u16;
        skin.dab(target, points, [first, end], depth, || {
            self.middle(values(0), [indices[1], indices[2]])
        });
    }

    #[inline(always)]
    fn values(&self, index: usize, depth: i32) -> Values {
        let pose = self.poses[usize::from(self.share > SHARES / 2)];
        let shade =
            (self.shades[usize::from(pose[self.original(index)].normal)] as u8).saturating_sub(128);
        let texel = |axis: usize| {
            ((self.texels[index] >> (16 * axis) & 0xffff) << self.log_size[axis]
                >> (15 - TEXEL_FRACTION)) as i32
        };
        [texel(0), texel(1), self.unlit + self.per_shade * i32::from(shade), depth]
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
    fn draw_cut(&self, target: &mut Target<'_>, skin: &Skin<'_>, indices: [usize; 3]) {
        let positions = indices.map(|index| {
            let pair = self.poses.map(|pose| &pose[self.original(index)]);
            self.place(pair, self.origin, self.axes)
        });
        if positions[0].cross(positions[1]).dot(positions[2]) <= 0.0 {
            return;
        }
        let mut polygon = Polygon::new();
        polygon.extend([0, 1, 2].map(|corner| {
            let [s, t, darkness, _] = self.values(indices[corner], 0).map(|value| value as f32);
            Corner { position: positions[corner], values: [s, t, darkness] }
        }));
        clip(&mut polygon, NEAR);
        let mut corners = polygon.iter().map(|&Corner { position, values: [s, t, darkness] }| {
            let (point, nearness) = self.lens.project(position);
            (point, [s, t, darkness, nearness * DEPTH_SCALE].map(math::round))
        });
        let Some((hub, mut from)) = corners.next().zip(corners.next()) else { return };
        for to in corners {
            skin.fill(target, [hub.0, from.0, to.0], [hub.1, from.1, to.1]);
            from = to;
        }
    }
}
