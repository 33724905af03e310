//! `temblor cook`, as a shell sees it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// A base directory with the built-in game as `id1`, and a mod with one sound of its own.
fn games() -> TempDir {
    let base = tempfile::tempdir().unwrap();
    let sound = temblor_assets::write::wav(11_025, &[9; 100], None);
    for (name, bytes) in [("id1/PAK0.PAK", temblor_assets::pak()), ("mod/sound/a/b.wav", sound)] {
        let path = base.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    base
}

/// The exit status, and all that was printed.
fn cook(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_temblor"));
    let output = command.arg("cook").args(arguments).current_dir(folder).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

fn cooked(base: &TempDir) -> [bool; 2] {
    ["id1", "mod"].map(|game| base.path().join(game).join("cooked/index.bin").exists())
}

#[test]
fn the_folder_may_be_a_game_a_mod_or_the_one_that_holds_them() {
    for (from, folder, expected) in [
        ("", "id1", [true, false]),
        ("id1", ".", [true, false]),
        ("", "mod/", [true, true]),
        ("", ".", [true, true]),
        ("mod", "..", [true, true]),
    ] {
        let base = games();
        let (status, printed) = cook(&base.path().join(from), &[folder]);
        assert_eq!((status, cooked(&base)), (0, expected), "{folder}: {printed}");
    }
}

#[test]
fn what_is_up_to_date_is_not_cooked_again() {
    let base = games();
    let is_cooked =
        |name: &str| [".bsp", ".mdl", ".spr", ".wav"].iter().any(|it| name.ends_with(it));
    let files = [temblor_assets::files(), temblor_assets::tower_files()].concat();
    let count = files.iter().filter(|(name, _)| is_cooked(name)).count();
    let (_, printed) = cook(base.path(), &["."]);
    assert!(printed.contains(&format!("id1: {count} cooked, 0 up to date")), "{printed}");
    assert!(printed.contains(&format!("mod: 1 cooked, {count} up to date")), "{printed}");
    assert!(cook(base.path(), &["mod"]).1.contains("mod: 0 cooked"));
}

/// The bytes of a game's cooked entries.
fn cooked_len(base: &TempDir, game: &str) -> u64 {
    fs::metadata(base.path().join(game).join("cooked/data.bin")).unwrap().len()
}

#[test]
fn replaced_entries_never_outweigh_the_rest() {
    let base = games();
    let lens = [1, 2, 3, 4].map(|level| {
        let sound = temblor_assets::write::wav(11_025, &[level; 9000], None);
        fs::write(base.path().join("mod/sound/a/b.wav"), sound).unwrap();
        assert_eq!(cook(base.path(), &["mod"]).0, 0);
        cooked_len(&base, "mod")
    });
    assert_eq!(lens, [1, 2, 1, 2].map(|count| count * lens[0]));
}

#[test]
fn a_goldsrc_level_is_not_cooked_again_by_a_psp_of_any_size() {
    let base = games();
    cook(base.path(), &["id1"]);
    let before = cooked_len(&base, "id1");
    for mib in ["20", "46"] {
        let mut play = Command::new(env!("CARGO_BIN_EXE_temblor"));
        play.args(["--headless", "--frames", "1", "--memory", mib, "+map", "kasbah"]);
        assert!(play.current_dir(&base).output().unwrap().status.success());
        assert_eq!(cooked_len(&base, "id1"), before, "{mib} MiB");
    }
}

#[test]
fn a_damaged_file_is_named_and_the_rest_are_cooked() {
    let base = games();
    fs::write(base.path().join("mod/sound/bad.wav"), "RIFF").unwrap();
    let (status, printed) = cook(base.path(), &["mod"]);
    assert_eq!((status, cooked(&base)), (1, [true, true]));
    assert!(printed.contains("sound/bad.wav is not a WAV") && printed.contains("1 left out"));
}

#[test]
fn the_limit_is_kept_to_and_named() {
    let base = games();
    let long = temblor_assets::write::wav(11_025, &vec![0; 1 << 19], None);
    fs::write(base.path().join("mod/sound/long.wav"), long).unwrap();
    let (status, printed) = cook(base.path(), &["--limit", "1", "mod"]);
    assert!(status == 1 && printed.contains("reached their limit"), "{printed}");
    assert!(fs::metadata(base.path().join("mod/cooked/data.bin")).unwrap().len() < 1 << 20);
}

#[test]
fn nothing_is_called_up_to_date_in_a_folder_that_cannot_be_written() {
    let base = games();
    fs::write(base.path().join("id1/cooked"), "a file is in the way").unwrap();
    let (status, printed) = cook(base.path(), &["id1"]);
    assert!(status == 1 && printed.contains("id1: 0 cooked, 0 up to date"), "{printed}");
    assert_eq!(printed.matches("cannot be kept").count(), 1, "{printed}");
}

#[test]
fn bad_usage_has_status_2_and_a_folder_with_no_game_has_1() {
    let empty = tempfile::tempdir().unwrap();
    let status = |arguments: &[&str]| cook(empty.path(), arguments).0;
    let lines: [&[&str]; 7] =
        [&["--help"], &[], &["a", "b"], &["--limit", "0", "."], &["--fast"], &["."], &["missing"]];
    assert_eq!(lines.map(status), [0, 2, 2, 2, 2, 1, 1]);
}
