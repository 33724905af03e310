//! Brings evicted models and sounds back while the game goes on, a piece in each frame.

use core::task::Poll;

use temblor_base::{Digest, IoError, MAX_REFILL_LEN, Span};

use super::{Found, Key};
use crate::{Assets, Cached, Cause};

/// The most entries that are on their way at once.
const MAX_REFILLS: usize = 16;

/// In the order in which they were asked for.
pub(super) type Refills = heapless::Vec<Refill, MAX_REFILLS>;

/// An entry that is on its way to its place in the cache, or has arrived and not been collected.
pub(super) struct Refill {
    found: Found,
    claim: Cached,
    /// How many of its bytes have come, and their digest.
    done: usize,
    digest: Digest,
}

impl Refill {
    fn has_arrived(&self) -> bool {
        self.done == self.found.record.len()
    }
}

impl Assets<'_> {
    /// Collects an entry, or else sends for it. `None` means that it has turned out to be damaged.
    pub(super) fn refill(&mut self, found: Found) -> Result<Option<(Cached, Span<u8>)>, Cause> {
        let (key, library) = (found.record.key, &mut *self.library);
        let refills = &mut library.cooked.refills;
        if refills.iter().all(|refill| refill.found.record.key != key) {
            // What has arrived and was not collected ages out of the cache like anything else.
            if refills.is_full() && !refills[0].has_arrived() {
                return Err(Cause::Pending);
            }
            let (claim, _) = library.memory.cache(found.record.len(), "a model or sound")?;
            if refills.is_full() {
                refills.remove(0);
            }
            refills.extend([Refill { found, claim, done: 0, digest: Digest::new() }]);
            library.cooked.reads_in_play.background += 1;
            self.advance_refills();
        }
        let refills = &self.library.cooked.refills;
        if refills.iter().any(|refill| refill.found.record.key == key && !refill.has_arrived()) {
            return Err(Cause::Pending);
        }
        self.take_refill(key).map_or_else(|| self.fetch(key), |arrived| Ok(Some(arrived)))
    }

    /// Ends an entry's refill, and gives its place if it has arrived and is still there.
    pub(super) fn take_refill(&mut self, key: Key) -> Option<(Cached, Span<u8>)> {
        let (refills, memory) = (&mut self.library.cooked.refills, &mut self.library.memory);
        let refill = refills.remove(refills.iter().position(|it| it.found.record.key == key)?);
        if !refill.has_arrived() {
            memory.free(refill.claim);
        }
        Some((refill.claim, memory.touch(refill.claim)?))
    }

    /// Takes in what the storage has ready, and asks it for the next piece. Says whether there is one.
    pub(super) fn advance_refills(&mut self) -> bool {
        let (cooked, memory) = (&mut self.library.cooked, &mut self.library.memory);
        let mut is_busy = false;
        cooked.refills.retain_mut(|refill| {
            if refill.has_arrived() {
                return memory.peek(refill.claim).is_some();
            }
            let Some(place) = memory.touch(refill.claim) else { return false };
            let (record, store) = (refill.found.record, &mut cooked.stores[refill.found.store]);
            let mut outcome = Ok(());
            while !is_busy && !refill.has_arrived() && outcome.is_ok() {
                let piece = place.slice(refill.done..place.len().min(refill.done + MAX_REFILL_LEN));
                let piece = self.region.get_mut(piece);
                let offset = record.offset.saturating_add(refill.done as u32);
                let data = store.data.ok_or(IoError::NotFound);
                match data.map_or_else(
                    |error| Poll::Ready(Err(error)),
                    |data| self.platform.poll_refill(data, offset, piece),
                ) {
                    Poll::Pending => is_busy = true,
                    Poll::Ready(result) => {
                        (outcome, refill.digest) = (result, refill.digest.bytes(piece));
                        refill.done += piece.len();
                    }
                }
            }
            let is_sound =
                outcome.is_ok() && (!refill.has_arrived() || record.matches(refill.digest));
            if !is_sound {
                store.strike_off(record.slot, &mut self.region);
                memory.free(refill.claim);
            }
            is_sound
        });
        is_busy
    }

    pub(super) fn give_up_refills(&mut self) {
        while let Some(refill) = self.library.cooked.refills.pop() {
            self.library.memory.free(refill.claim);
        }
    }
}
