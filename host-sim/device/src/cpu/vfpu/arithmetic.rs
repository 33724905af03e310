//! The vector unit's arithmetic, as far as pspsdk's matrix library and a C engine's clipper use it.
//! Reciprocals and sines are exact here, and differ from a device's in their last bits.

use std::f32::consts::FRAC_2_PI;
use std::f64::consts::FRAC_PI_2;

use super::{ARITHMETIC, MOVE, Places, Time, Vfpu, dot, len_of, places};
use crate::cpu::fpu::canonical;

/// Measured, each of them.
const DOT: Time = (1, 7);
const ROTATION: Time = (2, 8);
const DIVISION_CYCLES: u64 = 14;
const DIVISION_LATENCY: u64 = 3;
const RECIPROCAL_LATENCY: u64 = 6;

/// What a prefix can put in an element's place.
const CONSTANTS: [f32; 8] = [0.0, 1.0, 2.0, 0.5, 3.0, 1.0 / 3.0, 0.25, 1.0 / 6.0];

impl Vfpu {
    /// The first or the second operand, as its prefix has it.
    fn operand(&mut self, which: usize, word: u32, len: usize) -> Option<Vec<f32>> {
        let values = self.floats(places(word >> (8 + 8 * which), len, 1));
        let Some(prefix) = self.prefixes[which].take() else { return Some(values) };
        let element = |lane: usize| {
            let source = prefix as usize >> (2 * lane) & 3;
            let [is_absolute, is_constant, is_negated] =
                [8, 12, 16].map(|field| prefix >> (field + lane) & 1 != 0);
            let value = match (is_constant, is_absolute) {
                (true, _) => CONSTANTS[source + 4 * usize::from(is_absolute)],
                (false, true) => values.get(source)?.abs(),
                (false, false) => *values.get(source)?,
            };
            Some(if is_negated { -value } else { value })
        };
        (0..len).map(element).collect()
    }

    fn pairwise(&mut self, word: u32, operation: fn(f32, f32) -> f32) -> Option<Vec<f32>> {
        let (s, t) = (self.operand(0, word, len_of(word))?, self.operand(1, word, len_of(word))?);
        Some(s.into_iter().zip(t).map(|(s, t)| operation(s, t)).collect())
    }

    pub(super) fn calculate(&mut self, word: u32) -> Option<(Places, Vec<u32>, Time)> {
        let (len, count) = (len_of(word), len_of(word) as u64);
        let (values, time) = match (word >> 26, word >> 23 & 7, word >> 16 & 127) {
            (24, 0, _) => (self.pairwise(word, |s, t| s + t)?, ARITHMETIC),
            (24, 1, _) => (self.pairwise(word, |s, t| s - t)?, ARITHMETIC),
            (24, 7, _) => {
                let cycles = DIVISION_CYCLES * count;
                (self.pairwise(word, |s, t| s / t)?, (cycles, cycles + DIVISION_LATENCY))
            }
            (25, 0, _) => (self.pairwise(word, |s, t| s * t)?, ARITHMETIC),
            (25, 1, _) => {
                let sum = dot(&self.operand(0, word, len)?, &self.operand(1, word, len)?);
                (vec![f32::from_bits(sum)], DOT)
            }
            // `vscl`
            (25, 2, _) => {
                let (vector, scale) = (self.operand(0, word, len)?, self.operand(1, word, 1)?[0]);
                (vector.into_iter().map(|it| it * scale).collect(), ARITHMETIC)
            }
            // `vone`, `vrcp`, and `vcst` for the constant that turns radians into its angles.
            (52, 0, 7) => (vec![1.0; len], MOVE),
            (52, 0, 16) => {
                let values = self.operand(0, word, len)?.into_iter().map(f32::recip);
                (values.collect(), (count, count + RECIPROCAL_LATENCY))
            }
            (52, 0, 101) => (vec![FRAC_2_PI; len], MOVE),
            (60, 7, pattern @ 32..64) => {
                (rotation(self.floats(places(word >> 8, 1, 1))[0], pattern, len), ROTATION)
            }
            _ => return None,
        };
        Some((places(word, values.len(), 1), values.into_iter().map(canonical).collect(), time))
    }
}

/// `vrot`: a row of a rotation by so many right angles. The pattern has the places of the cosine and
/// the sine, and the sine's sign. If the places are the same, the sine has all the others.
fn rotation(angle: f32, pattern: u32, len: usize) -> Vec<f32> {
    let (sine, cosine) = (f64::from(angle) * FRAC_PI_2).sin_cos();
    let sine = if pattern & 16 == 0 { sine } else { -sine };
    let (cosine_at, sine_at) = (pattern as usize & 3, pattern as usize >> 2 & 3);
    let element = |lane| match lane {
        _ if lane == cosine_at => cosine as f32,
        _ if lane == sine_at || sine_at == cosine_at => sine as f32,
        _ => 0.0,
    };
    (0..len).map(element).collect()
}
