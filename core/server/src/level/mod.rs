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
pub(crate) use precache::{Decoration, Precache, submodel_name};
pub use tables::MAX_ENTITIES;
pub(crate) use tables::{Room, SPARE_ENTITIES, Tables};

use crate::Var;
use crate::builtins::Lookout;
use crate::clock::{Clock, USUAL_TICK};
use crate::entities::{movetype, solid};
use crate::error::Outcome;
use crate::game::Game;
use crate::net::PLAYER_SLOTS;
use crate::save::{Restorer, Summary};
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
pub(crate) enum Stage {
    Spawning(Spawner),
    /// The models from this number on may not have been read.
    ReadingModels(usize),
    Settling,
    Charting,
    Restoring(Restorer),
}

impl Stage {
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
    pub(crate) fn found_level(&mut self, world: ModelId) -> Outcome<Stage> {
        let state = &mut *self.state;
        (state.clock, state.lookout) = (Clock::new(), Lookout::new());
        (state.spawning, state.paused, state.leaving) = (true, false, false);
        (state.first_free, state.has_volumes, state.is_crowded) = (0, false, false);
        state.mail.clear();
        state.precache.clear();
        self.vm.reset();
        for _ in 0..PLAYER_SLOTS {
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
        Ok(Stage::Spawning(Spawner::new(skill, deathmatch != 0.0)))
    }

    pub(crate) fn load_step(
        &mut self,
        stage: &mut Stage,
        save: Option<&Summary>,
    ) -> Outcome<Progress> {
        let between = |from: f32, to: f32, part: f32| Progress::Partial(from + (to - from) * part);
        match stage {
            Stage::Spawning(spawner) => {
                let part = self.spawn_some(spawner)?;
                if part.is_none() {
                    self.state.spawning = false;
                    self.vm.lock_world();
                    save.map_or(Ok(()), |save| self.match_models(save))?;
                    *stage = Stage::ReadingModels(1);
                }
                Ok(between(Stage::START, Stage::MODELS_START, part.unwrap_or(1.0)))
            }
            Stage::ReadingModels(next) => {
                let part = self.read_next_model(next)?;
                if part.is_none() {
                    *stage = Stage::Settling;
                }
                Ok(between(Stage::MODELS_START, Stage::SETTLING_START, part.unwrap_or(1.0)))
            }
            Stage::Settling => {
                for _ in 0..2 {
                    self.state.clock.begin_tick(USUAL_TICK);
                    self.advance()?;
                }
                self.begin_charting();
                *stage = Stage::Charting;
                self.load_step(stage, save)
            }
            Stage::Charting => {
                if self.chart_some()? {
                    return Ok(Progress::Partial(Stage::SETTLING_START));
                }
                self.number_models();
                let Some(&summary) = save else { return self.complete_level() };
                *stage = Stage::Restoring(Restorer::new(summary));
                Ok(Progress::Partial(Stage::SETTLING_START))
            }
            Stage::Restoring(restorer) => match self.restore_some(restorer)? {
                Some(part) => Ok(between(Stage::SETTLING_START, 1.0, part)),
                None => self.complete_level(),
            },
        }
    }

    fn complete_level(&mut self) -> Outcome<Progress> {
        self.take_baselines();
        self.admit_players().map(|()| Progress::Complete)
    }

    /// Gives the game a string that lasts as long as the level.
    pub(crate) fn new_string(&mut self, text: &[u8]) -> Outcome<StringRef> {
        self.vm.new_string(text.iter().copied()).map_err(|fault| self.fault(fault))
    }
}
