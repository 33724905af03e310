//! How a model's light is shared among its vertices.

use temblor_base::{Vec3, math};

/// The number of yaws that have shades of their own.
const TURNS: usize = 16;

/// The directions that an MDL's vertices name, times 127: the corners of an icosahedron whose faces
/// have been quartered twice. Their order is that of the surfaces of LibreQuake's models.
#[rustfmt::skip]
const NORMALS: [[i8; 3]; 162] = [
    [-67, 0, 108], [-55, 33, 110], [-35, 0, 122], [-39, 64, 103], [-21, 33, 121],
    [0, 0, 127], [0, 108, 67], [-20, 89, 88], [20, 89, 88], [0, 67, 108],
    [39, 64, 103], [67, 0, 108], [35, 0, 122], [55, 33, 110], [21, 33, 121],
    [-88, 20, 89], [-103, 39, 64], [-75, 54, 87], [-108, 67, 0], [-110, 55, 33],
    [-89, 88, 20], [-87, 75, 54], [-64, 103, 39], [-33, 110, 55], [-54, 87, 75],
    [-89, 88, -20], [-64, 103, -39], [-67, 108, 0], [0, 108, -67], [-33, 110, -55],
    [0, 122, -35], [-33, 121, -21], [0, 127, 0], [0, 122, 35], [-33, 121, 21],
    [33, 110, 55], [33, 121, 21], [64, 103, 39], [33, 110, -55], [33, 121, -21],
    [64, 103, -39], [108, 67, 0], [89, 88, 20], [89, 88, -20], [67, 108, 0],
    [54, 87, 75], [110, 55, 33], [87, 75, 54], [103, 39, 64], [88, 20, 89],
    [75, 54, 87], [122, 35, 0], [127, 0, 0], [121, 21, 33], [108, -67, 0],
    [122, -35, 0], [110, -55, 33], [121, -21, 33], [103, -39, 64], [88, -20, 89],
    [108, 0, 67], [110, 55, -33], [103, 39, -64], [121, 21, -33], [67, 0, -108],
    [88, 20, -89], [88, -20, -89], [108, 0, -67], [103, -39, -64], [110, -55, -33],
    [121, -21, -33], [20, 89, -88], [39, 64, -103], [54, 87, -75], [55, 33, -110],
    [75, 54, -87], [87, 75, -54], [-20, 89, -88], [-39, 64, -103], [0, 67, -108],
    [-67, 0, -108], [-55, 33, -110], [-35, 0, -122], [-21, 33, -121], [0, 0, -127],
    [35, 0, -122], [21, 33, -121], [-55, -33, -110], [-39, -64, -103], [-21, -33, -121],
    [0, -108, -67], [-20, -89, -88], [20, -89, -88], [0, -67, -108], [39, -64, -103],
    [55, -33, -110], [21, -33, -121], [33, -110, -55], [64, -103, -39], [54, -87, -75],
    [89, -88, -20], [87, -75, -54], [75, -54, -87], [0, -122, -35], [0, -127, 0],
    [33, -121, -21], [0, -108, 67], [0, -122, 35], [33, -110, 55], [33, -121, 21],
    [64, -103, 39], [89, -88, 20], [67, -108, 0], [-33, -110, -55], [-64, -103, -39],
    [-33, -121, -21], [-108, -67, 0], [-89, -88, -20], [-89, -88, 20], [-67, -108, 0],
    [-64, -103, 39], [-33, -110, 55], [-33, -121, 21], [-110, -55, 33], [-103, -39, 64],
    [-87, -75, 54], [-88, -20, 89], [-55, -33, 110], [-75, -54, 87], [-39, -64, 103],
    [-20, -89, 88], [-54, -87, 75], [-21, -33, 121], [55, -33, 110], [21, -33, 121],
    [39, -64, 103], [20, -89, 88], [0, -67, 108], [54, -87, 75], [75, -54, 87],
    [87, -75, 54], [-122, 35, 0], [-121, 21, 33], [-127, 0, 0], [-108, 0, 67],
    [-122, -35, 0], [-121, -21, 33], [-110, 55, -33], [-121, 21, -33], [-103, 39, -64],
    [-110, -55, -33], [-121, -21, -33], [-103, -39, -64], [-88, 20, -89], [-88, -20, -89],
    [-108, 0, -67], [-87, 75, -54], [-75, 54, -87], [-54, 87, -75], [-54, -87, -75],
    [-75, -54, -87], [-87, -75, -54],
];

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
