//! A command's one definition, from which come its dispatch, its help, its completion and its line in
//! the manual.

use crate::{Command, Console, Source};

/// A row of a crate's table of commands. [`commands!`](crate::commands) writes such a table.
#[derive(Clone, Copy)]
pub struct Row<H> {
    /// The name, then the arguments, with the optional ones in brackets. The names of the arguments
    /// say how they are completed.
    pub usage: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// The least trusted source that may use it.
    pub open_to: Source,
    /// What carries it out.
    pub handler: H,
}

/// A table of [`Row`]s, each written as `"usage" Source "help" => handler,`.
#[macro_export]
macro_rules! commands {
    ($($usage:literal $open_to:ident $help:literal => $handler:expr,)*) => {
        &[$($crate::Row {
            usage: $usage,
            help: $help,
            open_to: $crate::Source::$open_to,
            handler: $handler,
        }),*]
    };
}

impl<H> Row<H> {
    /// The row of a table that a word names.
    pub fn find<'t>(table: &'t [Self], name: &[u8]) -> Option<&'t Self> {
        table.iter().find(|row| row.is_named(name))
    }

    /// The command's name.
    pub fn name(&self) -> &'static [u8] {
        self.usage.as_bytes().split(|&byte| byte == b' ').next().unwrap_or_default()
    }

    /// Whether a word names it, in any case. A button's row is also that of its `-` command.
    pub fn is_named(&self, name: &[u8]) -> bool {
        is_name_in(self.usage, name)
    }

    /// Whether a command may run: its source has the right, and it has its arguments. If not, says why.
    pub fn admits(&self, command: &Command, console: &mut Console) -> bool {
        console.allows(command, self.open_to) && has_arguments(self.usage, command, console)
    }

    /// The same row with its handler wrapped, to go in one list with those of other tables.
    pub fn map<T>(self, wrap: impl FnOnce(H) -> T) -> Row<T> {
        let Self { usage, help, open_to, handler } = self;
        Row { usage, help, open_to, handler: wrap(handler) }
    }
}

fn is_name_in(usage: &str, name: &[u8]) -> bool {
    let (usage, name) = match (usage.as_bytes(), name) {
        ([b'+', usage @ ..], [b'-', name @ ..]) | (usage, name) => (usage, name),
    };
    matches!(usage.split_at_checked(name.len()), Some((known, [] | [b' ', ..]))
        if known.eq_ignore_ascii_case(name) && !name.contains(&b' '))
}

fn has_arguments(usage: &str, command: &Command, console: &mut Console) -> bool {
    let required = usage.split(' ').take_while(|word| !word.starts_with('[')).count();
    if command.word_count() < required {
        writeln!(console, "Usage: {usage}");
    }
    command.word_count() >= required
}
