//! Adds up the light on faces, and knows when that has changed.

use core::ops::Range;

use temblor_base::math;
use temblor_formats::bsp::{Face, MAX_LIGHTMAP_SIDE, MAX_TREE_DEPTH};
use temblor_level::Level;

use super::Styles;
use crate::cook::Surface;
use crate::{Light, MAX_LIGHTS};

/// The samples that are added up at once: all of an ordinary face, or a band of a big one.
pub(super) const BAND: usize = 4 * MAX_LIGHTMAP_SIDE;
/// The texels from one sample to the next.
const SAMPLE_SPACING: i32 = 16;
/// The frame in which a face counts as lit when it must be lit again.
pub(crate) const STALE: u32 = 0;

/// The light on a BSP file's faces.
pub(crate) struct Lighting<'a> {
    pub(crate) level: &'a Level<'a>,
    /// Its samples in colour, or none.
    pub(crate) colours: &'a [[u8; 3]],
    pub(crate) styles: &'a Styles,
    /// In the space of the faces that are being drawn.
    pub(crate) lights: &'a [Light],
    /// For each face, the frame in which its light was last added up.
    pub(crate) built: &'a mut [u32],
}

/// Where a dynamic light falls on a face.
pub(super) struct Pool {
    /// Its middle, in texels from the first sample.
    centre: [i32; 2],
    brightness: i32,
    /// The distance from the middle at which it stops.
    reach: i32,
    /// Its light's.
    pub(super) colour: [u8; 3],
}

pub(super) type Pools = heapless::Vec<Pool, MAX_LIGHTS>;

/// How many of a face's next `rows` are added up at once.
#[inline]
pub(super) fn band_rows(width: usize, rows: usize) -> usize {
    if width * rows <= BAND { rows } else { BAND / width }
}

impl Lighting<'_> {
    /// Notes which of the world's faces the lights may reach (`R_MarkLights`).
    pub(crate) fn cast_on_world(&mut self, surfaces: &[Surface]) {
        let level = self.level;
        for light in self.lights {
            let reach = light.radius - light.cutoff;
            let mut pending = heapless::Vec::<_, MAX_TREE_DEPTH>::new();
            let mut next = Some(level.submodels[0].root);
            while let Some(child) = next {
                let Some(node) = child.node().map(|index| &level.nodes[index]) else {
                    next = pending.pop();
                    continue;
                };
                let distance = level.planes[node.plane as usize].distance(light.origin);
                if distance.abs() < reach {
                    self.cast(light, reach - distance.abs(), distance, surfaces, node.faces());
                    // The tree's depth has been checked.
                    let _ = pending.push(node.children[usize::from(distance >= 0.0)]);
                }
                next = Some(node.children[usize::from(distance < 0.0)]);
            }
        }
    }

    /// Notes which of a brush model's faces the lights may reach.
    pub(crate) fn cast_on_faces(&mut self, surfaces: &[Surface], faces: Range<usize>) {
        for light in self.lights {
            self.cast(light, light.radius - light.cutoff, 0.0, surfaces, faces.clone());
        }
    }

    /// `reach` is the radius of the pool that the light makes on a plane `height` away.
    #[inline]
    fn cast(
        &mut self,
        light: &Light,
        reach: f32,
        height: f32,
        surfaces: &[Surface],
        faces: Range<usize>,
    ) {
        for (face, surface) in faces.clone().zip(&surfaces[faces]) {
            let (apart, touching) = (surface.centre - light.origin, surface.radius + reach);
            if apart.dot(apart) < touching * touching + height * height
                && self.built[face] != STALE
                && self.pool(&self.level.faces[face], light).is_some()
            {
                self.built[face] = STALE;
            }
        }
    }

    /// Whether a face's light has changed since it was added up.
    #[inline]
    pub(crate) fn has_changed(&self, face: usize, surface: &Surface) -> bool {
        self.styles.changed_since(surface.styles, self.built[face])
    }

    /// Finds the pools on a face whose light is about to be added up, and notes that it has been.
    #[inline]
    pub(super) fn begin_face(&mut self, index: usize, pools: &mut Pools) {
        let face = &self.level.faces[index];
        pools
            .extend(self.lights.iter().filter_map(|light| self.pool(face, light)).take(MAX_LIGHTS));
        // A pool is gone by the next frame, even if its light has only moved.
        self.built[index] = if pools.is_empty() { self.styles.now() } else { STALE };
    }

    /// Gives `take` each row of a face's samples in 256ths, and its number (`R_BuildLightMap`).
    #[inline]
    pub(crate) fn add_up(&mut self, index: usize, mut take: impl FnMut(usize, &[u32])) {
        let (face, mut pools) = (&self.level.faces[index], Pools::new());
        self.begin_face(index, &mut pools);
        let [width, height] = face.light_size.map(usize::from);
        let mut sums = heapless::Vec::<u32, BAND>::new();
        let band_rows = band_rows(width, height);
        for first_row in (0..height).step_by(band_rows) {
            let band = first_row * width..(first_row + band_rows).min(height) * width;
            let mut layers = self
                .level
                .lightmaps(face)
                .map(|(style, samples)| (self.styles.value(style), &samples[band.clone()]));
            sums.clear();
            match layers.next() {
                Some((value, samples)) => {
                    sums.extend(samples.iter().map(|&sample| u32::from(sample) * value))
                }
                None => sums.extend(band.clone().map(|_| 0)),
            }
            for (value, samples) in layers {
                sums.iter_mut()
                    .zip(samples)
                    .for_each(|(sum, &sample)| *sum += u32::from(sample) * value);
            }
            for pool in &pools {
                pool.add_to(&mut sums, width, first_row, |sum, more| {
                    *sum = sum.wrapping_add(more << 8)
                });
            }
            (first_row..).zip(sums.chunks_exact(width)).for_each(|(y, row)| take(y, row));
        }
    }

    fn pool(&self, face: &Face, light: &Light) -> Option<Pool> {
        let plane = &self.level.planes[face.plane as usize];
        let height = plane.distance(light.origin);
        let brightness = light.radius - height.abs();
        let reach = math::round(brightness - light.cutoff);
        if reach <= 0 {
            return None;
        }
        let texel =
            self.level.mappings[face.mapping as usize].texel(light.origin - plane.normal * height);
        let centre = [0, 1].map(|axis| {
            math::round(math::clamp(texel[axis] - face.light_origin[axis] as f32, -1e6, 1e6))
        });
        let outside = |axis: usize| {
            (-centre[axis])
                .max(centre[axis] - (i32::from(face.light_size[axis]) - 1) * SAMPLE_SPACING)
                .max(0)
        };
        (rough_length(outside(0), outside(1)) < reach).then(|| Pool {
            centre,
            brightness: math::round(brightness),
            reach,
            colour: light.colour,
        })
    }
}

