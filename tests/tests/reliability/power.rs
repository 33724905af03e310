//! HOME, a low battery and sleep.

use temblor_engine::Key;

use super::{GAMES, QUAKE, TOWER, sit_blind, test_dir};

#[test]
fn home_saves_the_game_for_continue() {
    for game in GAMES {
        let test_dir = test_dir();
        sit_blind(&test_dir, &game.arguments(), |seat| {
            seat.ask("god");
            seat.wait(5);
        });
        assert!(test_dir.read(&game.file("resume.sav")).is_some(), "{game:?}");
        sit_blind(&test_dir, "", |seat| {
            seat.tap(&[Key::PAD_CROSS]);
            seat.wait(6);
            let god = seat.ask("god") + &seat.ask("echo");
            assert!(god.to_lowercase().contains("off"), "{game:?}: {god}");
        });
    }
}

#[test]
fn home_in_the_middle_of_a_change_of_level_saves_the_new_one() {
    let test_dir = test_dir();
    test_dir.write("id1/maps/next.bsp", temblor_tests::built_in("maps/start.bsp"));
    sit_blind(&test_dir, &QUAKE.arguments(), |seat| {
        seat.ask("bind x \"changelevel next\"");
        seat.input.events.extend([temblor_engine::Event::Down(Key(b'x'))]);
        assert!(!seat.step());
    });
    assert!(test_dir.read_text("id1/autosave.sav").unwrap().contains("\nnext\n"));
}

#[test]
fn a_game_that_was_only_started_is_not_saved_over_one_that_was_played() {
    let (test_dir, save) = (test_dir(), TOWER.file("resume.sav"));
    sit_blind(&test_dir, "--game tower", |seat| seat.wait(100));
    let played = test_dir.read(&save).unwrap();
    sit_blind(&test_dir, "--game tower", |seat| seat.wait(200));
    assert!(test_dir.read(&save).unwrap() == played);
    sit_blind(&test_dir, "--game tower", |seat| seat.wait(3700));
    assert!(test_dir.read(&save).unwrap() == played);
}

#[test]
fn turning_autosave_off_leaves_no_save() {
    let test_dir = test_dir();
    sit_blind(&test_dir, "--game id1 +autosave 0 +map start", |seat| seat.wait(5));
    assert_eq!(test_dir.read("id1/resume.sav"), None);
}

#[test]
fn a_low_battery_saves_at_once_and_then_every_minute() {
    for game in GAMES {
        let (test_dir, save) = (test_dir(), game.file("resume.sav"));
        sit_blind(&test_dir, &game.arguments(), |seat| {
            seat.ask("god");
            seat.wait(60);
            assert_eq!(test_dir.read(&save), None);
            seat.machine().is_battery_low = true;
            seat.wait(1);
            assert!(seat.log().contains("The battery is low. The game is being saved"), "{game:?}");
            assert!(test_dir.take(&save).is_some());
            seat.wait(3590);
            assert_eq!(test_dir.read(&save), None);
            seat.wait(10);
            assert!(test_dir.read(&save).is_some(), "{game:?}");
        });
    }
}

#[test]
fn a_nights_sleep_is_at_most_a_tenth_of_a_second_of_the_game() {
    let seconds = |log: String| -> f32 { log.lines().nth(20).unwrap().parse().unwrap() };
    let test_dir = test_dir();
    sit_blind(&test_dir, &QUAKE.arguments(), |seat| {
        seat.ask("save before");
        let tick = std::mem::replace(&mut seat.step_micros, 8 * 3_600_000_000);
        seat.wait(1);
        seat.step_micros = tick;
        seat.ask("save after");
    });
    let [before, after] = ["before", "after"]
        .map(|it| seconds(test_dir.read_text(&format!("id1/{it}.sav")).unwrap()));
    assert!((0.1..0.14).contains(&(after - before)), "{before} {after}");
}
