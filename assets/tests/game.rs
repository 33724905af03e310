//! The built-in game and the writers, checked against the formats' definitions.

use temblor_assets::{files, pak, tower_files, write};

fn int(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

fn name(bytes: &[u8]) -> &str {
    str::from_utf8(bytes.split(|&byte| byte == 0).next().unwrap()).unwrap()
}

fn file(wanted: &str) -> Vec<u8> {
    files().into_iter().find(|(name, _)| name == wanted).expect(wanted).1
}

/// The section whose offset and length are at `at` in a file's header.
fn section(bytes: &[u8], at: usize) -> &[u8] {
    &bytes[int(bytes, at)..][..int(bytes, at + 4)]
}

fn progs_strings(progs: &[u8]) -> impl Iterator<Item = &str> {
    section(progs, 40).split(|&byte| byte == 0).map(name)
}

#[test]
fn each_game_is_small_and_the_pak_is_the_same_every_time() {
    for (game, most) in [(files(), 8_500_000), (tower_files(), 1_500_000)] {
        let len = write::pak(&game).len();
        assert!(len < most, "{len} bytes");
    }
    assert!(pak() == pak());
}

#[test]
fn the_directory_leads_to_every_file() {
    let pak = pak();
    let entries = section(&pak, 4).chunks(64);
    let listed = entries.map(|e| (name(e).to_owned(), pak[int(e, 56)..][..int(e, 60)].to_vec()));
    assert!(listed.eq([files(), tower_files()].concat()));
}

#[test]
fn both_progs_are_version_6_with_the_standard_header() {
    for progs in [&file("progs.dat")[..], include_bytes!("../../tests/progs/progs.dat")] {
        assert_eq!((int(progs, 0), int(progs, 4)), (6, 5927));
    }
}

#[test]
fn every_model_and_sound_that_the_quakec_names_is_present() {
    let (progs, files) = (file("progs.dat"), files());
    let paths = progs_strings(&progs).filter_map(|text| match text.rsplit_once('.') {
        // The end of a name that the table of weapons puts together.
        Some(("", _)) => None,
        Some((_, "wav")) => Some(format!("sound/{text}")),
        Some((_, "mdl" | "spr")) => Some(text.to_owned()),
        _ => None,
    });
    let paths: Vec<String> = paths.collect();
    assert!(paths.contains(&"progs/v_gun.mdl".to_owned()));
    for path in paths {
        assert!(files.iter().any(|(name, _)| *name == path), "{path} is missing");
    }
}

#[test]
fn every_class_in_the_level_has_a_spawn_function() {
    for name in ["start", "kasbah", "depot", "outpost", "gorge", "harbour"] {
        assert_classes_are_known(&file(&format!("maps/{name}.bsp")), &file("progs.dat"));
    }
}

fn assert_classes_are_known(level: &[u8], progs: &[u8]) {
    let lines = name(section(level, 4)).lines();
    let classes: Vec<&str> = lines.filter_map(|line| line.strip_prefix("\"classname\" ")).collect();
    assert_eq!(classes[0], "\"worldspawn\"");
    for class in classes {
        assert!(progs_strings(progs).any(|text| text == class.trim_matches('"')), "{class}");
    }
}

#[test]
fn the_level_has_every_kind_of_texture() {
    let level = file("maps/start.bsp");
    let lump = section(&level, 20);
    let textures: Vec<&[u8]> = (1..=int(lump, 0)).map(|n| &lump[int(lump, 4 * n)..]).collect();
    for prefix in ["sky", "*", "{", "+0", "+1", "+a"] {
        assert!(textures.iter().any(|texture| name(texture).starts_with(prefix)), "{prefix}");
    }
    assert!(textures.iter().any(|texture| !int(texture, 16).is_power_of_two()));
}

#[test]
fn the_last_32_colours_alone_survive_darkness() {
    let colormap = file("gfx/colormap.lmp");
    assert_eq!(colormap.len(), 64 * 256 + 1);
    let darkest = &colormap[63 * 256..64 * 256];
    assert!(darkest[..224].iter().all(|&index| index == 0));
    assert!(darkest[224..].iter().copied().eq(224..=255));
}

#[test]
fn a_model_is_as_long_as_its_header_says() {
    for (path, mdl) in files().iter().filter(|(name, _)| name.ends_with(".mdl")) {
        let [width, height, vertices, triangles, frames] =
            [52, 56, 60, 64, 68].map(|n| int(mdl, n));
        let skin = int(mdl, 48) * (4 + width * height);
        let length = 84 + skin + 12 * vertices + 16 * triangles + frames * (28 + 4 * vertices);
        assert_eq!(mdl.len(), length, "{path}");
    }
}

#[test]
fn a_loop_starts_at_byte_24_of_the_cue_chunk() {
    let wav = write::wav(11_025, &[0; 10], Some(7));
    let cue = wav.windows(4).position(|tag| tag == b"cue ").unwrap();
    assert_eq!(int(&wav, cue + 8 + 24), 7);
    assert_eq!(int(&wav, 4), wav.len() - 8);
}

#[test]
fn a_mod_has_every_source_that_its_lists_name() {
    let files = temblor_assets::mod_files();
    let find = |wanted: &str| files.iter().find(|(name, _)| name == wanted).map(|(_, bytes)| bytes);
    for (folder, program) in [("src/", "../progs.dat"), ("src/hud/", "../../csprogs.dat")] {
        let list = str::from_utf8(find(&format!("{folder}progs.src")).unwrap()).unwrap();
        let mut names = list.split_whitespace();
        assert_eq!(names.next(), Some(program));
        for name in names {
            assert!(find(&format!("{folder}{name}").replace("hud/../", "")).is_some(), "{name}");
        }
    }
}
