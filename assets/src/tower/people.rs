//! A man, a woman and a guard of each faction, each standing, walking, walking away, striking, sitting
//! and lying dead.

use super::brush::{Paint, blank};
use super::{Frames, frames};
use crate::image::Image;
use crate::palette::*;

/// What the Tenants, the Wardens, the Fitters, the Choir and the Strays wear.
pub(super) const COATS: [Ramp; 5] = [SAND, SKY, AMBER, VIOLET, RED];
const CHOIR: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Stand,
    Walk,
    Back,
    Strike,
    Sit,
}

#[derive(Clone, Copy)]
struct Person {
    faction: usize,
    is_woman: bool,
    is_guard: bool,
}

pub(super) fn all() -> Vec<Frames> {
    vec![
        figures("standing", |person| person.draw(Pose::Stand)),
        figures("walking", |person| person.draw(Pose::Walk)),
        figures("leaving", |person| person.draw(Pose::Back)),
        figures("striking", |person| person.draw(Pose::Strike)),
        figures("sitting", |person| person.draw(Pose::Sit)),
        frames("fallen", COATS.len() as i32, |faction| {
            Person { faction: faction as usize, is_woman: false, is_guard: false }
                .draw(Pose::Stand)
                .fallen()
                .outlined()
        }),
        frames("worn", 5, worn),
    ]
}

/// What is laid over someone who stands or walks: a hat, a muffler and spectacles, a bundle, a bucket, an apron.
fn worn(frame: i32) -> Image {
    match frame {
        0 => blank()
            .blob([32, 4, 5, 4], (GREY, 0.34))
            .patch([27, 4, 10, 1], (RED, 0.5))
            .blob([32, 6, 8, 2], (GREY, 0.28)),
        1 => blank()
            .limb(&[[27, 16], [37, 16]], [2.4; 2], (TEAL, 0.66))
            .limb(&[[35, 17], [36, 29]], [1.8; 2], (TEAL, 0.6))
            .each([29, 33], |image, x| image.patch([x, 8, 2, 2], (SKY, 0.95))),
        2 => blank()
            .limb(&[[26, 18], [41, 33]], [0.9; 2], (SHIRT, 0.25))
            .blob([43, 37, 6, 6], (SAND, 0.72))
            .patch([42, 30, 3, 3], (SHIRT, 0.4)),
        3 => blank()
            .limb(&[[18, 42], [22, 37], [26, 42]], [0.7; 2], (STEEL, 0.8))
            .plate([17, 42, 10, 10], (STEEL, 0.66)),
        _ => blank()
            .patch([29, 21, 7, 9], (SAND, 0.95))
            .patch([27, 30, 11, 15], (SAND, 0.92))
            .patch([30, 34, 5, 4], (SAND, 0.7)),
    }
}

/// A man, a woman and a guard of each faction in turn.
fn figures(name: &'static str, draw: fn(Person) -> Image) -> Frames {
    frames(name, 3 * COATS.len() as i32, |frame| {
        let [is_woman, is_guard] = [1, 2].map(|figure| frame % 3 == figure);
        draw(Person { faction: frame as usize / 3, is_woman, is_guard }).outlined()
    })
}

impl Person {
    fn coat(self) -> Paint {
        match (self.faction, self.is_woman) {
            (0, true) => (MOSS, 0.55),
            (1, _) => (SKY, 0.36),
            (faction, _) => (COATS[faction], if self.is_guard { 0.4 } else { 0.5 }),
        }
    }

    fn skin(self) -> Paint {
        (CLAY, [0.84, 0.78, 0.62, 0.92, 0.7][(self.faction + usize::from(self.is_woman) * 2) % 5])
    }

