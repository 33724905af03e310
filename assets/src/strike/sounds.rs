//! A match's sounds.

use crate::File;
use crate::noise::grain;
use crate::sounds::{
    Wave, blast, chime, clang, decay, glide, hiss, recordings, splash, thud, tone,
};

/// Noise in a band about a pitch. A PSP's speakers give nothing under 300 Hz, so a gun's body is above that.
pub(super) fn band(t: f32, hertz: f32, width: i32) -> f32 {
    hiss(t, width) * tone(t, hertz) + hiss(t + 0.37, width) * tone(t + 0.25 / hertz, hertz)
}

/// A crack, a bark at a pitch that dies at some rate, a little thump for headphones, and an echo.
fn report(t: f32, pitch: f32, damping: f32) -> f32 {
    let crack = band(t, 3300.0, 2600) * decay(t, 70.0) * 1.3;
    let bark = band(t, pitch, pitch as i32 * 3 / 4) * 2.6
        + glide(t, pitch * 1.3, -pitch * 3.0) * decay(t, 30.0);
    let thump = tone(t, 110.0) * decay(t, 30.0) * 0.45;
    let echo = band(t, pitch * 0.9, 300) * 0.3 * (decay(t, damping / 3.5) - decay(t, 40.0));
    crack + bark * decay(t, damping) + thump + echo
}

/// Metal parts meeting, some seconds from the start.
fn click(t: f32, when: f32, hertz: f32) -> f32 {
    let age = t - when;
    if age < 0.0 {
        0.0
    } else {
        (hiss(age, 5000) * 0.6 + clang(age, hertz, 30.0)) * decay(age, 45.0)
    }
}

fn step(t: f32, grit: i32) -> f32 {
    thud(t * 2.2) * 0.55 + hiss(t, grit) * (decay(t, 26.0) - decay(t, 120.0)) * 0.6
}

fn swish(t: f32) -> f32 {
    hiss(t, 2600) * libm::sinf((t * 14.0).min(3.1)) * 0.35
}

