//! Nothing is replaced unasked, and a failure leaves nothing behind.

use std::fs;

use temblor_testkit::Fault;

use super::*;

const FAULTS: [Fault; 3] = [Fault::Full, Fault::Locked, Fault::Hiccup];

/// The names and bytes of the files in a folder that have an extension.
fn files(test_dir: &TestDir, folder: &str, extension: &str) -> Vec<(String, Vec<u8>)> {
    let names = fs::read_dir(test_dir.path(folder)).unwrap().map(|it| it.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap()).filter(|it| it.contains(extension));
    let read = |name: String| (name.clone(), fs::read(test_dir.path(folder).join(name)).unwrap());
    let mut files = Vec::from_iter(names.map(read));
    files.sort();
    files
}

#[test]
fn a_new_game_keeps_the_last_three_games_automatic_saves_in_the_load_menu() {
    for game in GAMES {
        let (test_dir, mut resumes) = (test_dir(), Vec::new());
        for round in 0..5 {
            sit_blind(&test_dir, &format!("--game {} +disconnect", game.folder), |seat| {
                begin_marked(seat, game);
                seat.wait(round);
            });
            resumes.insert(0, test_dir.read(&game.file("resume.sav")));
        }
        let kept = ["", "-1", "-2", "-3", "-4"]
            .map(|it| test_dir.read(&game.file(&format!("resume{it}.sav"))));
        assert!(kept[..4] == resumes[..4] && kept[4].is_none() && kept[0] != kept[1], "{game:?}");
        assert_eq!(test_dir.read(&game.file("autosave-3.sav")).is_some(), game.folder != "tower");
        test_dir.sit(&format!("--game {} +disconnect +menu_load", game.folder), |seat| {
            seat.tap(&[Key::PAD_DOWN]);
            seat.see("resume-3");
            seat.tap(&[Key::PAD_CROSS]);
            assert!(is_marked(seat), "{game:?}");
        });
    }
}

#[test]
fn a_game_that_is_continued_replaces_its_own_saves() {
    let test_dir = test_game("");
    sit_blind(&test_dir, "--game test +map start", |seat| seat.wait(3));
    after_continue(&test_dir, |seat| drop(seat.order("changelevel start")));
    let names = Vec::from_iter(files(&test_dir, "test", ".sav").into_iter().map(|it| it.0));
    assert_eq!(names, ["autosave.sav", "resume.sav"]);
}

#[test]
fn a_new_game_whose_first_save_fails_costs_no_earlier_one() {
    let test_dir = test_game("");
    sit_blind(&test_dir, "--game test +map start", |seat| seat.wait(3));
    let before = files(&test_dir, "test", ".sav");
    for fault in [Fault::Full, Fault::Locked] {
        sit_blind(&test_dir, "--game test", |seat| {
            seat.machine().strike(fault, 0);
            seat.order("map start");
            assert!(seat.log().contains("No autosave: test/autosave.sav"), "{}", seat.log());
        });
        assert!(files(&test_dir, "test", ".sav") == before, "{fault:?}");
    }
}

#[test]
fn an_intro_that_advances_by_itself_replaces_nothing() {
    let test_dir = test_game("");
    sit_blind(&test_dir, "--game test +map start", |seat| drop(seat.ask("give h 77")));
    let kept = || (files(&test_dir, "test", ".sav"), test_dir.read("temblor.recent"));
    let before = kept();
    for (number, next) in [(1, "intro2"), (2, "intro3"), (3, "start")] {
        let exit = format!("{{ classname probe think ProbeExit nextthink 1.5 map {next} }}");
        test_dir.write(&format!("test/maps/intro{number}.bsp"), level(-number, &exit));
    }
    test_dir.write("test/quake.rc", "map intro1").write("test/maps/start.bsp", level(-384, ""));
    sit_blind(&test_dir, "--game test", |seat| {
        seat.wait(400);
        assert_eq!(player(seat, "origin"), Some(-384));
    });
    assert!(kept() == before);
    assert_eq!(after_continue(&test_dir, |seat| player(seat, "health")), Some(77));
}

