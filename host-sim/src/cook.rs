//! `temblor cook`: cooks games' levels, models and sounds, so that no first load has to.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use temblor_engine::{Cook, Cooked, DEFAULT_COOK_LIMIT_MIB, MAX_COOK_LIMIT_MIB};

use crate::session::Hardware;
use crate::{BAD_USAGE, Desktop, on_big_stack};

const USAGE: &str = "\
Cooks levels, models and sounds ahead of time, so that they load quickly even the first time.

Usage: temblor cook [--limit MIB] DIR

  DIR          a game's folder; a mod's, beside id1; or a folder of games, to cook them all
  --limit MIB  the most cooked files that one folder may have (default: 512, as in the game)

What is cooked goes into a folder called cooked, in the game's folder that it is from. Copy that
to the PSP with the rest. No other file is changed, and what is up to date is not cooked again.

Examples:
  temblor cook ~/quake/id1
  temblor cook ~/quake/hipnotic
  temblor cook /media/psp/PSP/GAME/Temblor

Exit status: 0, 1 if anything could not be cooked, 2 for bad usage.";

/// More than any PSP has, so that whatever one can load can be cooked.
const BLOCK_LEN: usize = 112 << 20;
/// A name has at most 63 bytes, so no file of a game is in more folders than this.
const MAX_DEPTH: usize = 31;
const QUAKE: &str = "id1";

/// Does what the arguments after `cook` ask, and returns the exit status.
pub(crate) fn run(arguments: &[&str]) -> u8 {
    if arguments.iter().any(|argument| matches!(*argument, "--help" | "-help" | "-h")) {
        return u8::from(writeln!(io::stdout(), "{USAGE}").is_err());
    }
    let complain = |error: anyhow::Error, status| {
        eprintln!("temblor: {error:#}");
        status
    };
    match parse(arguments) {
        Ok((folder, limit)) => {
            on_big_stack(|| cook_all(folder, limit)).map_or_else(|it| complain(it, 1), |()| 0)
        }
        Err(error) => complain(anyhow::anyhow!("{error} See temblor cook --help."), BAD_USAGE),
    }
}

fn parse<'a>(arguments: &[&'a str]) -> Result<(&'a Path, u16)> {
    let (mut folders, mut limit) = (Vec::new(), DEFAULT_COOK_LIMIT_MIB);
    let mut rest = arguments.iter().copied();
    while let Some(argument) = rest.next() {
        let (name, value) =
            argument.split_once('=').map_or((argument, None), |(a, b)| (a, Some(b)));
        if matches!(name, "--limit" | "-limit") {
            let number = value.or_else(|| rest.next()).and_then(|value| value.parse().ok());
            limit = number
                .filter(|mib| (1..=MAX_COOK_LIMIT_MIB).contains(mib))
                .with_context(|| format!("--limit takes 1 to {MAX_COOK_LIMIT_MIB} (MiB)."))?;
        } else {
            ensure!(!argument.starts_with('-'), "There is no option {argument}.");
            folders.push(Path::new(argument));
        }
    }
    let [folder] = folders[..] else { bail!("cook takes one folder.") };
    Ok((folder, limit))
}

fn cook_all(folder: &Path, limit: u16) -> Result<()> {
    let (base, games) = find_games(folder)?;
    let (mut cook, mut hardware) =
        (Box::new(Cook::new()), Hardware::new(BLOCK_LEN, Desktop::new(&base)));
    let mut is_complete = true;
    for game in &games {
        is_complete &= cook_game(&mut cook, &mut hardware, (&base, game), limit)
            .inspect_err(|error| eprintln!("temblor: {game} cannot be cooked. {error:#}"))
            .unwrap_or(false);
    }
    ensure!(is_complete, "Not everything has been cooked.");
    Ok(())
}

