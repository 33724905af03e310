//! Files as people really have them.

use temblor_assets::write::{pak, wav};
use temblor_engine::Key;
use temblor_tests::{TestDir, built_in};

use super::{GAMES, QUAKE, is_playing, sit_blind, test_dir};

/// What a Mac leaves beside each file on a FAT stick.
const APPLE_DOUBLE: &[u8] = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        ";
const PLAY: &str = "--frames 40 +map start ++forward ++attack";

/// All that comes of a run: its state, picture and sound.
fn result(test_dir: &TestDir, arguments: &str) -> (String, Vec<[u8; 3]>, Vec<[i16; 2]>) {
    let outcome = test_dir.run_on_desktop(arguments).succeeded();
    (outcome.report().state_hash.to_string(), outcome.screenshot().pixels.clone(), outcome.sound)
}

fn clean_pak() -> Vec<u8> {
    test_dir().read("id1/pak0.pak").unwrap()
}

/// A text as Windows, Notepad and a careless editor save it.
fn spellings(text: &str) -> [String; 4] {
    let crlf = text.replace('\n', "\r\n");
    [
        format!("\u{feff}{}", crlf.trim_end()),
        crlf,
        format!("\u{feff}{text}"),
        text.trim_end().into(),
    ]
}

#[test]
fn capitals_litter_and_a_gap_in_the_paks_change_nothing() {
    let (clean, messy) = (test_dir(), TestDir::new());
    let patch = pak(&[("autoexec.cfg", "fov 70\n")]);
    clean.write("id1/pak1.pak", &patch);
    messy.write("ID1/PAK0.PAK", clean_pak()).write("ID1/Pak3.pak", patch);
    for folder in ["", "ID1/", "ID1/MAPS/", "ID1/music/"] {
        for name in
            ["._PAK0.PAK", "._pak1.pak", "._ID1", "._a.bsp", "._s0.sav", "._a.dem", "._a.pk3"]
        {
            messy.write(&format!("{folder}{name}"), APPLE_DOUBLE);
        }
        for name in ["Thumbs.db", ".DS_Store", "desktop.ini", "__MACOSX/id1/._pak0.pak"] {
            messy.write(&format!("{folder}{name}"), APPLE_DOUBLE);
        }
    }
    assert!(result(&messy, PLAY) == result(&clean, PLAY));
    assert!(result(&test_dir(), PLAY).1 != result(&clean, PLAY).1);
    for page in ["", "--game id1 +menu_maps", "--game id1 +menu_demos", "--game id1 +menu_load"] {
        let [messy, clean] = [&messy, &clean].map(|it| it.sit(page, |seat| seat.screen().pixels));
        assert!(messy == clean, "{page}");
    }
}

#[test]
fn configs_and_settings_may_have_crlf_a_byte_order_mark_and_no_last_newline() {
    let texts = [
        ("autoexec.cfg", "fov 71\n// A note\nalias go \"echo went\"\nviewsize 80\n"),
        ("temblor.cfg", "// Temblor's settings, version 1\nfov \"71\"\nviewsize \"80\"\n"),
    ];
    for (name, text) in texts {
        for spelt in spellings(text).into_iter().chain([text.replace('\n', "\r")]) {
            let test_dir = test_dir();
            test_dir.write(&QUAKE.file(name), &spelt);
            let said = sit_blind(&test_dir, "--game id1", |seat| seat.ask("fov; viewsize"));
            assert!(said.contains("is \"71\"") && said.contains("is \"80\""), "{spelt:?}: {said}");
        }
    }
}

#[test]
fn saves_may_have_them_too() {
    for game in &GAMES[..2] {
        let (test_dir, name) = (test_dir(), game.file("s0.sav"));
        sit_blind(&test_dir, &game.arguments(), |seat| seat.ask("save s0"));
        let (load, menu) = ("--frames 20 +load s0", format!("--game {} +menu_load", game.folder));
        let see = || {
            test_dir.take(&game.file("resume.sav"));
            let loaded = result(&test_dir, &format!("--game {} {load}", game.folder));
            (loaded, test_dir.sit(&menu, |seat| seat.screen().pixels))
        };
        let clean = see();
        for (index, spelt) in spellings(&test_dir.read_text(&name).unwrap()).iter().enumerate() {
            test_dir.write(&name, spelt);
            assert!(see() == clean, "{game:?}, spelling {index}");
        }
    }
}

#[test]
fn games_levels_and_saves_may_have_spaces_and_accents_in_their_names() {
    let test_dir = test_dir();
    test_dir.write("mon café/maps/le château.bsp", built_in("maps/start.bsp"));
    let script = "+map \"le château\" +god +wait +save \"été 1\"";
    sit_blind(&test_dir, &format!("--game \"mon café\" {script} +disconnect"), |seat| {
        seat.wait(9)
    });
    assert!(test_dir.read_text("mon café/été 1.sav").unwrap().contains("\nle château\n"));
    test_dir.sit("", |seat| {
        seat.see("mon cafe");
        seat.tap(&[Key::PAD_CROSS]);
        seat.wait(9);
        let god = seat.ask("god") + &seat.ask("echo");
        assert!(god.to_lowercase().contains("off"), "{}", seat.log());
    });
    let outcome = test_dir.run_on_desktop("--frames 2 +game \"mon café\" +map \"le château\"");
    assert_eq!(outcome.succeeded().report().map, "le château");
}

