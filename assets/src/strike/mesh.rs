//! Triangle meshes, built from tubes and slabs. X is forward, Y left and Z up.

use std::f32::consts::TAU;

use temblor_base::{Angles, Vec3};
use temblor_formats::NORMALS;

use crate::Image;
use crate::write::{Mdl, SkinPoint, Vertex};

pub(super) const fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub(super) const AHEAD: Vec3 = at(1.0, 0.0, 0.0);
pub(super) const UP: Vec3 = at(0.0, 0.0, 1.0);

/// A rectangle of a skin: its left, top, width and height.
pub(super) type Patch = [i32; 4];

/// Paints a patch by how far across it and down it each texel is, from 0 to 1.
pub(super) fn paint(
    skin: &mut Image,
    [left, top, width, height]: Patch,
    colour: impl Fn(f32, f32) -> u8,
) {
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let part = |at: i32, of: i32| (at as f32 + 0.5) / of as f32;
        skin.pixels[((top + y) * skin.width + left + x) as usize] =
            colour(part(x, width), part(y, height));
    }
}

/// A tube's section: how far along it is, from 0 to 1, and its half depth and half width.
pub(super) type Ring = [f32; 3];

#[derive(Clone, Default)]
pub(super) struct Mesh {
    points: Vec<Vec3>,
    texels: Vec<[f32; 2]>,
    /// Clockwise from outside.
    triangles: Vec<[usize; 3]>,
}

impl Mesh {
    /// A closed tube. Its skin wraps round it with the side that faces `front` in the middle, and runs
    /// down the patch from `start` to `end`.
    pub(super) fn tube(
        [start, end]: [Vec3; 2],
        front: Vec3,
        rings: &[Ring],
        sides: usize,
        patch: Patch,
    ) -> Self {
        let along = (end - start).normalized();
        let front = (front - along * front.dot(along)).normalized();
        let (side, [left, top, width, height]) = (front.cross(along), patch.map(|it| it as f32));
        let mut mesh = Self::default();
        for &[part, depth, half_width] in rings {
            for step in 0..=sides {
                let round = step as f32 / sides as f32;
                let (sin, cos) = libm::sincosf((round - 0.5) * TAU);
                mesh.points.push(
                    start.lerp(end, part) + front * (cos * depth) + side * (sin * half_width),
                );
                mesh.texels.push([left + round * (width - 1.0), top + part * (height - 1.0)]);
            }
        }
        let (row, last) = (sides + 1, (rings.len() - 1) * (sides + 1));
        for first in (0..last).filter(|point| point % row < sides) {
            mesh.triangles.extend([
                [first, first + 1, first + row],
                [first + 1, first + row + 1, first + row],
            ]);
        }
        for step in 1..sides - 1 {
            mesh.triangles.extend([[0, step + 1, step], [last, last + step, last + step + 1]]);
        }
        mesh
    }

    /// A convex outline in X and Z, anticlockwise with X to the right, made thick. `texel` says where on the
    /// skin a point of the outline is. A `bevel` draws the two faces in from the outline.
    pub(super) fn slab(
        outline: &[[f32; 2]],
        half_width: f32,
        bevel: f32,
        texel: impl Fn([f32; 2]) -> [f32; 2],
    ) -> Self {
        let (mut mesh, count) = (Self::default(), outline.len());
        let middle =
            [0, 1].map(|axis| outline.iter().map(|it| it[axis]).sum::<f32>() / count as f32);
        let inset = |point: [f32; 2], by: f32| {
            [0, 1].map(|axis| point[axis] + (middle[axis] - point[axis]).clamp(-by, by))
        };
        let crown = (half_width - bevel).max(half_width * 0.4);
        let layers: &[_] = match bevel {
            0.0 => &[(-half_width, 0.0), (half_width, 0.0)],
            _ => &[(-half_width, bevel), (-crown, 0.0), (crown, 0.0), (half_width, bevel)],
        };
        for &(y, by) in layers {
            for &point in outline {
                let [x, z] = inset(point, by);
                mesh.points.push(at(x, y, z));
                mesh.texels.push(texel(inset(point, by.max(0.16))));
            }
        }
        let last = (layers.len() - 1) * count;
        for first in 0..last {
            let next = first - first % count + (first + 1) % count;
            mesh.triangles
                .extend([[first, next, first + count], [next, next + count, first + count]]);
        }
        for step in 1..count - 1 {
            mesh.triangles.extend([[0, step + 1, step], [last, last + step, last + step + 1]]);
        }
        mesh
    }

