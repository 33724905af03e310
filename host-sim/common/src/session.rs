//! The engine with a simulated PSP around it: a block, VRAM, and the GE model or a GPU.

use std::io::{Write, stderr};
use std::time::Duration;

use temblor_engine::{
    BLOCK_ALIGN, Engine, Focus, Frame, FrameCost, GeCost, GpuSettings, Input, Machine, Options,
    Picture, Platform, Status, VRAM_ADDRESS, VRAM_LEN,
};

use temblor_ge::{Ge, Memory, Outcome};
use temblor_gpu::{Failure, Gpu, Quality};

/// Where the GE sees the block. As on a device, a 16 MiB boundary falls inside it.
const BLOCK_ADDRESS: u32 = 0x08a0_0000;
/// How many of a run's faults are described on standard error.
const MAX_FAULTS_SHOWN: usize = 10;

/// One run of the engine.
pub struct Session<P> {
    engine: Box<Engine>,
    hardware: Hardware<P>,
    ge: Ge,
    /// What draws in the model's place, and shows every picture, unless it fails.
    pub gpu: Option<Gpu>,
    /// Why it has, until the player is told.
    pub gpu_failure: Option<Failure>,
    /// The last picture drawn, unless the GPU has drawn one since.
    shown: Option<Picture>,
    is_on_gpu: bool,
    faults_shown: usize,
    /// Whether a list is only checked until its picture is asked for, which is much quicker. The report
    /// then counts no pixels, and the `screenshot` command finds none.
    pub is_lazy: bool,
}

/// A PSP's memory, and a platform.
pub struct Hardware<P> {
    /// The block, with room to align it.
    ram: Vec<u8>,
    vram: Vec<u8>,
    platform: P,
}

/// What a window needs to know after a frame.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Whether to wait for real time before the next.
    pub paced: bool,
    /// Whether the mouse turns the view.
    pub wants_mouse: bool,
    /// What the player's keys go to.
    pub focus: Focus,
    /// Whether to go on.
    pub status: Status,
}

impl Step {
    fn after(&Frame { paced, wants_mouse, focus, status, .. }: &Frame<'_>) -> Self {
        Self { paced, wants_mouse, focus, status }
    }
}

fn aligned(bytes: &mut [u8]) -> &mut [u8] {
    let (start, len) = (bytes.as_ptr().align_offset(BLOCK_ALIGN), bytes.len() - BLOCK_ALIGN);
    &mut bytes[start..][..len]
}

impl<P: Platform> Hardware<P> {
    /// One whose block has `block_len` bytes.
    pub fn new(block_len: usize, platform: P) -> Self {
        let [ram, vram] = [block_len, VRAM_LEN].map(|len| vec![0; len + BLOCK_ALIGN]);
        Self { ram, vram, platform }
    }

    /// Lends it all to the engine.
    pub fn machine(&mut self) -> Machine<'_> {
        Machine {
            block: aligned(&mut self.ram),
            block_address: BLOCK_ADDRESS,
            vram: aligned(&mut self.vram),
            platform: &mut self.platform,
        }
    }

    fn memory(&mut self) -> Memory<'_> {
        Memory::new(aligned(&mut self.ram), BLOCK_ADDRESS, aligned(&mut self.vram))
    }
}

impl<P: Platform> Session<P> {
    /// Starts the engine. This needs several mebibytes of stack.
    pub fn start(options: &Options<'_>, platform: P) -> Self {
        let mut hardware = Hardware::new(options.block_len(), platform);
        let mut engine = Box::new(Engine::new());
        engine.start(&mut hardware.machine(), options);
        Self {
            engine,
            hardware,
            ge: Ge::default(),
            gpu: None,
            gpu_failure: None,
            shown: None,
            is_on_gpu: false,
            faults_shown: 0,
            is_lazy: false,
        }
    }

    /// Makes and draws a frame, and gives its sound to `play`. `idle` is the time spent waiting
    /// since the last one.
    pub fn step(&mut self, input: &Input, idle: Duration, play: impl FnOnce(&[[i16; 2]])) -> Step {
        let frame = self.engine.step(&mut self.hardware.machine(), input);
        play(frame.samples);
        let (step, Frame { picture, gpu, has_waited, wants_pixels, .. }) =
            (Step::after(&frame), frame);
        let is_drawing = self.shown.is_some() && !has_waited;
        let race = self.ge.check_untouched(self.hardware.memory()).filter(|_| is_drawing);
        let mut listed = picture.filter(|picture| !picture.is_software());
        if let Some(picture) = picture {
            self.is_on_gpu =
                listed.zip(gpu).is_some_and(|(it, settings)| self.draw_on_gpu(it, settings));
            // Where the GPU's picture cannot be read, a screenshot is of the model's.
            let is_done = self.is_on_gpu && (!wants_pixels || self.pass_pixels(false));
            listed.take_if(|_| is_done);
            self.shown = (!is_done).then_some(picture);
        }
        if listed.is_none() {
            // The last picture stays, and what it is made from may change from now on.
            self.ge.fill(self.hardware.memory());
            self.ge.check_untouched(self.hardware.memory());
        }
        let run = if self.is_lazy { Ge::check } else { Ge::draw };
        let mut outcome = listed.map(|it| run(&mut self.ge, self.hardware.memory(), it.list));
        if let Some(fault) = race {
            outcome.get_or_insert_default().add_fault(fault);
        }
        let ge = outcome.map(|outcome| self.account(&outcome));
        self.engine.frame_done(FrameCost { idle_micros: idle.as_micros() as u32, ge });
        step
    }

