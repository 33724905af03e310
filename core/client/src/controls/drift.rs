//! The view's habit of levelling itself, or of following a slope (`V_DriftPitch`).

use temblor_base::math;
use temblor_console::Variables;

use crate::Var;

#[derive(Clone, Copy)]
pub(super) enum PitchDrift {
    /// The pitch is the player's, who has been walking forwards for this many seconds.
    Held(f32),
    /// The pitch is heading for the ideal at this many degrees a second.
    Free(f32),
}

impl PitchDrift {
    pub(super) fn release(&mut self, vars: &Variables) {
        if let Self::Held(_) | Self::Free(0.0) = self {
            *self = Self::Free(vars.number(Var::VCenterSpeed));
        }
    }

    /// Forgets its speed or its wait, as when the player is in the air.
    pub(super) fn stall(&mut self) {
        let (Self::Held(count) | Self::Free(count)) = self;
        *count = 0.0;
    }

    /// The degrees by which the pitch moves in a tick, of the `error` that it has to make up.
    pub(super) fn step(
        &mut self,
        error: f32,
        walking: bool,
        seconds: f32,
        vars: &Variables,
    ) -> f32 {
        match self {
            Self::Held(walked) => {
                *walked = if walking { *walked + seconds } else { 0.0 };
                if *walked > vars.number(Var::VCenterMove) && vars.is_on(Var::LookSpring) {
                    self.release(vars);
                }
                0.0
            }
            Self::Free(speed) => {
                let reach = *speed * seconds;
                let arrives = error == 0.0 || reach > error.abs();
                *speed =
                    if arrives { 0.0 } else { *speed + seconds * vars.number(Var::VCenterSpeed) };
                math::clamp(error, -reach, reach)
            }
        }
    }
}
