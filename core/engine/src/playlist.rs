//! The demos that play while nobody does (`startdemos`).

use temblor_base::Name;

const MAX_DEMOS: usize = 8;

pub(crate) struct Playlist {
    demos: heapless::Vec<Name, MAX_DEMOS>,
    next: usize,
    /// Whether each demo's end starts the next.
    pub(crate) is_running: bool,
}

impl Playlist {
    pub(crate) const fn new() -> Self {
        Self { demos: heapless::Vec::new(), next: 0, is_running: false }
    }

    pub(crate) fn set<'a>(&mut self, names: impl Iterator<Item = &'a [u8]>) {
        (self.demos, self.next) = (names.take(MAX_DEMOS).map(Name::truncated).collect(), 0);
    }

    /// The demo whose turn it is.
    pub(crate) fn advance(&mut self) -> Option<Name> {
        let demo = *self.demos.get(self.next)?;
        self.next = (self.next + 1) % self.demos.len();
        Some(demo)
    }
}
