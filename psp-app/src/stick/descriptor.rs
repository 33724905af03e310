//! The kernel's open files and folders.

use core::ffi::CStr;
use core::task::Poll;

use psp::sys::{self, IoOpenFlags, IoWhence, SceUid};
use temblor_engine::{Digest, EntryKind, IoError, WriteMode};

use crate::aligned::LINE_LEN;
use crate::path::FullPath;
use crate::{display, system};

/// FAT has no permissions, but the calls take some.
const PERMISSIONS: i32 = 0o777;

/// The priority of the kernel's thread for a background read: above the game's, which seldom rests.
const READER_PRIORITY: i32 = 0x18;

/// The bytes that are read at a time while others are digested.
const PIECE_LEN: usize = 32 << 10;

/// A result, or an error in the kernel's form: `0x8001` and then an `errno`.
fn checked(result: i32) -> Result<u32, IoError> {
    match result as u32 {
        0..=0x7fff_ffff => Ok(result as u32),
        0x8001_0002 | 0x8001_0014 | 0x8001_0015 | 0x8001_0016 => Err(IoError::NotFound),
        0x8001_000d | 0x8001_001e => Err(IoError::Denied),
        0x8001_001c => Err(IoError::Full),
        _ => Err(IoError::Failed),
    }
}

/// An open file, which sleep closes.
pub(super) struct Descriptor {
    id: SceUid,
    position: u32,
    /// What [`system::wakings`] was when it was opened.
    wakings: u32,
    pub(super) is_writable: bool,
    /// Whether a read has been started and not seen to end.
    is_busy: bool,
}

impl Descriptor {
    pub(super) fn to_read(path: &FullPath) -> Result<Self, IoError> {
        Self::open(path, IoOpenFlags::RD_ONLY)
    }

    pub(super) fn to_change(path: &FullPath) -> Result<Self, IoError> {
        Self::open(path, IoOpenFlags::RD_WR)
    }

    fn open(path: &FullPath, flags: IoOpenFlags) -> Result<Self, IoError> {
        system::wait_until_awake();
        let (wakings, is_writable) = (system::wakings(), flags.contains(IoOpenFlags::WR_ONLY));
        // SAFETY: the path ends with a zero.
        let id = unsafe { sys::sceIoOpen(path.as_ptr(), flags, PERMISSIONS) };
        checked(id.0).map(|_| Self { id, position: 0, wakings, is_writable, is_busy: false })
    }

    /// Starts to open a file to read. Nothing can be done with it until it is open.
    pub(super) fn start_open(path: &FullPath) -> Result<Self, IoError> {
        system::wait_until_awake();
        let wakings = system::wakings();
        // SAFETY: the path ends with a zero, and the kernel copies it.
        let id = unsafe { sys::sceIoOpenAsync(path.as_ptr(), IoOpenFlags::RD_ONLY, PERMISSIONS) };
        checked(id.0).map(|_| Self { id, position: 0, wakings, is_writable: false, is_busy: true })
    }

    /// Whether a file from [`Self::start_open`] is open, or has failed to be.
    pub(super) fn poll_open(&mut self) -> Poll<Result<(), IoError>> {
        self.poll().map_ok(|_| self.position = 0)
    }

    /// As [`Self::poll_open`], once it is or has.
    pub(super) fn wait_until_open(&mut self) -> Result<(), IoError> {
        self.wait().map(|_| self.position = 0)
    }

    /// Whether the PSP has slept since this was opened.
    pub(super) fn is_stale(&self) -> bool {
        self.wakings != system::wakings()
    }

    pub(super) fn measure(&mut self) -> Result<u32, IoError> {
        self.seek(0, IoWhence::End)
    }

    fn seek(&mut self, offset: u32, from: IoWhence) -> Result<u32, IoError> {
        // SAFETY: no memory is involved.
        self.position = checked(unsafe { sys::sceIoLseek32(self.id, offset as i32, from) })?;
        Ok(self.position)
    }

