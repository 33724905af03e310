//! Cooked files, damaged by accident or forged with their checksums.

use std::ops::Range;
use std::sync::LazyLock;

use temblor_base::Digest;

use super::files;
use super::kept::{EDIT_LEN, edit};
use crate::samples::{self, CAST, Level, STARTS, Version, bytes};
use crate::{Played, Trial};

const NAMES: [&str; 2] = ["id1/cooked/index.bin", "id1/cooked/data.bin"];
/// The bytes of an index's header and of each record, and where their checksums are.
const RECORD_LEN: usize = 32;
const CHECKSUM: usize = 24;
const ENTRYS_CHECKSUM: usize = 28;
/// A match, and a demo with every kind of model and a sound: in coloured light, and in a GoldSrc level.
const SCENES: [(Version, &str); 3] = [
    (Version::Quake, "+map start ++attack ++forward"),
    (Version::Quake, "+playdemo a"),
    (Version::GoldSrc, "+playdemo a"),
];

/// The index and the entries of each scene.
static COOKED: LazyLock<[[Vec<u8>; 2]; SCENES.len()]> = LazyLock::new(|| {
    std::array::from_fn(|scene| {
        let played = play(scene, Trial::new());
        NAMES.map(|name| played.platform.get(name).expect("it has been cooked").to_vec())
    })
});

/// Plays with the span renderer, and then with the GE.
fn play(scene: usize, trial: Trial) -> Played {
    let (version, commands) = SCENES[scene];
    let room = Level::room(version, &[STARTS, CAST].concat()).file();
    let demo = samples::blocks(&samples::messages(&samples::groups()[..3].concat()));
    let own = [
        ("maps/room.bsp", room),
        ("maps/room.lit", files::lit()),
        ("a.wad", files::wad3()),
        ("a.dem", demo),
    ];
    let trial = trial.with("id1/pak0.pak", samples::small_game());
    trial.with("id1/pak1.pak", temblor_assets::write::pak(&own)).play(&format!(
        "--game id1 --frames 5 --renderer span --width 96 {commands} +wait +wait +r_span 0"
    ))
}

/// For each scene: damage to the index, damage to the entries, and each of those forged.
pub(super) fn seeds() -> Vec<Vec<u8>> {
    (0..4 * SCENES.len() as u8).map(|first| vec![first]).collect()
}

/// The input is a byte that chooses as [`seeds`] does and may cut the file short, and then edits.
pub(super) fn run(input: &[u8]) -> Played {
    let (&first, edits) = input.split_first().unwrap_or((&0, &[]));
    let (is_data, is_forged) = (first & 1 != 0, first & 2 != 0);
    let scene = usize::from(first / 4) % SCENES.len();
    let mut files = COOKED[scene].clone();
    // Each entry gets as many edits as any other, however short it is.
    let parts = match is_data {
        true => files[0].chunks(RECORD_LEN).skip(1).map(place_of).collect(),
        false => Vec::from_iter(std::iter::once(0..files[0].len())),
    };
    let file = &mut files[usize::from(is_data)];
    for one in edits.chunks_exact(EDIT_LEN) {
        let part = &mut file[parts[usize::from(one[0]) % parts.len()].clone()];
        edit(part, &Vec::from_iter((0..part.len()).step_by(32)), one);
    }
    file.truncate(file.len() - file.len() * usize::from(first.saturating_sub(240)) / 15);
    if is_forged { play_forged(scene, files) } else { play_damaged(scene, files) }
}

/// Where a record says that its entry is.
fn place_of(record: &[u8]) -> Range<usize> {
    let [offset, len]: [u32; 2] = bytemuck::pod_read_unaligned(&record[16..24]);
    offset as usize..offset as usize + len as usize
}

fn checksum(contents: &[u8]) -> Vec<u8> {
    bytes(&Digest::new().bytes(contents).finish())
}

/// The index's own checksum is put right, or nothing would get past that.
fn with_files(trial: Trial, [mut index, data]: [Vec<u8>; 2]) -> Trial {
    if let Some((header, records)) = index.split_at_mut_checked(RECORD_LEN) {
        header[CHECKSUM..].copy_from_slice(&checksum(records));
    }
    trial.with(NAMES[0], index).with(NAMES[1], data)
}

fn play_damaged(scene: usize, files: [Vec<u8>; 2]) -> Played {
    let played = play(scene, with_files(Trial::new(), files));
    assert_eq!(played.failure, None, "damage changes nothing but speed");
    played
}

/// An entry that is sound may still be of another level than its source, so the run may fail.
fn play_forged(scene: usize, [mut index, data]: [Vec<u8>; 2]) -> Played {
    for record in index.chunks_exact_mut(RECORD_LEN).skip(1) {
        if let Some(entry) = data.get(place_of(record)) {
            record[ENTRYS_CHECKSUM..].copy_from_slice(&checksum(entry)[..4]);
        }
    }
    play(scene, with_files(Trial::new().with_any_geometry(), [index, data]))
}

#[test]
fn an_index_whose_entries_are_longer_than_their_file_changes_nothing() {
    let mut files = COOKED[0].clone();
    // The last byte of each record's length.
    files[0].chunks_mut(RECORD_LEN).skip(1).for_each(|record| record[23] = 0x40);
    assert_eq!(play_damaged(0, files).report["map"], "start");
}

#[test]
fn honest_entries_pass_their_checks_and_are_not_cooked_again() {
    for (scene, files) in COOKED.iter().enumerate() {
        let played = play_forged(scene, files.clone());
        assert!(
            NAMES.map(|name| played.platform.get(name)) == files.each_ref().map(|it| Some(&it[..]))
        );
    }
}

#[test]
fn entries_that_are_forged_whole_swapped_or_cut_are_cooked_again() {
    let forgeries: [fn(&mut [Vec<u8>; 2]); 4] = [
        |[_, data]| data.fill(0xff),
        |[_, data]| data.fill(0),
        |[index, _]| {
            // Each key gets the place of the next entry.
            for at in (RECORD_LEN + 16..index.len() - RECORD_LEN).step_by(RECORD_LEN) {
                index.copy_within(at + RECORD_LEN..at + RECORD_LEN + 12, at);
            }
        },
        |[index, _]| index.chunks_mut(RECORD_LEN).skip(1).for_each(|it| it[20..24].fill(0)),
    ];
    for (scene, files) in COOKED.iter().enumerate() {
        for (number, forge) in forgeries.iter().enumerate() {
            let mut forged = files.clone();
            forge(&mut forged);
            let played = play_forged(scene, forged);
            let mut places = files[0].chunks(RECORD_LEN).skip(1).map(place_of);
            let first = &files[1][places.find(|place| place.start == 0).expect("one is first")];
            let data = played.platform.get(NAMES[1]).expect("it is there");
            assert_eq!(played.failure, None, "{scene} {number}");
            let index = played.platform.get(NAMES[0]).expect("it is there");
            let mut entries = index.chunks(RECORD_LEN).skip(1).map(|it| &data[place_of(it)]);
            assert!(entries.any(|entry| entry == first), "{scene} {number}");
        }
    }
}
