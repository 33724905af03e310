//! Tapes: a run's input, tick by tick, as lines of text. `docs/reference/formats.md` defines them.

use core::fmt::{self, Write};

use temblor_base::{Event, File, Input, IoError, Name, Path, Platform, Printable, WriteMode};
use temblor_console::{key_named, name_of_key};

use crate::backups;
use crate::options::ArgumentPath;
use temblor_ui::message;

const SIGNATURE: &str = "temblor tape";
const VERSION: u32 = 1;
/// The text that is read or written at once.
const BUFFER_LEN: usize = 4096;
/// The longest line.
const MAX_LINE: usize = 256;

/// What is wrong with a tape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TapeError {
    name: Name,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Io(IoError),
    NotATape,
    InUse,
    Newer(u32),
    Line(u32, &'static str),
}

impl Fault {
    fn of(self, path: &str) -> TapeError {
        TapeError { name: Name::tail(path.as_bytes()), fault: self }
    }
}

impl TapeError {
    pub(super) fn both_played_and_recorded(path: &str) -> Self {
        Fault::InUse.of(path)
    }
}

impl fmt::Display for TapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.name)?;
        match self.fault {
            Fault::Io(error) => write!(f, "{error}."),
            Fault::NotATape => write!(f, "is not a tape: it does not start with \"{SIGNATURE}\"."),
            Fault::InUse => f.write_str("cannot be recorded over while it is played."),
            Fault::Newer(version) => {
                write!(f, "is a tape of version {version}, which needs a newer Temblor.")
            }
            Fault::Line(number, fault) => write!(f, "is damaged: line {number} {fault}."),
        }
    }
}

/// What one line says.
#[derive(Clone, Copy)]
enum Entry {
    Event(Event),
    Mouse([f32; 2]),
    Stick([f32; 2]),
    SecondStick(Option<[f32; 2]>),
    Pointer(Option<[i16; 2]>),
    CircleConfirms(bool),
    End,
}

impl Entry {
    /// A line's tick and entry, unless it is blank or a comment.
    fn parse(line: &str) -> Result<Option<(u32, Self)>, &'static str> {
        let mut words = line.split_ascii_whitespace();
        let Some(tick) = words.next().filter(|word| !word.starts_with('#')) else {
            return Ok(None);
        };
        let tick = tick.parse().map_err(|_| "does not start with a tick")?;
        let (kind, values) = (words.next().unwrap_or_default(), [words.next(), words.next()]);
        let key = || values[0].and_then(|name| key_named(name.as_bytes())).ok_or("names no key");
        let pair = || match values
            .map(|value| value?.parse::<f32>().ok().filter(|number| number.is_finite()))
        {
            [Some(x), Some(y)] => Ok([x, y]),
            _ => Err("lacks its two numbers"),
        };
        let entry = match kind {
            "down" => Self::Event(Event::Down(key()?)),
            "up" => Self::Event(Event::Up(key()?)),
            "text" => Self::Event(Event::Text(
                values[0].and_then(|code| code.parse().ok()).ok_or("lacks a character's code")?,
            )),
            "mouse" => Self::Mouse(pair()?),
            "stick" => Self::Stick(pair()?),
            "stick2" if values[0] == Some("none") => Self::SecondStick(None),
            "stick2" => Self::SecondStick(Some(pair()?)),
            "pointer" if values[0] == Some("none") => Self::Pointer(None),
            "pointer" => Self::Pointer(Some(pair()?.map(|pixels| pixels as i16))),
            "confirm" => match values[0] {
                Some(button @ ("circle" | "cross")) => Self::CircleConfirms(button == "circle"),
                _ => return Err("names neither circle nor cross"),
            },
            "end" => Self::End,
            _ => return Err("is of no known kind"),
        };
        Ok(Some((tick, entry)))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Event(Event::Down(key)) => write!(f, "down {}", Printable(name_of_key(key))),
            Self::Event(Event::Up(key)) => write!(f, "up {}", Printable(name_of_key(key))),
            Self::Event(Event::Text(code)) => write!(f, "text {code}"),
            Self::Event(_) => Err(fmt::Error),
            Self::Mouse([x, y]) => write!(f, "mouse {x} {y}"),
            Self::Stick([x, y]) => write!(f, "stick {x} {y}"),
            Self::SecondStick(Some([x, y])) => write!(f, "stick2 {x} {y}"),
            Self::SecondStick(None) => f.write_str("stick2 none"),
            Self::Pointer(Some([x, y])) => write!(f, "pointer {x} {y}"),
            Self::Pointer(None) => f.write_str("pointer none"),
            Self::CircleConfirms(true) => f.write_str("confirm circle"),
            Self::CircleConfirms(false) => f.write_str("confirm cross"),
            Self::End => f.write_str("end"),
        }
    }
}

