//! Corners of the file formats, on files made for the purpose.

use temblor_assets::Image;
use temblor_assets::write::{Lump, wad, wav};
use temblor_formats::wad::Wad;
use temblor_formats::wav::Wav;
use temblor_level::visibility::Pvs;

use crate::{Store, built_in, load};

#[test]
fn a_wads_names_ignore_case_and_its_font_is_bare_pixels() {
    let font = Image::from_fn(128, 128, |x, y| (x ^ y) as u8);
    let file = wad(&[Lump::bare("CONCHARS", &font), Lump::picture("Sbar", &font)]);
    let file = Wad::parse(&file).unwrap();
    assert!(file.lump(b"sBAR").is_some() && file.lump(b"sba").is_none());
    assert_eq!(file.font().unwrap().pixels, font.pixels);
}

#[test]
fn a_sounds_odd_chunk_is_padded_and_a_mark_after_its_cue_ends_its_loop() {
    let plain = wav(11_025, &[0; 100], Some(30));
    let mark =
        [&b"LIST\x1c\0\0\0adtlltxt\x10\0\0\0\x01\0\0\0"[..], &[50, 0, 0, 0], b"mark\0\0\0\0"];
    let file = [&plain[..12], b"junk\x03\0\0\0abc\0", &plain[12..], &mark.concat()].concat();
    let [plain, marked] = [&plain, &file].map(|file| Wav::parse(file).unwrap());
    assert_eq!((plain.loop_start, plain.data.len() / plain.width), (Some(30), 100));
    assert_eq!((marked.loop_start, marked.data.len() / marked.width), (Some(30), 80));
}

#[test]
fn a_sound_of_unknown_length_runs_to_the_end_of_its_file() {
    let mut file = wav(11_025, &[0; 100], None);
    let at = file.windows(4).position(|name| name == b"data").unwrap();
    file[at + 4..][..4].fill(0xff);
    assert_eq!(Wav::parse(&file).unwrap().frames(), 100);
}

#[test]
fn a_models_trailing_bytes_are_ignored_and_a_quake_3_level_is_refused_by_name() {
    let longer = [built_in(".mdl"), &[0xff; 999]].concat();
    let other = [b"IBSP", &built_in("start.bsp")[4..]].concat();
    let mut store = Store::new(4 << 20, &[("id1/a.mdl", &longer), ("id1/b.bsp", &other)]);
    let mut assets = store.id1();
    assert!(load(&mut assets, "a.mdl").is_ok());
    assert!(load(&mut assets, "b.bsp").unwrap_err().to_string().contains("Quake 3"));
}

#[test]
fn the_first_bit_of_a_visible_set_is_leaf_1_so_every_leaf_sees_itself() {
    let mut store = Store::new(4 << 20, &[("id1/a.bsp", built_in("start.bsp"))]);
    let mut assets = store.id1();
    load(&mut assets, "a.bsp").unwrap();
    let (level, mut pvs, mut hidden) = (assets.level(0), Pvs::new(), 0);
    let leaves = 1..=level.submodels[0].visible_leaves as usize;
    for leaf in leaves.clone() {
        pvs.set_from_leaf(&level, leaf);
        assert!(pvs.contains(leaf), "{leaf}");
        hidden += leaves.clone().filter(|&other| !pvs.contains(other)).count();
    }
    assert!(hidden > 0);
}
