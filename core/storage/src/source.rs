//! A game file that is open.

use core::task::Poll;

use temblor_base::{Digest, File, Platform, Span};
use temblor_formats::FormatError;

use crate::{Cause, ContentHash};

/// An open game file, loose or within a PAK. Give it back with [`Source::close`].
#[derive(Debug)]
pub struct Source {
    /// The platform's file that it is in.
    pub file: File,
    /// Where in that it starts.
    pub start: u32,
    len: u32,
    pub(crate) is_loose: bool,
    /// A copy of it in the block, which is read instead.
    copy: Option<Span<u8>>,
    /// Which of the path's folders it is in, unless it is built in.
    pub(crate) folder: Option<usize>,
    /// Unless this is 0, it changes whenever the file does.
    pub(crate) stamp: u32,
}

impl Source {
    /// All of a file that is not on the search path.
    pub fn whole(file: File) -> Self {
        Self::loose(file, 0, None)
    }

    pub(crate) fn loose(file: File, stamp: u32, folder: Option<usize>) -> Self {
        Self { is_loose: true, ..Self::packed(file, stamp, [0, file.len], folder) }
    }

    pub(crate) fn packed(
        file: File,
        stamp: u32,
        [start, len]: [u32; 2],
        folder: Option<usize>,
    ) -> Self {
        let own = Digest::new().words(&[stamp, file.len, start, len]).finish()[0];
        let stamp = if stamp == 0 { 0 } else { own };
        Self { file, start, len, is_loose: false, copy: None, folder, stamp }
    }

    /// The same file, for as long as it is open and a copy of it stays where it is.
    pub fn with_copy(&self, copy: Span<u8>) -> Self {
        Self { copy: Some(copy).filter(|copy| copy.len() == self.len as usize), ..*self }
    }

    /// Checks that it has some bytes, and says where its copy has them if there is one.
    pub fn copied_part(&self, offset: u32, len: usize) -> Result<Option<Span<u8>>, Cause> {
        let end = FormatError::within("contents", offset, len as u32, self.len)?;
        Ok(self.copy.map(|copy| copy.slice(offset as usize..end as usize)))
    }

    /// Whether it is a file of its own, and not in a PAK.
    pub fn is_loose(&self) -> bool {
        self.is_loose
    }

    /// The file's length in bytes.
    pub fn size(&self) -> u32 {
        self.len
    }

    /// Fills `into` from the storage, from `offset` bytes into the file.
    pub fn read(
        &self,
        platform: &mut dyn Platform,
        offset: u32,
        into: &mut [u8],
    ) -> Result<(), Cause> {
        FormatError::within("contents", offset, into.len() as u32, self.len)?;
        Ok(platform.read(self.file, self.start + offset, into)?)
    }

    /// Reads it through, in pieces as long as `buffer`, which is all of it or a multiple of eight bytes.
    pub fn hash(
        &self,
        platform: &mut dyn Platform,
        title: Digest,
        buffer: &mut [u8],
    ) -> Result<ContentHash, Cause> {
        let mut digest = title;
        for offset in (0..self.len).step_by(buffer.len().max(1)) {
            let len = buffer.len().min((self.len - offset) as usize);
            digest = platform.read_digesting(
                self.file,
                self.start + offset,
                &mut buffer[..len],
                digest,
            )?;
        }
        Ok(ContentHash::of(digest, self.len))
    }

    /// As [`Platform::read_ahead`], for as many of `len` bytes as it has.
    pub fn read_ahead(&self, platform: &mut dyn Platform, offset: u32, len: u32) {
        let end = self.len.min(offset.saturating_add(len));
        if offset < end && self.copy.is_none() {
            platform.read_ahead(self.file, self.start + offset..self.start + end);
        }
    }

    /// As [`Source::read`], without waiting: see [`Platform::poll_read`].
    pub fn poll_read(
        &self,
        platform: &mut dyn Platform,
        offset: u32,
        into: &mut [u8],
    ) -> Poll<Result<(), Cause>> {
        FormatError::within("contents", offset, into.len() as u32, self.len)?;
        platform.poll_read(self.file, self.start + offset, into).map_err(Cause::Io)
    }

    /// Closes it. A PAK stays open.
    pub fn close(self, platform: &mut dyn Platform) {
        if self.is_loose {
            platform.close(self.file);
        }
    }
}
