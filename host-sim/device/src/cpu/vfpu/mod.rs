//! The vector unit's loads, stores, conversions and matrices. Times are those that
//! `pspdev/vfpu-docs` measured.

mod arithmetic;

use crate::memory::{Issue, Memory};
use crate::{Costs, Problem};

/// An instruction's cycles until the next can start, and until its result can be used.
type Time = (u64, u64);
/// Measured, each of them.
const MOVE: Time = (1, 3);
const ARITHMETIC: Time = (1, 5);
const TRANSFORM_LATENCY: u64 = 6;
const MATRIX_LATENCY: u64 = 2;

/// The registers of a vector, or of a matrix's vectors one after another.
type Places = Vec<usize>;

#[derive(Clone)]
pub(super) struct Vfpu {
    /// A register's number is 4 × its matrix + its column + 32 × its row.
    registers: [u32; 128],
    ready: [u64; 128],
    /// The cycle by which all that this instruction has read is ready.
    start: u64,
    /// What `vpfxs` and `vpfxt` have asked of the next instruction's operands.
    prefixes: [Option<u32>; 2],
}

/// The registers that a field names, with `len` of them along and `count` such vectors across.
fn places(field: u32, len: usize, count: usize) -> Places {
    let field = field as usize & 127;
    let (matrix, column, is_row) = (field & 28, field & 3, len > 1 && field & 32 != 0);
    let first = match len {
        1 => field >> 5,
        3 => field >> 6,
        _ => field >> 5 & 2,
    };
    let place = |index: usize| {
        let (across, along) = ((column + index / len) & 3, (first + index % len) & 3);
        matrix + if is_row { along + 32 * across } else { across + 32 * along }
    };
    (0..len * count).map(place).collect()
}

fn dot(a: &[f32], b: &[f32]) -> u32 {
    let sum: f64 = a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum();
    (sum as f32).to_bits()
}

impl Vfpu {
    /// A new thread's registers hold NaNs.
    pub(super) fn new() -> Self {
        Self { registers: [0x7f80_0001; 128], ready: [0; 128], start: 0, prefixes: [None; 2] }
    }

    fn read(&mut self, places: Places) -> Vec<u32> {
        self.start = places.iter().fold(self.start, |start, &place| start.max(self.ready[place]));
        places.into_iter().map(|place| self.registers[place]).collect()
    }

    fn floats(&mut self, places: Places) -> Vec<f32> {
        self.read(places).into_iter().map(f32::from_bits).collect()
    }

