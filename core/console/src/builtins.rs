//! The commands that the console runs by itself.

use heapless::Vec;
use temblor_base::text::leading_number;
use temblor_base::{Key, Printable};

use crate::command::MAX_LINE;
use crate::dictionary::Entry;
use crate::variables::number_text;
use crate::{
    Command, Console, Declaration, Row, SetError, Source, commands, key_named, name_of_key,
};

/// Carries out one of the console's own commands.
pub type Handler = fn(&mut Console, &Command);

/// The console's own commands.
pub const COMMANDS: &[Row<Handler>] = commands! {
    "wait" Remote "Leaves the commands after it for the next tick" => |console, _| console.buffer.wait(),
    "echo [TEXT]" Remote "Prints a line" => Console::echo,
    "clear" QuakeC "Empties the console" => |console, _| console.scrollback.clear(),
    "alias [NAME] [COMMANDS]" QuakeC "Makes a new command out of others, or lists those" => Console::alias,
    "unalias NAME" QuakeC "Removes an alias" => Console::unalias,
    "bind KEY [COMMANDS]" QuakeC "Sets or shows what a key does" => Console::bind,
    "unbind KEY" QuakeC "Makes a key do nothing" => Console::unbind,
    "unbindall" QuakeC "Unbinds all but the pad"
        => |console, command| console.bindings.unbind_all_but_pad(command.source()),
    "bindlist" QuakeC "Lists what every key does" => Console::list_bindings,
    "set VARIABLE VALUE" QuakeC "Sets a variable, making it if need be" => Console::define,
    "seta VARIABLE VALUE" QuakeC "Does as set does, and keeps it between runs" => Console::define,
    "toggle VARIABLE" Remote "Turns a variable on or off" => Console::toggle,
    "cycle VARIABLE VALUE [VALUE...]" Remote "Gives a variable the next of some values" => Console::cycle,
    "inc VARIABLE [AMOUNT]" Remote "Adds to a variable" => Console::increase,
    "reset VARIABLE" Remote "Gives a variable its default" => Console::reset,
    "cvarlist [PREFIX]" QuakeC "Lists variables; a star marks those that are kept" => Console::list_variables,
};

