//! The things that stand in the middle of a room, in the order of `Prop` in `core/tower/src/art.rs`.

use super::brush::blank;
use super::{Frames, frames};
use crate::image::Image;
use crate::noise::grain;
use crate::palette::*;

fn valve() -> Image {
    blank()
        .plate([18, 56, 28, 8], (STEEL, 0.4))
        .limb(&[[32, 56], [32, 26]], [6.0; 2], (STEEL, 0.55))
        .limb(&[[32, 46], [50, 46], [50, 58]], [3.5; 2], (CLAY, 0.5))
        .each(0..12, |image, arc| {
            let at = |step: i32| {
                let (sin, cos) = libm::sincosf(step as f32 * std::f32::consts::TAU / 12.0);
                [32 + (cos * 17.5) as i32, 22 + (sin * 17.5) as i32]
            };
            image
                .limb(&[at(arc), at(arc + 1)], [2.4; 2], (RED, 0.8))
                .each((arc % 3 == 0).then_some(()), |it, ()| {
                    it.limb(&[[32, 22], at(arc)], [1.5; 2], (RED, 0.7))
                })
        })
        .blob([32, 22, 4, 4], (AMBER, 0.85))
}

fn desk() -> Image {
    blank()
        .each([9, 41], |image, x| {
            image.plate([x, 38, 14, 26], (SHIRT, 0.5)).patch([x + 5, 45, 4, 2], (AMBER, 0.85))
        })
        .plate([5, 33, 54, 6], (SHIRT, 0.72))
}

fn console() -> Image {
    desk()
        .plate([14, 5, 36, 29], (SAND, 0.7))
        .patch([18, 9, 28, 18], (GREY, 0.06))
        .each([(12, 20), (16, 12), (20, 23), (24, 4)], |image, (y, len)| {
            image.patch([20, y, len, 1], (GREEN_GLOW, 0.8))
        })
        .patch([42, 29, 3, 2], (RED_GLOW, 0.8))
}

fn papers() -> Image {
    desk()
        .each(0..6, |image, sheet| {
            image.plate([9 + sheet % 3, 29 - 3 * sheet, 18, 4], (SAND, 0.95))
        })
        .plate([30, 28, 14, 5], (RED, 0.5))
        .limb(&[[52, 33], [54, 18], [45, 10]], [1.2; 2], (AMBER, 0.7))
        .blob([43, 11, 7, 4], (MOSS, 0.6))
        .blob([43, 15, 4, 2], (WHITE_GLOW, 0.6))
}

/// Sky, a cloud, the sun and a field, all of which shine.
fn window() -> Image {
    blank()
        .plate([8, 0, 48, 64], (ROSE, 0.4))
        .plate([11, 4, 42, 46], (GREY, 0.92))
        .each(0..4, |image, band| {
            image.patch(
                [14, 7 + 9 * band, 36, 9],
                (CYAN_GLOW, [0.4, 0.66, 0.66, 1.0][band as usize]),
            )
        })
        .blob([42, 14, 5, 5], (FLAME, 1.1))
        .each([[21, 18, 6, 3], [26, 16, 4, 3]], |image, cloud| image.blob(cloud, (WHITE_GLOW, 1.1)))
        .patch([14, 41, 36, 6], (GREEN_GLOW, 0.6))
        .blob([24, 42, 10, 4], (GREEN_GLOW, 0.5))
        .patch([31, 7, 2, 40], (GREY, 0.9))
        .patch([14, 26, 36, 2], (GREY, 0.9))
        .plate([7, 49, 50, 4], (GREY, 0.95))
}

/// On an easel, a window that looks out on a corridor with a very high ceiling.
fn painting() -> Image {
    blank()
        .each([[[28, 4], [14, 63]], [[36, 4], [50, 63]]], |image, leg| {
            image.limb(&leg, [1.6; 2], (SHIRT, 0.55))
        })
        .plate([13, 4, 38, 42], (SAND, 0.9))
        .patch([16, 7, 32, 36], (SLATE, 0.8))
        .each(0..10, |image, step| {
            let [top, height] = [24 + step, 19 - 3 * step / 2];
            image
                .patch([16 + step, top, 1, height], (TEAL, 0.5))
                .patch([47 - step, top, 1, height], (TEAL, 0.5))
        })
        .blob([32, 41, 11, 3], (CLAY, 0.45))
        .patch([39, 7, 1, 6], (GREY, 0.1))
        .blob([39, 15, 3, 3], (YELLOW, 0.95))
        .patch([31, 7, 2, 36], (SAND, 0.95))
        .patch([16, 21, 32, 2], (SAND, 0.95))
}

fn bell() -> Image {
    blank()
        .limb(&[[8, 63], [10, 6], [54, 6], [56, 63]], [3.0; 2], (SHIRT, 0.55))
        .limb(&[[32, 16], [32, 30]], [8.0, 13.0], (AMBER, 0.72))
        .blob([32, 39, 17, 4], (AMBER, 0.62))
        .blob([32, 44, 3, 3], (STEEL, 0.5))
        .limb(&[[32, 46], [34, 60]], [0.9; 2], (SAND, 0.8))
}

fn tree() -> Image {
    let trunk = blank().limb(&[[30, 56], [32, 38], [37, 22]], [3.6, 1.6], (SHIRT, 0.55)).limb(
        &[[31, 40], [22, 26]],
        [2.0, 1.0],
        (SHIRT, 0.5),
    );
    trunk.plate([22, 53, 18, 11], (CLAY, 0.55)).each(0..46, |image, leaf| {
        let [x, y] = [0, 1].map(|axis| grain(leaf, axis, 96));
        let at = [35 + (x * 42.0 * (1.0 - y.abs())) as i32, 19 + (y * 30.0) as i32];
        if leaf % 12 == 11 {
            image.blob([at[0], at[1], 2, 2], (RED, 0.9))
        } else {
            image.blob([at[0], at[1], 5, 4], (MOSS, 0.72 - y * 0.5))
        }
    })
}

