//! Finding files on the search path.

use core::ops::Range;

use temblor_base::{EntryKind, IoError, Name, Path, Platform, View};
use temblor_formats::pak;

use crate::search_path::{Directory, Place, busy_folder, joined};
use crate::{Cause, LoadError, SearchPath, Source, stays_inside};

/// The search path, with all that it takes to look along it.
pub struct Files<'a> {
    /// The path.
    pub path: &'a SearchPath,
    /// The part of the block that has its PAKs' directories.
    pub directories: View<'a>,
    /// Where loose files are.
    pub platform: &'a mut dyn Platform,
}

impl Files<'_> {
    /// Opens the first file on the path with a name, in any case.
    pub fn open(&mut self, name: &[u8]) -> Result<Source, LoadError> {
        self.open_among(0..self.path.places.len(), name)
    }

    /// As [`Files::open`], but a file that the engine has written to the game's folder comes before any PAK's.
    pub fn open_written(&mut self, name: &[u8]) -> Result<Source, LoadError> {
        let own = self.path.places.iter().rposition(|place| place.folder().is_some()).unwrap_or(0);
        let places = own..self.path.places.len().min(own + 1);
        self.open_among(places, name).or_else(|_| self.open(name))
    }

    /// Opens the earliest of `names` that is in the first place on the path to have any of them.
    pub fn open_any(&mut self, names: &[Name]) -> Result<Option<(Name, Source)>, LoadError> {
        for place in (0..self.path.places.len()).rev() {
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
        let path = &self.path.places;
        // A folder's PAKs follow it on the path.
        let folder_of =
            |at: usize| path[..=at].iter().filter_map(Place::folder).count().checked_sub(1);
        for at in places.rev().filter(|&at| self.path.offers(at, name)) {
            match path[at] {
                Place::Pak(file, directory, stamp) => {
                    if let Some(entry) = directory.find(self.directories, name) {
                        return Ok(Source::packed(
                            file,
                            stamp,
                            [entry.offset, entry.len],
                            folder_of(at),
                        ));
                    }
                }
                Place::Folder(folder, has)
                    if stays_inside(name) && busy.is_none_or(|index| has[index]) =>
                {
                    match self.platform.find(Path::Data(&joined(&[folder.as_bytes(), b"/", name])))
                    {
                        Ok((file, stamp)) => return Ok(Source::loose(file, stamp, folder_of(at))),
                        Err(IoError::NotFound) => {}
                        Err(error) => return Err(Cause::Io(error).of(name)),
                    }
                }
                Place::Folder(..) => {}
            }
        }
        Err(Cause::Io(IoError::NotFound).of(name))
    }

    /// Shows `visit` the name of each file in a folder such as `maps/`, or in the game's own if that
    /// is empty. They come in any order, and once for each place on the path that has them.
    pub fn list(&mut self, folder: &[u8], visit: &mut dyn FnMut(&[u8])) {
        for (at, place) in self.path.places.iter().enumerate() {
            match *place {
                _ if !self.path.offers(at, folder) => {}
                Place::Pak(_, Directory { entries, .. }, _) => {
                    for entry in self.directories.get(entries) {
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

    /// Shows `visit` the whole name of each file in the folders' PAKs.
    pub fn list_packed(&self, visit: &mut dyn FnMut(&[u8])) {
        let places = self.path.places.iter().enumerate();
        for (at, place) in places.skip_while(|(_, place)| place.folder().is_none()) {
            if let Place::Pak(_, Directory { entries, .. }, _) = *place {
                let names = self.directories.get(entries).iter().map(pak::Entry::name);
                names.filter(|name| self.path.offers(at, name)).for_each(&mut *visit);
            }
        }
    }

    /// Whether a file is on the path.
    pub fn exists(&mut self, name: &[u8]) -> bool {
        self.open(name).map(|source| source.close(self.platform)).is_ok()
    }
}
