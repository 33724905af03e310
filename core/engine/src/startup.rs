//! How far a game has got with starting.
//!
//! Its configs run first, with the player's stored choices over `default.cfg` and `config.cfg` and under
//! `autoexec.cfg`. The command line comes after those.

use temblor_console::Console;
use temblor_games::manifest::Extension;
use temblor_games::{Game, Goal};
use temblor_ui::keys;

/// What runs a game's configs if it has neither a `quake.rc` nor a manifest that says.
const USUAL_CONFIGS: &str = "exec default.cfg\nexec config.cfg\nexec autoexec.cfg";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    /// The first configs are running.
    Configs,
    /// The player's choices have been applied, and `autoexec.cfg` has begun.
    Autoexec,
    /// The command line is running, and whatever the configs do after it.
    CommandLine,
    /// From now on, a change to a setting may be the player's choice.
    Done,
}

/// What became of the last level or demo that was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LastRequest {
    /// There has been none since the game started.
    None,
    Begun,
    /// It ended in an error, which the player has yet to act on.
    Failed,
}

pub(crate) struct Startup {
    phase: Phase,
    goal: Goal,
    pub(crate) last_request: LastRequest,
}

impl Startup {
    pub(crate) const fn new(goal: Goal) -> Self {
        Self { phase: Phase::Configs, goal, last_request: LastRequest::None }
    }

    /// The commands that run a game's configs, and nothing else.
    pub(crate) fn configs(game: &Game) -> &[u8] {
        game.manifest.start().unwrap_or(USUAL_CONFIGS).as_bytes()
    }

    /// Whether the game's configs or the command line are still running.
    pub(crate) fn is_running(&self) -> bool {
        self.phase != Phase::Done
    }

    /// Whether they are running on the way to a save, a host or the benchmark, which what they start would displace.
    pub(crate) fn has_other_goal(&self) -> bool {
        self.is_running() && matches!(self.goal, Goal::Load(_) | Goal::Benchmark | Goal::Join(_))
    }

    /// Applies the player's choices before `autoexec.cfg`. Another config may run that early, and the
    /// game then runs it again.
    pub(crate) fn before_config(&mut self, name: &[u8], game: &Game, console: &mut Console) {
        if self.is_running() && name.eq_ignore_ascii_case(b"autoexec.cfg") {
            complete_bindings(game, console);
            if self.phase < Phase::CommandLine {
                console.apply_choices();
                self.phase = Phase::Autoexec;
            }
        }
    }

    /// Applies them in a game that has run no `autoexec.cfg`. Says whether it is the command line's turn,
    /// which it is once.
    pub(crate) fn before_command_line(&mut self, game: &Game, console: &mut Console) -> bool {
        if self.phase == Phase::Configs {
            complete_bindings(game, console);
            console.apply_choices();
        }
        let is_due = self.phase < Phase::CommandLine;
        self.phase = self.phase.max(Phase::CommandLine);
        is_due
    }

    /// Start-up is over once no command is left.
    pub(crate) fn after_commands(&mut self, console: &Console) {
        if !console.has_commands() {
            self.phase = Phase::Done;
        }
    }

    /// A press ends it too, since a config may loop for ever.
    pub(crate) fn after_press(&mut self) {
        if self.phase == Phase::CommandLine {
            self.phase = Phase::Done;
        }
    }

    /// Notes that the configs are to run again, for `resetcfg`.
    pub(crate) fn run_again(&mut self) {
        if !self.is_running() {
            (self.phase, self.goal) = (Phase::CommandLine, Goal::Play);
        }
    }
}

/// Binds what the game's configs cannot know of.
fn complete_bindings(game: &Game, console: &mut Console) {
    if game.manifest.has(Extension::WeaponWheel) {
        keys::bind_wheel(console);
    }
}
