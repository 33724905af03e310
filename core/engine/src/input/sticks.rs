//! What the mouse and the sticks ask for.

use temblor_base::{Input, math};
use temblor_client::Steering;
use temblor_console::Variables;

use crate::Var;

/// The furthest from the middle that a stick is taken to rest.
const MAX_REST: f32 = 0.45;
/// A stick whose mean stays this close to one place for this long has no thumb on it.
const STILL: f32 = 0.05;
const STILL_MICROS: u32 = 3_000_000;
/// About how long that mean is taken over. A worn stick's readings jitter.
const MEAN_MICROS: f32 = 250_000.0;
/// A stick this close to where it rests is resting.
const SLOP: f32 = 0.1;

/// Where a stick rests. A worn one does so outside any dead zone that a sound one could bear.
///
/// Only that spot reads as the middle, so mistaking a steady thumb for it costs almost nothing.
#[derive(Clone, Copy)]
pub(crate) struct StickCalibration {
    spot: [f32; 2],
    is_unseen: bool,
    mean: [f32; 2],
    /// Where that has been lately, and for how long.
    held: [f32; 2],
    held_micros: u32,
}

impl StickCalibration {
    pub(crate) const UNKNOWN: Self =
        Self { spot: [0.0; 2], is_unseen: true, mean: [0.0; 2], held: [0.0; 2], held_micros: 0 };

    /// A tilt, or none if that is where the stick rests. It is first seen there.
    pub(crate) fn correct(&mut self, tilt: [f32; 2], micros: u32) -> [f32; 2] {
        let is_first = core::mem::take(&mut self.is_unseen);
        self.mean = if is_first || !are_within(tilt, self.mean, 2.0 * SLOP) {
            tilt
        } else {
            let share = math::min(micros as f32 / MEAN_MICROS, 1.0);
            [0, 1].map(|axis| self.mean[axis] + share * (tilt[axis] - self.mean[axis]))
        };
        if are_within(self.mean, self.held, STILL) {
            self.held_micros = self.held_micros.saturating_add(micros);
        } else {
            (self.held, self.held_micros) = (self.mean, 0);
        }
        let is_still = is_first || self.held_micros >= STILL_MICROS;
        if is_still && are_within(self.mean, [0.0; 2], MAX_REST) {
            self.spot = self.mean;
        }
        // Near the middle, the dead zone is the player's to choose.
        let is_worn = !are_within(self.spot, [0.0; 2], SLOP);
        if is_worn && are_within(tilt, self.spot, SLOP) { [0.0; 2] } else { tilt }
    }
}

fn are_within(a: [f32; 2], b: [f32; 2], reach: f32) -> bool {
    let [x, y] = [a[0] - b[0], a[1] - b[1]];
    x * x + y * y <= reach * reach
}

/// With two sticks the first moves, and alone it looks, unless `joy_swapmovelook` says otherwise.
pub(crate) fn steering(input: &Input, on_pad: bool, vars: &Variables) -> Steering {
    let (mut movement, mut look) =
        input.second_stick.map_or(([0.0; 2], input.stick), |second| (input.stick, second));
    if vars.is_on(temblor_ui::Var::JoySwapMoveLook) && !input.is_touch {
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
    fn a_stick_rests_where_it_is_first_seen_and_then_where_it_lies_for_three_seconds() {
        let mut rest = StickCalibration::UNKNOWN;
        let mut after = |tilt, seconds| (0..seconds).map(|_| rest.correct(tilt, 1_000_000)).last();
        assert_eq!(after([0.3, -0.2], 1), Some([0.0; 2]));
        assert_eq!(after([0.35, -0.25], 1), Some([0.0; 2]));
        assert_eq!(after([-0.4, 0.0], 3), Some([-0.4, 0.0]));
        assert_eq!(after([-0.4, 0.0], 1), Some([0.0; 2]));
        assert_eq!(after([0.3, -0.2], 1), Some([0.3, -0.2]));
        assert_eq!(after([0.5, 0.0], 60), Some([0.5, 0.0]));
    }

    #[test]
    fn a_stick_that_jitters_is_found_to_rest_and_one_that_a_thumb_sways_is_not() {
        let last_second = |size: f32, frames: u32| {
            let mut rest = StickCalibration::UNKNOWN;
            rest.correct([0.38, 0.0], 0);
            let tilts = (0..300).map(|frame| [size, -size][(frame / frames % 2) as usize] - 0.35);
            tilts.map(|x| rest.correct([x, 0.0], 16_667)).skip(240).all(|it| it == [0.0; 2])
        };
        assert!(last_second(0.02, 1) && last_second(0.02, 40) && last_second(0.04, 2));
        assert!(!last_second(0.06, 40));
    }

    #[test]
    fn half_of_the_live_travel_is_raised_to_the_exponent() {
        assert_eq!(
            [1.0, 2.0, 3.0].map(|exponent| shaped([0.625, 0.0], 0.25, exponent)[0]),
            [0.5, 0.25, 0.125]
        );
    }
}
