//! Typed offsets into the engine's one block of memory.
//!
//! Tables keep [`Span`]s, not references, so nothing borrows from itself and an offset plus the
//! block's address is where the GE finds the data. A pass turns the spans that it needs into
//! slices once. A span only comes from an allocation, so one that misses its region is a bug in
//! the engine, whatever the input, and panics.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::text::Grouped;

/// Every allocation starts at a multiple of this, which is what the GE asks of textures.
pub const ALIGN: u32 = 16;

/// Where in the block some `T`s are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Span<T> {
    offset_and_len: [u32; 2],
    kind: PhantomData<T>,
}

impl<T: Pod> Span<T> {
    /// No items. It can be read from any region.
    pub const EMPTY: Self = Self::new(0, 0);

    /// `len` items, `offset` bytes into the block.
    #[inline]
    pub const fn new(offset: u32, len: usize) -> Self {
        Self { offset_and_len: [offset, len as u32], kind: PhantomData }
    }

    /// The first byte's offset in the block.
    #[inline]
    pub const fn offset(self) -> u32 {
        self.offset_and_len[0]
    }

    /// The number of items.
    #[inline]
    pub const fn len(self) -> usize {
        self.offset_and_len[1] as usize
    }

    /// Whether there are no items.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The offset of the byte after the last.
    #[inline]
    pub const fn end(self) -> u32 {
        self.offset() + (self.len() * size_of::<T>()) as u32
    }

    /// Some of the items.
    #[inline]
    pub fn slice(self, items: Range<usize>) -> Self {
        assert!(items.start <= items.end && items.end <= self.len());
        Self::new(self.offset() + (items.start * size_of::<T>()) as u32, items.len())
    }

    /// The same items once they are `distance` further on. That wraps, so it can lead back too.
    #[inline]
    pub const fn moved(self, distance: u32) -> Self {
        Self::new(self.offset().wrapping_add(distance), self.len())
    }

    /// The one `U` that this starts with.
    #[inline]
    pub const fn head<U: Pod>(self) -> Span<U> {
        Span::new(self.offset(), 1)
    }

    /// The same memory as another type.
    #[inline]
    pub const fn cast<U: Pod>(self) -> Span<U> {
        Span::new(self.offset(), self.len() * size_of::<T>() / size_of::<U>())
    }

    #[inline]
    fn bytes_from(self, base: u32) -> Range<usize> {
        if self.is_empty() {
            return 0..0;
        }
        self.offset().wrapping_sub(base) as usize..self.end().wrapping_sub(base) as usize
    }
}

impl<T: Pod> fmt::Debug for Span<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.offset(), self.end())
    }
}

/// Part of the block, to read.
#[derive(Clone, Copy)]
pub struct View<'a> {
    base: u32,
    bytes: &'a [u8],
}

impl<'a> View<'a> {
    /// Whether a span lies in this part.
    pub fn holds<T: Pod>(self, span: Span<T>) -> bool {
        span.offset() >= self.base && (span.end() - self.base) as usize <= self.bytes.len()
    }

    /// The items of a span that lies in this part.
    #[inline]
    pub fn get<T: Pod>(self, span: Span<T>) -> &'a [T] {
        if span.is_empty() {
            &[]
        } else {
            bytemuck::cast_slice(&self.bytes[span.bytes_from(self.base)])
        }
    }
}

/// Part of the block, to read and write.
pub struct Region<'a> {
    base: u32,
    bytes: &'a mut [u8],
}

impl<'a> Region<'a> {
    /// The whole block, which must start at a multiple of [`ALIGN`].
    pub fn new(block: &'a mut [u8]) -> Self {
        Self { base: 0, bytes: block }
    }

    /// The offsets that this part covers.
    pub fn range(&self) -> Range<u32> {
        self.base..self.base + self.bytes.len() as u32
    }

