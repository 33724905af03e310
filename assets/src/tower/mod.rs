//! Tower's files: its configs, its pictures and its sounds. `core/tower/src/art.rs` names what it needs.

mod brush;
mod monsters;
mod people;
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
    let pictures = [surfaces::all(), things::all(), people::all(), monsters::all(), weapons::all()];
    let lump = |(name, frames): &Frames| {
        let pixels = frames.iter().flat_map(|frame| frame.pixels.iter().copied()).collect();
        Lump::picture(name, &Image { width: SIDE, height: SIDE * frames.len() as i32, pixels })
    };
    let art = write::wad(&pictures.iter().flatten().map(lump).collect::<Vec<_>>());
    let config = include_bytes!("../../config/tower.cfg").to_vec();
    [("tower/art.wad".to_owned(), art), ("tower/buttons.cfg".to_owned(), config)]
        .into_iter()
        .chain(sounds::files())
}

/// So many frames of a picture.
fn frames(name: &'static str, count: i32, paint: impl Fn(i32) -> Image) -> Frames {
    (name, (0..count).map(paint).collect())
}
