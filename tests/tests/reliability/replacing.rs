//! Nothing is replaced unasked, and a failure leaves nothing behind.

use std::fs;

use temblor_testkit::Fault;

use super::*;

const FAULTS: [Fault; 3] = [Fault::Full, Fault::Locked, Fault::Hiccup];

/// The names and bytes of the files in a folder that have an extension.
fn files(stage: &Stage, folder: &str, extension: &str) -> Vec<(String, Vec<u8>)> {
    let names = fs::read_dir(stage.path(folder)).unwrap().map(|it| it.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap()).filter(|it| it.contains(extension));
    let read = |name: String| (name.clone(), fs::read(stage.path(folder).join(name)).unwrap());
    let mut files = Vec::from_iter(names.map(read));
    files.sort();
    files
}

#[test]
fn a_new_game_keeps_the_last_three_games_automatic_saves_in_the_load_menu() {
    for game in GAMES {
        let (stage, mut resumes) = (stage(), Vec::new());
        for round in 0..5 {
            sit_blind(&stage, &format!("--game {} +disconnect", game.folder), |seat| {
                begin_marked(seat, game);
                seat.wait(round);
            });
            resumes.insert(0, stage.read(&game.file("resume.sav")));
        }
        let kept = ["", "-1", "-2", "-3", "-4"]
            .map(|it| stage.read(&game.file(&format!("resume{it}.sav"))));
        assert!(kept[..4] == resumes[..4] && kept[4].is_none() && kept[0] != kept[1], "{game:?}");
        assert_eq!(stage.read(&game.file("autosave-3.sav")).is_some(), game.folder != "tower");
        stage.sit(&format!("--game {} +disconnect +menu_load", game.folder), |seat| {
            seat.tap(&[Key::PAD_DOWN]);
            seat.see("resume-3");
            seat.tap(&[Key::PAD_CROSS]);
            assert!(is_marked(seat), "{game:?}");
        });
    }
}

#[test]
fn a_game_that_is_continued_replaces_its_own_saves() {
    let stage = test_game("");
    sit_blind(&stage, "--game test +map start", |seat| seat.wait(3));
    after_continue(&stage, |seat| drop(seat.order("changelevel start")));
    let names = Vec::from_iter(files(&stage, "test", ".sav").into_iter().map(|it| it.0));
    assert_eq!(names, ["autosave.sav", "resume.sav"]);
}

#[test]
fn a_new_game_whose_first_save_fails_costs_no_earlier_one() {
    let stage = test_game("");
    sit_blind(&stage, "--game test +map start", |seat| seat.wait(3));
    let before = files(&stage, "test", ".sav");
    for fault in [Fault::Full, Fault::Locked] {
        sit_blind(&stage, "--game test", |seat| {
            seat.machine().strike(fault, 0);
            seat.order("map start");
            assert!(seat.log().contains("No autosave: test/autosave.sav"), "{}", seat.log());
        });
        assert!(files(&stage, "test", ".sav") == before, "{fault:?}");
    }
}

#[test]
fn an_intro_that_advances_by_itself_replaces_nothing() {
    let stage = test_game("");
    sit_blind(&stage, "--game test +map start", |seat| drop(seat.ask("give h 77")));
    let kept = || (files(&stage, "test", ".sav"), stage.read("temblor.recent"));
    let before = kept();
    for (number, next) in [(1, "intro2"), (2, "intro3"), (3, "start")] {
        let exit = format!("{{ classname probe think ProbeExit nextthink 1.5 map {next} }}");
        stage.write(&format!("test/maps/intro{number}.bsp"), level(-number, &exit));
    }
    stage.write("test/quake.rc", "map intro1").write("test/maps/start.bsp", level(-384, ""));
    sit_blind(&stage, "--game test", |seat| {
        seat.wait(400);
        assert_eq!(player(seat, "origin"), Some(-384));
    });
    assert!(kept() == before);
    assert_eq!(after_continue(&stage, |seat| player(seat, "health")), Some(77));
}

#[test]
fn a_game_that_came_with_starting_up_is_saved_once_it_has_been_played() {
    let (stage, save) = (stage(), TOWER.file("resume.sav"));
    sit_blind(&stage, "--game tower", |seat| seat.wait(10));
    let earlier = stage.read(&save);
    sit_blind(&stage, "--game tower", |seat| seat.hold(Key::PAD_TRIANGLE, 310));
    assert!(stage.read(&save) != earlier && stage.read("tower/resume-1.sav") == earlier);
}

#[test]
fn a_recording_keeps_each_earlier_one_of_its_name_whatever_the_storage_does() {
    let stage = stage();
    stage.write("id1/a.dem", "first");
    sit_blind(&stage, &QUAKE.arguments(), |seat| {
        assert!(seat.ask("record a; stop").contains("The earlier id1/a.dem is now id1/a-1.dem."));
        let second = stage.read("id1/a.dem").unwrap();
        for (fault, after) in FAULTS.into_iter().flat_map(|it| (0..10).map(move |n| (it, n))) {
            stage.write("id1/a.dem", &second).take("id1/a-2.dem");
            seat.machine().strike(fault, after);
            let said = seat.ask("record a; stop");
            seat.machine().mend();
            let found = files(&stage, "id1", ".dem");
            assert!(found[0].1 == b"first" && found[1].1 == second, "{fault:?} after {after}");
            if fault == Fault::Full && !said.contains("Recording to") {
                assert_eq!((found.len(), &*found[1].0), (2, "a.dem"));
            }
        }
    });
}

#[test]
fn a_tape_keeps_each_earlier_one_of_its_name() {
    let stage = Stage::new();
    stage.write("a.tape", "first").write("a-1.tape", "before that");
    stage.run_on_desktop("--no-draw --game strike --frames 2 --record-tape a.tape").succeeded();
    let [new, first, older] =
        ["a", "a-2", "a-1"].map(|it| stage.read_text(&format!("{it}.tape")).unwrap());
    assert!(new.starts_with("temblor tape 1\n") && first == "first" && older == "before that");
}

#[test]
fn a_screenshot_that_fails_leaves_nothing_behind_and_replaces_no_other() {
    let stage = stage();
    stage.write("id1/temblor0000.png", "earlier");
    sit_blind(&stage, &QUAKE.arguments(), |seat| {
        let mut failures = 0;
        for (fault, after) in FAULTS.into_iter().flat_map(|it| (0..7).map(move |n| (it, n))) {
            let start = seat.log().len();
            seat.ask("screenshot");
            seat.machine().strike(fault, after);
            seat.wait(4);
            seat.machine().mend();
            if seat.log()[start..].contains("Wrote") {
                stage.take("id1/temblor0001.png").unwrap();
            } else {
                failures += 1;
            }
            // Storage that locks in the middle cannot be tidied.
            stage.take("id1/temblor0001.png").inspect(|_| assert_eq!(fault, Fault::Locked));
            assert_eq!(
                files(&stage, "id1", ".png"),
                [("temblor0000.png".into(), b"earlier".into())]
            );
        }
        assert!(failures > 14);
    });
}
