//! The search path: game folders, their PAKs and their loose files.

use core::ops::Range;
use core::task::Poll;

use temblor_base::{Digest, EntryKind, File, IoError, Name, Path, Span};
use temblor_formats::{FormatError, pak};

use crate::{Assets, Cause, Library, LoadError};

/// The most PAKs and folders on the search path.
const MAX_SEARCH_PLACES: usize = 24;

/// The folders in which a level looks for many files. Looking for a file that is not there takes the
/// Memory Stick milliseconds, so a game folder that lacks one of these is not asked for its files.
const BUSY_FOLDERS: [&[u8]; 4] = [b"gfx", b"music", b"progs", b"sound"];

pub(crate) type SearchPath = heapless::Vec<Place, MAX_SEARCH_PLACES>;

/// Somewhere to look for files. Later places on the path are searched first.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// With which of the [`BUSY_FOLDERS`] it has.
    Folder(Name, [bool; BUSY_FOLDERS.len()]),
    /// With its stamp, or 0.
    Pak(File, Span<pak::Entry>, u32),
}

impl Place {
    fn folder(&self) -> Option<Name> {
        if let Self::Folder(name, _) = self { Some(*name) } else { None }
    }
}

/// An open game file, loose or within a PAK. Give it back with [`Assets::close`].
#[derive(Debug)]
pub struct Source {
    pub(crate) file: File,
    pub(crate) start: u32,
    len: u32,
    pub(crate) loose: bool,
    /// A copy of it in the cache, which is read instead.
    held: Option<Span<u8>>,
    /// Which of the path's folders it is in, unless it is built in.
    pub(crate) folder: Option<usize>,
    /// Unless this is 0, it changes whenever the file does.
    pub(crate) stamp: u32,
}

impl Source {
    fn whole((file, stamp): (File, u32), folder: Option<usize>) -> Self {
        Self { loose: true, ..Self::part((file, stamp), 0, file.len, folder) }
    }

    fn part((file, stamp): (File, u32), start: u32, len: u32, folder: Option<usize>) -> Self {
        let own = Digest::new().words(&[stamp, file.len, start, len]).finish()[0];
        let stamp = if stamp == 0 { 0 } else { own };
        Self { file, start, len, loose: false, held: None, folder, stamp }
    }

    /// The same file, for as long as it is open and a copy of it stays where it is.
    pub(crate) fn held_at(&self, copy: Option<Span<u8>>) -> Self {
        Self { held: copy.filter(|copy| copy.len() == self.len as usize), ..*self }
    }

    /// Checks that it has some bytes, and says where its copy has them if there is one.
    pub(crate) fn held_part(&self, offset: u32, len: usize) -> Result<Option<Span<u8>>, Cause> {
        let end = FormatError::within("contents", offset, len as u32, self.len)?;
        Ok(self.held.map(|copy| copy.slice(offset as usize..end as usize)))
    }

    /// Whether it is a file of its own, and not in a PAK.
    pub fn is_loose(&self) -> bool {
        self.loose
    }

    /// The file's length in bytes.
    pub fn size(&self) -> u32 {
        self.len
    }
}

/// Whether a file is a map, or is drawn on one.
fn belongs_to_maps(name: &[u8]) -> bool {
    let is_like =
        |part: Option<&[u8]>, wanted: &[u8]| part.is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let is_wad = is_like(name.get(name.len().saturating_sub(4)..), b".wad")
        && !is_like(Some(name), b"gfx.wad");
    is_wad || is_like(name.get(..5), b"maps/") || is_like(name.get(..8), b"gfx/env/")
}

impl Library {
    /// Whether a place on the path may be asked for a file.
    fn offers(&self, place: usize, name: &[u8]) -> bool {
        self.borrowed >> place & 1 == 0 || belongs_to_maps(name)
    }
}

