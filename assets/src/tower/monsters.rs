//! Each monster at rest, striking and dead.

use super::brush::blank;
use super::{Frames, frames};
use crate::image::Image;
use crate::palette::*;

/// A knot of wiring that has grown legs.
fn skitter(is_roused: bool) -> Image {
    let y = if is_roused { 36 } else { 46 };
    blank()
        .each(
            [-1, 1].into_iter().flat_map(|side| (0..3).map(move |leg| (side, leg))),
            |image, (side, leg)| {
                let knee = [32 + side * (14 + 5 * leg), y - 14 + 5 * leg + side * (leg % 2) * 3];
                image.limb(
                    &[
                        [32, y],
                        knee,
                        [knee[0] + side * 5, if is_roused && leg == 0 { 14 } else { 63 }],
                    ],
                    [2.2, 0.9],
                    (AMBER, 0.5),
                )
            },
        )
        .blob([32, y - 3, 13, 11], (SHIRT, 0.34))
        .blob([32, y + 4, 9, 7], (CLAY, 0.5))
        .each([[26, 1], [36, 1], [29, -2], [33, -2]], |image, [x, below]| {
            image.patch([x, y + below, 2, 2], (RED_GLOW, 0.9))
        })
        .each([-1, 1], |image, side| {
            image.limb(
                &[[32 + 4 * side, y + 8], [32 + side * if is_roused { 8 } else { 2 }, y + 15]],
                [1.8, 0.8],
                (SAND, 0.95),
            )
        })
}

/// Someone who was in a wall when it set.
fn lodger(is_roused: bool) -> Image {
    let skin = (SLATE, 0.74);
    let [left, right] = if is_roused {
        [[[13, 14], [18, 3]], [[52, 16], [46, 4]]]
    } else {
        [[[18, 36], [19, 52]], [[47, 33], [44, 46]]]
    };
    blank()
        .limb(&[[28, 38], [26, 50], [27, 62]], [4.2, 3.0], (STEEL, 0.3))
        .limb(&[[36, 38], [39, 48], [38, 59]], [4.2, 3.0], (STEEL, 0.3))
        .limb(&[[33, 22], [32, 36]], [10.0, 7.0], (SAND, 0.55))
        .each([([23, 21], left), ([42, 18], right)], |image, (shoulder, [elbow, hand])| {
            image
                .limb(&[shoulder, elbow, hand], [3.4, 2.2], skin)
                .blob([hand[0], hand[1], 4, 4], skin)
        })
        .plate([35, 7, 14, 17], (SLATE, 0.55))
        .each([[[44, 9], [50, 1]], [[47, 15], [56, 12]]], |image, rod| {
            image.limb(&rod, [0.9; 2], (CLAY, 0.45))
        })
        .limb(&[[30, 24], [31, 35]], [2.6, 1.0], (RED, 0.4))
        .blob([29, 14, 6, 8], skin)
        .each([25, 30], |image, x| {
            image.patch([x, 11, 3, 3], (GREY, 0.04)).patch([x + 1, 12, 1, 1], (WHITE_GLOW, 0.2))
        })
        .blob([29, 19, 2, if is_roused { 5 } else { 2 }], (GREY, 0.06))
}

