//! The targets. Each makes its input into files, and plays a game that uses them.

mod code;
mod cooked;
mod files;
mod kept;
mod packets;
mod text;
mod tools;

use temblor_base::Random;
use temblor_testkit::{damage, damage_text};

use crate::Played;

/// A way to play some bytes.
pub struct Target {
    /// That of its program.
    pub name: &'static str,
    /// Inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Changes an input in the ways that are most likely to matter.
    pub damage: fn(&mut Vec<u8>, &mut Random),
    /// Plays an input, and panics if the engine does wrong.
    pub run: fn(&[u8]) -> Played,
}

macro_rules! targets {
    ($($name:literal: $seeds:path, $damage:path, $run:path;)*) => {
        &[$(Target { name: $name, seeds: $seeds, damage: $damage, run: $run }),*]
    };
}

/// All of them.
pub const TARGETS: &[Target] = targets! {
    "art": files::art_seeds, damage, files::art;
    "level": files::level_seeds, damage, files::level;
    "entities": text::entity_seeds, damage_text, text::entities;
    "model": files::model_seeds, damage, files::model;
    "sound": files::sound_seeds, damage, files::sound;
    "progs": code::progs_seeds, damage, code::progs;
    "quakec": code::quakec_seeds, code::add_orders, code::quakec;
    "demo": code::demo_seeds, code::damage_demo, code::demo;
    "save": kept::save_seeds, damage_text, kept::save;
    "tower": kept::edit_seeds, kept::add_edit, kept::tower;
    "text": text::text_seeds, text::damage_script, text::text;
    "cooked": cooked::seeds, kept::add_edit, cooked::run;
    "tools": tools::seeds, damage, tools::run;
    "packets": packets::seeds, packets::damage, packets::run;
};

/// Plays two frames with the span renderer and two with the GE, after some commands. Most inputs get a
/// small span frame, which is quicker.
fn on_both_renderers(input: &[u8], game: &str, commands: &str) -> String {
    let sum = input.iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte));
    let size = if sum % 16 == 0 { "" } else { "--width 96" };
    format!(
        "--game {game} --frames 5 --renderer span {size} +cook_limit 0 {commands} +wait +wait +r_span 0"
    )
}

/// An input without its last byte, and which of some choices that byte makes.
fn choose<'a, T: Copy>(input: &'a [u8], choices: &[T]) -> (&'a [u8], T) {
    let (&choice, rest) = input.split_last().unwrap_or((&0, &[]));
    (rest, choices[usize::from(choice) % choices.len()])
}

/// The input from which [`choose`] gets some bytes and a choice.
fn chosen(bytes: impl AsRef<[u8]>, choice: u8) -> Vec<u8> {
    [bytes.as_ref(), &[choice]].concat()
}
