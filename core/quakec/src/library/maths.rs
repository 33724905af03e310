//! Numbers, directions, and their text.

use temblor_base::{Angles, Vec3, math};

use crate::Vm;

/// The angle of a point in whole degrees, cut towards east, from 0 to 359.
fn whole_degrees(y: f32, x: f32) -> f32 {
    (math::atan2(y, x) as i32).rem_euclid(360) as f32
}

/// `vectoyaw`.
pub(super) fn yaw_of(direction: Vec3) -> f32 {
    let Vec3 { x, y, .. } = direction;
    if x == 0.0 && y == 0.0 { 0.0 } else { whole_degrees(y, x) }
}

/// `vectoangles`. Its pitch is a model's, so that up is positive.
pub(super) fn angles_of(direction: Vec3) -> Angles {
    let Vec3 { x, y, z } = direction;
    if x == 0.0 && y == 0.0 {
        return Angles::new(if z > 0.0 { 90.0 } else { 270.0 }, 0.0, 0.0);
    }
    Angles::new(whole_degrees(z, math::sqrt(x * x + y * y)), whole_degrees(y, x), 0.0)
}

/// `vectorvectors`: a direction, the level one to its right, and the one above both.
pub fn axes_along(forward: Vec3) -> [Vec3; 3] {
    let is_upright = forward.x == 0.0 && forward.y == 0.0;
    let right = if is_upright {
        Vec3::new(0.0, -1.0, 0.0)
    } else {
        Vec3::new(forward.y, -forward.x, 0.0).normalized()
    };
    [forward, right, right.cross(forward)]
}

/// `rint`. Halves go away from zero, and the result is never −0, which `if` would take for true.
pub(super) fn nearest_whole(number: f32) -> f32 {
    libm::roundf(number) + 0.0
}

/// `ftos`.
pub(super) fn number_to_text(vm: &mut Vm<'_>) {
    let number: f32 = vm.argument(0);
    let whole = number as i32;
    let text = if whole as f32 == number {
        vm.temporary_string(format_args!("{whole}"))
    } else {
        vm.temporary_string(format_args!("{number:5.1}"))
    };
    vm.set_result(text);
}

/// `vtos`.
pub(super) fn vector_to_text(vm: &mut Vm<'_>) {
    let Vec3 { x, y, z } = vm.argument(0);
    let text = vm.temporary_string(format_args!("'{x:5.1} {y:5.1} {z:5.1}'"));
    vm.set_result(text);
}

/// Those that later engines added, and that only give a number. Their angles are in radians.
pub(super) fn calculate(vm: &Vm<'_>, number: u32) -> Option<f32> {
    let [a, b, c]: [f32; 3] = [0, 1, 2].map(|index| vm.argument(index));
    let all = (1..vm.argument_count()).map(|index| vm.argument(index));
    Some(match number {
        60 => libm::sinf(a),
        61 => libm::cosf(a),
        62 => math::sqrt(a),
        94 => all.fold(a, math::min),
        95 => all.fold(a, math::max),
        96 => math::max(a, math::min(b, c)),
        97 => libm::powf(a, b),
        218 if b < 0.0 => (a as i32).unbounded_shr(-b as u32) as f32,
        218 => (a as i32).unbounded_shl(b as u32) as f32,
        245 if b == 0.0 => 0.0,
        245 => libm::fmodf(a, b) + 0.0,
        471 => libm::asinf(a),
        472 => libm::acosf(a),
        473 => libm::atanf(a),
        474 => libm::atan2f(a, b),
        475 => libm::tanf(a),
        532 if vm.argument_count() > 1 => libm::logf(a) / libm::logf(b),
        532 => libm::logf(a),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_eight_points_of_the_compass_come_out_whole() {
        let points = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
        for (eighth, [x, y]) in (0u8..).zip(points) {
            let direction = Vec3::new(x as f32, y as f32, 0.0) * 37.0;
            assert_eq!(yaw_of(direction), f32::from(eighth) * 45.0);
        }
    }

    #[test]
    fn angles_are_cut_to_whole_degrees() {
        // atan(3/4) is 36.87° and atan(12/5) is 67.38°.
        assert_eq!(angles_of(Vec3::new(4.0, 3.0, 12.0)), Angles::new(67.0, 36.0, 0.0));
        assert_eq!(angles_of(Vec3::new(4.0, -3.0, -12.0)), Angles::new(293.0, 324.0, 0.0));
        assert_eq!(angles_of(Vec3::ZERO), Angles::new(270.0, 0.0, 0.0));
    }

    #[test]
    fn halves_round_away_from_zero_and_zero_has_no_sign() {
        assert_eq!([2.5, -2.5, 0.49].map(nearest_whole), [3.0, -3.0, 0.0]);
        assert_eq!(nearest_whole(-0.25).to_bits(), 0);
    }
}
