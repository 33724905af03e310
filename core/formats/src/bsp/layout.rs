//! How each version of the format lays its lumps and records out.

use bytemuck::Zeroable;
use temblor_base::{Bounds, Vec3};

use super::{Child, ClipNode, Contents, Face, Leaf, MAX_FACE_CORNERS, Node, ShortBounds, Submodel};
use crate::FormatError;
use crate::cursor::Cursor;

/// The lumps of a level, in the header's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after the table of `Bsp` that it fills")]
pub enum LumpKind {
    Entities,
    Planes,
    Textures,
    Vertices,
    Visibility,
    Nodes,
    Mappings,
    Faces,
    Light,
    ClipNodes,
    Leaves,
    LeafFaces,
    Edges,
    Corners,
    Submodels,
}

/// Each lump's name, and its record's size with short indices, in BSP2, and in its early form.
const LUMPS: [(&str, [u32; 3]); 15] = [
    ("entities", [1, 1, 1]),
    ("planes", [20, 20, 20]),
    ("textures", [1, 1, 1]),
    ("vertices", [12, 12, 12]),
    ("visible sets", [1, 1, 1]),
    ("nodes", [24, 44, 32]),
    ("texture mappings", [40, 40, 40]),
    ("faces", [20, 28, 28]),
    ("lightmaps", [1, 1, 1]),
    ("clip nodes", [8, 12, 12]),
    ("leaves", [28, 44, 32]),
    ("leaves' face lists", [2, 4, 4]),
    ("edges", [4, 8, 8]),
    ("faces' edge lists", [4, 4, 4]),
    ("submodels", [64, 64, 64]),
];

/// Where a lump is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lump {
    /// Its offset in the file.
    pub offset: u32,
    /// Its length in bytes.
    pub len: u32,
    /// The number of its records.
    pub count: usize,
}

/// The start of a level, with every lump inside the file.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// The form of the records.
    pub layout: Layout,
    lumps: [Lump; 15],
}

impl Header {
    /// The header's size in a file.
    pub const SIZE: usize = 124;

    /// That of a whole file.
    pub fn of_file(file: &[u8]) -> Result<Self, FormatError> {
        Self::parse(file, file.len() as u32, &mut |offset, into| {
            into.iter_mut()
                .zip(file.iter().skip(offset as usize))
                .for_each(|(to, from)| *to = *from);
        })
    }

    /// Checks the start of a file of `file_len` bytes. `peek` reads what it can of a few more, from an offset.
    pub fn parse(
        start: &[u8],
        file_len: u32,
        peek: &mut dyn FnMut(u32, &mut [u8]),
    ) -> Result<Self, FormatError> {
        let mut cursor = Cursor::new(start);
        let layout = match &cursor.record::<[u8; 4]>("header fields")? {
            [29, 0, 0, 0] => Layout::Bsp29,
            b"BSP2" => Layout::Bsp2,
            [30, 0, 0, 0] => Layout::Bsp30,
            b"2PSB" => Layout::EarlyBsp2,
            b" 46Q" => Layout::Quake64,
            b"IBSP" | b"QBSP" if start.get(4) == Some(&38) => {
                return Err(FormatError::Unsupported("a Quake 2 level"));
            }
            b"IBSP" => return Err(FormatError::Unsupported("a Quake 3 level")),
            b"VBSP" => return Err(FormatError::Unsupported("a Source level")),
            _ => return Err(FormatError::NotA("a Quake level")),
        };
        let (mut lumps, mut places) =
            ([Lump::default(); 15], cursor.record::<[[u32; 2]; 15]>("header fields")?);
        // Blue Shift's levels have their planes before their entities.
        let mut second = [0; 8];
        if layout == Layout::Bsp30 {
            peek(places[1][0], &mut second);
        }
        if second.iter().all(|it| it.is_ascii_graphic() || it.is_ascii_whitespace()) {
            places.swap(0, 1);
        }
        for ((lump, (name, sizes)), [offset, len]) in lumps.iter_mut().zip(LUMPS).zip(places) {
            let offset = if len == 0 { 0 } else { offset };
            FormatError::within(name, offset, len, file_len)?;
            let size =
                sizes[usize::from(layout.is_wide()) + usize::from(layout == Layout::EarlyBsp2)];
            FormatError::unless(len.is_multiple_of(size), "a lump ends in the middle of a record")?;
            *lump = Lump { offset, len, count: (len / size) as usize };
        }
        lumps[LumpKind::Light as usize].count /= layout.light_channels();
        Ok(Self { layout, lumps })
    }

