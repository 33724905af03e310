//! Doors, furniture, signs, and whatever else is neither a room's surface nor alive.

use super::brush::{SIDE, blank, tile};
use super::people::COATS;
use super::surfaces::wear;
use super::{Frames, frames};
use crate::font::lettering;
use crate::image::{Image, bevel, distance};
use crate::noise::{clouds, grain};
use crate::palette::*;

/// A worn sheet with a raised edge.
fn sheet(ramp: Ramp, level: f32, seed: u32) -> Image {
    tile(|x, y| ramp.shade(level + wear(x, y, seed) * 0.7 + bevel(x, y, SIDE, SIDE) * 0.7))
}

/// Words across the middle, each of its pixels `height` high, in one colour.
fn stencil(image: &Image, text: &str, [top, height]: [i32; 2], colour: u8) -> Image {
    let words = lettering(text, 1, GREY);
    let left = (SIDE - words.width) / 2;
    tile(|x, y| {
        let ink = words.get(x - left, (y - top).div_euclid(height));
        if ink <= GREY.shade(1.0) { colour } else { image.get(x, y) }
    })
}

/// Padded leatherette, studded, with a spyhole.
fn door() -> Image {
    let quilt = tile(|x, y| {
        let [u, v] = [(x + y) % 16, (x + SIDE - y) % 16];
        match [u, v] {
            [0, 0] => AMBER.shade(0.7),
            _ => CLAY.shade(
                0.3 + wear(x, y, 50) * 0.6
                    + if u == 0 || v == 0 { -0.1 } else { 0.012 * (8 - u) as f32 },
            ),
        }
    });
    quilt
        .each([[0, 0, 6, 64], [58, 0, 6, 64], [0, 0, 64, 4], [6, 56, 52, 8]], |image, bar| {
            image.plate(bar, (SHIRT, 0.42))
        })
        .plate([26, 9, 12, 7], (SAND, 0.8))
        .each([29, 33], |image, x| image.patch([x, 11, 2, 3], (GREY, 0.1)))
        .blob([32, 21, 2, 2], (STEEL, 0.8))
        .plate([48, 31, 5, 11], (AMBER, 0.55))
}

fn hatch() -> Image {
    let stripes = tile(|x, y| {
        if (x + y) / 6 % 2 == 0 { YELLOW.shade(0.62 + wear(x, y, 51)) } else { GREY.shade(0.1) }
    });
    stripes
        .plate([5, 4, 54, 60], (MOSS, 0.46))
        .plate([10, 9, 44, 50], (MOSS, 0.38))
        .blob([32, 35, 13, 13], (RED, 0.62))
        .blob([32, 35, 10, 10], (MOSS, 0.26))
        .each([[[21, 35], [43, 35]], [[32, 24], [32, 46]]], |image, spoke| {
            image.limb(&spoke, [1.6; 2], (RED, 0.66))
        })
        .blob([32, 35, 4, 4], (STEEL, 0.7))
        .patch([26, 13, 12, 3], (GREEN_GLOW, 0.5))
}

fn screen(frame: i32) -> Image {
    let ramp = if frame == 0 { CYAN_GLOW } else { RED_GLOW };
    let glass = tile(|x, y| match (x, y) {
        (6..48, 8..56) if y % 4 == 0 => GREY.shade(0.08),
        (6..48, 8..56) => {
            // A newsreader with no face.
            let is_figure = distance(x, y * 4 / 5, 27, 21) < 8.0 || distance(x, y, 27, 58) < 18.0;
            ramp.shade(if is_figure { 0.0 } else { 0.35 + grain(x / 2, y, 52) * 0.6 })
        }
        _ => SHIRT.shade(0.4 + bevel(x, y, SIDE, SIDE) + wear(x, y, 52)),
    });
    glass
        .each([16, 30], |image, y| image.blob([55, y, 4, 5], (SAND, 0.7)))
        .each([42, 47, 52], |image, y| image.patch([51, y, 9, 2], (GREY, 0.1)))
}

fn locker(frame: i32) -> Image {
    let shut = sheet(TEAL, 0.42, 53).each([3, 33], |image, x| {
        image
            .plate([x, 2, 28, 58], (TEAL, 0.5))
            .each([7, 10, 13], |image, y| image.patch([x + 6, y, 16, 1], (GREY, 0.08)))
    });
    match frame {
        0 => shut
            .each([25, 36], |image, x| image.patch([x, 29, 3, 6], (SAND, 0.9)))
            .patch([42, 19, 12, 4], (SAND, 0.85)),
        _ => shut
            .patch([12, 3, 48, 56], (GREY, 0.06))
            .each([20, 40], |image, y| image.patch([12, y, 48, 1], (TEAL, 0.3))),
    }
}

