//! The one look at every record of a file.

use core::fmt;

use super::{
    Definition, Function, Header, Layout, MAX_PARAMETERS, Progs, SYSTEM_FIELDS, SYSTEM_GLOBALS,
    Statement, op,
};
use crate::FormatError;

const VERSION: u32 = 6;
/// The checksum of the original game's system globals and fields.
const QUAKE_CRC: u32 = 5927;
/// Operands and field offsets have 16 bits.
const MAX_WORDS: usize = 1 << 16;

/// Why a file cannot be run. It reads on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProgsError {
    /// A part lies outside the file, or at an odd offset.
    CutShort,
    /// The file is of this version.
    Version(u32),
    /// The file is for the game or engine whose system definitions have this checksum.
    OtherGame(u32),
    /// The code uses an instruction with this number.
    UnknownInstruction(u16),
    /// There are too few globals or fields, or the strings do not end.
    BadSizes,
    /// It is over one of the machine's limits.
    TooBig(FormatError),
    /// The record of this kind and number points outside its table.
    BadRecord(&'static str, u32),
}

impl fmt::Display for ProgsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::CutShort => f.write_str("is cut short or damaged. Copy it again"),
            Self::Version(found) => write!(f, "has version {found}, but Quake's is {VERSION}"),
            Self::OtherGame(crc) => {
                let game = match crc {
                    54730 => "QuakeWorld",
                    26940 => "a pre-release Quake",
                    22390 => "client-side QuakeC",
                    14046 | 26905 | 38488 => "Hexen II",
                    _ => "another engine",
                };
                write!(f, "is made for {game}: its checksum is {crc}, but Quake's is {QUAKE_CRC}")
            }
            Self::UnknownInstruction(op) => {
                write!(f, "uses instruction {op}, which Quake lacks: it is made for another engine")
            }
            Self::TooBig(error) => error.fmt(f),
            Self::BadSizes => f.write_str("is damaged: its tables have impossible sizes"),
            Self::BadRecord(kind, index) => {
                write!(f, "is damaged: {kind} {index} points outside its table")
            }
        }
    }
}

impl Layout {
    /// Checks a game's file, which must lie at a multiple of four bytes.
    pub fn check(file: &[u8]) -> Result<Self, ProgsError> {
        Self::check_as(file, true)
    }

    /// Checks a HUD's file. The engine finds its globals by name, and has no use for its fields.
    pub fn check_hud(file: &[u8]) -> Result<Self, ProgsError> {
        Self::check_as(file, false)
    }

    fn check_as(file: &[u8], is_game: bool) -> Result<Self, ProgsError> {
        let header = file.get(..size_of::<Header>()).ok_or(ProgsError::CutShort)?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        if header.version != VERSION {
            return Err(ProgsError::Version(header.version));
        }
        if is_game && header.crc != QUAKE_CRC {
            return Err(ProgsError::OtherGame(header.crc));
        }
        header.view(file).ok_or(ProgsError::CutShort)?.check(is_game)?;
        Ok(Self(header))
    }
}

fn check_each<T>(
    kind: &'static str,
    records: &[T],
    is_sound: impl Fn(usize, &T) -> bool,
) -> Result<(), ProgsError> {
    let bad = records.iter().enumerate().position(|(index, record)| !is_sound(index, record));
    bad.map_or(Ok(()), |index| Err(ProgsError::BadRecord(kind, index as u32)))
}

impl Progs<'_> {
    fn check(&self, is_game: bool) -> Result<(), ProgsError> {
        // Any program has a null global, a result and the arguments.
        let (globals, fields) =
            if is_game { (SYSTEM_GLOBALS, SYSTEM_FIELDS) } else { (4 + 3 * MAX_PARAMETERS, 0) };
        let defined = self.functions.iter().filter(|function| function.first_statement > 0);
        let parameters = defined.map(|function| function.parameter_count).max().unwrap_or(0);
        for (what, count, limit) in [
            ("globals", self.globals.len() as u32, MAX_WORDS),
            ("words of fields", self.entity_words as u32, MAX_WORDS),
            ("parameters in a function", parameters, MAX_PARAMETERS),
        ] {
            FormatError::limit(what, count, limit).map_err(ProgsError::TooBig)?;
        }
        if self.globals.len() < globals || self.entity_words < fields || !self.strings.contains(&0)
        {
            return Err(ProgsError::BadSizes);
        }
        if let Some(unknown) = self.statements.iter().find(|statement| statement.op > op::BITOR) {
            return Err(ProgsError::UnknownInstruction(unknown.op));
        }
        check_each("statement", self.statements, |at, code| self.is_sound_statement(at, code))?;
        check_each("function", self.functions, |_, function| self.is_sound_function(function))?;
        check_each("global", self.global_definitions, |_, global| {
            self.is_sound_definition(global, self.globals.len())
        })?;
        check_each("field", self.field_definitions, |_, field| {
            self.is_sound_definition(field, self.entity_words)
        })
    }

    /// Only a vector's first word is checked: a function that returns the very last global as a
    /// number copies three words too. A machine keeps two spare words after the globals.
    fn is_sound_statement(&self, at: usize, &Statement { op, a, b, c }: &Statement) -> bool {
        let global = |operand: u16| usize::from(operand) < self.globals.len();
        let jump = |by: u16| {
            at.checked_add_signed((by as i16).into()).is_some_and(|to| to < self.statements.len())
        };
        match op {
            op::GOTO => jump(a),
            op::IF | op::IFNOT => global(a) && jump(b),
            op::DONE | op::RETURN | op::CALL0..=op::CALL8 => global(a),
            op::STORE_F..=op::STOREP_FNC | op::STATE => global(a) && global(b),
            op::NOT_F..=op::NOT_FNC => global(a) && global(c),
            _ => global(a) && global(b) && global(c),
        }
    }

    fn is_sound_function(&self, function: &Function) -> bool {
        let fits = |words: u32| {
            u64::from(function.first_local) + u64::from(words) <= self.globals.len() as u64
        };
        let parameters = function.parameter_words.get(..function.parameter_count as usize);
        let has_sound_code = || {
            (function.first_statement as usize) < self.statements.len()
                && fits(function.local_words)
                && parameters.is_some_and(|sizes| {
                    sizes.iter().all(|&words| words <= 3)
                        && fits(sizes.iter().copied().map(u32::from).sum())
                })
        };
        (function.name as usize) < self.strings.len()
            && (function.first_statement <= 0 || has_sound_code())
    }

    fn is_sound_definition(&self, definition: &Definition, words: usize) -> bool {
        (definition.name as usize) < self.strings.len()
            && usize::from(definition.offset) + definition.kind().words() <= words
    }
}
