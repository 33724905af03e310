//! Which entities have been written to lately.

/// Entities whose numbers differ by this share a record, and so seem to be written to together.
const RECORDS: usize = 2048;

/// The tick of each entity's last write. Ticks wrap, so a very old write may seem recent, but
/// never the other way round.
pub(crate) struct Writes {
    tick: u8,
    last: [u8; RECORDS],
}

impl Writes {
    /// All entities count as just written.
    pub(crate) const fn new() -> Self {
        Self { tick: 0, last: [0; RECORDS] }
    }

    #[inline]
    pub(crate) fn note(&mut self, entity: u32) {
        self.last[entity as usize % RECORDS] = self.tick;
    }

    /// Two ticks, so that a loop which runs once a tick sees each write, whether that came before the
    /// entity's turn or after.
    #[inline]
    pub(crate) fn is_recent(&self, entity: u32) -> bool {
        self.tick.wrapping_sub(self.last[entity as usize % RECORDS]) < 2
    }

    pub(crate) fn next_tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_is_recent_in_its_own_tick_and_the_next_whenever_it_is_made() {
        let mut writes = Writes::new();
        for _ in 0..300 {
            writes.note(5000);
            let recent = [(); 3].map(|()| {
                let is_recent = writes.is_recent(5000);
                writes.next_tick();
                is_recent
            });
            assert_eq!(recent, [true, true, false]);
        }
    }
}
