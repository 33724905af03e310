//! Writing files: through a buffer, and so that a cut in the power loses nothing that was there.

use core::fmt;

use temblor_base::paths::{REPLACED, UNFINISHED};
use temblor_base::{File, IoError, Name, Path, Platform, WriteMode};

/// The bytes gathered for each write, since every one opens and closes the file.
const BUFFER_LEN: usize = 16 * 1024;

type Sibling = heapless::Vec<u8, { 2 * Name::CAPACITY + 32 }>;

/// A file that is being written. The first error ends the writing.
pub struct Output<'a> {
    platform: &'a mut dyn Platform,
    path: Path<'a>,
    mode: WriteMode,
    buffer: heapless::Vec<u8, BUFFER_LEN>,
    result: Result<(), IoError>,
}

impl Output<'_> {
    /// Adds bytes to the file.
    pub fn put(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(BUFFER_LEN) {
            while self.buffer.extend_from_slice(chunk).is_err() {
                self.flush();
            }
        }
    }

    fn flush(&mut self) {
        if self.result.is_ok() {
            self.result = self.platform.write(self.path, self.mode, &self.buffer);
        }
        self.mode = WriteMode::Append;
        self.buffer.clear();
    }
}

impl fmt::Write for Output<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text.as_bytes());
        Ok(())
    }
}

/// Writes a file in place, with what `fill` puts in it.
pub fn write_file(
    platform: &mut dyn Platform,
    path: Path<'_>,
    fill: impl FnOnce(&mut Output<'_>),
) -> Result<(), IoError> {
    let (mode, buffer) = (WriteMode::Replace, heapless::Vec::new());
    let mut output = Output { platform, path, mode, buffer, result: Ok(()) };
    fill(&mut output);
    output.flush();
    output.result
}

/// Writes a file of the base directory. However that fails, and wherever it is cut off,
/// [`open_replaced`] finds either all of the old contents or all of the new.
pub fn replace_file(
    platform: &mut dyn Platform,
    path: &[u8],
    fill: impl FnOnce(&mut Output<'_>),
) -> Result<(), IoError> {
    let (new, old) = (sibling(path, UNFINISHED)?, sibling(path, REPLACED)?);
    let [path, new, old] = [path, &new, &old].map(Path::Data);
    let result = write_file(platform, new, fill).and_then(|()| {
        // Without the file itself, its backup is all there is, and must stay for now.
        if let Ok(file) = platform.open(path) {
            platform.close(file);
            platform.remove(old).ok();
            platform.rename(path, old)?;
        }
        platform.rename(new, path).inspect_err(|_| _ = platform.rename(old, path))
    });
    platform.remove(if result.is_ok() { old } else { new }).ok();
    result
}

/// Opens a file that [`replace_file`] writes. If that was cut off between its two renames, the old
/// contents get their name back, or are read where they are if the storage is locked.
pub fn open_replaced(platform: &mut dyn Platform, path: &[u8]) -> Result<File, IoError> {
    match platform.open(Path::Data(path)) {
        Err(IoError::NotFound) => {
            let old = sibling(path, REPLACED)?;
            let is_back = platform.rename(Path::Data(&old), Path::Data(path)).is_ok();
            platform.open(Path::Data(if is_back { path } else { &old }))
        }
        opened => opened,
    }
}

/// The name by which [`open_replaced`] opens an entry of a folder.
pub fn replaced_name(entry: &[u8]) -> &[u8] {
    entry.strip_suffix(REPLACED).unwrap_or(entry)
}

fn sibling(path: &[u8], ending: &[u8]) -> Result<Sibling, IoError> {
    let mut name = Sibling::from_slice(path).or(Err(IoError::NotFound))?;
    name.extend_from_slice(ending).or(Err(IoError::NotFound)).map(|()| name)
}
