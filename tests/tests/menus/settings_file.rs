//! What goes into `temblor.cfg`, and what wins over what.

use super::*;

const FILE: &str = "strike/temblor.cfg";
const HEADER: &str = "// Temblor's settings, version 1\n";
const GAME: &str = "--no-draw --game strike";
/// Lowers the sound's volume by a tenth, from within a level.
const QUIETER: [Key; 9] = [START, DOWN, DOWN, CROSS, DOWN, DOWN, DOWN, DOWN, LEFT];

#[test]
fn choices_go_over_config_cfg_and_under_autoexec_cfg_and_the_command_line() {
    let test_dir = TestDir::new();
    let config = "unbindall\r\nfov 61\r\ngamma 0.61\r\nvolume 0.61\r\nsensitivity 61\r\n";
    test_dir
        .write("strike/config.cfg", config)
        .write(FILE, "gamma 0.62\nvolume 0.62\nsensitivity 62");
    test_dir.write("strike/autoexec.cfg", "volume 0.63; sensitivity 63");
    let values = |seat: &mut Seat<'_>| {
        ["fov", "gamma", "volume", "sensitivity"].map(|name| value(seat, name))
    };
    let arguments = format!("{GAME} +sensitivity 64");
    test_dir.sit(&arguments, |seat| {
        assert_eq!(values(seat), ["61", "0.62", "0.63", "64"]);
        seat.ask("crosshair 1");
    });
    let kept = "gamma 0.62\nvolume 0.62\nsensitivity 62\ncrosshair \"1\"\n";
    assert_eq!(test_dir.read_text(FILE).unwrap(), format!("{HEADER}{kept}"));
    assert_eq!(test_dir.read_text("strike/config.cfg").unwrap(), config);

    test_dir.write("strike/quake.rc", "exec config.cfg");
    assert_eq!(test_dir.sit(&arguments, values), ["61", "0.62", "0.62", "64"]);
}

#[test]
fn a_script_leaves_no_setting_behind_but_its_use_of_the_menu_does() {
    let test_dir = TestDir::new();
    let script = "--game strike +fov 120 +map start +wait +bind x kill +gamma 0.5";
    test_dir.run_on_desktop(&format!("--frames 8 {script}")).succeeded();
    test_dir.sit(&format!("--no-draw {script}"), |seat| seat.wait(5));
    assert_eq!(test_dir.read(FILE), None);
    let presses = |step, input: &mut temblor_engine::Input| {
        let taps = QUIETER
            .into_iter()
            .flat_map(|key| [temblor_engine::Event::Down(key), temblor_engine::Event::Up(key)]);
        input.events.extend(taps.filter(|_| step == 60));
    };
    test_dir.play_on_desktop(&format!("--frames 61 {script}"), presses).succeeded();
    assert_eq!(test_dir.read_text(FILE).unwrap(), format!("{HEADER}volume \"0.6\"\n"));
}

#[test]
fn a_change_is_stored_while_its_page_is_open_and_a_held_slider_when_it_is_let_go() {
    let test_dir = TestDir::new();
    test_dir.sit(GAME, |seat| {
        seat.tap(&QUIETER);
        assert_eq!(test_dir.read_text(FILE).unwrap(), format!("{HEADER}volume \"0.6\"\n"));
        seat.input.events.push(temblor_engine::Event::Down(RIGHT)).unwrap();
        seat.wait(90);
        assert_eq!(test_dir.read_text(FILE).unwrap(), format!("{HEADER}volume \"0.6\"\n"));
        seat.input.events.push(temblor_engine::Event::Up(RIGHT)).unwrap();
        seat.wait(1);
        assert_eq!(test_dir.read_text(FILE).unwrap(), format!("{HEADER}volume \"1\"\n"));
    });
}

#[test]
fn a_change_by_the_players_own_key_is_stored_during_play() {
    let test_dir = TestDir::new();
    test_dir.write(FILE, "bind x \"toggle crosshair\"\n").sit(GAME, |seat| {
        seat.tap(&[Key(b'x')]);
        seat.wait(120);
        assert!(test_dir.read_text(FILE).unwrap().ends_with("\ncrosshair \"1\"\n"));
    });
}

#[test]
fn where_writing_holds_nothing_up_a_change_is_stored_in_its_own_tick() {
    let test_dir = TestDir::new();
    test_dir.write(FILE, "bind x \"toggle crosshair\"\n").sit(GAME, |seat| {
        seat.machine().writes_in_background = true;
        seat.input.events.push(temblor_engine::Event::Down(Key(b'x'))).unwrap();
        seat.wait(1);
        assert!(test_dir.read_text(FILE).unwrap().ends_with("\ncrosshair \"1\"\n"));
    });
}

#[test]
fn a_change_keeps_the_other_lines_of_a_file_that_was_edited_by_hand() {
    let file = |volume| {
        let lines = format!(
            "\n// Caf\u{e9}\n\tfov  100;{volume} // At night\nr_future 2\nalias a \"b;c\"\nbf"
        );
        format!("{HEADER}{lines}").replace('\n', "\r\n")
    };
    let test_dir = TestDir::new();
    test_dir.write(FILE, file("VOLUME .3")).sit(GAME, |seat| seat.tap(&QUIETER));
    assert_eq!(test_dir.read_text(FILE).unwrap(), file("volume \"0.2\""));
}

