//! The text has all that the game asks of it, and all of it fits the screen.

use std::string::String;
use std::{format, fs};

use super::*;
use crate::generate::{floor_of, kind_of};
use crate::play::LINE_LEN;
use crate::script::{Key, fill, wrap};
use crate::story::{CHAPTERS, Goal as Aim, Setting};

fn names() -> impl Iterator<Item = &'static str> {
    TEXT.lines().filter_map(|line| line.strip_prefix('[')?.strip_suffix(']'))
}

fn sources(folder: &std::path::Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| !path.ends_with("script.rs") && !path.ends_with("tests"));
    paths
        .map(|path| if path.is_dir() { sources(&path) } else { fs::read_to_string(path).unwrap() })
        .collect()
}

#[test]
fn every_key_in_the_code_has_one_entry() {
    let code = sources(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref());
    let keys =
        Vec::from_iter(code.split("key!(\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert!(keys.len() > 50);
    for key in keys.into_iter().filter(|key| !key.ends_with('.')) {
        assert!(names().any(|name| name == key), "{key}");
    }
    for name in names() {
        assert_eq!(
            names().filter(|other| Key::of(other.as_bytes()) == Key::of(name.as_bytes())).count(),
            1,
            "{name}"
        );
    }
}

#[test]
fn every_page_fits_its_panel() {
    let longest: [&dyn core::fmt::Display; 3] =
        [&"Casimir Strelmann", &"floor 63 (Service tunnels)", &60];
    for line in TEXT.lines().filter(|line| !line.starts_with("//")) {
        let page = fill(line, &longest);
        assert!(
            page.len() < 4 * LINE_LEN && wrap(page.as_bytes(), LINE_LEN).count() <= 4,
            "{line}"
        );
    }
    let world = World::made(1, 0, &[]);
    let rows = [
        ("items", 0..Item::all().count()),
        ("oddities", 0..40),
        ("perks", 0..32),
        ("upgrades", 0..30),
        ("rules", 0..6),
        ("endings", 0..4),
        ("left", 0..6),
        ("chapters", 0..8),
    ];
    for (name, rows) in rows
        .into_iter()
        .chain(["oda", "bruno", "pim", "hanne", "marit", "liev"].map(|name| (name, 0..4)))
    {
        assert!(
            rows.clone().all(|row| (1..=LINE_LEN)
                .contains(&world.script.line(Key::of(name.as_bytes()), row).len())),
            "{name}"
        );
    }
}

#[test]
fn every_beat_has_its_words_its_answers_and_a_note_for_when_its_speaker_is_dead() {
    let script = &World::made(1, 0, &[]).script;
    for beat in CHAPTERS.iter().flat_map(|chapter| chapter.beats) {
        let name =
            names().find(|name| Key::of(name.as_bytes()) == beat.key).expect("a beat has an entry");
        let [objective, second, third] = [0, 1, 2].map(|index| script.line(beat.key, index));
        assert!(
            format!("{objective}: job 1 of 3  999 m").len()
                <= 58 + if matches!(beat.goal, Aim::Work(_)) { 0 } else { 12 },
            "{name}"
        );
        match beat.goal {
            Aim::Talk(_) => assert!(
                !second.is_empty() && !script.line(beat.key.and(b".dead"), 1).is_empty(),
                "{name}"
            ),
            Aim::Chat(_) => assert!(!second.is_empty(), "{name}"),
            Aim::Use(_) => assert!(second.len() <= 40 && !third.is_empty(), "{name}"),
            _ => assert!((1..=LINE_LEN).contains(&second.len()) && third.is_empty(), "{name}"),
        }
        let answers = (0..)
            .map(|index| script.line(beat.key.answer(index), 0))
            .take_while(|it| !it.is_empty());
        assert!(answers.clone().all(|answer| answer.len() <= 45), "{name}");
        assert_eq!(
            answers.count(),
            if beat.outcomes.len() > 1 { beat.outcomes.len() } else { 0 },
            "{name}"
        );
    }
}

#[test]
fn the_story_names_no_kind_of_floor_that_an_old_ring_lacks() {
    let script = &World::made(1, 0, &[]).script;
    for beats in CHAPTERS.iter().flat_map(|chapter| chapter.beats.windows(2)) {
        // The beat before one tells where it is.
        let Setting::Ring(round, kind) = beats[1].setting else { continue };
        let floor = floor_of(1, round.into(), kind.into());
        let [new, old] = [true, false].map(|it| kind_of(1, it, floor).name.to_lowercase());
        for line in beats.iter().flat_map(|beat| script.lines(beat.key)) {
            let line = str::from_utf8(line).unwrap();
            assert!(new == old || !line.contains(&new), "{line}");
        }
    }
}
