//! The level's textures. They reach the game inside the compiled map.

use std::f32::consts::TAU;

use crate::font::lettering;
use crate::image::{Image, bevel, distance, inset};
use crate::noise::{clouds, grain};
use crate::palette::{
    AMBER, CLAY, CLEAR, CYAN_GLOW, FLAME, GREEN_GLOW, GREY, Palette, RED_GLOW, Ramp, SAND, SHIRT,
    SKY, SLATE, STEEL, TEAL, WHITE_GLOW,
};
use crate::pictures::plate;
use crate::write::{self, Lump};

pub(crate) fn wad() -> Vec<u8> {
    let palette = Palette::new();
    let mut lumps = Vec::new();
    let mut add = |name: &str, image: Image| {
        lumps.push(Lump::texture(name, &[1, 2, 4, 8].map(|by| shrink(&image, by, &palette))));
    };
    add("sandstone", masonry(SAND, 0.56, (64, 32), 32));
    add("brick", masonry(CLAY, 0.46, (32, 16), 16));
    add("paving", masonry(SLATE, 0.56, (64, 64), 0));
    add("tile", masonry(TEAL, 0.6, (16, 16), 0));
    add("coping", masonry(SAND, 0.72, (32, 16), 0));
    add("panel", panel());
    add("tread", tread());
    add("crate", wooden_crate());
    add("door", door());
    add("sign", plate(144, 32).with_centred(&lettering("TEMBLOR", 2, FLAME)));
    add("exit", plate(80, 32).with_centred(&lettering("EXIT", 2, GREEN_GLOW)));
    add("lamp", lamp());
    add("{grate", grate());
    add("*water", liquid(TEAL));
    add("*lava", liquid(FLAME));
    add("sky1", sky());
    add("+0button", button(RED_GLOW));
    add("+abutton", button(GREEN_GLOW));
    // These two are never drawn, but the map compiler asks for them.
    add("trigger", Image::filled(16, 16, AMBER.shade(0.5)));
    add("skip", Image::filled(16, 16, GREY.shade(0.5)));
    for frame in 0..4 {
        add(&format!("+{frame}pulse"), pulse(frame));
    }
    write::wad(&lumps)
}

fn shrink(image: &Image, by: i32, palette: &Palette) -> Image {
    if by == 1 {
        return image.clone();
    }
    Image::from_fn(image.width / by, image.height / by, |x, y| {
        let block = Image::from_fn(by, by, |right, down| image.get(x * by + right, y * by + down));
        palette.average(&block.pixels)
    })
}

/// Courses of weathered blocks, every other one shifted by `stagger`.
fn masonry(ramp: Ramp, brightness: f32, (width, height): (i32, i32), stagger: i32) -> Image {
    Image::from_fn(128, 128, |x, y| {
        let course = y / height;
        let along = (x + course % 2 * stagger) % 128;
        let block = grain(along / width, course, 10) * 0.13;
        let wear = clouds(x, y, 128, 11) * 0.14 + grain(x, y, 12) * 0.07;
        ramp.shade(brightness + block + wear + bevel(along % width, y % height, width, height))
    })
}

fn panel() -> Image {
    Image::from_fn(64, 64, |x, y| {
        let rivet = |x: i32, y: i32| [6, 7, 56, 57].contains(&x) && [6, 7, 56, 57].contains(&y);
        let relief = match (rivet(x, y), rivet(x - 1, y - 1)) {
            (true, _) => 0.22,
            (_, true) => -0.18,
            _ => bevel(x, y, 64, 64),
        };
        STEEL.shade(0.5 + relief + clouds(x, y, 64, 13) * 0.08 + grain(x / 8, y, 14) * 0.05)
    })
}

/// Floor plate with raised diagonal studs.
fn tread() -> Image {
    Image::from_fn(64, 64, |x, y| {
        let stud = |x: i32, y: i32| {
            let slope = if (x / 8 + y / 8) % 2 == 0 { y % 8 } else { 7 - y % 8 };
            x % 8 == slope && (2..6).contains(&slope)
        };
        let relief = 0.2 * f32::from(stud(x, y)) - 0.14 * f32::from(stud(x, y + 15));
        STEEL.shade(0.45 + relief + bevel(x, y, 64, 64) + clouds(x, y, 64, 15) * 0.1)
    })
}

