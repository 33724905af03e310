//! Slots, the quick save, and "Continue".

use super::*;

/// Walks a little way, and says how far east the player then is.
fn stroll(seat: &mut Seat<'_>) -> f32 {
    seat.hold(Key::PAD_TRIANGLE, 8);
    seat.wait(40);
    east(seat)
}

fn east(seat: &mut Seat<'_>) -> f32 {
    field(seat, 1, "origin")[0].round()
}

#[test]
fn a_slot_shows_its_comment_and_brings_the_player_back() {
    let test_dir = TestDir::new();
    test_dir.sit("--game strike +viewsize 30", |seat| {
        let saved = stroll(seat);
        seat.tap(&[START]);
        choose(seat, &[0, 3, 12]);
        assert!(test_dir.read("strike/s11.sav").is_some());
        assert_ne!(stroll(seat), saved);
        seat.tap(&[START]);
        choose(seat, &[0, 2]);
        seat.see("s11            The Proving Yard");
        seat.tap(&[CROSS]);
        assert_eq!(east(seat), saved);
    });
}

#[test]
fn the_quick_save_is_three_presses_away_and_can_be_bound() {
    TestDir::new().sit(&format!("--no-draw {LIKE_QUAKE}"), |seat| {
        let saved = stroll(seat);
        seat.tap(&[START, UP, CROSS]);
        assert_ne!(stroll(seat), saved);
        seat.tap(&[START, UP, UP, CROSS]);
        assert_eq!(east(seat), saved);
        assert_ne!(stroll(seat), saved);
        seat.tap(&[START]);
        choose(seat, &[2, 1, 20]);
        seat.tap(&[DOWN, START, DOWN]);
        assert_eq!(east(seat), saved);
    });
}

#[test]
fn continue_loads_the_newest_save_of_any_game_in_the_launcher_and_of_its_own_in_a_game() {
    let test_dir = stage_with_id1(|_| true);
    let save = |game: &str, strolls: usize, slot: &str| {
        test_dir.sit(&format!("--no-draw --game {game}"), |seat| {
            let place = (0..strolls).map(|_| stroll(seat)).last().unwrap();
            seat.ask(&format!("save {slot}"));
            place
        })
    };
    let [in_id1, in_strike] = [save("id1", 1, "s3"), save("strike", 2, "s1")];
    test_dir.sit("", |seat| {
        seat.see("strike: The Proving Yard");
    });
    let arrival = |rows: &[&[usize]]| {
        test_dir.sit("--no-draw", |seat| {
            rows.iter().for_each(|rows| choose(seat, rows));
            (seat.ask("game"), east(seat))
        })
    };
    assert_eq!(arrival(&[&[0]]), ("The game is strike.\n".into(), in_strike));
    assert_eq!(arrival(&[&[1], &[0]]), ("The game is id1.\n".into(), in_id1));
}

#[test]
fn starting_a_game_leaves_its_autosave_and_continue_alone_but_a_new_game_does_not() {
    let test_dir = TestDir::new();
    let kept = || ["strike/autosave.sav", "temblor.recent"].map(|name| test_dir.read_text(name));
    test_dir.sit("--no-draw --game strike", |seat| drop(seat.ask("save s1")));
    test_dir.write("strike/autosave.sav", "far on");
    let before = kept();
    for arguments in ["--no-draw --game strike", "--no-draw --game strike +map start"] {
        test_dir.sit(arguments, |seat| assert_eq!(field(seat, 1, "health")[0], 100.0));
        assert_eq!(kept(), before, "{arguments}");
    }
    test_dir.take("strike/autosave.sav").unwrap();
    test_dir.sit("--no-draw --game strike", |seat| {
        assert_eq!(kept(), [None, before[1].clone()]);
        seat.tap(&[START]);
        choose(seat, &[0, 1, 0, 1]);
        seat.machine().strike(temblor_testkit::Fault::Locked, 0);
    });
    let [autosave, recent] = kept().map(Option::unwrap);
    assert!(autosave.starts_with("5\n") && recent.contains("\"strike\" \"autosave\""));
}

#[test]
fn continue_wins_over_a_level_or_a_demo_that_the_games_configs_start() {
    let test_dir = TestDir::new();
    let (start, saved) = test_dir.sit("--no-draw --game strike", |seat| {
        seat.ask("record intro");
        let places = (east(seat), stroll(seat));
        seat.ask("save s1");
        places
    });
    assert_ne!(start, saved);
    for last in ["map start", "playdemo intro"] {
        test_dir.write("strike/quake.rc", format!("stuffcmds\n{last}\n"));
        test_dir.write("temblor.recent", "strike s1\n");
        test_dir.sit("--no-draw", |seat| {
            choose(seat, &[0]);
            assert_eq!(east(seat), saved, "{last}");
            seat.tap(&[START]);
            choose(seat, &[0, 0, 0, 1]);
            assert_eq!(east(seat), start, "{last}");
        });
    }
}

#[test]
fn there_is_no_continue_once_its_save_is_gone_and_a_damaged_save_gets_a_message() {
    let test_dir = TestDir::new();
    test_dir.sit("--no-draw --game strike", |seat| drop(seat.order("quit")));
    let save = test_dir.take("strike/resume.sav").unwrap();
    test_dir.sit("", |seat| assert_eq!(seat.find("Continue"), None));
    test_dir.write("strike/resume.sav", &save[..save.len() / 2 + 3]).sit("", |seat| {
        choose(seat, &[0]);
        seat.wait(2);
        seat.see("resume.sav");
    });
}

#[test]
fn a_new_game_is_asked_about_in_each_game_and_no_is_the_first_answer() {
    let games =
        [(LIKE_QUAKE, &[0, 0, 0][..]), ("--game strike", &[0, 1, 0]), ("--game tower", &[1])];
    for (arguments, rows) in games {
        TestDir::new().sit(arguments, |seat| {
            seat.ask("god");
            seat.tap(&[START]);
            choose(seat, rows);
            seat.see("Start a new game?");
            seat.tap(&[CROSS, START]);
            assert!(seat.ask("god; god").to_lowercase().lines().next().unwrap().contains("off"));
            seat.tap(&[START]);
            choose(seat, rows);
            seat.tap(&[UP, CROSS]);
            assert!(!seat.ask("god").to_lowercase().contains("off"), "{arguments}");
        });
    }
}

#[test]
fn a_slot_that_is_in_use_is_replaced_only_after_a_yes() {
    let test_dir = TestDir::new();
    test_dir.write("strike/s0.sav", "5\nearlier\n");
    test_dir.sit("--game strike", |seat| {
        seat.tap(&[START]);
        choose(seat, &[0, 3, 1]);
        seat.see("Replace the game that is saved in s0?");
        seat.tap(&[CROSS]);
        assert_eq!(test_dir.read_text("strike/s0.sav").unwrap(), "5\nearlier\n");
        seat.tap(&[CROSS, UP, CROSS]);
        assert!(test_dir.read_text("strike/s0.sav").unwrap().starts_with("5\nThe_Proving_Yard"));
    });
}
