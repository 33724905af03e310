//! Listing and changing folders.

use core::ffi::CStr;

use psp::sys;
use temblor_engine::{Digest, EntryKind};

use super::descriptor::{Error, checked};
use crate::path::FullPath;
use crate::power;

/// What a folder's listing says of a file.
#[derive(Clone, Copy)]
pub(super) struct Metadata {
    pub(super) len: u32,
    /// A digest of when it was last changed, or 0.
    pub(super) stamp: u32,
}

impl Metadata {
    fn of(status: &sys::SceIoStat) -> Self {
        let at = status.st_mtime;
        let time = [at.year, at.month, at.day, at.hour, at.minutes, at.seconds].map(u32::from);
        // A file that was copied without a date has the earliest that FAT knows.
        let stamp = if at.year > 1980 { Digest::new().words(&time).finish()[0] } else { 0 };
        Self { len: status.st_size as u32, stamp }
    }
}

/// Whether the stick can be used, which takes a while after sleep.
pub(crate) fn answers() -> bool {
    FullPath::eboot().is_ok_and(|path| {
        // SAFETY: the record is plain numbers.
        let mut status: sys::SceIoStat = unsafe { core::mem::zeroed() };
        // SAFETY: the path ends with a zero, and the kernel fills one record.
        unsafe { sys::sceIoGetstat(path.as_ptr(), &mut status) >= 0 }
    })
}

/// Sleep must be put off meanwhile.
pub(super) fn rename(from: &FullPath, to: &FullPath) -> Result<(), Error> {
    // SAFETY: the paths end with zeros.
    checked(unsafe { sys::sceIoRename(from.as_ptr(), to.as_ptr()) }).map(drop)
}

/// Sleep must be put off meanwhile.
pub(super) fn remove(path: &FullPath) -> Result<(), Error> {
    // SAFETY: the path ends with a zero.
    checked(unsafe { sys::sceIoRemove(path.as_ptr()) }).map(drop)
}

/// Shows `visit` each entry of a folder.
pub(super) fn list(
    folder: &FullPath,
    visit: &mut dyn FnMut(&[u8], EntryKind, Metadata),
) -> Result<(), Error> {
    power::staying_awake(|| read_folder(folder, visit))
}

fn read_folder(
    folder: &FullPath,
    visit: &mut dyn FnMut(&[u8], EntryKind, Metadata),
) -> Result<(), Error> {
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
            visit(name, kind, Metadata::of(&entry.d_stat));
        }
    };
    // SAFETY: nothing else has this id.
    unsafe { sys::sceIoDclose(id) };
    result
}
