//! Where entities are, and what they run into.

use core::ops::Deref;

use temblor_base::{Angles, Bounds, Vec3};
use temblor_level::collision::{Obstacle, Role, Sweep, Trace};
use temblor_quakec::{Entity, Fields, FunctionRef};
use temblor_resources::Shape;

use crate::entities::{Body, flag, movetype, solid};
use crate::error::Outcome;
use crate::game::Game;
use crate::nav;

/// The most triggers that one entity sets off at once.
const MAX_TOUCHES: usize = 128;
/// What a trace costs the game, in statements, besides one for each entity that is near it.
const TRACE_COST: usize = 64;
/// Items can be picked up from this much further away.
const ITEM_MARGIN: Vec3 = Vec3::new(15.0, 15.0, 0.0);
/// Moves stop short of things, so boxes that nearly meet have to count as meeting.
const MARGIN: Vec3 = Vec3::splat(1.0);
/// How big a missile is to a monster.
const MISSILE_BOUNDS: Bounds = Bounds::new(Vec3::splat(-15.0), Vec3::splat(15.0));

/// What stops a move, apart from the world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Against {
    Everything,
    /// Doors and the like, but no boxes.
    Brushes,
    /// The brushes that never get out of a bot's way.
    Walls,
    /// Everything, and monsters from further off.
    AsMissile,
}

/// A trace through the whole level.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    trace: Trace,
    /// What stopped the move, or what it began inside.
    pub(crate) entity: Option<Entity>,
}

impl Deref for Hit {
    type Target = Trace;

    #[inline]
    fn deref(&self) -> &Trace {
        &self.trace
    }
}

/// The box around a box that has been turned about the origin.
fn turned(bounds: Bounds, angles: Angles) -> Bounds {
    let (axes, half) = (angles.axes(), bounds.size() * 0.5);
    let spread = |axis: Vec3, by: f32| axis.map(f32::abs) * by;
    let half = spread(axes.forward, half.x) + spread(axes.right, half.y) + spread(axes.up, half.z);
    let centre = axes.to_world(bounds.centre());
    Bounds::new(centre - half, centre + half)
}

impl Game<'_> {
    /// Moves a box until it meets something other than `mover`, its owner and what it owns
    /// (`SV_Move`).
    pub(crate) fn trace(&self, sweep: &Sweep, against: Against, mover: Entity) -> Hit {
        self.vm.spend(TRACE_COST);
        let trace = Obstacle::Brush(&self.world, 0).trace(Vec3::ZERO, sweep);
        let is_stopped = trace.fraction < 1.0 || trace.starts_solid;
        let mut hit = Hit { trace, entity: is_stopped.then_some(Entity::WORLD) };

        let at_monsters = match against {
            Against::AsMissile => Sweep { bounds: MISSILE_BOUNDS, ..*sweep },
            _ => *sweep,
        };
        // Lines are long, and nothing behind the wall that stops one can matter. A box is not cut
        // short, since a door may meet its hull where it would not meet the box itself.
        let end = if sweep.bounds == Bounds::POINT { trace.end } else { sweep.end };
        let (own, only_brushes) =
            (&self.vm[mover], matches!(against, Against::Brushes | Against::Walls));
        let sweep_at = |body: &Fields| match against {
            Against::AsMissile if body.has(flag::MONSTER) => &at_monsters,
            _ => sweep,
        };
        let may_stop = |other| {
            self.vm.spend(1);
            let (other, body) = (Entity(other), &self.vm[Entity(other)]);
            let is_box = body.solid != solid::BRUSH;
            let passes = other == mover
                || (against == Against::Walls && self.role_of(other) == Some(nav::Role::Opens))
                || (is_box && (only_brushes || body.is_intangible()))
                || (is_box && sweep_at(body).passes_by(body.bounds.moved(body.origin)))
                || (own.size.x != 0.0 && body.size.x == 0.0)
                || body.owner == mover
                || own.owner == other;
            !passes
        };
        let roles: &[_] = if only_brushes { &[Role::Brush] } else { &[Role::Brush, Role::Solid] };
        self.area.in_turn(roles, &Sweep { end, ..at_monsters }.reach(), may_stop, |other| {
            if hit.all_solid {
                return;
            }
            let (other, body) = (Entity(other), &self.vm[Entity(other)]);
            let mut trace = self.trace_against(body, sweep_at(body));
            if trace.starts_solid || trace.fraction < hit.fraction {
                trace.starts_solid |= hit.starts_solid;
                hit = Hit { trace, entity: Some(other) };
            }
        });
        hit
    }

    #[inline]
    fn trace_against(&self, body: &Fields, sweep: &Sweep) -> Trace {
        match body.solid {
            solid::BRUSH => self.trace_against_brush(body, sweep),
            _ => Obstacle::Box(body.bounds).trace(body.origin, sweep),
        }
    }

    /// Takes an entity for its brush model, solid or not, or else for its box.
    pub(crate) fn trace_against_brush(&self, body: &Fields, sweep: &Sweep) -> Trace {
        let model = self.model(body.modelindex as usize);
        let Some(Shape::Brush { file, submodel }) = model.map(|model| model.shape) else {
            return Obstacle::Box(body.bounds).trace(body.origin, sweep);
        };
        let level = if file == 0 { &self.world } else { &self.assets.level(file) };
        if self.is_turned(body) {
            return Obstacle::Brush(level, submodel).trace_turned(body.origin, body.angles, sweep);
        }
        Obstacle::Brush(level, submodel).trace(body.origin, sweep)
    }

    /// Whether a brush's angles count. In Quake they only change how it looks.
    #[inline]
    fn is_turned(&self, body: &Fields) -> bool {
        self.extras.are_wanted() && body.solid == solid::BRUSH && body.angles != Angles::ZERO
    }

    /// Moves an entity's own box between two points.
    #[inline]
    pub(crate) fn trace_body(&self, entity: Entity, start: Vec3, end: Vec3) -> Hit {
        let bounds = self.vm[entity].bounds;
        self.trace(&Sweep { bounds, start, end }, Against::Everything, entity)
    }

    /// Looks for a floor up to `depth` below a point.
    #[inline]
    pub(crate) fn probe_down(&self, entity: Entity, start: Vec3, depth: f32) -> Hit {
        let end = Vec3 { z: start.z - depth, ..start };
        self.trace(&Sweep::line(start, end), Against::Brushes, entity)
    }

    /// Whether an entity would be inside something at a place (`SV_TestEntityPosition`).
    #[inline]
    pub(crate) fn is_stuck_at(&self, entity: Entity, place: Vec3) -> bool {
        self.trace_body(entity, place, place).starts_solid
    }

    /// Takes note of an entity's place, size and solidity (`SV_LinkEdict`), and says whether that
    /// puts it where others can meet it.
    pub(crate) fn link(&mut self, entity: Entity) -> bool {
        if entity == Entity::WORLD || !self.exists(entity) {
            return false;
        }
        let is_turned = self.is_turned(&self.vm[entity]);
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
