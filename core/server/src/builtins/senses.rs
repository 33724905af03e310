//! The built-ins with which the game looks about.

use temblor_base::{Bounds, Vec3};
use temblor_level::collision::Sweep;
use temblor_level::visibility::Pvs;
use temblor_quakec::{Entity, StringRef};

use super::Arguments;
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

/// `traceline` and `tracebox`, by which of the arguments are the start, the end and what to
/// pass through. The entity to ignore comes last.
pub(super) fn trace_for_game(game: &mut Game<'_>, [start, end, kind]: [usize; 3], bounds: Bounds) {
    let usable = |point: Vec3| if point.dot(point).is_nan() { Vec3::ZERO } else { point };
    let line = Sweep {
        bounds,
        start: usable(game.vm.vector_arg(start)),
        end: usable(game.vm.vector_arg(end)),
    };
    let against = match game.vm.float_arg(kind) as i32 {
        1 => TraceFilter::Brushes,
        2 => TraceFilter::AsMissile,
        _ => TraceFilter::Everything,
    };
    let hit = game.space().trace(&line, against, game.vm.entity_arg(kind + 1));
    let globals = game.vm.globals_mut();
    globals.trace_allsolid = hit.all_solid.into();
    globals.trace_startsolid = hit.starts_solid.into();
    globals.trace_inopen = hit.in_open.into();
    globals.trace_inwater = hit.in_water.into();
    (globals.trace_fraction, globals.trace_endpos) = (hit.fraction, hit.end);
    (globals.trace_plane_normal, globals.trace_plane_dist) = (hit.normal, hit.plane_offset);
    globals.trace_ent = hit.entity.unwrap_or(Entity::WORLD).into();
}

/// `checkclient`: a living player whom `self` might be able to see.
pub(super) fn check_client(game: &mut Game<'_>) {
    if game.state.clock.exact - game.state.sight_client.since >= SIGHT_CLIENT_SECONDS {
        look_for_next_player(game);
    }
    let SightClient { player, ref leaves, .. } = game.state.sight_client;
    let is_seen = game.exists(player)
        && game.vm[player].health > 0.0
        && leaves.contains(game.world.leaf_at(game.vm[game.this()].eye()));
    game.vm.return_entity(is_seen.then_some(player));
}

fn look_for_next_player(game: &mut Game<'_>) {
    let last = game.state.sight_client.player.max(Entity(1));
    let in_turn = (last.0 + 1..=game.state.clients.slots() as u16).chain(1..last.0).map(Entity);
    let mut others = in_turn.filter(|&player| game.exists(player));
    let is_prey =
        |&player: &Entity| game.vm[player].health > 0.0 && !game.vm[player].has(flag::NO_TARGET);
    let player = others.find(is_prey).unwrap_or(last);
    let sight_client = &mut game.state.sight_client;
    (sight_client.player, sight_client.since) = (player, game.state.clock.exact);
    sight_client.leaves.set_from_leaf(&game.world, game.world.leaf_at(game.vm[player].eye()));
}

#[inline]
fn holds(game: &Game<'_>, entity: Entity, field: u32, wanted: Wanted) -> bool {
    game.vm.entity_words(entity).get(field as usize).is_some_and(|&word| match wanted {
        Wanted::Text(text) => game.vm.strings_equal(bytemuck::cast(word), text),
        Wanted::Number(number) => f32::from_bits(word) == number,
        Wanted::Bits(bits) => f32::from_bits(word) as i32 & bits != 0,
    })
}

/// `find` and its kin: the next entity with something in a field.
#[inline]
pub(super) fn find(game: &mut Game<'_>, after: Entity, field: u32, wanted: Wanted) {
    let found = game.entities_after(after).find(|&entity| holds(game, entity, field, wanted));
    game.vm.spend(found.map_or(game.vm.entity_count(), Entity::index) - after.index());
    game.vm.return_entity(found);
}

/// `findchain` and its kin: chains together all such entities, the highest number first.
pub(super) fn find_chain(game: &mut Game<'_>, field: u32, wanted: Wanted) {
    game.vm.spend(game.vm.entity_count());
    let mut chain = Entity::WORLD;
    for entity in (1..game.vm.entity_count() as u16).map(Entity) {
        if game.exists(entity) && holds(game, entity, field, wanted) {
            (game.vm[entity].chain, chain) = (chain.into(), entity);
        }
    }
    game.vm.return_entity(Some(chain));
}

/// `findradius`: chains together what has its middle in a ball, the highest number first.
pub(super) fn find_radius(game: &mut Game<'_>, centre: Vec3, radius: f32) {
    game.vm.spend(game.vm.entity_count());
    let (mut chain, mut last) = (Entity::WORLD, Entity::WORLD);
    while let Some(entity) = game.next_entity(last) {
        last = entity;
        let body = &game.vm[entity];
        if body.solid == solid::NOT {
            continue;
        }
        let offset = centre - body.centre();
        if offset.dot(offset) <= radius * radius {
            (game.vm[entity].chain, chain) = (chain.into(), entity);
        }
    }
    game.vm.return_entity(Some(chain));
}

/// `aim`: `v_forward`, tilted up or down to the target that is nearest to it within `sv_aim`.
pub(super) fn aim(game: &Game<'_>, shooter: Entity) -> Vec3 {
    let (forward, own) = (game.vm.globals().v_forward, &game.vm[shooter]);
    let gun = Vec3 { z: own.origin.z + GUN_HEIGHT, ..own.origin };
    let first_towards =
        |end| game.space().trace(&Sweep::line(gun, end), TraceFilter::Everything, shooter).entity;
    let has_friends = game.console.vars.is_on(Var::Teamplay) && own.team > 0.0;
    let is_target = |entity: Entity| {
        let body = &game.vm[entity];
        entity != shooter && body.takedamage == AIMED_AT && !(has_friends && body.team == own.team)
    };
    if first_towards(gun + forward * AIM_RANGE).is_some_and(is_target) {
        return forward;
    }

    game.vm.spend(game.vm.entity_count());
    let (mut best, mut best_cosine) = (None, game.setting(Var::SvAim));
    for entity in game.entities_after(Entity::WORLD).filter(|&entity| is_target(entity)) {
        let centre = game.vm[entity].centre();
        let cosine = (centre - gun).normalized().dot(forward);
        if cosine >= best_cosine && first_towards(centre) == Some(entity) {
            (best, best_cosine) = (Some(entity), cosine);
        }
    }
    best.map_or(forward, |target| {
        let way = game.vm[target].origin - own.origin;
        Vec3 { z: way.z, ..forward * way.dot(forward) }.normalized()
    })
}
