//! A player on foot: gravity, water and stairs.

use temblor_base::{Vec3, math};
use temblor_formats::bsp::Contents;
use temblor_quakec::Entity;

use super::slide::Contact;
use super::steer::less;
use super::{STEP_HEIGHT, is_floor, is_liquid};
use crate::Var;
use crate::entities::{Body, flag, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;

/// The tick for which levels were made.
const ORIGINAL_TICK: f32 = 1.0 / 72.0;
/// Where a player who is caught on a seam of the hull is tried instead.
const NUDGES: [[i8; 2]; 8] = [[2, 0], [0, 2], [-2, 0], [0, -2], [2, 2], [-2, 2], [2, -2], [-2, -2]];

/// The further of two points' distances along the level axes.
fn level_gap(a: Vec3, b: Vec3) -> f32 {
    math::max((a.x - b.x).abs(), (a.y - b.y).abs())
}

impl Game<'_> {
    pub(super) fn walk(&mut self, player: Entity) -> Outcome {
        self.measure_water(player);
        let body = &self.vm[player];
        let falls = body.waterlevel < 2.0 && !body.has(flag::WATER_JUMP);
        let lift = if falls && !body.has(flag::ON_GROUND) { self.jump_lift(player) } else { 0.0 };
        if falls {
            let loss = [self.gravity(player), self.state.clock.tick, 1.0];
            self.vm[player].velocity.z = less(self.vm[player].velocity.z, loss);
        }
        self.free_if_stuck(player)?;

        self.vm[player].velocity.z += lift;
        self.slide_and_climb(player)?;
        let body = &mut self.vm[player];
        if body.velocity.z != 0.0 && !body.has(flag::ON_GROUND) {
            body.velocity.z -= lift;
        }
        Ok(())
    }

    /// Gravity is applied before each move, so a flight is short of the true parabola by half a
    /// tick's gain of speed. Moving this much faster upwards gives a longer tick the original's arc.
    fn jump_lift(&self, player: Entity) -> f32 {
        0.5 * self.gravity(player) * math::max(self.state.clock.tick - ORIGINAL_TICK, 0.0)
    }

    /// Finds how deep a player is in what (`SV_CheckWater`).
    fn measure_water(&mut self, player: Entity) {
        let body = &self.vm[player];
        let origin = body.origin;
        let at = |z: f32| self.contents(Vec3 { z, ..origin });
        let at_feet = at(origin.z + body.bounds.min.z + 1.0);
        let depth = if is_liquid(at_feet) {
            let higher = [body.centre().z, body.eye().z].into_iter();
            (1.0 + higher.take_while(|&z| is_liquid(at(z))).count() as f32, at_feet.0 as f32)
        } else {
            (0.0, Contents::EMPTY.0 as f32)
        };
        (self.vm[player].waterlevel, self.vm[player].watertype) = depth;
    }

    /// Takes a player who is inside something back to the last free place, or to one close by
    /// (`SV_CheckStuck`).
    fn free_if_stuck(&mut self, player: Entity) -> Outcome {
        let (origin, last_free) = (self.vm[player].origin, self.vm[player].oldorigin);
        if !self.is_stuck_at(player, origin) {
            self.vm[player].oldorigin = origin;
            return Ok(());
        }
        let close_by = (0..9 * STEP_HEIGHT as i16).map(|index| {
            origin + Vec3::from([index / 3 % 3 - 1, index % 3 - 1, index / 9].map(f32::from))
        });
        let mut places = [last_free].into_iter().chain(close_by);
        let Some(place) = places.find(|&place| !self.is_stuck_at(player, place)) else {
            return Ok(());
        };
        self.vm[player].origin = place;
        self.link_and_touch(player)
    }

    /// Slides, and if a wall is in the way tries the same move a step higher (`SV_WalkMove`).
    pub(super) fn slide_and_climb(&mut self, player: Entity) -> Outcome {
        let (tick, body) = (self.state.clock.tick, &mut self.vm[player]);
        let (start, velocity, stood) = (body.origin, body.velocity, body.has(flag::ON_GROUND));
        body.set(flag::ON_GROUND, false);
        let Some(first_wall) = self.slide(player, tick)?.wall else { return Ok(()) };

        let body = &mut self.vm[player];
        let may_climb = (stood || body.waterlevel != 0.0)
            && body.movetype == movetype::WALK
            && !body.has(flag::WATER_JUMP)
            && !self.console.vars.is_on(Var::SvNoStep);
        if !may_climb {
            return Ok(());
        }
        let without_climbing = (body.origin, body.velocity);
        body.origin = start;
        self.shove(player, Vec3::new(0.0, 0.0, STEP_HEIGHT))?;

        let level = Vec3 { z: 0.0, ..velocity };
        self.vm[player].velocity = level;
        let mut contact = self.slide(player, tick)?;
        // Whatever a nudge meets, it is the wall ahead that rubs.
        let wall = contact.wall.filter(|&wall| wall != Vec3::ZERO).unwrap_or(first_wall);
        let is_blocked = contact.floor || contact.wall.is_some();
        if is_blocked && level_gap(start, self.vm[player].origin) < 1.0 / 32.0 {
            contact = self.nudge_past(player, level)?;
        }
        if contact.wall.is_some() {
            self.rub_against(player, wall);
        }

        let landing = self.shove(player, Vec3::new(0.0, 0.0, velocity.z * tick - STEP_HEIGHT))?;
        let body = &mut self.vm[player];
        if !is_floor(landing.normal) {
            (body.origin, body.velocity) = without_climbing;
        } else if let (solid::BRUSH, Some(ground)) = (body.solid, landing.entity) {
            body.land_on(ground);
        }
        Ok(())
    }

    /// Tries a move that got nowhere from a little to each side (`SV_TryUnstick`).
    fn nudge_past(&mut self, player: Entity, velocity: Vec3) -> Outcome<Contact> {
        let start = self.vm[player].origin;
        for [x, y] in NUDGES {
            self.shove(player, Vec3::new(x.into(), y.into(), 0.0))?;
            self.vm[player].velocity = velocity;
            let contact = self.slide(player, 0.1)?;
            if level_gap(start, self.vm[player].origin) > 4.0 {
                return Ok(contact);
            }
            self.vm[player].origin = start;
        }
        Ok(self.trap(player, Contact::default()))
    }

    /// Slows a player along a wall, the more the more squarely they face it (`SV_WallFriction`).
    fn rub_against(&mut self, player: Entity, wall: Vec3) {
        let body = &mut self.vm[player];
        let loss = wall.dot(body.v_angle.axes().forward) + 0.5;
        if loss < 0.0 {
            let along = (body.velocity - wall * wall.dot(body.velocity)) * (1.0 + loss);
            (body.velocity.x, body.velocity.y) = (along.x, along.y);
        }
    }
}
