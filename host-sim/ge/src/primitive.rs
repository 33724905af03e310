//! From vertices to the points, sprites and triangles that survive culling and clipping.

use super::command;
use super::fault::Problem;
use super::raster::{Rasteriser, doubled_area};
use super::registers::Registers;
use super::transform::{Placed, SUBPIXELS, Transform};

/// How far z/w may go before a vertex counts as beyond the near or far plane.
const DEPTH_LIMIT: f32 = 1.0 + 1.0 / 32_768.0;
/// The area in pixels from which the loss of a primitive is taken to show.
const VISIBLE_AREA: f64 = 0.5;

/// How a draw's vertices are joined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named for its primitive")]
pub enum Shape {
    Points,
    Triangles,
    Strip,
    Fan,
    Sprites,
}

impl Shape {
    pub(super) fn new(kind: u32) -> Result<Self, Problem> {
        match kind {
            0 => Ok(Self::Points),
            3 => Ok(Self::Triangles),
            4 => Ok(Self::Strip),
            5 => Ok(Self::Fan),
            6 => Ok(Self::Sprites),
            _ => Err(Problem::Unmodelled("lines or continued primitives")),
        }
    }
}

/// Feeds one draw's primitives to the rasteriser.
pub(super) struct Assembler<'a, 'draw, 'list> {
    transform: &'a Transform,
    rasteriser: &'a mut Rasteriser<'draw, 'list>,
    /// If there is culling, whether it keeps the triangles that are clockwise on the screen.
    keeps_clockwise: Option<bool>,
    is_flat: bool,
    lost: u32,
}

impl<'a, 'draw, 'list> Assembler<'a, 'draw, 'list> {
    pub(super) fn new(
        registers: &Registers,
        transform: &'a Transform,
        rasteriser: &'a mut Rasteriser<'draw, 'list>,
    ) -> Self {
        let is_clearing = rasteriser.pipeline.is_clearing;
        let culls = !is_clearing && registers.is_on(command::CULLING);
        let keeps_clockwise = culls.then(|| registers.is_on(command::FRONT_FACE));
        let is_flat = is_clearing || !registers.is_on(command::GOURAUD);
        Self { transform, rasteriser, keeps_clockwise, is_flat, lost: 0 }
    }

    /// Draws, and returns how many primitives the GE dropped although they reach the screen.
    pub(super) fn draw(mut self, shape: Shape, vertices: &[Placed]) -> u32 {
        match shape {
            Shape::Points => {
                let drawn =
                    vertices.iter().filter(|at| at.is_in_range && at.near_distance() >= 0.0);
                drawn.for_each(|point| self.rasteriser.point(point));
            }
            Shape::Sprites => vertices.as_chunks().0.iter().for_each(|[a, b]| self.sprite(a, b)),
            Shape::Triangles => {
                vertices.as_chunks().0.iter().for_each(|[a, b, c]| self.triangle([a, b, c]));
            }
            Shape::Strip => {
                for (index, [a, b, c]) in vertices.array_windows().enumerate() {
                    self.triangle(if index % 2 == 0 { [a, b, c] } else { [b, a, c] });
                }
            }
            Shape::Fan => {
                for [b, c] in vertices.array_windows().skip(1) {
                    self.triangle([&vertices[0], b, c]);
                }
            }
        }
        self.lost
    }

    /// Whether a primitive goes for its depth: all of it beyond one plane, or, without clamping,
    /// any of it beyond either.
    fn is_beyond_depth(&self, corners: &[&Placed]) -> bool {
        if corners.iter().all(|at| at.clip[2].abs() < at.clip[3]) {
            return false;
        }
        let beyond = |side: f32| {
            corners.iter().filter(|at| side * at.clip[2] / at.clip[3] >= DEPTH_LIMIT).count()
        };
        let enough = if self.transform.clamps_depth { corners.len() } else { 1 };
        beyond(1.0) >= enough || beyond(-1.0) >= enough
    }

    fn sprite(&mut self, a: &Placed, b: &Placed) {
        if a.near_distance() < 0.0 || b.near_distance() < 0.0 || self.is_beyond_depth(&[a, b]) {
            return;
        }
        if a.is_in_range && b.is_in_range {
            self.rasteriser.sprite(a, b);
        } else {
            self.lost += u32::from(self.rasteriser.pipeline.scissor.around(&[a, b]).is_some());
        }
    }