impl Assets<'_> {
    /// Puts a game folder in front of what is on the path: its highest PAK first, its loose files
    /// last. Says whether there is such a folder.
    pub fn mount_folder(&mut self, folder: &[u8]) -> Result<bool, LoadError> {
        let (mut numbers, mut has) = (0u128, [false; BUSY_FOLDERS.len()]);
        let listed = self.platform.list(folder, &mut |name, kind| {
            note_folder(&mut has, name);
            numbers |= pak_number(name)
                .filter(|_| kind == EntryKind::File)
                .map_or(0, |number| 1 << number);
        });
        let (Some(name), Ok(())) = (Name::new(folder), listed) else { return Ok(false) };
        self.add_place(Place::Folder(name, has)).map_err(|cause| cause.of(folder))?;
        for number in (0..100u8).filter(|number| numbers >> number & 1 != 0) {
            let digits = [b'0' + number / 10, b'0' + number % 10];
            let path = joined(&[folder, b"/pak", &digits[usize::from(number < 10)..], b".pak"]);
            self.mount_pak(Path::Data(&path)).map_err(|cause| cause.of(&path))?;
        }
        Ok(true)
    }

    /// As [`Assets::mount_folder`], for another engine's game: only its maps, their WADs and their
    /// skies are found.
    pub fn borrow_maps(&mut self, folder: &[u8]) -> Result<bool, LoadError> {
        let first = self.library.path.len();
        let mounted = self.mount_folder(folder);
        self.library.borrowed |= (1 << self.library.path.len()) - (1 << first);
        mounted
    }

    /// Puts the built-in game in front of what is on the path.
    pub fn mount_built_in(&mut self) -> Result<(), LoadError> {
        self.mount_pak(Path::BuiltIn).map_err(|cause| cause.of(b"The built-in game"))
    }

    /// Looks again at which folders there are, so that files added during play are found.
    pub(crate) fn survey_folders(&mut self) {
        for place in &mut self.library.path {
            if let Place::Folder(folder, has) = place {
                self.platform.list(folder.as_bytes(), &mut |name, _| note_folder(has, name)).ok();
            }
        }
    }

    /// One of the folders on the path, counting from the first that was mounted.
    pub(crate) fn folder(&self, index: usize) -> Option<Name> {
        self.library.path.iter().filter_map(Place::folder).nth(index)
    }

    /// Shows `visit` the whole name of each file in the folders' PAKs.
    pub fn list_packed(&self, visit: &mut dyn FnMut(&[u8])) {
        let places = self.library.path.iter().enumerate();
        for (at, place) in places.skip_while(|(_, place)| place.folder().is_none()) {
            if let Place::Pak(_, entries, _) = *place {
                let names = self.directory(entries).iter().map(pak::Entry::name);
                names.filter(|name| self.library.offers(at, name)).for_each(&mut *visit);
            }
        }
    }

    pub(crate) fn unmount_all(&mut self) {
        self.library.borrowed = 0;
        while let Some(place) = self.library.path.pop() {
            if let Place::Pak(file, ..) = place {
                self.platform.close(file);
            }
        }
    }

    fn mount_pak(&mut self, path: Path<'_>) -> Result<(), Cause> {
        let (file, stamp) = self.platform.find(path)?;
        let mounted = self
            .read_directory(file)
            .and_then(|entries| self.add_place(Place::Pak(file, entries, stamp)));
        mounted.inspect_err(|_| self.platform.close(file))
    }

    fn read_directory(&mut self, file: File) -> Result<Span<pak::Entry>, Cause> {
        let whole = Source::whole((file, 0), None);
        let header =
            pak::Header::parse(self.read_up_to(&whole, 0, &mut [0; pak::Header::SIZE])?, file.len)?;
        let entries = self.alloc::<pak::Entry>(header.entries, "a PAK's directory")?;
        self.read_span(&whole, header.directory, entries)?;
        self.region.get(entries).iter().try_for_each(|entry| entry.check(file.len))?;
        Ok(entries)
    }

    fn add_place(&mut self, place: Place) -> Result<(), Cause> {
        self.library
            .path
            .push(place)
            .map_err(|_| Cause::TableFull("PAKs and folders", MAX_SEARCH_PLACES))
    }

    /// Opens the first file on the path with a name, in any case.
    pub fn open(&mut self, name: &[u8]) -> Result<Source, LoadError> {
        self.open_among(0..self.library.path.len(), name)
    }

    /// Opens the earliest of `names` that is in the first place on the path to have any of them.
    pub fn open_any(&mut self, names: &[Name]) -> Result<Option<(Name, Source)>, LoadError> {
        for place in (0..self.library.path.len()).rev() {
            for name in names {
                match self.open_among(place..place + 1, name.as_bytes()) {
                    Err(error) if error.is_missing() => {}
                    opened => return opened.map(|source| Some((*name, source))),
                }
            }
        }
        Ok(None)
    }

    fn open_among(&mut self, places: Range<usize>, name: &[u8]) -> Result<Source, LoadError> {
        let busy = name.split(|&byte| byte == b'/').next().and_then(busy_folder);
        let path = &self.library.path;
        // A folder's PAKs follow it on the path.
        let folder_of =
            |at: usize| path[..=at].iter().filter_map(Place::folder).count().checked_sub(1);
        for at in places.rev().filter(|&at| self.library.offers(at, name)) {
            match path[at] {
                Place::Pak(file, entries, stamp) => {
                    if let Some(entry) = self.directory(entries).iter().find(|entry| entry.is(name))
                    {
                        return Ok(Source::part(
                            (file, stamp),
                            entry.offset,
                            entry.len,
                            folder_of(at),
                        ));
                    }
                }
                Place::Folder(folder, has)
                    if stays_inside(name) && busy.is_none_or(|index| has[index]) =>
                {
                    match self.platform.find(Path::Data(&joined(&[folder.as_bytes(), b"/", name])))
                    {
                        Ok(file) => return Ok(Source::whole(file, folder_of(at))),
                        Err(IoError::NotFound) => {}
                        Err(error) => return Err(Cause::Io(error).of(name)),
                    }
                }
                Place::Folder(..) => {}
            }
        }
        Err(Cause::Io(IoError::NotFound).of(name))
    }

    fn directory(&self, entries: Span<pak::Entry>) -> &[pak::Entry] {
        let is_below = entries.offset() < self.region.range().start;
        if is_below { self.below } else { self.region.view() }.get(entries)
    }

    /// Shows `visit` the name of each file in a folder such as `maps/`, or in the game's own if that
    /// is empty. They come in any order, and once for each place on the path that has them.
    pub fn list(&mut self, folder: &[u8], visit: &mut dyn FnMut(&[u8])) {
        for (at, place) in self.library.path.iter().enumerate() {
            match *place {
                _ if !self.library.offers(at, folder) => {}
                Place::Pak(_, entries, _) => {
                    for entry in self.directory(entries) {
                        if let Some((start, name)) = entry.name().split_at_checked(folder.len())
                            && start.eq_ignore_ascii_case(folder)
                            && !name.contains(&b'/')
                        {
                            visit(name);
                        }
                    }
                }
                Place::Folder(game, _) => {
                    let path = joined(&[game.as_bytes(), b"/", folder]);
                    let mut visit_file = |name: &[u8], kind| {
                        if kind == EntryKind::File {
                            visit(name);
                        }
                    };
                    // A game need not have the folder.
                    self.platform
                        .list(path.strip_suffix(b"/").unwrap_or(&path), &mut visit_file)
                        .ok();
                }
            }
        }
    }

    /// Closes a file from [`Assets::open`].
    pub fn close(&mut self, source: Source) {
        if source.loose {
            self.platform.close(source.file);
        }
    }

    /// Whether a file is on the path.
    pub fn exists(&mut self, name: &[u8]) -> bool {
        self.with_source(name, |_, _| Ok(())).is_ok()
    }

    /// Keeps a file open while `read` works, and names it in any error.
    pub fn with_source<T>(
        &mut self,
        name: &[u8],
        read: impl FnOnce(&mut Self, &Source) -> Result<T, Cause>,
    ) -> Result<T, LoadError> {
        let source = self.open(name)?;
        let result = read(self, &source);
        self.close(source);
        result.map_err(|cause| cause.of(name))
    }

    /// Holds all of a file in scratch memory while `read` works, as [`Assets::with_scratch`] does.
    pub fn with_file<T>(
        &mut self,
        name: &[u8],
        read: impl FnOnce(&mut Self, Span<u8>) -> Result<T, Cause>,
    ) -> Result<T, LoadError> {
        self.with_source(name, |assets, source| assets.with_part(source, 0, source.len, read))
    }

    /// Holds part of a file in scratch memory while `read` works.
    pub fn with_part<T>(
        &mut self,
        source: &Source,
        offset: u32,
        len: u32,
        read: impl FnOnce(&mut Self, Span<u8>) -> Result<T, Cause>,
    ) -> Result<T, Cause> {
        if let Some(bytes) = source.held_part(offset, len as usize)? {
            return read(self, bytes);
        }
        self.with_scratch(len as usize, |assets, bytes| {
            assets.read_span(source, offset, bytes)?;
            read(assets, bytes)
        })
    }

    /// Reads all of a file into the arena.
    pub fn load_file(&mut self, name: &[u8]) -> Result<Span<u8>, LoadError> {
        self.with_source(name, |assets, source| {
            let bytes = assets.alloc(source.len as usize, "the file")?;
            assets.read_span(source, 0, bytes).map(|()| bytes)
        })
    }

    /// Fills `into` from `offset` bytes into a file.
    pub fn read(&mut self, source: &Source, offset: u32, into: &mut [u8]) -> Result<(), Cause> {
        match source.held_part(offset, into.len())? {
            Some(bytes) => into.copy_from_slice(self.region.get(bytes)),
            None => self.platform.read(source.file, source.start + offset, into)?,
        }
        Ok(())
    }

    /// As [`Assets::read`], without waiting: see [`temblor_base::Platform::poll_read`].
    pub fn poll_read(
        &mut self,
        source: &Source,
        offset: u32,
        into: &mut [u8],
    ) -> Poll<Result<(), Cause>> {
        FormatError::within("contents", offset, into.len() as u32, source.len)?;
        self.platform.poll_read(source.file, source.start + offset, into).map_err(Cause::Io)
    }

    /// Fills as much of `into` as the file has from `offset` on.
    pub fn read_up_to<'b>(
        &mut self,
        source: &Source,
        offset: u32,
        into: &'b mut [u8],
    ) -> Result<&'b [u8], Cause> {
        let len = into.len().min(source.len.saturating_sub(offset) as usize);
        self.read(source, offset, &mut into[..len])?;
        Ok(&into[..len])
    }

    /// Fills a span of the block from `offset` bytes into a file.
    pub fn read_span<T: bytemuck::Pod>(
        &mut self,
        source: &Source,
        offset: u32,
        into: Span<T>,
    ) -> Result<(), Cause> {
        let into = self.region.get_mut(into.cast::<u8>());
        FormatError::within("contents", offset, into.len() as u32, source.len)?;
        Ok(self.platform.read(source.file, source.start + offset, into)?)
    }
}

