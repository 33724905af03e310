//! The values of variables: those that crates and the game's manifest declare, and those that `set` makes.

use core::fmt::Write;

use heapless::{String, Vec};
use temblor_base::Name;
use temblor_base::text::leading_number;

use crate::declaration::{BANK_LEN, BANKS};
use crate::{Declaration, Persistence, Source, Table, VarId};

/// The longest value. The rest of a longer one is dropped.
const MAX_VALUE_BYTES: usize = 64;
/// The most variables in all crates' tables.
const MAX_BUILT_IN_VARIABLES: usize = 176;
/// The most variables that a game's manifest can declare.
pub const MAX_GAME_VARIABLES: usize = 24;
/// The most variables that `set` and `seta` can make.
const MAX_CUSTOM_VARIABLES: usize = 96;
/// The most variables that a demo can have changed at once.
const MAX_BORROWED_VARIABLES: usize = 24;

const GAME_BANK: usize = BANKS - 1;
/// The [`VarId`] of the first variable that `set` makes, which come after all the banks.
const FIRST_CUSTOM: usize = BANKS * BANK_LEN;

type Value = Vec<u8, MAX_VALUE_BYTES, u8>;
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

/// A variable that the game's manifest has declared.
struct GameVariable {
    name: String<24>,
    default: String<24>,
    help: String<80>,
    persistence: Persistence,
}

/// A variable that `set` or QuakeC has made.
struct Custom {
    name: Name,
    value: Value,
    archived: bool,
}

/// Every variable's value. A value is text; its number is the one that the text starts with.
pub struct Variables {
    /// By [`VarId`].
    numbers: [f32; FIRST_CUSTOM],
    banks: [&'static [Declaration<'static>]; GAME_BANK],
    /// Where each bank starts in `texts`, which has no gaps.
    first_text: [usize; BANKS],
    /// `None` stands for the default.
    texts: [Option<Value>; MAX_BUILT_IN_VARIABLES + MAX_GAME_VARIABLES],
    game: Vec<GameVariable, MAX_GAME_VARIABLES>,
    custom: Vec<Custom, MAX_CUSTOM_VARIABLES>,
    /// Who has lately made a change that is to be stored, by [`VarId`].
    changed: [Option<Source>; FIRST_CUSTOM + MAX_CUSTOM_VARIABLES],
    has_changes: bool,
    /// Whether an `earned` one has changed.
    has_earnings: bool,
    /// The variables that a demo has set, and what they held before.
    borrowed: Vec<(VarId, Value), MAX_BORROWED_VARIABLES>,
}

