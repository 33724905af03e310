//! Bringing a level up, a fixed amount of work at a time (`SV_SpawnServer`).

mod entity_tables;
mod entrance;
mod precache;
mod protocol;
mod spawn;
mod tables;

use temblor_base::Name;
use temblor_quakec::Entity;
use temblor_resources::ModelId;
use temblor_resources::{TEXTS_ARCHIVE, TEXTS_FILE};
use temblor_shared::SharedVar;

pub(crate) use entrance::Entrance;
pub(crate) use precache::{Precache, StaticEntity, match_model, precache_model, precache_sound};
pub use tables::MAX_ENTITIES;
pub(crate) use tables::{LeastLimits, OpenLevel, SPARE_ENTITIES, Tables};

use crate::Var;
use crate::builtins::SightClient;
use crate::clock::{Clock, USUAL_TICK};
use crate::entities::{movetype, solid};
use crate::error::Outcome;
use crate::game::Game;
use crate::save::{self, Restorer, Summary};
use crate::{nav, players};
use spawn::Spawner;

/// How far the loading of a level has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// This much of it is done, from 0 to 1.
    Partial(f32),
    /// The level is ready for its first tick.
    Complete,
}

/// What remains of loading once the tables exist.
#[expect(clippy::large_enum_variant, reason = "there is only one, and no heap")]
pub(crate) enum LoadPhase {
    Spawning(Spawner),
    /// The models from this number on may not have been read.
    ReadingModels(usize),
    Settling,
    BuildingGraph,
    Restoring(Restorer),
}

impl LoadPhase {
    /// How much of the loading is done by the time that the tables exist.
    pub(crate) const START: f32 = 0.3;
    const MODELS_START: f32 = 0.6;
    const SETTLING_START: f32 = 0.9;

    pub(crate) fn step(
        &mut self,
        level: &mut OpenLevel<'_>,
        save: Option<&Summary>,
    ) -> Outcome<Progress> {
        let game = &mut level.game;
        let between = |from: f32, to: f32, part: f32| Progress::Partial(from + (to - from) * part);
        match self {
            Self::Spawning(spawner) => {
                let part = spawner.spawn_some(game)?;
                if part.is_none() {
                    game.state.spawning = false;
                    game.vm.lock_world();
                    save.map_or(Ok(()), |save| save::match_models(game, save))?;
                    *self = Self::ReadingModels(1);
                }
                Ok(between(Self::START, Self::MODELS_START, part.unwrap_or(1.0)))
            }
            Self::ReadingModels(next) => {
                let part = game.state.precache.read_next_model(&mut game.assets, next)?;
                if part.is_none() {
                    *self = Self::Settling;
                }
                Ok(between(Self::MODELS_START, Self::SETTLING_START, part.unwrap_or(1.0)))
            }
            Self::Settling => {
                for _ in 0..2 {
                    game.state.clock.begin_tick(USUAL_TICK);
                    level.physics.advance(game)?;
                }
                nav::graph_builder(game).begin();
                *self = Self::BuildingGraph;
                self.step(level, save)
            }
            Self::BuildingGraph => {
                if nav::graph_builder(game).build_some() {
                    return Ok(Progress::Partial(Self::SETTLING_START));
                }
                nav::announce_graph(game)?;
                protocol::settle(game)?;
                let Some(&summary) = save else { return complete(level) };
                bytemuck::fill_zeroes(level.physics.contents);
                *self = Self::Restoring(Restorer::new(summary));
                Ok(Progress::Partial(Self::SETTLING_START))
            }
            Self::Restoring(restorer) => match restorer.restore_some(game)? {
                Some(part) => Ok(between(Self::SETTLING_START, 1.0, part)),
                None => complete(level),
            },
        }
    }
}

/// The file of a level.
pub(crate) fn file_of(level: &[u8]) -> Option<Name> {
    Name::join(&[b"maps/", level, b".bsp"])
}

/// Makes a level with nothing in it but the world and blank players.
pub(crate) fn create_world(game: &mut Game<'_>, world: ModelId) -> Outcome<LoadPhase> {
    let state = &mut *game.state;
    (state.clock, state.sight_client) = (Clock::new(), SightClient::new());
    (state.spawning, state.paused, state.leaving) = (true, false, false);
    (state.first_free, state.has_volumes, state.is_crowded) = (0, false, false);
    state.guests_names.fill(temblor_quakec::StringRef::NULL);
    state.precache.clear();
    game.mail.clear();
    protocol::begin(game);
    // Only a game that knows the 2021 release's effects can have its keys for texts.
    let has_keys = || game.vm.progs().strings.windows(4).any(|start| start == b"$qc_");
    if game.optional.effects == u8::MAX && game.assets.texts().is_empty() && has_keys() {
        writeln!(
            game.console,
            "{TEXTS_FILE} is missing, so texts show as keys. It is in {TEXTS_ARCHIVE}."
        );
    }
    game.vm.reset();
    for _ in 0..game.state.clients.slots() {
        game.vm.add_entity();
    }
    game.area.reset(game.world.submodels[0].bounds);

    let model = precache::list_world(game, world)?;
    let body = &mut game.vm[Entity::WORLD];
    (body.model, body.modelindex) = (model, 1.0);
    (body.solid, body.movetype) = (solid::BRUSH, movetype::PUSH);

    let vars = &mut game.console.vars;
    let skill = ((vars.number(SharedVar::Skill) + 0.5) as i32).clamp(0, 3);
    vars.set_number(SharedVar::Skill, skill as f32);
    game.state.skill = skill as u8;
    if vars.is_on(Var::Coop) {
        vars.set(Var::Deathmatch, b"0");
    }
    let (coop, deathmatch) = (vars.number(Var::Coop), vars.number(Var::Deathmatch));
    // A game that takes itself for one player's lets everyone cheat.
    let coop =
        if coop == 0.0 && deathmatch == 0.0 { game.state.clients.is_shared().into() } else { coop };
    let name = game.state.name;
    let mapname = game.new_string(name.as_bytes())?;
    let globals = game.vm.globals_mut();
    (globals.coop, globals.deathmatch, globals.mapname) = (coop, deathmatch, mapname);
    (globals.serverflags, globals.time) = (game.state.flags, game.state.clock.now);
    Ok(LoadPhase::Spawning(Spawner::new(skill, deathmatch != 0.0)))
}

fn complete(OpenLevel { game, sender, .. }: &mut OpenLevel<'_>) -> Outcome<Progress> {
    sender.take_baselines(game);
    // A game that comes near the table's end has it grow, which leaves sounds more.
    let room = tables::SPARE_ENTITY_BYTES
        .saturating_sub(4 * entity_tables::MARGIN * game.vm.progs().entity_words);
    let room = room.max(tables::SPARE_ENTITY_BYTES / 2);
    game.assets.library.memory.lend_spare(game.vm.unused_bytes(), room as u32);
    players::admit_local_player(game).map(|()| Progress::Complete)
}
