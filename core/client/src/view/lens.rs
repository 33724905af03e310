//! The part of the screen that shows the world, and how much of the world that is.

use temblor_base::math;
use temblor_console::Variables;
use temblor_render::{GLYPH, Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

use crate::Var;

/// The height of the status bar, and of the inventory above it.
pub(crate) const BAR_HEIGHT: i16 = 24;
/// The limits of `viewsize`.
pub(crate) const VIEW_SIZES: [f32; 2] = [30.0, 120.0];

/// How many of the status bar and the inventory `viewsize` shows.
pub(crate) fn bars(vars: &Variables) -> i16 {
    let size = vars.number(Var::ViewSize);
    i16::from(size < 120.0) + i16::from(size < 110.0)
}

/// The pixels across a character of the status bar. At the most, the bar is as wide as the screen.
pub(crate) fn bar_zoom(vars: &Variables) -> i16 {
    math::round(math::clamp(vars.number(Var::HudScale), 1.0, 1.5) * f32::from(GLYPH)) as i16
}

/// `SCR_CalcRefdef`. The view goes on behind bars that can be seen through.
pub(super) fn viewport(vars: &Variables, has_bars: bool) -> Rect {
    let opaque = has_bars && vars.number(Var::ScrSbarAlpha) >= 1.0;
    let room =
        SCREEN_HEIGHT - if opaque { bars(vars) * BAR_HEIGHT * bar_zoom(vars) / GLYPH } else { 0 };
    let percent = math::round(math::clamp(vars.number(Var::ViewSize), VIEW_SIZES[0], 100.0));
    let [width, height] =
        [SCREEN_WIDTH, SCREEN_HEIGHT].map(|side| (i32::from(side) * percent / 100) as i16);
    let height = height.min(room);
    Rect::new((SCREEN_WIDTH - width) / 2, (room - height) / 2, width, height)
}

/// The tangents of half the view's angle, across and down. `wet_time` is the time, if the view
/// swells as it does in a liquid.
pub(super) fn tangents(vars: &Variables, viewport: Rect, wet_time: Option<f32>) -> [f32; 2] {
    /// How much wider the screen is than the 4:3 one for which `fov` was meant.
    const WIDENING: f32 = 0.75 * SCREEN_WIDTH as f32 / SCREEN_HEIGHT as f32;
    let (sin, cos) = math::sin_cos(math::clamp(vars.number(Var::Fov), 10.0, 170.0) * 0.5);
    let across = sin / cos * if vars.is_on(Var::FovAdapt) { WIDENING } else { 1.0 };
    let down = across * f32::from(viewport.height) / f32::from(viewport.width);
    match wet_time {
        Some(time) => {
            let swell = super::sine(time * 1.5) * 0.03;
            [across * (0.97 + swell), down * (1.03 - swell)]
        }
        None => [across, down],
    }
}
