//! Fog, and things that can be seen through. Both change what [`List::blend`] does, so that whatever
//! draws a solid thing in clear air needs to know of neither.

use temblor_base::{Vec3, math};
use temblor_protocol::{BlendMode, Blending};

use super::command;
use super::list::List;
use super::palettes::Gamma;
use super::state::WHITE;
use crate::atmosphere::Fog;

impl List<'_> {
    /// Puts all that follows in fog, or in none.
    pub(super) fn set_fog(&mut self, fog: Option<Fog>, gamma: &Gamma) {
        self.fog = fog.map(|fog| u32::from_le_bytes(gamma.apply(fog.colour, 0)));
        self.push([command::FOG.set(fog.is_some())]);
        if let Some(Fog { reach: [start, end], .. }) = fog {
            // The GE takes distances ahead to be negative, and the view's matrix does not.
            self.push([
                command::FOG_END.float(-end),
                command::FOG_SLOPE.float(1.0 / (start - end)),
            ]);
        }
    }

    /// The same for the sky, which is as hazy in one place as in another.
    pub(super) fn set_sky_fog(&mut self, fog: Option<Fog>, gamma: &Gamma) {
        const FAR: f32 = 1e6;
        let even = |fog: Fog| {
            let clarity = math::max(fog.sky_clarity, 1e-3);
            Fog { reach: [FAR - FAR / clarity, FAR], ..fog }
        };
        self.set_fog(fog.map(even), gamma);
    }

    /// Has what `draw` would make opaque be blended instead, and multiplied by `light`.
    pub(super) fn with_blend_mode(
        &mut self,
        blend_mode: BlendMode,
        light: Vec3,
        draw: impl FnOnce(&mut Self),
    ) {
        let [red, green, blue] = light
            .to_array()
            .map(|share| math::round(math::min(share, 1.0) * f32::from(blend_mode.opacity)) as u8);
        let kept = if blend_mode.blending == Blending::ADDED {
            WHITE
        } else {
            u32::from(!blend_mode.opacity) * 0x01_0101
        };
        self.push([command::BLEND_FIXED.with(u32::from_le_bytes([red, green, blue, 0]))]);
        self.veil = Some(kept);
        draw(self);
        self.veil = None;
        self.push([command::BLEND_FIXED.with(WHITE), command::BLEND_FIXED.nth(1).with(WHITE)]);
    }
}
