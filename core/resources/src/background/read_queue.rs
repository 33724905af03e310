//! The queue of background reads, which brings a piece of the oldest in each frame.

use core::task::Poll;

use temblor_base::{Digest, File, IoError, MAX_REFILL_LEN, Platform, Region, Span};
use temblor_storage::{Cause, ContentHash, Entry, Source};

use crate::{Assets, Cached, Library};

/// The most entries and sources that are on their way at once.
const MAX_READS: usize = 16;

/// In the order in which they were asked for.
pub(crate) struct Reads(heapless::Vec<Read, MAX_READS>);

/// Something that is on its way to its place in the cache, or has arrived and not been collected.
struct Read {
    hash: ContentHash,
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
    Entry(Entry),
    /// A source's file, and where in that it starts.
    Source(File, u32),
}

impl Read {
    fn has_arrived(&self) -> bool {
        self.done == self.len
    }
}

impl Reads {
    pub(crate) const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// Whether anything has yet to arrive.
    pub(super) fn is_busy(&self) -> bool {
        !self.0.iter().all(Read::has_arrived)
    }

    /// Whether something has been sent for, and has yet to arrive.
    pub(crate) fn awaits(&self, hash: ContentHash) -> bool {
        self.0.iter().any(|read| read.hash == hash && !read.has_arrived())
    }
}

/// The queue, with what it takes to work on it.
pub(crate) struct ReadQueue<'a> {
    library: &'a mut Library,
    region: Region<'a>,
    platform: &'a mut dyn Platform,
}

impl Assets<'_> {
    pub(crate) fn read_queue(&mut self) -> ReadQueue<'_> {
        ReadQueue { library: self.library, region: self.region.reborrow(), platform: self.platform }
    }
}

impl ReadQueue<'_> {
    /// Collects an entry, or else sends for it. `None` means that it has turned out to be damaged,
    /// or has been evicted since it arrived.
    pub(crate) fn entry(&mut self, entry: Entry) -> Result<Option<(Cached, Span<u8>)>, Cause> {
        let hash = entry.hash();
        self.send_for(hash, Origin::Entry(entry), entry.size())?;
        Ok(self.take(hash))
    }

    /// Collects all of a source, or else sends for it. It must stay open until it is taken.
    pub(crate) fn source(
        &mut self,
        hash: ContentHash,
        source: &Source,
    ) -> Result<(Cached, Span<u8>), Cause> {
        self.send_for(hash, Origin::Source(source.file, source.start), source.size() as usize)?;
        let read = self.library.reads.0.iter().find(|read| read.hash == hash);
        read.and_then(|read| read.failure).map_or(Ok(()), Err)?;
        self.take(hash).ok_or(Cause::Pending)
    }

    /// This is [`Cause::Pending`] while it is on its way.
    fn send_for(&mut self, hash: ContentHash, origin: Origin, len: usize) -> Result<(), Cause> {
        let library = &mut *self.library;
        let reads = &mut library.reads.0;
        if reads.iter().all(|read| read.hash != hash) {
            // What has arrived and was not collected ages out of the cache like anything else.
            if reads.is_full() && !reads[0].has_arrived() {
                return Err(Cause::Pending);
            }
            let (claim, _) = library.memory.cache(len, "a model or sound")?;
            if reads.is_full() {
                reads.remove(0);
            }
            let (digest, failure) = (Digest::new(), None);
            reads.extend([Read { hash, origin, claim, len, done: 0, digest, failure }]);
            library.reads_in_play.background += 1;
            self.advance();
        }
        if self.library.reads.awaits(hash) { Err(Cause::Pending) } else { Ok(()) }
    }

    /// Ends a read, and gives its place if it has arrived and is still there.
    pub(crate) fn take(&mut self, hash: ContentHash) -> Option<(Cached, Span<u8>)> {
        let (reads, memory) = (&mut self.library.reads.0, &mut self.library.memory);
        let read = reads.remove(reads.iter().position(|it| it.hash == hash)?);
        if !read.has_arrived() {
            memory.free(read.claim);
        }
        Some((read.claim, memory.touch(read.claim)?))
    }

    /// Takes in what the storage has ready, and asks it for the next piece.
    pub(crate) fn advance(&mut self) {
        let Library { reads, cooked, memory, verifier, .. } = &mut *self.library;
        let mut is_busy = verifier.is_reading;
        reads.0.retain_mut(|read| {
            if read.has_arrived() {
                return memory.peek(read.claim).is_some();
            }
            let Some(place) = memory.touch(read.claim) else { return false };
            let (file, start) = match read.origin {
                Origin::Entry(entry) => cooked.locate(entry),
                Origin::Source(file, start) => (Some(file), start),
            };
            while !is_busy && !read.has_arrived() {
                let piece = place.slice(read.done..place.len().min(read.done + MAX_REFILL_LEN));
                let piece = self.region.get_mut(piece);
                let offset = start.saturating_add(read.done as u32);
                match file.map(|file| self.platform.poll_refill(file, offset, piece)) {
                    Some(Poll::Pending) => is_busy = true,
                    Some(Poll::Ready(Ok(()))) => {
                        if let Origin::Entry(_) = read.origin {
                            read.digest = read.digest.bytes(piece);
                        }
                        read.done += piece.len();
                    }
                    Some(Poll::Ready(Err(error))) => {
                        (read.done, read.failure) = (read.len, Some(error));
                    }
                    None => (read.done, read.failure) = (read.len, Some(IoError::NotFound)),
                }
            }
            let Origin::Entry(entry) = read.origin else { return true };
            let is_sound =
                read.failure.is_none() && (!read.has_arrived() || entry.matches(read.digest));
            if !is_sound {
                cooked.strike_off(entry, &mut self.region);
                memory.free(read.claim);
            }
            is_sound
        });
    }

    pub(crate) fn clear(&mut self) {
        while let Some(read) = self.library.reads.0.pop() {
            self.library.memory.free(read.claim);
        }
    }
}
