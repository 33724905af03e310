//! The launcher's benchmark, and `r_speeds`.

use super::*;

const REPORT: &str = "temblor-benchmark.txt";

/// Chooses the row above Quit.
fn run_from_launcher(test_dir: &TestDir) -> String {
    test_dir.sit("--no-draw", |seat| {
        seat.tap(&[Key::PAGE_DOWN, UP, CROSS]);
        for _ in 0..7600 {
            if !seat.log().contains("The report is") {
                seat.wait(1);
            }
        }
        assert!(seat.log().contains(&format!("The report is {REPORT}")), "{}", seat.log());
    });
    test_dir.read_text(REPORT).expect("there is a report")
}

#[test]
fn with_only_the_eboot_the_benchmark_tours_the_built_in_games_and_saves_nothing() {
    let test_dir = TestDir::new();
    let report = run_from_launcher(&test_dir);
    assert!(report.starts_with("Temblor benchmark, version 1\n"), "{report}");
    for line in [
        temblor_engine::VERSION,
        "game: strike",
        "tour on kasbah\n  \"frames\": 3600,",
        "game: tower",
        "tour on floor0\n  \"frames\": 3600,",
    ] {
        assert!(report.contains(line), "{report}");
    }
    for save in ["strike/autosave", "strike/resume", "tower/autosave", "tower/resume"] {
        assert_eq!(test_dir.read(&format!("{save}.sav")), None, "{save}");
    }
}

#[test]
fn the_benchmark_times_those_of_quakes_demos_that_play() {
    let test_dir = stage_with_id1(|_| true);
    test_dir.run_on_desktop("--no-draw --frames 30 +record demo1 start").succeeded();
    test_dir.copy(&test_dir.path("id1/demo1.dem"), "id1/demo3.dem");
    test_dir.write("id1/demo2.dem", b"-1\n\x04\0\0\0............\x63bad");
    let report = run_from_launcher(&test_dir);
    let timed: Vec<_> = report.lines().filter(|line| line.ends_with(" on start")).collect();
    assert_eq!(timed, ["demo1.dem on start", "demo3.dem on start"]);
    for line in ["game: id1", "demo2.dem failed: ", "game: strike", "game: tower"] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn a_quake_that_cannot_start_is_noted_and_the_built_in_games_are_timed_all_the_same() {
    let test_dir = TestDir::new();
    let report = run_from_launcher(test_dir.write("id1/gfx.wad", "damaged"));
    for line in ["game: id1\nIt cannot start. ", "tour on kasbah", "tour on floor0"] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn strikes_tour_has_a_fight_in_it_and_towers_a_shift() {
    for (game, counter) in [("strike", "kills"), ("tower", "cells_changed")] {
        let script = format!("--no-draw --game {game} --quit-after-demo +benchmark");
        let outcome = TestDir::new().run_on_desktop(&script).succeeded();
        assert!(outcome.report().count(counter) > 0.0, "{game}");
    }
}

#[test]
fn a_benchmark_that_is_stopped_leaves_the_last_report() {
    let test_dir = TestDir::new();
    test_dir.write(REPORT, "the last");
    let script = "--no-draw --game strike --frames 30 +benchmark +wait +wait +togglemenu";
    assert!(test_dir.run_on_desktop(script).succeeded().log.contains("The benchmark was stopped"));
    assert_eq!(test_dir.read_text(REPORT).unwrap(), "the last");
}

#[test]
fn r_speeds_shows_the_stages_and_the_memory() {
    TestDir::new().sit("--game strike +r_speeds 1 +map start", |seat| {
        // The clock only moves between steps, by 16,667 microseconds.
        for line in ["frame       16.66 ms", "server      0.00 ms", "system     16.66 ms", "free"] {
            seat.see(line);
        }
    });
}
