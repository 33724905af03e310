//! The three games, for tests that hold in each.

use temblor_tests::{TestDir, stage_with_id1};

/// A game, and a level of it that needs no outside data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Game {
    pub(crate) folder: &'static str,
    /// The command that begins that level.
    pub(crate) begin: &'static str,
}

/// Its `id1` is the Proving Yard, which is made as Quake is.
pub(crate) const QUAKE: Game = Game { folder: "id1", begin: "map start" };
pub(crate) const STRIKE: Game = Game { folder: "strike", begin: "map kasbah" };
pub(crate) const TOWER: Game = Game { folder: "tower", begin: "tower_new 7" };
pub(crate) const GAMES: [Game; 3] = [QUAKE, STRIKE, TOWER];

impl Game {
    pub(crate) fn arguments(self) -> String {
        format!("--game {} +{}", self.folder, self.begin)
    }

    pub(crate) fn file(self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }
}

pub(crate) fn test_dir() -> TestDir {
    stage_with_id1(|_| true)
}
