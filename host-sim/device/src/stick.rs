//! The Memory Stick: a folder of the host's, with FAT's names, that serves one request at a time.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use crate::costs::STICK_WAKING;
use crate::kernel::error;
use crate::timeline::Nanos;

/// Where the folder is on the stick. A debugger's `host0:` is the same folder.
pub(crate) const GAME_FOLDER: &str = "ms0:/PSP/GAME/X";

/// What a folder's listing says of one of its entries.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) facts: fs::Metadata,
}

pub(crate) struct Stick {
    folder: PathBuf,
    pub(crate) is_in: bool,
    pub(crate) fails_at_close: bool,
    /// The bytes that are free.
    room: u64,
    /// Until then it is waking, and refuses everything.
    ready_at: Nanos,
    busy_until: Nanos,
}

pub(crate) fn code_of(error: io::Error) -> u32 {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => error::NO_SUCH_FILE,
        ErrorKind::AlreadyExists => error::EXISTS,
        ErrorKind::IsADirectory => error::IS_FOLDER,
        ErrorKind::PermissionDenied => error::DENIED,
        _ => error::IO,
    }
}

impl Stick {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            is_in: true,
            fails_at_close: false,
            room: u64::MAX,
            ready_at: 0,
            busy_until: 0,
        }
    }

    pub(crate) fn wake(&mut self, now: Nanos) {
        self.ready_at = now + STICK_WAKING;
    }

    pub(crate) fn is_ready(&self, now: Nanos) -> bool {
        self.is_in && now >= self.ready_at
    }

    /// Queues a request, and says when it will have been served.
    pub(crate) fn reserve(&mut self, now: Nanos, duration: Nanos) -> Nanos {
        self.busy_until = self.busy_until.max(now) + duration;
        self.busy_until
    }

    /// Where the host has a path's file, or would make it. Names ignore case.
    pub(crate) fn locate(&self, path: &str) -> Result<PathBuf, u32> {
        let inside = [GAME_FOLDER, "host0:"].iter().find_map(|start| path.strip_prefix(start));
        let inside = inside.filter(|rest| rest.is_empty() || rest.starts_with('/'));
        let names = inside.ok_or(error::NO_SUCH_FILE)?.split('/');
        names.filter(|name| !matches!(*name, "" | ".")).try_fold(self.folder.clone(), |at, name| {
            if name == ".." {
                return Err(error::NO_SUCH_FILE);
            }
            let mut entries = fs::read_dir(&at).map_err(code_of)?.flatten();
            let entry = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name));
            Ok(entry.map_or_else(|| at.join(name), |entry| entry.path()))
        })
    }

    pub(crate) fn list(&self, path: &str) -> Result<Vec<Entry>, u32> {
        let folder = self.locate(path)?;
        let names = fs::read_dir(&folder).map_err(code_of)?.flatten();
        let mut names: Vec<String> = names.map(|it| it.file_name().display().to_string()).collect();
        names.extend([".", ".."].map(String::from));
        names.sort();
        let entry = |name: String| {
            let facts = fs::metadata(folder.join(&name)).map_err(code_of)?;
            Ok(Entry { name: as_listed(name), facts })
        };
        names.into_iter().map(entry).collect()
    }

    pub(crate) fn fill(&mut self) {
        self.room = 0;
    }

    /// Takes room for as much of a write as fits, and says how much that is.
    pub(crate) fn allot(&mut self, len: u32) -> u32 {
        let len = self.room.min(len.into());
        self.room -= len;
        len as u32
    }

    pub(crate) fn remove(&mut self, path: &str) -> Result<(), u32> {
        let file = self.locate(path)?;
        let len = fs::metadata(&file).map_err(code_of)?.len();
        fs::remove_file(file).map_err(code_of)?;
        self.room = self.room.saturating_add(len);
        Ok(())
    }

    /// The new name stays in the old one's folder, and must be free.
    pub(crate) fn rename(&self, from: &str, to: &str) -> Result<(), u32> {
        let (folder, _) = from.rsplit_once('/').ok_or(error::NO_SUCH_FILE)?;
        let name = to.rsplit('/').next().unwrap_or(to);
        let (from, to) = (self.locate(from)?, self.locate(&format!("{folder}/{name}"))?);
        if from.exists() && to.exists() {
            return Err(error::EXISTS);
        }
        fs::rename(from, to).map_err(code_of)
    }

    pub(crate) fn make_folder(&self, path: &str) -> Result<(), u32> {
        if GAME_FOLDER.starts_with(path) {
            return Err(error::EXISTS);
        }
        fs::create_dir(self.locate(path)?).map_err(code_of)
    }
}

/// A name in small letters that fits in 8.3 has no long form, and is listed in capitals.
fn as_listed(name: String) -> String {
    let (stem, extension) = name.split_once('.').unwrap_or((&name, ""));
    let is_short = |part: &str, most| {
        let is_plain = |it: u8| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        part.len() <= most && part.bytes().all(is_plain)
    };
    if is_short(stem, 8) && is_short(extension, 3) { name.to_uppercase() } else { name }
}
