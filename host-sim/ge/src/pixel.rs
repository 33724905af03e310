//! What becomes of a coloured pixel: tests, fog, blending, dither and the write to VRAM.

use std::array::from_fn;
use std::cell::Cell;
use std::ops::Range;

use wide::{f32x8, i16x8, i32x8, u16x8};

use super::command;
use super::fault::Problem;
use super::memory::{Bytes, Memory, VRAM_ADDRESS, load};
use super::raster::Area;
use super::registers::Registers;

/// The red, green, blue and alpha of eight pixels, each from 0 to 255.
pub(super) type Rgba = [i16x8; 4];

const ZERO: i16x8 = i16x8::splat(0);
const ONE: i16x8 = i16x8::splat(1);
pub(super) const FULL: i16x8 = i16x8::splat(255);
/// Depths are kept with their top bit flipped, so that signed comparisons order them.
const DEPTH_BIAS: i16x8 = i16x8::splat(i16::MIN);
/// A buffer's stride is a multiple of this many pixels.
const STRIDE_STEP: usize = 64;

/// Rounds down to a channel's range.
#[inline(always)]
pub(super) fn narrow(values: f32x8) -> i16x8 {
    i16x8::from_i32x8_saturate(values.fast_trunc_int()).max(ZERO).min(FULL)
}

/// The high byte of each lane.
#[inline(always)]
pub(super) fn high_byte(values: i16x8) -> i16x8 {
    bytemuck::cast(bytemuck::cast::<_, u16x8>(values) >> 8_u32)
}

/// A test, as masks: whether equal values pass it, and whether lesser and greater ones do otherwise.
#[derive(Clone, Copy)]
struct Comparison([i16x8; 3]);

impl Comparison {
    fn new(code: u32) -> Self {
        // Which of less, equal and greater pass never, always, =, ≠, <, ≤, > and ≥.
        let passing = [0b000, 0b111, 0b010, 0b101, 0b001, 0b011, 0b100, 0b110][code as usize & 7];
        let [less, equal, greater] = from_fn(|outcome| i16x8::splat(-(passing >> outcome & 1)));
        Self([equal, less ^ equal, greater ^ equal])
    }

    #[inline(always)]
    fn passes(&self, new: i16x8, old: i16x8) -> i16x8 {
        let [equal, less, greater] = self.0;
        equal ^ ((new.simd_lt(old) & less) | (new.simd_gt(old) & greater))
    }
}

/// A colour or depth buffer of 16-bit pixels.
struct Buffer<'a> {
    address: u32,
    bytes: &'a Bytes,
    stride: u16,
}

impl<'a> Buffer<'a> {
    /// The buffer that a pair of commands describes, as far down as the scissor lets a draw go.
    fn new(
        what: &'static str,
        first: u8,
        registers: &Registers,
        memory: Memory<'a>,
        scissor: Area,
    ) -> Result<Self, Problem> {
        let address = VRAM_ADDRESS + registers.get(first);
        let stride = registers.get(first + 1) as usize & 0x7ff;
        if !stride.is_multiple_of(STRIDE_STEP) || scissor.right as usize >= stride {
            return Err(Problem::BadStride(what));
        }
        let bytes = memory.get(what, address, 2 * stride * (scissor.bottom as usize + 1), 16)?;
        Ok(Self { address, bytes, stride: stride as u16 })
    }

    /// Where a pixel's bytes are.
    #[inline(always)]
    fn place(&self, x: i32, y: i32) -> usize {
        2 * (y as u32 as usize * usize::from(self.stride) + x as u32 as usize)
    }

    /// Eight pixels. They may hang over the end of the buffer, but none that is live does.
    #[inline(always)]
    fn read(&self, place: usize) -> i16x8 {
        #[cold]
        fn padded(bytes: &Bytes, place: usize) -> i16x8 {
            let byte = |index: usize| bytes.get(place + index).map_or(0, Cell::get);
            bytemuck::cast::<[u8; 16], _>(from_fn(byte))
        }
        match self.bytes.get(place..place + 16) {
            Some(cells) => bytemuck::cast(load::<16>(cells, 0)),
            None => padded(self.bytes, place),
        }
    }

