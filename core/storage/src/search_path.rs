//! The search path: game folders, and the PAKs in them.

use temblor_base::{Arena, EntryKind, File, Name, Path, Platform, Region, Span, View};
use temblor_formats::pak;

use crate::{Cause, LoadError, Source};

/// The most PAKs and folders on the search path.
const MAX_SEARCH_PLACES: usize = 24;

/// The folders in which a level looks for many files. Looking for a file that is not there takes the
/// Memory Stick milliseconds, so a game folder that lacks one of these is not asked for its files.
const BUSY_FOLDERS: [&[u8]; 4] = [b"gfx", b"music", b"progs", b"sound"];

/// Somewhere to look for files. Later places on the path are searched first.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// With which of the [`BUSY_FOLDERS`] it has.
    Folder(Name, [bool; BUSY_FOLDERS.len()]),
    /// With its stamp, or 0.
    Pak(File, Directory, u32),
}

/// A PAK's entries, and a byte of each one's name's digest. Those fit in the CPU's cache.
#[derive(Clone, Copy)]
pub(crate) struct Directory {
    pub(crate) entries: Span<pak::Entry>,
    tags: Span<u8>,
}

impl Directory {
    /// The first entry with a name, in any case.
    pub(crate) fn find<'a>(&self, block: View<'a>, name: &[u8]) -> Option<&'a pak::Entry> {
        let (wanted, mut all) =
            (tag(name), block.get(self.tags).iter().zip(block.get(self.entries)));
        all.find(|&(&tag, entry)| tag == wanted && entry.is(name)).map(|(_, entry)| entry)
    }
}

fn tag(name: &[u8]) -> u8 {
    name.iter().fold(0, |tag: u8, letter| tag.rotate_left(3).wrapping_add(letter & 0x1f))
}

impl Place {
    pub(crate) fn folder(&self) -> Option<Name> {
        if let Self::Folder(name, _) = self { Some(*name) } else { None }
    }
}

/// The places in which a game's files are looked for.
pub struct SearchPath {
    pub(crate) places: heapless::Vec<Place, MAX_SEARCH_PLACES>,
    /// A bit for each place that only lends its maps.
    borrowed: u32,
}

impl SearchPath {
    /// A path with nothing on it.
    #[expect(clippy::new_without_default, reason = "it is only ever made as a constant")]
    pub const fn new() -> Self {
        Self { places: heapless::Vec::new(), borrowed: 0 }
    }

    /// Puts a game folder in front of what is on the path: its highest PAK first, its loose files
    /// last. Says whether there is such a folder. The PAKs' directories go into `arena`.
    ///
    /// With `maps_only`, as for another engine's game, only its maps, their WADs and their skies are
    /// found.
    pub fn mount_folder(
        &mut self,
        folder: &[u8],
        maps_only: bool,
        arena: &mut Arena,
        block: &mut Region<'_>,
        platform: &mut dyn Platform,
    ) -> Result<bool, LoadError> {
        let (mut numbers, mut has) = (0u128, [false; BUSY_FOLDERS.len()]);
        let listed = platform.list(folder, &mut |name, kind| {
            note_folder(&mut has, name);
            numbers |= pak_number(name)
                .filter(|_| kind == EntryKind::File)
                .map_or(0, |number| 1 << number);
        });
        let (Some(name), Ok(())) = (Name::new(folder), listed) else { return Ok(false) };
        // Places that are added are borrowed, or not, until the next folder says otherwise.
        let later = u32::MAX << self.places.len();
        self.borrowed = if maps_only { self.borrowed | later } else { self.borrowed & !later };
        self.add_place(Place::Folder(name, has)).map_err(|cause| cause.of(folder))?;
        for number in (0..100u8).filter(|number| numbers >> number & 1 != 0) {
            let digits = [b'0' + number / 10, b'0' + number % 10];
            let path = joined(&[folder, b"/pak", &digits[usize::from(number < 10)..], b".pak"]);
            self.mount_pak(Path::Data(&path), arena, block, platform)
                .map_err(|cause| cause.of(&path))?;
        }
        Ok(true)
    }

