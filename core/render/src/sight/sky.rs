use micromath::F32;
use temblor_base::Vec3;

/// The widths of itself that each of the sky's layers moves in a second, the back one first.
pub(crate) const SKY_SPEEDS: [f32; 2] = [8.0 / 128.0, 16.0 / 128.0];
/// The radius of the sky's dome, in widths of a layer.
const RADIUS: f32 = 378.0 / 128.0;
/// How many times wider than high it is.
const FLATTENING: f32 = 3.0;

/// Where on the sky's layers a ray from the eye falls, in their widths.
#[inline]
pub(crate) fn sky_place(ray: Vec3) -> [f32; 2] {
    let flattened = Vec3 { z: ray.z * FLATTENING, ..ray };
    let scale = RADIUS * inverse_sqrt(flattened.dot(flattened));
    [ray.x * scale, ray.y * scale]
}

/// A quick guess, and two of Newton's steps.
#[inline]
fn inverse_sqrt(value: f32) -> f32 {
    let better = |guess: f32| guess * (1.5 - 0.5 * value * guess * guess);
    better(better(F32(value).invsqrt().0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sky_is_378_texels_times_the_ray_with_its_height_tripled() {
        // (4, 0, 3) has a length of 5.
        let [across, down] = sky_place(Vec3::new(4.0, 0.0, 1.0)).map(|widths| widths * 128.0);
        assert!((across - 378.0 * 0.8).abs() < 0.01 && down == 0.0);
    }
}
