//! Cooked entries into the block, and out of it.
//!
//! A loader asks for its source's [`CacheKey`]. It fetches that entry, or else cooks and then stores
//! what it made. An entry is one stretch of memory whose offsets count from its own start, so it is
//! read in one piece and used wherever it lands.
//!
//! A copied mod may bring entries that were forged with their checksums, so whoever fetches one that
//! has offsets, indices or counts in it says how to check those.

use temblor_base::{Digest, OutOfMemory, Span, Untrusted};
use temblor_storage::{
    CacheKey, Cause, ContentHash, Encoding, Entry, Form, INDEX_LEN, Lookup, MAX_STORES, Phase,
    Record, Source,
};

use crate::{Assets, Cached, Library, background};

/// How much of a source is in memory at once while its digest is taken.
const PIECE_LEN: usize = 256 << 10;

impl Assets<'_> {
    /// Reads the index of each folder on the search path. The cache must be empty.
    pub fn open_stores(&mut self) -> Result<(), OutOfMemory> {
        let folders: heapless::Vec<_, MAX_STORES> =
            self.library.path.folders().take(MAX_STORES).collect();
        for folder in folders {
            let table = self.room_for_store()?;
            self.library.cooked.open(folder, table, &mut self.region, self.platform);
        }
        Ok(())
    }

    /// Takes the memory that one more folder's index has.
    pub fn room_for_store(&mut self) -> Result<Span<Record>, OutOfMemory> {
        let (len, purpose) = (size_of::<[Record; INDEX_LEN]>(), "the index of cooked files");
        self.library.memory.set_aside(&mut self.region, len, purpose).map(Span::cast)
    }

    /// Whether a level is loading.
    pub fn is_loading(&self) -> bool {
        matches!(self.library.cooked.phase(), Phase::Loading { .. })
    }

    /// Says what the engine is doing, once a frame.
    pub fn enter(&mut self, phase: Phase) {
        self.compact_cache();
        self.library.load_jobs.next_turn();
        if !self.library.cooked.enter(phase, &mut self.region, self.platform) {
            if phase == Phase::Playing {
                background::verify(self);
            }
            return self.read_queue().advance();
        }
        background::stop_verifying(self);
        background::cancel_load_jobs(self);
        if self.is_loading() {
            self.read_queue().clear();
        }
    }

    /// The key of a form of the file `name`, which may have to be read through for it. On slow
    /// storage that is left until the level is played, and this load does without the entry.
    pub fn cache_key(&mut self, source: &Source, name: &[u8], form: Form) -> CacheKey {
        match self.library.cooked.look_up(source, name, form, &self.region) {
            Lookup::Known(key) => key,
            Lookup::Unverified(_) if self.platform.is_slow() => {
                self.library.verifier.add(name);
                CacheKey::NONE
            }
            Lookup::Unverified(blank) => match hash(self, source, form.title(name)) {
                Ok(hash) => self.library.cooked.confirm(blank, hash, &mut self.region),
                Err(_) => CacheKey::NONE,
            },
        }
    }

    /// Reads an entry into the cache, unless it is not one that `is_sound`. During play this is
    /// [`Cause::Pending`] until it has arrived.
    pub fn fetch(
        &mut self,
        hash: ContentHash,
        is_sound: &dyn Fn(Untrusted<'_>) -> bool,
    ) -> Result<Option<(Cached, Span<u8>)>, Cause> {
        // One that fails is struck off, and another folder may have the same.
        while let Some(entry) = self.library.cooked.find(hash, &self.region) {
            let Some((claim, place)) = fetch_to_cache(self, entry)? else { continue };
            if is_sound(Untrusted(self.region.get(place))) {
                return Ok(Some((claim, place)));
            }
            self.library.memory.free(claim);
            self.library.cooked.strike_off(entry, &mut self.region);
        }
        Ok(None)
    }

    /// Reads an entry into the arena, unless it is not one that `is_sound`.
    pub fn fetch_to_arena(
        &mut self,
        hash: ContentHash,
        is_sound: &mut dyn FnMut(&mut Self, Span<u8>) -> bool,
    ) -> Option<Span<u8>> {
        let (entry, top) =
            (self.library.cooked.find(hash, &self.region)?, self.library.memory.top());
        let place = self.library.memory.alloc(entry.expanded_size(), "the level").ok()?;
        if read_expanded(self, entry, place) && is_sound(self, place) {
            return Some(place);
        }
        self.library.cooked.strike_off(entry, &mut self.region);
        self.library.memory.rewind(top);
        None
    }

    /// Fills a span of the block with an entry, and says whether it could. If not, it is zeroed.
    pub fn fetch_over(&mut self, hash: ContentHash, place: Span<u8>) -> bool {
        let entry = self
            .library
            .cooked
            .find(hash, &self.region)
            .filter(|it| it.expanded_size() == place.len());
        let is_whole = entry.is_some_and(|entry| read_expanded(self, entry, place));
        if !is_whole {
            self.region.get_mut(place).fill(0);
        }
        is_whole
    }

    /// Fills memory that is outside the block with an entry, and says whether it could.
    pub fn fetch_to(&mut self, hash: ContentHash, into: &mut [u8]) -> bool {
        let cooked = &mut self.library.cooked;
        let Some(entry) =
            cooked.find(hash, &self.region).filter(|it| it.expanded_size() == into.len())
        else {
            return false;
        };
        let is_whole = cooked.read_expanded(entry, into, self.platform);
        if !is_whole {
            cooked.strike_off(entry, &mut self.region);
        }
        is_whole
    }

    /// Stores what has just been cooked into the cache, for [`Assets::fetch`].
    pub fn store(&mut self, key: CacheKey, bytes: Span<u8>) {
        self.store_as(key, bytes, Encoding::Plain);
    }

    /// Stores what has just been cooked into the arena, which only a load will fetch.
    pub fn store_from_arena(&mut self, key: CacheKey, bytes: Span<u8>) {
        self.store_as(key, bytes, Encoding::Compressed);
    }

    /// Stores what has just been cooked into other memory, for [`Assets::fetch_to`].
    pub fn store_from(&mut self, key: CacheKey, bytes: &[u8]) {
        let entry = self.library.cooked.append(key, bytes, Encoding::Compressed, self.platform);
        list(self, entry);
    }

    fn store_as(&mut self, key: CacheKey, bytes: Span<u8>, encoding: Encoding) {
        let entry =
            self.library.cooked.append(key, self.region.get(bytes), encoding, self.platform);
        list(self, entry);
    }
}

