//! The built-ins with which the game looks about.

use temblor_base::{Bounds, Vec3};
use temblor_level::collision::Sweep;
use temblor_level::visibility::Pvs;
use temblor_quakec::{Entity, StringRef};

use crate::Var;
use crate::entities::{FieldsExt, flag, solid};
use crate::game::Game;
use crate::space::TraceFilter;

/// How long monsters look for one player, in one place, before the next has a turn.
const SIGHT_CLIENT_SECONDS: f64 = 0.1;
/// The `takedamage` of things at which `aim` helps to shoot.
const AIMED_AT: f32 = 2.0;
/// How far above a shooter's origin `aim` starts, and how far it looks.
const GUN_HEIGHT: f32 = 20.0;
const AIM_RANGE: f32 = 2048.0;

/// What a search looks for in a field.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Text(StringRef),
    Number(f32),
    /// Any of them.
    Bits(i32),
}

/// The player for whom monsters are looking.
pub(crate) struct SightClient {
    player: Entity,
    since: f64,
    /// From where the player could be seen then.
    leaves: Pvs,
}

impl SightClient {
    pub(crate) const fn new() -> Self {
        Self { player: Entity::WORLD, since: 0.0, leaves: Pvs::new() }
    }
}

impl Game<'_> {
    /// `traceline` and `tracebox`, by which of the arguments are the start, the end and what to
    /// pass through. The entity to ignore comes last.
    pub(super) fn trace_for_game(&mut self, [start, end, kind]: [usize; 3], bounds: Bounds) {
        let usable = |point: Vec3| if point.dot(point).is_nan() { Vec3::ZERO } else { point };
        let line =
            Sweep { bounds, start: usable(self.vector(start)), end: usable(self.vector(end)) };
        let against = match self.number(kind) as i32 {
            1 => TraceFilter::Brushes,
            2 => TraceFilter::AsMissile,
            _ => TraceFilter::Everything,
        };
        let hit = self.space().trace(&line, against, self.entity(kind + 1));
        let globals = self.vm.globals_mut();
        globals.trace_allsolid = hit.all_solid.into();
        globals.trace_startsolid = hit.starts_solid.into();
        globals.trace_inopen = hit.in_open.into();
        globals.trace_inwater = hit.in_water.into();
        (globals.trace_fraction, globals.trace_endpos) = (hit.fraction, hit.end);
        (globals.trace_plane_normal, globals.trace_plane_dist) = (hit.normal, hit.plane_offset);
        globals.trace_ent = hit.entity.unwrap_or(Entity::WORLD).into();
    }

    /// `checkclient`: a living player whom `self` might be able to see.
    pub(super) fn check_client(&mut self) {
        if self.state.clock.exact - self.state.sight_client.since >= SIGHT_CLIENT_SECONDS {
            self.look_for_next_player();
        }
        let SightClient { player, ref leaves, .. } = self.state.sight_client;
        let is_seen = self.exists(player)
            && self.vm[player].health > 0.0
            && leaves.contains(self.world.leaf_at(self.vm[self.this()].eye()));
        self.give_entity(is_seen.then_some(player));
    }

    fn look_for_next_player(&mut self) {
        let last = self.state.sight_client.player.max(Entity(1));
        let in_turn = (last.0 + 1..=self.state.clients.slots() as u16).chain(1..last.0).map(Entity);
        let mut others = in_turn.filter(|&player| self.exists(player));
        let is_prey = |&player: &Entity| {
            self.vm[player].health > 0.0 && !self.vm[player].has(flag::NO_TARGET)
        };
        let player = others.find(is_prey).unwrap_or(last);
        let sight_client = &mut self.state.sight_client;
        (sight_client.player, sight_client.since) = (player, self.state.clock.exact);
        sight_client.leaves.set_from_leaf(&self.world, self.world.leaf_at(self.vm[player].eye()));
    }

    #[inline]
    fn holds(&self, entity: Entity, field: u32, wanted: Wanted) -> bool {
        self.vm.entity_words(entity).get(field as usize).is_some_and(|&word| match wanted {
            Wanted::Text(text) => self.vm.strings_equal(bytemuck::cast(word), text),
            Wanted::Number(number) => f32::from_bits(word) == number,
            Wanted::Bits(bits) => f32::from_bits(word) as i32 & bits != 0,
        })
    }

    /// `find` and its kin: the next entity with something in a field.
    #[inline]
    pub(super) fn find(&mut self, after: Entity, field: u32, wanted: Wanted) {
        let found = self.entities_after(after).find(|&entity| self.holds(entity, field, wanted));
        self.vm.spend(found.map_or(self.vm.entity_count(), Entity::index) - after.index());
        self.give_entity(found);
    }

    /// `findchain` and its kin: chains together all such entities, the highest number first.
    pub(super) fn find_chain(&mut self, field: u32, wanted: Wanted) {
        self.vm.spend(self.vm.entity_count());
        let mut chain = Entity::WORLD;
        for entity in (1..self.vm.entity_count() as u16).map(Entity) {
            if self.exists(entity) && self.holds(entity, field, wanted) {
                (self.vm[entity].chain, chain) = (chain.into(), entity);
            }
        }
        self.give_entity(Some(chain));
    }

    /// `findradius`: chains together what has its middle in a ball, the highest number first.
    pub(super) fn find_radius(&mut self, centre: Vec3, radius: f32) {
        self.vm.spend(self.vm.entity_count());
        let (mut chain, mut last) = (Entity::WORLD, Entity::WORLD);
        while let Some(entity) = self.next_entity(last) {
            last = entity;
            let body = &mut self.vm[entity];
            if body.solid == solid::NOT {
                continue;
            }
            let offset = centre - body.centre();
            if offset.dot(offset) <= radius * radius {
                (body.chain, chain) = (chain.into(), entity);
            }
        }
        self.give_entity(Some(chain));
    }

    /// `aim`: `v_forward`, tilted up or down to the target that is nearest to it within `sv_aim`.
    pub(super) fn aim(&self, shooter: Entity) -> Vec3 {
        let (forward, own) = (self.vm.globals().v_forward, &self.vm[shooter]);
        let gun = Vec3 { z: own.origin.z + GUN_HEIGHT, ..own.origin };
        let first_towards = |end| {
            self.space().trace(&Sweep::line(gun, end), TraceFilter::Everything, shooter).entity
        };
        let has_friends = self.console.vars.is_on(Var::Teamplay) && own.team > 0.0;
        let is_target = |entity: Entity| {
            let body = &self.vm[entity];
            entity != shooter
                && body.takedamage == AIMED_AT
                && !(has_friends && body.team == own.team)
        };
        if first_towards(gun + forward * AIM_RANGE).is_some_and(is_target) {
            return forward;
        }

        self.vm.spend(self.vm.entity_count());
        let (mut best, mut best_cosine) = (None, self.setting(Var::SvAim));
        for entity in self.entities_after(Entity::WORLD).filter(|&entity| is_target(entity)) {
            let centre = self.vm[entity].centre();
            let cosine = (centre - gun).normalized().dot(forward);
            if cosine >= best_cosine && first_towards(centre) == Some(entity) {
                (best, best_cosine) = (Some(entity), cosine);
            }
        }
        best.map_or(forward, |target| {
            let way = self.vm[target].origin - own.origin;
            Vec3 { z: way.z, ..forward * way.dot(forward) }.normalized()
        })
    }
}
