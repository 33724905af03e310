//! PPSSPP as the model's judge.

use temblor_device::Costs;
use temblor_tests::{Device, Emulator, TestDir, shared_game};

use super::{GAMES, test_dir};

#[test]
fn the_eboot_draws_at_the_screens_rate_with_the_whole_block() {
    let Some(emulator) = Emulator::find() else { return };
    let test_dir = TestDir::new();
    let outcome = emulator.run(&test_dir, "--game strike --frames 60").succeeded();
    let report = outcome.report();
    assert_eq!(report.memory.budget, 20 << 20);
    assert!((57.0..64.0).contains(&report.fps), "{report:?}");
    assert!(outcome.ram_to_spare >= Some(224 << 10), "{:?}", outcome.ram_to_spare);
    assert_eq!(test_dir.read("temblor.log"), None);
}

#[test]
fn without_its_penalties_the_model_has_ppsspps_state_and_its_times_to_a_tenth() {
    for game in GAMES {
        assert_agree(&test_dir(), &format!("--frames 120 {} ++right ++attack", game.announced()));
    }
}

/// A timedemo also waits for the GE.
#[test]
fn without_its_penalties_the_model_waits_for_the_ge_as_long_as_ppsspp_does() {
    let Some(game) = shared_game() else { return };
    for demo in ["demo1", "demo2", "demo3"] {
        assert_agree(&game, &format!("--game id1 --quit-after-demo +timedemo {demo}"));
    }
}

#[track_caller]
fn assert_agree(test_dir: &TestDir, arguments: &str) {
    let Some((emulator, device)) = Emulator::find().zip(Device::find()) else { return };
    let device = device.with(|setup| setup.costs = Costs::WITHOUT_PENALTIES);
    let emulated = emulator.hurried().run(test_dir, arguments).succeeded();
    let modelled = device.run(test_dir, arguments).succeeded();
    let [emulated, modelled] = [emulated.report(), modelled.report()];
    assert_eq!(modelled.state_hash, emulated.state_hash, "{arguments}");
    let ratios = [
        modelled.frame_ms.mean / emulated.frame_ms.mean,
        modelled.frame_ms.p99 / emulated.frame_ms.p99,
    ];
    println!("{arguments}: the mean and the p99 are {ratios:.3?} of PPSSPP's");
    assert!(ratios.iter().all(|ratio| (0.9..1.1).contains(ratio)), "{arguments}: {ratios:?}");
}

#[test]
fn a_save_that_ppsspp_writes_in_the_background_is_the_desktops() {
    let Some(emulator) = Emulator::find() else { return };
    let (emulated, on_desktop, game) = (test_dir(), test_dir(), GAMES[0]);
    let arguments = format!("--no-draw --frames 9 {} +save a", game.announced());
    emulator.run(&emulated, &arguments).succeeded();
    on_desktop.run_on_desktop(&arguments).succeeded();
    assert!(
        emulated.read(&game.file("a.sav")).unwrap()
            == on_desktop.read(&game.file("a.sav")).unwrap()
    );
}

#[test]
fn the_screen_of_a_failure_is_the_same_in_ppsspp() {
    let Some(emulator) = Emulator::find() else { return };
    let test_dir = TestDir::new();
    test_dir.write("temblor.cmdline", "--fast");
    emulator.shoot(20).stop_at(22).boot(&test_dir).shots[0].assert_is_golden("error-screen");
}
