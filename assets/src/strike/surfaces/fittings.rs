//! The textures that fit one thing: crates, doors, windows, signs and leaves.

use super::masonry::{boards, ribbed};
use super::{Surface, Texel, mottle, rgb, streaks};
use crate::font::lettering;
use crate::image::{distance, inset};
use crate::noise::grain;
use crate::palette::{CLEAR, GREY};

fn plain(x: i32, y: i32, colour: u32, height: f32) -> Texel {
    Some((rgb(colour) * mottle(x, y, 120, [0.22, 0.07]), height))
}

fn raised(texel: Texel, by: f32, level: f32) -> Texel {
    texel.map(|(colour, height)| (colour * level, height + by))
}

fn packing_case(x: i32, y: i32, colour: u32) -> Texel {
    match inset(x, y, 64, 64) {
        ..8 if [x, y].iter().all(|at| at % 56 == 3 || at % 56 == 4) => plain(x, y, 0x484440, 0.7),
        ..8 if !(8..56).contains(&y) => raised(boards(x, y, 8, colour), 0.45, 1.1),
        ..8 => raised(boards(y, x, 8, colour), 0.45, 1.1),
        _ if (x - y).abs() < 6 => raised(boards(x + y, x - y + 21, 16, colour), 0.3, 1.05),
        depth => raised(boards(y, x, 8, colour), 0.0, 0.66 + depth.min(13) as f32 * 0.018),
    }
}

fn drum(x: i32, y: i32, colour: u32) -> Texel {
    let is_hoop = matches!(y, 0..3 | 20..23 | 41..44 | 61..);
    let colour = if (26..38).contains(&y) { 0xc8c4b0 } else { colour };
    raised(plain(x, y, colour, if is_hoop { 0.4 } else { 0.0 }), 0.0, streaks(x, y, 121, 0.4))
}

fn container(x: i32, y: i32, colour: u32) -> Texel {
    if (6..122).contains(&y) {
        ribbed(x, y, 16, colour)
    } else {
        raised(plain(x, y, colour, 0.5), 0.0, 0.75)
    }
}

/// Under a round head of stone, which has holes at its corners.
fn arched(x: i32, y: i32, height: i32, within: impl Fn() -> Texel) -> Texel {
    let from_edge = 32.0 - if y < 32 { distance(x, y, 32, 32) } else { (x as f32 - 31.5).abs() };
    match from_edge.min((height - y) as f32 + if height > 100 { 9.0 } else { 0.0 }) {
        ..0.0 => None,
        ..7.0 => plain(x, y, if y % 16 == 0 { 0x8c744c } else { 0xc8b088 }, 0.6),
        depth => raised(within(), 0.0, (0.3 + depth * 0.05).min(1.0)),
    }
}

/// Panes of some size in a frame. They show the sky, or a lamp behind them.
fn window(x: i32, y: i32, [across, down]: [i32; 2], [frame, glass]: [u32; 2]) -> Texel {
    if inset(x, y, 64, 64) < 4 || (x - 3) % across < 2 || (y - 3) % down < 2 {
        return plain(x, y, frame, 0.4);
    }
    let level = 1.15 - y as f32 * 0.008 + grain((x - 3) / across, (y - 3) / down, 122) * 0.4;
    Some((rgb(glass) * (level + if (x + y) % 40 < 7 { 0.14 } else { 0.0 }), 0.0))
}

fn steel_door(x: i32, y: i32) -> Texel {
    match (inset(x, y, 64, 128), x, y) {
        (..4, ..) => plain(x, y, 0x44484c, 0.5),
        (_, 18..46, 18..44) => plain(x, y, 0x28343c, -0.3),
        (_, 48..57, 64..68) => plain(x, y, 0xc0c0b8, 0.6),
        (_, _, 108..) => plain(x, y, 0x84888c, 0.2),
        _ => raised(plain(x, y, 0x3c6c60, 0.0), 0.0, streaks(x, y, 123, 0.3)),
    }
}

/// A site's letter in a ring, as if sprayed through a stencil.
fn site_mark(x: i32, y: i32, letter: &str) -> Texel {
    let ink = lettering(letter, 5, GREY).get(x - 15, y - 14);
    let is_painted = (ink != CLEAR && ink < 16) || (27.0..31.0).contains(&distance(x, y, 32, 32));
    plain(x, y, 0xc82818, 0.0).filter(|_| is_painted && grain(x, y, 124) < 0.46)
}

