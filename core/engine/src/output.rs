//! Writing a long file through a small buffer.

use core::fmt;

use temblor_base::{IoError, Path, Platform, WriteMode};

/// The bytes gathered for each write, since every one opens and closes the file.
const BUFFER_LEN: usize = 8192;

/// A file that is being replaced. The first error ends the writing, and [`Output::close`] returns
/// it.
pub(crate) struct Output<'a> {
    platform: &'a mut dyn Platform,
    path: Path<'a>,
    mode: WriteMode,
    buffer: heapless::Vec<u8, BUFFER_LEN>,
    result: Result<(), IoError>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(platform: &'a mut dyn Platform, path: Path<'a>) -> Self {
        let buffer = heapless::Vec::new();
        Self { platform, path, mode: WriteMode::Replace, buffer, result: Ok(()) }
    }

    pub(crate) fn put(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(BUFFER_LEN) {
            while self.buffer.extend_from_slice(chunk).is_err() {
                self.flush();
            }
        }
    }

    pub(crate) fn close(mut self) -> Result<(), IoError> {
        self.flush();
        self.result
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
