//! The built-ins that give an entity its place, size and model.

use temblor_base::{Bounds, Name, Vec3};
use temblor_quakec::{Entity, StringRef};

use super::Arguments;
use crate::entities::FieldsExt;
use crate::error::{Outcome, Problem};
use crate::game::Game;
use crate::level::StaticEntity;
use crate::send::entity_state;

/// How far down `droptofloor` looks.
const DROP_DEPTH: f32 = 256.0;

pub(super) fn set_origin(game: &mut Game<'_>, entity: Entity, origin: Vec3) {
    game.vm[entity].origin = origin;
    game.link(entity);
}

pub(super) fn set_size(game: &mut Game<'_>, entity: Entity, bounds: Bounds) -> Outcome {
    if (0..3).any(|axis| bounds.min[axis] > bounds.max[axis]) {
        return Err(game.code_error(Problem::BadArgument("a box that is inside out")));
    }
    let body = &mut game.vm[entity];
    (body.bounds, body.size) = (bounds, bounds.size());
    game.link(entity);
    Ok(())
}

/// The game's number for a model that it must have precached.
fn precached_model(game: &mut Game<'_>, name: StringRef) -> Outcome<usize> {
    game.state.precache.model_number(&game.vm, name).ok_or_else(|| {
        game.code_error(Problem::NotPrecached(Name::truncated(game.vm.string(name))))
    })
}

#[inline(never)] // Reading a model takes much stack.
pub(super) fn set_model(game: &mut Game<'_>, entity: Entity, name: StringRef) -> Outcome {
    let number = precached_model(game, name)?;
    let (name, bounds) = match game.state.precache.models.get(number.wrapping_sub(1)) {
        Some(listed) if let Some(submodel) = listed.id.submodel() => {
            (listed.name, game.world.submodels[usize::from(submodel)].bounds)
        }
        Some(listed) => (listed.name, game.assets.load_model(listed.id)?.bounds),
        None => (name, Bounds::POINT),
    };
    (game.vm[entity].model, game.vm[entity].modelindex) = (name, number as f32);
    set_size(game, entity, bounds)
}

pub(super) fn drop_to_floor(game: &mut Game<'_>, entity: Entity) {
    let origin = game.vm[entity].origin;
    let floor =
        game.space().trace_body(entity, origin, Vec3 { z: origin.z - DROP_DEPTH, ..origin });
    let ground = floor.entity.filter(|_| floor.fraction != 1.0);
    if let Some(ground) = ground {
        set_origin(game, entity, floor.end);
        game.vm[entity].land_on(ground);
    }
    game.vm.return_bool(ground.is_some());
}

/// `makestatic`.
pub(super) fn make_static(game: &mut Game<'_>, entity: Entity) -> Outcome {
    let model = precached_model(game, game.vm[entity].model)? as u16;
    let mut state = entity_state(&game.vm[entity], model);
    state.scale = game.optional.scale_of(&game.vm, entity);
    let blend = game.optional.blend.mode_of(&game.vm, entity, game.slots[entity.index()]);
    if let Some(place) = game.static_entities.get_mut(game.state.precache.static_entities) {
        *place = StaticEntity { state, blend, padding: [0; 3] };
        game.state.precache.static_entities += 1;
    } else {
        game.overflow("static entities");
    }
    game.remove(entity);
    Ok(())
}