/// An overcoat and a hat, hanging from nothing.
fn coat(is_roused: bool) -> Image {
    let cloth = (SHIRT, 0.42);
    let sleeve = |side: i32| {
        if is_roused {
            [[32 + 20 * side, 18], [32 + 28 * side, 8]]
        } else {
            [[32 + 11 * side, 30], [32 + 10 * side, 41]]
        }
    };
    let image = blank()
        .limb(&[[32, 22], [32, 47]], if is_roused { [10.0, 14.0] } else { [8.0, 10.0] }, cloth)
        .each([-1, 1], |image, side| {
            image.limb(
                &[[32 + 7 * side, 18], sleeve(side)[0], sleeve(side)[1]],
                [3.4, 2.8],
                (SHIRT, 0.36),
            )
        })
        .blob([32, 9, 5, 4], (GREY, 0.26))
        .blob([32, 12, 9, 2], (GREY, 0.24));
    if !is_roused {
        return image
            .patch([32, 16, 1, 40], (SHIRT, 0.15))
            .each([24, 31, 38], |image, y| image.patch([34, y, 2, 2], (SAND, 0.8)));
    }
    image.blob([32, 36, 9, 19], (RED, 0.55)).blob([32, 36, 4, 13], (RED_GLOW, 0.1)).each(
        (0..12).map(|tooth: i32| (tooth % 2 * 2 - 1, 22 + tooth / 2 * 6)),
        |image, (side, y)| {
            image.limb(
                &[[32 + side * (9 - (y - 37).abs() / 4), y], [32 + side * 2, y + 1]],
                [1.9, 0.6],
                (SAND, 1.0),
            )
        },
    )
}

/// A water heater that walks on its own pipes.
fn boiler(is_roused: bool) -> Image {
    blank()
        .each(
            [
                [[24, 44], [14, 50], [16, 62]],
                [[40, 44], [51, 47], [48, 60]],
                [[32, 44], [33, 54], [30, 62]],
            ],
            |image, leg| image.limb(&leg, [2.6; 2], (STEEL, 0.5)),
        )
        .limb(&[[40, 14], [46, 8], [46, 1]], [2.4; 2], (STEEL, 0.55))
        .limb(&[[32, 21], [32, 35]], [14.0; 2], (CLAY, 0.48))
        .each([17, 40], |image, y| image.patch([19, y, 26, 2], (STEEL, 0.45)))
        .each([[25, 4], [38, 5]], |image, [x, radius]| {
            image
                .blob([x, 21, radius, radius], (WHITE_GLOW, 0.1))
                .patch([x - 1, 19, 1, 4], (RED, 0.4))
        })
        .blob([32, 33, 8, 6], (GREY, 0.12))
        .blob(
            [32, 33, if is_roused { 11 } else { 5 }, if is_roused { 9 } else { 3 }],
            (GREEN_GLOW, if is_roused { 0.9 } else { 0.3 }),
        )
}

/// As tall as the ceiling, and always showing the way.
fn usher(is_roused: bool) -> Image {
    let (suit, white) = ((RED, 0.3), (SAND, 0.95));
    let hands = if is_roused {
        [[[14, 14], [22, 26]], [[50, 14], [42, 26]]]
    } else {
        [[[24, 30], [23, 47]], [[44, 25], [55, 21]]]
    };
    blank()
        .each([-1, 1], |image, side| {
            image.limb(&[[32 + 2 * side, 34], [32 + 3 * side, 63]], [2.4, 1.5], suit)
        })
        .limb(&[[32, 19], [32, 35]], [5.6, 3.8], suit)
        .limb(&[[32, 15], [32, 26]], [2.0, 0.7], white)
        .each([(27, hands[0]), (37, hands[1])], |image, (x, [elbow, hand])| {
            image.limb(&[[x, 16], elbow, hand], [1.9, 1.3], suit).each(-1..=1, |image, finger| {
                image.limb(&[hand, [hand[0] + 3 * finger, hand[1] + 6]], [1.2, 0.7], white)
            })
        })
        .blob([33, 7, 4, 7], white)
        .plate([28, 0, 10, 4], suit)
        .each([[27, 15], [34, 15], [31, 28], [31, 32]], |image, [x, y]| {
            image.patch([x, y, 3, 2], (YELLOW, 0.8))
        })
        .each([30, 34], |image, x| image.patch([x, 5, 2, 1], (CYAN_GLOW, 0.9)))
        .blob([33, 11, 3, if is_roused { 4 } else { 1 }], (GREY, 0.04))
}

