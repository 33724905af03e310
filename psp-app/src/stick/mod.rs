//! The Memory Stick, as the engine's [`Platform`].

mod background;
mod catalogue;
mod descriptor;
mod folder;
mod writer;

use core::ops::Range;
use core::task::Poll;

use temblor_engine::{
    Digest, EntryKind, File, IoError, MAX_REFILL_LEN, MP3_FRAME_SAMPLES, Network, Path, Platform,
    REPLACED, Sink, UNFINISHED, WriteMode,
};

use crate::codec::Codec;
use crate::path::FullPath;
use crate::radio::Radio;
use crate::{log, power, system};
use background::{Background, Lane};
use catalogue::{Catalogue, title};
use descriptor::{Descriptor, Error};
pub(crate) use folder::answers;
use writer::{Job, Paths, Writer};

/// The most files that the engine holds open.
const MAX_FILES: usize = 32;
/// The most files and folders that the kernel has open for the program. A Vita allows ten, with
/// plugins' among them.
const MAX_DESCRIPTORS: usize = 8;
/// Where an EBOOT's header has the offset of its `DATA.PSAR`, which runs to its end.
const PSAR_OFFSET_AT: u32 = 0x24;

/// Files that stay open across sleep: each is opened again when it is next read.
pub struct Stick {
    /// The folder that holds the games, or why it cannot be named.
    base: Result<FullPath, IoError>,
    files: [Option<Source>; MAX_FILES],
    /// The most recently used is last.
    descriptors: heapless::Vec<(Owner, Descriptor), MAX_DESCRIPTORS>,
    /// How many it has been found to allow, if that is fewer.
    max_descriptors: usize,
    /// Music has a descriptor of its own, since its PAK is read meanwhile. A refill borrows one.
    music: Option<Background>,
    refill: Option<Background>,
    catalogue: &'static mut Catalogue,
    writer: Writer,
    codec: Codec,
    radio: Radio,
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
        descriptor::raise_background_priority();
        Self {
            base: FullPath::argument(""),
            files,
            descriptors: heapless::Vec::new(),
            max_descriptors: MAX_DESCRIPTORS,
            music: None,
            refill: None,
            // SAFETY: the caller vouches that this is reached once.
            catalogue: unsafe { &mut *catalogue },
            writer: Writer::new(),
            codec: Codec::load(),
            radio: Radio::new(),
        }
    }

    /// Looks for games in `folder` instead of beside the EBOOT.
    pub(crate) fn set_base(&mut self, folder: &str) {
        self.base = FullPath::argument(folder);
    }

    /// It first lets the writer finish, so that every file is found as it was last written.
    fn locate(&mut self, path: Path<'_>) -> Result<FullPath, IoError> {
        _ = self.writer.poll(true);
        match path {
            Path::Data(name) => self.base.as_ref().map_err(|&error| error)?.inside(name),
            Path::Argument(name) => FullPath::argument(name),
            Path::BuiltIn => FullPath::eboot(),
        }
    }

    fn locate_to_change(&mut self, path: Path<'_>) -> Result<FullPath, IoError> {
        let path = if path.may_change() { self.locate(path) } else { Err(IoError::Denied) }?;
        let closed = Owner::Closed(title(path.bytes()));
        self.end_refill_of(|owner| owner == closed);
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

    /// Closes the descriptor that will be missed least, and says whether there was one.
    fn close_one(&mut self) -> bool {
        if !self.descriptors.is_empty() {
            self.descriptors.remove(0);
            return true;
        }
        self.refill.take().is_some() || self.music.take().is_some()
    }

    /// Sees that one more descriptor can be opened.
    fn make_room(&mut self) {
        while descriptor::open_count() >= self.max_descriptors && self.close_one() {}
    }

    /// Does something that opens a file or a folder, closing others for as long as that is refused.
    fn opening<T>(&mut self, open: &mut dyn FnMut() -> Result<T, Error>) -> Result<T, Error> {
        self.make_room();
        loop {
            match open() {
                Err(Error::TooManyOpen) if self.note_too_many() => {}
                outcome => return outcome,
            }
        }
    }

    /// Takes the kernel's word that no more can be opened, and says whether one could be closed.
    fn note_too_many(&mut self) -> bool {
        self.max_descriptors = descriptor::open_count().max(1);
        self.close_one()
    }

    /// Writes a file through one descriptor.
    fn write_through(
        &mut self,
        path: Path<'_>,
        mode: WriteMode,
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        let path = self.locate_to_change(path)?;
        power::staying_awake(|| {
            let mut descriptor = self.opening(&mut || Descriptor::to_write(&path, mode))?;
            fill(&mut |bytes| Ok(descriptor.write(bytes)?))?;
            Ok(descriptor.close()?)
        })
    }

    /// Gives `read` a file's descriptor, and where in that the `len` bytes at `offset` are.
    fn reading(
        &mut self,
        file: File,
        offset: u32,
        len: usize,
        read: &mut dyn FnMut(&mut Descriptor, u32) -> Result<(), Error>,
    ) -> Result<(), IoError> {
        if offset.checked_add(len as u32).is_none_or(|end| end > file.len) {
            return Err(IoError::CutShort);
        }
        let kept = self.take_descriptor(file.handle);
        let at = self.source(file)?.start + offset;
        let mut read = |mut descriptor: Descriptor| read(&mut descriptor, at).map(|()| descriptor);
        // Sleep can also come in the middle of a read, so a failure is worth a second try, which
        // puts it off.
        let descriptor = match kept.filter(|kept| !kept.is_stale()).map(&mut read) {
            Some(Ok(descriptor)) => descriptor,
            _ => {
                let path = self.source(file)?.path.clone();
                power::staying_awake(|| read(self.opening(&mut || Descriptor::to_read(&path))?))?
            }
        };
        self.keep_descriptor(Owner::Handle(file.handle), descriptor);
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
        Poll::Ready(result.or_else(|error| {
            *self.lane(lane) = None;
            if error == Error::TooManyOpen {
                self.note_too_many();
            }
            self.read(file, offset, into)
        }))
    }

    fn poll_lane(
        &mut self,
        lane: Lane,
        file: File,
        offset: u32,
        len: usize,
    ) -> Poll<Result<&[u8], Error>> {
        let offset = self.source(file)?.start.saturating_add(offset);
        let background = match self.lane(lane).take_if(|it| it.owner == Owner::Handle(file.handle))
        {
            Some(background) => background,
            None => self.start_lane(lane, file)?,
        };
        self.lane(lane).insert(background).poll(offset, len)
    }

    fn start_lane(&mut self, lane: Lane, file: File) -> Result<Background, Error> {
        if let Lane::Refills = lane {
            self.end_refill_of(|_| true);
            if let Some(descriptor) = self.take_descriptor(file.handle) {
                return Ok(Background::new(file.handle, lane, descriptor));
            }
        }
        *self.lane(lane) = None;
        let path = self.source(file)?.path.clone();
        self.opening(&mut || Background::opening(file.handle, lane, &path))
    }

    fn lane(&mut self, lane: Lane) -> &mut Option<Background> {
        match lane {
            Lane::Music => &mut self.music,
            Lane::Refills => &mut self.refill,
        }
    }

    /// Takes back the refill's descriptor, if it has such an owner.
    fn end_refill_of(&mut self, is_wanted: impl Fn(Owner) -> bool) {
        let refill = self.refill.take_if(|refill| is_wanted(refill.owner));
        if let Some((owner, Some(descriptor))) = refill.map(|it| (it.owner, it.end())) {
            self.keep_descriptor(owner, descriptor);
        }
    }

    fn take_descriptor(&mut self, handle: u32) -> Option<Descriptor> {
        self.end_refill_of(|owner| owner == Owner::Handle(handle));
        let at = self.descriptors.iter().position(|&(owner, _)| owner == Owner::Handle(handle))?;
        Some(self.descriptors.remove(at).1)
    }

    fn keep_descriptor(&mut self, owner: Owner, descriptor: Descriptor) {
        if self.descriptors.is_full() {
            self.descriptors.remove(0);
        }
        self.descriptors.extend([(owner, descriptor)]);
    }

    /// The refill's lane, if it has an owner.
    fn refill_of(&mut self, owner: Owner) -> Option<&mut Background> {
        self.refill.as_mut().filter(|refill| refill.owner == owner)
    }
}

