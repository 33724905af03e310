//! The command line, which is the same on every platform.

use core::fmt;
use core::ops::RangeInclusive;

use temblor_base::{Address, Printable};
use temblor_render::{MAX_SPAN_SIZE, span_memory};

use temblor_ui::Hardware;

use crate::{BLOCK_ALIGN, DEFAULT_BLOCK_LEN, SCREEN_HEIGHT, SCREEN_WIDTH};

/// The most arguments that `temblor.cmdline` can hold.
pub const MAX_ARGUMENTS: usize = 128;

/// The sizes of block that can be asked for. The GE's addresses have 28 bits, and RAM starts
/// half-way up them.
const MEMORY_MIB: RangeInclusive<u32> = 1..=112;

const PORTS: RangeInclusive<u32> = 1..=65_535;
/// How many a game has room for if `--listen` does not say.
const USUAL_PLAYERS: u32 = 8;

/// A path from the command line, kept for later.
pub(crate) type ArgumentPath = heapless::String<1024>;

/// What `--help` prints.
pub const HELP: &str = "\
Temblor, a Quake engine for the PSP, the desktop and the browser.

Usage: temblor [OPTION]... [+COMMAND [ARGUMENT]...]...
       temblor install ...  on a computer, copy your games to a Memory Stick and cook them
       temblor check DIR    on a computer, say whether the games in DIR fit a PSP
       temblor export ...   on a computer, convert a level, a model or pictures
       temblor pak ...      on a computer, list, unpack or make a PAK
       temblor cook DIR     on a computer, cook the games in DIR so that they load quickly
       temblor music DIR    on a computer, convert the Ogg and FLAC music in DIR to WAV, for a PSP
       temblor new-mod NAME on a computer, write the built-in shooter's sources out as a mod

  --basedir DIR        the folder that holds id1 and other games (default: the current
                       one if they are there, else your own folder for programs' data)
  --game NAME          skip the launcher: id1, or a mod's or built-in game's folder
  --hipnotic, --rogue  play that mission pack, or lay the mod that --game names over it
  --renderer gpu|ge|span
                       draw with the GPU (default in a window), as the PSP's GE does, or in software
  --width N, --height N
                       the size of the GPU's or the span renderer's picture, up to 3840 by 2160
  --fullscreen, --windowed
                       start so on the desktop. Alt+Enter changes it, and is remembered
  --memory MIB         the engine's memory on the desktop (default: 112, or 20 if headless)
  --headless           no window or sound device, and no waiting for real time
  --no-draw            simulate only
  --frames N           end after N frames of one tick each, not counting loading
  --quit-after-demo    end when a demo does
  --listen [N]         let others join, up to N players in all (default: 8)
  --dedicated [N]      the same with no window and no player, taking commands on standard input
  --port N             the UDP port to host on, and to look for hosts on (default: 26000)
  --ip ADDRESS         on a computer, use only this one of its addresses
  --websocket PORT     on a computer, let browsers join too, through this TCP port
  --tape FILE          play recorded input
  --record-tape FILE   record input
  --screenshot FILE    write the last frame as PNG
  --report FILE        write timings, memory, hashes and errors as JSON
  --condebug           copy the console to qconsole.log in the game's folder
  --help, --version
  +COMMAND ARGUMENT    run a console command, such as +map e1m1 or +timedemo demo1

One dash works as well as two. Exit status: 0, 1 after an error, 2 for bad usage.
";

/// A command line that has been checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options<'a> {
    /// What the program is asked for. Only [`Request::Play`] needs the engine.
    pub request: Request,
    /// The folder that holds the games' folders.
    pub basedir: Option<&'a str>,
    /// The game to play.
    pub game: Option<&'a str>,
    /// The folder of the mission pack that the game is, or is laid over.
    pub pack: Option<&'a str>,
    /// The size of the block, where the platform has a choice.
    pub memory_mib: Option<u32>,
    /// Whether a window is to fill the screen, if the command line says.
    pub fullscreen: Option<bool>,
    /// No window or sound device, and no waiting for real time.
    pub headless: bool,
    /// Simulate only.
    pub no_draw: bool,
    /// End after this many frames, not counting those spent loading.
    pub frames: Option<u32>,
    /// End when a demo does.
    pub quit_after_demo: bool,
    /// The file of input to play.
    pub tape: Option<&'a str>,
    /// The file to record input in.
    pub record_tape: Option<&'a str>,
    /// The file to write the last frame to.
    pub screenshot: Option<&'a str>,
    /// The file to write the report to.
    pub report: Option<&'a str>,
    /// Copy the console to `qconsole.log`.
    pub condebug: bool,
    /// Whether this is a server with no player, which takes [commands](crate::Engine::run_command). It is
    /// also `headless` and has `no_draw`.
    pub is_dedicated: bool,
    /// The only one of a computer's addresses that it is to use.
    pub ip: Option<[u8; 4]>,
    /// The TCP port on which a computer that hosts lets browsers join.
    pub websocket: Option<u16>,
    /// How many players a game that others can join has room for, and the port.
    pub(crate) players: Option<u8>,
    pub(crate) port: Option<u16>,
    pub(crate) renderer: Option<RendererName>,
    pub(crate) hardware: Hardware,
    width: Option<u16>,
    height: Option<u16>,
    arguments: &'a [&'a str],
}

