//! Levels that QuakeSpasm draws, in rarer layouts or with their compilers' slips.

use temblor_tests::{set_word, word};

use super::room::*;

/// The records of a lump, with some of their 16-bit fields made 32 bits wide. `fields` has a letter for each 16
/// bits: `.` stays, `u` is unsigned and `s` signed.
fn widened(lump: &[u8], fields: &str) -> Vec<u8> {
    let halves = lump.as_chunks::<2>().0.iter().zip(fields.bytes().cycle());
    let widen = |(&[low, high], kind): (&[u8; 2], u8)| match kind {
        b'.' => vec![low, high],
        b's' if high >= 0x80 => vec![low, high, 0xff, 0xff],
        _ => vec![low, high, 0, 0],
    };
    halves.flat_map(widen).collect()
}

#[test]
fn a_level_looks_the_same_in_the_2psb_layout_and_despite_slips() {
    let Some(game) = Mod::new() else { return };
    let plain = game.with(&Lumps::room("", &[])).look("", "");
    let mut early = Lumps::room("", &[]);
    let layouts = [
        (NODES, "..ss......uu"),
        (FACES, "uu..uu...."),
        (CLIP_NODES, "..ss"),
        (LEAVES, "..........uu.."),
        (LEAF_FACES, "u"),
        (EDGES, "u"),
    ];
    layouts.into_iter().for_each(|(lump, fields)| early.0[lump] = widened(&early.0[lump], fields));
    assert!(game.put("maps/t.bsp", early.file(u32::from_le_bytes(*b"2PSB"))).look("", "") == plain);

    let mut level = Lumps::room("", &[]);
    // A texture that is edge on, one that is far off, and the bounds of a model with no brushes.
    let mut unseen = level.0[TEXINFO].chunks_mut(40).rev().filter(|it| word(it, 36) == 0);
    set_word(unseen.next().unwrap(), 0, f32::NAN.to_bits() as usize);
    set_word(unseen.next().unwrap(), 12, 5e7_f32.to_bits() as usize);
    let mut empty = level.0[SUBMODELS][..64].to_vec();
    set_word(&mut empty, 0, f32::INFINITY.to_bits() as usize);
    level.0[SUBMODELS].extend(empty);
    // A plane and a vertex that nothing uses.
    level.0[PLANES].extend([0xff; 20]);
    level.0[VERTICES].extend([0x7f; 12]);
    // A leaf that does not exist, in place of the solid one.
    let node = level.0[NODES].chunks_mut(24).find(|node| node[6..8] == [0xff; 2]).unwrap();
    node[7] = 0x80;
    // The wall's pixels run past the end of their lump.
    let textures = level.0[TEXTURES].len();
    let mut file = level.file(29);
    set_word(&mut file, 8 + 8 * TEXTURES, textures / 2);
    for renderer in ["--renderer span", ""] {
        let seen = game.put("maps/t.bsp", &file).look(renderer, "");
        assert!(!renderer.is_empty() || seen == plain);
    }
}

#[test]
fn a_quake_64_level_has_its_colours_and_its_textures_at_their_size() {
    let Some(game) = Mod::new() else { return };
    let mut level = Lumps::room("", &[]);
    // One texture for all: two stripes of a texel each, shown 16 times as wide.
    let header = [1, 8, u32::from(b'a'), 0, 0, 0, 2, 1, 8, 0, 0, 0, 0];
    level.0[TEXTURES] = [bytemuck::cast_slice(&header), &[2, 14][..]].concat();
    level.0[TEXINFO].chunks_mut(40).for_each(|texinfo| set_word(texinfo, 32, 0));
    // Blue light, of 16 bits a sample.
    level.0[LIGHT] = [0x21, 0x20].repeat(level.0[LIGHT].len());
    for face in level.0[FACES].chunks_mut(20) {
        set_word(face, 16, (word(face, 16) as u32).saturating_mul(2) as usize);
    }
    game.put("maps/t.bsp", level.file(u32::from_le_bytes(*b" 46Q")));
    for renderer in ["", "--renderer span"] {
        let image = game.look(renderer, "r_filter 0");
        let row = Vec::from_iter((200..280).map(|x| image.pixel(x, 100)));
        let brightest = *row.iter().max_by_key(|pixel| pixel[2]).unwrap();
        let is_bright = |pixel: &[u8; 3]| pixel[2] > brightest[2] / 2;
        let edges = row.windows(2).filter(|it| is_bright(&it[0]) != is_bright(&it[1])).count();
        assert!((2..8).contains(&edges), "{renderer}: {edges}");
        assert!(!renderer.is_empty() || brightest[2] > 2 * brightest[0], "{brightest:?}");
    }
}
