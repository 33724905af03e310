//! Finds a game's files, loose or in PAKs, without starting the engine.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use temblor_games::{GOLDSRC, QUAKE, built_in};

use crate::archive::Archive;
use crate::names::in_any_case;

/// The games that other games take files from.
fn lenders() -> impl Iterator<Item = &'static str> {
    let folders = [QUAKE, built_in::GAMES[0].folder].into_iter().chain(GOLDSRC.into_iter().rev());
    folders.filter_map(|folder| str::from_utf8(folder).ok())
}

/// Folders that may be games', the one that wins first.
pub(crate) struct SearchPath(pub(crate) Vec<PathBuf>);

impl SearchPath {
    /// Those that a file is in and the usual place, with the [`lenders`] beside each; or else those of a base directory, and
    /// then the file's own.
    pub(crate) fn around(file: &Path, base: Option<&Path>) -> Result<Self> {
        let (file, here) = (std::path::absolute(file)?, std::env::current_dir()?);
        let usual = crate::home::usual_place();
        let places: Vec<_> = match base {
            Some(base) => {
                crate::home::check_base_directory(base)?;
                vec![base]
            }
            None => file.ancestors().skip(1).chain([&*here]).chain(usual.as_deref()).collect(),
        };
        let folders = places.into_iter().flat_map(|place| {
            let games = lenders().filter_map(|game| in_any_case(place, game));
            std::iter::once(place.into()).chain(games)
        });
        Ok(Self(folders.chain(file.parent().map(Path::to_owned)).collect()))
    }

    /// A file on the disk, or else one of that name in the game.
    pub(crate) fn read_input(&self, path: &Path) -> Result<Vec<u8>> {
        fs::read(path).or_else(|error| {
            let found = self.read(&path.to_string_lossy())?;
            found.ok_or(error).with_context(|| format!("{} cannot be read", path.display()))
        })
    }

    pub(crate) fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        for folder in &self.0 {
            let paks: Vec<_> = (0..100)
                .filter_map(|number| in_any_case(folder, format!("pak{number}.pak")))
                .collect();
            for pak in paks.iter().rev() {
                let archive = Archive::open(pak)?;
                if let Some(entry) = archive.entries.iter().find(|entry| entry.is(name.as_bytes()))
                {
                    return archive
                        .read(entry)
                        .map(Some)
                        .with_context(|| format!("{} cannot be read", pak.display()));
                }
            }
            if let Some(path) =
                name.split('/').try_fold(folder.clone(), |path, part| in_any_case(&path, part))
            {
                return fs::read(&path)
                    .map(Some)
                    .with_context(|| format!("{} cannot be read", path.display()));
            }
        }
        Ok(None)
    }
}
