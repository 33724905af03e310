//! Saving and loading.

use super::*;

#[test]
fn a_game_that_is_loaded_goes_on_as_if_it_had_never_stopped() {
    // In the calm, on a floor that redraws itself, in the siren, in the wave, and on a floor that has been left and come back to.
    let moments = [
        ("+seconds1", 60),
        ("+tower_chapter 6 10 +tower_goto 24 24 +seconds10", 600),
        ("+tower_shift 20 +seconds10", 600),
        ("+tower_shift 20 +seconds10 +seconds10 +seconds10 +seconds10", 2400),
        (
            "+tower_floor 3 +tower_shift 20 +seconds10 +seconds10 +seconds10 +seconds10 +tower_floor 2 +tower_floor 3",
            2400,
        ),
    ];
    for (script, ticks) in moments {
        let (test_dir, start) = (test_dir(), format!("+tower_new 4000000000 +god {script}"));
        let straight = simulate(&test_dir, &format!("--frames {} {start}", ticks + 900));
        simulate(&test_dir, &format!("--frames {} {start} +save a", ticks + 1));
        let resumed = simulate(&test_dir, "--frames 900 +load a");
        assert_eq!(resumed.report().state_hash, straight.report().state_hash, "{script}");
        assert_ne!(
            simulate(&test_dir, "--frames 901 +load a").report().state_hash,
            straight.report().state_hash
        );
        assert!(test_dir.read("tower/a.sav").unwrap().len() < 400_000);
    }
}

#[test]
fn a_save_that_is_wrong_is_refused_by_name_and_the_game_goes_on() {
    let test_dir = test_dir();
    simulate(&test_dir, "--frames 1 +tower_new 5 +save good");
    let good = test_dir.read("tower/good.sav").unwrap();
    let with = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let cases = [
        (good[..good.len() - 4].to_vec(), "is damaged"),
        (good[..40].to_vec(), "is damaged"),
        (with(good.len() / 2, !good[good.len() / 2]), "is damaged"),
        (with("Temblor Tower save, version ".len(), b'7'), "is of version 7"),
        (b"5\nA_save_of_Quake\n".to_vec(), "is not a save of Tower"),
        (Vec::new(), "is not a save of Tower"),
    ];
    test_dir.sit("--no-draw --game tower +tower_new 6", |seat| {
        for (bytes, complaint) in cases {
            test_dir.write("tower/bad.sav", bytes);
            let said = seat.ask("load bad");
            assert!(said.contains(&format!("tower/bad.sav {complaint}")), "{said}");
        }
        assert!(seat.ask("load none").contains("tower/none.sav is missing"));
        assert!(status(seat, "seed").unwrap().starts_with("6 "));
    });
}

#[test]
fn the_launcher_starts_a_game_and_continues_from_the_last_lift() {
    let test_dir = TestDir::new();
    let before = test_dir.sit("", |seat| {
        seat.see("Survive an endless concrete block");
        seat.tap(&[DOWN, CROSS]);
        seat.wait(3);
        seat.tap(&[CROSS]);
        seat.see("Health");
        seat.ask("tower_goto 6 2");
        seat.wait(2);
        seat.tap(&[USE]);
        seat.see("Service tunnels");
        seat.tap(&[CROSS]);
        status(seat, "seed").unwrap()
    });
    assert!(before.contains("floor 3 "), "{before}");
    test_dir.sit("", |seat| {
        seat.see("Floor 3, level 1");
        seat.tap(&[CROSS]);
        seat.wait(3);
        assert_eq!(status(seat, "seed").unwrap(), before);
    });
}
