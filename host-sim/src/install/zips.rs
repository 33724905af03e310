//! What `install` takes out of zip archives.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use temblor_host::layout::{Found, without_copy_number};
use temblor_resources::{TEXTS_ARCHIVE, TEXTS_FILE};
use zip::ZipArchive;

use crate::names::{from_text, to_text};

/// More than any mod has.
const MAX_BYTES: u64 = 4 << 30;

fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

/// Writes a file, and takes its length from what is `left`.
fn write(from: impl Read, to: &Path, left: &mut u64) -> Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    *left -= io::copy(&mut from.take(*left), &mut File::create(to)?)?;
    ensure!(*left > 0, "it holds more than 4 GiB");
    Ok(())
}

/// If `from` is a zip, unpacks its plain files into a folder of its name in `scratch`, and gives that.
pub(super) fn unpacked(from: &Path, scratch: &Path) -> Result<Option<PathBuf>> {
    let is_zip =
        from.is_file() && from.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
    let Some(name) = from.file_name().filter(|_| is_zip) else { return Ok(None) };
    let folder = scratch.join(from_text(without_copy_number(&to_text(name)))).with_extension("");
    let unpack = || -> Result<()> {
        let (mut archive, mut left) = (open(from)?, MAX_BYTES);
        fs::create_dir_all(&folder)?;
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            if let Some(name) = file.enclosed_name().filter(|_| file.is_file()) {
                write(file, &folder.join(name), &mut left)?;
            }
        }
        Ok(())
    };
    unpack().with_context(|| format!("{} cannot be unpacked", from.display()))?;
    Ok(Some(folder))
}

/// Adds the texts of each copy of the 2021 release, as a file of its `id1`.
pub(super) fn add_texts(files: &mut Vec<(PathBuf, Found)>, scratch: &Path) -> Result<()> {
    for index in 0..files.len() {
        let (archive, found) = &files[index];
        if let Some((folder, name)) = found.path.rsplit_once('/')
            && name.eq_ignore_ascii_case(TEXTS_ARCHIVE)
        {
            let copy = scratch.join(format!("{index}.txt"));
            let unreadable =
                || format!("{} has no {TEXTS_FILE} that can be read", archive.display());
            let mut zip = open(archive).with_context(unreadable)?;
            write(zip.by_name(TEXTS_FILE).with_context(unreadable)?, &copy, &mut { MAX_BYTES })?;
            files.push((copy, Found { path: format!("{folder}/id1/{TEXTS_FILE}"), start: [0; 4] }));
        }
    }
    Ok(())
}