const EFFECTS: [(&str, f32, Wave); 34] = [
    ("weapons/knife", 0.24, swish),
    ("weapons/grenade", 0.35, |t| click(t, 0.0, 1900.0) + swish((t - 0.08).max(0.0))),
    ("weapons/flash", 0.35, |t| click(t, 0.0, 2300.0) + swish((t - 0.08).max(0.0))),
    ("weapons/smoke", 0.35, |t| click(t, 0.0, 1500.0) + swish((t - 0.08).max(0.0))),
    ("weapons/bang", 0.55, |t| report(t, 1700.0, 20.0) + tone(t, 3400.0) * decay(t, 3.0) * 0.15),
    ("weapons/hiss", 0.9, |t| click(t, 0.0, 700.0) + band(t, 3000.0, 2400) * decay(t, 1.5) * 0.35),
    ("weapons/pistol", 0.3, |t| report(t, 1500.0, 42.0) * 0.8 + click(t, 0.07, 2100.0) * 0.4),
    ("weapons/magnum", 0.6, |t| report(t, 720.0, 15.0) + clang(t, 1240.0, 9.0) * 0.5),
    ("weapons/smg", 0.2, |t| report(t, 2300.0, 55.0) * 0.7),
    ("weapons/shotgun", 0.8, |t| {
        report(t, 480.0, 13.0)
            + band(t, 1500.0, 2200) * decay(t, 16.0) * 0.8
            + click(t, 0.38, 700.0)
            + click(t, 0.55, 950.0)
    }),
    ("weapons/rifle", 0.45, |t| report(t, 900.0, 24.0) * (0.8 + 0.3 * tone(t, 70.0))),
    ("weapons/carbine", 0.35, |t| report(t, 1200.0, 34.0) * 0.85 + clang(t, 1900.0, 22.0) * 0.6),
    ("weapons/sniper", 1.2, |t| {
        report(t, 580.0, 9.0)
            + report((t - 0.24).abs(), 580.0, 14.0) * 0.15 * f32::from(t > 0.24)
            + click(t, 0.7, 1200.0)
            + click(t, 0.98, 800.0)
    }),
    ("weapons/reload", 0.6, |t| click(t, 0.05, 1300.0) + click(t, 0.42, 600.0) * 0.7),
    ("weapons/cock", 0.3, |t| click(t, 0.0, 800.0) + click(t, 0.14, 1400.0)),
    ("weapons/bounce", 0.2, |t| clang(t, 520.0, 28.0) + thud(t * 3.0) * 0.4),
    ("player/step1", 0.16, |t| step(t, 2600)),
    ("player/step2", 0.16, |t| step(t * 1.1, 1900)),
    ("player/rung", 0.25, |t| clang(t, 330.0, 20.0) * 0.6),
    ("player/wade", 0.35, |t| splash(t * 1.6) * 0.8),
    ("player/hit", 0.18, |t| thud(t * 1.8) + hiss(t, 1500) * decay(t, 40.0)),
    ("player/head", 0.35, |t| clang(t, 1750.0, 12.0) + thud(t * 2.0) * 0.6),
    ("player/death", 0.75, |t| {
        (glide(t, 150.0, -130.0) * 3.0).clamp(-0.5, 0.5) * decay(t, 7.0)
            + if t > 0.45 { thud(t - 0.45) } else { 0.0 }
    }),
    ("bomb/beep", 0.12, |t| tone(t, 2050.0) * decay(t, 14.0) * 0.5),
    ("bomb/keys", 0.7, |t| {
        tone(t, 900.0 + libm::floorf(t * 7.0) * 370.0 % 600.0) * decay(t % (1.0 / 7.0), 35.0) * 0.4
    }),
    ("bomb/planted", 0.75, |t| tone(t, if t % 0.5 < 0.25 { 880.0 } else { 660.0 }) * 0.3),
    ("bomb/blast", 1.7, |t| blast(t * 0.45) + band(t, 520.0, 500) * decay(t, 3.0) * 1.6),
    ("debris/glass", 0.6, |t| {
        hiss(t, 5400) * decay(t, 9.0) * 0.6 + click(t, 0.1, 2300.0) + click(t, 0.27, 1900.0) * 0.6
    }),
    ("debris/wood", 0.45, |t| thud(t) + hiss(t, 1400) * decay(t % 0.09, 50.0) * decay(t, 6.0)),
    ("items/buy", 0.25, |t| click(t, 0.0, 600.0) + click(t, 0.09, 1000.0)),
    ("misc/tick", 0.05, |t| tone(t, 1100.0) * decay(t, 80.0) * 0.3),
    ("round/go", 0.5, |t| chime(t, &[587.0, 880.0], 0.1)),
    ("round/won", 0.8, |t| chime(t, &[392.0, 523.0, 659.0, 784.0, 1047.0], 0.11)),
    ("round/lost", 0.8, |t| chime(t, &[440.0, 349.0, 294.0, 220.0], 0.17)),
];

/// What stands in for a map's own sounds. Each is silent at its seam.
const LOOPS: [(&str, f32, Wave); 2] = [
    ("ambience/birds", 10.0 / 7.0, |t| {
        let (chirp, age) = ((t * 7.0) as i32, t % (1.0 / 7.0));
        let pitch = 3000.0 + 1400.0 * grain(chirp, 0, 34);
        let is_sung = [1, 2, 6].contains(&chirp);
        glide(age, pitch, -7000.0) * tone(age.min(0.1), 5.0) * 0.25 * f32::from(is_sung)
    }),
    ("ambience/insects", 0.5, |t| {
        tone(t, 4100.0) * (tone(t, 30.0) * tone(t, 2.0).max(0.0)).max(0.0) * 0.2
    }),
];

pub(super) fn files() -> impl Iterator<Item = File> {
    recordings(&EFFECTS, &LOOPS)
}
