//! The commands that the console runs by itself.

use heapless::Vec;
use temblor_base::text::leading_number;
use temblor_base::{Key, Printable};

use crate::command::MAX_LINE;
use crate::variables::number_text;
use crate::{Command, Console, Var, key_named, name_of_key};

struct Builtin {
    /// The name, then the arguments, with the optional ones in brackets.
    usage: &'static str,
    help: &'static str,
    run: fn(&mut Console, &Command),
}

impl Builtin {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    fn required_words(&self) -> usize {
        self.usage.split(' ').take_while(|word| !word.starts_with('[')).count()
    }
}

macro_rules! builtins {
    ($($usage:literal $help:literal => $run:expr,)*) => {
        &[$(Builtin { usage: $usage, help: $help, run: $run }),*]
    };
}

const BUILTINS: &[Builtin] = builtins! {
    "wait" "Leaves the commands after it for the next tick" => |console, _| console.buffer.wait(),
    "echo [TEXT]" "Prints a line" => Console::echo,
    "clear" "Empties the console" => |console, _| console.scrollback.clear(),
    "alias [NAME] [COMMANDS]" "Makes a new command out of others, or lists those" => Console::alias,
    "unalias NAME" "Removes an alias" => Console::unalias,
    "bind KEY [COMMANDS]" "Sets or shows what a key does" => Console::bind,
    "unbind KEY" "Makes a key do nothing" => Console::unbind,
    "unbindall" "Unbinds all but the pad" => |console, _| console.bindings.unbind_all_but_pad(),
    "bindlist" "Lists what every key does" => Console::list_bindings,
    "set VARIABLE VALUE" "Sets a variable, making it if need be" => Console::define,
    "seta VARIABLE VALUE" "Does as set does, and keeps it between runs" => Console::define,
    "toggle VARIABLE" "Turns a variable on or off" => Console::toggle,
    "cycle VARIABLE VALUE [VALUE...]" "Gives a variable the next of some values" => Console::cycle,
    "inc VARIABLE [AMOUNT]" "Adds to a variable" => Console::increase,
    "reset VARIABLE" "Gives a variable its default" => Console::reset,
    "cvarlist [PREFIX]" "Lists variables; a star marks those that are kept" => Console::list_variables,
};

impl Console {
    /// How each of the console's own commands is typed, and what it does.
    pub fn manual() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILTINS.iter().map(|builtin| (builtin.usage, builtin.help))
    }

    /// Runs one of the console's own commands, or else an alias, or else shows or sets a variable.
    /// Any other word only warns.
    pub fn run(&mut self, command: &Command) {
        let name = command.name();
        if let Some(builtin) = BUILTINS.iter().find(|builtin| command.is(builtin.name())) {
            if command.word_count() < builtin.required_words() {
                return writeln!(self, "Usage: {}", builtin.usage);
            }
            (builtin.run)(self, command);
        } else if let Some(text) = self.aliases.get(name) {
            let text: Vec<u8, MAX_LINE> = text.iter().copied().collect();
            self.insert(&text);
        } else if let Some(text) = self.vars.text_named(name) {
            if command.word_count() > 1 {
                return self.assign(name, command.word(1));
            }
            writeln!(self.scrollback, "\"{}\" is \"{}\"", Printable(name), Printable(text));
            if let Some(var) = Var::named(name) {
                writeln!(self, "{}. The default is \"{}\".", var.help(), var.default_text());
            }
        } else {
            writeln!(self, "Unknown command \"{}\"", Printable(name));
        }
    }

    fn echo(&mut self, command: &Command) {
        self.print(&command.joined_from(1));
        self.print(b"\n");
    }

    fn alias(&mut self, command: &Command) {
        let name = command.word(1);
        if command.word_count() <= 2 {
            let wanted = |known: &[u8]| name.is_empty() || known.eq_ignore_ascii_case(name);
            for (name, text) in self.aliases.iter().filter(|(known, _)| wanted(known)) {
                writeln!(self.scrollback, "{}: {}", Printable(name), Printable(text));
            }
        } else if self.aliases.set(name, &command.joined_from(2)).is_err() {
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
        if key.is_none() {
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
        } else if self.bindings.bind(key, &command.joined_from(2)).is_err() {
            writeln!(self, "There is no room to bind \"{name}\".");
        }
    }

    fn unbind(&mut self, command: &Command) {
        if let Some(key) = self.key_or_warn(command.word(1)) {
            self.bindings.unbind(key);
        }
    }

    fn list_bindings(&mut self, _: &Command) {
        for (key, text) in self.bindings.iter() {
            writeln!(self.scrollback, "{} \"{}\"", Printable(name_of_key(key)), Printable(text));
        }
    }

    fn define(&mut self, command: &Command) {
        if self.vars.define(command.word(1), command.word(2), command.is("seta")).is_err() {
            writeln!(self, "The variable \"{}\" cannot be made.", Printable(command.word(1)));
        }
    }

    fn assign(&mut self, name: &[u8], text: &[u8]) {
        if self.vars.set_named(name, text).is_err() {
            writeln!(self, "Unknown variable \"{}\"", Printable(name));
        }
    }

    fn toggle(&mut self, command: &Command) {
        let is_off = self.vars.number_named(command.word(1)) == Some(0.0);
        self.assign(command.word(1), if is_off { b"1" } else { b"0" });
    }

    fn cycle(&mut self, command: &Command) {
        let current = self.vars.text_named(command.word(1)).unwrap_or_default();
        let is_current = |value: &[u8]| match leading_number(value) {
            0.0 => value == current,
            number => number == leading_number(current),
        };
        let next = command.words_from(2).skip_while(|value| !is_current(value)).nth(1);
        self.assign(command.word(1), next.unwrap_or(command.word(2)));
    }

    fn increase(&mut self, command: &Command) {
        let amount = if command.word_count() > 2 { command.number(2) } else { 1.0 };
        let sum = self.vars.number_named(command.word(1)).unwrap_or(0.0) + amount;
        self.assign(command.word(1), number_text(sum).as_bytes());
    }

    fn reset(&mut self, command: &Command) {
        let default = Var::named(command.word(1)).map_or("", Var::default_text);
        self.assign(command.word(1), default.as_bytes());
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
