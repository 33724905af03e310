//! Replaces a file on a thread of its own, while the game goes on.
//!
//! The bytes wait in the *volatile memory*: 4 MiB that the system lends out while it shows no dialog,
//! and needs back before it can sleep.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::{Acquire, Release};
use core::task::Poll;
use core::{ptr, slice};

use psp::sys::{self, SceUid};
use temblor_engine::{IoError, Sink, WriteMode};

use super::descriptor::{Descriptor, Error};
use super::folder;
use crate::path::FullPath;
use crate::power::Awake;
use crate::{display, system};

/// The bytes in each write. Music and refills are read in between.
const PIECE_LEN: usize = 16 << 10;
/// How often the main thread looks, if it has to wait.
const POLL_MICROS: u32 = 1000;

const WRITING: u8 = 0;
const WRITTEN: u8 = 1;
const FAILED: u8 = 2;
static STATE: AtomicU8 = AtomicU8::new(WRITTEN);
/// It is the writing thread's while [`STATE`] is [`WRITING`], and otherwise the main thread's.
static mut JOB: Option<(Paths, &[u8])> = None;

/// The names that [`Platform::replace`](temblor_engine::Platform::replace) uses.
pub(super) struct Paths {
    pub(super) file: FullPath,
    pub(super) unfinished: FullPath,
    pub(super) replaced: FullPath,
}

/// The volatile memory, with sleep put off for as long as it is held.
struct Loan {
    bytes: *mut [u8],
    _awake: Awake,
}

impl Loan {
    /// Gives nothing if the system is using it.
    fn take() -> Option<Self> {
        let (_awake, mut start, mut len) = (Awake::new(), ptr::null_mut(), 0);
        // SAFETY: the kernel writes an address and a length.
        let status = unsafe { sys::sceKernelVolatileMemTryLock(0, &mut start, &mut len) };
        let bytes = ptr::slice_from_raw_parts_mut(start.cast(), len as usize);
        (status >= 0).then(|| Self { bytes, _awake })
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        // What the cache still has of it would be written over the next user's bytes.
        display::flush_cache();
        // SAFETY: nothing refers to the memory any longer.
        unsafe { sys::sceKernelVolatileMemUnlock(0) };
    }
}

/// The main thread's end. There is one, in the [`super::Stick`].
pub(super) struct Writer {
    thread: SceUid,
    /// Until the main thread has seen that the job is over.
    loan: Option<Loan>,
}

impl Writer {
    pub(super) fn new() -> Self {
        Self { thread: system::spawn(c"writer", serve), loan: None }
    }

    /// Takes the bytes, and starts on them. It counts as a write that has failed if there is no room
    /// for them. The last job must have been seen to end.
    pub(super) fn begin(
        &mut self,
        paths: Paths,
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        STATE.store(FAILED, Release);
        let Some(loan) = Loan::take() else { return Ok(()) };
        // SAFETY: the memory is this program's until the loan is dropped, and holds any bytes.
        let (room, mut len) = (unsafe { &mut *loan.bytes }, 0);
        fill(&mut |bytes| {
            if let Some(place) = room.get_mut(len..len + bytes.len()) {
                place.copy_from_slice(bytes);
            }
            len += bytes.len();
            Ok(())
        })?;
        if len > room.len() {
            return Ok(());
        }
        // SAFETY: the other thread is at rest, and the loan is kept until it is again.
        unsafe { JOB = Some((paths, slice::from_raw_parts(room.as_ptr(), len))) };
        self.loan = Some(loan);
        STATE.store(WRITING, Release);
        system::wake(self.thread);
        Ok(())
    }

    /// Whether the last job has succeeded, once it is over or at once if this `waits`.
    pub(super) fn poll(&mut self, waits: bool) -> Poll<bool> {
        loop {
            match STATE.load(Acquire) {
                WRITING if waits => system::pause(POLL_MICROS),
                WRITING => return Poll::Pending,
                state => {
                    self.loan = None;
                    return Poll::Ready(state == WRITTEN);
                }
            }
        }
    }
}

/// The writing thread.
fn serve() {
    loop {
        while STATE.load(Acquire) != WRITING {
            system::rest();
        }
        // SAFETY: the job is this thread's until the state changes.
        let job = unsafe { ptr::replace(&raw mut JOB, None) };
        let is_written = job.is_some_and(|(paths, bytes)| {
            let result = replace(&paths, bytes);
            let spare = if result.is_ok() { &paths.replaced } else { &paths.unfinished };
            folder::remove(spare).ok();
            result.is_ok()
        });
        STATE.store(if is_written { WRITTEN } else { FAILED }, Release);
    }
}

/// It gives up at anything unusual, which the engine then meets with the usual `replace`.
fn replace(Paths { file, unfinished, replaced }: &Paths, bytes: &[u8]) -> Result<(), Error> {
    let mut descriptor = Descriptor::to_write(unfinished, WriteMode::Replace)?;
    bytes.chunks(PIECE_LEN).try_for_each(|piece| descriptor.write(piece))?;
    descriptor.close()?;
    match folder::rename(file, replaced) {
        Ok(()) | Err(Error::Other(IoError::NotFound)) => {}
        refused => return refused,
    }
    folder::rename(unfinished, file).inspect_err(|_| _ = folder::rename(replaced, file))
}