    /// Runs an instruction, which may take a general register's value and give one.
    #[inline(never)]
    pub(super) fn run(
        &mut self,
        word: u32,
        general: u32,
        memory: &mut Memory,
        Issue { pc, cycle }: Issue<'_>,
        costs: &Costs,
    ) -> Result<u32, Problem> {
        self.start = *cycle;
        let (mut result, address) = (0, general.wrapping_add(word as i16 as u32 & !3));
        let single = || places(word >> 16 & 31 | (word & 3) << 5, 1, 1);
        let quad = || places(word >> 16 & 31 | (word & 1) << 5, 4, 1);
        let (to, values, time) = match word >> 26 {
            18 if word >> 21 & 31 == 7 && word & 128 == 0 => {
                (places(word, 1, 1), vec![general], MOVE)
            }
            18 if word >> 21 & 31 == 3 && word & 128 == 0 => {
                result = self.read(places(word, 1, 1))[0];
                (vec![], vec![], MOVE)
            }
            50 => {
                let bytes = memory.load(address, Issue { pc, cycle: &mut self.start })?;
                (single(), vec![u32::from_le_bytes(bytes)], MOVE)
            }
            // `lvl.q` and `lvr.q` take the words up to the address, or from it on.
            53 => {
                let bytes =
                    memory.load::<16>(address & !15, Issue { pc, cycle: &mut self.start })?;
                let (words, at) = (bytemuck::cast::<_, [u32; 4]>(bytes), address as usize / 4 % 4);
                match word & 2 {
                    0 => (quad()[3 - at..].into(), words[..=at].into(), MOVE),
                    _ => (quad(), words[at..].into(), MOVE),
                }
            }
            54 => {
                let bytes = memory.load::<16>(address, Issue { pc, cycle: &mut self.start })?;
                (quad(), bytemuck::cast::<_, [u32; 4]>(bytes).into(), MOVE)
            }
            58 => {
                let value = self.read(single())[0];
                *memory.store(address, Issue { pc, cycle: &mut self.start })? = value.to_le_bytes();
                (vec![], vec![], MOVE)
            }
            // `svl.q` and `svr.q`
            61 => {
                let (values, at) = (self.read(quad()), address as usize / 4 % 4);
                let (first, values) =
                    if word & 2 == 0 { (0, &values[3 - at..]) } else { (at, &values[..4 - at]) };
                let line =
                    memory.store::<16>(address & !15, Issue { pc, cycle: &mut self.start })?;
                line[4 * first..][..4 * values.len()].copy_from_slice(bytemuck::cast_slice(values));
                (vec![], vec![], MOVE)
            }
            62 => {
                let values = self.read(quad());
                let place = memory.store::<16>(address, Issue { pc, cycle: &mut self.start })?;
                place.copy_from_slice(bytemuck::cast_slice(&values));
                (vec![], vec![], MOVE)
            }
            55 if word >> 24 & 3 < 2 => {
                self.prefixes[word as usize >> 24 & 1] = Some(word);
                return Ok(0);
            }
            // `viim` and `vfim`
            55 if word >> 23 & 7 == 6 => {
                (places(word >> 16, 1, 1), vec![f32::from(word as i16).to_bits()], MOVE)
            }
            55 if word >> 23 & 7 == 7 => (places(word >> 16, 1, 1), vec![widen(word)], MOVE),
            code => {
                let done = match code {
                    52 => self.convert(word),
                    60 => self.matrix(word),
                    _ => None,
                };
                done.or_else(|| self.calculate(word)).ok_or(Problem::UnmodelledInstruction(word))?
            }
        };
        // Only arithmetic uses up a prefix here, but loads, stores and transfers leave it be.
        if self.prefixes != [None; 2] && matches!(word >> 26, 24 | 25 | 52 | 55 | 60) {
            return Err(Problem::UnmodelledInstruction(word));
        }
        let (cycles, latency) = if costs.has_vfpu_latencies { time } else { (2, 0) };
        for (place, value) in to.into_iter().zip(values) {
            (self.registers[place], self.ready[place]) = (value, self.start + latency);
        }
        // The interpreter adds the cycle that every instruction takes.
        *cycle = self.start + cycles - 1;
        Ok(result)
    }

    fn convert(&mut self, word: u32) -> Option<(Places, Vec<u32>, Time)> {
        let from = self.read(places(word >> 8, len_of(word), 1));
        let each = |convert: &dyn Fn(u32) -> u32| from.iter().map(|&it| convert(it)).collect();
        let unpack = |bits: u32, convert: fn(u32) -> u32| {
            let parts = |&packed: &u32| (1..=32 / bits).map(move |at| packed << (32 - at * bits));
            let parts = from.iter().flat_map(parts).take(4);
            parts.map(|top| convert(top & !(u32::MAX >> bits))).collect()
        };
        let pack = |bits: usize, convert: fn(u32) -> u32| {
            let join = |packed: u32, &part: &u32| packed << bits | convert(part) >> (32 - bits);
            from.chunks(32 / bits).map(|parts| parts.iter().rev().fold(0, join)).collect()
        };
        let unsigned = |part: u32| ((part as i32).max(0) as u32) << 1;
        let scale = f64::from(1u32 << (word >> 16 & 31));
        let to_integer = |round: fn(f64) -> f64| {
            each(&|bits| match f64::from(f32::from_bits(bits)) * scale {
                scaled if scaled.is_nan() => i32::MAX as u32,
                scaled => round(scaled) as i32 as u32,
            })
        };
        let (values, time): (Vec<u32>, _) = match (word >> 21 & 31, word >> 16 & 31) {
            (0, 0) => (each(&|bits| bits), MOVE),
            (0, 6) => (each(&|_| 0), MOVE),
            (1, 18) => (pack(16, narrow), ARITHMETIC),
            (1, 19) => (unpack(16, |top| widen(top >> 16)), ARITHMETIC),
            (1, 24) => (unpack(8, |top| ((top >> 24) * 0x0101_0101) >> 1), MOVE),
            (1, 25) => (unpack(8, |top| top), MOVE),
            (1, 26) => (unpack(16, |top| top >> 1), MOVE),
            (1, 27) => (unpack(16, |top| top), MOVE),
            (1, 28) => (pack(8, unsigned), MOVE),
            (1, 29) => (pack(8, |part| part), MOVE),
            (1, 30) => (pack(16, unsigned), MOVE),
            (1, 31) => (pack(16, |part| part), MOVE),
            (16, _) => (to_integer(f64::round_ties_even), ARITHMETIC),
            (17, _) => (to_integer(f64::trunc), ARITHMETIC),
            (18, _) => (to_integer(f64::ceil), ARITHMETIC),
            (19, _) => (to_integer(f64::floor), ARITHMETIC),
            (20, _) => (each(&|bits| (bits as i32 as f32 / scale as f32).to_bits()), ARITHMETIC),
            _ => return None,
        };
        Some((places(word, values.len(), 1), values, time))
    }

