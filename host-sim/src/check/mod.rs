//! `temblor check`: loads each of a game's levels as a PSP would, and says how that went.
//!
//! A game with no `progs.dat` has its levels tried empty.

mod levels;
mod trial;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use temblor_engine::DEFAULT_BLOCK_LEN;

use self::levels::levels_of;
use self::trial::Trial;
use crate::games::{Game, find_games};
use crate::on_big_stack;
use crate::search::SearchPath;
use crate::tool::{Arguments, Tool, complain, first_few, say};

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
const FITS: &str = "fits a PSP-1000";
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

/// Levels, by what is wrong with them.
#[derive(Default)]
struct Troubles(BTreeMap<String, BTreeSet<String>>);

impl Troubles {
    fn add(&mut self, trouble: String, level: &str) {
        self.0.entry(trouble).or_default().insert(level.to_owned());
    }

    /// Says each once, after a prefix.
    fn report(&self, prefix: &str) {
        for (trouble, levels) in &self.0 {
            say(format_args!("{prefix}{trouble} ({})", first_few(levels.iter().cloned(), 3)));
        }
    }
}

/// The trial of a level on the first PSP that has room for it, and how it fits.
fn try_level(game: &Game, level: &str, has_progs: bool) -> (Trial, &'static str) {
    let attempt = |mib| Trial::run(game, level, mib, has_progs);
    let first = attempt(DEFAULT_BLOCK_LEN >> 20);
    match first.is_short_of_memory().then(|| attempt(LATER_MIB)) {
        None if first.loses_quality => (first, "fits a PSP-1000 at lower quality"),
        None => (first, FITS),
        Some(later) if later.is_short_of_memory() => (later, "is too big for any PSP"),
        Some(later) if later.loses_quality => {
            (later, "needs a PSP-2000 or later, at lower quality")
        }
        Some(later) => (later, "needs a PSP-2000 or later"),
    }
}

fn has_progs(game: &Game, search: &SearchPath) -> Result<bool> {
    Ok(game.is_built_in() || search.read(PROGS)?.is_some())
}

/// Says whether every level can be played.
fn check(game: &Game) -> Result<bool> {
    let search = SearchPath(game.folders()?);
    let (levels, has_progs) = (levels_of(game, &search)?, has_progs(game, &search)?);
    say(format_args!("{}: {} levels", game.name, levels.len()));
    let (bar, mut troubles) = (ProgressBar::new(levels.len() as u64), Troubles::default());
    let (width, mut is_sound) = (levels.keys().map(String::len).max().unwrap_or(0), has_progs);
    for (level, exits) in bar.wrap_iter(levels.iter()) {
        let (trial, verdict) = try_level(game, level, has_progs);
        is_sound &= trial.failure.is_none();
        bar.suspend(|| match &trial.failure {
            Some(failure) => say(format_args!("  {level:width$}  cannot be played: {failure}")),
            None => say(format_args!("  {level:width$}  {verdict}")),
        });
        let lost = exits.iter().filter(|exit| !levels.contains_key(*exit));
        let lost = lost.map(|exit| format!("maps/{exit}.bsp is missing, and an exit leads there."));
        trial.warnings.into_iter().chain(lost).for_each(|trouble| troubles.add(trouble, level));
    }
    bar.finish_and_clear();
    if !has_progs {
        say(format_args!(
            "  {PROGS} is missing, so only demos will play. The levels were tried without their monsters."
        ));
    }
    troubles.report("  ");
    Ok(is_sound)
}

/// Says only what keeps a game's levels from starting, or from a PSP-1000's full quality.
pub(crate) fn warn_about(game: &Game) -> Result<()> {
    let search = SearchPath(game.folders()?);
    if !has_progs(game, &search)? {
        say(format_args!("{}: {PROGS} is missing, so only demos will play.", game.name));
        return Ok(());
    }
    let (levels, mut troubles) = (levels_of(game, &search)?, Troubles::default());
    let bar = ProgressBar::new(levels.len() as u64);
    for level in bar.wrap_iter(levels.keys()) {
        let (Trial { failure, warnings, .. }, verdict) = try_level(game, level, true);
        let fit = (verdict != FITS).then(|| format!("A level {verdict}."));
        let overflows = warnings.into_iter().filter(|it| it.contains(" has too many "));
        failure.or(fit).into_iter().chain(overflows).for_each(|it| troubles.add(it, level));
    }
    bar.finish_and_clear();
    troubles.report(&format!("{}: ", game.name));
    Ok(())
}
