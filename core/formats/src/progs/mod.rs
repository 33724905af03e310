//! `progs.dat`: compiled QuakeC.
//!
//! [`Layout::check`] looks at every record once. After that no statement names a global or a
//! jump target that does not exist, and no function's locals lie outside the globals.

mod check;
pub mod op;

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

pub use check::ProgsError;

/// The words at the start of the globals that the engine and the game both know.
pub const SYSTEM_GLOBALS: usize = 92;
/// The words at the start of each entity that the engine and the game both know.
pub const SYSTEM_FIELDS: usize = 105;
/// The most arguments that a function takes.
pub const MAX_PARAMETERS: usize = 8;

/// One instruction.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Statement {
    /// See [`op`].
    pub op: u16,
    /// The first operand.
    pub a: u16,
    /// The second operand.
    pub b: u16,
    /// The third operand.
    pub c: u16,
}

/// A function of the game, or the declaration of one of the engine's.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Function {
    /// Where its code starts if positive, or else minus the number of a built-in.
    pub first_statement: i32,
    /// The first of the globals that hold its parameters and then its other locals.
    pub first_local: u32,
    /// How many globals those take.
    pub local_words: u32,
    profile: u32,
    /// Its name, in the strings.
    pub name: u32,
    /// Its source file's name, in the strings.
    pub file: u32,
    /// How many parameters it has.
    pub parameter_count: u32,
    /// The words in each of them.
    pub parameter_words: [u8; MAX_PARAMETERS],
}

/// The name and type of a global or a field.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Definition {
    kind: u16,
    /// Its first word, among the globals or in an entity.
    pub offset: u16,
    /// Its name, in the strings.
    pub name: u32,
}

/// The types of QuakeC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A marker, or a type that only some compilers know.
    Void,
    /// An offset into the strings.
    String,
    /// A number.
    Float,
    /// Three numbers.
    Vector,
    /// An entity.
    Entity,
    /// An offset into an entity.
    Field,
    /// An index into the functions.
    Function,
}

impl Type {
    /// The words that a value takes.
    pub fn words(self) -> usize {
        match self {
            Self::Void => 0,
            Self::Vector => 3,
            _ => 1,
        }
    }
}

impl Definition {
    const SAVED: u16 = 1 << 15;

    /// Its type.
    pub fn kind(self) -> Type {
        use Type::*;
        let types = [Void, String, Float, Vector, Entity, Field, Function];
        types.get(usize::from(self.kind & !Self::SAVED)).copied().unwrap_or(Void)
    }

    /// Whether it is a global that belongs in a saved game.
    pub fn is_saved(self) -> bool {
        self.kind & Self::SAVED != 0
    }
}

/// Where some records are in the file.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Lump {
    offset: u32,
    count: u32,
}

impl Lump {
    #[inline]
    fn of<T: Pod>(self, file: &[u8]) -> Option<&[T]> {
        let len = (self.count as usize).checked_mul(size_of::<T>())?;
        bytemuck::try_cast_slice(file.get(self.offset as usize..)?.get(..len)?).ok()
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Header {
    version: u32,
    crc: u32,
    statements: Lump,
    global_definitions: Lump,
    field_definitions: Lump,
    functions: Lump,
    strings: Lump,
    globals: Lump,
    entity_words: u32,
}

impl Header {
    #[inline]
    fn view<'a>(&self, file: &'a [u8]) -> Option<Progs<'a>> {
        Some(Progs {
            statements: self.statements.of(file)?,
            functions: self.functions.of(file)?,
            global_definitions: self.global_definitions.of(file)?,
            field_definitions: self.field_definitions.of(file)?,
            strings: self.strings.of(file)?,
            globals: self.globals.of(file)?,
            entity_words: self.entity_words as usize,
        })
    }
}

/// The proof that a file was checked, which can be kept without borrowing the file.
#[derive(Clone, Copy, Debug)]
pub struct Layout(Header);

impl Layout {
    /// How many globals there are.
    pub fn global_words(&self) -> usize {
        self.0.globals.count as usize
    }

    /// The size of an entity.
    pub fn entity_words(&self) -> usize {
        self.0.entity_words as usize
    }

    /// The size of the strings.
    pub fn string_bytes(&self) -> usize {
        self.0.strings.count as usize
    }

    /// The functions of the file that was checked, so that built-ins can be given other numbers.
    pub fn functions_mut<'a>(&self, file: &'a mut [u8]) -> &'a mut [Function] {
        let Lump { offset, count } = self.0.functions;
        bytemuck::cast_slice_mut(
            &mut file[offset as usize..][..count as usize * size_of::<Function>()],
        )
    }

    /// The parts of the file that was checked.
    ///
    /// # Panics
    /// If `file` is another, shorter one.
    #[inline]
    pub fn view<'a>(&self, file: &'a [u8]) -> Progs<'a> {
        self.0.view(file).expect("this is the file that was checked")
    }
}

/// The parts of a checked file.
#[derive(Clone, Copy)]
pub struct Progs<'a> {
    /// The code of all functions.
    pub statements: &'a [Statement],
    /// The functions. Number 0 is none.
    pub functions: &'a [Function],
    /// The globals that have names.
    pub global_definitions: &'a [Definition],
    /// The fields of an entity.
    pub field_definitions: &'a [Definition],
    /// Names and string constants, each followed by a NUL.
    pub strings: &'a [u8],
    /// The globals' first values. Constants and locals are globals too.
    pub globals: &'a [u32],
    /// The size of an entity.
    pub entity_words: usize,
}

impl<'a> Progs<'a> {
    /// A name from the strings.
    pub fn name(&self, offset: u32) -> &'a [u8] {
        until_nul(self.strings.get(offset as usize..).unwrap_or_default())
    }

    /// The number of the first function with a name.
    pub fn function_named(&self, name: &[u8]) -> Option<usize> {
        self.functions.iter().position(|function| self.is_named(function.name, name))
    }

    /// The first field with a name.
    pub fn field_named(&self, name: &[u8]) -> Option<Definition> {
        self.field_definitions.iter().copied().find(|field| self.is_named(field.name, name))
    }

    /// The first global with a name.
    pub fn global_named(&self, name: &[u8]) -> Option<Definition> {
        self.global_definitions.iter().copied().find(|global| self.is_named(global.name, name))
    }

    /// Looks for the NUL first, which rules out most names without reading them.
    #[inline]
    fn is_named(&self, offset: u32, name: &[u8]) -> bool {
        let end = offset as usize + name.len();
        self.strings.get(end) == Some(&0) && self.strings[offset as usize..end].iter().eq(name)
    }
}
