//! What is where in a level, and what a move runs into.

mod link;

use core::ops::Deref;

use temblor_base::{Angles, Bounds, Vec3, View, math};
use temblor_formats::bsp::Contents;
use temblor_level::Level;
use temblor_level::collision::{Area, Obstacle, Role, Sweep, Trace};
use temblor_movement::is_liquid;
use temblor_quakec::{Entity, Fields, Vm};
use temblor_resources::Assets;

use crate::entities::{FieldsExt, flag, solid};
use crate::extras::{ExtensionField, ExtensionFields};
use crate::game::Game;
use crate::level::Precache;
use crate::nav;

/// What a trace costs the game, in statements, besides one for each entity that is near it.
const TRACE_COST: usize = 64;
/// The `skin` of a ladder. A pool's is its contents.
pub(crate) const LADDER_SKIN: f32 = -16.0;
/// How big a missile is to a monster.
const MISSILE_BOUNDS: Bounds = Bounds::new(Vec3::splat(-15.0), Vec3::splat(15.0));

/// What stops a move, apart from the world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TraceFilter {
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

/// A level's geometry and entities, to be looked at.
pub(crate) struct Space<'s, 'a> {
    pub(crate) vm: &'s Vm<'a>,
    pub(crate) world: &'s Level<'a>,
    pub(crate) area: &'s Area<'a>,
    pub(crate) extras: &'s ExtensionFields,
    /// With `assets`, this leads from an entity to its brush model.
    pub(crate) precache: &'s Precache,
    pub(crate) assets: &'s Assets<'a>,
    pub(crate) passed: &'s View<'a>,
    /// Whether the level has had a ladder or a pool that is an entity.
    pub(crate) has_volumes: bool,
}

impl<'a> Game<'a> {
    #[inline]
    pub(crate) fn space(&self) -> Space<'_, 'a> {
        let Self { vm, world, area, extras, state, assets, passed, .. } = self;
        Space {
            vm,
            world,
            area,
            extras,
            precache: &state.precache,
            assets,
            passed,
            has_volumes: state.has_volumes,
        }
    }
}

impl Space<'_, '_> {
    /// Moves a box until it meets something other than `mover`, its owner and what it owns
    /// (`SV_Move`).
    pub(crate) fn trace(&self, sweep: &Sweep, against: TraceFilter, mover: Entity) -> Hit {
        self.vm.spend(TRACE_COST);
        let trace = Obstacle::Brush(self.world, 0).trace(Vec3::ZERO, sweep);
        let is_stopped = trace.fraction < 1.0 || trace.starts_solid;
        let mut hit = Hit { trace, entity: is_stopped.then_some(Entity::WORLD) };

        let at_monsters = match against {
            TraceFilter::AsMissile => Sweep { bounds: MISSILE_BOUNDS, ..*sweep },
            _ => *sweep,
        };
        // Lines are long, and nothing behind the wall that stops one can matter. A box is not cut
        // short, since a door may meet its hull where it would not meet the box itself.
        let end = if sweep.bounds == Bounds::POINT { trace.end } else { sweep.end };
        let (own, only_brushes) =
            (&self.vm[mover], matches!(against, TraceFilter::Brushes | TraceFilter::Walls));
        let sweep_at = |body: &Fields| match against {
            TraceFilter::AsMissile if body.has(flag::MONSTER) => &at_monsters,
            _ => sweep,
        };
        let may_stop = |other| {
            self.vm.spend(1);
            let (other, body) = (Entity(other), &self.vm[Entity(other)]);
            let is_box = body.solid != solid::BRUSH;
            let passes = other == mover
                || (against == TraceFilter::Walls && self.role_of(other) == Some(nav::Role::Opens))
                || (is_box && (only_brushes || body.is_intangible()))
                || (is_box && sweep_at(body).passes_by(body.bounds.moved(body.origin)))
                || (own.size.x != 0.0 && body.size.x == 0.0)
                // The world owns all that has no other owner, and a chart must not pass through that.
                || (body.owner == mover && against != TraceFilter::Walls)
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
        let model = self.precache.models.get((body.modelindex as usize).wrapping_sub(1));
        let Some([file, submodel]) = model.and_then(|it| self.assets.models().brush(it.id)) else {
            return Obstacle::Box(body.bounds).trace(body.origin, sweep);
        };
        let level = if file == 0 { self.world } else { &self.other_level(file) };
        if self.is_turned(body) {
            return Obstacle::Brush(level, submodel).trace_turned(body.origin, body.angles, sweep);
        }
        Obstacle::Brush(level, submodel).trace(body.origin, sweep)
    }

    fn other_level(&self, file: u16) -> Level<'_> {
        let (file, above) =
            (&self.assets.models().level_files()[usize::from(file)], self.assets.region.view());
        file.level(if above.holds(file.submodels) { above } else { *self.passed })
    }

