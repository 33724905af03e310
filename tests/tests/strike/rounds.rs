//! How rounds end, and what follows.

use temblor_engine::Key;

use super::*;

const LOOKING_NORTH: [f32; 2] = [0.0, 90.0];

#[test]
fn a_bomb_planted_at_a_site_wins_the_round_when_it_goes_off() {
    play("+bots 0 +map kasbah", |seat| {
        hold(seat, "use", 200);
        assert_eq!(own(seat, "money"), 800.0);
        stand(seat, [2.0, 4.0], 32.0, LOOKING_NORTH);
        hold(seat, "use", 190);
        assert_eq!(own(seat, "money"), 800.0 + 300.0);
        stand(seat, [14.0, 25.0], 64.0, LOOKING_NORTH);
        seat.wait(33 * 60);
        assert_eq!(own(seat, "money"), 1100.0);
        seat.wait(2 * 60);
        assert_eq!(own(seat, "money"), 1100.0 + 3250.0);
    });
}

#[test]
fn losses_pay_more_each_time_until_the_sides_change() {
    play("+bots 0 +match_score 4 +map kasbah", |seat| {
        let mut lose = || {
            seat.ask("kill");
            seat.wait(5 * 60);
            let state = [own(seat, "team"), own(seat, "money")];
            seat.wait(15 * 60);
            state
        };
        assert_eq!([lose(), lose(), lose()], [[1.0, 2200.0], [1.0, 4100.0], [2.0, 800.0]]);
    });
}

#[test]
fn a_saved_match_goes_on() {
    let test_dir = TestDir::new();
    test_dir.sit("--game strike --no-draw +map depot +god", |seat| {
        go_live(seat);
        seat.ask("save mid");
    });
    assert!(simulate(&test_dir, "--frames 4000 +load mid").report().count("kills") > 0.0);
}

#[test]
fn the_match_menu_starts_what_was_chosen_and_keeps_it() {
    let test_dir = TestDir::new();
    test_dir.sit("--game strike +menu_singleplayer", |seat| {
        let [down, yes, left] = [Key::PAD_DOWN, Key::PAD_CROSS, Key::PAD_LEFT];
        // Single match, and then the first of the maps.
        seat.tap(&[down, yes, down, yes]);
        seat.tap(&[Key::PAD_L, yes]);
        seat.tap(&[down, down, down, yes, down, down, left, left]);
        seat.see("depot");
        seat.tap(&[Key::PAD_UP; 5]);
        // The first start asks about the stick.
        seat.tap(&[yes, down, yes]);
        seat.wait(20);
        assert!(seat.ask("status").contains("depot"));
        assert_eq!(own(seat, "team"), 2.0);
    });
    let kept = test_dir.read_text("strike/temblor.cfg").unwrap();
    assert!(kept.contains("bots \"7\"") && kept.contains("match_map \"depot\""), "{kept}");
    assert!(kept.contains("joy_swapmovelook \"1\""), "{kept}");
}

#[test]
fn the_change_of_sides_is_announced_and_a_save_keeps_that_whatever_the_settings_are_then() {
    let test_dir = TestDir::new();
    watch(&test_dir, "+bots 0 +match_score 2 +map kasbah", |seat| {
        go_live(seat);
        seat.ask("kill");
        seat.wait(5 * 60);
        seat.ask("save half");
    });
    watch(&test_dir, "+bots 5 +load half", |seat| {
        seat.wait(10);
        assert_shows(seat, "sides");
        assert_eq!(own(seat, "team"), 2.0);
    });
}

#[test]
fn a_released_save_plays_on_with_what_its_version_lacked() {
    let test_dir = TestDir::new();
    test_dir.copy(
        &temblor_testkit::checkout().join("tests/released/strike/released.sav"),
        "strike/old.sav",
    );
    test_dir.sit("--game strike --no-draw +load old +god", |seat| {
        seat.wait(60);
        // The flash is under the vest.
        let keys = [Key::PAD_RIGHT, Key::PAD_DOWN, Key::PAD_CROSS, Key::PAD_CIRCLE];
        keys.into_iter().for_each(|key| seat.tap(&[key]));
        assert_eq!([own(seat, "grenades"), own(seat, "money")], [2.0, 600.0]);
        seat.ask("save new");
    });
    assert!(simulate(&test_dir, "--frames 6000 +load new").report().count("kills") > 0.0);
}