/// What `--renderer` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RendererName {
    Gpu,
    Ge,
    Span,
}

/// What the program is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Request {
    /// To run the engine.
    #[default]
    Play,
    /// To print [`HELP`].
    Help,
    /// To print its version.
    Version,
}

/// A console command from the command line. It displays as a line for the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command<'a> {
    /// Its name, without the `+`.
    pub name: &'a str,
    /// What follows, up to the next command or option.
    pub arguments: &'a [&'a str],
}

/// What is wrong with a command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UsageError<'a> {
    /// There is no such option.
    UnknownOption(&'a str),
    /// This belongs to no option or command.
    Stray(&'a str),
    /// This option needs a value.
    MissingValue(&'a str),
    /// An option cannot take a value.
    BadValue {
        /// The option's name.
        option: &'a str,
        /// What it was given.
        value: &'a str,
        /// What it takes.
        wanted: &'static str,
    },
    /// A size was given for a renderer that has only one.
    SizeNeedsSpan,
    /// A quotation in `temblor.cmdline` never ends.
    OpenQuote,
    /// `temblor.cmdline` has over [`MAX_ARGUMENTS`] arguments.
    TooManyArguments,
}

impl<'a> Options<'a> {
    /// Checks the arguments that follow the program's name.
    pub fn parse(arguments: &'a [&'a str]) -> Result<Self, UsageError<'a>> {
        let mut options = Self { arguments, ..Self::default() };
        let mut rest = arguments.iter().copied().peekable();
        while let Some(argument) = rest.next() {
            if is_command(argument) {
                while rest.next_if(|next| is_value(next)).is_some() {}
            } else if is_option(argument) {
                let name = argument.strip_prefix("--").unwrap_or(&argument[1..]);
                let (name, mut attached) =
                    name.split_once('=').map_or((name, None), |(name, value)| (name, Some(value)));
                options.set(name, || {
                    let value = attached.take().or_else(|| rest.next_if(|next| is_value(next)));
                    value.filter(|value| !value.is_empty()).ok_or(UsageError::MissingValue(name))
                })?;
                if let Some(value) = attached {
                    return Err(UsageError::BadValue { option: name, value, wanted: "no value" });
                }
            } else {
                return Err(UsageError::Stray(argument));
            }
        }
        if options.width.or(options.height).is_some()
            && options.renderer.map_or(options.headless, |it| it == RendererName::Ge)
        {
            return Err(UsageError::SizeNeedsSpan);
        }
        Ok(options)
    }

    fn set(
        &mut self,
        option: &'a str,
        mut value: impl FnMut() -> Result<&'a str, UsageError<'a>>,
    ) -> Result<(), UsageError<'a>> {
        let bad = |value, wanted| UsageError::BadValue { option, value, wanted };
        let number = |text: &'a str, range: RangeInclusive<u32>, wanted| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or(bad(text, wanted))
        };
        match option {
            "help" | "h" => self.request = Request::Help,
            "version" | "V" => self.request = Request::Version,
            "basedir" => self.basedir = Some(value()?),
            "game" => match value()? {
                name if !temblor_games::is_folder_name(name.as_bytes()) => {
                    return Err(bad(name, "the name of a folder in the base directory"));
                }
                name => self.game = Some(name),
            },
            "hipnotic" | "rogue" => {
                (self.pack, self.game) = (Some(option), self.game.or(Some(option)))
            }
            "renderer" => match value()? {
                "gpu" => self.renderer = Some(RendererName::Gpu),
                "ge" => self.renderer = Some(RendererName::Ge),
                "span" => self.renderer = Some(RendererName::Span),
                other => return Err(bad(other, "gpu, ge or span")),
            },
            "width" => {
                self.width =
                    Some(number(value()?, 16..=MAX_SPAN_SIZE[0].into(), "16 to 3840")? as u16)
            }
            "height" => {
                self.height =
                    Some(number(value()?, 16..=MAX_SPAN_SIZE[1].into(), "16 to 2160")? as u16)
            }
            "memory" => self.memory_mib = Some(number(value()?, MEMORY_MIB, "1 to 112 (MiB)")?),
            "fullscreen" | "windowed" => self.fullscreen = Some(option == "fullscreen"),
            "headless" => self.headless = true,
            "no-draw" => self.no_draw = true,
            "frames" => self.frames = Some(number(value()?, 0..=u32::MAX, "a whole number")?),
            "quit-after-demo" => self.quit_after_demo = true,
            "listen" | "dedicated" => {
                let players =
                    value().map_or(Ok(USUAL_PLAYERS), |text| number(text, 1..=16, "1 to 16"))?;
                self.players = Some(players as u8);
                if option == "dedicated" {
                    (self.is_dedicated, self.headless, self.no_draw) = (true, true, true);
                }
            }
            "port" => self.port = Some(number(value()?, PORTS, "1 to 65535")? as u16),
            "websocket" => self.websocket = Some(number(value()?, PORTS, "1 to 65535")? as u16),
            "ip" => match value().map(|text| (text, Address::of_number(text, 0)))? {
                (_, Some(Address::Udp(ip, _))) => self.ip = Some(ip),
                (text, _) => return Err(bad(text, "an address such as 192.168.0.2")),
            },
            "tape" => self.tape = Some(value()?),
            "record-tape" => self.record_tape = Some(value()?),
            "screenshot" => self.screenshot = Some(value()?),
            "report" => self.report = Some(value()?),
            "condebug" => self.condebug = true,
            _ => return Err(UsageError::UnknownOption(option)),
        }
        Ok(())
    }

    /// The `+` commands, in order.
    pub fn commands(&self) -> impl Iterator<Item = Command<'a>> + use<'a> {
        let all = self.arguments;
        all.iter().enumerate().filter(|(_, argument)| is_command(argument)).map(|(at, argument)| {
            let rest = &all[at + 1..];
            let count = rest.iter().take_while(|next| is_value(next)).count();
            Command { name: &argument[1..], arguments: &rest[..count] }
        })
    }

    /// Whether a player is there to choose a game, and has not.
    pub(crate) fn wants_launcher(&self) -> bool {
        let has_player = (!self.headless || self.tape.is_some()) && !self.quit_after_demo;
        has_player && self.game.is_none() && self.commands().next().is_none()
    }

    /// Whether a computer is to draw with its GPU, if it has one.
    pub fn wants_gpu(&self) -> bool {
        self.renderer.map_or(!self.headless, |it| it == RendererName::Gpu) && !self.no_draw
    }

    /// The size of the GPU's picture, if one is given.
    pub fn gpu_size(&self) -> Option<[u16; 2]> {
        self.width.or(self.height).filter(|_| self.wants_gpu()).map(|_| self.size())
    }

    /// The size of the span renderer's frames.
    pub(crate) fn span_size(&self) -> [u16; 2] {
        match self.renderer {
            Some(RendererName::Span) => self.size(),
            _ => [SCREEN_WIDTH as u16, SCREEN_HEIGHT as u16],
        }
    }

    /// A side that is not given keeps the PSP's shape.
    fn size(&self) -> [u16; 2] {
        let other = |side: u16, own: usize, other: usize| (usize::from(side) * other / own) as u16;
        let width = self
            .width
            .or(self.height.map(|height| other(height, SCREEN_HEIGHT, SCREEN_WIDTH)))
            .unwrap_or(SCREEN_WIDTH as u16);
        [
            width,
            self.height.unwrap_or(other(width, SCREEN_WIDTH, SCREEN_HEIGHT).min(MAX_SPAN_SIZE[1])),
        ]
    }

    /// The bytes of the block, where the platform has a choice: `--memory`, or else a PSP-1000's
    /// and what a larger picture needs.
    pub fn block_len(&self) -> usize {
        let usual = DEFAULT_BLOCK_LEN + span_memory(self.span_size()).next_multiple_of(BLOCK_ALIGN);
        self.memory_mib.map_or(usual, |mib| (mib as usize) << 20)
    }

    /// The same for someone at a window, whose block is as large as it can be unless they have asked.
    #[must_use]
    pub fn roomy(self) -> Self {
        Self { memory_mib: self.memory_mib.or(Some(*MEMORY_MIB.end())), ..self }
    }

    /// The same, and [roomy](Options::roomy), for someone at a computer: prompts name its keys, and the menus
    /// have its options instead of a PSP's.
    #[must_use]
    pub fn at_computer(self, has_gpu: bool) -> Self {
        let hardware = if has_gpu { Hardware::ComputerWithGpu } else { Hardware::Computer };
        // A tape presses the same rows wherever it is played.
        let is_psp = self.headless || self.tape.or(self.record_tape).is_some();
        Self { hardware: if is_psp { Hardware::Psp } else { hardware }, ..self.roomy() }
    }

    /// Whether a script is in charge, so that nothing may wait for a player's answer.
    pub fn is_unattended(&self) -> bool {
        self.headless || self.report.is_some()
    }
}

