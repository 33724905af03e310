//! The career, from a first start to its records.

use temblor_engine::Key;
use temblor_testkit::{checkout, is_thorough};
use temblor_tests::{Device, Pilot};

use super::*;

const TAPE: &str = "tests/tapes/career.tape";

/// From the launcher by way of Strike, Single player, Career and the stick's layout to the first match.
fn begin(seat: &mut Seat<'_>, mut look: impl FnMut(&mut Seat<'_>, &str)) {
    for screen in ["launcher", "", "menu", "sticks", "ladder"] {
        seat.wait(10);
        look(seat, screen);
        seat.tap(&[Key::PAD_CROSS]);
    }
}

fn record() -> String {
    let bindings = TestDir::new().sit("--no-draw", |seat| {
        begin(seat, |_, _| {});
        Pilot::bindings(seat)
    });
    // The pilot is no great player, so it may need several tries, each after another pause.
    let attempt = |pause: u32| {
        let test_dir = TestDir::new();
        test_dir.write("strike/autoexec.cfg", &bindings);
        test_dir.sit("--no-draw --record-tape new.tape", |seat| {
            begin(seat, |_, _| {});
            seat.wait(100 + 30 * pause);
            Pilot::default().finish_match(seat);
            seat.wait(10);
        });
        let has_won = test_dir.read_text("strike/temblor.cfg")?.contains("career1_medals");
        test_dir.read_text("new.tape").filter(|_| has_won)
    };
    Pilot::without_peeks(&(0..8).find_map(attempt).expect("the pilot wins"))
}

#[test]
fn each_screen_of_a_first_start_is_as_it_was() {
    TestDir::new().sit("", |seat| {
        begin(seat, |seat, screen| {
            if !screen.is_empty() {
                seat.screen().assert_is_golden(&format!("strike-{screen}"));
            }
        });
    });
}

/// As with a golden, deleting the tape has this write a new one.
#[test]
fn a_tape_wins_the_first_match_from_a_cold_start_and_its_medal_is_kept() {
    let (path, test_dir) = (checkout().join(TAPE), TestDir::new());
    let Ok(tape) = std::fs::read_to_string(&path) else {
        std::fs::write(&path, record()).unwrap();
        panic!("{TAPE} was missing, and has been recorded");
    };
    let ticks: u32 = tape.lines().last().and_then(|it| it.split(' ').next()?.parse().ok()).unwrap();
    test_dir.write("career.tape", tape).sit("--tape career.tape", |seat| {
        seat.is_looking = false;
        seat.wait(ticks + 2);
        assert!(own(seat, "frags") > 0.0);
        assert!(test_dir.read_text("strike/temblor.cfg").unwrap().contains("career1_medals"));
        seat.tap(&[Key::PAD_TRIANGLE]);
        assert_shows(seat, "result");
        // The next match is on the same map, and has rounds.
        seat.tap(&[Key::PAD_CROSS]);
        seat.wait(10);
        assert_eq!([own(seat, "frags"), own(seat, "money")], [0.0, 800.0]);
    });
    let medals = |test_dir: &TestDir| {
        let kept = test_dir.read_text("strike/temblor.cfg").unwrap();
        kept.lines()
            .find_map(|line| line.strip_prefix("career1_medals \"")?[..3].parse::<u32>().ok())
    };
    let won = medals(&test_dir);
    assert!(matches!(won, Some(1..=3)), "{won:?}");
    test_dir.sit("--game strike --no-draw +map start", |seat| _ = seat.ask("resetcfg"));
    assert_eq!(medals(&test_dir), won);
}

#[test]
fn that_tape_wins_on_a_psp_too() {
    let Some(device) = Device::find().filter(|_| is_thorough()) else { return };
    let (test_dir, arguments) = (TestDir::new(), "--headless --no-draw --tape career.tape");
    test_dir.copy(&checkout().join(TAPE), "career.tape");
    let [psp, desktop] = [device.run(&test_dir, arguments), test_dir.run_on_desktop(arguments)];
    let [psp, desktop] = [psp, desktop].map(Outcome::succeeded);
    assert_eq!(psp.report().count("matches"), 1.0);
    assert_eq!(psp.report().state_hash, desktop.report().state_hash);
}

#[test]
fn only_a_match_that_has_been_earned_starts_on_its_own_map() {
    let test_dir = TestDir::new();
    test_dir
        .write("strike/temblor.cfg", "// Temblor's settings, version 1\ncareer1_medals 003001\n");
    watch(&test_dir, "+career -1 +map kasbah", |seat| {
        seat.wait(10);
        assert_shows(seat, "medals");
        [Key::PAD_DOWN, Key::PAD_CROSS].into_iter().for_each(|key| seat.tap(&[key]));
        assert!(seat.ask("status").contains("kasbah"));
        [Key::PAD_UP, Key::PAD_CROSS].into_iter().for_each(|key| seat.tap(&[key]));
        seat.wait(10);
        assert!(seat.ask("status").contains("depot"));
        assert_eq!(own(seat, "team"), 2.0);
    });
}

#[test]
fn the_list_of_maps_has_pictures_and_the_help_has_every_button() {
    TestDir::new().sit("--game strike +menu_singleplayer", |seat| {
        let [down, yes] = [Key::PAD_DOWN, Key::PAD_CROSS];
        seat.tap(&[down, yes]);
        seat.screen().assert_is_golden("strike-match");
        seat.tap(&[down, yes, down]);
        seat.wait(20);
        seat.screen().assert_is_golden("strike-maps");
        seat.tap(&[Key::PAD_CIRCLE; 3]);
        seat.tap(&[down, down, down, yes]);
        seat.screen().assert_is_golden("strike-buttons");
        seat.tap(&[yes]);
        seat.screen().assert_is_golden("strike-help");
    });
}
