//! One step of a body towards a place nearby, as the physics would make it.

use temblor_base::{Bounds, Vec3, math};
use temblor_level::collision::Sweep;
use temblor_movement::{CROUCHING, STANDING, STEP_HEIGHT, is_floor, is_liquid};
use temblor_quakec::Entity;

use super::graph::Traversal;
use crate::space::{Hit, Space, TraceFilter};

/// The highest ledge that a bot jumps on to. With its feet drawn up it clears 63.
const JUMP_HEIGHT: f32 = 56.0;
/// The furthest that a bot drops on to dry ground, and into water.
const SAFE_DROP: f32 = 200.0;
const WET_DROP: f32 = 1024.0;
/// How far above the water a swimmer can climb out, and how deep a pool it will rise through.
const BANK_HEIGHT: f32 = 16.0;
const DEEPEST_POOL: f32 = 512.0;
/// The stairs, and the turns along walls, in one stride.
const MAX_HOPS: usize = 4;

pub(super) fn raised(place: Vec3, by: f32) -> Vec3 {
    Vec3 { z: place.z + by, ..place }
}

fn level_gap(a: Vec3, b: Vec3) -> f32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

impl Space<'_, '_> {
    /// Moves a body by its feet.
    pub(super) fn move_feet(&self, shape: Bounds, start: Vec3, end: Vec3) -> Hit {
        let bounds = shape.moved(Vec3::new(0.0, 0.0, -shape.min.z));
        self.trace(&Sweep { bounds, start, end }, TraceFilter::Walls, Entity::WORLD)
    }

    pub(super) fn has_room(&self, shape: Bounds, feet: Vec3) -> bool {
        !self.move_feet(shape, feet, feet).starts_solid
    }

    /// The floor on which a body lands from a place, if it lives.
    pub(super) fn landing(&self, shape: Bounds, feet: Vec3) -> Option<Vec3> {
        // Most floors are near, and a short trace is much quicker.
        let near = self.move_feet(shape, feet, raised(feet, -3.0 * STEP_HEIGHT));
        let hit = match near.fraction {
            1.0 => self.move_feet(shape, near.end, raised(feet, -WET_DROP)),
            _ => near,
        };
        let is_soft = || is_liquid(self.contents(raised(hit.end, 24.0)));
        let lands = !hit.starts_solid && is_floor(hit.normal);
        (lands && (feet.z - hit.end.z <= SAFE_DROP + STEP_HEIGHT || is_soft())).then_some(hit.end)
    }

    /// The easiest way to the floor at a place whose height is not known, and where that floor is.
    pub(super) fn way_between(&self, from: Vec3, to: Vec3) -> Option<(Traversal, Vec3)> {
        let there = |rise: f32| Vec3 { z: from.z + rise, ..to };
        let is_open = |rise| self.has_room(CROUCHING, there(rise));
        let leap = self
            .depth_at(from)
            .map_or(JUMP_HEIGHT, |depth| math::max(depth + BANK_HEIGHT, JUMP_HEIGHT));
        let (is_open_low, is_open_high) = (is_open(STEP_HEIGHT) || is_open(1.0), is_open(leap));
        let on_foot = |shape, way| {
            let feet = self.hop_along(shape, from, to, STEP_HEIGHT)?;
            Some((if feet.z < from.z - 2.5 * STEP_HEIGHT { Traversal::Drop } else { way }, feet))
        };
        let walked =
            (is_open_low || is_open_high).then(|| on_foot(STANDING, Traversal::Walk)).flatten();
        walked.or_else(|| is_open_low.then(|| on_foot(CROUCHING, Traversal::Crouch))?).or_else(
            || {
                let feet = is_open_high.then(|| self.hop_along(CROUCHING, from, to, leap))??;
                (feet.z <= from.z + leap).then_some((Traversal::Jump, feet))
            },
        )
    }

    /// How much water is over a body's feet, if that is enough to swim in.
    fn depth_at(&self, feet: Vec3) -> Option<f32> {
        let depths = (0..).map(|step| 32.0 + step as f32 * 8.0);
        depths
            .take_while(|&depth| {
                depth < DEEPEST_POOL && is_liquid(self.contents(raised(feet, depth)))
            })
            .last()
    }

    /// Goes up by `lift`, along and down, until it is there or gets no further.
    fn hop_along(&self, shape: Bounds, from: Vec3, to: Vec3, lift: f32) -> Option<Vec3> {
        let mut feet = from;
        for _ in 0..MAX_HOPS {
            let top = self.move_feet(shape, feet, raised(feet, lift));
            if top.starts_solid {
                return None;
            }
            let mut hit = self.move_feet(shape, top.end, Vec3 { z: top.end.z, ..to });
            if hit.fraction < 1.0 {
                // A lintel stops only a body that is held up, and a wall turns one along itself.
                let low = self.move_feet(shape, feet, Vec3 { z: feet.z, ..to });
                let rest = Vec3 { z: 0.0, ..to - hit.end };
                let along = Vec3 { z: 0.0, ..rest - hit.normal * rest.dot(hit.normal) };
                hit = if low.fraction > hit.fraction {
                    low
                } else {
                    self.move_feet(shape, hit.end, hit.end + along)
                };
            }
            let landed = self.landing(shape, hit.end)?;
            if level_gap(landed, to) < 1.0 {
                return Some(landed);
            }
            if level_gap(landed, feet) < 1.0 {
                return None;
            }
            feet = landed;
        }
        None
    }
}
