//! Saves: their commands, the autosave, and their exchange with QuakeSpasm.

use temblor_testkit::{files_under, shared_data};
use temblor_tests::{Device, TestDir};

use super::arena::Arena;
use super::save::{Block, Save, assert_none, distance};
use super::{place, sneak_into, wait, yard_with};

const STRIKE: &str = "--no-draw --game strike";

/// Loading links every entity, even one that its game never placed.
fn outlasts_a_load(_: &Block, key: &str) -> bool {
    !matches!(key, "absmin" | "absmax")
}

#[track_caller]
fn assert_same(found: &Save, expected: &Save) {
    assert_eq!(found.heading, expected.heading);
    assert_eq!(found.globals.differing_keys(&expected.globals, 0.0), [""; 0]);
    assert_none(&found.differences(expected, 0.0, outlasts_a_load));
}

#[test]
fn each_engine_loads_the_others_save_of_a_fight_and_plays_on() {
    let fight = format!(
        "map lq_e0m4\n{}god; impulse 9; +forward; +attack\n{}-attack; -forward\nsave fight\n",
        wait(10),
        wait(150)
    );
    let play_on = format!("load fight\nsave same\n{}+back\n{}save later\n", wait(10), wait(20));
    for arena in Arena::games() {
        let Some(first) = arena.run_quakespasm(&fight, &[]) else { return };
        let theirs = first.get("fight.sav");
        drop(first);
        arena.run(&fight).succeeded();
        for original in [arena.get("fight.sav"), theirs] {
            arena.put("fight.sav", &original);
            let original = Save::parse(&original);
            arena.run(&play_on).succeeded();
            assert_same(&arena.save("same"), &original);
            let reference = arena.run_quakespasm(&play_on, &["fight.sav"]).unwrap();
            // QuakeSpasm has no title for the comment until its client is back.
            assert_none(&reference.save("same").differences(&original, 0.0, outlasts_a_load));
            for later in [arena.save("later"), reference.save("later")] {
                let [from, to] = [&original, &later].map(|save| save.player().vector("origin"));
                assert!((5.0..200.0).contains(&distance(from, to)), "{from:?} {to:?}");
            }
        }
    }
}

#[test]
fn the_shared_saves_are_written_again_as_quakespasm_wrote_them() {
    let Some(arena) = Arena::real_game() else { return };
    if arena.get("progs.dat").len() != 331_814 {
        return temblor_testkit::skip("QUAKE_PROGS is not the game of the shared saves");
    }
    for path in files_under(&shared_data().unwrap().join("samples/saves"), "sav") {
        let original = std::fs::read(path).unwrap();
        arena.put("in.sav", &original);
        arena.run(&format!("load in; save out\n{}", wait(300))).succeeded();
        assert_same(&arena.save("out"), &Save::parse(&original));
    }
}

#[test]
fn an_autosave_is_made_only_when_asked_for_in_a_script_and_changes_nothing() {
    let test_dir = TestDir::new();
    let hash = |setting: &str| {
        let outcome = test_dir
            .run_on_desktop(&format!("{STRIKE} --frames 30 {setting} +map start ++forward"));
        outcome.succeeded().report().state_hash.clone()
    };
    let without = hash("");
    assert!(!test_dir.path("strike").exists() && test_dir.read("temblor.recent").is_none());
    assert_eq!(hash("+autosave 1"), without);
    let save = Save::parse(&test_dir.read("strike/autosave.sav").unwrap());
    assert_eq!((&*save.heading[19], &*save.heading[20]), ("start", "1.200000"));
    assert!(test_dir.read_text("temblor.recent").unwrap().contains("\"strike\" \"autosave\""));
}

#[test]
fn each_new_level_replaces_the_autosave_but_a_load_or_a_restart_does_not() {
    let Some(arena) = Arena::test_game() else { return };
    arena.run("autosave 1; map start; give h 77; save a; changelevel dev; give h 66; load a; wait; restart; wait; autosave 0").succeeded();
    let save = arena.save("autosave");
    assert_eq!((&*save.heading[19], save.player().number("health")), ("dev", 77.0));
}