    fn draw(self, pose: Pose) -> Image {
        let (coat, skin, trousers, boots) = (self.coat(), self.skin(), (STEEL, 0.3), (SHIRT, 0.2));
        let (sunk, swing) = (
            if pose == Pose::Sit { 22 } else { 0 },
            if matches!(pose, Pose::Walk | Pose::Back) { 3 } else { 0 },
        );
        let (shoulder, hip, half) = (17 + sunk, 35 + sunk, if self.is_woman { 6 } else { 7 });
        let leg = |image: Image, side: i32| {
            let foot = [32 + 4 * side, 60 - swing * i32::from(side > 0)];
            let knee = if pose == Pose::Sit {
                [32 + 7 * side, 48]
            } else {
                [32 + 4 * side, 47 - swing * i32::from(side > 0)]
            };
            image
                .limb(&[[32 + 3 * side, hip], knee, foot], [3.6, 2.4], trousers)
                .blob([foot[0], foot[1] + 1, 3, 3], boots)
        };
        let arm = |image: Image, side: i32| {
            let [elbow, hand] = match pose {
                Pose::Strike if side < 0 => [[19, 16], [25, 8]],
                Pose::Strike => [[42, 26], [35, 22]],
                Pose::Sit => [[32 + 11 * side, 48], [32 + 4 * side, 51]],
                _ => [[32 + (half + 3) * side, 27], [32 + (half + 2) * side, 36 + swing * side]],
            };
            let is_armed = self.is_guard && side < 0;
            let tip = if pose == Pose::Strike {
                [hand[0] + 16, hand[1] - 6]
            } else {
                [hand[0] - 2, hand[1] + 15]
            };
            image
                .limb(
                    &[[32 + half * side, shoulder + 1], elbow, hand],
                    [2.9, 2.1],
                    (coat.0, coat.1 - 0.04),
                )
                .each(is_armed.then_some(tip), |image, tip| {
                    image.limb(&[hand, tip], [1.3; 2], (STEEL, 0.7))
                })
                .blob([hand[0], hand[1] + 1, 2, 2], skin)
        };
        let hem = match () {
            () if pose == Pose::Sit => hip,
            () if self.faction == CHOIR => 51,
            () => hip + if self.is_woman { 7 } else { 0 },
        };
        let body = blank()
            .each([-1, 1], leg)
            .limb(
                &[[32, shoulder + 5], [32, hem]],
                [half as f32 + 0.4, if hem > hip { 8.0 } else { 6.4 }],
                coat,
            )
            .limb(&[[33 - half, shoulder + 1], [31 + half, shoulder + 1]], [3.0; 2], coat)
            .patch([32 - half + 1, hip - 3, 2 * half - 2, 2], boots)
            .each((pose != Pose::Back).then_some(()), |image, ()| {
                let image = image.patch([32, shoulder + 1, 1, 14], (coat.0, coat.1 - 0.22));
                if self.is_guard {
                    image
                        .plate([26, shoulder + 2, 12, 12], (STEEL, 0.4))
                        .patch([28, shoulder + 4, 3, 2], (COATS[self.faction], 0.9))
                } else {
                    image
                }
            })
            .each([-1, 1].into_iter().filter(|_| pose == Pose::Sit), leg)
            .each([-1, 1], arm);
        self.head(body, shoulder - 8, pose == Pose::Back)
    }

    fn head(self, body: Image, y: i32, is_turned: bool) -> Image {
        let (skin, dark) = (self.skin(), (GREY, 0.08));
        let cover = match (self.faction, self.is_woman, self.is_guard) {
            (CHOIR, ..) => self.coat(),
            (_, _, true) => (STEEL, 0.42),
            (0, true, _) => (RED, 0.6),
            (2, ..) => (YELLOW, 0.7),
            (1, false, _) => (SKY, 0.25),
            (4, true, _) => (GREY, 0.2),
            _ => (SHIRT, 0.3),
        };
        let is_wrapped = self.is_woman || self.faction == CHOIR;
        let body = body.patch([30, y + 4, 4, 3], (skin.0, skin.1 - 0.2)).blob(
            [
                32,
                y - i32::from(!is_wrapped),
                5 + i32::from(is_wrapped),
                if is_wrapped { 7 } else { 6 },
            ],
            cover,
        );
        if is_turned {
            return body;
        }
        let face = body.blob([32, y + 1, 4, 5], skin).patch([28, y - 4, 8, 2], cover);
        match (self.is_guard, self.faction) {
            (_, CHOIR) => face
                .each([29, 33], |image, x| image.patch([x, y, 2, 1], dark))
                .patch([31, y + 2, 2, 3], dark),
            (true, 4) => face
                .each([29, 33], |image, x| image.patch([x, y, 2, 1], dark))
                .patch([28, y + 2, 8, 4], (RED, 0.6)),
            (true, _) => face
                .blob([32, y + 1, 4, 5], (MOSS, 0.36))
                .each([29, 33], |image, x| image.patch([x, y - 1, 2, 2], (STEEL, 0.95)))
                .blob([32, y + 5, 2, 2], (STEEL, 0.5)),
            _ => face
                .each([30, 33], |image, x| {
                    image.patch([x, y, 1, 1], dark).patch([x, y - 1, 1, 1], (skin.0, 0.45))
                })
                .patch([31, y + 3, 2, 1], (RED, 0.45)),
        }
    }
}
