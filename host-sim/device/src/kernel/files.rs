//! Open files and folders, and what each request to the stick does to them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Seek, SeekFrom, Write};

use super::{Status, ThreadId, error};
use crate::costs::StickCosts;
use crate::memory::Memory;
use crate::stick::{Entry, Stick, code_of};
use crate::timeline::{Nanos, SECOND};
use crate::{Problem, StickUse};

/// The flags of an open.
const READS: u32 = 1;
const WRITES: u32 = 2;
const APPENDS: u32 = 0x100;
const CREATES: u32 = 0x200;
const TRUNCATES: u32 = 0x400;

/// The lower numbers are the standard streams.
const FIRST_DESCRIPTOR: u32 = 3;

/// What a thread asks of the stick. The first number is a descriptor.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    Open(u32, String, u32),
    OpenFolder(u32, String),
    Close(u32),
    /// With an address and a length.
    Read(u32, u32, u32),
    Write(u32, u32, u32),
    ReadEntry(u32, u32),
    Describe(String, u32),
    Remove(String),
    Rename(String, String),
    MakeFolder(String),
}

/// How far a descriptor's background request has got. Its thread needs the CPU to start it, and
/// again to hand over the result.
#[derive(Default)]
pub(crate) enum Background {
    #[default]
    Idle,
    /// Since a time.
    Queued(Request, Nanos),
    Serving,
    Served(Status),
    Done(Status),
}

enum Handle {
    /// Its open has yet to succeed.
    Unopened,
    File(fs::File),
    Folder(std::vec::IntoIter<Entry>),
    /// Sleep, or pulling the stick, has ended it. It keeps its number until it is closed.
    Dead,
}

pub(crate) struct Descriptor {
    handle: Handle,
    path: String,
    flags: u32,
    /// The bytes written through it.
    written: u64,
    pub(crate) background: Background,
    pub(crate) worker: Option<ThreadId>,
    /// That of its thread. With none, the thread takes its first caller's.
    pub(crate) priority: Option<u32>,
}

impl Descriptor {
    pub(crate) fn is_unopened(&self) -> bool {
        matches!(self.handle, Handle::Unopened)
    }

    /// Its file, if it was opened with a flag.
    fn file(&mut self, flag: u32) -> Result<&mut fs::File, u32> {
        match &mut self.handle {
            Handle::File(file) if self.flags & flag != 0 => Ok(file),
            Handle::Dead => Err(error::NO_DEVICE),
            _ => Err(error::BAD_DESCRIPTOR),
        }
    }

    pub(crate) fn seek(&mut self, to: SeekFrom) -> Status {
        Ok(self.file(READS | WRITES)?.seek(to).map_err(code_of)? as u32)
    }

    fn close(&mut self, stick: &Stick) -> Status {
        match std::mem::replace(&mut self.handle, Handle::Unopened) {
            Handle::File(file) if self.written > 0 && stick.fails_at_close => {
                let len = file.metadata().map_err(code_of)?.len();
                file.set_len(len.saturating_sub(self.written.div_ceil(2))).map_err(code_of)?;
                Err(error::IO)
            }
            Handle::Dead => Err(error::NO_DEVICE),
            _ => Ok(0),
        }
    }
}

pub(crate) struct Files {
    descriptors: BTreeMap<u32, Descriptor>,
    pub(crate) limit: usize,
    /// What a new descriptor has for its thread's priority.
    pub(crate) default_priority: Option<u32>,
    pub(crate) most_open: usize,
    pub(crate) opened_to_write: Vec<String>,
}

impl Files {
    pub(crate) fn new(limit: usize) -> Self {
        let (descriptors, opened_to_write) = Default::default();
        Self { descriptors, limit, default_priority: None, most_open: 0, opened_to_write }
    }

    /// Takes the lowest free number, for an open that is about to be asked for.
    pub(crate) fn add(&mut self) -> u32 {
        let free = (FIRST_DESCRIPTOR..).find(|number| !self.descriptors.contains_key(number));
        let number = free.expect("numbers do not run out");
        let descriptor = Descriptor {
            handle: Handle::Unopened,
            path: String::new(),
            flags: 0,
            written: 0,
            background: Background::Idle,
            worker: None,
            priority: self.default_priority,
        };
        self.descriptors.insert(number, descriptor);
        number
    }

