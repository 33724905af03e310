//! A run: the program's threads take turns on the CPU, between the hardware's events.

mod hardware;

use std::path::PathBuf;

pub(crate) use self::hardware::Hardware;
use crate::cpu::{A0, Cpu, RA, Stop};
use crate::kernel::{Body, Call, End, Program, RETURN_ADDRESS, Reply, ThreadId, Wait, find_call};
use crate::loader::{LoadError, Module, Package};
use crate::memory::Access;
use crate::sampler::CYCLES_A_SAMPLE;
use crate::stick::GAME_FOLDER;
use crate::{Costs, Ending, Fault, Incident, Moment, Problem, Profile, Radio, Record, Symbols};

/// A device, and what is done to it during a run.
#[derive(Clone)]
pub struct Setup {
    /// The kind of device.
    pub profile: Profile,
    /// What things cost.
    pub costs: Costs,
    /// What is done, and when.
    pub script: Vec<(Moment, Incident)>,
    /// The frame of the screen at which a program that is still running is given up on.
    pub max_frames: u32,
    /// The GE checks every list, but fills the pixels of only one in so many, which is much quicker.
    /// Each of the others is charged for the last one's pixels. With 1, every picture is right.
    pub fills_one_in: u32,
    /// The seed of the junk that memory starts with.
    pub junk: u64,
    /// The program's functions, for faults to name.
    pub symbols: Symbols,
    /// Whether to take [`Record::samples`].
    pub is_profiling: bool,
    /// Whether the program is another's. An unknown import is then a fault only once it is called,
    /// and what could only flaw its picture is none.
    pub is_foreign: bool,
    /// The name of a file that stands for the standard output, so that writing it takes no time.
    pub log_file: Option<String>,
    /// The firmware's functions that do nothing and return 0, as if the program had left them out.
    pub omitted_calls: Vec<&'static str>,
    /// A thread that gets the lowest priority, as if the program had asked for that.
    pub demoted_thread: Option<&'static str>,
}

impl Default for Setup {
    /// A PSP-1000 with a device's costs, which is left alone for up to ten minutes.
    fn default() -> Self {
        Self {
            profile: Profile::Psp1000,
            costs: Costs::DEVICE,
            script: Vec::new(),
            max_frames: 10 * 60 * 60,
            fills_one_in: 1,
            junk: 1,
            symbols: Symbols::default(),
            is_profiling: false,
            is_foreign: false,
            log_file: None,
            omitted_calls: Vec::new(),
            demoted_thread: None,
        }
    }
}

/// Runs an `EBOOT.PBP`, or a bare PRX, with a folder of the host's as its own on the stick.
pub fn run(eboot: &[u8], folder: PathBuf, setup: &Setup) -> Record {
    run_online(eboot, folder, setup, &mut |radio| radio.sent.clear())
}

/// The same among other machines, whose turn it is at each of the screen's frames.
pub fn run_online(
    eboot: &[u8],
    folder: PathBuf,
    setup: &Setup,
    others: &mut dyn FnMut(&mut Radio),
) -> Record {
    match Machine::boot(eboot, folder, setup) {
        Ok(mut machine) => {
            let ending = machine.run_to_end(others);
            Record { instructions: machine.cpu.instructions, ..machine.psp.into_record(ending) }
        }
        Err(problem) => {
            Record { ending: Ending::Fault(Fault { problem, place: None }), ..Record::default() }
        }
    }
}

struct Machine<'a> {
    setup: &'a Setup,
    psp: Hardware,
    cpu: Cpu,
    module: Module,
    /// What the model has for each of the module's imports.
    calls: Vec<Option<&'static Call>>,
    last_thread: Option<ThreadId>,
    /// What the cycles so far have left over of a nanosecond, in units of 1/MHz.
    spare_time: u64,
    cycles_since_sample: u64,
}

