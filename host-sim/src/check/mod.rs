//! `temblor check`: loads each of a game's levels as a PSP would, and says how that went.

mod trial;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use temblor_base::text::until_nul;
use temblor_engine::DEFAULT_BLOCK_LEN;
use temblor_engine::internal::Cook;
use temblor_formats::bsp::{Header, LumpKind};
use temblor_formats::entities::{Entities, Entity};
use temblor_host::Hardware;

use self::trial::Trial;
use crate::games::{Game, find_games};
use crate::search::SearchPath;
use crate::tool::{Arguments, Tool, complain, printable, say};
use crate::{Desktop, on_big_stack};

const USAGE: &str = "\
Says whether each level of a game fits a PSP-1000, what is missing, and what is over a limit.

Usage: temblor check DIR

  DIR  a game's folder; a mod's, beside id1; or a folder of games, to check them all

It loads each level as the PSP would, and changes no file.

Examples:
  temblor check ~/quake/id1
  temblor check ~/quake

Exit status: 0 if every level can be played on some PSP, 1 if not, 2 for bad usage.";

/// The least block, in MiB, that a PSP-2000 or later has room for.
const LATER_MIB: usize = 46;
const PROGS: &str = "progs.dat";

/// Does what the arguments after `check` ask, and returns the exit status.
pub(crate) fn run(arguments: &[&OsStr]) -> u8 {
    let tool = Tool { name: "check", usage: USAGE, flags: &[], settings: &[] };
    tool.run(arguments, |arguments| {
        parse(arguments).map(|folder| on_big_stack(|| check_all(folder)))
    })
}

fn parse(arguments: &Arguments) -> Result<&Path> {
    let [folder] = arguments.words()[..] else { bail!("check takes one folder.") };
    Ok(Path::new(folder))
}

fn check_all(folder: &Path) -> Result<()> {
    let mut is_sound = true;
    for game in find_games(folder)? {
        is_sound &= check(&game)
            .inspect_err(|error| {
                complain(format_args!("{} cannot be played. {error:#}", game.name))
            })
            .unwrap_or(false);
    }
    ensure!(is_sound, "Not everything can be played.");
    Ok(())
}

/// Says whether every level can be played.
fn check(game: &Game) -> Result<bool> {
    let hardware = &mut Hardware::new(DEFAULT_BLOCK_LEN, Desktop::new(&game.base));
    let (names, search) =
        (game.start(&mut Box::new(Cook::new()), hardware, 0)?, SearchPath(game.folders()?));
    let has_progs = game.is_built_in() || search.read(PROGS)?.is_some();
    let (mut levels, mut troubles) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for name in names.iter().map(|name| printable(name)) {
        let Some(level) = name.strip_prefix("maps/").and_then(|rest| rest.strip_suffix(".bsp"))
        else {
            continue;
        };
        let file = search.read(&name)?;
        // A box of ammunition has no place for a player. A damaged file is tried, to say what is wrong.
        let entities = file.as_deref().and_then(entities_in);
        if entities.as_ref().is_none_or(|entities| of_class(entities, b"info_player").count() > 0) {
            let exits = of_class(entities.as_deref().unwrap_or_default(), b"trigger_changelevel");
            let exits =
                exits.filter_map(|exit| Some(printable(exit.get("map")?).to_ascii_lowercase()));
            levels.insert(level.to_owned(), BTreeSet::from_iter(exits));
        }
    }

    say(format_args!("{}: {} levels", game.name, levels.len()));
    let (bar, mut is_sound) = (ProgressBar::new(levels.len() as u64), has_progs);
    let width = levels.keys().map(String::len).max().unwrap_or(0);
    for (level, exits) in bar.wrap_iter(levels.iter()) {
        let attempt = |mib| Trial::run(game, level, mib, has_progs);
        let first = attempt(DEFAULT_BLOCK_LEN >> 20);
        let (trial, verdict) = match first.is_short_of_memory().then(|| attempt(LATER_MIB)) {
            None => (first, "fits a PSP-1000"),
            Some(later) if later.is_short_of_memory() => (later, "is too big for any PSP"),
            Some(later) => (later, "needs a PSP-2000 or later"),
        };
        is_sound &= trial.failure.is_none();
        bar.suspend(|| match &trial.failure {
            Some(failure) => say(format_args!("  {level:width$}  cannot be played: {failure}")),
            None => say(format_args!("  {level:width$}  {verdict}")),
        });
        let lost = exits.iter().filter(|exit| !levels.contains_key(*exit));
        let lost = lost.map(|exit| format!("maps/{exit}.bsp is missing, and an exit leads there."));
        for trouble in trial.warnings.into_iter().chain(lost) {
            troubles.entry(trouble).or_default().insert(level.as_str());
        }
    }
    bar.finish_and_clear();
    if !has_progs {
        say(format_args!(
            "  {PROGS} is missing, so only demos will play. The levels were tried without their monsters."
        ));
    }
    for (trouble, levels) in troubles {
        let (named, more) = (
            Vec::from_iter(levels.iter().take(3).copied()).join(", "),
            levels.len().saturating_sub(3),
        );
        say(format_args!(
            "  {trouble} ({named}{})",
            if more > 0 { format!(" and {more} more") } else { String::new() }
        ));
    }
    Ok(is_sound)
}

fn entities_in(file: &[u8]) -> Option<Vec<Entity<'_>>> {
    let lump = Header::parse(file, file.len() as u32).ok()?.lump(LumpKind::Entities);
    let text = until_nul(&file[lump.offset as usize..][..lump.len as usize]);
    Entities::new(text).collect::<Result<_, _>>().ok()
}

fn of_class<'a>(
    entities: &'a [Entity<'a>],
    start: &'a [u8],
) -> impl Iterator<Item = &'a Entity<'a>> {
    entities
        .iter()
        .filter(move |entity| entity.get("classname").is_some_and(|it| it.starts_with(start)))
}