    /// Writes the bits that `mask` has set of what `change` makes of eight pixels.
    #[inline(always)]
    fn update(&self, place: usize, mask: i16x8, change: impl FnOnce(i16x8) -> i16x8) {
        #[inline(always)]
        fn store(cells: &Bytes, new: i16x8) {
            let new: [u8; 16] = bytemuck::cast(new);
            cells.iter().zip(new).for_each(|(cell, byte)| cell.set(byte));
        }
        #[cold]
        fn store_some(bytes: &Bytes, place: usize, new: i16x8) {
            store(&bytes[place..], new);
        }
        let old = self.read(place);
        let new = old ^ ((change(old) ^ old) & mask);
        match self.bytes.get(place..place + 16) {
            Some(cells) => store(cells, new),
            None => store_some(self.bytes, place, new),
        }
    }
}

struct Blend {
    /// The codes of the source's and the destination's factors, and their fixed colours.
    factors: [(u32, [u8; 3]); 2],
    equation: u32,
}

/// Each value stands for the middle of its step: (2a + 1)(2b + 1) / 1024.
#[inline(always)]
fn times(colour: &[i16x8; 3], factor: &[i16x8; 3]) -> [i16x8; 3] {
    let centred = |value: i16x8| -> i16x8 { (value << 4) + (ONE << 3) };
    from_fn(|channel| centred(colour[channel]).mul_keep_high(centred(factor[channel])))
}

impl Blend {
    /// One side's colour times its factor. A 565 buffer's alpha is zero.
    #[inline(always)]
    fn weigh(&self, side: usize, own: &[i16x8; 3], other: &[i16x8; 3], alpha: i16x8) -> [i16x8; 3] {
        let (code, fixed) = self.factors[side];
        let factor = match code {
            0 => *other,
            1 => from_fn(|channel| FULL - other[channel]),
            2 => [alpha; 3],
            3 => [FULL - alpha; 3],
            4 | 8 => [ZERO; 3],
            5 | 9 => [FULL; 3],
            6 => [alpha << 1; 3],
            7 => [(FULL - (alpha << 1_u32)).max(ZERO); 3],
            _ => from_fn(|channel| i16x8::splat(fixed[channel].into())),
        };
        times(own, &factor)
    }

    #[inline(always)]
    fn apply(&self, source: [i16x8; 3], alpha: i16x8, old: [i16x8; 3]) -> [i16x8; 3] {
        // A lightmap's pass, which has most of the pixels that are blended, adds the same twice.
        if let ([(0, _), (0, _)], 0) = (self.factors, self.equation) {
            return times(&source, &old).map(|part| part + part);
        }
        let (new_part, old_part) =
            (self.weigh(0, &source, &old, alpha), self.weigh(1, &old, &source, alpha));
        match self.equation {
            0 => from_fn(|channel| new_part[channel] + old_part[channel]),
            1 => from_fn(|channel| new_part[channel] - old_part[channel]),
            2 => from_fn(|channel| old_part[channel] - new_part[channel]),
            3 => from_fn(|channel| source[channel].min(old[channel])),
            4 => from_fn(|channel| source[channel].max(old[channel])),
            5 => from_fn(|channel| (source[channel] - old[channel]).abs()),
            _ => source,
        }
    }
}

/// The state of one draw's last stage.
pub(super) struct Pipeline<'a> {
    pub(super) scissor: Area,

    pub(super) is_clearing: bool,
    colour: Buffer<'a>,
    /// The bits of a pixel that are written.
    colour_mask: i16x8,
    depth: Option<(Buffer<'a>, Comparison)>,
    writes_depth: bool,
    depth_range: [i16x8; 2],
    /// The comparison, the reference and the mask.
    alpha_test: Option<(Comparison, i16x8, i16x8)>,
    fog: Option<[u8; 3]>,
    blend: Option<Blend>,
    /// Each row of the matrix, repeated so that a vector can start at any column.
    dither: [[i16; 12]; 4],
}

