//! Tower's sounds.

use crate::noise::grain;
use crate::sounds::{
    Wave, blast, chime, clang, decay, glide, hiss, motor, recordings_with, splash, thud, tone,
};
use crate::{File, write};

/// A voice: a pitch that slides, with its overtones.
fn throat(t: f32, hertz: f32, slope: f32) -> f32 {
    let overtone = |(ratio, level): (f32, f32)| level * glide(t, hertz * ratio, slope * ratio);
    [(1.0, 0.5), (2.0, 0.3), (3.0, 0.3), (5.0, 0.15)].into_iter().map(overtone).sum()
}

/// Rises and falls once in so many seconds.
fn swell(t: f32, seconds: f32) -> f32 {
    tone(t, 0.5 / seconds).abs()
}

/// The time since the last of some beats, so many a second.
fn beat(t: f32, rate: f32) -> f32 {
    t - libm::floorf(t * rate) / rate
}

const EFFECTS: [(&str, f32, Wave); 31] = [
    ("tower/knock", 0.16, |t| (clang(t, 420.0, 30.0) * 1.4 + hiss(t, 1600) * decay(t, 70.0)) * 1.3),
    ("tower/clang", 0.4, |t| clang(t, 540.0, 9.0) + hiss(t, 4000) * decay(t, 60.0)),
    ("tower/smash", 0.6, |t| {
        clang(beat(t, 21.0), 1900.0, 40.0) * decay(t, 9.0) + hiss(t, 1300) * swell(t, 0.6)
    }),
    ("tower/zap", 0.4, |t| {
        (motor(t, 400.0) * 2.0 + hiss(t, 5000) * swell(t, 0.02)) * swell(t, 0.4) * 0.5
    }),
    ("tower/flutter", 0.35, |t| hiss(t, 2400) * swell(t, 0.04) * swell(t, 0.35) * 0.5),
    ("tower/step", 0.14, |t| (hiss(t, 900) * 0.3 + glide(t, 85.0, -200.0) * 0.25) * decay(t, 38.0)),
    ("tower/wade", 0.35, |t| splash(t * 2.0) * 0.5),
    ("tower/door", 0.45, |t| (hiss(t, 700) * 0.3 + motor(t, 82.0) * 0.4) * swell(t, 0.45)),
    ("tower/seal", 0.9, |t| thud(t) + clang(t, 96.0, 5.0) + hiss(t, 4000) * 0.25 * swell(t, 0.9)),
    ("tower/lift", 0.9, |t| chime(t, &[659.0, 523.0], 0.3) * 1.4 + thud(t) * 0.5),
    ("tower/swing", 0.2, |t| hiss(t, 1500) * swell(t, 0.2) * 0.45),
    ("tower/thump", 0.2, |t| thud(t * 1.5) + hiss(t, 2200) * decay(t, 45.0) * 0.7),
    ("tower/pistol", 0.5, |t| {
        hiss(t, 5200) * decay(t, 34.0) * 1.6 + thud(t) + hiss(t, 600) * decay(t, 7.0) * 0.4
    }),
    ("tower/shotgun", 0.8, |t| blast(t * 1.6) * 1.5 + thud(t)),
    ("tower/nailer", 0.14, |t| (hiss(t, 4500) + clang(t, 900.0, 30.0)) * decay(t, 30.0)),
    ("tower/click", 0.05, |t| clang(t, 1300.0, 80.0) * 0.4),
    ("tower/hurt", 0.25, |t| throat(t, 150.0, -200.0) * decay(t, 10.0) * 1.2),
    ("tower/cry", 0.7, |t| throat(t, 290.0, -240.0) * swell(t, 0.7) * (0.8 + 0.2 * tone(t, 23.0))),
    ("tower/eat", 0.55, |t| hiss(t, 1900) * decay(beat(t, 5.5), 28.0) * 0.5),
    ("tower/drink", 0.6, |t| glide(beat(t, 4.0), 210.0, 2600.0) * decay(beat(t, 4.0), 22.0) * 0.5),
    ("tower/rummage", 0.35, |t| {
        (hiss(t, 2600) * 0.35 + clang(beat(t, 9.0), 430.0, 40.0) * 0.4) * swell(t, 0.35)
    }),
    ("tower/coins", 0.35, |t| chime(t, &[1568.0, 2093.0], 0.07)),
    ("tower/voice", 0.45, |t| {
        throat(beat(t, 7.0), 135.0 + 50.0 * grain((t * 7.0) as i32, 0, 80), -90.0)
            * swell(t, 1.0 / 7.0)
            * 0.4
    }),
    ("tower/reward", 0.9, |t| chime(t, &[294.0, 349.0, 440.0, 587.0], 0.13) * 1.3),
    ("tower/squeak", 0.25, |t| glide(beat(t, 16.0), 2100.0, 9000.0) * swell(t, 0.25) * 0.4),
    ("tower/groan", 0.9, |t| (throat(t, 74.0, -22.0) + hiss(t, 400) * 0.4) * swell(t, 0.9)),
    ("tower/shriek", 0.5, |t| {
        (throat(t, 610.0, 500.0) + glide(t, 873.0, 300.0) * 0.5 + hiss(t, 4000) * 0.4)
            * decay(t, 4.0)
    }),
    ("tower/steam", 0.5, |t| {
        (hiss(t, 5000) * 0.7 + glide(t, 1500.0, 900.0) * 0.15) * decay(t, 5.0)
    }),
    ("tower/whisper", 0.9, |t| {
        (hiss(t, 4400) * swell(t, 0.18) * 0.4 + tone(t, 1245.0) * 0.08 + tone(t, 1319.0) * 0.08)
            * swell(t, 0.9)
    }),
    ("tower/bellow", 0.8, |t| (throat(t, 58.0, 50.0) * 2.0 + hiss(t, 700)) * swell(t, 0.8)),
    ("tower/grind", 1.5, |t| {
        (hiss(t, 160) * 2.0 + hiss(t, 900) * swell(t, 0.07) + throat(t, 47.0, -9.0)) * swell(t, 1.5)
    }),
];

