//! Keeping track of where entities are, and telling the game when they meet.

use temblor_base::{Angles, Bounds, Vec3};
use temblor_level::collision::Role;
use temblor_quakec::{Entity, FunctionRef};

use crate::entities::{FieldsExt, flag, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;

/// The most triggers that one entity sets off at once.
const MAX_TOUCHES: usize = 128;
/// Items can be picked up from this much further away.
const ITEM_MARGIN: Vec3 = Vec3::new(15.0, 15.0, 0.0);
/// Moves stop short of things, so boxes that nearly meet have to count as meeting.
const MARGIN: Vec3 = Vec3::splat(1.0);

/// The box around a box that has been turned about the origin.
fn turned(bounds: Bounds, angles: Angles) -> Bounds {
    let (axes, half) = (angles.axes(), bounds.size() * 0.5);
    let spread = |axis: Vec3, by: f32| axis.map(f32::abs) * by;
    let half = spread(axes.forward, half.x) + spread(axes.right, half.y) + spread(axes.up, half.z);
    let centre = axes.to_world(bounds.centre());
    Bounds::new(centre - half, centre + half)
}

impl Game<'_> {
    /// Takes note of an entity's place, size and solidity (`SV_LinkEdict`), and says whether that
    /// puts it where others can meet it.
    pub(crate) fn link(&mut self, entity: Entity) -> bool {
        if entity == Entity::WORLD || !self.exists(entity) {
            return false;
        }
        let is_turned = self.space().is_turned(&self.vm[entity]);
        let body = &mut self.vm[entity];
        let margin = if body.has(flag::ITEM) { ITEM_MARGIN } else { MARGIN };
        let bounds = if is_turned { turned(body.bounds, body.angles) } else { body.bounds };
        body.reach = bounds.moved(body.origin).grown(margin);
        let role = match body.solid {
            solid::NOT => {
                self.state.has_volumes |= self.extras.are_wanted() && body.skin < 0.0;
                Role::Ghost
            }
            solid::TRIGGER => Role::Trigger,
            // Whatever pushes is a brush once it has pushed something.
            kind if kind == solid::BRUSH || body.movetype == movetype::PUSH => Role::Brush,
            _ => Role::Solid,
        };
        self.area.place(entity.0, role, body.reach);
        body.solid != solid::NOT
    }

    /// Links an entity and sets off the triggers that it is in (`SV_TouchLinks`).
    pub(crate) fn link_and_touch(&mut self, entity: Entity) -> Outcome {
        if !self.link(entity) {
            return Ok(());
        }
        // A touch may move or remove any of them, so they are listed first and checked at their turn.
        let (mut triggers, mut dropped) = (heapless::Vec::<Entity, MAX_TOUCHES>::new(), false);
        let is_set_off = |trigger| self.sets_off(entity, Entity(trigger));
        self.area.in_turn(&[Role::Trigger], &self.vm[entity].reach, is_set_off, |trigger| {
            dropped |= triggers.push(Entity(trigger)).is_err();
        });
        if dropped {
            self.overflow("triggers in one place");
        }
        for &trigger in &triggers {
            if self.sets_off(entity, trigger) {
                self.touch(trigger, entity)?;
            }
        }
        Ok(())
    }

    fn sets_off(&self, entity: Entity, trigger: Entity) -> bool {
        let body = &self.vm[trigger];
        trigger != entity
            && body.solid == solid::TRIGGER
            && body.touch != FunctionRef::NULL
            && body.reach.touches(&self.vm[entity].reach)
    }

    /// Tells two entities that the first has run into the second (`SV_Impact`).
    pub(crate) fn collide(&mut self, mover: Entity, obstacle: Entity) -> Outcome {
        self.vm.globals_mut().time = self.state.clock.now;
        for (this, other) in [(mover, obstacle), (obstacle, mover)] {
            if self.vm[this].touch != FunctionRef::NULL && self.vm[this].solid != solid::NOT {
                self.touch(this, other)?;
            }
        }
        Ok(())
    }

    /// Runs a `touch`, which may be interrupting other code: `self` and `other` survive it.
    fn touch(&mut self, this: Entity, other: Entity) -> Outcome {
        let globals = self.vm.globals_mut();
        let interrupted = (globals.this, globals.other);
        globals.other = other.into();
        self.run_as(this, self.vm[this].touch)?;
        let globals = self.vm.globals_mut();
        (globals.this, globals.other) = interrupted;
        Ok(())
    }
}
