//! The story's six people: each standing, and each one's face.

use super::brush::{Paint, blank, tile};
use super::surfaces::wear;
use super::{Frames, frames};
use crate::image::{Image, inset};
use crate::palette::*;

struct Looks {
    skin: Paint,
    hair: Paint,
    coat: Paint,
    /// Half the width of the shoulders, and the row of the hem.
    build: [i32; 2],
}

/// Oda, Bruno, Pim, Hanne, Marit and Liev.
const LOOKS: [Looks; 6] = [
    Looks { skin: (CLAY, 0.9), hair: (GREY, 0.88), coat: (ROSE, 0.6), build: [7, 54] },
    Looks { skin: (CLAY, 0.7), hair: (GREY, 0.5), coat: (AMBER, 0.52), build: [10, 40] },
    Looks { skin: (CLAY, 0.82), hair: (AMBER, 0.56), coat: (RED, 0.58), build: [8, 46] },
    Looks { skin: (CLAY, 0.8), hair: (SHIRT, 0.24), coat: (SKY, 0.4), build: [8, 47] },
    Looks { skin: (CLAY, 0.52), hair: (GREY, 0.14), coat: (GREY, 0.9), build: [7, 50] },
    Looks { skin: (SAND, 0.86), hair: (GREY, 0.76), coat: (VIOLET, 0.56), build: [6, 60] },
];

pub(super) fn all() -> Vec<Frames> {
    vec![frames("neighbour", LOOKS.len() as i32, |who| figure(who as usize).outlined())]
}

/// The body has the head of the portrait, shrunk.
fn figure(who: usize) -> Image {
    let Looks { skin, coat, build: [half, hem], .. } = LOOKS[who];
    let body = blank()
        .each([-1, 1], |image, side| {
            image
                .limb(&[[32 + 3 * side, 38], [32 + 4 * side, 60]], [3.6, 2.4], (STEEL, 0.3))
                .blob([32 + 4 * side, 61, 3, 3], (SHIRT, 0.2))
        })
        .limb(&[[32, 26], [32, hem - 6]], [half as f32, half as f32 + 1.0], coat)
        .each([-1, 1], |image, side| {
            let hand = [32 + (half + 2) * side, 39];
            image
                .limb(
                    &[[32 + (half - 1) * side, 21], [32 + (half + 3) * side, 30], hand],
                    [3.0, 2.2],
                    (coat.0, coat.1 - 0.06),
                )
                .blob([hand[0], 41, 2, 2], skin)
        })
        .patch([32, 20, 1, hem - 22], (coat.0, coat.1 - 0.25));
    let body = match who {
        0 => body.limb(&[[42, 40], [44, 63]], [1.0; 2], (SHIRT, 0.6)).limb(
            &[[25, 20], [32, 28], [39, 20]],
            [2.6; 2],
            (SAND, 0.9),
        ),
        1 => body.patch([22, 36, 20, 3], (SHIRT, 0.25)).limb(
            &[[19, 38], [17, 51]],
            [1.3, 2.2],
            (STEEL, 0.8),
        ),
        2 => body.patch([20, 38, 2, 5], (WHITE_GLOW, 0.9)).patch([34, 30, 5, 5], (MOSS, 0.6)),
        3 => body
            .patch([24, 34, 16, 2], (SHIRT, 0.2))
            .each([23, 27, 31], |image, y| image.patch([33, y, 2, 2], (YELLOW, 0.9))),
        4 => body
            .limb(&[[42, 30], [41, 40]], [3.2; 2], (ROSE, 0.5))
            .plate([17, 42, 11, 8], (SHIRT, 0.3)),
        _ => body.each([28, 35], |image, x| image.patch([x, 20, 2, 30], (YELLOW, 0.75))),
    };
    let head = head(who, blank());
    body.with(&Image::from_fn(22, 20, |x, y| head.get(3 * x, 3 * y)), 21, 0)
}

