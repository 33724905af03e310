//! The GE's vertices in one format, which stay on the GPU until their bytes change.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use temblor_ge::is_same;
use temblor_ge::replay::{self, Shape, Vertices};

use crate::context::Context;

/// New vertices go after the old. With more than this, a frame starts afresh.
const MAX_KEPT: usize = 1 << 18;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    /// Those of its two morph targets, or of its sprite's two corners.
    positions: [[f32; 3]; 2],
    uv: [f32; 2],
    colours: [[u8; 4]; 2],
    /// In a sprite, 255 if its x is the second corner's; and the same for y.
    corner: [u8; 4],
}

pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Unorm8x4
    ],
};

/// The address, format and length in bytes of some vertices. Sprites and flat triangles get vertices of
/// their own, so for those there is also their shape and their number of corners.
type Key = (u32, u32, u32, Option<(Shape, u32)>);

pub(crate) struct VertexCache {
    /// Where each draw's are among `vertices`, and where their bytes are among `copies`.
    places: FxHashMap<Key, (u32, usize)>,
    copies: Vec<u8>,
    vertices: Vec<Vertex>,
    /// How many of those the GPU has.
    sent: usize,
    /// The corners of this frame's triangles.
    indices: Vec<u32>,
    pub(crate) vertex_buffer: wgpu::Buffer,
    pub(crate) index_buffer: wgpu::Buffer,
    pub(crate) uploaded: u64,
}

impl VertexCache {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            places: FxHashMap::default(),
            copies: Vec::new(),
            vertices: Vec::new(),
            sent: 0,
            indices: Vec::new(),
            vertex_buffer: context.buffer(1 << 20, wgpu::BufferUsages::VERTEX),
            index_buffer: context.buffer(1 << 18, wgpu::BufferUsages::INDEX),
            uploaded: 0,
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        self.indices.clear();
        if self.vertices.len() > MAX_KEPT {
            self.places.clear();
            self.copies.clear();
            self.vertices.clear();
            self.sent = 0;
        }
    }

    /// How many indices the frame has so far.
    pub(crate) fn index_count(&self) -> u32 {
        self.indices.len() as u32
    }

    /// Adds a draw's triangles to the frame's.
    pub(crate) fn add(&mut self, draw: &Vertices<'_>) {
        let first = self.find(draw);
        if draw.shape == Shape::Sprites {
            let quads = (first..).step_by(4).take(draw.count / 2);
            self.indices.extend(quads.flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|it| quad + it)));
        } else if draw.is_flat {
            self.indices.extend((first..).take(3 * triangles(draw).len()));
        } else {
            for corners in triangles(draw) {
                self.indices.extend(corners.map(|corner| first + draw.index(corner) as u32));
            }
        }
    }

    /// The first of a draw's vertices, which are made unless they are kept.
    fn find(&mut self, draw: &Vertices<'_>) -> u32 {
        let has_own = draw.shape == Shape::Sprites || draw.is_flat;
        let own = has_own.then_some((draw.shape, draw.count as u32));
        let key = (draw.address, draw.format, draw.bytes.len() as u32, own);
        let indices = if has_own { draw.index_bytes } else { &[] };
        if let Some(&(first, copy)) = self.places.get(&key)
            && is_same(draw.bytes, &self.copies[copy..])
            && is_same(indices, &self.copies[copy + draw.bytes.len()..])
        {
            return first;
        }
        let first = self.vertices.len() as u32;
        self.places.insert(key, (first, self.copies.len()));
        self.copies.extend(draw.bytes.iter().chain(indices).map(Cell::get));
        let at = |corner: usize| draw.get(draw.index(corner));
        if draw.shape == Shape::Sprites {
            let pairs = (0..draw.count / 2).map(|sprite| [0, 1].map(|end| at(2 * sprite + end)[0]));
            self.vertices.extend(pairs.flat_map(sprite));
        } else if draw.is_flat {
            for corners in triangles(draw).map(|corners| corners.map(at).map(morphing)) {
                self.vertices
                    .extend(corners.map(|it| Vertex { colours: corners[2].colours, ..it }));
            }
        } else {
            self.vertices.extend((0..draw.stored()).map(|index| morphing(draw.get(index))));
        }
        first
    }

    /// Sends the frame's indices, and the vertices that are new.
    pub(crate) fn upload(&mut self, context: &Context) {
        context.refill(&mut self.index_buffer, bytemuck::cast_slice(&self.indices));
        let all: &[u8] = bytemuck::cast_slice(&self.vertices);
        let mut start =
            std::mem::replace(&mut self.sent, self.vertices.len()) * size_of::<Vertex>();
        if all.len() as u64 > self.vertex_buffer.size() {
            context.refill(&mut self.vertex_buffer, all);
            start = 0;
        } else {
            context.queue.write_buffer(&self.vertex_buffer, start as u64, &all[start..]);
        }
        self.uploaded += (all.len() - start) as u64;
    }
}

/// Which of a draw's corners each of its triangles has.
fn triangles(draw: &Vertices<'_>) -> impl ExactSizeIterator<Item = [usize; 3]> + use<> {
    let shape = draw.shape;
    let count = match shape {
        Shape::Triangles => draw.count / 3,
        Shape::Strip | Shape::Fan => draw.count.saturating_sub(2),
        Shape::Points | Shape::Sprites => 0,
    };
    (0..count).map(move |index| match shape {
        Shape::Fan => [0, index + 1, index + 2],
        Shape::Strip => [index + index % 2, index + 1 - index % 2, index + 2],
        _ => [3 * index, 3 * index + 1, 3 * index + 2],
    })
}

fn morphing(targets: [replay::Vertex; 2]) -> Vertex {
    let (positions, colours) = (targets.map(|it| it.position), targets.map(|it| it.colour));
    Vertex { positions, uv: targets[0].uv, colours, corner: [0; 4] }
}

fn sprite(ends: [replay::Vertex; 2]) -> [Vertex; 4] {
    [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| Vertex {
        positions: ends.map(|it| it.position),
        uv: [ends[x].uv[0], ends[y].uv[1]],
        colours: [ends[1].colour; 2],
        corner: [x, y, 0, 0].map(|is_second| is_second as u8 * u8::MAX),
    })
}