    pub(crate) fn get(&mut self, number: u32) -> Result<&mut Descriptor, u32> {
        self.descriptors.get_mut(&number).ok_or(error::BAD_DESCRIPTOR)
    }

    /// Frees a number, and gives the thread that goes with it.
    pub(crate) fn remove(&mut self, number: u32) -> Option<ThreadId> {
        self.descriptors.remove(&number)?.worker
    }

    /// Ends every descriptor, and gives the path of one that was open for writing.
    pub(crate) fn invalidate(&mut self) -> Option<String> {
        let mut writer = None;
        for descriptor in self.descriptors.values_mut().filter(|it| !it.is_unopened()) {
            if descriptor.file(WRITES).is_ok() {
                writer = Some(descriptor.path.clone());
            }
            descriptor.handle = Handle::Dead;
        }
        writer
    }

    pub(crate) fn written_path(&self, request: &Request) -> Option<&str> {
        let Request::Write(number, ..) = request else { return None };
        Some(&self.descriptors.get(number)?.path)
    }

    /// What a request is, for a profile.
    pub(crate) fn describe(&mut self, request: &Request, micros: [u64; 2]) -> StickUse {
        let mut through = |verb, number, len: u32| {
            let Ok(descriptor) = self.get(number) else { return (verb, String::new(), 0..0) };
            let at = descriptor.seek(SeekFrom::Current(0)).unwrap_or(0).into();
            (verb, descriptor.path.clone(), at..at + u64::from(len))
        };
        let (verb, path, bytes) = match request {
            Request::Open(_, path, _) | Request::OpenFolder(_, path) => {
                ("open", path.clone(), 0..0)
            }
            Request::Describe(path, _) => ("open", path.clone(), 0..0),
            Request::Remove(path) | Request::MakeFolder(path) => ("change", path.clone(), 0..0),
            Request::Rename(path, _) => ("change", path.clone(), 0..0),
            &Request::Close(number) => through("close", number, 0),
            &Request::ReadEntry(number, _) => through("list", number, 0),
            &Request::Read(number, _, len) => through("read", number, len),
            &Request::Write(number, _, len) => through("write", number, len),
        };
        StickUse { micros, verb, path, bytes }
    }

    pub(crate) fn duration(&self, request: &Request, costs: &StickCosts) -> Nanos {
        let writes = |number| self.descriptors.get(number).is_some_and(|it| it.flags & WRITES != 0);
        match request {
            Request::Open(..) | Request::OpenFolder(..) | Request::Describe(..) => costs.open,
            Request::Close(number) if writes(number) => costs.change,
            Request::Close(_) | Request::ReadEntry(..) => costs.request,
            &Request::Read(.., len) => costs.request + u64::from(len) * SECOND / costs.read_rate,
            &Request::Write(.., len) => costs.request + u64::from(len) * SECOND / costs.write_rate,
            Request::Remove(_) | Request::Rename(..) | Request::MakeFolder(_) => costs.change,
        }
    }

