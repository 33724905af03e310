//! The commands that stage a fight on any level, for timing it.

use temblor_base::{Vec3, math};
use temblor_formats::bsp::Contents;
use temblor_level::collision::Sweep;
use temblor_quakec::{Entity, EntityRef, Fields, FunctionRef};

use crate::entities::{FieldsExt, flag};
use crate::error::Outcome;
use crate::game::Game;
use crate::space::TraceFilter;

/// The furthest that Quake's monsters see.
const SIGHT: f32 = 1000.0;
/// Places are tried this far to each side of a monster, and a step higher.
const STAND_OFF: f32 = 128.0;
const RISE: f32 = 18.0;
/// The most monsters that places are tried beside.
const MAX_TRIED: usize = 256;

fn is_monster(body: &Fields) -> bool {
    body.has(flag::MONSTER) && body.health > 0.0 && !body.is_intangible()
}

/// Whether it is a living monster that is after something.
pub(crate) fn is_awake(body: &Fields) -> bool {
    is_monster(body) && body.enemy != Entity::WORLD
}

fn monsters(game: &Game<'_>) -> impl Iterator<Item = Entity> {
    game.entities_after(Entity::WORLD).filter(|&entity| is_monster(&game.vm[entity]))
}

/// Prints the `setpos` from which a player would have the most monsters in sight and near.
pub(super) fn show_crowd(game: &mut Game<'_>, player: Entity) -> Outcome {
    let sides = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
    let places = monsters(game).take(MAX_TRIED).flat_map(|monster| {
        let origin = game.vm[monster].origin;
        sides.map(|[x, y]| origin + Vec3::new(x * STAND_OFF, y * STAND_OFF, RISE))
    });
    let best = places
        .filter_map(|place| footing_below(game, player, place))
        .map(|place| (crowd_at(game, player, place), place))
        .max_by_key(|&((weight, _), _)| weight);
    match best {
        Some(((_, way), Vec3 { x, y, z })) => {
            let [x, y, z, yaw] = [x, y, z + 1.0, math::atan2(way.y, way.x)].map(math::round);
            writeln!(game.console, "setpos {x} {y} {z} 0 {yaw} 0");
        }
        None => writeln!(game.console, "There is no place beside a monster."),
    }
    Ok(())
}

/// Where a player who was dropped from a place would stand, if that is close below it and dry.
fn footing_below(game: &Game<'_>, player: Entity, place: Vec3) -> Option<Vec3> {
    let place = place.map(|value| math::round(value) as f32);
    let floor = game.space().trace_body(player, place, place - Vec3::UP * STAND_OFF);
    let stands = !floor.starts_solid && floor.entity == Some(Entity::WORLD);
    (stands && game.world.contents(floor.end) == Contents::EMPTY).then_some(floor.end)
}

/// How crowded a place is, and the way in which most of those in sight of it are. A monster
/// that is near counts once, and three times if it is in sight.
fn crowd_at(game: &Game<'_>, player: Entity, place: Vec3) -> (u32, Vec3) {
    let eye = place + game.vm[player].view_ofs;
    monsters(game).fold((0, Vec3::ZERO), |(weight, ways), monster| {
        let line = Sweep::line(eye, game.vm[monster].eye());
        let (way, distance) = (line.end - eye).direction_and_length();
        if distance > SIGHT {
            (weight, ways)
        } else if game.space().trace(&line, TraceFilter::Brushes, player).fraction < 1.0 {
            (weight + 1, ways)
        } else {
            (weight + 3, ways + way)
        }
    })
}

/// Has the player set off the nearest sleeping monsters, as a trigger would, until `wanted`
/// are awake or all have been tried.
pub(super) fn wake(game: &mut Game<'_>, player: Entity, wanted: usize) -> Outcome {
    let activator = game.vm.progs().global_named(b"activator");
    let awake = monsters(game).filter(|&monster| is_awake(&game.vm[monster])).count();
    let mut last = (0, Entity::WORLD);
    for _ in awake..wanted {
        let sleepers = monsters(game).filter(|&monster| {
            !is_awake(&game.vm[monster]) && game.vm[monster].r#use != FunctionRef::NULL
        });
        // The bits of positive floats sort as the floats do.
        let by_distance = sleepers.map(|monster| {
            let way = game.vm[monster].origin - game.vm[player].origin;
            (way.dot(way).to_bits(), monster)
        });
        let Some(next) = by_distance.filter(|&next| next > last).min() else { break };
        last = next;
        if let Some([word]) = activator.map(|global| game.vm.value_mut(None, global)) {
            *word = bytemuck::cast(EntityRef::from(player));
        }
        game.vm.globals_mut().other = player.into();
        game.run_as(next.1, game.vm[next.1].r#use)?;
    }
    Ok(())
}
