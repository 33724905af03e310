//! Which game is played, and where its files are.

use core::fmt;

use temblor_base::Name;
use temblor_world::{Assets, LoadError};

/// The folder of Quake's own data, which mods are laid over.
pub(crate) const QUAKE: &[u8] = b"id1";
/// The name of the built-in game.
pub(crate) const BUILT_IN: &[u8] = b"strike";

/// A game cannot be played.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameError {
    NoFolder(Name),
    Load(LoadError),
}

impl From<LoadError> for GameError {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFolder(name) => {
                write!(f, "The game folder {name} is missing. {WHERE_GAMES_GO}")
            }
            Self::Load(error) => error.fmt(f),
        }
    }
}

/// What a player with no data needs to know.
pub(crate) const WHERE_GAMES_GO: &str = "Copy Quake's id1 folder, and any mods, into the folder that has EBOOT.PBP (on a computer, the one that --basedir names).";

/// The game to play when none is named.
pub(crate) fn default_game(assets: &mut Assets<'_>) -> Name {
    Name::truncated(if assets.platform.list(QUAKE, &mut |_, _| {}).is_ok() {
        QUAKE
    } else {
        BUILT_IN
    })
}

/// Makes a game's files the only ones on the search path. A mod needs no `id1` if it has all its
/// own files.
pub(crate) fn mount(assets: &mut Assets<'_>, game: Name) -> Result<(), GameError> {
    assets.reset();
    if game.is(BUILT_IN) {
        assets.mount_built_in()?;
    } else if !game.is(QUAKE) {
        assets.mount_folder(QUAKE)?;
    }
    if assets.mount_folder(game.as_bytes())? || game.is(BUILT_IN) {
        Ok(())
    } else {
        Err(GameError::NoFolder(game))
    }
}
