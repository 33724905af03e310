//! Values as text: read from a level's entities, and shown to the makers of mods.

use core::fmt;

use temblor_base::Printable;
use temblor_base::text::leading_number;
use temblor_formats::entities::{unescape, vector};
use temblor_formats::progs::{Definition, Type};

use crate::{Entity, StringRef, Vm};

/// Why text is not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseError {
    /// It names a function or a field that the game does not have.
    UnknownName,
    /// There is no room for another string.
    TooMuchText,
}

/// Shows an entity's fields that are not zero, a line each.
pub struct Shown<'a>(&'a Vm<'a>, Entity);

fn place(definition: Definition) -> core::ops::Range<usize> {
    let start = usize::from(definition.offset);
    start..start + definition.kind().words()
}

impl Vm<'_> {
    /// Sets one of an entity's fields from its text (`ED_ParseEpair`).
    pub fn parse_field(
        &mut self,
        entity: Entity,
        field: Definition,
        text: &[u8],
    ) -> Result<(), ParseError> {
        let (value, len) = (self.parse(field.kind(), text)?, field.kind().words());
        self.value_mut(Some(entity), field).copy_from_slice(&value[..len]);
        Ok(())
    }

    /// The words of an entity's field, or with no entity those of a global.
    pub fn value(&self, owner: Option<Entity>, definition: Definition) -> &[u32] {
        let words = owner.map_or(&*self.words, |entity| self.entity_words(entity));
        words.get(place(definition)).unwrap_or_default()
    }

    /// The same, to write.
    pub fn value_mut(&mut self, owner: Option<Entity>, definition: Definition) -> &mut [u32] {
        let words = match owner {
            Some(entity) => self.entity_words_mut(entity),
            None => &mut *self.words,
        };
        words.get_mut(place(definition)).unwrap_or_default()
    }

    /// The global with a name that belongs in a saved game. Locals may have that name too.
    pub fn saved_global(&self, name: &[u8]) -> Option<Definition> {
        let mut saved = self.progs.global_definitions.iter().filter(|global| global.is_saved());
        saved.find(|global| self.progs.name(global.name) == name).copied()
    }

    /// The text of a global that is a string.
    pub fn global_text(&self, global: Definition) -> &[u8] {
        self.value(None, global).first().map_or(b"", |&word| self.string(StringRef(word)))
    }

    /// The words that some text stands for.
    pub fn parse(&mut self, kind: Type, text: &[u8]) -> Result<[u32; 3], ParseError> {
        let word = match kind {
            Type::Vector => return Ok(bytemuck::cast(vector(text))),
            Type::Void => 0,
            Type::Float => leading_number(text).to_bits(),
            Type::Entity => leading_number(text) as u32,
            Type::String => self.new_string(unescape(text)).or(Err(ParseError::TooMuchText))?.0,
            Type::Field => {
                self.progs.field_named(text).ok_or(ParseError::UnknownName)?.offset.into()
            }
            Type::Function => self.function_named(text).ok_or(ParseError::UnknownName)?.0,
        };
        Ok([word, 0, 0])
    }

    /// An entity's fields, to print.
    pub fn show(&self, entity: Entity) -> Shown<'_> {
        self.spend(self.progs.field_definitions.len() * 4);
        Shown(self, entity)
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(vm, entity) = *self;
        let progs = &vm.progs;
        for field in progs.field_definitions {
            let name = progs.name(field.name);
            let value = vm.value(Some(entity), *field);
            let is_component = matches!(name, [.., b'_', _]);
            if is_component || value.iter().all(|&word| word == 0) {
                continue;
            }
            let padding = 14usize.saturating_sub(name.len());
            write!(f, "{}{:padding$} ", Printable(name), "")?;
            let number = |index: usize| f32::from_bits(value[index]);
            match field.kind() {
                Type::Float => writeln!(f, "{}", number(0)),
                Type::Vector => writeln!(f, "'{} {} {}'", number(0), number(1), number(2)),
                Type::String => writeln!(f, "{}", Printable(vm.string(StringRef(value[0])))),
                Type::Entity => writeln!(f, "entity {}", value[0]),
                Type::Field | Type::Void => writeln!(f, "field {}", value[0]),
                Type::Function => {
                    let name = progs.functions.get(value[0] as usize).map_or(0, |found| found.name);
                    writeln!(f, "{}()", Printable(progs.name(name)))
                }
            }?;
        }
        Ok(())
    }
}
