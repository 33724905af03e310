//! What an entry is known by: its source's content, and all else that it was made from.

use bytemuck::{Pod, Zeroable};
use temblor_base::Digest;

use super::{Record, Unkept};
use crate::{Assets, Cause, Source};

/// How much of a source is in memory at once while its digest is taken.
const PIECE_LEN: usize = 256 << 10;

/// What an entry holds.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// A BSP file's checked tables.
    Tables = 1,
    /// Its faces and textures for the GE.
    Faces,
    /// Those of its textures that go in VRAM.
    FastTextures,
    /// Its lightmaps in steady light.
    Lightmaps,
    /// An MDL's triangles and poses.
    Geometry,
    /// Its skins and strip.
    Skins,
    /// A sprite's pictures.
    Sprite,
    /// A sound's samples.
    Sound,
    /// A level's light in colour.
    Colours,
}

/// Finds an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Key(pub(super) [u32; 2]);

impl Key {
    /// Finds nothing.
    pub const NONE: Self = Self([0; 2]);

    /// That of a source with this digest. The low half of its length can be read back.
    pub(super) fn of(content: Digest, len: u32) -> Self {
        let [first, second] = content.word(len).finish();
        Self([first, second << 16 | len & 0xffff])
    }

    fn suits(self, len: u32) -> bool {
        self.0[1] as u16 == len as u16
    }

    /// For [`Ticket::derived`], when something has a second source.
    pub fn words(self) -> [u32; 2] {
        self.0
    }
}

/// An entry's key, and where it is to be kept.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Ticket {
    /// It depends on the source's content.
    pub key: Key,
    /// All that the key depends on but that content. An entry replaces the last one in its slot.
    pub(super) slot: u32,
    pub(super) stamp: u32,
    pub(super) store: u16,
    pub(super) epoch: u16,
}

impl Ticket {
    /// For something that is neither fetched nor kept.
    pub const NONE: Self = Self { key: Key::NONE, slot: 0, stamp: 0, store: 0, epoch: 0 };

    /// The ticket for something else that is made of the same source, and of `others`.
    pub fn derived(self, form: Form, others: &[u32]) -> Self {
        if self.key == Key::NONE {
            return self;
        }
        let recipe = Digest::new().word(form as u32).words(others);
        let (key, slot) = (recipe.words(&self.key.0).finish(), recipe.word(self.slot).finish()[0]);
        Self { key: Key(key), slot, stamp: 0, ..self }
    }
}

/// What a source's digest starts from.
pub(super) fn title(name: &[u8], form: Form) -> Digest {
    let letters = name.iter().map(|letter| letter.to_ascii_lowercase().into());
    letters.fold(Digest::new().word(form as u32), Digest::word)
}

impl Assets<'_> {
    /// The ticket for a form of the file `name`. That is read through, unless its stamp shows that it
    /// has not changed since its entry was made, or there is no entry to be found or to be kept.
    pub fn ticket(&mut self, source: &Source, name: &[u8], form: Form) -> Ticket {
        let Some((blank, record)) = self.last_cooked(source, name, form) else {
            return Ticket::NONE;
        };
        if let Some(Record { key, .. }) =
            record.filter(|it| it.stamp != 0 && it.stamp == source.stamp)
        {
            return Ticket { key, ..blank };
        }
        let store = usize::from(blank.store);
        let failure = self.library.cooked.stores[store].failure;
        let can_keep = self.writing_limit().is_some() && failure.is_none();
        if !can_keep && !record.is_some_and(|record| record.key.suits(source.size())) {
            self.library.cooked.unkept = failure.map(Unkept::Io).or(self.library.cooked.unkept);
            return Ticket::NONE;
        }
        let Ok(key) = self.read_key(source, title(name, form)) else { return Ticket::NONE };
        let (ticket, store) = (Ticket { key, ..blank }, &mut self.library.cooked.stores[store]);
        if can_keep || record.is_some_and(|record| record.key == key) {
            store.restamp(ticket, &mut self.region);
        } else {
            // No entry will take its place, and the next load need not find that out again.
            store.strike_off(ticket.slot, &mut self.region);
        }
        ticket
    }

    /// Whether a source is, by its stamp or its length, the one that a form was last cooked from.
    pub(crate) fn seems_cooked(&self, source: &Source, name: &[u8], form: Form) -> bool {
        let record = self.last_cooked(source, name, form).and_then(|(_, record)| record);
        source.stamp != 0 && record.is_some_and(|record| record.key.suits(source.size()))
    }

    /// A ticket that lacks its key, and what is in its slot. `None` if the stores are not in use.
    fn last_cooked(
        &self,
        source: &Source,
        name: &[u8],
        form: Form,
    ) -> Option<(Ticket, Option<Record>)> {
        let cooked = &self.library.cooked;
        let store = source.folder.filter(|_| cooked.limit().is_some())?;
        let (slot, stamp, epoch) = (title(name, form).finish()[0], source.stamp, cooked.epoch);
        let records = cooked.stores.get(store)?.records(&self.region);
        let blank = Ticket { key: Key::NONE, slot, stamp, store: store as u16, epoch };
        Some((blank, records.iter().find(|record| record.slot == slot).copied()))
    }

    fn read_key(&mut self, source: &Source, title: Digest) -> Result<Key, Cause> {
        let len = source.size() as usize;
        let content = self.with_scratch::<u8, _>(len.min(PIECE_LEN), |assets, room| {
            (0..len).step_by(PIECE_LEN).try_fold(title, |digest, offset| {
                let piece = room.slice(0..PIECE_LEN.min(len - offset));
                let (file, offset) = (source.file, source.start + offset as u32);
                let into = assets.region.get_mut(piece);
                Ok(assets.platform.read_digesting(file, offset, into, digest)?)
            })
        })?;
        Ok(Key::of(content, source.size()))
    }
}