    pub(super) fn read(&mut self, offset: u32, mut into: &mut [u8]) -> Result<(), IoError> {
        if offset != self.position {
            self.seek(offset, IoWhence::Set)?;
        }
        while !into.is_empty() {
            // SAFETY: the kernel writes no more than the slice's length.
            let len =
                unsafe { sys::sceIoRead(self.id, into.as_mut_ptr().cast(), into.len() as u32) };
            let len = checked(len)?;
            if len == 0 {
                return Err(IoError::CutShort);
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
    ) -> Result<Digest, IoError> {
        if into.len() <= PIECE_LEN || !into.as_ptr().addr().is_multiple_of(8) {
            return self.read(offset, into).map(|()| digest.bytes(into));
        }
        display::flush_cache();
        // Pieces meet between lines of the data cache, so that reading one caches none of the next.
        let (first, rest) = into.split_at_mut(PIECE_LEN - into.as_ptr().addr() % LINE_LEN);
        let mut arrived: &[u8] = &[];
        for piece in [first].into_iter().chain(rest.chunks_mut(PIECE_LEN)) {
            // SAFETY: the piece is not looked at until the read is over.
            unsafe { self.start_read(offset, piece.as_mut_ptr(), piece.len())? };
            system::give_way();
            digest = digest.bytes(arrived);
            if self.wait()? as usize != piece.len() {
                return Err(IoError::CutShort);
            }
            (offset, arrived) = (offset + piece.len() as u32, piece);
        }
        Ok(digest.bytes(arrived))
    }

    pub(super) fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), IoError> {
        // An empty slice's address is not one that the kernel accepts.
        if bytes.is_empty() {
            return Ok(());
        }
        if offset != self.position {
            self.seek(offset, IoWhence::Set)?;
        }
        // SAFETY: the kernel reads no more than the slice's length.
        let len = checked(unsafe { sys::sceIoWrite(self.id, bytes.as_ptr().cast(), bytes.len()) })?;
        self.position += len;
        if len as usize == bytes.len() { Ok(()) } else { Err(IoError::Full) }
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
    ) -> Result<(), IoError> {
        if offset != self.position {
            self.seek(offset, IoWhence::Set)?;
        }
        // SAFETY: the caller vouches for the memory.
        unsafe {
            sys::sceIoChangeAsyncPriority(self.id, READER_PRIORITY);
            checked(sys::sceIoReadAsync(self.id, into.cast(), len as u32))
                .map(|_| self.is_busy = true)
        }
    }

    /// How many bytes the read that was started has brought, once it is over.
    pub(super) fn poll(&mut self) -> Poll<Result<u32, IoError>> {
        let mut result = 0;
        // SAFETY: the kernel writes one number.
        if checked(unsafe { sys::sceIoPollAsync(self.id, &mut result) })? != 0 {
            return Poll::Pending;
        }
        self.is_busy = false;
        Poll::Ready(checked(result as i32).inspect(|len| self.position += len))
    }

    /// Lets the read that was started end, if one was, and says how many bytes it brought.
    pub(super) fn wait(&mut self) -> Result<u32, IoError> {
        let mut result = 0;
        if core::mem::take(&mut self.is_busy) {
            // SAFETY: the kernel writes one number.
            checked(unsafe { sys::sceIoWaitAsync(self.id, &mut result) })?;
        }
        checked(result as i32).inspect(|len| self.position += len)
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        self.wait().ok();
        // SAFETY: nothing else has this id. A stale one still holds a place in the kernel's table.
        unsafe { sys::sceIoClose(self.id) };
    }
}

/// A file's length.
pub(crate) fn measure(path: &FullPath) -> Result<u32, IoError> {
    Descriptor::to_read(path)?.measure()
}

/// What a folder's listing says of a file.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) len: u32,
    /// A digest of when it was last changed, or 0.
    pub(super) stamp: u32,
}

impl Facts {
    fn of(status: &sys::SceIoStat) -> Self {
        let at = status.st_mtime;
        let time = [at.year, at.month, at.day, at.hour, at.minutes, at.seconds].map(u32::from);
        // A file that was copied without a date has the earliest that FAT knows.
        let stamp = if at.year > 1980 { Digest::new().words(&time).finish()[0] } else { 0 };
        Self { len: status.st_size as u32, stamp }
    }
}

/// Writes a file, making its folders if need be.
pub(crate) fn write(path: &FullPath, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
    let open = || {
        let old = if mode == WriteMode::Append { IoOpenFlags::APPEND } else { IoOpenFlags::TRUNC };
        Descriptor::open(path, IoOpenFlags::WR_ONLY | IoOpenFlags::CREAT | old)
    };
    system::staying_awake(|| {
        let mut file = open().or_else(|_| {
            for folder in path.folders() {
                // SAFETY: the path ends with a zero. It is no matter if the folder exists.
                unsafe { sys::sceIoMkdir(folder.as_ptr(), PERMISSIONS) };
            }
            open()
        })?;
        file.write(0, bytes)
    })
}

pub(super) fn rename(from: &FullPath, to: &FullPath) -> Result<(), IoError> {
    system::staying_awake(|| {
        // SAFETY: the paths end with zeros.
        checked(unsafe { sys::sceIoRename(from.as_ptr(), to.as_ptr()) }).map(drop)
    })
}

pub(super) fn remove(path: &FullPath) -> Result<(), IoError> {
    // SAFETY: the path ends with a zero.
    system::staying_awake(|| checked(unsafe { sys::sceIoRemove(path.as_ptr()) }).map(drop))
}

/// Shows `visit` each entry of a folder.
pub(super) fn list(
    folder: &FullPath,
    visit: &mut dyn FnMut(&[u8], EntryKind, Facts),
) -> Result<(), IoError> {
    system::staying_awake(|| read_folder(folder, visit))
}

fn read_folder(
    folder: &FullPath,
    visit: &mut dyn FnMut(&[u8], EntryKind, Facts),
) -> Result<(), IoError> {
    // SAFETY: the path ends with a zero.
    let id = unsafe { sys::sceIoDopen(folder.as_ptr()) };
    checked(id.0)?;
    let result = loop {
        // SAFETY: the record is plain numbers and a pointer, which the kernel needs to be null.
        let mut entry: sys::SceIoDirent = unsafe { core::mem::zeroed() };
        // SAFETY: the kernel fills one record.
        match checked(unsafe { sys::sceIoDread(id, &mut entry) }) {
            Ok(1..) => {}
            end => break end.map(drop),
        }
        let name = CStr::from_bytes_until_nul(&entry.d_name).unwrap_or_default().to_bytes();
        let is_folder = entry.d_stat.st_mode.contains(sys::IoStatMode::IFDIR);
        if !matches!(name, b"" | b"." | b"..") {
            let kind = if is_folder { EntryKind::Folder } else { EntryKind::File };
            visit(name, kind, Facts::of(&entry.d_stat));
        }
    };
    // SAFETY: nothing else has this id.
    unsafe { sys::sceIoDclose(id) };
    result
}
