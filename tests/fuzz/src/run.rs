//! An engine that is under way on a trial's files, and what must hold of each of its frames.

use std::cell::RefCell;

use temblor_engine::{
    BLOCK_ALIGN, DEFAULT_BLOCK_LEN, Engine, FrameCost, Input, Machine, Options, Status, VRAM_LEN,
};
use temblor_ge::{Ge, Memory, Problem};
use temblor_testkit::MemoryPlatform;

/// Where the GE sees the block.
const BLOCK_ADDRESS: u32 = 0x08a0_0000;
/// A run that takes this many steps has a load that never ends.
pub(crate) const MAX_STEPS: u32 = 20_000;
/// Room to make an [`Engine`].
const STACK_LEN: usize = 64 << 20;

thread_local! {
    /// Earlier runs'. Clearing it would take longer than a run, and a PSP's memory is not clear either.
    static SPARE: RefCell<Vec<Hardware>> = const { RefCell::new(Vec::new()) };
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

pub(crate) struct Run {
    hardware: Hardware,
    block_len: usize,
    pub(crate) platform: MemoryPlatform,
    /// Whether the GE may leave out a triangle that should have been clipped.
    pub(crate) has_any_geometry: bool,
}

/// What a run is doing after a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    Loading,
    Playing,
    Ended,
}

impl Run {
    pub(crate) fn start(platform: MemoryPlatform, options: &Options<'_>) -> Self {
        let hardware = SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(Hardware::new);
        let block_len = options.block_len();
        let mut run = Self { hardware, block_len, platform, has_any_geometry: false };
        let (engine, mut machine, _) = run.parts();
        *engine = const { Engine::new() };
        engine.start(&mut machine, options);
        run
    }

    fn parts(&mut self) -> (&mut Engine, Machine<'_>, &mut Ge) {
        let Hardware { ram, vram, engine, ge } = &mut self.hardware;
        let (block, vram) = (&mut aligned(ram)[..self.block_len], aligned(vram));
        let platform = &mut self.platform;
        (engine, Machine { block, block_address: BLOCK_ADDRESS, vram, platform }, ge)
    }

    pub(crate) fn type_line(&mut self, line: &str) {
        self.hardware.engine.run_command(line);
    }

    /// Makes a frame, or takes a step of a load.
    pub(crate) fn step(&mut self) -> Activity {
        self.platform.micros += 16_667;
        let has_any_geometry = self.has_any_geometry;
        let (engine, mut machine, ge) = self.parts();
        let frame = engine.step(&mut machine, &Input::default());
        let (picture, status, paced) = (frame.picture, frame.status, frame.paced);
        let memory = Memory::new(machine.block, BLOCK_ADDRESS, machine.vram);
        assert_eq!(ge.check_untouched(memory), None);
        if let Some(picture) = picture.filter(|picture| !picture.is_software()) {
            let mut faults = ge.draw(memory, picture.list).faults;
            faults.retain(|it| !has_any_geometry || it.problem != Problem::DroppedByGuardBand);
            assert_eq!(faults, []);
        }
        engine.frame_done(FrameCost::default());
        match status {
            Status::Running if paced => Activity::Playing,
            Status::Running => Activity::Loading,
            _ => Activity::Ended,
        }
    }

    /// Ends it, and gives its files and the error that stopped it, if one did.
    pub(crate) fn finish(mut self) -> (MemoryPlatform, Option<String>) {
        let (engine, mut machine, ge) = self.parts();
        ge.check_untouched(Memory::new(machine.block, BLOCK_ADDRESS, machine.vram));
        engine.finish(&mut machine);
        let failure = engine.failure().map(String::from);
        SPARE.with_borrow_mut(|spare| spare.push(self.hardware));
        (self.platform, failure)
    }
}

fn aligned(bytes: &mut [u8]) -> &mut [u8] {
    let (start, len) = (bytes.as_ptr().align_offset(BLOCK_ALIGN), bytes.len() - BLOCK_ALIGN);
    &mut bytes[start..][..len]
}
