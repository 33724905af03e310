//! The rows of `docs/reference/limits.md` whose excess is an error or a warning, each with just too much.

use std::mem::offset_of;

use temblor_assets::write;
use temblor_formats::bsp::LumpKind::*;
use temblor_formats::progs::op;
use temblor_fuzz::Trial;
use temblor_fuzz::samples::{self, Level, STARTS, Version, bytes};
use temblor_protocol::{Names, ServerInfo, ServerMessage};
use temblor_quakec::{Fields, Globals};

use crate::code::Code;
use crate::{PLAY, assert_fails, assert_warns, obey, room, show, show_with};

fn patched<T: bytemuck::Pod>(mut file: Vec<u8>, at: usize, numbers: &[T]) -> Vec<u8> {
    file[at..][..size_of_val(numbers)].copy_from_slice(&bytes(numbers));
    file
}

/// A second level that names these models after the room.
fn naming(models: &str) -> ServerMessage<'_> {
    let (models, sounds) = (Names(models.as_bytes()), Names(b""));
    ServerMessage::ServerInfo(ServerInfo {
        max_clients: 1,
        deathmatch: false,
        title: b"",
        models,
        sounds,
    })
}

#[test]
fn a_level_that_is_over_a_limit_is_refused_with_that_limit() {
    type Change = fn(&mut Level);
    let cases: [(Change, &str); 7] = [
        (|it| it.lump(Leaves).resize(65_537 * 28, 0), "65,537 leaves, and the limit is 65,536"),
        (
            |it| it.lump(Vertices)[..4].copy_from_slice(&32_768f32.to_le_bytes()),
            "to a vertex, and the limit is 32,767",
        ),
        (|it| it.lump(Faces)[8] = 129, "129 corners in a face, and the limit is 128"),
        (
            |it| it.lump(Mappings)[4..8].copy_from_slice(&11f32.to_le_bytes()),
            "133 light samples across a face, and the limit is 128",
        ),
        (
            |it| it.lump(Textures)[..2].copy_from_slice(&[1, 4]),
            "1,025 textures, and the limit is 1,024",
        ),
        (
            |it| it.lump(Textures)[44..46].copy_from_slice(&[1, 16]),
            "4,097 pixels across a picture, and the limit is 4,096",
        ),
        (
            |it| {
                it.lump(ClipNodes).clear();
                for node in 1..=513 {
                    it.add(ClipNodes, &[0])
                        .indices(ClipNodes, &[if node < 513 { node } else { -1 }, -1]);
                }
            },
            "over 512 deep",
        ),
    ];
    for (change, words) in cases {
        let mut level = room();
        change(&mut level);
        let played = show_with("maps/room.bsp", level.file());
        assert_fails(&played, "maps/room.bsp ");
        assert_fails(&played, words);
    }
}

#[test]
fn a_model_or_a_sprite_that_is_over_a_limit_is_refused_with_that_limit() {
    let (model, sprite) = ("progs/player.mdl", samples::SPRITE);
    for (name, at, count, words) in [
        (model, 48, 65, "65 skins, and the limit is 64"),
        (model, 52, 4097, "4,097 pixels across a picture, and the limit is 4,096"),
        (model, 60, 4097, "4,097 vertices, and the limit is 4,096"),
        (model, 64, 8193, "8,193 triangles, and the limit is 8,192"),
        (model, 68, 2049, "2,049 frames, and the limit is 2,048"),
        (sprite, 24, 1025, "1,025 frames, and the limit is 1,024"),
    ] {
        let played = show_with(name, patched(samples::file(name), at, &[count]));
        assert_fails(&played, &format!("{name} has {words}"));
    }
}

#[test]
fn a_sky_or_a_track_that_is_over_a_limit_is_left_out_with_that_limit() {
    let level = Level::room(Version::Quake, &STARTS.replacen('{', "{ sky desert", 1)).file();
    let trial =
        Trial::new().with("strike/gfx/env/desertup.tga", patched(samples::tga(), 12, &[2049u16]));
    let played = show(trial.with("strike/maps/room.bsp", level), &[]);
    assert_warns(&played, "desertup.tga has 2,049 pixels along a side, and the limit is 2,048");

    let sound = samples::sound();
    let wav = [&sound[..12], &b"junk\0\0\0\0".repeat(32), &sound[12..]].concat();
    assert_warns(&show_with("music/track02.wav", wav), "over 32 chunks");
    let mp3 = b"ID3\x03\0\0\0\0\0\0".repeat(5);
    assert_warns(&show_with("music/track02.mp3", mp3), "over 4 tags");
}

