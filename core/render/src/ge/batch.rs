//! Sorts the faces that are in view by texture and by lightmap page, nearest first within each.

use bytemuck::{Pod, Zeroable};
use temblor_base::Vec3;
use temblor_formats::bsp::MAX_TEXTURES;

use super::command::{self, Primitive, vertex};
use super::guard::{Clipping, Guard, Outcode};
use super::list::List;
use crate::cook::{Surface, WorldVertex};
use crate::polygon::{Corner, Polygon};

const FIELDS: u32 = vertex::SHORT_TEXEL | vertex::SHORT_POSITION;
/// What the GE divides a 16-bit coordinate by.
pub(super) const SHORT_UNIT: f32 = 32_768.0;

/// One of the two sets of vertices that a face has.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    Textured,
    Lit,
}

/// A corner that clipping has moved, or its neighbour.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FloatVertex {
    pub(super) texel: [f32; 2],
    pub(super) position: Vec3,
}

impl FloatVertex {
    pub(super) const FIELDS: u32 = vertex::FLOAT_TEXEL | vertex::FLOAT_POSITION;
}

/// A face that is in view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Fan {
    /// Bytes into either set of the level's vertices. If it is clipped, the address of two sets of
    /// its own.
    vertices: u32,
    count: u16,
    is_clipped: u16,
    /// The next fan of its chain in each [`Pass`]. No chain leads back to fan 0, so that ends one.
    next: [u16; 2],
}

/// The fans that share a texture or a page.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    /// The material or the page.
    pub(super) key: u16,
    first: u16,
}

struct Chains<const KEYS: usize> {
    /// For each key, one more than its chain's last fan, or 0.
    ends: [u16; KEYS],
    begun: heapless::Vec<Chain, KEYS>,
}

impl<const KEYS: usize> Chains<KEYS> {
    const fn new() -> Self {
        Self { ends: [0; KEYS], begun: heapless::Vec::new() }
    }

    fn clear(&mut self) {
        while let Some(chain) = self.begun.pop() {
            self.ends[usize::from(chain.key)] = 0;
        }
    }

    #[inline(always)]
    fn append(&mut self, key: u16, fans: &mut [Fan], fan: u16, pass: Pass) {
        let end = core::mem::replace(&mut self.ends[usize::from(key)], fan + 1);
        match fans.get_mut(usize::from(end).wrapping_sub(1)) {
            Some(last) => last.next[pass as usize] = fan,
            None => self.begun.extend([Chain { key, first: fan }]),
        }
    }
}

/// The chains of a [`Batch`]. They outlast it, since emptying them costs far less than making them.
pub(super) struct BatchChains {
    materials: Chains<{ MAX_TEXTURES + 1 }>,
    /// Those of walls, and then those of liquids.
    pages: Chains<512>,
}

impl BatchChains {
    pub(super) const fn new() -> Self {
        Self { materials: Chains::new(), pages: Chains::new() }
    }
}

/// The faces to draw of one BSP file, in one space.
pub(super) struct Batch<'a> {
    fans: &'a mut [Fan],
    len: usize,
    /// How many of them outlast [`Batch::clear`].
    kept: usize,
    chains: &'a mut BatchChains,
}

/// A BSP file's vertices, and the guard band among them.
pub(super) struct Geometry<'a> {
    pub(super) sets: [&'a [WorldVertex]; 2],
    pub(super) guard: Guard,
    /// The length that 1 in a vertex's position stands for.
    pub(super) step: f32,
}

impl<'a> Batch<'a> {
    /// It must be cleared before its first use.
    pub(super) fn new(fans: &'a mut [Fan], chains: &'a mut BatchChains) -> Self {
        let mut batch = Self { fans, len: 0, kept: 0, chains };
        batch.clear();
        batch
    }

    /// Lets the chains that there are now be drawn later in the frame.
    pub(super) fn keep(&mut self) {
        self.kept = self.len;
    }

    pub(super) fn clear(&mut self) {
        self.len = self.kept;
        self.chains.materials.clear();
        self.chains.pages.clear();
    }

    pub(super) fn materials(&self) -> &[Chain] {
        &self.chains.materials.begun
    }

    pub(super) fn pages(&self) -> impl Iterator<Item = Chain> {
        self.chains.pages.begun.iter().copied().filter(|chain| chain.key < Surface::UNLIT.into())
    }

