//! The Memory Stick, as the engine's [`Platform`].

mod background;
mod catalogue;
mod descriptor;

use core::task::Poll;

use temblor_engine::{
    Digest, EntryKind, File, IoError, MP3_FRAME_SAMPLES, Path, Platform, WriteMode,
};

use crate::codec::Codec;
use crate::path::FullPath;
use crate::{log, system};
use background::{Background, Lane};
use catalogue::{Catalogue, title};
use descriptor::Descriptor;
pub(crate) use descriptor::{measure, write};

/// The most files that the engine holds open.
const MAX_FILES: usize = 32;
/// The most of them that the kernel has open. Its driver manages about ten, writes included.
const MAX_DESCRIPTORS: usize = 6;
/// Where an EBOOT's header has the offset of its `DATA.PSAR`, which runs to its end.
const PSAR_OFFSET_AT: u32 = 0x24;

/// Files that stay open across sleep: each is opened again when it is next read.
pub struct Stick {
    /// The folder that holds the games, or why it cannot be named.
    base: Result<FullPath, IoError>,
    files: [Option<Source>; MAX_FILES],
    /// The most recently used is last.
    descriptors: heapless::Vec<(Owner, Descriptor), MAX_DESCRIPTORS>,
    /// Music and checks have descriptors of their own, since their PAK is read meanwhile. A refill
    /// borrows one.
    music: Option<Background>,
    check: Option<Background>,
    refill: Option<Background>,
    /// One that is being opened. The storage does one thing at a time, so all else waits for it.
    ahead: Option<(u32, Descriptor)>,
    catalogue: &'static mut Catalogue,
    codec: Codec,
}

/// What a descriptor is kept for.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Handle(u32),
    /// A file that has been closed, by its path's title. Cooking a level opens it again and again.
    Closed([u32; 2]),
}

/// Where an open file's bytes are.
struct Source {
    path: FullPath,
    start: u32,
}

impl Stick {
    /// # Safety
    ///
    /// There may only ever be one.
    pub(crate) unsafe fn new() -> Self {
        static mut CATALOGUE: Catalogue = Catalogue::new();
        let catalogue = &raw mut CATALOGUE;
        let files = [const { None }; MAX_FILES];
        Self {
            base: FullPath::argument(""),
            files,
            descriptors: heapless::Vec::new(),
            music: None,
            check: None,
            refill: None,
            ahead: None,
            // SAFETY: the caller vouches that this is reached once.
            catalogue: unsafe { &mut *catalogue },
            codec: Codec::load(),
        }
    }

    /// Looks for games in `folder` instead of beside the EBOOT.
    pub(crate) fn set_base(&mut self, folder: &str) {
        self.base = FullPath::argument(folder);
    }

    fn locate(&self, path: Path<'_>) -> Result<FullPath, IoError> {
        match path {
            Path::Data(name) => self.base.as_ref().map_err(|&error| error)?.inside(name),
            Path::Argument(name) => FullPath::argument(name),
            Path::BuiltIn => FullPath::eboot(),
        }
    }

    fn locate_to_change(&mut self, path: Path<'_>) -> Result<FullPath, IoError> {
        let path = if path.may_change() { self.locate(path) } else { Err(IoError::Denied) }?;
        let closed = Owner::Closed(title(path.bytes()));
        self.descriptors.retain(|&(owner, _)| owner != closed);
        self.catalogue.forget(&path);
        Ok(path)
    }

    fn add_file(&mut self, source: Source, len: u32) -> Result<File, IoError> {
        let handle = self.files.iter().position(Option::is_none).ok_or(IoError::Failed)?;
        self.files[handle] = Some(source);
        Ok(File { handle: handle as u32, len })
    }

    fn source(&self, file: File) -> Result<&Source, IoError> {
        self.files.get(file.handle as usize).and_then(Option::as_ref).ok_or(IoError::Failed)
    }

    /// Gives `read` a file's descriptor, and where in that the `len` bytes at `offset` are.
    fn reading(
        &mut self,
        file: File,
        offset: u32,
        len: usize,
        read: &mut dyn FnMut(&mut Descriptor, u32) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        if offset.checked_add(len as u32).is_none_or(|end| end > file.len) {
            return Err(IoError::CutShort);
        }
        let kept = self.take_descriptor(file.handle);
        let Source { path, start } = self.source(file)?;
        let mut read =
            |mut descriptor: Descriptor| read(&mut descriptor, start + offset).map(|()| descriptor);
        // Sleep can also come in the middle of a read, so a failure is worth a second try, which
        // puts it off.
        let descriptor = match kept.filter(|kept| !kept.is_stale()).map(&mut read) {
            Some(Ok(descriptor)) => descriptor,
            _ => system::staying_awake(|| read(Descriptor::to_read(path)?))?,
        };
        self.keep_descriptor(file.handle, descriptor);
        Ok(())
    }

