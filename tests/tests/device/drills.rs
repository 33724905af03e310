//! The parts of `psp-app` one at a time, and its ways of ending.

use temblor_device::Costs;
use temblor_tests::{Device, Outcome, TestDir, Tolerance};

/// What a drill prints.
fn printed(outcome: Outcome) -> Vec<String> {
    assert_eq!(outcome.status, Some(0), "{}", outcome.log);
    outcome.log.trim_end().lines().map(String::from).collect()
}

#[test]
fn the_cpu_runs_at_full_speed_and_floats_do_not_trap() {
    let Some(device) = Device::find() else { return };
    assert_eq!(printed(device.drill(&TestDir::new(), "machine")), ["333 MHz, 166 MHz", "inf NaN"]);
}

#[test]
fn memcpy_and_its_kin_agree_with_byte_loops_and_take_under_an_instruction_a_byte() {
    let Some(device) = Device::find() else { return };
    let device = device.with(|setup| setup.costs = Costs::WITHOUT_PENALTIES);
    let lines = printed(device.drill(&TestDir::new(), "memory"));
    assert_eq!(lines[0], format!("{} cases agree", 9 * 9 * 72));
    let cycles = lines[1].parse::<u32>().unwrap() * 333;
    assert!(cycles < 1 << 20, "a mebibyte took {cycles} cycles");
}

#[test]
fn the_vfpu_mixes_light_to_the_same_bytes_as_its_portable_twin_in_under_half_the_time() {
    let Some(device) = Device::find() else { return };
    let lines = printed(device.drill(&TestDir::new(), "batches"));
    assert_eq!(lines[0], "2400 cases agree");
    let [vector, portable] = [1, 2].map(|line| lines[line].parse::<u32>().unwrap());
    println!("100,000 texels of two layers: {vector} µs on the VFPU, {portable} µs without");
    assert!(2 * vector < portable);
}

#[test]
fn a_tap_between_two_slow_frames_is_not_lost() {
    let Some(device) = Device::find() else { return };
    // The drill reads the pad every 30 frames, and prints what it finds.
    let changes = [
        (10, "cross=1"),
        (12, "cross=0,r=1,lx=1,ly=-1"),
        (40, "r=0"),
        (42, "r=1,lx=0,ly=0"),
        (70, "r=0"),
    ];
    let device = changes.iter().fold(device, |it, &(frame, change)| it.after("[]", frame, change));
    let wanted = [
        "[] [0.0, 0.0]",
        "[Down(Key(229)), Up(Key(229)), Down(Key(233))] [1.0, -1.0]",
        "[Up(Key(233)), Down(Key(233))] [0.0, 0.0]",
        "[Up(Key(233))] [0.0, 0.0]",
        "[] [0.0, 0.0]",
    ];
    assert_eq!(printed(device.drill(&TestDir::new(), "pad")), wanted);
}

#[test]
fn a_second_of_sound_is_played_without_a_gap() {
    let Some(device) = Device::find() else { return };
    let sound = device.drill(&TestDir::new(), "sound").sound;
    let is_loud = |sample: &[i16; 2]| sample[1] > 4000;
    let start = sound.iter().position(is_loud).expect("there is sound");
    let played: Vec<_> = sound[start..].iter().copied().take_while(is_loud).collect();
    // The last part of a chunk of 512 samples stays in the ring.
    assert_eq!(played.len(), 44_100 / 512 * 512);
    let teeth = played.array_windows().filter(|[a, b]| a[0] < 0 && b[0] >= 0).count();
    assert_eq!(teeth, 100);
}

#[test]
fn files_ignore_case_stay_in_their_folder_and_outnumber_the_kernels() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    test_dir.write("id1/pak0.pak", "abcdefgh").write("id1/Maps/e1m1.bsp", "");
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
    assert_eq!(printed(device.drill(&test_dir, "files")), wanted);
    assert_eq!(test_dir.read_text("id1/new/folder/a.log").unwrap(), "ab");
}

#[test]
fn a_panic_is_logged_and_shown_until_start_is_pressed() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    let steps = [(10, "cross=1"), (15, "cross=0"), (20, "shot"), (30, "start=1"), (35, "start=0")];
    let device = steps.iter().fold(device, |it, &(frame, step)| it.after("so far", frame, step));
    let outcome = device.drill(&test_dir, "panic");
    assert_eq!(outcome.status, Some(1));
    let log = test_dir.read_text("temblor.log").unwrap();
    for part in [
        "It panicked at psp-app/examples/probe/drills.rs:",
        "index out of bounds: the len is",
        "but the index is 2147483647",
        "The last of the console:\nAll is well so far.",
    ] {
        assert!(log.contains(part), "{log}");
    }
    let colours: std::collections::HashSet<_> = outcome.shots[0].pixels.iter().collect();
    assert_eq!(colours.len(), 3, "paper, the message and the heading");
}

#[test]
fn a_bad_command_line_is_explained_on_the_screen_and_in_the_log() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    test_dir.write("temblor.cmdline", "--fast\r\n").write("temblor.log", "Earlier\n");
    let device = device.at(90, "shot,start=1").at(95, "start=0");
    let outcome = device.boot(&test_dir);
    assert_eq!(outcome.status, Some(2));
    let log = test_dir.read_text("temblor.log").unwrap();
    assert!(log.starts_with("Earlier\nTemblor "), "{log}");
    assert!(log.contains("temblor.cmdline: There is no option --fast."), "{log}");
    outcome.shots[0].assert_is_near_golden("error-screen", Tolerance::EXACT);
}

#[test]
fn an_engine_failure_ends_an_unattended_run_with_a_report_and_a_log() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    test_dir.write("file", "");
    let outcome = device.run(&test_dir, "--game strike --frames 1 --screenshot file/shot.png");
    assert_eq!(outcome.status, Some(1));
    assert!(test_dir.read_text("temblor.log").unwrap().contains(&outcome.report().errors[0]));
}