const LOOPS: [(&str, f32, Wave); 6] = [
    // The pitch swings between 280 and 520 Hz, and its second voice is a minor third above.
    ("tower/siren", 4.0, |t| {
        let turns = 400.0 * t - 76.0 * tone(t, 0.25);
        0.45 * tone(turns, 1.0) + 0.3 * tone(turns, 1.2) + 0.15 * tone(turns, 3.0)
    }),
    // A PSP's speakers give nothing under 300 Hz, so most of each of these is over that.
    ("tower/rumble", 3.0, |t| {
        hiss(t, 110) * 0.25
            + hiss(t, 2800) * (0.28 + 0.2 * tone(t, 2.0 / 3.0)) * (0.6 + 0.4 * tone(t, 31.0))
            + (tone(t, 349.0) + tone(t, 370.0) + tone(t, 523.0) * tone(t, 1.0 / 3.0)) * 0.17
    }),
    // Lamps, and someone tapping on a pipe a long way off.
    ("tower/hum", 3.0, |t| {
        motor(t, 100.0) * 0.2
            + (tone(t, 400.0) + tone(t, 601.0) * 0.6) * (0.07 + 0.02 * tone(t, 1.0 / 3.0))
            + hiss(t, 2200) * 0.07
            + clang(beat(t, 2.0 / 3.0), 620.0, 9.0) * 0.14
    }),
    ("tower/drips", 3.0, |t| {
        let pitch = 1000.0 + 700.0 * grain((t * 4.0 / 3.0) as i32, 0, 81);
        glide(beat(t, 4.0 / 3.0), pitch, 5000.0) * decay(beat(t, 4.0 / 3.0), 30.0) * 0.5
            + hiss(t, 2600) * (0.13 + 0.04 * tone(t, 1.0))
            + tone(t, 330.0) * 0.04
    }),
    ("tower/buzz", 2.0, |t| {
        (motor(t, 100.0) * 0.4 + motor(t, 400.0) * 0.7 + tone(t, 1900.0) * 0.05)
            * if grain((t * 14.0) as i32, 0, 82) > 0.38 { 0.2 } else { 0.55 }
    }),
    ("tower/breath", 4.0, |t| {
        (hiss(t, 2400) * 0.3 + tone(t, 466.0) * 0.06) * swell(t, 2.0) * (1.0 + 0.4 * tone(t, 0.25))
            + (thud(beat(t, 1.0)) * 0.2 + clang(beat(t, 1.0), 340.0, 22.0) * 0.25)
    }),
];

/// They are of 8 bits, which leaves room in the PAK for the pictures.
pub(super) fn files() -> impl Iterator<Item = File> {
    recordings_with(&EFFECTS, &LOOPS, write::wav_of_8_bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_of_each_loop_is_over_300_hertz() {
        const RATE: f32 = 11_025.0;
        for (name, _, wave) in LOOPS {
            // Over one second, the transform's bins are a hertz apart.
            let samples = Vec::from_iter(
                (0..RATE as u32).map(|index| (index as f32 / RATE, wave(index as f32 / RATE))),
            );
            let bin = |hertz: f32, phase: f32| {
                samples
                    .iter()
                    .map(|&(t, level)| level * tone((t * hertz).fract() + phase, 1.0))
                    .sum::<f32>()
            };
            let low: f32 = (0..300)
                .flat_map(|hertz| {
                    [0.0, 0.25].map(|phase| 2.0 * bin(hertz as f32, phase).powi(2) / RATE)
                })
                .sum();
            let all: f32 = samples.iter().map(|(_, level)| level * level).sum();
            assert!(low < 0.5 * all, "{name}: {low} of {all}");
        }
    }
}
