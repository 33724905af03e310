//! `temblor install`: copies a player's games to a Memory Stick, and cooks them there.
//!
//! A folder holds another game of the same name if each has data that the other lacks, and they
//! share no PAK or `progs.dat`. Levels and later PAKs can always be added to Quake and its packs.
//!
//! Cooked files, and then music, take what room is left after the data and some saves.

mod copier;
mod source;
mod stick;
mod zips;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use temblor_engine::internal::DEFAULT_COOK_LIMIT_MIB;
use temblor_host::layout::{Kind, Plan};

use crate::games::Game;
use crate::names::{from_text, in_any_case};
use crate::tool::{Arguments, Tool, first_few, printable, say};
use crate::{check, cook, home, on_big_stack};
use copier::Copier;

const USAGE: &str = "\
Copies your Quake, its mods and GoldSrc maps to a Memory Stick, and cooks them so that they load
quickly. Saves and settings that are there already always stay. If it is interrupted, run it again.

Usage: temblor install STICK --from DIR [--no-music] [--force]
       temblor install --computer --from DIR [--no-music] [--force]

  STICK       the root of the Memory Stick, which has the folder PSP
  --computer  install for this computer's Temblor instead
  --from DIR  Quake's or Half-Life's folder from Steam or GOG, one game's folder or zip, or a PAK
  --no-music  leave the music out. Ogg and FLAC become WAVs, which take 10 MB a minute
  --force     update a game that is there already: replace its files that differ

Examples:
  temblor install /media/psp --from ~/.steam/steam/steamapps/common/Quake
  temblor install E:\\ --from \"C:\\GOG Games\\Quake\"

Exit status: 0, 1 if anything could not be copied or cooked, 2 for bad usage.";

struct Request<'a> {
    stick: Option<&'a Path>,
    from: &'a Path,
    wants_music: bool,
    replaces: bool,
}

/// Does what the arguments after `install` ask, and returns the exit status.
pub(crate) fn run(arguments: &[&OsStr]) -> u8 {
    let tool = Tool {
        name: "install",
        usage: USAGE,
        flags: &["computer", "no-music", "force"],
        settings: &["from"],
    };
    tool.run(arguments, |arguments| {
        parse(arguments).map(|request| on_big_stack(|| install(&request)))
    })
}

fn parse(arguments: &Arguments) -> Result<Request<'_>> {
    let stick = match (&arguments.words()[..], arguments.option("computer")) {
        (&[stick], None) => Some(Path::new(stick)),
        ([], Some(_)) => None,
        _ => bail!("install takes one Memory Stick, or --computer."),
    };
    let from = arguments.option("from").context("install needs --from and your game's folder.")?;
    let [no_music, replaces] = ["no-music", "force"].map(|it| arguments.option(it).is_some());
    Ok(Request { stick, from: from.as_ref(), wants_music: !no_music, replaces })
}

fn install(request: &Request<'_>) -> Result<()> {
    let base = match request.stick {
        Some(stick) => stick::base_directory(stick)?,
        None => home::usual_place().context("This computer has no home folder.")?,
    };
    let scratch = tempfile::tempdir().context("There is nowhere to unpack files")?;
    let unpacked = zips::unpacked(request.from, scratch.path())?;
    let mut files = source::files_in(unpacked.as_deref().unwrap_or(request.from))?;
    zips::add_texts(&mut files, scratch.path())
        .unwrap_or_else(|error| say(format_args!("{error:#}.")));
    files.iter_mut().for_each(|(path, found)| source::label(path, found, &base));
    let (paths, found): (Vec<PathBuf>, Vec<_>) = files.into_iter().unzip();
    let mut plan = Plan::of(&found);
    plan.notes.iter().for_each(say);
    plan.items.retain(|item| request.wants_music || !item.to.contains("/music/"));
    ensure!(
        !plan.items.is_empty(),
        "{} has no game in it. Name the folder that has id1, valve or cstrike, or a mod's own. \
         A PAK is read only if it is called pak0.pak, pak1.pak and so on.",
        request.from.display()
    );

    if !plan.unused.is_empty() {
        let names = plan.unused.iter().map(|&index| printable(found[index].path.as_bytes()));
        say(format_args!("Left behind, as Temblor has no use for them: {}.", first_few(names, 12)));
    }
    let (tracks, files): (Vec<_>, Vec<_>) =
        plan.items.iter().partition(|it| it.kind == Kind::Unconverted);
    if !request.replaces {
        check_for_rival(&plan, &base)?;
    }
    let mut copier = Copier::new(&base, &paths);
    let copied = copier.copy(&files, request.replaces)?;
    // A save brings nothing to cook, and may come before its game.
    let data = files.iter().filter(|item| item.kind != Kind::Personal);
    let mut games: Vec<_> = data.filter_map(|item| item.to.split('/').next()).collect();
    games.dedup();
    games.sort_by_key(|&game| game != "id1");
    let games: Vec<_> =
        games.into_iter().map(|name| Game { base: base.clone(), name: name.into() }).collect();
    if in_any_case(&base, "id1").is_none() && games.iter().any(Game::needs_quake) {
        say(
            "Most mods need Quake, which is not installed yet. If this is Quake, call its folder id1.",
        );
    }
    let cooked = cook::cook_games(&games, DEFAULT_COOK_LIMIT_MIB);
    copier.convert(&tracks)?;

    if request.stick.is_some() {
        let is_changed = |game: &&Game| {
            let mut data = copied.iter().filter(|item| item.kind != Kind::Personal);
            data.any(|item| item.to.split('/').next() == Some(&game.name))
        };
        on_big_stack(|| games.iter().filter(is_changed).try_for_each(check::warn_about))?;
    }
    cooked.map_err(|error| anyhow!("{error:#} All is copied, and only loads more slowly."))?;
    say(format_args!("Installed in {}.", base.display()));
    if request.stick.is_some() && in_any_case(&base, "EBOOT.PBP").is_none() {
        say("Temblor itself is not there yet: unpack its zip onto the root of the stick.");
    }
    Ok(())
}

/// Checks that no folder would end up with the files of two games.
fn check_for_rival(plan: &Plan, base: &Path) -> Result<()> {
    let mut installed = BTreeSet::new();
    for folder in plan.games().into_iter().filter_map(|game| in_any_case(base, from_text(game))) {
        let files = source::files_in(&folder)?.into_iter();
        installed.extend(files.map(|(_, found)| found.path.to_ascii_lowercase()));
    }
    match plan.rival(&installed) {
        Some(file) => bail!(
            "Another game of that name is installed, which has {file}. Nothing has been copied. \
             Give the new one's folder another name, or add it to the old one with --force."
        ),
        None => Ok(()),
    }
}