    /// Where a lump is.
    pub fn lump(&self, kind: LumpKind) -> Lump {
        self.lumps[kind as usize]
    }
}

/// The form of a level's records. Each method reads a whole lump into a table of its
/// [`Lump::count`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The original, with 16-bit indices.
    Bsp29,
    /// 32-bit indices and float bounds.
    Bsp2,
    /// 2PSB: 32-bit indices, and BSP29's bounds.
    EarlyBsp2,
    /// That of the 2021 release's Quake 64: BSP29's records, with light in 16 bits of colour and small textures.
    Quake64,
    /// GoldSrc's: BSP29's records, with light in colour and a hull for crouching.
    Bsp30,
}

impl Layout {
    fn is_wide(self) -> bool {
        matches!(self, Self::Bsp2 | Self::EarlyBsp2)
    }

    /// Reads the nodes. A leaf that is not among so many `leaves` is the solid one, as in other engines.
    pub fn nodes(self, lump: &[u8], nodes: &mut [Node], leaves: usize) {
        let known = |child: Child| match child.node() {
            None if child.leaf() >= leaves => Child(-1),
            _ => child,
        };
        let (mut fields, count) = (Fields { layout: self, rest: lump }, nodes.len());
        nodes.fill_with(|| Node {
            plane: fields.word(),
            children: [Child(fields.child(count)), Child(fields.child(count))].map(known),
            bounds: fields.bounds(),
            first_face: fields.index(),
            face_count: fields.index(),
        });
    }

    /// Reads the clip nodes.
    pub fn clip_nodes(self, lump: &[u8], nodes: &mut [ClipNode]) {
        let (mut fields, count) = (Fields { layout: self, rest: lump }, nodes.len());
        nodes.fill_with(|| ClipNode {
            plane: fields.word(),
            children: [fields.child(count), fields.child(count)],
        });
    }

    /// Reads the leaves.
    pub fn leaves(self, lump: &[u8], leaves: &mut [Leaf]) {
        let mut fields = Fields { layout: self, rest: lump };
        leaves.fill_with(|| Leaf {
            contents: self.contents(fields.word() as i32),
            visibility: fields.word(),
            bounds: fields.bounds(),
            first_face: fields.index(),
            face_count: fields.index(),
            ambient: fields.bytes(),
        });
    }

    /// GoldSrc's currents are water, and the inside of a see-through brush is air.
    fn contents(self, number: i32) -> Contents {
        match (self, number) {
            (Self::Bsp30, -14..=-9) => Contents::WATER,
            (Self::Bsp30, -15) => Contents::EMPTY,
            _ => Contents(number),
        }
    }

    /// The bytes that a sample of light takes in the file.
    pub(crate) fn light_channels(self) -> usize {
        match self {
            Self::Bsp30 => 3,
            Self::Quake64 => 2,
            _ => 1,
        }
    }

    /// Reads the lists of faces in leaves.
    pub fn leaf_faces(self, lump: &[u8], faces: &mut [u32]) {
        let mut fields = Fields { layout: self, rest: lump };
        faces.fill_with(|| fields.index());
    }

