//! Doors, lifts and trains, which move through the world and take other things with them.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3, math};
use temblor_quakec::{Entity, FunctionRef};

use crate::entities::{Body, flag, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;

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
        if body.velocity == Vec3::ZERO {
            return Ok(());
        }
        let (start, by) = (body.origin, body.velocity * seconds);
        let reach = body.reach.moved(by);
        body.origin += by;
        self.link(pusher);

        let (mut last, mut count) = (Entity::WORLD, 0);
        while let Some(entity) = self.next_in_the_way(last, pusher, &reach) {
            last = entity;
            let from = self.vm[entity].origin;
            self.pushed[count] = Pushed { entity: entity.0.into(), from };
            count += 1;
            if !self.carry(pusher, entity, by)? {
                self.vm[entity].origin = from;
                self.link_and_touch(entity)?;
                self.vm[pusher].origin = start;
                self.vm[pusher].ltime -= seconds;
                self.link(pusher);
                return self.give_way(pusher, entity, count);
            }
        }
        Ok(())
    }

    /// The next entity that rides on a pusher or is now inside it.
    fn next_in_the_way(&self, after: Entity, pusher: Entity, reach: &Bounds) -> Option<Entity> {
        self.entities_after(after).find(|&entity| {
            let body = &self.vm[entity];
            !matches!(body.movetype, movetype::NONE | movetype::PUSH | movetype::NOCLIP)
                && ((body.groundentity == pusher && body.has(flag::ON_GROUND))
                    || (overlap(&body.reach, reach) && self.is_stuck_at(entity, body.origin)))
        })
    }

    /// Moves an entity with a pusher, and says whether the pusher can go on.
    fn carry(&mut self, pusher: Entity, entity: Entity, by: Vec3) -> Outcome<bool> {
        if self.vm[entity].movetype != movetype::WALK {
            self.vm[entity].set(flag::ON_GROUND, false);
        }
        self.vm[pusher].solid = solid::NOT;
        self.shove(entity, by)?;
        self.vm[pusher].solid = solid::BRUSH;

        let is_stuck = self.is_stuck_at(entity, self.vm[entity].origin);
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
