//! The kernel's open files.

use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;
use core::task::Poll;

use psp::sys::{self, IoOpenFlags, IoWhence, SceUid};
use temblor_engine::{Digest, IoError, VRAM_ADDRESS, VRAM_LEN, WriteMode};

use crate::aligned::LINE_LEN;
use crate::path::FullPath;
use crate::{display, power};

/// FAT has no permissions, but the calls take some.
const PERMISSIONS: i32 = 0o777;

/// The priority of the kernel's threads for background requests. They would otherwise have the
/// game's, which seldom rests and is never made to take turns.
const BACKGROUND_PRIORITY: i32 = 0x18;

/// The bytes that are read at a time while others are digested.
const PIECE_LEN: usize = 32 << 10;
/// The bytes that are read at a time on their way to VRAM.
const BOUNCE_LEN: usize = 8 << 10;

static OPEN: AtomicUsize = AtomicUsize::new(0);

/// Why the kernel refused.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Error {
    /// Closing another file may help.
    TooManyOpen,
    Other(IoError),
}

impl From<IoError> for Error {
    fn from(error: IoError) -> Self {
        Self::Other(error)
    }
}

impl From<Error> for IoError {
    fn from(error: Error) -> Self {
        if let Error::Other(error) = error { error } else { Self::Failed }
    }
}

/// A result, or an error in the kernel's form: `0x8001` and then an `errno`.
pub(super) fn checked(result: i32) -> Result<u32, Error> {
    Err(Error::Other(match result as u32 {
        0..=0x7fff_ffff => return Ok(result as u32),
        0x8001_0018 | 0x8002_0320 => return Err(Error::TooManyOpen),
        0x8001_0002 | 0x8001_0014 | 0x8001_0015 | 0x8001_0016 => IoError::NotFound,
        0x8001_000d | 0x8001_001e => IoError::Denied,
        0x8001_001c => IoError::Full,
        _ => IoError::Failed,
    }))
}

/// Has every descriptor from now on do its background requests ahead of the game.
pub(super) fn raise_background_priority() {
    // SAFETY: no memory is involved.
    unsafe { sys::sceIoChangeAsyncPriority(SceUid(-1), BACKGROUND_PRIORITY) };
}

/// How many [`Descriptor`]s there are.
pub(super) fn open_count() -> usize {
    OPEN.load(Relaxed)
}

/// An open file, which sleep closes.
pub(super) struct Descriptor {
    /// The kernel has taken it back if this is negative.
    id: SceUid,
    position: u32,
    /// What [`power::wakings`] was when it was opened.
    wakings: u32,
    /// Whether a request has been started and not seen to end.
    is_busy: bool,
}

impl Descriptor {
    pub(super) fn to_read(path: &FullPath) -> Result<Self, Error> {
        Self::open(path, IoOpenFlags::RD_ONLY)
    }

    /// Makes the file, and its folders, if need be. Sleep must be put off until it is closed.
    pub(super) fn to_write(path: &FullPath, mode: WriteMode) -> Result<Self, Error> {
        let old =
            || if mode == WriteMode::Append { IoOpenFlags::APPEND } else { IoOpenFlags::TRUNC };
        let open = || Self::open(path, IoOpenFlags::WR_ONLY | IoOpenFlags::CREAT | old());
        match open() {
            Err(Error::Other(_)) => {
                for folder in path.folders() {
                    // SAFETY: the path ends with a zero. It is no matter if the folder exists.
                    unsafe { sys::sceIoMkdir(folder.as_ptr(), PERMISSIONS) };
                }
                open()
            }
            opened => opened,
        }
    }

    fn open(path: &FullPath, flags: IoOpenFlags) -> Result<Self, Error> {
        // SAFETY: the path ends with a zero.
        Self::new(false, || unsafe { sys::sceIoOpen(path.as_ptr(), flags, PERMISSIONS) })
    }

    /// Starts to open a file to read. Nothing can be done with it until it is open.
    pub(super) fn start_open(path: &FullPath) -> Result<Self, Error> {
        let flags = IoOpenFlags::RD_ONLY;
        // SAFETY: the path ends with a zero, and the kernel copies it.
        Self::new(true, || unsafe { sys::sceIoOpenAsync(path.as_ptr(), flags, PERMISSIONS) })
    }

    fn new(is_busy: bool, open: impl FnOnce() -> SceUid) -> Result<Self, Error> {
        power::wait_until_awake();
        let (wakings, id) = (power::wakings(), open());
        checked(id.0)?;
        OPEN.fetch_add(1, Relaxed);
        Ok(Self { id, position: 0, wakings, is_busy })
    }

    /// Whether a file from [`Self::start_open`] is open, or has failed to be.
    pub(super) fn poll_open(&mut self) -> Poll<Result<(), Error>> {
        self.poll().map(|result| self.note_opened(result))
    }

    /// As [`Self::poll_open`], once it is or has.
    pub(super) fn wait_until_open(&mut self) -> Result<(), Error> {
        let result = self.wait();
        self.note_opened(result)
    }

    /// The kernel frees the number of a file that has failed to open, and may give it to another.
    fn note_opened(&mut self, result: Result<u32, Error>) -> Result<(), Error> {
        result.map(|_| self.position = 0).inspect_err(|_| self.id = SceUid(-1))
    }

    /// What has been written is on the stick only once this has succeeded.
    pub(super) fn close(mut self) -> Result<(), Error> {
        let id = core::mem::replace(&mut self.id, SceUid(-1));
        // SAFETY: nothing else has this id.
        checked(unsafe { sys::sceIoClose(id) }).map(drop)
    }

