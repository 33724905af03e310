//! Picks the games out of a player's folder, and says where each file that the engine uses belongs
//! in a base directory. `docs/play/install.md` has the rules.
//!
//! Names become lower case. Programs, sources and hidden files stay behind.

mod folders;
mod label;

use std::collections::{BTreeMap, BTreeSet};

use folders::{Family, Folder};
pub use label::{labelled, without_copy_number};

use crate::games::{self, DEFAULT_GAME, QUAKE, is_known};

/// A file of the player's.
pub struct Found {
    /// Its path, with `/` between folders, from the name of the folder that the player chose.
    pub path: String,
    /// Its first bytes, if [`Found::needs_start`].
    pub start: [u8; 4],
}

impl Found {
    /// Whether the name alone does not say where a file belongs.
    pub fn needs_start(path: &str) -> bool {
        ["bsp", "sav"].iter().any(|it| extension(path).eq_ignore_ascii_case(it))
    }

    /// Whether a file may be a save or settings whose game only [`owner_of`](crate::owner_of) can tell.
    /// Its path is then to be [`labelled`] with that.
    pub fn needs_owner(path: &str) -> bool {
        let path = path.to_ascii_lowercase();
        let is_placed = path.contains('/') || label::home_of(&path).is_some();
        !is_placed && label::home_of(&labelled(QUAKE, &path)).is_some() && extension(&path) != "dem"
    }
}

/// How a file is treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Part of a game, which replaces a different copy only if the player insists.
    Data,
    /// A PAK or code that came in no folder. It may be a mod's.
    Stray,
    /// A save or settings, which never replace anything.
    Personal,
    /// Ogg or FLAC music, which has to be converted to be heard on a PSP.
    Unconverted,
}

/// A file to copy.
#[derive(Debug, PartialEq, Eq)]
pub struct Item {
    /// Its place among those that were found.
    pub from: usize,
    /// Its path in the base directory, in lower case.
    pub to: String,
    /// How it is treated.
    pub kind: Kind,
}

/// What to copy.
#[derive(Debug, Default)]
pub struct Plan {
    /// The files, in order of their new paths.
    pub items: Vec<Item>,
    /// What the player should know, as sentences.
    pub notes: Vec<String>,
    /// The places of the files in Quake's games that Temblor has no use for.
    pub unused: Vec<usize>,
}

impl Plan {
    /// Chooses among files. Where two have the same claim, the choice does not depend on their order.
    pub fn of(files: &[Found]) -> Self {
        let mut paths: Vec<_> = files.iter().map(|file| as_first_named(&file.path)).collect();
        let mut sorted: Vec<_> = (0..files.len()).collect();
        sorted.sort_by_key(|&index| &files[index].path);
        let (mut items, mut notes) = (BTreeMap::<_, Item>::new(), Vec::new());
        for &from in &sorted {
            let Some(to) = label::home_of(&paths[from]) else { continue };
            // A hidden name keeps it out of the games' folders.
            paths[from] = "./.".into();
            let first = items.entry(to.clone()).or_insert(Item { from, to, kind: Kind::Personal });
            if first.from != from {
                let [own, other] = [from, first.from].map(|index| &files[index].path);
                notes.push(format!("{own} is left out: {other} has its place."));
            }
        }
        let (folders, more_notes) = folders::find(&paths, files);
        notes.extend(more_notes);
        // A download may have a level's sky or sounds beside the game's folder.
        let is_stray = |&from: &usize| {
            ["tga", "pcx", "png", "wav", "mdl", "spr", "lit"].contains(&extension(&paths[from]))
                && !paths[from].split('/').any(is_ignored)
                && folders.iter().all(|folder| folder.name_of(&paths[from]).is_none())
        };
        let mut unused: Vec<_> = sorted.iter().copied().filter(is_stray).collect();
        for folder in &folders {
            let mut spellings = BTreeSet::new();
            for &from in &sorted {
                let place = folder.name_of(&paths[from]).and_then(|name| place(folder, name));
                let Some((name, kind)) = place else {
                    let is_own = |name: &str| {
                        folder.family == Family::Quake && !name.split('/').any(is_ignored)
                    };
                    unused
                        .extend(folder.name_of(&paths[from]).filter(|it| is_own(it)).map(|_| from));
                    continue;
                };
                // `Mod` and `mod` may lie side by side.
                let spelling = &files[from].path[..folder.path.len()];
                spellings.extend(folder.is_mod().then_some(spelling));
                if spellings.first().is_none_or(|&first| first == spelling) {
                    let own = games::with_signature(files[from].start);
                    let game = own.filter(|_| name.ends_with(".sav")).unwrap_or(&folder.game);
                    let to = format!("{game}/{name}");
                    items.entry(to.clone()).or_insert(Item { from, to, kind });
                }
            }
            let others = spellings.iter().skip(1);
            notes.extend(others.map(|it| format!("{it} is left out: another mod has its name.")));
        }
        let playable: BTreeSet<_> = items
            .keys()
            .filter_map(|to| to.strip_suffix(".mp3").or(to.strip_suffix(".wav")))
            .flat_map(|track| [format!("{track}.ogg"), format!("{track}.flac")])
            .collect();
        let items = items.into_values().filter(|item| !playable.contains(&item.to)).collect();
        Self { items, notes, unused }
    }

