//! The player's right hand with each weapon, at rest and in use.

use super::brush::blank;
use super::{Frames, frames};
use crate::image::Image;
use crate::palette::*;

/// A sleeve from the bottom right, and a fist at a place.
fn hand(image: Image, [x, y]: [i32; 2]) -> Image {
    image
        .limb(&[[x + 16, 74], [x + 5, y + 10]], [11.0, 8.0], (MOSS, 0.34))
        .blob([x, y + 1, 9, 9], (CLAY, 0.72))
        .each(0..4, |image, finger| {
            image.limb(
                &[[x - 7, y - 5 + 4 * finger], [x - 1, y - 6 + 4 * finger]],
                [2.3; 2],
                (CLAY, 0.8),
            )
        })
        .limb(&[[x + 5, y - 2], [x + 1, y - 8]], [3.2, 2.4], (CLAY, 0.82))
}

/// A gun that points at the middle of the screen, from its barrel's radii and what else it has.
fn gun(is_firing: bool, radii: [f32; 2], fittings: impl Fn(Image) -> Image) -> Image {
    let flash = blank().each((0..7).filter(|_| is_firing), |image, ray| {
        let (sin, cos) = libm::sincosf(ray as f32 * 0.9);
        image.limb(
            &[[17, 20], [17 + (cos * 15.0) as i32, 20 + (sin * 15.0) as i32]],
            [6.0, 0.8],
            (FLAME, 0.85),
        )
    });
    let flash = flash
        .each(is_firing.then_some(()), |image, ()| image.blob([17, 20, 6, 6], (WHITE_GLOW, 0.8)));
    let barrel =
        flash.limb(&[[20, 25], [35, 44]], radii, (STEEL, 0.42)).patch([18, 19, 2, 4], (STEEL, 0.8));
    hand(fittings(barrel.limb(&[[36, 46], [39, 60]], [5.5; 2], (SHIRT, 0.35))), [38, 57])
}

pub(super) fn all() -> Vec<Frames> {
    type Draw = fn(bool) -> Image;
    let weapons: [(&str, Draw); 9] = [
        ("axe", |is_used| {
            let (grip, [x, y]) = if is_used { ([40, 52], [12, 20]) } else { ([38, 56], [46, 10]) };
            let head = blank().limb(&[grip, [x, y]], [3.0; 2], (SHIRT, 0.65)).limb(
                &[[x + 4, y - 1], [x - 7, y + 4]],
                [4.0, 7.0],
                (RED, 0.75),
            );
            hand(head.limb(&[[x - 14, y - 1], [x - 9, y + 11]], [1.6; 2], (STEEL, 0.95)), grip)
        }),
        ("rifle", |is_used| {
            gun(is_used, [2.0, 4.5], |image| {
                image
                    .limb(&[[18, 22], [34, 43]], [1.8, 4.0], (AMBER, 0.75))
                    .limb(&[[36, 47], [54, 62]], [7.0, 10.0], (SHIRT, 0.5))
                    .limb(&[[31, 30], [39, 38]], [3.0, 4.5], (STEEL, 0.35))
            })
        }),
        // Its frames are a brick and a bottle.
        ("thrown", |is_bottle| {
            let thing = if is_bottle { super::props::bottle() } else { super::props::brick() };
            hand(
                blank().with(
                    &Image::from_fn(42, 42, |x, y| thing.get(x * 3 / 2, y * 3 / 2)),
                    12,
                    if is_bottle { 12 } else { 22 },
                ),
                [38, 54],
            )
        }),
        ("fist", |is_used| {
            hand(
                blank().limb(
                    &[[50, 70], [if is_used { 27 } else { 42 }, if is_used { 34 } else { 60 }]],
                    [11.0, 8.0],
                    (MOSS, 0.34),
                ),
                if is_used { [22, 24] } else { [36, 50] },
            )
        }),
        ("cudgel", |is_used| {
            let (grip, tip) = if is_used { ([36, 50], [6, 20]) } else { ([38, 54], [46, 7]) };
            hand(
                blank().limb(&[grip, tip], [3.6, 3.0], (STEEL, 0.55)).limb(
                    &[tip, [tip[0] - 5, tip[1] - 2]],
                    [4.6; 2],
                    (CLAY, 0.42),
                ),
                grip,
            )
        }),
        ("cleaver", |is_used| {
            let (grip, [left, top, width, height]) =
                if is_used { ([42, 44], [2, 32, 30, 17]) } else { ([38, 54], [25, 8, 17, 31]) };
            let blade = blank()
                .limb(
                    &[grip, [left + width - 3, top + if is_used { 3 } else { 28 }]],
                    [3.0; 2],
                    (SHIRT, 0.4),
                )
                .plate([left, top, width, height], (STEEL, 0.8));
            hand(
                blade
                    .blob([left + 4, top + 12, 4, 5], (RED, 0.4))
                    .blob([left + width - 6, top + 5, 2, 2], (GREY, 0.1)),
                grip,
            )
        }),
        ("pistol", |is_used| {
            gun(is_used, [3.4, 6.5], |image| {
                image
                    .limb(&[[21, 23], [35, 39]], [0.9, 1.4], (STEEL, 0.8))
                    .plate([33, 37, 7, 5], (STEEL, 0.3))
            })
        }),
        ("shotgun", |is_used| {
            gun(is_used, [3.6, 7.0], |image| {
                image
                    .limb(&[[26, 23], [46, 44]], [3.6, 7.0], (STEEL, 0.52))
                    .limb(&[[22, 36], [36, 29]], [2.6; 2], (SAND, 0.6))
                    .limb(&[[37, 48], [52, 62]], [9.0, 11.0], (SHIRT, 0.5))
            })
        }),
        ("nailer", |is_used| {
            gun(is_used, [2.4, 5.0], |image| {
                image
                    .limb(&[[28, 33], [39, 44]], [6.5, 10.0], (YELLOW, 0.6))
                    .limb(&[[24, 36], [12, 58]], [3.0; 2], (STEEL, 0.6))
                    .patch([36, 37, 3, 2], (GREEN_GLOW, 0.6))
            })
        }),
    ];
    weapons
        .into_iter()
        .map(|(name, draw)| frames(name, 2, |frame| draw(frame == 1).outlined()))
        .collect()
}
