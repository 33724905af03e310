//! How a monster finds its way: straight at its goal in one of eight directions, or else any way.

use temblor_base::{Vec3, math};
use temblor_quakec::{Entity, Fields};

use super::step;
use crate::entities::{FieldsExt, flag};
use crate::error::Outcome;
use crate::game::Game;

/// A goal that is no further than this along an axis is not approached along it.
const NEAR: f32 = 10.0;

/// An angle from 0 up to 360, cut to 65,536ths of a turn (`anglemod`).
fn wrapped(degrees: f32) -> f32 {
    f32::from((degrees * 8192.0 / 45.0) as i32 as u16) * (45.0 / 8192.0)
}

/// Turns an entity towards its `ideal_yaw` by at most its `yaw_speed` (`ChangeYaw`).
pub(crate) fn turn(body: &mut Fields) {
    let yaw = wrapped(body.angles.yaw);
    let turn = match body.ideal_yaw - yaw {
        0.0 => return,
        turn @ 180.0.. => turn - 360.0,
        turn @ ..=-180.0 => turn + 360.0,
        turn => turn,
    };
    let speed = body.yaw_speed;
    let turn = if turn > 0.0 { math::min(turn, speed) } else { math::max(turn, -speed) };
    body.angles.yaw = wrapped(yaw + turn);
}

/// Takes a step on the way to `goalentity` (`movetogoal`).
pub(crate) fn chase(game: &mut Game<'_>, monster: Entity, length: f32) -> Outcome {
    let body = &game.vm[monster];
    let (goal, yaw) = (game.vm.resolve(body.goalentity), body.ideal_yaw);
    let has_arrived = body.enemy != Entity::WORLD
        && body.reach.grown(Vec3::splat(length)).touches(&game.vm[goal].reach);
    if has_arrived {
        return Ok(());
    }
    let keeps_course = game.state.random.below(4) != 0;
    if keeps_course && head(game, monster, yaw, length)? {
        return Ok(());
    }
    find_new_course(game, monster, goal, length)
}

/// Turns towards a yaw, and says whether the way is clear. It takes the step too, unless it
/// has far to turn yet (`SV_StepDirection`).
fn head(game: &mut Game<'_>, monster: Entity, yaw: f32, length: f32) -> Outcome<bool> {
    game.vm[monster].ideal_yaw = yaw;
    turn(&mut game.vm[monster]);
    let start = game.vm[monster].origin;
    let is_clear = step::move_step(game, monster, yaw, length);
    let body = &mut game.vm[monster];
    let to_turn = body.angles.yaw - yaw;
    if to_turn > 45.0 && to_turn < 315.0 {
        body.origin = start;
    }
    game.link_and_touch(monster)?;
    Ok(is_clear)
}

/// Tries every direction from the best to the worst, which is back (`SV_NewChaseDir`).
fn find_new_course(game: &mut Game<'_>, monster: Entity, goal: Entity, length: f32) -> Outcome {
    let old = wrapped((game.vm[monster].ideal_yaw / 45.0) as i32 as f32 * 45.0);
    let back = wrapped(old - 180.0);
    let way = game.vm[goal].origin - game.vm[monster].origin;
    let towards =
        |gap: f32, up, down| (gap.abs() > NEAR).then_some([down, up][usize::from(gap > 0.0)]);
    let mut straight = [towards(way.x, 0.0, 180.0), towards(way.y, 90.0, 270.0)];
    let diagonal = match straight {
        [Some(0.0), Some(90.0)] => Some(45.0),
        [Some(0.0), Some(_)] => Some(315.0),
        [Some(_), Some(90.0)] => Some(135.0),
        // Not 225: monsters have always veered on this heading.
        [Some(_), Some(_)] => Some(215.0),
        _ => None,
    };
    let dice = game.state.random.below(4);
    if dice & 1 != 0 || way.y.abs() as i32 > way.x.abs() as i32 {
        straight.reverse();
    }
    let mut compass = [0.0, 45.0, 90.0, 135.0, 180.0, 225.0, 270.0, 315.0];
    if dice & 2 != 0 {
        compass.reverse();
    }

    let onwards = |yaw: &f32| *yaw != back;
    let direct = diagonal.into_iter().chain(straight.into_iter().flatten()).filter(onwards);
    for yaw in direct.chain([old]).chain(compass.into_iter().filter(onwards)).chain([back]) {
        if head(game, monster, yaw, length)? {
            return Ok(());
        }
    }
    game.vm[monster].ideal_yaw = old;
    if !game.space().is_supported_at(monster, game.vm[monster].origin) {
        game.vm[monster].set(flag::PARTIAL_GROUND, true);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::wrapped;

    #[test]
    fn wrapping_agrees_with_double_precision_on_whole_degrees_and_on_its_own_results() {
        let exactly = |degrees: f32| {
            let steps = (f64::from(degrees) * (65536.0 / 360.0)) as i32 & 65535;
            (f64::from(steps) * (360.0 / 65536.0)) as f32
        };
        let results = (0..=u16::MAX).map(|steps| f32::from(steps) * (45.0 / 8192.0));
        for degrees in (-720i16..720).map(f32::from).chain(results) {
            assert_eq!(wrapped(degrees), exactly(degrees), "{degrees}");
        }
    }
}
