//! Walls, floors and ceilings. Each joins itself at its sides, and a floor at all four edges.

use super::brush::{SIDE, tile};
use super::{Frames, frames};
use crate::image::{Image, bevel, distance};
use crate::noise::{clouds, grain};
use crate::palette::*;

/// Blotches and grit.
pub(super) fn wear(x: i32, y: i32, seed: u32) -> f32 {
    clouds(x, y, SIDE, seed) * 0.17 + grain(x, y, seed) * 0.07
}

/// What damp does to a wall: runs from the ceiling, and dirt along the floor.
fn grime(x: i32, y: i32, seed: u32) -> f32 {
    let run = 6.0 + 34.0 * (grain(x / 2, 0, seed) + clouds(x, 0, SIDE, seed)).max(0.0);
    -0.13 * (1.0 - y as f32 / run).max(0.0) - 0.012 * (y - 52).max(0) as f32
}

/// Dark along the winding lines where some blotches are level.
fn cracks(x: i32, y: i32, seed: u32, width: f32) -> f32 {
    (clouds(x, y, SIDE, seed).abs() / width).min(1.0) - 1.0
}

/// Slabs of a size, each row moved along by `stagger`, with a tone for each.
fn courses(x: i32, y: i32, [width, height]: [i32; 2], stagger: i32, seed: u32) -> f32 {
    let x = (x + y / height * stagger) % SIDE;
    let joint = if x % width == 0 || y % height == 0 {
        -0.17
    } else if y % height == 1 {
        0.04
    } else {
        0.0
    };
    joint + grain(x / width, y / height, seed) * 0.13
}

fn concrete(x: i32, y: i32) -> u8 {
    let is_tie = [12, 52].iter().any(|&at| distance(x, y % 32, at, 16) < 1.6);
    let seam = if x == 0 || y % 32 == 0 { -0.1 } else { 0.0 };
    SLATE.shade(0.6 + wear(x, y, 1) + grime(x, y, 1) + seam - if is_tie { 0.3 } else { 0.0 })
}

/// Oil paint to shoulder height, and whitewash over it.
fn dado(x: i32, y: i32) -> u8 {
    let (dirt, is_chipped) = (
        wear(x, y, 2) * 0.8 + grime(x, y, 2),
        clouds(x, y, SIDE, 40) + grain(x, y, 3) * 0.1 > 0.27,
    );
    match y {
        60.. => CLAY.shade(0.26 + dirt * 0.5),
        _ if is_chipped => SLATE.shade(0.55 + dirt),
        29 => TEAL.shade(0.2),
        30.. => TEAL.shade(0.47 + dirt * 0.7),
        _ => SLATE.shade(0.86 + dirt),
    }
}

fn paper(pattern: i32) -> Image {
    tile(|x, y| {
        let (u, v) = ((x % 16 - 8).abs(), ((y + x / 16 % 2 * 8) % 16 - 8).abs());
        let (ramp, figure) = match pattern {
            0 => (SAND, if u + v == 4 || u + v == 0 { 0.43 } else { 0.58 }),
            1 => (ROSE, if x % 8 < 3 { 0.33 } else { 0.42 }),
            _ => (MOSS, if u * u + v * v < 6 || u == 8 { 0.66 } else { 0.52 }),
        };
        let dirt = wear(x, y, 4 + pattern as u32) * 0.7 + grime(x, y, 5);
        match y {
            59.. => SHIRT.shade(if y == 59 { 0.6 } else { 0.4 }),
            ..4 => SLATE.shade(0.75 + dirt),
            _ if clouds(x, y, SIDE, 50 + pattern as u32) > 0.3 => SLATE.shade(0.6 + dirt),
            _ => ramp.shade(figure + dirt),
        }
    })
}

fn tiling(x: i32, y: i32) -> u8 {
    let dirt = wear(x, y, 6) * 0.5 + grime(x, y, 6);
    match y {
        ..16 => SLATE.shade(0.8 + dirt),
        _ if grain(x / 8, y / 8, 9) > 0.44 => SLATE.shade(0.4 + wear(x, y, 7)),
        16..24 => SKY.shade(0.42 + courses(x, y, [8, 8], 0, 7) * 0.7 + dirt),
        _ => STEEL.shade(0.86 + courses(x, y, [8, 8], 0, 7) + dirt),
    }
}

fn ducts(x: i32, y: i32) -> u8 {
    let is_rivet = (x % 32 == 3 || x % 32 == 28) && y % 8 == 4;
    let slats =
        if (38..58).contains(&x) && (8..24).contains(&y) && y % 3 == 0 { -0.25 } else { 0.0 };
    let level = 0.52
        + bevel(x % 32, y % 32, 32, 32) * 0.8
        + wear(x, y, 8) * 0.7
        + slats
        + if is_rivet { 0.2 } else { 0.0 };
    if clouds(x, y, SIDE, 41) - grime(x, y, 8) * 2.0 + grain(x, y, 8) * 0.15 > 0.24 {
        CLAY.shade(level - 0.16)
    } else {
        STEEL.shade(level)
    }
}

