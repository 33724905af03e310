//! The game's pictures for the menus and the console. They live in the cache, and are read when they
//! are shown.

use temblor_base::Name;
use temblor_client::Host;
use temblor_games::manifest::MAX_PICTURE_NAME;
use temblor_render::{CachedImage, Image};
use temblor_storage::RETRY_FRAMES;

/// The most pictures. A menu that has more shows words in place of the rest.
const MAX_PICTURES: usize = 32;

#[derive(Clone, Copy)]
enum Slot {
    Read(CachedImage),
    /// It is read when this many more requests have passed.
    Wanted(u8),
    /// It is missing or damaged.
    Unusable,
}

pub(crate) struct PictureCache(
    heapless::LinearMap<heapless::String<MAX_PICTURE_NAME>, Slot, MAX_PICTURES>,
);

/// The file of the picture that is called `name`.
pub(crate) fn file_of(name: &str) -> Name {
    Name::join(&[b"gfx/", name.as_bytes(), b".lmp"]).unwrap_or(Name::EMPTY)
}

impl PictureCache {
    pub(crate) const fn new() -> Self {
        Self(heapless::LinearMap::new())
    }

    /// As [`PictureCache::get`], for one of many that are shown in turn. Those that have been found
    /// missing are forgotten, so that a long list does not use up the room.
    pub(crate) fn preview(&mut self, name: &str, host: &mut Host<'_, '_>) -> Option<Image> {
        let stale = self.0.iter().find(|(known, slot)| {
            known.contains('/') && *known != name && matches!(slot, Slot::Unusable)
        });
        stale.map(|(known, _)| known.clone()).and_then(|known| self.0.remove(&known));
        self.get(name, host)
    }

    /// A picture for this frame, if the game has it and there is room. A damaged one is a warning.
    pub(crate) fn get(&mut self, name: &str, host: &mut Host<'_, '_>) -> Option<Image> {
        let key = heapless::String::try_from(name).ok()?;
        let known = self.0.get(&key).copied();
        let slot = match known.or((!self.0.is_full()).then_some(Slot::Wanted(0)))? {
            Slot::Read(picture)
                if let Some(image) = picture.image(&mut host.assets.library.memory) =>
            {
                return Some(image);
            }
            Slot::Unusable => return None,
            Slot::Wanted(requests @ 1..) => Slot::Wanted(requests - 1),
            _ => match CachedImage::load(host.assets, file_of(name).as_bytes()) {
                Ok(picture) => Slot::Read(picture),
                Err(error) if error.may_pass() => Slot::Wanted(RETRY_FRAMES),
                Err(error) => {
                    if !error.is_missing() {
                        writeln!(host.console, "{error}");
                    }
                    Slot::Unusable
                }
            },
        };
        self.0.insert(key, slot).ok();
        let Slot::Read(picture) = slot else { return None };
        picture.image(&mut host.assets.library.memory)
    }
}
