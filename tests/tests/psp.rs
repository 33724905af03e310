//! `psp-app` in PPSSPP: its hardware, and its ways of ending.

use temblor_tests::{Emulator, Outcome, Stage};

/// What a drill prints.
fn printed(outcome: Outcome) -> Vec<String> {
    assert_eq!(outcome.status, Some(0), "{}", outcome.log);
    outcome.log.trim_end().lines().map(String::from).collect()
}

#[test]
fn the_eboot_draws_at_the_screens_rate_with_the_whole_block() {
    let Some(emulator) = Emulator::find() else { return };
    let stage = Stage::new();
    let outcome = emulator.run(&stage, "--game strike --frames 60").succeeded();
    let report = outcome.report();
    assert_eq!(report.memory.budget, 20 << 20);
    assert!((57.0..64.0).contains(&report.fps), "{report:?}");
    assert!(outcome.ram_to_spare >= Some(224 << 10), "{:?}", outcome.ram_to_spare);
    assert_eq!(stage.read("temblor.log"), None);
}

#[test]
fn the_cpu_runs_at_full_speed_and_floats_do_not_trap() {
    let Some(emulator) = Emulator::find() else { return };
    assert_eq!(printed(emulator.drill(&Stage::new(), "machine")), ["333 MHz, 166 MHz", "inf NaN"]);
}

#[test]
fn memcpy_and_its_kin_agree_with_byte_loops_and_beat_a_cycle_a_byte() {
    let Some(emulator) = Emulator::find() else { return };
    let lines = printed(emulator.drill(&Stage::new(), "memory"));
    assert_eq!(lines[0], format!("{} cases agree", 9 * 9 * 72));
    let cycles = lines[1].parse::<u32>().unwrap() * 333;
    assert!(cycles < 1 << 20, "a mebibyte took {cycles} cycles");
}

#[test]
fn the_vfpu_mixes_light_to_the_same_bytes_as_its_portable_twin_in_under_half_the_time() {
    let Some(emulator) = Emulator::find() else { return };
    let lines = printed(emulator.drill(&Stage::new(), "batches"));
    assert_eq!(lines[0], "2400 cases agree");
    let [vector, portable] = [1, 2].map(|line| lines[line].parse::<u32>().unwrap());
    println!("100,000 texels of two layers: {vector} µs on the VFPU, {portable} µs without");
    assert!(2 * vector < portable);
}

#[test]
fn a_tap_between_two_slow_frames_is_not_lost() {
    let Some(emulator) = Emulator::find() else { return };
    // The drill reads the pad every 30 frames.
    let emulator = emulator.pad(45, "cross=1").pad(47, "cross=0,r=1,lx=1,ly=-1");
    let emulator = emulator.pad(75, "r=0").pad(77, "r=1,lx=0,ly=0").pad(105, "r=0");
    let wanted = [
        "[] [0.0, 0.0]",
        "[Down(Key(229)), Up(Key(229)), Down(Key(233))] [1.0, -1.0]",
        "[Up(Key(233)), Down(Key(233))] [0.0, 0.0]",
        "[Up(Key(233))] [0.0, 0.0]",
        "[] [0.0, 0.0]",
    ];
    assert_eq!(printed(emulator.drill(&Stage::new(), "pad")), wanted);
}

#[test]
fn a_second_of_sound_is_played_without_a_gap() {
    let Some(emulator) = Emulator::find() else { return };
    let sound = emulator.with_sound().drill(&Stage::new(), "sound").sound;
    let is_loud = |sample: &[i16; 2]| sample[1] > 4000;
    let start = sound.iter().position(is_loud).expect("there is sound");
    let played: Vec<_> = sound[start..].iter().copied().take_while(is_loud).collect();
    // The last part of a chunk of 512 samples stays in the ring. The emulator resamples by 0.1%.
    assert!(played.len().abs_diff(44_100 / 512 * 512) < 60, "{} samples", played.len());
    let teeth = played.array_windows().filter(|[a, b]| a[0] < 0 && b[0] >= 0).count();
    assert_eq!(teeth, 100);
}

