//! A level's tables, read onto the heap.

use bytemuck::Pod;
use temblor_base::Vec3;
use temblor_formats::FormatError;
use temblor_formats::bsp::{
    Bsp, ClipNode, Face, Header, Leaf, LumpKind, Mapping, Node, Plane, Submodel,
};

pub(super) struct Tables<'a> {
    planes: Vec<Plane>,
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    clip_nodes: Vec<ClipNode>,
    submodels: Vec<Submodel>,
    faces: Vec<Face>,
    leaf_faces: Vec<u32>,
    corners: Vec<u32>,
    vertices: Vec<Vec3>,
    mappings: Vec<Mapping>,
    light: &'a [u8],
    pub(super) entities: &'a [u8],
}

struct Lumps<'a>(&'a [u8], Header);

impl<'a> Lumps<'a> {
    fn bytes(&self, kind: LumpKind) -> &'a [u8] {
        &self.0[self.1.lump(kind).offset as usize..][..self.1.lump(kind).len as usize]
    }

    fn table<T: Pod>(&self, kind: LumpKind, fill: impl FnOnce(&[u8], &mut [T])) -> Vec<T> {
        let mut table = vec![T::zeroed(); self.1.lump(kind).count];
        fill(self.bytes(kind), &mut table);
        table
    }

    fn plain<T: Pod>(&self, kind: LumpKind) -> Vec<T> {
        self.bytes(kind).chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
    }
}

impl<'a> Tables<'a> {
    /// Reads and checks a whole file.
    pub(super) fn read(file: &'a [u8]) -> Result<Self, FormatError> {
        let lumps = Lumps(file, Header::parse(file, file.len() as u32)?);
        let layout = lumps.1.layout;
        let mut tables = Self {
            planes: lumps.plain(LumpKind::Planes),
            nodes: lumps.table(LumpKind::Nodes, |lump, nodes| layout.nodes(lump, nodes)),
            leaves: lumps.table(LumpKind::Leaves, |lump, leaves| layout.leaves(lump, leaves)),
            clip_nodes: lumps
                .table(LumpKind::ClipNodes, |lump, nodes| layout.clip_nodes(lump, nodes)),
            submodels: lumps.plain(LumpKind::Submodels),
            faces: lumps.table(LumpKind::Faces, |_, _| {}),
            leaf_faces: lumps
                .table(LumpKind::LeafFaces, |lump, faces| layout.leaf_faces(lump, faces)),
            corners: lumps.plain(LumpKind::Corners),
            vertices: lumps.plain(LumpKind::Vertices),
            mappings: lumps.plain(LumpKind::Mappings),
            light: lumps.bytes(LumpKind::Light),
            entities: temblor_base::text::until_nul(lumps.bytes(LumpKind::Entities)),
        };
        layout.faces(lumps.bytes(LumpKind::Faces), &mut tables.faces)?;
        layout.corners(lumps.bytes(LumpKind::Edges), &mut tables.corners)?;
        layout.submodels(&mut tables.submodels, tables.clip_nodes.len());
        tables.bsp().check(&mut vec![0; tables.bsp().check_scratch_len()])?;
        for face in &mut tables.faces {
            let corners =
                tables.corners[face.corners()].iter().map(|&at| tables.vertices[at as usize]);
            face.measure_lightmap(&tables.mappings[face.mapping as usize], corners)?;
        }
        Ok(tables)
    }

    pub(super) fn bsp(&self) -> Bsp<'_> {
        let Self {
            planes,
            nodes,
            leaves,
            clip_nodes,
            submodels,
            faces,
            leaf_faces,
            corners,
            vertices,
            mappings,
            light,
            ..
        } = self;
        Bsp {
            planes,
            nodes,
            leaves,
            clip_nodes,
            submodels,
            faces,
            leaf_faces,
            corners,
            vertices,
            mappings,
            light,
            visibility: &[],
        }
    }
}
