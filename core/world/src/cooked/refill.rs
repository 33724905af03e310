//! Brings evicted models and sounds back while the game goes on, a piece in each frame.

use core::task::Poll;

use temblor_base::{Digest, File, IoError, MAX_REFILL_LEN, Span};

use super::{Found, Key};
use crate::{Assets, Cached, Cause, Source};

/// The most entries and sources that are on their way at once.
const MAX_REFILLS: usize = 16;

/// In the order in which they were asked for.
pub(super) struct Refills(heapless::Vec<Refill, MAX_REFILLS>);

/// Something that is on its way to its place in the cache, or has arrived and not been collected.
struct Refill {
    key: Key,
    origin: Origin,
    claim: Cached,
    /// How many of its bytes there are and have come, and an entry's digest.
    len: usize,
    done: usize,
    digest: Digest,
    /// Why a source has stopped coming.
    failure: Option<IoError>,
}

#[derive(Clone, Copy)]
enum Origin {
    Entry(Found),
    /// A source's file, and where in that it starts.
    Source(File, u32),
}

impl Refill {
    fn has_arrived(&self) -> bool {
        self.done == self.len
    }
}

impl Refills {
    pub(super) const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// Whether something has been sent for, and has yet to arrive.
    pub(super) fn awaits(&self, key: Key) -> bool {
        self.0.iter().any(|refill| refill.key == key && !refill.has_arrived())
    }
}

impl Assets<'_> {
    /// Collects an entry, or else sends for it. `None` means that it has turned out to be damaged,
    /// or has been evicted since it arrived.
    pub(super) fn refill(&mut self, found: Found) -> Result<Option<(Cached, Span<u8>)>, Cause> {
        let key = found.record.key;
        self.send_for(key, Origin::Entry(found), found.record.len())?;
        Ok(self.take_refill(key))
    }

    /// Collects all of a source, or else sends for it. It must stay open until it is taken.
    pub(super) fn refill_source(
        &mut self,
        key: Key,
        source: &Source,
    ) -> Result<(Cached, Span<u8>), Cause> {
        self.send_for(key, Origin::Source(source.file, source.start), source.size() as usize)?;
        let refill = self.library.cooked.refills.0.iter().find(|refill| refill.key == key);
        refill.and_then(|refill| refill.failure).map_or(Ok(()), Err)?;
        self.take_refill(key).ok_or(Cause::Pending)
    }

    /// This is [`Cause::Pending`] while it is on its way.
    fn send_for(&mut self, key: Key, origin: Origin, len: usize) -> Result<(), Cause> {
        let library = &mut *self.library;
        let refills = &mut library.cooked.refills.0;
        if refills.iter().all(|refill| refill.key != key) {
            // What has arrived and was not collected ages out of the cache like anything else.
            if refills.is_full() && !refills[0].has_arrived() {
                return Err(Cause::Pending);
            }
            let (claim, _) = library.memory.cache(len, "a model or sound")?;
            if refills.is_full() {
                refills.remove(0);
            }
            let (digest, failure) = (Digest::new(), None);
            refills.extend([Refill { key, origin, claim, len, done: 0, digest, failure }]);
            library.cooked.reads_in_play.background += 1;
            self.advance_refills();
        }
        if self.library.cooked.refills.awaits(key) { Err(Cause::Pending) } else { Ok(()) }
    }

    /// Ends a refill, and gives its place if it has arrived and is still there.
    pub(super) fn take_refill(&mut self, key: Key) -> Option<(Cached, Span<u8>)> {
        let (refills, memory) = (&mut self.library.cooked.refills.0, &mut self.library.memory);
        let refill = refills.remove(refills.iter().position(|it| it.key == key)?);
        if !refill.has_arrived() {
            memory.free(refill.claim);
        }
        Some((refill.claim, memory.touch(refill.claim)?))
    }

    /// Takes in what the storage has ready, and asks it for the next piece.
    pub(super) fn advance_refills(&mut self) {
        let (cooked, memory) = (&mut self.library.cooked, &mut self.library.memory);
        let mut is_busy = false;
        cooked.refills.0.retain_mut(|refill| {
            if refill.has_arrived() {
                return memory.peek(refill.claim).is_some();
            }
            let Some(place) = memory.touch(refill.claim) else { return false };
            let (file, start) = match refill.origin {
                Origin::Entry(found) => (cooked.stores[found.store].data, found.record.offset),
                Origin::Source(file, start) => (Some(file), start),
            };
            while !is_busy && !refill.has_arrived() {
                let piece = place.slice(refill.done..place.len().min(refill.done + MAX_REFILL_LEN));
                let piece = self.region.get_mut(piece);
                let offset = start.saturating_add(refill.done as u32);
                match file.map(|file| self.platform.poll_refill(file, offset, piece)) {
                    Some(Poll::Pending) => is_busy = true,
                    Some(Poll::Ready(Ok(()))) => {
                        if let Origin::Entry(_) = refill.origin {
                            refill.digest = refill.digest.bytes(piece);
                        }
                        refill.done += piece.len();
                    }
                    Some(Poll::Ready(Err(error))) => {
                        (refill.done, refill.failure) = (refill.len, Some(error));
                    }
                    None => (refill.done, refill.failure) = (refill.len, Some(IoError::NotFound)),
                }
            }
            let Origin::Entry(Found { store, record }) = refill.origin else { return true };
            let is_sound = refill.failure.is_none()
                && (!refill.has_arrived() || record.matches(refill.digest));
            if !is_sound {
                cooked.stores[store].strike_off(record.slot, &mut self.region);
                memory.free(refill.claim);
            }
            is_sound
        });
    }

    pub(super) fn give_up_refills(&mut self) {
        while let Some(refill) = self.library.cooked.refills.0.pop() {
            self.library.memory.free(refill.claim);
        }
    }
}
