//! One tick of every entity.
//!
//! Levels and games lean on the details here, so the order of operations is the original's.

mod chase;
mod player;
mod push;
mod step;
mod toss;

use temblor_base::{Name, Vec3, math};
use temblor_quakec::Entity;
use temblor_shared::SharedVar;

pub(crate) use push::{Pushed, Riders};
pub(crate) use toss::CachedContents;

use crate::Var;
use crate::entities::movetype;
use crate::error::{Outcome, ServerError};
use crate::extras::optional_number;
use crate::game::Game;

impl Game<'_> {
    /// Runs the tick that the clock has begun (`SV_Physics`).
    pub(crate) fn advance(&mut self) -> Outcome {
        self.knows_riders = false;
        self.vm.globals_mut().other = Entity::WORLD.into();
        self.run_as(Entity::WORLD, self.vm.globals().start_frame)?;

        // An entity made during the tick joins in if it reuses a number that is still to come.
        let only_players = self.console.vars.is_on(Var::SvFreezeNonClients);
        let count =
            if only_players { self.state.clients.slots() + 1 } else { self.vm.entity_count() };
        for entity in (0..count as u16).map(Entity) {
            if !self.exists(entity) {
                continue;
            }
            // A player who has yet to arrive is not in the way of an item that drops to the floor.
            let client = self.state.clients.of_entity(entity);
            if client.is_some() && !self.state.clock.runs_players() {
                self.area.remove(entity.0);
                continue;
            }
            if self.vm.globals().force_retouch != 0.0 {
                self.link_and_touch(entity)?;
            }
            match client {
                Some(client) if self.state.clients[client].has_body() => {
                    self.advance_player(entity)?
                }
                Some(_) => {}
                None => self.advance_entity(entity)?,
            }
        }

        if self.nav.graph.len() > 0 {
            self.nav.search_some();
        }
        let globals = self.vm.globals_mut();
        if globals.force_retouch != 0.0 {
            globals.force_retouch -= 1.0;
        }
        if !only_players {
            self.state.clock.end_tick();
        }
        Ok(())
    }

    #[inline]
    fn advance_entity(&mut self, entity: Entity) -> Outcome {
        use movetype::*;
        match self.vm[entity].movetype {
            NONE => self.think(entity).map(drop),
            PUSH => self.advance_pusher(entity),
            STEP => self.advance_stepper(entity),
            TOSS | BOUNCE | FLY | FLY_MISSILE | GIB => self.advance_projectile(entity),
            NOCLIP => {
                if self.think(entity)? {
                    self.spin(entity);
                    self.drift(entity);
                    self.link(entity);
                }
                Ok(())
            }
            WALK if self.is_tactical(entity) => self.advance_player(entity),
            _ => Err(self.bad_movetype(entity)),
        }
    }

    #[cold]
    fn bad_movetype(&self, entity: Entity) -> ServerError {
        let body = &self.vm[entity];
        ServerError::MoveType(Name::truncated(self.vm.string(body.classname)), body.movetype as i32)
    }

    /// Runs an entity's `think` if that falls due in this tick, and says whether the entity still
    /// exists (`SV_RunThink`).
    #[inline]
    fn think(&mut self, entity: Entity) -> Outcome<bool> {
        let due = self.vm[entity].nextthink;
        if due > 0.0 && due <= self.state.clock.horizon {
            self.think_at(entity, math::max(due, self.state.clock.now))?;
            return Ok(self.exists(entity));
        }
        Ok(true)
    }

    fn think_at(&mut self, entity: Entity, time: f32) -> Outcome {
        self.vm[entity].nextthink = 0.0;
        let globals = self.vm.globals_mut();
        (globals.time, globals.this, globals.other) = (time, entity.into(), Entity::WORLD.into());
        self.run(self.vm[entity].think)
    }

    fn drift(&mut self, entity: Entity) {
        let body = &mut self.vm[entity];
        body.origin += body.velocity * self.state.clock.tick;
    }

    fn spin(&mut self, entity: Entity) {
        let body = &mut self.vm[entity];
        body.angles = (Vec3::from(body.angles) + body.avelocity * self.state.clock.tick).into();
    }

    /// How fast an entity gains downward speed.
    fn gravity(&self, entity: Entity) -> f32 {
        let scale = optional_number(&self.vm, entity, self.optional.gravity);
        scale.filter(|&scale| scale != 0.0).unwrap_or(1.0) * self.setting(SharedVar::SvGravity)
    }

    fn fall(&mut self, entity: Entity) {
        self.vm[entity].velocity.z -= self.gravity(entity) * self.state.clock.tick;
    }

    fn limit_velocity(&mut self, entity: Entity) {
        let (limit, body) = (self.setting(Var::SvMaxVelocity), &mut self.vm[entity]);
        temblor_movement::limit_velocity(&mut body.origin, &mut body.velocity, limit);
    }
}
