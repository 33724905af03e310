//! The promises of `docs/reliability.md`, in all three games.
//!
//! With `TEMBLOR_THOROUGH` set, each test is as long as its promise: an hour of play, 200 changes of
//! level, a fault at every operation. Without it they take a sample.

mod input;
mod memory;
mod ordinary;
mod power;
mod soak;
mod storage;

use temblor_tests::{Seat, Stage, stage_with_id1};

/// A game, and a level of it that needs no outside data.
#[derive(Clone, Copy, Debug)]
struct Game {
    folder: &'static str,
    /// The command that begins that level.
    begin: &'static str,
}

/// Its `id1` is the Proving Yard, which is made as Quake is.
const QUAKE: Game = Game { folder: "id1", begin: "map start" };
const STRIKE: Game = Game { folder: "strike", begin: "map kasbah" };
const TOWER: Game = Game { folder: "tower", begin: "tower_new 7" };
const GAMES: [Game; 3] = [QUAKE, STRIKE, TOWER];

impl Game {
    fn arguments(self) -> String {
        format!("--game {} +{}", self.folder, self.begin)
    }

    fn file(self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }
}

fn stage() -> Stage {
    stage_with_id1(|_| true)
}

/// How much to do.
fn either<T>(quick: T, thorough: T) -> T {
    if temblor_testkit::is_thorough() { thorough } else { quick }
}

/// Every number below `count`, or else about `sample` of them.
fn each_of(count: u32, sample: u32) -> impl Iterator<Item = u32> {
    (0..count).step_by(either(count.div_ceil(sample).max(1) as usize, 1))
}

/// Starts the engine for a player who draws no frames, and lets it load.
fn sit_blind<T: Send>(
    stage: &Stage,
    arguments: &str,
    player: impl FnOnce(&mut Seat<'_>) -> T + Send,
) -> T {
    stage.sit_down(arguments, |seat| {
        seat.is_looking = false;
        seat.wait(6);
        player(seat)
    })
}

/// Draws the next frames, of which the second shows nothing of those that were not drawn.
fn look(seat: &mut Seat<'_>) -> Vec<[u8; 3]> {
    seat.is_looking = true;
    seat.wait(2);
    seat.is_looking = false;
    seat.screen().pixels
}

/// Whether a game is in progress, which is when it can be saved.
fn is_playing(seat: &mut Seat<'_>) -> bool {
    seat.ask("save proof").contains("Saved the game")
}
