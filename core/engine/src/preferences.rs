//! The player's choices for a game, and the file that keeps them. The game's configs are never
//! written to.

use temblor_base::{Name, Platform, Printable};
use temblor_client::DEPARTURES;
use temblor_console::{Console, Source, Variables};

use crate::game;
use crate::input::keys;
use crate::own_file::{Fault, Format, exclusively};

const FILE: &[u8] = b"temblor.cfg";
const FORMAT: Format = Format("// Temblor's settings, version");
/// The most ticks that a player's change waits to be written, while a key is held or the game goes on.
const PLAYER_DELAY: u32 = 2 * 60;
/// The ticks that a change to a mod's own variable waits, since a mod may make one in every tick.
const MOD_DELAY: u32 = 30 * 60;

pub(crate) struct Preferences {
    /// Whose they are, unless they have nowhere to go.
    game: Option<Name>,
    /// Whether the game's configs or the command line are still running.
    is_starting: bool,
    /// Whether the command line has yet to run, so that the choices may be applied.
    is_early: bool,
    is_applied: bool,
    /// Who has made the most pressing of the changes that have yet to be written.
    unsaved: Option<Source>,
    /// The ticks for which those have waited.
    waited: u32,
    /// Whether the last attempt to write them failed.
    was_refused: bool,
}

impl Preferences {
    pub(crate) const fn new() -> Self {
        Self {
            game: None,
            is_starting: true,
            is_early: true,
            is_applied: false,
            unsaved: None,
            waited: 0,
            was_refused: false,
        }
    }

    /// Reads a game's file. One that cannot be understood is left as it is.
    pub(crate) fn load(game: Name, platform: &mut dyn Platform, console: &mut Console) -> Self {
        let path = game::file_in(game, &[FILE]);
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

    pub(crate) fn is_starting(&self) -> bool {
        self.is_starting
    }

    /// The choices go over `default.cfg` and `config.cfg`, and under `autoexec.cfg`. One of the first
    /// two may run that early, and the game then runs it again.
    pub(crate) fn before_config(&mut self, name: &[u8], console: &mut Console) {
        if self.is_starting && name.eq_ignore_ascii_case(b"autoexec.cfg") {
            self.complete_bindings(console);
        }
        if self.is_early && name.eq_ignore_ascii_case(b"autoexec.cfg") {
            console.apply_choices();
            self.is_applied = true;
        }
    }

    /// Binds what the game's configs cannot know of. Tower's know of all that it has.
    fn complete_bindings(&self, console: &mut Console) {
        if !self.game.is_some_and(|game| game.is(game::TOWER)) {
            keys::bind_wheel(console);
        }
    }

    /// They go under the command line too, in a game that runs no `autoexec.cfg`.
    pub(crate) fn before_command_line(&mut self, console: &mut Console) {
        if core::mem::take(&mut self.is_early) && !self.is_applied {
            self.complete_bindings(console);
            console.apply_choices();
        }
    }

    /// Takes what a command has changed for the player's choices, unless a script ran it. That must
    /// come before the next command, which may be the game's and change the same thing.
    pub(crate) fn after_command(&mut self, console: &mut Console, is_unattended: bool) {
        if is_unattended || self.is_starting {
            console.forget_changes();
        }
        self.keep(console);
    }

    /// The same, once a tick's commands have run.
    pub(crate) fn after_commands(&mut self, console: &mut Console, is_unattended: bool) {
        self.after_command(console, is_unattended);
        self.is_starting &= console.has_commands();
    }

    fn keep(&mut self, console: &mut Console) {
        let changer = console.keep_changes();
        if changer > self.unsaved {
            (self.unsaved, self.waited) = (changer, 0);
        }
    }

    /// Counts a tick, and says whether it is time to write. The player's changes wait only for a pause.
    pub(crate) fn is_due(&mut self, is_pause: bool) -> bool {
        self.waited = self.waited.saturating_add(1);
        match self.unsaved {
            None => false,
            Some(source) if source.is_players() => is_pause || self.waited > PLAYER_DELAY,
            Some(_) => self.waited > MOD_DELAY,
        }
    }

    /// What the menu changes is always the player's choice. So are the commands after a press, since
    /// a config may loop for ever.
    pub(crate) fn after_input(&mut self, console: &mut Console, has_pressed: bool) {
        self.is_starting &= self.is_early || !has_pressed;
        self.keep(console);
    }

    /// Drops the choices, for the game's configs to run again.
    pub(crate) fn reset(&mut self, console: &mut Console) {
        console.reset_choices();
        (self.is_starting, self.unsaved, self.waited) = (true, Some(Source::Player), 0);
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
        let Some(game) = self.unsaved.take().and(self.game) else { return Ok(()) };
        let path = game::file_in(game, &[FILE]);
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

/// A value for each of the settings that depart from the original.
#[derive(Clone, Copy)]
pub(crate) enum Preset {
    Classic,
    Default,
}

impl Preset {
    pub(crate) fn apply(self, vars: &mut Variables) {
        self.apply_by(Source::Player, vars);
    }

    pub(crate) fn apply_by(self, source: Source, vars: &mut Variables) {
        for var in DEPARTURES {
            match self {
                Self::Classic => vars.set_by(source, var, b"0"),
                Self::Default => _ = vars.reset_by(source, var),
            }
        }
    }

    pub(crate) fn is_in_force(self, vars: &Variables) -> bool {
        DEPARTURES.into_iter().all(|var| {
            let text = match (self, vars.declaration(var)) {
                (Self::Default, Some(declared)) => declared.default,
                _ => "0",
            };
            vars.number(var) == temblor_base::text::leading_number(text.as_bytes())
        })
    }
}
