//! Files into the block, and out of it.

use core::task::Poll;

use temblor_base::{Arena, IoError, Name, Span, View};
use temblor_storage::{Cause, Destination, Files, LoadError, Output, Source, replace_once};

use crate::{Assets, Library};

impl Assets<'_> {
    /// The search path, to look along.
    pub fn files(&mut self) -> Files<'_> {
        let directories =
            if self.region.range().start > 0 { self.below } else { self.region.view() };
        Files { path: &self.library.path, directories, platform: self.platform }
    }

    /// Puts a game folder on the search path, and says whether there is one: see
    /// [`SearchPath::mount_folder`](temblor_storage::SearchPath::mount_folder).
    pub fn mount_folder(&mut self, folder: &[u8]) -> Result<bool, LoadError> {
        mount(self, Some(folder), false)
    }

    /// As [`Assets::mount_folder`], for another engine's game of which only the maps are wanted.
    pub fn borrow_maps(&mut self, folder: &[u8]) -> Result<bool, LoadError> {
        mount(self, Some(folder), true)
    }

    /// Puts the built-in game on the search path.
    pub fn mount_built_in(&mut self) -> Result<(), LoadError> {
        mount(self, None, false).map(drop)
    }

    /// Keeps a file open while `read` works, and names it in any error.
    pub fn with_source<T>(
        &mut self,
        name: &[u8],
        read: impl FnOnce(&mut Self, &Source) -> Result<T, Cause>,
    ) -> Result<T, LoadError> {
        let source = self.files().open(name)?;
        let result = read(self, &source);
        source.close(self.platform);
        result.map_err(|cause| cause.of(name))
    }

    /// Holds all of a file in scratch memory while `read` works, as [`Assets::with_scratch`] does.
    pub fn with_file<T>(
        &mut self,
        name: &[u8],
        read: impl FnOnce(&mut Self, Span<u8>) -> Result<T, Cause>,
    ) -> Result<T, LoadError> {
        self.with_source(name, |assets, source| assets.with_part(source, 0, source.size(), read))
    }

    /// Holds part of a file in scratch memory while `read` works.
    pub fn with_part<T>(
        &mut self,
        source: &Source,
        offset: u32,
        len: u32,
        read: impl FnOnce(&mut Self, Span<u8>) -> Result<T, Cause>,
    ) -> Result<T, Cause> {
        if let Some(bytes) = source.copied_part(offset, len as usize)? {
            return read(self, bytes);
        }
        self.with_scratch(len as usize, |assets, bytes| {
            assets.read_span(source, offset, bytes)?;
            read(assets, bytes)
        })
    }

    /// Notes which file a load reads next, and the offset and length of what it wants first.
    pub fn expect_file(&mut self, name: Name, part: [u32; 2]) {
        self.library.next_file = Some((name, part));
    }

    /// Sends for that, when the present file has been read and is about to be cooked.
    pub fn read_next_file_ahead(&mut self) {
        if let Some((name, [offset, len])) = self.library.next_file.take()
            && self.is_loading()
            && self.platform.is_slow()
            && let Ok(source) = self.files().open(name.as_bytes())
        {
            source.read_ahead(self.platform, offset, len);
            source.close(self.platform);
        }
    }

    /// Reads all of a file into the arena.
    pub fn load_file(&mut self, name: &[u8]) -> Result<Span<u8>, LoadError> {
        self.with_source(name, |assets, source| {
            let bytes = assets.alloc_to_fill(source.size() as usize, "the file")?;
            assets.read_span(source, 0, bytes).map(|()| bytes)
        })
    }

    /// Fills `into` from `offset` bytes into a file.
    pub fn read(&mut self, source: &Source, offset: u32, into: &mut [u8]) -> Result<(), Cause> {
        match source.copied_part(offset, into.len())? {
            Some(bytes) => into.copy_from_slice(self.region.get(bytes)),
            None => source.read(self.platform, offset, into)?,
        }
        Ok(())
    }

    /// Fills as much of `into` as the file has from `offset` on.
    pub fn read_up_to<'b>(
        &mut self,
        source: &Source,
        offset: u32,
        into: &'b mut [u8],
    ) -> Result<&'b [u8], Cause> {
        let len = into.len().min(source.size().saturating_sub(offset) as usize);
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
        source.read(self.platform, offset, self.region.get_mut(into.cast()))
    }

    /// As [`temblor_storage::replace_file`]. If the storage is full, every game's cooked files give way, and `fill` is
    /// called again.
    pub fn replace_file(
        &mut self,
        file: Destination<'_>,
        mut fill: impl FnMut(&mut Output<'_>),
    ) -> Result<(), IoError> {
        self.replace_from_block(file, |_, output| fill(output))
    }

    /// As [`Assets::replace_file`], for contents that are in the block.
    pub fn replace_from_block(
        &mut self,
        file: Destination<'_>,
        mut fill: impl FnMut(View<'_>, &mut Output<'_>),
    ) -> Result<(), IoError> {
        let mut attempt = |assets: &mut Self, file| {
            let block = assets.region.view();
            replace_once(assets.platform, file, &mut |output| fill(block, output))
        };
        let at_once = Destination { may_lag: false, ..file };
        let result = match attempt(self, file) {
            Err(IoError::TooLong) if file.may_lag => attempt(self, at_once),
            result => result,
        };
        if result != Err(IoError::Full) {
            return result;
        }
        self.library.cooked.remove_all(self.platform);
        attempt(self, at_once)
    }

    /// As [`Platform::poll_replacing`](temblor_base::Platform::poll_replacing). The cooked files give way here too.
    pub fn poll_replacing(&mut self, waits: bool) -> Poll<Result<(), IoError>> {
        self.platform
            .poll_replacing(waits, &mut |platform| self.library.cooked.remove_all(platform))
    }
}

fn mount(
    assets: &mut Assets<'_>,
    folder: Option<&[u8]>,
    maps_only: bool,
) -> Result<bool, LoadError> {
    let (Library { path, memory, .. }, block) = (&mut *assets.library, &mut assets.region);
    memory.grow_arena(|arena: &mut Arena| match folder {
        Some(folder) => path.mount_folder(folder, maps_only, arena, block, assets.platform),
        None => path.mount_built_in(arena, block, assets.platform).map(|()| true),
    })
}
