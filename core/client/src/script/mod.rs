//! A game's own HUD: `csprogs.dat`, in the "simple CSQC" of QuakeSpasm-Spiked and Ironwail.
//!
//! It reads the values that the server offers, and draws. Nothing in it is part of the simulation.

mod builtins;
mod drawing;
mod menu;
mod pictures;
mod stats;

use temblor_base::{Key, Name, Random, Span, Vec3};
use temblor_console::Command;
use temblor_formats::progs::{Definition, Layout, ProgsError, Type};
use temblor_quakec::{Fault, FunctionName, FunctionRef, Machine, Vm, bind_builtins};
use temblor_render::Canvas;
use temblor_shared::{ConsoleBuiltins, SharedVar};
use temblor_storage::Cause;

use crate::Var;
use crate::status::Status;
use crate::{ClientError, Host, ScriptFault};
use drawing::Pen;
use pictures::Pictures;
pub(crate) use stats::Stats;

pub(crate) const FILE: &[u8] = b"csprogs.dat";
/// The room for strings that it keeps.
const TEXT_BYTES: usize = 32 * 1024;
/// The most globals that the engine keeps up to date: its own, and those called `autocvar_NAME`.
const MAX_WATCHED: usize = 96;
/// The most console commands that it can add.
const MAX_COMMANDS: usize = 16;
const AUTOMATIC: &[u8] = b"autocvar_";

/// The functions that the engine calls.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Init,
    DrawHud,
    DrawScores,
    ConsoleCommand,
}

const ENTRIES: [&[u8]; 4] =
    [b"CSQC_Init", b"CSQC_DrawHud", b"CSQC_DrawScores", b"CSQC_ConsoleCommand"];
const GLOBALS: [&[u8]; 8] = [
    b"time",
    b"cltime",
    b"maxclients",
    b"deathmatch",
    b"intermission",
    b"intermission_time",
    b"player_localnum",
    b"player_localentnum",
];

/// What built-ins remember from call to call.
struct Memory {
    pictures: Pictures,
    commands: heapless::Vec<Name, MAX_COMMANDS>,
    random: Random,
    console_builtins: ConsoleBuiltins,
    /// Where `v_forward`, `v_right` and `v_up` are.
    axes: [Option<u16>; 3],
    /// The keys that confirm, cancel and erase in a menu.
    menu_keys: [Key; 3],
}

pub(crate) struct Script {
    machine: Machine,
    /// Where the machine is in the level's arena.
    stretch: Span<u8>,
    entries: [FunctionRef; ENTRIES.len()],
    /// Each with its place in [`GLOBALS`], unless it follows a variable.
    watched: heapless::Vec<(Definition, Option<u8>), MAX_WATCHED>,
    memory: Memory,
}

/// What a script can see of the client.
#[derive(Clone, Copy)]
pub(crate) struct HudInputs<'a> {
    pub(crate) status: &'a Status,
    pub(crate) stats: &'a Stats,
    pub(crate) time: f32,
    /// Whether the player has used the pad since the keyboard.
    pub(crate) on_pad: bool,
    /// Whose rights its commands have.
    pub(crate) source: temblor_console::Source,
}

/// One call into a script.
struct Run<'r, 'h, 'a> {
    vm: Vm<'r>,
    memory: &'r mut Memory,
    inputs: HudInputs<'r>,
    host: Host<'h, 'a>,
    pen: Option<Pen<'r>>,
}

