//! Loading at a Memory Stick's rates, with and without cooked files.

use std::fs;
use std::time::{Duration, SystemTime};

use temblor_device::Profile;
use temblor_tests::{Device, Outcome, ReadsInPlay, TestDir, Tolerance, shared_game};

/// Fires a shot in the yard, so that a level, models, a sprite and sounds are all used.
const PLAY: &str = "--frames 8 +con_notifytime 0 +map start +impulse 9 +setpos 250 60 24 6 -28 0 \
    +wait +wait ++attack";

/// The frames in which the yard's sources are all verified.
const YARD_FRAMES: u32 = 240;

/// Two runs that do the same work differ by less, through where things fall in the caches.
const RESOLUTION_MS: f64 = 1.0;

/// Puts the built-in game's files into `id1`, as `change` leaves them, with a date so far ahead.
fn install(test_dir: &TestDir, is_loose: bool, minutes: u64, change: impl Fn(&str, &mut Vec<u8>)) {
    let mut files = temblor_assets::files();
    files.iter_mut().for_each(|(name, bytes)| change(name, bytes));
    if !is_loose {
        files = vec![("pak0.pak".into(), temblor_assets::write::pak(&files))];
    }
    for (name, bytes) in files {
        write_dated(test_dir, &format!("id1/{name}"), bytes, minutes);
    }
}

fn write_dated(test_dir: &TestDir, name: &str, bytes: Vec<u8>, minutes: u64) {
    let file = fs::File::options().append(true).open(test_dir.write(name, bytes).path(name));
    file.unwrap().set_modified(SystemTime::now() + Duration::from_secs(60 * minutes)).unwrap();
}

fn cook(test_dir: &TestDir) {
    assert_eq!(temblor::run(&["cook", test_dir.path("").to_str().unwrap()]), 0);
}

/// Plays for long enough to verify the sources of a level.
fn verify(device: &Device, test_dir: &TestDir, level: &str, frames: u32) {
    let arguments =
        format!("--frames {frames} +viewsize 30 +r_drawentities 0 +map {level} +wait +pause");
    let device = device.clone().with(|setup| setup.fills_one_in = 1000);
    let outcome = device.run(test_dir, &arguments).succeeded();
    println!("verifying: {:?}", outcome.report().frame_ms);
    assert_eq!((outcome.report().reads_in_play.blocking, outcome.record.underruns), (0, 0));
}

/// Runs with the default setting and with no cooked files, and gives the ratio of their loads' times.
#[track_caller]
fn compare(device: &Device, test_dir: &TestDir, arguments: &str) -> (f64, Outcome) {
    let run = |limit| device.run(test_dir, &format!("+cook_limit {limit} {arguments}")).succeeded();
    let (default, plain) = (run(512), run(0));
    assert_eq!(default.report().state_hash, plain.report().state_hash);
    default.screenshot().assert_is_near(plain.screenshot(), Tolerance::EXACT, "cooked");
    println!("{} ms against {} ms", default.report().load_ms, plain.report().load_ms);
    ((default.report().load_ms - RESOLUTION_MS) / plain.report().load_ms, default)
}

#[test]
fn a_first_load_writes_nothing_and_is_no_slower_than_with_cooking_off() {
    let Some(device) = Device::find().map(Device::drawing) else { return };
    for is_loose in [false, true] {
        let test_dir = TestDir::new();
        install(&test_dir, is_loose, 0, |_, _| {});
        let (ratio, outcome) = compare(&device, &test_dir, PLAY);
        assert!(ratio <= 1.0, "{ratio}");
        let written = outcome.record.opened_to_write;
        assert!(!written.iter().any(|path| path.contains("cooked")), "{written:?}");
    }
    let Some(test_dir) = shared_game() else { return };
    let (ratio, _) = compare(&device, &test_dir, "--frames 2 +map lq_e0m1");
    assert!(ratio <= 1.0, "{ratio}");
}

