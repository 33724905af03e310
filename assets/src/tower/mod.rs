//! Tower's files: its configs, its text, its pictures and its sounds. `core/tower/src/art.rs` names what it needs.

mod brush;
mod icons;
mod monsters;
mod neighbours;
mod people;
mod props;
mod sounds;
mod surfaces;
mod things;
mod weapons;

use self::brush::SIDE;
use crate::File;
use crate::image::Image;
use crate::write::{self, Lump};

/// A picture's name, and its frames.
type Frames = (&'static str, Vec<Image>);

pub(crate) fn files() -> impl Iterator<Item = File> {
    let pictures = [
        surfaces::all(),
        things::all(),
        props::all(),
        people::all(),
        neighbours::all(),
        monsters::all(),
        weapons::all(),
    ];
    let lump = |(name, frames): &Frames| {
        let pixels = frames.iter().flat_map(|frame| frame.pixels.iter().copied()).collect();
        Lump::picture(name, &Image { width: SIDE, height: SIDE * frames.len() as i32, pixels })
    };
    let art = write::wad(&pictures.iter().flatten().map(lump).collect::<Vec<_>>());
    let config = include_bytes!("../../config/tower.cfg").to_vec();
    let (icons, text) = (write::lmp(&icons::sheet()), include_bytes!("text.txt").to_vec());
    [("art.wad", art), ("buttons.cfg", config), ("icons.lmp", icons), ("text.txt", text)]
        .into_iter()
        .map(|(name, bytes)| (format!("tower/{name}"), bytes))
        .chain(sounds::files())
}

/// So many frames of a picture.
fn frames(name: &'static str, count: i32, paint: impl Fn(i32) -> Image) -> Frames {
    (name, (0..count).map(paint).collect())
}
