//! The shared levels and demos, within a PSP-1000's memory.

use temblor_testkit::{checkout, files_under, shared_data};
use temblor_tests::{Device, Emulator, real_progs, shared_game};

/// The levels that take most memory.
const HEAVIEST: [&str; 3] = ["lq_e1m7", "lq_e1m8", "lq_e4m1"];
/// Turns once round in twelve frames, firing.
const LOOK_AROUND: &str = "+cl_yawspeed 1200 +god ++left ++attack";

#[test]
fn every_level_is_drawn_with_no_overflow_and_no_fault() {
    let Some((test_dir, data)) = shared_game().zip(shared_data()) else { return };
    let files = files_under(&data.join("id1/maps"), "bsp");
    let levels: Vec<_> = files
        .iter()
        .filter_map(|file| file.file_stem()?.to_str())
        .filter(|name| !name.starts_with("b_"))
        .collect();
    assert_eq!(levels.len(), 22);
    for level in levels {
        let outcome =
            test_dir.run_on_desktop(&format!("--frames 12 +map {level} {LOOK_AROUND}")).succeeded();
        assert_eq!((outcome.report().map.as_str(), outcome.report().frames), (level, 12));
        assert!(outcome.report().ge.vertices > 100.0, "{level}");
    }
}

#[test]
fn the_heaviest_levels_run_on_a_psp_as_on_the_desktop() {
    let Some((test_dir, device)) = shared_game().zip(Device::find()) else { return };
    let tour = HEAVIEST
        .map(|level| format!("changelevel {level}; echo Visiting {level}\n{}", "wait\n".repeat(12)))
        .concat();
    test_dir.write("id1/tour.cfg", tour + "quit");
    let arguments = format!("+map start {LOOK_AROUND} +exec tour.cfg");
    let psp = device.run(&test_dir, &arguments).succeeded();
    assert!(
        HEAVIEST.iter().all(|level| psp.log.contains(&format!("Visiting {level}"))),
        "{}",
        psp.log
    );
    assert_eq!(psp.report().map, HEAVIEST[2]);
    assert_eq!(
        psp.report().state_hash,
        test_dir.run_on_desktop(&format!("--no-draw {arguments}")).report().state_hash
    );
}

#[test]
fn a_fight_on_the_first_level_ends_in_the_same_state_in_ppsspp() {
    if real_progs().is_none() {
        return;
    }
    let Some((test_dir, emulator)) = shared_game().zip(Emulator::find()) else { return };
    test_dir.copy(&checkout().join("tests/tapes/lq_e0m1.tape"), "fight.tape");
    let arguments = "--tape fight.tape +bind F1 save end +map lq_e0m1";
    let psp = emulator.hurried().run(&test_dir, arguments).succeeded();
    assert!(psp.log.matches("You got").count() >= 2, "{}", psp.log);
    let save = test_dir.read_text("id1/end.sav").unwrap();
    // The globals come first in a save, and the player is the first entity with an origin.
    let first = |key: &str| {
        save.split(&format!("\n\"{key}\" \""))
            .nth(1)
            .unwrap()
            .split([' ', '"'])
            .map_while(|number| number.parse().ok())
            .collect::<Vec<f32>>()
    };
    assert_eq!(first("killed_monsters"), [6.0]);
    // The door is at y = 928, and the level starts north of it.
    assert!(first("origin")[1] < 900.0);
    assert_eq!(
        psp.report().state_hash,
        test_dir.run_on_desktop(&format!("--no-draw {arguments}")).report().state_hash
    );
}

#[test]
fn a_timedemo_draws_a_frame_for_each_message() {
    let Some(test_dir) = shared_game() else { return };
    for (demo, level, frames) in
        [("demo1", "lq_e0m1", 1357), ("demo2", "lq_e0m4", 1359), ("demo3", "lq_e0m6", 1352)]
    {
        let outcome = test_dir
            .run_on_desktop(&format!("--no-draw --quit-after-demo +timedemo {demo}"))
            .succeeded();
        assert_eq!((outcome.report().map.as_str(), outcome.report().frames), (level, frames));
        assert!(outcome.log.contains(&format!("{frames} frames")));
    }
}

#[test]
fn the_demos_take_turns_while_nobody_plays() {
    let Some(test_dir) = shared_game() else { return };
    // Each lasts 44 seconds.
    let level_after = |seconds: u32| {
        test_dir
            .run_on_desktop(&format!("--game id1 --no-draw --frames {}", seconds * 60))
            .succeeded()
            .report()
            .map
            .clone()
    };
    assert_eq!([40, 50, 100, 140].map(level_after), ["lq_e0m1", "lq_e0m4", "lq_e0m6", "lq_e0m1"]);
}

#[test]
fn models_and_sounds_that_were_evicted_come_back_the_same() {
    let Some(test_dir) = shared_game() else { return };
    test_dir.write(
        "id1/late.cfg",
        "timedemo demo3; viewsize 30\n".to_owned() + &"wait\n".repeat(699) + "viewsize 100",
    );
    let [roomy, tight] = [20, 12].map(|mib| {
        test_dir.run_on_desktop(&format!("--memory {mib} --frames 700 +exec late.cfg")).succeeded()
    });
    assert!(roomy.report().memory.peak > 13 << 20, "{:?}", roomy.report().memory);
    assert!(!tight.log.contains("lower quality"), "{}", tight.log);
    assert!(tight.report().reads_in_play.background > 0);
    assert!(roomy.sound == tight.sound);
    tight.screenshot().assert_is_near(
        roomy.screenshot(),
        temblor_tests::Tolerance::EXACT,
        "evicted",
    );
}

#[test]
fn a_bsp2_level_with_missing_and_odd_textures_is_drawn() {
    let Some((test_dir, data)) = shared_game().zip(shared_data()) else { return };
    test_dir.copy(&data.join("samples/bsp2.bsp"), "id1/maps/wide.bsp");
    assert!(
        test_dir
            .run_on_desktop(&format!("--frames 12 +map wide {LOOK_AROUND}"))
            .succeeded()
            .report()
            .ge
            .draws
            > 20.0
    );
}
