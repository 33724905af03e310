//! `temblor new-mod`: writes Strike out as a mod.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::tool::{self, Arguments};

const USAGE: &str = "\
Usage: temblor new-mod NAME [--basedir DIR]

Writes Strike, with its QuakeC's sources, into the new folder NAME as a mod that is ready to play.

  --basedir DIR  the folder that holds the games (default: .)

Example:
  temblor new-mod paintball
  (cd paintball/src && fteqcc -O0 && cd hud && fteqcc -O0)
  temblor --game paintball +map kasbah";

/// The names of the games that a folder would only add to.
const TAKEN: [&str; 3] = ["id1", "strike", "tower"];
/// The longest name that the launcher shows whole.
const MAX_NAME: usize = 31;

pub(crate) fn run(arguments: &[&str]) -> u8 {
    tool::run(("new-mod", USAGE), arguments, parse, |folder| write(&folder))
}

fn parse(arguments: &[&str]) -> Result<PathBuf> {
    let arguments = Arguments::parse(arguments, &["basedir="])?;
    let [name] = arguments.words[..] else { bail!("new-mod needs one name.") };
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    ensure!(
        (1..=MAX_NAME).contains(&name.len()) && name.chars().all(is_plain),
        "A mod's name has up to {MAX_NAME} letters, digits, - and _."
    );
    ensure!(
        !TAKEN.iter().any(|it| name.eq_ignore_ascii_case(it)),
        "There is a game called {name} already."
    );
    Ok(Path::new(arguments.option("basedir").unwrap_or(".")).join(name))
}

fn write(folder: &Path) -> Result<()> {
    let is_in_use = fs::read_dir(folder).map_or(folder.exists(), |mut it| it.next().is_some());
    ensure!(!is_in_use, "{} exists already. Choose another name.", folder.display());
    for (name, bytes) in temblor_assets::mod_files() {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("{} cannot be written", path.display()))?;
    }
    tool::say(format_args!(
        "Wrote {}. Its sources are in src, and docs/modding.md goes on from here.",
        folder.display()
    ));
    Ok(())
}
