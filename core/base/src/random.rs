/// A stream of random numbers (Marsaglia's 32-bit xorshift) that depends only on its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random(u32);

impl Random {
    /// Starts a stream. Any seed will do.
    pub const fn new(seed: u32) -> Self {
        // The generator sticks at zero, and small states take a while to look random.
        Self(seed.wrapping_add(1).wrapping_mul(0x9e37_79b9) | 1)
    }

    /// All that the stream remembers.
    pub const fn state(self) -> u32 {
        self.0
    }

    /// 32 random bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// A whole number from 0 up to, but not including, `limit`.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(limit)) >> 32) as u32
    }

    /// k/32767 for a random k, so both 0 and 1 occur, as with QuakeC's `random()`.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 17) as i32 as f32 / 32767.0
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn fractions_reach_both_ends() {
        let mut random = Random::new(0);
        let (mut zero, mut one) = (false, false);
        for _ in 0..1_000_000 {
            let fraction = random.fraction();
            assert!((0.0..=1.0).contains(&fraction));
            zero |= fraction == 0.0;
            one |= fraction == 1.0;
        }
        assert!(zero && one);
    }
}
