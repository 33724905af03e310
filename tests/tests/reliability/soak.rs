//! Long play under random input.

use temblor_base::Random;
use temblor_engine::{Event, Input, Key, Status};
use temblor_tests::{TestDir, shared_game};

use super::{GAMES, STRIKE, TOWER, either, look, sit_blind, test_dir};

const MINUTE: u32 = 60 * 60;

/// Presses the pad's buttons and tilts its stick at random.
pub(crate) struct Monkey {
    random: Random,
    /// With whether each is down.
    keys: Vec<(Key, bool)>,
    stick: [f32; 2],
}

impl Monkey {
    /// One that keeps off START and SELECT.
    pub(crate) fn new(seed: u32) -> Self {
        let keys = (Key::PAD_UP.0..Key::PAD_SELECT.0).map(|code| (Key(code), false)).collect();
        Self { random: Random::new(seed), keys, stick: [0.0; 2] }
    }

    pub(crate) fn act(&mut self, input: &mut Input) {
        for (key, is_down) in &mut self.keys {
            // Going forward most of the time gets it through a level.
            let is_forward = *key == Key::PAD_TRIANGLE;
            if self.random.below(if *is_down == is_forward { 90 } else { 12 }) == 0 {
                *is_down = !*is_down;
                input.events.extend([if *is_down { Event::Down(*key) } else { Event::Up(*key) }]);
            }
        }
        if self.random.below(20) == 0 {
            self.stick = [(); 2].map(|()| self.random.below(257) as f32 / 128.0 - 1.0);
        }
        input.stick = self.stick;
    }
}

/// Plays for an hour, or some minutes. Each starts with one of `commands`, and ends with a look.
fn soak(test_dir: &TestDir, arguments: &str, commands: &[&str]) {
    sit_blind(test_dir, arguments, |seat| {
        let mut monkey = Monkey::new(1);
        for command in commands.iter().cycle().take(either(3, 60)) {
            seat.ask(command);
            for _ in 0..MINUTE {
                monkey.act(&mut seat.input);
                seat.wait(1);
            }
            look(seat);
            assert!(seat.sound.iter().any(|&[left, _]| left != 0), "nothing is being played");
            seat.sound.clear();
            assert_eq!(test_dir.read_text("temblor.log"), None, "after {command}");
            assert!(!seat.log().contains("not enough memory"), "{}", seat.log());
            assert_eq!(seat.status, Status::Running);
        }
    });
}

#[test]
fn quake_survives_random_play() {
    let Some(test_dir) = shared_game() else { return };
    let levels = ["lq_e0m1", "lq_e1m7", "lq_e4m1", "dev", "lq_e1m8", "lq_e2m3", "lq_e0m6"];
    let minutes = levels.map(|level| {
        [format!("map {level}; god; impulse 9"), "save a; wake 16".into(), "load a; god".into()]
    });
    soak(&test_dir, "+skill 2", &Vec::from_iter(minutes.as_flattened().iter().map(String::as_str)));
}

#[test]
fn strike_survives_random_play() {
    let mut commands = vec!["echo"; 60];
    (commands[20], commands[40]) = ("map depot", "map outpost");
    soak(&test_dir(), &format!("+bots 9 {}", STRIKE.arguments()), &commands);
}

#[test]
fn tower_survives_random_play() {
    let commands = [
        "god",
        "tower_floor 3",
        "tower_shift",
        "echo",
        "tower_floor 9",
        "tower_floor 18",
        "god",
        "echo",
        "tower_new 9",
    ];
    soak(&test_dir(), &TOWER.arguments(), &commands);
}

#[test]
fn the_menus_and_the_console_survive_random_presses() {
    for (game, seed) in GAMES.into_iter().cycle().zip(0..either(3, 30)) {
        sit_blind(&test_dir(), &game.arguments(), |seat| {
            let mut monkey = Monkey::new(seed);
            monkey.keys.extend([(Key::PAD_START, false), (Key::PAD_SELECT, false)]);
            for _ in 0..2 * MINUTE {
                monkey.act(&mut seat.input);
                seat.wait(1);
            }
            assert!(seat.status != Status::Failed, "{}", seat.log());
        });
    }
}
