//! The games that answer a query to everyone nearby.

use temblor_base::{Address, Name};

use crate::{Millis, Summary};

/// The most games that are listed.
const MAX_FOUND: usize = 32;
/// The time between two queries.
const INTERVAL: Millis = 700;
/// A game that has not answered for this long has ended.
const TIMEOUT: Millis = 4000;

/// A game that has answered.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// Where the answer came from, which is surer than where it says that it is.
    pub address: Address,
    /// What its host calls it.
    pub name: Name,
    /// Without folder or extension.
    pub level: Name,
    /// Its folder, if it says.
    pub game: Name,
    /// How many players it has, and how many it can have.
    pub players: [u8; 2],
    /// Whether it needs a password.
    pub is_locked: bool,
    /// How many milliseconds the answer took.
    pub ping: u16,
    heard_at: Millis,
}

/// A search for games. It begins with the first call of [`Search::is_query_due`].
#[derive(Default)]
pub struct Search {
    found: heapless::Vec<Found, MAX_FOUND>,
    asked_at: Option<Millis>,
}

impl Search {
    /// One that has not begun.
    pub const fn new() -> Self {
        Self { found: heapless::Vec::new(), asked_at: None }
    }

    /// In the order in which they first answered.
    pub fn found(&self) -> &[Found] {
        &self.found
    }

    /// Forgets them, and hears no more.
    pub fn end(&mut self) {
        self.found.clear();
        self.asked_at = None;
    }

    /// Whether to send a query now.
    pub fn is_query_due(&mut self, now: Millis) -> bool {
        self.found.retain(|game| now < game.heard_at + TIMEOUT);
        let is_due = self.asked_at.is_none_or(|then| now >= then + INTERVAL);
        self.asked_at = if is_due { Some(now) } else { self.asked_at };
        is_due
    }

    /// Takes an answer.
    pub fn hear(&mut self, address: Address, summary: &Summary<'_>, now: Millis) {
        let Some(asked_at) = self.asked_at else { return };
        // A list has a line for each game.
        let [name, level, game] = [summary.name, summary.level, summary.game].map(|text| {
            Name::truncated(text.split(|byte| byte & 0x7f == b'\n').next().unwrap_or(text))
        });
        let (ping, Summary { players, is_locked, .. }) = ((now - asked_at) as u16, *summary);
        let new = Found { address, name, level, game, players, is_locked, ping, heard_at: now };
        // A game on this machine answers the broadcast, and the query to this machine too.
        let is_same = |old: &&mut Found| {
            let is_here = [old.address, address].iter().any(|it| it.host() == [127, 0, 0, 1]);
            let is_alike =
                (old.name, old.level, old.address.port()) == (name, level, address.port());
            old.address == address || is_here && is_alike
        };
        match self.found.iter_mut().find(is_same) {
            Some(old) => *old = Found { address: old.address, ..new },
            None => _ = self.found.push(new),
        }
    }
}