impl Script {
    /// Reads the game's script into the level's arena, if it has one, and starts it.
    pub(crate) fn load(
        slot: &mut Option<Self>,
        inputs: HudInputs<'_>,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ClientError> {
        if host.console.vars.is_on(Var::ClNoCsqc) {
            return Ok(());
        }
        let assets = &mut *host.assets;
        let start = assets.library.memory.top();
        let file = match assets.load_file(FILE) {
            Err(error) if error.is_missing() => return Ok(()),
            file => file?,
        };
        let layout = match Layout::check_hud(assets.region.get(file)) {
            Err(error @ (ProgsError::Version(_) | ProgsError::UnknownInstruction(_))) => {
                writeln!(host.console, "{} It is not run.", ClientError::Script(error));
                return Ok(());
            }
            checked => checked.map_err(ClientError::Script)?,
        };
        bind_builtins(assets.region.get_mut(file), layout);
        let progs = layout.view(assets.region.get(file));
        // One with no HUD is for an engine that lets it draw the world too.
        let name = ENTRIES[Entry::DrawHud as usize];
        if progs.function_named(name).is_none() && progs.global_named(name).is_none() {
            writeln!(host.console, "csprogs.dat has no CSQC_DrawHud, so it is not run.");
            return Ok(());
        }
        let watched = progs.global_definitions.iter().filter_map(|&global| {
            let name = progs.name(global.name);
            let own =
                GLOBALS.iter().position(|&known| known == name && global.kind() == Type::Float);
            (own.is_some() || name.starts_with(AUTOMATIC))
                .then_some((global, own.map(|it| it as u8)))
        });
        let watched = watched.take(MAX_WATCHED).collect();
        let axes = [&b"v_forward"[..], b"v_right", b"v_up"]
            .map(|name| Some(progs.global_named(name)?.offset));
        let machine =
            Machine::new(file, layout, 1, TEXT_BYTES, |len, _| assets.alloc(len, "the HUD"));
        let script = slot.insert(Self {
            machine: machine.map_err(|error| Cause::from(error).of(FILE))?,
            stretch: assets.library.memory.since(start),
            entries: [FunctionRef::NULL; ENTRIES.len()],
            watched,
            memory: Memory {
                pictures: Pictures::new(),
                commands: heapless::Vec::new(),
                random: Random::new(0),
                console_builtins: ConsoleBuiltins::NEW,
                axes,
                menu_keys: [Key::ENTER, Key::ESCAPE, Key::DELETE],
            },
        });
        script.start(inputs, host)?;
        if script.entries[Entry::DrawHud as usize..].iter().all(|&it| it == FunctionRef::NULL) {
            *slot = None;
            host.assets.library.memory.rewind(start);
        }
        Ok(())
    }

