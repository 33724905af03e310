//! Notices that a file has been replaced since something that outlasts a level was made of it.

use bytemuck::{Pod, Zeroable};
use temblor_storage::{CacheKey, ContentHash, Form, Source};

use crate::Assets;

/// An even digest of a file that may be replaced while the game runs. Any other file's is zero: a PAK
/// is held open, and nothing else writes to a PSP's stick.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Revision(u32);

impl Revision {
    /// That of something whose file has been read again since, and may have changed in between. It is
    /// odd, and so no file's, unless the file cannot change.
    #[must_use]
    pub fn in_doubt(self) -> Self {
        Self(self.0.min(1))
    }
}

impl Assets<'_> {
    /// That of a file which has been given `key` for a form. It is read through only if that is no key.
    pub fn revision(
        &mut self,
        source: &Source,
        name: &[u8],
        form: Form,
        key: CacheKey,
    ) -> Revision {
        if !source.is_loose() || self.platform.is_slow() {
            return Revision::zeroed();
        }
        let hash = match key.hash {
            ContentHash::NONE => source.hash(self.platform, form.title(name), &mut [0; 8 << 10]),
            known => Ok(known),
        };
        Revision(hash.map_or(0, |hash| hash.0[0] & !1))
    }

    /// Whether a file can be opened, and is no longer at the revision that a form was made of.
    pub fn has_changed(&mut self, name: &[u8], form: Form, revision: Revision) -> bool {
        let differs = |assets: &mut Self, source: &Source| {
            Ok(assets.revision(source, name, form, CacheKey::NONE) != revision)
        };
        !self.platform.is_slow() && self.with_source(name, differs).unwrap_or(false)
    }
}
