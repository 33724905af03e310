//! The console: commands, variables, aliases, key bindings and the text that they print.
//!
//! This is the mechanism only: each crate declares its own [`variables!`] and [`commands!`], and says
//! which [`Source`]s may use them. Nothing here calls back. Once a tick, the owner pulls commands, and gives the
//! console those that are in no other table:
//!
//! ```
//! use temblor_console::{Console, variables};
//!
//! variables! {
//!     enum Var in bank 0;
//!     SvGravity "sv_gravity" "800" Temp QuakeC "Downward acceleration";
//! }
//!
//! let mut console = Console::new(&[Var::TABLE]);
//! console.append(b"sv_gravity 100; quit\n");
//! while let Some(command) = console.next_command() {
//!     if command.is("quit") {
//!         writeln!(console, "Gravity is {}.", console.vars.number(Var::SvGravity) as i32);
//!     } else {
//!         console.run(&command);
//!     }
//! }
//! console.drain_log(|text| assert_eq!(text, "Gravity is 100.\n"));
//! ```
//!
//! Internal: programs use `temblor-engine`.

#![no_std]
#![forbid(unsafe_code)]

mod bindings;
mod buffer;
mod builtins;
mod choices;
mod command;
mod config;
mod declaration;
mod dictionary;
mod foreign;
mod row;
mod scrollback;
mod source;
mod variables;

use core::fmt;

use temblor_base::{Key, Printable};

pub use bindings::{Bindings, key_named, label_of, name_of_key};
pub use builtins::{COMMANDS, Handler};
pub use command::Command;
pub use config::config_piece;
pub use declaration::{Declaration, Persistence, Table, VarId};
pub use dictionary::NoRoom;
pub use row::Row;
pub use scrollback::Scrollback;
pub use source::Source;
pub use variables::{MAX_GAME_VARIABLES, SetError, Variables};

use buffer::Buffer;
use choices::Choices;
use dictionary::Dictionary;

/// The bytes that all aliases' names and texts share.
const ALIAS_BYTES: usize = 12 * 1024;

/// The whole console. It is large, so it belongs in a static.
pub struct Console {
    /// The settings.
    pub vars: Variables,
    /// What each key does.
    pub bindings: Bindings,
    /// What was printed.
    pub scrollback: Scrollback,
    /// Whether the console's owner has a command of some name.
    pub has_command: fn(&[u8]) -> bool,
    aliases: Dictionary<ALIAS_BYTES>,
    buffer: Buffer,
    choices: Choices,
    /// Whether the player has used a config's binding or alias, which has yet to write a file for it.
    has_consent: bool,
}

impl Console {
    /// A console with these variables at their defaults, and nothing else in it.
    pub const fn new(tables: &[Table]) -> Self {
        Self {
            vars: Variables::new(tables),
            bindings: Bindings::new(),
            scrollback: Scrollback::new(),
            has_command: |_| false,
            aliases: Dictionary::new(),
            buffer: Buffer::new(),
            choices: Choices::new(),
            has_consent: false,
        }
    }

    /// Forgets all but what was printed and what is deferred, for a change of game.
    pub fn start_afresh(&mut self) {
        self.vars.clear();
        self.aliases.clear();
        self.buffer.clear();
        self.clear_choices();
        self.has_consent = false;
    }

    /// Queues the player's text after the commands that are waiting.
    pub fn append(&mut self, text: &[u8]) {
        self.append_by(Source::Player, text);
    }

    /// Queues text after the commands that are waiting. It adds no newline, so a line can come in
    /// pieces, as long as they have one source.
    pub fn append_by(&mut self, source: Source, text: &[u8]) {
        if let Err(refusal) = self.buffer.append(source, text) {
            writeln!(self, "{refusal}");
        }
    }

    /// Queues the pieces of a line, and its end.
    pub fn append_line(&mut self, source: Source, pieces: &[&[u8]]) {
        pieces.iter().for_each(|piece| self.append_by(source, piece));
        self.append_by(source, b"\n");
    }

    /// Queues whole lines of the player's before the commands that are waiting, as the menus do.
    pub fn insert(&mut self, text: &[u8]) {
        self.insert_by(Source::Player, text);
    }

    /// Queues whole lines before the commands that are waiting, as `exec` and aliases do.
    pub fn insert_by(&mut self, source: Source, text: &[u8]) {
        if let Err(Some(refusal)) = self.buffer.insert(source, text) {
            writeln!(self, "{refusal}");
        }
    }

    /// Queues the commands of a menu's row that the player has chosen, with the rights that a binding by
    /// the same maker would have.
    pub fn insert_chosen(&mut self, maker: Source, text: &[u8]) {
        let source = self.delegate(Source::Player, maker);
        self.insert_by(source, text);
    }

