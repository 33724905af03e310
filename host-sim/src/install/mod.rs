//! `temblor install`: copies a player's games to a Memory Stick, and cooks them there.

mod copier;
mod source;
mod stick;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use temblor_engine::internal::DEFAULT_COOK_LIMIT_MIB;
use temblor_host::layout::{Kind, Plan};

use crate::files::in_any_case;
use crate::games::Game;
use crate::tool::{self, Arguments, say};
use crate::{cook, home, on_big_stack};
use copier::Copier;

const USAGE: &str = "\
Copies your Quake, its mods and GoldSrc maps to a Memory Stick, and cooks them so that they load
quickly. Saves and settings that are there already always stay. If it is interrupted, run it again.

Usage: temblor install STICK --from DIR [--no-music]
       temblor install --computer --from DIR [--no-music]

  STICK       the root of the Memory Stick, which has the folder PSP
  --computer  install for this computer's Temblor instead
  --from DIR  Quake's or Half-Life's folder from Steam or GOG, one game's folder, or a PAK
  --no-music  leave the music out. Ogg tracks become WAVs, which take 10 MB a minute

Examples:
  temblor install /media/psp --from ~/.steam/steam/steamapps/common/Quake
  temblor install E:\\ --from \"C:\\GOG Games\\Quake\"

Exit status: 0, 1 if anything could not be copied or cooked, 2 for bad usage.";

struct Request<'a> {
    stick: Option<&'a Path>,
    from: &'a Path,
    wants_music: bool,
}

/// Does what the arguments after `install` ask, and returns the exit status.
pub(crate) fn run(arguments: &[&str]) -> u8 {
    tool::run(("install", USAGE), arguments, parse, |request| on_big_stack(|| install(&request)))
}

fn parse<'a>(arguments: &[&'a str]) -> Result<Request<'a>> {
    let arguments = Arguments::parse(arguments, &["from=", "computer", "no-music"])?;
    let stick = match (&arguments.words[..], arguments.option("computer")) {
        (&[stick], None) => Some(Path::new(stick)),
        ([], Some(_)) => None,
        _ => bail!("install takes one Memory Stick, or --computer."),
    };
    let from = arguments.option("from").context("install needs --from and your game's folder.")?;
    Ok(Request { stick, from: from.as_ref(), wants_music: arguments.option("no-music").is_none() })
}

fn install(request: &Request<'_>) -> Result<()> {
    let base = match request.stick {
        Some(stick) => stick::base_directory(stick)?,
        None => home::usual_place().context("This computer has no home folder.")?,
    };
    let (paths, found): (Vec<PathBuf>, Vec<_>) =
        source::files_in(request.from)?.into_iter().unzip();
    let mut plan = Plan::of(&found);
    plan.notes.iter().for_each(say);
    plan.items.retain(|item| request.wants_music || !item.to.contains("/music/"));
    ensure!(
        !plan.items.is_empty(),
        "{} has no game in it. Name the folder that has id1, valve or cstrike, or a mod's own. \
         A PAK is read only if it is called pak0.pak, pak1.pak and so on.",
        request.from.display()
    );

    let (tracks, files): (Vec<_>, Vec<_>) = plan.items.iter().partition(|it| it.kind == Kind::Ogg);
    let copier = Copier::new(&base, &paths);
    copier.copy(&files)?;
    let mut games: Vec<_> = files.iter().filter_map(|item| item.to.split('/').next()).collect();
    games.dedup();
    games.sort_by_key(|&game| game != "id1");
    let games: Vec<_> =
        games.into_iter().map(|name| Game { base: base.clone(), name: name.into() }).collect();
    if in_any_case(&base, "id1").is_none() && games.iter().any(|game| !game.is_built_in()) {
        say(
            "Most mods need Quake, which is not installed yet. If this is Quake, call its folder id1.",
        );
    }
    let cooked = cook::cook_games(&games, DEFAULT_COOK_LIMIT_MIB);
    copier.convert(&tracks)?;
    cooked.map_err(|error| anyhow!("{error:#} All is copied, and only loads more slowly."))?;

    say(format_args!("Installed in {}.", base.display()));
    if request.stick.is_some() && in_any_case(&base, "EBOOT.PBP").is_none() {
        say("Temblor itself is not there yet: unpack its zip onto the root of the stick.");
    }
    Ok(())
}
