//! The values of variables, built-in or made by `set`.

use core::fmt::Write;

use heapless::{String, Vec};
use temblor_base::Name;
use temblor_base::text::leading_number;

use crate::settings::SETTINGS;
use crate::{Source, Var};

/// The longest value. The rest of a longer one is dropped.
const MAX_VALUE_BYTES: usize = 64;
/// The most variables that `set` and `seta` can make.
const MAX_CUSTOM_VARIABLES: usize = 96;
/// The most variables that a demo can have changed at once.
const MAX_BORROWED_VARIABLES: usize = 24;

const BUILT_IN: usize = SETTINGS.len();

type Value = Vec<u8, MAX_VALUE_BYTES>;
/// Takes who made a change, what must come before the variable's name to set it again, the name, and
/// its text.
type ChangeVisitor<'a> = &'a mut dyn FnMut(Source, &[u8], &[u8], &[u8]);

/// Why a variable was not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetError {
    /// There is none of that name.
    Unknown,
    /// There is no room for another, or its name is not one plain word.
    CannotCreate,
    /// Whoever asked may not set it.
    Refused,
}

struct Custom {
    name: Name,
    value: Value,
    archived: bool,
}

/// Every variable's value. A value is text; its number is the one that the text starts with.
pub struct Variables {
    numbers: [f32; BUILT_IN],
    /// `None` stands for the default.
    texts: [Option<Value>; BUILT_IN],
    custom: Vec<Custom, MAX_CUSTOM_VARIABLES>,
    /// Who has lately made a change that is to be stored, by [slot](Variables::slot).
    changed: [Option<Source>; BUILT_IN + MAX_CUSTOM_VARIABLES],
    has_changes: bool,
    /// The slots that a demo has set, and what they held before.
    borrowed: Vec<(usize, Value), MAX_BORROWED_VARIABLES>,
}

impl Variables {
    pub(crate) const fn new() -> Self {
        let mut numbers = [0.0; BUILT_IN];
        let mut index = 0;
        while index < BUILT_IN {
            numbers[index] = plain_decimal(SETTINGS[index].default.as_bytes());
            index += 1;
        }
        Self {
            numbers,
            texts: [const { None }; BUILT_IN],
            custom: Vec::new(),
            changed: [None; _],
            has_changes: false,
            borrowed: Vec::new(),
        }
    }

    /// A built-in variable's number, which is always finite.
    #[inline]
    pub fn number(&self, var: Var) -> f32 {
        self.numbers[var as usize]
    }

    /// Whether a built-in variable's number is other than 0.
    #[inline]
    pub fn is_on(&self, var: Var) -> bool {
        self.number(var) != 0.0
    }

    /// A built-in variable's text.
    pub fn text(&self, var: Var) -> &[u8] {
        self.texts[var as usize].as_deref().unwrap_or(var.default_text().as_bytes())
    }

    /// Sets a built-in variable, for the player.
    pub fn set(&mut self, var: Var, text: &[u8]) {
        self.set_by(Source::Player, var, text);
    }

    /// Sets a built-in variable to a number, for the player.
    pub fn set_number(&mut self, var: Var, number: f32) {
        self.set_number_by(Source::Player, var, number);
    }

    /// Sets a built-in variable, if the source may.
    pub fn set_by(&mut self, source: Source, var: Var, text: &[u8]) {
        self.change(source, var as usize, text).ok();
    }

    /// Sets a built-in variable to a number, if the source may.
    pub fn set_number_by(&mut self, source: Source, var: Var, number: f32) {
        self.set_by(source, var, number_text(number).as_bytes());
    }

    /// Where a variable is: the built-in ones come first, and then those that were made.
    fn slot(&self, name: &[u8]) -> Option<usize> {
        let custom = || self.custom.iter().position(|custom| custom.name.is(name));
        Var::named(name).map(|var| var as usize).or_else(|| Some(BUILT_IN + custom()?))
    }

    /// The name and text of the variable in a slot, and whether it is archived.
    fn entry(&self, slot: usize) -> (&[u8], &[u8], bool) {
        match Var::ALL.get(slot) {
            Some(&var) => (var.name().as_bytes(), self.text(var), var.is_archived()),
            None => {
                let custom = &self.custom[slot - BUILT_IN];
                (custom.name.as_bytes(), &custom.value, custom.archived)
            }
        }
    }

    fn change(&mut self, source: Source, slot: usize, text: &[u8]) -> Result<(), SetError> {
        let (var, (_, old, is_archived)) = (Var::ALL.get(slot), self.entry(slot));
        if var.is_some_and(|var| source < var.open_to()) {
            return Err(SetError::Refused);
        }
        // The menus quote built-in values in their own commands, which a value must not break out of.
        let is_kept = |byte: &u8| var.is_none() || !matches!(byte, b'"' | b'\n' | b'\r');
        let value: Value = text.iter().copied().filter(is_kept).take(MAX_VALUE_BYTES).collect();
        let old: Value = old.iter().copied().collect();
        let is_mods_news = var.is_none_or(|var| var.is_mods_own()) && value != old;
        if source != Source::Remote {
            self.borrowed.retain(|(lent, _)| *lent != slot);
            if is_archived && (source.is_players() || is_mods_news) {
                self.note_change(source, slot);
            }
        } else if self.borrowed.iter().all(|(lent, _)| *lent != slot) {
            self.borrowed.push((slot, old)).map_err(|_| SetError::Refused)?;
        }
        self.put(slot, value);
        Ok(())
    }

