//! Files as people bring them.

use super::room::{ENTITIES, LIGHT, Lumps, Mod, TEXTURES};

#[test]
fn an_ent_file_replaces_a_levels_entities() {
    let Some(game) = Mod::new() else { return };
    let armour = "classname=item_armor1,origin=-900 -688 8";
    game.with(&Lumps::room("", &[])).put("maps/t.ent", &Lumps::room("", &[armour]).0[ENTITIES]);
    game.run("--no-draw", "map t; w10; save a").succeeded();
    assert_eq!(game.saved("a").matches("\"item_armor1\"").count(), 1);
}

#[test]
fn an_ent_file_with_a_crc_is_only_for_the_level_that_has_it() {
    let Some(game) = Mod::new() else { return };
    let (level, armour) =
        (Lumps::room("", &[]), Lumps::room("", &["classname=item_armor1,origin=-900 -688 8"]));
    let step = |crc: u16, _| if crc >> 15 == 0 { crc << 1 } else { crc << 1 ^ 0x1021 };
    let text = level.0[ENTITIES].iter().take_while(|&&byte| byte != 0);
    let crc = text.fold(0xffff, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, step));
    let counts = [crc ^ 1, crc].map(|crc| {
        game.with(&level).put(&format!("maps/t@{crc:04x}.ent"), &armour.0[ENTITIES]);
        game.run("--no-draw", "map t; w10; save a").succeeded();
        game.saved("a").matches("\"item_armor1\"").count()
    });
    assert_eq!(counts, [0, 1]);
}

#[test]
fn a_demo_that_starts_in_the_middle_of_a_level_has_the_fog_of_that_moment() {
    let Some(game) = Mod::new() else { return };
    game.with(&Lumps::room("", &[]))
        .run("--no-draw", "map t; w10; fog 0.2 1 0 0; record a; w10; stop")
        .succeeded();
    let played = game.0.run_on_desktop("--game t --frames 6 +playdemo a").succeeded();
    let [red, green, _] = played.screenshot().pixel(240, 100);
    assert!(red > green.saturating_add(40), "{red} {green}");
}

#[test]
fn a_long_config_runs_to_its_end_with_every_form_of_comment() {
    let Some(game) = Mod::new() else { return };
    let line = "// a note; echo WRONG\r\n/* over\r\necho WRONG\r\n lines */ set n 1 // more\r\n";
    game.put("big.cfg", format!("\u{feff}{}echo REACHED", line.repeat(2000)));
    let log = game.run("--no-draw", "exec big.cfg; echo AFTER").succeeded().log;
    assert!(log.find("REACHED").unwrap() < log.find("AFTER").unwrap(), "{log}");
    assert!(!log.contains("WRONG") && !log.contains("Unknown"), "{log}");
}

#[test]
fn a_goldsrc_level_plays_alike_with_its_first_two_lumps_swapped() {
    let Some(game) = Mod::new() else { return };
    let mut level = Lumps::room("", &[]);
    (level.0[TEXTURES], level.0[LIGHT]) = (vec![0; 4], Vec::new());
    let [usual, blue_shift] = [0, 8].map(|turn| {
        let mut file = level.file(30);
        file[4..20].rotate_left(turn);
        let outcome = game.put("maps/t.bsp", file).run("--no-draw", "map t; w10").succeeded();
        outcome.report().state_hash.clone()
    });
    assert_eq!(usual, blue_shift);
}

/// A WAV at 44,100 Hz, of one channel.
pub(super) fn wav(format: u16, bits: u16, samples: &[u8]) -> Vec<u8> {
    let rates = [44_100, 44_100 * u32::from(bits / 8)];
    let words = |words: &[u16]| bytemuck::cast_slice(words).to_vec();
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let shape = [words(&[format, 1]), bytemuck::bytes_of(&rates).into(), words(&[bits / 8, bits])];
    let chunks = [chunk(b"fmt ", &shape.concat()), chunk(b"data", samples)];
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunks.concat()].concat())
}

