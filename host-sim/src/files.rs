//! The engine's platform on the desktop, which is mostly its files.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path as HostPath, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use temblor_base::Sink;
use temblor_base::paths::{REPLACED, UNFINISHED, sibling};
use temblor_engine::{
    EntryKind, File, IoError, Network, Options, Path, Platform, TrackError, WriteMode, leads_down,
};
use temblor_host::Track;

use crate::names::{Spellings, from_text, in_any_case};
use crate::network::Sockets;
use crate::new_file::NewFile;

/// The built-in game, which is only made if it is played.
static BUILT_IN: LazyLock<Vec<u8>> = LazyLock::new(temblor_assets::pak);

/// The empty file in the base directory by which programs take turns.
const LOCK: &str = ".temblor.lock";

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// A [`Platform`] on the file system. As on a Memory Stick, the game's file names ignore case.
pub struct Desktop {
    base: PathBuf,
    open: Vec<Option<Box<dyn Source>>>,
    started: Instant,
    spellings: Option<Spellings>,
    /// [`LOCK`], while it is held.
    lock: Option<fs::File>,
    sockets: Sockets,
    track: Option<Track>,
}

impl Desktop {
    /// A platform whose games are in the folder `base`.
    pub fn new(base: impl Into<PathBuf>) -> Self {
        Self {
            base: base.into(),
            open: Vec::new(),
            started: Instant::now(),
            spellings: None,
            lock: None,
            sockets: Sockets::default(),
            track: None,
        }
    }

    /// One that uses the network as a command line asks.
    pub(crate) fn for_play(base: impl Into<PathBuf>, options: &Options<'_>) -> Self {
        Self { sockets: Sockets::new(options), ..Self::new(base) }
    }

    /// One for a tool, which looks for thousands of files while nothing else adds any. It reads each
    /// folder only once to learn how that spells its names.
    pub(crate) fn for_tool(base: impl Into<PathBuf>) -> Self {
        Self { spellings: Some(Spellings::default()), ..Self::new(base) }
    }

    /// A path in the base directory, with each part that exists spelt as it is on the disk.
    pub(crate) fn spelt(&mut self, name: &[u8]) -> Result<PathBuf, IoError> {
        // Names come from maps and mods, which may not reach out of the base directory.
        if !name.is_empty() && !leads_down(name) {
            return Err(IoError::Denied);
        }
        let mut path = self.base.clone();
        for part in name.split(|&byte| byte == b'/').filter(|it| !it.is_empty()).map(from_text) {
            let exact = path.join(&part);
            path = match &mut self.spellings {
                _ if exact.exists() => exact,
                Some(spellings) => spellings.find(&path, &part).unwrap_or(exact),
                None => in_any_case(&path, &part).unwrap_or(exact),
            };
        }
        Ok(path)
    }

    fn locate(&mut self, path: Path<'_>) -> Result<PathBuf, IoError> {
        match path {
            Path::Data(name) => self.spelt(name),
            Path::Argument(name) => Ok(from_text(name).into()),
            Path::BuiltIn => Err(IoError::Denied),
        }
    }

    /// A game's folder that is marked read-only is left alone, even by a user who could override that.
    fn locate_to_change(&mut self, name: Path<'_>) -> Result<PathBuf, IoError> {
        let path = self.locate(name)?;
        // A game's folder may be a link, but a link that came with a mod could lead anywhere.
        let is_in_a_game =
            |path: &&HostPath| path.strip_prefix(&self.base).is_ok_and(|it| it.iter().count() > 1);
        let is_linked = path.ancestors().take_while(is_in_a_game).any(HostPath::is_symlink);
        let folder = path.ancestors().skip(1).find_map(|folder| fs::metadata(folder).ok());
        // On Windows the mark means something else for a folder.
        let is_locked = cfg!(unix) && folder.is_some_and(|it| it.permissions().readonly());
        let is_barred = (is_locked || is_linked) && matches!(name, Path::Data(_));
        if name.may_change() && !is_barred { Ok(path) } else { Err(IoError::Denied) }
    }
}

fn translate(error: io::Error) -> IoError {
    use io::ErrorKind as Kind;
    match error.kind() {
        Kind::NotFound | Kind::NotADirectory | Kind::InvalidFilename => IoError::NotFound,
        Kind::UnexpectedEof => IoError::CutShort,
        Kind::PermissionDenied | Kind::ReadOnlyFilesystem => IoError::Denied,
        Kind::StorageFull | Kind::QuotaExceeded => IoError::Full,
        _ => IoError::Failed,
    }
}

