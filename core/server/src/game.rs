//! A level during one of the server's calls, and the way into its QuakeC.

use core::fmt;

use temblor_base::{Name, Random, View};
use temblor_console::Console;
use temblor_level::Level;
use temblor_level::collision::Area;

use temblor_protocol::{Edition, MAX_PLAYERS, Scale};
use temblor_quakec::{Entity, Fault, FunctionName, FunctionRef, StringRef, Vm};
use temblor_resources::Assets;
use temblor_shared::{ConsoleBuiltins, SharedVar};

use crate::builtins::{self, Prompt, SightClient, Tallies};
use crate::clock::Clock;
use crate::entities::Slot;
use crate::error::{Outcome, Problem, ServerError};
use crate::extras::{ExtensionFields, optional_number};
use crate::level::{Precache, StaticEntity};
use crate::nav::Nav;

use crate::players::rewind::History;
use crate::players::{Connections, LOCAL_PLAYER};
use crate::send::{BlendFields, Mail, Stats};

/// A built-in that fires a trigger calls the game again, on the machine's own stack. It may not do
/// so from under this many functions, which is all the nesting that the original allows.
const MAX_REENTRY_DEPTH: usize = 32;

/// What the server remembers outside the block.
pub(crate) struct State {
    /// The level, without folder or extension.
    pub(crate) name: Name,
    /// The skill on which it spawned.
    pub(crate) skill: u8,
    pub(crate) clock: Clock,
    pub(crate) random: Random,
    pub(crate) clients: Connections,

    pub(crate) precache: Precache,
    pub(crate) sight_client: SightClient,
    /// The `serverflags` with which the level began.
    pub(crate) flags: f32,
    /// Whether spawn functions are still running, which alone may precache.
    pub(crate) spawning: bool,
    /// Whether the level comes from a save, so that the player has a body already.
    pub(crate) is_restored: bool,
    /// Whether the player is at the level's tally, as far as a save has needed to know.
    pub(crate) is_over: bool,
    pub(crate) paused: bool,
    /// Whether the game has asked for the next level.
    pub(crate) leaving: bool,
    /// That level, until the engine has heard of it.
    pub(crate) next_level: Option<Name>,
    pub(crate) overflows: u32,
    /// How many ticks there have been, frozen or not, since the server was made.
    pub(crate) ticks: u32,
    /// For each slot, the string of the last guest's name in this level.
    pub(crate) guests_names: [StringRef; MAX_PLAYERS],
    /// No entity below this number is free.
    pub(crate) first_free: usize,
    /// Whether the level has had a ladder or a pool that is an entity.
    pub(crate) has_volumes: bool,
    /// Whether the game has run out of entities, so that a save of it must ask for more.
    pub(crate) is_crowded: bool,
    pub(crate) tallies: Tallies,
    pub(crate) console_builtins: ConsoleBuiltins,
}

impl State {
    pub(crate) const fn new() -> Self {
        Self {
            name: Name::EMPTY,
            skill: 0,
            clock: Clock::new(),
            random: Random::new(0),
            clients: Connections::new(),

            precache: Precache::new(),
            sight_client: SightClient::new(),
            flags: 0.0,
            spawning: false,
            is_restored: false,
            is_over: false,
            paused: false,
            leaving: false,
            next_level: None,
            overflows: 0,
            ticks: 0,
            guests_names: [StringRef::NULL; MAX_PLAYERS],
            first_free: 0,
            has_volumes: false,
            is_crowded: false,
            tallies: Tallies::new(),
            console_builtins: ConsoleBuiltins::NEW,
        }
    }
}

/// The offsets of the fields that only some games have, and what else differs between games.
#[derive(Clone, Copy)]
pub(crate) struct OptionalFields {
    pub(crate) progs_digest: u32,
    pub(crate) gravity: Option<u16>,
    pub(crate) items2: Option<u16>,
    pub(crate) blend: BlendFields,
    pub(crate) scale: Option<u16>,
    /// The bits of `effects` that mean something to a client. Mods have their own uses for the rest.
    pub(crate) effects: u8,
}

impl OptionalFields {
    #[inline]
    pub(crate) fn scale_of(&self, vm: &Vm<'_>, entity: Entity) -> Scale {
        optional_number(vm, entity, self.scale).map_or(Scale::ONE, Scale::of_field)
    }
}