    /// Whether the PSP has slept since this was opened.
    pub(super) fn is_stale(&self) -> bool {
        self.wakings != power::wakings()
    }

    pub(super) fn measure(&mut self) -> Result<u32, Error> {
        self.seek(0, IoWhence::End)
    }

    fn seek(&mut self, offset: u32, from: IoWhence) -> Result<u32, Error> {
        // SAFETY: no memory is involved.
        self.position = checked(unsafe { sys::sceIoLseek32(self.id, offset as i32, from) })?;
        Ok(self.position)
    }

    pub(super) fn read(&mut self, offset: u32, into: &mut [u8]) -> Result<(), Error> {
        if offset != self.position {
            self.seek(offset, IoWhence::Set)?;
        }
        if is_in_vram(into) { self.read_through_ram(into) } else { self.read_on(into) }
    }

    /// A Vita, or a debugger's drive, may fail to read straight into VRAM.
    #[inline(never)]
    fn read_through_ram(&mut self, into: &mut [u8]) -> Result<(), Error> {
        let mut bounce = [0; BOUNCE_LEN];
        into.chunks_mut(BOUNCE_LEN).try_for_each(|piece| {
            let bounce = &mut bounce[..piece.len()];
            self.read_on(bounce).map(|()| piece.copy_from_slice(bounce))
        })
    }

    fn read_on(&mut self, mut into: &mut [u8]) -> Result<(), Error> {
        while !into.is_empty() {
            // SAFETY: the kernel writes no more than the slice's length.
            let len =
                unsafe { sys::sceIoRead(self.id, into.as_mut_ptr().cast(), into.len() as u32) };
            let len = checked(len)?;
            if len == 0 {
                return Err(IoError::CutShort.into());
            }
            self.position += len;
            into = &mut into[len as usize..];
        }
        Ok(())
    }

    /// Has the kernel read each piece while the one before is digested.
    pub(super) fn read_digesting(
        &mut self,
        mut offset: u32,
        into: &mut [u8],
        mut digest: Digest,
    ) -> Result<Digest, Error> {
        if into.len() <= PIECE_LEN || !into.as_ptr().addr().is_multiple_of(8) || is_in_vram(into) {
            return self.read(offset, into).map(|()| digest.bytes(into));
        }
        display::flush_cache();
        // Pieces meet between lines of the data cache, so that reading one caches none of the next.
        let (first, rest) = into.split_at_mut(PIECE_LEN - into.as_ptr().addr() % LINE_LEN);
        let mut arrived: &[u8] = &[];
        for piece in [first].into_iter().chain(rest.chunks_mut(PIECE_LEN)) {
            // SAFETY: the piece is not looked at until the read is over.
            unsafe { self.start_read(offset, piece.as_mut_ptr(), piece.len())? };
            digest = digest.bytes(arrived);
            if self.wait()? as usize != piece.len() {
                return Err(IoError::CutShort.into());
            }
            (offset, arrived) = (offset + piece.len() as u32, piece);
        }
        Ok(digest.bytes(arrived))
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        // An empty slice's address is not one that the kernel accepts.
        if bytes.is_empty() {
            return Ok(());
        }
        // SAFETY: the kernel reads no more than the slice's length.
        let len = checked(unsafe { sys::sceIoWrite(self.id, bytes.as_ptr().cast(), bytes.len()) })?;
        if len as usize == bytes.len() { Ok(()) } else { Err(IoError::Full.into()) }
    }

    /// Starts a read. Nothing else can be done with the file until it is over.
    ///
    /// # Safety
    ///
    /// The `len` bytes at `into` are the kernel's until [`Self::poll`] or [`Self::wait`] says so.
    pub(super) unsafe fn start_read(
        &mut self,
        offset: u32,
        into: *mut u8,
        len: usize,
    ) -> Result<(), Error> {
        if offset != self.position {
            self.seek(offset, IoWhence::Set)?;
        }
        // SAFETY: the caller vouches for the memory.
        checked(unsafe { sys::sceIoReadAsync(self.id, into.cast(), len as u32) })
            .map(|_| self.is_busy = true)
    }

    /// How many bytes the read that was started has brought, once it is over.
    pub(super) fn poll(&mut self) -> Poll<Result<u32, Error>> {
        let mut result = 0;
        // SAFETY: the kernel writes one number.
        if checked(unsafe { sys::sceIoPollAsync(self.id, &mut result) })? != 0 {
            return Poll::Pending;
        }
        self.is_busy = false;
        Poll::Ready(self.note_read(result))
    }

    /// Lets the read that was started end, if one was, and says how many bytes it brought.
    pub(super) fn wait(&mut self) -> Result<u32, Error> {
        let mut result = 0;
        if core::mem::take(&mut self.is_busy) {
            // SAFETY: the kernel writes one number.
            checked(unsafe { sys::sceIoWaitAsync(self.id, &mut result) })?;
        }
        self.note_read(result)
    }

    /// A read that has failed may have got anywhere, so the next must seek.
    fn note_read(&mut self, result: i64) -> Result<u32, Error> {
        let len = checked(result as i32);
        self.position = len.as_ref().map_or(u32::MAX, |&len| self.position.saturating_add(len));
        len
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        self.wait().ok();
        if self.id.0 >= 0 {
            // SAFETY: nothing else has this id. A stale one still holds a place in the kernel's table.
            unsafe { sys::sceIoClose(self.id) };
        }
        OPEN.fetch_sub(1, Relaxed);
    }
}

fn is_in_vram(bytes: &[u8]) -> bool {
    bytes.as_ptr().addr().wrapping_sub(VRAM_ADDRESS as usize) < VRAM_LEN
}
