//! Bringing a level up, a fixed amount of work at a time (`SV_SpawnServer`).

mod entrance;
mod precache;
mod spawn;
mod tables;

use temblor_base::Name;
use temblor_quakec::{Entity, StringRef};
use temblor_resources::ModelId;
use temblor_shared::SharedVar;

pub(crate) use entrance::Entrance;
pub(crate) use precache::{Precache, StaticEntity, submodel_name};
pub use tables::MAX_ENTITIES;
pub(crate) use tables::{Demand, SPARE_ENTITIES, Tables};

use crate::Var;
use crate::builtins::SightClient;
use crate::clock::{Clock, USUAL_TICK};
use crate::entities::{movetype, solid};
use crate::error::Outcome;
use crate::game::Game;
use crate::save::{Restorer, Summary};
use crate::send::entity_state;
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
}

/// The file of a level.
pub(crate) fn file_of(level: &[u8]) -> Option<Name> {
    Name::join(&[b"maps/", level, b".bsp"])
}

impl Game<'_> {
    /// Makes a level with nothing in it but the world and blank players.
    pub(crate) fn create_world(&mut self, world: ModelId) -> Outcome<LoadPhase> {
        let state = &mut *self.state;
        (state.clock, state.sight_client) = (Clock::new(), SightClient::new());
        (state.spawning, state.paused, state.leaving) = (true, false, false);
        (state.first_free, state.has_volumes, state.is_crowded) = (0, false, false);
        self.mail.clear();
        state.precache.clear();
        self.vm.reset();
        for _ in 0..self.state.clients.slots() {
            self.vm.add_entity();
        }
        self.area.reset(self.world.submodels[0].bounds);

        let model = self.list_world(world)?;
        let body = &mut self.vm[Entity::WORLD];
        (body.model, body.modelindex) = (model, 1.0);
        (body.solid, body.movetype) = (solid::BRUSH, movetype::PUSH);

        let vars = &mut self.console.vars;
        let skill = ((vars.number(SharedVar::Skill) + 0.5) as i32).clamp(0, 3);
        vars.set_number(SharedVar::Skill, skill as f32);
        self.state.skill = skill as u8;
        if vars.is_on(Var::Coop) {
            vars.set(Var::Deathmatch, b"0");
        }
        let (coop, deathmatch) = (vars.number(Var::Coop), vars.number(Var::Deathmatch));
        let name = self.state.name;
        let mapname = self.new_string(name.as_bytes())?;
        let globals = self.vm.globals_mut();
        (globals.coop, globals.deathmatch, globals.mapname) = (coop, deathmatch, mapname);
        (globals.serverflags, globals.time) = (self.state.flags, self.state.clock.now);
        Ok(LoadPhase::Spawning(Spawner::new(skill, deathmatch != 0.0)))
    }

    pub(crate) fn load_step(
        &mut self,
        stage: &mut LoadPhase,
        save: Option<&Summary>,
    ) -> Outcome<Progress> {
        let between = |from: f32, to: f32, part: f32| Progress::Partial(from + (to - from) * part);
        match stage {
            LoadPhase::Spawning(spawner) => {
                let part = self.spawn_some(spawner)?;
                if part.is_none() {
                    self.state.spawning = false;
                    self.vm.lock_world();
                    save.map_or(Ok(()), |save| self.match_models(save))?;
                    *stage = LoadPhase::ReadingModels(1);
                }
                Ok(between(LoadPhase::START, LoadPhase::MODELS_START, part.unwrap_or(1.0)))
            }
            LoadPhase::ReadingModels(next) => {
                let part = self.read_next_model(next)?;
                if part.is_none() {
                    *stage = LoadPhase::Settling;
                }
                Ok(between(LoadPhase::MODELS_START, LoadPhase::SETTLING_START, part.unwrap_or(1.0)))
            }
            LoadPhase::Settling => {
                for _ in 0..2 {
                    self.state.clock.begin_tick(USUAL_TICK);
                    self.advance()?;
                }
                self.graph_builder().begin();
                *stage = LoadPhase::BuildingGraph;
                self.load_step(stage, save)
            }
            LoadPhase::BuildingGraph => {
                if self.graph_builder().build_some() {
                    return Ok(Progress::Partial(LoadPhase::SETTLING_START));
                }
                self.announce_graph()?;
                self.number_models();
                let Some(&summary) = save else { return self.complete_level() };
                *stage = LoadPhase::Restoring(Restorer::new(summary));
                Ok(Progress::Partial(LoadPhase::SETTLING_START))
            }
            LoadPhase::Restoring(restorer) => match self.restore_some(restorer)? {
                Some(part) => Ok(between(LoadPhase::SETTLING_START, 1.0, part)),
                None => self.complete_level(),
            },
        }
    }

    fn complete_level(&mut self) -> Outcome<Progress> {
        // A tick need only say how an entity differs from its baseline.
        for entity in (0..self.vm.entity_count().min(self.baselines.len()) as u16).map(Entity) {
            let body = &self.vm[entity];
            let model = self.state.precache.client_model(body.modelindex as usize);
            if self.exists(entity) && model != 0 {
                self.baselines[entity.index()] = entity_state(body, model);
            }
        }
        self.admit_local_player().map(|()| Progress::Complete)
    }

    /// Gives the game a string that lasts as long as the level.
    pub(crate) fn new_string(&mut self, text: &[u8]) -> Outcome<StringRef> {
        self.vm.new_string(text.iter().copied()).map_err(|fault| self.fault(fault))
    }
}