    /// Puts the built-in game in front of what is on the path.
    pub fn mount_built_in(
        &mut self,
        arena: &mut Arena,
        block: &mut Region<'_>,
        platform: &mut dyn Platform,
    ) -> Result<(), LoadError> {
        self.borrowed &= !(u32::MAX << self.places.len());
        self.mount_pak(Path::BuiltIn, arena, block, platform)
            .map_err(|cause| cause.of(b"The built-in game"))
    }

    /// Looks again at which folders there are, so that files added during play are found.
    pub fn survey_folders(&mut self, platform: &mut dyn Platform) {
        for place in &mut self.places {
            if let Place::Folder(folder, has) = place {
                platform.list(folder.as_bytes(), &mut |name, _| note_folder(has, name)).ok();
            }
        }
    }

    /// The folders on the path, from the first that was mounted.
    pub fn folders(&self) -> impl Iterator<Item = Name> {
        self.places.iter().filter_map(Place::folder)
    }

    /// Takes everything off the path.
    pub fn unmount_all(&mut self, platform: &mut dyn Platform) {
        while let Some(place) = self.places.pop() {
            if let Place::Pak(file, ..) = place {
                platform.close(file);
            }
        }
    }

    /// Whether a place on the path may be asked for a file.
    pub(crate) fn offers(&self, place: usize, name: &[u8]) -> bool {
        self.borrowed >> place & 1 == 0 || belongs_to_maps(name)
    }

    fn mount_pak(
        &mut self,
        path: Path<'_>,
        arena: &mut Arena,
        block: &mut Region<'_>,
        platform: &mut dyn Platform,
    ) -> Result<(), Cause> {
        let (file, stamp) = platform.find(path)?;
        let mounted = read_directory(file, arena, block, platform)
            .and_then(|directory| self.add_place(Place::Pak(file, directory, stamp)));
        mounted.inspect_err(|_| platform.close(file))
    }

    fn add_place(&mut self, place: Place) -> Result<(), Cause> {
        self.places.push(place).map_err(|_| Cause::TableFull("PAKs and folders", MAX_SEARCH_PLACES))
    }
}

fn read_directory(
    file: File,
    arena: &mut Arena,
    block: &mut Region<'_>,
    platform: &mut dyn Platform,
) -> Result<Directory, Cause> {
    let (whole, mut header) = (Source::loose(file, 0, None), [0; pak::Header::SIZE]);
    let header = &mut header[..pak::Header::SIZE.min(file.len as usize)];
    whole.read(platform, 0, header)?;
    let header = pak::Header::parse(header, file.len)?;
    let entries = arena.alloc::<pak::Entry>(header.entries, "a PAK's directory")?;
    whole.read(platform, header.directory, block.get_mut(entries.cast()))?;
    block.get(entries).iter().try_for_each(|entry| entry.check(file.len))?;
    let tags = arena.alloc(entries.len(), "a PAK's directory")?;
    let (names, into) = block.pair(entries, tags);
    into.iter_mut().zip(names).for_each(|(to, entry)| *to = tag(entry.name()));
    Ok(Directory { entries, tags })
}

/// Whether a file is a map, or is drawn on one.
fn belongs_to_maps(name: &[u8]) -> bool {
    let is_like =
        |part: Option<&[u8]>, wanted: &[u8]| part.is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let is_wad = is_like(name.get(name.len().saturating_sub(4)..), b".wad")
        && !is_like(Some(name), b"gfx.wad");
    is_wad || is_like(name.get(..5), b"maps/") || is_like(name.get(..8), b"gfx/env/")
}

/// Whether a name that came from a mod, a demo or the console leads only downwards from a folder.
pub fn stays_inside(name: &[u8]) -> bool {
    name.len() <= Name::CAPACITY && temblor_base::paths::leads_down(name)
}

/// A path of at most two [`Name`]s and a separator.
pub(crate) fn joined(parts: &[&[u8]]) -> heapless::Vec<u8, { 2 * Name::CAPACITY + 1 }> {
    parts.iter().copied().flatten().copied().collect()
}

pub(crate) fn busy_folder(name: &[u8]) -> Option<usize> {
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