/// The base directory, and the games in it that `folder` stands for. `id1` comes first.
fn find_games(folder: &Path) -> Result<(PathBuf, Vec<String>)> {
    let name = folder.display();
    let mut inside = names_in(folder).with_context(|| format!("{name} cannot be read"))?;
    inside.retain(|game| Cook::is_game(&mut Desktop::new(folder), game.as_bytes()));
    inside.sort_by_key(|game| (!game.eq_ignore_ascii_case(QUAKE), game.clone()));
    // A link to a mod is beside the id1 that the link is beside.
    let whole = match folder.file_name() {
        Some(_) => std::path::absolute(folder)?,
        None => folder.canonicalize()?,
    };
    if !inside.first().is_some_and(|game| game.eq_ignore_ascii_case(QUAKE))
        && let (Some(base), Some(game)) = (whole.parent(), whole.file_name())
        && Cook::is_game(&mut Desktop::new(base), game.as_encoded_bytes())
        && (inside.is_empty() || names_in(folder)?.iter().any(|it| is_own_to_a_game(it)))
    {
        return Ok((base.into(), vec![game.display().to_string()]));
    }
    ensure!(!inside.is_empty(), "{name} is not a game's folder, such as id1, and has none in it.");
    Ok((folder.into(), inside))
}

/// Whether a game's folder may have this in it, but a folder of games would not.
fn is_own_to_a_game(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".pak") || ["progs.dat", "maps", "progs", "gfx", "sound"].contains(&&name[..])
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().display().to_string())).collect()
}

/// Cooks all that a game can load, a mod's `id1` included, and says whether nothing was left out.
fn cook_game(
    cook: &mut Cook,
    hardware: &mut Hardware<Desktop>,
    (base, game): (&Path, &str),
    limit: u16,
) -> Result<bool> {
    let mut files = BTreeSet::new();
    let mut add = |name: &[u8]| files.extend(Cook::wants(name).then(|| name.to_ascii_lowercase()));
    cook.start(&mut hardware.machine(), game.as_bytes(), limit, &mut add)?;
    // The built-in game is the one that is not laid over id1.
    let is_used = |folder: &&String| {
        *folder == game
            || folder.eq_ignore_ascii_case(QUAKE) && !game.eq_ignore_ascii_case("strike")
    };
    let folders: Vec<_> = names_in(base)?.iter().filter(is_used).map(|it| base.join(it)).collect();
    folders.iter().for_each(|folder| visit_loose(folder, &[], MAX_DEPTH, &mut add));

    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {wide_msg}")?;
    let bar = ProgressBar::new(files.len() as u64).with_style(style.progress_chars("=> "));
    bar.set_prefix(game.to_owned());
    let (mut afresh, mut already, mut is_refused) = (0, 0, false);
    for file in bar.wrap_iter(files.iter()) {
        bar.set_message(file.escape_ascii().to_string());
        match cook.file(&mut hardware.machine(), file) {
            Ok(Cooked::Afresh) => afresh += 1,
            Ok(Cooked::Already) => already += 1,
            // Once is enough to hear that a folder is full or locked.
            Err(error) if error.is_of_storage() && std::mem::replace(&mut is_refused, true) => {}
            Err(error) => bar.suspend(|| eprintln!("temblor: {game}: {error}")),
        }
    }
    bar.finish_and_clear();
    cook.finish(&mut hardware.machine())?;

    let failed = files.len() - afresh - already;
    // A summary that nobody reads is no reason to stop.
    let mut out = io::stdout();
    writeln!(out, "{game}: {afresh} cooked, {already} up to date, {failed} left out.").ok();
    for cooked in folders.iter().map(|folder| folder.join("cooked")) {
        let Ok(entries) = fs::read_dir(&cooked) else { continue };
        let len = entries.flatten().flat_map(|entry| entry.metadata()).map(|it| it.len()).sum();
        writeln!(out, "  {} takes {}.", cooked.display(), HumanBytes(len)).ok();
    }
    Ok(failed == 0)
}

/// Shows `visit` the name of each file under a folder whose own name in the game is `prefix`.
fn visit_loose(folder: &Path, prefix: &[u8], depth: usize, visit: &mut dyn FnMut(&[u8])) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = [prefix, entry.file_name().as_encoded_bytes()].concat();
        if !entry.path().is_dir() {
            visit(&name);
        } else if depth > 0 && name.len() < 2 * MAX_DEPTH {
            visit_loose(&entry.path(), &[&name[..], b"/"].concat(), depth - 1, visit);
        }
    }
}
