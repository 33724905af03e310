//! One folder's cooked files: the entries end to end, and an index of them.
//!
//! Entries are only ever added to the end of their file, and the index is written after them, so one
//! that was cut off is not listed. Opening a file takes the Memory Stick as long as reading 100 KB,
//! which is why there are only these two.
//!
//! The index is a [`Header`] and then a [`Record`] for each entry, as they lie in memory: little-endian, in
//! 32 bytes each. Its digests and checksums are those of [`Digest`].

use bytemuck::{Pod, Zeroable};
use temblor_base::{
    Digest, EntryKind, File, IoError, Name, Path, Platform, Region, Span, WriteMode,
};

use super::{CacheKey, ContentHash, Encoding, StoreError, compressed};
use crate::search_path::{joined, stays_inside};

/// The most entries in a store.
const MAX_ENTRIES: usize = 2047;
/// The records in an index, of which the first is its header.
pub const INDEX_LEN: usize = 1 + MAX_ENTRIES;

pub(crate) const INDEX: &[u8] = b"/cooked/index.bin";
pub(super) const DATA: &[u8] = b"/cooked/data.bin";
const MAGIC: [u8; 16] = *b"Temblor cooked\n\0";
/// Goes up whenever any entry's bytes would change.
const VERSION: u32 = 7;
/// A shorter entry is read in too little time to gain by being compressed.
const LEAST_COMPRESSED_LEN: usize = 64 << 10;

/// What an index says of an entry.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    pub(super) hash: ContentHash,
    pub(super) slot: u32,
    /// What [`Store::stamp_with`] gave when the source was last seen to have this content, or 0.
    pub(super) stamp: u32,
    pub(super) offset: u32,
    pub(super) len: u32,
    /// Its length once it is expanded, or 0 if it is not compressed.
    expanded_len: u32,
    /// The first half of that of its bytes as they are stored.
    checksum: u32,
}

impl Record {
    pub(super) fn len(&self) -> usize {
        self.len as usize
    }

    pub(super) fn expanded_len(&self) -> usize {
        if self.expanded_len == 0 { self.len() } else { self.expanded_len as usize }
    }

    /// Whether bytes with this digest are the entry's.
    pub(super) fn matches(&self, digest: Digest) -> bool {
        digest.finish()[0] == self.checksum
    }
}

/// The start of an index, which is as long as a record.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 16],
    version: u32,
    entries: u32,
    /// That of the records.
    checksum: [u32; 2],
}

impl Header {
    fn of(records: &[Record]) -> Self {
        let checksum = Digest::new().words(bytemuck::cast_slice(records)).finish();
        Self { magic: MAGIC, version: VERSION, entries: records.len() as u32, checksum }
    }
}

pub(super) struct Store {
    folder: Name,
    /// In the order of their slots, so that a load that can use none loses no time on them.
    table: Span<Record>,
    entries: usize,
    /// The entries' file, if there is one that the index is for.
    pub(super) data: Option<File>,
    data_stamp: u32,
    /// Whether the index on the storage is behind this one, and whether the entries' file has grown.
    is_changed: bool,
    has_grown: bool,
    /// Why writing failed. It is not tried again.
    pub(super) failure: Option<IoError>,
    /// The bytes that the last load read or wrote, and whether it found no room for more.
    used: u32,
    is_full: bool,
}

impl Store {
    /// A store whose index cannot be used is an empty one.
    pub(super) fn open(
        folder: Name,
        table: Span<Record>,
        region: &mut Region<'_>,
        platform: &mut dyn Platform,
    ) -> Self {
        let entries = read_index(&folder, region.get_mut(table), platform);
        let data = entries.and_then(|_| open(&folder, DATA, platform).ok());
        let entries = data.and(entries).unwrap_or(0);
        let data_stamp = data.and_then(|_| stamp(&folder, DATA, platform)).unwrap_or(0);

        let (is_changed, has_grown, is_full) = (false, false, false);
        Self {
            folder,
            table,
            entries,
            data,
            data_stamp,
            is_changed,
            has_grown,
            failure: None,
            used: 0,
            is_full,
        }
    }

    pub(super) fn close(&mut self, platform: &mut dyn Platform) {
        self.data.take().inspect(|&data| platform.close(data));
    }

    pub(super) fn records<'a>(&self, region: &'a Region<'_>) -> &'a [Record] {
        &region.get(self.table)[1..=self.entries]
    }

    fn records_mut<'a>(&self, region: &'a mut Region<'_>) -> &'a mut [Record] {
        &mut region.get_mut(self.table)[1..=self.entries]
    }

    pub(super) fn in_slot(&self, slot: u32, region: &Region<'_>) -> Option<Record> {
        let records = self.records(region);
        records.binary_search_by_key(&slot, |record| record.slot).ok().map(|at| records[at])
    }

