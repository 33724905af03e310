//! Finding the pixels of a primitive, and how its attributes change across them.

use std::array::from_fn;

use super::cache::TextureCache;
use super::pixel::Pipeline;
use super::sampler::Sampler;
use super::shade::{Batch, Colour, Ramp, Run, Surface};
use super::transform::{Placed, SUBPIXELS};

/// Where in a pixel a triangle is sampled, in subpixels: just short of the middle.
const TRIANGLE_SAMPLE: i32 = 7;
/// Where in a pixel a sprite is.
const SPRITE_SAMPLE: i32 = 8;

/// More pixels than any row has.
const MAX_REACH: i64 = 1 << 16;

/// A rectangle of pixels, with its edges included.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl Area {
    /// The part of this in the box around some vertices, if there is any.
    #[inline]
    pub(super) fn around(self, corners: &[&Placed]) -> Option<Self> {
        let xs = corners.iter().map(|corner| corner.x.div_euclid(SUBPIXELS));
        let ys = corners.iter().map(|corner| corner.y.div_euclid(SUBPIXELS));
        let (left, right) = (self.left.max(xs.clone().min()?), self.right.min(xs.max()?));
        let (top, bottom) = (self.top.max(ys.clone().min()?), self.bottom.min(ys.max()?));
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }
}

/// Twice a triangle's area in square subpixels, positive if it is clockwise on the screen.
pub(super) fn doubled_area([a, b, c]: [&Placed; 3]) -> i64 {
    i64::from(b.x - a.x) * i64::from(c.y - a.y) - i64::from(b.y - a.y) * i64::from(c.x - a.x)
}

/// Twice the area between an edge and a pixel: not negative for the pixels on its inner side.
struct Edge {
    start: i64,
    per_x: i64,
    per_y: i64,
}

impl Edge {
    fn new(from: &Placed, to: &Placed, area: Area) -> Self {
        let (per_x, per_y) = (i64::from(from.y - to.y), i64::from(to.x - from.x));
        let start = per_x * i64::from(area.left * SUBPIXELS + TRIANGLE_SAMPLE - from.x)
            + per_y * i64::from(area.top * SUBPIXELS + TRIANGLE_SAMPLE - from.y);
        Self { start, per_x: per_x * i64::from(SUBPIXELS), per_y: per_y * i64::from(SUBPIXELS) }
    }

    /// Narrows each row's run of pixels to the inner side. One exactly on the edge belongs to a left
    /// or top edge only, so that neighbouring triangles never share it.
    #[inline(always)]
    fn trim(&self, runs: &mut [Run], left: i32) {
        let is_top_or_left = self.per_x > 0 || (self.per_x == 0 && self.per_y > 0);
        let (mut value, across) = (self.start - i64::from(!is_top_or_left), self.per_x.abs());
        if across == 0 {
            for run in runs {
                run.last = if value < 0 { i32::MIN } else { run.last };
                value += self.per_y;
            }
            return;
        }
        // The value in whole pixels goes from row to row with its remainder, which saves dividing.
        let (mut pixels, mut rest) = (value.div_euclid(across), value.rem_euclid(across));
        let (step, lost) = (self.per_y.div_euclid(across), self.per_y.rem_euclid(across));
        let mut next = || {
            let (now, carries) = (pixels, rest + lost >= across);
            rest += lost - if carries { across } else { 0 };
            pixels += step + i64::from(carries);
            now.clamp(-MAX_REACH, MAX_REACH) as i32
        };
        if self.per_x > 0 {
            runs.iter_mut().for_each(|run| run.first = run.first.max(left - next()));
        } else {
            runs.iter_mut().for_each(|run| run.last = run.last.min(left + next()));
        }
    }
}

/// Fills one draw's primitives.
pub(super) struct Rasteriser<'draw, 'list> {
    pub(super) pipeline: &'draw Pipeline<'draw>,
    pub(super) sampler: Option<&'draw Sampler<'draw>>,
    pub(super) cache: &'draw mut TextureCache<'list>,
    pub(super) is_through: bool,
    /// If not, it is given primitives and leaves them undrawn.
    pub(super) fills: bool,
    pub(super) pixels: &'draw mut u64,
    /// Those of the primitive that is being drawn.
    pub(super) runs: &'draw mut Vec<Run>,
    pub(super) batch: &'draw mut Batch,
}

impl Rasteriser<'_, '_> {
    /// A vertex's texture coordinate, in widths or heights of the texture.
    fn coordinate(&self, vertex: &Placed, axis: usize) -> f32 {
        match self.sampler {
            Some(sampler) if self.is_through => vertex.uv[axis] / sampler.texture.size()[axis],
            _ => vertex.uv[axis],
        }
    }

    /// The pixels to fill that are in the box around some vertices, if there are any.
    #[inline]
    fn area_of(&self, corners: &[&Placed]) -> Option<Area> {
        self.fills.then(|| self.pipeline.scissor.around(corners))?
    }

