//! Every sound, synthesised from tones and noise.

use std::f32::consts::TAU;

use crate::noise::grain;
use crate::{File, write};

/// Samples a second.
const RATE: u32 = 11_025;

/// A sound's level, from -1 to 1, at a time in seconds.
pub(crate) type Wave = fn(f32) -> f32;

/// Sounds that play once: name, seconds and wave.
const EFFECTS: [(&str, f32, Wave); 24] = [
    ("weapons/shot", 0.45, |t| {
        hiss(t, 5000) * decay(t, 22.0) + (hiss(t, 700) + glide(t, 150.0, -250.0)) * decay(t, 11.0)
    }),
    ("weapons/empty", 0.08, |t| hiss(t, 6000) * decay(t, 70.0) * 0.6),
    ("targets/hit", 0.4, |t| clang(t, 620.0, 12.0)),
    ("targets/fall", 0.7, |t| clang(t, 210.0, 7.0) * 0.6 + blast(t * 2.0) * 0.6),
    ("items/pickup", 0.45, |t| chime(t, &[523.0, 784.0, 1047.0], 0.06)),
    ("misc/secret", 0.8, |t| chime(t, &[440.0, 554.0, 659.0, 880.0], 0.12)),
    ("misc/talk", 0.3, |t| chime(t, &[880.0, 1175.0], 0.05) * 0.6),
    ("misc/menu1", 0.08, |t| tone(t, 740.0) * decay(t, 50.0) * 0.4),
    ("misc/menu2", 0.25, |t| chime(t, &[494.0, 740.0], 0.04) * 0.8),
    ("misc/menu3", 0.06, |t| (tone(t, 420.0) + hiss(t, 3000) * 0.5) * decay(t, 70.0) * 0.4),
    ("misc/h2ohit1", 0.6, splash),
    ("player/splash", 0.45, |t| splash(t * 1.4)),
    ("player/jump", 0.16, |t| {
        (hiss(t, 1100) * 0.5 + glide(t, 130.0, 600.0)) * decay(t, 20.0) / 2.0
    }),
    ("player/pain", 0.3, |t| (glide(t, 190.0, -300.0) * 3.0).clamp(-0.6, 0.6) * decay(t, 9.0)),
    ("movers/stop", 0.35, |t| thud(t) + clang(t, 140.0, 14.0) * 0.4),
    ("movers/button", 0.3, |t| thud(t * 3.0) * 0.5 + chime(t, &[392.0, 587.0], 0.08)),
    ("demon/dland2", 0.3, thud),
    ("weapons/tink1", 0.2, |t| clang(t, 1500.0, 25.0) * 0.6),
    ("weapons/ric1", 0.3, |t| ricochet(t, 3000.0)),
    ("weapons/ric2", 0.3, |t| ricochet(t, 2500.0)),
    ("weapons/ric3", 0.3, |t| ricochet(t, 2000.0)),
    ("weapons/r_exp3", 1.2, blast),
    ("wizard/hit", 0.25, |t| (glide(t, 900.0, -2500.0) + hiss(t, 3000)) * decay(t, 16.0) * 0.5),
    ("hknight/hit", 0.3, |t| (glide(t, 400.0, -900.0) + hiss(t, 1800)) * decay(t, 13.0) * 0.5),
];

/// Sounds that repeat. Their tones have whole periods in the loop, so its seam is silent.
const LOOPS: [(&str, f32, Wave); 5] = [
    ("movers/door", 1.0, |t| motor(t, 70.0) + hiss(t, 2500) * 0.12),
    ("movers/lift", 1.0, |t| motor(t, 48.0) * (0.85 + 0.15 * tone(t, 8.0))),
    ("ambience/hum", 1.0, |t| motor(t, 60.0) * 0.5 + tone(t, 241.0) * 0.08),
    ("ambience/water1", 3.0, |t| {
        let bubble = t * 5.0 - libm::floorf(t * 5.0);
        let pitch = 600.0 + 500.0 * grain((t * 5.0) as i32, 0, 31);
        hiss(t, 900) * (0.2 + 0.08 * tone(t, 1.0))
            + glide(bubble / 5.0, pitch, 4000.0) * decay(bubble, 9.0) * 0.2
    }),
    ("ambience/wind2", 4.0, |t| {
        hiss(t, 300) * (0.35 + 0.15 * tone(t, 0.25)) + hiss(t, 800) * (0.12 + 0.08 * tone(t, 0.5))
    }),
];

