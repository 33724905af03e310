//! What lies behind Temblor's icon in the PSP's menu: a skyline at dusk, over a seismograph's trace.

use crate::font::lettering;
use crate::image::{Image, distance};
use crate::noise::{clouds, grain};
use crate::palette::{AMBER, FLAME, SAND, STEEL};

const WIDTH: i32 = 480;
const HEIGHT: i32 = 272;
const HORIZON: i32 = 204;
/// The sun and the shock are to the right of the menu's icons.
const CENTRE: i32 = 352;

/// The picture, with a caption in its corner. It is dark wherever the menu writes in white.
pub(crate) fn draw(caption: &str) -> Image {
    let caption = lettering(caption, 1, SAND);
    let scene = Image::from_fn(WIDTH, HEIGHT, |x, y| match y < HORIZON {
        true => building(x, y, 31, 0.06).or(building(x, y, 19, 0.17)).unwrap_or(sky(x, y)),
        false => ground(x, y),
    });
    scene.with(&caption, WIDTH - caption.width - 6, HEIGHT - 12)
}

fn sky(x: i32, y: i32) -> u8 {
    let glow = libm::expf(-distance(x / 2, y, CENTRE / 2, 170) / 62.0);
    let light = glow * (0.85 + 0.5 * clouds(x, y * 5, WIDTH, 7)) + grain(x, y, 8) * 0.05;
    if distance(x, y, CENTRE, 164) < 27.0 { FLAME.shade(0.85) } else { AMBER.shade(light - 0.06) }
}

/// A row of blocks, each `pitch` wide, which are low in front of the sun.
fn building(x: i32, y: i32, pitch: i32, shade: f32) -> Option<u8> {
    let (block, across) = (x / pitch, x % pitch);
    let from_sun = (block * pitch + pitch / 2 - CENTRE).abs().min(90) as f32;
    let height = (20.0 + from_sun * 0.42) * (1.0 + grain(block, pitch, 9) * 1.1);
    let below_roof = y - (HORIZON - height as i32);
    let is_window = across % 5 >= 3 && across < pitch - 3 && below_roof % 6 >= 4;
    let is_lit = is_window && grain(x / 5, below_roof / 6, pitch as u32) > 0.33;
    (below_roof >= 0 && across > 1).then(|| match is_lit {
        true => AMBER.shade(0.75 - 2.0 * shade),
        false => STEEL.shade(shade),
    })
}

fn ground(x: i32, y: i32) -> u8 {
    let pen = |x: i32| {
        let from_shock = (x - CENTRE + 20) as f32 / if x < CENTRE - 20 { 22.0 } else { 70.0 };
        let swing = 1.5 + 21.0 * libm::expf(-from_shock * from_shock);
        233 + (swing * libm::sinf(x as f32 * 0.6) * (0.9 + grain(x / 5, 0, 2) * 0.6)) as i32
    };
    let (here, next) = (pen(x), pen(x + 1));
    if (here.min(next)..=here.max(next)).contains(&y) {
        return FLAME.shade(0.65);
    }
    STEEL.shade(if x % 16 == 0 || (y - HORIZON) % 16 == 0 { 0.07 } else { 0.0 })
}
