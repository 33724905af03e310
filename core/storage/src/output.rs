//! Writing files: through a buffer, and so that a cut in the power loses nothing that was there.

use core::fmt;

use temblor_base::paths::{REPLACED, sibling};
use temblor_base::{File, IoError, Path, Platform, Sink};

use crate::cooked::{INDEX, remove_from_every_game};

/// The bytes gathered for each write.
const BUFFER_LEN: usize = 16 * 1024;

/// A file of the base directory that is to be replaced, and on what terms.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    /// The file.
    pub path: &'a [u8],
    /// Longer contents are [`IoError::TooLong`], and leave the file as it is.
    pub max_len: usize,
    /// Whether the platform may finish in the background. The caller must then ask
    /// [`Platform::poll_replacing`] how that went.
    pub may_lag: bool,
}

impl<'a> Destination<'a> {
    /// One that takes any length, and is waited for.
    pub fn new(path: &'a [u8]) -> Self {
        Self { path, max_len: usize::MAX, may_lag: false }
    }

    fn replace(
        self,
        platform: &mut dyn Platform,
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        let mut room = self.max_len;
        let fill = &mut |sink: Sink<'_>| {
            fill(&mut |bytes| {
                room = room.checked_sub(bytes.len()).ok_or(IoError::TooLong)?;
                sink(bytes)
            })
        };
        match self.may_lag {
            true => platform.begin_replacing(self.path, fill),
            false => platform.replace(self.path, fill),
        }
    }
}

struct Buffer {
    bytes: [u8; BUFFER_LEN],
    len: usize,
}

/// A file that is being written. The first error ends the writing.
pub struct Output<'a> {
    sink: Sink<'a>,
    buffer: &'a mut Buffer,
    /// How writing has gone, once any has been needed.
    flushed: Option<Result<(), IoError>>,
}

impl Output<'_> {
    /// Adds bytes to the file.
    pub fn put(&mut self, mut bytes: &[u8]) {
        loop {
            let room = &mut self.buffer.bytes[self.buffer.len..];
            let (now, later) = bytes.split_at(bytes.len().min(room.len()));
            room[..now.len()].copy_from_slice(now);
            (self.buffer.len, bytes) = (self.buffer.len + now.len(), later);
            if bytes.is_empty() {
                return;
            }
            self.flush();
        }
    }

    fn flush(&mut self) {
        if self.flushed.is_none_or(|result| result.is_ok()) {
            self.flushed = Some((self.sink)(&self.buffer.bytes));
        }
        self.buffer.len = 0;
    }
}

impl fmt::Write for Output<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text.as_bytes());
        Ok(())
    }
}

/// What a file is to hold, which can be written more than once if it fits the buffer.
struct Contents<F> {
    fill: Option<F>,
    buffer: Buffer,
    /// Whether `fill` has run, and all that it gave is in the buffer.
    is_buffered: bool,
}

impl<F: FnOnce(&mut Output<'_>)> Contents<F> {
    fn new(fill: F) -> Self {
        Self { fill: Some(fill), buffer: Buffer { bytes: [0; _], len: 0 }, is_buffered: false }
    }

    fn can_be_written(&self) -> bool {
        self.fill.is_some() || self.is_buffered
    }

    fn write(&mut self, sink: Sink<'_>) -> Result<(), IoError> {
        if let Some(fill) = self.fill.take() {
            let mut output = Output { sink: &mut *sink, buffer: &mut self.buffer, flushed: None };
            fill(&mut output);
            self.is_buffered = output.flushed.transpose()?.is_none();
        }
        sink(&self.buffer.bytes[..self.buffer.len])
    }
}

/// Writes a file in place, with what `fill` puts in it.
pub fn write_file(
    platform: &mut dyn Platform,
    path: Path<'_>,
    fill: impl FnOnce(&mut Output<'_>),
) -> Result<(), IoError> {
    let mut contents = Contents::new(fill);
    platform.write_pieces(path, &mut |sink| contents.write(sink))
}

/// Writes a file of the base directory. However that fails, and wherever it is cut off,
/// [`open_replaced`] finds either all of the old contents or all of the new.
///
/// On full storage a file of up to 16 KiB takes the room of the cooked files' indexes, which are never
/// open.
pub fn replace_file(
    platform: &mut dyn Platform,
    file: Destination<'_>,
    fill: impl FnOnce(&mut Output<'_>),
) -> Result<(), IoError> {
    let mut contents = Contents::new(fill);
    loop {
        let result = file.replace(platform, &mut |sink| contents.write(sink));
        let may_retry = result == Err(IoError::Full) && contents.can_be_written();
        if !(may_retry && remove_from_every_game(platform, &[INDEX])) {
            return result;
        }
    }
}

/// As [`replace_file`], for a caller that makes room itself.
#[inline(never)] // The buffer takes 16 KiB of stack.
pub fn replace_once(
    platform: &mut dyn Platform,
    file: Destination<'_>,
    fill: &mut dyn FnMut(&mut Output<'_>),
) -> Result<(), IoError> {
    let mut contents = Contents::new(fill);
    file.replace(platform, &mut |sink| contents.write(sink))
}

/// Opens a file that [`replace_file`] writes. If that was cut off between its two renames, the old
/// contents get their name back, or are read where they are if the storage is locked.
pub fn open_replaced(platform: &mut dyn Platform, path: &[u8]) -> Result<File, IoError> {
    match platform.open(Path::Data(path)) {
        Err(IoError::NotFound) => {
            let old = sibling(path, REPLACED)?;
            match platform.rename(Path::Data(&old), Path::Data(path)) {
                Ok(()) => platform.open(Path::Data(path)),
                Err(IoError::NotFound) => Err(IoError::NotFound),
                Err(_) => platform.open(Path::Data(&old)),
            }
        }
        opened => opened,
    }
}

/// The name by which [`open_replaced`] opens an entry of a folder.
pub fn replaced_name(entry: &[u8]) -> &[u8] {
    entry.strip_suffix(REPLACED).unwrap_or(entry)
}