pub(crate) fn files() -> impl Iterator<Item = File> {
    recordings(&EFFECTS, &LOOPS)
}

type Table = &'static [(&'static str, f32, Wave)];

/// The files of some sounds that play once, and of some that repeat.
pub(crate) fn recordings(effects: Table, loops: Table) -> impl Iterator<Item = File> {
    recordings_with(effects, loops, write::wav)
}

/// The same, with the first in the format that `wav` writes. Loops are motors and noise, which 8 bits do for.
pub(crate) fn recordings_with(
    effects: Table,
    loops: Table,
    wav: fn(u32, &[i16], Option<u32>) -> Vec<u8>,
) -> impl Iterator<Item = File> {
    let effects = effects.iter().map(move |&(name, seconds, wave)| {
        let faded = |t: f32| wave(t) * ((seconds - t) * 30.0).clamp(0.0, 1.0);
        (name, wav(RATE, &sample(seconds, faded), None))
    });
    let loops = loops.iter().map(move |&(name, seconds, wave)| {
        (name, write::wav_of_8_bits(RATE, &sample(seconds, wave), Some(0)))
    });
    effects.chain(loops).map(|(name, bytes)| (format!("sound/{name}.wav"), bytes))
}

/// Samples a wave, rounding off peaks that would clip.
fn sample(seconds: f32, wave: impl Fn(f32) -> f32) -> Vec<i16> {
    let level = |index| {
        let raw = wave(index as f32 / RATE as f32);
        raw / libm::sqrtf(1.0 + raw * raw)
    };
    (0..(seconds * RATE as f32) as u32).map(|index| (level(index) * 32_000.0) as i16).collect()
}

pub(crate) fn tone(t: f32, hertz: f32) -> f32 {
    libm::sinf(t * hertz * TAU)
}

/// A tone whose pitch changes by `slope` hertz a second.
pub(crate) fn glide(t: f32, hertz: f32, slope: f32) -> f32 {
    tone(t, hertz + slope * t / 2.0)
}

pub(crate) fn decay(t: f32, rate: f32) -> f32 {
    libm::expf(-t * rate)
}

/// Noise with little energy above `hertz`. It is zero at every whole second, where loops join.
pub(crate) fn hiss(t: f32, hertz: i32) -> f32 {
    let place = t * hertz as f32;
    let knot = |index: i32| if index % hertz == 0 { 0.0 } else { 2.0 * grain(index, hertz, 30) };
    let (before, part) = (place as i32, place - libm::floorf(place));
    knot(before) * (1.0 - part) + knot(before + 1) * part
}

/// Struck metal: overtones that are no multiples of each other.
pub(crate) fn clang(t: f32, hertz: f32, damping: f32) -> f32 {
    let overtone = |ratio: f32| tone(t, hertz * ratio) * decay(t, damping * ratio) / ratio;
    0.6 * (overtone(1.0) + overtone(1.59) + overtone(2.76))
}

/// Notes struck `gap` seconds apart.
pub(crate) fn chime(t: f32, notes: &[f32], gap: f32) -> f32 {
    let ages = (0..).map(|index| t - index as f32 * gap).take_while(|&age| age >= 0.0);
    notes.iter().zip(ages).map(|(&hertz, age)| 0.35 * tone(age, hertz) * decay(age, 9.0)).sum()
}

pub(crate) fn motor(t: f32, hertz: f32) -> f32 {
    0.25 * tone(t, hertz) + 0.18 * tone(t, hertz * 2.0) + 0.1 * tone(t, hertz * 5.0)
}

pub(crate) fn thud(t: f32) -> f32 {
    (glide(t, 95.0, -160.0) + hiss(t, 500) * 0.6) * decay(t, 16.0)
}

pub(crate) fn blast(t: f32) -> f32 {
    hiss(t, 2400) * decay(t, 9.0) + (hiss(t, 180) * 1.6 + hiss(t, 520)) * decay(t, 3.5)
}

pub(crate) fn splash(t: f32) -> f32 {
    (hiss(t, 3800) * 0.6 + hiss(t, 600) * 0.5) * (decay(t, 6.0) - decay(t, 60.0))
}

fn ricochet(t: f32, hertz: f32) -> f32 {
    glide(t, hertz, -hertz * 2.0) * decay(t, 11.0) * 0.35 + hiss(t, 5000) * decay(t, 60.0) * 0.5
}
