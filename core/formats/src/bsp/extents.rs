//! The size of a face's lightmaps, which the file leaves to be worked out (`CalcSurfaceExtents`).

use temblor_base::{Vec3, math};

use super::{Face, Mapping};
use crate::FormatError;

/// The most light samples along one side of a face.
pub const MAX_LIGHTMAP_SIDE: usize = 128;
/// Texel coordinates up to this size round exactly.
const MAX_TEXEL: f32 = 4e6;

impl Face {
    /// Sets [`Face::light_origin`] and [`Face::light_size`] from the face's corners.
    pub fn measure_lightmap(
        &mut self,
        mapping: &Mapping,
        corners: impl Iterator<Item = Vec3> + Clone,
    ) -> Result<(), FormatError> {
        if mapping.is_unlit() || self.corners().is_empty() {
            return Ok(());
        }
        for (side, axis) in mapping.axes.into_iter().enumerate() {
            let exact = is_exact_in_f32(axis);
            let (mut low, mut high) = (f32::MAX, f32::MIN);
            for corner in corners.clone() {
                let texel = texel_as_compiled(axis, corner, exact);
                (low, high) = (math::min(low, texel), math::max(high, texel));
            }
            // No compiler can have lit such a face rightly.
            if !(low > -MAX_TEXEL && high < MAX_TEXEL) {
                (self.light_origin, self.light_size) = ([0; 2], [0; 2]);
                return Ok(());
            }
            let (first, last) = (floor(low / 16.0), -floor(-high / 16.0));
            let samples = (last - first + 1) as u32;
            self.light_origin[side] = first * 16;
            self.light_size[side] =
                FormatError::limit("light samples across a face", samples, MAX_LIGHTMAP_SIDE)?
                    as u8;
        }
        Ok(())
    }
}

/// The light compiler summed in extended precision and rounded once, and a texel on the other
/// side of a multiple of 16 would shear the lightmap. Only those near one need the slow `f64`.
fn texel_as_compiled([x, y, z, offset]: [f32; 4], corner: Vec3, exact: bool) -> f32 {
    let quick = Vec3::new(x, y, z).dot(corner) + offset;
    if exact || (quick - math::round(quick / 16.0) as f32 * 16.0).abs() > 0.25 {
        return quick;
    }
    let term = |a: f32, b: f32| f64::from(a) * f64::from(b);
    (term(x, corner.x) + term(y, corner.y) + term(z, corner.z) + f64::from(offset)) as f32
}

/// Whether a texel is one coordinate times a power of two plus the offset, and so rounds once.
fn is_exact_in_f32([x, y, z, _]: [f32; 4]) -> bool {
    const MANTISSA: u32 = (1 << 23) - 1;
    let factors = [x, y, z];
    factors.iter().filter(|&&factor| factor != 0.0).count() <= 1
        && factors.iter().all(|factor| factor.to_bits() & MANTISSA == 0)
}

fn floor(value: f32) -> i32 {
    let nearest = math::round(value);
    nearest - i32::from(nearest as f32 > value)
}
