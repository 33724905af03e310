//! Gives the faces that are in view to the edge lists, each with its key.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Vec3, math};
use temblor_formats::bsp::Face;
use temblor_level::Level;
use temblor_level::visibility::{ClipFlags, Marks};

use super::Area;
use super::edges::Edges;
use super::fragments::Tree;
use super::lens::{Lens, clip};
use super::outline::{Point, row_at};
use super::scenery::{Owner, Scenery};
use crate::cook::{Finish, Surface};
use crate::polygon::{Corner, MAX_CORNERS, Polygon};

/// Walls are cut this near to the eye.
pub(super) const NEAR: f32 = 0.05;
/// The most faces with holes in a frame.
const MAX_FENCES: usize = 2048;

/// Where a node came in a frame's walk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Keys {
    pub(super) frame: u32,
    /// The key of a leaf in front of it, and of one behind it.
    pub(super) sides: [u32; 2],
}

/// The faces that have holes, which hide nothing and so are drawn afterwards, with their owners.
pub(super) type Fences = heapless::Vec<(u16, u32), MAX_FENCES>;

/// A polygon on the screen.
pub(super) struct Outline {
    pub(super) points: heapless::Vec<Point, MAX_CORNERS>,
    /// One over the distance of its nearest corner.
    pub(super) nearest: f32,
}

impl Outline {
    pub(super) const fn new() -> Self {
        Self { points: heapless::Vec::new(), nearest: 0.0 }
    }

    /// Becomes corners in view space that are all in view.
    #[inline]
    pub(super) fn project(&mut self, lens: &Lens, corners: impl Iterator<Item = Vec3>) {
        self.points.clear();
        self.nearest = 0.0;
        for (point, nearness) in corners.map(|corner| lens.project(corner)) {
            self.points.push(point).ok();
            self.nearest = math::max(self.nearest, nearness);
        }
    }

    /// The pixels that it may cover.
    pub(super) fn area(&self) -> Area {
        let along = |axis: usize| self.points.iter().map(move |point| row_at(point[axis]));
        Area {
            start: [0, 1].map(|axis| along(axis).min().unwrap_or(0)),
            end: [0, 1].map(|axis| along(axis).max().unwrap_or(0)),
        }
    }

    /// Becomes as much as is in view of a polygon in the lens's space.
    #[inline]
    pub(super) fn clip(&mut self, lens: &Lens, corners: impl Iterator<Item = Vec3>, near: f32) {
        let mut polygon = Polygon::new();
        polygon.extend(
            corners
                .take(MAX_CORNERS)
                .map(|corner| Corner { position: lens.view(corner), values: [] }),
        );
        clip(&mut polygon, near);
        self.project(lens, polygon.iter().map(|corner| corner.position));
    }
}

pub(super) struct Survey<'a, 'e> {
    pub(super) scenery: &'a Scenery<'a>,
    pub(super) edges: &'a mut Edges<'e>,
    pub(super) keys: &'a mut [Keys],
    pub(super) fences: &'a mut Fences,
}

impl Survey<'_, '_> {
    /// Adds the level, and then the brush models in it.
    pub(super) fn add_all(&mut self, marks: &Marks<'_>) {
        let world = self.scenery.world();
        self.add_world(&world, marks);
        for owner in self.scenery.models() {
            self.add_model(&world.level, &owner);
        }
    }

    /// The walk goes nearest first, and a leaf comes just before or just after its parent.
    fn add_world(&mut self, world: &Owner<'_>, marks: &Marks<'_>) {
        let Owner { level, surfaces, lens, .. } = world;
        let (frustum, frame, marked) =
            (&self.scenery.viewpoint.frustum, self.scenery.styles.now(), marks.faces());
        let (mut key, mut outline) = (0, Outline::new());
        marks.walk(level, lens.eye, frustum, |node, faces, behind, crossed| {
            key += 2;
            self.keys[node] =
                Keys { frame, sides: if behind { [key + 1, key - 1] } else { [key - 1, key + 1] } };
            for (index, surface) in faces
                .clone()
                .zip(&surfaces[faces])
                .filter(|&(index, surface)| marked[index] != 0 && surface.side == u8::from(behind))
            {
                let Some(crossed) = frustum.clip_sphere(surface.centre, surface.radius, crossed)
                else {
                    continue;
                };
                if self.defers(world, index) {
                    continue;
                } else if self.edges.is_crowded() {
                    self.edges.overflows += 1;
                    continue;
                }
                let corners = level.face_vertices(&level.faces[index]);
                if crossed == ClipFlags::NONE {
                    outline.project(lens, corners.map(|corner| lens.view(corner)));
                } else {
                    outline.clip(lens, corners, NEAR);
                }
                self.edges.add(&outline.points, key, |patch| {
                    (patch.face, patch.owner) = (index as u32, world.number);
                    patch.nearest = [outline.nearest; 2];
                });
            }
        });
    }

    /// Says whether a face has holes or is see-through, and if so notes it for later.
    #[inline]
    fn defers(&mut self, owner: &Owner<'_>, face: usize) -> bool {
        let material = &owner.materials[usize::from(owner.surfaces[face].material)];
        let is_fence =
            material.finish == Finish::FENCE || self.scenery.blend_mode(owner, material).is_some();
        self.edges.overflows +=
            u32::from(is_fence && self.fences.push((owner.number, face as u32)).is_err());
        is_fence
    }

    fn add_model(&mut self, world: &Level<'_>, owner: &Owner<'_>) {
        let Owner { level, placement, .. } = owner;
        let (model, lens, frame) =
            (&level.submodels[owner.submodel], &self.scenery.lens, self.scenery.styles.now());
        let (centre, radius) = (
            placement.to_world(model.bounds.centre()),
            model.bounds.size().length() / 2.0 * placement.scale,
        );
        let Some(top) = Tree { level: world, keys: self.keys, frame }.node_around(centre, radius)
        else {
            return;
        };
        let (mut polygon, mut outline) = (Polygon::new(), Outline::new());
        for (index, face) in model.faces().zip(&level.faces[model.faces()]) {
            let (normal, offset) = outwards(level, face);
            if normal.dot(owner.lens.eye) - offset < 0.01
                || owner.surfaces[index].side == Surface::NEVER
                || self.defers(owner, index)
            {
                continue;
            }
            polygon.clear();
            polygon.extend(
                level
                    .face_vertices(face)
                    .map(|corner| Corner { position: placement.to_world(corner), values: [] }),
            );
            let depth = polygon
                .iter()
                .map(|corner| self.scenery.viewpoint.depth(corner.position))
                .fold(f32::MAX, math::min);
            let (nearness, normal) =
                (owner.lens.nearness(normal, offset), placement.direction_to_world(normal));
            let is_whole = Tree { level: world, keys: self.keys, frame }.split(
                &mut polygon,
                normal,
                top,
                |piece, key| {
                    outline.clip(lens, piece.iter().map(|corner| corner.position), NEAR);
                    self.edges.add(&outline.points, key, |patch| {
                        (patch.face, patch.owner) = (index as u32, owner.number);
                        (patch.nearest, patch.nearness) =
                            ([outline.nearest, 1.0 / math::max(depth, NEAR)], nearness);
                    });
                },
            );
            self.edges.overflows += u32::from(!is_whole);
        }
    }
}

/// A face's plane, with the normal on the side that it is seen from.
pub(super) fn outwards(level: &Level<'_>, face: &Face) -> (Vec3, f32) {
    let plane = &level.planes[face.plane as usize];
    if face.faces_back() { (-plane.normal, -plane.offset) } else { (plane.normal, plane.offset) }
}

#[cfg(test)]
mod tests;
