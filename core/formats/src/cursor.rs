use bytemuck::Pod;

use crate::FormatError;

/// Reads a file's records in order. Files are little-endian, as is every platform of Temblor's.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    /// Where in the file `bytes` starts, for error messages.
    origin: u32,
    read: u32,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self::from_origin(bytes, 0)
    }

    pub(crate) fn from_origin(bytes: &'a [u8], origin: u32) -> Self {
        Self { bytes, origin, read: 0 }
    }

    pub(crate) fn skip(&mut self, len: u32, part: &'static str) -> Result<&'a [u8], FormatError> {
        let (start, file_len) = (self.read, self.origin + self.bytes.len() as u32);
        self.read = FormatError::within(part, self.origin + start, len, file_len)? - self.origin;
        Ok(&self.bytes[start as usize..self.read as usize])
    }

    pub(crate) fn record<T: Pod>(&mut self, part: &'static str) -> Result<T, FormatError> {
        self.skip(size_of::<T>() as u32, part).map(bytemuck::pod_read_unaligned)
    }

    /// The bytes of `count` records.
    pub(crate) fn array<T>(
        &mut self,
        count: u32,
        part: &'static str,
    ) -> Result<&'a [u8], FormatError> {
        self.skip(count.saturating_mul(size_of::<T>() as u32), part)
    }
}

/// The records in `bytes`, which need not be aligned.
pub(crate) fn records<T: Pod>(bytes: &[u8]) -> impl ExactSizeIterator<Item = T> + Clone {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}