    /// Whether a brush's angles count. In Quake they only change how it looks.
    #[inline]
    pub(crate) fn is_turned(&self, body: &Fields) -> bool {
        self.extras.are_wanted() && body.solid == solid::BRUSH && body.angles != Angles::ZERO
    }

    /// Moves an entity's own box between two points.
    #[inline]
    pub(crate) fn trace_body(&self, entity: Entity, start: Vec3, end: Vec3) -> Hit {
        let bounds = self.vm[entity].bounds;
        self.trace(&Sweep { bounds, start, end }, TraceFilter::Everything, entity)
    }

    /// Looks for a floor up to `depth` below a point.
    #[inline]
    pub(crate) fn probe_down(&self, entity: Entity, start: Vec3, depth: f32) -> Hit {
        let end = Vec3 { z: start.z - depth, ..start };
        self.trace(&Sweep::line(start, end), TraceFilter::Brushes, entity)
    }

    /// Whether an entity would be inside something at a place (`SV_TestEntityPosition`).
    #[inline]
    pub(crate) fn is_stuck_at(&self, entity: Entity, place: Vec3) -> bool {
        self.trace_body(entity, place, place).starts_solid
    }

    /// What fills a point, counting the pools that are entities (`func_water`).
    pub(crate) fn contents(&self, point: Vec3) -> Contents {
        let contents = self.world.contents(point);
        if !self.has_volumes || contents != Contents::EMPTY {
            return contents;
        }
        let spot = Sweep::line(point, point);
        let holds_point = |pool: &Fields| {
            is_liquid(Contents(pool.skin as i32))
                && pool.skin > LADDER_SKIN
                && !self.trace_against_brush(pool, &spot).in_open
        };
        let pool = self.volume_in(&Bounds::new(point, point), holds_point);
        pool.map_or(contents, |pool| Contents(pool.skin as i32))
    }

    /// The lowest-numbered ladder or pool in a box that `is_wanted`.
    pub(crate) fn volume_in(
        &self,
        bounds: &Bounds,
        is_wanted: impl Fn(&Fields) -> bool,
    ) -> Option<&Fields> {
        let mut found = None;
        if self.has_volumes {
            self.area.for_each_touching(&[Role::Ghost], bounds, |number| {
                let body = &self.vm[Entity(number)];
                if body.skin < 0.0 && found.is_none_or(|other| number < other) && is_wanted(body) {
                    found = Some(number);
                }
            });
        }
        found.map(|number| &self.vm[Entity(number)])
    }

    /// What the game says that an entity is to bots.
    pub(crate) fn role_of(&self, entity: Entity) -> Option<nav::Role> {
        use nav::Role::{Hazard, Opens, Portal, Start};
        let number = self.extras.number(self.vm, entity, ExtensionField::NavRole) as usize;
        [Start, Opens, Hazard, Portal].get(number.wrapping_sub(1)).copied()
    }

    /// The pitch that suits the ground ahead, if that rises or falls evenly
    /// (`SV_SetIdealPitch`).
    pub(crate) fn ideal_pitch(&self, player: Entity, scale: f32) -> Option<f32> {
        const SPACING: f32 = 12.0;
        const DEPTH: f32 = 160.0;
        let body = &self.vm[player];
        if !body.has(flag::ON_GROUND) {
            return None;
        }
        let (sin, cos) = math::sin_cos(body.angles.yaw);
        let (mut last_height, mut slope, mut steps) = (None, 0, 0);
        for paces in [3.0, 4.0, 5.0, 6.0, 7.0, 8.0] {
            let ahead = Vec3::new(cos * paces * SPACING, sin * paces * SPACING, body.view_ofs.z);
            let top = body.origin + ahead;
            let floor = self.probe_down(player, top, DEPTH);
            if floor.all_solid || floor.fraction == 1.0 {
                return None;
            }
            let height = top.z - floor.fraction * DEPTH;
            let rise = last_height.replace(height).map_or(0, |last: f32| (height - last) as i32);
            if rise != 0 {
                if slope != 0 && rise != slope {
                    return None;
                }
                (slope, steps) = (rise, steps + 1);
            }
        }
        (steps != 1).then_some(0.0 - slope as f32 * scale)
    }
}
