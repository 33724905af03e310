//! Doors, lifts and trains, which move through the world and take other things with them.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3, math};
use temblor_level::collision::{Lowest, Role};
use temblor_quakec::{Entity, Fields, FunctionRef, Vm};

use super::toss;
use crate::entities::{FieldsExt, flag, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;

/// What stands on a pusher is within this of it, since no hull is wider than its box by more.
const RIDER_MARGIN: Vec3 = Vec3::splat(32.0);

/// Over a long, slow ride, rounding sinks a rider into its lift. It is then put back this far up.
const RIDER_GAP: f32 = 1.0 / 32.0;

/// The chains of entities that have the same `groundentity`. 0 ends one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Riders {
    /// The first that stands on this entity.
    first: u16,
    /// The next that stands on the same thing as this one does.
    next: u16,
}

/// Where something was before a push that may have to be undone.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pushed {
    entity: u32,
    from: Vec3,
}

/// Whether two boxes share more than a side.
fn overlap(a: &Bounds, b: &Bounds) -> bool {
    (0..3).all(|axis| a.min[axis] < b.max[axis] && a.max[axis] > b.min[axis])
}

fn rides(body: &Fields, pusher: Entity) -> bool {
    body.groundentity == pusher && body.has(flag::ON_GROUND)
}

/// Whether a body can be pushed, and is on a pusher or within its `reach`.
#[inline(never)]
fn may_push(body: &Fields, pusher: Entity, reach: &Bounds) -> bool {
    !matches!(body.movetype, movetype::NONE | movetype::PUSH | movetype::NOCLIP)
        && (rides(body, pusher) || overlap(&body.reach, reach))
}

/// Whether an entity rides on a pusher or is now inside it.
fn is_in_the_way(game: &Game<'_>, entity: Entity, pusher: Entity, reach: &Bounds) -> bool {
    let body = &game.vm[entity];
    game.exists(entity)
        && may_push(body, pusher, reach)
        && (rides(body, pusher) || game.space().is_stuck_at(entity, body.origin))
}

/// Moves an entity with a pusher, and says whether the pusher can go on.
fn carry(game: &mut Game<'_>, pusher: Entity, entity: Entity, by: Vec3) -> Outcome<bool> {
    let is_rider = rides(&game.vm[entity], pusher);
    if game.vm[entity].movetype != movetype::WALK {
        game.vm[entity].set(flag::ON_GROUND, false);
    }
    game.vm[pusher].solid = solid::NOT;
    toss::push_entity(game, entity, by)?;
    game.vm[pusher].solid = solid::BRUSH;

    let (origin, space) = (game.vm[entity].origin, game.space());
    let inside = space.trace_body(entity, origin, origin);
    let (is_stuck, raised) = (inside.starts_solid, origin + Vec3::UP * RIDER_GAP);
    if is_stuck && is_rider && inside.entity == Some(pusher) && !space.is_stuck_at(entity, raised) {
        game.vm[entity].origin = raised;
        game.link(entity);
        return Ok(true);
    }
    let body = &mut game.vm[entity];
    if !is_stuck || body.bounds.min.x == body.bounds.max.x {
        return Ok(true);
    }
    if body.is_intangible() {
        // A corpse or an item is squashed to a point.
        let point = Vec3::new(0.0, 0.0, body.bounds.min.z);
        body.bounds = Bounds::new(point, point);
    }
    Ok(body.is_intangible())
}

/// What moving the pushers takes, besides the game.
pub(crate) struct Pushers<'a> {
    pushed: &'a mut [Pushed],
    riders: &'a mut [Riders],
    /// Whether `riders` has been filled in during this tick.
    knows_riders: bool,
}

impl<'a> Pushers<'a> {
    /// Each table has a place for every entity.
    pub(crate) fn new(pushed: &'a mut [Pushed], riders: &'a mut [Riders]) -> Self {
        Self { pushed, riders, knows_riders: false }
    }

    pub(super) fn begin_tick(&mut self) {
        self.knows_riders = false;
    }

    /// A pusher has a clock of its own, which runs only up to its next think.
    #[inline]
    pub(super) fn advance(&mut self, game: &mut Game<'_>, pusher: Entity) -> Outcome {
        let (tick, body) = (game.state.clock.tick, &game.vm[pusher]);
        let (before, due) = (body.ltime, body.nextthink);
        let seconds = if due < before + tick { math::max(due - before, 0.0) } else { tick };
        if seconds == 0.0 {
            return Ok(());
        }
        self.push(game, pusher, seconds)?;
        if due > before && due <= game.vm[pusher].ltime {
            super::think_at(game, pusher, game.state.clock.now)?;
        }
        Ok(())
    }

