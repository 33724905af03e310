//! The settings and bindings that a player has chosen, as opposed to those that configs made, and a
//! mod's own lasting variables.
//!
//! Only these are stored, so a game's own configs go on deciding all the rest. They are written by
//! editing the file as it is at the time, since a person or another program may have changed it.

use heapless::Vec;

use crate::command::{MAX_LINE, statements};
use crate::dictionary::{Dictionary, Entry};
use crate::{Command, Console, Source, Variables, key_named, name_of_key};

/// The bytes that all choices share. Their lines are at most twice as long.
const CHOICE_BYTES: usize = 8000;
/// How far a mod's own variables may fill those, so that the player's options still have room.
const MOD_CHOICE_BYTES: usize = CHOICE_BYTES * 3 / 4;
/// Stands as the maker of a choice that the file has already.
const STORED: Source = Source::Remote;

type Text = Vec<u8, MAX_LINE>;

/// Each choice is a command's first words, such as `bind PAD_L`, and the value that follows them.
pub(crate) struct Choices {
    kept: Dictionary<CHOICE_BYTES>,
    /// Whether one has not fitted, and the player has yet to hear of it.
    has_lost: bool,
    /// Whether all that the file sets is to go.
    is_reset: bool,
}

impl Choices {
    pub(crate) const fn new() -> Self {
        Self { kept: Dictionary::new(), has_lost: false, is_reset: false }
    }

    /// Says whether that changed anything. A choice that does not fit lasts only for this run.
    fn set(&mut self, maker: Source, head: &[u8], value: &[u8]) -> bool {
        // There are no escapes, so what would end a quoted value early has to go.
        let is_safe = |byte: &u8| !matches!(byte, b'"' | b'\n' | b'\r');
        let value: Text = value.iter().copied().filter(is_safe).take(MAX_LINE).collect();
        let entry = Entry { name: head, text: &value, maker };
        let is_pending = |old: Entry<'_>| old.text == entry.text && old.maker != STORED;
        if !head.iter().all(is_safe) || self.kept.get(head).is_some_and(is_pending) {
            return false;
        }
        let is_mods = maker != STORED && !maker.is_players();
        let fits = !(is_mods && self.kept.len_with(entry) > MOD_CHOICE_BYTES)
            && self.kept.set(entry).is_ok();
        self.has_lost |= !fits;
        fits
    }

    fn pending(&self) -> impl Iterator<Item = Entry<'_>> {
        self.kept.iter().filter(|choice| choice.maker != STORED)
    }
}

fn joined(parts: &[&[u8]]) -> Text {
    parts.iter().copied().flatten().copied().take(MAX_LINE).collect()
}

fn command_for(choice: Entry<'_>) -> Text {
    joined(&[choice.name, b" \"", choice.text, b"\""])
}

/// What a command sets, spelled in the one way that it is kept, and the word at which its value starts.
fn subject_of(command: &Command, vars: &Variables) -> Option<(Text, usize)> {
    let (name, second) = (command.name(), command.word(1));
    let is_define = command.is("set") || command.is("seta");
    let is_binding = command.is("bind") || command.is("unbind");
    Some(match key_named(second) {
        _ if command.word_count() < 2 => return None,
        Some(key) if is_binding => (joined(&[b"bind ", name_of_key(key)]), 2),
        _ if is_define && vars.declared_as(second).is_some() => (joined(&[second]), 2),
        _ if is_define || is_binding || command.is("alias") => (joined(&[name, b" ", second]), 2),
        _ => (joined(&[name]), 1),
    })
}

impl Console {
    /// Takes for choices the bindings and archived variables that the player has set since the last
    /// call, and a mod's own. If any is new, gives the most trusted of those who set one.
    pub fn keep_changes(&mut self) -> Option<Source> {
        let (choices, mut newest) = (&mut self.choices, None);
        let mut keep = |source, setter: &[u8], name: &[u8], text: &[u8]| {
            if choices.set(source, &joined(&[setter, name]), text) {
                newest = newest.max(Some(source));
            }
        };
        self.bindings.drain_changes(|key, text| {
            keep(Source::Player, b"bind ", name_of_key(key), text);
        });
        self.vars.drain_changes(&mut keep);
        self.warn_of_lost_choices();
        newest
    }

