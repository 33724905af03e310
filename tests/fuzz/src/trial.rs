//! One run of the engine on files in memory, and all that must hold whatever they are.

use std::cell::Cell;

use temblor_engine::{
    BLOCK_ALIGN, DEFAULT_BLOCK_LEN, Engine, FrameCost, Input, Machine, Options, Status, VRAM_LEN,
    split_arguments,
};
use temblor_ge::{Ge, Memory, Problem};
use temblor_testkit::MemoryPlatform;

use crate::samples;

/// Where the GE sees the block.
const BLOCK_ADDRESS: u32 = 0x08a0_0000;
/// Room to make an [`Engine`].
const STACK_LEN: usize = 64 << 20;
/// A run that takes this many steps has a load that never ends.
const MAX_STEPS: u32 = 20_000;
/// Commands can ask for one level after another, so a run that has any is stopped after this many.
const SCRIPTED_STEPS: u32 = 250;
const REPORT: &str = "report.json";

thread_local! {
    /// The last run's. Clearing it would take longer than a run, and a PSP's memory is not clear either.
    static SPARE: Cell<Option<Hardware>> = const { Cell::new(None) };
}

struct Hardware {
    ram: Vec<u8>,
    vram: Vec<u8>,
    engine: Box<Engine>,
    ge: Ge,
}

impl Hardware {
    fn new() -> Self {
        let [ram, vram] = [DEFAULT_BLOCK_LEN, VRAM_LEN].map(|len| vec![0; len + BLOCK_ALIGN]);
        let thread =
            std::thread::Builder::new().stack_size(STACK_LEN).spawn(Box::<Engine>::default);
        let engine = thread.expect("it starts").join().expect("an engine can be made");
        Self { ram, vram, engine, ge: Ge::blind() }
    }
}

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

    /// Runs a command line.
    ///
    /// # Panics
    /// If the engine does, or misuses the GE, a path or the log, or never stops loading.
    pub fn play(self, arguments: &str) -> Played {
        let script = if self.is_watched { "" } else { "--headless --report report.json" };
        let line = format!("--memory {} {script} {arguments}", DEFAULT_BLOCK_LEN >> 20);
        let arguments = split_arguments(&line).expect("the line can be split");
        let options = Options::parse(&arguments).expect("the line makes sense");
        let mut hardware = SPARE.take().unwrap_or_else(Hardware::new);
        let played = self.run(&options, &mut hardware);
        SPARE.set(Some(hardware));
        played.check(&options);
        played
    }

    fn run(mut self, options: &Options<'_>, hardware: &mut Hardware) -> Played {
        let Hardware { ram, vram, engine, ge } = hardware;
        let (block, vram) = (&mut aligned(ram)[..options.block_len()], aligned(vram));
        **engine = const { Engine::new() };
        let platform = &mut self.platform;
        let block_address = BLOCK_ADDRESS;
        engine.start(&mut Machine { block, block_address, vram, platform }, options);
        let steps = if self.is_scripted { SCRIPTED_STEPS } else { MAX_STEPS };
        let has_ended = (0..steps).any(|_| {
            platform.micros += 16_667;
            let machine = &mut Machine { block, block_address, vram, platform };
            let frame = engine.step(machine, &Input::default());
            let (picture, status) = (frame.picture, frame.status);
            let memory = Memory::new(block, block_address, vram);
            assert_eq!(ge.check_untouched(memory), None);
            if let Some(picture) = picture.filter(|picture| !picture.is_software()) {
                let mut faults = ge.draw(memory, picture.list).faults;
                faults.retain(|it| {
                    !self.has_any_geometry || it.problem != Problem::DroppedByGuardBand
                });
                assert_eq!(faults, []);
            }
            engine.frame_done(FrameCost::default());
            status != Status::Running
        });
        ge.check_untouched(Memory::new(block, block_address, vram));
        assert!(has_ended || self.is_scripted, "the run does not end");
        engine.finish(&mut Machine { block, block_address, vram, platform });
        let report = platform.get(REPORT).map(serde_json::from_slice).transpose();
        let report = report.expect("the report is JSON").unwrap_or_default();
        Played { platform: self.platform, failure: engine.failure().map(String::from), report }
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

    fn check(&self, options: &Options<'_>) {
        let is_plain = |byte: u8| byte == b'\n' || (b' '..=b'~').contains(&byte);
        assert!(self.text().bytes().all(is_plain), "a terminal would obey {:?}", self.text());
        assert!(options.report.is_none() || self.report.is_object(), "there is no report");
    }
}

fn aligned(bytes: &mut [u8]) -> &mut [u8] {
    let (start, len) = (bytes.as_ptr().align_offset(BLOCK_ALIGN), bytes.len() - BLOCK_ALIGN);
    &mut bytes[start..][..len]
}
