//! What is wrong with a level that can be drawn all the same.

use core::fmt;

use temblor_base::{Name, Span};
use temblor_resources::{Assets, Quality};
use temblor_storage::{Cause, LoadError};

use crate::cook::Material;

/// The most warnings that wait to be taken.
const MAX_WARNINGS: usize = 12;

/// Something that a level's picture goes without.
#[derive(Clone, Copy, Debug)]
pub enum Warning {
    /// A level lacks so many textures, of which one has this name.
    Textures(Name, usize, Name),
    /// A WAD that might have had them cannot be read.
    Wad(LoadError),
    /// Nor can a side of its sky box.
    Sky(LoadError),
    /// Nor can its coloured light.
    Colours(LoadError),
    /// Nor can the pictures of its decals.
    Decals(LoadError),
    /// A GoldSrc level has more textures than their share of memory, and so many are made smaller.
    Shrunk(Name, usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Textures(level, count, first) => {
                write!(f, "{level} cannot find {count} of its textures, such as {first}.")
            }
            Self::Wad(error) => write!(f, "{error} Chequers stand in for its textures."),
            Self::Sky(error) => write!(f, "{error} Another sky stands in for it."),
            Self::Colours(error) => write!(f, "{error} The light is left white."),
            Self::Decals(error) => write!(f, "{error} The level's decals are left out."),
            Self::Shrunk(level, count) => {
                write!(f, "Memory is short, so {count} textures of {level} are at lower quality.")
            }
        }
    }
}

/// The first few, in order.
pub(crate) struct Warnings(heapless::Deque<Warning, MAX_WARNINGS>);

impl Warnings {
    pub(crate) const fn new() -> Self {
        Self(heapless::Deque::new())
    }

    pub(crate) fn add(&mut self, warning: Warning) {
        self.0.push_back(warning).ok();
    }

    /// Reads something that a level can go without, for any reason but a lack of memory.
    pub(crate) fn attempt<T>(
        &mut self,
        assets: &mut Assets<'_>,
        warning: fn(LoadError) -> Warning,
        read: impl FnOnce(&mut Assets<'_>) -> Result<T, LoadError>,
    ) -> Result<Option<T>, Cause> {
        let top = assets.library.memory.top();
        match read(assets) {
            Ok(it) => Ok(Some(it)),
            Err(LoadError { cause: cause @ Cause::Memory(_), .. }) => Err(cause),
            Err(error) => {
                self.add(warning(error));
                assets.library.memory.rewind(top);
                Ok(None)
            }
        }
    }

    /// The engine itself tells of a lower [`Quality`].
    pub(crate) fn note_shrinking(&mut self, assets: &Assets<'_>, level: Name, all: Span<Material>) {
        let count = assets.region.get(all).iter().filter(|it| it.dropped > 0).count();
        if count > 0 && assets.library.quality > Quality::Low {
            self.add(Warning::Shrunk(level, count));
        }
    }

    pub(crate) fn take(&mut self) -> Option<Warning> {
        self.0.pop_front()
    }
}
