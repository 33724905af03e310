//! A script's pictures. They live in the cache, and are read when it names them.

use temblor_base::{Hasher, Name};
use temblor_quakec::Vm;
use temblor_render::{CachedImage, Image};
use temblor_resources::Cached;
use temblor_storage::LoadError;

use crate::Host;

/// The most pictures that a script can name in a level.
const MAX_PICTURES: usize = 256;
/// What looking for a file costs a script, in statements.
const READING_COST: usize = 16 * 1024;

pub(super) struct Pictures {
    /// In the order of their names' hashes. One that is missing or damaged is `None`.
    known: heapless::Vec<(u32, Option<CachedImage>), MAX_PICTURES>,
    wad: Cached,
}

impl Pictures {
    pub(super) const fn new() -> Self {
        Self { known: heapless::Vec::new(), wad: Cached::NONE }
    }

    /// A picture for this frame. A damaged one is a warning.
    pub(super) fn get(
        &mut self,
        vm: &Vm<'_>,
        name: &[u8],
        host: &mut Host<'_, '_>,
    ) -> Option<Image> {
        let mut hasher = Hasher::new();
        hasher.bytes(name);
        let hash = hasher.finish() as u32;
        let place = self.known.binary_search_by_key(&hash, |&(hash, _)| hash);
        match place {
            Ok(place) => match self.known[place].1?.image(&mut host.assets.library.memory) {
                None => _ = self.known.remove(place),
                image => return image,
            },
            Err(_) if self.known.is_full() => return None,
            Err(_) => {}
        }
        vm.spend(READING_COST);
        let picture = match self.read(name, host) {
            Err(error) if error.may_pass() => return None,
            Err(error) if error.is_missing() => None,
            read => read.inspect_err(|error| writeln!(host.console, "{error}")).ok().flatten(),
        };
        let (Ok(place) | Err(place)) = place;
        self.known.insert(place, (hash, picture)).ok();
        picture?.image(&mut host.assets.library.memory)
    }

    /// One of `gfx.wad`'s may be called `sbar` or `gfx/sbar`, and a file may leave out its `.lmp`.
    fn read(
        &mut self,
        name: &[u8],
        host: &mut Host<'_, '_>,
    ) -> Result<Option<CachedImage>, LoadError> {
        let stem = name.strip_suffix(b".lmp").unwrap_or(name);
        let lump = stem.strip_prefix(b"gfx/").unwrap_or(stem);
        if !lump.contains(&b'/')
            && let Some(picture) = CachedImage::load_from_wad(host.assets, &mut self.wad, lump)?
        {
            return Ok(Some(picture));
        }
        let file = Name::join(&[stem, b".lmp"]);
        file.map(|file| CachedImage::load(host.assets, file.as_bytes())).transpose()
    }
}
