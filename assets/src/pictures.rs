//! The console's background, the banners and the menus that the engine shows.

use crate::font::lettering;
use crate::image::{Image, bevel};
use crate::noise::{clouds, grain};
use crate::palette::{AMBER, CLEAR, FLAME, SAND, STEEL};
use crate::{File, menu, write};

pub(crate) fn files() -> impl Iterator<Item = File> {
    [
        ("conback", console_background()),
        ("pause", plaque("PAUSED", 128)),
        ("loading", plaque("LOADING", 144)),
        ("complete", plaque("COMPLETED", 192)),
        ("finale", plaque("THE END", 288)),
        ("inter", tally_labels()),
    ]
    .into_iter()
    .chain(menu::pictures())
    .map(|(name, image)| (format!("gfx/{name}.lmp"), write::lmp(&image)))
}

/// A dark steel plate with a raised edge.
pub(crate) fn plate(width: i32, height: i32) -> Image {
    Image::from_fn(width, height, |x, y| {
        STEEL.shade(0.22 + bevel(x, y, width, height) + grain(x / 6, y, 1) * 0.06)
    })
}

pub(crate) fn plaque(text: &str, width: i32) -> Image {
    plate(width, 24).with_centred(&lettering(text, 2, AMBER))
}

/// The name over a seismograph's trace, at the size of an icon in the PSP's menu.
pub(crate) fn icon() -> Image {
    let pen = |x: i32| {
        let from_shock = (x - 60) as f32 / if x < 60 { 12.0 } else { 36.0 };
        let swing = 1.0 + 19.0 * libm::expf(-from_shock * from_shock);
        53 + (swing * libm::sinf(x as f32 * 0.8)) as i32
    };
    let trace = Image::from_fn(136, 80, |x, y| {
        let (here, next) = (pen(x), pen(x + 1));
        if (here.min(next)..=here.max(next)).contains(&y) { FLAME.shade(0.7) } else { CLEAR }
    });
    plate(144, 80).with_centred(&trace).with(&lettering("TEMBLOR", 2, AMBER), 17, 12)
}

/// A seismograph's trace on dark paper, dim enough to read text over.
fn console_background() -> Image {
    let pen = |x: i32| {
        let from_shock = (x - 150) as f32 / 45.0;
        let swing = 3.0 + 44.0 * libm::expf(-from_shock * from_shock);
        120 + (swing * libm::sinf(x as f32 * 0.55) * (0.8 + grain(x / 6, 0, 2))) as i32
    };
    let pens: Vec<i32> = (0..=320).map(pen).collect();
    Image::from_fn(320, 200, |x, y| {
        let (here, next) = (pens[x as usize], pens[x as usize + 1]);
        if (here.min(next)..=here.max(next)).contains(&y) || y >= 198 {
            return AMBER.shade(0.2);
        }
        let ruling = if x % 20 == 0 || y % 20 == 0 { 0.05 } else { 0.0 };
        STEEL.shade(0.08 + ruling + clouds(x, y, 320, 3) * 0.06 + grain(x, y, 4) * 0.04)
    })
}

/// The plate behind the intermission's figures, with a label for each of their rows.
fn tally_labels() -> Image {
    let blank = plate(320, 120);
    ["Time", "Secrets", "Targets"].into_iter().zip(0..).fold(blank, |image, (label, row)| {
        image.with(&lettering(label, 2, SAND), 24, 12 + row * 40)
    })
}