#[test]
fn files_ignore_case_stay_in_their_folder_and_outnumber_the_kernels() {
    let Some(emulator) = Emulator::find() else { return };
    let stage = Stage::new();
    stage.write("id1/pak0.pak", "abcdefgh").write("id1/Maps/e1m1.bsp", "");
    let wanted = [
        // FAT lists a short name in capitals.
        r#"Ok(()) [("Maps", Folder), ("PAK0.PAK", File)]"#,
        "Err(NotFound)",
        "id1/nothing: Err(NotFound)",
        "id1/Maps: Err(NotFound)",
        "../X/drill.txt: Err(Denied)",
        "ms0:/PSP/GAME/X/drill.txt: Err(Denied)",
        &format!("{} Err(CutShort)", "abcdefgh".repeat(4)),
        &format!("PACK {}", temblor_assets::pak().len()),
    ];
    assert_eq!(printed(emulator.drill(&stage, "files")), wanted);
    assert_eq!(stage.read_text("id1/new/folder/a.log").unwrap(), "ab");
}

#[test]
fn sleep_holds_up_a_write_and_a_read_goes_on_where_it_was() {
    let Some(emulator) = Emulator::find() else { return };
    let stage = Stage::new();
    stage.write("dead", "");
    // The drill sleeps for a second, and then takes 0.2 s to change the clock.
    assert_eq!(printed(emulator.drill(&stage, "sleep")), ["sleep for 1.2 s"]);
    assert_eq!(stage.read_text("saved.txt").unwrap(), "saved");
}

#[test]
fn home_lets_the_engine_finish() {
    let Some(emulator) = Emulator::find() else { return };
    let stage = Stage::new();
    stage.write("temblor.cmdline", "--game strike --no-draw --report report.json");
    // HOME comes after three seconds, and the program would be cut off ten later.
    let outcome = emulator.stop_at(300).drill(&stage, "home").succeeded();
    assert!(outcome.report().frames > 0);
}

#[test]
fn a_panic_is_logged_and_shown_until_start_is_pressed() {
    let Some(emulator) = Emulator::find() else { return };
    let stage = Stage::new();
    let emulator = emulator.pad(20, "cross=1").pad(25, "cross=0").shoot(30);
    let outcome = emulator.pad(40, "start=1").pad(45, "start=0").stop_at(60).drill(&stage, "panic");
    assert_eq!(outcome.status, Some(1));
    let log = stage.read_text("temblor.log").unwrap();
    for part in [
        "It panicked at psp-app/examples/probe/drills.rs:",
        "index out of bounds: the len is 20971520 but the index is 2147483647",
        "The last of the console:\nAll is well so far.",
    ] {
        assert!(log.contains(part), "{log}");
    }
    let colours: std::collections::HashSet<_> = outcome.shots[0].pixels.iter().collect();
    assert_eq!(colours.len(), 3, "paper, the message and the heading");
}

#[test]
fn a_bad_command_line_is_explained_on_the_screen_and_in_the_log() {
    let Some(emulator) = Emulator::find() else { return };
    let stage = Stage::new();
    stage.write("temblor.cmdline", "--fast\r\n").write("temblor.log", "Earlier\n");
    let emulator = emulator.shoot(20).pad(25, "start=1").pad(30, "start=0").stop_at(60);
    let outcome = emulator.boot(&stage);
    assert_eq!(outcome.status, Some(2));
    let log = stage.read_text("temblor.log").unwrap();
    assert!(log.starts_with("Earlier\nTemblor "), "{log}");
    assert!(log.contains("temblor.cmdline: There is no option --fast."), "{log}");
    outcome.shots[0].assert_is_golden("error-screen");
}

#[test]
fn an_engine_failure_ends_an_unattended_run_with_a_report_and_a_log() {
    let Some(emulator) = Emulator::find() else { return };
    let stage = Stage::new();
    stage.write("file", "");
    let outcome = emulator.run(&stage, "--game strike --frames 1 --screenshot file/shot.png");
    assert_eq!(outcome.status, Some(1));
    assert!(stage.read_text("temblor.log").unwrap().contains(&outcome.report().errors[0]));
}