    /// A stamp that changes whenever a source's does, or that of the entries' file.
    pub(super) fn stamp_with(&self, source: u32) -> u32 {
        if source == 0 { 0 } else { Digest::new().word(source).word(self.data_stamp).finish()[0] }
    }

    /// Whether an entry lies within the file. One that does not could ask for any amount of memory.
    pub(super) fn covers(&self, record: &Record) -> bool {
        self.data.is_some_and(|data| record.len <= data.len.saturating_sub(record.offset))
    }

    /// Says whether the entry is whole.
    pub(super) fn read(
        &mut self,
        record: &Record,
        into: &mut [u8],
        platform: &mut dyn Platform,
    ) -> bool {
        self.used = self.used.saturating_add(record.len);
        let read = |data| platform.read_digesting(data, record.offset, into, Digest::new()).ok();
        self.data.and_then(read).is_some_and(|digest| record.matches(digest))
    }

    /// As [`Store::read`], for an entry that may be compressed.
    pub(super) fn read_expanded(
        &mut self,
        record: &Record,
        into: &mut [u8],
        platform: &mut dyn Platform,
    ) -> bool {
        if record.expanded_len == 0 {
            return self.read(record, into, platform);
        }
        self.used = self.used.saturating_add(record.len);
        let read = |data| compressed::read(platform, (data, record.offset, record.len), into);
        self.data.and_then(read).is_some_and(|digest| record.matches(digest))
    }

    /// Writes an entry, which then needs [`Store::list`].
    pub(super) fn append(
        &mut self,
        CacheKey { hash, slot, stamp, .. }: CacheKey,
        (bytes, encoding): (&[u8], Encoding),
        limit: u32,
        platform: &mut dyn Platform,
    ) -> Result<Record, StoreError> {
        self.failure.map_or(Ok(()), |error| Err(StoreError::Io(error)))?;
        let compresses = encoding == Encoding::Compressed && bytes.len() >= LEAST_COMPRESSED_LEN;
        let most = if compresses { compressed::max_len(bytes.len()) } else { bytes.len() };
        let offset = self.data.map_or(0, |data| data.len);
        if self.entries == MAX_ENTRIES || most as u32 > room(limit).saturating_sub(offset) {
            self.is_full = true;
            return Err(StoreError::NoRoom);
        }
        let (mut len, mut digest) = (0, Digest::new());
        let mut add = |piece: &[u8]| {
            (len, digest) = (len + piece.len() as u32, digest.bytes(piece));
            self.grow(piece, platform)
        };
        let written = if compresses { compressed::compress(bytes, add) } else { add(bytes) };
        written.map_err(|error| self.fail(error, platform))?;
        self.used = self.used.saturating_add(len);
        let expanded_len = if compresses { bytes.len() as u32 } else { 0 };
        Ok(Record { hash, slot, stamp, offset, len, expanded_len, checksum: digest.finish()[0] })
    }

    fn grow(&mut self, bytes: &[u8], platform: &mut dyn Platform) -> Result<(), IoError> {
        let path = joined(&[self.folder.as_bytes(), DATA]);
        let data = match &mut self.data {
            Some(data) => data,
            none => {
                platform.write(Path::Data(&path), WriteMode::Replace, &[])?;
                none.insert(platform.open(Path::Data(&path))?)
            }
        };
        self.has_grown = true;
        platform.append(data, Path::Data(&path), bytes)
    }

    /// Stops writing. Storage that has filled up gets its room back, which saves need more.
    pub(super) fn fail(&mut self, error: IoError, platform: &mut dyn Platform) -> StoreError {
        self.failure = Some(error);
        if error == IoError::Full {
            self.discard(platform);
        }
        StoreError::Io(error)
    }

    /// Adds an entry to the index, in place of the last in its slot.
    pub(super) fn list(&mut self, record: Record, region: &mut Region<'_>) {
        self.strike_off(record.slot, region);
        (self.entries, self.is_changed) = (self.entries + 1, true);
        region.get_mut(self.table)[self.entries] = record;
        settle_last(self.records_mut(region));
    }

    pub(super) fn strike_off(&mut self, slot: u32, region: &mut Region<'_>) {
        let records = self.records_mut(region);
        // Only a forged index has several in one slot.
        for at in (0..records.len()).rev() {
            if records[at].slot == slot {
                records.copy_within(at + 1.., at);
                (self.entries, self.is_changed) = (self.entries - 1, true);
            }
        }
    }

    /// Notes that a source with the key's stamp still has its entry's content.
    pub(super) fn restamp(&mut self, key: CacheKey, region: &mut Region<'_>) {
        let record = self.records_mut(region).iter_mut().find(|record| record.hash == key.hash);
        if let Some(record) = record.filter(|_| key.stamp != 0) {
            (record.stamp, self.is_changed) = (key.stamp, true);
        }
    }

