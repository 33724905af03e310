//! The convex cells at the bottom of a BSP tree, as closed meshes.
//!
//! A box is cut by each plane on the way down. Faces share their corners by index, and a cut is
//! capped along the very edges that it has opened, so no rounding can leave a hole.

use std::collections::{BTreeMap, BTreeSet};

use temblor_base::{Bounds, Vec3};
use temblor_formats::bsp::{ClipNode, Contents, Plane};

use crate::tool::complain;

/// A corner this close to a plane is on it.
const ON_PLANE: f64 = 1.0 / 256.0;

/// Compilers share some of a hull's branches. Visiting each node more often than this would never end.
const MAX_VISITS: usize = 64;

/// Triangles that are anticlockwise from outside.
#[derive(Default)]
pub(super) struct Mesh {
    pub(super) corners: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
}

#[derive(Clone)]
struct Cell {
    corners: Vec<[f64; 3]>,
    faces: Vec<Vec<usize>>,
}

/// A hull's cells that have some contents, as far as they are within a box. A tangle has none.
pub(super) fn cells_of(
    (planes, nodes, root): (&[Plane], &[ClipNode], i32),
    contents: Contents,
    bounds: Bounds,
) -> Mesh {
    let (mut mesh, mut waiting) = (Mesh::default(), vec![(root, Cell::new(bounds))]);
    for _ in 0..MAX_VISITS * (nodes.len() + 1) {
        let Some((child, cell)) = waiting.pop() else { return mesh };
        match usize::try_from(child).map(|index| &nodes[index]) {
            Ok(node) => {
                for (child, sign) in node.children.into_iter().zip([1.0, -1.0]) {
                    if child >= 0 || child == contents.0 {
                        waiting.extend(
                            cell.part(&planes[node.plane as usize], sign).map(|part| (child, part)),
                        );
                    }
                }
            }
            Err(_) if child == contents.0 => cell.add_to(&mut mesh),
            Err(_) => {}
        }
    }
    complain("A hull is left out: its branches are too tangled.");
    Mesh::default()
}

fn edges(face: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    face.iter().zip(face.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

impl Cell {
    fn new(Bounds { min, max }: Bounds) -> Self {
        let corner = |bits: usize| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis].into());
        let faces =
            [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
        Self { corners: (0..8).map(corner).collect(), faces: faces.map(Vec::from).into() }
    }

    /// What is in front of a plane, or with a negative `sign` behind it.
    fn part(&self, plane: &Plane, sign: f64) -> Option<Self> {
        let height = |corner: &[f64; 3]| {
            let along: f64 = (0..3).map(|axis| corner[axis] * f64::from(plane.normal[axis])).sum();
            Some(sign * (along - f64::from(plane.offset)))
                .filter(|it| it.abs() > ON_PLANE)
                .unwrap_or(0.0)
        };
        let heights: Vec<_> = self.corners.iter().map(height).collect();
        let (mut corners, mut made) = (Vec::new(), BTreeMap::new());
        // The new index of a corner that is kept, given twice, or of where an edge is cut.
        let mut place = |a: usize, b: usize| {
            *made.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                let share = if a == b { 0.0 } else { heights[a] / (heights[a] - heights[b]) };
                let (from, to) = (self.corners[a], self.corners[b]);
                corners.push([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
                corners.len() - 1
            })
        };
        let mut faces = Vec::new();
        for face in self.faces.iter().filter(|face| face.iter().any(|&at| heights[at] > 0.0)) {
            let mut kept = Vec::new();
            for [from, to] in edges(face) {
                kept.extend((heights[from] >= 0.0).then(|| place(from, from)));
                kept.extend((heights[from] * heights[to] < 0.0).then(|| place(from, to)));
            }
            faces.push(kept);
        }
        let all: BTreeSet<_> = faces.iter().flat_map(|face| edges(face)).collect();
        let mut open: BTreeSet<_> =
            all.iter().map(|&[from, to]| [to, from]).filter(|edge| !all.contains(edge)).collect();
        while let Some([first, mut next]) = open.pop_first() {
            let mut cap = vec![first];
            while next != first
                && let Some(&edge) = open.range([next, 0]..=[next, usize::MAX]).next()
            {
                open.remove(&edge);
                cap.push(std::mem::replace(&mut next, edge[1]));
            }
            faces.push(cap);
        }
        (faces.len() >= 4).then_some(Self { corners, faces })
    }

    fn add_to(&self, mesh: &mut Mesh) {
        let first = mesh.corners.len();
        mesh.corners
            .extend(self.corners.iter().map(|corner| Vec3::from(corner.map(|at| at as f32))));
        for face in &self.faces {
            let fan = face.array_windows().skip(1).map(|&[from, to]| [face[0], from, to]);
            mesh.triangles.extend(fan.map(|triangle| triangle.map(|at| (first + at) as u32)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_that_is_cut_off_a_cube_is_a_sixth_of_it() {
        let planes = [Plane { normal: Vec3::splat(1.0), offset: 6.0, axis: 3 }];
        let nodes = [ClipNode { plane: 0, children: [Contents::EMPTY.0, Contents::WATER.0] }];
        let volume = |contents| {
            let Mesh { corners, triangles } =
                cells_of((&planes, &nodes, 0), contents, Bounds::new(Vec3::ZERO, Vec3::splat(6.0)));
            let pyramids = triangles
                .iter()
                .map(|triangle| triangle.map(|at| corners[at as usize] + Vec3::splat(1.0)));
            pyramids.map(|[a, b, c]| a.cross(b).dot(c)).sum::<f32>() / 6.0
        };
        assert_eq!(
            [Contents::WATER, Contents::EMPTY, Contents::LAVA].map(volume),
            [36.0, 180.0, 0.0]
        );
    }

    #[test]
    fn a_hull_whose_branches_are_all_shared_is_left_out() {
        // These planes cut the box into 101 × 101 × 101 cells.
        let normals = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(Vec3::from);
        let planes = Vec::from_iter(normals.into_iter().flat_map(|normal| {
            (1..=100).map(move |offset| Plane { normal, offset: offset as f32, axis: 3 })
        }));
        let nodes = Vec::from_iter((1..=300).map(|next| ClipNode {
            plane: next as u32 - 1,
            children: [if next < 300 { next } else { Contents::SOLID.0 }; 2],
        }));
        let bounds = Bounds::new(Vec3::ZERO, Vec3::splat(101.0));
        assert!(cells_of((&planes, &nodes, 0), Contents::SOLID, bounds).triangles.is_empty());
    }
}