#[test]
fn a_float_sound_and_one_of_eleven_megabytes_are_heard() {
    let Some(game) = Mod::new() else { return };
    game.with(&Lumps::room("", &[]));
    let wave = |seconds: usize| (0..44_100 * seconds).map(|at| (at as f32 / 20.0).sin() / 2.0);
    let floats: Vec<u8> = wave(1).flat_map(f32::to_le_bytes).collect();
    let shorts = |seconds| wave(seconds).flat_map(|it| ((it * 32_767.0) as i16).to_le_bytes());
    let files = [1, 130].map(|seconds| wav(1, 16, &Vec::from_iter(shorts(seconds))));
    let [short, long, float] = [&files[0], &files[1], &wav(3, 32, &floats)].map(|file| {
        game.put("sound/ambience/water1.wav", file);
        let outcome = game.run("", "map t; w10; play ambience/water1.wav; w10; w10").succeeded();
        outcome.sound.iter().map(|it| it[0].unsigned_abs()).max().unwrap()
    });
    assert!(short > 2000, "{short}");
    assert!([long, float].iter().all(|peak| peak.abs_diff(short) < short / 5), "{long} {float}");
}

#[test]
fn whatever_can_be_recorded_or_saved_opens_again_by_the_same_name() {
    let Some(game) = Mod::new() else { return };
    game.with(&Lumps::room("", &[]))
        .put("pak0.pak", temblor_assets::write::pak(&[("packed.dem", "")]));
    let long = "n".repeat(59);
    for name in ["e1m1.run2", "a b;c", "caf\u{e9}", "A.DEM", "A.SAV", ".a", "packed", &long] {
        let keep = format!("record \"{name}\" t; w10; stop; save \"{name}\"");
        let open = format!("load \"{name}\"; w10; echo LOADED; timedemo \"{name}\"; w10; w10");
        game.run("--no-draw", &keep).succeeded();
        let log = game.run("--no-draw", &open).succeeded().log;
        assert!(log.contains("LOADED") && log.contains(" frames "), "{name}: {log}");
    }
}

#[test]
fn a_config_can_name_every_key_that_quakespasm_has() {
    let Some(game) = Mod::new() else { return };
    let keys = "KP_NUMLOCK KP_SLASH KP_STAR KP_MINUS KP_HOME KP_UPARROW KP_PGUP KP_PLUS KP_LEFTARROW KP_5 \
        KP_RIGHTARROW KP_END KP_DOWNARROW KP_PGDN KP_ENTER KP_INS KP_DEL COMMAND MOUSE5 PAUSE SEMICOLON";
    let others =
        "BACKQUOTE TILDE NUMLOCK JOY4 AUX32 LTHUMB RSHOULDER ABUTTON YBUTTON LTRIGGER DPAD_UP";
    let binds =
        others.split(' ').chain(keys.split(' ')).map(|key| format!("bind {key} \"echo {key}\"\n"));
    let log =
        game.run("--no-draw", &format!("{}bindlist", String::from_iter(binds))).succeeded().log;
    assert!(keys.split(' ').all(|key| log.contains(&format!("\"echo {key}\""))), "{log}");
    assert!(!log.contains("key"), "{log}");
}

#[test]
fn an_ent_file_reads_alike_with_any_line_ends_and_a_bad_one_is_blamed() {
    let Some(game) = Mod::new() else { return };
    let level = Lumps::room("", &[]);
    let text = format!("// Mended\n{}", String::from_utf8_lossy(&level.0[ENTITIES]));
    game.with(&level).put("maps/t.ent", text.replace('\n', "\r"));
    game.run("--no-draw", "map t; w10").succeeded();
    for bad in [&text.as_bytes()[..30], b"", b"\xff\xfe{\0"] {
        let log = game.put("maps/t.ent", bad).run("--no-draw", "map t; w10").log;
        assert!(log.contains("maps/t.bsp is damaged: its .ent file"), "{log}");
    }
}

#[test]
fn sounds_that_are_dropped_are_told_of_once() {
    let Some(game) = Mod::new() else { return };
    game.with(&Lumps::room("", &["classname=probe_scenery,origin=-900 -688 8"; 600]));
    let outcome = game.run("--no-draw", "map t; w10");
    assert!(outcome.report().overflows > 0);
    assert_eq!(outcome.log.matches("The level has too many sounds").count(), 1, "{}", outcome.log);
}
