//! Bad files and bad mods, each played by the whole engine.

mod code;
mod hangs;
mod limits;
mod overflows;
mod sources;
mod targets;
mod untrusted;

use temblor_fuzz::samples::{self, Level, STARTS, Version};
use temblor_fuzz::{Played, Trial};
use temblor_protocol::ServerMessage;

const PLAY: &str = "--game strike --frames 4 +cook_limit 0 +bots 0";

fn room() -> Level {
    Level::room(Version::Quake, STARTS)
}

/// Plays a demo of the room that has some more messages.
fn show(trial: Trial, more: &[ServerMessage<'_>]) -> Played {
    let trial = trial.with("strike/a.dem", samples::blocks(&samples::messages(more)));
    trial.play(&format!("{PLAY} +playdemo a"))
}

/// The same with another file.
fn show_with(name: &str, file: Vec<u8>) -> Played {
    show(Trial::new().with(&format!("strike/{name}"), file), &[])
}

/// Runs a config in the Proving Yard.
fn obey(text: &str) -> Played {
    Trial::new().with("strike/a.cfg", text).play(&format!("{PLAY} +map start +exec a.cfg"))
}

#[track_caller]
fn assert_fails(played: &Played, words: &str) {
    let failure = played.failure.as_deref().unwrap_or("Nothing failed.");
    assert!(failure.contains(words), "{failure} lacks: {words}");
}

#[track_caller]
fn assert_warns(played: &Played, words: &str) {
    assert_eq!(played.failure, None);
    assert!(played.text().contains(words), "{} lacks: {words}", played.text());
}
