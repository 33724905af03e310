//! What has been cooked from a game's files, stored in that game's folder for the next time.
//!
//! Nothing here fails a load. What is absent, stale or damaged is only not found. A folder that reaches
//! `cook_limit`, or is mostly replaced entries, is started afresh, unless it is full and the last load used over
//! half of it.

mod compressed;
mod key;
mod store;

use temblor_base::{Digest, File, IoError, Name, Platform, Region, Span};

pub use self::key::{CacheKey, ContentHash, Form};
use self::store::{DATA, Store};
pub(crate) use self::store::{INDEX, remove_from_every_game};
pub use self::store::{INDEX_LEN, Record};
use crate::Source;

/// The most folders that a game has: `id1`, a mission pack and a mod.
pub const MAX_STORES: usize = 3;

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

/// How an entry is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// As it is, so that it can come back during play with no work.
    Plain,
    /// Compressed if it is long. Only [`Stores::read_expanded`] gives it back.
    Compressed,
}

/// Why something that was cooked has not been kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreError {
    /// Its store is at its limit.
    NoRoom,
    /// Its store cannot be written.
    Io(IoError),
}

/// What the stores know of a source.
pub enum Lookup {
    /// This is its key, which may be [`CacheKey::NONE`].
    Known(CacheKey),
    /// It has to be read through, and this given to [`Stores::confirm`] with its hash.
    Unverified(CacheKey),
}

/// An entry that an index lists.
#[derive(Clone, Copy)]
pub struct Entry {
    store: usize,
    record: Record,
}

impl Entry {
    /// Its bytes in its file.
    pub fn size(&self) -> usize {
        self.record.len()
    }

    /// Its bytes before any compression.
    pub fn expanded_size(&self) -> usize {
        self.record.expanded_len()
    }

    /// What it is found by.
    pub fn hash(&self) -> ContentHash {
        self.record.hash
    }

    /// Whether bytes with this digest are the entry's.
    pub fn matches(&self, digest: Digest) -> bool {
        self.record.matches(digest)
    }
}

/// The stores of a game's folders, in the order of the search path. Their indexes are in the block.
pub struct Stores {
    stores: heapless::Vec<Store, MAX_STORES>,
    phase: Phase,
    /// A Memory Stick takes longer to write an entry than a PSP takes to cook it several times.
    is_read_only: bool,
    /// Counts the changes from one kind of phase to another.
    epoch: u16,
    /// Since the program started.
    pub entries_written: u32,
    /// The last refusal since loading began.
    pub last_error: Option<StoreError>,
}

impl Stores {
    /// With none open.
    #[expect(clippy::new_without_default, reason = "it is only ever made as a constant")]
    pub const fn new() -> Self {
        Self {
            stores: heapless::Vec::new(),
            phase: Phase::Idle,
            is_read_only: false,
            epoch: 0,
            entries_written: 0,
            last_error: None,
        }
    }

    /// Reads the next folder's index into `table`, which has [`INDEX_LEN`] records.
    pub fn open(
        &mut self,
        folder: Name,
        table: Span<Record>,
        block: &mut Region<'_>,
        platform: &mut dyn Platform,
    ) {
        self.stores.extend([Store::open(folder, table, block, platform)]);
    }

    /// Closes them all.
    pub fn close(&mut self, platform: &mut dyn Platform) {
        while let Some(mut store) = self.stores.pop() {
            store.close(platform);
        }
    }

    /// Gives the room of every game's cooked files back to storage that is full. A level that is
    /// running goes on from its sources, and nothing more is stored until a game is next started.
    pub fn remove_all(&mut self, platform: &mut dyn Platform) {
        for store in &mut self.stores {
            store.fail(IoError::Full, platform);
        }
        remove_from_every_game(platform, &[INDEX, DATA]);
    }

    /// What the engine is doing.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Notes what the engine is doing, and says whether that is another kind of thing than before.
    /// What was stored while a level loaded is listed in the index on the storage when that ends.
    pub fn enter(
        &mut self,
        phase: Phase,
        block: &mut Region<'_>,
        platform: &mut dyn Platform,
    ) -> bool {
        let last = core::mem::replace(&mut self.phase, phase);
        if core::mem::discriminant(&last) == core::mem::discriminant(&phase) {
            return false;
        }
        (self.epoch, self.is_read_only) = (self.epoch.wrapping_add(1), platform.is_slow());
        let limit = self.writing_limit();
        for store in &mut self.stores {
            match limit {
                Some(limit) => store.tidy(limit, block, platform),
                // It has only new dates to note, which are not worth making a player wait for.
                None if self.is_read_only && phase != Phase::Idle => {}
                None => self.last_error = store.commit(block, platform).err().or(self.last_error),
            }
        }
        if let Phase::Loading { .. } = phase {
            self.last_error = None;
        }
        true
    }

    /// The bytes that each store may have, while a level loads and the stores are in use.
    fn limit(&self) -> Option<u32> {
        if let Phase::Loading { limit: limit @ 1.. } = self.phase { Some(limit) } else { None }
    }

    fn writing_limit(&self) -> Option<u32> {
        self.limit().filter(|_| !self.is_read_only)
    }