#[test]
fn two_programs_keep_each_others_settings() {
    let test_dir = TestDir::new();
    test_dir.write(FILE, format!("{HEADER}fov 80\ngamma 0.8\n")).sit(GAME, |first| {
        first.ask("crosshair 1");
        first.wait(120);
        test_dir.sit(GAME, |second| second.ask("fov 110; crosshair 0; bind x kill"));
        first.ask("gamma 0.5");
    });
    let both = "fov \"110\"\ngamma \"0.5\"\ncrosshair \"0\"\nbind x \"kill\"\n";
    assert_eq!(test_dir.read_text(FILE).unwrap(), format!("{HEADER}{both}"));
}

#[test]
fn programs_that_store_at_the_same_moment_keep_each_others_settings_and_newest_saves() {
    const CHANGES: usize = 40;
    let (test_dir, games) = (TestDir::new(), ["strike", "strike", "tower"]);
    let start = std::sync::Barrier::new(games.len());
    let play = |program: usize| {
        test_dir.sit(&format!("--no-draw --game {}", games[program]), |seat| {
            start.wait();
            for change in 0..CHANGES {
                seat.ask(&format!("seta v{program}_{change} 1; save s{program}_{change}"));
                let recent = test_dir.read_text("temblor.recent").unwrap_or_default();
                let is_noted = recent.contains(&format!("\"s2_{change}\""));
                // A file that is being replaced may be away for a moment.
                assert!(program != 2 || is_noted || recent.is_empty(), "{recent}");
            }
        })
    };
    std::thread::scope(|scope| (0..games.len()).for_each(|it| _ = scope.spawn(move || play(it))));
    assert_eq!(test_dir.read_text(FILE).unwrap().matches("seta").count(), 2 * CHANGES);
}

#[test]
fn a_change_never_makes_the_file_too_long_to_be_read() {
    let (test_dir, file) = (TestDir::new(), format!("{HEADER}//{}\n", "a".repeat(16_340)));
    test_dir.write(FILE, &file).sit(GAME, |seat| {
        seat.tap(&QUIETER);
        assert!(seat.log().contains("temblor.cfg would be over 16384 bytes"), "{}", seat.log());
    });
    assert!(test_dir.read_text(FILE).unwrap() == file);
}

#[test]
fn a_cut_in_the_power_while_the_file_is_replaced_leaves_the_old_choices() {
    let test_dir = TestDir::new();
    test_dir
        .write(&format!("{FILE}.replaced"), "volume 0.3\n")
        .write(&format!("{FILE}.unfinished"), "vol");
    test_dir.sit(GAME, |seat| seat.tap(&QUIETER));
    assert_eq!(test_dir.read_text(FILE).unwrap(), format!("{HEADER}volume \"0.2\"\n"));
}

#[test]
fn a_file_that_is_not_understood_is_neither_obeyed_nor_replaced() {
    let utf16: Vec<u8> = "\u{feff}volume 0.1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        (
            b"\xef\xbb\xbf// Temblor's settings, version 2\r\nvolume 0.1".to_vec(),
            "needs a newer Temblor",
        ),
        (utf16, "Save it as UTF-8"),
        ("volume 0.1\n".repeat(2000).into_bytes(), "is over 16384 bytes"),
    ];
    for (file, reason) in files {
        let test_dir = TestDir::new();
        test_dir.write(FILE, &file).sit(GAME, |seat| {
            assert!(seat.log().contains(reason), "{}", seat.log());
            seat.tap(&QUIETER);
            assert_eq!(value(seat, "volume"), "0.6");
        });
        assert!(test_dir.read(FILE).unwrap() == file);
    }
}

#[test]
fn a_player_is_told_when_the_options_cannot_be_kept() {
    let test_dir = TestDir::new();
    test_dir.write("strike", "A file is where the folder should be.").sit(
        "--game strike",
        |seat| {
            seat.tap(&QUIETER);
            seat.tap(&[START]);
            seat.see("The options were not kept: strike/temblor.cfg");
        },
    );
}

#[test]
fn a_reset_goes_back_to_the_games_own_configs() {
    let test_dir = TestDir::new();
    test_dir
        .write("strike/config.cfg", "fov 100")
        .write(FILE, "fov 70\ngamma 0.5\nbind PAD_R kill\nbind w kill");
    test_dir.sit(GAME, |seat| {
        seat.tap(&[START]);
        choose(seat, &[2, 11, 1]);
        assert_eq!([value(seat, "fov"), value(seat, "gamma")], ["100", "1"]);
        assert!(!seat.ask("bindlist").contains("kill") && seat.ask("bind w").contains("+forward"));
    });
    assert_eq!(test_dir.read_text(FILE).unwrap(), HEADER);
}
