//! What is cached where, and what to evict for more. The ledger says which bytes it may have.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::{ALIGN, Span};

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

/// A stretch that the cache has, and the places in [`Cache::order`] of what is there.
struct Zone {
    bytes: Range<u32>,
    places: Range<usize>,
}

pub(super) struct Cache {
    entries: [Entry; MAX_CACHED],
    /// The slots in use, by rising offset.
    order: heapless::Vec<u16, MAX_CACHED>,
    serials: u32,
    /// The number of the frame that is being made.
    pub(super) frame: u32,
    /// All that it holds.
    pub(super) bytes: u32,
}

impl Cache {
    pub(super) const fn new() -> Self {
        Self {
            entries: [Entry { span: Span::EMPTY, serial: 0, last_used: 0 }; MAX_CACHED],
            order: heapless::Vec::new(),
            serials: 0,
            frame: 0,
            bytes: 0,
        }
    }

    /// Takes `len` bytes in one of some stretches, from a gap or else from the least recently used of the
    /// entries that have gone unused for over `safe_age` frames.
    pub(super) fn claim(
        &mut self,
        stretches: &[Range<u32>],
        len: u32,
        safe_age: u32,
    ) -> Option<(Cached, Span<u8>)> {
        let size = len.max(1).checked_next_multiple_of(ALIGN)?;
        let zones = || stretches.iter().map(|bytes| self.zone(bytes.clone()));
        let gap = zones().find_map(|zone| Some((self.highest_gap(&zone, size)?, zone)));
        let stalest = || {
            let runs =
                zones().filter_map(|zone| Some((self.stalest_run(&zone, size, safe_age)?, zone)));
            runs.max_by_key(|((_, age), _)| *age).map(|((victims, _), zone)| (victims, zone))
        };
        let (victims, zone) = gap.or_else(stalest)?;
        let (place, end) = (victims.start, self.start_of(&zone, victims.end));
        self.evict(victims);

        let slot = self.entries.iter().position(|entry| entry.serial == 0)?;
        self.serials = self.serials.checked_add(1).unwrap_or(1);
        let span = Span::new(end - size, len as usize);
        self.entries[slot] = Entry { span, serial: self.serials, last_used: self.frame };
        self.order.insert(place, slot as u16).ok()?;
        self.bytes += len;
        Some((Cached { slot: slot as u32, serial: self.serials }, span))
    }

    #[inline]
    pub(super) fn peek(&self, cached: Cached) -> Option<Span<u8>> {
        let entry = self.entries.get(cached.slot as usize)?;
        (cached.serial != 0 && entry.serial == cached.serial).then_some(entry.span)
    }

    /// As [`Cache::peek`], and says in which frame it was last used.
    #[inline]
    pub(super) fn date(&mut self, cached: Cached, frame: u32) -> Option<Span<u8>> {
        let span = self.peek(cached)?;
        self.entries[cached.slot as usize].last_used = frame;
        Some(span)
    }

    pub(super) fn free(&mut self, cached: Cached) {
        if let Some(span) = self.peek(cached) {
            self.evict_from(span.offset()..span.offset() + 1);
        }
    }

    /// Evicts all that starts in a stretch.
    pub(super) fn evict_from(&mut self, bytes: Range<u32>) {
        self.evict(self.zone(bytes).places);
    }

    /// Evicts all that ends after an offset.
    pub(super) fn evict_beyond(&mut self, end: u32) {
        let is_before = |&slot: &u16| self.entries[usize::from(slot)].span.end() <= end;
        self.evict(self.order.partition_point(is_before)..self.order.len());
    }

    /// Evicts all of a stretch that the last two frames have not used, and packs the rest at its end. `copy` moves each.
    pub(super) fn compact(&mut self, bytes: Range<u32>, copy: &mut dyn FnMut(Span<u8>, u32)) {
        let mut end = bytes.end;
        for place in self.zone(bytes).places.rev() {
            let entry = &mut self.entries[usize::from(self.order[place])];
            if self.frame - entry.last_used > 2 {
                self.evict(place..place + 1);
                continue;
            }
            end -= (entry.span.len() as u32).max(1).next_multiple_of(ALIGN);
            copy(entry.span, end);
            entry.span = Span::new(end, entry.span.len());
        }
    }

    /// The most bytes of a stretch that eviction could leave in one piece.
    pub(super) fn longest_room(&self, bytes: Range<u32>) -> u32 {
        let (mut start, mut longest) = (bytes.start, 0);
        for span in self.pinned(bytes.clone()) {
            (start, longest) = (span.end(), longest.max(span.offset() - start));
        }
        longest.max(bytes.end - start) / ALIGN * ALIGN
    }

    /// Whether a stretch would have room for `len` bytes once it had been compacted.
    pub(super) fn could_hold(&self, bytes: Range<u32>, len: u32) -> bool {
        let held: u32 = self
            .pinned(bytes.clone())
            .map(|span| (span.len() as u32).next_multiple_of(ALIGN))
            .sum();
        !self.order.is_full() && len.max(1) <= (bytes.end - bytes.start - held) / ALIGN * ALIGN
    }

    /// All that it holds, by rising offset.
    #[cfg(test)]
    pub(super) fn spans(&self) -> impl Iterator<Item = Span<u8>> {
        (0..self.order.len()).map(|place| self.entry(place).span)
    }

    /// What [`Cache::stalest_run`] gives when nothing need be evicted, in a tenth of the time.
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
    fn stalest_run(&self, zone: &Zone, size: u32, safe_age: u32) -> Option<(Range<usize>, u32)> {
        let least_run = usize::from(self.order.is_full());
        let (mut best, mut best_age) = (None, safe_age);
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

    /// What cannot be evicted from a stretch.
    fn pinned(&self, bytes: Range<u32>) -> impl Iterator<Item = Span<u8>> {
        let entries = self.zone(bytes).places.map(|place| self.entry(place));
        entries.filter(|entry| self.frame - entry.last_used <= 1).map(|entry| entry.span)
    }

    fn entry(&self, place: usize) -> &Entry {
        &self.entries[usize::from(self.order[place])]
    }

    fn start_of(&self, zone: &Zone, place: usize) -> u32 {
        if place < zone.places.end { self.entry(place).span.offset() } else { zone.bytes.end }
    }

    fn zone(&self, bytes: Range<u32>) -> Zone {
        let place_of = |offset| {
            self.order
                .partition_point(|&slot| self.entries[usize::from(slot)].span.offset() < offset)
        };
        Zone { places: place_of(bytes.start)..place_of(bytes.end), bytes }
    }

    fn evict(&mut self, places: Range<usize>) {
        for slot in self.order.drain(places) {
            let entry = &mut self.entries[usize::from(slot)];
            self.bytes -= entry.span.len() as u32;
            entry.serial = 0;
        }
    }
}
