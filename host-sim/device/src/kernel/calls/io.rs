//! Files and the standard streams.

use std::io::SeekFrom;

use super::{Call, Caller, Outcome, Reply, answer, give};
use crate::kernel::{Background, Body, Request, Status, USER_PRIORITIES, Wait, error};
use crate::machine::Hardware;
use crate::memory::{VRAM, physical};
use crate::{Problem, Profile};

const OUTPUT: u32 = 1;
const ERRORS: u32 = 2;

pub(super) const STREAMS: &[Call] = &[
    Call::new(0x172d_316e, "sceKernelStdin", |_, _| give(0)),
    Call::new(0xa6ba_b2e9, "sceKernelStdout", |_, _| give(OUTPUT)),
    Call::new(0xf78b_a90a, "sceKernelStderr", |_, _| give(ERRORS)),
];

pub(super) const FILES: &[Call] = &[
    Call::new(0x109f_50bc, "sceIoOpen", |psp, caller| {
        let path = path(psp, caller, 0)?;
        if path.rsplit('/').next() == psp.log_file.as_deref() {
            return give(OUTPUT);
        }
        let request = Request::Open(psp.files.add(), path, caller.arguments[1]);
        wait_for(psp, caller, request)
    }),
    Call::new(0x89aa_9906, "sceIoOpenAsync", |psp, caller| {
        let (path, number) = (path(psp, caller, 0)?, psp.files.add());
        let request = Request::Open(number, path, caller.arguments[1]);
        answer(start(psp, caller, number, request).and(Ok(number)))
    }),
    Call::new(0xb29d_df9c, "sceIoDopen", |psp, caller| {
        let path = path(psp, caller, 0)?;
        let request = Request::OpenFolder(psp.files.add(), path);
        wait_for(psp, caller, request)
    }),
    Call::new(0x810c_4bc3, "sceIoClose", close),
    Call::new(0xeb09_2469, "sceIoDclose", close),
    Call::new(0x6a63_8d83, "sceIoRead", |psp, caller| {
        let request = begin_read(psp, caller)?;
        wait_if_idle(psp, caller, request)
    }),
    Call::new(0xa0b5_a7c2, "sceIoReadAsync", |psp, caller| {
        let request = begin_read(psp, caller)?;
        answer(start(psp, caller, caller.arguments[0], request))
    }),
    Call::new(0x42ec_03ac, "sceIoWrite", |psp, caller| match caller.arguments {
        [OUTPUT | ERRORS, address, len, ..] => {
            let text = psp.memory.read(address, len as usize)?;
            psp.print(&String::from_utf8_lossy(&text));
            give(len)
        }
        [number, address, len, ..] => {
            wait_if_idle(psp, caller, Request::Write(number, address, len))
        }
    }),
    Call::new(0xe3eb_004c, "sceIoDread", |psp, caller| {
        wait_if_idle(psp, caller, Request::ReadEntry(caller.arguments[0], caller.arguments[1]))
    }),
    Call::new(0x6896_3324, "sceIoLseek32", |psp, caller| {
        let [number, offset, whence, ..] = caller.arguments;
        answer(seek(psp, number, offset, whence))
    }),
    Call::new(0x27eb_27b8, "sceIoLseek", |psp, caller| {
        let [number, _, offset, _, whence, ..] = caller.arguments;
        let place = seek(psp, number, offset, whence);
        Ok(Reply::Return(place.map_or_else(|code| code as i32 as u64, u64::from)))
    }),
    Call::new(0x3251_ea56, "sceIoPollAsync", |psp, caller| collect(psp, caller, Reply::Return(1))),
    Call::new(0xe23e_ec33, "sceIoWaitAsync", |psp, caller| {
        collect(psp, caller, Reply::RetryAfter(Wait::Background(caller.arguments[0])))
    }),
    Call::new(0xb293_727f, "sceIoChangeAsyncPriority", |psp, caller| {
        answer(change_priority(psp, caller.arguments[0], caller.arguments[1]))
    }),
    Call::new(0xace9_46e8, "sceIoGetstat", |psp, caller| {
        let request = Request::Describe(path(psp, caller, 0)?, caller.arguments[1]);
        wait_for(psp, caller, request)
    }),
    Call::new(0xf27a_9c51, "sceIoRemove", |psp, caller| {
        let request = Request::Remove(path(psp, caller, 0)?);
        wait_for(psp, caller, request)
    }),
    Call::new(0x7791_03a0, "sceIoRename", |psp, caller| {
        let request = Request::Rename(path(psp, caller, 0)?, path(psp, caller, 1)?);
        wait_for(psp, caller, request)
    }),
    Call::new(0x06a7_0004, "sceIoMkdir", |psp, caller| {
        let request = Request::MakeFolder(path(psp, caller, 0)?);
        wait_for(psp, caller, request)
    }),
    // Only a path that starts with its drive is found, whatever the current directory.
    Call::new(0x55f4_717d, "sceIoChdir", |psp, caller| path(psp, caller, 0).and(give(0))),
    // Programs use this to look for an emulator.
    Call::new(0x54f5_fb11, "sceIoDevctl", |psp, caller| match &*path(psp, caller, 0)? {
        "emulator:" | "kemulator:" => give(error::NO_SUCH_DRIVE),
        _ => Err(Problem::Unmodelled("the drives' own commands")),
    }),
];

