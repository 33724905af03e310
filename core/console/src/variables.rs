//! The values of variables, built-in or made by `set`.

use core::fmt::Write;

use heapless::{String, Vec};
use temblor_base::Name;
use temblor_base::text::leading_number;

use crate::Var;
use crate::settings::SETTINGS;

/// The longest value. The rest of a longer one is dropped.
const MAX_VALUE_BYTES: usize = 64;
/// The most variables that `set` and `seta` can make.
const MAX_CUSTOM_VARIABLES: usize = 96;

const BUILT_IN: usize = SETTINGS.len();

type Value = Vec<u8, MAX_VALUE_BYTES>;

/// Why a variable was not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetError {
    /// There is none of that name.
    Unknown,
    /// There is no room for another, or its name is not one plain word.
    CannotCreate,
}

struct Custom {
    name: Name,
    value: Value,
    archived: bool,
    changed: bool,
}

/// Every variable's value. A value is text; its number is the one that the text starts with.
pub struct Variables {
    numbers: [f32; BUILT_IN],
    /// `None` stands for the default.
    texts: [Option<Value>; BUILT_IN],
    custom: Vec<Custom, MAX_CUSTOM_VARIABLES>,
    /// The archived ones that have been set lately.
    changed: Vec<Var, BUILT_IN>,
}

impl Variables {
    pub(crate) const fn new() -> Self {
        let mut numbers = [0.0; BUILT_IN];
        let mut index = 0;
        while index < BUILT_IN {
            numbers[index] = plain_decimal(SETTINGS[index].default.as_bytes());
            index += 1;
        }
        Self { numbers, texts: [const { None }; BUILT_IN], custom: Vec::new(), changed: Vec::new() }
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

    /// Sets a built-in variable.
    pub fn set(&mut self, var: Var, text: &[u8]) {
        let value = value_of(text);
        let is_new = value != self.text(var);
        self.numbers[var as usize] = finite_number(&value);
        self.texts[var as usize] = Some(value);
        if is_new && var.is_archived() && !self.changed.contains(&var) {
            self.changed.push(var).ok();
        }
    }

    /// Sets a built-in variable to a number.
    pub fn set_number(&mut self, var: Var, number: f32) {
        self.set(var, number_text(number).as_bytes());
    }

    /// Gives a built-in variable its default.
    pub fn reset(&mut self, var: Var) {
        self.set(var, var.default_text().as_bytes());
    }

    /// The text of any variable.
    pub fn text_named(&self, name: &[u8]) -> Option<&[u8]> {
        let custom = || self.custom.iter().find(|custom| custom.name.is(name));
        Var::named(name).map(|var| self.text(var)).or_else(|| Some(&custom()?.value))
    }

    /// The number of any variable.
    pub fn number_named(&self, name: &[u8]) -> Option<f32> {
        let custom = || self.text_named(name).map(finite_number);
        Var::named(name).map(|var| self.number(var)).or_else(custom)
    }

    /// Sets any variable that exists.
    pub fn set_named(&mut self, name: &[u8], text: &[u8]) -> Result<(), SetError> {
        match Var::named(name) {
            Some(var) => self.set(var, text),
            None => {
                let custom = self.custom_mut(name).ok_or(SetError::Unknown)?;
                (custom.value, custom.changed) = (value_of(text), custom.archived);
            }
        }
        Ok(())
    }

    /// Sets a variable, making it if need be. `archive` has a made one kept between runs.
    pub fn define(&mut self, name: &[u8], text: &[u8], archive: bool) -> Result<(), SetError> {
        if self.text_named(name).is_none() {
            let is_word =
                name.iter().all(|byte| byte.is_ascii_graphic() && !b"\";/".contains(byte));
            let name = Name::new(name).filter(|name| is_word && !name.is_empty());
            let name = name.ok_or(SetError::CannotCreate)?;
            let custom = Custom { name, value: Value::new(), archived: false, changed: false };
            self.custom.push(custom).map_err(|_| SetError::CannotCreate)?;
        }
        if let Some(custom) = self.custom_mut(name) {
            custom.archived |= archive;
        }
        self.set_named(name, text)
    }

    /// Every variable's name and text, and whether it is archived.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8], bool)> {
        let built_in = |&var: &Var| (var.name().as_bytes(), self.text(var), var.is_archived());
        let custom = self.custom.iter().map(|var| (var.name.as_bytes(), &*var.value, var.archived));
        Var::ALL.iter().map(built_in).chain(custom)
    }

    pub(crate) fn clear(&mut self) {
        Var::ALL.iter().for_each(|&var| self.reset(var));
        self.custom.clear();
    }

    pub(crate) fn reset_archived(&mut self) {
        Var::ALL.iter().filter(|var| var.is_archived()).for_each(|&var| self.reset(var));
    }

    /// Shows `visit` each archived variable that has been set since the last call: what must come
    /// before its name to set it again, the name, and its text.
    pub(crate) fn drain_changes(&mut self, mut visit: impl FnMut(&[u8], &[u8], &[u8])) {
        self.changed.iter().for_each(|&var| visit(b"", var.name().as_bytes(), self.text(var)));
        self.changed.clear();
        for custom in &mut self.custom {
            if core::mem::take(&mut custom.changed) {
                visit(b"seta ", custom.name.as_bytes(), &custom.value);
            }
        }
    }

    fn custom_mut(&mut self, name: &[u8]) -> Option<&mut Custom> {
        self.custom.iter_mut().find(|custom| custom.name.is(name))
    }
}

fn value_of(text: &[u8]) -> Value {
    text.iter().copied().take(MAX_VALUE_BYTES).collect()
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
