//! What the mouse and the sticks ask for.

use temblor_base::{Input, math};
use temblor_client::Steering;
use temblor_console::{Var, Variables};

/// With two sticks the first moves, and alone it looks, unless `joy_swapmovelook` says otherwise.
pub(crate) fn steering(input: &Input, on_pad: bool, vars: &Variables) -> Steering {
    let (mut movement, mut look) =
        input.second_stick.map_or(([0.0; 2], input.stick), |second| (input.stick, second));
    if vars.is_on(Var::JoySwapMoveLook) {
        (movement, look) = (look, movement);
    }
    let dead_zone = math::clamp(vars.number(Var::JoyDeadZone), 0.0, 0.9);
    let look = shaped(look, dead_zone, math::clamp(vars.number(Var::JoyExponent), 1.0, 3.0));
    let has_one_stick = on_pad && input.second_stick.is_none();
    Steering { mouse: input.mouse, walk: shaped(movement, dead_zone, 1.0), look, has_one_stick }
}

/// Takes a round dead zone off a tilt, and raises the rest to a power, for fine aim near the middle.
fn shaped([x, y]: [f32; 2], dead_zone: f32, exponent: f32) -> [f32; 2] {
    let length = math::sqrt(x * x + y * y);
    if !(length > dead_zone && length.is_finite()) {
        return [0.0; 2];
    }
    let part = math::min((length - dead_zone) / (1.0 - dead_zone), 1.0);
    // A blend of the whole powers on either side is near enough, and the same on every platform.
    let (lower, share) =
        if exponent < 2.0 { (part, exponent - 1.0) } else { (part * part, exponent - 2.0) };
    let scale = lower * (1.0 - share + share * part) / length;
    [x * scale, y * scale]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worn_stick_rests_and_a_full_tilt_is_still_full() {
        assert_eq!(shaped([0.15, -0.1], 0.25, 2.0), [0.0; 2]);
        assert_eq!(shaped([0.0, -1.0], 0.25, 2.0), [0.0, -1.0]);
        assert_eq!(shaped([f32::NAN, 0.0], 0.25, 2.0), [0.0; 2]);
    }

    #[test]
    fn half_of_the_live_travel_is_raised_to_the_exponent() {
        assert_eq!(
            [1.0, 2.0, 3.0].map(|exponent| shaped([0.625, 0.0], 0.25, exponent)[0]),
            [0.5, 0.25, 0.125]
        );
    }
}