    /// Moves a pusher, its riders and what is in its way, or else nothing (`SV_PushMove`).
    fn push(&mut self, game: &mut Game<'_>, pusher: Entity, seconds: f32) -> Outcome {
        let body = &mut game.vm[pusher];
        body.ltime += seconds;
        let turns = game.extras.are_wanted() && body.avelocity != Vec3::ZERO;
        if body.velocity == Vec3::ZERO && !turns {
            return Ok(());
        }
        let (start, facing, by) = (body.origin, body.angles, body.velocity * seconds);
        let reach = body.reach.moved(by);
        body.origin += by;
        if turns {
            body.angles = (Vec3::from(facing) + body.avelocity * seconds).into();
        }
        game.link(pusher);
        let reach = if turns { game.vm[pusher].reach } else { reach };
        let turn = turns.then(|| [facing.axes(), game.vm[pusher].angles.axes()]);

        let (mut last, mut count) = (Entity::WORLD, 0);
        loop {
            let (mut near, calls) = (self.near_pusher(game, pusher, &reach, last), game.calls);
            for &number in near.kept() {
                last = Entity(number as u16);
                if !is_in_the_way(game, last, pusher, &reach) {
                    continue;
                }
                let from = game.vm[last].origin;
                self.pushed[count] = Pushed { entity: last.0.into(), from };
                count += 1;
                let by = turn.map_or(by, |[before, after]| {
                    after.to_world(before.to_own(from - start)) - (from - start) + by
                });
                if !carry(game, pusher, last, by)? {
                    game.vm[last].origin = from;
                    game.link_and_touch(last)?;
                    (game.vm[pusher].origin, game.vm[pusher].angles) = (start, facing);
                    game.vm[pusher].ltime -= seconds;
                    game.link(pusher);
                    return self.give_way(game, pusher, last, count);
                }
                if game.calls != calls {
                    break;
                }
            }
            if game.calls == calls && !near.go_on() {
                return Ok(());
            }
        }
    }

    /// The numbers of the entities after one that a pusher may have to move: the players, those
    /// that are near it, and those that stood on it when the tick's first pusher moved.
    fn near_pusher(
        &mut self,
        game: &Game<'_>,
        pusher: Entity,
        reach: &Bounds,
        after: Entity,
    ) -> Lowest {
        if !core::mem::replace(&mut self.knows_riders, true) {
            self.list_riders(&game.vm);
        }
        let mut near = Lowest::above(after.0.into());
        let offer = &mut |number: u16| {
            if may_push(&game.vm[Entity(number)], pusher, reach) {
                near.offer(number.into());
            }
        };
        (1..=game.state.clients.slots() as u16).for_each(&mut *offer);
        let roles = [Role::Solid, Role::Brush, Role::Trigger, Role::Ghost];
        game.area.for_each_touching(&roles, &reach.grown(RIDER_MARGIN), &mut *offer);
        let mut rider = self.riders[pusher.index()].first;
        while rider != 0 {
            offer(rider);
            rider = self.riders[usize::from(rider)].next;
        }
        near
    }

    fn list_riders(&mut self, vm: &Vm<'_>) {
        bytemuck::fill_zeroes(self.riders);
        for number in 1..vm.entity_count() as u16 {
            let ground = vm.resolve(vm[Entity(number)].groundentity);
            if ground != Entity::WORLD {
                let next = core::mem::replace(&mut self.riders[ground.index()].first, number);
                self.riders[usize::from(number)].next = next;
            }
        }
    }

    /// Tells a pusher what blocks it, and puts back the `count` entities that it has moved.
    fn give_way(
        &mut self,
        game: &mut Game<'_>,
        pusher: Entity,
        blocker: Entity,
        count: usize,
    ) -> Outcome {
        if game.vm[pusher].blocked != FunctionRef::NULL {
            let globals = game.vm.globals_mut();
            (globals.this, globals.other) = (pusher.into(), blocker.into());
            game.run(game.vm[pusher].blocked)?;
        }
        for index in 0..count {
            let Pushed { entity, from } = self.pushed[index];
            game.vm[Entity(entity as u16)].origin = from;
            game.link(Entity(entity as u16));
        }
        Ok(())
    }
}