impl Pool {
    /// Has `add` brighten each sample that it reaches, in rows of a face from `first_row` down.
    #[inline]
    pub(super) fn add_to<T>(
        &self,
        sums: &mut [T],
        width: usize,
        first_row: usize,
        add: impl Fn(&mut T, u32),
    ) {
        let column = |texel: i32| ((texel.max(0) / SAMPLE_SPACING) as usize).min(width);
        let columns = column(self.centre[0] - self.reach)
            ..column(self.centre[0].saturating_add(self.reach).saturating_add(SAMPLE_SPACING));
        for (y, row) in (first_row as i32..).zip(sums.chunks_exact_mut(width)) {
            let down = (self.centre[1] - y * SAMPLE_SPACING).abs();
            if down >= self.reach {
                continue;
            }
            let mut across = self.centre[0] - columns.start as i32 * SAMPLE_SPACING;
            for sum in &mut row[columns.clone()] {
                let distance = rough_length(across.abs(), down);
                if distance < self.reach {
                    add(sum, (self.brightness - distance) as u32);
                }
                across -= SAMPLE_SPACING;
            }
        }
    }
}

/// The length of a vector with no negative part, to within an eighth. It gives dynamic lights
/// their eight-sided pools.
#[inline]
fn rough_length(a: i32, b: i32) -> i32 {
    if a > b { a + (b >> 1) } else { b + (a >> 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_fades_by_one_a_texel_and_stops_at_its_reach() {
        let mut sums = [0; 8];
        Pool { centre: [16, 0], brightness: 50, reach: 30, colour: Light::WHITE }.add_to(
            &mut sums,
            4,
            0,
            |sum, more| *sum += more,
        );
        assert_eq!(sums, [34, 50, 34, 0, 26, 34, 26, 0]);
    }
}
