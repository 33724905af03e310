//! Each map's sky box.

use temblor_base::Vec3;

use super::maps::THEMES;
use super::surfaces::rgb;
use crate::File;
use crate::noise::clouds;

const SIDE: i32 = 56;

pub(super) struct Sky {
    /// At the horizon, overhead, and in the clouds.
    pub(super) colours: [u32; 3],
    /// How much cloud there is, from −0.5 to 0.5.
    pub(super) cover: f32,
}

/// Each side's ending, and the directions of its middle, its right and its top.
const SIDES: [(&str, [[f32; 3]; 3]); 6] = [
    ("rt", [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("lf", [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("bk", [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]),
    ("ft", [[0.0, -1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]),
    ("up", [[0.0, 0.0, 1.0], [0.0, -1.0, 0.0], [-1.0, 0.0, 0.0]]),
    ("dn", [[0.0, 0.0, -1.0], [0.0, -1.0, 0.0], [1.0, 0.0, 0.0]]),
];

fn colour(sky: &Sky, sun: Vec3, way: Vec3) -> Vec3 {
    let [horizon, zenith, cloud] = sky.colours.map(rgb);
    if way.z <= 0.0 {
        return horizon;
    }
    let clear = horizon.lerp(zenith, libm::sqrtf(way.z));
    let [x, y] = [way.x, way.y * 1.8].map(|along| (along / (way.z + 0.25) * 190.0 + 4096.0) as i32);
    let thickness =
        ((clouds(x, y, 1024, 70) + sky.cover) * 3.5).clamp(0.0, 1.0) * (way.z * 5.0).min(1.0);
    let glare = 0.012 / (1.012 - way.dot(sun));
    clear.lerp(cloud * (1.0 - 0.2 * thickness), thickness) + rgb(0xfff0d0) * glare
}

/// A TGA file of 24 bits, whose rows run upwards.
fn side(sky: &Sky, sun: Vec3, [middle, right, top]: [Vec3; 3]) -> Vec<u8> {
    // Below the horizon it is all one colour.
    let size = if middle.z < 0.0 { 8 } else { SIDE };
    let mut file = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, size as u8, 0, size as u8, 0, 24, 0];
    for at in 0..size * size {
        let [across, up] =
            [at % size, at / size].map(|texel| 2.0 * texel as f32 / (size - 1) as f32 - 1.0);
        let Vec3 { x, y, z } = colour(sky, sun, (middle + right * across + top * up).normalized());
        file.extend([z, y, x].map(|level| level as u8));
    }
    file
}

pub(super) fn files() -> impl Iterator<Item = File> {
    THEMES.iter().flat_map(|theme| {
        SIDES.map(|(ending, axes)| {
            let picture = side(&theme.sky, theme.towards_sun(), axes.map(Vec3::from));
            (format!("gfx/env/{}{ending}.tga", theme.name), picture)
        })
    })
}
