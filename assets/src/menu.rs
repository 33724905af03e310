//! The menus' pictures, under the names and in the rows that Quake's have.

use crate::font::lettering;
use crate::image::Image;
use crate::palette::{AMBER, CLEAR, FLAME, SAND};
use crate::pictures::{plaque, plate};

/// The height of a menu's row.
const ROW: i32 = 20;
const DOTS: [&str; 6] = ["menudot1", "menudot2", "menudot3", "menudot4", "menudot5", "menudot6"];

pub(crate) fn pictures() -> impl Iterator<Item = (&'static str, Image)> {
    let titles = [
        ("ttl_main", "STRIKE"),
        ("ttl_sgl", "PLAY"),
        ("ttl_cstm", "BUTTONS"),
        ("p_load", "LOAD"),
        ("p_save", "SAVE"),
        ("p_option", "OPTIONS"),
    ];
    let titles = titles.map(|(name, text)| (name, plaque(text, 16 * (text.len() as i32 + 2))));
    let menus = [
        ("mainmenu", rows(&["Single player", "Multiplayer", "Options", "Help", "Quit"])),
        ("sp_menu", rows(&["New game", "Load", "Save"])),
        ("qplaque", side_plaque()),
    ];
    titles.into_iter().chain(menus).chain(DOTS.into_iter().zip((0..).map(dot)))
}

fn rows(labels: &[&str]) -> Image {
    let blank = Image::filled(240, ROW * labels.len() as i32, CLEAR);
    let add = |image: Image, (label, row): (&&str, i32)| {
        image.with(&lettering(label, 2, SAND), 0, row * ROW + 2)
    };
    labels.iter().zip(0..).fold(blank, add)
}

/// The engine's name, down a narrow plate.
fn side_plaque() -> Image {
    let add = |image: Image, (letter, row): (&str, i32)| {
        image.with(&lettering(letter, 2, AMBER), 9, 9 + row * 18)
    };
    "TEMBLOR".split_inclusive(|_| true).zip(0..).fold(plate(32, 144), add)
}

/// An arrowhead that trembles.
fn dot(frame: usize) -> Image {
    let left = [2, 3, 4, 4, 3, 2][frame];
    Image::from_fn(16, ROW, |x, y| {
        let from_middle = (y - 9).abs();
        let is_inside = x >= left && x - left < 2 * (6 - from_middle) - 2;
        if is_inside { FLAME.shade(0.8 - 0.05 * from_middle as f32) } else { CLEAR }
    })
}