    fn triangle(&mut self, corners: [&Placed; 3]) {
        let is_behind = corners.map(|corner| corner.near_distance() < 0.0);
        if is_behind == [true; 3] {
            return;
        }
        let is_clipped = |index: usize| self.transform.clamps_depth && is_behind[index];
        if (0..3).any(|index| !corners[index].is_in_range && !is_clipped(index))
            || self.is_beyond_depth(&corners)
        {
            return self.drop_triangle(corners);
        }
        let flat_colour = self.is_flat.then_some(corners[2].colour);
        if is_behind == [false; 3] {
            return self.fill(corners, flat_colour);
        }

        let mut kept = Vec::with_capacity(4);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let (a, b) = (corners[from], corners[to]);
            match (is_behind[from], is_behind[to]) {
                (false, false) => kept.push(*a),
                (false, true) => kept.extend([*a, self.transform.cut(b, a)]),
                (true, false) => kept.push(self.transform.cut(a, b)),
                (true, true) => {}
            }
        }
        for [b, c] in kept.array_windows().skip(1) {
            let piece = [&kept[0], b, c];
            if piece.iter().all(|corner| corner.is_in_range) {
                self.fill(piece, flat_colour);
            } else {
                self.drop_triangle(piece);
            }
        }
    }

    fn fill(&mut self, [a, b, c]: [&Placed; 3], flat_colour: Option<[u8; 4]>) {
        let area = doubled_area([a, b, c]);
        if area != 0 && self.keeps_clockwise.is_none_or(|clockwise| clockwise == (area > 0)) {
            self.rasteriser.triangle(if area > 0 { [a, b, c] } else { [c, b, a] }, flat_colour);
        }
    }

    /// Counts a dropped triangle as lost, if perfect clipping would have left some of it.
    fn drop_triangle(&mut self, corners: [&Placed; 3]) {
        // Each point is x and y in pixels, and z, all times w; and w.
        let mut polygon = Vec::from(corners.map(|corner| {
            let [x, y, w] = if self.transform.is_through {
                [corner.x, corner.y, SUBPIXELS].map(f64::from)
            } else {
                self.transform.undivided_pixels(corner.clip)
            };
            [x, y, corner.clip[2].into(), w]
        }));
        let scissor = &self.rasteriser.pipeline.scissor;
        let planes = [
            [0.0, 0.0, 1.0, 1.0],
            [0.0, 0.0, -1.0, 1.0],
            [1.0, 0.0, 0.0, -f64::from(scissor.left)],
            [-1.0, 0.0, 0.0, f64::from(scissor.right + 1)],
            [0.0, 1.0, 0.0, -f64::from(scissor.top)],
            [0.0, -1.0, 0.0, f64::from(scissor.bottom + 1)],
        ];
        for plane in planes {
            polygon = clip(&polygon, plane);
        }
        let cross = |(a, b): ([f64; 4], [f64; 4])| (a[0] * b[1] - b[0] * a[1]) / (a[3] * b[3]);
        let area = edges(&polygon).map(cross).sum::<f64>() / 2.0;
        let is_facing = self.keeps_clockwise.is_none_or(|clockwise| clockwise == (area > 0.0));
        self.lost += u32::from(is_facing && area.abs() >= VISIBLE_AREA);
    }
}

fn edges(polygon: &[[f64; 4]]) -> impl Iterator<Item = ([f64; 4], [f64; 4])> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The part of a polygon on the positive side of a plane.
fn clip(polygon: &[[f64; 4]], plane: [f64; 4]) -> Vec<[f64; 4]> {
    let distance = |point: [f64; 4]| (0..4).map(|axis| point[axis] * plane[axis]).sum::<f64>();
    let mut kept = Vec::new();
    for (a, b) in edges(polygon) {
        let (from, to) = (distance(a), distance(b));
        if from >= 0.0 {
            kept.push(a);
        }
        if (from >= 0.0) != (to >= 0.0) {
            kept.push(std::array::from_fn(|axis| {
                a[axis] + (b[axis] - a[axis]) * from / (from - to)
            }));
        }
    }
    kept
}
