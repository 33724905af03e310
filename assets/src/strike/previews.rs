//! The pictures beside the list of maps, the career's matches and the launcher's games.

use temblor_base::Vec3;

use super::maps::{THEMES, Theme};
use super::surfaces::rgb;
use crate::noise::grain;
use crate::palette::{FIRST_FULLBRIGHT, Palette};
use crate::{File, Image, write};

const SIZE: [i32; 2] = [160, 88];

/// The nearest of the palette's colours to each pixel, with a little noise to hide its steps.
fn in_palette(colour_at: impl Fn(i32, i32) -> Vec3) -> Image {
    let palette = Palette::new().bytes();
    Image::from_fn(SIZE[0], SIZE[1], |x, y| {
        let wanted = colour_at(x, y) + Vec3::splat(grain(x, y, 140) * 6.0);
        let miss = |&index: &u8| {
            let known = [0, 1, 2].map(|part| f32::from(palette[usize::from(index) * 3 + part]));
            let off = Vec3::from(known) - wanted;
            off.dot(off) as i32
        };
        (0..FIRST_FULLBRIGHT).min_by_key(miss).unwrap_or(0)
    })
}

/// A map from high over its south, under its own sky.
fn aerial(theme: &Theme) -> Image {
    let relief = theme.relief();
    in_palette(|x, y| {
        // A ray comes down towards the north, and stops at the first thing that is as high as it is.
        let place = |height: f32| {
            let row = (y as f32 - 7.0 + height / 26.0) / 2.85;
            [16.0 + (x as f32 - 80.0) / (3.9 + row * 0.035), row]
        };
        let hit = (0..=60).rev().map(|step| step as f32 * 4.0).find_map(|height| {
            let (top, colour) = relief(place(height)).filter(|&(top, _)| top >= height)?;
            let [column, row] = place(height);
            let is_shaded = relief([column - 0.5, row + 0.2]).is_some_and(|it| it.0 > top + 24.0);
            Some(
                colour
                    * if top > height + 6.0 {
                        0.5
                    } else if is_shaded {
                        0.72
                    } else {
                        1.0
                    },
            )
        });
        hit.unwrap_or(rgb(theme.sky.colours[1]).lerp(rgb(theme.sky.colours[0]), y as f32 / 88.0))
    })
}

/// Tower's block at night, with a few lights on.
fn tower(x: i32, y: i32) -> Vec3 {
    let across = (x as f32 - 80.0) / (0.55 + y as f32 * 0.008);
    let storey = libm::powf(y as f32 + 14.0, 0.6) * 1.6;
    let is_window = across.rem_euclid(10.0) > 4.0 && storey.fract() > 0.45 && across.abs() < 46.0;
    let haze = rgb(0x202838).lerp(rgb(0x080a10), y as f32 / 88.0);
    let block = match grain((across + 100.0) as i32 / 10, storey as i32, 141) {
        _ if across.abs() > 50.0 => return haze,
        _ if !is_window => rgb(0x686860) * if across > 20.0 { 0.6 } else { 1.0 },
        0.3.. => return rgb(0xf0c040),
        _ => rgb(0x14181c),
    };
    haze.lerp(block, 0.3 + y as f32 / 126.0)
}

pub(super) fn files() -> impl Iterator<Item = File> {
    let maps = THEMES.iter().map(|theme| (format!("maps/{}", theme.name), aerial(theme)));
    let games = [("strike", aerial(&THEMES[0])), ("tower", in_palette(tower))];
    let all = maps.chain(games.map(|(name, image)| (format!("games/{name}"), image)));
    all.map(|(name, image)| (format!("gfx/{name}.lmp"), write::lmp(&image)))
}