impl<'a> Pipeline<'a> {
    pub(super) fn new(
        registers: &Registers,
        memory: Memory<'a>,
        is_through: bool,
    ) -> Result<Self, Problem> {
        let [start, end, region] =
            [command::SCISSOR_START, command::SCISSOR_END, command::REGION_END]
                .map(|corner| registers.get(corner) as i32)
                .map(|corner| (corner & 0x3ff, corner >> 10 & 0x3ff));
        let (right, bottom) = (end.0.min(region.0), end.1.min(region.1));
        let scissor = Area { left: start.0, top: start.1, right, bottom };
        let buffer = |what, first| Buffer::new(what, first, registers, memory, scissor);

        let clear = registers.get(command::CLEAR_MODE);
        let is_clearing = clear & 1 != 0;
        let is_on = |switch| !is_clearing && registers.is_on(switch);
        let (comparison, writes_depth) = match (is_clearing, is_on(command::DEPTH_TESTING)) {
            (true, _) if clear & 0x400 != 0 => (Some(1), true),
            (_, true) => (
                Some(registers.get(command::DEPTH_TEST)),
                !registers.is_on(command::DEPTH_READ_ONLY),
            ),
            _ => (None, false),
        };
        let depth = match comparison {
            Some(code) => {
                Some((buffer("depth buffer", command::DEPTH_ADDRESS)?, Comparison::new(code)))
            }
            None => None,
        };
        let depth_range = match is_through {
            true => [0, 0xffff],
            false => [command::MIN_DEPTH, command::MAX_DEPTH].map(|limit| registers.get(limit)),
        };
        let colour = buffer("frame buffer", command::FRAME_ADDRESS)?;
        let kept = registers.bytes(command::COLOUR_MASK).map(|bits| i16x8::splat(bits.into()));
        let dither_row = |row: usize| {
            let nibbles = registers.get(command::DITHER_ROW + row as u8) as i16;
            from_fn(|column| (nibbles << (12 - 4 * (column % 4))) >> 12)
        };
        Ok(Self {
            scissor,
            is_clearing,
            colour,
            colour_mask: if is_clearing && clear & 0x100 == 0 { ZERO } else { !pack(kept) },
            depth,
            writes_depth,
            depth_range: depth_range.map(|limit| i16x8::splat(limit as i16) ^ DEPTH_BIAS),
            alpha_test: is_on(command::ALPHA_TESTING).then(|| {
                let [code, reference, mask] = registers.bytes(command::ALPHA_TEST);
                let [reference, mask] =
                    [reference & mask, mask].map(|byte| i16x8::splat(byte.into()));
                (Comparison::new(code.into()), reference, mask)
            }),
            fog: (!is_through && is_on(command::FOG)).then(|| registers.bytes(command::FOG_COLOUR)),
            blend: is_on(command::BLENDING).then(|| {
                let mode = registers.get(command::BLEND_MODE);
                let factors = [0, 1].map(|side| match mode >> (4 * side) & 15 {
                    code @ 10.. => (code, registers.bytes(command::BLEND_FIXED + side)),
                    code => (code, [0; 3]),
                });
                Blend { factors, equation: mode >> 8 & 7 }
            }),
            dither: if registers.is_on(command::DITHERING) {
                from_fn(dither_row)
            } else {
                [[0; 12]; 4]
            },
        })
    }

    /// The memory that the draw may write colour to.
    pub(super) fn colour_addresses(&self) -> Range<u32> {
        self.colour.address..self.colour.address + self.colour.bytes.len() as u32
    }

