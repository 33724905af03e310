//! Tables that are as long as a level needs.

use temblor_tests::{Device, Outcome, TestDir, level_with, stage_with_id1};

use super::files::wav;
use super::room::{Lumps, Mod, shared};

/// A level of a demo in protocol 666 that names so many models and sounds. It shows the last of the one,
/// and plays the last of the other.
fn demo_level(count: u16) -> Vec<u8> {
    let names = |ending: &str, first: u16| -> String {
        (first..=count).map(|number| format!("{number}.{ending}\0")).collect()
    };
    let lists = format!("\0maps/bare.bsp\0{}\0{}\0", names("spr", 2), names("wav", 1));
    let last = count.to_le_bytes();
    // The eye is at 0 0 40, the model at 32 0 40, and a coordinate counts eighths.
    let scenery = [&[43, 1][..], &last, &[0, 0, 0, 0, 1, 0, 0, 0, 0, 64, 1, 0]].concat();
    let sound = [&[6, 16, 0, 0][..], &last, &[0; 6]].concat();
    let start = [&[11, 154, 2, 0, 0, 1, 0], lists.as_bytes(), &[5, 1, 0, 25, 1]].concat();
    let tick = |at: u8| [&[7][..], &f32::from(at).to_le_bytes(), &[0x88, 1, 64, 1]].concat();
    let ticks = (1..8).map(|at| [tick(at), if at == 5 { sound.clone() } else { vec![] }].concat());
    let blocks = [start, [&scenery[..], &[25, 2]].concat(), vec![25, 3]].into_iter().chain(ticks);
    blocks.flat_map(|it| [&(it.len() as u32).to_le_bytes()[..], &[0; 12], &it].concat()).collect()
}

/// A game of 2,047 models and sounds, all blank but the last.
fn large_game() -> TestDir {
    let sprite = |colour: u8| {
        let header =
            [u32::from_le_bytes(*b"IDSP"), 1, 2, 0, 8, 8, 1, 0, 0, 0, -4_i32 as u32, 4, 8, 8];
        [bytemuck::cast_slice(&header), &[colour; 64][..]].concat()
    };
    let files = (1..=2047).flat_map(|number| {
        let (colour, sample, len) = if number == 2047 { (251, 228, 4000) } else { (255, 128, 8) };
        let sound = wav(1, 8, &vec![sample; len]);
        [(format!("{number}.spr"), sprite(colour)), (format!("sound/{number}.wav"), sound)]
    });
    let test_dir = stage_with_id1(|_| true);
    test_dir.write("id1/pak1.pak", temblor_assets::write::pak(&Vec::from_iter(files)));
    test_dir.write("id1/maps/bare.bsp", level_with(&[]));
    test_dir.write("id1/d.dem", [b"-1\n".to_vec(), demo_level(3), demo_level(2047)].concat());
    test_dir
}

#[test]
fn the_last_of_2047_models_is_seen_and_of_2047_sounds_heard_in_20_mib() {
    let (test_dir, run) = (large_game(), "--game id1 --quit-after-demo +cook_limit 0 +timedemo d");
    let outcome = test_dir.run_on_desktop(run).succeeded();
    let is_red = |&&[red, green, _]: &&[u8; 3]| red > 240 && green < 100;
    assert!(outcome.screenshot().pixels.iter().filter(is_red).count() > 500);
    let peak = outcome.sound.iter().map(|[left, _]| left.unsigned_abs()).max().unwrap();
    assert!(peak > 2000, "{peak}");
    if let Some(device) = temblor_testkit::is_thorough().then(Device::find).flatten() {
        let log = device.run(&test_dir, run).succeeded().log;
        assert!(!log.contains("does not fit"), "{log}");
    }
}

#[test]
fn the_table_of_entities_grows_in_play_and_through_a_change_of_renderer_while_memory_lasts() {
    let Some(game) = Mod::new() else { return };
    let crowd = |at| format!("classname=probe,think=ProbeCrowd,count=150,nextthink={}", at / 20.0);
    let mut entities = Vec::from_iter((30..70).map(|at| crowd(at as f32)));
    // The player stands against a box, whose model is a file of its own.
    entities
        .push("classname=probe,model=maps/box.bsp,solid=4,movetype=7,origin=-990 -704 0".into());
    game.with(&Lumps::room("", &Vec::from_iter(entities.iter().map(String::as_str))));
    game.put("maps/box.bsp", shared("maps/b_explob.bsp"));
    let wait = "w10;".repeat(8);
    let script = format!("map t; +forward; {wait} r_span 1; {wait} r_span 0; w10; save a");
    let [grown, roomy] = ["", "+max_edicts 8192"].map(|flags| {
        let hash = game.run(flags, &script).succeeded().report().state_hash.clone();
        (hash, game.saved("a").matches("\"crowd\"").count())
    });
    assert!(grown == roomy && grown.1 == 6000, "{grown:?} {roomy:?}");
    let cramped = game.run("--memory 7", &format!("map t; {wait}{wait}"));
    assert!(cramped.log.contains("needs more entities than this level's"), "{}", cramped.log);
}

#[test]
fn a_level_that_barely_fits_looks_the_same_and_outlasts_a_sky_that_it_has_no_room_for() {
    let Some(test_dir) = temblor_tests::shared_game() else { return };
    let run = |mib: u32, more: &str| {
        let level = "--frames 12 +con_notifytime 0 +map lq_e0m4 ++attack";
        test_dir.run_on_desktop(&format!("--memory {mib} {level} {more}"))
    };
    let taken = |outcome: &Outcome| {
        outcome.log.lines().find(|it| it.contains("level keep")).map(String::from)
    };
    let roomy = run(20, "+memory").succeeded();
    let whole = |it: &Outcome| it.status == Some(0) && !it.log.contains("Memory is short");
    let lean = (9..20).map(|mib| run(mib, "+memory")).find(whole).unwrap().succeeded();
    assert!(taken(&lean) != taken(&roomy), "{}", lean.log);
    assert!(lean.screenshot() == roomy.screenshot());

    let tga = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 0, 200];
    test_dir.write("id1/gfx/env/redup.tga", tga);
    let least = (6..20).find(|&mib| run(mib, "").status == Some(0)).unwrap();
    run(least, "+sky red").succeeded();
}
