//! The settings and bindings that a player has chosen, as opposed to those that configs made.
//!
//! Only choices are stored, so a game's own configs go on deciding all the rest. The owner says
//! which changes were the player's, with [`Console::keep_changes`] and [`Console::forget_changes`].

use heapless::Vec;

use crate::command::MAX_LINE;
use crate::dictionary::Dictionary;
use crate::{Command, Console, name_of_key};

/// The bytes that all choices share. Their lines are at most twice as long.
const CHOICE_BYTES: usize = 8000;
/// The commands whose second word says what is being set.
const SETTERS: [&str; 5] = ["bind", "unbind", "set", "seta", "alias"];

/// Each choice is a command's first words, such as `bind PAD_L`, and the value that follows them.
pub(crate) struct Choices {
    kept: Dictionary<CHOICE_BYTES>,
    /// Whether one has not fitted, and the player has yet to hear of it.
    has_lost: bool,
}

impl Choices {
    pub(crate) const fn new() -> Self {
        Self { kept: Dictionary::new(), has_lost: false }
    }

    pub(crate) fn clear(&mut self) {
        self.kept.clear();
    }

    /// Says whether that changed anything. A choice that does not fit lasts only for this run.
    fn set(&mut self, words: &[&[u8]], value: &[u8]) -> bool {
        // There are no escapes, so what would end a quoted value early has to go.
        let is_safe = |byte: &u8| !matches!(byte, b'"' | b'\n');
        let head: Vec<u8, MAX_LINE> =
            words.iter().copied().flatten().copied().take(MAX_LINE).collect();
        let value: Vec<u8, MAX_LINE> =
            value.iter().copied().filter(is_safe).take(MAX_LINE).collect();
        head.iter().all(is_safe)
            && self.kept.get(&head) != Some(&value)
            && self.kept.set(&head, &value).inspect_err(|_| self.has_lost = true).is_ok()
    }

    fn lines(&self) -> impl Iterator<Item = [&[u8]; 4]> {
        self.kept.iter().map(|(head, value)| [head, b" \"", value, b"\"\n"])
    }
}

impl Console {
    /// Takes the bindings and archived variables that have been set since the last call for the
    /// player's choices, and says whether any of those is new.
    pub fn keep_changes(&mut self) -> bool {
        let (choices, mut is_new) = (&mut self.choices, false);
        self.bindings
            .drain_changes(|key, text| is_new |= choices.set(&[b"bind ", name_of_key(key)], text));
        self.vars.drain_changes(|setter, name, text| is_new |= choices.set(&[setter, name], text));
        self.warn_of_lost_choices();
        is_new
    }

    fn warn_of_lost_choices(&mut self) {
        if core::mem::take(&mut self.choices.has_lost) {
            writeln!(self, "Some options are not kept: the limit is {CHOICE_BYTES} bytes of them.");
        }
    }

    /// Takes them for a script's doing instead.
    pub fn forget_changes(&mut self) {
        self.bindings.drain_changes(|_, _| {});
        self.vars.drain_changes(|_, _, _| {});
    }

    /// Gives `sink`, piece by piece, a line for each choice.
    pub fn write_choices(&self, sink: &mut dyn FnMut(&[u8])) {
        self.choices.lines().flatten().for_each(sink);
    }

    /// Takes such lines for choices, without acting on them. Those that name no variable of this
    /// version are kept too.
    pub fn read_choices(&mut self, text: &[u8]) {
        for line in text.split(|byte| matches!(byte, b'\n' | b'\r')).map(Command::parse) {
            if line.word_count() < 2 {
                continue;
            } else if SETTERS.iter().any(|setter| line.is(setter)) {
                self.choices.set(&[line.name(), b" ", line.word(1)], &line.joined_from(2));
            } else {
                self.choices.set(&[line.name()], &line.joined_from(1));
            }
        }
        self.warn_of_lost_choices();
    }

    /// Sets all that has been chosen.
    pub fn apply_choices(&mut self) {
        for index in 0.. {
            let Some(pieces) = self.choices.lines().nth(index) else { break };
            self.run(&Command::split(
                pieces.into_iter().flatten().copied().take(MAX_LINE).collect(),
            ));
        }
    }

    /// Drops every choice and binding, and gives archived variables their defaults.
    pub fn reset_choices(&mut self) {
        self.vars.reset_archived();
        self.bindings.clear();
        self.choices.clear();
        self.forget_changes();
    }
}