impl Variables {
    pub(crate) const fn new(mut tables: &[Table]) -> Self {
        let (mut numbers, mut first_text, mut count) = ([0.0; _], [0; BANKS], 0);
        let mut banks: [&[Declaration<'_>]; _] = [&[]; GAME_BANK];
        while let [Table { bank, rows }, rest @ ..] = tables {
            assert!(banks[*bank].is_empty(), "two tables of variables have one bank");
            assert!(rows.len() <= BANK_LEN, "a table has over BANK_LEN variables");
            (banks[*bank], first_text[*bank]) = (rows, count);
            let mut row = 0;
            while row < rows.len() {
                numbers[VarId::new(*bank, row).0] = plain_decimal(rows[row].default.as_bytes());
                row += 1;
            }
            (tables, count) = (rest, count + rows.len());
        }
        assert!(count <= MAX_BUILT_IN_VARIABLES, "there are over MAX_BUILT_IN_VARIABLES");
        first_text[GAME_BANK] = count;
        Self {
            numbers,
            banks,
            first_text,
            texts: [const { None }; _],
            game: Vec::new(),
            custom: Vec::new(),
            changed: [None; _],
            has_changes: false,
            has_earnings: false,
            borrowed: Vec::new(),
        }
    }

    /// A declared variable's number, which is always finite.
    #[inline(always)]
    pub fn number(&self, var: impl Into<VarId>) -> f32 {
        self.numbers[var.into().0]
    }

    /// Whether a declared variable's number is other than 0.
    #[inline(always)]
    pub fn is_on(&self, var: impl Into<VarId>) -> bool {
        self.number(var) != 0.0
    }

    /// A declared variable's text.
    pub fn text(&self, var: impl Into<VarId>) -> &[u8] {
        self.entry(var.into()).1
    }

    /// Sets a declared variable, for the player.
    pub fn set(&mut self, var: impl Into<VarId>, text: &[u8]) {
        self.set_by(Source::Player, var, text);
    }

    /// Sets a declared variable to a number, for the player.
    pub fn set_number(&mut self, var: impl Into<VarId>, number: f32) {
        self.set_number_by(Source::Player, var, number);
    }

    /// Sets a declared variable, if the source may.
    pub fn set_by(&mut self, source: Source, var: impl Into<VarId>, text: &[u8]) {
        self.change(source, var.into(), text).ok();
    }

    /// Sets a declared variable to a number, if the source may.
    pub fn set_number_by(&mut self, source: Source, var: impl Into<VarId>, number: f32) {
        self.set_by(source, var, number_text(number).as_bytes());
    }

    /// Gives a variable its default, if the source may.
    pub fn reset_by(&mut self, source: Source, var: VarId) -> Result<(), SetError> {
        let default = self.declaration(var).map_or("", |it| it.default);
        let default: Value = default.bytes().take(MAX_VALUE_BYTES).collect();
        self.change(source, var, &default)
    }

    /// Adds a variable of the game's manifest, until the game changes. The rest of a long help is dropped.
    pub fn declare(
        &mut self,
        name: &str,
        default: &str,
        persistence: Persistence,
        help: &str,
    ) -> Result<(), SetError> {
        let is_free = is_plain_word(name.as_bytes()) && self.find(name.as_bytes()).is_none();
        let (true, Ok(name), Ok(default)) = (is_free, name.try_into(), default.try_into()) else {
            return Err(SetError::CannotCreate);
        };
        let mut variable = GameVariable { name, default, help: String::new(), persistence };
        help.chars().try_for_each(|letter| variable.help.push(letter)).ok();
        let (var, number) =
            (VarId::new(GAME_BANK, self.game.len()), finite_number(variable.default.as_bytes()));
        self.game.push(variable).map_err(|_| SetError::CannotCreate)?;
        (self.numbers[var.0], self.texts[self.text_index(var)]) = (number, None);
        Ok(())
    }

    /// What a table or the manifest says of a variable. One that `set` made has no declaration.
    pub fn declaration(&self, var: VarId) -> Option<Declaration<'_>> {
        let (bank, row) = (var.0 / BANK_LEN, var.0 % BANK_LEN);
        if bank != GAME_BANK {
            return self.banks.get(bank)?.get(row).copied();
        }
        let GameVariable { name, default, help, persistence } = self.game.get(row)?;
        Some(Declaration {
            name,
            default,
            persistence: *persistence,
            open_to: Source::QuakeC,
            help,
        })
    }

    /// Every declared variable.
    pub fn declared(&self) -> impl Iterator<Item = VarId> + use<> {
        let mut lens = [self.game.len(); BANKS];
        lens.iter_mut().zip(self.banks).for_each(|(len, rows)| *len = rows.len());
        (0..BANKS).flat_map(move |bank| (0..lens[bank]).map(move |row| VarId::new(bank, row)))
    }

    /// The declared variable that players call `name`, in any case.
    pub fn declared_as(&self, name: &[u8]) -> Option<VarId> {
        let is_it =
            |known: &str| known.len() == name.len() && name.eq_ignore_ascii_case(known.as_bytes());
        if let Some(row) = self.game.iter().position(|variable| is_it(&variable.name)) {
            return Some(VarId::new(GAME_BANK, row));
        }
        self.banks.iter().enumerate().find_map(|(bank, rows)| {
            Some(VarId::new(bank, rows.iter().position(|row| is_it(row.name))?))
        })
    }

    /// The variable of any kind that has a name.
    pub(crate) fn find(&self, name: &[u8]) -> Option<VarId> {
        let custom = || self.custom.iter().position(|custom| custom.name.is(name));
        self.declared_as(name).or_else(|| Some(VarId(FIRST_CUSTOM + custom()?)))
    }

    fn text_index(&self, var: VarId) -> usize {
        self.first_text[var.0 / BANK_LEN] + var.0 % BANK_LEN
    }

    /// A variable's name and text, and whether any changes to it are stored.
    fn entry(&self, var: VarId) -> (&[u8], &[u8], bool) {
        match self.declaration(var) {
            Some(Declaration { name, default, persistence, .. }) => {
                let text =
                    self.texts[self.text_index(var)].as_deref().unwrap_or(default.as_bytes());
                (name.as_bytes(), text, persistence != Persistence::Temp)
            }
            None => {
                let custom = &self.custom[var.0 - FIRST_CUSTOM];
                (custom.name.as_bytes(), &custom.value, custom.archived)
            }
        }
    }

    fn change(&mut self, source: Source, var: VarId, text: &[u8]) -> Result<(), SetError> {
        let (declared, (_, old, is_archived)) = (self.declaration(var), self.entry(var));
        if declared.is_some_and(|it| source < it.open_to) {
            return Err(SetError::Refused);
        }
        // The menus quote declared variables' values in their commands, which a value must not break out of.
        let is_kept = |byte: &u8| declared.is_none() || !matches!(byte, b'"' | b'\n' | b'\r');
        let value: Value = text.iter().copied().filter(is_kept).take(MAX_VALUE_BYTES).collect();
        let old: Value = old.iter().copied().collect();
        let is_mods_news =
            declared.is_none_or(|it| it.persistence != Persistence::Kept) && value != old;
        if source != Source::Remote {
            self.borrowed.retain(|(lent, _)| *lent != var);
            if is_archived && (source.is_players() || is_mods_news) {
                self.note_change(source, var);
            }
        } else if self.borrowed.iter().all(|(lent, _)| *lent != var) {
            self.borrowed.push((var, old)).map_err(|_| SetError::Refused)?;
        }
        self.put(var, value);
        Ok(())
    }

    fn note_change(&mut self, source: Source, var: VarId) {
        (self.changed[var.0], self.has_changes) = (Some(source), true);
        self.has_earnings |= self.is_earned(var);
    }

    fn put(&mut self, var: VarId, value: Value) {
        match var.0.checked_sub(FIRST_CUSTOM) {
            Some(index) => self.custom[index].value = value,
            None => {
                self.numbers[var.0] = finite_number(&value);
                self.texts[self.text_index(var)] = Some(value);
            }
        }
    }

    /// Undoes all that a demo has set.
    pub(crate) fn take_back(&mut self) {
        while let Some((var, value)) = self.borrowed.pop() {
            self.put(var, value);
        }
    }

    /// The text of any variable.
    pub fn text_named(&self, name: &[u8]) -> Option<&[u8]> {
        self.find(name).map(|var| self.entry(var).1)
    }

    /// The number of any variable.
    pub fn number_named(&self, name: &[u8]) -> Option<f32> {
        let var = self.find(name)?;
        Some(self.numbers.get(var.0).copied().unwrap_or_else(|| finite_number(self.entry(var).1)))
    }

    /// Sets any variable that exists.
    pub fn set_named(&mut self, source: Source, name: &[u8], text: &[u8]) -> Result<(), SetError> {
        self.change(source, self.find(name).ok_or(SetError::Unknown)?, text)
    }

    /// Makes a variable for QuakeC (`registercvar`), and says whether it is new.
    pub fn register(&mut self, name: &[u8], text: &[u8]) -> bool {
        self.find(name).is_none() && self.define(Source::QuakeC, name, text, false).is_ok()
    }

    /// Sets a variable, making it if need be. `archive` has a made one kept between runs.
    pub(crate) fn define(
        &mut self,
        source: Source,
        name: &[u8],
        text: &[u8],
        archive: bool,
    ) -> Result<(), SetError> {
        if self.find(name).is_none() {
            let name = Name::new(name).filter(|_| is_plain_word(name));
            let name = name.ok_or(SetError::CannotCreate)?;
            let custom = Custom { name, value: Value::new(), archived: false };
            self.custom.push(custom).map_err(|_| SetError::CannotCreate)?;
        }
        let var = self.find(name).ok_or(SetError::Unknown)?;
        if let Some(index) = var.0.checked_sub(FIRST_CUSTOM).filter(|_| archive)
            && !core::mem::replace(&mut self.custom[index].archived, true)
        {
            self.note_change(source, var);
        }
        self.change(source, var, text)
    }

    /// Every variable's name and text, and whether it is archived.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8], bool)> {
        let custom = (FIRST_CUSTOM..FIRST_CUSTOM + self.custom.len()).map(VarId);
        self.declared().chain(custom).map(|var| self.entry(var))
    }

