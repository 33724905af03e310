//! Loads one level in the real engine, on a platform that keeps nothing.

use temblor_engine::internal::OVERFLOW_NOTICE;
use temblor_engine::{EntryKind, File, IoError, Options, Path, Platform, WriteMode};
use temblor_protocol::{Names, Protocol, ServerInfo, ServerMessage};

use crate::games::Game;
use crate::{Desktop, Session};

/// The demo that stands in for a game with no `progs.dat`.
const DEMO: &str = "temblor-check.dem";
/// No file of a [`Desktop`] has this.
const DEMO_HANDLE: u32 = u32::MAX;
/// An update of the first entity that changes nothing. Any update ends the handshake.
const FIRST_ENTITY: [u8; 2] = [0x80, 1];
/// What the engine says of a file that it goes on without.
const COMPLAINTS: [&str; 7] = [
    " is missing",
    " does not fit",
    " is cut short",
    " is damaged",
    " is not ",
    " cannot ",
    "the limit is",
];

#[derive(Default)]
pub(super) struct Trial {
    pub(super) failure: Option<String>,
    pub(super) warnings: Vec<String>,
    pub(super) loses_quality: bool,
}

impl Trial {
    pub(super) fn run(game: &Game, level: &str, mib: usize, has_progs: bool) -> Self {
        let start = if has_progs { ["+map", level] } else { ["+playdemo", DEMO] };
        let mib = mib.to_string();
        let fixed = ["--headless", "--frames", "2", "--game", &game.name, "--memory", &mib];
        let arguments = [&fixed[..], &["--report", "report", "+cook_limit", "0"], &start].concat();
        let options = match Options::parse(&arguments) {
            Ok(options) => options,
            Err(error) => return Self { failure: Some(error.to_string()), ..Self::default() },
        };
        let platform = ReadOnly {
            desktop: Desktop::new(&game.base),
            demo: demo_of(level),
            log: String::new(),
            written: Vec::new(),
        };
        let mut session = Session::start(&options, platform);
        session.run_until_stopped();
        let failure = session.failure().map(str::to_owned);
        // A warning starts with the name of its file.
        let is_warning = |line: &&str| {
            let is_of_a_file = line.split(' ').next().is_some_and(|word| {
                word.contains('/') || word.to_ascii_lowercase().ends_with(".wad")
            });
            is_of_a_file
                && COMPLAINTS.iter().any(|words| line.contains(words))
                && failure.as_deref() != Some(line)
        };
        session.finish_quietly();
        let ReadOnly { log, written, .. } = session.platform();
        let mut warnings = Vec::from_iter(log.lines().filter(is_warning).map(str::to_owned));
        let unknown = log.lines().filter_map(|line| line.strip_prefix("No spawn function for "));
        let unknown = unknown.filter_map(|rest| rest.split(' ').next());
        warnings
            .extend(unknown.map(|class| format!("The game has no {class}, so that is left out.")));
        let report = String::from_utf8_lossy(written);
        if report.rsplit_once("\"overflows\": ").is_some_and(|(_, count)| !count.starts_with('0')) {
            let table = log.lines().find(|line| line.starts_with("The game has too many "));
            warnings.push(table.unwrap_or(OVERFLOW_NOTICE).to_owned());
        }
        Self { failure, warnings, loses_quality: log.contains("Memory is short") }
    }

    pub(super) fn is_short_of_memory(&self) -> bool {
        self.failure.iter().chain(&self.warnings).any(|line| line.contains("not enough memory"))
    }
}

/// A demo of an empty level.
fn demo_of(level: &str) -> Vec<u8> {
    let models = format!("maps/{level}.bsp\0");
    let info = ServerInfo {
        max_clients: 1,
        deathmatch: false,
        title: b"",
        models: Names(models.as_bytes()),
        sounds: Names(b""),
    };
    let mut demo = b"-1\n".to_vec();
    let (signons, times) = (
        (1..=3).map(ServerMessage::Signon),
        (1..=60).map(|second| ServerMessage::Time(second as f32)),
    );
    for message in [ServerMessage::ServerInfo(info)].into_iter().chain(signons).chain(times) {
        let mut bytes = heapless::Vec::<u8, 256>::new();
        // A name that is too long for this is too long for the engine, which then says so.
        message.write(&mut bytes, Protocol::DEMO).ok();
        if matches!(message, ServerMessage::Time(_)) {
            bytes.extend(FIRST_ENTITY);
        }
        demo.extend([&(bytes.len() as u32).to_le_bytes()[..], &[0; 12], &bytes].concat());
    }
    demo
}

struct ReadOnly {
    desktop: Desktop,
    demo: Vec<u8>,
    log: String,
    /// All that was written, which ends with the report.
    written: Vec<u8>,
}

impl Platform for ReadOnly {
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        match path {
            Path::Data(name) if name.ends_with(DEMO.as_bytes()) => {
                Ok(File { handle: DEMO_HANDLE, len: self.demo.len() as u32 })
            }
            _ => self.desktop.open(path),
        }
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        if file.handle != DEMO_HANDLE {
            return self.desktop.read(file, offset, into);
        }
        let bytes = self.demo.get(offset as usize..offset as usize + into.len());
        bytes.map(|bytes| into.copy_from_slice(bytes)).ok_or(IoError::CutShort)
    }

    fn close(&mut self, file: File) {
        self.desktop.close(file);
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        self.desktop.list(folder, visit)
    }

    fn write(&mut self, _: Path<'_>, _: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        self.written.extend(bytes);
        Ok(())
    }

    fn rename(&mut self, _: Path<'_>, _: Path<'_>) -> Result<(), IoError> {
        Ok(())
    }

    fn remove(&mut self, _: Path<'_>) -> Result<(), IoError> {
        Ok(())
    }

    fn now_micros(&mut self) -> u64 {
        self.desktop.now_micros()
    }

    fn log(&mut self, text: &str) {
        self.log.push_str(text);
    }
}
