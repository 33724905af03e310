//! Six-sided blocks, from which every model is put together. X is forward, Y left and Z up.

use super::skin::{Material, skin};
use crate::write::{Mdl, Vertex};

type Point = [f32; 3];

/// Each face's corners, clockwise from its top left as seen from outside, the front face first.
/// Bits 0, 1 and 2 of a corner's number are set at the high end of X, Y and Z.
const FACES: [[usize; 4]; 6] =
    [[5, 7, 3, 1], [6, 4, 0, 2], [7, 6, 2, 3], [4, 5, 1, 0], [6, 7, 5, 4], [0, 1, 3, 2]];

/// The MDL format's numbers for the normals along each axis: positive, then negative.
const AXIS_NORMALS: [[u8; 2]; 3] = [[52, 143], [32, 104], [5, 84]];

#[derive(Clone, Copy)]
pub(super) struct Block {
    corners: [Point; 8],
    front: Material,
    sides: Material,
}

impl Block {
    pub(super) fn new(centre: Point, size: Point, material: Material) -> Self {
        let corners = std::array::from_fn(|corner| {
            [0, 1, 2].map(|axis| centre[axis] + size[axis] * (((corner >> axis) & 1) as f32 - 0.5))
        });
        Self { corners, front: material, sides: material }
    }

    pub(super) fn fronted(self, front: Material) -> Self {
        Self { front, ..self }
    }

    /// Scales the face at the high end of an axis about its middle.
    pub(super) fn tapered(mut self, axis: usize, scale: f32) -> Self {
        let middle = mean(&self.corners);
        for corner in (0..8).filter(|corner| (corner >> axis) & 1 == 1) {
            for across in [(axis + 1) % 3, (axis + 2) % 3] {
                let value = &mut self.corners[corner][across];
                *value = middle[across] + (*value - middle[across]) * scale;
            }
        }
        self
    }

    pub(super) fn moved(self, by: Point) -> Self {
        Self { corners: self.corners.map(|at| [0, 1, 2].map(|axis| at[axis] + by[axis])), ..self }
    }

    /// Tips the block backwards about the sideways line through `x`, `z`.
    pub(super) fn tipped(self, degrees: f32, [x, z]: [f32; 2]) -> Self {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let turn = |[forward, left, up]: Point| {
            let (forward, up) = (forward - x, up - z);
            [x + forward * cos - up * sin, left, z + forward * sin + up * cos]
        };
        Self { corners: self.corners.map(turn), ..self }
    }

    fn vertices(&self) -> impl Iterator<Item = Vertex> {
        let middle = mean(&self.corners);
        FACES.into_iter().flat_map(move |face| {
            let positions = face.map(|corner| self.corners[corner]);
            let out = [0, 1, 2].map(|axis| mean(&positions)[axis] - middle[axis]);
            let axis = (1..3).fold(0, |a, b| if out[b].abs() > out[a].abs() { b } else { a });
            let normal = AXIS_NORMALS[axis][usize::from(out[axis] < 0.0)];
            positions.map(|position| Vertex { position, normal })
        })
    }
}

fn mean(points: &[Point]) -> Point {
    [0, 1, 2].map(|axis| points.iter().map(|at| at[axis]).sum::<f32>() / points.len() as f32)
}

/// A model from its frames, each of which has the same blocks in the same order.
pub(super) fn model(frames: &[Vec<Block>], flags: i32) -> Mdl {
    let materials = frames[0].iter().flat_map(|b| [b.front].into_iter().chain([b.sides; 5]));
    let faces = (frames[0].len() * FACES.len()) as i32;
    let halves = |first| [[first, first + 1, first + 2], [first, first + 2, first + 3]];
    Mdl {
        skin: skin(),
        skin_points: materials.flat_map(Material::corners).collect(),
        triangles: (0..faces).flat_map(|face| halves(face * 4)).collect(),
        frames: frames.iter().map(|f| f.iter().flat_map(Block::vertices).collect()).collect(),
        flags,
    }
}