#[test]
fn what_a_computer_has_cooked_is_no_slower_once_copied_and_quicker_once_played() {
    let Some(device) = Device::find().map(Device::drawing) else { return };
    let ratios = |test_dir: &TestDir, arguments: &str, level: &str, frames: u32| {
        let (copied, _) = compare(&device, test_dir, arguments);
        verify(&device, test_dir, level, frames);
        (copied, compare(&device, test_dir, arguments).0)
    };
    for is_loose in [false, true] {
        let test_dir = TestDir::new();
        install(&test_dir, is_loose, 0, |_, _| {});
        cook(&test_dir);
        install(&test_dir, is_loose, 1, |_, _| {});
        let (copied, later) = ratios(&test_dir, PLAY, "start", YARD_FRAMES);
        assert!(copied <= 1.0 && later < copied, "{copied}, then {later}");
    }
    let Some(test_dir) = shared_game() else { return };
    cook(&test_dir);
    let (copied, later) = ratios(&test_dir, "--frames 2 +map lq_e1m7", "lq_e1m7", 1500);
    assert!(copied < 1.0 && later < 0.7, "{copied}, then {later}");
}

#[test]
fn skins_and_light_that_have_changed_since_they_were_cooked_are_drawn_as_they_now_are_and_as_soon()
{
    let Some(device) = Device::find().map(Device::drawing) else { return };
    for is_loose in [false, true] {
        let test_dir = TestDir::new();
        install(&test_dir, is_loose, 0, |_, _| {});
        cook(&test_dir);
        verify(&device, &test_dir, "start", YARD_FRAMES);
        install(&test_dir, is_loose, 1, |name, bytes| {
            let word = |at: usize| u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize;
            let repainted = match name {
                "maps/start.bsp" => word(68)..word(68) + word(72),
                // The first skin follows the header and its own kind.
                _ if name.ends_with(".mdl") => 88..88 + word(52) * word(56),
                _ => return,
            };
            bytes[repainted].fill(251);
        });
        assert_is_never_slower(&device, &test_dir);
    }
}

#[test]
fn entries_that_a_copy_has_damaged_slow_no_load() {
    let Some(device) = Device::find().map(Device::drawing) else { return };
    let test_dir = TestDir::new();
    install(&test_dir, false, 0, |_, _| {});
    cook(&test_dir);
    verify(&device, &test_dir, "start", YARD_FRAMES);
    let name = "id1/cooked/data.bin";
    write_dated(&test_dir, name, vec![0; test_dir.read(name).unwrap().len()], 1);
    assert_is_never_slower(&device, &test_dir);
}

/// Compares the yard's next load, and the one after it has been played.
#[track_caller]
fn assert_is_never_slower(device: &Device, test_dir: &TestDir) {
    let (first, _) = compare(device, test_dir, PLAY);
    verify(device, test_dir, "start", YARD_FRAMES);
    let (later, _) = compare(device, test_dir, PLAY);
    assert!(first <= 1.0 && later <= 1.0, "{first}, then {later}");
}

#[test]
fn what_does_not_fit_a_psp_1000_comes_back_in_the_background_and_a_later_one_holds_it_all() {
    let Some(device) = Device::find() else { return };
    let test_dir = TestDir::new();
    // The sounds that are loaded first leave no room for the last, and an explosion's is one of those.
    let long = temblor_assets::write::wav(22_050, &vec![100; 400_000], Some(0));
    install(&test_dir, false, 0, |name, bytes| {
        if name.ends_with(".wav") {
            bytes.clone_from(&long);
        }
    });
    cook(&test_dir);
    verify(&device, &test_dir, "start", 1500);
    let arguments = PLAY.replace("--frames 8", "--frames 40") + " +play weapons/r_exp3";
    let roomy = device.clone().model(Profile::Psp2000).run(&test_dir, &arguments).succeeded();
    assert_eq!(roomy.report().reads_in_play, ReadsInPlay::default());
    let tight = device.run(&test_dir, &arguments).succeeded();
    let reads = tight.report().reads_in_play;
    assert!(reads.background > 0 && reads.blocking == 0, "{reads:?}");
    assert_eq!(tight.report().state_hash, roomy.report().state_hash);
}
