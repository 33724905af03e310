//! The game that is being played, and where its files are.

use core::fmt;

use temblor_base::{GamePath, Name, Path, Platform};
use temblor_resources::Assets;
use temblor_storage::{Cause, LoadError};

use crate::built_in::{self, BuiltIn, Rules};
use crate::manifest::{Extension, Manifest, ManifestError};

/// The folder of Quake's own data, which mods are laid over.
pub const QUAKE: &[u8] = b"id1";
/// The folders of GoldSrc games, which only lend their maps. The later one is searched first.
pub const GOLDSRC: [&[u8]; 2] = [b"valve", b"cstrike"];

/// What a player with no data needs to know.
pub const WHERE_GAMES_GO: &str = match cfg!(target_family = "wasm") {
    true => "Add Quake's id1 folder, and any mods, under \"Add Quake\" on this page.",
    false => {
        "Copy Quake's id1 folder, and any mods, into the folder that has EBOOT.PBP (on a computer, the one that temblor --help names)."
    }
};
/// The base directory, in a player's words.
pub const BASE_DIRECTORY: &str = match cfg!(target_family = "wasm") {
    true => "\"Your files\" on this page",
    false => "the folder that has EBOOT.PBP (on a computer, the one that temblor --help names)",
};

/// A game cannot be played.
#[derive(Clone, Copy, Debug)]
pub enum GameError {
    /// There is no such folder.
    NoFolder(Name),
    /// What this folder holds is misplaced, or for another engine.
    Unplayable(Name),
    /// The manifest in this folder is wrong.
    Manifest(Name, ManifestError),
    /// One of its files is missing or wrong.
    Load(LoadError),
    /// The files that come with the program are.
    BuiltIn(LoadError),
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
            Self::Unplayable(name) => write!(f, "{name} holds no game that Temblor can play."),
            Self::Manifest(name, error) => write!(f, "{name}/{error}"),
            Self::Load(error) if error.is_missing() => {
                write!(
                    f,
                    "{error} Quake has it in pak0.pak, which goes directly in id1 under that name."
                )
            }
            Self::Load(error) | Self::BuiltIn(error) => error.fmt(f),
        }
    }
}

/// The game whose files are in use.
pub struct Game {
    /// Its own folder, where the player's saves and settings for it go.
    pub folder: Name,
    /// The mission pack that it is laid over.
    pub pack: Option<Name>,
    /// Whether it only lends its art to the launcher.
    pub is_launcher: bool,
    /// Whether files have come or gone since it was mounted.
    pub is_stale: bool,
    /// Its menus, actions and variables.
    pub manifest: Manifest,
}

impl Game {
    /// No game, until [`Game::mount`].
    pub const fn new() -> Self {
        Self {
            folder: Name::EMPTY,
            pack: None,
            is_launcher: false,
            is_stale: false,
            manifest: Manifest::new(),
        }
    }

    /// What simulates it.
    pub fn rules(&self) -> Rules {
        built_in::named(self.folder).map_or(Rules::QuakeC, |game| game.rules)
    }

    /// The path of a file in its own folder, from the parts of its name.
    pub fn path(&self, name: &[&[u8]]) -> GamePath {
        GamePath::new(self.folder, name)
    }

    /// Becomes another game, whose files are then the only ones on the search path. A mod needs no `id1`
    /// if it has all its own files. The launcher, which is `None`, reads no folder, so that no file can
    /// keep it from starting.
    pub fn mount(
        &mut self,
        assets: &mut Assets<'_>,
        folder: Option<Name>,
        pack: Option<Name>,
    ) -> Result<(), GameError> {
        (self.folder, self.pack) = (folder.unwrap_or(built_in::default_game()), pack);
        (self.is_launcher, self.is_stale) = (folder.is_none(), false);
        assets.reset();
        let Some(folder) = folder else {
            self.manifest.start_from(built_in::GAMES.first());
            return assets.mount_built_in().map_err(GameError::BuiltIn);
        };
        // Playing a GoldSrc game's folder is playing the default game on its maps.
        let only_lends = is_goldsrc(folder.as_bytes());
        let built_in = if only_lends { built_in::GAMES.first() } else { built_in::named(folder) };
        let parent = built_in.or_else(|| {
            parent_of_mod(|marker| has_file(assets.platform, &GamePath::new(folder, &[marker])))
        });
        self.read_manifest(assets.platform, parent)?;
        if built_in.is_some() {
            assets.mount_built_in().map_err(GameError::BuiltIn)?;
        } else if !folder.is(QUAKE) {
            assets.mount_folder(QUAKE)?;
        }
        if self.manifest.has(Extension::GoldSrcMaps) {
            GOLDSRC.into_iter().try_for_each(|folder| assets.borrow_maps(folder).map(drop))?;
        }
        if let Some(pack) = pack.filter(|&pack| pack != folder)
            && !assets.mount_folder(pack.as_bytes())?
        {
            return Err(GameError::NoFolder(pack));
        }
        let has_folder = only_lends || assets.mount_folder(folder.as_bytes())?;
        if !has_folder && built_in.is_none() {
            return Err(GameError::NoFolder(folder));
        }
        // The first save makes a built-in game's folder. What fitted before must fit then too.
        let room = if has_folder { Ok(()) } else { assets.room_for_store().map(drop) };
        let opened = room.and_then(|()| assets.open_stores());
        opened.map_err(|error| Cause::from(error).of(folder.as_bytes()))?;
        // A marker that is in a PAK can only be seen now.
        if parent.is_none()
            && let parent @ Some(_) = parent_of_mod(|marker| assets.files().exists(marker))
        {
            self.read_manifest(assets.platform, parent)?;
        }
        Ok(())
    }

    fn read_manifest(
        &mut self,
        platform: &mut dyn Platform,
        parent: Option<&BuiltIn>,
    ) -> Result<(), GameError> {
        self.manifest.start_from(parent);
        let read = self.manifest.add_file(platform, self.folder);
        read.map_err(|error| GameError::Manifest(self.folder, error))
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

/// The built-in game from which a mod is derived, going by the files that it has.
pub fn parent_of_mod(mut has: impl FnMut(&[u8]) -> bool) -> Option<&'static BuiltIn> {
    built_in::GAMES.iter().find(|game| game.mod_marker.is_some_and(&mut has))
}

fn has_file(platform: &mut dyn Platform, path: &[u8]) -> bool {
    platform.open(Path::Data(path)).map(|file| platform.close(file)).is_ok()
}

/// The game to play when none is named.
pub fn default_game(platform: &mut dyn Platform) -> Name {
    match platform.list(QUAKE, &mut |_, _| {}) {
        Ok(()) => Name::truncated(QUAKE),
        Err(_) => built_in::default_game(),
    }
}

/// Whether a folder is a GoldSrc game's.
pub fn is_goldsrc(folder: &[u8]) -> bool {
    GOLDSRC.iter().any(|known| folder.eq_ignore_ascii_case(known))
}

/// Whether a name can be that of a folder in the base directory.
pub fn is_folder_name(name: &[u8]) -> bool {
    temblor_storage::stays_inside(name) && !name.contains(&b'/') && !name.starts_with(b".")
}

/// The path of one of a game's saves.
pub fn save_path(game: Name, name: &[u8]) -> GamePath {
    GamePath::new(game, &[name, b".sav"])
}
