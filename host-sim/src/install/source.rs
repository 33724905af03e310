//! Lists the files of the folder to install from.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use temblor_host::layout::{Found, is_ignored, labelled};
use temblor_host::{TELLING_LEN, owner_of};

use crate::Desktop;
use crate::names::{from_text, to_text};
use crate::walk::walk;

/// More than any game has, so that a whole disk is soon given up on.
const MAX_FILES: usize = 200_000;

/// Each file at or under a path.
pub(super) fn files_in(from: &Path) -> Result<Vec<(PathBuf, Found)>> {
    let whole =
        from.canonicalize().with_context(|| format!("{} cannot be read", from.display()))?;
    // A link is known by its own name, and `.` by its folder's.
    let root = to_text(from.file_name().or(whole.file_name()).unwrap_or("disk".as_ref()));
    let text = |name: &[u8]| to_text(&from_text(name));
    let is_wanted = |name: &[u8]| !text(name).rsplit('/').next().is_some_and(is_ignored);
    let mut files = Vec::new();
    for file in walk(from, is_wanted) {
        let (name, path) = file?;
        ensure!(
            files.len() < MAX_FILES,
            "{} has too many files. Name a game's own folder.",
            from.display()
        );
        if path.is_file() {
            let name = format!("{}/{}", root.trim_start_matches('.'), text(&name));
            let (name, mut start) = (name.trim_end_matches('/').to_owned(), [0; 4]);
            if Found::needs_start(&name) {
                // One that is damaged is named when it is copied or cooked.
                File::open(&path).and_then(|mut file| file.read_exact(&mut start)).ok();
            }
            files.push((path, Found { path: name, start }));
        }
    }
    Ok(files)
}

/// Names the game of a base directory in the path of a save or of settings that came in no folder.
pub(super) fn label(path: &Path, found: &mut Found, base: &Path) {
    let mut start = Vec::new();
    let mut read = |file: File| file.take(TELLING_LEN as u64).read_to_end(&mut start);
    if Found::needs_owner(&found.path)
        && File::open(path).and_then(&mut read).is_ok()
        && let Some(game) = owner_of(&start, &mut Desktop::new(base))
    {
        found.path = labelled(&game, &found.path);
    }
}
