//! Writing files: through a buffer, and so that a cut in the power loses nothing that was there.

use core::fmt;

use temblor_base::paths::{REPLACED, sibling};
use temblor_base::{File, IoError, Path, Platform, Sink};

/// The bytes gathered for each write.
const BUFFER_LEN: usize = 16 * 1024;

/// A file that is being written. The first error ends the writing.
pub struct Output<'a> {
    sink: Sink<'a>,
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
            self.result = (self.sink)(&self.buffer);
        }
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
    platform.write_pieces(path, &mut buffered(fill))
}

/// Writes a file of the base directory. However that fails, and wherever it is cut off,
/// [`open_replaced`] finds either all of the old contents or all of the new.
pub fn replace_file(
    platform: &mut dyn Platform,
    path: &[u8],
    fill: impl FnOnce(&mut Output<'_>),
) -> Result<(), IoError> {
    platform.replace(path, &mut buffered(fill))
}

fn buffered(fill: impl FnOnce(&mut Output<'_>)) -> impl FnMut(Sink<'_>) -> Result<(), IoError> {
    let mut fill = Some(fill);
    move |sink| {
        let mut output = Output { sink, buffer: heapless::Vec::new(), result: Ok(()) };
        fill.take().ok_or(IoError::Failed)?(&mut output);
        output.flush();
        output.result
    }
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