fn statue() -> Image {
    let bronze = (TEAL, 0.62);
    blank()
        .limb(&[[32, 18], [32, 43]], [5.0, 8.0], bronze)
        .plate([18, 48, 28, 16], (SLATE, 0.75))
        .patch([25, 54, 14, 4], (AMBER, 0.7))
        .limb(&[[27, 16], [22, 32]], [2.2; 2], bronze)
        .plate([14, 33, 12, 10], (TEAL, 0.5))
        .limb(&[[37, 16], [44, 17], [46, 9]], [2.2; 2], bronze)
        .limb(&[[46, 8], [46, 2], [49, 2]], [1.0; 2], (AMBER, 0.95))
        .blob([32, 8, 4, 5], bronze)
}

fn clock() -> Image {
    blank()
        .plate([23, 26, 18, 38], (SHIRT, 0.5))
        .patch([27, 34, 10, 24], (GREY, 0.1))
        .limb(&[[32, 34], [34, 51]], [0.8; 2], (AMBER, 0.8))
        .blob([34, 53, 3, 3], (AMBER, 0.9))
        .blob([32, 16, 16, 16], (SHIRT, 0.6))
        .blob([32, 16, 13, 13], (WHITE_GLOW, 0.1))
        .each(0..13, |image, hour| {
            let (sin, cos) = libm::sincosf(hour as f32 * std::f32::consts::TAU / 13.0);
            image.patch([32 + (sin * 11.0) as i32, 16 - (cos * 11.0) as i32, 1, 1], (GREY, 0.05))
        })
        .limb(&[[26, 12], [32, 16], [35, 7]], [0.9; 2], (GREY, 0.08))
}

pub(super) fn glass() -> Image {
    blank().blob([32, 60, 24, 6], (VIOLET, 0.4)).each(
        [[12, 32, 6], [52, 26, 6], [22, 14, 8], [40, 4, 9]],
        |image, [x, y, radius]| {
            image.limb(
                &[[32 + (x - 32) / 3, 56], [x, y]],
                [radius as f32, 1.0],
                (GREEN_GLOW, 0.3 + radius as f32 * 0.06),
            )
        },
    )
}

fn cat() -> Image {
    let fur = (AMBER, 0.62);
    blank()
        .limb(&[[42, 60], [56, 56], [56, 40]], [3.5, 2.5], fur)
        .blob([32, 46, 15, 18], fur)
        .blob([30, 48, 6, 11], (SAND, 0.95))
        .each([-1, 1], |image, side| {
            image.limb(&[[30 + 7 * side, 16], [30 + 10 * side, 5]], [4.5, 1.0], fur)
        })
        .blob([30, 21, 12, 10], fur)
        .each([23, 33], |image, x| image.patch([x, 18, 4, 3], (GREEN_GLOW, 0.9)))
        .patch([29, 23, 2, 2], (ROSE, 0.7))
}

fn sheet() -> Image {
    blank()
        .each(0..11, |image, fold| {
            image.patch(
                [10 + 4 * fold, 4, 4, 50 + fold * 7 % 9],
                (GREY, 0.8 + 0.07 * (fold % 3) as f32),
            )
        })
        .patch([10, 44, 44, 2], (SKY, 0.6))
        .each([13, 49], |image, x| image.patch([x, 0, 2, 8], (SHIRT, 0.7)))
}

fn stall() -> Image {
    blank()
        .each([9, 53], |image, x| image.patch([x, 10, 2, 36], (SHIRT, 0.6)))
        .each(0..7, |image, stripe| {
            image.plate(
                [4 + 8 * stripe, 2, 8, 11],
                if stripe % 2 == 0 { (MOSS, 0.7) } else { (SAND, 0.95) },
            )
        })
        .each(0..7, |image, it| {
            image.blob(
                [15 + 6 * it, 37 - it % 2 * 2, 4, 4],
                ([AMBER, RED, SAND][it as usize % 3], 0.75),
            )
        })
        .plate([6, 40, 52, 14], (SHIRT, 0.55))
        .each([17, 47], |image, x| {
            image.blob([x, 56, 7, 7], (GREY, 0.25)).blob([x, 56, 2, 2], (STEEL, 0.8))
        })
        .blob([32, 17, 3, 3], (WHITE_GLOW, 0.4))
}

pub(super) fn brick() -> Image {
    blank()
        .plate([6, 20, 52, 26], (CLAY, 0.5))
        .each([16, 29, 42], |image, x| image.blob([x + 3, 33, 4, 4], (CLAY, 0.2)))
}

pub(super) fn bottle() -> Image {
    blank()
        .limb(&[[32, 36], [32, 51]], [11.0; 2], (MOSS, 0.6))
        .limb(&[[32, 28], [32, 16]], [4.5; 2], (MOSS, 0.66))
        .patch([23, 38, 18, 10], (SAND, 0.9))
        .limb(&[[32, 12], [38, 3]], [5.0, 1.5], (FLAME, 0.85))
}

pub(super) fn all() -> Vec<Frames> {
    let props = [
        valve, console, papers, window, bell, tree, statue, clock, glass, cat, sheet, stall, brick,
        bottle, painting,
    ];
    vec![frames("prop", props.len() as i32, |frame| props[frame as usize]().outlined())]
}
