//! One step of a monster, which is made whole or not at all.

use temblor_base::{Bounds, Vec3, math};
use temblor_formats::bsp::Contents;
use temblor_movement::STEP_HEIGHT;
use temblor_quakec::Entity;

use crate::entities::{FieldsExt, flag};
use crate::error::Outcome;
use crate::game::Game;
use crate::space::Space;

/// A flyer keeps between these heights above its enemy.
const HOVER: [f32; 2] = [30.0, 40.0];
/// How far it rises or sinks in a step to get there.
const CLIMB: f32 = 8.0;

/// Takes a step towards a yaw if it can, and says whether it did (`walkmove`).
pub(crate) fn walk_move(
    game: &mut Game<'_>,
    monster: Entity,
    yaw: f32,
    length: f32,
) -> Outcome<bool> {
    if !game.vm[monster].has(flag::SUPPORTED) {
        return Ok(false);
    }
    let stepped = move_step(game, monster, yaw, length);
    if stepped {
        game.link_and_touch(monster)?;
    }
    Ok(stepped)
}

/// The same without linking (`SV_movestep`).
pub(super) fn move_step(game: &mut Game<'_>, monster: Entity, yaw: f32, length: f32) -> bool {
    let (sin, cos) = math::sin_cos(yaw);
    let target = game.vm[monster].origin + Vec3::new(cos * length, sin * length, 0.0);
    if game.vm[monster].has(flag::FLY | flag::SWIM) {
        game.space().fly_to(monster, target).map(|end| game.vm[monster].origin = end).is_some()
    } else {
        step_to(game, monster, target)
    }
}

/// Sets a walker down at `target`, up to a step higher or lower.
fn step_to(game: &mut Game<'_>, monster: Entity, target: Vec3) -> bool {
    let above = Vec3 { z: target.z + STEP_HEIGHT, ..target };
    let below = Vec3 { z: above.z - 2.0 * STEP_HEIGHT, ..target };
    let mut floor = game.space().trace_body(monster, above, below);
    if floor.starts_solid && !floor.all_solid {
        // The ceiling is low.
        floor =
            game.space().trace_body(monster, Vec3 { z: above.z - STEP_HEIGHT, ..target }, below);
    }
    if floor.starts_solid {
        return false;
    }

    // One that has lost its footing may go anywhere, so that it can find it again.
    let body = &mut game.vm[monster];
    let is_teetering = body.has(flag::PARTIAL_GROUND);
    let Some(ground) = floor.entity else {
        if is_teetering {
            body.origin = target;
            body.set(flag::ON_GROUND, false);
        }
        return is_teetering;
    };
    let is_supported = game.space().is_supported_at(monster, floor.end);
    let body = &mut game.vm[monster];
    if is_supported {
        body.set(flag::PARTIAL_GROUND, false);
        body.groundentity = ground.into();
    }
    if is_supported || is_teetering {
        body.origin = floor.end;
    }
    is_supported || is_teetering
}

impl Space<'_, '_> {
    /// Where a flyer or a swimmer gets to: nearer its enemy's height if it can, or else level.
    fn fly_to(&self, monster: Entity, target: Vec3) -> Option<Vec3> {
        let body = &self.vm[monster];
        let enemy = self.vm.resolve(body.enemy);
        let climb = match body.origin.z - self.vm[enemy].origin.z {
            _ if enemy == Entity::WORLD => None,
            above if above < HOVER[0] => Some(CLIMB),
            above if above > HOVER[1] => Some(-CLIMB),
            _ => None,
        };
        let ends = climb.map(|climb| Vec3 { z: target.z + climb, ..target }).into_iter();
        let end = ends
            .chain([target])
            .find(|&end| self.trace_body(monster, body.origin, end).fraction == 1.0)?;
        (!body.has(flag::SWIM) || self.world.contents(end) != Contents::EMPTY).then_some(end)
    }

    /// Whether no corner of a monster would hang over more than a step (`SV_CheckBottom`).
    pub(crate) fn is_supported_at(&self, monster: Entity, origin: Vec3) -> bool {
        let Bounds { min, max } = self.vm[monster].bounds.moved(origin);
        let corners = [(min.x, min.y), (min.x, max.y), (max.x, min.y), (max.x, max.y)];
        let on_solid =
            |(x, y)| self.world.contents(Vec3::new(x, y, min.z - 1.0)) == Contents::SOLID;
        if corners.into_iter().all(on_solid) {
            return true;
        }
        let floor_under = |(x, y)| {
            let floor = self.probe_down(monster, Vec3::new(x, y, min.z), 2.0 * STEP_HEIGHT);
            (floor.fraction != 1.0).then_some(floor.end.z)
        };
        floor_under(((min.x + max.x) * 0.5, (min.y + max.y) * 0.5)).is_some_and(|middle| {
            let is_near = |height: f32| middle - height <= STEP_HEIGHT;
            corners.into_iter().all(|corner| floor_under(corner).is_some_and(is_near))
        })
    }
}
