//! Puts any number of keys in order with little memory, by going over them again if need be.

/// The keys that one round sorts.
const ROUND: usize = 32;

/// The lowest keys of a round that are above those of the rounds before. Keys are above 0.
pub struct Lowest {
    keys: heapless::Vec<u64, ROUND>,
    floor: u64,
}

impl Lowest {
    /// The first round.
    #[inline]
    pub const fn new() -> Self {
        Self::above(0)
    }

    /// A round that passes over keys up to `floor`.
    #[inline]
    pub const fn above(floor: u64) -> Self {
        Self { keys: heapless::Vec::new(), floor }
    }

    /// Keeps a key once, if it is among the lowest.
    #[inline(never)]
    pub fn offer(&mut self, key: u64) {
        let place = self.keys.iter().rposition(|&kept| kept <= key).map_or(0, |below| below + 1);
        if key > self.floor && place < ROUND && self.keys[..place].last() != Some(&key) {
            let last =
                self.keys[place..].iter_mut().fold(key, |key, kept| core::mem::replace(kept, key));
            self.keys.push(last).ok();
        }
    }

    /// The round's keys, lowest first.
    #[inline]
    pub fn kept(&self) -> &[u64] {
        &self.keys
    }

    /// Starts another round and says so, if this one may have left keys out.
    #[inline]
    pub fn go_on(&mut self) -> bool {
        let Some(&last) = self.keys.get(ROUND - 1) else { return false };
        self.keys.clear();
        self.floor = last;
        true
    }
}

impl Default for Lowest {
    fn default() -> Self {
        Self::new()
    }
}
