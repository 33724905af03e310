//! Which game is played, and where its files are.

use core::fmt;

use temblor_base::{GamePath, Name, Path};
use temblor_resources::Assets;
use temblor_storage::{Cause, LoadError};

/// The folder of Quake's own data, which mods are laid over.
pub(crate) const QUAKE: &[u8] = b"id1";
/// The name of the built-in game.
pub(crate) const BUILT_IN: &[u8] = b"strike";
/// The name of the other one, which is no folder of data but `temblor-tower`.
pub(crate) const TOWER: &[u8] = b"tower";
pub(crate) const BUILT_IN_GAMES: [&[u8]; 2] = [BUILT_IN, TOWER];

/// The folders of GoldSrc games, whose maps Strike plays. The later one is searched first.
const GOLDSRC: [&[u8]; 2] = [b"valve", b"cstrike"];
/// A mod that has this is played in matches, as Strike is.
const MATCH_CONFIG: &[u8] = b"match.cfg";

/// A change of game.
#[derive(Clone, Copy)]
pub(crate) struct Switch {
    /// `None` is the launcher by itself, in the built-in game's art.
    pub(crate) game: Option<Name>,
    /// The mission pack that it is laid over.
    pub(crate) pack: Option<Name>,
    /// Whether the game starts at its menu.
    pub(crate) opens_menu: bool,
    /// The save to load there.
    pub(crate) save: Option<Name>,
    /// Whether to run the benchmark there.
    pub(crate) benchmarks: bool,
}

impl Switch {
    pub(crate) const LAUNCHER: Self =
        Self { game: None, pack: None, opens_menu: true, save: None, benchmarks: false };

    pub(crate) fn to(game: Name) -> Self {
        Self { game: Some(game), opens_menu: false, ..Self::LAUNCHER }
    }

    pub(crate) fn to_benchmark(game: Name) -> Self {
        Self { benchmarks: true, ..Self::to(game) }
    }

    pub(crate) fn to_menu_of(game: Name) -> Self {
        Self { opens_menu: true, ..Self::to(game) }
    }
}

/// A game cannot be played.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameError {
    NoFolder(Name),
    /// What this folder holds is misplaced, or for another engine.
    Unplayable(Name),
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
            Self::Unplayable(name) => write!(f, "{name} holds no game that Temblor can play."),
            Self::Load(error) if error.is_missing() => {
                write!(
                    f,
                    "{error} Quake has it in pak0.pak, which goes directly in id1 under that name."
                )
            }
            Self::Load(error) => error.fmt(f),
        }
    }
}

/// What a player with no data needs to know.
pub(crate) const WHERE_GAMES_GO: &str = "Copy Quake's id1 folder, and any mods, into the folder that has EBOOT.PBP (on a computer, the one that temblor --help names). In a browser, drop them on the page.";

/// The game to play when none is named.
pub(crate) fn default_game(assets: &mut Assets<'_>) -> Name {
    Name::truncated(if assets.platform.list(QUAKE, &mut |_, _| {}).is_ok() {
        QUAKE
    } else {
        BUILT_IN
    })
}

/// Whether a game can be played without a folder.
pub(crate) fn is_built_in(game: Name) -> bool {
    BUILT_IN_GAMES.iter().any(|name| game.is(name))
}

/// Whether a folder is another engine's game. Playing it is playing Strike on its maps.
pub(crate) fn is_goldsrc(folder: &[u8]) -> bool {
    GOLDSRC.iter().any(|known| folder.eq_ignore_ascii_case(known))
}

/// Whether a name can be that of a folder in the base directory.
pub(crate) fn is_folder_name(name: &[u8]) -> bool {
    temblor_storage::stays_inside(name) && !name.contains(&b'/') && !name.starts_with(b".")
}

/// What the launcher says of a folder, if it is a well-known one.
pub(crate) fn title(folder: &[u8]) -> &'static str {
    let titles: [(&[u8], _); 5] = [
        (QUAKE, "Quake"),
        (b"hipnotic", "Scourge of Armagon"),
        (b"rogue", "Dissolution of Eternity"),
        (BUILT_IN, "A team shooter, with bots"),
        (TOWER, "Survive an endless concrete block"),
    ];
    titles
        .iter()
        .find(|(known, _)| folder.eq_ignore_ascii_case(known))
        .map_or("", |(_, title)| title)
}

/// The path of a file in a game's own folder, from the parts of its name.
pub(crate) fn file_in(game: Name, name: &[&[u8]]) -> GamePath {
    GamePath::new(game, name)
}

/// Makes a game's files the only ones on the search path. A mod needs no `id1` if it has all its
/// own files. The launcher by itself reads no folder, so that no file can keep it from starting.
pub(crate) fn mount(
    assets: &mut Assets<'_>,
    game: Option<Name>,
    pack: Option<Name>,
) -> Result<(), GameError> {
    assets.reset();
    let Some(game) = game else { return Ok(assets.mount_built_in()?) };
    let only_lends = is_goldsrc(game.as_bytes());
    if is_built_in(game) || only_lends {
        assets.mount_built_in()?;
    } else if !game.is(QUAKE) {
        assets.mount_folder(QUAKE)?;
    }
    let config = assets.platform.open(Path::Data(&file_in(game, &[MATCH_CONFIG])));
    if config.map(|file| assets.platform.close(file)).is_ok() || game.is(BUILT_IN) || only_lends {
        GOLDSRC.into_iter().try_for_each(|folder| assets.borrow_maps(folder).map(drop))?;
    }
    if let Some(pack) = pack.filter(|&pack| pack != game)
        && !assets.mount_folder(pack.as_bytes())?
    {
        return Err(GameError::NoFolder(pack));
    }
    let has_folder = only_lends || assets.mount_folder(game.as_bytes())?;
    if !has_folder && !is_built_in(game) {
        return Err(GameError::NoFolder(game));
    }
    // The first save makes a built-in game's folder. What fitted before must fit then too.
    let room = if has_folder { Ok(()) } else { assets.leave_room_for_store() };
    let opened = room.and_then(|()| assets.open_stores());
    Ok(opened.map_err(|error| Cause::from(error).of(game.as_bytes()))?)
}
