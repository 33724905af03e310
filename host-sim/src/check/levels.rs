//! Finds the levels of a game that can be played.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use temblor_base::text::{until_nul, without_bom};
use temblor_engine::DEFAULT_BLOCK_LEN;
use temblor_engine::internal::Cook;
use temblor_formats::bsp::{Header, LumpKind};
use temblor_formats::entities::{Entities, Entity};
use temblor_host::Hardware;

use crate::Desktop;
use crate::games::Game;
use crate::search::SearchPath;
use crate::tool::printable;

/// Each level's name, and where its exits lead.
pub(super) fn levels_of(
    game: &Game,
    search: &SearchPath,
) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let hardware = &mut Hardware::new(DEFAULT_BLOCK_LEN, Desktop::new(&game.base));
    let names = game.start(&mut Box::new(Cook::new()), hardware, 0)?;
    let mut levels = BTreeMap::new();
    for name in names.iter().map(|name| printable(name)) {
        let Some(level) = name.strip_prefix("maps/").and_then(|rest| rest.strip_suffix(".bsp"))
        else {
            continue;
        };
        let file = search.read(&name)?;
        // A box of ammunition has no place for a player. A damaged file is tried, to say what is wrong.
        let others = search.read(&format!("maps/{level}.ent"))?;
        let entities = others.as_deref().or(file.as_deref().and_then(text_in));
        let entities: Option<Vec<_>> = entities
            .and_then(|text| Entities::new(without_bom(text)).collect::<Result<_, _>>().ok());
        if entities.as_ref().is_none_or(|entities| of_class(entities, b"info_player").count() > 0) {
            let exits = of_class(entities.as_deref().unwrap_or_default(), b"trigger_changelevel");
            let exits =
                exits.filter_map(|exit| Some(printable(exit.get("map")?).to_ascii_lowercase()));
            levels.insert(level.to_owned(), BTreeSet::from_iter(exits));
        }
    }

    Ok(levels)
}

/// A level's own entities.
fn text_in(file: &[u8]) -> Option<&[u8]> {
    let lump = Header::of_file(file).ok()?.lump(LumpKind::Entities);
    Some(until_nul(&file[lump.offset as usize..][..lump.len as usize]))
}

fn of_class<'a>(
    entities: &'a [Entity<'a>],
    start: &'a [u8],
) -> impl Iterator<Item = &'a Entity<'a>> {
    entities
        .iter()
        .filter(move |entity| entity.get("classname").is_some_and(|it| it.starts_with(start)))
}
