//! The device's parts, and what one does to another as time passes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use crate::audio::Audio;
use crate::codec::Codec;
use crate::costs::SLEEP_WARNING;
use crate::cpu::V0;
use crate::graphics::{Graphics, Handler};
use crate::kernel::{
    Background, Body, Files, Partition, Program, RETURN_ADDRESS, Request, Status, ThreadId,
    Threads, Wait,
};
use crate::memory::{Access, Memory, Physical};
use crate::pad::Pad;
use crate::power::Power;
use crate::profile::SYSTEM_RANGE;
use crate::radio::{Layer, Radio};
use crate::screen::{FRAME, Screen};
use crate::script::Script;
use crate::stick::Stick;
use crate::timeline::{Event, MICROSECOND, Nanos, Timeline};
use crate::{Costs, Counts, Ending, Incident, Problem, Profile, Record, Setup};

/// The bus's speed, in MHz, at which the GE's rates hold.
const FULL_BUS_MHZ: u64 = 166;

/// All of the device but its CPU.
pub(crate) struct Hardware {
    pub(crate) profile: Profile,
    pub(crate) demoted_thread: Option<&'static str>,
    pub(crate) log_file: Option<String>,
    pub(crate) timeline: Timeline,
    pub(crate) memory: Box<Memory>,
    pub(crate) partition: Partition,
    pub(crate) threads: Threads,
    pub(crate) files: Files,
    pub(crate) graphics: Graphics,
    pub(crate) screen: Screen,
    pub(crate) audio: Audio,
    pub(crate) codec: Codec,
    pub(crate) pad: Pad,
    pub(crate) power: Power,
    pub(crate) radio: Radio,
    /// The cycles that the running system call has spent on the data cache or the network.
    pub(crate) stall: u64,
    /// How long the CPU has worked since the GE last began a list.
    pub(super) worked: Nanos,
    /// The module's `$gp`, which an interrupt's handler gets too.
    pub(super) gp: u32,
    pub(super) record: Record,
    pub(super) ending: Option<Ending>,
    stick: Stick,
    /// What each thread that waits for the stick has asked of it.
    requests: BTreeMap<ThreadId, Request>,
    script: Script,
    costs: Costs,
}

impl Hardware {
    pub(super) fn new(free_ram: Range<u32>, folder: PathBuf, setup: &Setup) -> Self {
        let mut physical = Physical::new(free_ram.end, setup.junk);
        physical.allow(SYSTEM_RANGE, Access::Data);
        if let Some(image) = setup.profile.flash_image().filter(|it| it.end <= free_ram.end) {
            // It starts with a table of files: the kernel's address of a name, of its bytes, and
            // their number.
            let table = [0x8000_1000 | image.start, 0x8000_4000 | image.start, 0x2000];
            let start = physical.bytes(image.start, size_of_val(&table)).expect("it is in RAM");
            start.copy_from_slice(bytemuck::bytes_of(&table));
            physical.allow(image, Access::Flash);
        }
        let mut memory = Memory::new(physical);
        memory.instruction_misses.is_on = setup.is_profiling;
        memory.data_misses.is_on = setup.is_profiling;
        let mut timeline = Timeline::default();
        timeline.at(FRAME, Event::Vblank);
        Self {
            profile: setup.profile,
            demoted_thread: setup.demoted_thread,
            log_file: setup.log_file.clone(),
            timeline,
            memory,
            partition: Partition::new(free_ram),
            threads: Threads::default(),
            files: Files::new(setup.profile.max_open_files()),
            graphics: Graphics::new(setup.fills_one_in, setup.is_foreign),
            screen: Screen::default(),
            audio: Audio::default(),
            codec: Codec::default(),
            pad: Pad::new(),
            power: Power::new(setup.profile.has_plugins()),
            radio: Radio::default(),
            stall: 0,
            worked: 0,
            gp: 0,
            record: Record::default(),
            ending: None,
            stick: Stick::new(folder),
            requests: BTreeMap::new(),
            script: Script::new(setup.script.clone()),
            costs: setup.costs,
        }
    }

    pub(super) fn into_record(self, ending: Ending) -> Record {
        Record {
            ending,
            frames: self.screen.vblanks,
            flips: self.screen.flips,
            sound: self.audio.played,
            underruns: self.audio.underruns,
            clock_mhz: self.power.clock.pll,
            opened_to_write: self.files.opened_to_write,
            most_open_files: self.files.most_open,
            incidents_left: self.script.pending(),
            ..self.record
        }
    }

    /// What the system's clock says, which goes on during sleep.
    pub(crate) fn system_micros(&self) -> u64 {
        (self.timeline.now + self.power.time_asleep) / MICROSECOND
    }