    pub(super) fn point(&mut self, point: &Placed) {
        if let Some(area) = self.area_of(&[point]) {
            let mapping = from_fn(|axis| Ramp::level(self.coordinate(point, axis)));
            self.fill(&Surface::flat(area, point, mapping));
        }
    }

    /// Fills the rectangle between two corners, with the second's colour and depth.
    pub(super) fn sprite(&mut self, a: &Placed, b: &Placed) {
        let Some(bounds) = self.area_of(&[a, b]) else { return };
        let first_from = |at: i32| (at + SUBPIXELS - 1 - SPRITE_SAMPLE).div_euclid(SUBPIXELS);
        let area = Area {
            left: bounds.left.max(first_from(a.x.min(b.x))),
            top: bounds.top.max(first_from(a.y.min(b.y))),
            right: bounds.right.min(first_from(a.x.max(b.x)) - 1),
            bottom: bounds.bottom.min(first_from(a.y.max(b.y)) - 1),
        };
        if self.pipeline.is_clearing {
            *self.pixels += self.pipeline.clear(area, b.colour, b.depth);
            return;
        }
        // Corners on the rising diagonal turn the texture by a quarter, so that s runs along y.
        let is_turned = (a.x < b.x) != (a.y < b.y);
        let mapping = from_fn(|axis| {
            let runs_along_x = (axis == 0) != is_turned;
            let (from, to, first) =
                if runs_along_x { (a.x, b.x, area.left) } else { (a.y, b.y, area.top) };
            let origin = self.coordinate(a, axis);
            let slope = (self.coordinate(b, axis) - origin) / (to - from) as f32;
            let start = origin + slope * (first * SUBPIXELS + SPRITE_SAMPLE - from) as f32;
            let step = slope * SUBPIXELS as f32;
            let (per_x, per_y) = if runs_along_x { (step, 0.0) } else { (0.0, step) };
            Ramp { start, per_x, per_y }
        });
        self.fill(&Surface::flat(area, b, mapping));
    }

    /// Fills all of a surface's area.
    fn fill(&mut self, surface: &Surface) {
        let Area { left: first, top, right: last, bottom } = surface.area;
        self.runs.extend((top..=bottom).filter(|_| first <= last).map(|y| Run { y, first, last }));
        self.shade(surface);
    }

    /// Fills a triangle that is clockwise on the screen.
    pub(super) fn triangle(&mut self, corners: [&Placed; 3], flat_colour: Option<[u8; 4]>) {
        let Some(area) = self.area_of(&corners) else { return };
        let [a, b, c] = corners;
        let edges = [Edge::new(b, c, area), Edge::new(c, a, area), Edge::new(a, b, area)];
        let Area { left: first, top, right: last, bottom } = area;
        self.runs.extend((top..bottom + 1).map(|y| Run { y, first, last }));
        edges.iter().for_each(|edge| edge.trim(self.runs, first));
        self.runs.retain(|run| run.first <= run.last);
        // Many triangles of a distant model cover no pixel, and need no surface.
        if !self.runs.is_empty() {
            self.shade(&self.surface(corners, &edges, area, flat_colour));
        }
    }

    fn surface(
        &self,
        corners: [&Placed; 3],
        edges: &[Edge; 3],
        area: Area,
        flat_colour: Option<[u8; 4]>,
    ) -> Surface {
        // A corner's weight at a pixel is the value there of the edge that faces it.
        let scale = 1.0 / doubled_area(corners) as f64;
        let ramp = |values: [f32; 3]| {
            let [a, b, c] = values.map(f64::from);
            let sum =
                |for_b: i64, for_c: i64| ((b - a) * for_b as f64 + (c - a) * for_c as f64) * scale;
            Ramp {
                start: (a + sum(edges[1].start, edges[2].start)) as f32,
                per_x: sum(edges[1].per_x, edges[2].per_x) as f32,
                per_y: sum(edges[1].per_y, edges[2].per_y) as f32,
            }
        };
        let [a, b, c] = corners.map(|corner| corner.colour);
        let gouraud =
            || Colour::Gouraud(from_fn(|channel| ramp([a, b, c].map(|at| at[channel].into()))));
        let over_w = |axis| ramp(corners.map(|at| self.coordinate(at, axis) / at.clip[3]));
        Surface {
            area,
            depth: ramp(corners.map(|corner| corner.depth.into())),
            colour: flat_colour
                .or((a == b && b == c).then_some(a))
                .map_or_else(gouraud, Colour::flat),
            clarity: ramp(corners.map(|corner| corner.clarity)),
            mapping: [over_w(0), over_w(1), ramp(corners.map(|corner| 1.0 / corner.clip[3]))],
        }
    }

    fn shade(&mut self, surface: &Surface) {
        surface.shade(self.pipeline, self.sampler, self.cache, self.runs, self.batch);
        *self.pixels +=
            self.runs.drain(..).map(|run| (run.last - run.first + 1) as u64).sum::<u64>();
    }
}
