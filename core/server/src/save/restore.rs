//! The second reading of a save, over a level that has just spawned (`Host_Loadgame_f`).

use temblor_quakec::Entity;

use super::blocks::BlockReader;
use super::reader::{BUFFER_LEN, Place, Reader, Reading, Word};
use super::{SaveFault, Summary};
use crate::clock::Clock;
use crate::error::Outcome;
use crate::game::Game;
use crate::players::{ClientId, LOCAL_PLAYER};

/// A step ends with the first block to pass this many bytes, which is usually within one buffer.
const STEP_BYTES: u32 = BUFFER_LEN as u32 - 2048;

/// How far the second reading has got.
pub(crate) struct Restorer {
    pub(super) summary: Summary,
    /// Where the next entity is, once the globals have been read.
    place: Option<Place>,
    /// The next entity's number.
    next: u16,
    /// How many keys the game has no use for.
    pub(super) unknown_keys: u32,
    /// Whether only the player is wanted, so that no value can name an entity or a function.
    pub(super) is_player_only: bool,
}

impl Restorer {
    pub(crate) fn new(summary: Summary) -> Self {
        Self { summary, place: None, next: 0, unknown_keys: 0, is_player_only: false }
    }
}

impl<'a> Game<'a> {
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
    /// their fields and the globals alone, in a level that has yet to spawn and must be created again.
    #[inline(never)] // The buffers take 24 KiB of stack.
    pub(crate) fn recover_parms(&mut self, save: Summary) -> Outcome<[f32; 16]> {
        let reader = Reader::open(self.assets.platform, &save.path, save.styles);
        let mut reader = reader.map_err(|fault| fault.of(&save.path))?;
        let restorer = &mut Restorer { is_player_only: true, ..Restorer::new(save) };
        let (mut words, owners) = ([Word::new(), Word::new()], [Entity::WORLD, LOCAL_PLAYER]);
        let read = self.block_reader(&mut reader, restorer).globals(&mut words).and_then(|()| {
            owners.into_iter().try_for_each(|owner| {
                self.block_reader(&mut reader, restorer).block(&mut words, Some(owner)).map(drop)
            })
        });
        reader.close(self.assets.platform);
        read.map_err(|fault| fault.of(&save.path))?;
        let packed = self.run_as(LOCAL_PLAYER, self.vm.globals().set_change_parms);
        bytemuck::fill_zeroes(self.slots);
        Ok(packed.map_or(save.entrance.parms, |()| self.vm.globals().parms))
    }

    fn restore_from(
        &mut self,
        reader: &mut Reader,
        restorer: &mut Restorer,
    ) -> Result<Option<f32>, SaveFault> {
        let (end, mut words) = (reader.place.offset + STEP_BYTES, [Word::new(), Word::new()]);
        if restorer.place.is_none() {
            self.empty_level(&restorer.summary);
            self.block_reader(reader, restorer).globals(&mut words)?;
        }
        while usize::from(restorer.next) < restorer.summary.demand.entities {
            if reader.place.offset >= end {
                restorer.place = Some(reader.place);
                return Ok(Some(reader.part_read()));
            }
            let entity = Entity(restorer.next);
            restorer.next += 1;
            if self.block_reader(reader, restorer).block(&mut words, Some(entity))? {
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
        self.state.clients[ClientId::LOCAL].parms = summary.entrance.parms;
        self.area.reset(self.world.submodels[0].bounds);
        self.vm.forget_entities();
        bytemuck::fill_zeroes(self.slots);
        bytemuck::fill_zeroes(self.cached_contents);
        for _ in 0..summary.demand.entities {
            self.vm.add_entity();
        }
    }

    fn block_reader<'s>(
        &'s mut self,
        reader: &'s mut Reader,
        restorer: &'s mut Restorer,
    ) -> BlockReader<'s, 'a> {
        let Self { vm, state, console, assets, .. } = self;
        let text = Reading(reader, assets.platform);
        BlockReader { text, restorer, vm, precache: &mut state.precache, console }
    }
}