    fn poll(
        &mut self,
        lane: Lane,
        file: File,
        offset: u32,
        into: &mut [u8],
    ) -> Poll<Result<(), IoError>> {
        let result = core::task::ready!(self.poll_lane(lane, file, offset, into.len()));
        let result = result.map(|bytes| into.copy_from_slice(bytes));
        // After sleep or any other failure, a plain read either gets the bytes or says why not.
        Poll::Ready(result.or_else(|_| {
            *self.lane(lane) = None;
            self.read(file, offset, into)
        }))
    }

    fn poll_lane(
        &mut self,
        lane: Lane,
        file: File,
        offset: u32,
        len: usize,
    ) -> Poll<Result<&[u8], IoError>> {
        let offset = self.source(file)?.start.saturating_add(offset);
        let background = match self.lane(lane).take_if(|it| it.handle == file.handle) {
            Some(background) => background,
            None => self.start_lane(lane, file)?,
        };
        self.lane(lane).insert(background).poll(offset, len)
    }

    fn start_lane(&mut self, lane: Lane, file: File) -> Result<Background, IoError> {
        if let Lane::Refills = lane {
            self.end_refill();
            if let Some(descriptor) = self.take_descriptor(file.handle) {
                return Ok(Background::new(file.handle, lane, descriptor));
            }
        }
        *self.lane(lane) = None;
        Background::opening(file.handle, lane, &self.source(file)?.path)
    }

    fn lane(&mut self, lane: Lane) -> &mut Option<Background> {
        match lane {
            Lane::Music => &mut self.music,
            Lane::Checks => &mut self.check,
            Lane::Refills => &mut self.refill,
        }
    }

    fn end_refill(&mut self) {
        if let Some((handle, Some(descriptor))) = self.refill.take().map(|it| (it.handle, it.end()))
        {
            self.keep_descriptor(handle, descriptor);
        }
    }

    fn take_descriptor(&mut self, handle: u32) -> Option<Descriptor> {
        if let Some((handle, mut descriptor)) = self.ahead.take()
            && descriptor.wait_until_open().is_ok()
        {
            self.keep_descriptor(handle, descriptor);
        }
        if let Some(refill) = self.refill.take_if(|refill| refill.handle == handle) {
            return refill.end();
        }
        let at = self.descriptors.iter().position(|&(owner, _)| owner == Owner::Handle(handle))?;
        Some(self.descriptors.remove(at).1)
    }

    fn keep_descriptor(&mut self, handle: u32, descriptor: Descriptor) {
        if self.descriptors.is_full() {
            self.descriptors.remove(0);
        }
        self.descriptors.extend([(Owner::Handle(handle), descriptor)]);
    }
}

impl Platform for Stick {
    fn open(&mut self, name: Path<'_>) -> Result<File, IoError> {
        let path = self.locate(name)?;
        let (descriptor, start, end) = system::staying_awake(|| {
            let (mut descriptor, mut start) = (Descriptor::to_read(&path)?, [0; 4]);
            if name == Path::BuiltIn {
                descriptor.read(PSAR_OFFSET_AT, &mut start)?;
            }
            descriptor.measure().map(|end| (descriptor, u32::from_le_bytes(start), end))
        })?;
        let len = end.checked_sub(start).ok_or(IoError::CutShort)?;
        let file = self.add_file(Source { path, start }, len)?;
        self.keep_descriptor(file.handle, descriptor);
        Ok(file)
    }

    fn find(&mut self, name: Path<'_>) -> Result<(File, u32), IoError> {
        let path = self.locate(name)?;
        let listed = (name != Path::BuiltIn).then(|| self.catalogue.look_up(&path));
        let Some(facts) = listed.flatten().transpose()? else {
            return self.open(name).map(|file| (file, 0));
        };
        let closed = Owner::Closed(title(path.bytes()));
        let file = self.add_file(Source { path, start: 0 }, facts.len)?;
        if let Some((owner, _)) = self.descriptors.iter_mut().find(|it| it.0 == closed) {
            *owner = Owner::Handle(file.handle);
        }
        Ok((file, facts.stamp))
    }

