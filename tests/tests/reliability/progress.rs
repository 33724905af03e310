//! The game in progress goes on, or is saved for Continue first.

use temblor_engine::{Key, Status};
use temblor_testkit::Fault;
use temblor_tests::{Seat, TestDir, built_in};

use super::*;

const CROSS: Key = Key::PAD_CROSS;
const START: Key = Key::PAD_START;

/// Reads a message, and leaves the menu.
fn dismiss(seat: &mut Seat<'_>) {
    seat.tap(&[START]);
}

/// Plays the test game until the player has 77 health and stands at x −340.
fn play_test_game<T: Send>(test_dir: &TestDir, then: impl FnOnce(&mut Seat<'_>) -> T + Send) -> T {
    sit_blind(test_dir, "--game test +map start", |seat| {
        seat.ask("give h 77; setpos -340 0 25 0 0 0; noclip 0");
        seat.wait(5);
        then(seat)
    })
}

fn health_and_place(seat: &mut Seat<'_>) -> [Option<i32>; 2] {
    ["health", "origin"].map(|field| player(seat, field))
}

#[test]
fn whatever_is_chosen_in_a_games_place_saves_it_for_continue() {
    let lines =
        ["quit", "disconnect", "game other", "playdemo a", "timedemo a", "demos", "benchmark"];
    for game in GAMES {
        let test_dir = test_dir();
        test_dir.write("other/quake.rc", "").write("other/maps/a.bsp", "");
        sit_blind(&test_dir, "--game id1 +autosave 0 +record a start", |seat| seat.wait(20));
        test_dir.write(&game.file("a.dem"), test_dir.read("id1/a.dem").unwrap());
        for line in lines {
            test_dir.take("temblor.recent");
            sit_blind(&test_dir, &format!("--game {}", game.folder), |seat| {
                begin_marked(seat, game);
                seat.order(line);
                // The battery runs out before anything else can be written.
                if seat.status == Status::Running {
                    seat.wait(3);
                    seat.machine().strike(Fault::Locked, 0);
                }
            });
            assert!(after_continue(&test_dir, is_marked), "{game:?}, {line}");
        }
    }
}

#[test]
fn quit_in_the_menu_saves_the_game_and_says_so_first_if_it_cannot() {
    for game in GAMES {
        let test_dir = test_dir();
        sit_blind(&test_dir, &format!("--game {}", game.folder), |seat| {
            begin_marked(seat, game);
            seat.machine().strike(Fault::Full, 0);
            seat.order("menu_quit");
            seat.tap(&[CROSS]);
            assert!(seat.log().contains("the storage is full. Choose again"), "{}", seat.log());
            assert_eq!(seat.status, Status::Running);
            seat.machine().mend();
            seat.tap(&[CROSS, CROSS]);
            assert_eq!(seat.status, Status::Quit);
        });
        assert!(after_continue(&test_dir, is_marked), "{game:?}");
    }
}

#[test]
fn a_command_that_leaves_a_game_which_cannot_be_saved_says_so_first() {
    for (game, line) in [(STRIKE, "quit"), (TOWER, "game id1; resetcfg"), (QUAKE, "tower_new 1")] {
        let test_dir = test_dir();
        test_dir.write(&game.file("temblor.cfg"), "fov 100");
        sit_blind(&test_dir, &format!("--game {}", game.folder), |seat| {
            begin_marked(seat, game);
            seat.machine().strike(Fault::Full, 0);
            assert!(seat.order(line).contains("the storage is full. Choose again"), "{line}");
            seat.machine().mend();
            seat.tap(&[Key::PAD_CIRCLE]);
            assert!(seat.status == Status::Running && is_marked(seat), "{line}");
        });
        assert_eq!(test_dir.read_text(&game.file("temblor.cfg")).unwrap(), "fov 100");
    }
}

#[test]
fn a_mistyped_or_damaged_demo_or_a_mistyped_level_leaves_the_game_running() {
    for game in GAMES {
        let test_dir = test_dir();
        test_dir
            .write(&game.file("bad.dem"), "not a demo at all, and with no end to its first line");
        sit_blind(&test_dir, &format!("--game {}", game.folder), |seat| {
            begin_marked(seat, game);
            for (line, file) in [
                ("playdemo typo", "typo.dem"),
                ("timedemo typo", "typo.dem"),
                ("playdemo bad", "bad.dem"),
                ("map typo", "typo.bsp"),
                ("record a typo", "typo.bsp"),
            ] {
                assert!(seat.order(line).contains(file), "{game:?}, {line}");
                dismiss(seat);
                assert!(is_marked(seat), "{game:?}, {line}");
            }
        });
    }
}

#[test]
fn a_new_game_that_fails_has_saved_the_last_one_for_continue() {
    let test_dir = test_game("");
    test_dir.write("test/maps/bad.bsp", &built_in("maps/start.bsp")[..2000]);
    play_test_game(&test_dir, |seat| {
        seat.order("map bad");
        seat.wait(3);
        seat.tap(&[CROSS, CROSS]);
        assert_eq!(health_and_place(seat), [Some(77), Some(-340)]);
    });
}

#[test]
fn a_next_level_that_is_damaged_or_too_big_leads_back_to_this_ones_start_with_the_players_things() {
    let whole = built_in("maps/start.bsp");
    let mut huge = whole.clone();
    // Its light takes more than all the memory.
    let lump = [whole.len() as u32, 24 << 20].map(u32::to_le_bytes);
    huge[4 + 8 * 8..][..8].copy_from_slice(lump.as_flattened());
    huge.resize(whole.len() + (24 << 20), 0);
    for (next, error) in [
        (whole[..2000].to_vec(), "is cut short"),
        (huge, "does not fit"),
        (level(0, "{ classname probe model absent.mdl }"), "absent.mdl is missing"),
        (level(0, "{ classname FailForEver }"), "is stuck in a loop"),
    ] {
        let test_dir = test_game("");
        test_dir.write("test/maps/next.bsp", next);
        play_test_game(&test_dir, |seat| {
            seat.order("toggleconsole; changelevel next");
            assert!(seat.log().contains(error), "{}", seat.log());
            dismiss(seat);
            assert_eq!(health_and_place(seat), [Some(77), Some(-384)], "{error}");
            seat.machine().strike(Fault::Locked, 0);
        });
        assert_eq!(after_continue(&test_dir, health_and_place), [Some(77), Some(-384)], "{error}");
    }
}

#[test]
fn a_game_outlives_a_loop_an_error_and_a_full_table() {
    for (function, error) in [
        ("FailForEver", "is stuck in a loop"),
        ("FailOutright", "no way on"),
        ("FailCrowd", "needs more entities"),
    ] {
        let test_dir = test_game(&format!("{{ classname probe think {function} nextthink 2 }}"));
        play_test_game(&test_dir, |seat| {
            seat.wait(60);
            assert!(seat.log().contains(error), "{}", seat.log());
            dismiss(seat);
            // A rocket needs an entity.
            seat.ask("god; impulse 6");
            seat.wait(30);
            assert_eq!(health_and_place(seat), [Some(77), Some(-340)], "{function}");
            assert_eq!(seat.log().matches("progs.dat: ").count(), 1, "{}", seat.log());
        });
        let found = after_continue(&test_dir, |seat| {
            seat.ask("impulse 6");
            seat.wait(30);
            (seat.log().contains("progs.dat: "), health_and_place(seat))
        });
        assert_eq!(found, (false, [Some(77), Some(-340)]), "{function}");
        assert_eq!(test_dir.read("test/auto~interrupted.sav"), None);
    }
}

#[test]
fn a_fault_that_comes_straight_back_leads_to_the_levels_start_with_the_players_things() {
    let trap =
        r#"{ classname probe solid 1 touch FailForEver mins "-120 -99 0" maxs "-80 99 99" }"#;
    let test_dir = test_game(trap);
    play_test_game(&test_dir, |seat| {
        seat.ask("setpos -100 0 25 0 0 0; noclip 0");
        for _ in 0..2 {
            seat.wait(5);
            dismiss(seat);
        }
        seat.wait(30);
        assert_eq!(seat.log().matches("is stuck in a loop").count(), 2, "{}", seat.log());
        assert_eq!(health_and_place(seat), [Some(77), Some(-384)]);
    });
    assert_eq!(after_continue(&test_dir, health_and_place), [Some(77), Some(-384)]);
}

#[test]
fn a_save_that_turns_out_bad_half_way_returns_to_the_game_or_without_storage_to_its_start() {
    for (fault, place) in [(None, -340), (Some(Fault::Full), -384)] {
        let test_dir = test_game("");
        play_test_game(&test_dir, |seat| {
            seat.ask("save good");
            let text = test_dir.read_text("test/good.sav").unwrap();
            test_dir.write("test/bad.sav", text.replace("\"77.000000\"", "\"7,7\""));
            seat.ask("give h 55");
            fault.inspect(|&fault| seat.machine().strike(fault, 0));
            seat.order("load bad");
            assert!(seat.log().contains("test/bad.sav is damaged"), "{}", seat.log());
            dismiss(seat);
            let health = if fault.is_none() { 55 } else { 100 };
            assert_eq!(health_and_place(seat), [Some(health), Some(place)]);
        });
        assert_eq!(test_dir.read("test/auto~interrupted.sav"), None);
    }
}

#[test]
fn a_load_that_the_storage_fails_at_any_point_leaves_one_game_or_the_other() {
    for game in GAMES {
        sit_blind(&test_dir(), &format!("--game {}", game.folder), |seat| {
            begin_marked(seat, game);
            seat.ask("save a");
            let start = seat.machine().operations;
            seat.order("load a");
            let count = seat.machine().operations - start;
            let mut failures = 0;
            for after in (0..count).step_by(either(count.div_ceil(16) as usize, 1)) {
                let start = seat.log().len();
                seat.machine().strike(Fault::Hiccup, after);
                seat.order("load a");
                seat.machine().mend();
                failures += u32::from(seat.log()[start..].contains("could not be read"));
                // This leaves whichever of the console and the menu is open.
                seat.tap(&[Key::PAD_CIRCLE]);
                assert!(is_marked(seat), "{game:?}, after {after}:\n{}", &seat.log()[start..]);
            }
            assert!(failures > 0, "{game:?}");
        });
    }
}

#[test]
fn after_a_map_has_changed_its_start_is_offered_with_the_players_things() {
    let test_dir = test_game("");
    play_test_game(&test_dir, |_| {});
    test_dir.write("test/maps/start.bsp", level(-300, ""));
    test_dir.sit("", |seat| {
        seat.tap(&[CROSS]);
        seat.wait(6);
        seat.see("resume.sav was saved in a level that has changed");
        seat.tap(&[CROSS]);
        assert_eq!(health_and_place(seat), [Some(77), Some(-300)]);
    });
}

#[test]
fn the_benchmarks_tour_is_never_saved() {
    let test_dir = TestDir::new();
    sit_blind(&test_dir, "--game strike +benchmark", |seat| (0..200).for_each(|_| _ = seat.step()));
    assert_eq!(
        ["temblor.recent", "strike/resume.sav"].map(|name| test_dir.read(name)),
        [None, None]
    );
}

#[test]
fn continue_remembers_the_mission_pack() {
    let test_dir = test_dir();
    test_dir.write("hipnotic/maps/hip.bsp", built_in("maps/start.bsp")).write("mod/maps/a.bsp", "");
    sit_blind(&test_dir, "--game mod --hipnotic +map hip", |seat| drop(seat.ask("god")));
    assert!(after_continue(&test_dir, is_marked));
    sit_blind(&test_dir, "--game mod +disconnect +menu_main", |seat| {
        seat.tap(&[CROSS]);
        seat.wait(6);
        assert!(is_marked(seat), "{}", seat.log());
    });
}

#[test]
fn a_game_with_the_longest_name_is_saved_recorded_and_continued() {
    let (test_dir, folder) = (test_dir(), "m".repeat(63));
    test_dir.write(&format!("{folder}/maps/a.bsp"), "");
    sit_blind(&test_dir, &format!("--game {folder} +map start"), |seat| {
        seat.ask("god; save slot; record film");
        seat.wait(3);
    });
    for file in ["autosave.sav", "slot.sav", "resume.sav", "film.dem"] {
        assert!(test_dir.read(&format!("{folder}/{file}")).is_some(), "{file}");
    }
    assert!(after_continue(&test_dir, is_marked));
}