#[test]
fn a_game_that_came_with_starting_up_is_saved_once_it_has_been_played() {
    let (test_dir, save) = (test_dir(), TOWER.file("resume.sav"));
    sit_blind(&test_dir, "--game tower", |seat| seat.wait(10));
    let earlier = test_dir.read(&save);
    sit_blind(&test_dir, "--game tower", |seat| seat.hold(Key::PAD_TRIANGLE, 310));
    assert!(test_dir.read(&save) == earlier && test_dir.read("tower/auto~resume.sav").is_some());
    assert!(test_dir.read_text("temblor.recent").unwrap().contains("auto~resume"));
}

/// The test game with a game of the player's in its automatic saves and in `quick`, and those files.
fn played() -> (TestDir, Vec<(String, Vec<u8>)>) {
    let test_dir = test_game("");
    sit_blind(&test_dir, "--game test +map start", |seat| drop(seat.ask("give h 77; save quick")));
    let saves = files(&test_dir, "test", ".sav");
    assert_eq!(saves.len(), 3);
    (test_dir, saves)
}

#[test]
fn games_that_a_mod_begins_displace_none_of_the_players_saves_however_long_they_are_played() {
    let (test_dir, before) = played();
    test_dir.write("test/autoexec.cfg", "bind w \"map start; wait; changelevel start\"; map start");
    sit_blind(&test_dir, "--game test", |seat| {
        for _ in 0..5 {
            seat.hold(Key::PAD_SQUARE, 310);
            seat.tap(&[Key(b'w')]);
            seat.wait(10);
        }
    });
    let after = files(&test_dir, "test", ".sav");
    assert!(before.iter().all(|save| after.contains(save)) && after.len() > before.len());
}

#[test]
fn a_mod_that_loads_one_of_the_players_slots_has_their_game_saved_first() {
    let (test_dir, _) = played();
    test_dir.write("test/autoexec.cfg", "alias +go \"load quick\"; bind s +go");
    sit_blind(&test_dir, "--game test +load resume", |seat| {
        seat.ask("give h 55");
        seat.tap(&[Key(b's')]);
        seat.hold(Key::PAD_SQUARE, 320);
        assert_eq!(player(seat, "health"), Some(77));
    });
    assert!(test_dir.read_text("test/resume.sav").unwrap().contains("\"health\" \"55"));
}

#[test]
fn a_configs_key_keeps_the_quick_save_that_it_finds() {
    let (test_dir, _) = played();
    let earlier = test_dir.read("test/quick.sav");
    test_dir.write("test/autoexec.cfg", "bind w \"save quick\"; map start");
    sit_blind(&test_dir, "--game test", |seat| seat.tap(&[Key(b'w'); 6]));
    assert!(
        test_dir.read("test/quick-1.sav") == earlier && test_dir.read("test/quick.sav") != earlier
    );
}

#[test]
fn a_configs_key_loads_the_players_save_once_that_is_the_newer() {
    let test_dir = test_game("");
    test_dir.write("test/autoexec.cfg", "bind w \"save s1\"; bind s \"load s1\"");
    sit_blind(&test_dir, "--game test +map start", |seat| {
        seat.tap(&[Key(b'w')]);
        seat.ask("give h 55; save s1; give h 11");
        seat.tap(&[Key(b's')]);
        seat.wait(20);
        assert_eq!(player(seat, "health"), Some(55));
    });
    assert!(test_dir.read("test/key~s1-1.sav").is_some());
}

#[test]
fn a_settings_file_that_came_with_a_mod_runs_none_of_its_aliases() {
    let (test_dir, before) = played();
    test_dir.write("test/temblor.cfg", "alias go \"map start; wait; wait; save quick\"\ngo 1\n");
    sit_blind(&test_dir, "--game test", |seat| seat.wait(30));
    assert!(files(&test_dir, "test", ".sav") == before);
}

