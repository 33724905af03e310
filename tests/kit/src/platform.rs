use std::collections::{BTreeMap, BTreeSet};
use std::task::Poll;

use temblor_base::{EntryKind, File, IoError, Network, Path, Platform, WriteMode, paths};

use crate::Mailbox;

/// A platform whose files are in memory and whose clock stands still. It panics at a path that a
/// real one would refuse.
#[derive(Default)]
pub struct MemoryPlatform {
    /// Each file's spelling and contents, by its name in lower case.
    files: BTreeMap<String, (String, Vec<u8>)>,
    open: Vec<Option<String>>,
    /// What was logged.
    pub log: String,
    /// The name of each file that was opened, in order.
    pub opened: Vec<String>,
    /// The bytes read so far.
    pub bytes_read: usize,
    /// What the clock says.
    pub micros: u64,
    /// How many more writes, renames and removals succeed before the storage locks, if it does.
    pub changes_left: Option<u32>,
    /// How many bytes more the storage has room for, if it can fill up.
    pub room_left: Option<usize>,
    /// The calls that have read so far.
    pub reads: usize,
    /// How many times a refill is polled in vain before each piece arrives, and has been.
    pub refill_delay: u32,
    /// Every file's stamp.
    pub stamp: u32,
    /// If it is as slow as a PSP, how far the clock moves each time that it is read.
    pub slow_tick: Option<u64>,
    /// Its network, if it has one.
    pub mailbox: Option<Mailbox>,
    polls: u32,
}

impl MemoryPlatform {
    /// The name under which [`MemoryPlatform::put`] takes the built-in game's PAK.
    pub const BUILT_IN: &str = "<built-in>";

    /// Adds a file, such as `id1/pak0.pak`.
    pub fn put(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(name.to_lowercase(), (name.to_owned(), bytes.into()));
    }

    /// A file's contents.
    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.files.get(&name.to_lowercase()).map(|(_, bytes)| &bytes[..])
    }

    /// Every file's name, in lower case and in order.
    pub fn names(&self) -> Vec<&str> {
        self.files.keys().map(String::as_str).collect()
    }

    fn count_change(&mut self, path: Path<'_>) -> Result<(), IoError> {
        assert!(path.may_change(), "{:?} is not the engine's to change", name_of(path));
        if let Some(left) = &mut self.changes_left {
            *left = left.checked_sub(1).ok_or(IoError::Denied)?;
        }
        Ok(())
    }

    fn take(&mut self, path: Path<'_>) -> Result<Vec<u8>, IoError> {
        self.count_change(path)?;
        Ok(self.files.remove(&name_of(path).to_lowercase()).ok_or(IoError::NotFound)?.1)
    }

    /// How many files are open.
    pub fn open_files(&self) -> usize {
        self.open.iter().flatten().count()
    }
}

fn name_of(path: Path<'_>) -> String {
    match path {
        Path::Data(name) => {
            let text = String::from_utf8_lossy(name).into_owned();
            assert!(name.is_empty() || paths::leads_down(name), "{text:?} leads elsewhere");
            text
        }
        Path::Argument(name) => name.to_owned(),
        Path::BuiltIn => MemoryPlatform::BUILT_IN.to_owned(),
    }
}

impl Platform for MemoryPlatform {
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        let name = name_of(path);
        let len = self.get(&name).ok_or(IoError::NotFound)?.len() as u32;
        self.opened.push(name.clone());
        self.open.push(Some(name));
        Ok(File { handle: self.open.len() as u32 - 1, len })
    }

    fn find(&mut self, path: Path<'_>) -> Result<(File, u32), IoError> {
        self.open(path).map(|file| (file, self.stamp))
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        let name = self.open[file.handle as usize].as_ref().expect("the file is open");
        let rest = self.get(name).and_then(|bytes| bytes.get(offset as usize..));
        into.copy_from_slice(
            rest.and_then(|rest| rest.get(..into.len())).ok_or(IoError::CutShort)?,
        );
        (self.bytes_read, self.reads) = (self.bytes_read + into.len(), self.reads + 1);
        Ok(())
    }

    fn poll_refill(&mut self, file: File, at: u32, into: &mut [u8]) -> Poll<Result<(), IoError>> {
        self.polls = (self.polls + 1) % (self.refill_delay + 1);
        if self.polls == 0 { Poll::Ready(self.read(file, at, into)) } else { Poll::Pending }
    }

    fn close(&mut self, file: File) {
        self.open[file.handle as usize].take().expect("the file is open");
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        let mut prefix = name_of(Path::Data(folder)).to_lowercase();
        if !prefix.is_empty() {
            prefix.push('/');
        }
        let mut seen = BTreeSet::new();
        for (_, (name, _)) in self.files.iter().filter(|(key, _)| key.starts_with(&prefix)) {
            let (entry, kind) = match name[prefix.len()..].split_once('/') {
                Some((folder, _)) => (folder, EntryKind::Folder),
                None => (&name[prefix.len()..], EntryKind::File),
            };
            if seen.insert(entry) {
                visit(entry.as_bytes(), kind);
            }
        }
        if seen.is_empty() { Err(IoError::NotFound) } else { Ok(()) }
    }

    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        self.count_change(path)?;
        if let Some(left) = &mut self.room_left {
            *left = left.checked_sub(bytes.len()).ok_or(IoError::Full)?;
        }
        let name = name_of(path);
        let kept = self.get(&name).filter(|_| mode == WriteMode::Append).unwrap_or_default();
        self.put(&name, [kept, bytes].concat());
        Ok(())
    }

    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError> {
        if self.get(&name_of(to)).is_some() {
            return Err(IoError::Failed);
        }
        let bytes = self.take(from)?;
        assert!(to.may_change(), "{:?} is not the engine's to make", name_of(to));
        self.put(&name_of(to), bytes);
        Ok(())
    }

    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError> {
        let len = self.take(path)?.len();
        self.room_left = self.room_left.map(|left| left + len);
        Ok(())
    }

    fn now_micros(&mut self) -> u64 {
        self.micros += self.slow_tick.unwrap_or(0);
        self.micros
    }

    fn is_slow(&self) -> bool {
        self.slow_tick.is_some()
    }

    fn network(&mut self) -> Option<&mut dyn Network> {
        Some(self.mailbox.as_mut()?)
    }

    fn log(&mut self, text: &str) {
        self.log.push_str(text);
    }
}