    fn note_change(&mut self, source: Source, slot: usize) {
        (self.changed[slot], self.has_changes) = (Some(source), true);
    }

    fn put(&mut self, slot: usize, value: Value) {
        match slot.checked_sub(BUILT_IN) {
            None => (self.numbers[slot], self.texts[slot]) = (finite_number(&value), Some(value)),
            Some(index) => self.custom[index].value = value,
        }
    }

    /// Undoes all that a demo has set.
    pub(crate) fn take_back(&mut self) {
        while let Some((slot, value)) = self.borrowed.pop() {
            self.put(slot, value);
        }
    }

    /// Gives a built-in variable its default.
    pub fn reset(&mut self, var: Var) {
        self.set(var, var.default_text().as_bytes());
    }

    /// The text of any variable.
    pub fn text_named(&self, name: &[u8]) -> Option<&[u8]> {
        self.slot(name).map(|slot| self.entry(slot).1)
    }

    /// The number of any variable.
    pub fn number_named(&self, name: &[u8]) -> Option<f32> {
        let custom = || self.text_named(name).map(finite_number);
        Var::named(name).map(|var| self.number(var)).or_else(custom)
    }

    /// Sets any variable that exists.
    pub fn set_named(&mut self, source: Source, name: &[u8], text: &[u8]) -> Result<(), SetError> {
        self.change(source, self.slot(name).ok_or(SetError::Unknown)?, text)
    }

    /// Makes a variable for QuakeC (`registercvar`), and says whether it is new.
    pub fn register(&mut self, name: &[u8], text: &[u8]) -> bool {
        self.slot(name).is_none() && self.define(Source::QuakeC, name, text, false).is_ok()
    }

    /// Sets a variable, making it if need be. `archive` has a made one kept between runs.
    pub(crate) fn define(
        &mut self,
        source: Source,
        name: &[u8],
        text: &[u8],
        archive: bool,
    ) -> Result<(), SetError> {
        if self.text_named(name).is_none() {
            let is_word =
                name.iter().all(|byte| byte.is_ascii_graphic() && !b"\";/".contains(byte));
            let name = Name::new(name).filter(|name| is_word && !name.is_empty());
            let name = name.ok_or(SetError::CannotCreate)?;
            let custom = Custom { name, value: Value::new(), archived: false };
            self.custom.push(custom).map_err(|_| SetError::CannotCreate)?;
        }
        let slot = self.slot(name).ok_or(SetError::Unknown)?;
        if let Some(index) = slot.checked_sub(BUILT_IN).filter(|_| archive)
            && !core::mem::replace(&mut self.custom[index].archived, true)
        {
            self.note_change(source, slot);
        }
        self.change(source, slot, text)
    }

    /// Every variable's name and text, and whether it is archived.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8], bool)> {
        (0..BUILT_IN + self.custom.len()).map(|slot| self.entry(slot))
    }

    pub(crate) fn clear(&mut self) {
        Var::ALL.iter().for_each(|&var| self.reset(var));
        self.custom.clear();
        self.borrowed.clear();
        self.changed.fill(None);
    }

    pub(crate) fn reset_archived(&mut self) {
        Var::ALL.iter().filter(|var| var.is_archived()).for_each(|&var| self.reset(var));
    }

    /// Shows `visit` each change since the last call that is to be stored.
    pub(crate) fn drain_changes(&mut self, visit: ChangeVisitor<'_>) {
        if !core::mem::take(&mut self.has_changes) {
            return;
        }
        for slot in 0..self.changed.len() {
            if let Some(source) = self.changed[slot].take() {
                let (name, text, _) = self.entry(slot);
                let lent = self.borrowed.iter().find(|(lent, _)| *lent == slot);
                let setter: &[u8] = if slot < BUILT_IN { b"" } else { b"seta " };
                visit(source, setter, name, lent.map_or(text, |(_, own)| own));
            }
        }
    }
}

fn finite_number(text: &[u8]) -> f32 {
    Some(leading_number(text)).filter(|number| number.is_finite()).unwrap_or(0.0)
}

/// The shortest text that reads back as `number`.
pub(crate) fn number_text(number: f32) -> String<MAX_VALUE_BYTES> {
    let mut text = String::new();
    write!(text, "{number}").ok();
    text
}

/// Reads a default while compiling: digits with at most a sign and a point, or else 0.
const fn plain_decimal(mut text: &[u8]) -> f32 {
    let (mut digits, mut divisor, mut step) = (0.0, 1.0, 1.0);
    while let [byte, rest @ ..] = text {
        match *byte {
            b'-' => divisor = -divisor,
            b'.' => step = 10.0,
            b'0'..=b'9' => {
                (digits, divisor) = (digits * 10.0 + (*byte - b'0') as f64, divisor * step)
            }
            _ => break,
        }
        text = rest;
    }
    (digits / divisor) as f32
}