fn path(psp: &mut Hardware, caller: Caller, argument: usize) -> Result<String, Problem> {
    psp.memory.read_text(caller.arguments[argument])
}

fn wait_for(psp: &mut Hardware, caller: Caller, request: Request) -> Outcome {
    psp.submit(caller.thread, request).map(|()| Reply::ReturnAfter(Wait::Stick, 0))
}

fn check_idle(psp: &mut Hardware, number: u32) -> Result<(), u32> {
    match psp.files.get(number)?.background {
        Background::Idle => Ok(()),
        _ => Err(error::ASYNC_BUSY),
    }
}

/// For a call whose first argument is a descriptor.
fn wait_if_idle(psp: &mut Hardware, caller: Caller, request: Request) -> Outcome {
    match check_idle(psp, caller.arguments[0]) {
        Ok(()) => wait_for(psp, caller, request),
        Err(code) => give(code),
    }
}

fn seek(psp: &mut Hardware, number: u32, offset: u32, whence: u32) -> Status {
    check_idle(psp, number)?;
    psp.files.get(number)?.seek(match whence {
        0 => SeekFrom::Start(offset.into()),
        1 => SeekFrom::Current((offset as i32).into()),
        _ => SeekFrom::End((offset as i32).into()),
    })
}

fn close(psp: &mut Hardware, caller: Caller) -> Outcome {
    wait_if_idle(psp, caller, Request::Close(caller.arguments[0]))
}

/// The driver drops the place from the data cache before the stick fills it.
fn begin_read(psp: &mut Hardware, caller: Caller) -> Result<Request, Problem> {
    let [number, address, len, ..] = caller.arguments;
    if psp.profile == Profile::Vita && VRAM.contains(&physical(address)) {
        return Err(Problem::ReadIntoVram(address));
    }
    psp.stall += psp.memory.flush(address..address.saturating_add(len), true);
    Ok(Request::Read(number, address, len))
}

/// Hands a request to a descriptor's own thread, which is made if there is none.
fn start(psp: &mut Hardware, caller: Caller, number: u32, request: Request) -> Status {
    check_idle(psp, number)?;
    let callers = psp.threads.get(caller.thread).ok_or(error::UNKNOWN_ID)?.priority;
    let descriptor = psp.files.get(number)?;
    let priority = descriptor.priority.unwrap_or(callers);
    let add = || psp.threads.add("SceIofileAsync".into(), priority, Body::Worker(number));
    let worker = *descriptor.worker.get_or_insert_with(add);
    descriptor.background = Background::Queued(request, psp.timeline.now);
    psp.threads.make_ready(worker);
    Ok(0)
}

/// Takes a background request's result. A descriptor whose open has failed goes with it.
fn collect(psp: &mut Hardware, caller: Caller, if_unfinished: Reply) -> Outcome {
    let [number, into, ..] = caller.arguments;
    let Ok(descriptor) = psp.files.get(number) else { return give(error::BAD_DESCRIPTOR) };
    let result = match descriptor.background {
        Background::Idle => return give(error::NO_ASYNC),
        Background::Done(Ok(value)) => [value, 0],
        Background::Done(Err(code)) => [code, u32::MAX],
        _ => return Ok(if_unfinished),
    };
    descriptor.background = Background::Idle;
    psp.free_if_unopened(number);
    psp.memory.write_words(into, &result).and(give(0))
}

/// Descriptor −1 stands for those that are opened from now on.
fn change_priority(psp: &mut Hardware, number: u32, priority: u32) -> Status {
    if !USER_PRIORITIES.contains(&priority) {
        return Err(error::ILLEGAL_PRIORITY);
    }
    if number == u32::MAX {
        psp.files.default_priority = Some(priority);
        return Ok(0);
    }
    let descriptor = psp.files.get(number)?;
    descriptor.priority = Some(priority);
    if let Some(worker) = descriptor.worker.and_then(|id| psp.threads.get(id)) {
        worker.priority = priority;
    }
    Ok(0)
}