    /// Starts again, as a level begins to load, if the store is over its limit, is mostly entries
    /// that were replaced, or is full and mostly of no use to the last level.
    pub(super) fn tidy(&mut self, limit: u32, region: &Region<'_>, platform: &mut dyn Platform) {
        let len = self.data.map_or(0, |data| data.len);
        let listed = self.records(region).iter().fold(0, |sum, it| it.len.saturating_add(sum));
        let wanted = if self.is_full { self.used } else { listed };
        if self.failure.is_none() && (len > room(limit) || wanted < len / 2) {
            self.discard(platform);
        }
        (self.used, self.is_full) = (0, false);
    }

    fn discard(&mut self, platform: &mut dyn Platform) {
        self.close(platform);
        for file in [INDEX, DATA] {
            platform.remove(Path::Data(&joined(&[self.folder.as_bytes(), file]))).ok();
        }
        (self.entries, self.is_changed, self.has_grown) = (0, false, false);
    }

    /// Brings the index on the storage up to date.
    pub(super) fn commit(
        &mut self,
        region: &mut Region<'_>,
        platform: &mut dyn Platform,
    ) -> Result<(), StoreError> {
        // The entries must be on the storage before the index is.
        if core::mem::take(&mut self.has_grown) {
            self.close(platform);
            self.data = open(&self.folder, DATA, platform).ok();
            self.entries = self.data.map_or(0, |_| self.entries);
        }
        if !core::mem::take(&mut self.is_changed) {
            return Ok(());
        }
        region.get_mut(self.table)[0] = bytemuck::cast(Header::of(self.records(region)));
        let index = bytemuck::cast_slice(&region.get(self.table)[..=self.entries]);
        let path = joined(&[self.folder.as_bytes(), INDEX]);
        let written = platform.write(Path::Data(&path), WriteMode::Replace, index);
        written.map_err(|error| self.fail(error, platform))
    }
}

/// Removes these of every game's cooked files, which must not be open. Says whether there were any.
pub(crate) fn remove_from_every_game(platform: &mut dyn Platform, files: &[&[u8]]) -> bool {
    let (mut last, mut were_any) = (None, false);
    while let Some(folder) = folder_after(last, platform) {
        for file in files {
            were_any |= platform.remove(Path::Data(&joined(&[folder.as_bytes(), file]))).is_ok();
        }
        last = Some(folder);
    }
    were_any
}

/// The base directory's next folder in the order of their names. Nothing can be removed during a
/// listing, and there may be any number of them.
fn folder_after(last: Option<Name>, platform: &mut dyn Platform) -> Option<Name> {
    let mut next: Option<Name> = None;
    let mut visit = |name: &[u8], kind| {
        let is_between = last.is_none_or(|last| last.as_bytes() < name)
            && next.is_none_or(|next| name < next.as_bytes());
        if kind == EntryKind::Folder && is_between && stays_inside(name) {
            next = Name::new(name);
        }
    };
    platform.list(b"", &mut visit).ok().and(next)
}

/// What a limit leaves for the entries, beside the longest index.
fn room(limit: u32) -> u32 {
    limit.saturating_sub(size_of::<[Record; INDEX_LEN]>() as u32)
}

fn open(folder: &Name, file: &[u8], platform: &mut dyn Platform) -> Result<File, IoError> {
    platform.open(Path::Data(&joined(&[folder.as_bytes(), file])))
}

fn stamp(folder: &Name, file: &[u8], platform: &mut dyn Platform) -> Option<u32> {
    let (file, stamp) = platform.find(Path::Data(&joined(&[folder.as_bytes(), file]))).ok()?;
    platform.close(file);
    Some(stamp)
}

/// Moves the last record to its place among the others, which are in order.
fn settle_last(records: &mut [Record]) {
    let Some((&last, others)) = records.split_last() else { return };
    let (at, end) = (others.partition_point(|record| record.slot <= last.slot), others.len());
    records.copy_within(at..end, at + 1);
    records[at] = last;
}

/// The number of its entries, if it is whole and of this version.
fn read_index(folder: &Name, table: &mut [Record], platform: &mut dyn Platform) -> Option<usize> {
    let file = open(folder, INDEX, platform).ok()?;
    let table = table.get_mut(..file.len as usize / size_of::<Record>()).unwrap_or_default();
    let read = platform.read(file, 0, bytemuck::cast_slice_mut(table));
    platform.close(file);
    let (&header, records) = read.ok().and(table.split_first())?;
    (Header::of(records) == bytemuck::cast(header)).then_some(records.len())
}
