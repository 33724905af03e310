//! From the blocks of a save to the game's globals and fields.

use temblor_base::{IoError, Printable};
use temblor_console::Console;
use temblor_formats::progs::{Definition, Type};
use temblor_protocol::{Alpha, MAX_LIGHT_STYLES};
use temblor_quakec::{Entity, ParseError, Vm};

use super::reader::{Reading, Word};
use super::{Restorer, SaveFault, number};
use crate::entities::Slot;
use crate::level::Precache;
use crate::players::LOCAL_PLAYER;

pub(super) struct BlockReader<'s, 'a> {
    pub(super) text: Reading<'s>,
    pub(super) restorer: &'s mut Restorer,
    pub(super) vm: &'s mut Vm<'a>,
    pub(super) slots: &'s mut [Slot],
    pub(super) precache: &'s mut Precache,
    pub(super) console: &'s mut Console,
}

impl BlockReader<'_, '_> {
    /// Reads the light styles and the globals.
    pub(super) fn globals(&mut self, words: &mut [Word; 2]) -> Result<(), SaveFault> {
        for index in 0..MAX_LIGHT_STYLES {
            let pattern = self.text.line(&mut words[0])?;
            let pattern = self.vm.new_string(pattern.iter().copied());
            self.precache.light_styles[index] = pattern.or(Err(SaveFault::TooBig))?;
        }
        self.block(words, None).map(drop)
    }

    /// Reads an entity's fields, or else the globals, and says whether there were any.
    pub(super) fn block(
        &mut self,
        words: &mut [Word; 2],
        owner: Option<Entity>,
    ) -> Result<bool, SaveFault> {
        if !self.text.block()? {
            return Err(IoError::CutShort.into());
        }
        let mut has_any = false;
        while self.text.pair(words)? {
            has_any = true;
            let ([key, text], progs) = (&*words, self.vm.progs());
            // A global that the game has since made a field, as each player needs one, is the player's.
            let global = owner.is_none().then(|| self.vm.saved_global(key)).flatten();
            let field = || Some((Some(owner.unwrap_or(LOCAL_PLAYER)), progs.field_named(key)?));
            if let Some((owner, definition)) = global.map(|global| (None, global)).or_else(field) {
                let is_plain =
                    matches!(definition.kind(), Type::Float | Type::Vector | Type::String);
                if is_plain || !self.restorer.is_player_only {
                    self.value(owner, definition, text, self.text.0.place.line)?;
                }
            } else if key == b"alpha" {
                if let Some(slot) = owner.and_then(|owner| self.slots.get_mut(owner.index())) {
                    slot.alpha = Alpha::of_key(number(text).unwrap_or(0.0));
                }
            } else {
                self.restorer.unknown_keys += 1;
                if self.restorer.unknown_keys == 1 {
                    let (path, key) = (self.restorer.summary.path, Printable(key));
                    writeln!(self.console, "{path} has \"{key}\", which this progs.dat lacks.");
                }
            }
        }
        Ok(has_any)
    }

    fn value(
        &mut self,
        owner: Option<Entity>,
        definition: Definition,
        text: &[u8],
        line: u32,
    ) -> Result<(), SaveFault> {
        let expected = |what| SaveFault::Expected(line, what);
        let float = |text| number(text).map(f32::to_bits);
        let mut value = [0; 3];
        match definition.kind() {
            Type::Float => {
                let (saved, precache) = (number(text).ok_or(expected("a number"))?, &self.precache);
                // Games keep models' numbers in such variables as `modelindex_eyes`, too.
                let is_model = || {
                    self.vm.progs().name(definition.name).windows(10).any(|it| it == b"modelindex")
                };
                let is_stale = precache.is_renumbered && is_model();
                value[0] = if is_stale { precache.renumbered(saved) } else { saved }.to_bits();
            }
            Type::Vector => {
                let mut parts = text.split(u8::is_ascii_whitespace).filter(|part| !part.is_empty());
                for word in &mut value {
                    *word = parts.next().and_then(float).ok_or(expected("three numbers"))?;
                }
            }
            Type::Entity => {
                value[0] = number(text).ok_or(expected("an entity's number"))?;
                // Nothing else shows that a file has ended between two blocks.
                if value[0] as usize >= self.vm.entity_count() {
                    return Err(IoError::CutShort.into());
                }
            }
            // A null global is saved as empty, and is still null after spawning.
            Type::String if owner.is_none() && self.vm.global_text(definition) == text => {
                return Ok(());
            }
            kind => {
                value = self.vm.parse(kind, text).map_err(|error| match error {
                    ParseError::UnknownName => SaveFault::OtherGame(line),
                    ParseError::TooMuchText => SaveFault::TooBig,
                })?;
            }
        }
        let place = self.vm.value_mut(owner, definition);
        place.copy_from_slice(&value[..place.len()]);
        Ok(())
    }
}
