//! The level and the game around a guest's player, as far as its client can tell.

use core::convert::Infallible;

use temblor_base::{Angles, Bounds, Vec3};
use temblor_formats::bsp::Contents;
use temblor_level::Level;
use temblor_level::collision::{Obstacle as Shape, Sweep, Trace};
use temblor_movement::{self as movement, Body, Hit, Mode, Obstacles, State, Surroundings};
use temblor_protocol::{Move, Obstacle};

/// What nearly every game's QuakeC does about a jump, in the air and under water, and off a ladder.
const JUMP_SPEED: f32 = 270.0;
const SWIM_SPEED: f32 = 100.0;
const LADDER_KICK: f32 = 220.0;
const LADDER_SECONDS: f32 = 0.4;
/// The part of its speed that a body loses in a second, for each third of it that is in a liquid.
const WATER_DRAG: f32 = 0.8;

struct Nearby<'a> {
    world: &'a Level<'a>,
    obstacles: &'a [Obstacle],
    jumps: bool,
    may_jump: bool,
    tick: f32,
    time: f32,
}

/// Runs a move as the server would.
pub(super) fn step(state: &mut State, wish: &Move, world: &Level<'_>, obstacles: &[Obstacle]) {
    let State { body, params, may_jump, .. } = state;
    let (jumps, tick, time) = (wish.jump || state.jumps, params.tick, params.time as f32);
    // A soldier draws its feet up as it jumps.
    let tucks = jumps && body.velocity.z > 0.0 && body.water_level == 0.0;
    let crouches = wish.buttons & 1 != 0 || (state.crouches && !jumps) || tucks;
    let speeds = [wish.forward, wish.side, wish.up].map(f32::from).into();
    let mut nearby = Nearby { world, obstacles, jumps, may_jump: *may_jump, tick, time };
    let Ok(()) = movement::step(
        body,
        &movement::Move { angles: wish.angles, speeds, crouches },
        params,
        &mut nearby,
    );
    (*may_jump, params.time) = (nearby.may_jump, (time + tick).into());
}

fn bounds_of(obstacle: &Obstacle) -> Bounds {
    let [min, max] = obstacle.corners.map(|corner| corner.map(f32::from).into());
    Bounds::new(min, max)
}

impl Nearby<'_> {
    fn trace_against(&self, obstacle: &Obstacle, sweep: &Sweep) -> Trace {
        let is_brush = (1..self.world.submodels.len()).contains(&obstacle.submodel.into());
        let shape = if is_brush {
            Shape::Brush(self.world, obstacle.submodel)
        } else {
            Shape::Box(bounds_of(obstacle))
        };
        if obstacle.angles == [0; 3] {
            return shape.trace(obstacle.origin, sweep);
        }
        let angles = Vec3::from(obstacle.angles.map(f32::from)) * (360.0 / 65536.0);
        shape.trace_turned(obstacle.origin, Angles::from(angles), sweep)
    }
}

impl Surroundings for Nearby<'_> {
    type Error = Infallible;

    fn trace(&self, bounds: Bounds, start: Vec3, end: Vec3, against: Obstacles) -> Hit {
        let sweep = Sweep { bounds, start, end };
        let mut trace = Shape::Brush(self.world, 0).trace(Vec3::ZERO, &sweep);
        let (mut entity, mut is_brush) =
            ((trace.fraction < 1.0 || trace.starts_solid).then_some(0), true);
        for obstacle in self.obstacles {
            let stops = obstacle.kind == Obstacle::BRUSH
                || (obstacle.kind == Obstacle::BODY && against == Obstacles::All);
            if stops && !trace.all_solid {
                let other = self.trace_against(obstacle, &sweep);
                if other.starts_solid || other.fraction < trace.fraction {
                    trace =
                        Trace { starts_solid: other.starts_solid || trace.starts_solid, ..other };
                    (entity, is_brush) = (Some(obstacle.entity), obstacle.kind == Obstacle::BRUSH);
                }
            }
        }
        let Trace { fraction, end, normal, starts_solid, all_solid, .. } = trace;
        Hit {
            fraction,
            end,
            normal,
            starts_solid,
            all_solid,
            entity,
            is_brush: is_brush && entity.is_some(),
        }
    }

    fn contents(&self, point: Vec3) -> Contents {
        let contents = self.world.contents(point);
        let mut pools =
            self.obstacles.iter().filter(|it| (Obstacle::LADDER + 1..0).contains(&it.kind));
        let pool = pools.find(|pool| !self.trace_against(pool, &Sweep::line(point, point)).in_open);
        pool.filter(|_| contents == Contents::EMPTY)
            .map_or(contents, |pool| Contents(pool.kind.into()))
    }

    fn ladder(&self, bounds: &Bounds) -> Option<Bounds> {
        let ladders = self.obstacles.iter().filter(|it| it.kind == Obstacle::LADDER);
        ladders
            .map(|it| bounds_of(it).moved(it.origin).grown(Vec3::splat(1.0)))
            .find(|it| it.touches(bounds))
    }

    fn touch(&mut self, _: &mut Body, _: u16) -> Result<bool, Infallible> {
        Ok(true)
    }

    fn enter_triggers(&mut self, _: &mut Body) -> Result<(), Infallible> {
        Ok(())
    }

    /// A game whose rules are otherwise is corrected by its server.
    fn think(&mut self, body: &mut Body) -> Result<(), Infallible> {
        let is_soldier = body.is_tactical();
        if !is_soldier && body.mode != Mode::Noclip && body.water_jump.is_none() {
            body.velocity -= body.velocity * (WATER_DRAG * body.water_level * self.tick);
        }
        // A game holds a soldier still by giving it next to no speed.
        if body.water_jump.is_some() || (is_soldier && body.top_speed < 1.0) {
        } else if !self.jumps {
            self.may_jump = true;
        } else if body.ladder != Vec3::ZERO {
            (body.velocity, body.teleport_time) =
                (body.ladder * LADDER_KICK, self.time + LADDER_SECONDS);
        } else if body.water_level >= 2.0 {
            body.velocity.z = SWIM_SPEED;
        } else if body.on_ground && self.may_jump {
            body.velocity.z = JUMP_SPEED + if is_soldier { 0.0 } else { body.velocity.z };
            (body.on_ground, self.may_jump) = (false, false);
        }
        Ok(())
    }
}
