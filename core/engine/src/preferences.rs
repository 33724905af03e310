//! The player's choices for a game, and the file that keeps them. The game's configs are never
//! written to.

use temblor_base::{GamePath, Name, Platform, Printable};
use temblor_console::{Console, Source};
use temblor_games::own_file::{Fault, Format, exclusively};

const FILE: &[u8] = b"temblor.cfg";
const FORMAT: Format = Format("// Temblor's settings, version");
/// The most ticks that a player's change waits to be written, while a key is held or the game goes on.
const PLAYER_DELAY: u32 = 2 * 60;
/// The ticks that a change to a mod's own variable waits, since a mod may make one in every tick.
const MOD_DELAY: u32 = 30 * 60;
/// What has been earned is written at once, but no sooner than this many ticks after the last time.
const EARNINGS_GAP: u32 = 5 * 60;

pub(crate) struct Preferences {
    /// Whose they are, unless they have nowhere to go.
    game: Option<Name>,
    /// Who has made the most pressing of the changes that have yet to be written.
    unsaved: Option<Source>,
    /// The ticks for which those have waited.
    waited: u32,
    /// Whether one of them is to an `earned` variable, and the ticks until the next such may be written.
    has_earnings: bool,
    earnings_wait: u32,
    /// Whether the last attempt to write them failed.
    was_refused: bool,
}

impl Preferences {
    pub(crate) const fn new() -> Self {
        Self {
            game: None,
            unsaved: None,
            waited: 0,
            has_earnings: false,
            earnings_wait: 0,
            was_refused: false,
        }
    }

    /// Reads a game's file. One that cannot be understood is left as it is.
    pub(crate) fn load(game: Name, platform: &mut dyn Platform, console: &mut Console) -> Self {
        let path = GamePath::new(game, &[FILE]);
        let read = FORMAT.read(platform, &path, |text| console.read_choices(text));
        if let Err(fault) = read {
            writeln!(
                console,
                "{} {fault}. Changes to the options will not be kept.",
                Printable(&path)
            );
        }
        Self { game: read.ok().map(|()| game), ..Self::new() }
    }

    /// Takes what has been changed since the last call for the player's choices. That must come before
    /// the next command, which may be the game's and change the same thing.
    pub(crate) fn keep_changes(&mut self, console: &mut Console) {
        let changer = console.keep_changes();
        self.has_earnings |= console.vars.take_earnings() && changer.is_some();
        if changer > self.unsaved {
            (self.unsaved, self.waited) = (changer, 0);
        }
    }

    /// Counts a tick, and says whether it is time to write. The player's changes wait only for a pause.
    pub(crate) fn is_due(&mut self, is_pause: bool) -> bool {
        self.waited = self.waited.saturating_add(1);
        self.earnings_wait = self.earnings_wait.saturating_sub(1);
        match self.unsaved {
            None => false,
            Some(_) if self.has_earnings && self.earnings_wait == 0 => true,
            Some(source) if source.is_players() => is_pause || self.waited > PLAYER_DELAY,
            Some(_) => self.waited > MOD_DELAY,
        }
    }

    /// Drops the choices, for the game's configs to run again.
    pub(crate) fn reset(&mut self, console: &mut Console) {
        console.reset_choices();
        (self.unsaved, self.waited) = (Some(Source::Player), 0);
    }

    /// Has choices that the storage refused count as new, since this is their last chance.
    pub(crate) fn try_again(&mut self) {
        self.unsaved = self.unsaved.or(self.was_refused.then_some(Source::Player));
    }

    /// Puts what is new into the file as it now is, if there is anything.
    pub(crate) fn store(
        &mut self,
        platform: &mut dyn Platform,
        console: &mut Console,
    ) -> Result<(), StoreError> {
        if core::mem::take(&mut self.has_earnings) {
            self.earnings_wait = EARNINGS_GAP;
        }
        let Some(game) = self.unsaved.take().and(self.game) else { return Ok(()) };
        let path = GamePath::new(game, &[FILE]);
        let written = exclusively(platform, |platform| {
            FORMAT.edit(platform, &path, &|text, sink| console.merge_choices(text, sink))
        });
        if written.is_ok() {
            console.note_choices_stored();
        }
        self.was_refused = written.is_err();
        written.map_err(|fault| StoreError(game, fault))
    }
}

pub(crate) struct StoreError(Name, Fault);

impl core::fmt::Display for StoreError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "The options were not kept: {}/{} {}.", self.0, Printable(FILE), self.1)
    }
}