impl Console {
    /// Runs one of the console's own commands, or else an alias, or else shows or sets a variable.
    /// Any other word only warns.
    pub fn run(&mut self, command: &Command) {
        let (name, source) = (command.name(), command.source());
        let variable = self.vars.text_named(name);
        // Nobody else's alias comes between the player and a variable.
        let is_meant = |alias: &Entry<'_>| {
            variable.is_none() || !source.is_players() || alias.maker.is_players()
        };
        if let Some(row) = Row::find(COMMANDS, name) {
            if row.admits(command, self) {
                (row.handler)(self, command);
            }
        } else if let Some(Entry { text, maker, .. }) = self.aliases.get(name).filter(is_meant) {
            let text: Vec<u8, MAX_LINE> = text.iter().copied().collect();
            let source = self.delegate(source, maker);
            self.insert_by(source, &text);
        } else if let Some(text) = variable {
            if command.word_count() > 1 {
                return self.assign(source, name, command.word(1));
            }
            writeln!(self.scrollback, "\"{}\" is \"{}\"", Printable(name), Printable(text));
            let declared = self.vars.declared_as(name).and_then(|var| self.vars.declaration(var));
            if let Some(Declaration { help, default, .. }) = declared {
                writeln!(self.scrollback, "{help}. The default is \"{default}\".");
            }
        } else if source.is_players() || !crate::foreign::is_setting(name) {
            writeln!(self, "Unknown command \"{}\"", Printable(name));
        }
    }

    fn echo(&mut self, command: &Command) {
        self.print(&command.joined_from(1));
        self.print(b"\n");
    }

    fn alias(&mut self, command: &Command) {
        let (name, maker) = (command.word(1), command.source());
        if command.word_count() <= 2 {
            let wanted = |known: &[u8]| name.is_empty() || known.eq_ignore_ascii_case(name);
            for Entry { name, text, .. } in self.aliases.iter().filter(|it| wanted(it.name)) {
                writeln!(self.scrollback, "{}: {}", Printable(name), Printable(text));
            }
        } else if self.aliases.set(Entry { name, text: &command.joined_from(2), maker }).is_err() {
            writeln!(self, "There is no room for the alias \"{}\".", Printable(name));
        }
    }

    fn unalias(&mut self, command: &Command) {
        if !self.aliases.remove(command.word(1)) {
            writeln!(self, "There is no alias \"{}\".", Printable(command.word(1)));
        }
    }

    fn key_or_warn(&mut self, name: &[u8]) -> Option<Key> {
        let key = key_named(name);
        if key.is_none() && !crate::foreign::is_key(name) {
            writeln!(self, "Unknown key \"{}\"", Printable(name));
        }
        key
    }

    fn bind(&mut self, command: &Command) {
        let Some(key) = self.key_or_warn(command.word(1)) else { return };
        let name = Printable(name_of_key(key));
        if command.word_count() == 2 {
            let text = Printable(self.bindings.get(key).unwrap_or_default());
            writeln!(self.scrollback, "\"{name}\" = \"{text}\"");
        } else if self.bindings.bind_by(command.source(), key, &command.joined_from(2)).is_err() {
            writeln!(self, "There is no room to bind \"{name}\".");
        }
    }

    fn unbind(&mut self, command: &Command) {
        if let Some(key) = self.key_or_warn(command.word(1)) {
            self.bindings.bind_by(command.source(), key, b"").ok();
        }
    }

    fn list_bindings(&mut self, _: &Command) {
        for (key, text) in self.bindings.iter() {
            writeln!(self.scrollback, "{} \"{}\"", Printable(name_of_key(key)), Printable(text));
        }
    }

    fn define(&mut self, command: &Command) {
        let (source, name) = (command.source(), command.word(1));
        let defined = self.vars.define(source, name, command.word(2), command.is("seta"));
        self.warn_unless_set(defined, source, name);
    }

    pub(crate) fn assign(&mut self, source: Source, name: &[u8], text: &[u8]) {
        let set = self.vars.set_named(source, name, text);
        self.warn_unless_set(set, source, name);
    }

    fn warn_unless_set(&mut self, set: Result<(), SetError>, source: Source, name: &[u8]) {
        let name = Printable(name);
        match set {
            Ok(()) => {}
            Err(SetError::Unknown) => writeln!(self, "Unknown variable \"{name}\""),
            Err(SetError::CannotCreate) => {
                writeln!(self, "The variable \"{name}\" cannot be made.")
            }
            Err(SetError::Refused) => writeln!(self, "{source} may not set \"{name}\"."),
        }
    }

    fn toggle(&mut self, command: &Command) {
        let is_off = self.vars.number_named(command.word(1)) == Some(0.0);
        self.assign(command.source(), command.word(1), if is_off { b"1" } else { b"0" });
    }

    fn cycle(&mut self, command: &Command) {
        let current = self.vars.text_named(command.word(1)).unwrap_or_default();
        let is_current = |value: &[u8]| match leading_number(value) {
            0.0 => value == current,
            number => number == leading_number(current),
        };
        let next = command.words_from(2).skip_while(|value| !is_current(value)).nth(1);
        self.assign(command.source(), command.word(1), next.unwrap_or(command.word(2)));
    }

    fn increase(&mut self, command: &Command) {
        let amount = if command.word_count() > 2 { command.number(2) } else { 1.0 };
        let sum = self.vars.number_named(command.word(1)).unwrap_or(0.0) + amount;
        self.assign(command.source(), command.word(1), number_text(sum).as_bytes());
    }

    fn reset(&mut self, command: &Command) {
        let (source, name) = (command.source(), command.word(1));
        let var = self.vars.find(name).ok_or(SetError::Unknown);
        let set = var.and_then(|var| self.vars.reset_by(source, var));
        self.warn_unless_set(set, source, name);
    }

    fn list_variables(&mut self, command: &Command) {
        for (name, text, archived) in self.vars.iter() {
            if name.starts_with(command.word(1)) {
                let mark = if archived { '*' } else { ' ' };
                writeln!(self.scrollback, "{mark} {} \"{}\"", Printable(name), Printable(text));
            }
        }
    }
}
