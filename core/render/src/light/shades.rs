//! How a model's light is shared among its vertices.

use temblor_base::{Vec3, math};
use temblor_formats::NORMALS;

/// The number of yaws that have shades of their own.
const TURNS: usize = 16;

/// For each yaw, the colour of a vertex that faces each way. White stands for twice the model's
/// light.
pub(crate) struct Shades([[u32; 256]; TURNS]);

impl Shades {
    pub(crate) const fn new() -> Self {
        Self([[0; 256]; TURNS])
    }

    /// Fills the table in. `curve` is the gamma's effect on a brightness.
    pub(crate) fn build(&mut self, curve: &[u8; 256]) {
        for (turn, shades) in self.0.iter_mut().enumerate() {
            // The light comes from the east, half-way up the sky.
            let (sin, cos) = math::sin_cos(turn as f32 * (-360.0 / TURNS as f32));
            let towards = Vec3::new(cos, sin, 1.0) * (core::f32::consts::FRAC_1_SQRT_2 / 127.0);
            for (index, shade) in shades.iter_mut().enumerate() {
                let facing = NORMALS
                    .get(index)
                    .map_or(0.0, |normal| Vec3::from(normal.map(f32::from)).dot(towards));
                let share = 1.0 + if facing < 0.0 { facing * (13.0 / 44.0) } else { facing };
                let grey = curve[math::round(share * 127.5).clamp(0, 255) as usize];
                *shade = u32::from_le_bytes([grey, grey, grey, u8::MAX]);
            }
        }
    }

    #[inline]
    pub(crate) fn for_yaw(&self, yaw: f32) -> &[u32; 256] {
        &self.0[Self::turn(yaw)]
    }

    /// A number that all yaws with the same shades share.
    #[inline]
    pub(crate) fn turn(yaw: f32) -> usize {
        math::round(yaw * (TURNS as f32 / 360.0) - 0.499) as usize % TURNS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_normal_is_a_unit_vector_with_an_opposite() {
        for normal in NORMALS {
            assert!((Vec3::from(normal.map(f32::from)).length() - 127.0).abs() < 1.0);
            assert_eq!(
                NORMALS.iter().filter(|&&other| other == normal.map(|part| -part)).count(),
                1
            );
        }
    }

    #[test]
    fn the_side_that_faces_east_is_the_bright_one() {
        let mut shades = Shades::new();
        shades.build(&core::array::from_fn(|grey| grey as u8));
        let forward = NORMALS.iter().position(|&normal| normal == [127, 0, 0]).unwrap();
        // 127.5 × (1 + √½), 127.5, and 127.5 × (1 − √½ × 13/44).
        assert_eq!(
            [0.0, 90.0, 180.0].map(|yaw| shades.for_yaw(yaw)[forward] as u8),
            [218, 128, 101]
        );
    }
}