/// A mass of muscle behind a shelter's hatch.
fn ram(is_roused: bool) -> Image {
    let (meat, y) = ((ROSE, 0.48), if is_roused { 38 } else { 30 });
    blank()
        .each([-1, 1], |image, side| {
            image.limb(&[[32 + 8 * side, 40], [32 + 9 * side, 60]], [6.0, 4.0], (ROSE, 0.3))
        })
        .blob([32, 27, 22, 20], meat)
        .each([-1, 1], |image, side| {
            let fist = [32 + 21 * side, 57 - 2 * side];
            image
                .limb(&[[32 + 17 * side, 22], [32 + 25 * side, 40], fist], [8.0, 4.5], meat)
                .blob([fist[0], fist[1], 6, 5], (SLATE, 0.5))
        })
        .each([-1, 1], |image, side| {
            image.limb(
                &[[32 + 9 * side, y - 8], [32 + 16 * side, y - 16], [32 + 13 * side, y - 27]],
                [3.0, 0.9],
                (SAND, 0.85),
            )
        })
        .plate([20, y - 12, 24, 27], (MOSS, 0.45))
        .each(0..3, |image, stripe| image.patch([22 + 8 * stripe, y + 9, 4, 4], (YELLOW, 0.7)))
        .patch([24, y - 6, 16, 5], (GREY, 0.04))
        .each([26, 35], |image, x| {
            image.patch([x, y - 5, 3, 2], (if is_roused { FLAME } else { RED_GLOW }, 0.9))
        })
}

/// Boots and a cap behind a door, which swings aside to show what carries it.
fn doorman(is_open: bool) -> Image {
    let [left, width] = if is_open { [50, 10] } else { [16, 32] };
    blank()
        .each([-1, 1], |image, side| {
            image.limb(&[[32 + 4 * side, 38], [32 + 7 * side, 61]], [3.6, 3.0], (GREY, 0.22))
        })
        .limb(&[[32, 20], [31, 35]], [7.0, 5.0], (ROSE, 0.7))
        .each([20, 25, 30], |image, y| image.patch([26, y, 11, 1], (RED, 0.4)))
        .limb(&[[37, 18], [46, 24], [left + 3, 28]], [2.6; 2], (ROSE, 0.6))
        .limb(&[[26, 18], [15, 24], [14, 32]], [2.6; 2], (ROSE, 0.6))
        .blob([32, 9, 5, 6], (ROSE, 0.75))
        .blob([32, 3, 7, 3], (SKY, 0.3))
        .each([29, 33], |image, x| image.patch([x, 7, 2, 2], (FLAME, 0.95)))
        .plate([left, 10, width, 48], (MOSS, 0.5))
        .each([14, 36].into_iter().filter(|_| !is_open), |image, y| {
            image.plate([20, y, 24, 18], (MOSS, 0.38))
        })
        .blob([left + width - 4, 34, 2, 2], (AMBER, 0.95))
}

/// A bathing cap on the water, and what is under it.
fn bather(is_roused: bool) -> Image {
    let (skin, y) = ((TEAL, 0.85), if is_roused { 16 } else { 57 });
    blank()
        .each([-1, 1].into_iter().filter(|_| is_roused), |image, side| {
            image.limb(
                &[[32 + 8 * side, 27], [32 + 22 * side, 30], [32 + 25 * side, 12]],
                [3.4, 2.0],
                skin,
            )
        })
        .limb(&[[32, y + 16], [32, y + 44]], [10.0, 12.0], skin)
        .each(0..4, |image, stripe| image.patch([22, y + 18 + 7 * stripe, 20, 3], (RED, 0.6)))
        .blob([32, y, 8, 10], skin)
        .blob([32, y - 5, 9, 6], (ROSE, 0.85))
        .each([27, 34], |image, x| image.patch([x, y, 3, 2], (CYAN_GLOW, 1.0)))
        .blob([32, y + 6, 3, 3], (GREY, 0.05))
        .blob([32, 63, 20, 2], (TEAL, 0.6))
}