#[test]
fn too_many_paks_models_or_bsp_files_or_too_long_a_name_are_refused_with_the_limit() {
    let empty = write::pak(&[("a", "")]);
    let paks = (0..23)
        .fold(Trial::new(), |it, number| it.with(&format!("strike/pak{number}.pak"), &*empty));
    assert_fails(&show(paks, &[]), "pak22.pak does not fit: the limit is 24 PAKs and folders");

    let names = Vec::from_iter((0..128).map(|number| format!("{number}.bsp")));
    let boxes = names
        .iter()
        .fold(Trial::new(), |it, name| it.with(&format!("strike/{name}"), room().file()));
    let models = format!("maps/room.bsp\0{}\0", names.join("\0"));
    assert_fails(
        &show(boxes, &[naming(&models)]),
        "127.bsp does not fit: the limit is 128 BSP files",
    );

    let models = format!("maps/room.bsp\0{}\0", "a".repeat(64));
    assert_fails(&show(Trial::new(), &[naming(&models)]), "the limit is 63 bytes in a name");
    assert_fails(&show(Trial::new(), &[naming(&"a\0".repeat(256))]), "names more than 255 models");

    let mut level = room();
    let door = level.lump(Submodels)[64..120].to_vec();
    for _ in 2..2049 {
        level.add(Submodels, &door).add(Submodels, &[0]).add(Submodels, &[0]);
    }
    let played =
        Trial::new().with("strike/maps/room.bsp", level.file()).play(&format!("{PLAY} +map room"));
    assert_fails(&played, "does not fit: the limit is 2047 models");
}

#[test]
fn progs_that_are_over_a_limit_are_refused_with_that_limit() {
    let mut code = Code::new();
    code.file.words(&vec![0; 1 << 16]);
    assert_fails(&code.spawn(), "globals, and the limit is 65,536");

    let wide = patched(samples::file("progs.dat"), 56, &[65_537]);
    let played = Trial::new().with("strike/progs.dat", wide).play(&format!("{PLAY} +map room"));
    assert_fails(&played, "progs.dat has 65,537 words of fields, and the limit is 65,536");

    let mut code = Code::new();
    code.file.function("Greedy", 0..0, 9, &[crate::code::DONE]);
    assert_fails(&code.spawn(), "has 9 parameters in a function, and the limit is 8");
}

#[test]
fn a_game_that_runs_over_a_limit_is_stopped_in_the_function_that_does() {
    let spawns = Code::new().repeat(9000.0, |code, _| _ = code.call(14, &[])).spawn();
    assert_fails(&spawns, "worldspawn needs more entities than this level's");

    let keeps = |code: &mut Code, _| {
        let text = code.text(&"a".repeat(1000));
        code.call(118, &[text]);
    };
    assert_fails(&Code::new().repeat(70.0, keeps).spawn(), "needs more room for strings");
    assert_warns(&Code::new().repeat(40.0, keeps).draw(), "needs more room for strings");

    let mut code = Code::new();
    let itself = code.file.next_function();
    code.lines.push([op::CALL0, itself, 0, 0]);
    assert_fails(&code.spawn(), "worldspawn nests its calls too deeply");

    let counts = Code::new()
        .repeat(17.0, |code, count| {
            let name = code.call(26, &[count]);
            code.call(801, &[name, count]);
        })
        .spawn();
    assert_warns(&counts, "The game cannot count \"1\"");
}

#[test]
fn a_demo_a_save_or_a_tape_that_is_over_a_limit_is_refused_with_that_limit() {
    let refusal = |name: &str, file: Vec<u8>, arguments: &str| {
        Trial::new().with(name, file).play(&format!("{PLAY} {arguments}"))
    };
    let demo = [b"-1\n", &bytes(&[64_001, 0, 0, 0])[..]].concat();
    assert_fails(
        &refusal("strike/a.dem", demo, "+playdemo a"),
        "a.dem has a block of 64,001 bytes, and the limit is 64,000",
    );
    let save = format!("5\n{}\n", "a".repeat(4097));
    assert_fails(
        &refusal("strike/a.sav", save.into(), "+load a"),
        "line 2 should have at most 4,096 bytes",
    );
    for (lines, words) in [("#".repeat(257), "over 256 bytes"), ("0 text 97\n".repeat(65), "64")] {
        let tape = format!("temblor tape 1\n{lines}\n");
        assert_fails(&refusal("a.tape", tape.into(), "--tape a.tape"), words);
    }
}

