//! One run of the engine on files in memory, and all that must hold whatever they are.

use temblor_engine::{DEFAULT_BLOCK_LEN, Options, split_arguments};
use temblor_testkit::{Mailbox, MemoryPlatform};

use crate::run::{Activity, MAX_STEPS, Run};
use crate::samples;

/// Commands can ask for one level after another, so a run that has any is stopped after this many.
const SCRIPTED_STEPS: u32 = 250;
const REPORT: &str = "report.json";

/// The files for a run. The built-in game is the [small one](samples::small_game).
pub struct Trial {
    platform: MemoryPlatform,
    is_scripted: bool,
    is_watched: bool,
    has_any_geometry: bool,
}

/// What a run left.
pub struct Played {
    /// Its files and its log.
    pub platform: MemoryPlatform,
    /// The error that ended it, if one did.
    pub failure: Option<String>,
    /// Its report, unless a player was watching.
    pub report: serde_json::Value,
}

impl Trial {
    /// No files but the built-in game.
    pub fn new() -> Self {
        let mut platform = MemoryPlatform::default();
        platform.put(MemoryPlatform::BUILT_IN, samples::small_game());
        Self { platform, is_scripted: false, is_watched: false, has_any_geometry: false }
    }

    /// Adds a file, such as `strike/maps/room.bsp`.
    pub fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.platform.put(name, bytes);
        self
    }

    /// Says that the files can give commands, so that the run need not end by itself.
    pub fn scripted(self) -> Self {
        Self { is_scripted: true, ..self }
    }

    /// Plays as for a player, whom an error returns to the menu.
    pub fn watched(self) -> Self {
        Self { is_watched: true, ..self }
    }

    /// Says that the files' bounds need not hold their vertices. The GE then leaves out a triangle that
    /// should have been clipped, which harms only the picture.
    pub fn with_any_geometry(self) -> Self {
        Self { has_any_geometry: true, ..self }
    }

    pub(crate) fn with_network(mut self, mailbox: Mailbox) -> Self {
        self.platform.mailbox = Some(mailbox);
        self
    }

    /// Runs a command line.
    ///
    /// # Panics
    /// If the engine does, or misuses the GE, a path or the log, or never stops loading.
    pub fn play(self, arguments: &str) -> Played {
        let Self { is_scripted, is_watched, .. } = self;
        let mut run = self.start(arguments);
        let steps = if is_scripted { SCRIPTED_STEPS } else { MAX_STEPS };
        let has_ended = (0..steps).any(|_| run.step() == Activity::Ended);
        assert!(has_ended || is_scripted, "the run does not end");
        let played = Played::of(run);
        assert!(is_watched || played.report.is_object(), "there is no report");
        played
    }

    pub(crate) fn start(self, arguments: &str) -> Run {
        let script = if self.is_watched { "" } else { "--headless --report report.json" };
        let line = format!("--memory {} {script} {arguments}", DEFAULT_BLOCK_LEN >> 20);
        let arguments = split_arguments(&line).expect("the line can be split");
        let options = Options::parse(&arguments).expect("the line makes sense");
        let mut run = Run::start(self.platform, &options);
        run.has_any_geometry = self.has_any_geometry;
        run
    }
}

impl Default for Trial {
    fn default() -> Self {
        Self::new()
    }
}

impl Played {
    /// All that the console printed, and then the failure.
    pub fn text(&self) -> String {
        self.platform.log.clone() + self.failure.as_deref().unwrap_or_default()
    }

    pub(crate) fn of(run: Run) -> Self {
        let (platform, failure) = run.finish();
        let report = platform.get(REPORT).map(serde_json::from_slice).transpose();
        let report = report.expect("the report is JSON").unwrap_or_default();
        let played = Self { platform, failure, report };
        let is_plain = |byte: u8| byte == b'\n' || (b' '..=b'~').contains(&byte);
        assert!(played.text().bytes().all(is_plain), "a terminal would obey {:?}", played.text());
        played
    }
}
