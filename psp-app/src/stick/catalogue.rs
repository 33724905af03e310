//! Files' lengths and dates, from their folders' listings. Listing a folder takes less time than
//! opening one file in it, and a level that is cooked needs no more of most of its sources.

use temblor_engine::{Digest, EntryKind, IoError};

use super::folder::{self, Metadata};
use crate::path::FullPath;
use crate::power;

/// The most folders, and files in all, that are remembered.
const MAX_FOLDERS: usize = 96;
const MAX_LISTED: usize = 2048;

/// A name's digest, whatever its case.
pub(super) fn title(name: &[u8]) -> [u32; 2] {
    let letters = name.iter().map(|letter| letter.to_ascii_lowercase().into());
    letters.fold(Digest::new(), Digest::word).finish()
}

struct Folder {
    title: [u32; 2],
    /// Its part of the files.
    files: core::ops::Range<usize>,
    /// Whether a file that is not among those is not there.
    is_whole: bool,
}

pub(super) struct Catalogue {
    folders: heapless::Vec<Folder, MAX_FOLDERS>,
    files: heapless::Vec<([u32; 2], Metadata), MAX_LISTED>,
    /// What [`power::wakings`] was when they were listed.
    wakings: u32,
}

impl Catalogue {
    pub(super) const fn new() -> Self {
        Self { folders: heapless::Vec::new(), files: heapless::Vec::new(), wakings: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.folders.clear();
        self.files.clear();
    }

    /// Forgets the folder of a file that is about to change.
    pub(super) fn forget(&mut self, file: &FullPath) {
        let folder = title(file.split().0);
        self.folders.retain(|known| known.title != folder);
    }

    /// `None` means that only opening the file can tell.
    pub(super) fn look_up(&mut self, file: &FullPath) -> Option<Result<Metadata, IoError>> {
        if core::mem::replace(&mut self.wakings, power::wakings()) != self.wakings {
            self.clear();
        }
        let (folder, name) = file.split();
        let (folder, wanted) = (title(folder), title(name));
        let known = self.folders.iter().position(|known| known.title == folder);
        let known = known.or_else(|| self.add(&file.folders().last()?, folder))?;
        let Folder { files, is_whole, .. } = &self.folders[known];
        match self.files[files.clone()].iter().find(|&&(title, _)| title == wanted) {
            Some(&(_, metadata)) => Some(Ok(metadata)),
            // A listing may spell other letters in another way.
            None => (*is_whole && name.is_ascii()).then_some(Err(IoError::NotFound)),
        }
    }

    fn add(&mut self, path: &FullPath, folder: [u32; 2]) -> Option<usize> {
        let (start, mut is_whole) = (self.files.len(), true);
        if self.folders.is_full() {
            return None;
        }
        let listed = folder::list(path, &mut |name, kind, metadata| {
            is_whole &=
                kind == EntryKind::Folder || self.files.push((title(name), metadata)).is_ok();
        });
        is_whole &= matches!(listed.map_err(IoError::from), Ok(()) | Err(IoError::NotFound));
        self.folders.extend([Folder { title: folder, files: start..self.files.len(), is_whole }]);
        Some(self.folders.len() - 1)
    }
}
