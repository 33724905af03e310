//! The games that everyone has, by their folders' names, and how to tell their files.

use temblor_games::built_in::{BuiltIn, GAMES};

pub(crate) const QUAKE: &str = text(temblor_games::QUAKE);
pub(crate) const GOLDSRC: [&str; 2] =
    [text(temblor_games::GOLDSRC[0]), text(temblor_games::GOLDSRC[1])];
/// The built-in game that plays GoldSrc's maps.
pub(crate) const DEFAULT_GAME: &str = text(GAMES[0].folder);
const MISSION_PACKS: [&str; 2] = ["hipnotic", "rogue"];

const fn text(folder: &'static [u8]) -> &'static str {
    match str::from_utf8(folder) {
        Ok(text) => text,
        Err(_) => panic!("a game's folder has a name in ASCII"),
    }
}

fn built_in(is_it: impl Fn(&BuiltIn) -> bool) -> Option<&'static str> {
    GAMES.iter().find(|game| is_it(game)).map(|game| text(game.folder))
}

/// Whether a folder, in lower case, is a game whatever is in it.
pub(crate) fn is_known(folder: &str) -> bool {
    [&[QUAKE][..], &MISSION_PACKS, &GOLDSRC].iter().any(|names| names.contains(&folder))
        || built_in(|game| game.folder == folder.as_bytes()).is_some()
}

/// The built-in game whose saves have this first line.
pub(crate) fn with_heading(line: &str) -> Option<&'static str> {
    built_in(|game| game.save_heading.is_some_and(|heading| line.starts_with(heading)))
}

/// The built-in game whose saves have these first bytes.
pub(crate) fn with_signature(start: [u8; 4]) -> Option<&'static str> {
    built_in(|game| game.save_heading.is_some_and(|it| it.as_bytes().starts_with(&start)))
}

/// The built-in game whose setting or command a line of a config uses, at once or in a binding or an alias.
pub(crate) fn named_in(line: &str) -> Option<&'static str> {
    let commands = match line.split_once([' ', '\t']) {
        Some(("bind" | "alias", rest)) => {
            Vec::from_iter(rest.split_once([' ', '\t'])?.1.split(['"', ';']))
        }
        Some(("set" | "seta", rest)) => vec![rest],
        _ => vec![line],
    };
    let is_used = |name: &&str| commands.iter().any(|it| it.trim_start().starts_with(name));
    built_in(|game| game.own_names.iter().any(is_used))
}