fn frond(x: i32, y: i32) -> Texel {
    let (out, along) = ((y as f32 - 15.5).abs(), x as f32 / 64.0);
    let is_leaf = out < 16.0 * libm::sinf(0.25 + along * 2.85)
        && (x - (out * 0.8) as i32).rem_euclid(5) < 4 - (out > 8.0) as i32;
    (is_leaf || out < 1.0)
        .then(|| (rgb(0x5c8434) * (0.8 + out * 0.03 + grain(x / 5, y / 16, 125) * 0.3), 0.0))
}

/// A fir, with snow on its boughs.
fn fir(x: i32, y: i32) -> Texel {
    let (out, tier) = ((x as f32 - 31.5).abs(), (y % 18) as f32 / 18.0);
    let reach = (y as f32 * 0.17 + 1.5) * (0.62 + 0.75 * tier) + grain(x / 2, y / 2, 126) * 4.0;
    let is_snow = reach - out < 3.0 + grain(x / 2, y, 127) * 5.0 && tier < 0.85;
    (out < reach).then(|| {
        (
            rgb(if is_snow { 0xd8e0ec } else { 0x2c5040 })
                * (0.7 + tier * 0.3 + grain(x, y, 128) * 0.2),
            0.0,
        )
    })
}

const SMALL: [i32; 2] = [64, 64];
const TALL: [i32; 2] = [64, 128];

pub(super) const SURFACES: [Surface; 24] = [
    ("crate", SMALL, |x, y| packing_case(x, y, 0xa47c4c)),
    ("armycrate", SMALL, |x, y| packing_case(x, y, 0x66744c)),
    ("drum", SMALL, |x, y| drum(x, y, 0x3c6498)),
    ("fuel", SMALL, |x, y| drum(x, y, 0xa83c28)),
    ("redbox", [128, 128], |x, y| container(x, y, 0xac4830)),
    ("bluebox", [128, 128], |x, y| container(x, y, 0x386ca0)),
    ("yellowbox", [128, 128], |x, y| container(x, y, 0xc49c38)),
    ("iron", [32, 32], |x, y| plain(x * 4, y * 4, 0x4c4e52, 0.0)),
    ("bark", [32, 32], |x, y| plain(x * 4, y * 4, 0x80684c, (y % 8) as f32 * 0.09)),
    ("awning", SMALL, |x, y| plain(x, y, if x / 8 % 2 == 0 { 0xb44030 } else { 0xe4d8bc }, 0.0)),
    ("{gate", TALL, |x, y| {
        arched(x, y, 128, || match (x, y % 40) {
            (31..33, _) => plain(x, y, 0x182028, -0.3),
            (_, 4..8) => plain(x, y, 0x383430, 0.4),
            _ => boards(y, x, 8, 0x3c7488),
        })
    }),
    ("{lattice", [64, 96], |x, y| {
        arched(x, y, 96, || {
            if (x + y) % 10 < 3 || (x - y + 200) % 10 < 3 {
                plain(x, y, 0x6c4c30, 0.3)
            } else {
                plain(x, y, 0x181410, 0.0)
            }
        })
    }),
    ("panes", SMALL, |x, y| window(x, y, [14, 19], [0x40444a, 0x64788c])),
    ("warmpanes", SMALL, |x, y| window(x, y, [28, 28], [0xd8d8d0, 0xf0b858])),
    ("steeldoor", TALL, steel_door),
    ("shutter", [128, 128], |x, y| {
        if (6..122).contains(&x) && y > 10 {
            ribbed(y, x, 8, 0xa8a490)
        } else {
            plain(x, y, 0x484c50, 0.6)
        }
    }),
    ("vent", SMALL, |x, y| {
        if inset(x, y, 64, 64) < 5 {
            plain(x, y, 0x94989c, 0.5)
        } else {
            plain(x, y, if y % 6 < 2 { 0x202428 } else { 0x84888c }, 0.0)
        }
    }),
    ("glass", SMALL, |x, y| plain(x, y, if (x + y) % 32 < 5 { 0xe0f0f8 } else { 0x98c0d0 }, 0.0)),
    ("lamp", [16, 16], |x, y| {
        Some((rgb(if inset(x, y, 16, 16) < 2 { 0x403c38 } else { 0xfff0c0 }), 0.0))
    }),
    ("{ladder", [32, 32], |x, y| {
        plain(x, y, 0xb89030, (y % 16) as f32 * -0.1)
            .filter(|_| !(4..28).contains(&x) || y % 16 < 3)
    }),
    ("{sitea", SMALL, |x, y| site_mark(x, y, "A")),
    ("{siteb", SMALL, |x, y| site_mark(x, y, "B")),
    ("{frond", [64, 32], frond),
    ("{fir", TALL, fir),
];