    /// The depths as [`Pipeline::write`] takes them, and which of the covered pixels pass.
    #[inline(always)]
    pub(super) fn test_depth(
        &self,
        x: i32,
        y: i32,
        depth: f32x8,
        covered: i16x8,
    ) -> (i16x8, i16x8) {
        let depth = i16x8::from_i32x8_saturate(depth.fast_trunc_int() - i32x8::splat(0x8000));
        let [least, greatest] = self.depth_range;
        let mut live = covered & !(depth.simd_lt(least) | depth.simd_gt(greatest));
        if let Some((buffer, comparison)) = &self.depth {
            live &= comparison.passes(depth, buffer.read(buffer.place(x, y)) ^ DEPTH_BIAS);
        }
        (depth, live)
    }

    #[inline(always)]
    pub(super) fn write(
        &self,
        x: i32,
        y: i32,
        depth: i16x8,
        [red, green, blue, alpha]: Rgba,
        clarity: impl FnOnce() -> f32x8,
        mut live: i16x8,
    ) {
        if let Some((comparison, reference, mask)) = &self.alpha_test {
            live &= comparison.passes(alpha & *mask, *reference);
        }
        if let Some((buffer, _)) = self.depth.as_ref().filter(|_| self.writes_depth) {
            buffer.update(buffer.place(x, y), live, |_| depth ^ DEPTH_BIAS);
        }
        if self.colour_mask == ZERO {
            return;
        }
        let mut colour = [red, green, blue];
        if let Some(fog) = self.fog {
            let clarity = narrow(clarity().fast_min(f32x8::ONE) * 256.0);
            colour = from_fn(|channel| {
                let fog = i16x8::splat(fog[channel].into());
                high_byte(colour[channel] * clarity + fog * (FULL - clarity) + FULL)
            });
        }
        self.colour.update(
            self.colour.place(x, y),
            live & self.colour_mask,
            #[inline(always)]
            |old| {
                if let Some(blend) = &self.blend {
                    colour = blend.apply(colour, alpha, unpack(old));
                }
                self.dithered(x, y, colour)
            },
        );
    }

    #[inline(always)]
    fn dithered(&self, x: i32, y: i32, colour: [i16x8; 3]) -> i16x8 {
        let dither = i16x8::from_slice_unaligned(&self.dither[y as usize % 4][x as usize % 4..]);
        pack(from_fn(|channel| (colour[channel] + dither).max(ZERO).min(FULL)))
    }

    /// Fills an area in clear mode, where a row is the same eight pixels over and over. Returns the
    /// number of pixels.
    pub(super) fn clear(&self, area: Area, colour: [u8; 4], depth: u16) -> u64 {
        let (width, rows) = ((area.right - area.left + 1).max(0) as usize, area.top..=area.bottom);
        for y in rows.clone().filter(|_| width > 0) {
            let (depth, live) = self.test_depth(area.left, y, f32x8::splat(depth.into()), !ZERO);
            let fill = |buffer: &Buffer<'_>, values, mask| {
                let start = buffer.place(area.left, y);
                let row = Buffer { bytes: &buffer.bytes[start..][..2 * width], ..*buffer };
                for place in (0..width.div_ceil(8)).map(|vector| 16 * vector) {
                    row.update(place, live & mask, |_| values);
                }
            };
            let colour = from_fn(|channel| i16x8::splat(colour[channel].into()));
            fill(&self.colour, self.dithered(area.left, y, colour), self.colour_mask);
            self.depth.iter().for_each(|(buffer, _)| fill(buffer, depth ^ DEPTH_BIAS, !ZERO));
        }
        (width * rows.count()) as u64
    }
}

#[inline(always)]
fn pack([red, green, blue]: [i16x8; 3]) -> i16x8 {
    (red >> 3) | ((green >> 2) << 5) | ((blue >> 3) << 11)
}

#[inline(always)]
fn unpack(pixels: i16x8) -> [i16x8; 3] {
    let widen = |shift: u32, bits: u32| {
        let channel = (pixels >> shift) & i16x8::splat((1 << bits) - 1);
        (channel << (8 - bits)) | (channel >> (2 * bits - 8))
    };
    [widen(0, 5), widen(5, 6), widen(11, 5)]
}
