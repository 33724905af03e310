//! The sheet that panels draw from: four rows of eight items, in the order of their table, and two rows of faces.

use super::brush::{Paint, SIDE, blank};
use super::{neighbours, props};
use crate::image::Image;
use crate::palette::*;

const WOOD: Paint = (SHIRT, 0.62);
const IRON: Paint = (STEEL, 0.7);
const BRASS: Paint = (AMBER, 0.78);
const PAPER: Paint = (SAND, 0.95);

fn gun(length: i32, bore: f32, body: Paint) -> Image {
    blank()
        .limb(&[[44, 30], [52, 50]], [6.0; 2], WOOD)
        .limb(&[[50 - length, 25], [50, 25]], [bore; 2], body)
        .limb(&[[36, 30], [38, 38]], [1.5; 2], IRON)
}

fn three(top: i32, radius: f32, [case, tip]: [Paint; 2]) -> Image {
    blank().each([16, 32, 48], |image, x| {
        image.limb(&[[x, top], [x, top + 8]], [radius.max(3.0); 2], tip).limb(
            &[[x, top + 10], [x, 52]],
            [radius; 2],
            case,
        )
    })
}

fn flask(glass: Paint, radius: f32) -> Image {
    blank()
        .limb(&[[32, 34], [32, 46]], [radius; 2], glass)
        .plate([26, 10, 12, 12], glass)
        .plate([25, 4, 14, 7], WOOD)
}

fn jerkin(cloth: Paint) -> Image {
    blank()
        .plate([12, 18, 40, 40], cloth)
        .each([14, 38], |image, x| image.plate([x, 6, 12, 14], cloth))
}