    fn warn_of_lost_choices(&mut self) {
        if core::mem::take(&mut self.choices.has_lost) {
            writeln!(self, "Some options are not kept: the limit is {CHOICE_BYTES} bytes of them.");
        }
    }

    /// Takes them for a script's doing instead.
    pub fn forget_changes(&mut self) {
        self.bindings.drain_changes(|_, _| {});
        self.vars.drain_changes(&mut |_, _, _, _| {});
    }

    /// Gives `sink`, piece by piece, a file's text with the choices that have been made since
    /// [`Console::note_choices_stored`]. Each takes the place of the commands that set the same thing,
    /// or else goes at the end. All else stays as it is.
    pub fn merge_choices(&self, file: &[u8], sink: &mut dyn FnMut(&[u8])) {
        let choices = &self.choices;
        let mut is_line_open = false;
        for (text, end) in statements(file) {
            let command = Command::parse(text);
            let choice =
                subject_of(&command, &self.vars).and_then(|(head, _)| choices.kept.get(&head));
            let (indent, comment) = command.margins(text);
            match choice.filter(|choice| choice.maker != STORED) {
                _ if choices.is_reset && command.word_count() > 0 => match comment.trim_ascii() {
                    b"" => continue,
                    comment => sink(comment),
                },
                Some(choice) => {
                    [indent, &command_for(choice), comment].into_iter().for_each(&mut *sink)
                }
                None => sink(text),
            }
            sink(end);
            is_line_open = matches!(end, b"" | b";");
        }
        let newline: &[u8] = if file.contains(&b'\r') { b"\r\n" } else { b"\n" };
        for choice in choices.pending() {
            let sets_it = |(text, _)| {
                subject_of(&Command::parse(text), &self.vars)
                    .is_some_and(|(head, _)| head.eq_ignore_ascii_case(choice.name))
            };
            if choices.is_reset || !statements(file).any(sets_it) {
                let start = if core::mem::take(&mut is_line_open) { newline } else { b"" };
                [start, &command_for(choice), newline].into_iter().for_each(&mut *sink);
            }
        }
    }

    /// Says that the file has been given what [`Console::merge_choices`] made of it.
    pub fn note_choices_stored(&mut self) {
        self.choices.kept.credit_all_to(STORED);
        self.choices.is_reset = false;
    }

    /// Takes a file's commands for choices, without acting on them.
    pub fn read_choices(&mut self, file: &[u8]) {
        for command in statements(file).map(|(text, _)| Command::parse(text)) {
            if let Some((head, value)) = subject_of(&command, &self.vars) {
                self.choices.set(STORED, &head, &command.joined_from(value));
            }
        }
        self.warn_of_lost_choices();
    }

    /// Sets all that has been chosen.
    pub fn apply_choices(&mut self) {
        for index in 0.. {
            let Some(line) = self.choices.kept.iter().nth(index).map(command_for) else { break };
            let command = Command::split(line, Source::Script);
            // The file may have come with a mod, so it defines aliases but runs none.
            if self.vars.text_named(command.name()).is_some() {
                self.assign(Source::Script, command.name(), command.word(1));
            } else if self.aliases.get(command.name()).is_none() {
                self.run(&command);
            }
        }
    }

    /// Drops every choice and binding, the file's too, and gives archived variables their defaults.
    /// What has been earned stays.
    pub fn reset_choices(&mut self) {
        self.clear_choices();
        self.choices.is_reset = true;
        for (name, text) in self.vars.earned() {
            self.choices.set(Source::Player, name, text);
        }
    }

    /// The same, but the file keeps what it has.
    pub(crate) fn clear_choices(&mut self) {
        self.vars.reset_archived();
        self.bindings.clear();
        self.choices.kept.clear();
        self.choices.is_reset = false;
        self.forget_changes();
    }
}
