//! `temblor new-mod`: writes Strike out as a mod.

use std::ffi::OsStr;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use temblor_base::Name;
use temblor_games::{QUAKE, built_in, is_goldsrc};

use crate::home::check_base_directory;
use crate::names::in_any_case;
use crate::tool::{self, Arguments, Tool};

const USAGE: &str = "\
Usage: temblor new-mod NAME [--basedir DIR]

Writes Strike, with its QuakeC's sources, into the new folder NAME as a mod that is ready to play.

  --basedir DIR  the folder that holds the games (default: .)

Example:
  temblor new-mod paintball
  (cd paintball/src && fteqcc -O0 && cd hud && fteqcc -O0)
  temblor --game paintball +map kasbah";

/// The longest name that the launcher shows whole.
const MAX_NAME: usize = 31;

pub(crate) fn run(arguments: &[&OsStr]) -> u8 {
    let tool = Tool { name: "new-mod", usage: USAGE, flags: &[], settings: &["basedir"] };
    tool.run(arguments, |arguments| parse(arguments).map(|(base, name)| write(base, name)))
}

fn parse(arguments: &Arguments) -> Result<(&Path, &str)> {
    let [name] = arguments.words()[..] else { bail!("new-mod needs one name.") };
    let name = name.to_str().unwrap_or_default();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    ensure!(
        (1..=MAX_NAME).contains(&name.len()) && name.chars().all(is_plain),
        "A mod's name has up to {MAX_NAME} letters, digits, - and _."
    );
    let folder = Name::truncated(name.as_bytes());
    ensure!(
        !folder.is(QUAKE) && !is_goldsrc(name.as_bytes()) && built_in::named(folder).is_none(),
        "There is a game called {name} already."
    );
    Ok((arguments.option("basedir").map_or(".".as_ref(), Path::new), name))
}

fn write(base: &Path, name: &str) -> Result<()> {
    check_base_directory(base)?;
    let folder = &in_any_case(base, name).unwrap_or(base.join(name));
    let is_in_use = fs::read_dir(folder).map_or(folder.exists(), |mut it| it.next().is_some());
    ensure!(!is_in_use, "{} exists already. Choose another name.", folder.display());
    write_whole(base, folder).with_context(|| format!("{} cannot be written", folder.display()))?;
    tool::say(format_args!(
        "Wrote {}. Its sources are in src, and docs/mod/first-mod.md goes on from here.",
        folder.display()
    ));
    Ok(())
}

/// The folder takes its name only once it has every file.
fn write_whole(base: &Path, folder: &Path) -> io::Result<()> {
    let hidden = tempfile::Builder::new().prefix(".temblor-").tempdir_in(base)?;
    // The launcher does not look this deep, if the program should be killed.
    let draft = hidden.path().join("mod");
    for (name, bytes) in temblor_assets::mod_files() {
        let path = draft.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&draft))?;
        fs::write(path, bytes)?;
    }
    // Windows renames nothing over an empty folder.
    fs::remove_dir(folder).ok();
    fs::rename(draft, folder)
}
