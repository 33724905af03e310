//! A file that takes its name only once it is whole.

use std::path::Path;
use std::{fs, io};

use temblor_base::paths::UNFINISHED;
use tempfile::NamedTempFile;

use crate::names::from_text;

/// It is deleted if it is dropped. Until then it has a hidden name that no other program has.
pub(crate) struct NewFile<'a> {
    file: NamedTempFile,
    path: &'a Path,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

impl<'a> NewFile<'a> {
    /// Makes its folder too.
    pub(crate) fn create(path: &'a Path) -> io::Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        // The file that `tempfile` would make by itself is for its owner alone.
        let file = tempfile::Builder::new()
            .prefix(".temblor-")
            .suffix(&from_text(UNFINISHED))
            .make_in(folder_of(path), |path| fs::File::create_new(path))?;
        Ok(Self { file, path })
    }

    pub(crate) fn contents(&mut self) -> &mut fs::File {
        self.file.as_file_mut()
    }

    /// Takes the place of any file of its name, in one step. A link of that name is not followed.
    pub(crate) fn persist(self) -> io::Result<()> {
        self.file.persist(self.path).map(drop).map_err(|error| error.error)
    }

    /// The same, so that a cut in the power leaves all of the old file or all of the new.
    pub(crate) fn persist_synced(mut self) -> io::Result<()> {
        let folder = folder_of(self.path);
        self.contents().sync_all()?;
        self.persist()?;
        // Not every system can sync a folder, and the file is in place by now.
        fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}
