//! What the desktop's tools read by themselves: `temblor export`, `pak` and `music`.

use std::fs;

use temblor_assets::write;

use super::{choose, chosen, files};
use crate::Played;
use crate::samples::{self, CAST, Level, STARTS, Version};

/// Each file, and the arguments with which that is read. `@` stands for the folder.
const TASKS: [(&str, &str); 9] = [
    ("a.bsp", "export --basedir @ @/a.bsp @/out.glb"),
    ("a.bsp", "export --basedir @ @/a.bsp @/out.png"),
    ("a.mdl", "export --basedir @ @/a.mdl @/out.glb"),
    ("a.mdl", "export --basedir @ @/a.mdl @/out.png"),
    ("a.spr", "export --basedir @ @/a.spr @/out.png"),
    ("a.wad", "export --basedir @ @/a.wad @/out.png"),
    ("a.lmp", "export --basedir @ @/a.lmp @/out.png"),
    ("a.pak", "pak list @/a.pak"),
    ("music/a.ogg", "music @/music"),
];
/// The bytes of an Ogg page before its table of lengths, and where its checksum is among them.
const PAGE_HEADER: usize = 27;
const PAGE_SUM: std::ops::Range<usize> = 22..26;

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let room = |version| Level::room(version, &[STARTS, CAST].concat()).file();
    let seeds = [
        (room(Version::Quake), 0),
        (room(Version::Wide), 0),
        (room(Version::GoldSrc), 0),
        (room(Version::GoldSrc), 1),
        (samples::model(), 2),
        (samples::model(), 3),
        (samples::sprite(), 4),
        (files::wad2(), 5),
        (files::wad3(), 5),
        (write::lmp(&samples::image(16, 8)), 6),
        (write::pak(&[("a", "b")]), 7),
        (include_bytes!("../../../../host-sim/tests/tone.ogg").to_vec(), 8),
    ];
    seeds.map(|(file, task)| chosen(file, task)).to_vec()
}

pub(super) fn run(input: &[u8]) -> Played {
    let (file, (name, line)) = choose(input, &TASKS);
    let folder = tempfile::tempdir().expect("there is room for a folder");
    let put = |name: &str, bytes: Vec<u8>| {
        let path = folder.path().join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(path, bytes)).expect("there is room for a file");
    };
    put("gfx/palette.lmp", samples::image(3, 256).pixels);
    put("a.wad", files::wad3());
    put(name, if name.ends_with(".ogg") { with_right_sums(file.to_vec()) } else { file.to_vec() });

    let place = folder.path().to_string_lossy();
    let words: Vec<_> = line.split(' ').map(|word| word.replace('@', &place)).collect();
    let status = temblor::run(&Vec::from_iter(words.iter().map(String::as_str)));
    assert!(status <= 1, "the arguments make sense");
    let failure = (status == 1).then(|| format!("{name} is refused."));
    Played { platform: Default::default(), failure, report: Default::default() }
}

/// Damage would otherwise never get past an Ogg page's checksum.
fn with_right_sums(mut file: Vec<u8>) -> Vec<u8> {
    let mut rest = &mut file[..];
    while let Some(&count) = rest.get(PAGE_HEADER - 1)
        && let Some(lens) = rest[PAGE_HEADER..].get(..count.into())
        && let len = PAGE_HEADER + lens.iter().map(|&len| 1 + usize::from(len)).sum::<usize>()
        && let Some(page) = rest.split_off_mut(..len)
    {
        page[PAGE_SUM].fill(0);
        let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        let sum =
            page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ (u32::from(byte) << 24), shift));
        page[PAGE_SUM].copy_from_slice(&sum.to_le_bytes());
    }
    file
}
