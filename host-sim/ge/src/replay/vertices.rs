//! A draw's vertices, where they lie in memory.

use std::cell::Cell;

use crate::command;
use crate::fault::Problem;
use crate::memory::{Memory, load};
use crate::primitive::Shape;
use crate::registers::Registers;
use crate::vertex::{Layout, Vertex};

/// The vertices of one draw.
pub struct Vertices<'a> {
    /// The GE address of the first.
    pub address: u32,
    /// Their `VERTEX_TYPE`.
    pub format: u32,
    /// How they are joined.
    pub shape: Shape,
    /// Whether each triangle has the colour of its last corner.
    pub is_flat: bool,
    /// How many corners the draw has.
    pub count: usize,
    /// The vertices, up to the last that is used.
    pub bytes: &'a [Cell<u8>],
    /// The indices, or none if the vertices come in order.
    pub index_bytes: &'a [Cell<u8>],
    layout: &'a Layout,
}

impl<'a> Vertices<'a> {
    /// Finds them, and moves the vertex or index pointer past what is read.
    #[inline]
    pub(super) fn take(
        registers: &Registers,
        memory: Memory<'a>,
        layout: &'a Layout,
        (next_vertex, next_index): (&mut u32, &mut u32),
        shape: Shape,
        count: usize,
    ) -> Result<Self, Problem> {
        let mut vertices = Self {
            address: *next_vertex,
            format: registers.get(command::VERTEX_TYPE),
            shape,
            is_flat: !registers.is_on(command::GOURAUD),
            count,
            bytes: &[],
            index_bytes: &[],
            layout,
        };
        let mut stored = count;
        if layout.is_indexed {
            vertices.index_bytes = memory.get("index array", *next_index, 2 * count, 2)?;
            *next_index += 2 * count as u32;
            stored = (0..count).map(|corner| vertices.index(corner) + 1).max().unwrap_or(0);
        } else {
            *next_vertex += (count * layout.stride()) as u32;
        }
        let len = stored * layout.stride();
        vertices.bytes = memory.get("vertex array", vertices.address, len, layout.align)?;
        Ok(vertices)
    }

    /// How many vertices [`Vertices::bytes`] has.
    pub fn stored(&self) -> usize {
        self.bytes.len() / self.layout.stride()
    }

    /// Which of those is at one of the draw's corners.
    #[inline]
    pub fn index(&self, corner: usize) -> usize {
        match self.index_bytes {
            [] => corner,
            bytes => u16::from_le_bytes(load(bytes, 2 * corner)).into(),
        }
    }

    /// A vertex's first morph target, and its last.
    #[inline]
    pub fn get(&self, index: usize) -> [Vertex; 2] {
        self.layout.first_and_last(&self.bytes[index * self.layout.stride()..])
    }
}