fn office(x: i32, y: i32) -> u8 {
    let level = 0.66 + wear(x, y, 10) * 0.6 + grime(x, y, 10)
        - if x % 8 == 0 || (x % 8 == 4 && y % 6 < 2) { 0.07 } else { 0.0 };
    match y {
        59.. => SHIRT.shade(0.3),
        38 | 39 => SHIRT.shade(0.75 - 0.25 * (y - 38) as f32),
        40.. => YELLOW.shade(level - 0.26),
        _ => SAND.shade(level),
    }
}

fn rock(x: i32, y: i32) -> u8 {
    let relief = (clouds(x, y, SIDE, 11) - clouds((x + 1) % SIDE, (y + 2) % SIDE, SIDE, 11)) * 1.1;
    let level = 0.46 + relief + wear(x, y, 12) + 0.2 * cracks(x, y, 13, 0.03);
    match clouds(x, y, SIDE, 14) {
        0.25.. if grain(x, y, 14) > 0.44 => CYAN_GLOW.shade(0.3),
        0.12.. => TEAL.shade(level - 0.08),
        _ => SLATE.shade(level),
    }
}

fn flesh(x: i32, y: i32) -> u8 {
    let fold =
        libm::sinf((x as f32 / 64.0 * 3.0 + clouds(x, y, SIDE, 15) * 1.4) * std::f32::consts::TAU);
    match cracks(x, y, 16, 0.025) {
        ..-0.35 => RED.shade(0.36 + fold * 0.08),
        _ => ROSE.shade(
            0.42 + fold * 0.14
                + wear(x, y, 17)
                + if fold > 0.96 && grain(x, y, 2) > 0.25 { 0.3 } else { 0.0 },
        ),
    }
}

fn bunker(x: i32, y: i32) -> u8 {
    let dirt = wear(x, y, 18) * 0.8 + grime(x, y, 18);
    match y {
        36..42 if (x + y) / 8 % 2 == 0 => YELLOW.shade(0.62 + dirt),
        36..42 => GREY.shade(0.12),
        42.. => MOSS.shade(0.4 + dirt),
        _ => SLATE.shade(0.68 + dirt + courses(x, y, [32, 12], 16, 19) * 0.5),
    }
}

/// Concrete that the Shift has been through, with something behind it.
fn cracked(x: i32, y: i32) -> u8 {
    match cracks(x, y, 20, 0.05) {
        ..-0.9 if clouds(x, y, SIDE, 22) > 0.0 => RED_GLOW.shade(0.1),
        depth @ ..-0.3 => VIOLET.shade(0.34 + 0.24 * depth),
        _ => GREY.shade(0.38 + wear(x, y, 21) * 1.2),
    }
}

/// Box files, on four shelves.
fn shelves(x: i32, y: i32) -> u8 {
    let (file, shelf) = ((x + y / 16 * 3) / 4 % 16, y / 16);
    let luck = grain(file, shelf, 90);
    match y % 16 {
        _ if x < 2 => SHIRT.shade(0.45),
        14.. => SHIRT.shade(0.62 - 0.2 * (y % 2) as f32 + wear(x, y, 90)),
        top if luck > 0.4 || top < 2 + (luck.abs() * 6.0) as i32 => GREY.shade(0.05),
        _ if (x + shelf * 3) % 4 == 0 => GREY.shade(0.12),
        7 | 8 => SAND.shade(0.9),
        _ => [RED, MOSS, SAND, SKY, SHIRT][(file * 7 + shelf * 3) as usize % 5]
            .shade(0.44 + luck * 0.3),
    }
}

/// An awning, over shelves of jars and a counter.
fn stalls(x: i32, y: i32) -> u8 {
    let (jar, dirt) = (x / 6 + y / 12 * 11, wear(x, y, 91));
    let awning = if x / 8 % 2 == 0 { RED.shade(0.6 + dirt) } else { SAND.shade(0.9 + dirt) };
    match y {
        _ if y < 18 - (x % 8 - 4).abs() / 2 && y > 5 => awning,
        ..=5 => SLATE.shade(0.5 + dirt),
        33 | 45 | 46 => SHIRT.shade(0.8),
        47.. => SHIRT.shade(0.45 + courses(x, y, [8, 64], 0, 91) + dirt),
        25..33 | 38..45 if x % 6 > 1 && grain(jar, 0, 91) < 0.3 => {
            [AMBER, MOSS, TEAL, ROSE][jar as usize % 4].shade(0.8 - 0.09 * (x % 6) as f32 + 0.15)
        }
        _ => SHIRT.shade(0.16),
    }
}

/// Squared paper, with a room half drawn on it.
fn blueprint(x: i32, y: i32) -> u8 {
    let is_wall =
        (crate::image::inset(x - 10, y - 12, 40, 36) == 0) && !(y == 47 && (20..32).contains(&x));
    let is_swing = (distance(x, y, 20, 47) - 12.0).abs() < 0.6 && x >= 20 && y <= 47;
    match () {
        () if is_wall || is_swing || (y == 56 && (10..50).contains(&x) && x % 4 < 2) => {
            SKY.shade(0.98)
        }
        () if x % 8 == 0 || y % 8 == 0 => SKY.shade(0.58),
        () => SKY.shade(0.44 + wear(x, y, 92) * 0.6),
    }
}

