//! Small, sound files of every kind, so that a run takes milliseconds and damage finds a field.

mod demo;
mod level;
mod program;

use std::sync::LazyLock;

use temblor_assets::Image;
use temblor_assets::write::{self, Facing};
use temblor_testkit::{checkout, files_under};

pub(crate) use demo::groups;
pub use demo::{blocks, messages};
pub use level::{CAST, Level, STARTS, Version, texture};
pub use program::{ORDER_LEN, programs};

/// A model that Strike shows in a match.
pub const SOLDIER: &str = "progs/soldier.mdl";
/// The sprite that the demo shows.
pub const SPRITE: &str = "progs/blast.spr";

/// How the names of a sky box's pictures end.
pub const SKY_SIDES: [&str; 6] = ["rt", "lf", "bk", "ft", "up", "dn"];

static FILES: LazyLock<Vec<temblor_assets::File>> = LazyLock::new(|| {
    let room = Level::room(Version::Quake, &[STARTS, CAST].concat()).file();
    let mut files = [temblor_assets::files(), temblor_assets::tower_files()].concat();
    files.retain(|(name, _)| !name.starts_with("gfx/env/"));
    for (name, bytes) in &mut files {
        match name.rsplit('.').next() {
            Some("bsp") => bytes.clone_from(&room),
            Some("mdl") => *bytes = model(),
            Some("wav") => *bytes = sound(),
            Some("spr") => *bytes = sprite(),
            Some("lmp") if !name.contains("palette") && !name.contains("colormap") => {
                *bytes = write::lmp(&image(16, 8));
            }
            _ => {}
        }
    }
    let more = ["progs/bolt.mdl", "progs/bolt2.mdl"].map(|name| (name.to_owned(), model()));
    let sky = SKY_SIDES.map(|side| (format!("gfx/env/desert{side}.tga"), tga()));
    [files, more.to_vec(), sky.to_vec(), vec![("maps/room.bsp".to_owned(), room)]].concat()
});

/// The built-in games as a PAK, with the room for every level, and one small file for every model,
/// sound and picture.
pub fn small_game() -> &'static [u8] {
    static PAK: LazyLock<Vec<u8>> = LazyLock::new(|| write::pak(&FILES));
    &PAK
}

/// One of that game's files.
pub fn file(name: &str) -> Vec<u8> {
    FILES.iter().find(|file| file.0 == name).expect("the game has it").1.clone()
}

/// The first few small files of a kind among other people's data, if that is there.
pub fn outside(extension: &str) -> Vec<Vec<u8>> {
    let data = checkout().join("../shared/data");
    let paths = if data.exists() { files_under(&data, extension) } else { Vec::new() };
    let small = paths.iter().filter(|path| path.metadata().is_ok_and(|it| it.len() < 20_000));
    small.take(4).map(|path| std::fs::read(path).expect("it can be read")).collect()
}

/// Some numbers as a file has them.
pub fn bytes<T: bytemuck::Pod>(numbers: &[T]) -> Vec<u8> {
    bytemuck::cast_slice(numbers).to_vec()
}

/// A picture with holes and fullbright colours.
pub fn image(width: i32, height: i32) -> Image {
    Image::from_fn(width, height, |x, y| (x * 17 + y * 51) as u8)
}

/// A tetrahedron with a seam, two skins and two frames. The second of each is a group.
pub fn model() -> Vec<u8> {
    let (skin, times) = (image(8, 4).pixels, bytes(&[0.01f32, 0.03]));
    let pose = |size: u8| {
        let corners = [0, 0, 0, 1, size, 0, 0, 40, 0, size, 0, 80, 0, 0, size, 161];
        [&[0; 8][..], b"stand1\0\0\0\0\0\0\0\0\0\0", &corners].concat()
    };
    [
        b"IDPO\x06\0\0\0".to_vec(),
        bytes(&[0.2f32, 0.2, 0.2, -16.0, -16.0, -24.0, 40.0, 0.0, 0.0, 0.0]),
        bytes(&[2, 8, 4, 4, 4, 2, 1, 1, 0, 0]),
        skin.clone(),
        [bytes(&[1, 2]), times.clone(), skin.clone(), skin].concat(),
        bytes(&[0, 0, 0, 32, 3, 0, 0, 0, 3, 32, 3, 3]),
        bytes(&[1, 0, 1, 2, 1, 0, 3, 1, 0, 0, 2, 3, 0, 1, 3, 2]),
        [bytes(&[0]), pose(200), bytes(&[1, 2, 0, 0]), times, pose(255), pose(100)].concat(),
    ]
    .concat()
}

/// A sprite of two frames, of which the second is a group.
pub fn sprite() -> Vec<u8> {
    let mut file = write::spr(Facing::ViewParallel, &[image(8, 8)]);
    file[24] = 2;
    let cel = [bytes(&[-2, 2, 4, 4]), image(4, 4).pixels].concat();
    [file, bytes(&[1, 2]), bytes(&[0.01f32, 0.03]), cel.clone(), cel].concat()
}

/// A short sound that loops.
pub fn sound() -> Vec<u8> {
    write::wav(11_025, &[9000, 0, -9000, 0].repeat(16), Some(8))
}

/// A TGA of four pixels in two runs.
pub fn tga() -> Vec<u8> {
    [&[0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0][..], b"\x82abc\0def"].concat()
}
