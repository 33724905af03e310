//! The FPU's rounding, flags and traps.

use crate::Problem;

/// What `fcr0` says.
const IMPLEMENTATION: u32 = 0x3351;

/// The exceptions, as bits of each of the three fields below.
const INEXACT: u32 = 1;
const UNDERFLOW: u32 = 2;
const OVERFLOW: u32 = 4;
const DIVISION_BY_ZERO: u32 = 8;
const INVALID: u32 = 16;

/// The fields of `fcr31`.
const ROUNDING: u32 = 3;
const FLAGS_AT: u32 = 2;
const ENABLES_AT: u32 = 7;
const CAUSES_AT: u32 = 12;
const CONDITION_AT: u32 = 23;
const FLUSHES_TO_ZERO: u32 = 1 << 24;
const WRITABLE: u32 = FLUSHES_TO_ZERO | 0x3_ffff;

/// The rounding modes.
const NEAREST: u32 = 0;
const TOWARDS_ZERO: u32 = 1;
const UPWARDS: u32 = 2;

/// A result's bits, with one NaN for every host.
#[inline(always)]
pub(super) fn canonical(result: f32) -> u32 {
    if result.is_nan() { 0x7fc0_0000 } else { result.to_bits() }
}

/// `fcr31`, apart from its condition bit.
#[derive(Clone, Copy)]
pub(super) struct Fpu(u32);

impl Fpu {
    /// A new thread has three of the traps on.
    pub(super) fn new() -> Self {
        Self((OVERFLOW | DIVISION_BY_ZERO | INVALID) << ENABLES_AT)
    }

    /// Whether results are those of the host's arithmetic, and nothing traps.
    pub(super) fn is_plain(self) -> bool {
        self.0 & (ROUNDING | 31 << ENABLES_AT | FLUSHES_TO_ZERO) == 0
    }

    pub(super) fn read_control(self, register: u32, condition: u32) -> u32 {
        match register {
            0 => IMPLEMENTATION,
            31 => self.0 | condition << CONDITION_AT,
            _ => 0,
        }
    }

    /// Gives the new condition bit.
    pub(super) fn write_control(&mut self, value: u32) -> u32 {
        self.0 = value & WRITABLE;
        value >> CONDITION_AT & 1
    }

    fn raise(&mut self, causes: u32) -> Result<(), Problem> {
        self.0 = self.0 & !(63 << CAUSES_AT) | causes << CAUSES_AT | causes << FLAGS_AT;
        if self.0 >> ENABLES_AT & causes == 0 { Ok(()) } else { Err(Problem::FloatTrap) }
    }

    /// Rounds a result that was worked out in double precision. That is exact for a product, and
    /// shows on which side of a single a quotient or a root lies. A sum of two numbers more than
    /// 2²⁹ apart in size is taken for exact.
    #[inline(never)]
    pub(super) fn round(&mut self, wide: f64, operands: [f32; 2]) -> Result<u32, Problem> {
        let nearest = wide as f32;
        let (is_above, is_below) = (f64::from(nearest) > wide, f64::from(nearest) < wide);
        let goes_up = match self.0 & ROUNDING {
            NEAREST => is_above,
            TOWARDS_ZERO => wide < 0.0,
            mode => mode == UPWARDS,
        };
        let mut result = match goes_up {
            true if is_below => nearest.next_up(),
            false if is_above => nearest.next_down(),
            _ => nearest,
        };
        if result.is_subnormal() && self.0 & FLUSHES_TO_ZERO != 0 {
            result = 0.0_f32.copysign(result);
        }
        self.raise(if wide.is_nan() {
            INVALID
        } else if wide.is_infinite() && operands.iter().all(|operand| operand.is_finite()) {
            DIVISION_BY_ZERO
        } else if f64::from(result) == wide {
            0
        } else if nearest.is_infinite() {
            OVERFLOW | INEXACT
        } else if result.is_normal() {
            INEXACT
        } else {
            UNDERFLOW | INEXACT
        })?;
        Ok(canonical(result))
    }

    pub(super) fn square_root(&mut self, number: f32) -> Result<u32, Problem> {
        self.round(f64::from(number).sqrt(), [number; 2])
    }

    /// Mode 4 is the thread's own. What is too big becomes the biggest, and so does a NaN.
    pub(super) fn convert_to_word(&mut self, number: f32, mode: u32) -> Result<u32, Problem> {
        let word = match if mode == 4 { self.0 & ROUNDING } else { mode } {
            _ if number.is_nan() => i32::MAX,
            NEAREST => number.round_ties_even() as i32,
            TOWARDS_ZERO => number as i32,
            UPWARDS => number.ceil() as i32,
            _ => number.floor() as i32,
        };
        let fits = (i32::MIN as f32..i32::MAX as f32).contains(&number);
        self.raise(if fits { u32::from(word as f32 != number) * INEXACT } else { INVALID })?;
        Ok(word as u32)
    }

    /// A condition's bits stand for unordered, equal and less, and then for a NaN being invalid.
    #[inline(always)]
    pub(super) fn compare(&mut self, [a, b]: [f32; 2], condition: u32) -> Result<u32, Problem> {
        let is_unordered = a.is_nan() || b.is_nan();
        if is_unordered && condition & 8 != 0 {
            self.raise(INVALID)?;
        }
        let relation = u32::from(is_unordered) | u32::from(a == b) << 1 | u32::from(a < b) << 2;
        Ok((relation & condition != 0).into())
    }
}