fn pipe(frame: i32) -> Image {
    tile(|x, y| {
        let (along, round) = if frame == 0 { (x, y) } else { (y, x) };
        let level =
            0.62 - ((round - 22) as f32 / 42.0).abs() * 0.5 + wear(along, round / 8, 54) * 0.6;
        match along {
            0..3 => STEEL.shade(level + 0.2),
            _ if clouds(along, round / 4, SIDE, 55) > 0.05 => CLAY.shade(level - 0.12),
            _ => STEEL.shade(level),
        }
    })
}

/// A fuse box, and a radiator.
fn panel(frame: i32) -> Image {
    if frame == 1 {
        return tile(|x, y| {
            SLATE.shade(
                0.8 - 0.09 * (x % 8 - 3).abs() as f32 + wear(x, y, 56)
                    - if (6..58).contains(&y) { 0.0 } else { 0.15 },
            )
        });
    }
    sheet(STEEL, 0.55, 57)
        .each([18, 46], |image, x| {
            image.blob([x, 20, 11, 11], (SAND, 0.9)).limb(
                &[[x, 22], [x + 5, 13]],
                [1.3; 2],
                (GREY, 0.1),
            )
        })
        .each(0..4, |image, index| image.plate([8 + 13 * index, 38, 9, 12], (GREY, 0.2)))
        .patch([10, 54, 6, 5], (GREEN_GLOW, 0.6))
        .patch([23, 54, 6, 5], (RED_GLOW, 0.6))
}

fn poster(frame: i32) -> Image {
    let paper = tile(|x, y| {
        if x + SIDE - y > 116 || (y > 58 && grain(x / 3, 0, 58) > 0.1) {
            CLEAR
        } else {
            SAND.shade(0.8 + wear(x, y, 58))
        }
    });
    let (picture, words) = match frame {
        0 => (
            paper
                .blob([32, 20, 24, 11], (RED, 0.6))
                .blob([32, 20, 18, 7], (SAND, 0.95))
                .blob([32, 20, 8, 7], (GREY, 0.15)),
            ["KNOW", "YOUR", "DOOR"],
        ),
        1 => (
            paper
                .patch([12, 5, 40, 28], (SKY, 0.6))
                .blob([40, 14, 7, 5], (YELLOW, 0.95))
                .patch([31, 5, 2, 28], (GREY, 0.1))
                .limb(&[[10, 4], [54, 33]], [2.5; 2], (RED, 0.7)),
            ["THERE", "IS NO", "OUTSIDE"],
        ),
        _ => (
            paper.blob([32, 15, 10, 9], (GREY, 0.3)).blob([32, 31, 19, 7], (GREY, 0.3)),
            ["HAVE", "YOU SEEN", "ME"],
        ),
    };
    words
        .into_iter()
        .zip([36, 44, 52])
        .fold(picture, |image, (word, top)| stencil(&image, word, [top, 1], RED.shade(0.3)))
}

/// A faction's flag: a key, a bar, a spanner's jaw, an open mouth, a slash.
fn banner(faction: i32) -> Image {
    let ramp = COATS[faction as usize];
    let cloth = tile(|x, y| {
        if y > 50 + (x - 32).abs() * 13 / 32 {
            CLEAR
        } else {
            ramp.shade(0.45 + wear(x, y / 4, 59) + 0.05 * libm::sinf(x as f32 * 0.4))
        }
    });
    let (cloth, white, ground) =
        (cloth.patch([0, 0, 64, 3], (SHIRT, 0.3)), (SAND, 0.92), (ramp, 0.4));
    match faction {
        0 => cloth
            .blob([32, 17, 12, 8], white)
            .blob([32, 17, 6, 4], ground)
            .patch([29, 24, 6, 20], white)
            .patch([35, 37, 9, 4], white),
        1 => cloth.blob([32, 26, 20, 14], white).patch([17, 23, 30, 6], ground),
        2 => cloth
            .blob([32, 19, 16, 10], white)
            .patch([26, 8, 12, 12], ground)
            .patch([27, 27, 10, 18], white),
        3 => cloth.blob([32, 26, 14, 18], white).blob([32, 28, 8, 12], (GREY, 0.08)),
        _ => cloth.each([-13, 0, 13], |image, x| {
            image.limb(&[[39 + x, 10], [25 + x, 42]], [3.0, 1.2], white)
        }),
    }
}

fn sign(frame: i32) -> Image {
    let (text, ramp) = if frame == 0 { ("SHELTER", GREEN_GLOW) } else { ("LIFT", CYAN_GLOW) };
    stencil(&sheet(GREY, 0.12, 60), text, [9, 6], ramp.shade(0.7))
}

/// A ragged disc.
fn stain(seed: u32, paint: impl Fn(f32) -> u8) -> Image {
    tile(|x, y| {
        let away = distance(x, y, 32, 32) / 24.0 + clouds(x, y, SIDE, seed) * 1.5;
        if away < 0.9 && distance(x, y, 32, 32) < 31.0 { paint(away) } else { CLEAR }
    })
}

