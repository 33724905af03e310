//! A PAK on the disk.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use bytemuck::Zeroable;
use temblor_formats::pak::{Entry, Header};

/// A PAK whose files all lie within it.
pub(crate) struct Archive {
    file: File,
    pub(crate) entries: Vec<Entry>,
}

impl Archive {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        let unreadable = || format!("{name} cannot be read");
        let (mut file, mut start) = (File::open(path).with_context(unreadable)?, Vec::new());
        (&file).take(Header::SIZE as u64).read_to_end(&mut start).with_context(unreadable)?;
        let len = file.metadata().with_context(unreadable)?.len().try_into().unwrap_or(u32::MAX);
        let header = Header::parse(&start, len).map_err(|error| anyhow!("{name} {error}."))?;
        let mut entries = vec![Entry::zeroed(); header.entries];
        file.seek(SeekFrom::Start(header.directory.into()))
            .and_then(|_| file.read_exact(bytemuck::cast_slice_mut(&mut entries)))
            .with_context(unreadable)?;
        entries
            .iter()
            .try_for_each(|entry| entry.check(len))
            .map_err(|error| anyhow!("{name} {error}."))?;
        Ok(Self { file, entries })
    }

    pub(crate) fn read(&self, entry: &Entry) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (&self.file, vec![0; entry.len as usize]);
        file.seek(SeekFrom::Start(entry.offset.into()))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }
}
