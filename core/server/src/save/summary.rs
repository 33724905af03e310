//! The first reading of a save: whether it is whole, and what its level must be ready for.

use temblor_base::{GamePath, IoError, Name, Platform};
use temblor_protocol::MAX_LIGHT_STYLES;

use super::note::Note;
use super::reader::{Place, Reader, Reading, Word};
use super::{OVER, SaveFault, VERSION, number};
use crate::error::Outcome;
use crate::level::{Entrance, LeastLimits, MAX_ENTITIES};

/// Beyond this a tick no longer moves QuakeC's `time`.
const LAST_TIME: f64 = 1e7;

/// What must be known of a save before its level spawns.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub(super) path: GamePath,
    pub(crate) entrance: Entrance,
    pub(crate) is_over: bool,
    pub(super) time: f64,
    /// Where the light styles start.
    pub(super) styles: Place,
    /// Its note, and where the models in that start.
    pub(super) note: Option<(Note, Place)>,
    pub(crate) least: LeastLimits,
}

impl Summary {
    /// Reads all of a file of the base directory.
    #[inline(never)] // The buffers take 24 KiB of stack.
    pub(crate) fn read(platform: &mut dyn Platform, path: GamePath) -> Outcome<Self> {
        let mut reader = Reader::open(platform, &path, Place::START).map_err(|it| it.of(&path))?;
        let summary = Self::parse(&mut Reading(&mut reader, platform), path);
        reader.close(platform);
        reader.failure.map_or(summary, |error| Err(error.into())).map_err(|it| it.of(&path))
    }

    fn parse(text: &mut Reading<'_>, path: GamePath) -> Result<Self, SaveFault> {
        let mut words = [Word::new(), Word::new()];
        let word = &mut words[0];
        let first = text.line(word).unwrap_or_default();
        match number(temblor_base::text::without_bom(first)) {
            Some(VERSION) => {}
            other => return Err(other.map_or(SaveFault::NotASave, SaveFault::Version)),
        }
        let is_over = text.line(word)?.ends_with(OVER);
        let mut parms = [0.0; 16];
        for parm in &mut parms {
            *parm = text.number(word)?;
        }
        let skill = text.number(word)?;
        let no_level = text.expected("a level's name");
        let level = Name::new(text.line(word)?).filter(|name| !name.is_empty()).ok_or(no_level)?;
        let no_time = text.expected("the level's time");
        let time = Some(text.number(word)?).filter(|time| (0.1..LAST_TIME).contains(time));
        let (time, styles, mut least) = (time.ok_or(no_time)?, text.0.place, LeastLimits::NONE);
        for _ in 0..MAX_LIGHT_STYLES {
            least.text_bytes += text.line(word)?.len() + 1;
        }

        let note = Note::read(text, word);
        least.capacity = note.map(|(note, _)| note.entities);

        let (mut blocks, [mut serverflags, mut deathmatch, mut coop]) = (0, [0.0; 3]);
        while text.block()? {
            while text.pair(&mut words)? {
                let [key, value] = &words;
                match (blocks, &key[..]) {
                    (0, b"serverflags") => serverflags = number(value).unwrap_or(0.0),
                    (0, b"deathmatch") => deathmatch = number(value).unwrap_or(0.0),
                    (0, b"coop") => coop = number(value).unwrap_or(0.0),
                    _ => {
                        least.text_bytes =
                            least.text_bytes.saturating_add(LeastLimits::for_value(value))
                    }
                }
            }
            blocks += 1;
        }
        least.entities = usize::saturating_sub(blocks, 1);
        match least.entities {
            // The world and the player.
            ..2 => Err(IoError::CutShort.into()),
            count if count > MAX_ENTITIES => Err(SaveFault::TooBig),
            _ => Ok(Self {
                path,
                entrance: Entrance { level, parms, serverflags, skill, deathmatch, coop },
                is_over,
                time,
                styles,
                note,
                least,
            }),
        }
    }
}
