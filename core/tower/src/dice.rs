//! Chance that depends only on what it is asked about, so that no two parts of the game disturb each
//! other's luck.

/// A stream of random numbers, named by a seed and any number of keys.
#[derive(Clone, Copy)]
pub(crate) struct Dice(u32);

/// What a stream is for. It keeps apart streams whose other keys are the same.
#[derive(Clone, Copy)]
pub(crate) enum Topic {
    Floor = 1,
    Gate,
    Plot,
    District,
    Birth,
    Spawn,
    Turn,
    Loot,
    Shift,
    Travel,
    Contract,
    Dressing,
    Landmark,
    Event,
    Price,
    Perk,
}

/// Stirs every bit into every other. No two inputs give the same output.
#[inline]
fn stir(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x21f0_aaad);
    bits = (bits ^ bits >> 15).wrapping_mul(0x735a_2d97);
    bits ^ bits >> 15
}

impl Dice {
    #[inline]
    pub(crate) fn new(seed: u32, topic: Topic) -> Self {
        Self(stir(seed)).with(topic as u32)
    }

    /// Another stream, named by one more key.
    #[inline]
    pub(crate) fn with(self, key: u32) -> Self {
        Self(stir(self.0 ^ key.wrapping_mul(0x9e37_79b1)))
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        stir(self.0)
    }

    /// From 0 up to, but not including, `limit`.
    #[inline]
    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(limit)) >> 32) as u32
    }

    /// From `low` to `high`, both included.
    #[inline]
    pub(crate) fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(1) as u32) as i32
    }

    #[inline]
    pub(crate) fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// From −1 to 1.
    #[inline]
    pub(crate) fn swing(&mut self) -> f32 {
        (self.bits() as i32 >> 16) as f32 * (1.0 / 32_768.0)
    }

    /// One of some things, of which there must be at least one.
    pub(crate) fn pick<T: Copy>(&mut self, things: &[T]) -> T {
        things[self.below(things.len() as u32) as usize]
    }

    /// The index of one of some weights, each as likely as it is heavy.
    pub(crate) fn weighted(&mut self, weights: impl Iterator<Item = u8> + Clone) -> usize {
        let mut left = self.below(weights.clone().map(u32::from).sum()) as i32;
        let is_reached = |weight: u8| {
            left -= i32::from(weight);
            left < 0
        };
        { weights }.position(is_reached).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_is_picked_in_proportion_and_a_zero_never() {
        let (mut dice, mut counts) = (Dice::new(0, Topic::Loot), [0_i32; 3]);
        (0..4000).for_each(|_| counts[dice.weighted([1, 0, 3].into_iter())] += 1);
        assert!((counts[0] - 1000).abs() < 100 && counts[1] == 0, "{counts:?}");
    }
}