#[test]
fn storage_that_refuses_is_a_warning_for_an_autosave_and_an_error_for_a_save() {
    let test_dir = TestDir::new();
    for (name, first_name) in [("autosave", ".new"), ("a", "a")] {
        test_dir.write(&format!("strike/{name}.sav"), "old");
        test_dir.write(&format!("strike/{first_name}.sav.unfinished/in the way"), "");
    }
    let outcome =
        test_dir.run_on_desktop(&format!("{STRIKE} --frames 2 +autosave 1 +map start")).succeeded();
    assert!(outcome.log.contains("No autosave: strike/autosave.sav"), "{}", outcome.log);
    let outcome = test_dir.run_on_desktop(&format!("{STRIKE} --frames 2 +map start +save a"));
    assert!(outcome.report().errors[0].starts_with("The game was not saved: strike/a.sav"));
    assert_eq!(
        ["autosave", "a"].map(|name| test_dir.read_text(&format!("strike/{name}.sav")).unwrap()),
        ["old"; 2]
    );
}

#[test]
fn a_save_that_cannot_be_loaded_is_named_and_the_game_in_progress_is_left_as_it_was() {
    let test_dir = TestDir::new();
    let play =
        |more: &str| test_dir.run_on_desktop(&format!("{STRIKE} +map start +wait {more} +quit"));
    let hash = play("+save a.sav").succeeded().report().state_hash.clone();
    let text = test_dir.read_text("strike/a.sav").unwrap();
    test_dir
        .write("strike/b.sav", text.replace("\nstart\n", "\ne1m1\n"))
        .write("strike/c.sav", &text[..2000]);
    for (command, error) in [
        ("+load b", "strike/b.sav cannot be loaded: maps/e1m1.bsp is missing."),
        ("+load c", "strike/c.sav is cut short."),
        ("+load d", "strike/d.sav is missing."),
        ("+save ../e", "\"../e\" is too long, or leads out of the game's folder."),
    ] {
        let outcome = play(command);
        assert_eq!(
            (&outcome.report().errors, &outcome.report().state_hash),
            (&vec![error.into()], &hash)
        );
    }
}

#[test]
fn home_during_the_tally_saves_it_and_the_next_level_follows() {
    let Some(arena) = Arena::test_game() else { return };
    let exit = "{ classname trigger_changelevel model *3 map next }";
    arena.put("maps/yard.bsp", yard_with("-384 0 24", exit));
    arena.put("maps/next.bsp", yard_with("-384 0 24", ""));
    let game = format!("--game {}", arena.game);
    arena.test_dir.sit(&format!("{game} +map yard"), |seat| {
        seat.ask(place("72 0 30 0 0").trim_end());
        seat.wait(30);
    });
    assert!(arena.save("resume").heading[1].ends_with("_end"));
    arena.test_dir.sit(&format!("{game} +load resume"), |seat| {
        assert!(seat.ask("save a").contains("You can't save once the level is over."));
        seat.ask("bind x +attack");
        seat.wait(400);
        seat.hold(temblor_engine::Key(b'x'), 10);
        seat.wait(10);
    });
    let next = arena.save("resume").heading;
    assert!(next[19] == "next" && next[1].ends_with("___"), "{next:?}");
}

#[test]
fn there_is_no_saving_during_the_tally() {
    let Some(arena) = Arena::test_game() else { return };
    arena.put(
        "maps/yard.bsp",
        yard_with("-384 0 24", "{ classname trigger_changelevel model *3 map yard }"),
    );
    let script = format!("{}{}{}save a", sneak_into("yard"), place("72 0 30 0 0"), wait(30));
    assert!(arena.run(&script).succeeded().log.contains("You can't save once the level is over."));
    assert!(!arena.test_dir.path(&format!("{}/a.sav", arena.game)).exists());
}

#[test]
fn the_psp_replaces_a_save_with_the_desktops_bytes_and_loads_it_to_the_same_state() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    let arguments = format!(
        "{STRIKE} --frames 20 +map start +save a ++forward +wait +wait +wait +save a +load a"
    );
    let desktop = test_dir.run_on_desktop(&arguments).succeeded();
    let expected = test_dir.take("strike/a.sav");
    let psp = device.run(&test_dir, &arguments).succeeded();
    assert!(expected.is_some() && test_dir.read("strike/a.sav") == expected);
    assert_eq!(psp.report().state_hash, desktop.report().state_hash);
}
