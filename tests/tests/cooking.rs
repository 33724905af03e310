//! Cooked files make loading quicker, and change nothing else.

use std::fs;

use temblor_base::Hasher;
use temblor_testkit::shared_data;
use temblor_tests::{Outcome, ReadsInPlay, TestDir, Tolerance};

const DATA: &str = "id1/cooked/data.bin";
const INDEX: &str = "id1/cooked/index.bin";
/// Fires a shot in the yard, so that a level, models, a sprite and sounds are all used.
const PLAY: &str = "--frames 8 +con_notifytime 0 +map start +impulse 9 +setpos 250 60 24 6 -28 0 +wait +wait ++attack";

/// The built-in game's files, as `change` leaves them, in `id1/pak0.pak`.
fn pack(test_dir: &TestDir, mut change: impl FnMut(&str, &mut Vec<u8>)) -> &TestDir {
    let mut files = temblor_assets::files();
    files.iter_mut().for_each(|(name, bytes)| change(name, bytes));
    test_dir.write("id1/pak0.pak", temblor_assets::write::pak(&files))
}

fn game() -> TestDir {
    let test_dir = TestDir::new();
    pack(&test_dir, |_, _| {});
    test_dir
}

fn play(test_dir: &TestDir, flags: &str) -> Outcome {
    test_dir.run_on_desktop(&format!("{flags} {PLAY}")).succeeded()
}

fn cook(test_dir: &TestDir) {
    assert_eq!(temblor::run(&["cook", test_dir.path("").to_str().unwrap()]), 0);
}

#[track_caller]
fn assert_same(outcome: &Outcome, expected: &Outcome) {
    let hashes = |it: &Outcome| (it.report().state_hash.clone(), it.report().frame_hash.clone());
    assert_eq!(hashes(outcome), hashes(expected));
    assert!(outcome.sound == expected.sound);
    outcome.screenshot().assert_is_near(expected.screenshot(), Tolerance::EXACT, "cooked");
}

/// Where each entry is in its file, by the index.
fn entries(test_dir: &TestDir) -> Vec<std::ops::Range<usize>> {
    let records: Vec<[u32; 8]> = bytemuck::pod_collect_to_vec(&test_dir.read(INDEX).unwrap());
    records[1..].iter().map(|it| it[4] as usize..(it[4] + it[5]) as usize).collect()
}

/// Has every wall and skin in other colours, at the same length.
fn repaint(name: &str, bytes: &mut [u8]) {
    if name == "gfx/palette.lmp" {
        bytes[..32 * 3].reverse();
    } else if name == "maps/start.bsp" {
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        let light = word(4 + 8 * 8)..word(4 + 8 * 8) + word(8 + 8 * 8);
        bytes[light].iter_mut().for_each(|sample| *sample /= 2);
    }
}

#[test]
fn a_game_is_the_same_uncooked_as_it_cooks_and_cooked_in_any_memory() {
    for renderer in ["--renderer ge", "--renderer span"] {
        let test_dir = game();
        let plain = play(&test_dir, &format!("{renderer} +cook_limit 0"));
        assert!(!test_dir.path("id1/cooked").exists());
        assert_same(&play(&test_dir, renderer), &plain);
        let kept = test_dir.read(DATA).unwrap();
        for mib in [9, 40] {
            assert_same(&play(&test_dir, &format!("{renderer} --memory {mib}")), &plain);
        }
        assert!(test_dir.read(DATA).unwrap() == kept, "something was cooked twice");
    }
}

#[test]
fn a_game_that_was_cooked_ahead_of_time_has_nothing_left_to_cook() {
    let test_dir = game();
    let plain = play(&test_dir, "+cook_limit 0");
    cook(&test_dir);
    let kept = test_dir.read(DATA).unwrap();
    assert_same(&play(&test_dir, ""), &plain);
    assert!(test_dir.read(DATA).unwrap() == kept);
}

