//! What goes into `temblor.cfg`, and what wins over what.

use crate::*;

const FILE: &str = "strike/temblor.cfg";
const HEADER: &str = "// Temblor's settings, version 1\n";
const GAME: &str = "--no-draw --game strike";
/// Lowers the sound's volume by a tenth, from within a level.
const QUIETER: [Key; 8] = [START, DOWN, CROSS, DOWN, DOWN, DOWN, DOWN, LEFT];

#[test]
fn choices_go_over_config_cfg_and_under_autoexec_cfg_and_the_command_line() {
    let stage = Stage::new();
    let config = "unbindall\r\nfov 61\r\ngamma 0.61\r\nvolume 0.61\r\nsensitivity 61\r\n";
    stage.write("strike/config.cfg", config).write(FILE, "gamma 0.62\nvolume 0.62\nsensitivity 62");
    stage.write("strike/autoexec.cfg", "volume 0.63; sensitivity 63");
    let values = |seat: &mut Seat<'_>| {
        ["fov", "gamma", "volume", "sensitivity"].map(|name| value(seat, name))
    };
    let arguments = format!("{GAME} +sensitivity 64");
    stage.sit(&arguments, |seat| {
        assert_eq!(values(seat), ["61", "0.62", "0.63", "64"]);
        seat.ask("crosshair 1");
    });
    let kept = "gamma \"0.62\"\nvolume \"0.62\"\nsensitivity \"62\"\ncrosshair \"1\"\n";
    assert_eq!(stage.read_text(FILE).unwrap(), format!("{HEADER}{kept}"));
    assert_eq!(stage.read_text("strike/config.cfg").unwrap(), config);

    stage.write("strike/quake.rc", "exec config.cfg");
    assert_eq!(stage.sit(&arguments, values), ["61", "0.62", "0.62", "64"]);
}

#[test]
fn a_script_leaves_no_setting_behind_but_its_use_of_the_menu_does() {
    let stage = Stage::new();
    let script = "--game strike +fov 120 +map start +wait +bind x kill +gamma 0.5";
    stage.run_on_desktop(&format!("--frames 8 {script}")).succeeded();
    stage.sit(&format!("--no-draw {script}"), |seat| seat.wait(5));
    assert_eq!(stage.read(FILE), None);
    let presses = |step, input: &mut temblor_engine::Input| {
        let taps = QUIETER
            .into_iter()
            .flat_map(|key| [temblor_engine::Event::Down(key), temblor_engine::Event::Up(key)]);
        input.events.extend(taps.filter(|_| step == 60));
    };
    stage.play_on_desktop(&format!("--frames 61 {script}"), presses).succeeded();
    assert_eq!(stage.read_text(FILE).unwrap(), format!("{HEADER}volume \"0.6\"\n"));
}

#[test]
fn the_file_is_written_when_a_page_closes() {
    let stage = Stage::new();
    stage.sit(GAME, |seat| {
        seat.tap(&QUIETER);
        assert_eq!(stage.read(FILE), None);
        seat.tap(&[CIRCLE]);
        assert!(stage.read_text(FILE).unwrap().contains("volume \"0.6\""));
    });
}

#[test]
fn a_cut_in_the_power_while_the_file_is_replaced_leaves_the_old_choices() {
    let stage = Stage::new();
    stage
        .write(&format!("{FILE}.replaced"), "volume 0.3")
        .write(&format!("{FILE}.unfinished"), "vol");
    stage.sit(GAME, |seat| seat.tap(&QUIETER));
    assert_eq!(stage.read_text(FILE).unwrap(), format!("{HEADER}volume \"0.2\"\n"));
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
        let stage = Stage::new();
        stage.write(FILE, &file).sit(GAME, |seat| {
            assert!(seat.log().contains(reason), "{}", seat.log());
            seat.tap(&QUIETER);
            assert_eq!(value(seat, "volume"), "0.6");
        });
        assert!(stage.read(FILE).unwrap() == file);
    }
}

#[test]
fn a_player_is_told_when_the_options_cannot_be_kept() {
    let stage = Stage::new();
    stage.write("strike", "A file is where the folder should be.").sit("--game strike", |seat| {
        seat.tap(&QUIETER);
        seat.tap(&[START]);
        seat.see("The options were not kept: strike/temblor.cfg");
    });
}

#[test]
fn a_reset_goes_back_to_the_games_own_configs() {
    let stage = Stage::new();
    stage
        .write("strike/config.cfg", "fov 100")
        .write(FILE, "fov 70\ngamma 0.5\nbind PAD_R kill\nbind w kill");
    stage.sit(GAME, |seat| {
        seat.tap(&[START]);
        choose(seat, &[1, 11, 1]);
        assert_eq!([value(seat, "fov"), value(seat, "gamma")], ["100", "1"]);
        assert!(!seat.ask("bindlist").contains("kill") && seat.ask("bind w").contains("+forward"));
    });
    assert_eq!(stage.read_text(FILE).unwrap(), HEADER);
}
