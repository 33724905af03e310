//! A missing or damaged file gives a message that names it.

use temblor_testkit::damaged_copies;
use temblor_tests::{Outcome, TestDir};

/// Fires a shot in the yard, so that most kinds of file are used.
const PLAY: &str = "--game mod --frames 4 +viewsize 30 +map start +impulse 9 +setpos 250 0 24 0 0 0 +wait ++attack";

/// The built-in game as the loose files of a mod.
fn loose_game() -> TestDir {
    let test_dir = TestDir::new();
    for (name, bytes) in temblor_assets::files() {
        test_dir.write(&format!("mod/{name}"), bytes);
    }
    test_dir
}

#[track_caller]
fn assert_fails_with(outcome: &Outcome, words: &str) {
    assert_eq!(outcome.status, Some(1), "{}", outcome.log);
    assert!(
        outcome.report().errors[0].contains(words),
        "{:?} lacks {words}",
        outcome.report().errors
    );
}

#[test]
fn a_file_that_the_game_needs_is_named_when_it_is_missing_or_cut_short() {
    let test_dir = loose_game();
    for name in [
        "gfx/palette.lmp",
        "gfx.wad",
        "progs.dat",
        "maps/start.bsp",
        "progs/target.mdl",
        "progs/blast.spr",
    ] {
        let path = format!("mod/{name}");
        let bytes = test_dir.take(&path).unwrap();
        assert_fails_with(&test_dir.run_on_desktop(PLAY), &format!("{name} is missing"));
        assert_fails_with(
            &test_dir.write(&path, &bytes[..bytes.len() / 2]).run_on_desktop(PLAY),
            &format!("{name} is cut short"),
        );
        test_dir.write(&path, bytes);
    }
}

#[test]
fn a_missing_sound_is_only_a_warning() {
    let test_dir = loose_game();
    test_dir.take("mod/sound/movers/door.wav").unwrap();
    assert!(
        test_dir.run_on_desktop(PLAY).succeeded().log.contains("sound/movers/door.wav is missing")
    );
}

#[test]
fn what_the_command_line_names_is_named_when_it_is_not_there() {
    let test_dir = TestDir::new();
    test_dir.write("broken/pak0.pak", "PACK");
    let cases = [
        ("--game nowhere", "The game folder nowhere is missing"),
        ("--game broken", "broken/pak0.pak is cut short"),
        ("+map e9m9", "maps/e9m9.bsp is missing"),
        ("+timedemo lost", "lost.dem is missing"),
        ("--tape lost.tape", "lost.tape is missing"),
    ];
    for (arguments, words) in cases {
        assert_fails_with(&test_dir.run_on_desktop(&format!("--frames 5 {arguments}")), words);
    }
}

#[test]
fn a_level_may_be_named_with_its_extension_in_any_case() {
    let test_dir = loose_game();
    test_dir.write("mod/maps/next.bsp", test_dir.read("mod/maps/start.bsp").unwrap());
    for commands in ["+map next.BSP", "+map start +changelevel next.bsp"] {
        let outcome =
            test_dir.run_on_desktop(&format!("--game mod --no-draw --frames 2 {commands}"));
        assert_eq!(outcome.succeeded().report().map, "next");
    }
}

#[test]
fn a_fence_whose_stored_mips_are_solid_keeps_its_holes_from_afar() {
    let test_dir = loose_game();
    let mut level = test_dir.read("mod/maps/start.bsp").unwrap();
    let header = level.windows(7).rposition(|name| name == b"{grate\0").unwrap();
    let [width, height, _, first_mip]: [u32; 4] =
        bytemuck::pod_read_unaligned(&level[header + 16..][..16]);
    let mips = header + first_mip as usize;
    let [white, black] = [15, 0].map(|index| {
        level[mips..][..(width * height * 21 / 64) as usize].fill(index);
        let view = "--game mod --renderer span --frames 2 +map start +setpos 250 60 24 6 -28 0";
        test_dir.write("mod/maps/start.bsp", &level).run_on_desktop(view).succeeded()
    });
    assert!(white.screenshot().pixels == black.screenshot().pixels);
}

#[test]
fn too_little_memory_is_an_error_that_says_what_did_not_fit() {
    for mib in 1..=2 {
        assert_fails_with(
            &TestDir::new().run_on_desktop(&format!("--game strike --frames 5 --memory {mib}")),
            "does not fit: not enough memory",
        );
    }
}

#[test]
fn no_damage_to_what_is_drawn_makes_a_panic_or_a_bad_display_list() {
    let test_dir = loose_game();
    for (name, copies) in
        [("maps/start.bsp", 40), ("progs/target.mdl", 25), ("progs/blast.spr", 12), ("gfx.wad", 12)]
    {
        let path = format!("mod/{name}");
        let whole = test_dir.read(&path).unwrap();
        for (index, copy) in damaged_copies(&whole).take(copies).enumerate() {
            test_dir.write(&path, copy).run_on_desktop(&format!("--renderer span {PLAY}"));
            let outcome = test_dir.run_on_desktop(PLAY);
            let report = outcome.report();
            assert_eq!(report.ge.faults.unwrap_or(0), 0, "copy {index} of {name}");
            assert!(
                report.errors.iter().all(|error| error.contains(name) || name.ends_with(".bsp")),
                "{:?}",
                report.errors
            );
        }
        test_dir.write(&path, whole);
    }
}
