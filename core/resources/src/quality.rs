//! What a level gives up when memory is short, and how much of the cache it must be left with.

use temblor_formats::mdl::Header;

use crate::{Assets, Model, Shape};

/// How many sounds are taken to be heard at once, if they are a level's longest.
const LONG_SOUNDS: usize = 4;
/// How many different models are taken to be in view at once, if they are its largest.
const LARGE_MODELS: usize = 10;

/// How finely textures and sounds are kept. Each level starts at the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Textures and skins are a quarter as wide and high, and no light is coloured.
    Lowest,
    /// They and a sky box are half as wide and high, and sounds have 8 bits at 11,025 Hz.
    Low,
    /// From here down, `.lit` files are unused.
    Grey,
    /// Nothing is lost but speed. From here down a level has one copy of its lightmaps, so each frame waits
    /// for the GE, and keeps fewer poses.
    Lean,
    /// As the files have them.
    Full,
}

impl Quality {
    /// How many times the sides of textures are halved.
    pub fn halvings(self) -> u16 {
        (Self::Grey as u16).saturating_sub(self as u16)
    }

    /// The next one down.
    pub fn lower(self) -> Option<Self> {
        match self {
            Self::Full => Some(Self::Lean),
            Self::Lean => Some(Self::Grey),
            Self::Grey => Some(Self::Low),
            Self::Low => Some(Self::Lowest),
            Self::Lowest => None,
        }
    }
}

/// The bytes that a level's models and sounds can need in the cache at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    /// The largest of each, smallest first.
    models: [u32; LARGE_MODELS],
    sounds: [u32; LONG_SOUNDS],
    /// The most that any one of them borrows while it is cooked again.
    scratch: u32,
}

impl Demand {
    /// Counts a sound, with the length of its file.
    pub fn add_sound(&mut self, len: u32, file_len: u32) {
        rank(&mut self.sounds, len);
        self.add_scratch(file_len);
    }

    /// Counts memory that is only borrowed for a moment.
    pub fn add_scratch(&mut self, len: u32) {
        self.scratch = self.scratch.max(len);
    }

    fn add_model(&mut self, len: u32, scratch: u32) {
        rank(&mut self.models, len);
        self.add_scratch(scratch);
    }

    /// The sum, less the sounds that fit in some `spare` room.
    pub(crate) fn bytes(&self, spare: u32) -> u32 {
        let sounds = self.sounds.into_iter().fold(0, u32::saturating_add).saturating_sub(spare);
        self.models.into_iter().chain([sounds]).fold(self.scratch, u32::saturating_add)
    }
}

fn rank(largest: &mut [u32], mut len: u32) {
    for held in largest.iter_mut().rev() {
        (*held, len) = (len.max(*held), len.min(*held));
    }
}

impl Assets<'_> {
    /// Changes the quality, which may empty the cache. That is only safe while a level loads.
    pub fn set_quality(&mut self, quality: Quality) {
        if core::mem::replace(&mut self.library.quality, quality).halvings() != quality.halvings() {
            self.library.memory.empty_cache();
            self.slots_mut::<Model>().iter_mut().for_each(|model| model.cooked_len = 0);
        }
    }

    /// Counts each MDL that has yet to be cooked at the least that a renderer will make of it.
    pub fn expect_skins(&mut self, least_len: fn(&Header, Quality) -> u32) {
        let quality = self.library.quality;
        for model in self.slots_mut::<Model>().iter_mut().filter(|model| model.cooked_len == 0) {
            if let Shape::Alias(alias) = model.shape() {
                model.cooked_len = least_len(&alias.header, quality);
            }
        }
    }

    /// What the level's models ask of the cache, as far as they have been read and cooked.
    pub fn model_demand(&self) -> Demand {
        let (models, mut demand) = (self.models(), Demand::default());
        for model in models.wanted().map(|id| &models[id]) {
            match model.shape() {
                Shape::Alias(alias) => demand.add_model(
                    alias.len.saturating_add(model.cooked_len),
                    alias.len.max(alias.header.skin_len().saturating_mul(2)),
                ),
                Shape::Sprite => demand.add_model(model.cooked_len, model.cooked_len),
                Shape::Brush { .. } | Shape::Unknown => {}
            }
        }
        demand
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_demand_is_the_ten_largest_models_the_four_longest_sounds_and_the_most_scratch() {
        let mut demand = Demand::default();
        [(3, 6), (50, 100), (1, 2), (20, 40), (7, 900)]
            .into_iter()
            .for_each(|(len, file)| demand.add_sound(len, file));
        demand.add_model(1000, 400);
        assert_eq!(demand.bytes(0), 1000 + (50 + 20 + 7 + 3) + 900);
        (0..12).for_each(|_| demand.add_model(2000, 0));
        assert_eq!(demand.bytes(0), 20_000 + 80 + 900);
        assert_eq!([50, 400].map(|spare| demand.bytes(spare) - 20_900), [30, 0]);
    }
}