    /// Gives each point its place on the skin by where it is.
    pub(super) fn projected(mut self, texel: impl Fn([f32; 2]) -> [f32; 2]) -> Self {
        self.texels = self.points.iter().map(|point| texel([point.x, point.z])).collect();
        self
    }

    pub(super) fn mapped(mut self, place: impl Fn(Vec3) -> Vec3) -> Self {
        self.points.iter_mut().for_each(|point| *point = place(*point));
        self
    }

    /// Turns it about its origin, and then puts that at a place.
    pub(super) fn posed(self, pose: Pose) -> Self {
        let axes = pose.angles.axes();
        self.mapped(|point| axes.to_world(point) + pose.origin)
    }

    fn vertices(&self) -> Vec<Vertex> {
        let mut sums = vec![Vec3::ZERO; self.points.len()];
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|corner| self.points[corner]);
            corners.iter().for_each(|&corner| sums[corner] += (c - a).cross(b - a));
        }
        let nearest = |sum: Vec3| {
            let [x, y, z] = (sum.normalized() * 1024.0).to_array().map(|part| part as i32);
            let facing = |&index: &usize| {
                let [a, b, c] = NORMALS[index].map(i32::from);
                a * x + b * y + c * z
            };
            (0..NORMALS.len()).max_by_key(facing).unwrap_or(0) as u8
        };
        let vertex = |(point, sum): (&Vec3, Vec3)| Vertex {
            position: point.to_array(),
            normal: nearest(sum),
        };
        self.points.iter().zip(sums).map(vertex).collect()
    }
}

impl FromIterator<Self> for Mesh {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |mut whole, part| {
            let first = whole.points.len();
            whole
                .triangles
                .extend(part.triangles.iter().map(|corners| corners.map(|it| it + first)));
            whole.points.extend(part.points);
            whole.texels.extend(part.texels);
            whole
        })
    }
}

/// Where something is, and how it is turned. A positive pitch is downwards.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) origin: Vec3,
    pub(super) angles: Angles,
}

impl Pose {
    pub(super) const fn new(origin: Vec3, [pitch, yaw, roll]: [f32; 3]) -> Self {
        Self { origin, angles: Angles::new(pitch, yaw, roll) }
    }

    pub(super) fn place(&self, own: Vec3) -> Vec3 {
        self.angles.axes().to_world(own) + self.origin
    }
}

/// Where the joint is in a limb of two equal bones that bends towards `bend`.
pub(super) fn joint([root, tip]: [Vec3; 2], bone: f32, bend: Vec3) -> Vec3 {
    let (along, length) = (tip - root).direction_and_length();
    let out = libm::sqrtf((bone * bone - length * length / 4.0).max(0.0));
    root.lerp(tip, 0.5) + (bend - along * bend.dot(along)).normalized() * out
}

/// An `.mdl` file from its frames, each of which has the same parts in the same order.
pub(super) fn model(frames: &[Mesh], skins: &[Image]) -> Vec<u8> {
    let point = |&[s, t]: &[f32; 2]| SkinPoint { s: (s + 0.5) as i32, t: (t + 0.5) as i32 };
    let mdl = Mdl {
        skin: skins[0].clone(),
        skin_points: frames[0].texels.iter().map(point).collect(),
        triangles: frames[0].triangles.iter().map(|corners| corners.map(|it| it as i32)).collect(),
        frames: frames.iter().map(Mesh::vertices).collect(),
        flags: 0,
    };
    mdl.bytes_with(&skins[1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The volume, which is positive only if every triangle faces outwards.
    fn volume(mesh: &Mesh) -> f32 {
        let corners = mesh.triangles.iter().map(|corners| corners.map(|it| mesh.points[it]));
        corners.map(|[a, b, c]| a.dot(c.cross(b))).sum::<f32>() / 6.0
    }

    #[test]
    fn tubes_and_slabs_are_closed_and_face_outwards() {
        let rings = [[0.0, 1.0, 1.0], [1.0, 1.0, 1.0]];
        let tube =
            Mesh::tube([at(5.0, 1.0, 2.0), at(5.0, 1.0, 5.0)], AHEAD, &rings, 4, [0, 0, 8, 8]);
        // A square whose diagonal is 2, and 3 long.
        assert!((volume(&tube) - 6.0).abs() < 1e-3, "{}", volume(&tube));
        let slab = Mesh::slab(&[[1.0, 1.0], [3.0, 1.0], [3.0, 2.0], [1.0, 2.0]], 2.0, 0.0, |it| it);
        assert!((volume(&slab) - 8.0).abs() < 1e-3, "{}", volume(&slab));
    }
}