fn wooden_crate() -> Image {
    Image::from_fn(64, 64, |x, y| {
        let brightness = match inset(x, y, 64, 64) {
            0..8 => 0.75 + bevel(x, y, 64, 64),
            8 => 0.25,
            _ if (x - y).abs() < 5 => 0.72,
            _ if (x - y).abs() == 5 || x % 12 == 8 => 0.3,
            _ => 0.55,
        };
        SHIRT.shade(brightness + grain(x, y / 8, 16) * 0.14)
    })
}

/// One leaf of a sliding door. Neither of its sides is a power of two.
fn door() -> Image {
    Image::from_fn(48, 112, |x, y| {
        let wear = clouds(x, y, 128, 17) * 0.1 + grain(x, y, 18) * 0.04;
        if inset(x - 20, y - 16, 8, 40) > 0 {
            CYAN_GLOW.shade(inset(x - 20, y - 16, 8, 40) as f32 / 3.0)
        } else if inset(x - 2, y - 76, 44, 16) >= 0 {
            if (x + y) % 16 < 8 { AMBER.shade(0.85 + wear) } else { STEEL.shade(0.12 + wear) }
        } else if inset(x - 8, y - 8, 32, 56) >= 0 {
            STEEL.shade(0.4 + wear + bevel(x - 8, y - 8, 32, 56))
        } else {
            STEEL.shade(0.62 + wear + bevel(x, y, 48, 112))
        }
    })
}

fn lamp() -> Image {
    Image::from_fn(32, 32, |x, y| match inset(x, y, 32, 32) {
        0..4 => STEEL.shade(0.35 + bevel(x, y, 32, 32)),
        4 => FLAME.shade(0.75),
        _ if y % 8 == 0 => FLAME.shade(0.9),
        _ => WHITE_GLOW.shade(1.3 - distance(x, y, 16, 16) / 10.0),
    })
}

fn grate() -> Image {
    Image::from_fn(32, 32, |x, y| match (x % 16).min(y % 16) {
        edge @ 0..4 => STEEL.shade(0.7 - edge as f32 * 0.12 + grain(x, y, 19) * 0.1),
        _ => CLEAR,
    })
}

fn liquid(ramp: Ramp) -> Image {
    Image::from_fn(64, 64, |x, y| {
        let crest = (0.22 - clouds(x, y, 64, 20).abs() * 2.0).clamp(0.0, 1.0);
        ramp.shade(0.5 + crest + clouds(x, y, 64, 21) * 0.15)
    })
}

/// Clouds on the left, with index 0 for their gaps, and the blue behind them on the right.
fn sky() -> Image {
    Image::from_fn(256, 128, |x, y| {
        let dither = grain(x, y, 22) * 0.04;
        if x >= 128 {
            return SKY.shade(0.6 + clouds(x, y, 128, 23) * 0.22 + dither);
        }
        match clouds(x, y, 128, 24) + dither {
            ..0.06 => 0,
            0.3.. => GREY.shade(1.0),
            density => SKY.shade(0.62 + density * 1.4),
        }
    })
}

fn button(glow: Ramp) -> Image {
    plate(32, 32).with_centred(&Image::from_fn(32, 32, |x, y| match distance(x, y, 16, 16) {
        radius @ ..9.0 => glow.shade(1.2 - radius / 9.0),
        ..12.0 => STEEL.shade(0.9 - y as f32 * 0.02),
        _ => CLEAR,
    }))
}

/// One of four frames of rings that spread from the middle of a panel.
fn pulse(frame: i32) -> Image {
    Image::from_fn(64, 64, |x, y| {
        let wave = libm::sinf((distance(x, y, 32, 32) / 16.0 - frame as f32 / 4.0) * TAU);
        match inset(x, y, 64, 64) {
            0..4 => STEEL.shade(0.45 + bevel(x, y, 64, 64)),
            _ if wave > 0.0 => CYAN_GLOW.shade(wave * wave),
            _ => SKY.shade(0.25 + wave * 0.12),
        }
    })
}
