//! The demos that play while nobody does (`startdemos`).

use temblor_base::Name;
use temblor_client::{Feed, Host};

use crate::session::Play;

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

    /// Plays the demo whose turn it is. One that cannot be opened only ends the list.
    pub(crate) fn play_next(&mut self, play: &mut Play, host: &mut Host<'_, '_>) {
        self.is_running = false;
        let Some(&demo) = self.demos.get(self.next) else { return };
        self.next = (self.next + 1) % self.demos.len();
        match play.begin_demo(host, demo.as_bytes(), Feed::Demo) {
            Ok(()) => self.is_running = true,
            Err(error) => writeln!(host.console, "{error}"),
        }
    }
}
