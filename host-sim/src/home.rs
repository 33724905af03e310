//! The base directory of a run that names none.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use temblor_engine::Options;
use temblor_games::{GOLDSRC, QUAKE};

use crate::names::{from_text, in_any_case};

/// Where this system keeps a program's data for its user.
pub(crate) fn usual_place() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join(if cfg!(target_os = "linux") { "temblor" } else { "Temblor" }))
}

/// `--basedir`; or the current folder, if the games are there; or else the usual place.
pub(crate) fn base_directory(options: &Options<'_>) -> PathBuf {
    let here = Path::new(".");
    let known = [QUAKE].into_iter().chain(GOLDSRC).filter_map(|it| str::from_utf8(it).ok());
    let mut games = known.chain(options.game).map(from_text);
    match options.basedir {
        Some(chosen) => from_text(chosen).into(),
        None if games.any(|game| in_any_case(here, game).is_some_and(|it| it.is_dir())) => {
            here.into()
        }
        None => usual_place().unwrap_or(here.into()),
    }
}

/// Checks that what `--basedir` names is there.
pub(crate) fn check_base_directory(base: &Path) -> Result<()> {
    ensure!(base.is_dir(), "{} is not a folder. Give --basedir one that exists.", base.display());
    Ok(())
}
