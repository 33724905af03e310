//! Which save is the newest. A platform has no calendar, so the order is kept in a file.

use temblor_base::{Name, Platform};
use temblor_console::Command;
use temblor_storage::Destination;

use crate::own_file::{Fault, Format};

const FILE: &[u8] = b"temblor.recent";
const FORMAT: Format = Format("// Temblor's newest saves, version");
/// The most games whose newest save is remembered.
const MAX_GAMES: usize = 32;

/// A game's newest save.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// The game's folder.
    pub game: Name,
    /// The save's name, without its extension.
    pub save: Name,
    /// The mission pack that the game was laid over.
    pub pack: Option<Name>,
}

/// Newest first.
type Entries = heapless::Vec<Entry, MAX_GAMES>;

fn read(platform: &mut dyn Platform) -> Result<Entries, Fault> {
    let entry = |line: Command| {
        let name = |word| {
            Name::new(line.word(word)).filter(|name| temblor_storage::stays_inside(name.as_bytes()))
        };
        let folder = |word| name(word).filter(|it| crate::game::is_folder_name(it.as_bytes()));
        Some(Entry { game: folder(0)?, save: name(1)?, pack: folder(2) })
    };
    FORMAT.read(platform, FILE, |text| {
        text.split(|&byte| byte == b'\n')
            .map(Command::parse)
            .filter_map(entry)
            .take(MAX_GAMES)
            .collect()
    })
}

/// The newest save: of one game, or of any.
pub fn newest(platform: &mut dyn Platform, game: Option<Name>) -> Option<Entry> {
    let entries = read(platform).ok()?;
    entries.iter().copied().find(|entry| game.is_none_or(|game| game == entry.game))
}

/// Notes that a game has been saved. `may_lag` is as in a [`Destination`].
pub fn note(platform: &mut dyn Platform, newest: Entry, may_lag: bool) -> Result<(), Fault> {
    let older = read(platform)?;
    if older.first() == Some(&newest) {
        return Ok(());
    }
    let others = older.iter().filter(|entry| entry.game != newest.game).take(MAX_GAMES - 1);
    write(platform, &mut [&newest].into_iter().chain(others), may_lag)
}

/// Forgets the saves that are not wanted any longer. Their files stay.
pub fn retain(
    platform: &mut dyn Platform,
    mut is_wanted: impl FnMut(&mut dyn Platform, &Entry) -> bool,
) -> Result<(), Fault> {
    let mut entries = read(platform)?;
    let count = entries.len();
    entries.retain(|entry| is_wanted(platform, entry));
    if entries.len() == count { Ok(()) } else { write(platform, &mut entries.iter(), false) }
}

fn write(
    platform: &mut dyn Platform,
    entries: &mut dyn Iterator<Item = &Entry>,
    may_lag: bool,
) -> Result<(), Fault> {
    FORMAT.write(platform, Destination { may_lag, ..Destination::new(FILE) }, |file| {
        for Entry { game, save, pack } in entries {
            for (name, start) in [game, save].into_iter().chain(pack).zip(["\"", " \"", " \""]) {
                [start.as_bytes(), name.as_bytes(), b"\""].into_iter().for_each(|it| file.put(it));
            }
            file.put(b"\n");
        }
    })
}