    /// Says whether there is a GPU, and it has drawn the picture.
    fn draw_on_gpu(
        &mut self,
        picture: Picture,
        GpuSettings { samples, anisotropy, .. }: GpuSettings,
    ) -> bool {
        let (memory, framebuffer) = (self.hardware.memory(), VRAM_ADDRESS + picture.framebuffer);
        let quality = Quality { samples, anisotropy };
        let outcome =
            self.gpu.as_mut().map(|gpu| gpu.draw(memory, picture.list, framebuffer, quality));
        self.keep_gpu_unless(outcome)
    }

    /// Gives the GPU up if it has failed, and says whether there still is one.
    fn keep_gpu_unless(&mut self, outcome: Option<Result<(), Failure>>) -> bool {
        if let Some(Err(failure)) = outcome {
            (self.gpu, self.gpu_failure, self.is_on_gpu) = (None, Some(failure), false);
        }
        self.gpu.is_some()
    }

    /// Gives the engine the GPU's picture for its screenshots, and says whether that could be read.
    fn pass_pixels(&mut self, is_last: bool) -> bool {
        let read = self.gpu.as_mut().and_then(Gpu::read);
        read.map(|(width, pixels)| {
            self.engine.take_pixels(&mut self.hardware.machine(), width, &pixels, is_last)
        })
        .is_some()
    }

    /// Whether the GPU has drawn the last picture, and so can draw as many as a screen shows.
    pub fn is_on_gpu(&self) -> bool {
        self.is_on_gpu
    }

    /// Has the GPU show the last picture, and says whether there is one. If not, that is [`Session::screen`].
    pub fn present(&mut self) -> bool {
        let Some(mut gpu) = self.gpu.take() else { return false };
        if !self.is_on_gpu
            && let Some((width, pixels)) = self.screen()
        {
            gpu.take_pixels(width, pixels);
        }
        let outcome = self.gpu.insert(gpu).present();
        self.keep_gpu_unless(Some(outcome))
    }

    /// Makes a frame without drawing it, which is most of the time that a step takes.
    pub fn step_unseen(&mut self, input: &Input, play: impl FnOnce(&[[i16; 2]])) -> Step {
        let frame = self.engine.step(&mut self.hardware.machine(), input);
        play(frame.samples);
        let step = Step::after(&frame);
        self.shown = None;
        self.engine.frame_done(FrameCost::default());
        step
    }

    fn account(&mut self, outcome: &Outcome) -> GeCost {
        for fault in outcome.faults.iter().take(MAX_FAULTS_SHOWN - self.faults_shown) {
            writeln!(stderr(), "{fault}").ok();
            self.faults_shown += 1;
        }
        GeCost {
            pixels: outcome.counts.pixels as u32,
            estimate_micros: outcome.counts.estimate_micros() as u32,
            faults: outcome.fault_count,
        }
    }

    /// The last picture's width, and the red, green and blue of its pixels row by row.
    pub fn screen(&mut self) -> Option<(usize, impl Iterator<Item = [u8; 3]>)> {
        self.ge.fill(self.hardware.memory());
        let Hardware { ram, vram, .. } = &mut self.hardware;
        self.shown.map(|picture| (picture.size()[0], picture.colours(aligned(ram), aligned(vram))))
    }

    /// Whether any list so far would have gone wrong on a device.
    pub fn has_faults(&self) -> bool {
        self.faults_shown > 0
    }

    /// The platform that the engine is using.
    pub fn platform(&mut self) -> &mut P {
        &mut self.hardware.platform
    }

    /// The engine, for what needs no machine.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// Queues a line as if the player had typed it.
    pub fn run_command(&mut self, line: &str) {
        self.engine.run_command(line);
    }

    /// Why the run failed, if it did.
    pub fn failure(&self) -> Option<&str> {
        self.engine.failure()
    }

    /// Saves a game in progress, in case there is no further step.
    pub fn save_progress(&mut self) {
        // The last list has been drawn, so what it read may change.
        self.ge.check_untouched(self.hardware.memory());
        self.engine.save_progress(&mut self.hardware.machine());
    }

    /// Ends the run, and returns its exit status.
    pub fn finish_quietly(&mut self) -> u8 {
        self.ge.fill(self.hardware.memory());
        if self.is_on_gpu {
            self.pass_pixels(true);
        }
        self.engine.finish(&mut self.hardware.machine())
    }

    /// The same, and says on standard error why if it failed.
    pub fn finish(&mut self) -> u8 {
        let status = self.finish_quietly();
        if let Some(failure) = self.engine.failure() {
            writeln!(stderr(), "temblor: {failure}").ok();
        }
        status
    }

    /// Runs to the end with no input and no waiting, and returns the exit status.
    pub fn run_headless(&mut self) -> u8 {
        self.run_until_stopped();
        self.finish()
    }

    /// Runs with no input and no waiting until the engine stops.
    pub fn run_until_stopped(&mut self) {
        let input = Input::default();
        while self.step(&input, Duration::ZERO, |_| {}).status == Status::Running {}
    }
}
