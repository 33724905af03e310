//! The one walk through a folder's tree.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

/// All but the folders under `folder`, each with its name from there, which has `/` between its parts.
/// What `is_wanted` refuses by that name is left out, with all that is in it. Links are followed,
/// unless they lead back to a folder that they are in. One that leads nowhere is given as it is.
pub(crate) fn walk(
    folder: &Path,
    mut is_wanted: impl FnMut(&[u8]) -> bool,
) -> impl Iterator<Item = Result<(Vec<u8>, PathBuf)>> {
    let name = move |path: &Path| {
        let parts = path.strip_prefix(folder).unwrap_or(path).iter();
        parts.map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/')
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(move |it| it.depth() == 0 || is_wanted(&name(it.path())));
    entries.filter_map(move |entry| match entry {
        Ok(entry) => {
            (!entry.file_type().is_dir()).then(|| Ok((name(entry.path()), entry.into_path())))
        }
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            Some(match error.into_io_error()? {
                cause if cause.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
                    Ok((name(&path), path))
                }
                cause => Err(anyhow!(cause).context(format!("{} cannot be read", path.display()))),
            })
        }
    })
}