/// Two pages of a file, with eyes on them.
fn moth(is_roused: bool) -> Image {
    let tip = if is_roused { 10 } else { 22 };
    blank()
        .each([-1, 1], |image, side| {
            image
                .limb(&[[32, 34], [32 + 13 * side, 44]], [3.0, 8.0], (SAND, 0.7))
                .limb(&[[32, 28], [32 + 19 * side, tip]], [4.0, 11.0], (SAND, 0.9))
                .blob([32 + 19 * side, tip, 4, 4], (FLAME, 0.7))
                .limb(&[[32, 20], [32 + 6 * side, 8]], [0.9; 2], (GREY, 0.7))
        })
        .limb(&[[32, 22], [32, 42]], [4.0, 2.5], (SHIRT, 0.55))
}

/// A very large hand, and not much else.
fn knocker(is_roused: bool) -> Image {
    let (skin, [x, y]) = ((VIOLET, 0.85), if is_roused { [28, 24] } else { [20, 18] });
    blank()
        .each([-1, 1], |image, side| {
            image.limb(
                &[[41, 36], [41 + 4 * side, 50], [41 + 3 * side, 63]],
                [2.0, 1.2],
                (GREY, 0.3),
            )
        })
        .limb(&[[43, 16], [41, 37]], [3.6, 2.6], (GREY, 0.34))
        .blob([45, 10, 3, 4], skin)
        .patch([43, 11, 4, 1], (WHITE_GLOW, 0.9))
        .limb(&[[41, 20], [32, 40], [x, y + 8]], [2.0, 6.0], skin)
        .blob([x, y, 14, 13], skin)
        .each(0..4, |image, finger| {
            let left = x - 10 + 7 * finger;
            image
                .limb(&[[left, y - 11], [left, y - 1]], [3.6; 2], (VIOLET, 0.95))
                .blob([left, y - 11, 2, 2], (RED, 0.7))
        })
}

/// A starched apron, over a great deal that is about to hatch.
fn matron(is_roused: bool) -> Image {
    let meat = (ROSE, 0.55);
    blank()
        .blob([32, 45, 28, 19], meat)
        .each([[10, 50], [18, 58], [52, 46], [47, 57], [14, 39]], |image, [x, y]| {
            image.blob([x, y, 5, 5], (AMBER, 0.8)).patch([x - 1, y - 1, 2, 2], (RED_GLOW, 0.8))
        })
        .blob([32, 26, 13, 12], (SKY, 0.45))
        .each([(-1, 20), (1, 20), (-1, 30), (1, 30)], |image, (side, y)| {
            image.limb(
                &[
                    [32 + 10 * side, y],
                    [32 + 22 * side, y + 2],
                    [32 + 27 * side, y - if is_roused { 14 } else { 4 }],
                ],
                [3.0, 1.4],
                meat,
            )
        })
        .limb(&[[32, 27], [32, 50]], [6.0, 11.0], (GREY, 0.92))
        .blob([32, 11, 6, 7], (ROSE, 0.75))
        .plate([24, 0, 16, 7], (GREY, 0.95))
        .each([28, 34], |image, x| image.patch([x, 9, 2, 2], (RED_GLOW, 0.9)))
        .blob([32, 15, 3, if is_roused { 4 } else { 1 }], (GREEN_GLOW, 0.5))
}

pub(super) fn all() -> Vec<Frames> {
    type Draw = fn(bool) -> Image;
    let monsters: [(&str, Draw); 11] = [
        ("skitter", skitter),
        ("lodger", lodger),
        ("coat", coat),
        ("boiler", boiler),
        ("usher", usher),
        ("ram", ram),
        ("doorman", doorman),
        ("bather", bather),
        ("moth", moth),
        ("knocker", knocker),
        ("matron", matron),
    ];
    let heap = |body: Image| {
        let dimmed = |index| {
            if (FIRST_FULLBRIGHT..CLEAR).contains(&index) { GREY.shade(0.1) } else { index }
        };
        super::brush::tile(|x, y| dimmed(body.get(x + (y - 56) / 2, 63 - (63 - y) * 4)))
    };
    let poses = |draw: Draw| {
        move |frame| if frame < 2 { draw(frame == 1) } else { heap(draw(false)) }.outlined()
    };
    monsters.into_iter().map(|(name, draw)| frames(name, 3, poses(draw))).collect()
}
