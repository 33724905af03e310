//! The commands, the report, and what a player does.

use super::*;

#[test]
fn home_is_crowded_and_busy_and_still_so_after_the_longest_shift() {
    let outcome = simulate(&test_dir(), "--frames 20400 +tower_new 9 +god +tower_shift 300");
    let [identities, actors, shifts, audits] =
        ["identities", "actors", "shifts", "audits"].map(|name| count(&outcome, name));
    assert_eq!([identities, shifts], [100_000, 1]);
    assert!(actors - count(&outcome, "dead") > 2000 && audits >= 2, "{:?}", outcome.report().game);
    for (name, least) in
        [("meals", 10), ("fights", 10), ("sheltered", 2000), ("cells_changed", 10_000)]
    {
        assert!(count(&outcome, name) >= least, "{:?}", outcome.report().game);
    }
    assert_eq!(["unreachable_rooms", "actors_in_walls"].map(|name| count(&outcome, name)), [0, 0]);
}

#[test]
fn the_wave_begins_thirty_seconds_after_the_siren() {
    let shifts = |frames| {
        count(&simulate(&test_dir(), &format!("--frames {frames} +tower_shift")), "shifts")
    };
    assert_eq!([1799, 1800].map(shifts), [0, 1]);
}

#[test]
fn seeds_are_whole_words_and_floors_wrap() {
    let test_dir = test_dir();
    let hash = |seed: u32| {
        simulate(&test_dir, &format!("--frames 1 +tower_new {seed}")).report().state_hash.clone()
    };
    assert_ne!(hash(u32::MAX), hash(u32::MAX - 1));
    for (floor, map) in
        [("63", "floor63"), ("-1", "floor63"), ("1000", "floor40"), ("4294967298", "floor2")]
    {
        test_dir.write("tower/go.cfg", format!("tower_floor {floor}"));
        assert_eq!(simulate(&test_dir, "--frames 1 +exec go.cfg").report().map, map);
    }
    let refused = test_dir.run_on_desktop("--game tower --no-draw +tower_new 4294967296");
    assert!(refused.status == Some(1) && refused.log.contains("is not from 0 to 4294967295"));
    assert_eq!(
        test_dir.run_on_desktop("--no-draw --frames 9 +tower_new 3").succeeded().report().map,
        "floor0"
    );
}

#[test]
fn the_table_holds_4096_and_no_more() {
    assert_eq!(count(&simulate(&test_dir(), "--frames 1 +tower_crowd 9999"), "actors"), 4096);
}

#[test]
fn a_locker_gives_once_and_its_bread_is_in_the_bag() {
    TestDir::new().sit("--game tower +tower_new 2 +tower_goto 14 14 0", |seat| {
        assert_eq!(status(seat, "use:").unwrap(), "Search the locker");
        seat.tap(&[USE]);
        seat.see("Got: Length of pipe, Grey bread (2)");
        assert_eq!(status(seat, "use:").unwrap(), "Open the locker");
        seat.tap(&[DOWN]);
        seat.see("Grey bread");
        seat.tap(&[RIGHT]);
        seat.see("at war with Strays");
        seat.tap(&[RIGHT]);
        seat.see("Shelter");
        seat.tap(&[RIGHT]);
        seat.see("Floor 0: Flats.");
        seat.tap(&[CIRCLE]);
        assert_eq!(status(seat, "panel:"), None);
    });
}

#[test]
fn what_is_put_in_a_locker_with_the_pad_is_there_after_loading() {
    let test_dir = TestDir::new();
    test_dir.sit("--game tower +tower_new 2 +tower_goto 14 14 0", |seat| {
        seat.tap(&[USE]);
        seat.tap(&[USE]);
        seat.tap(&[DOWN, CROSS]);
        seat.see("locker   1   bag   1");
        seat.tap(&[CIRCLE]);
        seat.ask("save kept");
    });
    test_dir.sit("--game tower +load kept", |seat| {
        seat.wait(2);
        seat.tap(&[USE]);
        seat.see("Grey bread");
        seat.tap(&[CROSS]);
        seat.see("The locker is empty.");
    });
}

#[test]
fn a_command_that_cannot_be_obeyed_says_why() {
    TestDir::new().sit("--no-draw --game tower +tower_new 2", |seat| {
        for (command, answer) in [
            ("tower_shift soon", "Usage: tower_shift [SECONDS]"),
            ("tower_floor up", "Usage: tower_floor NUMBER"),
            ("tower_chapter 8", "Usage: tower_chapter NUMBER [BEAT]"),
            ("tower_chapter 1 99", "Usage: tower_chapter NUMBER [BEAT]"),
            ("tower_anomaly 0", "Usage: tower_anomaly NUMBER"),
            ("pause", "\"pause\" does nothing in Tower."),
            ("tower_floor 70", "The 64 floors are a ring, so that is floor 6."),
        ] {
            let said = seat.ask(command);
            assert!(said.contains(answer), "{said}");
        }
    });
}

#[test]
fn the_siren_is_heard() {
    let loudness = |command: &str| {
        let sound = TestDir::new()
            .run_on_desktop(&format!("--game tower --renderer span --frames 30 {command}"))
            .succeeded()
            .sound;
        sound.iter().map(|pair| u64::from(pair[0].unsigned_abs())).sum::<u64>()
    };
    let (calm, siren) = (loudness(""), loudness("+tower_shift"));
    assert!(calm > 0 && siren > 2 * calm, "{calm} and {siren}");
}
