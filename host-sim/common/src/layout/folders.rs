//! Finds the folders that are games, and chooses among those of one name.

use std::collections::BTreeSet;

use super::{Found, extension, is_ignored, is_pak, split};
use crate::games::{DEFAULT_GAME, GOLDSRC, QUAKE, is_known};

/// Which of a folder's files are of use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Quake,
    /// Its maps, WADs and skies.
    GoldSrc,
    /// Only its music, since there is a better copy of the game.
    Soundtrack,
}

pub(super) struct Folder {
    /// The empty path holds the files that came in no folder.
    pub(super) path: String,
    /// The game that it becomes.
    pub(super) game: String,
    pub(super) family: Family,
    /// Whether it is of the 2021 release.
    is_remaster: bool,
}

impl Folder {
    /// The name in this folder of the file at a path.
    pub(super) fn name_of<'a>(&self, path: &'a str) -> Option<&'a str> {
        let is_bare =
            !path.contains('/') || path.starts_with("maps/") || path.starts_with("music/");
        if self.path.is_empty() { is_bare.then_some(path) } else { inside(&self.path, path) }
    }

    /// Whether two folders of its name may be different games.
    pub(super) fn is_mod(&self) -> bool {
        !is_known(&self.game)
    }

    fn new(path: &str, paths: &[String], files: &[Found]) -> Self {
        let (parent, name) = split(path);
        let mut folder = Self {
            path: path.to_owned(),
            game: name.to_owned(),
            family: Family::Quake,
            is_remaster: split(parent).1 == "rerelease"
                || paths.iter().any(|file| split(file) == (parent, "quakeex.kpf")),
        };
        let own: Vec<_> = paths
            .iter()
            .zip(files)
            .filter_map(|(path, file)| Some((folder.name_of(path)?, file.start)))
            .collect();
        let has = |wanted: &str| own.iter().any(|&(name, _)| name == wanted);
        let is_goldsrc = has("liblist.gam")
            || own.iter().any(|&(_, start)| start == 30u32.to_le_bytes())
            || own.iter().all(|&(name, _)| extension(name) == "wad");
        // Steam keeps the maps that servers have sent apart.
        let whole = name.trim_end_matches("_downloads").trim_end_matches("_addon");
        if GOLDSRC.contains(&whole) {
            (folder.game, folder.family) = (whole.to_owned(), Family::GoldSrc);
        } else if is_goldsrc && !is_known(name) && !has("progs.dat") {
            (folder.game, folder.family) = (DEFAULT_GAME.to_owned(), Family::GoldSrc);
        } else if name.is_empty() || (name == "quake" && has("pak0.pak")) {
            folder.game = QUAKE.to_owned();
        }
        folder
    }
}

fn inside<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder)?.strip_prefix('/')
}

/// The folder that a file shows to be a game, or a heap of levels.
fn betrayed_by(path: &str) -> Option<&str> {
    let (folder, name) = split(path);
    let (above, folder_name) = split(folder);
    let is_known = |folder| is_known(split(folder).1);
    match (folder_name, extension(name)) {
        _ if path.split('/').any(is_ignored) => None,
        ("maps", "bsp") => Some(above),
        ("music", _) => (above.is_empty() || is_known(above)).then_some(above),
        ("", _) | (_, "bsp") => Some(folder),
        _ => (is_known(folder) || is_pak(name) || name == "progs.dat").then_some(folder),
    }
}

/// The folders to copy from, the one that wins first, and notes on the rest. `paths` are those of
/// `files` in lower case.
pub(super) fn find(paths: &[String], files: &[Found]) -> (Vec<Folder>, Vec<String>) {
    let all: BTreeSet<_> = paths.iter().filter_map(|path| betrayed_by(path)).collect();
    // A stray PAK makes no game of the folder that holds id1, and a mod's sources are no mod.
    let holds_games =
        |outer: &str| all.iter().filter_map(|it| inside(outer, it)).any(|it| is_known(split(it).1));
    let games: Vec<_> = all.iter().copied().filter(|folder| !holds_games(folder)).collect();
    let outermost =
        games.iter().filter(|it| !games.iter().any(|outer| inside(outer, it).is_some()));
    let mut folders: Vec<_> = outermost.map(|path| Folder::new(path, paths, files)).collect();
    folders.sort_by_key(|it| (it.is_remaster, it.path.matches('/').count()));

    let quake = folders.iter().find(|it| it.game == QUAKE).map(|it| it.path.clone());
    let has_goldsrc = folders.iter().any(|it| GOLDSRC.contains(&&*it.game));
    let (mut taken, mut notes) = (BTreeSet::new(), Vec::new());
    // What is beside id1 goes with it, and so does what did not come in the same folder or zip.
    let is_away = |it: &Folder| {
        quake.as_ref().is_some_and(|quake| {
            split(&it.path).0 != split(quake).0
                && it.path.split('/').next() == quake.split('/').next()
        })
    };
    folders.sort_by_key(is_away);
    folders.retain_mut(|folder| {
        let objection = match folder.family {
            Family::GoldSrc => (has_goldsrc && folder.game == DEFAULT_GAME)
                .then_some("of GoldSrc's games, only valve and cstrike are taken"),
            _ if taken.contains(&folder.game) && folder.is_mod() && !folder.is_remaster => {
                Some("another mod has its name")
            }
            _ if taken.contains(&folder.game) => {
                folder.family = Family::Soundtrack;
                None
            }
            _ if is_away(folder) && folder.is_remaster => Some("it needs the 2021 release"),
            _ if is_away(folder) => Some("it is not beside id1"),
            _ if folder.game == "qw" => Some("it is for QuakeWorld"),
            _ => {
                taken.insert(folder.game.clone());
                None
            }
        };
        notes.extend(objection.map(|why| format!("{} is left out: {why}.", folder.path)));
        objection.is_none()
    });
    if folders.iter().any(|it| it.is_remaster && it.family == Family::Quake) {
        notes.push(
            "This is the 2021 release, whose larger levels may not fit a PSP. The original suits it better: \
             Steam and GOG install it too, so choose the whole Quake folder if you have it."
                .into(),
        );
    }
    (folders, notes)
}
