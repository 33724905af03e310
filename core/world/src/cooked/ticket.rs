//! What an entry is known by: its source's content, and all else that it was made from.

use bytemuck::{Pod, Zeroable};
use temblor_base::Digest;

use super::Unkept;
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
}

/// Finds an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Key(pub(super) [u32; 2]);

impl Key {
    /// Finds nothing.
    pub const NONE: Self = Self([0; 2]);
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

impl Assets<'_> {
    /// The ticket for a form of the file `name`. That is read through, unless its stamp shows that it
    /// has not changed since its entry was made.
    pub fn ticket(&mut self, source: &Source, name: &[u8], form: Form) -> Ticket {
        let cooked = &self.library.cooked;
        let folder = source.folder.filter(|_| cooked.limit().is_some());
        let Some((index, store)) = folder.and_then(|at| Some((at, cooked.stores.get(at)?))) else {
            return Ticket::NONE;
        };
        let letters = name.iter().map(|letter| letter.to_ascii_lowercase().into());
        let title = letters.fold(Digest::new().word(form as u32), Digest::word);
        let (slot, stamp, epoch) = (title.finish()[0], source.stamp, cooked.epoch);
        let ticket = |key| Ticket { key, slot, stamp, store: index as u16, epoch };
        match store.records(&self.region).iter().find(|record| record.slot == slot) {
            Some(record) if stamp != 0 && record.stamp == stamp => return ticket(record.key),
            None if let Some(error) = store.failure => {
                self.library.cooked.unkept = Some(Unkept::Io(error));
                return Ticket::NONE;
            }
            _ => {}
        }
        let Ok(content) = self.digest(source, title) else { return Ticket::NONE };
        let ticket = ticket(Key(content.finish()));
        self.library.cooked.stores[index].restamp(ticket, &mut self.region);
        ticket
    }

    fn digest(&mut self, source: &Source, start: Digest) -> Result<Digest, Cause> {
        let len = source.size() as usize;
        self.with_scratch::<u8, _>(len.min(PIECE_LEN), |assets, room| {
            (0..len).step_by(PIECE_LEN).try_fold(start.word(source.size()), |digest, offset| {
                let piece = room.slice(0..PIECE_LEN.min(len - offset));
                let (file, offset) = (source.file, source.start + offset as u32);
                let into = assets.region.get_mut(piece);
                Ok(assets.platform.read_digesting(file, offset, into, digest)?)
            })
        })
    }
}