#[test]
fn each_damaged_entry_is_made_again_and_no_other() {
    let test_dir = game();
    let plain = play(&test_dir, "+viewsize 50");
    let (whole, index, entries) =
        (test_dir.read(DATA).unwrap(), test_dir.read(INDEX).unwrap(), entries(&test_dir));
    for share in 0..3 {
        let (mut damaged, chosen) = (whole.clone(), entries.iter().skip(share).step_by(3));
        chosen.clone().for_each(|entry| damaged[entry.start + entry.len() * share / 3] ^= 0x40);
        test_dir.write(DATA, damaged).write(INDEX, &index);
        assert_same(&play(&test_dir, "+viewsize 50"), &plain);
        let added = test_dir.read(DATA).unwrap().split_off(whole.len());
        let is_added = |entry: &std::ops::Range<usize>| {
            let entry = &whole[entry.clone()];
            added.windows(entry.len()).any(|bytes| bytes == entry)
        };
        assert!(chosen.clone().all(is_added) && added.len() < whole.len());
    }
}

#[test]
fn another_level_or_palette_of_the_same_length_is_cooked_afresh() {
    for changed in ["maps/start.bsp", "gfx/palette.lmp"] {
        let test_dir = game();
        let before = play(&test_dir, "");
        pack(&test_dir, |name, bytes| repaint(if name == changed { name } else { "" }, bytes));
        let after = play(&test_dir, "");
        assert!(after.screenshot() != before.screenshot());
        assert_same(&after, &play(&test_dir, "+cook_limit 0"));
    }
}

#[test]
fn a_mod_keeps_only_what_is_its_own() {
    let test_dir = game();
    play(&test_dir, "");
    let (kept, sound) = (test_dir.read(DATA), temblor_assets::write::wav(11_025, &[9; 100], None));
    play(test_dir.write("mod/sound/player/jump.wav", sound), "--game mod");
    assert!(test_dir.read(DATA) == kept);
    assert_eq!(test_dir.read("mod/cooked/data.bin").unwrap().len(), 16 + 2 * 100);
}

#[cfg(unix)]
#[test]
fn a_read_only_game_is_left_alone_even_through_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (shared, test_dir) = (game(), TestDir::new());
    let set_mode = |mode| fs::set_permissions(shared.path("id1"), fs::Permissions::from_mode(mode));
    let plain = play(&shared, "+cook_limit 0");
    symlink(shared.path("id1"), test_dir.path("id1")).unwrap();
    set_mode(0o555).unwrap();
    let outcome = play(&test_dir, "");
    set_mode(0o755).unwrap();
    assert_same(&outcome, &plain);
    assert_eq!(fs::read_dir(shared.path("id1")).unwrap().count(), 1);
}

#[test]
fn the_formats_version_changes_whenever_its_bytes_do() {
    let (Some(data), test_dir) = (shared_data(), TestDir::new()) else { return };
    let files = "gfx/palette.lmp gfx.wad maps/lq_e0m4.bsp maps/b_shell0.bsp progs/dog.mdl \
        progs/s_explod.spr sound/misc/menu2.wav sound/doors/doormv1.wav";
    for name in files.split(' ') {
        test_dir.copy(&data.join("id1").join(name), &format!("id1/{name}"));
    }
    cook(&test_dir);
    let mut hasher = Hasher::new();
    hasher.bytes(&test_dir.read(DATA).unwrap());
    assert_eq!(
        (test_dir.read(INDEX).unwrap()[16], hasher.finish()),
        (7, 0x5f62_e7e6_97e0_0d57),
        "Players have files of this version. Raise VERSION in cooked/store.rs, then change both here."
    );
}

#[test]
fn nothing_is_read_in_the_middle_of_the_demos() {
    let (Some(data), test_dir) = (shared_data(), TestDir::new()) else { return };
    test_dir.pack(&data.join("id1"), "id1/pak0.pak");
    for demo in ["demo1", "demo2", "demo3"] {
        // The GE model is slow, so it only shows that its level leaves room for the same things.
        let [whole, start] = ["--renderer span --quit-after-demo", "--frames 1"].map(|flags| {
            test_dir.run_on_desktop(&format!("{flags} +viewsize 30 +timedemo {demo}")).succeeded()
        });
        assert_eq!(whole.report().reads_in_play, ReadsInPlay::default(), "{demo}");
        assert!(start.report().memory.peak < 19 << 20, "{demo}: {:?}", start.report().memory);
    }
}
