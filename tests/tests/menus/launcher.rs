//! Choosing a game, and changing to another.

use super::*;

#[test]
fn with_no_data_the_launcher_says_where_it_goes_and_offers_the_built_in_game() {
    let test_dir = TestDir::new();
    test_dir.sit("", |seat| {
        seat.see("Copy Quake's id1 folder");
        seat.tap(&[CIRCLE, START]);
        seat.see("A team shooter");
        choose(seat, &[0]);
        assert!(!seat.log().contains("The Proving Yard"), "a level began by itself");
        choose(seat, &[0, 0, 0]);
        assert!(seat.log().contains("Kasbah"));
    });
}

#[test]
fn the_launcher_lists_each_folder_of_game_data_and_starts_on_id1() {
    let test_dir = stage_with_id1(|_| true);
    test_dir.write("Rogue/PAK0.PAK", "").write("my mod/maps/a.bsp", "").write("photos/cat.jpg", "");
    test_dir.write("arena/progs.dat", "").write("strike/temblor.cfg", "");
    test_dir.sit("", |seat| {
        let rows = [
            "arena",
            "id1",
            "my mod",
            "rogue",
            "strike",
            "tower",
            "Multiplayer",
            "Benchmark",
            "Quit",
        ]
        .map(|name| seat.see(name)[1]);
        assert!(rows.windows(2).all(|pair| pair[1] == pair[0] + 12), "{rows:?}");
        assert_eq!((seat.find("photos"), seat.find("no game data")), (None, None));
        choose(seat, &[0]);
        assert_eq!(seat.ask("game"), "The game is id1.\n");
        choose(seat, &[5, 1]);
        assert_eq!(seat.ask("game"), "The game is my mod.\n");
    });
}

#[test]
fn a_headless_run_with_no_game_and_no_command_plays_one() {
    let outcome = TestDir::new().run_on_desktop("--frames 9").succeeded();
    assert_eq!(outcome.report().map, "start");
}

/// Adds a mod that changes all that it can.
fn add_loud_mod(test_dir: &TestDir) {
    let inverted = |name, header: usize| {
        let mut bytes = built_in(name);
        bytes[header..].iter_mut().for_each(|byte| *byte = 254 - *byte % 255);
        test_dir.write(&format!("loud/{name}"), bytes);
    };
    inverted("gfx/palette.lmp", 0);
    ["gfx/ttl_main.lmp", "gfx/conback.lmp"].into_iter().for_each(|name| inverted(name, 8));
    test_dir.write("loud/sound/misc/menu2.wav", built_in("sound/weapons/r_exp3.wav"));
    test_dir.write("loud/progs/gun.mdl", built_in("progs/player.mdl"));
    test_dir.write("loud/temblor.cfg", "volume 0.2");
    let config = "fov 120; gamma 0.6; sv_gravity 5; seta mine 1; alias hello echo; bind PAD_L quit; bind k kill; +forward";
    test_dir.write("loud/autoexec.cfg", config);
}

#[test]
fn nothing_of_one_game_is_left_in_the_next() {
    let test_dir = stage_with_id1(|_| true);
    add_loud_mod(&test_dir);
    let impression = |seat: &mut Seat<'_>| {
        let state = seat.ask("cvarlist; bindlist; alias");
        seat.sound.clear();
        choose(seat, &[0, 0, 0]);
        seat.wait(10);
        let level = seat.screen();
        seat.tap(&[START]);
        seat.wait(5);
        (state, seat.ask("edict 1"), level, seat.sound.iter().map(|pair| pair[0]).max())
    };
    let fresh = stage_with_id1(|_| true).sit("", |seat| {
        choose(seat, &[0]);
        seat.wait(30);
        (seat.screen(), impression(seat))
    });
    let (loud, after) = test_dir.sit("", |seat| {
        choose(seat, &[1]);
        let loud = (seat.screen(), impression(seat));
        choose(seat, &[5, 1, 0]);
        seat.wait(30);
        (loud, (seat.screen(), impression(seat)))
    });
    assert!(
        loud.0 != fresh.0
            && loud.1.0 != fresh.1.0
            && loud.1.1 != fresh.1.1
            && loud.1.2 != fresh.1.2
            && loud.1.3 != fresh.1.3
    );
    assert_eq!((&after.1.0, &after.1.1, after.1.3), (&fresh.1.0, &fresh.1.1, fresh.1.3));
    assert!(after.1.2 == fresh.1.2, "the level looks different");
    // Between these rows is the title, and below them the cursor turns.
    assert!(after.0.pixels[..70 * 480] == fresh.0.pixels[..70 * 480], "the menu looks different");
    assert_eq!(test_dir.read("id1/temblor.cfg"), None);
}

#[test]
fn the_commands_after_game_run_in_the_new_game_after_its_configs() {
    let test_dir = stage_with_id1(|_| true);
    test_dir.write("mod/autoexec.cfg", "game mod; alias greet echo hello from the mod");
    test_dir.write("strike/quake.rc", "stuffcmds\necho the old script goes on");
    let outcome =
        test_dir.run_on_desktop("--game strike --frames 12 +game mod +wait +greet").succeeded();
    assert!(
        outcome.log.contains("hello from the mod\n") && !outcome.log.contains("old script"),
        "{}",
        outcome.log
    );
    assert_eq!(outcome.report().map, "start");
}

#[test]
fn a_game_that_cannot_start_returns_a_player_to_the_launcher_and_ends_a_script() {
    let test_dir = TestDir::new();
    test_dir.sit("--game nowhere", |seat| {
        seat.see("The game folder nowhere is missing.");
        test_dir.write("id1/pak0.pak", "not a PAK").write("strike/pak0.pak", "nor this");
        choose(seat, &[0, 0]);
        seat.see("id1 cannot start. id1/pak0.pak is not a PAK");
        choose(seat, &[0, 1]);
        seat.see("strike cannot start.");
        seat.tap(&[CIRCLE]);
        seat.see("A team shooter");
    });
    let log = test_dir.read_text("temblor.log").unwrap();
    assert!(log.lines().count() == 3 && log.contains("id1/pak0.pak is not a PAK"), "{log}");
    assert_eq!(test_dir.run_on_desktop("--game id1").status, Some(1));
}

#[test]
fn game_takes_only_a_folder_of_the_base_directory_and_otherwise_leaves_the_level_running() {
    let test_dir = stage_with_id1(|_| true);
    test_dir.write("id1/maps/x.bsp", "");
    test_dir.sit("--no-draw --game id1", |seat| {
        for name in ["nowhere", "..", ".", "id1/maps"] {
            assert!(seat.ask(&format!("game {name}")).contains("is missing"), "{name}");
        }
        assert_eq!(field(seat, 1, "health")[0], 100.0);
    });
}
