//! The HUD's pictures. Most are white, for the HUD to tint.

use super::guns::{GUNS, Gun, Shape};
use crate::image::{Image, distance};
use crate::palette::{CLEAR, GREY, MOSS, STEEL};
use crate::{File, write};

/// Each figure's strokes, on a grid that is 0 to 2 across and 0 to 4 down. A space lifts the pen.
const FIGURES: [&str; 12] = [
    "0020240400",
    "011014 0424",
    "002022020424",
    "00202404 1222",
    "000222 2024",
    "200002222404",
    "200004242202",
    "002014",
    "0020240400 0222",
    "220200202404",
    "1111 1313",
    "200002222404 1014",
];

/// How far a point is from a figure's strokes, in a cell of 16 pixels.
fn from_strokes(figure: &str, x: f32, y: f32) -> f32 {
    let corner = |digits: &[u8]| {
        [2.5 + f32::from(digits[0] - b'0') * 3.0, 2.5 + f32::from(digits[1] - b'0') * 2.5]
    };
    let strokes = figure.split(' ').flat_map(|line| line.as_bytes().windows(4).step_by(2));
    let gaps = strokes.map(|ends| {
        let ([ax, ay], [bx, by]) = (corner(ends), corner(&ends[2..]));
        let (dx, dy) = (bx - ax, by - ay);
        let part =
            (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(0.01)).clamp(0.0, 1.0);
        libm::hypotf(x - ax - dx * part, y - ay - dy * part)
    });
    gaps.fold(f32::MAX, f32::min)
}

/// Whether a sign covers a pixel of its cell: ten digits, a colon, money, health, a vest, the bomb, a head.
fn is_inked(cell: i32, x: i32, y: i32) -> bool {
    let (side, level) = ((2 * x - 15).abs() / 2, (2 * y - 15).abs() / 2);
    match cell {
        ..=11 => {
            from_strokes(FIGURES[cell as usize], x as f32, y as f32)
                < if cell == 11 { 0.75 } else { 1.1 }
        }
        12 => side.min(level) < 2 && side.max(level) < 6,
        13 => (2..14).contains(&y) && side < 6 - (y - 8).max(0) * (y - 8) / 6,
        14 => {
            side < 7
                && (4..13).contains(&y)
                && !(side < 4 && (6..8).contains(&y))
                && !(y == 10 && x % 3 == 0)
        }
        _ => {
            (distance(x, y, 8, 7) < 5.2 || (side < 3 && (10..14).contains(&y)))
                && !((1..3).contains(&side) && (6..9).contains(&y))
        }
    }
}

/// A shape in white, with a shadow.
fn stencil(width: i32, height: i32, covers: impl Fn(i32, i32) -> bool) -> Image {
    let shape =
        Image::from_fn(width, height, |x, y| if covers(x, y) { GREY.shade(1.0) } else { CLEAR });
    Image::from_fn(width, height, |x, y| match (shape.get(x, y), shape.get(x - 1, y - 1)) {
        (CLEAR, CLEAR) => CLEAR,
        (CLEAR, _) => STEEL.shade(0.0),
        (ink, _) => ink,
    })
}

fn icon(gun: &Gun) -> Image {
    let [[left, right], [low, high]] = gun.extent();
    let scale = (45.0 / (right - left)).min(13.0 / (high - low));
    stencil(48, 16, |x, y| {
        let point = [
            (left + right) / 2.0 + (x as f32 - 23.0) / scale,
            (low + high) / 2.0 - (y as f32 - 7.0) / scale,
        ];
        gun.parts
            .iter()
            .any(|part| !matches!(part.0, Shape::Marks(..)) && part.depth(point) > -0.3 / scale)
    })
}

fn radar(x: i32, y: i32) -> u8 {
    let away = distance(x, y, 36, 36);
    let is_ahead = (2 * x - 71).abs() < 71 - 2 * y;
    match away {
        36.0.. => CLEAR,
        34.6.. => GREY.shade(0.7),
        17.0..18.0 => MOSS.shade(0.45),
        _ => MOSS.shade(if is_ahead { 0.3 } else { 0.1 }),
    }
}

/// A disc with a star on it, under its ribbon.
fn medal(x: i32, y: i32) -> u8 {
    let (away, side) = (distance(x, y, 16, 20), (2 * x - 31).abs() / 2);
    let turn = libm::atan2f(x as f32 - 15.5, 19.5 - y as f32);
    match away {
        ..11.0 if away < 5.6 + 2.6 * libm::cosf(turn * 5.0) => GREY.shade(1.0),
        ..9.2 => GREY.shade(0.62),
        ..11.0 => GREY.shade(0.9),
        _ if y < 12 && (side - (9 - y / 2)).abs() < 4 => GREY.shade(0.5),
        _ => CLEAR,
    }
}

pub(super) fn files() -> impl Iterator<Item = File> {
    let pictures = [
        ("hud/signs", stencil(256, 16, |x, y| is_inked(x / 16, x % 16, y))),
        ("hud/radar", Image::from_fn(72, 72, radar)),
        (
            "hud/scope",
            Image::from_fn(128, 128, |x, y| if distance(x, y, 64, 64) < 62.5 { CLEAR } else { 0 }),
        ),
        ("hud/medal", Image::from_fn(32, 32, medal)),
        (
            "wares/kit",
            stencil(48, 16, |x, y| {
                let (side, y) = ((2 * x - 47).abs() / 2, y - 5);
                (-4..9).contains(&y) && (side - y.abs() / 2).abs() <= i32::from(y < 0)
            }),
        ),
        (
            "hud/hit",
            stencil(16, 16, |x, y| {
                (x - 7).abs() == (y - 7).abs() && (3..7).contains(&(x - 7).abs())
            }),
        ),
        ("wares/vest", stencil(48, 16, |x, y| (16..32).contains(&x) && is_inked(13, x - 16, y))),
    ];
    let pictures = pictures.into_iter().map(|(name, image)| (name.to_owned(), image));
    let icons = GUNS.iter().map(|gun| (format!("wares/{}", gun.stem), icon(gun)));
    pictures.chain(icons).map(|(name, image)| (format!("gfx/{name}.lmp"), write::lmp(&image)))
}
