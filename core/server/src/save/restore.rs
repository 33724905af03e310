//! The second reading of a save, over a level that has just spawned (`Host_Loadgame_f`).

use temblor_base::{IoError, Printable};
use temblor_formats::progs::{Definition, Type};
use temblor_formats::protocol::MAX_LIGHT_STYLES;
use temblor_quakec::{Entity, ParseError};

use super::reader::{BUFFER_LEN, Place, Reader, Reading, Word};
use super::{SaveFault, Summary, number};
use crate::clock::Clock;
use crate::error::Outcome;
use crate::game::Game;
use crate::net::LOCAL_PLAYER;

/// A step ends with the first block to pass this many bytes, which is usually within one buffer.
const STEP_BYTES: u32 = BUFFER_LEN as u32 - 2048;

/// How far the second reading has got.
pub(crate) struct Restorer {
    summary: Summary,
    /// Where the next entity is, once the globals have been read.
    place: Option<Place>,
    /// The next entity's number.
    next: u16,
    /// How many keys the game has no use for.
    strangers: u32,
    /// Whether only the player is wanted, so that no value can name an entity or a function.
    is_salvage: bool,
}

impl Restorer {
    pub(crate) fn new(summary: Summary) -> Self {
        Self { summary, place: None, next: 0, strangers: 0, is_salvage: false }
    }
}

impl Game<'_> {
    /// Restores some entities and says how much of the file is done, or `None` once all is.
    #[inline(never)] // The buffers take 24 KiB of stack.
    pub(crate) fn restore_some(&mut self, restorer: &mut Restorer) -> Outcome<Option<f32>> {
        let (path, place) = (restorer.summary.path, restorer.place);
        let reader =
            Reader::open(self.assets.platform, &path, place.unwrap_or(restorer.summary.styles));
        let mut reader = reader.map_err(|fault| fault.of(&path))?;
        let part = self.restore_from(&mut reader, restorer);
        reader.close(self.assets.platform);
        part.map_err(|fault| fault.of(&path))
    }

    /// What the player of a save would take to a next level. The game's code works that out from
    /// their fields and the globals alone, in a level that has yet to spawn and must be founded again.
    #[inline(never)] // The buffers take 24 KiB of stack.
    pub(crate) fn salvage_parms(&mut self, save: Summary) -> Outcome<[f32; 16]> {
        let reader = Reader::open(self.assets.platform, &save.path, save.styles);
        let mut reader = reader.map_err(|fault| fault.of(&save.path))?;
        let restorer = &mut Restorer { is_salvage: true, ..Restorer::new(save) };
        let (mut words, owners) = ([Word::new(), Word::new()], [Entity::WORLD, LOCAL_PLAYER]);
        let read = self.restore_globals(&mut reader, &mut words, restorer).and_then(|()| {
            owners.into_iter().try_for_each(|owner| {
                self.restore_block(&mut reader, &mut words, restorer, Some(owner)).map(drop)
            })
        });
        reader.close(self.assets.platform);
        read.map_err(|fault| fault.of(&save.path))?;
        let packed = self.run_as(LOCAL_PLAYER, self.vm.globals().set_change_parms);
        bytemuck::fill_zeroes(self.slots);
        Ok(packed.map_or(save.entrance.parms, |()| self.vm.globals().parms))
    }

    /// Reads the light styles and the globals.
    fn restore_globals(
        &mut self,
        reader: &mut Reader,
        words: &mut [Word; 2],
        restorer: &mut Restorer,
    ) -> Result<(), SaveFault> {
        for index in 0..MAX_LIGHT_STYLES {
            let pattern = Reading(reader, self.assets.platform).line(&mut words[0])?;
            let pattern = self.vm.new_string(pattern.iter().copied());
            self.state.precache.light_styles[index] = pattern.or(Err(SaveFault::TooBig))?;
        }
        self.restore_block(reader, words, restorer, None).map(drop)
    }

    fn restore_from(
        &mut self,
        reader: &mut Reader,
        restorer: &mut Restorer,
    ) -> Result<Option<f32>, SaveFault> {
        let (end, mut words) = (reader.place.offset + STEP_BYTES, [Word::new(), Word::new()]);
        if restorer.place.is_none() {
            self.empty_level(&restorer.summary);
            self.restore_globals(reader, &mut words, restorer)?;
        }
        while usize::from(restorer.next) < restorer.summary.room.entities {
            if reader.place.offset >= end {
                restorer.place = Some(reader.place);
                return Ok(Some(reader.part_read()));
            }
            let entity = Entity(restorer.next);
            restorer.next += 1;
            if self.restore_block(reader, &mut words, restorer, Some(entity))? {
                self.link(entity);
            } else if entity <= LOCAL_PLAYER {
                return Err(SaveFault::Expected(
                    reader.place.line,
                    "the world's or the player's fields",
                ));
            } else {
                self.vacate(entity);
            }
        }
        Ok(None)
    }

    /// Makes as many blank entities as the save has, at its time.
    fn empty_level(&mut self, summary: &Summary) {
        self.state.clock = Clock::at(summary.time);
        self.state.players[LOCAL_PLAYER.index() - 1].parms = summary.entrance.parms;
        self.area.reset(self.world.submodels[0].bounds);
        self.vm.forget_entities();
        bytemuck::fill_zeroes(self.slots);
        bytemuck::fill_zeroes(self.soundings);
        for _ in 0..summary.room.entities {
            self.vm.add_entity();
        }
    }

    /// Reads an entity's fields, or else the globals, and says whether there were any.
    fn restore_block(
        &mut self,
        reader: &mut Reader,
        words: &mut [Word; 2],
        restorer: &mut Restorer,
        owner: Option<Entity>,
    ) -> Result<bool, SaveFault> {
        if !Reading(reader, self.assets.platform).block()? {
            return Err(IoError::CutShort.into());
        }
        let mut has_any = false;
        while Reading(reader, self.assets.platform).pair(words)? {
            has_any = true;
            let ([key, text], progs) = (&*words, self.vm.progs());
            let known =
                if owner.is_some() { progs.field_named(key) } else { self.vm.saved_global(key) };
            if let Some(definition) = known {
                let is_plain =
                    matches!(definition.kind(), Type::Float | Type::Vector | Type::String);
                if is_plain || !restorer.is_salvage {
                    self.restore_value(owner, definition, text, reader.place.line)?;
                }
            // QuakeSpasm keeps an `alpha` of its own for games that have none.
            } else if key != b"alpha" {
                restorer.strangers += 1;
                if restorer.strangers == 1 {
                    let (path, key) = (restorer.summary.path, Printable(key));
                    writeln!(self.console, "{path} has \"{key}\", which this progs.dat lacks.");
                }
            }
        }
        Ok(has_any)
    }

    fn restore_value(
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
                let (saved, precache) =
                    (number(text).ok_or(expected("a number"))?, &self.state.precache);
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
