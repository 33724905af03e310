//! `gfx.wad`: the font and the status bar's pictures, under the names that engines ask for.

use crate::font::{console_characters, lettering};
use crate::image::{Image, bevel, distance, inset};
use crate::noise::grain;
use crate::palette::{AMBER, CLEAR, CYAN_GLOW, GREY, MOSS, RED, RED_GLOW, Ramp, SAND, STEEL};
use crate::pictures::plate;
use crate::write::{self, Lump};

pub(crate) fn wad() -> Vec<u8> {
    let mut lumps = vec![Lump::bare("CONCHARS", &console_characters())];
    let mut add = |name: &str, image: Image| lumps.push(Lump::picture(name, &image));
    for (prefix, ramp) in [("num", SAND), ("anum", RED)] {
        for digit in 0..10 {
            add(&format!("{prefix}_{digit}"), lettering(&digit.to_string(), 3, ramp));
        }
        add(&format!("{prefix}_minus"), lettering("-", 3, ramp));
    }
    add("num_colon", Image::filled(16, 24, CLEAR).with(&lettering(":", 3, SAND), -3, 0));
    add("num_slash", Image::filled(16, 24, CLEAR).with_centred(&lettering("/", 3, SAND)));
    add("sbar", bar(&[0, 112, 224]));
    add("ibar", bar(&[0, 48, 96, 144, 192]));
    add("scorebar", plate(320, 24));
    add("backtile", Image::from_fn(64, 64, |x, y| STEEL.shade(0.1 + grain(x, y, 5) * 0.06)));
    add("disc", icon(|x, y| (4.0..10.0).contains(&distance(x, y, 12, 12)), AMBER));
    for wounds in 0..5 {
        add(&format!("face{}", wounds + 1), face(wounds, CYAN_GLOW));
        add(&format!("face_p{}", wounds + 1), face(wounds, RED_GLOW));
    }
    for (grade, ramp) in [(1, MOSS), (2, AMBER), (3, RED)] {
        let shield = |x: i32, y| y > 2 && (2 * x - 23).abs() < 17.min((22 - y) * 2);
        add(&format!("sb_armor{grade}"), icon(shield, ramp));
    }
    let shells = |x, y| (3..21).contains(&x) && (4..20).contains(&y) && x % 6 != 2 && y != 16;
    add("sb_shells", icon(shells, AMBER));
    add("inv_shotgun", gun(STEEL));
    add("inv2_shotgun", gun(AMBER));
    for flash in 1..=5 {
        add(&format!("inva{flash}_shotgun"), gun(if flash % 2 == 1 { GREY } else { AMBER }));
    }
    write::wad(&lumps)
}

/// A bar of plates that start at the given columns.
fn bar(starts: &[i32]) -> Image {
    let ends = starts.iter().skip(1).chain(&[320]);
    let plates = starts.iter().zip(ends);
    plates.fold(plate(320, 24), |bar, (&start, &end)| bar.with(&plate(end - start, 24), start, 0))
}

fn icon(covers: impl Fn(i32, i32) -> bool, ramp: Ramp) -> Image {
    Image::from_fn(24, 24, |x, y| match (covers(x, y), covers(x - 1, y - 1)) {
        (true, false) => ramp.shade(1.0),
        (true, true) => ramp.shade(0.85 - y as f32 * 0.015),
        (false, true) => STEEL.shade(0.0),
        (false, false) => CLEAR,
    })
}

/// A helmet that reddens from the top as its wearer weakens.
fn face(wounds: i32, visor: Ramp) -> Image {
    Image::from_fn(24, 24, |x, y| {
        if distance(x, y, 12, y.clamp(11, 14)) > 9.5 {
            CLEAR
        } else if inset(x - 5, y - 8, 14, 5) >= 0 {
            visor.shade(if y == 9 { 1.0 } else { 0.5 })
        } else if inset(x - 8, y - 16, 8, 4) >= 0 && x % 3 != 1 {
            STEEL.shade(0.15)
        } else {
            let hurt = y as f32 + grain(x, 0, 6) * 6.0 < (wounds * 6 - 1) as f32;
            (if hurt { RED } else { STEEL }).shade(0.95 - distance(x, y, 8, 5) * 0.025)
        }
    })
}

fn gun(ramp: Ramp) -> Image {
    let parts = [(1, 4, 22, 4), (1, 7, 5, 5), (8, 7, 4, 7), (14, 7, 6, 3)];
    Image::from_fn(24, 16, |x, y| {
        let part = parts.iter().find(|&&(left, top, w, h)| inset(x - left, y - top, w, h) >= 0);
        part.map_or(CLEAR, |&(left, top, w, h)| ramp.shade(0.85 + bevel(x - left, y - top, w, h)))
    })
}
