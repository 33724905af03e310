//! Files, models and collision.

mod collision;
mod cooked;
mod damage;
mod files;
mod formats;
mod models;
mod output;
mod shared_data;

use std::sync::LazyLock;

use temblor_resources::{Assets, Library, ModelId};
use temblor_storage::LoadError;
use temblor_testkit::{Block, MemoryPlatform};

/// A block, and some files with which to fill it.
struct Store {
    block: Block,
    library: Box<Library>,
    platform: MemoryPlatform,
}

impl Store {
    fn new(bytes: usize, files: &[(&str, &[u8])]) -> Self {
        let mut platform = MemoryPlatform::default();
        files.iter().for_each(|(name, bytes)| platform.put(name, *bytes));
        Self { block: Block::new(bytes), library: Box::default(), platform }
    }

    /// Starts afresh, with nothing on the search path.
    fn unmounted(&mut self) -> Assets<'_> {
        let mut assets = Assets::new(self.block.bytes(), &mut self.library, &mut self.platform);
        assets.reset();
        assets
    }

    /// Starts afresh, with `id1` on the search path.
    fn id1(&mut self) -> Assets<'_> {
        let mut assets = self.unmounted();
        assert_eq!(assets.mount_folder(b"id1"), Ok(true));
        assets
    }
}

fn load(assets: &mut Assets<'_>, name: &str) -> Result<ModelId, LoadError> {
    let id = assets.register_model(name.as_bytes())?;
    assets.load_model(id).map(|_| id)
}

/// The first file of the built-in game whose name ends like this.
fn built_in(ending: &str) -> &'static [u8] {
    static FILES: LazyLock<Vec<temblor_assets::File>> = LazyLock::new(temblor_assets::files);
    &FILES.iter().find(|file| file.0.ends_with(ending)).unwrap().1
}
