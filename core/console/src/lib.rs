//! The console: commands, variables, aliases, key bindings and the text that they print.
//!
//! Nothing here calls back. Once a tick, the owner pulls commands and offers each to whoever might
//! know it, the console last:
//!
//! ```
//! use temblor_console::{Console, Var};
//!
//! let mut console = Console::new();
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
mod dictionary;
mod scrollback;
mod settings;
mod variables;

use core::fmt;

pub use bindings::{Bindings, key_named, label_of, name_of_key};
pub use command::Command;
pub use dictionary::NoRoom;
pub use scrollback::Scrollback;
pub use settings::Var;
pub use variables::{SetError, Variables};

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
    aliases: Dictionary<ALIAS_BYTES>,
    buffer: Buffer,
    choices: Choices,
}

impl Console {
    /// A console with every variable at its default, and nothing else in it.
    pub const fn new() -> Self {
        Self {
            vars: Variables::new(),
            bindings: Bindings::new(),
            scrollback: Scrollback::new(),
            aliases: Dictionary::new(),
            buffer: Buffer::new(),
            choices: Choices::new(),
        }
    }

    /// Forgets all but what was printed, for a change of game.
    pub fn start_afresh(&mut self) {
        self.vars.clear();
        self.aliases.clear();
        self.buffer.clear();
        self.reset_choices();
    }

    /// Queues text after the commands that are waiting. It adds no newline, so a line can come in
    /// pieces.
    pub fn append(&mut self, text: &[u8]) {
        if let Err(refusal) = self.buffer.append(text) {
            writeln!(self, "{refusal}");
        }
    }

    /// Queues the pieces of a line, and its end.
    pub fn append_line(&mut self, pieces: &[&[u8]]) {
        pieces.iter().for_each(|piece| self.append(piece));
        self.append(b"\n");
    }

    /// Queues whole lines before the commands that are waiting, as `exec` and aliases do.
    pub fn insert(&mut self, text: &[u8]) {
        if let Err(Some(refusal)) = self.buffer.insert(text) {
            writeln!(self, "{refusal}");
        }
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
        self.aliases.iter()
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

impl Default for Console {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.scrollback.write_str(text)
    }
}
