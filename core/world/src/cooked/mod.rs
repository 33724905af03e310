//! What has been cooked from a game's files, kept in that game's folder for the next time.
//!
//! A loader asks for a [`Ticket`] for its source, which is the key to its entry. It fetches that,
//! or else cooks and then keeps what it made. An entry is one stretch of memory whose offsets count
//! from its own start, so it is read in one piece and used wherever it lands.
//!
//! Nothing here fails a load. What is absent, stale or damaged is only not found. A copied mod may bring
//! entries that were forged with their checksums, so whoever fetches one that has offsets, indices or
//! counts in it says how to check those.

mod chore;
mod raw;
mod refill;
mod store;
mod ticket;
mod untrusted;

use temblor_base::{IoError, OutOfMemory, Span};

pub use self::chore::{Chore, Stints};
use self::raw::Raw;
use self::refill::Refills;
use self::store::{DATA, Record, Store};
pub(crate) use self::store::{INDEX, remove_from_every_game};
pub use self::ticket::{Form, Key, Ticket};
pub use self::untrusted::Untrusted;
use crate::{Assets, Cached, Cause};

/// The most folders that a game has: `id1`, a mission pack and a mod.
const MAX_STORES: usize = 3;

/// What the engine is doing, which decides how things are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// There is no level. Reads are waited for.
    Idle,
    /// A level loads. Reads are waited for, and what is cooked is kept while its folder's store is
    /// under `limit` bytes, unless the storage is slow. With a limit of 0 the stores are left alone.
    Loading {
        /// The most bytes in each store.
        limit: u32,
    },
    /// A level is played, and what the cache has lost comes back in the background.
    Playing,
}

/// How often a model or a sound has been read while a level was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadsInPlay {
    /// While the game went on.
    pub background: u32,
    /// While a frame waited.
    pub blocking: u32,
}

/// Why something that was cooked has not been kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unkept {
    /// Its store is at its limit.
    NoRoom,
    /// Its store cannot be written.
    Io(IoError),
}

/// The stores of a game's folders, in the order of the search path.
pub struct Stores {
    stores: heapless::Vec<Store, MAX_STORES>,
    phase: Phase,
    /// Counts the changes from one kind of phase to another.
    epoch: u16,
    refills: Refills,
    raw: Raw,
    /// Since the program started.
    pub reads_in_play: ReadsInPlay,
    /// The entries written since the program started.
    pub kept: u32,
    /// The last refusal since loading began.
    pub unkept: Option<Unkept>,
}

impl Stores {
    pub(crate) const fn new() -> Self {
        Self {
            stores: heapless::Vec::new(),
            phase: Phase::Idle,
            epoch: 0,
            refills: Refills::new(),
            raw: Raw::new(),
            reads_in_play: ReadsInPlay { background: 0, blocking: 0 },
            kept: 0,
            unkept: None,
        }
    }

    /// The bytes that each store may have, while a level loads and the stores are in use.
    fn limit(&self) -> Option<u32> {
        if let Phase::Loading { limit: limit @ 1.. } = self.phase { Some(limit) } else { None }
    }

    fn count_blocking_read(&mut self) {
        self.reads_in_play.blocking += u32::from(self.phase == Phase::Playing);
    }
}

/// An entry that an index lists.
#[derive(Clone, Copy)]
struct Found {
    store: usize,
    record: Record,
}

/// Where an entry is in memory.
enum Bytes<T> {
    Block(Span<u8>),
    Other(T),
}

