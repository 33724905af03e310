//! The built-in game, in PPSSPP and on the desktop.

use temblor_testkit::checkout;
use temblor_tests::{Emulator, TestDir, Tolerance};

/// Runs the same frames on both, and checks that they agree with each other and with a golden.
fn assert_golden(test_dir: &TestDir, name: &str, arguments: &str) {
    let arguments = format!("--game strike +con_notifytime 0 +r_clearwater 0 {arguments}");
    let desktop = test_dir.run_on_desktop(&arguments).succeeded();
    if let Some(emulator) = Emulator::find() {
        let psp = emulator.run(test_dir, &arguments).succeeded();
        assert_eq!(psp.report().state_hash, desktop.report().state_hash);
        psp.screenshot().assert_is_golden(name);
    }
    desktop.screenshot().assert_is_near_golden(name, Tolerance::GE_MODEL);
    if !arguments.contains("--tape") {
        test_dir.assert_gpu_is_near_golden(&arguments, name);
    }
}

#[test]
fn the_hall_has_its_lamps_sign_and_status_bar() {
    assert_golden(&TestDir::new(), "hall", "--frames 10");
}

#[test]
fn the_yard_has_its_sky_pool_and_a_shot_in_flight() {
    let shot = "+impulse 9 +setpos 250 60 24 6 -28 0 +wait +wait +wait +wait ++attack";
    assert_golden(&TestDir::new(), "yard", &format!("--frames 8 +map start {shot}"));
}

#[test]
fn the_gallery_shows_through_its_railing() {
    assert_golden(
        &TestDir::new(),
        "gallery",
        "--frames 4 +gamma 0.8 +viewsize 90 +map start +setpos 620 380 152 12 -110 0",
    );
}

#[test]
fn a_tape_plays_to_the_same_state_and_picture_on_both() {
    let test_dir = TestDir::new();
    test_dir.copy(&checkout().join("tests/tapes/yard.tape"), "yard.tape");
    assert_golden(&test_dir, "tape", "--tape yard.tape");
}

#[test]
fn the_state_depends_on_the_input_and_on_nothing_else() {
    let test_dir = TestDir::new();
    test_dir.copy(&checkout().join("tests/tapes/yard.tape"), "yard.tape");
    let hash = |arguments: &str| {
        test_dir
            .run_on_desktop(&format!("--game strike {arguments}"))
            .succeeded()
            .report()
            .state_hash
            .clone()
    };
    let played = hash("--no-draw --tape yard.tape --record-tape copy.tape");
    assert_eq!(hash("--no-draw --tape copy.tape --memory 7"), played);
    assert_ne!(hash("--no-draw --frames 270"), played);
}

#[test]
fn a_shot_is_heard_from_the_tick_that_it_is_fired() {
    let test_dir = TestDir::new();
    let script = "ambient_level 0; map start; stopsound; impulse 9\n".to_owned()
        + &"wait\n".repeat(60)
        + "stopsound; wait; wait; +attack";
    test_dir.write("strike/shot.cfg", script);
    let sound =
        test_dir.run_on_desktop("--game strike --frames 70 +exec shot.cfg").succeeded().sound;
    let loudest = |tick: usize| {
        sound[tick * 735..][..735].iter().map(|sample| sample[0].unsigned_abs()).max()
    };
    assert_eq!(loudest(61), Some(0));
    assert!(loudest(62) > Some(3000), "{:?}", loudest(62));
}
