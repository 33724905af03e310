//! Picks the games out of a player's folder, and says where each file that the engine uses belongs
//! in a base directory. `docs/installing.md` has the rules.

mod folders;

use std::collections::{BTreeMap, BTreeSet};

use folders::{Family, Folder};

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
}

/// How a file is treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Part of a game, which replaces an older copy.
    Data,
    /// A PAK or code that came in no folder. It may be a mod's, so it replaces nothing.
    Stray,
    /// A save or settings, which never replace anything.
    Personal,
    /// Music that has to be converted to be heard.
    Ogg,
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
}

impl Plan {
    /// Chooses among files. Where two have the same claim, the choice does not depend on their order.
    pub fn of(files: &[Found]) -> Self {
        let paths: Vec<_> = files.iter().map(|file| file.path.to_ascii_lowercase()).collect();
        let (folders, notes) = folders::find(&paths, files);
        let mut sorted: Vec<_> = (0..files.len()).collect();
        sorted.sort_by_key(|&index| &files[index].path);
        let mut items = BTreeMap::new();
        for (folder, &from) in folders.iter().flat_map(|it| sorted.iter().map(move |at| (it, at))) {
            let place = folder.name_of(&paths[from]).and_then(|name| place(folder, name));
            if let Some((name, kind)) = place {
                let is_towers = name.ends_with(".sav") && files[from].start == *b"Temb";
                let to = format!("{}/{name}", if is_towers { "tower" } else { &folder.game });
                items.entry(to.clone()).or_insert(Item { from, to, kind });
            }
        }
        let playable: BTreeSet<_> = items
            .keys()
            .filter_map(|to| to.strip_suffix(".mp3").or(to.strip_suffix(".wav")))
            .map(|track| format!("{track}.ogg"))
            .collect();
        let items = items.into_values().filter(|item| !playable.contains(&item.to)).collect();
        Self { items, notes }
    }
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
    /// GoldSrc's WADs that hold no level's textures. One would hide Strike's own `gfx.wad`.
    const OTHER_WADS: [&str; 6] =
        ["gfx.wad", "cached.wad", "fonts.wad", "decals.wad", "spraypaint.wad", "tempdecal.wad"];
    let kind = match (folder.family, split(name).0, extension(name)) {
        _ if name.split('/').any(is_ignored) => return None,
        (Family::Quake | Family::Soundtrack, "music", "mp3" | "wav") => Kind::Data,
        (Family::Quake | Family::Soundtrack, "music", "ogg") => Kind::Ogg,
        (Family::Soundtrack, ..) => return None,
        (_, "", "bsp" | "lit") => return Some((format!("maps/{name}"), Kind::Data)),
        (_, "maps", "bsp" | "lit" | "wad") | (_, "gfx/env", "tga" | "bmp") => Kind::Data,
        // Strike would take its own files from another game's PAK.
        (Family::GoldSrc, "", "pak") if is_pak(name) && folder.game != "strike" => Kind::Data,
        (Family::GoldSrc, "", "wad") if !OTHER_WADS.contains(&name) => Kind::Data,
        (Family::GoldSrc, ..) => return None,
        (_, "", "sav") => Kind::Personal,
        (_, "", _) if ["config.cfg", "autoexec.cfg", "temblor.cfg"].contains(&name) => {
            Kind::Personal
        }
        (_, "", _) if is_pak(name) || ["progs.dat", "csprogs.dat"].contains(&name) => {
            if folder.path.is_empty() { Kind::Stray } else { Kind::Data }
        }
        (.., "bsp" | "lit" | "mdl" | "spr" | "wav" | "lmp" | "wad" | "dem" | "cfg" | "rc") => {
            Kind::Data
        }
        _ => return None,
    };
    Some((name.to_owned(), kind))
}
