//! Chooses a level's protocol, and the numbers that its clients have for its models.

use temblor_protocol::{MAX_NAMES, Version};
use temblor_quakec::Entity;

use crate::Var;
use crate::error::{Outcome, ServerError};
use crate::game::Game;

fn chosen(game: &Game<'_>) -> Option<Version> {
    let number = game.setting(Var::SvProtocol) as i32;
    [Version::NetQuake, Version::FitzQuake, Version::FAR]
        .into_iter()
        .find(|it| it.number() == number)
}

/// Settles how coordinates travel, which the game's code needs as it spawns. Until [`settle`], a level
/// that may do with protocol 15 has 666, whose bytes are the same for small numbers.
pub(super) fn begin(game: &mut Game<'_>) {
    let bounds = game.world.submodels[0].bounds;
    let corners = [bounds.min, bounds.max].map(|corner| corner.to_array());
    // A submodel's bounds have been grown by a unit.
    let is_far = corners.as_flattened().iter().any(|it| it.abs() > Version::NEAR_REACH + 1.0);
    let version = chosen(game).unwrap_or(if is_far { Version::FAR } else { Version::FitzQuake });
    if is_far && version != Version::FAR {
        writeln!(
            game.console,
            "This level reaches beyond 4,096, where protocol {} shows nothing rightly.",
            version.number()
        );
    }
    game.mail.set_version(version);
}

/// Whether a level that has spawned has anything that protocol 15 cannot carry.
fn needs_wide(game: &Game<'_>) -> bool {
    let (precache, models) = (&game.state.precache, game.assets.models());
    precache.models.len().max(precache.sounds.len()) >= Version::NetQuake.max_names()
        || game.optional.scale.is_some()
        || game.world.entities.windows(7).any(|key| key == b"\"alpha\"")
        || models.wanted().any(|id| models[id].has_many_frames())
}

/// Settles the protocol once the level has spawned, and numbers its models. Where there are too many,
/// the submodels that nothing shows go without, and those are mostly triggers.
pub(super) fn settle(game: &mut Game<'_>) -> Outcome {
    if chosen(game).is_none() && game.mail.version() == Version::FitzQuake && !needs_wide(game) {
        game.mail.set_version(Version::NetQuake);
    }
    let mut shown = [false; MAX_NAMES + 1];
    let visible = game.entities_after(Entity::WORLD).map(|entity| &game.vm[entity]);
    let numbers =
        visible.filter(|body| !game.vm.is_empty(body.model)).map(|body| body.modelindex as usize);
    let static_entities = game.static_entities[..game.state.precache.static_entities].iter();
    for number in numbers.chain(static_entities.map(|entity| entity.state.model.into())) {
        shown[number.min(MAX_NAMES)] = true;
    }

    let (precache, most) = (&mut game.state.precache, game.mail.version().max_names() - 1);
    let (mut excess, mut given) = (precache.models.len().saturating_sub(most), 0);
    for (model, is_shown) in precache.models.iter_mut().zip(&shown[1..]) {
        if excess > 0 && model.id.submodel().is_some() && !is_shown {
            excess -= 1;
        } else {
            given += 1;
            model.number = given;
        }
    }
    let counts = [("models", given.into()), ("sounds", precache.sounds.len())];
    match counts.into_iter().find(|&(_, count)| count > most) {
        Some((what, count)) => Err(ServerError::OldProtocol(game.state.name, what, count as u32)),
        None => Ok(()),
    }
}
