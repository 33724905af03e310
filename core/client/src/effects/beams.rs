//! Lightning and chains: one model, repeated along a line.

use temblor_base::{Angles, Random, Vec3, math};
use temblor_render::Entity;
use temblor_resources::ModelId;

use crate::entities::SceneEntities;

/// The most beams at once.
const MAX_BEAMS: usize = 32;
const BEAM_SECONDS: f32 = 0.2;
/// The length of a beam's model.
const PIECE_LEN: f32 = 30.0;

struct Beam {
    entity: u16,
    model: ModelId,
    ends: [Vec3; 2],
    until: f32,
}

pub(crate) struct Beams(heapless::Vec<Beam, MAX_BEAMS>);

impl Beams {
    pub(super) const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Replaces an entity's beam, and says whether there was room.
    pub(crate) fn fire(&mut self, entity: u16, model: ModelId, ends: [Vec3; 2], time: f32) -> bool {
        self.0.retain(|beam| beam.entity != entity);
        self.0.push(Beam { entity, model, ends, until: time + BEAM_SECONDS }).is_ok()
    }

    /// Adds the beams' pieces to a frame's scene. The player's own starts wherever the player now
    /// is (`CL_UpdateTEnts`).
    pub(crate) fn advance(&mut self, time: f32, viewer: u16, at: Vec3, scene: &mut SceneEntities) {
        self.0.retain(|beam| beam.until >= time);
        // The pieces roll at random, but hold still while time does.
        let mut random = Random::new(time.to_bits());
        for beam in &self.0 {
            let start = if beam.entity == viewer { at } else { beam.ends[0] };
            let (along, length) = (beam.ends[1] - start).direction_and_length();
            let level = math::sqrt(along.x * along.x + along.y * along.y);
            let (pitch, yaw) = (math::atan2(along.z, level), math::atan2(along.y, along.x));
            let distances = (0u16..).map(|piece| f32::from(piece) * PIECE_LEN);
            for distance in distances.take_while(|&distance| distance < length) {
                let angles = Angles::new(pitch, yaw, random.below(360) as f32);
                scene.add(Entity::new(beam.model, start + along * distance, angles));
            }
        }
    }
}