/// A tape that is being played.
pub(super) struct Player {
    path: ArgumentPath,
    file: File,
    /// Text that has been read, how much of it is used, and where in the file it ends.
    buffer: heapless::Vec<u8, BUFFER_LEN>,
    used: usize,
    offset: u32,
    line: u32,
    /// The next entry and its tick, until the tape ends.
    next: Option<(u32, Entry)>,
    /// Where the sticks and the pointer were left.
    held: Input,
}

impl Player {
    pub(super) fn open(platform: &mut dyn Platform, path: ArgumentPath) -> Result<Self, TapeError> {
        let file =
            platform.open(Path::Argument(&path)).map_err(|error| Fault::Io(error).of(&path))?;
        let mut player = Self {
            path,
            file,
            buffer: heapless::Vec::new(),
            used: 0,
            offset: 0,
            line: 0,
            next: None,
            held: Input::default(),
        };
        player
            .check_version(platform)
            .and_then(|()| player.advance(platform, 0))
            .map_err(|fault| fault.of(&player.path))?;
        Ok(player)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.next.is_none()
    }

    pub(super) fn tick(
        &mut self,
        platform: &mut dyn Platform,
        now: u32,
    ) -> Result<Input, TapeError> {
        let mut input = self.held.clone();
        while let Some((tick, entry)) = self.next.take_if(|(tick, _)| *tick <= now) {
            match entry {
                Entry::Event(event) => input.events.push(event).map_err(|_| {
                    Fault::Line(self.line, "is one event too many: a tick has at most 64")
                        .of(&self.path)
                })?,
                Entry::Mouse(counts) => input.mouse = counts,
                Entry::Stick(tilt) => input.stick = tilt,
                Entry::SecondStick(tilt) => input.second_stick = tilt,
                Entry::Pointer(pixel) => input.pointer = pixel,
                Entry::CircleConfirms(does) => input.circle_confirms = does,
                Entry::End => break,
            }
            self.advance(platform, tick).map_err(|fault| fault.of(&self.path))?;
        }
        self.held = input.clone();
        self.held.events.clear();
        self.held.mouse = [0.0; 2];
        Ok(input)
    }

    fn check_version(&mut self, platform: &mut dyn Platform) -> Result<(), Fault> {
        let first = match self.read_line(platform) {
            Err(Fault::Io(error)) => return Err(Fault::Io(error)),
            line => line.ok().flatten().unwrap_or_default().trim_start_matches('\u{feff}'),
        };
        match first.strip_prefix(SIGNATURE).and_then(|version| version.trim().parse().ok()) {
            Some(1..=VERSION) => Ok(()),
            Some(version @ 1..) => Err(Fault::Newer(version)),
            _ => Err(Fault::NotATape),
        }
    }

    fn advance(&mut self, platform: &mut dyn Platform, last_tick: u32) -> Result<(), Fault> {
        while self.next.is_none() {
            let Some(line) = self.read_line(platform)? else { break };
            self.next = Entry::parse(line).map_err(|fault| Fault::Line(self.line, fault))?;
        }
        match self.next {
            Some((tick, _)) if tick < last_tick => Err(Fault::Line(self.line, "goes back in time")),
            _ => Ok(()),
        }
    }

