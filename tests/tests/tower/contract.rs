//! The first contract, played on the PSP's buttons by the pilot.

use temblor_testkit::checkout;
use temblor_tests::Emulator;

use super::pilot::{EYES, Pilot};
use super::*;

const TAPE: &str = "tests/tapes/tower.tape";
const GAME: &str = "--game tower --no-draw +tower_new 1";

fn record(game: &str) -> String {
    let test_dir = TestDir::new();
    test_dir.sit(&format!("--record-tape new.tape {game} {EYES}"), |seat| {
        Pilot::new(seat).play_until(6, |pilot| pilot.screen.number("chapter") == 1);
    });
    let tape = test_dir.read_text("new.tape").expect("a tape is recorded");
    tape.lines().filter(|line| !line.ends_with("F11")).flat_map(|line| [line, "\n"]).collect()
}

/// As with a golden, deleting the tape has this write a new one.
#[test]
fn a_tape_completes_the_first_contract_in_the_same_state_on_both_platforms() {
    let (path, test_dir) = (checkout().join(TAPE), TestDir::new());
    if !path.exists() {
        std::fs::write(&path, record(GAME)).unwrap();
        panic!("{TAPE} was missing, and has been recorded");
    }
    let arguments = format!("--tape tower.tape {GAME}");
    let desktop = test_dir.copy(&path, "tower.tape").run_on_desktop(&arguments).succeeded();
    assert_eq!(["contracts", "shifts"].map(|name| count(&desktop, name)), [1, 1]);
    if let Some(emulator) = Emulator::find() {
        let psp = emulator.hurried().run(&test_dir, &format!("--headless {arguments}")).succeeded();
        assert_eq!(psp.report().state_hash, desktop.report().state_hash);
        assert_eq!(psp.report().game, desktop.report().game);
    }
}

#[test]
fn the_compass_and_the_prompts_lead_through_the_first_contract_on_other_seeds() {
    for seed in [0, 77, u32::MAX] {
        let game = format!("--game tower --no-draw +tower_new {seed} +god");
        let test_dir = TestDir::new();
        test_dir.write("new.tape", record(&game));
        assert_eq!(
            count(
                &test_dir.run_on_desktop(&format!("--tape new.tape {game}")).succeeded(),
                "contracts"
            ),
            1
        );
    }
}