    fn open_ahead(&mut self, file: File) {
        if let Some(descriptor) = self.take_descriptor(file.handle) {
            return self.keep_descriptor(file.handle, descriptor);
        }
        let started = self.source(file).and_then(|source| Descriptor::start_open(&source.path));
        self.ahead = started.ok().map(|descriptor| (file.handle, descriptor));
        system::give_way();
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        self.reading(file, offset, into.len(), &mut |descriptor, at| descriptor.read(at, into))
    }

    fn read_digesting(
        &mut self,
        file: File,
        offset: u32,
        into: &mut [u8],
        digest: Digest,
    ) -> Result<Digest, IoError> {
        let mut outcome = digest;
        self.reading(file, offset, into.len(), &mut |descriptor, at| {
            descriptor.read_digesting(at, into, digest).map(|whole| outcome = whole)
        })?;
        Ok(outcome)
    }

    fn poll_read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Poll<Result<(), IoError>> {
        self.poll(Lane::Music, file, offset, into)
    }

    fn poll_refill(
        &mut self,
        file: File,
        offset: u32,
        into: &mut [u8],
    ) -> Poll<Result<(), IoError>> {
        self.poll(Lane::Refills, file, offset, into)
    }

    fn poll_digest(
        &mut self,
        file: File,
        offset: u32,
        len: usize,
        digest: Digest,
    ) -> Poll<Result<Digest, IoError>> {
        let result = core::task::ready!(self.poll_lane(Lane::Checks, file, offset, len));
        let result = result.map(|bytes| digest.bytes(bytes));
        // Sleep says nothing about the file, so the read is started again.
        match self.check.take_if(|_| result.is_err()) {
            Some(failed) if failed.is_stale() => Poll::Pending,
            _ => Poll::Ready(result),
        }
    }

    fn decode_mp3(&mut self, frame: &[u8], into: &mut [[i16; 2]; MP3_FRAME_SAMPLES]) -> bool {
        self.codec.decode(frame, into)
    }

    fn close(&mut self, file: File) {
        for lane in [&mut self.music, &mut self.check] {
            lane.take_if(|background| background.handle == file.handle);
        }
        let descriptor = self.take_descriptor(file.handle).filter(|it| !it.is_writable);
        let source = self.files.get_mut(file.handle as usize).and_then(Option::take);
        if let Some((Source { path, .. }, descriptor)) = source.zip(descriptor) {
            // It is the first to make way.
            self.descriptors.insert(0, (Owner::Closed(title(path.bytes())), descriptor)).ok();
        }
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        // The engine lists its folders as each level starts, and then finds them as they are now.
        self.catalogue.clear();
        self.descriptors.retain(|(owner, _)| matches!(owner, Owner::Handle(_)));
        descriptor::list(&self.locate(Path::Data(folder))?, &mut |name, kind, _| visit(name, kind))
    }

    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        write(&self.locate_to_change(path)?, mode, bytes)
    }

    fn append(&mut self, file: &mut File, path: Path<'_>, bytes: &[u8]) -> Result<(), IoError> {
        let path = self.locate_to_change(path)?;
        // The file stays open from one call to the next, since opening it takes milliseconds.
        let kept = self.take_descriptor(file.handle);
        let descriptor = system::staying_awake(|| {
            let kept = kept.filter(|it| it.is_writable && !it.is_stale());
            let mut descriptor = kept.map_or_else(|| Descriptor::to_change(&path), Ok)?;
            descriptor.write(file.len, bytes).map(|()| descriptor)
        })?;
        file.len += bytes.len() as u32;
        self.keep_descriptor(file.handle, descriptor);
        Ok(())
    }

    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError> {
        descriptor::rename(&self.locate_to_change(from)?, &self.locate_to_change(to)?)
    }

    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError> {
        descriptor::remove(&self.locate_to_change(path)?)
    }

    fn now_micros(&mut self) -> u64 {
        system::now_micros()
    }

    fn is_battery_low(&mut self) -> bool {
        system::is_battery_low()
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn batches(&self) -> temblor_engine::Batches {
        crate::vfpu::BATCHES
    }

    fn describe(&mut self, into: &mut dyn core::fmt::Write) -> core::fmt::Result {
        system::describe(into)
    }

    fn log(&mut self, text: &str) {
        log::print(text);
    }
}