    /// A PSP-1000's firmware allows its radio only up to 222 MHz.
    pub(crate) fn check_radios_clock(&self) -> Result<(), Problem> {
        let is_oldest = matches!(self.profile, Profile::Psp1000 | Profile::Psp1000WithPlugin);
        let is_too_fast =
            is_oldest && self.radio.layers.contains_key(&Layer::Net) && self.power.clock.pll > 222;
        if is_too_fast { Err(Problem::Radio("has it on at over 222 MHz")) } else { Ok(()) }
    }

    pub(crate) fn print(&mut self, text: &str) {
        self.record.printed += text;
        self.record.printed_by.push((self.screen.vblanks, self.record.printed.len()));
        self.script.note_printed(text, self.screen.vblanks);
    }

    /// Does all that is due.
    pub(super) fn catch_up(&mut self) -> Result<(), Problem> {
        while let Some(event) = self.timeline.take_due() {
            self.handle(event)?;
        }
        if self.power.warn(&mut self.threads) {
            self.timeline.after(SLEEP_WARNING, Event::FallAsleep);
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) -> Result<(), Problem> {
        match event {
            Event::Vblank => self.vblank()?,
            Event::Alarm(thread) => self.threads.wake(thread, Wait::Alarm),
            Event::ListDrawn => {
                if let Some(handler) = self.graphics.finish(&mut self.memory)? {
                    self.interrupt(handler)?;
                }
                self.begin_list()?;
                self.threads.wake_all(Wait::Ge);
            }
            Event::BufferPlayed(channel) => {
                self.audio.finish(channel, &mut self.memory)?;
                self.threads.wake_all(Wait::Channel(channel));
            }
            Event::Served(thread) => self.serve(thread)?,
            Event::Decoded(thread) => {
                let status = self.codec.finish(&mut self.memory)?;
                self.record.mp3_frames.extend(status.is_ok().then_some(self.screen.vblanks));
                self.end_wait(thread, status);
            }
            Event::FallAsleep => {
                if let Some(path) = self.files.invalidate() {
                    return Err(Problem::SleptWhileWriting(path.into()));
                }
                if self.power.has_lent_memory {
                    return Err(Problem::VolatileMemoryHeld("Sleep"));
                }
                self.record.sleeps += 1;
                self.codec.sleep();
                self.radio.has_lost_signal = self.radio.layers.contains_key(&Layer::Net);
                self.stick.wake(self.timeline.now);
                self.power.sleep(&mut self.threads);
                self.timeline.after(SLEEP_WARNING, Event::Wake);
            }
            Event::Wake => {
                self.power.wake(&mut self.threads);
                self.threads.wake_all(Wait::Power);
            }
        }
        Ok(())
    }

    fn vblank(&mut self) -> Result<(), Problem> {
        self.screen.vblank();
        self.timeline.at(u64::from(self.screen.vblanks + 1) * FRAME, Event::Vblank);
        for incident in self.script.take_at_frame(self.screen.vblanks) {
            self.suffer(incident)?;
        }
        self.power.idle_frames = if self.pad.sample() { 0 } else { self.power.idle_frames + 1 };
        self.record.longest_idle = self.record.longest_idle.max(self.power.idle_frames);
        self.threads.wake_all(Wait::Vblank);
        Ok(())
    }

    fn suffer(&mut self, incident: Incident) -> Result<(), Problem> {
        match incident {
            Incident::Button(button, is_down) => self.pad.press(button, is_down),
            Incident::Tilt(axis, amount) => self.pad.tilt(axis, amount),
            Incident::Sleep => self.power.push_switch(),
            Incident::OpenHome => self.pad.is_intercepted = true,
            Incident::CloseHome => self.pad.is_intercepted = false,
            Incident::QuitFromHome => {
                self.pad.is_intercepted = true;
                self.power.exit_callback.inspect(|&callback| self.threads.notify(callback, 0));
            }
            Incident::LowBattery => self.power.drain_battery(&mut self.threads),
            Incident::PullStick => {
                self.stick.is_in = false;
                self.files.invalidate();
            }
            Incident::InsertStick => self.stick.is_in = true,
            Incident::FailAtClose => self.stick.fails_at_close = true,
            Incident::FillStick => self.stick.fill(),
            Incident::LimitOpenFiles(limit) => self.files.limit = limit,
            Incident::Wlan(is_on) => self.radio.is_switched_off = !is_on,
            Incident::LoseSignal => self.radio.has_lost_signal = true,
            Incident::Shoot => {
                self.record.shots.push(self.screen.picture(&self.memory, self.graphics.is_lenient)?)
            }
            Incident::PowerOff => self.ending = Some(Ending::PoweredOff),
        }
        Ok(())
    }

    /// Starts the GE on the first list in its queue, if it is idle and that is ready.
    pub(crate) fn begin_list(&mut self) -> Result<(), Problem> {
        let (now, bus_mhz) = (self.timeline.now, u64::from(self.power.clock.bus));
        let duration = |counts: &Counts| counts.nanos(self.costs.ge) * FULL_BUS_MHZ / bus_mhz;
        if let Some((counts, end)) = self.graphics.begin(&mut self.memory, now, duration)? {
            self.timeline.at(end, Event::ListDrawn);
            self.record.lists.push((self.screen.vblanks, counts));
            self.record.cpu_nanos.push(std::mem::take(&mut self.worked));
        }
        Ok(())
    }

    /// Calls a handler ahead of every thread, on the system's stack.
    fn interrupt(&mut self, (function, argument): Handler) -> Result<(), Problem> {
        let mut program = Program::new(function, SYSTEM_RANGE, false);
        program.is_transient = true;
        program.prepare(&[], self.gp, &mut self.memory)?;
        program.context.call(function, &[0, argument], RETURN_ADDRESS);
        let thread = self.threads.add("interrupt".into(), 0, Body::Program(Box::new(program)));
        self.threads.make_ready(thread);
        Ok(())
    }

    /// Makes a thread ready, with the result of the call that it waited in.
    fn end_wait(&mut self, id: ThreadId, status: Status) {
        match self.threads.get(id).map(|thread| &mut thread.body) {
            Some(Body::Program(program)) => program.context.set(V0, status.unwrap_or_else(|it| it)),
            Some(&mut Body::Worker(number)) => {
                if let Ok(descriptor) = self.files.get(number) {
                    descriptor.background = Background::Served(status);
                }
            }
            None => {}
        }
        self.threads.make_ready(id);
    }

    /// Puts a thread's request in the stick's queue.
    pub(crate) fn submit(&mut self, thread: ThreadId, request: Request) -> Result<(), Problem> {
        if self.stick.is_ready(self.timeline.now) {
            self.record.stick_requests += 1;
            let (number, written) = (self.record.stick_requests, self.files.written_path(&request));
            for incident in self.script.take_at_request(number, written) {
                self.suffer(incident)?;
            }
        }
        let duration = self.files.duration(&request, &self.costs.stick);
        let end = self.stick.reserve(self.timeline.now, duration);
        if self.memory.data_misses.is_on {
            let micros = [end - duration, duration].map(|nanos| nanos / MICROSECOND);
            self.record.samples.stick.push(self.files.describe(&request, micros));
        }
        self.timeline.at(end, Event::Served(thread));
        self.requests.insert(thread, request);
        Ok(())
    }

    fn serve(&mut self, thread: ThreadId) -> Result<(), Problem> {
        let Some(request) = self.requests.remove(&thread) else { return Ok(()) };
        let status =
            self.files.serve(&request, &mut self.stick, self.timeline.now, &mut self.memory)?;
        if let Request::Open(number, ..) | Request::OpenFolder(number, _) | Request::Close(number) =
            request
        {
            self.free_if_unopened(number);
        }
        self.end_wait(thread, status);
        Ok(())
    }

    /// Frees a descriptor that is closed or has failed to open, once it has no result to hand over.
    pub(crate) fn free_if_unopened(&mut self, number: u32) {
        let descriptor = self.files.get(number);
        if descriptor.is_ok_and(|it| it.is_unopened() && matches!(it.background, Background::Idle))
        {
            self.files.remove(number).inspect(|&worker| self.threads.remove(worker));
        }
    }

    /// A descriptor's thread has the CPU: it starts a request, or hands over its result.
    pub(super) fn run_worker(&mut self, id: ThreadId) -> Result<(), Problem> {
        self.threads.block(id, Wait::Stick);
        let Some(&mut Body::Worker(number)) = self.threads.get(id).map(|it| &mut it.body) else {
            return Ok(());
        };
        let Ok(descriptor) = self.files.get(number) else { return Ok(()) };
        match std::mem::replace(&mut descriptor.background, Background::Serving) {
            Background::Queued(request, since) => {
                let waited = (self.timeline.now - since) / MICROSECOND;
                self.record.longest_starvation = self.record.longest_starvation.max(waited);
                self.submit(id, request)?;
            }
            Background::Served(status) => {
                descriptor.background = Background::Done(status);
                self.threads.wake_all(Wait::Background(number));
            }
            other => descriptor.background = other,
        }
        Ok(())
    }
}
