//! Things that fly or fall by themselves: missiles, gibs, items, and monsters off the ground.

use bytemuck::{Pod, Zeroable};
use temblor_base::Vec3;
use temblor_formats::bsp::Contents;
use temblor_level::collision::Sweep;
use temblor_movement::{clip_velocity, is_floor, is_liquid};
use temblor_quakec::Entity;
use temblor_shared::SharedVar;

use super::player;
use crate::builtins;
use crate::entities::{FieldsExt, flag, movetype};
use crate::error::Outcome;
use crate::game::Game;
use crate::space::{Hit, TraceFilter};

/// A bouncing thing leaves a surface at half the speed that it came with.
const BOUNCE: f32 = 1.5;
/// It lies still once it rises more slowly than this.
const LEAST_BOUNCE_SPEED: f32 = 60.0;
/// A monster that has fallen for longer than this lands with a thud.
const THUD_SECONDS: f32 = 0.1;

/// What fills the world where an entity last was. Most monsters stand still most of the time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CachedContents {
    origin: Vec3,
    /// Not negative until it has been looked up.
    contents: Contents,
}

/// Moves something up to its first obstacle, off which it glances or bounces
/// (`SV_Physics_Toss`).
pub(super) fn advance_projectile(
    game: &mut Game<'_>,
    entity: Entity,
    cached: &mut CachedContents,
) -> Outcome {
    if !super::think(game, entity)? || game.vm[entity].has(flag::ON_GROUND) {
        return Ok(());
    }
    super::limit_velocity(game, entity);
    if !matches!(game.vm[entity].movetype, movetype::FLY | movetype::FLY_MISSILE) {
        super::fall(game, entity);
    }
    super::spin(&mut game.vm[entity], game.state.clock.tick);
    let hit = push_entity(game, entity, game.vm[entity].velocity * game.state.clock.tick)?;
    let is_stopped = hit.fraction != 1.0 && game.exists(entity);
    let Some(obstacle) = hit.entity.filter(|_| is_stopped) else { return Ok(()) };

    let body = &mut game.vm[entity];
    let bounces = body.movetype == movetype::BOUNCE;
    body.velocity = clip_velocity(body.velocity, hit.normal, if bounces { BOUNCE } else { 1.0 });
    if is_floor(hit.normal) && (!bounces || body.velocity.z < LEAST_BOUNCE_SPEED) {
        body.land_on(obstacle);
        (body.velocity, body.avelocity) = (Vec3::ZERO, Vec3::ZERO);
    }
    note_water(game, entity, cached);
    Ok(())
}

/// Moves an entity up to the first obstacle, leaving its velocity alone (`SV_PushEntity`).
pub(super) fn push_entity(game: &mut Game<'_>, entity: Entity, by: Vec3) -> Outcome<Hit> {
    let body = &game.vm[entity];
    let against = match body.movetype {
        movetype::FLY_MISSILE => TraceFilter::AsMissile,
        _ if body.is_intangible() => TraceFilter::Brushes,
        _ => TraceFilter::Everything,
    };
    let sweep = Sweep { bounds: body.bounds, start: body.origin, end: body.origin + by };
    let hit = game.space().trace(&sweep, against, entity);
    game.vm[entity].origin = hit.end;
    game.link_and_touch(entity)?;
    if let Some(obstacle) = hit.entity {
        game.collide(entity, obstacle)?;
    }
    Ok(hit)
}

/// A monster moves by the steps that its thinking takes, unless it is falling
/// (`SV_Physics_Step`).
pub(super) fn advance_stepper(
    game: &mut Game<'_>,
    entity: Entity,
    cached: &mut CachedContents,
) -> Outcome {
    if !game.vm[entity].has(flag::SUPPORTED) {
        let thuds = game.vm[entity].velocity.z < game.setting(SharedVar::SvGravity) * -THUD_SECONDS;
        super::fall(game, entity);
        super::limit_velocity(game, entity);
        player::slide(game, entity)?;
        game.link_and_touch(entity)?;
        if thuds && game.vm[entity].has(flag::ON_GROUND) {
            builtins::play_own_sound(game, entity, b"demon/dland2.wav");
        }
    }
    super::think(game, entity)?;
    note_water(game, entity, cached);
    Ok(())
}

/// Splashes if an entity has entered or left a liquid (`SV_CheckWaterTransition`).
fn note_water(game: &mut Game<'_>, entity: Entity, last: &mut CachedContents) {
    const AIR: f32 = Contents::EMPTY.0 as f32;
    let body = &game.vm[entity];
    if last.origin != body.origin || last.contents.0 >= 0 {
        *last = CachedContents { origin: body.origin, contents: game.world.contents(body.origin) };
    }
    let (contents, number) = (last.contents, last.contents.0 as f32);
    let (is_new, was_dry) = (body.watertype == 0.0, body.watertype == AIR);
    // A dry entity's `waterlevel` is negative, and so true to QuakeC. Games rely on that.
    let water = if is_new || is_liquid(contents) { (number, 1.0) } else { (AIR, number) };
    if (body.watertype, body.waterlevel) != water {
        (game.vm[entity].watertype, game.vm[entity].waterlevel) = water;
    }
    if !is_new && was_dry == is_liquid(contents) {
        builtins::play_own_sound(game, entity, b"misc/h2ohit1.wav");
    }
}