/// The contract's mark, a steward's paper, and a trader's coin.
fn badge(frame: i32) -> Image {
    match frame {
        0 => tile(|x, y| {
            if (x - 32).abs() * 2 < 60 - y && y > 6 {
                FLAME.shade(1.0 - y as f32 / 200.0)
            } else {
                CLEAR
            }
        }),
        1 => blank()
            .patch([12, 4, 40, 56], (CYAN_GLOW, 0.7))
            .each([16, 28, 40], |image, y| image.patch([20, y, 24, 6], (GREY, 0.1))),
        _ => blank().blob([32, 32, 28, 28], (GREEN_GLOW, 0.7)).patch([24, 24, 16, 16], (GREY, 0.1)),
    }
}

fn speck(frame: i32) -> Image {
    match frame {
        0 => blank().blob([32, 32, 30, 30], (RED, 0.7)),
        1 => blank().blob([32, 32, 26, 26], (FLAME, 0.95)),
        2 => blank().blob([32, 32, 26, 26], (SLATE, 0.8)),
        _ => stain(61, |away| GREEN_GLOW.shade(1.0 - away)),
    }
}

pub(super) fn all() -> Vec<Frames> {
    let spike = |ramp| {
        blank().each([[20, 26, 7], [44, 36, 6], [32, 2, 10]], move |image, [x, top, radius]| {
            image.limb(&[[x, 66], [x + 1, top]], [radius as f32, 1.0], (ramp, 0.5))
        })
    };
    let fungus =
        blank().each([[16, 42, 10], [48, 46, 9], [33, 22, 16]], |image, [x, y, radius]| {
            image
                .limb(&[[32 + (x - 32) / 2, 64], [x, y]], [3.5, 2.0], (TEAL, 0.8))
                .blob([x, y, radius, radius / 2 + 1], (CYAN_GLOW, 0.6))
        });
    let tendril = blank().each([[12, 34], [25, 58], [38, 44], [51, 26]], |image, [x, end]| {
        image
            .limb(
                &[[x, -2], [x + 3, end / 3], [x - 2, 2 * end / 3], [x + 1, end]],
                [4.0, 1.0],
                (ROSE, 0.36),
            )
            .blob([x + 1, end + 1, 2, 2], (GREEN_GLOW, 0.4))
    });
    let stove = sheet(SAND, 0.85, 62)
        .plate([8, 22, 48, 34], (GREY, 0.2))
        .patch([16, 36, 32, 12], (FLAME, 0.4))
        .each(0..4, |image, knob| image.blob([14 + 12 * knob, 11, 4, 4], (GREY, 0.2)));
    let lift_door = tile(|x, y| {
        STEEL.shade(
            0.62 + grain(x, y / 24, 63) * 0.1 + bevel(x % 32, y, 32, SIDE) + wear(x, y, 63) * 0.4,
        )
    });
    let parcel = blank()
        .plate([6, 26, 52, 38], (SAND, 0.7))
        .patch([29, 26, 5, 38], (FLAME, 0.7))
        .patch([6, 42, 52, 4], (FLAME, 0.7));
    let still = [
        ("door", door()),
        ("hatch", hatch()),
        (
            "lift_door",
            lift_door.each([13, 43], |image, x| image.plate([x, 10, 8, 20], (GREY, 0.14))),
        ),
        ("lamp", sheet(GREY, 0.4, 64).patch([3, 8, 58, 48], (WHITE_GLOW, 0.5))),
        ("metal", sheet(STEEL, 0.48, 65)),
        (
            "wood",
            tile(|x, y| {
                SHIRT.shade(0.55 + wear(x / 8, y, 66) * 1.2 + bevel(x, y, SIDE, SIDE) * 0.6)
            }),
        ),
        (
            "blanket",
            tile(|x, y| {
                RED.shade(
                    0.34 + wear(x, y, 67)
                        + 0.1 * (i32::from(x % 16 < 4) + i32::from(y % 32 < 8)) as f32,
                )
            }),
        ),
        ("enamel", sheet(SAND, 0.86, 68)),
        ("stove", stove),
        ("blood", stain(69, |away| RED.shade(0.22 + 0.16 * away))),
        ("scorch", stain(71, |away| GREY.shade(0.18 * away))),
        ("fungus", fungus),
        ("spike", spike(SLATE)),
        ("tendril", tendril),
        ("parcel", parcel.outlined()),
    ];
    let moving = [
        frames("screen", 2, screen),
        frames("locker", 2, locker),
        frames("pipe", 2, pipe),
        frames("panel", 2, panel),
        frames("poster", 3, poster),
        frames("banner", 5, banner),
        frames("sign", 2, sign),
        frames("badge", 3, badge),
        frames("speck", 4, speck),
    ];
    still.into_iter().map(|(name, image)| (name, vec![image])).chain(moving).collect()
}
