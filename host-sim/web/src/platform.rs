//! The engine's files, clock and log in a browser.

use temblor_engine::{EntryKind, File, IoError, Network, Path, Platform, WriteMode};

use crate::page::{self, Channel};

/// A [`Platform`] on the page's store of files, which is one base directory.
pub(crate) struct Browser;

/// The page knows the built-in game's PAK by the empty name.
fn name_of(path: Path<'_>) -> &[u8] {
    match path {
        Path::Data(name) => name,
        Path::Argument(name) => name.as_bytes(),
        Path::BuiltIn => b"",
    }
}

/// Cooked files are refused. A browser's storage is scarce, and a computer cooks in a moment.
fn name_to_change(path: Path<'_>) -> Result<&[u8], IoError> {
    let name = name_of(path);
    let is_cooked = name.split(|&byte| byte == b'/').nth(1) == Some(b"cooked");
    if is_cooked || name.is_empty() || !path.may_change() { Err(IoError::Denied) } else { Ok(name) }
}

impl Platform for Browser {
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        page::open(name_of(path)).map(|(handle, len)| File { handle, len })
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        page::read(file.handle, offset, into)
    }

    fn close(&mut self, file: File) {
        page::close(file.handle);
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        for line in page::list(folder)?.split(|&byte| byte == b'\n') {
            match line {
                [] => {}
                [name @ .., b'/'] => visit(name, EntryKind::Folder),
                name => visit(name, EntryKind::File),
            }
        }
        Ok(())
    }

    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        page::write(name_to_change(path)?, bytes, mode == WriteMode::Append)
    }

    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError> {
        page::rename(name_to_change(from)?, name_to_change(to)?)
    }

    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError> {
        page::remove(name_to_change(path)?)
    }

    fn writes_in_background(&self) -> bool {
        true
    }

    fn now_micros(&mut self) -> u64 {
        page::now_micros()
    }

    fn network(&mut self) -> Option<&mut dyn Network> {
        Some(self)
    }

    fn describe(&mut self, into: &mut dyn std::fmt::Write) -> std::fmt::Result {
        writeln!(into, "machine: a web browser")
    }

    fn log(&mut self, text: &str) {
        page::tell(Channel::Log, text);
    }
}
