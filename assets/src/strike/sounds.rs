//! A match's sounds.

use crate::File;
use crate::sounds::{
    Wave, blast, chime, clang, decay, glide, hiss, recordings, splash, thud, tone,
};

/// A crack, a thump at a pitch that dies at some rate, and an echo.
fn report(t: f32, pitch: f32, damping: f32) -> f32 {
    let crack = hiss(t, 5400) * decay(t, 55.0) * 2.2;
    let thump =
        (glide(t, pitch, -pitch * 2.0) * 1.3 + hiss(t, pitch as i32 * 9) * 1.6) * decay(t, damping);
    crack + thump + hiss(t, 600) * 0.35 * (decay(t, damping / 3.5) - decay(t, 40.0))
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

const EFFECTS: [(&str, f32, Wave); 30] = [
    ("weapons/knife", 0.24, swish),
    ("weapons/grenade", 0.35, |t| click(t, 0.0, 1900.0) + swish((t - 0.08).max(0.0))),
    ("weapons/pistol", 0.35, |t| report(t, 240.0, 32.0) * 0.8),
    ("weapons/magnum", 0.6, |t| report(t, 130.0, 16.0)),
    ("weapons/smg", 0.28, |t| report(t, 290.0, 42.0) * 0.75),
    ("weapons/shotgun", 0.8, |t| {
        report(t, 95.0, 12.0) + click(t, 0.38, 700.0) + click(t, 0.55, 950.0)
    }),
    ("weapons/rifle", 0.45, |t| report(t, 150.0, 22.0)),
    ("weapons/carbine", 0.4, |t| report(t, 200.0, 28.0) * 0.9 + clang(t, 1100.0, 40.0) * 0.3),
    ("weapons/sniper", 1.2, |t| {
        report(t, 80.0, 9.0) + click(t, 0.7, 1200.0) + click(t, 0.98, 800.0)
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
    ("bomb/blast", 1.7, |t| blast(t * 0.45) * 1.6),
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

pub(super) fn files() -> impl Iterator<Item = File> {
    recordings(&EFFECTS, &[])
}
