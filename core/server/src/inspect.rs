//! Listing a level's entities on the console.

use temblor_quakec::{Entity, Fields};

use crate::entities::{movetype, solid};
use crate::error::Outcome;
use crate::game::Game;

pub(crate) fn show_counts(game: &mut Game<'_>) -> Outcome {
    let count = |counts: fn(&Fields) -> bool| {
        let entities = [Entity::WORLD].into_iter().chain(game.entities_after(Entity::WORLD));
        entities.filter(|&entity| counts(&game.vm[entity])).count()
    };
    for (label, count) in [
        ("capacity", game.slots.len()),
        ("num_edicts", game.vm.entity_count()),
        ("active", count(|_| true)),
        ("view", count(|body| body.modelindex != 0.0)),
        ("touch", count(|body| body.solid != solid::NOT)),
        ("step", count(|body| body.movetype == movetype::STEP)),
        ("awake", count(crate::players::is_awake)),
    ] {
        writeln!(game.console, "{label:10}: {count}");
    }
    Ok(())
}

pub(crate) fn show_entities(game: &mut Game<'_>) {
    (0..game.vm.entity_count() as u16).for_each(|number| show_entity(game, Entity(number)));
}

pub(crate) fn show_entity(game: &mut Game<'_>, entity: Entity) {
    if game.exists(entity) {
        write!(game.console, "\nEDICT {}:\n{}", entity.0, game.vm.show(entity));
    } else {
        writeln!(game.console, "\nEDICT {}: FREE", entity.0);
    }
}
