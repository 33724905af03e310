//! Reads sources through while the game goes on, where a load has taken their entries on trust.
//!
//! Copying a game gives every file a new date, and reading them all would more than double its
//! first load. So all but the world, if it has the right length, is used at once, and made again from its
//! source if that turns out to have changed.

use core::task::Poll;

use temblor_base::{Digest, MAX_REFILL_LEN, Name};

use super::ticket::title;
use super::{Form, Key, Ticket};
use crate::{Assets, Cached, Source};

/// The most sources that wait to be checked.
const MAX_SUSPECTS: usize = 512;

/// A source whose entry is in use, though nothing but its length says that it has not changed.
struct Suspect {
    name: Name,
    form: Form,
    ticket: Ticket,
    /// Where the entry was last put.
    claim: Cached,
}

/// The first suspect's source, how many of its bytes have been read, and their digest.
struct Reading {
    source: Source,
    done: u32,
    digest: Digest,
}

pub(super) struct Suspects {
    queue: heapless::Deque<Suspect, MAX_SUSPECTS>,
    reading: Option<Reading>,
}

impl Suspects {
    pub(super) const fn new() -> Self {
        Self { queue: heapless::Deque::new(), reading: None }
    }

    /// Says whether there was room for it.
    pub(super) fn add(&mut self, name: &[u8], form: Form, ticket: Ticket) -> bool {
        let suspect =
            Name::new(name).map(|name| Suspect { name, form, ticket, claim: Cached::NONE });
        self.queue.iter().any(|it| it.ticket.key == ticket.key)
            || suspect.is_some_and(|suspect| self.queue.push_back(suspect).is_ok())
    }

    pub(super) fn note_claim(&mut self, key: Key, claim: Cached) {
        if let Some(suspect) = self.queue.iter_mut().rfind(|it| it.ticket.key == key) {
            suspect.claim = claim;
        }
    }

    pub(super) fn clear(&mut self) {
        self.queue.clear();
    }
}

impl Assets<'_> {
    /// Checks all the sources that are left at once, and says whether there were any.
    pub fn settle_suspects(&mut self) -> bool {
        self.stop_checking();
        let were_any = !self.library.cooked.suspects.queue.is_empty();
        while let Some(&Suspect { name, form, .. }) = self.library.cooked.suspects.queue.front() {
            let found = self.with_source(name.as_bytes(), |assets, source| {
                Ok((assets.read_key(source, title(name.as_bytes(), form))?, source.stamp))
            });
            self.judge(found.ok());
        }
        were_any
    }

    /// Takes in a piece of a source if the storage has it ready, or else asks for one.
    pub(super) fn advance_check(&mut self) {
        let suspects = &mut self.library.cooked.suspects;
        let Some(&Suspect { name, form, .. }) = suspects.queue.front() else { return };
        let Some(Reading { source, done, digest }) = &mut suspects.reading else {
            let Ok(source) = self.open(name.as_bytes()) else { return self.judge(None) };
            let digest = title(name.as_bytes(), form);
            self.library.cooked.suspects.reading = Some(Reading { source, done: 0, digest });
            return;
        };
        let len = (source.size() - *done).min(MAX_REFILL_LEN as u32);
        match self.platform.poll_digest(source.file, source.start + *done, len as usize, *digest) {
            Poll::Pending => {}
            Poll::Ready(Ok(longer)) if *done + len < source.size() => {
                (*done, *digest) = (*done + len, longer);
            }
            Poll::Ready(whole) => {
                let found = whole.map(|whole| (Key::of(whole, source.size()), source.stamp));
                self.stop_checking();
                self.judge(found.ok());
            }
        }
    }

    /// The source that is being read will be started again.
    pub(super) fn stop_checking(&mut self) {
        if let Some(reading) = self.library.cooked.suspects.reading.take() {
            self.close(reading.source);
        }
    }

    /// Deals with the first suspect by its source's key and stamp, if it could be read.
    fn judge(&mut self, found: Option<(Key, u32)>) {
        let cooked = &mut self.library.cooked;
        let Some(Suspect { form, ticket, claim, .. }) = cooked.suspects.queue.pop_front() else {
            return;
        };
        if let Some((_, stamp)) = found.filter(|&(key, _)| key == ticket.key) {
            let store = &mut cooked.stores[usize::from(ticket.store)];
            return store.restamp(Ticket { stamp, ..ticket }, &mut self.region);
        }
        // Another folder may have the same entry, which the old key would go on finding.
        for store in &mut cooked.stores {
            store.strike_off(ticket.slot, &mut self.region);
        }
        self.take_refill(ticket.key);
        match form {
            Form::Sound => self.library.memory.free(claim),
            Form::Geometry | Form::Sprite => self.reload_model_with(ticket.key),
            _ => self.library.models.outdate_level(ticket.key),
        }
    }
}