/// Whether a name that came from a mod, a demo or the console leads only downwards from a folder.
pub fn stays_inside(name: &[u8]) -> bool {
    name.len() <= Name::CAPACITY && temblor_base::paths::leads_down(name)
}

/// A path of at most two [`Name`]s and a separator.
pub(crate) fn joined(parts: &[&[u8]]) -> heapless::Vec<u8, { 2 * Name::CAPACITY + 1 }> {
    parts.iter().copied().flatten().copied().collect()
}

fn busy_folder(name: &[u8]) -> Option<usize> {
    BUSY_FOLDERS.iter().position(|known| name.eq_ignore_ascii_case(known))
}

fn note_folder(has: &mut [bool], name: &[u8]) {
    if let Some(index) = busy_folder(name) {
        has[index] = true;
    }
}

/// The N of `pakN.pak`, below 100.
fn pak_number(name: &[u8]) -> Option<u8> {
    let (prefix, rest) = name.split_at_checked(3)?;
    let (digits, suffix) = rest.split_last_chunk::<4>()?;
    if !prefix.eq_ignore_ascii_case(b"pak") || !suffix.eq_ignore_ascii_case(b".pak") {
        return None;
    }
    match *digits {
        [units @ b'0'..=b'9'] => Some(units - b'0'),
        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => Some((tens - b'0') * 10 + units - b'0'),
        _ => None,
    }
}