    /// Holds back a line of the player's, in pieces, until [`Console::release_deferred`]. That is how the
    /// command line waits for a game's configs.
    pub fn defer_line(&mut self, pieces: &[&[u8]]) -> Result<(), NoRoom> {
        pieces.iter().try_for_each(|piece| self.defer(piece))?;
        self.defer(b"\n")
    }

    /// The same for a part of a line.
    pub fn defer(&mut self, text: &[u8]) -> Result<(), NoRoom> {
        self.buffer.defer(text)
    }

    /// Queues all that is deferred before the commands that are waiting.
    pub fn release_deferred(&mut self) {
        self.buffer.release_deferred();
    }

    /// Forgets all that is deferred.
    pub fn drop_deferred(&mut self) {
        self.buffer.drop_deferred();
    }

    /// The source of the commands that the player's press of a key runs. Holding a button asks for
    /// nothing else that its binding may do.
    pub fn press(&mut self, key: Key) -> Source {
        match self.bindings.entry(key).map(|entry| (entry.maker, entry.text.starts_with(b"+"))) {
            None => Source::Script,
            Some((Source::Shortcut, true)) => Source::Config,
            Some((maker, true)) => maker.min(Source::Script),
            Some((maker, false)) => self.delegate(Source::Script, maker),
        }
    }

    /// The source of the commands in an alias or a binding, from who uses it and who made it.
    fn delegate(&mut self, user: Source, maker: Source) -> Source {
        let source = user.min(if maker == Source::Config { Source::Shortcut } else { maker });
        self.has_consent |= user.is_players() && source == Source::Shortcut;
        source
    }

    /// Whether the player has asked for a command that writes a file. Each use of a config's binding or
    /// alias asks for one.
    pub fn take_consent(&mut self, command: &Command) -> bool {
        match command.source() {
            Source::Shortcut => core::mem::take(&mut self.has_consent),
            source => source.is_players(),
        }
    }

    /// Whether a command's source is trusted as far as `open_to`. If not, says so.
    pub fn allows(&mut self, command: &Command, open_to: Source) -> bool {
        let source = command.source();
        if source < open_to {
            writeln!(self, "{source} may not use \"{}\".", Printable(command.name()));
        }
        source >= open_to
    }

    /// Drops the player's commands that are waiting.
    pub fn discard_players(&mut self) {
        [Source::Script, Source::Player].into_iter().for_each(|it| self.buffer.discard(it));
    }

    /// Drops the commands that a demo has queued, and undoes all that it has set.
    pub fn undo_remote(&mut self) {
        self.buffer.discard(Source::Remote);
        self.vars.take_back();
    }

    /// The next command. `None` ends this tick's commands: there are no more, or a `wait` or their
    /// number defers the rest.
    pub fn next_command(&mut self) -> Option<Command> {
        self.buffer.next_command()
    }

    /// Says that the running command reads or writes a save or a demo. A tick runs only a few such.
    pub fn count_slow_command(&mut self) {
        self.buffer.count_slow_command();
    }

    /// Takes the next command off the queue, even if it is behind a `wait`.
    pub fn take_queued(&mut self) -> Option<Command> {
        self.buffer.take_command()
    }

    /// Every alias's name and text.
    pub fn aliases(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.aliases.iter().map(|alias| (alias.name, alias.text))
    }

    /// What QuakeC's `checkcommand` says of a name: 1 for a command, 2 an alias, 3 a variable, or 0.
    pub fn kind_of(&self, name: &[u8]) -> u8 {
        let is_alias = self.aliases().any(|(alias, _)| alias.eq_ignore_ascii_case(name));
        let kinds = [(self.has_command)(name), is_alias, self.vars.text_named(name).is_some()];
        kinds.iter().position(|&is| is).map_or(0, |place| place as u8 + 1)
    }

    /// Whether any text is still queued.
    pub fn has_commands(&self) -> bool {
        !self.buffer.is_empty()
    }

    /// Prints text in Quake's character set. A first byte of 1 or 2 asks for the second colour.
    pub fn print(&mut self, text: &[u8]) {
        self.scrollback.print(text);
    }

    /// Makes `write!` and `writeln!` work on a console with no result to handle.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        self.scrollback.write_fmt(text);
    }

    /// Shows `log` what was printed since the last call, if anything, as plain ASCII.
    pub fn drain_log(&mut self, log: impl FnOnce(&str)) {
        self.scrollback.drain_log(log);
    }
}

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.scrollback.write_str(text)
    }
}
