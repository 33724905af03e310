//! Where a BSP file's tables are in the block, and the tables that follow from them.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Region, Span, Untrusted, Vec3, View};
use temblor_formats::FormatError;
use temblor_formats::bsp::{
    Bsp, ClipNode, Face, Leaf, MAX_FACE_CORNERS, MAX_LIGHTMAP_SIDE, Mapping, Node, Plane, Submodel,
};

use crate::Level;
use crate::level::{NO_PARENT, point_hull_child};

/// Where a BSP file's tables are. It is part of a cooked entry.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tables {
    /// 1 for a BSP30, and otherwise 0.
    pub goldsrc: u32,
    /// [`Bsp::planes`].
    pub planes: Span<Plane>,
    /// [`Bsp::clip_nodes`].
    pub clip_nodes: Span<ClipNode>,
    /// [`Level::point_hull`].
    pub point_hull: Span<ClipNode>,
    /// [`Bsp::submodels`].
    pub submodels: Span<Submodel>,
    /// [`Bsp::nodes`].
    pub nodes: Span<Node>,
    /// [`Bsp::leaves`].
    pub leaves: Span<Leaf>,
    /// [`Bsp::faces`].
    pub faces: Span<Face>,
    /// [`Bsp::leaf_faces`].
    pub leaf_faces: Span<u32>,
    /// [`Bsp::corners`].
    pub corners: Span<u32>,
    /// [`Bsp::vertices`].
    pub vertices: Span<Vec3>,
    /// [`Bsp::mappings`].
    pub mappings: Span<Mapping>,
    /// [`Bsp::light`].
    pub light: Span<u8>,
    /// [`Bsp::visibility`].
    pub visibility: Span<u8>,
    /// [`Level::entities`].
    pub entities: Span<u8>,
    /// The parent of each node, then of each leaf.
    pub parents: Span<u32>,
}

impl Tables {
    /// [`Level::is_goldsrc`].
    #[inline]
    pub fn is_goldsrc(&self) -> bool {
        self.goldsrc != 0
    }

    /// Whether they all lie within a cooked entry.
    pub fn lie_within(&self, entry: Untrusted<'_>) -> bool {
        let tables = || {
            entry
                .get(self.planes)
                .and(entry.get(self.clip_nodes))
                .and(entry.get(self.point_hull))?;
            entry.get(self.submodels).and(entry.get(self.nodes)).and(entry.get(self.leaves))?;
            entry.get(self.faces).and(entry.get(self.leaf_faces)).and(entry.get(self.corners))?;
            entry.get(self.vertices).and(entry.get(self.mappings)).and(entry.get(self.light))?;
            entry.get(self.visibility).and(entry.get(self.parents)).and(entry.get(self.entities))
        };
        tables().is_some_and(|text| !text.contains(&0))
    }

    /// The same tables, once they are `distance` further on.
    pub fn moved(self, distance: u32) -> Self {
        Self {
            goldsrc: self.goldsrc,
            planes: self.planes.moved(distance),
            clip_nodes: self.clip_nodes.moved(distance),
            point_hull: self.point_hull.moved(distance),
            submodels: self.submodels.moved(distance),
            nodes: self.nodes.moved(distance),
            leaves: self.leaves.moved(distance),
            faces: self.faces.moved(distance),
            leaf_faces: self.leaf_faces.moved(distance),
            corners: self.corners.moved(distance),
            vertices: self.vertices.moved(distance),
            mappings: self.mappings.moved(distance),
            light: self.light.moved(distance),
            visibility: self.visibility.moved(distance),
            entities: self.entities.moved(distance),
            parents: self.parents.moved(distance),
        }
    }

    /// The tables themselves.
    #[inline]
    pub fn level<'a>(&self, view: View<'a>) -> Level<'a> {
        Level {
            bsp: Bsp {
                planes: view.get(self.planes),
                nodes: view.get(self.nodes),
                leaves: view.get(self.leaves),
                clip_nodes: view.get(self.clip_nodes),
                submodels: view.get(self.submodels),
                faces: view.get(self.faces),
                leaf_faces: view.get(self.leaf_faces),
                corners: view.get(self.corners),
                vertices: view.get(self.vertices),
                mappings: view.get(self.mappings),
                light: view.get(self.light),
                visibility: view.get(self.visibility),
            },
            point_hull: view.get(self.point_hull),
            entities: view.get(self.entities),
            is_goldsrc: self.is_goldsrc(),
            parents: view.get(self.parents),
        }
    }

    /// Fills in the planes' axes, the lightmaps' sizes, the point hull and the parents, once the rest
    /// has been checked. The tables must lie in the order in which this takes them.
    pub fn derive(&self, mut region: Region<'_>) -> Result<(), FormatError> {
        for plane in region.take(self.planes) {
            // The file's own word for the axis is not always true.
            plane.axis = axis_of(plane);
        }
        let (vertices, mappings, corners) =
            (region.take(self.vertices), region.take(self.mappings), region.take(self.corners));
        for face in region.take(self.faces) {
            let corners = corners[face.corners()].iter().map(|&index| vertices[index as usize]);
            let measured = face.measure_lightmap(&mappings[face.mapping as usize], corners);
            // GoldSrc's compilers leave some faces whole, and give those no light.
            if measured.is_err() && self.is_goldsrc() && face.first_sample() >= self.light.len() {
                face.light_size = [0; 2];
            } else {
                measured?;
            }
        }
        let (nodes, leaves) = (region.take(self.nodes), region.take(self.leaves));
        let (point_hull, parents) = (region.take(self.point_hull), region.take(self.parents));
        parents.fill(NO_PARENT);
        for (index, node) in nodes.iter().enumerate() {
            point_hull[index] = ClipNode {
                plane: node.plane,
                children: node.children.map(|child| point_hull_child(leaves, child)),
            };
            for child in node.children {
                parents[child.node().unwrap_or_else(|| nodes.len() + child.leaf())] = index as u32;
            }
        }
        Ok(())
    }
}

impl Level<'_> {
    /// Whether what [`Tables::derive`] adds is safe to follow, given that the rest is. Measuring
    /// the lightmaps again would take long, and nothing relies on more than their bounds.
    pub fn has_sound_derivations(&self) -> bool {
        /// No lightmap starts further than this from a texture's corner.
        const MAX_ORIGIN: u32 = 1 << 22;
        let is_measured = |face: &Face| {
            let ([width, height], [s, t]) = (face.light_size.map(usize::from), face.light_origin);
            face.corners().len() <= MAX_FACE_CORNERS
                && width.max(height) <= MAX_LIGHTMAP_SIDE
                && (width == 0) == (height == 0)
                && s.unsigned_abs().max(t.unsigned_abs()) <= MAX_ORIGIN
        };
        let is_twin = |(node, twin): (&Node, &ClipNode)| {
            let [front, back] = node.children;
            twin.plane == node.plane
                && twin.children[0] == self.point_hull_child(front)
                && twin.children[1] == self.point_hull_child(back)
        };
        let nodes = self.nodes.len();
        self.point_hull.len() == nodes
            && self.parents.len() == nodes + self.leaves.len()
            && self.parents.iter().all(|&parent| parent == NO_PARENT || (parent as usize) < nodes)
            && self.nodes.iter().zip(self.point_hull).all(is_twin)
            && self.planes.iter().all(|plane| plane.axis == axis_of(plane))
            && self.faces.iter().all(is_measured)
    }
}

fn axis_of(plane: &Plane) -> u32 {
    plane.normal.to_array().iter().position(|&component| component == 1.0).unwrap_or(3) as u32
}