fn items() -> [Image; 32] {
    let skin = (CLAY, 0.8);
    [
        blank().blob([32, 40, 18, 17], skin).each(0..4, |image, finger| {
            image.limb(&[[19 + 9 * finger, 18], [19 + 9 * finger, 30]], [4.6; 2], skin)
        }),
        blank().limb(&[[12, 56], [46, 12]], [4.0; 2], IRON).limb(
            &[[46, 12], [54, 18]],
            [6.0; 2],
            (CLAY, 0.5),
        ),
        blank()
            .limb(&[[40, 22], [59, 22]], [4.0; 2], WOOD)
            .plate([4, 16, 38, 28], (STEEL, 0.9))
            .blob([11, 22, 3, 3], (GREY, 0.1)),
        gun(36, 5.0, IRON),
        gun(46, 4.0, IRON)
            .limb(&[[4, 33], [40, 33]], [4.0; 2], (STEEL, 0.55))
            .patch([20, 20, 6, 18], PAPER),
        gun(34, 9.0, (YELLOW, 0.75)).limb(&[[4, 25], [12, 25]], [3.0; 2], IRON).limb(
            &[[20, 34], [16, 54]],
            [3.0; 2],
            IRON,
        ),
        three(22, 5.0, [BRASS, IRON]),
        three(14, 6.5, [(RED, 0.8), BRASS]),
        three(8, 1.8, [IRON, IRON]),
        blank().blob([32, 36, 27, 16], (SAND, 0.62)).each([20, 32, 44], |image, x| {
            image.limb(&[[x + 3, 25], [x - 3, 34]], [1.6; 2], PAPER)
        }),
        blank()
            .plate([14, 14, 36, 42], IRON)
            .patch([14, 24, 36, 22], (RED, 0.7))
            .blob([32, 35, 9, 7], PAPER)
            .blob([32, 14, 18, 5], (STEEL, 0.9)),
        blank()
            .limb(&[[32, 58], [32, 28]], [6.0, 4.0], (TEAL, 0.85))
            .blob([32, 24, 25, 13], (CYAN_GLOW, 0.6)),
        flask((SKY, 0.7), 15.0),
        blank()
            .blob([48, 38, 11, 11], PAPER)
            .blob([48, 38, 5, 5], (GREY, 0.2))
            .plate([10, 22, 34, 34], PAPER)
            .blob([27, 24, 15, 4], (CLAY, 0.3))
            .limb(&[[24, 16], [29, 10], [25, 4]], [1.5; 2], (GREY, 0.7)),
        blank()
            .patch([26, 42, 34, 10], PAPER)
            .blob([26, 32, 20, 20], PAPER)
            .blob([26, 32, 7, 7], (SAND, 0.5)),
        blank()
            .plate([6, 14, 52, 38], (GREY, 0.9))
            .patch([28, 20, 8, 26], (MOSS, 0.7))
            .patch([19, 29, 26, 8], (MOSS, 0.7)),
        blank().each(0..5, |image, turn| {
            image.limb(
                &[[14 + 8 * turn, 16], [10 + 8 * turn, 48], [22 + 8 * turn, 16]],
                [2.2; 2],
                (CLAY, 0.7),
            )
        }),
        blank()
            .limb(&[[8, 44], [56, 44]], [8.0; 2], BRASS)
            .limb(&[[32, 40], [32, 16]], [4.0; 2], BRASS)
            .blob([32, 14, 18, 5], (RED, 0.8)),
        blank()
            .plate([16, 10, 38, 48], PAPER)
            .plate([10, 6, 40, 48], (MOSS, 0.5))
            .patch([20, 16, 22, 9], PAPER),
        blank()
            .blob([30, 38, 21, 18], (ROSE, 0.7))
            .limb(&[[38, 26], [46, 12], [54, 10]], [6.0, 2.0], (ROSE, 0.55))
            .limb(&[[18, 32], [28, 40], [26, 50]], [1.4; 2], (RED, 0.6)),
        blank()
            .limb(&[[14, 60], [42, 8]], [3.0; 2], WOOD)
            .limb(&[[34, 12], [50, 22]], [5.0, 10.0], (RED, 0.85))
            .limb(&[[58, 16], [52, 32]], [2.0; 2], (STEEL, 0.95)),
        gun(48, 2.5, BRASS)
            .limb(&[[36, 30], [58, 36]], [4.0, 7.0], WOOD)
            .limb(&[[26, 17], [42, 17]], [3.0; 2], IRON)
            .blob([4, 25, 4, 4], BRASS),
        props::brick(),
        props::bottle(),
        jerkin((SAND, 0.66))
            .each([26, 35, 44], |image, y| image.patch([13, y, 38, 2], (SAND, 0.4))),
        jerkin((MOSS, 0.55)).plate([18, 24, 28, 26], IRON).patch([22, 28, 8, 4], (YELLOW, 0.9)),
        blank()
            .limb(&[[22, 16], [32, 4], [42, 16]], [1.6; 2], IRON)
            .plate([18, 14, 28, 44], (RED, 0.6))
            .blob([32, 35, 11, 14], (WHITE_GLOW, 0.4)),
        blank().each([18, 40], |image, x| {
            image.plate([x - 8, 6, 16, 44], (MOSS, 0.55)).limb(
                &[[x - 2, 52], [x + 10, 54]],
                [6.0; 2],
                (MOSS, 0.4),
            )
        }),
        blank()
            .blob([32, 30, 21, 24], (MOSS, 0.5))
            .each([22, 42], |image, x| image.blob([x, 24, 7, 7], (SKY, 0.9)))
            .blob([32, 48, 10, 10], IRON),
        flask((VIOLET, 0.7), 11.0).patch([24, 34, 16, 12], PAPER),
        props::glass(),
        blank()
            .plate([6, 10, 52, 44], PAPER)
            .patch([11, 15, 42, 30], (SHIRT, 0.75))
            .each([23, 40], |image, x| {
                image.blob([x, 26, 4, 5], (SHIRT, 0.3)).blob([x, 39, 7, 7], (SHIRT, 0.3))
            }),
    ]
}

pub(super) fn sheet() -> Image {
    const ICON: i32 = SIDE / 2;
    let halved = |item: &Image| {
        let small = blank()
            .with(&Image::from_fn(ICON, ICON, |x, y| item.get(2 * x, 2 * y + 1)), 0, 0)
            .outlined();
        Image::from_fn(ICON, ICON, |x, y| small.get(x, y))
    };
    Image::filled(4 * SIDE, 4 * SIDE, CLEAR)
        .each((0..).zip(&items()), |sheet, (index, item)| {
            sheet.with(&halved(item), index % 8 * ICON, index / 8 * ICON)
        })
        .each(0..6, |sheet, who| {
            sheet.with(&neighbours::portrait(who as usize), who % 4 * SIDE, (2 + who / 4) * SIDE)
        })
}