    /// Carries out a request whose time has passed.
    pub(crate) fn serve(
        &mut self,
        request: &Request,
        stick: &mut Stick,
        now: Nanos,
        memory: &mut Memory,
    ) -> Result<Status, Problem> {
        Ok(match *request {
            Request::Close(number) => self.get(number).and_then(|it| it.close(stick)),
            _ if !stick.is_ready(now) => Err(error::NO_DEVICE),
            Request::Open(number, ref path, flags) => self.open(number, path, flags, || {
                let path = stick.locate(path)?;
                if path.is_dir() {
                    return Err(error::IS_FOLDER);
                }
                let (mut options, has) = (fs::File::options(), |flag| flags & flag != 0);
                options.read(has(READS)).write(has(WRITES)).append(has(APPENDS));
                options.create(has(CREATES)).truncate(has(TRUNCATES));
                options.open(path).map(Handle::File).map_err(code_of)
            }),
            Request::OpenFolder(number, ref path) => {
                self.open(number, path, 0, || Ok(Handle::Folder(stick.list(path)?.into_iter())))
            }
            Request::Read(number, address, len) => {
                let mut bytes = Vec::new();
                let file = self.get(number).and_then(|it| it.file(READS));
                let read = file
                    .and_then(|it| it.take(len.into()).read_to_end(&mut bytes).map_err(code_of));
                memory.write_by_dma(address, &bytes)?;
                read.map(|len| len as u32)
            }
            Request::Write(number, address, len) => {
                let bytes = memory.read(address, len as usize)?;
                let len = stick.allot(len);
                self.get(number).and_then(|descriptor| {
                    descriptor.file(WRITES)?.write_all(&bytes[..len as usize]).map_err(code_of)?;
                    descriptor.written += u64::from(len);
                    Ok(len)
                })
            }
            Request::ReadEntry(number, address) => {
                match self.get(number).map(|it| &mut it.handle) {
                    Ok(Handle::Folder(entries)) => match entries.next() {
                        Some(entry) => write_entry(&entry, address, memory).map(|()| Ok(1))?,
                        None => Ok(0),
                    },
                    Ok(Handle::Dead) => Err(error::NO_DEVICE),
                    _ => Err(error::BAD_DESCRIPTOR),
                }
            }
            Request::Describe(ref path, address) => {
                match stick.locate(path).and_then(|path| fs::metadata(path).map_err(code_of)) {
                    Ok(facts) => memory.write_words(address, &status(&facts)).map(|()| Ok(0))?,
                    Err(code) => Err(code),
                }
            }
            Request::Remove(ref path) => stick.remove(path).map(|()| 0),
            Request::Rename(ref from, ref to) => stick.rename(from, to).map(|()| 0),
            Request::MakeFolder(ref path) => stick.make_folder(path).map(|()| 0),
        })
    }

    fn open(
        &mut self,
        number: u32,
        path: &str,
        flags: u32,
        open: impl FnOnce() -> Result<Handle, u32>,
    ) -> Status {
        let count = self.descriptors.values().filter(|it| !it.is_unopened()).count();
        if count >= self.limit {
            return Err(error::TOO_MANY_FILES);
        }
        let (handle, descriptor) = (open()?, self.get(number)?);
        (descriptor.handle, descriptor.path, descriptor.flags) = (handle, path.into(), flags);
        self.most_open = self.most_open.max(count + 1);
        self.opened_to_write.extend((flags & WRITES != 0).then(|| path.into()));
        Ok(number)
    }
}

/// The start of a `SceIoStat`: its mode, attributes, length and three dates, which FAT keeps to
/// two seconds.
fn status(facts: &fs::Metadata) -> Vec<u32> {
    let at = facts.modified().map_or(time::UtcDateTime::UNIX_EPOCH, time::UtcDateTime::from);
    let pair = |low: u32, high: u8| low | u32::from(high) << 16;
    let date = [
        pair(at.year() as u32, at.month().into()),
        pair(at.day().into(), at.hour()),
        pair(at.minute().into(), at.second() & !1),
        0,
    ];
    let kind =
        if facts.is_dir() { [0x11ff, 0x10, 0, 0] } else { [0x21ff, 0x20, facts.len() as u32, 0] };
    [kind, date, date, date].concat()
}

/// Fills a `SceIoDirent`.
fn write_entry(entry: &Entry, address: u32, memory: &mut Memory) -> Result<(), Problem> {
    const NAME_AT: u32 = 88;
    const PRIVATE_AT: u32 = NAME_AT + 256;
    // The driver writes more to wherever this points, so junk in it is a stray store.
    let private = memory.read_word(address + PRIVATE_AT)?;
    if private != 0 {
        memory.write_words(private, &[0])?;
    }
    memory.write_words(address, &status(&entry.facts))?;
    memory.write(address + NAME_AT, &[entry.name.as_bytes(), &[0]].concat())
}