    /// The same part for a shorter time.
    #[inline]
    pub fn reborrow(&mut self) -> Region<'_> {
        Region { base: self.base, bytes: self.bytes }
    }

    /// The same part, to read.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { base: self.base, bytes: self.bytes }
    }

    /// Gives up writing.
    #[inline]
    pub fn into_view(self) -> View<'a> {
        View { base: self.base, bytes: self.bytes }
    }

    /// The items of a span that lies in this part.
    #[inline]
    pub fn get<T: Pod>(&self, span: Span<T>) -> &[T] {
        self.view().get(span)
    }

    /// The items of a span that lies in this part, to write.
    #[inline]
    pub fn get_mut<T: Pod>(&mut self, span: Span<T>) -> &mut [T] {
        self.reborrow().take(span)
    }

    /// Copies some bytes to an offset. The two stretches may overlap.
    pub fn copy(&mut self, from: Span<u8>, to: u32) {
        self.bytes.copy_within(from.bytes_from(self.base), (to - self.base) as usize);
    }

    /// What lies before `offset`, and the rest.
    #[inline]
    pub fn split_at(self, offset: u32) -> (Self, Self) {
        let (low, high) = self.bytes.split_at_mut((offset - self.base) as usize);
        (Self { base: self.base, bytes: low }, Self { base: offset, bytes: high })
    }

    /// Lends a span for as long as the region itself, which keeps only what lies after the span.
    /// Taking spans in the order of their allocation gives any number of slices at once.
    #[inline]
    pub fn take<T: Pod>(&mut self, span: Span<T>) -> &'a mut [T] {
        if span.is_empty() {
            return &mut [];
        }
        let range = span.bytes_from(self.base);
        let (taken, rest) = core::mem::take(&mut self.bytes).split_at_mut(range.end);
        *self = Self { base: span.end(), bytes: rest };
        bytemuck::cast_slice_mut(&mut taken[range.start..])
    }

    /// A span to read, and a region around another that does not overlap it.
    pub fn source_and_target<T: Pod>(
        &mut self,
        source: Span<T>,
        target: Span<u8>,
    ) -> (&[T], Region<'_>) {
        let (source, bytes) = self.pair(source, target);
        (source, Region { base: target.offset(), bytes })
    }

    /// Two spans that do not overlap, in either order.
    pub fn pair<A: Pod, B: Pod>(&mut self, a: Span<A>, b: Span<B>) -> (&mut [A], &mut [B]) {
        let mut rest = self.reborrow();
        if a.offset() < b.offset() {
            (rest.take(a), rest.take(b))
        } else {
            let b = rest.take(b);
            (rest.take(a), b)
        }
    }
}

/// Hands out spans from a range of offsets, front to back.
#[derive(Clone, Copy, Debug)]
pub struct Arena {
    top: u32,
    end: u32,
}

impl Arena {
    /// An arena with all of `range` free.
    pub const fn new(range: Range<u32>) -> Self {
        Self { top: range.start, end: range.end }
    }

    /// Room for `len` items. `purpose` completes "not enough memory for".
    pub fn alloc<T: Pod>(
        &mut self,
        len: usize,
        purpose: &'static str,
    ) -> Result<Span<T>, OutOfMemory> {
        let start = self.top.next_multiple_of(ALIGN);
        let wanted = u32::try_from(len.saturating_mul(size_of::<T>())).unwrap_or(u32::MAX);
        let free = self.end.saturating_sub(start);
        if wanted > free {
            return Err(OutOfMemory { purpose, wanted, free });
        }
        self.top = start + wanted;
        Ok(Span::new(start, len))
    }

    /// The offset after the last allocation.
    pub const fn top(&self) -> u32 {
        self.top
    }
}

/// An allocation did not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory {
    /// What the memory was for.
    pub purpose: &'static str,
    /// The bytes asked for.
    pub wanted: u32,
    /// The bytes to be had.
    pub free: u32,
}

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wanted, free) = (Grouped(self.wanted), Grouped(self.free));
        write!(f, "not enough memory for {}: {wanted} bytes needed, {free} free", self.purpose)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_taken_in_order_are_all_writable_at_once() {
        let mut block = [0u128; 4];
        let mut arena = Arena::new(0..64);
        let bytes = arena.alloc::<u8>(3, "bytes").unwrap();
        let words = arena.alloc::<u32>(2, "words").unwrap();
        assert_eq!((words.offset(), words.end()), (16, 24));

        let mut region = Region::new(bytemuck::cast_slice_mut(&mut block));
        let (a, b) = (region.take(bytes), region.take(words));
        (a[2], b[1]) = (7, 9);
        assert_eq!(block[..2], [7 << 16, 9 << 32]);
    }

    #[test]
    fn a_full_arena_says_what_did_not_fit() {
        let mut arena = Arena::new(0..40);
        arena.alloc::<u8>(17, "first").unwrap();
        let error = arena.alloc::<u32>(3, "second").unwrap_err();
        assert_eq!(error, OutOfMemory { purpose: "second", wanted: 12, free: 8 });
        assert!(arena.alloc::<u32>(usize::MAX, "absurd").is_err());
    }
}
