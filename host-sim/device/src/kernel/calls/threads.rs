//! Threads, callbacks and the time.

use super::{Call, Caller, Outcome, Reply, answer, give};
use crate::cpu::GP;
use crate::kernel::{Body, End, Program, ThreadId, USER_PRIORITIES, Wait, error};
use crate::machine::Hardware;
use crate::timeline::{Event, MICROSECOND};

const USES_VFPU: u32 = 0x4000;
const LEAST_STACK_LEN: u32 = 512;

pub(super) const THREADS: &[Call] = &[
    Call::new(0x446d_8de6, "sceKernelCreateThread", create),
    Call::new(0xf475_845d, "sceKernelStartThread", start),
    Call::new(0x293b_45b8, "sceKernelGetThreadId", |_, caller| give(caller.thread.0)),
    Call::new(0x94aa_61ee, "sceKernelGetThreadCurrentPriority", |psp, caller| {
        answer(psp.threads.get(caller.thread).map(|it| it.priority).ok_or(error::UNKNOWN_ID))
    }),
    Call::new(0xea74_8e31, "sceKernelChangeCurrentThreadAttr", |psp, caller| {
        let [0, USES_VFPU, ..] = caller.arguments else {
            return Err(crate::Problem::Unmodelled("that change to a thread's attributes"));
        };
        psp.threads.program(caller.thread).into_iter().for_each(|it| it.context.allow_vfpu());
        give(0)
    }),
    Call::new(0x5208_9ca1, "sceKernelGetThreadStackFreeSize", untouched_stack),
    Call::new(0x9944_f31f, "sceKernelSuspendThread", |psp, caller| {
        let thread = psp.threads.get(ThreadId(caller.arguments[0])).ok_or(error::UNKNOWN_ID);
        answer(thread.map(|thread| thread.is_suspended = true).map(|()| 0))
    }),
    Call::new(0x9123_54a7, "sceKernelRotateThreadReadyQueue", |psp, caller| {
        match caller.arguments[0] {
            0 => psp.threads.make_ready(caller.thread),
            _ => return Err(crate::Problem::Unmodelled("rotating another priority's queue")),
        }
        give(0)
    }),
    Call::new(0xcead_eb47, "sceKernelDelayThread", delay),
    // A callback that comes during the delay waits for the next call, which a device's does not.
    Call::new(0x68da_9e36, "sceKernelDelayThreadCB", |psp, caller| {
        after_callbacks(psp, caller, delay)
    }),
    Call::new(0x9ace_131e, "sceKernelSleepThread", sleep),
    Call::new(0x8282_6f70, "sceKernelSleepThreadCB", |psp, caller| {
        after_callbacks(psp, caller, sleep)
    }),
    Call::new(0xd59e_ad2f, "sceKernelWakeupThread", wake),
    Call::new(0xe81c_af8f, "sceKernelCreateCallback", |psp, caller| {
        let [_, function, common, ..] = caller.arguments;
        give(psp.threads.add_callback(caller.thread, function, common))
    }),
    // The model has no call that waits on an event flag, so the flag needs no state.
    Call::new(0x55c2_0a00, "sceKernelCreateEventFlag", |psp, _| give(psp.threads.new_id())),
    Call::new(0x1fb1_5a32, "sceKernelSetEventFlag", |_, _| give(0)),
    // Nor has it one that makes a semaphore, so no id is that of one.
    Call::new(0x4e3a_1105, "sceKernelWaitSema", |_, _| give(error::UNKNOWN_SEMAPHORE)),
    Call::new(0x3f53_e640, "sceKernelSignalSema", |_, _| give(error::UNKNOWN_SEMAPHORE)),
    Call::new(0x82bc_5777, "sceKernelGetSystemTimeWide", |psp, _| {
        Ok(Reply::Return(psp.system_micros()))
    }),
];

fn create(psp: &mut Hardware, caller: Caller) -> Outcome {
    let [name, entry, priority, stack_len, attributes, options, ..] = caller.arguments;
    let name = psp.memory.read_text(name)?;
    if options != 0 {
        psp.memory.read_word(options)?;
    }
    if !USER_PRIORITIES.contains(&priority) {
        return give(error::ILLEGAL_PRIORITY);
    }
    let stack =
        psp.partition.take(stack_len.max(LEAST_STACK_LEN), End::High, &mut psp.memory.physical);
    let Some(stack) = stack else { return give(error::NO_MEMORY) };
    let is_demoted = psp.demoted_thread == Some(&name);
    let priority = if is_demoted { USER_PRIORITIES.end - 1 } else { priority };
    let program = Program::new(entry, stack, attributes & USES_VFPU != 0);
    give(psp.threads.add(name, priority, Body::Program(Box::new(program))).0)
}

fn start(psp: &mut Hardware, caller: Caller) -> Outcome {
    let [id, len, arguments, ..] = caller.arguments;
    let (id, len) = (ThreadId(id), if arguments == 0 { 0 } else { len });
    let arguments = psp.memory.read(arguments, len as usize)?;
    let gp = psp.threads.program(caller.thread).map_or(0, |it| it.context.get(GP));
    let is_dormant = psp.threads.get(id).is_some_and(|it| it.wait == Some(Wait::Start));
    match psp.threads.program(id) {
        Some(program) if is_dormant => program.prepare(&arguments, gp, &mut psp.memory)?,
        Some(_) => return give(error::NOT_DORMANT),
        None => return give(error::UNKNOWN_ID),
    }
    psp.threads.make_ready(id);
    give(0)
}

fn untouched_stack(psp: &mut Hardware, caller: Caller) -> Outcome {
    let id = Some(ThreadId(caller.arguments[0])).filter(|id| id.0 != 0).unwrap_or(caller.thread);
    match psp.threads.program(id) {
        Some(program) => give(program.untouched_stack(&mut psp.memory)?),
        None => give(error::UNKNOWN_ID),
    }
}

/// Runs the thread's callbacks that are due, and then a call.
fn after_callbacks(
    psp: &mut Hardware,
    caller: Caller,
    then: fn(&mut Hardware, Caller) -> Outcome,
) -> Outcome {
    match psp.threads.take_callback(caller.thread) {
        Some((function, arguments)) => Ok(Reply::Callback(function, arguments)),
        None => then(psp, caller),
    }
}

fn delay(psp: &mut Hardware, Caller { thread, arguments }: Caller) -> Outcome {
    psp.timeline.after(u64::from(arguments[0]) * MICROSECOND, Event::Alarm(thread));
    Ok(Reply::ReturnAfter(Wait::Alarm, 0))
}

fn sleep(psp: &mut Hardware, caller: Caller) -> Outcome {
    match psp.threads.program(caller.thread).filter(|program| program.wakeups > 0) {
        Some(program) => program.wakeups -= 1,
        None => return Ok(Reply::RetryAfter(Wait::Wakeup)),
    }
    give(0)
}

fn wake(psp: &mut Hardware, caller: Caller) -> Outcome {
    let id = ThreadId(caller.arguments[0]);
    let Some(program) = psp.threads.program(id) else { return give(error::UNKNOWN_ID) };
    program.wakeups += 1;
    psp.threads.wake(id, Wait::Wakeup);
    give(0)
}
