//! A mod's manifest, and the menus that it makes.

use super::*;

const MANIFEST: &str = r#"// Temblor manifest, version 1
title "Paint the yard"
help "Aim at the walls."
variable colour 1 kept "The paint's colour"
action Spray "impulse 77"

menu main Paintball
begin "Play now" large
choice Colour colour "What comes out" Red Green Blue
ingame Tidy "resetcfg; game id1; save s0"
"#;

fn with_mod(manifest: impl AsRef<[u8]>) -> TestDir {
    let test_dir = stage_with_id1(|_| true);
    test_dir.write("paint/manifest.cfg", manifest.as_ref());
    test_dir
}

#[test]
fn a_manifest_from_notepad_gives_a_mod_its_title_menu_variables_actions_and_help() {
    let text = format!("\u{feff}{}", MANIFEST.replace('\n', "\r\n"));
    let test_dir = with_mod(Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    test_dir.sit("", |seat| {
        seat.wait(5);
        seat.see("Paint the yard");
        choose(seat, &[1]);
        seat.tap(&[DOWN, RIGHT]);
        for text in ["Blue", "What comes out", "Options", "Other games", "Quit"] {
            seat.see(text);
        }
        seat.screen().assert_is_golden("menu-manifest");
        choose(seat, &[1, 1]);
        seat.see("Spray");
        assert_eq!(seat.find("Fire"), None);
        seat.order("menu_help");
        seat.tap(&[RIGHT]);
        seat.see("Aim at the walls.");
        seat.tap(&[CIRCLE, CROSS]);
        assert!(seat.log().contains("The Proving Yard"), "{}", seat.log());
    });
    assert!(test_dir.read_text("paint/temblor.cfg").unwrap().contains("colour \"2\""));
}

#[test]
fn a_row_of_a_mods_menu_has_only_the_rights_of_a_configs_binding() {
    let test_dir = with_mod(MANIFEST);
    let settings = "// Temblor's settings, version 1\nfov \"100\"\n";
    test_dir.write("paint/s0.sav", "mine").write("paint/temblor.cfg", settings);
    test_dir.sit("--game paint +map start", |seat| {
        seat.tap(&[START]);
        choose(seat, &[2]);
        assert!(seat.log().contains("may not use \"resetcfg\""), "{}", seat.log());
        assert_eq!(seat.ask("game"), "The game is paint.\n");
    });
    assert_eq!(test_dir.read_text("paint/s0.sav").unwrap(), "mine");
    assert_eq!(test_dir.read_text("paint/temblor.cfg").unwrap(), settings);
    assert!(test_dir.read("paint/key~s0.sav").is_some());
}

#[test]
fn a_manifest_that_is_wrong_is_named_with_the_cause() {
    for (manifest, error) in [
        ("title a\nrow b", "paint/manifest.cfg: line 2 starts with no word"),
        ("variable fov 9 kept a", "paint/manifest.cfg declares \"fov\", which is the engine's"),
    ] {
        let outcome = with_mod(manifest).run_on_desktop("--game paint --no-draw --frames 1");
        assert!(outcome.report().errors[0].starts_with(error), "{}", outcome.log);
    }
}

#[test]
fn a_mod_with_only_a_match_config_has_strikes_menu_and_variables_and_quake_has_neither() {
    let test_dir = stage_with_id1(|_| true);
    let config = ("match.cfg".to_owned(), b"match_score 3; bots 4".to_vec());
    test_dir.write("loose/match.cfg", &config.1[..]);
    test_dir.write("packed/pak0.pak", temblor_assets::write::pak(&[config]));
    for game in ["loose", "packed"] {
        test_dir.sit(&format!("--game {game} +menu_singleplayer"), |seat| {
            // Its rules may be those of 0.1.0, so the first row is not the career.
            choose(seat, &[0]);
            seat.see("Rounds to win");
            assert_eq!(seat.find("Your team's skill"), None);
            assert_eq!(value(seat, "bots"), "4");
        });
    }
    test_dir.sit("--game id1 +map start", |seat| {
        assert_eq!(seat.ask("bots"), "Unknown command \"bots\"\n");
    });
}

#[test]
fn a_list_that_is_longer_than_the_menu_keeps_scrolls_to_every_name() {
    let test_dir = stage_with_id1(|_| true);
    (0..200).for_each(|number| _ = test_dir.write(&format!("id1/d{number}.dem"), ""));
    test_dir.sit("--game id1 +menu_demos", |seat| {
        for page in 1..=13 {
            seat.tap(&[RIGHT]);
            seat.see(&format!("d{}", 15 * page));
        }
        seat.tap(&[RIGHT, DOWN, UP, CROSS]);
        assert!(seat.log().contains("d199.dem"), "{}", seat.log());
    });
}