/// Whether `argument` is `sign` and then a name, rather than a signed number.
fn is_name_after(sign: char, argument: &str) -> bool {
    let first = argument.strip_prefix(sign).and_then(|name| name.bytes().next());
    first.is_some_and(|byte| !byte.is_ascii_digit() && byte != b'.')
}

fn is_option(argument: &str) -> bool {
    is_name_after('-', argument)
}

fn is_command(argument: &str) -> bool {
    is_name_after('+', argument)
}

fn is_value(argument: &str) -> bool {
    !is_option(argument) && !is_command(argument)
}

/// Splits the text of `temblor.cmdline` at white space. An argument that starts with a single or
/// double quote runs to the next of the same.
pub fn split_arguments(text: &str) -> Result<heapless::Vec<&str, MAX_ARGUMENTS>, UsageError<'_>> {
    let mut arguments = heapless::Vec::new();
    let mut rest = text.trim_start_matches('\u{feff}').trim_ascii_start();
    while let Some(first) = rest.chars().next() {
        let (argument, after) = match first {
            '"' | '\'' => rest[1..].split_once(first).ok_or(UsageError::OpenQuote)?,
            _ => rest.split_once(|c: char| c.is_ascii_whitespace()).unwrap_or((rest, "")),
        };
        arguments.push(argument).map_err(|_| UsageError::TooManyArguments)?;
        rest = after.trim_ascii_start();
    }
    Ok(arguments)
}

impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.arguments.iter().try_for_each(|argument| {
            let is_one_word = !argument.is_empty() && !argument.contains([' ', '\t']);
            let quote = if is_one_word || argument.contains('"') { "" } else { "\"" };
            write!(f, " {quote}{argument}{quote}")
        })
    }
}

impl fmt::Display for UsageError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn shown(text: &str) -> Printable<'_> {
            Printable(text.as_bytes())
        }
        match *self {
            Self::UnknownOption(name) => write!(f, "There is no option --{}.", shown(name)),
            Self::Stray(text) => {
                write!(f, "\"{}\" is neither an --option nor a +command.", shown(text))
            }
            Self::MissingValue(option) => write!(f, "--{option} needs a value."),
            Self::BadValue { option, value, wanted } => {
                write!(f, "--{option} takes {wanted}, not \"{}\".", shown(value))
            }
            Self::SizeNeedsSpan => f.write_str("--width and --height need --renderer gpu or span."),
            Self::OpenQuote => f.write_str("A quotation has no closing quote."),
            Self::TooManyArguments => write!(f, "There are over {MAX_ARGUMENTS} arguments."),
        }
    }
}

impl core::error::Error for UsageError<'_> {}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::{String, ToString};
    use std::vec::Vec;

    use super::*;

    fn refusal(line: &str) -> String {
        let arguments = split_arguments(line).unwrap();
        Options::parse(&arguments).unwrap_err().to_string()
    }

    #[test]
    fn one_dash_works_as_well_as_two() {
        let options = Options::parse(&["-game", "mod", "--frames=7", "-headless"]).unwrap();
        assert_eq!((options.game, options.frames, options.headless), (Some("mod"), Some(7), true));
    }

    #[test]
    fn a_command_runs_to_the_next_command_or_option_and_keeps_its_negative_numbers() {
        let line = "+setpos -8 -.5 +3 --no-draw +god +bind x 'say hi' -report r.json";
        let arguments = split_arguments(line).unwrap();
        let options = Options::parse(&arguments).unwrap();
        let lines: Vec<_> = options.commands().map(|command| command.to_string()).collect();
        assert_eq!(lines, ["setpos -8 -.5 +3", "god", "bind x \"say hi\""]);
        assert_eq!(options.report, Some("r.json"));
    }

    #[test]
    fn bad_usage_names_the_argument() {
        assert_eq!(refusal("--fast"), "There is no option --fast.");
        assert_eq!(refusal("--game +map x"), "--game needs a value.");
        assert_eq!(refusal("--frames -1"), "--frames takes a whole number, not \"-1\".");
        assert_eq!(refusal("--memory 0"), "--memory takes 1 to 112 (MiB), not \"0\".");
        assert_eq!(refusal("--headless=1"), "--headless takes no value, not \"1\".");
        assert_eq!(refusal("e1m1"), "\"e1m1\" is neither an --option nor a +command.");
        assert!(refusal("--game ../x").contains("a folder in the base directory"));
        assert!(refusal("--headless --width 640").contains("need --renderer gpu or span"));
        assert!(refusal("--renderer span --height 2161").contains("16 to 2160"));
    }

    #[test]
    fn a_file_of_arguments_may_come_from_notepad() {
        let arguments = split_arguments("\u{feff}--basedir \"my games\"\r\n+map  e1m1\r\n");
        assert_eq!(arguments.unwrap(), ["--basedir", "my games", "+map", "e1m1"]);
        assert_eq!(split_arguments("+say \"hi"), Err(UsageError::OpenQuote));
        assert_eq!(split_arguments(&"a ".repeat(129)), Err(UsageError::TooManyArguments));
    }
}
