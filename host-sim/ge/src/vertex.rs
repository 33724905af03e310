//! Reading vertices from memory.

use bytemuck::cast;

use super::command;
use super::fault::Problem;
use super::memory::{Bytes, load};
use super::registers::Registers;
use super::texture::Packed;

/// A vertex, or one of its morph targets.
#[derive(Clone, Copy, Default)]
pub struct Vertex {
    /// Where it is.
    pub position: [f32; 3],
    /// Its texture coordinates.
    pub uv: [f32; 2],
    /// Its red, green, blue and alpha.
    pub colour: [u8; 4],
}

/// The format of a coordinate. Its value is its size in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Number {
    Byte = 1,
    Short = 2,
    Float = 4,
}

#[derive(Clone, Copy)]
enum Colour {
    Packed(Packed),
    Bytes,
}

/// Where a vertex's fields are, and in what formats.
pub(super) struct Layout {
    uv: Option<Number>,
    colour: Option<(Colour, usize)>,
    position: (Number, usize),
    /// The bytes of one morph target.
    target_len: usize,
    weights: [f32; 8],
    pub(super) morph_targets: usize,
    pub(super) align: u32,
    pub(super) is_indexed: bool,
    /// Whether positions are in pixels and coordinates in texels, to be used as they are.
    pub(super) is_through: bool,
}

impl Layout {
    pub(super) fn new(registers: &Registers) -> Result<Self, Problem> {
        let bits = registers.get(command::VERTEX_TYPE);
        let number = |shift: u32| {
            [None, Some(Number::Byte), Some(Number::Short), Some(Number::Float)]
                [(bits >> shift & 3) as usize]
        };
        let (uv, normal, position, weight, index) = [0, 5, 7, 9, 11].map(number).into();
        let colour = match bits >> 2 & 7 {
            0 => None,
            7 => Some(Colour::Bytes),
            format @ 4.. => Some(Colour::Packed(Packed::ALL[format as usize - 4])),
            _ => return Err(Problem::Unmodelled("a reserved format of vertex colour")),
        };
        let position = position.ok_or(Problem::Unmodelled("vertices without positions"))?;
        let (is_through, morph_targets) = (bits >> 23 != 0, (bits >> 18 & 7) as usize + 1);
        if weight.is_some() {
            return Err(Problem::Unmodelled("skinned vertices"));
        } else if index.is_some_and(|index| index != Number::Short) {
            return Err(Problem::Unmodelled("indices that are not 16-bit"));
        } else if is_through
            && (morph_targets > 1 || [uv, Some(position)].contains(&Some(Number::Byte)))
        {
            return Err(Problem::Unmodelled("morphing or 8-bit coordinates in through mode"));
        }

        let (mut len, mut align) = (0_usize, 1);
        let mut field = |size: usize, count: usize| {
            let offset = len.next_multiple_of(size);
            (len, align) = (offset + size * count, size.max(align));
            offset
        };
        uv.map(|uv| field(uv as usize, 2));
        let colour = colour
            .map(|colour| (colour, field(if matches!(colour, Colour::Bytes) { 4 } else { 2 }, 1)));
        normal.map(|normal| field(normal as usize, 3));
        let position = (position, field(position as usize, 3));

        let mut weights = [1.0; 8];
        if morph_targets > 1 {
            for (target, weight) in (0..).zip(&mut weights[..morph_targets]) {
                *weight = registers.float(command::MORPH_WEIGHT + target);
            }
        }
        Ok(Self {
            uv,
            colour,
            position,
            target_len: len.next_multiple_of(align),
            weights,
            morph_targets,
            align: align as u32,
            is_indexed: index.is_some(),
            is_through,
        })
    }

    pub(super) fn stride(&self) -> usize {
        self.target_len * self.morph_targets
    }

    pub(super) fn has_uv(&self) -> bool {
        self.uv.is_some()
    }

    pub(super) fn has_colour(&self) -> bool {
        self.colour.is_some()
    }

    /// The shares of what [`Layout::first_and_last`] gives.
    pub(super) fn first_weights(&self) -> [f32; 2] {
        if self.morph_targets == 1 { [1.0, 0.0] } else { [self.weights[0], self.weights[1]] }
    }

    /// Reads two of a vertex's morph targets.
    #[inline]
    pub(super) fn first_and_last(&self, bytes: &Bytes) -> [Vertex; 2] {
        let first = self.decode_target(bytes);
        match self.morph_targets - 1 {
            0 => [first; 2],
            last => [first, self.decode_target(&bytes[last * self.target_len..])],
        }
    }

    /// Reads the [`Layout::stride`] bytes of a vertex, and blends its morph targets.
    #[inline]
    pub(super) fn decode(&self, bytes: &Bytes) -> Vertex {
        if self.morph_targets == 1 {
            return self.decode_target(bytes);
        }
        let (mut position, mut uv, mut colour) = ([0.0; 3], [0.0; 2], [0.0; 4]);
        for (bytes, weight) in bytes.chunks_exact(self.target_len).zip(self.weights) {
            let target = self.decode_target(bytes);
            let add = |sums: &mut [f32], values: &[f32]| {
                sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
            };
            add(&mut position, &target.position);
            add(&mut uv, &target.uv);
            add(&mut colour, &target.colour.map(f32::from));
        }
        Vertex { position, uv, colour: colour.map(|channel| channel as u8) }
    }

    #[inline(always)]
    fn decode_target(&self, bytes: &Bytes) -> Vertex {
        let short_unit = if self.is_through { 1.0 } else { 1.0 / 32_768.0 };
        let (number, start) = self.position;
        let bytes_of = |values: [i8; 3]| values.map(|value| f32::from(value) / 128.0);
        Vertex {
            position: match number {
                Number::Byte => bytes_of(cast(load::<3>(bytes, start))),
                Number::Short => {
                    let [x, y, z]: [i16; 3] = cast(load::<6>(bytes, start));
                    let z = if self.is_through { f32::from(z as u16) } else { z.into() };
                    [x.into(), y.into(), z].map(|value: f32| value * short_unit)
                }
                Number::Float => cast(load::<12>(bytes, start)),
            },
            uv: match self.uv {
                None => [0.0; 2],
                Some(Number::Byte) => load(bytes, 0).map(|value| f32::from(value) / 128.0),
                Some(Number::Short) => cast::<_, [u16; 2]>(load::<4>(bytes, 0))
                    .map(|value| f32::from(value) * short_unit),
                Some(Number::Float) => cast(load::<8>(bytes, 0)),
            },
            colour: match self.colour {
                None => [0; 4],
                Some((Colour::Bytes, offset)) => load(bytes, offset),
                Some((Colour::Packed(format), offset)) => {
                    format.expand(u16::from_le_bytes(load(bytes, offset))).to_le_bytes()
                }
            },
        }
    }
}