/// A 16-bit mono WAV with each sample in every one of some channels of some bytes.
fn widened(mono: &[u8], channels: u16, width: u16) -> Vec<u8> {
    let sample = |pair: &[u8]| [&vec![0; usize::from(width) - 2], pair].concat();
    let data =
        Vec::from_iter(mono[44..].chunks(2).flat_map(|it| sample(it).repeat(channels.into())));
    let mut header = mono[..44].to_vec();
    header[22..24].copy_from_slice(&channels.to_le_bytes());
    header[32..36]
        .copy_from_slice([channels * width, 8 * width].map(u16::to_le_bytes).as_flattened());
    header[40..44].copy_from_slice(&(data.len() as u32).to_le_bytes());
    [header, data].concat()
}

#[test]
fn stereo_and_24_bit_sounds_and_tracks_are_heard_as_mono_ones_of_16_are() {
    let tone = Vec::from_iter((0..9000).map(|at| (at % 100 - 50) * 200));
    let mono = wav(22_050, &tone, None);
    for (name, command) in [("sound/a.wav", "+play a"), ("music/track02.wav", "+cd play 2")] {
        let [clean, others @ ..] = [(1, 2), (2, 2), (1, 3), (2, 3)].map(|(channels, width)| {
            let test_dir = test_dir();
            test_dir.write(&QUAKE.file(name), widened(&mono, channels, width));
            result(&test_dir, &format!("--frames 20 +map start {command}")).2
        });
        assert!(
            clean.iter().any(|it| it[0] > 2000) && others.iter().all(|it| *it == clean),
            "{name}"
        );
    }
}

#[test]
fn an_mp3_with_a_megabyte_of_cover_art_plays_as_one_without() {
    let track = include_bytes!("../../../core/sound/tests/tones/stereo.mp3");
    // The art is full of what look like frames. A tag's length has seven bits to a byte.
    let art = track.repeat(300)[..1 << 20].to_vec();
    let tagged = [&b"ID3\x03\0\0\0\x40\0\0"[..], &art, track, b"TAG", &[b' '; 125]].concat();
    let [clean, tagged] = [&track[..], &tagged].map(|bytes| {
        let sound =
            result(test_dir().write("id1/music/track02.mp3", bytes), "--frames 60 +cd play 2").2;
        Vec::from_iter(sound.into_iter().skip_while(|it| *it == [0; 2]).take(20_000))
    });
    assert!(clean.len() == 20_000 && tagged == clean);
}

#[test]
fn data_in_the_wrong_place_is_told_where_it_belongs() {
    for (name, advice) in [
        ("id1/id1/pak0.pak", "id1/id1 is one folder too deep. Move what it holds into id1."),
        (
            "Quake/ID1/PAK0.PAK",
            "Quake/ID1 is one folder too deep. Move ID1 into the folder that has EBOOT",
        ),
        ("PAK0.PAK", "PAK0.PAK is in no game's folder. Make one called id1 there, and move it in."),
    ] {
        let test_dir = TestDir::new();
        test_dir.write(name, clean_pak());
        for arguments in ["", "+map start", "--game id1"] {
            test_dir.sit(arguments, |seat| {
                assert!(seat.log().contains(advice), "{arguments}: {}", seat.log());
                seat.see(&advice[..20]);
            });
        }
        assert!(test_dir.run_on_desktop("--game id1").report().errors[0].contains(advice));
    }
}

#[test]
fn other_engines_files_are_refused_by_name() {
    let mut quakeworld = built_in("progs.dat");
    quakeworld[4..8].copy_from_slice(&54_730u32.to_le_bytes());
    let level = |version: u8| [&b"IBSP"[..], &[version], &[0; 200]].concat();
    let zip = [&b"PK\x03\x04"[..], &[0; 60]].concat();
    for (name, bytes, refusal) in [
        ("maps/start.bsp", level(38), "maps/start.bsp is a Quake 2 level"),
        ("maps/start.bsp", level(46), "maps/start.bsp is a Quake 3 level"),
        ("pak0.pak", zip.clone(), "mod/pak0.pak is a PK3 or ZIP archive"),
        ("data.pk3", zip.clone(), "mod/data.pk3 is a PK3 archive"),
        ("progs.dat", quakeworld.clone(), "progs.dat is made for QuakeWorld"),
        ("qwprogs.dat", quakeworld, "mod/qwprogs.dat is made for QuakeWorld"),
        ("mod/pak0.pak", pak(&[("a", "b")]), "mod/mod is one folder too deep"),
    ] {
        let outcome =
            test_dir().write(&format!("mod/{name}"), bytes).run_on_desktop("--game mod +map start");
        assert!(outcome.report().errors[0].starts_with(refusal), "{:?}", outcome.report().errors);
    }
    sit_blind(test_dir().write("id1/extra.pk3", zip), &QUAKE.arguments(), |seat| {
        assert!(seat.log().contains("id1/extra.pk3 is a PK3 archive") && is_playing(seat));
    });
}
