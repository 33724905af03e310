//! BSP levels, in the layouts BSP29, BSP2, BSP30 and their relatives.
//!
//! A level is too big to hold twice, so it is read a lump at a time. [`Header`] says where the
//! lumps are, [`Layout`] turns their records into one form for every layout, and [`Bsp::check`]
//! checks every index once. After that, nothing that follows an index can miss.

mod check;
mod extents;
mod layout;
pub mod light;
mod records;
mod texture;

use temblor_base::Vec3;

pub use check::{MAX_FACE_CORNERS, MAX_LEAVES, MAX_TREE_DEPTH, is_in_reach};
pub use extents::MAX_LIGHTMAP_SIDE;
pub use layout::{Header, Layout, Lump, LumpKind};
pub use records::{
    Child, ClipNode, Contents, Face, Leaf, Mapping, Node, Plane, ShortBounds, Submodel,
};
pub use texture::{MAX_TEXTURES, TextureHeader, TextureKind};

/// The tables of a level.
#[derive(Clone, Copy)]
pub struct Bsp<'a> {
    /// The planes of nodes, clip nodes and faces.
    pub planes: &'a [Plane],
    /// The trees that are drawn, one for each submodel.
    pub nodes: &'a [Node],
    /// Their leaves. Leaf 0 is all the solid space.
    pub leaves: &'a [Leaf],
    /// The trees that boxes collide with.
    pub clip_nodes: &'a [ClipNode],
    /// The world, then each door, lift and trigger.
    pub submodels: &'a [Submodel],
    /// The polygons.
    pub faces: &'a [Face],
    /// The faces in each leaf, as indices.
    pub leaf_faces: &'a [u32],
    /// The corners of each face, clockwise, as indices of vertices.
    pub corners: &'a [u32],
    /// The points that faces share.
    pub vertices: &'a [Vec3],
    /// How textures lie on faces.
    pub mappings: &'a [Mapping],
    /// The lightmaps' samples, as greys.
    pub light: &'a [u8],
    /// Each leaf's potentially visible set, run-length coded.
    pub visibility: &'a [u8],
}

impl<'a> Bsp<'a> {
    /// The index of the world's leaf that holds `point`.
    pub fn leaf_at(&self, point: Vec3) -> usize {
        let mut child = self.submodels[0].root;
        while let Some(index) = child.node() {
            let node = &self.nodes[index];
            child =
                node.children[usize::from(self.planes[node.plane as usize].distance(point) <= 0.0)];
        }
        child.leaf()
    }

    /// The corners of a face.
    pub fn face_vertices(
        &self,
        face: &Face,
    ) -> impl ExactSizeIterator<Item = Vec3> + Clone + use<'a> {
        let vertices = self.vertices;
        self.corners[face.corners()].iter().map(move |&index| vertices[index as usize])
    }

    /// The light from a face's first sample to the end of the level's.
    #[inline]
    pub(crate) fn light_from(&self, face: &Face) -> &'a [u8] {
        self.light.get(face.first_sample()..).unwrap_or_default()
    }

    /// How many of a face's styles the level has samples for.
    #[inline]
    pub fn light_layers(&self, face: &Face) -> usize {
        let (mut count, len) = (0, self.light_from(face).len());
        while count < face.styles.len()
            && face.styles[count] != Face::NO_STYLE
            && (count + 1) * face.light_samples() <= len
        {
            count += 1;
        }
        count
    }

    /// The samples of each of a face's light styles, with the style's number.
    pub fn lightmaps(&self, face: &Face) -> impl Iterator<Item = (u8, &'a [u8])> + use<'a> {
        let samples = self.light_from(face);
        let styles = face.styles.into_iter().take_while(|&style| style != Face::NO_STYLE);
        styles.zip(samples.chunks_exact(face.light_samples().max(1)))
    }
}
