//! Dynamic lights.

use temblor_base::Vec3;
use temblor_render::{Light, MAX_LIGHTS};

/// The colours of an explosion's or a rocket's light, and of a gun's flash.
pub(super) const FIRE: [u8; 3] = [255, 176, 96];
pub(super) const FLASH: [u8; 3] = [255, 224, 160];

const BLAST_RADIUS: f32 = 350.0;
const BLAST_SECONDS: f32 = 0.5;
/// The radius that a blast loses in a second.
const BLAST_DECAY: f32 = 300.0;

#[derive(Clone, Copy)]
struct Source {
    /// The entity that carries it, or `None` for a blast.
    entity: Option<u16>,
    /// The last time at which it shines.
    until: f32,
}

pub(crate) struct Lights {
    shining: heapless::Vec<Light, MAX_LIGHTS>,
    /// Beside `shining`.
    sources: heapless::Vec<Source, MAX_LIGHTS>,
}

impl Lights {
    pub(super) const fn new() -> Self {
        Self { shining: heapless::Vec::new(), sources: heapless::Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.shining.clear();
        self.sources.clear();
    }

    pub(crate) fn shining(&self) -> &[Light] {
        &self.shining
    }

    /// An explosion's light, which shrinks.
    pub(crate) fn blast(&mut self, origin: Vec3, time: f32) {
        let light = Light { origin, radius: BLAST_RADIUS, cutoff: 0.0, colour: FIRE };
        self.put(None, light, Source { entity: None, until: time + BLAST_SECONDS });
    }

    /// Gives an entity a light in place of its last.
    pub(super) fn carry(&mut self, entity: u16, light: Light, until: f32) {
        let known = self.sources.iter().position(|source| source.entity == Some(entity));
        self.put(known, light, Source { entity: Some(entity), until });
    }

    /// With no room left, the first light gives way.
    fn put(&mut self, place: Option<usize>, light: Light, source: Source) {
        if let Some(place) = place.or(self.sources.is_full().then_some(0)) {
            (self.shining[place], self.sources[place]) = (light, source);
        } else {
            self.shining.extend([light]);
            self.sources.extend([source]);
        }
    }

    pub(crate) fn advance(&mut self, time: f32) {
        for index in (0..self.sources.len()).rev() {
            let left = self.sources[index].until - time;
            // Too much time is left when a demo's clock has gone backwards.
            if !(0.0..=2.0 * BLAST_SECONDS).contains(&left) {
                self.sources.swap_remove(index);
                self.shining.swap_remove(index);
            } else if self.sources[index].entity.is_none() {
                self.shining[index].radius = BLAST_RADIUS - BLAST_DECAY * (BLAST_SECONDS - left);
            }
        }
    }
}
