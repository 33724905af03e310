//! Finds the games that a folder on the command line stands for, and their files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use temblor_base::Name;
use temblor_engine::internal::Cook;
use temblor_games::built_in;
use temblor_host::Hardware;

use crate::Desktop;
use crate::names::in_any_case;
use crate::names::{from_text, to_text};
use crate::walk::walk;

const QUAKE: &str = "id1";

pub(crate) struct Game {
    pub(crate) base: PathBuf,
    pub(crate) name: String,
}

impl Game {
    /// Whether its folder only overrides files of a built-in game, and is not laid over `id1`.
    pub(crate) fn is_built_in(&self) -> bool {
        built_in::named(Name::truncated(self.name.as_bytes())).is_some() || self.only_lends_maps()
    }

    /// Whether it is neither built in nor derived from a game that is.
    pub(crate) fn needs_quake(&self) -> bool {
        let folder = self.base.join(&self.name);
        let has = |file: &[u8]| in_any_case(&folder, &*String::from_utf8_lossy(file)).is_some();
        !self.is_built_in() && temblor_games::parent_of_mod(has).is_none()
    }

    /// Whether it is a GoldSrc game, on whose maps the default game is played.
    fn only_lends_maps(&self) -> bool {
        temblor_games::is_goldsrc(self.name.as_bytes())
    }

    /// Its own folder, and then any that it is laid over.
    pub(crate) fn folders(&self) -> io::Result<Vec<PathBuf>> {
        let is_below = |name: &String| {
            *name != self.name && name.eq_ignore_ascii_case(QUAKE) && !self.is_built_in()
        };
        let below = names_in(&self.base)?.into_iter().filter(is_below);
        let names = [self.name.clone()].into_iter().chain(below);
        Ok(names.map(|name| self.base.join(from_text(name))).collect())
    }

    /// Turns a cook to it, and returns the names of its levels, models and sounds in lower case.
    pub(crate) fn start(
        &self,
        cook: &mut Cook,
        hardware: &mut Hardware<Desktop>,
        limit: u16,
    ) -> Result<BTreeSet<Vec<u8>>> {
        let mut files = BTreeSet::new();
        let mut add = |name: &[u8]| {
            let name = name.to_ascii_lowercase();
            let is_used = !self.only_lends_maps() || name.starts_with(b"maps/");
            files.extend((is_used && Cook::wants(&name)).then_some(name))
        };
        cook.start(&mut hardware.machine(), self.name.as_bytes(), limit, &mut add)?;
        for folder in self.folders()? {
            walk(&folder, |name| name.len() <= Name::CAPACITY)
                .flatten()
                .for_each(|(name, _)| add(&name));
        }
        Ok(files)
    }
}

/// The games that `folder` stands for. `id1` comes first.
pub(crate) fn find_games(folder: &Path) -> Result<Vec<Game>> {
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
        return Ok(vec![Game { base: base.into(), name: to_text(game) }]);
    }
    ensure!(!inside.is_empty(), "{name} is not a game's folder, such as id1, and has none in it.");
    Ok(inside.into_iter().map(|name| Game { base: folder.into(), name }).collect())
}

/// Whether a game's folder may have this in it, but a folder of games would not.
fn is_own_to_a_game(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".pak") || ["progs.dat", "maps", "progs", "gfx", "sound"].contains(&&name[..])
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(to_text(&entry?.file_name()))).collect()
}
