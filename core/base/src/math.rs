//! Scalar maths that is quick on the PSP and gives the same bits everywhere.
//!
//! `f32::min`, `f32::max` and `%` become calls into the platform's library, so `core` uses these
//! instead. The same goes for `libm::sinf`, which works in `f64` and takes 6 µs on the PSP.

/// Adding this leaves a float's nearest integer in the low bits of its mantissa.
const ROUNDER: f32 = 12_582_912.0;

/// The smaller of two numbers; `b` if either is NaN.
#[inline]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger of two numbers; `b` if either is NaN.
#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `value` held between `low` and `high`; `low` if it is NaN.
#[inline]
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// The correctly rounded square root.
#[inline]
pub fn sqrt(value: f32) -> f32 {
    // The FPU's own takes a third of the time, but stable Rust has it only in `std`.
    #[cfg(target_os = "psp")]
    return core::f32::math::sqrt(value);
    #[cfg(not(target_os = "psp"))]
    libm::sqrtf(value)
}

/// The nearest integer, ties to even, without the cost of a saturating cast. Beyond ±2²² the
/// result is arbitrary.
#[inline]
pub fn round(value: f32) -> i32 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// The sine and cosine of an angle in degrees, within 2·10⁻⁷, and exact at the right angles.
pub fn sin_cos(degrees: f32) -> (f32, f32) {
    // Most things neither pitch nor roll.
    if degrees.to_bits() == 0 {
        return (0.0, 1.0);
    }
    let degrees = if degrees.abs() < 1e6 { degrees } else { libm::fmodf(degrees, 360.0) };
    let quarter = round(degrees * (1.0 / 90.0));
    let x = (degrees - quarter as f32 * 90.0).to_radians();
    let x2 = x * x;
    // Taylor series, which within an eighth of a turn have converged by these terms.
    let sin = x + x * x2 * (-1.0 / 6.0 + x2 * (1.0 / 120.0 + x2 * (x2 / 362_880.0 - 1.0 / 5040.0)));
    let cos = 1.0 + x2 * (-0.5 + x2 * (1.0 / 24.0 + x2 * (x2 / 40_320.0 - 1.0 / 720.0)));
    match quarter & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// The angle of the point (`x`, `y`) in degrees, from −180 to 180.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x).to_degrees()
}

/// The same direction as `degrees`, from −180 to 180.
#[inline]
pub fn wrap_degrees(degrees: f32) -> f32 {
    degrees - round(degrees * (1.0 / 360.0)) as f32 * 360.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_and_cosine_agree_with_double_precision() {
        for step in -20_000..20_000 {
            let degrees = step as f32 * 0.037;
            let (sin, cos) = sin_cos(degrees);
            let radians = f64::from(degrees).to_radians();
            assert!((f64::from(sin) - libm::sin(radians)).abs() < 2e-7, "sin {degrees}");
            assert!((f64::from(cos) - libm::cos(radians)).abs() < 2e-7, "cos {degrees}");
        }
    }

    #[test]
    fn right_angles_are_exact() {
        assert_eq!(sin_cos(90.0), (1.0, 0.0));
        assert_eq!(sin_cos(-180.0), (0.0, -1.0));
        assert_eq!(sin_cos(3_600_270.0), (-1.0, 0.0));
    }

    #[test]
    fn rounding_goes_to_the_nearest_integer() {
        assert_eq!([-2.6, -0.4, 0.5, 1.5, 4000.7].map(round), [-3, 0, 0, 2, 4001]);
    }

    #[test]
    fn angles_wrap_to_half_a_turn_each_way() {
        assert_eq!([350.0, -190.0, 725.0].map(wrap_degrees), [-10.0, 170.0, 5.0]);
    }
}