impl Assets<'_> {
    /// Reads the index of each folder on the search path. The cache must be empty.
    pub fn open_stores(&mut self) -> Result<(), OutOfMemory> {
        for index in 0..MAX_STORES {
            let Some(folder) = self.folder(index) else { break };
            let table = self.reserve_index()?;
            let store = Store::open(folder, table, &mut self.region, self.platform);
            self.library.cooked.stores.extend([store]);
        }
        Ok(())
    }

    /// Takes the memory that one more folder's index would have.
    pub fn leave_room_for_store(&mut self) -> Result<(), OutOfMemory> {
        self.reserve_index().map(drop)
    }

    fn reserve_index(&mut self) -> Result<Span<Record>, OutOfMemory> {
        self.library.memory.reserve(store::TABLE_LEN, "the index of cooked files")
    }

    /// Whether a level is loading.
    pub fn is_loading(&self) -> bool {
        matches!(self.library.cooked.phase, Phase::Loading { .. })
    }

    pub(crate) fn close_stores(&mut self) {
        self.enter(Phase::Idle);
        self.give_up_raw_files();
        self.give_up_refills();
        while let Some(mut store) = self.library.cooked.stores.pop() {
            store.close(self.platform);
        }
    }

    /// Gives the room of every game's cooked files back to storage that is full. A level that is
    /// running goes on from its sources, and nothing more is kept until a game is next started.
    pub(crate) fn remove_cooked_files(&mut self) {
        for store in &mut self.library.cooked.stores {
            store.fail(IoError::Full, self.platform);
        }
        remove_from_every_game(self.platform, &[INDEX, DATA]);
    }

    /// Says what the engine is doing, once a frame. What was kept while a level loaded is listed in
    /// its store when that ends.
    pub fn enter(&mut self, phase: Phase) {
        let cooked = &mut self.library.cooked;
        cooked.raw.next_turn();
        let last = core::mem::replace(&mut cooked.phase, phase);
        if core::mem::discriminant(&last) == core::mem::discriminant(&phase) {
            return self.advance_refills();
        }
        self.give_up_raw_files();
        let (limit, is_loading) = (self.writing_limit(), self.is_loading());
        let cooked = &mut self.library.cooked;
        cooked.epoch = cooked.epoch.wrapping_add(1);
        for store in &mut cooked.stores {
            match limit {
                Some(limit) => store.tidy(limit, &self.region, self.platform),
                None => {
                    let outcome = store.commit(&mut self.region, self.platform);
                    cooked.unkept = outcome.err().or(cooked.unkept);
                }
            }
        }
        if is_loading {
            cooked.unkept = None;
            self.give_up_refills();
        }
    }

    /// The bytes that each store may have, if entries are being written. A Memory Stick takes longer
    /// to write one than a PSP takes to cook it several times, so there they are only read.
    fn writing_limit(&self) -> Option<u32> {
        self.library.cooked.limit().filter(|_| !self.platform.is_slow())
    }

    /// Reads an entry into the cache, unless it is not one that `is_sound`. During play this is
    /// [`Cause::Pending`] until it has arrived.
    pub fn fetch(
        &mut self,
        key: Key,
        is_sound: &dyn Fn(Untrusted<'_>) -> bool,
    ) -> Result<Option<(Cached, Span<u8>)>, Cause> {
        // One that fails is struck off, and another folder may have the same.
        while let Some(found) = self.find(key) {
            let Some((claim, place)) = self.fetch_to_cache(found)? else { continue };
            if is_sound(Untrusted(self.region.get(place))) {
                return Ok(Some((claim, place)));
            }
            self.library.memory.free(claim);
            self.strike_off(found);
        }
        Ok(None)
    }

    fn fetch_to_cache(&mut self, found: Found) -> Result<Option<(Cached, Span<u8>)>, Cause> {
        if self.library.cooked.phase == Phase::Playing {
            return self.refill(found);
        }
        if let Some(arrived) = self.take_refill(found.record.key) {
            return Ok(Some(arrived));
        }
        let (claim, place) = self.library.memory.cache(found.record.len(), "a model or sound")?;
        self.library.cooked.count_blocking_read();
        if self.read_entry(found, Bytes::Block(place)) {
            return Ok(Some((claim, place)));
        }
        self.library.memory.free(claim);
        Ok(None)
    }

    /// Reads an entry into the arena, unless it is not one that `is_sound`.
    pub fn fetch_to_arena(
        &mut self,
        key: Key,
        is_sound: &mut dyn FnMut(&mut Self, Span<u8>) -> bool,
    ) -> Option<Span<u8>> {
        let (found, top) = (self.find(key)?, self.library.memory.top());
        let place = self.library.memory.alloc(found.record.len(), "the level").ok()?;
        if self.read_entry(found, Bytes::Block(place)) && is_sound(self, place) {
            return Some(place);
        }
        self.strike_off(found);
        self.library.memory.rewind(top);
        None
    }

    /// An entry that is in the block, for checking.
    pub fn untrusted(&self, entry: Span<u8>) -> Untrusted<'_> {
        Untrusted(self.region.get(entry))
    }

    fn strike_off(&mut self, found: Found) {
        self.library.cooked.stores[found.store].strike_off(found.record.slot, &mut self.region);
    }

    /// Fills a span of the block with an entry, and says whether it could. If not, it is zeroed.
    pub fn fetch_over(&mut self, key: Key, place: Span<u8>) -> bool {
        let found = self.find(key).filter(|found| found.record.len() == place.len());
        let is_whole = found.is_some_and(|found| self.read_entry(found, Bytes::Block(place)));
        if !is_whole {
            self.region.get_mut(place).fill(0);
        }
        is_whole
    }

    /// Fills memory that is outside the block with an entry, and says whether it could.
    pub fn fetch_to(&mut self, key: Key, into: &mut [u8]) -> bool {
        let found = self.find(key).filter(|found| found.record.len() == into.len());
        found.is_some_and(|found| self.read_entry(found, Bytes::Other(into)))
    }

    /// Keeps what has just been cooked into the block.
    pub fn keep(&mut self, ticket: Ticket, entry: Span<u8>) {
        self.write_entry(ticket, Bytes::Block(entry));
    }

    /// Keeps what has just been cooked into other memory.
    pub fn keep_from(&mut self, ticket: Ticket, entry: &[u8]) {
        self.write_entry(ticket, Bytes::Other(entry));
    }

    fn find(&self, key: Key) -> Option<Found> {
        let cooked = &self.library.cooked;
        let is_off = key == Key::NONE || cooked.phase == Phase::Loading { limit: 0 };
        cooked.stores.iter().filter(|_| !is_off).enumerate().find_map(|(store, held)| {
            let mut records = held.records(&self.region).iter();
            let record = *records.find(|record| record.key == key && held.covers(record))?;
            Some(Found { store, record })
        })
    }

    /// Says whether the entry is whole. If not, it is struck off.
    fn read_entry(&mut self, found: Found, into: Bytes<&mut [u8]>) -> bool {
        let store = &mut self.library.cooked.stores[found.store];
        let into = match into {
            Bytes::Block(span) => self.region.get_mut(span),
            Bytes::Other(bytes) => bytes,
        };
        let is_whole = store.read(&found.record, into, self.platform);
        if !is_whole {
            self.strike_off(found);
        }
        is_whole
    }

    fn write_entry(&mut self, ticket: Ticket, entry: Bytes<&[u8]>) {
        let (limit, cooked) = (self.writing_limit(), &mut self.library.cooked);
        let bytes = match entry {
            Bytes::Block(span) => self.region.get(span),
            Bytes::Other(bytes) => bytes,
        };
        if !cooked.raw.is_busy {
            cooked.count_blocking_read();
        }
        // An older ticket is for what the source was, which need not be what was just read.
        let is_fresh = ticket.key != Key::NONE && ticket.epoch == cooked.epoch;
        let Some(limit) = limit.filter(|_| is_fresh) else { return };
        let store = &mut cooked.stores[usize::from(ticket.store)];
        match store.append(ticket, bytes, limit, self.platform) {
            Ok(record) => {
                store.list(record, &mut self.region);
                cooked.kept += 1;
            }
            Err(why) => cooked.unkept = Some(why),
        }
    }
}
