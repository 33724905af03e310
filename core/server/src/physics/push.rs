//! Doors, lifts and trains, which move through the world and take other things with them.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3, math};
use temblor_level::collision::{Lowest, Role};
use temblor_quakec::{Entity, Fields, FunctionRef};

use crate::entities::{FieldsExt, flag, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;

/// What stands on a pusher is within this of it, since no hull is wider than its box by more.
const RIDER_MARGIN: Vec3 = Vec3::splat(32.0);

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

impl Game<'_> {
    /// A pusher has a clock of its own, which runs only up to its next think.
    #[inline]
    pub(super) fn advance_pusher(&mut self, pusher: Entity) -> Outcome {
        let (tick, body) = (self.state.clock.tick, &self.vm[pusher]);
        let (before, due) = (body.ltime, body.nextthink);
        let seconds = if due < before + tick { math::max(due - before, 0.0) } else { tick };
        if seconds == 0.0 {
            return Ok(());
        }
        self.push(pusher, seconds)?;
        if due > before && due <= self.vm[pusher].ltime {
            self.think_at(pusher, self.state.clock.now)?;
        }
        Ok(())
    }

    /// Moves a pusher, its riders and what is in its way, or else nothing (`SV_PushMove`).
    fn push(&mut self, pusher: Entity, seconds: f32) -> Outcome {
        let body = &mut self.vm[pusher];
        body.ltime += seconds;
        let turns = self.extras.are_wanted() && body.avelocity != Vec3::ZERO;
        if body.velocity == Vec3::ZERO && !turns {
            return Ok(());
        }
        let (start, facing, by) = (body.origin, body.angles, body.velocity * seconds);
        let reach = body.reach.moved(by);
        body.origin += by;
        if turns {
            body.angles = (Vec3::from(facing) + body.avelocity * seconds).into();
        }
        self.link(pusher);
        let reach = if turns { self.vm[pusher].reach } else { reach };
        let turn = turns.then(|| [facing.axes(), self.vm[pusher].angles.axes()]);

        let (mut last, mut count) = (Entity::WORLD, 0);
        loop {
            let (mut near, calls) = (self.near_pusher(pusher, &reach, last), self.calls);
            for &number in near.kept() {
                last = Entity(number as u16);
                if !self.is_in_the_way(last, pusher, &reach) {
                    continue;
                }
                let from = self.vm[last].origin;
                self.pushed[count] = Pushed { entity: last.0.into(), from };
                count += 1;
                let by = turn.map_or(by, |[before, after]| {
                    after.to_world(before.to_own(from - start)) - (from - start) + by
                });
                if !self.carry(pusher, last, by)? {
                    self.vm[last].origin = from;
                    self.link_and_touch(last)?;
                    (self.vm[pusher].origin, self.vm[pusher].angles) = (start, facing);
                    self.vm[pusher].ltime -= seconds;
                    self.link(pusher);
                    return self.give_way(pusher, last, count);
                }
                if self.calls != calls {
                    break;
                }
            }
            if self.calls == calls && !near.go_on() {
                return Ok(());
            }
        }
    }

    /// The numbers of the entities after one that a pusher may have to move: the players, those
    /// that are near it, and those that stood on it when the tick's first pusher moved.
    fn near_pusher(&mut self, pusher: Entity, reach: &Bounds, after: Entity) -> Lowest {
        if !core::mem::replace(&mut self.knows_riders, true) {
            self.list_riders();
        }
        let mut near = Lowest::above(after.0.into());
        let offer = &mut |number: u16| {
            if may_push(&self.vm[Entity(number)], pusher, reach) {
                near.offer(number.into());
            }
        };
        (1..=self.state.clients.slots() as u16).for_each(&mut *offer);
        let roles = [Role::Solid, Role::Brush, Role::Trigger, Role::Ghost];
        self.area.for_each_touching(&roles, &reach.grown(RIDER_MARGIN), &mut *offer);
        let mut rider = self.riders[pusher.index()].first;
        while rider != 0 {
            offer(rider);
            rider = self.riders[usize::from(rider)].next;
        }
        near
    }

    fn list_riders(&mut self) {
        bytemuck::fill_zeroes(self.riders);
        for number in 1..self.vm.entity_count() as u16 {
            let ground = self.vm.resolve(self.vm[Entity(number)].groundentity);
            if ground != Entity::WORLD {
                let next = core::mem::replace(&mut self.riders[ground.index()].first, number);
                self.riders[usize::from(number)].next = next;
            }
        }
    }

    /// Whether an entity rides on a pusher or is now inside it.
    fn is_in_the_way(&self, entity: Entity, pusher: Entity, reach: &Bounds) -> bool {
        let body = &self.vm[entity];
        self.exists(entity)
            && may_push(body, pusher, reach)
            && (rides(body, pusher) || self.space().is_stuck_at(entity, body.origin))
    }

    /// Moves an entity with a pusher, and says whether the pusher can go on.
    fn carry(&mut self, pusher: Entity, entity: Entity, by: Vec3) -> Outcome<bool> {
        if self.vm[entity].movetype != movetype::WALK {
            self.vm[entity].set(flag::ON_GROUND, false);
        }
        self.vm[pusher].solid = solid::NOT;
        self.push_entity(entity, by)?;
        self.vm[pusher].solid = solid::BRUSH;

        let is_stuck = self.space().is_stuck_at(entity, self.vm[entity].origin);
        let body = &mut self.vm[entity];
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

    /// Tells a pusher what blocks it, and puts back the `count` entities that it has moved.
    fn give_way(&mut self, pusher: Entity, blocker: Entity, count: usize) -> Outcome {
        if self.vm[pusher].blocked != FunctionRef::NULL {
            let globals = self.vm.globals_mut();
            (globals.this, globals.other) = (pusher.into(), blocker.into());
            self.run(self.vm[pusher].blocked)?;
        }
        for index in 0..count {
            let Pushed { entity, from } = self.pushed[index];
            self.vm[Entity(entity as u16)].origin = from;
            self.link(Entity(entity as u16));
        }
        Ok(())
    }
}
