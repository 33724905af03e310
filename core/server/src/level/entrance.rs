//! How a player comes into a level, for beginning it again when there is nothing else to go back to.

use temblor_base::Name;
use temblor_console::Variables;
use temblor_shared::SharedVar;

use crate::Var;
use crate::game::State;
use crate::players::ClientId;

/// A level, what the player brings there, and all else that decides what spawns in it.
#[derive(Clone, Copy)]
pub(crate) struct Entrance {
    pub(crate) level: Name,
    pub(crate) parms: [f32; 16],
    pub(crate) serverflags: f32,
    pub(crate) skill: f32,
    pub(crate) deathmatch: f32,
    pub(crate) coop: f32,
}

impl Entrance {
    /// That of the level which is running.
    pub(crate) fn of(state: &State, vars: &Variables) -> Self {
        Self {
            level: state.name,
            parms: state.clients[ClientId::LOCAL].parms,
            serverflags: state.flags,
            skill: vars.number(SharedVar::Skill),
            deathmatch: vars.number(Var::Deathmatch),
            coop: vars.number(Var::Coop),
        }
    }

    pub(crate) fn set_variables(&self, vars: &mut Variables) {
        vars.set_number(SharedVar::Skill, self.skill);
        vars.set_number(Var::Deathmatch, self.deathmatch);
        vars.set_number(Var::Coop, self.coop);
    }
}
