//! Who has which part of the block.
//!
//! ```text
//! | permanent | level →        free        ← cache | registries | set aside |
//! ```
//!
//! The arena grows upwards, and each level change cuts it back to its permanent part. The cache
//! has whatever the arena leaves, and gives way to it. It also has the *spare*: the end of the table
//! of entities, for as long as the game has no use for that.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::{ALIGN, Arena, OutOfMemory, Region, Span};

use crate::{Demand, Registry};

/// The most things that the cache holds at once.
const MAX_CACHED: usize = 1024;

/// A claim on something in the cache, which may have been evicted since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Cached {
    slot: u32,
    serial: u32,
}

impl Cached {
    /// A claim on nothing.
    pub const NONE: Self = Self { slot: 0, serial: 0 };
}

#[derive(Clone, Copy)]
struct Entry {
    span: Span<u8>,
    /// Tells this entry from others that have had its slot; 0 while the slot is free.
    serial: u32,
    last_used: u32,
}

/// A stretch that the cache has, and the places in [`Memory::order`] of what is there.
struct Zone {
    bytes: Range<u32>,
    places: Range<usize>,
}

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
    entries: [Entry; MAX_CACHED],
    /// The slots in use, by rising offset.
    order: heapless::Vec<u16, MAX_CACHED>,
    serials: u32,
    frame: u32,
    cached_bytes: u32,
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
            entries: [Entry { span: Span::EMPTY, serial: 0, last_used: 0 }; MAX_CACHED],
            order: heapless::Vec::new(),
            serials: 0,
            frame: 0,
            cached_bytes: 0,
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
        self.evict(0..self.order.len());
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
        let is_before = |&slot: &u16| self.entries[usize::from(slot)].span.end() <= end;
        self.evict(self.order.partition_point(is_before)..self.order.len());
        self.note_peak();
    }

    /// Makes all that the arena holds so far outlast level changes.
    pub fn keep_permanently(&mut self) {
        self.permanent_top = self.top;
    }

    pub(crate) fn drop_level(&mut self) {
        self.evict(self.spare_zone().places);
        (self.top, self.spare, self.room_in_spare) = (self.permanent_top, 0..0, 0);
        self.level_began = self.frame;
    }

    /// Lets the cache use a part of the level's arena, of which it is expected to keep `room` bytes.
    pub fn lend_spare(&mut self, bytes: Range<u32>, room: u32) {
        self.room_in_spare = room;
        self.evict(self.spare_zone().places);
        self.spare = bytes.start.next_multiple_of(ALIGN).min(bytes.end / ALIGN * ALIGN)
            ..bytes.end / ALIGN * ALIGN;
    }

    /// Takes back all of the spare that is before `offset`, if that is in it, and evicts what was there.
    pub fn reclaim_spare(&mut self, offset: u32) {
        if offset >= self.spare.end + ALIGN {
            return;
        }
        self.spare.start = offset.next_multiple_of(ALIGN).clamp(self.spare.start, self.spare.end);
        self.evict(0..self.place_of(self.spare.start));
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
        self.frame
    }

    /// The bytes that the cache holds.
    pub fn cached_bytes(&self) -> u32 {
        self.cached_bytes
    }

    /// The most bytes that the arena and the cache have held together.
    pub fn peak(&self) -> u32 {
        self.peak
    }

    /// Starts a frame. The GE may still be reading what the frame before used, so nothing that was
    /// touched in either is evicted to make room in the cache.
    pub fn next_frame(&mut self) {
        self.frame += 1;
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
        self.evict(self.place_of(self.top)..self.place_of(top));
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
        let error = |memory: &Self| OutOfMemory { purpose, wanted, free: memory.longest_room() };
        let size = wanted.max(1).checked_next_multiple_of(ALIGN).ok_or_else(|| error(self))?;
        let zones = [self.main_zone(), self.spare_zone()];
        let zones = &zones[..1 + usize::from(self.may_use_spare)];
        let gap = zones.iter().find_map(|zone| Some((zone, self.highest_gap(zone, size)?)));
        let stalest = || {
            let stretches =
                zones.iter().filter_map(|zone| Some((zone, self.stalest_stretch(zone, size)?)));
            stretches.max_by_key(|(_, (_, age))| *age).map(|(zone, (victims, _))| (zone, victims))
        };
        let Some((zone, victims)) = gap.or_else(stalest) else {
            let held: u32 =
                self.pinned().map(|span| (span.len() as u32).next_multiple_of(ALIGN)).sum();
            self.is_fragmented |= !self.is_caching_early
                && !self.order.is_full()
                && size <= self.end - self.top - held;
            return Err(error(self));
        };
        let (place, end) = (victims.start, self.start_of(zone, victims.end));
        self.evict(victims);

        let slot = self.entries.iter().position(|entry| entry.serial == 0);
        let slot = slot.ok_or_else(|| error(self))?;
        self.serials = self.serials.checked_add(1).unwrap_or(1);
        let span = Span::new(end - size, len);
        self.entries[slot] = Entry { span, serial: self.serials, last_used: self.frame };
        self.order.insert(place, slot as u16).map_err(|_| error(self))?;
        self.cached_bytes += wanted;
        self.note_peak();
        Ok((Cached { slot: slot as u32, serial: self.serials }, span))
    }

    /// Whether something that has just been refused can be had once the cache has been
    /// [compacted](crate::Assets::compact_cache), as it is before the next frame.
    pub fn is_fragmented(&self) -> bool {
        self.is_fragmented
    }

    /// Evicts all that the last two frames have not used, and packs the rest at the cache's end. `copy` moves each.
    pub(crate) fn compact(&mut self, copy: &mut dyn FnMut(Span<u8>, u32)) {
        let mut end = self.end;
        for place in self.main_zone().places.rev() {
            let entry = &mut self.entries[usize::from(self.order[place])];
            if self.frame - entry.last_used > 2 {
                self.evict(place..place + 1);
                continue;
            }
            end -= (entry.span.len() as u32).max(1).next_multiple_of(ALIGN);
            copy(entry.span, end);
            entry.span = Span::new(end, entry.span.len());
        }
        self.is_fragmented = false;
    }

    /// Where something cached is, if it still is, and marks it as used in this frame.
    #[inline]
    pub fn touch(&mut self, cached: Cached) -> Option<Span<u8>> {
        let span = self.peek(cached)?;
        self.entries[cached.slot as usize].last_used = self.frame;
        Some(span)
    }

    /// Where something cached is, if it still is.
    #[inline]
    pub fn peek(&self, cached: Cached) -> Option<Span<u8>> {
        let entry = self.entries.get(cached.slot as usize)?;
        (cached.serial != 0 && entry.serial == cached.serial).then_some(entry.span)
    }

    /// Lets something cached be evicted at once, because no frame has shown it.
    pub(crate) fn unpin(&mut self, cached: Cached) {
        if self.peek(cached).is_some() {
            self.entries[cached.slot as usize].last_used = self.frame.saturating_sub(2);
        }
    }

    /// Makes something cached the first of this level's to be evicted. The GE must not be reading it.
    pub fn demote(&mut self, cached: Cached) {
        if self.peek(cached).is_some() {
            self.entries[cached.slot as usize].last_used = self.level_began;
        }
    }

    /// Gives something cached back at once.
    pub fn free(&mut self, cached: Cached) {
        if self.peek(cached).is_some()
            && let Some(place) = self.order.iter().position(|&slot| u32::from(slot) == cached.slot)
        {
            self.evict(place..place + 1);
        }
    }

    /// What [`Memory::stalest_stretch`] gives when nothing need be evicted, in a tenth of the time.
    fn highest_gap(&self, zone: &Zone, size: u32) -> Option<Range<usize>> {
        let (mut end, first) = (zone.bytes.end, zone.places.start);
        let below = self.order[zone.places.clone()].iter().rposition(|&slot| {
            let span = self.entries[usize::from(slot) % MAX_CACHED].span;
            core::mem::replace(&mut end, span.offset()) - span.end() >= size
        });
        let place = first
            + below.map(|below| below + 1).or((end - zone.bytes.start >= size).then_some(0))?;
        (!self.order.is_full()).then_some(place..place)
    }

    /// The run of neighbours, maybe empty, whose eviction leaves `size` bytes in one piece and
    /// whose most recent use is longest ago, and that age. Of equals, the highest is furthest from the arena.
    fn stalest_stretch(&self, zone: &Zone, size: u32) -> Option<(Range<usize>, u32)> {
        let least_run = usize::from(self.order.is_full());
        let mut best = None;
        let mut best_age =
            if self.is_caching_early { (self.frame - self.level_began).max(1) } else { 1 };
        for first in (zone.places.start..=zone.places.end).rev() {
            let start = if first == zone.places.start {
                zone.bytes.start
            } else {
                self.entry(first - 1).span.end()
            };
            let (mut last, mut age) = (first, u32::MAX);
            let fits = |last: usize| {
                last - first >= least_run && self.start_of(zone, last) - start >= size
            };
            while !fits(last) && last < zone.places.end && age > best_age {
                age = age.min(self.frame - self.entry(last).last_used);
                last += 1;
            }
            if fits(last) && age > best_age {
                (best, best_age) = (Some((first..last, age)), age);
            }
        }
        best
    }

    /// The most bytes that eviction could leave in one piece.
    fn longest_room(&self) -> u32 {
        let (mut start, mut longest) = (self.top, 0);
        for span in self.pinned() {
            (start, longest) = (span.end(), longest.max(span.offset() - start));
        }
        longest.max(self.end - start) / ALIGN * ALIGN
    }

    /// What cannot be evicted from the main zone.
    fn pinned(&self) -> impl Iterator<Item = Span<u8>> {
        let entries = self.main_zone().places.map(|place| self.entry(place));
        entries.filter(|entry| self.frame - entry.last_used <= 1).map(|entry| entry.span)
    }

    fn entry(&self, place: usize) -> &Entry {
        &self.entries[usize::from(self.order[place])]
    }

    fn start_of(&self, zone: &Zone, place: usize) -> u32 {
        if place < zone.places.end { self.entry(place).span.offset() } else { zone.bytes.end }
    }

    /// The place of the first entry that is not before an offset.
    fn place_of(&self, offset: u32) -> usize {
        self.order.partition_point(|&slot| self.entries[usize::from(slot)].span.offset() < offset)
    }

    fn main_zone(&self) -> Zone {
        Zone { bytes: self.top..self.end, places: self.place_of(self.top)..self.order.len() }
    }

    fn spare_zone(&self) -> Zone {
        Zone { bytes: self.spare.clone(), places: 0..self.place_of(self.spare.end) }
    }

    fn evict(&mut self, places: Range<usize>) {
        for slot in self.order.drain(places) {
            let entry = &mut self.entries[usize::from(slot)];
            self.cached_bytes -= entry.span.len() as u32;
            entry.serial = 0;
        }
    }

    fn note_peak(&mut self) {
        self.peak = self.peak.max(self.taken() - self.spare() + self.cached_bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A cache that three entries fill, each from a frame of its own, long ago.
    fn full() -> (Memory, [Cached; 3]) {
        let mut memory = Memory::new();
        memory.reset(96);
        let entries = [(); 3].map(|()| {
            memory.next_frame();
            memory.cache(32, "test").unwrap().0
        });
        memory.next_frame();
        memory.next_frame();
        (memory, entries)
    }

    #[test]
    fn the_least_recently_used_entry_goes_first() {
        let (mut memory, entries) = full();
        memory.touch(entries[0]);
        memory.cache(20, "test").unwrap();
        assert_eq!(entries.map(|entry| memory.peek(entry).is_some()), [true, false, true]);
    }

    #[test]
    fn what_the_ge_may_be_reading_is_never_evicted() {
        let (mut memory, entries) = full();
        memory.touch(entries[1]);
        memory.next_frame();
        assert_eq!(memory.cache(64, "big").unwrap_err().purpose, "big");
        assert!(entries.iter().all(|&entry| memory.peek(entry).is_some()));
        memory.next_frame();
        assert!(memory.cache(64, "big").is_ok());
    }

    #[test]
    fn a_refusal_gives_the_most_that_could_be_had_in_one_piece() {
        let (mut memory, entries) = full();
        memory.touch(entries[1]);
        memory.free(entries[0]);
        memory.free(entries[2]);
        assert_eq!(memory.cache(48, "big").unwrap_err().free, 32);
        assert!(memory.cache(32, "small").is_ok());
    }

    #[test]
    fn compacting_makes_one_piece_of_all_that_is_not_in_use() {
        let (mut memory, entries) = full();
        memory.touch(entries[1]);
        assert!(memory.cache(80, "huge").is_err() && !memory.is_fragmented());
        assert!(memory.cache(64, "big").is_err() && memory.is_fragmented());
        memory.next_frame();
        memory.compact(&mut |from, to| assert_eq!((from.offset(), to), (32, 64)));
        assert_eq!(memory.touch(entries[1]).unwrap().offset(), 64);
        assert!(memory.cache(64, "big").is_ok() && !memory.is_fragmented());
    }

    #[test]
    fn the_arena_pushes_the_cache_back() {
        let (mut memory, entries) = full();
        memory.alloc::<u8>(33, "test").unwrap();
        assert_eq!(entries.map(|entry| memory.peek(entry).is_some()), [true, false, false]);
    }

    #[test]
    fn what_is_set_aside_comes_out_of_the_cache_and_goes_back() {
        let (mut memory, entries) = full();
        let mut bytes = [0; 96];
        let block = &mut Region::new(&mut bytes);
        let first = memory.set_aside(block, 10, "test").unwrap();
        assert_eq!(entries.map(|entry| memory.peek(entry).is_some()), [false, true, true]);
        memory.set_aside(block, 20, "test").unwrap();
        assert!(memory.cache(64, "big").is_err());
        memory.give_back(block, first);
        assert_eq!((memory.taken(), memory.cache(96, "big").is_ok()), (0, true));
    }

    #[test]
    fn what_is_cached_early_displaces_only_what_an_earlier_level_has_left() {
        let (mut memory, entries) = full();
        memory.drop_level();
        entries[1..].iter().for_each(|&entry| memory.demote(entry));
        (0..3).for_each(|_| memory.next_frame());
        memory.is_caching_early = true;
        assert!(memory.cache(64, "big").is_err() && !memory.is_fragmented());
        assert!(memory.cache(32, "small").is_ok() && memory.cache(32, "another").is_err());
        assert_eq!(entries.map(|entry| memory.peek(entry).is_some()), [false, true, true]);
    }

    #[test]
    fn the_spare_takes_only_what_the_cpu_reads_and_gives_it_up_at_once() {
        let mut memory = Memory::new();
        memory.reset(128);
        memory.alloc::<u8>(96, "table").unwrap();
        memory.lend_spare(20..96, 0);
        assert_eq!(memory.spare(), 64);
        let model = memory.cache(32, "model").unwrap().0;
        assert!(memory.cache(32, "model").is_err());
        memory.may_use_spare = true;
        let sounds = [(); 2].map(|()| memory.cache(32, "sound").unwrap());
        assert_eq!(sounds.map(|(_, span)| span.offset()), [64, 32]);
        memory.reclaim_spare(40);
        assert_eq!(sounds.map(|(sound, _)| memory.peek(sound).is_some()), [true, false]);
        memory.drop_level();
        assert!(memory.peek(sounds[0].0).is_none() && memory.peek(model).is_some());
    }

    #[test]
    fn entries_never_overlap_each_other_or_the_arena() {
        let mut random = temblor_base::Random::new(1);
        let mut memory = Memory::new();
        memory.reset(40_000);
        for _ in 0..4000 {
            match random.below(200) {
                0 => memory.drop_level(),
                1..4 => drop(memory.alloc::<u8>(random.below(900) as usize, "test")),
                4 => memory.lend_spare(memory.top / 4..memory.top, 0),
                5 => memory.reclaim_spare(memory.spare.start + random.below(200)),
                6 => memory.compact(&mut |_, _| {}),
                7..10 => memory.may_use_spare ^= true,
                10..40 => memory.next_frame(),
                kind => drop(
                    memory.cache(random.below(if kind < 42 { 3000 } else { 24 }) as usize, "test"),
                ),
            }
            let mut end = memory.spare.start;
            for span in (0..memory.order.len()).map(|place| memory.entry(place).span) {
                assert!(span.offset() >= end && span.offset() % ALIGN == 0 && span.end() <= 40_000);
                assert!(span.end() <= memory.spare.end || span.offset() >= memory.top);
                end = span.end();
            }
        }
    }
}
