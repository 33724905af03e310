//! A game's own HUD, and what goes wrong in one. `tests/progs/hud` has the source of the HUD here.

use temblor_testkit::checkout;

use super::*;

/// The built-in game under the test HUD, which does what `scratch1` says.
fn with_test_hud() -> TestDir {
    let test_dir = TestDir::new();
    test_dir.copy(&checkout().join("tests/progs/csprogs.dat"), "strike/csprogs.dat");
    test_dir
}

#[test]
fn a_hud_reads_quakes_stats_and_draws_its_pictures() {
    with_test_hud().sit("--game strike +map start +impulse 9", |seat| {
        seat.wait(5);
        assert_eq!(seat.see("100 health, 100 shells, gun 1"), [8, 40]);
        seat.see("player    0|+3.50|00ff|-007|a%");
        assert_eq!(seat.ask("greet the \"whole world\""), "3 words, the last whole world\n");
        seat.screen().assert_is_golden("csqc");
    });
}

#[test]
fn a_hud_that_fails_or_loops_says_so_once_and_gives_way_to_the_status_bar() {
    for (fault, message) in
        [(1, "Spin is stuck in a loop"), (2, "Spin calls "), (3, "Spin stops with")]
    {
        with_test_hud().sit("--game strike +developer 1 +map start", |seat| {
            let start = seat.log().len();
            seat.ask(&format!("scratch1 {fault}"));
            seat.wait(3);
            let log = &seat.log()[start..];
            assert_eq!(log.matches(&format!("csprogs.dat: {message}")).count(), 1, "{log}");
            assert!(log.contains("Quake's status bar is shown instead."), "{log}");
            assert!(seat.log()[start..].contains("  in Spin (hud.qc)\n  in CSQC_DrawHud (hud.qc)"));
        });
    }
}

#[test]
fn a_damaged_hud_is_named() {
    let test_dir = TestDir::new();
    test_dir.write("strike/csprogs.dat", &temblor_tests::built_in("csprogs.dat")[..4000]);
    let outcome = test_dir.run_on_desktop("--game strike --frames 5 +map depot");
    assert!(outcome.succeeded().log.contains("csprogs.dat is cut short"));
}

#[test]
fn a_recording_has_the_hud() {
    let test_dir = TestDir::new();
    simulate(&test_dir, "--frames 40 +record match kasbah");
    test_dir.sit("--game strike +playdemo match", |seat| {
        seat.wait(10);
        seat.see("Plant the bomb at a site");
    });
}
