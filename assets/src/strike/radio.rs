//! The radio's calls: a buzz shaped by a mouth's resonances, between two bursts of static.

use super::sounds::band;
use crate::File;
use crate::sounds::{Wave, decay, glide, recordings};

/// One sound of speech: its seconds, its first two formants, how loud the voice is, and the pitch of
/// its hiss, or 0.
#[derive(Clone, Copy)]
struct Phone(f32, [f32; 2], f32, f32);

const OH: Phone = Phone(0.1, [560.0, 950.0], 1.0, 0.0);
const OO: Phone = Phone(0.07, [380.0, 800.0], 0.7, 0.0);
const AH: Phone = Phone(0.12, [720.0, 1100.0], 1.0, 0.0);
const A: Phone = Phone(0.14, [700.0, 1700.0], 1.0, 0.0);
const EH: Phone = Phone(0.09, [520.0, 1850.0], 1.0, 0.0);
const EE: Phone = Phone(0.11, [310.0, 2250.0], 0.8, 0.0);
const L: Phone = Phone(0.07, [380.0, 1000.0], 0.5, 0.0);
const R: Phone = Phone(0.07, [420.0, 1250.0], 0.6, 0.0);
const N: Phone = Phone(0.07, [280.0, 1500.0], 0.3, 0.0);
const M: Phone = Phone(0.08, [280.0, 1000.0], 0.3, 0.0);
const GAP: Phone = Phone(0.05, [300.0, 1500.0], 0.0, 0.0);
const G: Phone = Phone(0.03, [300.0, 1700.0], 0.3, 1700.0);
const B: Phone = Phone(0.02, [300.0, 900.0], 0.4, 800.0);
const D: Phone = Phone(0.025, [300.0, 1700.0], 0.3, 3000.0);
const K: Phone = Phone(0.05, [400.0, 1800.0], 0.0, 1900.0);
const T: Phone = Phone(0.05, [400.0, 1800.0], 0.0, 3700.0);
const F: Phone = Phone(0.08, [400.0, 1100.0], 0.0, 2900.0);
const H: Phone = Phone(0.07, [560.0, 1100.0], 0.0, 1100.0);

/// The static before the words.
const LEAD: f32 = 0.08;
/// The mouth takes this long to move from one sound to the next.
const BLEND: f32 = 0.04;

fn say(t: f32, phones: &[Phone]) -> f32 {
    let (mut age, mut before) = (t - LEAD, GAP);
    if age < 0.0 {
        return band(t, 2400.0, 2000) * decay(t, 30.0) * 0.4;
    }
    for &phone in phones {
        let Phone(seconds, formants, voice, hiss) = phone;
        if age >= seconds {
            (age, before) = (age - seconds, phone);
            continue;
        }
        let part = |over: f32| (age / over).min(1.0);
        let [low, high] =
            [0, 1].map(|at| before.1[at] + (formants[at] - before.1[at]) * part(BLEND));
        let overtone = |number: i32| {
            let (number, pitch) = (number as f32, 150.0 - 40.0 * t);
            let near = |centre: f32, width: f32| {
                let off = (number * pitch - centre) / width;
                1.0 / (1.0 + off * off)
            };
            let gain = near(low, 80.0) + 0.7 * near(high, 110.0) + 0.25 * near(2600.0, 150.0);
            gain * glide(t, number * 150.0, number * -40.0)
        };
        let buzz =
            (2..24).map(overtone).sum::<f32>() * (before.2 + (voice - before.2) * part(0.015));
        return buzz * 0.7 + if hiss > 0.0 { band(t, hiss, 1300) * 0.3 } else { 0.0 };
    }
    band(t, 2400.0, 2000) * decay((age - 0.06).abs(), 50.0) * 0.35
}

const CALLS: [(&str, f32, Wave); 6] = [
    ("radio/go", 0.88, |t| say(t, &[G, OH, OO, GAP, G, OH, OO, GAP, G, OH, OO])),
    ("radio/contact", 0.8, |t| say(t, &[K, AH, N, GAP, T, A, GAP, K, GAP, T])),
    ("radio/back", 0.72, |t| say(t, &[F, OH, L, GAP, B, A, GAP, K])),
    ("radio/follow", 0.82, |t| say(t, &[F, AH, L, OH, OO, M, EE])),
    ("radio/hold", 0.82, |t| say(t, &[H, OH, OO, L, D, GAP, H, EE, R])),
    ("radio/grenade", 0.72, |t| say(t, &[G, R, EH, N, EH, EE, GAP, D])),
];

pub(super) fn files() -> impl Iterator<Item = File> {
    recordings(&CALLS, &[])
}