    fn read_line(&mut self, platform: &mut dyn Platform) -> Result<Option<&str>, Fault> {
        if self.buffer.len() - self.used <= MAX_LINE && self.offset < self.file.len {
            self.buffer.drain(..core::mem::take(&mut self.used));
            let kept = self.buffer.len();
            let more = (BUFFER_LEN - kept).min((self.file.len - self.offset) as usize);
            self.buffer.resize(kept + more, 0).ok();
            platform.read(self.file, self.offset, &mut self.buffer[kept..]).map_err(Fault::Io)?;
            self.offset += more as u32;
        }
        let Some(line) = self.buffer[self.used..].split_inclusive(|&byte| byte == b'\n').next()
        else {
            return Ok(None);
        };
        (self.used, self.line) = (self.used + line.len(), self.line + 1);
        if line.len() > MAX_LINE {
            return Err(Fault::Line(self.line, "is over 256 bytes long"));
        }
        core::str::from_utf8(line).map(Some).map_err(|_| Fault::Line(self.line, "is not text"))
    }
}

/// A tape that is being recorded.
pub(super) struct Recorder {
    path: ArgumentPath,
    buffer: heapless::String<BUFFER_LEN>,
    last: Input,
}

impl Recorder {
    pub(super) fn create(
        platform: &mut dyn Platform,
        path: ArgumentPath,
    ) -> Result<Self, TapeError> {
        let (file, heading) =
            (Path::Argument(&path), message(format_args!("{SIGNATURE} {VERSION}\n")));
        let start =
            &mut |it: &mut dyn Platform| it.write(file, WriteMode::Replace, heading.as_bytes());
        let kept = backups::create_keeping(platform, file, start);
        if let Some(kept) = kept.map_err(|error| Fault::Io(error).of(&path))? {
            platform
                .log(&message(format_args!("The earlier tape is now {}.\n", Name::tail(&kept))));
        }
        Ok(Self { path, buffer: heapless::String::new(), last: Input::default() })
    }

    pub(super) fn tick(
        &mut self,
        platform: &mut dyn Platform,
        now: u32,
        input: &Input,
    ) -> Result<(), TapeError> {
        // A key with no name can have no binding, and means nothing to the console or a menu.
        let is_named = |event: &&Event| !matches!(event, Event::Down(key) | Event::Up(key) if name_of_key(*key).is_empty());
        let last = core::mem::replace(&mut self.last, input.clone());
        let movements = [
            (input.mouse != [0.0; 2]).then_some(Entry::Mouse(input.mouse)),
            (last.stick != input.stick).then_some(Entry::Stick(input.stick)),
            (last.second_stick != input.second_stick)
                .then_some(Entry::SecondStick(input.second_stick)),
            (last.pointer != input.pointer).then_some(Entry::Pointer(input.pointer)),
            (last.circle_confirms != input.circle_confirms)
                .then_some(Entry::CircleConfirms(input.circle_confirms)),
        ];
        let events = input.events.iter().filter(is_named).copied().map(Entry::Event);
        events
            .chain(movements.into_iter().flatten())
            .try_for_each(|entry| self.add(platform, now, entry))
    }

    pub(super) fn finish(
        &mut self,
        platform: &mut dyn Platform,
        last_tick: u32,
    ) -> Result<(), TapeError> {
        self.add(platform, last_tick, Entry::End)?;
        self.flush(platform)
    }

    fn add(
        &mut self,
        platform: &mut dyn Platform,
        tick: u32,
        entry: Entry,
    ) -> Result<(), TapeError> {
        if self.buffer.len() + MAX_LINE > BUFFER_LEN {
            self.flush(platform)?;
        }
        writeln!(self.buffer, "{tick} {entry}")
            .map_err(|_| Fault::Io(IoError::Failed).of(&self.path))
    }

