//! Filling in what lies between two ticks, or between two of a model's frames.

use temblor_base::{Angles, Vec3, math};
use temblor_render::Entity;

/// The seconds between a monster's steps, and between a model's frames.
pub(crate) const THINK_INTERVAL: f32 = 0.1;

/// The orientation `fraction` of the way to `to`, the short way round.
pub(crate) fn turn(from: Angles, to: Angles, fraction: f32) -> Angles {
    let remaining = (Vec3::from(to) - from.into()).map(math::wrap_degrees) * (1.0 - fraction);
    (Vec3::from(to) - remaining).into()
}

/// How far something that began at `start` and takes a [`THINK_INTERVAL`] has got, from 0 to 1.
#[inline]
pub(crate) fn progress(start: f32, time: f32) -> f32 {
    math::clamp((time - start) * (1.0 / THINK_INTERVAL), 0.0, 1.0)
}

/// A model's frame, and the one that it is leaving.
#[derive(Clone, Copy)]
pub(crate) struct Animation {
    frame: u16,
    previous: u16,
    /// Whether the next change is to be sudden.
    cut_next: bool,
    changed_at: f32,
}

impl Animation {
    pub(crate) const fn still(frame: u16) -> Self {
        Self { frame, previous: frame, cut_next: false, changed_at: 0.0 }
    }

    #[inline]
    pub(crate) fn show(&mut self, frame: u16, time: f32) {
        if frame != self.frame {
            let previous = if self.cut_next { frame } else { self.frame };
            *self = Self { frame, previous, cut_next: false, changed_at: time };
        }
    }

    /// Makes this change and the next sudden. Models keep their muzzle flash hidden far from the
    /// muzzle, and it must not be seen to fly there and back.
    pub(crate) fn flash(&mut self) {
        (self.previous, self.cut_next) = (self.frame, true);
    }

    #[inline]
    pub(crate) fn pose(&mut self, entity: &mut Entity, time: f32, blends: bool) {
        if self.previous != self.frame {
            entity.blend = if blends { progress(self.changed_at, time) } else { 1.0 };
            if entity.blend == 1.0 {
                self.previous = self.frame;
            }
        }
        (entity.frame, entity.previous_frame) = (self.frame, self.previous);
    }
}