#[test]
fn a_config_that_fills_a_table_gets_a_warning() {
    let lines = |count, line: &dyn Fn(u32) -> String| (0..count).map(line).collect::<String>();
    let long = "a".repeat(1000);
    for (text, words) in [
        (
            lines(13, &|it| format!("alias a{it} {long}\n")),
            "There is no room for the alias \"a12\"",
        ),
        (lines(7, &|it| format!("bind {it} {long}\n")), "There is no room to bind"),
        (lines(97, &|it| format!("set a{it} 1\n")), "The variable \"a96\" cannot be made"),
        (lines(11, &|it| format!("wheelweapon a {}\n", it + 1)), "room for only 10 weapons"),
        (lines(2113, &|it| format!("play a{it}\n")), "the limit is 2112 sounds"),
        (format!("alias a \"{};{long}\"; a", "a;"), "The command buffer is full"),
    ] {
        assert_warns(&obey(&text), words);
    }
}

#[test]
fn stored_options_that_do_not_fit_get_a_warning() {
    let lines = String::from_iter((0..9).map(|it| format!("later{it} {}\n", "a".repeat(1000))));
    for (text, words) in [(lines.repeat(2), "is over 16384 bytes long"), (lines, "8000 bytes")] {
        let trial = Trial::new().watched().with("strike/temblor.cfg", text);
        assert_warns(&trial.play(PLAY), words);
    }
}

#[test]
fn lightmaps_beyond_the_last_page_are_refused_with_the_limit() {
    // Each copy of this face has 121 × 81 samples, so a page holds six.
    let mut level = room();
    for (at, scale) in [(4, 10f32), (24, 10.0)] {
        level.lump(Mappings)[at..][..4].copy_from_slice(&scale.to_le_bytes());
    }
    let face = level.lump(Faces)[..20].to_vec();
    level.add(Faces, &face.repeat(6 * 255)).lump(Light).resize(2 * 121 * 81, 0);
    assert_fails(&show_with("maps/room.bsp", level.file()), "the limit is 255 pages of lightmaps");
}

#[test]
fn a_trigger_that_sets_itself_off_is_stopped() {
    let mut code = Code::new();
    let [zero, trigger_kind, boxed, flies, place] =
        [0.0, 1.0, 2.0, 1.0, 40.0].map(|it| code.number(it));
    let (walker, this) = (code.number(0.0), (offset_of!(Globals, this) / 4) as u16);
    let step = |code: &mut Code| {
        code.lines.push([op::STORE_ENT, walker, this, 0]);
        code.call(32, &[zero, zero]);
    };
    step(&mut code);
    let touch = code.end("Touch");
    let (trigger, body) = (code.call(14, &[]), code.call(14, &[]));
    code.lines.push([op::STORE_ENT, body, walker, 0]);
    code.set(trigger, offset_of!(Fields, solid), trigger_kind);
    code.set(trigger, offset_of!(Fields, touch), touch);
    code.set(body, offset_of!(Fields, solid), boxed);
    code.set(body, offset_of!(Fields, flags), flies);
    for entity in [trigger, body] {
        code.call(2, &[entity, place]);
    }
    step(&mut code);
    assert_fails(&code.spawn(), "Touch nests its calls too deeply");
}

#[test]
fn a_game_may_have_2047_sounds_and_no_more() {
    let [most, more] = [2047.0, 2048.0].map(|count| {
        let precache = |code: &mut Code, count| {
            let name = code.call(26, &[count]);
            let name = code.call(118, &[name]);
            code.call(19, &[name]);
        };
        Code::new().repeat(count, precache).spawn()
    });
    assert_eq!(most.failure, None);
    assert_fails(&more, "the limit is 2047 sounds");
}

#[test]
fn skins_that_cannot_fit_are_cooked_only_at_the_quality_that_does() {
    const SKINS: usize = 16;
    const SIDE: usize = 512;
    let small = samples::model();
    // Its two skins end at byte 200, and their count and size start at 48.
    let header = patched(small[..84].to_vec(), 48, &[SKINS, SIDE, SIDE].map(|it| it as u32));
    let skins = [bytes(&[0]), vec![0; SIDE * SIDE]].concat().repeat(SKINS);
    let large = [&header, &skins, &small[200..]].concat();
    let names = ["soldier", "s_pistol", "s_knife", "s_smg", "s_carbine", "s_sniper"];
    let pak = write::pak(&names.map(|name| (format!("progs/{name}.mdl"), large.clone())));
    let played = Trial::new().with("strike/pak0.pak", pak).play(&format!("{PLAY} +map room"));
    assert_warns(&played, "textures and sounds are at lower quality");
    let [read, once] = [played.platform.bytes_read, names.len() * large.len()];
    assert!((once..once * 11 / 10).contains(&read), "{read} bytes were read, of {once}");
}
