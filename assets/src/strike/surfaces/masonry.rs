//! The textures that tile: ground, walls and roofs.

use temblor_base::Vec3;

use super::{Surface, Texel, mottle, rgb, streaks};
use crate::image::inset;
use crate::noise::{clouds, grain};

/// Courses of blocks of a size, each course shifted by `stagger`, with a colour for them and for the joints.
fn blocks(
    x: i32,
    y: i32,
    [width, height, stagger]: [i32; 3],
    [face, joint]: [u32; 2],
    seed: u32,
) -> Texel {
    let shifted = (x + y / height * stagger) % 128;
    let own = grain(shifted / width, y / height, seed);
    let chipped = (clouds(x, y, 32, seed + 3) * 2.4).max(0.0);
    let edge = inset(shifted % width, y % height, width + 1, height + 1) as f32 - chipped;
    let colour = if edge < 0.2 && (shifted % width == 0 || y % height == 0 || edge < -0.3) {
        rgb(joint)
    } else {
        rgb(face) * (1.0 + own * 0.2)
    };
    Some((
        colour * mottle(x, y, seed, [0.22, 0.09]),
        edge.min(1.5) * 0.13 + clouds(x, y, 32, seed) * 0.1,
    ))
}

/// Stones of no one shape, about `size` across.
fn stones(x: i32, y: i32, size: i32, [face, joint]: [u32; 2], seed: u32) -> Texel {
    let mut gaps: Vec<(f32, f32)> = (0..9)
        .map(|near| {
            let [column, row] = [x / size + near % 3 - 1, y / size + near / 3 - 1];
            let dice = |salt| {
                grain(column.rem_euclid(128 / size), row.rem_euclid(128 / size), seed + salt)
            };
            let off = |cell: i32, salt, at: i32| {
                (cell as f32 + 0.5 + dice(salt) * 0.7) * size as f32 - at as f32
            };
            (libm::hypotf(off(column, 0, x), off(row, 1, y)), dice(2))
        })
        .collect();
    gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
    let edge = gaps[1].0 - gaps[0].0;
    let colour = if edge < 1.3 { rgb(joint) } else { rgb(face) * (1.0 + gaps[0].1 * 0.22) };
    Some((
        colour * mottle(x, y, seed, [0.2, 0.1]),
        edge.min(4.0) * 0.06 + clouds(x, y, 32, seed) * 0.12,
    ))
}

/// Plaster that has come away from its bricks here and there.
fn plaster(x: i32, y: i32, colour: u32, seed: u32) -> Texel {
    if clouds(x, y, 128, seed + 9) > 0.27 {
        return blocks(x, y, [16, 8, 8], [0xb08c60, 0x80684c], seed)
            .map(|(colour, height)| (colour, height - 0.3));
    }
    Some((
        rgb(colour) * (mottle(x, y, seed, [0.15, 0.05]) * streaks(x, y, seed, 0.1)),
        0.15 + clouds(x, y, 32, seed) * 0.09,
    ))
}

fn loose(x: i32, y: i32, [one, other]: [u32; 2], grit: f32, seed: u32) -> Texel {
    let colour = rgb(one).lerp(rgb(other), (0.5 + clouds(x, y, 128, seed) * 1.6).clamp(0.0, 1.0));
    let is_pebble = grain(x / 2, y / 2, seed + 1) > 0.5 - grit * 0.06;
    Some((
        colour * mottle(x, y, seed + 2, [0.06, grit]),
        clouds(x, y, 32, seed) * 0.2 + if is_pebble { grit } else { 0.0 },
    ))
}

pub(super) fn boards(along: i32, across: i32, width: i32, colour: u32) -> Texel {
    let (board, within) = (across / width, across % width);
    let fibre =
        grain((along + board * 37) % 128 / 16, across, 80) * 0.14 + grain(board, 0, 81) * 0.2;
    let level = if within == 0 { 0.5 } else { 1.0 + fibre };
    Some((
        rgb(colour) * (level * mottle(along, across, 82, [0.2, 0.04])),
        if within == 0 { 0.0 } else { 0.14 },
    ))
}

/// Ribbed sheet, with rust.
pub(super) fn ribbed(x: i32, y: i32, pitch: i32, colour: u32) -> Texel {
    let rib = [0.0, 0.5, 1.0, 1.0, 1.0, 0.5, 0.0, 0.0][(x % pitch * 8 / pitch) as usize];
    let rust = ((clouds(x, y, 128, 83) + clouds(x * 4 % 128, y, 128, 84) * 0.5 - 0.2) * 3.0)
        .clamp(0.0, 0.7);
    let paint = rgb(colour) * (streaks(x, y, 85, 0.2) * (0.88 + rib * 0.14));
    Some((paint.lerp(rgb(0x6c4028), rust) * mottle(x, y, 86, [0.1, 0.05]), rib * 0.3))
}

fn concrete(x: i32, y: i32, colour: u32) -> Texel {
    let is_joint = x == 0 || y % 64 == 0;
    let is_tie = (x % 64 - 32).abs() < 2 && (y % 32 - 16).abs() < 2;
    let level = mottle(x, y, 87, [0.16, 0.07])
        * streaks(x, y, 88, 0.2)
        * if is_joint || is_tie { 0.72 } else { 1.0 };
    Some((rgb(colour) * level, if is_joint || is_tie { 0.0 } else { 0.16 }))
}

