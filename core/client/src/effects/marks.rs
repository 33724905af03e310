//! The impacts that are to leave decals. The renderer finds the surfaces, and keeps what it lays.

use temblor_base::Vec3;
use temblor_render::{Mark, Stain};

/// The most marks that wait for a frame.
const MAX_WAITING_MARKS: usize = 32;
/// The most that a frame is given, which spreads a shotgun's work over several.
const MARKS_PER_FRAME: usize = 2;
/// Wounds nearer to each other than this bleed as one.
const WOUND_SIZE: f32 = 12.0;
/// The row of the palette that blood is from.
const REDS: core::ops::Range<u8> = 64..80;

pub(crate) struct Marks {
    /// The oldest first.
    waiting: heapless::Vec<Mark, MAX_WAITING_MARKS>,
    /// How many of them are this frame's.
    due: usize,
}

impl Marks {
    pub(super) const fn new() -> Self {
        Self { waiting: heapless::Vec::new(), due: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.waiting.clear();
        self.due = 0;
    }

    /// With no room, the mark is not made.
    pub(crate) fn add(&mut self, stain: Stain, origin: Vec3) {
        self.waiting.push(Mark { origin, stain }).ok();
    }

    /// Adds blood, if that is what particles of this colour are.
    pub(crate) fn bleed(&mut self, origin: Vec3, colour: u8) {
        let is_same_wound = |mark: &Mark| {
            let apart = mark.origin - origin;
            mark.stain == Stain::Blood && apart.dot(apart) < WOUND_SIZE * WOUND_SIZE
        };
        if REDS.contains(&colour) && !self.waiting.iter().any(is_same_wound) {
            self.add(Stain::Blood, origin);
        }
    }

    /// Starts a frame.
    pub(crate) fn advance(&mut self) {
        self.waiting.drain(..self.due);
        self.due = self.waiting.len().min(MARKS_PER_FRAME);
    }

    pub(crate) fn due(&self) -> &[Mark] {
        &self.waiting[..self.due]
    }
}
