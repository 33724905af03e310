//! A limit on how often something is done.

use crate::Millis;

/// So many times at once, and after that once in each interval.
#[derive(Clone, Copy)]
pub struct Rate {
    /// How many at once.
    pub burst: u32,
    /// The interval.
    pub interval: u32,
}

/// How much of a [`Rate`] someone has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Allowance {
    /// When it will be whole again.
    whole_at: Millis,
}

impl Allowance {
    /// None has been used.
    pub const WHOLE: Self = Self { whole_at: 0 };

    /// Uses one time if there is one left, and says whether there was.
    pub fn take(&mut self, rate: Rate, now: Millis) -> bool {
        let whole_at = self.whole_at.max(now) + Millis::from(rate.interval);
        let is_allowed = whole_at - now <= Millis::from(rate.burst * rate.interval);
        if is_allowed {
            self.whole_at = whole_at;
        }
        is_allowed
    }
}
