//! Takes a primitive's pixels through the stages that colour them.
//!
//! Eight pixels along a row go together, in the lanes of vectors, and a batch of those goes through
//! one stage before the next: short loops let a CPU work on several vectors at once.

use std::array::from_fn;

use wide::{f32x4, f32x8, i16x8};

use super::cache::TextureCache;
use super::pixel::{Pipeline, Rgba, narrow};
use super::raster::Area;
use super::sampler::{Sample, Sampler};
use super::transform::Placed;

/// The pixels in a vector.
const LANES: i32 = 8;
const LANE_INDICES: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
const LANE_OFFSETS: f32x8 = f32x8::from_array([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
/// The offset of the left pixel of each pair.
const PAIR_OFFSETS: f32x4 = f32x4::from_array([0.0, 2.0, 4.0, 6.0]);
/// The vectors in a batch.
const BATCH_LEN: usize = 32;

/// Eight pixels, of which some have passed the depth test.
#[derive(Clone, Copy, Default)]
struct Packet {
    depth: i16x8,
    live: i16x8,
    x: i32,
    y: i32,
}

#[derive(Default)]
pub(super) struct Batch {
    packets: [Packet; BATCH_LEN],
    samples: [Sample; BATCH_LEN],
}

/// A value that changes evenly across the screen, from the top left pixel of a primitive's area.
#[derive(Clone, Copy, Default)]
pub(super) struct Ramp {
    pub(super) start: f32,
    pub(super) per_x: f32,
    pub(super) per_y: f32,
}

impl Ramp {
    pub(super) fn level(start: f32) -> Self {
        Self { start, ..Self::default() }
    }

    #[inline(always)]
    fn at(&self, x: f32x8, y: f32) -> f32x8 {
        x * self.per_x + (self.start + self.per_y * y)
    }
}

pub(super) enum Colour {
    Flat(Rgba),
    Gouraud([Ramp; 4]),
}

impl Colour {
    pub(super) fn flat(colour: [u8; 4]) -> Self {
        Self::Flat(colour.map(|channel| i16x8::splat(channel.into())))
    }
}

/// Some of a row's pixels, with both ends included.
pub(super) struct Run {
    pub(super) y: i32,
    pub(super) first: i32,
    pub(super) last: i32,
}

/// What a primitive's pixels are made from.
pub(super) struct Surface {
    pub(super) area: Area,
    pub(super) depth: Ramp,
    pub(super) colour: Colour,
    pub(super) clarity: Ramp,
    /// The texture coordinates, in widths and heights of the texture, over w; and one over w.
    /// Unlike the coordinates themselves, these change evenly under perspective.
    pub(super) mapping: [Ramp; 3],
}

impl Surface {
    pub(super) fn flat(area: Area, vertex: &Placed, [s, t]: [Ramp; 2]) -> Self {
        Self {
            area,
            depth: Ramp::level(vertex.depth.into()),
            colour: Colour::flat(vertex.colour),
            clarity: Ramp::level(vertex.clarity),
            mapping: [s, t, Ramp::level(1.0)],
        }
    }

    /// Mip levels are chosen for two pixels by two, from the steps across and down.
    #[inline(always)]
    fn steps(&self, column: i32, row: i32) -> [f32x4; 2] {
        let (left, top) = (PAIR_OFFSETS + column as f32, (row & !1) as f32);
        let [s, t, q] =
            self.mapping.map(|ramp| left * ramp.per_x + (ramp.start + ramp.per_y * top));
        let ([for_s, for_t, for_q], w) = (&self.mapping, 1.0 / q);
        [
            (s + for_s.per_x) / (q + for_q.per_x) - s * w,
            (t + for_t.per_y) / (q + for_q.per_y) - t * w,
        ]
    }

    #[inline(always)]
    fn offsets(&self, x: i32, y: i32) -> (f32x8, f32) {
        (LANE_OFFSETS + (x - self.area.left) as f32, (y - self.area.top) as f32)
    }

    /// Shades the pixels of some runs.
    #[inline(never)]
    pub(super) fn shade(
        &self,
        pipeline: &Pipeline<'_>,
        sampler: Option<&Sampler<'_>>,
        cache: &mut TextureCache<'_>,
        runs: &[Run],
        Batch { packets, samples }: &mut Batch,
    ) {
        let mut finish = |packets: &[Packet]| {
            let samples = &mut samples[..packets.len()];
            if let Some(sampler) = sampler {
                self.map(sampler, packets, samples);
                sampler.sample_all(samples, cache);
            }
            self.write(pipeline, sampler, packets, samples);
        };
        let mut count = 0;
        for &Run { y, first, last } in runs {
            let [before, after] = [first - 1, last + 1].map(|x| i16x8::splat(x as i16));
            // Vectors start at the left pixel of a pair.
            let mut x = first - ((first - self.area.left) & 1);
            while x <= last {
                let (lanes, (across, down)) = (LANE_INDICES + x as i16, self.offsets(x, y));
                let covered = lanes.simd_gt(before) & lanes.simd_lt(after);
                let (depth, live) = pipeline.test_depth(x, y, self.depth.at(across, down), covered);
                packets[count] = Packet { depth, live, x, y };
                (x, count) = (x + LANES, count + usize::from(live.any()));
                if count == BATCH_LEN {
                    finish(&packets[..std::mem::take(&mut count)]);
                }
            }
        }
        finish(&packets[..count]);
    }

    #[inline(never)]
    fn map(&self, sampler: &Sampler<'_>, packets: &[Packet], samples: &mut [Sample]) {
        for (&Packet { live, x, y, .. }, sample) in packets.iter().zip(samples) {
            let (across, down) = self.offsets(x, y);
            let [s, t, q] = self.mapping.each_ref().map(|ramp| ramp.at(across, down));
            (sample.at, sample.live) = ([s / q, t / q], live);
            sample.details = sampler.details(|| self.steps(x - self.area.left, y - self.area.top));
        }
    }

    #[inline(never)]
    fn write(
        &self,
        pipeline: &Pipeline<'_>,
        sampler: Option<&Sampler<'_>>,
        packets: &[Packet],
        samples: &[Sample],
    ) {
        for (&Packet { depth, live, x, y }, sample) in packets.iter().zip(samples) {
            let at = |ramp: &Ramp| {
                let (across, down) = self.offsets(x, y);
                ramp.at(across, down)
            };
            let colour = match &self.colour {
                Colour::Flat(colour) => *colour,
                Colour::Gouraud(ramps) => from_fn(|channel| narrow(at(&ramps[channel]) + 0.5)),
            };
            let colour = sampler.map_or(colour, |sampler| sampler.combine(colour, sample.texels));
            pipeline.write(x, y, depth, colour, || at(&self.clarity), live);
        }
    }
}
