//! Has the engine's own loader read a level that is in memory.

use temblor_base::{EntryKind, File, IoError, Path, Platform, WriteMode};
use temblor_level::Level;
use temblor_resources::{Assets, Library};
use temblor_storage::Cause;

/// The one folder that there is, and the one file in it.
const FOLDER: &[u8] = b"game";
const NAME: &[u8] = b"level";

/// Shows `work` the checked tables of a BSP file.
pub(super) fn with_level<T>(file: &[u8], work: impl FnOnce(&Level<'_>) -> T) -> Result<T, Cause> {
    // The tables are under four times as long as their lumps, one of which is in memory beside them.
    let mut block =
        vec![0u128; (5 * file.len() + (1 << 20)).min(i32::MAX as usize) / size_of::<u128>()];
    let (mut library, mut platform) = (Box::new(Library::new()), OneFile(file));
    let mut assets = Assets::new(bytemuck::cast_slice_mut(&mut block), &mut library, &mut platform);
    assets.reset();
    let loaded = assets.mount_folder(FOLDER).and_then(|_| assets.register_model(NAME));
    loaded.and_then(|id| assets.load_model(id).map(drop)).map_err(|error| error.cause)?;
    Ok(work(&assets.level(0)))
}

struct OneFile<'a>(&'a [u8]);

impl Platform for OneFile<'_> {
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        let is_level = matches!(path, Path::Data(name) if name.ends_with(NAME));
        is_level.then_some(File { handle: 0, len: self.0.len() as u32 }).ok_or(IoError::NotFound)
    }

    fn read(&mut self, _: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        let bytes = self.0.get(offset as usize..offset as usize + into.len());
        bytes.map(|bytes| into.copy_from_slice(bytes)).ok_or(IoError::CutShort)
    }

    fn close(&mut self, _: File) {}

    fn list(&mut self, _: &[u8], _: &mut dyn FnMut(&[u8], EntryKind)) -> Result<(), IoError> {
        Ok(())
    }

    fn write(&mut self, _: Path<'_>, _: WriteMode, _: &[u8]) -> Result<(), IoError> {
        Err(IoError::NotFound)
    }

    fn rename(&mut self, _: Path<'_>, _: Path<'_>) -> Result<(), IoError> {
        Err(IoError::NotFound)
    }

    fn remove(&mut self, _: Path<'_>) -> Result<(), IoError> {
        Err(IoError::NotFound)
    }

    fn now_micros(&mut self) -> u64 {
        0
    }

    fn log(&mut self, _: &str) {}
}
