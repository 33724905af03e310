//! What an entry is known by: its source's content, and all else that it was made from.

use bytemuck::{Pod, Zeroable};
use temblor_base::Digest;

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

/// The digest of an entry's source and of all else that it was made from, by which it is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct ContentHash(pub [u32; 2]);

impl ContentHash {
    /// Finds nothing.
    pub const NONE: Self = Self([0; 2]);

    /// That of a source with this digest. The low half of its length can be read back.
    pub fn of(content: Digest, len: u32) -> Self {
        let [first, second] = content.word(len).finish();
        Self([first, second << 16 | len & 0xffff])
    }

    pub(super) fn suits(self, len: u32) -> bool {
        self.0[1] as u16 == len as u16
    }
}

/// An entry's hash, and where the entry is to be stored.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CacheKey {
    /// It depends on the source's content.
    pub hash: ContentHash,
    /// All that the hash depends on but that content. An entry replaces the last one in its slot.
    pub(super) slot: u32,
    pub(super) stamp: u32,
    pub(super) store: u16,
    pub(super) epoch: u16,
}

impl CacheKey {
    /// For something that is neither fetched nor kept.
    pub const NONE: Self = Self { hash: ContentHash::NONE, slot: 0, stamp: 0, store: 0, epoch: 0 };

    /// The key for something else that is made of the same source, and of `others`.
    pub fn derived(self, form: Form, others: &[u32]) -> Self {
        if self.hash == ContentHash::NONE {
            return self;
        }
        let recipe = Digest::new().word(form as u32).words(others);
        let (hash, slot) =
            (recipe.words(&self.hash.0).finish(), recipe.word(self.slot).finish()[0]);
        Self { hash: ContentHash(hash), slot, stamp: 0, ..self }
    }
}

impl Form {
    /// What the digest of a source with a name starts from.
    pub fn title(self, name: &[u8]) -> Digest {
        let letters = name.iter().map(|letter| letter.to_ascii_lowercase().into());
        letters.fold(Digest::new().word(self as u32), Digest::word)
    }
}
