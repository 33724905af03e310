//! The engine's files, clock, log and music in a browser.

use std::borrow::Cow;
use std::ops::Range;

use temblor_engine::{EntryKind, File, IoError, Network, Path, Platform, TrackError, WriteMode};
use temblor_host::Track;

use crate::page::{self, checked};

/// A [`Platform`] on the page's store of files, which is one base directory.
#[derive(Default)]
pub(crate) struct Browser {
    track: Option<Track>,
}

/// The page knows the built-in game's PAK by the empty name.
fn name_of(path: Path<'_>) -> Cow<'_, str> {
    match path {
        Path::Data(name) => String::from_utf8_lossy(name),
        Path::Argument(name) => name.into(),
        Path::BuiltIn => "".into(),
    }
}

/// Cooked files are refused. A browser's storage is scarce, and a computer cooks in a moment.
fn name_to_change(path: Path<'_>) -> Result<Cow<'_, str>, IoError> {
    let name = name_of(path);
    let is_cooked = name.split('/').nth(1) == Some("cooked");
    if is_cooked || name.is_empty() || !path.may_change() { Err(IoError::Denied) } else { Ok(name) }
}

impl Platform for Browser {
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        checked(page::open(&name_of(path))).map(|handle| File { handle, len: page::length(handle) })
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        checked(page::read(file.handle, offset, into)).map(drop)
    }

    fn open_track(&mut self, file: File, bytes: Range<u32>) -> Result<u32, TrackError> {
        Track::read(self, file, bytes).map(|track| self.track.insert(track).rate)
    }

    fn decode_track(&mut self, into: &mut [[i16; 2]]) -> Result<usize, TrackError> {
        self.track.as_mut().map_or(Ok(0), |track| track.decode(into))
    }

    fn close(&mut self, file: File) {
        page::close(file.handle);
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        for line in page::list(&name_of(Path::Data(folder))).ok_or(IoError::NotFound)?.lines() {
            match line.as_bytes() {
                [name @ .., b'/'] => visit(name, EntryKind::Folder),
                name => visit(name, EntryKind::File),
            }
        }
        Ok(())
    }

    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        checked(page::write(&name_to_change(path)?, bytes, mode == WriteMode::Append)).map(drop)
    }

    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError> {
        checked(page::rename(&name_to_change(from)?, &name_to_change(to)?)).map(drop)
    }

    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError> {
        checked(page::remove(&name_to_change(path)?)).map(drop)
    }

    fn writes_in_background(&self) -> bool {
        true
    }

    fn now_micros(&mut self) -> u64 {
        (page::milliseconds() * 1000.0) as u64
    }

    fn network(&mut self) -> Option<&mut dyn Network> {
        Some(self)
    }

    fn describe(&mut self, into: &mut dyn std::fmt::Write) -> std::fmt::Result {
        writeln!(into, "machine: a web browser")
    }

    fn log(&mut self, text: &str) {
        page::log(text);
    }
}