fn hash(assets: &mut Assets<'_>, source: &Source, title: Digest) -> Result<ContentHash, Cause> {
    assets.with_scratch::<u8, _>(PIECE_LEN.min(source.size() as usize), |assets, room| {
        source.hash(assets.platform, title, assets.region.get_mut(room))
    })
}

fn fetch_to_cache(
    assets: &mut Assets<'_>,
    entry: Entry,
) -> Result<Option<(Cached, Span<u8>)>, Cause> {
    if assets.library.cooked.phase() == Phase::Playing {
        return assets.read_queue().entry(entry);
    }
    if let Some(arrived) = assets.read_queue().take(entry.hash()) {
        return Ok(Some(arrived));
    }
    let (claim, place) = assets.library.memory.cache(entry.size(), "a model or sound")?;
    if assets.library.cooked.read(entry, assets.region.get_mut(place), assets.platform) {
        return Ok(Some((claim, place)));
    }
    assets.library.cooked.strike_off(entry, &mut assets.region);
    assets.library.memory.free(claim);
    Ok(None)
}

/// Says whether the entry is whole. If not, it is struck off.
fn read_expanded(assets: &mut Assets<'_>, entry: Entry, place: Span<u8>) -> bool {
    let is_whole =
        assets.library.cooked.read_expanded(entry, assets.region.get_mut(place), assets.platform);
    if !is_whole {
        assets.library.cooked.strike_off(entry, &mut assets.region);
    }
    is_whole
}

fn list(assets: &mut Assets<'_>, entry: Option<Entry>) {
    let Library { cooked, load_jobs, reads_in_play, .. } = &mut *assets.library;
    reads_in_play.blocking += u32::from(cooked.phase() == Phase::Playing && !load_jobs.is_busy);
    entry.inspect(|&entry| cooked.list(entry, &mut assets.region));
}
