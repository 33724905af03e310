//! The two ways to move a body: up to the first obstacle, or on along it.

use temblor_base::Vec3;

use crate::{Body, Hit, Obstacles, Solidity, Surroundings, is_floor};

/// The most surfaces that turn a body in one move.
const MAX_BUMPS: usize = 4;
/// What is left of a speed after a bump counts as none if it is less than this.
const LEAST_SPEED: f32 = 0.1;

/// What a slide met.
#[derive(Clone, Copy, Default)]
pub struct Contact {
    pub(crate) floor: bool,
    /// The normal of the last upright surface. A body that is trapped has met a wall that may face
    /// nowhere.
    pub(crate) wall: Option<Vec3>,
}

/// A velocity after it meets a surface. A `bounce` of 1 only takes away what leads into the
/// surface, and 2 reflects it (`ClipVelocity`).
pub fn clip_velocity(velocity: Vec3, normal: Vec3, bounce: f32) -> Vec3 {
    let after = velocity - normal * (velocity.dot(normal) * bounce);
    after.map(|speed| if speed.abs() < LEAST_SPEED { 0.0 } else { speed })
}

/// `wish` turned along one of some surfaces so that it leads into none of the others, or else
/// `velocity` turned along the crease between two. In a corner there is no way on.
fn way_along(surfaces: &[Vec3], wish: Vec3, velocity: Vec3) -> Option<Vec3> {
    let along_one = surfaces.iter().enumerate().find_map(|(chosen, &normal)| {
        let way = clip_velocity(wish, normal, 1.0);
        let blocks = |(index, &other)| index != chosen && way.dot(other) < 0.0;
        (!surfaces.iter().enumerate().any(blocks)).then_some(way)
    });
    along_one.or_else(|| {
        let &[first, second] = surfaces else { return None };
        let crease = first.cross(second);
        Some(crease * crease.dot(velocity))
    })
}

/// Moves a body at its velocity for a time, along whatever it meets (`SV_FlyMove`).
pub fn slide<S: Surroundings>(
    body: &mut Body,
    mut seconds: f32,
    surroundings: &mut S,
) -> Result<Contact, S::Error> {
    let first_velocity = body.velocity;
    let mut wish = first_velocity;
    // The surfaces met since it last got anywhere.
    let mut surfaces = heapless::Vec::<Vec3, MAX_BUMPS>::new();
    let mut contact = Contact::default();
    for _ in 0..MAX_BUMPS {
        let (origin, velocity) = (body.origin, body.velocity);
        if velocity == Vec3::ZERO {
            break;
        }
        let hit = body.trace_to(origin + velocity * seconds, Obstacles::All, surroundings);
        if hit.all_solid {
            return Ok(trap(body, contact));
        }
        if hit.fraction > 0.0 {
            (body.origin, wish) = (hit.end, velocity);
            surfaces.clear();
        }
        let Some(obstacle) = hit.entity.filter(|_| hit.fraction != 1.0) else { break };

        if is_floor(hit.normal) {
            contact.floor = true;
            if hit.is_brush {
                body.land_on(obstacle);
            }
        } else if hit.normal.z == 0.0 {
            contact.wall = Some(hit.normal);
        }
        if !surroundings.touch(body, obstacle)? {
            break;
        }

        seconds -= seconds * hit.fraction;
        surfaces.extend([hit.normal]);
        let Some(way) = way_along(&surfaces, wish, body.velocity) else {
            return Ok(trap(body, contact));
        };
        // Turning back would make it shiver in sloping corners.
        let turns_back = way.dot(first_velocity) <= 0.0;
        body.velocity = if turns_back { Vec3::ZERO } else { way };
    }
    Ok(contact)
}

/// Stops a body that has nowhere to go.
pub(crate) fn trap(body: &mut Body, contact: Contact) -> Contact {
    body.velocity = Vec3::ZERO;
    Contact { floor: true, wall: contact.wall.or(Some(Vec3::ZERO)) }
}

/// Moves a body up to the first obstacle, leaving its velocity alone (`SV_PushEntity`).
pub(crate) fn push<S: Surroundings>(
    body: &mut Body,
    by: Vec3,
    surroundings: &mut S,
) -> Result<Hit, S::Error> {
    let is_intangible = body.solidity == Solidity::Intangible;
    let obstacles = if is_intangible { Obstacles::Brushes } else { Obstacles::All };
    let hit = body.trace_to(body.origin + by, obstacles, surroundings);
    body.origin = hit.end;
    surroundings.enter_triggers(body)?;
    if let Some(obstacle) = hit.entity {
        surroundings.touch(body, obstacle)?;
    }
    Ok(hit)
}
