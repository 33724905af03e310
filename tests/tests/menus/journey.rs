//! A whole visit, with the PSP's buttons alone.

use std::fmt::Write;

use temblor_tests::{Device, Outcome};

use super::*;

/// A tape that is being written, and the tick that it has reached.
struct Tape(String, u32);

impl Tape {
    fn hold(&mut self, key: Key, ticks: u32) -> &mut Self {
        let name = Key::NAMED.iter().find(|(known, _)| *known == key).unwrap().1;
        writeln!(self.0, "{} down {name}\n{} up {name}", self.1, self.1 + ticks).unwrap();
        self.wait(ticks + 1)
    }

    fn tap(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |tape, &key| tape.hold(key, 0))
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.1 += ticks;
        self
    }
}

/// A game in which the lava is to the player's right and kills at once, and the exit is just ahead.
fn short_game() -> TestDir {
    let test_dir = stage_with_id1(|name| !name.starts_with("maps/"));
    let changes = [
        ("-384 0 24", "720 0 24"),
        ("monster_walker", "light"),
        (r#""dmg" "30""#, r#""dmg" "100""#),
        (r#""targetname" "gate""#, r#""speed" "1000""#),
        (r#""map" "start""#, r#""map" "next""#),
    ];
    test_dir
        .write("id1/maps/start.bsp", level_with(&changes))
        .write("id1/maps/next.bsp", level_with(&[]));

    let mut tape = Tape("temblor tape 1\n".into(), 2);
    // The launcher, and a new game.
    tape.tap(&[CROSS]).wait(2).tap(&[CROSS, CROSS, CROSS]).wait(6);
    // The crosshair, and a save in s0.
    tape.tap(&[START, DOWN, DOWN, CROSS, DOWN, DOWN, CROSS, DOWN, DOWN, CROSS, START]);
    tape.tap(&[START, CROSS, DOWN, DOWN, CROSS, DOWN, CROSS]).wait(2);
    // Into the lava, where a quick save is refused.
    tape.hold(CIRCLE, 66).wait(20).tap(&[START, UP, CROSS]).wait(2);
    // The list of saves opens on the newest.
    tape.tap(&[START, CROSS, DOWN, CROSS, CROSS]).wait(6);
    // Through the exit, and past the tally.
    tape.hold(Key::PAD_TRIANGLE, 80).wait(66).hold(Key::PAD_R, 4).wait(6).tap(&[Key::PAD_UP]);
    test_dir.write("visit.tape", tape.0);
    test_dir
}

fn assert_arrived(test_dir: &TestDir, outcome: Outcome) -> String {
    let outcome = outcome.succeeded();
    assert_eq!(outcome.report().map, "next", "{}", outcome.log);
    assert!(
        outcome.log.contains("dead") && test_dir.read("id1/quick.sav").is_none(),
        "{}",
        outcome.log
    );
    assert!(test_dir.read_text("id1/s0.sav").unwrap().starts_with("5\nThe_Proving_Yard"));
    assert!(test_dir.read_text("id1/temblor.cfg").unwrap().ends_with("1\ncrosshair \"1\"\n"));
    outcome.report().state_hash.clone()
}

#[test]
fn buttons_lead_from_the_launcher_through_options_a_save_a_death_and_a_load_to_the_next_level() {
    let test_dir = short_game();
    let on_desktop = assert_arrived(&test_dir, test_dir.run_on_desktop("--tape visit.tape"));
    let Some(device) = Device::find() else { return };
    let test_dir = short_game();
    assert_eq!(assert_arrived(&test_dir, device.run(&test_dir, "--tape visit.tape")), on_desktop);
}
