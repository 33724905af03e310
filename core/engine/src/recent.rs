//! Which save is the newest. A platform has no calendar, so the order is kept in a file.

use temblor_base::{Name, Platform};
use temblor_console::Command;

use crate::own_file::{Fault, Format};

const FILE: &[u8] = b"temblor.recent";
const FORMAT: Format = Format("// Temblor's newest saves, version");
/// The most games whose newest save is remembered.
const MAX_GAMES: usize = 32;

/// Each game and its newest save, newest first.
type Saves = heapless::Vec<[Name; 2], MAX_GAMES>;

fn read(platform: &mut dyn Platform) -> Result<Saves, Fault> {
    let entry = |line: Command| {
        let name = |word| {
            Name::new(line.word(word)).filter(|name| temblor_world::stays_inside(name.as_bytes()))
        };
        Some([name(0).filter(|game| crate::game::is_folder_name(game.as_bytes()))?, name(1)?])
    };
    FORMAT.read(platform, FILE, |text| {
        text.split(|&byte| byte == b'\n')
            .map(Command::parse)
            .filter_map(entry)
            .take(MAX_GAMES)
            .collect()
    })
}

/// The game and the name of the newest save: of one game, or of any.
pub(crate) fn newest(platform: &mut dyn Platform, game: Option<Name>) -> Option<[Name; 2]> {
    read(platform).ok()?.into_iter().find(|&[owner, _]| game.is_none_or(|game| game == owner))
}

/// Notes that a game has been saved.
pub(crate) fn note(platform: &mut dyn Platform, game: Name, save: Name) -> Result<(), Fault> {
    let older = read(platform)?;
    if older.first() == Some(&[game, save]) {
        return Ok(());
    }
    let others = older.into_iter().filter(|[owner, _]| *owner != game).take(MAX_GAMES - 1);
    FORMAT.write(platform, FILE, |file| {
        for [game, save] in [[game, save]].into_iter().chain(others) {
            [b"\"", game.as_bytes(), b"\" \"", save.as_bytes(), b"\"\n"]
                .into_iter()
                .for_each(|part| file.put(part));
        }
    })
}
