//! Whole paths, since only one thread has a current directory and a PSP Go's drive is not `ms0:`.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicPtr, AtomicUsize};
use core::{ptr, slice};

use temblor_engine::{IoError, leads_down};

/// FAT's longest path, with room for the drive and the terminator.
pub(crate) const MAX_PATH_LEN: usize = 272;

static EBOOT: AtomicPtr<u8> = AtomicPtr::new(ptr::dangling_mut());
static EBOOT_LEN: AtomicUsize = AtomicUsize::new(0);

/// Notes the path that the program was started from, before there is another thread.
pub(crate) fn set_eboot(path: &'static [u8]) {
    EBOOT.store(path.as_ptr().cast_mut(), Relaxed);
    EBOOT_LEN.store(path.len(), Release);
}

fn eboot() -> &'static [u8] {
    let len = EBOOT_LEN.load(Acquire);
    // SAFETY: the two are an empty slice, or the parts of the one given to `set_eboot`.
    unsafe { slice::from_raw_parts(EBOOT.load(Relaxed), len) }
}

/// A path that starts with its drive and ends with a zero.
#[derive(Clone)]
pub(crate) struct FullPath(heapless::Vec<u8, MAX_PATH_LEN>);

impl FullPath {
    /// The program's own file.
    pub(crate) fn eboot() -> Result<Self, IoError> {
        Self::join(&[eboot()])
    }

    /// A path as the player wrote it: from the EBOOT's folder, unless it names a drive.
    pub(crate) fn argument(name: &str) -> Result<Self, IoError> {
        let folder = eboot().iter().rposition(|&byte| byte == b'/').map(|end| &eboot()[..end]);
        let start = folder.filter(|_| !name.contains(':')).unwrap_or_default();
        Self::join(&[start, name.as_bytes()])
    }

    /// A path in this folder. Names come from maps and mods, which may not reach out of it.
    pub(crate) fn inside(&self, name: &[u8]) -> Result<Self, IoError> {
        if !name.is_empty() && !leads_down(name) {
            return Err(IoError::Denied);
        }
        Self::join(&[self.bytes(), name])
    }

    /// The same path with more on the end of its name.
    pub(crate) fn with_ending(&self, ending: &[u8]) -> Result<Self, IoError> {
        let mut path = self.0.clone();
        path.pop();
        let added = path.extend_from_slice(ending).and_then(|()| path.extend_from_slice(&[0]));
        added.map(|()| Self(path)).or(Err(IoError::NotFound))
    }

    /// The folders that lead to this path, outermost first.
    pub(crate) fn folders(&self) -> impl Iterator<Item = Self> {
        let bytes = self.bytes();
        let ends = (0..bytes.len()).filter(|&at| bytes[at] == b'/').skip(1);
        ends.filter_map(|end| Self::join(&[&bytes[..end]]).ok())
    }

    /// The text before the last `/`, and after it.
    pub(crate) fn split(&self) -> (&[u8], &[u8]) {
        let mut parts = self.bytes().rsplitn(2, |&byte| byte == b'/');
        let name = parts.next().unwrap_or_default();
        (parts.next().unwrap_or_default(), name)
    }

    pub(crate) fn as_ptr(&self) -> *const u8 {
        self.0.as_ptr()
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0[..self.0.len() - 1]
    }

    /// No file has a name that is too long or holds a zero.
    fn join(pieces: &[&[u8]]) -> Result<Self, IoError> {
        let mut path = heapless::Vec::new();
        for part in pieces.iter().flat_map(|piece| parts(piece)) {
            if part.contains(&0)
                || path.extend_from_slice(part).is_err()
                || path.push(b'/').is_err()
            {
                return Err(IoError::NotFound);
            }
        }
        *path.last_mut().ok_or(IoError::NotFound)? = 0;
        Ok(Self(path))
    }
}

fn parts(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/').filter(|part| !matches!(part, [] | [b'.']))
}
