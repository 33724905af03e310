//! Sorted lists of names: games, levels, demos, saves and the console's completions.

use core::cmp::Ordering;

use temblor_base::{EntryKind, Name, Platform};
use temblor_resources::Assets;
use temblor_storage::replaced_name;

use crate::misplaced::FolderScan;
use crate::{built_in, game};

/// The most names in a list, and the bytes that they share. Further ones are left out.
const MAX_NAMES: usize = 2048;
const NAME_BYTES: usize = 20 * 1024;

/// Names in the order that a person would put them, each once. It is large, so keep it only for a moment.
pub struct Listing {
    bytes: heapless::Vec<u8, NAME_BYTES>,
    /// Where each starts and ends.
    names: heapless::Vec<[u16; 2], MAX_NAMES>,
}

impl Listing {
    /// No names.
    pub const fn new() -> Self {
        Self { bytes: heapless::Vec::new(), names: heapless::Vec::new() }
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.names.clear();
    }

    /// Whether there are no names.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// A name, or nothing if there are not that many.
    pub fn get(&self, index: usize) -> &[u8] {
        self.names.get(index).map_or(&[], |&place| name_at(&self.bytes, place))
    }

    /// The names, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Adds a name, unless it is hidden or could not be quoted in a command. It is put in lower case:
    /// the Memory Stick gives short names in capitals, and QuakeC compares level names exactly.
    pub fn add(&mut self, name: &[u8]) {
        let is_usable = (1..=Name::CAPACITY).contains(&name.len())
            && !name.starts_with(b".")
            && name.iter().all(|&byte| byte >= b' ' && byte != b'"');
        let start = self.bytes.len();
        if is_usable
            && let Err(index) =
                self.names.binary_search_by(|&place| compare(name_at(&self.bytes, place), name))
            && self.bytes.extend_from_slice(name).is_ok()
        {
            self.bytes[start..].make_ascii_lowercase();
            self.names.insert(index, [start as u16, self.bytes.len() as u16]).ok();
        }
    }

    /// Drops the names that are not wanted.
    pub fn retain(&mut self, mut is_kept: impl FnMut(&[u8]) -> bool) {
        self.names.retain(|&place| is_kept(name_at(&self.bytes, place)));
    }

    /// Adds the levels. By id's convention, a `b_` file is a box of health or ammunition instead.
    pub fn add_levels(&mut self, assets: &mut Assets<'_>) {
        self.add_files(assets, b"maps/", b".bsp");
        self.retain(|name| !starts_with(name, b"b_"));
    }

    /// Adds the game's files in a folder that have an extension, without it.
    pub fn add_files(&mut self, assets: &mut Assets<'_>, folder: &[u8], extension: &[u8]) {
        assets
            .files()
            .list(folder, &mut |name| self.add(stem(name, extension).unwrap_or_default()));
    }

    /// Adds the saves in a game's own folder.
    pub fn add_saves(&mut self, platform: &mut dyn Platform, game: Name) {
        let mut visit =
            |name: &[u8], _| self.add(stem(replaced_name(name), b".sav").unwrap_or_default());
        platform.list(game.as_bytes(), &mut visit).ok();
    }

    /// Makes it the list of games: the built-in ones, and each folder that holds game data.
    pub fn set_to_games(&mut self, platform: &mut dyn Platform) {
        self.clear();
        let mut visit = |name: &[u8], kind| {
            if kind == EntryKind::Folder {
                self.add(name);
            }
        };
        platform.list(b"", &mut visit).ok();
        self.retain(|it| !game::is_goldsrc(it) && FolderScan::of(platform, it).looks_like_a_game());
        built_in::GAMES.iter().for_each(|game| self.add(game.folder));
    }
}

impl Default for Listing {
    fn default() -> Self {
        Self::new()
    }
}

fn name_at(bytes: &[u8], [start, end]: [u16; 2]) -> &[u8] {
    &bytes[start.into()..end.into()]
}

/// What comes before an extension, if a name has that one in any case.
pub fn stem<'a>(name: &'a [u8], extension: &[u8]) -> Option<&'a [u8]> {
    let (stem, end) = name.split_at(name.len().checked_sub(extension.len())?);
    end.eq_ignore_ascii_case(extension).then_some(stem)
}

/// Whether a name starts with `prefix`, in any case.
pub fn starts_with(name: &[u8], prefix: &[u8]) -> bool {
    name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Ignores case, and puts a longer run of digits after a shorter one.
fn compare(left: &[u8], right: &[u8]) -> Ordering {
    fn ranks(name: &[u8]) -> impl Iterator<Item = (u8, usize, u8)> {
        name.iter().enumerate().map(|(at, &byte)| {
            match name[at..].iter().take_while(|byte| byte.is_ascii_digit()).count() {
                0 => (byte.to_ascii_lowercase(), 0, 0),
                digits => (b'0', digits, byte),
            }
        })
    }
    ranks(left).cmp(ranks(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_in_natural_order_and_each_comes_once() {
        let mut listing = Listing::new();
        for name in ["e1m10", "start", "E1M2", "e1m2", "._e1m1", "e1m9", "a\"b", "e10m1", "end", ""]
        {
            listing.add(name.as_bytes());
        }
        let expected = ["e1m2", "e1m9", "e1m10", "e10m1", "end", "start"];
        assert!(listing.iter().eq(expected.map(str::as_bytes)));
    }
}