pub(super) fn portrait(who: usize) -> Image {
    let coat = LOOKS[who].coat;
    let ground = tile(|x, y| SLATE.shade(0.3 + wear(x, y, 95) - y as f32 / 500.0));
    let shoulders = ground.blob([32, 68, 19 + LOOKS[who].build[0], 17], coat).limb(
        &[[24, 53], [32, 62], [40, 53]],
        [2.0; 2],
        (coat.0, coat.1 + 0.2),
    );
    let picture = head(who, shoulders);
    tile(|x, y| if inset(x, y, 64, 64) == 0 { AMBER.shade(0.75) } else { picture.get(x, y) })
}

fn head(who: usize, ground: Image) -> Image {
    let Looks { skin, hair, coat, .. } = LOOKS[who];
    let ([across, down], dark, shadow) = (
        [[13, 16], [16, 18], [14, 15], [13, 18], [13, 17], [11, 20]][who],
        (GREY, 0.06),
        (skin.0, skin.1 - 0.22),
    );
    let behind = match who {
        0 => ground.blob([32, 9, 7, 6], hair).blob([32, 25, 16, 14], hair),
        3 => ground.blob([32, 30, 16, 15], hair),
        4 => ground.blob([32, 24, 19, 18], hair),
        5 => ground.blob([32, 32, 19, 28], coat),
        _ => ground,
    };
    let face = behind
        .patch([26, 44, 12, 12], shadow)
        .each([-1, 1], |image, side| image.blob([32 + side * across, 32, 2, 4], skin))
        .blob([32, 32, across, down], skin)
        .each([-1, 1], |image, side| {
            let (x, slope) = (32 + 6 * side, [1, 2, -1, -2, 0, 2][who]);
            image.blob([x, 30, 3, 2], (GREY, 0.92)).patch([x - 1, 29, 3, 3], dark).limb(
                &[[x - 3 * side, 25], [x + 3 * side, 25 + slope]],
                [1.0; 2],
                (hair.0, hair.1 - 0.2),
            )
        })
        .limb(&[[32, 32], [31, 37], [33, 38]], [0.8, 1.3], shadow)
        .limb(&[[28, 42], [32, 42 + [1, 0, 2, 0, 1, -1][who]], [36, 42]], [0.9; 2], (RED, 0.42));
    match who {
        0 => face.blob([32, 18, 12, 4], hair).each([-1, 1], |image, side| {
            image.limb(&[[32 + 5 * side, 37], [32 + 8 * side, 43]], [0.6; 2], shadow).limb(
                &[[32 + 4 * side, 34], [32 + 9 * side, 33]],
                [0.6; 2],
                shadow,
            )
        }),
        1 => face
            .blob([32, 41, 10, 3], hair)
            .blob([32, 16, 16, 7], (YELLOW, 0.7))
            .patch([14, 20, 36, 2], (YELLOW, 0.5))
            .blob([42, 37, 3, 2], (GREY, 0.3)),
        2 => face
            .each(0..7, |image, tuft| {
                image.limb(
                    &[[21 + 4 * tuft, 21], [17 + 5 * tuft, 10 + tuft % 3 * 2]],
                    [3.4, 1.0],
                    hair,
                )
            })
            .each([23, 26, 38, 41], |image, x| image.patch([x, 35 + x % 2, 1, 1], (CLAY, 0.5)))
            .patch([37, 39, 5, 1], (GREY, 0.95)),
        3 => face
            .blob([32, 14, 17, 7], (SKY, 0.3))
            .blob([32, 21, 14, 2], dark)
            .blob([32, 14, 3, 3], (YELLOW, 0.9)),
        4 => face.blob([32, 16, 12, 5], hair).each(
            [
                [21, 27, 10, 1],
                [33, 27, 10, 1],
                [21, 33, 10, 1],
                [33, 33, 10, 1],
                [21, 27, 1, 7],
                [42, 27, 1, 7],
                [30, 27, 4, 3],
            ],
            |image, bar| image.patch(bar, (YELLOW, 0.85)),
        ),
        _ => face.blob([32, 51, 7, 8], hair).blob([32, 43, 2, 3], dark),
    }
}
