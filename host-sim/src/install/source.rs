//! Lists the files of the folder to install from.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use temblor_host::layout::{Found, is_ignored, labelled};
use temblor_host::{TELLING_LEN, owner_of};

use crate::Desktop;
use crate::names::to_text;

/// More than any game has, so that a whole disk is soon given up on.
const MAX_ENTRIES: usize = 200_000;

/// Each file at or under a path.
pub(super) fn files_in(from: &Path) -> Result<Vec<(PathBuf, Found)>> {
    let unreadable = |path: &Path| format!("{} cannot be read", path.display());
    let whole = from.canonicalize().with_context(|| unreadable(from))?;
    // A link is known by its own name, and `.` by its folder's.
    let name = from.file_name().or(whole.file_name()).unwrap_or("disk".as_ref());
    let name = to_text(name);
    let mut waiting = vec![(from.to_owned(), name.trim_start_matches('.').to_owned())];
    let (mut files, mut count) = (Vec::new(), 0);
    while let Some((path, name)) = waiting.pop() {
        count += 1;
        ensure!(
            count <= MAX_ENTRIES,
            "{} has too many files. Name a game's own folder.",
            from.display()
        );
        if path.is_file() {
            let mut start = [0; 4];
            if Found::needs_start(&name) {
                // One that is damaged is named when it is copied or cooked.
                File::open(&path).and_then(|mut file| file.read_exact(&mut start)).ok();
            }
            files.push((path, Found { path: name, start }));
        } else if path.is_dir() && !leads_back(&path) {
            for entry in fs::read_dir(&path).with_context(|| unreadable(&path))? {
                let entry = entry.with_context(|| unreadable(&path))?;
                let own = to_text(&entry.file_name());
                waiting
                    .extend((!is_ignored(&own)).then(|| (entry.path(), format!("{name}/{own}"))));
            }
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

/// Whether a folder is a link to one that it is in.
fn leads_back(folder: &Path) -> bool {
    let target = folder.canonicalize().ok();
    folder.is_symlink()
        && folder.ancestors().skip(1).any(|above| above.canonicalize().ok() == target)
}