fn crag(x: i32, y: i32) -> Texel {
    let height =
        |y: i32| clouds(x, (y * 2) % 128, 128, 89).abs() * -3.0 + clouds(x, y % 128, 64, 90) * 0.8;
    let rock = rgb(0x989ca4) * (mottle(x, y, 91, [0.3, 0.12]) + height(y) * 0.25 + 0.1);
    Some((
        rock.lerp(rgb(0xe0e8f0), ((height(y + 2) - height(y) - 0.1) * 7.0).clamp(0.0, 1.0)),
        height(y) * 0.7,
    ))
}

/// Beds of red and buff rock, which wander a little.
fn strata(x: i32, y: i32) -> Texel {
    let depth = (y + 128 + (clouds(x, y, 128, 96) * 14.0) as i32) % 128;
    let bed = clouds(0, depth * 2 % 128, 128, 97) + grain(0, depth / 4, 98) * 0.3;
    let rock = rgb(0xb06c48).lerp(rgb(0xd8a878), (bed * 1.6 + 0.4).clamp(0.0, 1.0));
    Some((rock * mottle(x, y, 99, [0.25, 0.1]), bed * 0.6 + clouds(x, y, 64, 90) * 0.5))
}

fn tread(x: i32, y: i32) -> Texel {
    let (across, down) = (x % 8 - 4, y % 8 - 4);
    let is_raised =
        across.abs() < 3 && across == if (x / 8 + y / 8) % 2 == 0 { down } else { -down };
    Some((rgb(0x70757a) * mottle(x, y, 92, [0.25, 0.06]), if is_raised { 0.25 } else { 0.0 }))
}

fn frieze(x: i32, y: i32) -> Texel {
    let diamond = (x % 16 - 8).abs() + (y - 16).abs();
    let colour = match (y, diamond) {
        (..6 | 27.., _) => 0xc8ac7c,
        (_, ..3) => 0xe8d8a8,
        (_, ..8) => 0x2c7488,
        _ => 0xdcd0b0,
    };
    Some((
        rgb(colour) * mottle(x, y, 93, [0.2, 0.08]),
        if (6..27).contains(&y) { 0.0 } else { 0.3 },
    ))
}

fn flat(colour: Vec3) -> Texel {
    Some((colour, 0.0))
}

const WHOLE: [i32; 2] = [128, 128];

pub(super) const SURFACES: [Surface; 29] = [
    ("skip", [16, 16], |_, _| flat(rgb(0x808040))),
    ("sky", [16, 16], |_, _| flat(rgb(0x80a8e0))),
    ("origin", [16, 16], |_, _| flat(rgb(0x408040))),
    ("aaatrigger", [16, 16], |_, _| flat(rgb(0xa06080))),
    ("sand", WHOLE, |x, y| loose(x, y, [0xc8ac7c, 0xb49468], 0.12, 100)),
    ("flags", WHOLE, |x, y| stones(x, y, 32, [0xb8a484, 0x887454], 101)),
    ("sandstone", WHOLE, |x, y| blocks(x, y, [64, 32, 32], [0xc8a874, 0x8c744c], 102)),
    ("redrock", WHOLE, strata),
    ("ochre", WHOLE, |x, y| plaster(x, y, 0xd4b078, 103)),
    ("limewash", WHOLE, |x, y| plaster(x, y, 0xe0d4b8, 104)),
    ("terracotta", WHOLE, |x, y| plaster(x, y, 0xc48860, 105)),
    ("rubble", WHOLE, |x, y| stones(x, y, 16, [0xa48c68, 0x6c5c44], 106)),
    ("frieze", [128, 32], frieze),
    ("boards", WHOLE, |x, y| boards(x, y, 16, 0x7c5c3c)),
    ("asphalt", WHOLE, |x, y| loose(x, y, [0x6c6c70, 0x58585e], 0.2, 107)),
    ("slabs", WHOLE, |x, y| blocks(x, y, [64, 64, 0], [0x98948c, 0x585450], 108)),
    ("brick", WHOLE, |x, y| blocks(x, y, [16, 8, 8], [0x9c5840, 0x988c7c], 109)),
    ("greybrick", WHOLE, |x, y| blocks(x, y, [32, 16, 16], [0xa8a498, 0x706c64], 110)),
    ("concrete", WHOLE, |x, y| concrete(x, y, 0xa09e98)),
    ("cladding", WHOLE, |x, y| ribbed(x, y, 8, 0x6c8c94)),
    ("tread", [64, 64], |x, y| tread(x * 2 % 128 / 2, y)),
    ("hazard", [64, 16], |x, y| {
        flat(
            rgb(if (x + y) / 8 % 2 == 0 { 0xd8b028 } else { 0x303030 })
                * mottle(x * 2, y, 111, [0.4, 0.1]),
        )
    }),
    ("snow", WHOLE, |x, y| loose(x, y, [0xe0e6ee, 0xc8d2e0], 0.035, 112)),
    ("slush", WHOLE, |x, y| stones(x, y, 16, [0xa4a8b0, 0xe0e6ee], 113)),
    ("crag", WHOLE, crag),
    ("logs", WHOLE, |x, y| {
        boards(x, y, 16, 0x745034)
            .map(|(colour, _)| (colour, libm::sinf((y % 16) as f32 * 0.196) * 1.1))
    }),
    ("redboards", WHOLE, |x, y| boards(y, x, 16, 0x94382c)),
    ("bunker", WHOLE, |x, y| concrete(x, y, 0x848e84)),
    ("!water", [64, 64], |x, y| flat(rgb(0x2c5c68) * (1.0 + clouds(x, y, 64, 114) * 0.7))),
];