impl Platform for Stick {
    fn open(&mut self, name: Path<'_>) -> Result<File, IoError> {
        let path = self.locate(name)?;
        let (descriptor, start, end) = power::staying_awake(|| {
            let mut descriptor = self.opening(&mut || Descriptor::to_read(&path))?;
            let mut start = [0; 4];
            if name == Path::BuiltIn {
                descriptor.read(PSAR_OFFSET_AT, &mut start)?;
            }
            descriptor.measure().map(|end| (descriptor, u32::from_le_bytes(start), end))
        })?;
        let len = end.checked_sub(start).ok_or(IoError::CutShort)?;
        let file = self.add_file(Source { path, start }, len)?;
        self.keep_descriptor(Owner::Handle(file.handle), descriptor);
        Ok(file)
    }

    fn find(&mut self, name: Path<'_>) -> Result<(File, u32), IoError> {
        let path = self.locate(name)?;
        // Its folder may have to be listed.
        self.make_room();
        let listed = (name != Path::BuiltIn).then(|| self.catalogue.look_up(&path));
        let Some(metadata) = listed.flatten().transpose()? else {
            return self.open(name).map(|file| (file, 0));
        };
        let closed = Owner::Closed(title(path.bytes()));
        let file = self.add_file(Source { path, start: 0 }, metadata.len)?;
        if let Some(refill) = self.refill_of(closed) {
            refill.owner = Owner::Handle(file.handle);
        } else if let Some((owner, _)) = self.descriptors.iter_mut().find(|it| it.0 == closed) {
            *owner = Owner::Handle(file.handle);
        }
        Ok((file, metadata.stamp))
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        let at = self.source(file)?.start.saturating_add(offset);
        let ahead = self.refill_of(Owner::Handle(file.handle)).map_or(&[][..], |it| it.ahead(at));
        let (early, rest) = into.split_at_mut(ahead.len().min(into.len()));
        early.copy_from_slice(&ahead[..early.len()]);
        if rest.is_empty() && !early.is_empty() {
            return Ok(());
        }
        let offset = offset + early.len() as u32;
        self.reading(file, offset, rest.len(), &mut |descriptor, at| descriptor.read(at, rest))
    }

