//! Who has which part of the block.
//!
//! ```text
//! | permanent | level →        free        ← cache | registries | set aside |
//! ```
//!
//! The arena grows upwards, and each level change cuts it back to its permanent part. The cache
//! has whatever the arena leaves, and gives way to it. It also has the *spare*: the end of the table
//! of entities, for as long as the game has no use for that.

mod cache;

use core::ops::Range;

use bytemuck::Pod;
use temblor_base::{ALIGN, Arena, OutOfMemory, Region, Span};

use cache::Cache;
pub use cache::Cached;

use crate::{Demand, Registry};

/// The ledger of the block.
pub struct Memory {
    end: u32,
    /// No reset takes the block beyond this.
    ceiling: u32,
    /// All that comes after `end`, and the part of that which each [`Registry`] has.
    reserved: u32,
    registries: [u32; 2],
    permanent_top: u32,
    top: u32,
    /// It may be taken back in the middle of a frame, so it holds nothing that the GE reads.
    spare: Range<u32>,
    /// How much of it sounds can count on, however far the game has got.
    room_in_spare: u32,
    /// Whether only the CPU reads what is being cached.
    pub(crate) may_use_spare: bool,
    /// Whether what is being cached may only displace what earlier levels have left.
    pub(crate) is_caching_early: bool,
    /// The frame in which the level began to load.
    pub(crate) level_began: u32,
    /// Whether the cache has refused something that [`Memory::compact`] would make room for.
    is_fragmented: bool,
    cache: Cache,
    peak: u32,
}

impl Memory {
    pub(crate) const fn new() -> Self {
        Self {
            end: 0,
            ceiling: u32::MAX,
            reserved: 0,
            registries: [0; 2],
            permanent_top: 0,
            top: 0,
            spare: 0..0,
            room_in_spare: 0,
            may_use_spare: false,
            is_caching_early: false,
            level_began: 0,
            is_fragmented: false,
            cache: Cache::new(),
            peak: 0,
        }
    }

    /// Frees everything in a block of `len` bytes.
    pub(crate) fn reset(&mut self, len: u32) {
        self.empty_cache();
        (self.spare, self.room_in_spare, self.registries) = (0..0, 0, [0; 2]);
        (self.end, self.reserved, self.permanent_top, self.top) =
            (len.min(self.ceiling) / ALIGN * ALIGN, 0, 0, 0);
    }

    pub(crate) fn empty_cache(&mut self) {
        self.cache.evict_from(0..u32::MAX);
    }

    #[inline]
    pub(crate) fn registry(&self, registry: Registry) -> Span<u8> {
        let before = if let Registry::Models = registry { self.registries[0] } else { 0 };
        Span::new(self.end + before, self.registries[registry as usize] as usize)
    }

    /// Moves the cache's end, and the registries with it, so that one of those has `len` bytes.
    pub(crate) fn resize_registry(
        &mut self,
        block: &mut Region<'_>,
        registry: Registry,
        len: usize,
        purpose: &'static str,
    ) -> Result<(), OutOfMemory> {
        let (old, new) = (self.registry(registry), (len as u32).next_multiple_of(ALIGN));
        let furthest = self.end + old.len() as u32;
        Arena::new(self.top..furthest).alloc::<u8>(new as usize, purpose)?;
        self.registries[registry as usize] = new;
        self.move_end(block, furthest - new, old.offset() + new.min(old.len() as u32));
        Ok(())
    }

    /// The offset after both registries.
    fn registries_end(&self) -> u32 {
        self.end + self.registries[0] + self.registries[1]
    }

    /// Takes bytes from the end of the cache, which the GE must not be reading, until they are given back
    /// or the game changes. They stay at hand while the arena is lent out.
    pub fn set_aside(
        &mut self,
        block: &mut Region<'_>,
        len: usize,
        purpose: &'static str,
    ) -> Result<Span<u8>, OutOfMemory> {
        Arena::new(self.top..self.end).alloc::<u8>(len, purpose)?;
        self.move_end(
            block,
            self.end - (len as u32).next_multiple_of(ALIGN),
            self.registries_end(),
        );
        Ok(Span::new(self.registries_end(), len))
    }

