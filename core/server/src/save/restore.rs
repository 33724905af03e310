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

    /// Restores some entities and says how much of the file is done, or `None` once all is.
    #[inline(never)] // The buffers take 24 KiB of stack.
    pub(crate) fn restore_some(&mut self, game: &mut Game<'_>) -> Outcome<Option<f32>> {
        let (path, place) = (self.summary.path, self.place);
        let reader =
            Reader::open(game.assets.platform, &path, place.unwrap_or(self.summary.styles));
        let mut reader = reader.map_err(|fault| fault.of(&path))?;
        let part = self.restore_from(game, &mut reader);
        reader.close(game.assets.platform);
        part.map_err(|fault| fault.of(&path))
    }

    fn restore_from(
        &mut self,
        game: &mut Game<'_>,
        reader: &mut Reader,
    ) -> Result<Option<f32>, SaveFault> {
        let (end, mut words) = (reader.place.offset + STEP_BYTES, [Word::new(), Word::new()]);
        if self.place.is_none() {
            empty_level(game, &self.summary);
            self.block_reader(game, reader).globals(&mut words)?;
        }
        while usize::from(self.next) < self.summary.least.entities {
            if reader.place.offset >= end {
                self.place = Some(reader.place);
                return Ok(Some(reader.part_read()));
            }
            let entity = Entity(self.next);
            self.next += 1;
            if self.block_reader(game, reader).block(&mut words, Some(entity))? {
                game.link(entity);
            } else if entity <= LOCAL_PLAYER {
                return Err(SaveFault::Expected(
                    reader.place.line,
                    "the world's or the player's fields",
                ));
            } else {
                game.vacate(entity);
            }
        }
        Ok(None)
    }

    fn block_reader<'s, 'a>(
        &'s mut self,
        game: &'s mut Game<'a>,
        reader: &'s mut Reader,
    ) -> BlockReader<'s, 'a> {
        let Game { vm, slots, state, console, assets, .. } = game;
        let text = Reading(reader, assets.platform);
        BlockReader { text, restorer: self, vm, slots, precache: &mut state.precache, console }
    }
}

/// What the player of a save would take to a next level. The game's code works that out from
/// their fields and the globals alone, in a level that has yet to spawn and must be created again.
#[inline(never)] // The buffers take 24 KiB of stack.
pub(crate) fn recover_parms(game: &mut Game<'_>, save: Summary) -> Outcome<[f32; 16]> {
    let reader = Reader::open(game.assets.platform, &save.path, save.styles);
    let mut reader = reader.map_err(|fault| fault.of(&save.path))?;
    let restorer = &mut Restorer { is_player_only: true, ..Restorer::new(save) };
    let (mut words, owners) = ([Word::new(), Word::new()], [Entity::WORLD, LOCAL_PLAYER]);
    let read = restorer.block_reader(game, &mut reader).globals(&mut words).and_then(|()| {
        owners.into_iter().try_for_each(|owner| {
            restorer.block_reader(game, &mut reader).block(&mut words, Some(owner)).map(drop)
        })
    });
    reader.close(game.assets.platform);
    read.map_err(|fault| fault.of(&save.path))?;
    let packed = game.run_as(LOCAL_PLAYER, game.vm.globals().set_change_parms);
    bytemuck::fill_zeroes(game.slots);
    Ok(packed.map_or(save.entrance.parms, |()| game.vm.globals().parms))
}

/// Makes as many blank entities as the save has, at its time.
fn empty_level(game: &mut Game<'_>, summary: &Summary) {
    game.state.clock = Clock::at(summary.time);
    game.state.clients[ClientId::LOCAL].parms = summary.entrance.parms;
    game.area.reset(game.world.submodels[0].bounds);
    game.vm.forget_entities();
    bytemuck::fill_zeroes(game.slots);

    for _ in 0..summary.least.entities {
        game.vm.add_entity();
    }
}
