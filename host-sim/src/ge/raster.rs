//! Finding the pixels of a primitive, and its attributes at each. They are shaded eight at a time
//! along a row, in the lanes of vectors.

use std::array::from_fn;

use wide::{f32x8, i16x8};

use super::cache::TextureCache;
use super::pixel::{Pipeline, narrow};
use super::texture::Texture;
use super::transform::{Placed, SUBPIXELS};

/// The pixels in a vector.
pub(super) const LANES: i32 = 8;
const LANE_INDICES: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
const LANE_OFFSETS: f32x8 = f32x8::from_array([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
/// Each lane's offset to the left pixel of its pair, if the first lane is a left or a right one.
const PAIR_OFFSETS: [f32x8; 2] = [
    f32x8::from_array([0.0, 0.0, 2.0, 2.0, 4.0, 4.0, 6.0, 6.0]),
    f32x8::from_array([-1.0, 1.0, 1.0, 3.0, 3.0, 5.0, 5.0, 7.0]),
];
/// Where in a pixel a triangle is sampled, in subpixels: just short of the middle.
const TRIANGLE_SAMPLE: i32 = 7;
/// Where in a pixel a sprite is.
const SPRITE_SAMPLE: i32 = 8;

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

/// A value that changes evenly across the screen, from the top left pixel of a primitive's area.
#[derive(Clone, Copy, Default)]
struct Ramp {
    start: f32,
    per_x: f32,
    per_y: f32,
}

impl Ramp {
    fn level(start: f32) -> Self {
        Self { start, ..Self::default() }
    }

    #[inline(always)]
    fn at(&self, x: f32x8, y: f32) -> f32x8 {
        x * self.per_x + (self.start + self.per_y * y)
    }
}

enum Colour {
    Flat([u8; 4]),
    Gouraud([Ramp; 4]),
}

/// What a primitive's pixels are made from.
struct Surface {
    area: Area,
    depth: Ramp,
    colour: Colour,
    clarity: Ramp,
    /// The texture coordinates, in widths and heights of the texture, over w; and one over w.
    /// Unlike the coordinates themselves, these change evenly under perspective.
    mapping: [Ramp; 3],
}

impl Surface {
    fn flat(area: Area, vertex: &Placed, [s, t]: [Ramp; 2]) -> Self {
        Self {
            area,
            depth: Ramp::level(vertex.depth.into()),
            colour: Colour::Flat(vertex.colour),
            clarity: Ramp::level(vertex.clarity),
            mapping: [s, t, Ramp::level(1.0)],
        }
    }

    #[inline(always)]
    fn coordinate(&self, axis: usize, x: f32x8, y: f32) -> f32x8 {
        self.mapping[axis].at(x, y) / self.mapping[2].at(x, y)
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

    /// Narrows a row's run of pixels to the inner side. One exactly on the edge belongs to a left
    /// or top edge only, so that neighbouring triangles never share it.
    #[inline]
    fn trim(&self, row: i32, (first, last): (i64, i64)) -> (i64, i64) {
        let is_top_or_left = self.per_x > 0 || (self.per_x == 0 && self.per_y > 0);
        let value = self.start + self.per_y * i64::from(row) - i64::from(!is_top_or_left);
        match self.per_x {
            1.. => (first.max(-value.div_euclid(self.per_x)), last),
            0 => (first, if value < 0 { -1 } else { last }),
            _ => (first, last.min(value.div_euclid(-self.per_x))),
        }
    }
}

/// Fills one draw's primitives.
pub(super) struct Rasteriser<'draw, 'list> {
    pub(super) pipeline: &'draw Pipeline<'draw>,
    pub(super) texture: Option<&'draw Texture<'draw>>,
    pub(super) cache: &'draw mut TextureCache<'list>,
    pub(super) is_through: bool,
    pub(super) pixels: &'draw mut u64,
}

impl Rasteriser<'_, '_> {
    /// A vertex's texture coordinate, in widths or heights of the texture.
    fn coordinate(&self, vertex: &Placed, axis: usize) -> f32 {
        match self.texture {
            Some(texture) if self.is_through => vertex.uv[axis] / texture.size()[axis],
            _ => vertex.uv[axis],
        }
    }

    pub(super) fn point(&mut self, point: &Placed) {
        if let Some(area) = self.pipeline.scissor.around(&[point]) {
            let mapping = from_fn(|axis| Ramp::level(self.coordinate(point, axis)));
            self.run(&Surface::flat(area, point, mapping), area.top, area.left, area.left);
        }
    }

    /// Fills the rectangle between two corners, with the second's colour and depth.
    pub(super) fn sprite(&mut self, a: &Placed, b: &Placed) {
        let Some(bounds) = self.pipeline.scissor.around(&[a, b]) else { return };
        let first_from = |at: i32| (at + SUBPIXELS - 1 - SPRITE_SAMPLE).div_euclid(SUBPIXELS);
        let area = Area {
            left: bounds.left.max(first_from(a.x.min(b.x))),
            top: bounds.top.max(first_from(a.y.min(b.y))),
            right: bounds.right.min(first_from(a.x.max(b.x)) - 1),
            bottom: bounds.bottom.min(first_from(a.y.max(b.y)) - 1),
        };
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
        let surface = Surface::flat(area, b, mapping);
        for y in (area.top..=area.bottom).filter(|_| area.left <= area.right) {
            self.run(&surface, y, area.left, area.right);
        }
    }

    /// Fills a triangle that is clockwise on the screen.
    pub(super) fn triangle(&mut self, corners: [&Placed; 3], flat_colour: Option<[u8; 4]>) {
        let Some(area) = self.pipeline.scissor.around(&corners) else { return };
        let [a, b, c] = corners;
        let edges = [Edge::new(b, c, area), Edge::new(c, a, area), Edge::new(a, b, area)];
        // Many triangles of a distant model cover no pixel, and need no surface.
        let mut surface = None;
        for row in 0..=area.bottom - area.top {
            let whole = (0, i64::from(area.right - area.left));
            let (first, last) = edges.iter().fold(whole, |run, edge| edge.trim(row, run));
            if first <= last {
                let surface =
                    surface.get_or_insert_with(|| self.surface(corners, &edges, area, flat_colour));
                self.run(
                    surface,
                    area.top + row,
                    area.left + first as i32,
                    area.left + last as i32,
                );
            }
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
                .map_or_else(gouraud, Colour::Flat),
            clarity: ramp(corners.map(|corner| corner.clarity)),
            mapping: [over_w(0), over_w(1), ramp(corners.map(|corner| 1.0 / corner.clip[3]))],
        }
    }

    /// Shades the pixels of row `y` from `first` to `last`.
    fn run(&mut self, surface: &Surface, y: i32, first: i32, last: i32) {
        *self.pixels += (last - first + 1) as u64;
        let (pipeline, row) = (self.pipeline, y - surface.area.top);
        let mut next = first;
        while next <= last {
            // The last vector of a row may not reach past the row's end.
            let x = next.min(pipeline.width - LANES);
            let lanes = LANE_INDICES + i16x8::splat(x as i16);
            let covered = lanes.simd_gt(i16x8::splat(next as i16 - 1))
                & lanes.simd_lt(i16x8::splat(last as i16 + 1));
            next = x + LANES;

            let column = x - surface.area.left;
            let (across, down) = (LANE_OFFSETS + column as f32, row as f32);
            let (depth, live) = pipeline.test_depth(x, y, surface.depth.at(across, down), covered);
            if live.none() {
                continue;
            }
            let mut colour = match &surface.colour {
                Colour::Flat(colour) => from_fn(|channel| i16x8::splat(colour[channel].into())),
                Colour::Gouraud(ramps) => {
                    from_fn(|channel| narrow(ramps[channel].at(across, down) + 0.5))
                }
            };
            if let Some(texture) = self.texture {
                // The mip level is chosen for two pixels by two, from the steps across and down.
                let steps = || {
                    let left = PAIR_OFFSETS[(column & 1) as usize] + column as f32;
                    let top = (row & !1) as f32;
                    let w = 1.0 / surface.mapping[2].at(left, top);
                    let here = |axis: usize| surface.mapping[axis].at(left, top) * w;
                    [
                        surface.coordinate(0, left + 1.0, top) - here(0),
                        surface.coordinate(1, left, top + 1.0) - here(1),
                    ]
                };
                let at = [surface.coordinate(0, across, down), surface.coordinate(1, across, down)];
                colour = texture.apply(colour, at, steps, live, self.cache);
            }
            pipeline.write(x, y, depth, colour, || surface.clarity.at(across, down), live);
        }
    }
}