#[test]
fn a_mod_that_changes_level_without_end_is_saved_only_a_few_times() {
    let test_dir = test_game("");
    test_dir.write(
        "test/autoexec.cfg",
        "alias on \"changelevel start; wait; on\"; map start; wait; on",
    );
    let saves = |autosave| {
        sit_blind(&test_dir, &format!("--game test +autosave {autosave}"), |seat| {
            seat.wait(300);
            (seat.machine().renames, seat.log().matches("-----\n").count())
        })
    };
    let ((with, levels), (without, _)) = (saves(1), saves(0));
    assert!(levels > 20 && with < without + 20, "{with} and {without} writes in {levels} levels");
}

#[test]
fn a_players_save_may_be_called_interrupted() {
    let test_dir = test_game("");
    sit_blind(&test_dir, "--game test +map start", |seat| {
        seat.ask("save interrupted; save s0");
        seat.order("load s0");
        seat.wait(20);
    });
    assert!(test_dir.read("test/interrupted.sav").is_some());
}

#[test]
fn a_recording_keeps_each_earlier_one_of_its_name_whatever_the_storage_does() {
    let test_dir = test_dir();
    test_dir.write("id1/a.dem", "first");
    sit_blind(&test_dir, &QUAKE.arguments(), |seat| {
        assert!(seat.ask("record a; stop").contains("The earlier id1/a.dem is now id1/a-1.dem."));
        let second = test_dir.read("id1/a.dem").unwrap();
        for (fault, after) in FAULTS.into_iter().flat_map(|it| (0..10).map(move |n| (it, n))) {
            test_dir.write("id1/a.dem", &second).take("id1/a-2.dem");
            seat.machine().strike(fault, after);
            let said = seat.ask("record a; stop");
            seat.machine().mend();
            let found = files(&test_dir, "id1", ".dem");
            assert!(found[0].1 == b"first" && found[1].1 == second, "{fault:?} after {after}");
            if fault == Fault::Full && !said.contains("Recording to") {
                assert_eq!((found.len(), &*found[1].0), (2, "a.dem"));
            }
        }
    });
}

#[test]
fn a_tape_keeps_each_earlier_one_of_its_name() {
    let test_dir = TestDir::new();
    test_dir.write("a.tape", "first").write("a-1.tape", "before that");
    test_dir.run_on_desktop("--no-draw --game strike --frames 2 --record-tape a.tape").succeeded();
    let [new, first, older] =
        ["a", "a-2", "a-1"].map(|it| test_dir.read_text(&format!("{it}.tape")).unwrap());
    assert!(new.starts_with("temblor tape 1\n") && first == "first" && older == "before that");
}

#[test]
fn a_screenshot_that_fails_leaves_nothing_behind_and_replaces_no_other() {
    let test_dir = test_dir();
    test_dir.write("id1/temblor0000.png", "earlier");
    sit_blind(&test_dir, &QUAKE.arguments(), |seat| {
        let mut failures = 0;
        for (fault, after) in FAULTS.into_iter().flat_map(|it| (0..7).map(move |n| (it, n))) {
            let start = seat.log().len();
            seat.ask("screenshot");
            seat.machine().strike(fault, after);
            seat.wait(4);
            seat.machine().mend();
            if seat.log()[start..].contains("Wrote") {
                test_dir.take("id1/temblor0001.png").unwrap();
            } else {
                failures += 1;
            }
            // Storage that locks in the middle cannot be tidied.
            test_dir.take("id1/temblor0001.png").inspect(|_| assert_eq!(fault, Fault::Locked));
            assert_eq!(
                files(&test_dir, "id1", ".png"),
                [("temblor0000.png".into(), b"earlier".into())]
            );
        }
        assert!(failures > 14);
    });
}
