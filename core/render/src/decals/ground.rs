//! The faces that a decal can lie on, and how to find those near a point.

use temblor_base::{Bounds, Vec3, math};
use temblor_formats::bsp::{Face, MAX_TREE_DEPTH};
use temblor_level::Level;
use temblor_protocol::Scale;
use temblor_resources::Models;

use crate::Entity;
use crate::cook::{Finish, Material, Surface};
use crate::sight::{self, Placement};

/// How far behind a face a point on it can seem to be, once a message has rounded it.
const ROUNDING: f32 = 0.25;

/// The world, or one of its doors or lifts, where that is now.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub(crate) submodel: u16,
    pub(crate) placement: Placement,
    /// Around it, in the world.
    bounds: Bounds,
}

impl Body {
    pub(crate) const WORLD: Self = Self {
        submodel: 0,
        placement: Placement::WORLD,
        bounds: Bounds::new(Vec3::splat(f32::MIN), Vec3::splat(f32::MAX)),
    };

    /// An entity's, if its model is part of the world's file. Other files' models, such as boxes of
    /// shells, are shared by many entities, which would all show one's marks.
    #[inline]
    pub(crate) fn of(entity: &Entity, models: &Models<'_>, world: &Level<'_>) -> Option<Self> {
        let [0, submodel] = models.brush(entity.model)? else { return None };
        // Shots do not hit a scaled one where it is seen.
        if entity.scale != Scale::ONE {
            return None;
        }
        let placement = Placement::new(entity.origin, entity.angles);
        Some(Self { submodel, placement, bounds: sight::bounds(models, world, entity) })
    }

    /// The world and each of its submodels, where the level's file has them.
    pub(super) fn all_as_built(world: &Level<'_>) -> impl Iterator<Item = Self> {
        (0..).zip(world.submodels).map(|(submodel, it)| Self {
            submodel,
            bounds: it.bounds,
            ..Self::WORLD
        })
    }

    /// Whether some of it may be within `reach` of a point of the world.
    #[inline]
    pub(crate) fn is_near(&self, point: Vec3, reach: f32) -> bool {
        self.bounds.touches(&Bounds::new(point, point).grown(Vec3::splat(reach)))
    }
}

/// The world's file.
pub(crate) struct Ground<'a> {
    pub(crate) level: &'a Level<'a>,
    pub(crate) surfaces: &'a [Surface],
    pub(crate) materials: &'a [Material],
}

/// The point of a face that is nearest to some other.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
    pub(super) distance: f32,
    pub(super) face: usize,
}

impl Ground<'_> {
    /// Whether a face can show a decal. One on a fence would hang in its holes.
    #[inline]
    pub(super) fn is_wall(&self, face: usize) -> bool {
        self.materials[usize::from(self.surfaces[face].material)].finish == Finish::WALL
    }

    /// The way that a face looks, and how far in front of it a point is.
    #[inline]
    pub(super) fn facing(&self, face: &Face, point: Vec3) -> (Vec3, f32) {
        let plane = &self.level.planes[face.plane as usize];
        let height = plane.distance(point);
        if face.faces_back() { (-plane.normal, -height) } else { (plane.normal, height) }
    }

    /// Visits each face of a submodel that may reach into a box, which is in the submodel's space.
    #[inline(never)]
    pub(super) fn faces_in(&self, submodel: u16, bounds: &Bounds, visit: &mut dyn FnMut(usize)) {
        let (level, centre, half) = (self.level, bounds.centre(), bounds.size() * 0.5);
        let mut pending = heapless::Vec::<_, MAX_TREE_DEPTH>::new();
        let mut child = level.submodels[usize::from(submodel)].root;
        loop {
            // A leaf's index is negative, and so beyond the table.
            while let Some(node) = level.nodes.get(child.0 as usize) {
                let (front, back) = level.planes[node.plane as usize].sides(bounds);
                if front && back {
                    for (face, surface) in node.faces().zip(&self.surfaces[node.faces()]) {
                        let gap = ((surface.centre - centre).map(f32::abs) - half)
                            .map(|gap| math::max(gap, 0.0));
                        if gap.dot(gap) < surface.radius * surface.radius {
                            visit(face);
                        }
                    }
                    // The tree's depth has been checked.
                    let _ = pending.push(node.children[1]);
                }
                child = node.children[usize::from(!front)];
            }
            let Some(next) = pending.pop() else { return };
            child = next;
        }
    }

    /// Where something that happened at `origin` meets the nearest of some bodies, within `reach`.
    /// Messages say where an impact is, but not what was hit.
    pub(super) fn hit(&self, bodies: &[Body], origin: Vec3, reach: f32) -> Option<Hit> {
        let (mut found, mut least) = (None, reach);
        for &Body { submodel, placement, .. } in bodies {
            let from = placement.to_model(origin);
            let around = Bounds::new(from, from).grown(Vec3::splat(least));
            self.faces_in(submodel, &around, &mut |index| {
                let (face, surface) = (&self.level.faces[index], &self.surfaces[index]);
                let (normal, height) = self.facing(face, from);
                let finish = self.materials[usize::from(surface.material)].finish;
                let is_open = finish == Finish::LIQUID || finish == Finish::HIDDEN;
                if height < -ROUNDING || height >= least || is_open {
                    return;
                }
                let corners = self.level.face_vertices(face);
                let point = nearest_in(corners, normal, from - normal * height);
                let distance = (point - from).length();
                if distance < least {
                    least = distance;
                    found = self.is_wall(index).then(|| Hit {
                        point: placement.to_world(point),
                        normal: placement.direction_to_world(normal),
                        distance,
                        face: index,
                    });
                }
            });
        }
        found
    }
}

/// The point of a clockwise polygon that is nearest to one in its plane.
fn nearest_in(corners: impl Iterator<Item = Vec3> + Clone, normal: Vec3, point: Vec3) -> Vec3 {
    let (mut nearest, mut least) = (point, f32::MAX);
    let Some(mut start) = corners.clone().last() else { return point };
    for end in corners {
        let (edge, offset) = (end - start, point - start);
        if edge.cross(offset).dot(normal) > 0.0 {
            let on_edge = start + edge * math::clamp(edge.dot(offset) / edge.dot(edge), 0.0, 1.0);
            let squared = (on_edge - point).dot(on_edge - point);
            if squared < least {
                (nearest, least) = (on_edge, squared);
            }
        }
        start = end;
    }
    nearest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_point_of_a_square_is_inside_on_an_edge_or_a_corner() {
        let square = [[0.0, 0.0], [0.0, 8.0], [8.0, 8.0], [8.0, 0.0]];
        let at = |[x, y]: [f32; 2]| Vec3::new(x, y, 0.0);
        assert_eq!(
            [[2.0, 3.0], [2.0, 11.0], [-4.0, -1.0]].map(|point| nearest_in(
                square.map(at).into_iter(),
                Vec3::UP,
                at(point)
            )),
            [[2.0, 3.0], [2.0, 8.0], [0.0, 0.0]].map(at)
        );
    }
}