    fn matrix(&mut self, word: u32) -> Option<(Places, Vec<u32>, Time)> {
        let (len, s, t) = (len_of(word), word >> 8, word >> 16);
        let square = |field| places(field, len, len);
        let filled = |value: &dyn Fn(usize) -> bool| {
            (0..len * len).map(|index| f32::from(value(index)).to_bits()).collect()
        };
        let cycles = len as u64;
        let (values, time) = match (word >> 23 & 7, word >> 21 & 3, t & 31) {
            (0, ..) => {
                let (s, t) = (self.floats(square(s)), self.floats(square(t)));
                let products = t.chunks(len).flat_map(|t| s.chunks(len).map(|s| dot(s, t)));
                (products.collect(), (cycles * cycles, cycles * cycles + TRANSFORM_LATENCY))
            }
            (side @ 1..=3, ..) => {
                let side = side as usize + 1;
                let (matrix, mut vector) =
                    (self.floats(places(s, side, side)), self.floats(places(t, len, 1)));
                // The homogeneous form has a vector that is one short.
                vector.resize(side, 1.0);
                let values = matrix.chunks(side).map(|row| dot(row, &vector)).collect();
                let time = (side as u64, side as u64 + TRANSFORM_LATENCY);
                return Some((places(word, side, 1), values, time));
            }
            (4, ..) => {
                let scale = self.floats(places(t, 1, 1))[0];
                let scaled = self.floats(square(s)).into_iter().map(|it| (it * scale).to_bits());
                (scaled.collect(), (cycles, cycles + ARITHMETIC.1))
            }
            (7, 0, operation @ (0 | 3 | 6 | 7)) => {
                let values = match operation {
                    0 => self.read(square(s)),
                    3 => filled(&|index| index % (len + 1) == 0),
                    _ => filled(&|_| operation == 7),
                };
                (values, (cycles, cycles + MATRIX_LATENCY))
            }
            _ => return None,
        };
        Some((square(word), values, time))
    }
}

fn len_of(word: u32) -> usize {
    1 + (word >> 7 & 1 | word >> 14 & 2) as usize
}

/// The single that the low 16 bits stand for as a half. It has no subnormals.
fn widen(half: u32) -> u32 {
    let (sign, exponent, fraction) = ((half & 0x8000) << 16, half >> 10 & 31, half & 0x3ff);
    sign | match exponent {
        0 => 0,
        31 => 0x7f80_0000 | fraction,
        _ => (exponent + 112) << 23 | fraction << 13,
    }
}

/// A single as a half, in the top 16 bits. The fraction is cut off.
fn narrow(single: u32) -> u32 {
    let (exponent, fraction) = (single >> 23 & 255, single & 0x7f_ffff);
    let half = match exponent {
        ..=112 => 0,
        113..=142 => (exponent - 112) << 10 | fraction >> 13,
        255 => 0x7c00 | fraction & 0x3ff,
        _ => 0x7c00,
    };
    single & 1 << 31 | half << 16
}
