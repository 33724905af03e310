//! The textures of the match maps, painted in full colour and then each given its own palette.

mod fittings;
mod masonry;

use color_quant::NeuQuant;
use temblor_base::Vec3;

use crate::Image;
use crate::noise::{clouds, grain};
use crate::palette::CLEAR;
use crate::write::{Lump, wad3};

pub(super) fn rgb(hex: u32) -> Vec3 {
    [16, 8, 0].map(|shift| f32::from((hex >> shift) as u8)).into()
}

/// A texel's colour, and its height, from which it is lit. A hole has neither.
type Texel = Option<(Vec3, f32)>;
type Painter = fn(i32, i32) -> Texel;

/// A name, the width and height, and how to paint it.
type Surface = (&'static str, [i32; 2], Painter);

/// Blotches and specks, as a factor near 1. They repeat every 128 texels.
fn mottle(x: i32, y: i32, seed: u32, [blotches, specks]: [f32; 2]) -> f32 {
    1.0 + clouds(x, y, 128, seed) * blotches + grain(x, y, seed) * specks
}

/// Streaks that run down, as a factor near 1.
fn streaks(x: i32, y: i32, seed: u32, strength: f32) -> f32 {
    1.0 + (clouds(x * 4 % 128, 0, 128, seed) + grain(x, 0, seed) * 0.4)
        * (0.6 + clouds(x, y, 128, seed + 1))
        * strength
}

pub(super) fn size_of(name: &str) -> [i32; 2] {
    let mut all = masonry::SURFACES.iter().chain(&fittings::SURFACES);
    all.find(|surface| surface.0 == name).unwrap_or_else(|| panic!("there is no texture {name}")).1
}

fn lump(&(name, [width, height], painter): &Surface) -> Lump {
    let texels: Vec<Texel> =
        (0..width * height).map(|at| painter(at % width, at / width)).collect();
    let texel =
        |x: i32, y: i32| texels[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize];
    let lit = |x: i32, y: i32| {
        let (colour, level) = texel(x, y)?;
        let slope = |dx, dy| texel(x + dx, y + dy).map_or(0.0, |(_, other)| level - other);
        Some(
            colour
                * (1.0 + (slope(0, -1) + 0.5 * slope(-1, 0) - 0.4 * slope(0, 1)).clamp(-0.5, 0.4)),
        )
    };
    let bytes = |colour: Vec3| [colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX];
    let drawn = (0..width * height).filter_map(|at| lit(at % width, at / width)).flat_map(bytes);
    let colours = NeuQuant::new(1, CLEAR.into(), &drawn.cycle().take(1 << 17).collect::<Vec<u8>>());
    let mips = [1, 2, 4, 8].map(|step| {
        Image::from_fn(width / step, height / step, |x, y| {
            let block: Vec<Vec3> = (0..step * step)
                .filter_map(|at| lit(x * step + at % step, y * step + at / step))
                .collect();
            let mean = block.iter().fold(Vec3::ZERO, |sum, &it| sum + it)
                * (1.0 / block.len().max(1) as f32);
            if 2 * block.len() < (step * step) as usize {
                CLEAR
            } else {
                colours.index_of(&bytes(mean)) as u8
            }
        })
    });
    Lump::texture(name, &mips).with_palette(&[colours.color_map_rgb(), vec![0, 0, 255]].concat())
}

/// The match maps' textures as a WAD3, for the map compiler and for editors.
pub fn match_wad() -> Vec<u8> {
    wad3(&masonry::SURFACES.iter().chain(&fittings::SURFACES).map(lump).collect::<Vec<_>>())
}
