//! What configs, QuakeC and demos may do, with a player at the controls.

use temblor_protocol::{Protocol, ServerMessage};

use super::*;

const GAME: &str = "--no-draw --game strike +map start";
const SETTINGS: &str = "strike/temblor.cfg";

/// The game's saves, apart from those that the engine makes by itself.
fn saves(test_dir: &TestDir) -> Vec<String> {
    let entries = std::fs::read_dir(test_dir.path("strike")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let is_asked = |name: &String| !name.starts_with("autosave") && !name.starts_with("resume");
    let mut saves: Vec<_> = names.filter(|name| name.ends_with(".sav")).filter(is_asked).collect();
    saves.sort();
    saves
}

#[test]
fn a_mods_config_reaches_neither_another_game_nor_the_players_slots() {
    let test_dir = stage_with_id1(|_| true);
    let kept = ["id1/s0.sav", "id1/temblor.cfg", "mod/s0.sav", "mod/temblor.cfg"];
    kept.iter().for_each(|name| _ = test_dir.write(name, "fov 100"));
    test_dir.write("mod/autoexec.cfg", "game id1; resetcfg; map start; wait; wait; save s0");
    test_dir.sit("--no-draw --game mod", |seat| {
        assert!(seat.log().contains("A config may not change the game."), "{}", seat.log());
        assert_eq!(seat.ask("game"), "The game is mod.\n");
    });
    assert_eq!(kept.map(|name| test_dir.read_text(name).unwrap()), ["fov 100"; 4]);
    assert!(test_dir.read("mod/mod~s0.sav").is_some());
}

#[test]
fn a_settings_file_or_a_loose_config_that_came_with_a_mod_reaches_no_other_game() {
    let harm = "game id1; resetcfg; map start; wait; wait; save s0";
    for route in ["x", "a", "exec setup.cfg"] {
        let (test_dir, kept) = (stage_with_id1(|_| true), ["id1/s0.sav", "id1/temblor.cfg"]);
        kept.iter().for_each(|name| _ = test_dir.write(name, "fov 100"));
        test_dir.write("mod/temblor.cfg", format!("bind x \"{harm}\"\nalias a \"{harm}\""));
        test_dir.write("mod/setup.cfg", harm).sit("--no-draw --game mod +map start", |seat| {
            match route {
                "x" => seat.tap(&[Key(b'x')]),
                line => _ = seat.order(line),
            }
            seat.wait(20);
            assert!(seat.log().contains("may not use \"resetcfg\" in id1."), "{}", seat.log());
        });
        assert_eq!(kept.map(|name| test_dir.read_text(name).unwrap()), ["fov 100"; 2], "{route}");
    }
}

#[test]
fn a_games_waiting_commands_do_not_follow_the_player_into_another_game() {
    let test_dir = stage_with_id1(|_| true);
    test_dir.write("strike/autoexec.cfg", "alias later \"wait; echo from strike; later\"");
    test_dir.write("strike/quake.rc", "exec autoexec.cfg; stuffcmds; later");
    let log =
        test_dir.run_on_desktop("--no-draw --frames 9 --game strike +game id1 +echo mine").log;
    assert!(log.contains("mine\n") && !log.contains("from strike"), "{log}");
}

#[test]
fn a_configs_keys_save_and_load_without_reaching_any_slot_but_the_quick_one() {
    let test_dir = TestDir::new();
    let config = "alias qs \"echo Saving; wait; save quick\"; bind q qs\n\
        bind F5 \"save s0\"; bind F8 \"load s0\"; bind w \"+forward; save quick\"";
    test_dir.write("strike/autoexec.cfg", config).write("strike/s0.sav", "mine");
    test_dir.sit(GAME, |seat| {
        seat.tap(&[Key(b'w')]);
        assert_eq!(saves(&test_dir), ["mod~quick.sav", "s0.sav"]);
        seat.tap(&[Key(b'q')]);
        seat.ask("give h 55");
        seat.tap(&[Key::F5]);
        assert_eq!(saves(&test_dir), ["key~s0.sav", "mod~quick.sav", "quick.sav", "s0.sav"]);
        seat.tap(&[Key::F9]);
        assert_eq!(field(seat, 1, "health")[0], 100.0);
        seat.tap(&[Key::F8]);
        assert_eq!(field(seat, 1, "health")[0], 55.0);
        assert!(seat.ask("save KEY~s0").contains("are the game's"));
    });
    assert_eq!(test_dir.read_text("strike/s0.sav").unwrap(), "mine");
}

#[test]
fn a_game_loads_its_checkpoint_back_and_the_player_their_save_of_the_same_name() {
    let test_dir = TestDir::new();
    test_dir.write("strike/autoexec.cfg", "bind x \"+use; give h 55; save a; give h 1; load a\"");
    test_dir.sit(GAME, |seat| {
        seat.ask("save a");
        seat.tap(&[Key(b'x')]);
        assert_eq!(field(seat, 1, "health")[0], 55.0);
        seat.order("load a");
        assert_eq!(field(seat, 1, "health")[0], 100.0);
    });
}

#[test]
fn checkpoints_are_bounded_in_rate_number_and_size() {
    let test_dir = TestDir::new();
    test_dir.write("strike/quake.rc", "alias a \"save a; wait; a\"; map start; a");
    test_dir.sit_down("--no-draw --game strike", |seat| {
        seat.wait(700);
        // Three at once, and one more after ten seconds.
        assert_eq!(seat.log().matches("Saved the game").count(), 4);
    });
    for (count, len) in [(48, 1), (8, 4 << 20)] {
        let test_dir = TestDir::new();
        (0..count).for_each(|it| _ = test_dir.write(&format!("strike/mod~{it}.sav"), vec![0; len]));
        test_dir.write("strike/quake.rc", "map start; save new; save 1");
        let log = test_dir.sit("--no-draw --game strike", |seat| seat.log().to_owned());
        assert!(log.contains("No checkpoint: the limit is 48, or 32 MiB."), "{log}");
        assert!(log.contains("Saved the game to strike/mod~1.sav."), "{log}");
        assert_eq!(saves(&test_dir).len(), count);
    }
}

#[test]
fn a_configs_key_writes_one_picture_or_demo_for_each_press_and_displaces_none() {
    let test_dir = TestDir::new();
    let config = "alias a \"screenshot; wait; a\"; bind F5 a; bind F8 \"record run; stop\"";
    test_dir.write("strike/autoexec.cfg", config).write("strike/run.dem", "mine");
    test_dir.sit("--game strike +map start", |seat| {
        seat.tap(&[Key::F8]);
        seat.tap(&[Key::F5]);
        seat.wait(5);
        assert_eq!(seat.log().matches("Wrote strike/temblor").count(), 1);
    });
    assert_eq!(test_dir.read_text("strike/run.dem").unwrap(), "mine");
    assert!(test_dir.read("strike/key~run.dem").is_some());
}

#[test]
fn a_mods_zoom_is_not_stored_but_its_own_variables_are() {
    let test_dir = TestDir::new();
    test_dir.write("strike/autoexec.cfg", "bind x \"fov 20; seta unlocked 3; saved1 4\"");
    test_dir.sit(GAME, |seat| {
        seat.ask("fov 100");
        seat.tap(&[Key(b'x')]);
        assert_eq!(value(seat, "fov"), "20");
    });
    let stored = test_dir.read_text(SETTINGS).unwrap();
    assert!(stored.ends_with("1\nfov \"100\"\nseta unlocked \"3\"\nsaved1 \"4\"\n"), "{stored}");
}

#[test]
fn what_a_demo_does_ends_with_it() {
    let test_dir = TestDir::new();
    test_dir.run_on_desktop("--no-draw --game strike --frames 60 +record plain start").succeeded();
    let mut message = heapless::Vec::<u8, 200>::new();
    let text = b"fov 20; v_cshift 255 0 0 200; +showscores; +attack; volume 0; wait; wait\n";
    ServerMessage::StuffText(text).write(&mut message, Protocol::DEMO).unwrap();
    // A block of its own, after the header's line and the level's first block.
    let mut demo = test_dir.read("strike/plain.dem").unwrap();
    let first = demo.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let second = first + 16 + u32::from_le_bytes(*demo[first..].first_chunk().unwrap()) as usize;
    let block = [&(message.len() as u32).to_le_bytes()[..], &[0; 12], &message].concat();
    demo.splice(second..second, block);
    test_dir.write("strike/bad.dem", demo);

    let [plain, bad] = ["plain", "bad"].map(|name| {
        test_dir.sit(&format!("--game strike +fov 100 +playdemo {name}"), |seat| {
            let during = (seat.screen(), value(seat, "fov"));
            seat.order("map start");
            seat.wait(5);
            (during, seat.screen(), seat.ask("cvarlist; edict 1"))
        })
    });
    assert_eq!([&plain.0.1, &bad.0.1], ["100", "20"]);
    assert!(plain.0.0 != bad.0.0 && plain.1 == bad.1, "the level looks different afterwards");
    assert_eq!(plain.2, bad.2);
    assert_eq!(test_dir.read(SETTINGS), None);
}
