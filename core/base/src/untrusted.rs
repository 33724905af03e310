//! Reads a cooked entry that has yet to be checked. Anyone can put a checksum right.

use bytemuck::Pod;

use crate::Span;

/// The bytes of an entry, whose offsets count from its start.
#[derive(Clone, Copy)]
pub struct Untrusted<'a>(pub &'a [u8]);

impl<'a> Untrusted<'a> {
    /// All of them.
    pub fn bytes(self) -> &'a [u8] {
        self.0
    }

    /// The `T` that it starts with, if it is that long.
    #[inline]
    pub fn head<T: Pod>(self) -> Option<&'a T> {
        self.get(Span::new(0, 1))?.first()
    }

    /// The items of a span, if that lies within the entry and is aligned for them.
    #[inline]
    pub fn get<T: Pod>(self, span: Span<T>) -> Option<&'a [T]> {
        let bytes = self.part(span.offset(), span.len(), [size_of::<T>(), align_of::<T>()])?;
        bytemuck::try_cast_slice(bytes).ok()
    }

    #[inline(never)]
    fn part(self, offset: u32, len: usize, [size, align]: [usize; 2]) -> Option<&'a [u8]> {
        let rest = self.0.get(offset as usize..).filter(|_| offset as usize & (align - 1) == 0)?;
        rest.get(..len.checked_mul(size)?)
    }
}