    /// The key of a form of the file `name`, if its stamp shows that it has not changed since its
    /// entry was made, or there is no entry to be found or to be stored.
    pub fn look_up(
        &mut self,
        source: &Source,
        name: &[u8],
        form: Form,
        block: &Region<'_>,
    ) -> Lookup {
        let found = self.limit().and_then(|_| self.last_cooked(source, name, form, block));
        let Some((blank, record)) = found else { return Lookup::Known(CacheKey::NONE) };
        match record {
            Some(Record { hash, stamp: stamp @ 1.., .. }) if stamp == blank.stamp => {
                Lookup::Known(CacheKey { hash, ..blank })
            }
            Some(record) if record.hash.suits(source.size()) => Lookup::Unverified(blank),
            _ if self.can_store(blank) => Lookup::Unverified(blank),
            _ => {
                let failure = self.stores[usize::from(blank.store)].failure;
                self.last_error = failure.map(StoreError::Io).or(self.last_error);
                Lookup::Known(CacheKey::NONE)
            }
        }
    }

    /// A source's entry and what [`Stores::confirm`] takes, if the source has a stamp that is not
    /// yet known to stand for that entry. A level need not be loading.
    pub fn unverified(
        &self,
        source: &Source,
        name: &[u8],
        form: Form,
        block: &Region<'_>,
    ) -> Option<(CacheKey, Entry)> {
        let (blank, record) = self.last_cooked(source, name, form, block)?;
        let record = record.filter(|record| ![0, record.stamp].contains(&blank.stamp))?;
        Some((blank, Entry { store: blank.store.into(), record }))
    }

    /// The key of a source that has been read through.
    pub fn confirm(
        &mut self,
        blank: CacheKey,
        hash: ContentHash,
        block: &mut Region<'_>,
    ) -> CacheKey {
        let (key, can_store) = (CacheKey { hash, ..blank }, self.can_store(blank));
        let store = &mut self.stores[usize::from(key.store)];
        if can_store || store.records(block).iter().any(|record| record.hash == hash) {
            store.restamp(key, block);
        } else {
            // No entry will take the old one's place, and the next load need not find that out again.
            store.strike_off(key.slot, block);
        }
        key
    }

    fn can_store(&self, key: CacheKey) -> bool {
        self.writing_limit().is_some() && self.stores[usize::from(key.store)].failure.is_none()
    }

    /// Whether a source has the length of the one that a form was last cooked from.
    pub fn seems_cooked(
        &self,
        source: &Source,
        name: &[u8],
        form: Form,
        block: &Region<'_>,
    ) -> bool {
        let found = self.limit().and_then(|_| self.last_cooked(source, name, form, block)?.1);
        source.stamp != 0 && found.is_some_and(|record| record.hash.suits(source.size()))
    }

    /// A key that lacks its hash, and what is in its slot. `None` if its folder has no use for one.
    fn last_cooked(
        &self,
        source: &Source,
        name: &[u8],
        form: Form,
        block: &Region<'_>,
    ) -> Option<(CacheKey, Option<Record>)> {
        let (at, epoch) = (source.folder?, self.epoch);
        let store = self.stores.get(at)?;
        if store.records(block).is_empty() && self.writing_limit().is_none() {
            return None;
        }
        let (slot, stamp) = (form.title(name).finish()[0], store.stamp_with(source.stamp));
        let blank = CacheKey { hash: ContentHash::NONE, slot, stamp, store: at as u16, epoch };
        Some((blank, store.in_slot(slot, block)))
    }

    /// The entry with a hash, in any folder.
    pub fn find(&self, hash: ContentHash, block: &Region<'_>) -> Option<Entry> {
        let is_off = hash == ContentHash::NONE || self.phase == Phase::Loading { limit: 0 };
        self.stores.iter().filter(|_| !is_off).enumerate().find_map(|(store, held)| {
            let mut records = held.records(block).iter();
            let record = *records.find(|record| record.hash == hash && held.covers(record))?;
            Some(Entry { store, record })
        })
    }

    /// Reads an entry, and says whether it is whole.
    pub fn read(&mut self, entry: Entry, into: &mut [u8], platform: &mut dyn Platform) -> bool {
        self.stores[entry.store].read(&entry.record, into, platform)
    }

    /// The same, and undoes any compression.
    pub fn read_expanded(
        &mut self,
        entry: Entry,
        into: &mut [u8],
        platform: &mut dyn Platform,
    ) -> bool {
        self.stores[entry.store].read_expanded(&entry.record, into, platform)
    }

    /// The file that an entry is in, if that is still there, and its offset.
    pub fn locate(&self, entry: Entry) -> (Option<File>, u32) {
        (self.stores[entry.store].data, entry.record.offset)
    }

    /// Takes an entry that is damaged out of its index.
    pub fn strike_off(&mut self, entry: Entry, block: &mut Region<'_>) {
        self.stores[entry.store].strike_off(entry.record.slot, block);
    }

    /// Writes an entry if it is to be stored. It then needs [`Stores::list`].
    pub fn append(
        &mut self,
        key: CacheKey,
        bytes: &[u8],
        encoding: Encoding,
        platform: &mut dyn Platform,
    ) -> Option<Entry> {
        // An older key is for what the source was, which need not be what was just read.
        let is_fresh = key.hash != ContentHash::NONE && key.epoch == self.epoch;
        let (limit, store) = (self.writing_limit().filter(|_| is_fresh)?, usize::from(key.store));
        let appended = self.stores[store].append(key, (bytes, encoding), limit, platform);
        Some(Entry {
            store,
            record: appended.inspect_err(|&why| self.last_error = Some(why)).ok()?,
        })
    }

    /// Adds an entry to its index.
    pub fn list(&mut self, entry: Entry, block: &mut Region<'_>) {
        self.stores[entry.store].list(entry.record, block);
        self.entries_written += 1;
    }
}