impl<'a> Machine<'a> {
    fn boot(eboot: &[u8], folder: PathBuf, setup: &'a Setup) -> Result<Self, Problem> {
        let package = Package::parse(eboot)?;
        let free = setup.profile.free_ram(package.wants_extra_ram);
        let module = Module::load(package.prx, free.start)?;
        if !setup.is_foreign {
            module.check_imports(&setup.symbols)?;
        }
        let mut psp = Hardware::new(free, folder, setup);
        let mut take = |len, end| {
            let block = psp.partition.take(len, end, &mut psp.memory.physical);
            block.ok_or(LoadError::Refused("it does not fit in memory"))
        };
        take(module.image.len() as u32, End::Low)?;
        let stack = take(module.start.stack_len, End::High)?;
        psp.memory.write(module.address, &module.image)?;
        psp.memory.physical.allow(module.code.clone(), Access::Code);
        psp.record.reading_micros =
            package.prx.len() as u64 * 1_000_000 / setup.costs.stick.read_rate;
        (psp.record.load_address, psp.gp) = (module.address, module.gp);

        let mut program = Program::new(module.start.entry, stack, false);
        program.is_transient = true;
        let path = format!("{GAME_FOLDER}/EBOOT.PBP\0");
        program.prepare(path.as_bytes(), module.gp, &mut psp.memory)?;
        let body = Body::Program(Box::new(program));
        let thread = psp.threads.add("module_start".into(), module.start.priority, body);
        psp.threads.make_ready(thread);

        let cpu = Cpu::new(&module.image[..module.code.len()], module.address, setup.costs);
        let calls = module.imports.iter().map(find_call).collect();
        let (last_thread, spare_time, cycles_since_sample) = (None, 0, 0);
        Ok(Self { setup, psp, cpu, module, calls, last_thread, spare_time, cycles_since_sample })
    }

    fn run_to_end(&mut self, others: &mut dyn FnMut(&mut Radio)) -> Ending {
        let mut frames = 0;
        loop {
            while frames < self.psp.screen.vblanks {
                others(&mut self.psp.radio);
                frames += 1;
            }
            if let Err(problem) = self.psp.catch_up() {
                return Ending::Fault(Fault { problem, place: None });
            }
            if let Some(ending) = self.psp.ending.take() {
                return ending;
            }
            if self.psp.screen.vblanks >= self.setup.max_frames {
                return Ending::TimedOut;
            }
            let Some(thread) = self.psp.threads.next_to_run() else {
                self.psp.timeline.now = self.psp.timeline.next_time();
                continue;
            };
            if let Err(problem) = self.give_turn(thread) {
                return Ending::Fault(Fault { problem, place: self.place_of(thread) });
            }
        }
    }

    /// Runs a thread up to its next system call or the next event, and moves the time on.
    fn give_turn(&mut self, id: ThreadId) -> Result<(), Problem> {
        let (began, clock) = (self.cpu.cycle, self.psp.power.clock);
        if self.last_thread.replace(id) != Some(id) {
            self.cpu.cycle += u64::from(self.setup.costs.thread_switch);
            self.cpu.is_linked = false;
        }
        let mhz = u64::from(clock.cpu);
        let mut budget = (self.psp.timeline.next_time() - self.psp.timeline.now) * mhz / 1000 + 1;
        if self.setup.is_profiling {
            budget = budget.min(CYCLES_A_SAMPLE.saturating_sub(self.cycles_since_sample) + 1);
        }
        self.psp.memory.costs = self.setup.costs.bus.at(clock.cpu, clock.bus);

        let Some(program) = self.psp.threads.program(id) else {
            self.pass_time(began, mhz);
            return self.psp.run_worker(id);
        };
        let stop = match program.retry.take() {
            Some(number) => Stop::SystemCall(number),
            None => self.cpu.run(&mut program.context, &mut self.psp.memory, began + budget)?,
        };
        let pc = program.context.pc;
        self.pass_time(began, mhz);
        self.sample(pc, self.cpu.cycle - began);
        match stop {
            Stop::OutOfCycles => Ok(()),
            Stop::SystemCall(number) => self.call(id, number),
            Stop::LeftCode if pc == RETURN_ADDRESS => {
                self.end_function(id);
                Ok(())
            }
            Stop::LeftCode => Err(Problem::StrayJump(pc)),
        }
    }