impl Platform for Desktop {
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        let (source, len): (Box<dyn Source>, u64) = if path == Path::BuiltIn {
            (Box::new(io::Cursor::new(&BUILT_IN[..])), BUILT_IN.len() as u64)
        } else {
            let path = self.locate(path)?;
            let metadata = fs::metadata(&path).map_err(translate)?;
            if !metadata.is_file() {
                return Err(IoError::NotFound);
            }
            (Box::new(fs::File::open(path).map_err(translate)?), metadata.len())
        };
        let len = len.try_into().map_err(|_| IoError::Failed)?;
        let handle = self.open.iter().position(Option::is_none).unwrap_or_else(|| {
            self.open.push(None);
            self.open.len() - 1
        });
        self.open[handle] = Some(source);
        Ok(File { handle: handle as u32, len })
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        let source = self.open.get_mut(file.handle as usize).and_then(Option::as_mut);
        let source = source.ok_or(IoError::Failed)?;
        source.seek(SeekFrom::Start(offset.into())).map_err(translate)?;
        source.read_exact(into).map_err(translate)
    }

    fn open_track(&mut self, file: File, bytes: Range<u32>) -> Result<u32, TrackError> {
        Track::read(self, file, bytes).map(|track| self.track.insert(track).rate)
    }

    fn decode_track(&mut self, into: &mut [[i16; 2]]) -> Result<usize, TrackError> {
        self.track.as_mut().map_or(Ok(0), |track| track.decode(into))
    }

    fn close(&mut self, file: File) {
        if let Some(slot) = self.open.get_mut(file.handle as usize) {
            *slot = None;
        }
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        for entry in fs::read_dir(self.spelt(folder)?).map_err(translate)? {
            let entry = entry.map_err(translate)?;
            let kind = if entry.path().is_dir() { EntryKind::Folder } else { EntryKind::File };
            visit(entry.file_name().as_encoded_bytes(), kind);
        }
        Ok(())
    }

    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        let path = self.locate_to_change(path)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(translate)?;
        }
        let appends = mode == WriteMode::Append;
        let mut options = fs::File::options();
        options.create(true).write(true).append(appends).truncate(!appends);
        options.open(path).and_then(|mut file| file.write_all(bytes)).map_err(translate)
    }

    fn write_pieces(
        &mut self,
        path: Path<'_>,
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        let path = self.locate_to_change(path)?;
        // The command line may name a pipe, or a link such as `/dev/stdout`.
        if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
            let mut file = fs::File::create(path).map_err(translate)?;
            return fill(&mut |bytes| file.write_all(bytes).map_err(translate));
        }
        let mut file = NewFile::create(&path).map_err(translate)?;
        fill(&mut |bytes| file.contents().write_all(bytes).map_err(translate))?;
        file.persist_synced().map_err(translate)
    }

    fn replace(
        &mut self,
        path: &[u8],
        fill: &mut dyn FnMut(Sink<'_>) -> Result<(), IoError>,
    ) -> Result<(), IoError> {
        self.write_pieces(Path::Data(path), fill)?;
        // A PSP may have left these, and the engine would take a backup for the file once that had gone.
        for leftover in [REPLACED, UNFINISHED].iter().flat_map(|ending| sibling(path, ending)) {
            self.remove(Path::Data(&leftover)).ok();
        }
        Ok(())
    }

    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError> {
        let (from, to) = (self.locate_to_change(from)?, self.locate_to_change(to)?);
        // The contents must reach the disk before the name does.
        fs::File::options().append(true).open(&from).and_then(|file| file.sync_all()).ok();
        fs::rename(from, to).map_err(translate)
    }

    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError> {
        fs::remove_file(self.locate_to_change(path)?).map_err(translate)
    }

    /// A folder in which that fails has no file that could be replaced, or no locks.
    fn lock(&mut self) {
        let file = fs::create_dir_all(&self.base).and_then(|()| {
            fs::File::options().create(true).append(true).read(true).open(self.base.join(LOCK))
        });
        self.lock = file.and_then(|file| file.lock().map(|()| file)).ok();
    }

    fn unlock(&mut self) {
        // Closing alone would leave it to a child process that was being started just then.
        self.lock.take().inspect(|file| _ = file.unlock());
    }

    fn now_micros(&mut self) -> u64 {
        self.started.elapsed().as_micros() as u64
    }

    fn network(&mut self) -> Option<&mut dyn Network> {
        Some(&mut self.sockets)
    }

    fn describe(&mut self, into: &mut dyn std::fmt::Write) -> std::fmt::Result {
        use std::env::consts::{ARCH, OS};
        writeln!(into, "machine: a computer, {OS} on {ARCH}")
    }

    fn log(&mut self, text: &str) {
        // The game goes on if nobody is reading.
        let _ = io::stdout().write_all(text.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with_a_pak() -> (tempfile::TempDir, Desktop) {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("ID1")).unwrap();
        fs::write(folder.path().join("ID1/Pak0.PAK"), "PACK").unwrap();
        let desktop = Desktop::new(folder.path());
        (folder, desktop)
    }

    #[test]
    fn every_part_of_a_name_ignores_case() {
        let (_folder, mut desktop) = folder_with_a_pak();
        let file = desktop.open(Path::Data(b"id1/pak0.pak")).unwrap();
        let mut bytes = [0; 3];
        assert_eq!((file.len, desktop.read(file, 1, &mut bytes), &bytes), (4, Ok(()), b"ACK"));
        assert_eq!(desktop.read(file, 2, &mut bytes), Err(IoError::CutShort));
        assert_eq!(desktop.open(Path::Data(b"id1")), Err(IoError::NotFound));
    }

    #[test]
    fn a_new_file_goes_into_the_folder_that_exists() {
        let (folder, mut desktop) = folder_with_a_pak();
        let path = Path::Data(b"id1/logs/a.log");
        desktop.write(path, WriteMode::Replace, b"long").unwrap();
        desktop.write(path, WriteMode::Replace, b"a").unwrap();
        desktop.write(path, WriteMode::Append, b"b").unwrap();
        assert_eq!(fs::read(folder.path().join("ID1/logs/a.log")).unwrap(), b"ab");
    }

    #[test]
    fn a_pak_cannot_be_written_renamed_or_removed() {
        let (_folder, mut desktop) = folder_with_a_pak();
        let [pak, save] = [&b"id1/pak0.pak"[..], b"id1/a.sav"].map(Path::Data);
        desktop.write(save, WriteMode::Replace, b"a").unwrap();
        let outcomes = [
            desktop.write(pak, WriteMode::Append, b"a"),
            desktop.rename(pak, save),
            desktop.rename(save, pak),
            desktop.remove(pak),
        ];
        assert_eq!(outcomes, [Err(IoError::Denied); 4]);
    }

    #[cfg(unix)]
    #[test]
    fn nothing_is_written_through_a_link_in_a_game() {
        let (folder, mut desktop) = folder_with_a_pak();
        for (target, link) in [("Pak0.PAK", "ID1/a.dem"), ("..", "ID1/up"), ("ID1", "mod")] {
            std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
        }
        let mut write = |name: &str| {
            desktop.write(Path::Data(name.as_bytes()), WriteMode::Replace, b"a").is_ok()
        };
        assert_eq!(
            ["id1/a.dem", "id1/up/a.dem", "mod/b.dem"].map(&mut write),
            [false, false, true]
        );
    }

    fn names_in_id1(folder: &tempfile::TempDir) -> Vec<std::ffi::OsString> {
        let entries = fs::read_dir(folder.path().join("ID1")).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
        names.sort();
        names
    }

    #[test]
    fn a_save_that_another_program_writes_meanwhile_is_whole_and_then_so_is_the_first() {
        let (folder, mut first) = folder_with_a_pak();
        let read = || fs::read(folder.path().join("ID1/s0.sav")).unwrap();
        let outcome = first.replace(b"id1/s0.sav", &mut |sink| {
            sink(b"the first ")?;
            Desktop::new(folder.path()).replace(b"id1/s0.sav", &mut |sink| sink(b"the second"))?;
            assert_eq!(read(), b"the second");
            sink(b"program's")
        });
        assert_eq!((outcome, read()), (Ok(()), b"the first program's".to_vec()));
        assert_eq!(names_in_id1(&folder), ["Pak0.PAK", "s0.sav"]);
    }

    #[test]
    fn a_write_that_fails_leaves_what_was_there_and_one_that_works_leaves_no_backup() {
        let (folder, mut desktop) = folder_with_a_pak();
        fs::write(folder.path().join("ID1/s0.sav.replaced"), "old").unwrap();
        let fail = &mut |sink: Sink<'_>| sink(b"half").and(Err(IoError::Full));
        assert_eq!(desktop.replace(b"id1/s0.sav", fail), Err(IoError::Full));
        assert_eq!(desktop.write_pieces(Path::Data(b"id1/a.png"), fail), Err(IoError::Full));
        assert_eq!(names_in_id1(&folder), ["Pak0.PAK", "s0.sav.replaced"]);
        desktop.replace(b"id1/s0.sav", &mut |sink| sink(b"new")).unwrap();
        assert_eq!(names_in_id1(&folder), ["Pak0.PAK", "s0.sav"]);
    }

    #[test]
    fn a_name_stays_in_the_base_directory() {
        let (folder, _) = folder_with_a_pak();
        let mut inner = Desktop::new(folder.path().join("ID1"));
        assert_eq!(inner.open(Path::Data(b"../ID1/Pak0.PAK")), Err(IoError::Denied));
    }
}
