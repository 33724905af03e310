//! The sky that stands in for a missing box: a haze that deepens upwards, under some clouds.

use temblor_base::{Vec3, math};

/// The colours of a time of day.
pub(super) struct SkyColours {
    zenith: Vec3,
    horizon: Vec3,
    cloud: Vec3,
}

impl SkyColours {
    /// Goes by the name of the box that it stands in for.
    pub(super) fn of(name: &[u8]) -> Self {
        let has = |words: &[&str]| {
            words.iter().any(|word| {
                name.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
            })
        };
        let colours: [[u8; 3]; 3] = if has(&["night", "space", "black", "dark"]) {
            [[6, 9, 26], [30, 38, 64], [52, 58, 80]]
        } else if has(&["dusk", "sunset", "dawn", "morning", "evening"]) {
            [[58, 72, 132], [244, 170, 112], [250, 196, 168]]
        } else if has(&["snow", "storm", "rain", "grey", "gray"]) {
            [[122, 136, 158], [198, 204, 212], [222, 226, 232]]
        } else {
            [[62, 116, 198], [198, 216, 232], [250, 250, 250]]
        };
        let [zenith, horizon, cloud] = colours.map(|colour| colour.map(f32::from).into());
        Self { zenith, horizon, cloud }
    }

    pub(super) fn colour(&self, ray: Vec3) -> [u8; 3] {
        let mut colour = self.horizon;
        if ray.z > 0.0 {
            let ray = ray.normalized();
            let low = (1.0 - ray.z) * (1.0 - ray.z);
            // The clouds lie on a flattened dome, and thin out towards the horizon.
            let [x, y] = [ray.x, ray.y].map(|along| along * 2.6 / (ray.z + 0.3) + 64.0);
            let thickness = 0.57 * noise(x, y)
                + 0.29 * noise(2.1 * x, 2.1 * y)
                + 0.14 * noise(4.7 * x, 4.7 * y);
            let cover =
                math::clamp(3.2 * (thickness - 0.52), 0.0, 0.85) * math::min(5.0 * ray.z, 1.0);
            colour = self.zenith.lerp(self.horizon, low * (1.0 - ray.z)).lerp(self.cloud, cover);
        }
        colour.to_array().map(|level| math::round(level) as u8)
    }
}

/// From 0 to 1: a smooth blend of a random number at each whole point.
fn noise(x: f32, y: f32) -> f32 {
    let [(column, across), (row, down)] = [x, y].map(|along| {
        let whole = math::round(along - 0.5);
        let part = along - whole as f32;
        (whole as u32, part * part * (3.0 - 2.0 * part))
    });
    let at = |column: u32, row: u32| {
        let mixed =
            (column.wrapping_mul(0x9e37_79b1) ^ row.wrapping_mul(0x85eb_ca6b)).rotate_left(13);
        (mixed.wrapping_mul(0xc2b2_ae35) >> 24) as i32 as f32
    };
    let [upper, lower] =
        [row, row + 1].map(|row| at(column, row) * (1.0 - across) + at(column + 1, row) * across);
    (upper + (lower - upper) * down) * (1.0 / 255.0)
}