    fn flush(&mut self, platform: &mut dyn Platform) -> Result<(), TapeError> {
        let written =
            platform.write(Path::Argument(&self.path), WriteMode::Append, self.buffer.as_bytes());
        self.buffer.clear();
        written.map_err(|error| Fault::Io(error).of(&self.path))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::{String, ToString};
    use std::vec::Vec;

    use temblor_base::{Key, Random};
    use temblor_testkit::MemoryPlatform;

    use super::*;

    fn path() -> ArgumentPath {
        "run.tape".try_into().unwrap()
    }

    fn play_all(platform: &mut MemoryPlatform) -> Result<Vec<Input>, TapeError> {
        let mut player = Player::open(platform, path())?;
        (0..).map_while(|tick| (!player.has_ended()).then(|| player.tick(platform, tick))).collect()
    }

    fn played(text: &str) -> Result<Vec<Input>, String> {
        let mut platform = MemoryPlatform::default();
        platform.write(Path::Argument(&path()), WriteMode::Replace, text.as_bytes()).unwrap();
        play_all(&mut platform).map_err(|error| error.to_string())
    }

    #[test]
    fn what_is_recorded_plays_back_bit_for_bit() {
        let (mut random, mut platform) = (Random::new(4), MemoryPlatform::default());
        let ticks: Vec<_> = (0..900)
            .map(|_| {
                let mut input = Input::default();
                let mut number =
                    || (random.below(2001) as f32 - 1000.0) / 777.0 * random.below(2) as f32;
                (input.mouse, input.stick) = ([number(), number()], [number(), number()]);
                input.second_stick = Some([number(), 0.5]).filter(|tilt| tilt[0] != 0.0);
                input.pointer = Some([random.below(3) as i16, 271]).filter(|pixel| pixel[0] != 0);
                input.circle_confirms = random.below(9) == 0;
                let kinds = [
                    Event::Down(Key::PAD_L),
                    Event::Up(Key(b'#')),
                    Event::Text(b' '),
                    Event::Down(Key::SEMICOLON),
                ];
                input.events.extend(kinds.into_iter().filter(|_| random.below(5) == 0));
                input
            })
            .collect();
        let mut recorder = Recorder::create(&mut platform, path()).unwrap();
        (0..)
            .zip(&ticks)
            .for_each(|(tick, input)| recorder.tick(&mut platform, tick, input).unwrap());
        recorder.finish(&mut platform, 899).unwrap();
        assert_eq!(play_all(&mut platform).unwrap(), ticks);
    }

    #[test]
    fn a_stick_stays_where_it_was_put_and_the_mouse_does_not() {
        let ticks = played(
            "\u{feff}temblor tape 1\r\n\r\n# Turn.\r\n0 stick 1 0\r\n0 mouse 5 6\r\n1 down pad_r",
        )
        .unwrap();
        assert_eq!(
            ticks.iter().map(|input| (input.stick, input.mouse)).collect::<Vec<_>>(),
            [([1.0, 0.0], [5.0, 6.0]), ([1.0, 0.0], [0.0; 2])]
        );
        assert_eq!(ticks[1].events, [Event::Down(Key::PAD_R)]);
    }

    #[test]
    fn a_bad_tape_is_refused_with_its_name_and_line() {
        let refusal = |text| played(text).unwrap_err();
        assert_eq!(refusal(""), "run.tape is not a tape: it does not start with \"temblor tape\".");
        assert_eq!(
            refusal("temblor tape 2\n"),
            "run.tape is a tape of version 2, which needs a newer Temblor."
        );
        assert_eq!(
            refusal("temblor tape 1\n\n3 down FIRE\n"),
            "run.tape is damaged: line 3 names no key."
        );
        assert_eq!(
            refusal("temblor tape 1\n3 up a\n2 up a\n"),
            "run.tape is damaged: line 3 goes back in time."
        );
        assert_eq!(
            refusal("temblor tape 1\n0 mouse inf 0\n"),
            "run.tape is damaged: line 2 lacks its two numbers."
        );
    }
}
