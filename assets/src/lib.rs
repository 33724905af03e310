//! Temblor's built-in game, `strike`, and the art and sound of `tower`, as one Quake PAK.
//!
//! The levels and the QuakeC are compiled ahead of time by `cargo xtask assets`. Everything else is
//! drawn, modelled or synthesised here, using only exactly rounded arithmetic and `libm`, so the
//! bytes are the same on every machine. The crate runs on the host only.
//!
//! Internal: programs use `temblor-engine`.

#![deny(unsafe_code)]

mod backdrop;
mod font;
mod image;
mod menu;
mod models;
mod noise;
mod palette;
mod pictures;
mod sounds;
mod sources;
mod sprites;
mod status_bar;
mod strike;
mod textures;
mod tower;
pub mod write;

use std::sync::LazyLock;

pub use image::Image;
pub use sources::mod_files;
pub use strike::{match_maps, match_wad};

/// A file's name and contents.
pub type File = (String, Vec<u8>);

/// The files that are kept ready-made beside this crate's source.
const STORED: [(&str, &[u8]); 11] = [
    ("match.cfg", include_bytes!("../config/match.cfg")),
    ("quake.rc", include_bytes!("../config/quake.rc")),
    ("default.cfg", include_bytes!("../config/default.cfg")),
    ("progs.dat", include_bytes!("../qc/progs.dat")),
    ("csprogs.dat", include_bytes!("../qc/csprogs.dat")),
    ("maps/kasbah.bsp", include_bytes!("../maps/kasbah.bsp")),
    ("maps/depot.bsp", include_bytes!("../maps/depot.bsp")),
    ("maps/outpost.bsp", include_bytes!("../maps/outpost.bsp")),
    ("maps/gorge.bsp", include_bytes!("../maps/gorge.bsp")),
    ("maps/harbour.bsp", include_bytes!("../maps/harbour.bsp")),
    ("maps/start.bsp", include_bytes!("../maps/start.bsp")),
];

/// Both games as a PAK.
pub fn pak() -> Vec<u8> {
    write::pak(&[files(), tower_files()].concat())
}

/// What Tower adds to those, after them.
pub fn tower_files() -> Vec<File> {
    static FILES: LazyLock<Vec<File>> = LazyLock::new(|| tower::files().collect());
    FILES.clone()
}

/// Every file of Strike, in the PAK's order.
pub fn files() -> Vec<File> {
    static FILES: LazyLock<Vec<File>> = LazyLock::new(make_files);
    FILES.clone()
}

fn make_files() -> Vec<File> {
    let mut files = Vec::from(STORED.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())));
    files.push(("gfx/palette.lmp".into(), palette::Palette::new().bytes()));
    files.push(("gfx/colormap.lmp".into(), palette::Palette::new().colormap()));
    files.push(("gfx.wad".into(), status_bar::wad()));
    files.push(("progs/blast.spr".into(), sprites::blast()));
    files.extend(pictures::files());
    files.extend(models::files());
    files.extend(sounds::files());
    files.extend(strike::files());
    files
}

/// The level's textures as a WAD2, for the map compiler and for editors.
pub fn texture_wad() -> Vec<u8> {
    textures::wad()
}

/// The EBOOT's icon, and the red, green and blue of each palette index.
pub fn icon() -> (Image, Vec<u8>) {
    (pictures::icon(), palette::Palette::new().bytes())
}

/// The background of the PSP's menu with a caption on it, and the palette likewise.
pub fn backdrop(caption: &str) -> (Image, Vec<u8>) {
    (backdrop::draw(caption), palette::Palette::new().bytes())
}
