//! The reliable messages with which a host has described its level, kept for a recording that starts later.

use temblor_base::{Region, Span};

/// Each message comes after two bytes of its length.
pub(crate) struct SignonLog {
    buffer: Span<u8>,
    /// The bytes that the messages take. It goes on growing if they overflow the buffer.
    len: usize,
}

impl SignonLog {
    pub(crate) const fn new(buffer: Span<u8>) -> Self {
        Self { buffer, len: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    pub(crate) fn push(&mut self, region: &mut Region<'_>, message: &[u8]) {
        let start = self.len;
        self.len = start.saturating_add(2 + message.len());
        if let Some([low, high, rest @ ..]) = region.get_mut(self.buffer).get_mut(start..self.len) {
            [*low, *high] = (message.len() as u16).to_le_bytes();
            rest.copy_from_slice(message);
        }
    }

    /// The messages in order, unless they have overflowed the buffer.
    pub(crate) fn messages<'r>(
        &self,
        region: &'r Region<'_>,
    ) -> Option<impl Iterator<Item = &'r [u8]>> {
        let mut rest = region.get(self.buffer).get(..self.len)?;
        Some(core::iter::from_fn(move || {
            let (&len, after) = rest.split_first_chunk()?;
            let message;
            (message, rest) = after.split_at(u16::from_le_bytes(len).into());
            Some(message)
        }))
    }
}