/// All that a level's QuakeC can reach, borrowed for one of the server's calls.
pub(crate) struct Game<'a> {
    pub(crate) vm: Vm<'a>,
    pub(crate) optional: OptionalFields,
    pub(crate) extras: &'a ExtensionFields,
    pub(crate) nav: Nav<'a>,
    pub(crate) mail: Mail<'a>,
    /// For each slot of a player.
    pub(crate) stats: &'a mut [Stats],
    pub(crate) prompts: &'a mut [Prompt],
    /// There is one only if the level is shared and the game has soldiers.
    pub(crate) history: &'a mut [History],
    pub(crate) world: Level<'a>,
    /// The other models' tables, if the entities' have moved past them.
    pub(crate) passed: View<'a>,
    pub(crate) area: Area<'a>,
    pub(crate) slots: &'a mut [Slot],

    /// How many times the game's code has been called, which may have changed anything.
    pub(crate) calls: u32,

    pub(crate) static_entities: &'a mut [StaticEntity],
    pub(crate) state: &'a mut State,
    pub(crate) console: &'a mut Console,
    /// Has the block above the level's own tables, where further models go.
    pub(crate) assets: Assets<'a>,
}

impl Game<'_> {
    /// Runs one of the game's functions to its end (`PR_ExecuteProgram`).
    pub(crate) fn run(&mut self, function: FunctionRef) -> Outcome {
        self.calls = self.calls.wrapping_add(1);
        let call = self.vm.call(function).map_err(|fault| self.fault(fault))?;
        if call.depth() >= MAX_REENTRY_DEPTH {
            return Err(self.fault(Fault::StackOverflow));
        }
        while let Some(builtin) = self.vm.resume(call).map_err(|fault| self.fault(fault))? {
            builtins::call(self, builtin)?;
        }
        Ok(())
    }

    /// Takes away what has caused an error, as far as that can be told, so that a save plays on.
    #[cold]
    pub(crate) fn remove_cause(&mut self, error: &ServerError) {
        let culprit = self.this();
        match error {
            ServerError::Code(_, Problem::TooManyEntities(_)) => self.state.is_crowded = true,
            // Loading leaves out the strings that are no longer used.
            ServerError::Code(_, Problem::Fault(Fault::TooMuchText)) => {}
            _ if culprit.index() > self.state.clients.slots() => self.vm[culprit].nextthink = 0.0,
            _ => {}
        }
        let player = &mut self.vm[LOCAL_PLAYER];
        (player.impulse, player.button0, player.button2) = (0.0, 0.0, 0.0);
    }

    /// Runs a function at the present time, about an entity.
    pub(crate) fn run_as(&mut self, this: Entity, function: FunctionRef) -> Outcome {
        let globals = self.vm.globals_mut();
        (globals.this, globals.time) = (this.into(), self.state.clock.now);
        self.run(function)
    }

    /// Gives the game a string that lasts as long as the level.
    pub(crate) fn new_string(&mut self, text: &[u8]) -> Outcome<StringRef> {
        self.vm.new_string(text.iter().copied()).map_err(|fault| self.fault(fault))
    }

    /// QuakeC's `self`.
    #[inline]
    pub(crate) fn this(&self) -> Entity {
        self.vm.resolve(self.vm.globals().this)
    }

    #[inline]
    pub(crate) fn setting(&self, var: impl Into<temblor_console::VarId>) -> f32 {
        self.console.vars.number(var)
    }

    #[inline]
    pub(crate) fn edition(&self) -> Edition {
        Edition::numbered(self.setting(SharedVar::MissionPack))
    }

    /// Prints a line if `developer` is on.
    pub(crate) fn tell_developer(&mut self, text: fmt::Arguments<'_>) {
        if self.console.vars.is_on(SharedVar::Developer) {
            writeln!(self.console, "{text}");
        }
    }

    /// Counts something that a full table dropped, and says so the first time.
    #[cold]
    pub(crate) fn overflow(&mut self, what: &str) {
        if self.state.overflows == 0 {
            writeln!(self.console, "The game has too many {what}: some were dropped.");
        }
        self.state.overflows = self.state.overflows.saturating_add(1);
    }

    /// The error for a problem in the running function, whose callers go to the console.
    #[cold]
    pub(crate) fn code_error(&mut self, problem: Problem) -> ServerError {
        write!(self.console, "{}", self.vm.stack_trace());
        // With nothing running, the engine was calling a field of `self`, such as `think`.
        let class = || self.vm.string(self.vm[self.this()].classname);
        let name = self.vm.current_function().unwrap_or_else(class);
        let name = if name.is_empty() { b"an entity" } else { name };
        ServerError::Code(FunctionName::new(name), problem)
    }

    #[cold]
    pub(crate) fn fault(&mut self, fault: Fault) -> ServerError {
        self.code_error(Problem::Fault(fault))
    }
}
