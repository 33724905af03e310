//! A target's run under libFuzzer.

use std::fs;
use std::panic;
use std::path::PathBuf;
use std::sync::Mutex;

use temblor_base::Random;

use crate::{TARGETS, Target};

/// Names the folder for a target's corpus and findings. Without it, a panic ends the program.
const FOLDER: &str = "TEMBLOR_FUZZ_FOLDER";

/// Where the last panic was, and what it said.
static LAST_PANIC: Mutex<[String; 2]> = Mutex::new([String::new(), String::new()]);

/// One target, and where its findings go.
pub struct Campaign {
    target: &'static Target,
    findings: Option<PathBuf>,
}

impl Campaign {
    /// Adds a target's seeds to its corpus.
    pub fn start(name: &str) -> Self {
        let target = TARGETS.iter().find(|target| target.name == name).expect("it is a target");
        // This also makes the game, which must not count as the first input's time.
        let seeds = (target.seeds)();
        (target.run)(&seeds[0]);
        let findings = std::env::var_os(FOLDER).map(PathBuf::from).map(|folder| {
            for (number, seed) in seeds.iter().enumerate() {
                fs::write(folder.join(format!("corpus/seed-{number}")), seed).expect("it is there");
            }
            panic::set_hook(Box::new(|panic| {
                let place = panic.location().map(ToString::to_string).unwrap_or_default();
                *LAST_PANIC.lock().unwrap() =
                    [place.replace(['/', '\\', ':'], "-"), panic.to_string()];
            }));
            folder.join("findings")
        });
        Self { target, findings }
    }

    /// Tries an input. The first that panics at each place is kept, and the search goes on.
    pub fn run(&self, bytes: &[u8]) {
        let Some(findings) = &self.findings else { return drop((self.target.run)(bytes)) };
        if panic::catch_unwind(|| (self.target.run)(bytes)).is_err() {
            let [place, message] = &*LAST_PANIC.lock().unwrap();
            if !findings.join(place).exists() {
                eprintln!("{message}");
                fs::write(findings.join(place), bytes).expect("the finding can be kept");
            }
        }
    }

    /// Damages the first `len` bytes of `room` in the target's own way and gives their new length,
    /// unless it is libFuzzer's turn.
    pub fn mutate(&self, room: &mut [u8], len: usize, seed: u32) -> Option<usize> {
        let (mut random, mut input) = (Random::new(seed), room[..len].to_vec());
        (random.below(3) > 0).then(|| {
            (self.target.damage)(&mut input, &mut random);
            input.truncate(room.len());
            room[..input.len()].copy_from_slice(&input);
            input.len()
        })
    }
}
