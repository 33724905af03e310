//! A change of game.

use temblor_base::Name;

/// What a game is started for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Whatever its configs and the command line begin.
    Play,
    /// Its main menu, or the launcher's.
    Menu,
    /// To load this save. The menu is open until that has begun.
    Load(Name),
    /// The page from which a game is hosted.
    Host,
    /// To join this host's game.
    Join(Name),
    /// To run the benchmark.
    Benchmark,
}

/// The game to start in place of the one that is running.
#[derive(Clone, Copy)]
pub struct Switch {
    /// Its folder. `None` is the launcher by itself, in the default built-in game's art.
    pub game: Option<Name>,
    /// The mission pack that it is laid over.
    pub pack: Option<Name>,
    /// What it is started for.
    pub goal: Goal,
}

impl Switch {
    /// To the list of games.
    pub const LAUNCHER: Self = Self { game: None, pack: None, goal: Goal::Menu };

    /// To a game with no mission pack.
    pub fn to(game: Name, goal: Goal) -> Self {
        Self { game: Some(game), pack: None, goal }
    }
}