    fn read_ahead(&mut self, file: File, bytes: Range<u32>) {
        let len = bytes.len().min(MAX_REFILL_LEN);
        if let Poll::Ready(Err(_)) = self.poll_lane(Lane::Refills, file, bytes.start, len) {
            self.refill = None;
        }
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

    fn decode_mp3(&mut self, frame: &[u8], into: &mut [[i16; 2]; MP3_FRAME_SAMPLES]) -> bool {
        self.codec.decode(frame, into)
    }

    fn decode_mp3_ahead(&mut self, before: usize, frame: &[u8]) -> bool {
        self.codec.queue(before, frame)
    }

    fn close(&mut self, file: File) {
        let (open, source) = (Owner::Handle(file.handle), self.files.get_mut(file.handle as usize));
        let Some(Source { path, .. }) = source.and_then(Option::take) else { return };
        let closed = Owner::Closed(title(path.bytes()));
        self.music.take_if(|background| background.owner == open);
        if let Some(refill) = self.refill_of(open) {
            refill.owner = closed;
        } else if let Some(descriptor) = self.take_descriptor(file.handle) {
            // It is the first to make way.
            self.descriptors.insert(0, (closed, descriptor)).ok();
        }
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        // The engine lists its folders as each level starts, and then finds them as they are now.
        self.catalogue.clear();
        self.end_refill_of(|owner| matches!(owner, Owner::Closed(_)));
        self.descriptors.retain(|(owner, _)| matches!(owner, Owner::Handle(_)));
        let path = self.locate(Path::Data(folder))?;
        Ok(self.opening(&mut || folder::list(&path, &mut |name, kind, _| visit(name, kind)))?)
    }

    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        self.write_through(path, mode, &mut |sink| sink(bytes))
    }

    fn write_pieces(
        &mut self,
        path: Path<'_>,
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        self.write_through(path, WriteMode::Replace, fill)
    }

    fn begin_replacing(
        &mut self,
        path: &[u8],
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        let file = self.locate_to_change(Path::Data(path))?;
        let (unfinished, replaced) = (file.with_ending(UNFINISHED)?, file.with_ending(REPLACED)?);
        let Some(job) = Job::new(path, fill) else { return self.replace(path, fill) };
        self.make_room();
        job.map(|job| self.writer.begin(job, Paths { file, unfinished, replaced }))
    }

    fn poll_replacing(
        &mut self,
        waits: bool,
        make_room: &mut dyn FnMut(&mut dyn Platform),
    ) -> Poll<Result<(), IoError>> {
        self.writer.poll_failure(waits).map(|failed| {
            let Some(job) = failed else { return Ok(()) };
            let attempt =
                |stick: &mut Self| stick.replace(&job.path, &mut |sink| sink(job.bytes()));
            match attempt(self) {
                Err(IoError::Full) => {
                    make_room(self);
                    attempt(self)
                }
                result => result,
            }
        })
    }

    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError> {
        let (from, to) = (self.locate_to_change(from)?, self.locate_to_change(to)?);
        Ok(power::staying_awake(|| folder::rename(&from, &to))?)
    }

    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError> {
        let path = self.locate_to_change(path)?;
        Ok(power::staying_awake(|| folder::remove(&path))?)
    }

    fn now_micros(&mut self) -> u64 {
        system::now_micros()
    }

    fn is_battery_low(&mut self) -> bool {
        power::is_battery_low()
    }

    fn network(&mut self) -> Option<&mut dyn Network> {
        Some(&mut self.radio)
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn batches(&self) -> temblor_engine::Batches {
        crate::vfpu::BATCHES
    }

    fn wait_for_ge(&mut self) {
        crate::display::wait_for_ge();
    }

    fn describe(&mut self, into: &mut dyn core::fmt::Write) -> core::fmt::Result {
        system::describe(into)
    }

    fn measure(
        &mut self,
        scratch: &mut [u8],
        into: &mut dyn core::fmt::Write,
    ) -> core::fmt::Result {
        crate::measure::all(self, scratch, into)
    }

    fn log(&mut self, text: &str) {
        log::print(text);
    }
}

/// Adds to a file that starts again once it is `max_len` long. Any thread can, with no [`Stick`].
pub(crate) fn add_to_log(path: &FullPath, max_len: u32, parts: &[&[u8]]) -> Result<(), IoError> {
    power::staying_awake(|| {
        let len = Descriptor::to_read(path).and_then(|mut file| file.measure());
        let is_full = len.is_ok_and(|len| len >= max_len);
        let mode = if is_full { WriteMode::Replace } else { WriteMode::Append };
        let mut file = Descriptor::to_write(path, mode)?;
        parts.iter().try_for_each(|part| file.write(part))?;
        Ok(file.close()?)
    })
}