    /// The same for the liquids that have lightmaps.
    pub(super) fn liquid_pages(&self) -> impl Iterator<Item = Chain> {
        self.chains.pages.begun.iter().copied().filter(|chain| chain.key > Surface::UNLIT.into())
    }

    /// Adds a face that reaches into the view.
    #[inline(always)]
    pub(super) fn add(&mut self, list: &mut List<'_>, geometry: &Geometry<'_>, surface: &Surface) {
        let vertices = surface.first_vertex * size_of::<WorldVertex>() as u32;
        let is_safe = geometry.guard.holds_sphere(surface.centre, surface.radius);
        let (fans, index) = (&mut *self.fans, self.len);
        let Some(fan) = fans.get_mut(index) else {
            list.tally.overflows += 1;
            return;
        };
        *fan = Fan { vertices, count: surface.vertex_count.into(), is_clipped: 0, next: [0; 2] };
        if is_safe || geometry.guard_fan(list, surface, fan).is_some() {
            self.len = index + 1;
            self.chains.materials.append(surface.material, fans, index as u16, Pass::Textured);
            let page = u16::from_le_bytes([surface.page, surface.is_lit_liquid & 1]);
            self.chains.pages.append(page, fans, index as u16, Pass::Lit);
        }
    }

    /// Draws a chain that was made for `pass`, whose set of vertices the GE sees at `address`.
    pub(super) fn draw(&self, list: &mut List<'_>, chain: Chain, pass: Pass, address: u32) {
        let after = |fan: &Fan| {
            self.fans
                .get(usize::from(fan.next[pass as usize]))
                .filter(|_| fan.next[pass as usize] != 0)
        };
        let mut next = self.fans.get(usize::from(chain.first));
        while let Some(fan) = next {
            if fan.is_clipped != 0 {
                let count = usize::from(fan.count);
                let own = fan.vertices + (pass as usize * count * size_of::<FloatVertex>()) as u32;
                list.draw_at(Primitive::Fan, FloatVertex::FIELDS, own, count);
                next = after(fan);
                continue;
            }
            let whole = core::iter::from_fn(|| {
                let fan = next.filter(|fan| fan.is_clipped == 0)?;
                next = after(fan);
                Some((address + fan.vertices, fan.count.into()))
            });
            list.push([command::VERTEX_TYPE.with(FIELDS)]);
            list.draw_each(Primitive::Fan, size_of::<WorldVertex>() as u32, whole);
        }
    }
}

impl Geometry<'_> {
    /// Cuts a face down to what is inside the guard band, unless nothing of it is to be drawn.
    #[inline(never)]
    fn guard_fan(&self, list: &mut List<'_>, surface: &Surface, fan: &mut Fan) -> Option<()> {
        let [textured, lit] =
            self.sets.map(|set| &set[surface.first_vertex as usize..][..fan.count.into()]);
        let position =
            |vertex: &WorldVertex| Vec3::from(vertex.position.map(f32::from)) * self.step;
        match Outcode::clipping(textured.iter().map(|vertex| self.guard.beyond(position(vertex)))) {
            Clipping::Safe => return Some(()),
            Clipping::Unseen => return None,
            Clipping::Clip => {}
        }
        let mut polygon = Polygon::new();
        polygon.extend(textured.iter().zip(lit).map(|(textured, lit)| {
            let values = [textured.texel[0], textured.texel[1], lit.texel[0], lit.texel[1]];
            Corner {
                position: position(textured),
                values: values.map(|value| f32::from(value) * (1.0 / SHORT_UNIT)),
            }
        }));
        self.guard.clip(&mut polygon);
        let count = Some(polygon.len()).filter(|&count| count >= 3)?;
        let (vertices, address) = list.alloc::<FloatVertex>(2 * count)?;
        let (textured, lit) = vertices.split_at_mut(count);
        let scale = 1.0 / (self.step * SHORT_UNIT);
        for (&Corner { position, values: [s, t, u, v] }, (textured, lit)) in
            polygon.iter().zip(textured.iter_mut().zip(lit))
        {
            [*textured, *lit] =
                [[s, t], [u, v]].map(|texel| FloatVertex { texel, position: position * scale });
        }
        *fan = Fan { vertices: address, count: count as u16, is_clipped: 1, ..*fan };
        Some(())
    }
}
