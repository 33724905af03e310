//! What a guest needs to predict its own movement: its player's state, and the obstacles near it.

use heapless::Vec;
use temblor_base::{Vec3, math};
use temblor_formats::bsp::Contents;
use temblor_level::collision::Role;
use temblor_movement::is_liquid;
use temblor_protocol::{Obstacle, ServerMessage};
use temblor_quakec::Entity;

use super::Packet;
use crate::entities::solid;
use crate::game::Game;
use crate::physics;
use crate::players::ClientId;

/// How far a player may get before the next snapshot has come.
const REACH: Vec3 = Vec3::splat(128.0);

/// Writes nothing until one of the guest's numbered moves has been run.
pub(super) fn write(game: &mut Game<'_>, guest: ClientId, packet: &mut Packet<'_>) {
    let Some(last_move) = game.state.clients[guest].moves.last_run else { return };
    let (player, state) = (guest.entity(), physics::state_of(game, guest).to_bytes());
    let bytes = state.as_ref().map_or(&[][..], |state| state);
    packet.add(ServerMessage::Motion { entity: player.0, last_move, state: bytes }).ok();
    if state.is_some() {
        for (_, obstacle) in nearest_obstacles(game, player) {
            packet.add(ServerMessage::Obstacle(obstacle)).ok();
        }
    }
}

/// In the order of their numbers, each with its distance.
fn nearest_obstacles(game: &Game<'_>, player: Entity) -> Vec<(f32, Obstacle), { Obstacle::MAX }> {
    let (mut nearest, own) =
        (Vec::<(f32, Obstacle), { Obstacle::MAX }>::new(), game.vm[player].reach);
    let roles = [Role::Brush, Role::Solid, Role::Ghost];
    let roles = &roles[..2 + usize::from(game.state.has_volumes)];
    game.area.for_each_touching(roles, &own.grown(REACH), |entity| {
        let Some(obstacle) = obstacle(game, player, Entity(entity)) else { return };
        let other = game.vm[Entity(entity)].reach;
        let gaps = (other.min - own.max).zip(own.min - other.max, math::max);
        let new = (gaps.map(|gap| math::max(gap, 0.0)).length(), obstacle);
        if nearest.push(new).is_err()
            && let Some(furthest) =
                nearest.iter_mut().max_by_key(|(distance, _)| distance.to_bits())
            && furthest.0 > new.0
        {
            *furthest = new;
        }
    });
    // There are few, and a general sort is large.
    for sorted in 1..nearest.len() {
        let place =
            nearest[..sorted].partition_point(|(_, it)| it.entity < nearest[sorted].1.entity);
        (place..sorted).for_each(|other| nearest.swap(other, sorted));
    }
    nearest
}

/// What an entity is to a player's movement, if anything.
fn obstacle(game: &Game<'_>, player: Entity, entity: Entity) -> Option<Obstacle> {
    let body = &game.vm[entity];
    let kind = match body.solid {
        _ if entity == player || body.owner == player || game.vm[player].owner == entity => {
            return None;
        }
        solid::BRUSH => Obstacle::BRUSH,
        solid::NOT if is_liquid(Contents(body.skin as i32)) => body.skin as i16,
        solid::NOT | solid::TRIGGER => return None,
        _ if body.size.x == 0.0 => return None,
        _ => Obstacle::BODY,
    };
    let model = game.state.precache.models.get((body.modelindex as usize).wrapping_sub(1));
    let submodel = model.and_then(|it| it.id.submodel()).filter(|_| kind != Obstacle::BODY);
    let angles = if game.space().is_turned(body) { body.angles.into() } else { Vec3::ZERO };
    Some(Obstacle {
        origin: body.origin,
        entity: entity.0,
        submodel: submodel.unwrap_or(0),
        corners: [body.bounds.min, body.bounds.max]
            .map(|corner| corner.to_array().map(|it| it as i16)),
        angles: angles.to_array().map(|degrees| (degrees * (65536.0 / 360.0)) as i32 as i16),
        kind,
    })
}