    fn pass_time(&mut self, since_cycle: u64, mhz: u64) {
        let time = (self.cpu.cycle - since_cycle) * 1000 + self.spare_time;
        self.psp.timeline.now += time / mhz;
        self.psp.worked += time / mhz;
        self.spare_time = time % mhz;
    }

    fn sample(&mut self, pc: u32, cycles: u64) {
        if !self.setup.is_profiling {
            return;
        }
        let Hardware { record, memory, screen, .. } = &mut self.psp;
        let (samples, frame) = (&mut record.samples, screen.vblanks);
        memory.instruction_misses.move_to(&mut samples.instruction_misses, frame);
        memory.data_misses.move_to(&mut samples.data_misses, frame);
        self.cycles_since_sample += cycles;
        if self.cycles_since_sample >= CYCLES_A_SAMPLE {
            samples.cycles.push([frame, pc, std::mem::take(&mut self.cycles_since_sample) as u32]);
        }
    }

    fn call(&mut self, id: ThreadId, number: u32) -> Result<(), Problem> {
        let Some(&Some(call)) = self.calls.get(number as usize) else {
            let import = self.module.imports.get(number as usize);
            let import = import.ok_or(Problem::Unmodelled("system calls that are not imports"))?;
            let name = import.describe(&self.setup.symbols, self.module.address);
            return Err(Problem::UnknownImport(name.into()));
        };
        let context = &self.program(id).context;
        let arguments = std::array::from_fn(|index| context.get(A0 + index as u8));
        let reply = match self.setup.omitted_calls.contains(&call.name) {
            true => Reply::Return(0),
            false => call.make(&mut self.psp, id, arguments)?,
        };
        let began = self.cpu.cycle;
        self.cpu.cycle +=
            u64::from(self.setup.costs.system_call) + std::mem::take(&mut self.psp.stall);
        self.pass_time(began, self.psp.power.clock.cpu.into());

        let program = self.program(id);
        match reply {
            Reply::Return(value) => program.context.end_call(value),
            Reply::ReturnAfter(wait, value) => {
                program.context.end_call(value.into());
                self.psp.threads.block(id, wait);
            }
            Reply::RetryAfter(wait) => {
                program.retry = Some(number);
                self.psp.threads.block(id, wait);
            }
            Reply::Callback(function, arguments) => {
                program.interrupted = Some((program.context.clone(), number));
                program.context.call(function, &arguments, RETURN_ADDRESS);
            }
            Reply::Exit => self.psp.ending = Some(Ending::Exited),
        }
        Ok(())
    }

    /// A callback or a thread's own function has returned.
    fn end_function(&mut self, id: ThreadId) {
        let program = self.program(id);
        if let Some((context, call)) = program.interrupted.take() {
            (program.context, program.retry) = (context, Some(call));
        } else if program.is_transient {
            let stack = program.stack.start;
            self.psp.partition.free(stack, &mut self.psp.memory.physical);
            self.psp.threads.remove(id);
        } else {
            self.psp.threads.block(id, Wait::Start);
        }
    }

    fn program(&mut self, id: ThreadId) -> &mut Program {
        self.psp.threads.program(id).expect("the thread has just run")
    }

    /// Where a thread is. If it has left the code, this is where its last call came from.
    fn place_of(&mut self, id: ThreadId) -> Option<String> {
        let context = &self.psp.threads.program(id)?.context;
        let addresses = [context.pc, context.get(RA)];
        let pc = addresses.into_iter().find(|pc| self.module.code.contains(pc))?;
        let function = self.setup.symbols.name(pc - self.module.address);
        let thread = &self.psp.threads.get(id)?.name;
        Some(format!(
            "{} at {pc:#010x} on the thread {thread}",
            function.unwrap_or("a function".into())
        ))
    }
}
