//! One tick of every entity.
//!
//! Levels and games lean on the details here, so the order of operations is the original's.
//!
//! Most entities are idle, and reading one costs a PSP two cache misses. So the QuakeC machine notes every
//! write to an entity. One that has not been written to for a tick is skipped, here and in snapshots, until its
//! think is due or it comes into sight.

mod chase;
mod player;
mod push;
mod step;
mod toss;

use temblor_base::{Name, Vec3, math};
use temblor_quakec::{Entity, Fields};
use temblor_shared::SharedVar;

pub(crate) use chase::{chase, turn};
pub(crate) use player::{state_of, steer_players};
pub(crate) use push::{Pushed, Pushers, Riders};
pub(crate) use step::walk_move;
pub(crate) use toss::CachedContents;

use crate::Var;
use crate::entities::movetype;
use crate::error::{Outcome, ServerError};
use crate::extras::optional_number;
use crate::game::Game;
use crate::send::LeafSpan;

/// The tables that only the physics uses.
pub(crate) struct Physics<'a> {
    pub(crate) pushers: Pushers<'a>,
    /// For each entity.
    pub(crate) contents: &'a mut [CachedContents],
}

impl Physics<'_> {
    /// Runs the tick that the clock has begun (`SV_Physics`).
    pub(crate) fn advance(&mut self, game: &mut Game<'_>) -> Outcome {
        self.pushers.begin_tick();
        game.vm.globals_mut().other = Entity::WORLD.into();
        game.run_as(Entity::WORLD, game.vm.globals().start_frame)?;
        let only_players = game.console.vars.is_on(Var::SvFreezeNonClients);
        // What is written to the others meanwhile must still be recent when they thaw.
        if !only_players {
            game.vm.next_tick();
        }

        // An entity made during the tick joins in if it reuses a number that is still to come.
        let count =
            if only_players { game.state.clients.slots() + 1 } else { game.vm.entity_count() };
        let horizon = game.state.clock.horizon;
        for entity in (0..count as u16).map(Entity) {
            let slot = &mut game.slots[entity.index()];
            if !slot.is_in_use() {
                continue;
            } else if game.vm.is_written_lately(entity) {
                slot.leaves = LeafSpan::UNKNOWN;
            } else if slot.idle_until > horizon && game.vm.globals().force_retouch == 0.0 {
                continue;
            }
            // A player who has yet to arrive is not in the way of an item that drops to the floor.
            let client = game.state.clients.of_entity(entity);
            if client.is_some() && !game.state.clock.runs_players() {
                game.area.remove(entity.0);
                continue;
            }
            if game.vm.globals().force_retouch != 0.0 {
                game.link_and_touch(entity)?;
            }
            match client {
                Some(client) if game.state.clients[client].has_body() => {
                    player::advance_client(game, client, &mut self.contents[entity.index()])?
                }
                Some(_) => {}
                None => {
                    self.advance_entity(game, entity)?;
                    game.slots[entity.index()].idle_until = idle_until(&game.vm[entity]);
                }
            }
        }

        if game.nav.graph.len() > 0 {
            game.nav.search_some();
        }
        let globals = game.vm.globals_mut();
        if globals.force_retouch != 0.0 {
            globals.force_retouch -= 1.0;
        }
        if !only_players {
            game.state.clock.end_tick();
        }
        Ok(())
    }

    #[inline]
    fn advance_entity(&mut self, game: &mut Game<'_>, entity: Entity) -> Outcome {
        use movetype::*;
        let cached = &mut self.contents[entity.index()];
        match game.vm[entity].movetype {
            NONE => think(game, entity).map(drop),
            PUSH => self.pushers.advance(game, entity),
            STEP => toss::advance_stepper(game, entity, cached),
            TOSS | BOUNCE | FLY | FLY_MISSILE | GIB => {
                toss::advance_projectile(game, entity, cached)
            }
            NOCLIP => {
                if think(game, entity)? {
                    let (body, tick) = (&mut game.vm[entity], game.state.clock.tick);
                    spin(body, tick);
                    body.origin += body.velocity * tick;
                    game.link(entity);
                }
                Ok(())
            }
            WALK if player::is_tactical(game, entity) => player::advance(game, entity, cached),
            _ => Err(bad_movetype(game, entity)),
        }
    }
}

/// A tick that has written nothing to an entity would do the same again, until its think is due.
#[inline]
fn idle_until(body: &Fields) -> f32 {
    match body.movetype {
        movetype::WALK => 0.0,
        // It has a clock of its own, which runs only up to its think.
        movetype::PUSH if body.nextthink > body.ltime => 0.0,
        movetype::PUSH => f32::INFINITY,
        _ if body.nextthink > 0.0 => body.nextthink,
        _ => f32::INFINITY,
    }
}

#[cold]
fn bad_movetype(game: &Game<'_>, entity: Entity) -> ServerError {
    let body = &game.vm[entity];
    ServerError::MoveType(Name::truncated(game.vm.string(body.classname)), body.movetype as i32)
}

/// Runs an entity's `think` if that falls due in this tick, and says whether the entity still
/// exists (`SV_RunThink`).
#[inline]
fn think(game: &mut Game<'_>, entity: Entity) -> Outcome<bool> {
    let due = game.vm[entity].nextthink;
    if due > 0.0 && due <= game.state.clock.horizon {
        think_at(game, entity, math::max(due, game.state.clock.now))?;
        return Ok(game.exists(entity));
    }
    Ok(true)
}

fn think_at(game: &mut Game<'_>, entity: Entity, time: f32) -> Outcome {
    game.vm[entity].nextthink = 0.0;
    let globals = game.vm.globals_mut();
    (globals.time, globals.this, globals.other) = (time, entity.into(), Entity::WORLD.into());
    game.run(game.vm[entity].think)
}

fn spin(body: &mut Fields, seconds: f32) {
    body.angles = (Vec3::from(body.angles) + body.avelocity * seconds).into();
}

/// How fast an entity gains downward speed.
fn gravity(game: &Game<'_>, entity: Entity) -> f32 {
    let scale = optional_number(&game.vm, entity, game.optional.gravity);
    scale.filter(|&scale| scale != 0.0).unwrap_or(1.0) * game.setting(SharedVar::SvGravity)
}

fn fall(game: &mut Game<'_>, entity: Entity) {
    game.vm[entity].velocity.z -= gravity(game, entity) * game.state.clock.tick;
}

fn limit_velocity(game: &mut Game<'_>, entity: Entity) {
    let (limit, body) = (game.setting(Var::SvMaxVelocity), &mut game.vm[entity]);
    temblor_movement::limit_velocity(&mut body.origin, &mut body.velocity, limit);
}