    /// Leaves only the crates' variables, at their defaults.
    pub(crate) fn clear(&mut self) {
        self.game.clear();
        self.declared().for_each(|var| _ = self.reset_by(Source::Player, var));
        self.custom.clear();
        self.borrowed.clear();
        self.changed.fill(None);
    }

    pub(crate) fn reset_archived(&mut self) {
        for var in self.declared() {
            if self.entry(var).2 && !self.is_earned(var) {
                self.reset_by(Source::Player, var).ok();
            }
        }
    }

    fn is_earned(&self, var: VarId) -> bool {
        self.declaration(var).is_some_and(|it| it.persistence == Persistence::Earned)
    }

    /// The name and text of each variable that holds something that the player has won.
    pub(crate) fn earned(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let entries = self.declared().filter(|&var| self.is_earned(var)).map(|var| self.entry(var));
        entries.map(|(name, text, _)| (name, text)).filter(|(_, text)| !text.is_empty())
    }

    /// Whether an `earned` variable has changed since the last call.
    pub fn take_earnings(&mut self) -> bool {
        core::mem::take(&mut self.has_earnings)
    }

    /// Shows `visit` each change since the last call that is to be stored.
    pub(crate) fn drain_changes(&mut self, visit: ChangeVisitor<'_>) {
        if !core::mem::take(&mut self.has_changes) {
            return;
        }
        for var in (0..self.changed.len()).map(VarId) {
            if let Some(source) = self.changed[var.0].take() {
                let (name, text, _) = self.entry(var);
                let lent = self.borrowed.iter().find(|(lent, _)| *lent == var);
                let setter: &[u8] = if var.0 < FIRST_CUSTOM { b"" } else { b"seta " };
                visit(source, setter, name, lent.map_or(text, |(_, own)| own));
            }
        }
    }
}

fn is_plain_word(name: &[u8]) -> bool {
    !name.is_empty() && name.iter().all(|byte| byte.is_ascii_graphic() && !b"\";/".contains(byte))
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