    fn start(&mut self, inputs: HudInputs<'_>, host: &mut Host<'_, '_>) -> Result<(), ClientError> {
        // A program may choose its functions as it starts, by setting the globals that hold them.
        let find = |vm: &Vm<'_>| {
            ENTRIES.map(|name| match vm.progs().global_named(name) {
                Some(global) => bytemuck::cast(vm.global(global.offset.into())),
                None => vm.function_named(name).unwrap_or(FunctionRef::NULL),
            })
        };
        self.entries = self.with_run(inputs, host, None, |run| {
            run.vm.reset();
            if let Some(global) = run.vm.progs().global_named(b"mapname") {
                let name = run
                    .vm
                    .keep_string(inputs.status.map.stem())
                    .map_err(|fault| run.fault(fault))?;
                run.vm.set_global(global.offset.into(), name);
            }
            Ok(find(&run.vm))
        })?;
        self.call(Entry::Init, inputs, host, None, |vm| {
            let name = vm.temporary_text(b"Temblor");
            vm.set_argument(0, 0f32);
            vm.set_argument(1, name);
            vm.set_argument(2, 1f32);
        })?;
        self.entries = self.with_run(inputs, host, None, |run| Ok(find(&run.vm)))?;
        Ok(())
    }

    pub(crate) fn has(&self, entry: Entry) -> bool {
        self.entries[entry as usize] != FunctionRef::NULL
    }

    /// Runs `CSQC_DrawHud` or `CSQC_DrawScores`.
    pub(crate) fn draw(
        &mut self,
        entry: Entry,
        canvas: &mut Canvas,
        wants_scores: bool,
        inputs: HudInputs<'_>,
        host: &mut Host<'_, '_>,
    ) -> Result<(), ClientError> {
        let pen = Pen::new(canvas, &host.console.vars);
        let size = pen.size();
        self.call(entry, inputs, host, Some(pen), |vm| {
            vm.set_argument(0, size);
            vm.set_argument(1, f32::from(wants_scores));
        })
    }

    /// Runs a console command if the script has added it, and says whether it had.
    pub(crate) fn obey(
        &mut self,
        command: &Command,
        inputs: HudInputs<'_>,
        host: &mut Host<'_, '_>,
    ) -> Result<bool, ClientError> {
        if !self.memory.commands.iter().any(|name| name.is(command.name())) {
            return Ok(false);
        }
        self.call(Entry::ConsoleCommand, inputs, host, None, |vm| {
            let line = vm.temporary_text(command.line());
            vm.set_argument(0, line);
        })?;
        Ok(true)
    }

    fn call<'r>(
        &mut self,
        entry: Entry,
        inputs: HudInputs<'r>,
        host: &mut Host<'_, '_>,
        pen: Option<Pen<'r>>,
        set_arguments: impl FnOnce(&mut Vm<'_>),
    ) -> Result<(), ClientError> {
        if !self.has(entry) {
            return Ok(());
        }
        let (function, watched) = (self.entries[entry as usize], self.watched.clone());
        self.with_run(inputs, host, pen, |run| {
            run.update_globals(&watched);
            set_arguments(&mut run.vm);
            let call = run.vm.call(function).map_err(|fault| run.fault(fault))?;
            while let Some(builtin) = run.vm.resume(call).map_err(|fault| run.fault(fault))? {
                run.builtin(builtin)?;
            }
            Ok(())
        })
    }

    fn with_run<T>(
        &mut self,
        inputs: HudInputs<'_>,
        host: &mut Host<'_, '_>,
        pen: Option<Pen<'_>>,
        work: impl FnOnce(&mut Run<'_, '_, '_>) -> Result<T, ClientError>,
    ) -> Result<T, ClientError> {
        let (mut lent, mut assets) = host.assets.lend(self.stretch.offset()..self.stretch.end());
        let host = Host { assets: &mut assets, console: host.console, mixer: host.mixer };
        work(&mut Run {
            vm: self.machine.open(&mut lent),
            memory: &mut self.memory,
            inputs,
            host,
            pen,
        })
    }
}

impl Run<'_, '_, '_> {
    fn update_globals(&mut self, watched: &[(Definition, Option<u8>)]) {
        let HudInputs { status, time, .. } = self.inputs;
        let own: [f32; GLOBALS.len()] = [
            time,
            time,
            status.players.len() as f32,
            status.deathmatch.into(),
            status.intermission.map_or(0.0, |intermission| f32::from(intermission as u8 + 1)),
            status.completed_at,
            f32::from(status.view_entity) - 1.0,
            status.view_entity.into(),
        ];
        for &(global, place) in watched {
            let name = || &self.vm.progs().name(global.name)[AUTOMATIC.len()..];
            let vars = &self.host.console.vars;
            match (place, global.kind()) {
                (Some(place), _) => {
                    self.vm.set_global(global.offset.into(), own[usize::from(place)])
                }
                (None, Type::Float) if let Some(value) = vars.number_named(name()) => {
                    self.vm.set_global(global.offset.into(), value);
                }
                _ => {}
            }
        }
    }

    fn vector(&self, index: usize) -> Vec3 {
        self.vm.argument(index)
    }

    fn number(&self, index: usize) -> f32 {
        self.vm.argument(index)
    }

    /// A number that the caller may leave out.
    fn number_or(&self, index: usize, usual: f32) -> f32 {
        if index < self.vm.argument_count() { self.number(index) } else { usual }
    }

    /// The error for a problem in the running function, whose callers go to a developer's console.
    #[cold]
    fn blame(&mut self, problem: ScriptFault) -> ClientError {
        if self.host.console.vars.is_on(SharedVar::Developer) {
            write!(self.host.console, "{}", self.vm.stack_trace());
        }
        ClientError::Code(
            FunctionName::new(self.vm.current_function().unwrap_or(b"its start")),
            problem,
        )
    }

    #[cold]
    fn fault(&mut self, fault: Fault) -> ClientError {
        self.blame(ScriptFault::Machine(fault))
    }
}
