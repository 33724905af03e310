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
use crate::path::{FullPath, MAX_PATH_LEN};
use crate::power::{self, Awake};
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
static mut ORDER: Option<(Paths, *const [u8])> = None;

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
        // The engine follows a save with another write, and sleep must not come between them.
        power::stay_awake_for_step();
        // What the cache still has of it would be written over the next user's bytes.
        display::flush_cache();
        // SAFETY: nothing refers to the memory any longer.
        unsafe { sys::sceKernelVolatileMemUnlock(0) };
    }
}

/// A file's next contents, in the volatile memory.
pub(super) struct Job {
    /// In the base directory.
    pub(super) path: heapless::Vec<u8, MAX_PATH_LEN>,
    loan: Loan,
    len: usize,
}

impl Job {
    /// Takes the bytes that `fill` gives. With the memory in other use, it gives nothing and takes none.
    pub(super) fn new(
        path: &[u8],
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Option<Result<Self, IoError>> {
        let (path, loan, mut len) = (heapless::Vec::from_slice(path).ok()?, Loan::take()?, 0);
        // SAFETY: the memory is this program's until the loan is dropped, and any bytes will do.
        let room = unsafe { &mut *loan.bytes };
        let filled = fill(&mut |bytes| {
            room.get_mut(len..len + bytes.len()).ok_or(IoError::TooLong)?.copy_from_slice(bytes);
            len += bytes.len();
            Ok(())
        });
        Some(filled.map(|()| Self { path, loan, len }))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        // SAFETY: they are within the loan, and nothing writes to it.
        unsafe { slice::from_raw_parts(self.loan.bytes.cast(), self.len) }
    }
}

/// The main thread's end. There is one, in the [`super::Stick`].
pub(super) struct Writer {
    thread: SceUid,
    /// It is kept until it is known to have been written, or is taken to be tried again.
    job: Option<Job>,
}

impl Writer {
    pub(super) fn new() -> Self {
        Self { thread: system::spawn(c"writer", serve), job: None }
    }

    /// Starts on a job. No other can be under way, since there is only one loan.
    pub(super) fn begin(&mut self, job: Job, paths: Paths) {
        // SAFETY: the other thread is at rest, and the job is kept until it is again.
        unsafe { ORDER = Some((paths, job.bytes())) };
        self.job = Some(job);
        STATE.store(WRITING, Release);
        system::wake(self.thread);
    }

    /// Is ready once the thread is at rest, or at once if this `waits`.
    pub(super) fn poll(&mut self, waits: bool) -> Poll<()> {
        loop {
            match STATE.load(Acquire) {
                WRITING if waits => system::pause(POLL_MICROS),
                WRITING => return Poll::Pending,
                state => {
                    self.job.take_if(|_| state == WRITTEN);
                    return Poll::Ready(());
                }
            }
        }
    }

    /// Is ready as [`Writer::poll`] is, and gives the job if it has failed.
    pub(super) fn poll_failure(&mut self, waits: bool) -> Poll<Option<Job>> {
        self.poll(waits).map(|()| self.job.take())
    }
}

/// The writing thread.
fn serve() {
    loop {
        while STATE.load(Acquire) != WRITING {
            system::rest();
        }
        // SAFETY: the order, and the bytes in it, are this thread's until the state changes.
        let order =
            unsafe { ptr::replace(&raw mut ORDER, None).map(|(paths, bytes)| (paths, &*bytes)) };
        let is_written = order.is_some_and(|(paths, bytes)| {
            let result = replace(&paths, bytes);
            let spare = if result.is_ok() { &paths.replaced } else { &paths.unfinished };
            folder::remove(spare).ok();
            result.is_ok()
        });
        STATE.store(if is_written { WRITTEN } else { FAILED }, Release);
    }
}

/// It gives up at anything unusual, which the main thread then meets with the usual `replace`.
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