    /// The games that it adds to, in order.
    pub fn games(&self) -> Vec<&str> {
        let mut games = Vec::from_iter(self.items.iter().map(|item| game_and_name(&item.to).0));
        games.dedup();
        games
    }

    /// A file of a base directory, if any, which shows that one of its folders holds another game than
    /// the one of that name here. `installed` are its paths, in lower case.
    pub fn rival<'a>(&self, installed: &'a BTreeSet<String>) -> Option<&'a str> {
        self.games().into_iter().find_map(|game| {
            // Levels and later PAKs may always be added to the games that everyone has.
            let is_telling = |path: &&str| match game_and_name(path) {
                (own, _) if own != game => false,
                (_, name) if is_known(game) => ["pak0.pak", "gfx/palette.lmp"].contains(&name),
                (_, name) => {
                    let is_content =
                        ["bsp", "mdl", "spr", "wav", "lmp", "wad"].contains(&extension(name));
                    is_code_or_pak(name) || is_content && !name.starts_with("music/")
                }
            };
            let new = BTreeSet::from_iter(self.items.iter().map(|it| &*it.to).filter(is_telling));
            let old = BTreeSet::from_iter(installed.iter().map(String::as_str).filter(is_telling));
            let is_one_game = new.is_subset(&old)
                || new.intersection(&old).any(|path| is_code_or_pak(game_and_name(path).1));
            old.into_iter().find(|path| !is_one_game && !new.contains(path))
        })
    }
}

/// A path in lower case, without the number that a browser has given a second download.
fn as_first_named(path: &str) -> String {
    let path = path.to_ascii_lowercase();
    let (folder, name) = split(&path);
    match (folder, without_copy_number(name)) {
        ("", plain) => plain,
        (_, plain) if is_pak(&plain) => format!("{folder}/{plain}"),
        _ => path,
    }
}

fn game_and_name(path: &str) -> (&str, &str) {
    path.split_once('/').unwrap_or(("", path))
}

fn is_code_or_pak(name: &str) -> bool {
    is_pak(name) || ["progs.dat", "csprogs.dat"].contains(&name)
}

/// Whether no game has anything to copy in a folder or file of this name.
pub fn is_ignored(name: &str) -> bool {
    name.starts_with('.') || ["cooked", "__macosx"].iter().any(|it| name.eq_ignore_ascii_case(it))
}

fn extension(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// A path's folder, and its last name.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn is_pak(name: &str) -> bool {
    let digits = name.strip_prefix("pak").and_then(|rest| rest.strip_suffix(".pak"));
    digits.is_some_and(|it| matches!(it.as_bytes(), [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']))
}

/// The name that one of a folder's files has in its game, if the engine would use it.
fn place(folder: &Folder, name: &str) -> Option<(String, Kind)> {
    /// GoldSrc's WADs that hold no level's textures. One would hide the built-in `gfx.wad`.
    const OTHER_WADS: [&str; 6] =
        ["gfx.wad", "cached.wad", "fonts.wad", "decals.wad", "spraypaint.wad", "tempdecal.wad"];
    let kind = match (folder.family, split(name).0, extension(name)) {
        _ if name.split('/').any(is_ignored) => return None,
        (Family::Quake | Family::Soundtrack, "music", "mp3" | "wav") => Kind::Data,
        (Family::Quake | Family::Soundtrack, "music", "ogg" | "flac") => Kind::Unconverted,
        (Family::Soundtrack, ..) => return None,
        (_, "", "bsp" | "lit" | "ent") => return Some((format!("maps/{name}"), Kind::Data)),
        (_, "maps", "bsp" | "lit" | "ent" | "wad") => Kind::Data,
        (_, folder, "tga" | "png" | "pcx" | "bmp") if folder.starts_with("gfx/env") => Kind::Data,
        (Family::Quake, ..) if name == "localization/loc_english.txt" => Kind::Data,
        // The default game would take its own files from another game's PAK.
        (Family::GoldSrc, "", "pak") if is_pak(name) && folder.game != DEFAULT_GAME => Kind::Data,
        (Family::GoldSrc, "", "wad") if !OTHER_WADS.contains(&name) => Kind::Data,
        (Family::GoldSrc, ..) => return None,
        (_, "", "sav") => Kind::Personal,
        (_, "", _) if ["config.cfg", "autoexec.cfg", "temblor.cfg"].contains(&name) => {
            Kind::Personal
        }
        (_, "", _) if is_code_or_pak(name) => {
            if folder.path.is_empty() {
                Kind::Stray
            } else {
                Kind::Data
            }
        }
        (.., "bsp" | "lit" | "mdl" | "spr" | "wav" | "lmp" | "wad" | "dem" | "cfg" | "rc") => {
            Kind::Data
        }
        _ => return None,
    };
    Some((name.to_owned(), kind))
}