    /// Gives the cache back a span that was set aside, and all that has been since.
    pub fn give_back(&mut self, block: &mut Region<'_>, first: Span<u8>) {
        let kept = self.registries_end();
        self.move_end(block, self.end + first.end().next_multiple_of(ALIGN) - kept, kept);
    }

    /// Has later resets leave the block alone from an offset on, which must have been set aside.
    pub fn give_up_from(&mut self, offset: u32) {
        self.ceiling = offset;
    }

    /// Evicts what is beyond the cache's new end. What is between the old one and `kept` moves with it.
    fn move_end(&mut self, block: &mut Region<'_>, end: u32, kept: u32) {
        block.copy(Span::new(self.end, (kept - self.end) as usize), end);
        (self.end, self.reserved) = (end, self.size() - end);
        self.cache.evict_beyond(end);
        self.note_peak();
    }

    /// Makes all that the arena holds so far outlast level changes.
    pub fn keep_permanently(&mut self) {
        self.permanent_top = self.top;
    }

    pub(crate) fn drop_level(&mut self) {
        self.cache.evict_from(self.spare.clone());
        (self.top, self.spare, self.room_in_spare) = (self.permanent_top, 0..0, 0);
        self.level_began = self.cache.frame;
    }

    /// Lets the cache use a part of the level's arena, of which it is expected to keep `room` bytes.
    pub fn lend_spare(&mut self, bytes: Range<u32>, room: u32) {
        self.room_in_spare = room;
        self.cache.evict_from(self.spare.clone());
        self.spare = bytes.start.next_multiple_of(ALIGN).min(bytes.end / ALIGN * ALIGN)
            ..bytes.end / ALIGN * ALIGN;
    }

    /// Takes back all of the spare that is before `offset`, if that is in it, and evicts what was there.
    pub fn reclaim_spare(&mut self, offset: u32) {
        if offset >= self.spare.end + ALIGN {
            return;
        }
        self.spare.start = offset.next_multiple_of(ALIGN).clamp(self.spare.start, self.spare.end);
        self.cache.evict_from(0..self.spare.start);
        self.note_peak();
    }

    /// The bytes that a level needs if the cache is to meet a demand. A save needs what its level did.
    pub fn needed_for(&self, demand: &Demand) -> u32 {
        self.taken().saturating_add(demand.bytes(self.room_in_spare))
    }

    /// Gives back what the arena has taken for this level since [`Memory::top`] was `top`.
    pub fn rewind(&mut self, top: u32) {
        self.top = top.clamp(self.permanent_top, self.top);
    }

    /// The offset after the arena's last allocation.
    pub fn top(&self) -> u32 {
        self.top
    }

    /// All that the arena has taken from `offset` on.
    pub fn since(&self, offset: u32) -> Span<u8> {
        Span::new(offset, (self.top - offset) as usize)
    }

    /// The bytes that the arena and the reserved part have. The rest of the block is the cache's.
    pub fn taken(&self) -> u32 {
        self.top + self.reserved
    }

    /// The bytes of those that are lent to the cache.
    pub fn spare(&self) -> u32 {
        self.spare.end - self.spare.start
    }

    /// The bytes of the block.
    pub fn size(&self) -> u32 {
        self.end + self.reserved
    }

    /// The number of the frame that is being made.
    pub fn frame(&self) -> u32 {
        self.cache.frame
    }

    /// The bytes that the cache holds.
    pub fn cached_bytes(&self) -> u32 {
        self.cache.bytes
    }

    /// The most bytes that the arena and the cache have held together.
    pub fn peak(&self) -> u32 {
        self.peak
    }

