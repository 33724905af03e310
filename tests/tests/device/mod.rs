//! The EBOOT on the device model, and that model held to PPSSPP and to results from hardware.
//!
//! Where a test guards against one of a device's rules, it also takes the guard away if it can, and
//! sees that the model then catches the fault.

mod drills;
mod faults;
mod hardware;
mod loads;
mod memory;
mod music;
mod power;
mod ppsspp;
mod stick;
mod tapes;

use temblor_tests::{Device, TestDir, Tolerance};

use crate::games::{GAMES, Game, QUAKE, STRIKE, TOWER, test_dir};

/// Half a second of 440 Hz on the left and 660 Hz on the right, which reach 10,000.
const TONES: &[u8] = include_bytes!("../../../core/sound/tests/tones/stereo.mp3");

/// What [`Game::announced`] prints once the level has begun.
const BEGUN: &str = "It has begun";

impl Game {
    /// Its arguments, and then a command that prints [`BEGUN`].
    fn announced(self) -> String {
        format!("{} +wait +echo {BEGUN}", self.arguments())
    }

    /// A test's folder in which a player's start of the EBOOT begins this game.
    fn attended(self) -> TestDir {
        let test_dir = test_dir();
        test_dir.write("temblor.cmdline", self.announced());
        test_dir
    }
}

fn waits(ticks: usize) -> String {
    "+wait ".repeat(ticks)
}

/// Where the sound falls silent for a millisecond or more and then comes back, in seconds from its
/// start. Music is never that quiet.
fn gaps(sound: &[[i16; 2]]) -> Vec<f64> {
    let stretches: Vec<_> = sound.chunk_by(|a, b| (*a == [0; 2]) == (*b == [0; 2])).collect();
    let (mut start, mut gaps) = (0, Vec::new());
    for (index, stretch) in stretches.iter().enumerate() {
        let is_inner = index > 0 && index + 1 < stretches.len();
        gaps.extend((is_inner && stretch[0] == [0; 2] && stretch.len() > 44).then_some(start));
        start += stretch.len() as u32;
    }
    gaps.into_iter().map(|start| f64::from(start) / 44_100.0).collect()
}

#[test]
fn a_players_first_start_shows_the_launcher_and_leads_to_a_match() {
    let Some(device) = Device::find() else { return };
    let press = |device: Device, at| device.at(at, "cross=1").at(at + 5, "cross=0");
    let device = [100, 160, 180, 200].into_iter().fold(device.drawing().at(90, "shot"), press);
    let test_dir = TestDir::new();
    let outcome = device.after("Kasbah", 60, "quit").boot(&test_dir);
    let launcher = TestDir::new().sit("", |seat| seat.screen());
    outcome.shots[0].assert_is_near(&launcher, Tolerance::GE_MODEL, "device-launcher");
    assert_eq!((outcome.status, test_dir.read_text("temblor.log")), (Some(0), None));
}