/// Small tiles, with a gilded wave across them.
fn mosaic(x: i32, y: i32) -> u8 {
    let (u, v) = (x / 4, y / 4);
    let level = grain(u, v, 93) * 0.2 + wear(x, y, 93) * 0.5
        - if x % 4 == 0 || y % 4 == 0 { 0.14 } else { 0.0 };
    match v - [0, 1, 2, 1][u as usize % 4] {
        6 => AMBER.shade(0.8 + level),
        7.. => TEAL.shade(0.58 + level),
        _ => SAND.shade(0.84 + level),
    }
}

fn curtain(x: i32, y: i32) -> u8 {
    let fold = libm::sinf(x as f32 / 64.0 * 5.0 * std::f32::consts::TAU + y as f32 * 0.01) * 0.2;
    if y < 6 + (x % 16 - 8).abs() / 2 || (y > 59 && x % 2 == 0) {
        AMBER.shade(0.7 + fold * 0.5)
    } else {
        RED.shade(0.56 + fold + wear(x, y, 94) * 0.4)
    }
}

fn water(frame: i32) -> Image {
    tile(|x, y| {
        let ripple =
            libm::sinf((clouds(x, y, SIDE, 30) * 3.0 + frame as f32 / 4.0) * std::f32::consts::TAU);
        TEAL.shade(0.26 + ripple * 0.06 + if ripple > 0.97 { 0.18 } else { 0.0 })
    })
}

pub(super) fn all() -> Vec<Frames> {
    type Texel = fn(i32, i32) -> u8;
    let still: [(&str, Texel); 24] = [
        ("shelves", shelves),
        ("stalls", stalls),
        ("blueprint", blueprint),
        ("mosaic", mosaic),
        ("curtain", curtain),
        ("concrete", concrete),
        ("dado", dado),
        ("tiling", tiling),
        ("brick", |x, y| {
            CLAY.shade(
                0.42 + courses(x, y, [16, 8], 8, 9) * 1.3 + wear(x, y, 9) + grime(x, y, 9) * 0.6,
            )
        }),
        ("ducts", ducts),
        ("office", office),
        ("rock", rock),
        ("flesh", flesh),
        ("bunker", bunker),
        ("cracked", cracked),
        ("lino", |x, y| {
            let level = 0.36 + wear(x, y, 23) * 0.8 + courses(x, y, [16, 16], 0, 23) * 0.45;
            if (x / 16 + y / 16) % 2 == 0 { CLAY.shade(level) } else { SHIRT.shade(level + 0.14) }
        }),
        ("parquet", |x, y| {
            let (u, v) = if (x / 16 + y / 16) % 2 == 0 { (x, y) } else { (y, x) };
            SHIRT.shade(0.55 + courses(u, v, [16, 4], 0, 24) + wear(x, y, 24) * 0.7)
        }),
        ("chequer", |x, y| {
            let level = courses(x, y, [16, 16], 0, 25) * 0.6 + wear(x, y, 25);
            if (x / 16 + y / 16) % 2 == 0 {
                SLATE.shade(0.7 + level)
            } else {
                STEEL.shade(0.36 + level)
            }
        }),
        ("slab", |x, y| {
            SLATE.shade(
                0.5 + wear(x, y, 26)
                    + courses(x, y, [64, 64], 0, 26) * 0.6
                    + 0.1 * cracks(x, y, 27, 0.01),
            )
        }),
        ("grate", |x, y| {
            let is_hole = x % 4 > 1 && y % 8 > 1 && (2..30).contains(&(x % 32));
            STEEL.shade(if is_hole { 0.08 } else { 0.46 + wear(x, y, 28) })
        }),
        ("carpet", |x, y| {
            SHIRT.shade(
                0.5 + wear(x, y, 29) + grain(x, y, 1) * 0.12
                    - if clouds(x, y, SIDE, 42) > 0.2 { 0.1 } else { 0.0 },
            )
        }),
        ("mud", |x, y| {
            let level = 0.36
                + wear(x, y, 31) * 1.4
                + if grain(x / 2, y / 2, 32) > 0.46 { 0.2 } else { 0.0 };
            if clouds(x, y, SIDE, 33) > 0.1 { MOSS.shade(level) } else { SHIRT.shade(level) }
        }),
        ("plaster", |x, y| {
            SLATE.shade(
                0.66 + wear(x, y, 34) * 0.8 + 0.07 * cracks(x, y, 35, 0.01)
                    - if x == 0 { 0.08 } else { 0.0 },
            )
        }),
        ("boards", |x, y| {
            SAND.shade(
                0.56 + courses(x, y, [32, 32], 0, 36) * 1.3
                    + wear(x, y, 36) * 0.6
                    + grain(x, y, 37) * 0.08,
            )
        }),
    ];
    let still = still.into_iter().map(|(name, texel)| (name, vec![tile(texel)]));
    still.chain([frames("paper", 3, paper), frames("water", 4, water)]).collect()
}
