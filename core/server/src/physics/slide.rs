//! The two ways to move a body: up to the first obstacle, or on along it.

use temblor_base::Vec3;
use temblor_level::collision::Sweep;
use temblor_quakec::Entity;

use super::is_floor;
use crate::entities::{Body, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;
use crate::space::{Against, Hit};

/// The most surfaces that turn a body in one move.
const MAX_BUMPS: usize = 4;
/// What is left of a speed after a bump counts as none if it is less than this.
const LEAST_SPEED: f32 = 0.1;

/// What a slide met.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    pub(super) floor: bool,
    /// The normal of the last upright surface. A body that is trapped has met a wall that may face
    /// nowhere.
    pub(super) wall: Option<Vec3>,
}

/// A velocity after it meets a surface. A `bounce` of 1 only takes away what leads into the
/// surface, and 2 reflects it (`ClipVelocity`).
pub(super) fn deflected(velocity: Vec3, normal: Vec3, bounce: f32) -> Vec3 {
    let after = velocity - normal * (velocity.dot(normal) * bounce);
    after.map(|speed| if speed.abs() < LEAST_SPEED { 0.0 } else { speed })
}

/// `wish` turned along one of some surfaces so that it leads into none of the others, or else
/// `velocity` turned along the crease between two. In a corner there is no way on.
fn way_along(surfaces: &[Vec3], wish: Vec3, velocity: Vec3) -> Option<Vec3> {
    let along_one = surfaces.iter().enumerate().find_map(|(chosen, &normal)| {
        let way = deflected(wish, normal, 1.0);
        let blocks = |(index, &other)| index != chosen && way.dot(other) < 0.0;
        (!surfaces.iter().enumerate().any(blocks)).then_some(way)
    });
    along_one.or_else(|| {
        let &[first, second] = surfaces else { return None };
        let crease = first.cross(second);
        Some(crease * crease.dot(velocity))
    })
}

impl Game<'_> {
    /// Moves an entity at its velocity for a time, along whatever it meets (`SV_FlyMove`).
    pub(super) fn slide(&mut self, entity: Entity, mut seconds: f32) -> Outcome<Contact> {
        let first_velocity = self.vm[entity].velocity;
        let mut wish = first_velocity;
        // The surfaces met since it last got anywhere.
        let mut surfaces = heapless::Vec::<Vec3, MAX_BUMPS>::new();
        let mut contact = Contact::default();
        for _ in 0..MAX_BUMPS {
            let (origin, velocity) = (self.vm[entity].origin, self.vm[entity].velocity);
            if velocity == Vec3::ZERO {
                break;
            }
            let hit = self.trace_body(entity, origin, origin + velocity * seconds);
            if hit.all_solid {
                return Ok(self.trap(entity, contact));
            }
            if hit.fraction > 0.0 {
                (self.vm[entity].origin, wish) = (hit.end, velocity);
                surfaces.clear();
            }
            let Some(obstacle) = hit.entity.filter(|_| hit.fraction != 1.0) else { break };

            if is_floor(hit.normal) {
                contact.floor = true;
                if obstacle == Entity::WORLD || self.vm[obstacle].solid == solid::BRUSH {
                    self.vm[entity].land_on(obstacle);
                }
            } else if hit.normal.z == 0.0 {
                contact.wall = Some(hit.normal);
            }
            self.collide(entity, obstacle)?;
            if !self.exists(entity) {
                break;
            }

            seconds -= seconds * hit.fraction;
            surfaces.extend([hit.normal]);
            let Some(way) = way_along(&surfaces, wish, self.vm[entity].velocity) else {
                return Ok(self.trap(entity, contact));
            };
            // Turning back would make it shiver in sloping corners.
            let turns_back = way.dot(first_velocity) <= 0.0;
            self.vm[entity].velocity = if turns_back { Vec3::ZERO } else { way };
        }
        Ok(contact)
    }

    /// Stops an entity that has nowhere to go.
    pub(super) fn trap(&mut self, entity: Entity, contact: Contact) -> Contact {
        self.vm[entity].velocity = Vec3::ZERO;
        Contact { floor: true, wall: contact.wall.or(Some(Vec3::ZERO)) }
    }

    /// Moves an entity up to the first obstacle, leaving its velocity alone (`SV_PushEntity`).
    pub(super) fn shove(&mut self, entity: Entity, by: Vec3) -> Outcome<Hit> {
        let body = &self.vm[entity];
        let against = match body.movetype {
            movetype::FLY_MISSILE => Against::AsMissile,
            _ if body.is_intangible() => Against::Brushes,
            _ => Against::Everything,
        };
        let sweep = Sweep { bounds: body.bounds, start: body.origin, end: body.origin + by };
        let hit = self.trace(&sweep, against, entity);
        self.vm[entity].origin = hit.end;
        self.link_and_touch(entity)?;
        if let Some(obstacle) = hit.entity {
            self.collide(entity, obstacle)?;
        }
        Ok(hit)
    }
}
