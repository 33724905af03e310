//! `temblor cook`: cooks games' levels, models and sounds, so that no first load has to.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanBytes;
use temblor_engine::internal::{Cook, Cooked, DEFAULT_COOK_LIMIT_MIB, MAX_COOK_LIMIT_MIB};
use temblor_host::Hardware;

use crate::games::{Game, find_games};
use crate::tool::{self, Arguments, Tool, complain, say};
use crate::{Desktop, on_big_stack};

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

/// Does what the arguments after `cook` ask, and returns the exit status.
pub(crate) fn run(arguments: &[&OsStr]) -> u8 {
    let tool = Tool { name: "cook", usage: USAGE, flags: &[], settings: &["limit"] };
    tool.run(arguments, |arguments| {
        parse(arguments)
            .map(|(folder, limit)| on_big_stack(|| cook_games(&find_games(folder)?, limit)))
    })
}

fn parse(arguments: &Arguments) -> Result<(&Path, u16)> {
    let limit = arguments
        .option("limit")
        .map_or(Some(DEFAULT_COOK_LIMIT_MIB), |mib| mib.to_str()?.parse().ok());
    let limit = limit
        .filter(|mib| (1..=MAX_COOK_LIMIT_MIB).contains(mib))
        .with_context(|| format!("--limit takes 1 to {MAX_COOK_LIMIT_MIB} (MiB)."))?;
    let [folder] = arguments.words()[..] else { bail!("cook takes one folder.") };
    Ok((Path::new(folder), limit))
}

/// Cooks each game, and says what came of it.
pub(crate) fn cook_games(games: &[Game], limit: u16) -> Result<()> {
    let (mut cook, mut is_complete) = (Box::new(Cook::new()), true);
    for game in games {
        is_complete &= cook_game(&mut cook, game, limit)
            .inspect_err(|error| {
                complain(format_args!("{} cannot be cooked. {error:#}", game.name))
            })
            .unwrap_or(false);
    }
    ensure!(is_complete, "Not everything has been cooked.");
    Ok(())
}

/// Cooks all that a game can load, a mod's `id1` included, and says whether nothing was left out.
fn cook_game(cook: &mut Cook, game: &Game, limit: u16) -> Result<bool> {
    let hardware = &mut Hardware::new(BLOCK_LEN, Desktop::for_tool(&game.base));
    let (files, folders, name) = (game.start(cook, hardware, limit)?, game.folders()?, &game.name);
    let bar = tool::progress_bar(name, "{pos}/{len}", files.len() as u64)?;
    let (mut afresh, mut already, mut is_refused) = (0, 0, false);
    for file in bar.wrap_iter(files.iter()) {
        bar.set_message(file.escape_ascii().to_string());
        match cook.file(&mut hardware.machine(), file) {
            Ok(Cooked::Afresh) => afresh += 1,
            Ok(Cooked::Already) => already += 1,
            // Once is enough to hear that a folder is full or locked.
            Err(error) if error.is_of_storage() && std::mem::replace(&mut is_refused, true) => {}
            Err(error) => bar.suspend(|| complain(format_args!("{name}: {error}"))),
        }
    }
    bar.finish_and_clear();
    cook.finish(&mut hardware.machine())?;

    // A load empties a folder that is mostly replaced entries. Better now than on the PSP.
    let lens = cooked_lens(&folders);
    if afresh > 0 && !is_refused {
        game.start(cook, hardware, limit)?;
        cook.finish(&mut hardware.machine())?;
        if cooked_lens(&folders) != lens {
            return cook_game(cook, game, limit);
        }
    }
    let failed = files.len() - afresh - already;
    say(format_args!("{name}: {afresh} cooked, {already} up to date, {failed} left out."));
    for (cooked, len) in lens {
        match len {
            0 => say(format_args!("  {} has been emptied, to leave room.", cooked.display())),
            _ => say(format_args!("  {} takes {}.", cooked.display(), HumanBytes(len))),
        }
    }
    Ok(failed == 0)
}

/// Each folder of cooked files that some games' folders have, with its bytes.
fn cooked_lens(folders: &[PathBuf]) -> Vec<(PathBuf, u64)> {
    let measure = |cooked: PathBuf| {
        let entries = fs::read_dir(&cooked).ok()?.flatten().flat_map(|entry| entry.metadata());
        Some((cooked, entries.map(|it| it.len()).sum()))
    };
    folders.iter().filter_map(|folder| measure(folder.join("cooked"))).collect()
}