    /// Reads the faces, all but the extents of their lightmaps.
    pub fn faces(self, lump: &[u8], faces: &mut [Face]) -> Result<(), FormatError> {
        let mut fields = Fields { layout: self, rest: lump };
        for face in faces {
            *face = Face {
                plane: fields.index(),
                back: u8::from(fields.index() != 0),
                first_corner: fields.word(),
                corner_count: FormatError::limit(
                    "corners in a face",
                    fields.index(),
                    MAX_FACE_CORNERS,
                )? as u8,
                mapping: fields.index(),
                styles: fields.bytes(),
                light: fields.word() / self.light_channels() as u32,
                ..Face::zeroed()
            };
        }
        Ok(())
    }

    /// Turns the file's list of directed edges, already in `corners`, into the vertex that each
    /// starts at.
    pub fn corners(self, edge_lump: &[u8], corners: &mut [u32]) -> Result<(), FormatError> {
        let index_size = if self.is_wide() { 4 } else { 2 };
        for corner in corners {
            let edge = *corner as i32;
            let end = (edge.unsigned_abs() as usize).saturating_mul(2) | usize::from(edge < 0);
            let rest =
                edge_lump.get(end.saturating_mul(index_size)..).filter(|rest| !rest.is_empty());
            let rest =
                rest.ok_or(FormatError::Damaged("a face has an edge that does not exist"))?;
            *corner = Fields { layout: self, rest }.index();
        }
        Ok(())
    }

    /// Finishes submodels that were read as they are in the file.
    pub fn submodels(self, submodels: &mut [Submodel], clip_nodes: usize) {
        for submodel in submodels {
            // One that has no brushes has whatever its compiler began with.
            let has_bounds = submodel.bounds.min.is_finite() && submodel.bounds.max.is_finite();
            let bounds = if has_bounds { submodel.bounds } else { Bounds::POINT };
            submodel.bounds = bounds.grown(Vec3::splat(1.0));
            if self != Self::Bsp30 {
                submodel.clip_roots[2] = submodel.clip_roots[0];
            }
            // Levels compiled without hulls, such as item boxes, have roots that lead nowhere.
            for root in submodel.clip_roots.iter_mut().filter(|root| **root >= clip_nodes as i32) {
                *root = Contents::EMPTY.0;
            }
        }
    }
}

/// The fields of records whose widths depend on the layout.
struct Fields<'a> {
    layout: Layout,
    rest: &'a [u8],
}

impl Fields<'_> {
    #[inline]
    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else { return [0; N] };
        self.rest = rest;
        *bytes
    }

    #[inline]
    fn word(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    #[inline]
    fn index(&mut self) -> u32 {
        if self.layout.is_wide() { self.word() } else { u16::from_le_bytes(self.bytes()).into() }
    }

    /// BSP29's children are negative only where they cannot be one of `count` nodes, which lets a
    /// level have over 32,767.
    #[inline]
    fn child(&mut self, count: usize) -> i32 {
        match self.index() {
            child if !self.layout.is_wide() && child as usize >= count => child as i32 - 65_536,
            child => child as i32,
        }
    }

    fn bounds(&mut self) -> ShortBounds {
        // Casts round towards zero, so a unit more keeps the box around its contents.
        let mut coordinate = |margin: f32| match self.layout {
            Layout::Bsp2 => (f32::from_le_bytes(self.bytes()) + margin) as i16,
            _ => i16::from_le_bytes(self.bytes()),
        };
        ShortBounds { min: [-1.0; 3].map(&mut coordinate), max: [1.0; 3].map(&mut coordinate) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_16_bit_child_is_a_node_whenever_it_can_be() {
        let child = |value: u16, count| {
            Fields { layout: Layout::Bsp29, rest: &value.to_le_bytes() }.child(count)
        };
        assert_eq!(child(40_000, 40_001), 40_000);
        assert_eq!(Child(child(40_000, 40_000)).leaf(), 65_535 - 40_000);
        assert_eq!(child(0xfffe, 100), Contents::SOLID.0);
    }
}
