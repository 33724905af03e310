//! Threads and their callbacks. The ready thread with the smallest priority number runs, and keeps
//! the CPU from its equals until it waits or gives way: there is no time slicing.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Problem;
use crate::cpu::{Context, GP, K0, SP};
use crate::memory::Memory;

/// Where a thread's function and a callback return to. There is no code there.
pub(crate) const RETURN_ADDRESS: u32 = 0x0800_0000;
/// The top of a stack, which is the kernel's.
const KERNEL_AREA_LEN: u32 = 256;
/// What a new stack is filled with.
const UNTOUCHED: u8 = 0xff;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ThreadId(pub(crate) u32);

/// What a thread that is not ready waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    Start,
    Alarm,
    Wakeup,
    Vblank,
    Ge,
    Channel(usize),
    Stick,
    /// A descriptor's background request.
    Background(u32),
    Codec,
    /// The end of sleep.
    Power,
}

pub(crate) struct Thread {
    pub(crate) name: String,
    pub(crate) priority: u32,
    pub(crate) wait: Option<Wait>,
    pub(crate) is_suspended: bool,
    pub(crate) body: Body,
    /// Its place in the queue of its priority.
    turn: u64,
}

pub(crate) enum Body {
    Program(Box<Program>),
    /// The kernel's thread for a descriptor's background requests.
    Worker(u32),
}

/// A thread that runs the program's code.
pub(crate) struct Program {
    pub(crate) context: Context,
    pub(crate) entry: u32,
    pub(crate) stack: Range<u32>,
    /// Whether the thread and its stack go when its function returns.
    pub(crate) is_transient: bool,
    pub(crate) wakeups: u32,
    /// The system call that it makes again when it next runs.
    pub(crate) retry: Option<u32>,
    /// The registers and the call that a running callback has interrupted.
    pub(crate) interrupted: Option<(Context, u32)>,
}

impl Program {
    pub(crate) fn new(entry: u32, stack: Range<u32>, has_vfpu: bool) -> Self {
        let context = Context::new(stack.start, has_vfpu);
        let (wakeups, retry, interrupted) = (0, None, None);
        Self { context, entry, stack, is_transient: false, wakeups, retry, interrupted }
    }

    /// Fills the stack, copies the arguments to its top, and gets ready to call the function.
    pub(crate) fn prepare(
        &mut self,
        arguments: &[u8],
        gp: u32,
        memory: &mut Memory,
    ) -> Result<(), Problem> {
        let (kernel_area, len) = (self.stack.end - KERNEL_AREA_LEN, arguments.len() as u32);
        let copy = kernel_area - len.next_multiple_of(16);
        memory.write(self.stack.start, &vec![UNTOUCHED; self.stack.len()])?;
        memory.write(kernel_area, &[0; KERNEL_AREA_LEN as usize])?;
        memory.write(copy, arguments)?;
        for (register, value) in [(SP, copy - 64), (K0, kernel_area), (GP, gp)] {
            self.context.set(register, value);
        }
        self.context.call(self.entry, &[len, if len > 0 { copy } else { 0 }], RETURN_ADDRESS);
        Ok(())
    }

    pub(crate) fn untouched_stack(&self, memory: &mut Memory) -> Result<u32, Problem> {
        let stack = memory.read(self.stack.start, self.stack.len())?;
        Ok(stack.iter().take_while(|&&byte| byte == UNTOUCHED).count() as u32 & !3)
    }
}

struct Callback {
    owner: ThreadId,
    function: u32,
    common: u32,
    /// How often it has been notified since it last ran, and the last notification's argument.
    notice: Option<(u32, u32)>,
}

#[derive(Default)]
pub(crate) struct Threads {
    threads: BTreeMap<ThreadId, Thread>,
    callbacks: BTreeMap<u32, Callback>,
    /// Counts ids and turns.
    serial: u64,
}

impl Threads {
    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// A number that no other object of the kernel has.
    pub(crate) fn new_id(&mut self) -> u32 {
        0x0100_0000 + self.next_serial() as u32
    }

    /// Adds a thread that has yet to start.
    pub(crate) fn add(&mut self, name: String, priority: u32, body: Body) -> ThreadId {
        let (id, wait) = (ThreadId(self.new_id()), Some(Wait::Start));
        self.threads
            .insert(id, Thread { name, priority, wait, is_suspended: false, body, turn: 0 });
        id
    }

    pub(crate) fn remove(&mut self, id: ThreadId) {
        self.threads.remove(&id);
    }

    pub(crate) fn get(&mut self, id: ThreadId) -> Option<&mut Thread> {
        self.threads.get_mut(&id)
    }

    pub(crate) fn program(&mut self, id: ThreadId) -> Option<&mut Program> {
        match &mut self.get(id)?.body {
            Body::Program(program) => Some(program),
            Body::Worker(_) => None,
        }
    }

    pub(crate) fn next_to_run(&self) -> Option<ThreadId> {
        let ready = self.threads.iter().filter(|(_, it)| it.wait.is_none() && !it.is_suspended);
        ready.min_by_key(|(_, thread)| (thread.priority, thread.turn)).map(|(&id, _)| id)
    }

    pub(crate) fn block(&mut self, id: ThreadId, wait: Wait) {
        self.get(id).into_iter().for_each(|thread| thread.wait = Some(wait));
    }

    /// Makes a thread ready, behind the others of its priority.
    pub(crate) fn make_ready(&mut self, id: ThreadId) {
        let turn = self.next_serial();
        self.get(id).into_iter().for_each(|thread| (thread.wait, thread.turn) = (None, turn));
    }

    /// Makes a thread ready if it waits for something.
    pub(crate) fn wake(&mut self, id: ThreadId, wait: Wait) {
        if self.get(id).is_some_and(|thread| thread.wait == Some(wait)) {
            self.make_ready(id);
        }
    }

    pub(crate) fn wake_all(&mut self, wait: Wait) {
        let ids: Vec<_> = self.threads.keys().copied().collect();
        ids.into_iter().for_each(|id| self.wake(id, wait));
    }

    pub(crate) fn add_callback(&mut self, owner: ThreadId, function: u32, common: u32) -> u32 {
        let id = self.new_id();
        self.callbacks.insert(id, Callback { owner, function, common, notice: None });
        id
    }

    /// A callback runs on its own thread once that waits for callbacks. If it is notified again
    /// before then, the earlier argument is lost.
    pub(crate) fn notify(&mut self, id: u32, argument: u32) {
        let Some(callback) = self.callbacks.get_mut(&id) else { return };
        callback.notice = Some((callback.notice.map_or(1, |(count, _)| count + 1), argument));
        let owner = callback.owner;
        self.wake(owner, Wait::Wakeup);
    }

    /// The function and the arguments of a thread's next callback.
    pub(crate) fn take_callback(&mut self, owner: ThreadId) -> Option<(u32, [u32; 3])> {
        self.callbacks.values_mut().filter(|it| it.owner == owner).find_map(|callback| {
            let (count, argument) = callback.notice.take()?;
            Some((callback.function, [count, argument, callback.common]))
        })
    }
}