    /// Starts a frame. The GE may still be reading what the frame before used, so nothing that was
    /// touched in either is evicted to make room in the cache.
    pub fn next_frame(&mut self) {
        self.cache.frame += 1;
    }

    /// Takes from the arena, and evicts whatever is cached there. So the arena may grow only while
    /// the GE reads nothing cached: as a level loads, or after [`Assets::wait_for_ge`](crate::Assets::wait_for_ge).
    pub fn alloc<T: Pod>(
        &mut self,
        len: usize,
        purpose: &'static str,
    ) -> Result<Span<T>, OutOfMemory> {
        self.grow_arena(|arena| arena.alloc(len, purpose))
    }

    /// As [`Memory::alloc`], for all that `take` takes.
    pub(crate) fn grow_arena<T>(&mut self, take: impl FnOnce(&mut Arena) -> T) -> T {
        let mut arena = Arena::new(self.top..self.end);
        let taken = take(&mut arena);
        self.raise_top(arena.top());
        taken
    }

    /// As [`Memory::alloc`], for a caller that knows there to be room up to `top`.
    pub fn raise_top(&mut self, top: u32) {
        assert!(top <= self.end);
        self.cache.evict_from(self.top..top);
        self.top = top;
        self.note_peak();
    }

    /// Takes `len` bytes of the cache, with whatever was in them, from its least recently used
    /// stretch. They stay put for this frame, and are not evicted in the next unless the arena grows.
    pub fn cache(
        &mut self,
        len: usize,
        purpose: &'static str,
    ) -> Result<(Cached, Span<u8>), OutOfMemory> {
        let wanted = u32::try_from(len).unwrap_or(u32::MAX);
        let stretches = [self.top..self.end, self.spare.clone()];
        let level_age = if self.is_caching_early { self.frame() - self.level_began } else { 0 };
        let usable = &stretches[..1 + usize::from(self.may_use_spare)];
        if let Some(claimed) = self.cache.claim(usable, wanted, level_age.max(1)) {
            self.note_peak();
            return Ok(claimed);
        }
        self.is_fragmented |=
            !self.is_caching_early && self.cache.could_hold(self.top..self.end, wanted);
        Err(OutOfMemory { purpose, wanted, free: self.cache.longest_room(self.top..self.end) })
    }

    /// Whether something that has just been refused can be had once the cache has been
    /// [compacted](crate::Assets::compact_cache), as it is before the next frame.
    pub fn is_fragmented(&self) -> bool {
        self.is_fragmented
    }

    /// Evicts all that the last two frames have not used, and packs the rest at the cache's end. `copy` moves each.
    pub(crate) fn compact(&mut self, copy: &mut dyn FnMut(Span<u8>, u32)) {
        self.cache.compact(self.top..self.end, copy);
        self.is_fragmented = false;
    }

    /// Where something cached is, if it still is, and marks it as used in this frame.
    #[inline]
    pub fn touch(&mut self, cached: Cached) -> Option<Span<u8>> {
        self.cache.date(cached, self.cache.frame)
    }

    /// Where something cached is, if it still is.
    #[inline]
    pub fn peek(&self, cached: Cached) -> Option<Span<u8>> {
        self.cache.peek(cached)
    }

    /// Lets something cached be evicted at once, because no frame has shown it.
    pub(crate) fn unpin(&mut self, cached: Cached) {
        self.cache.date(cached, self.cache.frame.saturating_sub(2));
    }

    /// Makes something cached the first of this level's to be evicted. The GE must not be reading it.
    pub fn demote(&mut self, cached: Cached) {
        self.cache.date(cached, self.level_began);
    }

    /// Gives something cached back at once.
    pub fn free(&mut self, cached: Cached) {
        self.cache.free(cached);
    }

    fn note_peak(&mut self) {
        self.peak = self.peak.max(self.taken() - self.spare() + self.cache.bytes);
    }
}

#[cfg(test)]
mod tests;
