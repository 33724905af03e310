//! Cuts a brush model's face into the pieces that lie in each of the level's leaves, which puts
//! them in order with the level's own faces.

use temblor_base::Vec3;
use temblor_formats::bsp::{Contents, MAX_TREE_DEPTH};
use temblor_level::Level;

use super::world::Keys;
use crate::polygon::{Corner, MAX_CORNERS, Polygon, keep_part};

/// A corner this close to a plane is on it.
const ON_PLANE: f32 = 0.03;
/// The corners of all the pieces that wait their turn.
const MAX_WAITING_CORNERS: usize = 1024;

/// The level's tree, as this frame's walk found it.
pub(super) struct Tree<'a> {
    pub(super) level: &'a Level<'a>,
    pub(super) keys: &'a [Keys],
    pub(super) frame: u32,
}

impl Tree<'_> {
    /// The lowest node that holds all of a sphere, unless that is out of sight.
    pub(super) fn node_around(&self, centre: Vec3, radius: f32) -> Option<usize> {
        let mut index = self.level.submodels[0].root.node()?;
        while self.keys[index].frame == self.frame {
            let node = &self.level.nodes[index];
            let distance = self.level.planes[node.plane as usize].distance(centre);
            match node.children[usize::from(distance < 0.0)].node() {
                Some(child) if distance.abs() > radius => index = child,
                _ => return Some(index),
            }
        }
        None
    }

    /// Shows `take` each piece of a polygon below a node, with its leaf's key. Says whether there
    /// was room for them all.
    pub(super) fn split(
        &self,
        polygon: &mut Polygon<0>,
        normal: Vec3,
        top: usize,
        mut take: impl FnMut(&[Corner<0>], u32),
    ) -> bool {
        let mut corners = heapless::Vec::<Corner<0>, MAX_WAITING_CORNERS>::new();
        // Each piece's node, and where its corners start.
        let mut pieces = heapless::Vec::<(usize, usize), MAX_TREE_DEPTH>::new();
        let (mut index, mut is_whole) = (top, true);
        loop {
            let node = &self.level.nodes[index];
            let plane = &self.level.planes[node.plane as usize];
            let distances = polygon.iter().map(|corner| plane.distance(corner.position));
            let (front, back) = distances.fold((false, false), |(front, back), distance| {
                (front || distance > ON_PLANE, back || distance < -ON_PLANE)
            });
            // A face that lies in the plane belongs to the side that it looks into.
            let sides = if front || back {
                [front, back]
            } else {
                [normal.dot(plane.normal) >= 0.0, normal.dot(plane.normal) < 0.0]
            };
            for side in (0..2).filter(|&side| sides[side]) {
                let (child, start) = (node.children[side], corners.len());
                let is_hidden = child.node().map_or_else(
                    || self.level.leaves[child.leaf()].contents == Contents::SOLID,
                    |child| self.keys[child].frame != self.frame,
                );
                if is_hidden {
                    continue;
                }
                let sign = if sides == [true; 2] { [1.0, -1.0][side] } else { 0.0 };
                keep_part(
                    polygon,
                    |point| sign * plane.distance(point),
                    |corner| is_whole &= corners.push(corner).is_ok(),
                );
                match child.node() {
                    Some(child) => is_whole &= pieces.push((child, start)).is_ok(),
                    None => {
                        take(&corners[start..], self.keys[index].sides[side]);
                        corners.truncate(start);
                    }
                }
            }
            let Some((next, start)) = pieces.pop() else { return is_whole };
            polygon.clear();
            polygon.extend(corners.drain(start..).take(MAX_CORNERS));
            index = next;
        }
    }
}
