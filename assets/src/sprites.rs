//! The sprite of a blast.

use crate::image::{Image, distance};
use crate::noise::clouds;
use crate::palette::{CLEAR, FLAME};
use crate::write::{self, Facing};

/// Six frames of a fireball that swells, cools and breaks up.
pub(crate) fn blast() -> Vec<u8> {
    let frames = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|age: f32| {
        Image::from_fn(48, 48, |x, y| {
            let reach = distance(x, y, 24, 24) / (11.0 + 11.0 * age);
            let heat = (1.0 - reach * reach) * (1.1 - 0.85 * age) + clouds(x, y, 64, 7) * 0.7;
            if heat < 0.2 || reach > 1.08 { CLEAR } else { FLAME.shade(heat + 0.1) }
        })
    });
    write::spr(Facing::ViewParallel, &frames)
}
