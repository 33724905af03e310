//! Finds game data that is in the wrong place or for another engine, to tell the player what to do.

use core::fmt;

use temblor_base::{EntryKind, GamePath, Name, Platform};

use crate::game::{BASE_DIRECTORY, QUAKE};
use crate::listing::stem;

/// The most folders that are looked into in each.
const MAX_SEARCHED: usize = 16;

/// Something that keeps data from being played.
#[derive(Clone, Copy, Debug)]
pub enum Misplaced {
    /// This file or folder is in the base directory.
    Loose(Name),
    /// The data of the first folder is in the second, which is inside it.
    TooDeep(Name, Name),
    /// A folder has this PK3.
    Archive(Name, Name),
    /// A folder has only QuakeWorld's code.
    QuakeWorld(Name),
}

impl fmt::Display for Misplaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loose(name) => {
                write!(
                    f,
                    "{name} is in no game's folder. Make one called id1 there, and move it in."
                )
            }
            Self::TooDeep(outer, inner) if inner.is(QUAKE) && !outer.is(QUAKE) => {
                write!(
                    f,
                    "{outer}/{inner} is one folder too deep. Move {inner} into {BASE_DIRECTORY}."
                )
            }
            Self::TooDeep(outer, inner) => {
                write!(
                    f,
                    "{outer}/{inner} is one folder too deep. Move what it holds into {outer}."
                )
            }
            Self::Archive(folder, name) => write!(
                f,
                "{folder}/{name} is a PK3 archive, which Temblor does not read. Unzip it into {folder}."
            ),
            Self::QuakeWorld(folder) => {
                write!(
                    f,
                    "{folder}/qwprogs.dat is made for QuakeWorld, which Temblor does not play."
                )
            }
        }
    }
}

/// What a folder holds.
#[derive(Default)]
pub struct FolderScan {
    /// Something that only a game's folder has, and a PAK if there is one.
    data: Option<Name>,
    has_config_or_demo: bool,
    has_code: bool,
    has_quakeworld: bool,
    archive: Option<Name>,
    folders: heapless::Vec<Name, MAX_SEARCHED>,
}

impl FolderScan {
    /// Lists a folder of the base directory.
    pub fn of(platform: &mut dyn Platform, folder: &[u8]) -> Self {
        let mut scan = Self::default();
        platform.list(folder, &mut |name, kind| scan.note(name, kind)).ok();
        scan
    }

    fn note(&mut self, bytes: &[u8], kind: EntryKind) {
        let Some(name) = Name::new(bytes).filter(|_| !bytes.starts_with(b".")) else { return };
        let ends = |ending: &str| stem(bytes, ending.as_bytes()).is_some();
        let is = |wanted: &str| name.is(wanted.as_bytes());
        match kind {
            EntryKind::Folder if ["maps", "progs", "gfx", "sound"].into_iter().any(is) => {
                self.data.get_or_insert(name);
            }
            // Quake's own is never the one that there is no room for.
            EntryKind::Folder if name.is(QUAKE) => {
                self.folders.truncate(MAX_SEARCHED - 1);
                self.folders.insert(0, name).ok();
            }
            EntryKind::Folder => _ = self.folders.push(name),
            EntryKind::File if ends(".pak") || is("progs.dat") => {
                (self.data, self.has_code) = (Some(name), true);
            }
            EntryKind::File if ends(".pk3") => self.archive = Some(name),
            EntryKind::File if is("qwprogs.dat") => self.has_quakeworld = true,
            // Settings outlast their game.
            EntryKind::File if is("temblor.cfg") => {}
            EntryKind::File => {
                self.has_config_or_demo |= [".rc", ".cfg", ".dem"].into_iter().any(ends)
            }
        }
    }

    /// Whether the launcher offers the folder. One that is then refused gets its explanation.
    pub fn looks_like_a_game(&self) -> bool {
        self.data.is_some()
            || self.has_config_or_demo
            || self.has_quakeworld
            || self.archive.is_some()
    }

    /// The PK3 that a game will be played without.
    pub fn unread(&self, folder: Name) -> Option<Misplaced> {
        self.archive.map(|archive| Misplaced::Archive(folder, archive))
    }

    /// Why there is nothing in the folder to play, if that can be told.
    pub fn obstacle(&self, platform: &mut dyn Platform, folder: Name) -> Option<Misplaced> {
        if self.has_quakeworld && !self.has_code {
            return Some(Misplaced::QuakeWorld(folder));
        }
        if self.data.is_some() {
            return None;
        }
        let mut has_data = |inner: &&Name| {
            Self::of(platform, &GamePath::new(folder, &[inner.as_bytes()])).data.is_some()
        };
        let inner = self.folders.iter().find(&mut has_data);
        self.unread(folder).or(inner.map(|&inner| Misplaced::TooDeep(folder, inner)))
    }
}

/// The first data in the base directory that is in the wrong place.
pub fn anywhere(platform: &mut dyn Platform) -> Option<Misplaced> {
    let base = FolderScan::of(platform, b"");
    let too_deep = |&folder: &Name| {
        let obstacle = FolderScan::of(platform, folder.as_bytes()).obstacle(platform, folder);
        obstacle.filter(|it| matches!(it, Misplaced::TooDeep(..)))
    };
    base.data.map(Misplaced::Loose).or_else(|| base.folders.iter().find_map(too_deep))
}
