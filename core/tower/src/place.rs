//! Places on a floor. A floor wraps on both axes, and so does every sum and difference of these.
//!
//! x runs east and y south. A side is 0 to 3: west, north, east, south.
//!
//! The PSP builds this crate for size, so what is used for every cell or actor insists on being inlined,
//! and what is long and has many callers on not being.

use bytemuck::{Pod, Zeroable};
use temblor_base::math;

/// The cells along a floor.
pub(crate) const SIDE: u32 = 1024;
/// The cells along a plot, which is the square that is generated and rewritten as one.
pub(crate) const PLOT_SIDE: u32 = 16;
pub(crate) const PLOT_CELLS: usize = (PLOT_SIDE * PLOT_SIDE) as usize;
pub(crate) const PLOTS_ACROSS: u32 = SIDE / PLOT_SIDE;
pub(crate) const PLOTS: usize = (PLOTS_ACROSS * PLOTS_ACROSS) as usize;
/// One step towards each side.
pub(crate) const STEPS: [[i32; 2]; 4] = [[-1, 0], [0, -1], [1, 0], [0, 1]];

/// The bits of a [`Point`] that are within a cell. The rest count a whole floor, so overflow is the wrap.
const FRACTION: u32 = 32 - SIDE.ilog2();

/// A distance east and south, in cells.
pub(crate) type Offset = [f32; 2];

#[inline(always)]
pub(crate) fn dot(a: Offset, b: Offset) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline(always)]
pub(crate) fn length(offset: Offset) -> f32 {
    math::sqrt(dot(offset, offset))
}

#[inline(always)]
pub(crate) fn scaled([x, y]: Offset, factor: f32) -> Offset {
    [x * factor, y * factor]
}

/// The unit vector of a bearing in degrees, which grows clockwise from the east.
pub(crate) fn heading(degrees: f32) -> Offset {
    let (sin, cos) = math::sin_cos(degrees);
    [cos, sin]
}

/// An exact place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Point([u32; 2]);

impl Point {
    #[inline(always)]
    pub(crate) fn cell(self) -> CellAt {
        CellAt([(self.0[0] >> FRACTION) as u16, (self.0[1] >> FRACTION) as u16])
    }

    #[inline(always)]
    pub(crate) fn plot(self) -> PlotId {
        self.cell().plot()
    }

    /// Where it is in its cell, from 0 to 1.
    #[inline(always)]
    pub(crate) fn within(self) -> Offset {
        let part = |axis: usize| (self.0[axis] % (1 << FRACTION)) as i32 as f32;
        scaled([part(0), part(1)], 1.0 / (1 << FRACTION) as f32)
    }

    /// The shortest way to another.
    #[inline(always)]
    pub(crate) fn to(self, other: Self) -> Offset {
        let apart = |axis: usize| other.0[axis].wrapping_sub(self.0[axis]) as i32 as f32;
        scaled([apart(0), apart(1)], 1.0 / (1 << FRACTION) as f32)
    }

    #[inline(never)]
    pub(crate) fn is_within(self, reach: f32, other: Self) -> bool {
        let offset = self.to(other);
        dot(offset, offset) < reach * reach
    }

    /// The place at an offset of under 64 cells.
    #[inline(never)]
    pub(crate) fn moved(self, offset: Offset) -> Self {
        let part = |axis: usize| {
            self.0[axis]
                .wrapping_add((math::round(offset[axis] * 65_536.0) as u32) << (FRACTION - 16))
        };
        Self([part(0), part(1)])
    }
}

/// One of a floor's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct CellAt([u16; 2]);

impl CellAt {
    #[inline(always)]
    pub(crate) fn new(x: i32, y: i32) -> Self {
        Self([(x as u32 % SIDE) as u16, (y as u32 % SIDE) as u16])
    }

    #[inline(always)]
    pub(crate) fn xy(self) -> [i32; 2] {
        [self.0[0].into(), self.0[1].into()]
    }

    #[inline(always)]
    pub(crate) fn step(self, [east, south]: [i32; 2]) -> Self {
        let [x, y] = self.xy();
        Self::new(x + east, y + south)
    }

    /// The shortest way to another.
    #[inline(always)]
    pub(crate) fn to(self, other: Self) -> [i32; 2] {
        let ([x, y], [to_x, to_y]) = (self.xy(), other.xy());
        [(to_x - x) << FRACTION >> FRACTION, (to_y - y) << FRACTION >> FRACTION]
    }

    #[inline(always)]
    pub(crate) fn centre(self) -> Point {
        let middle = |part: u16| u32::from(part) << FRACTION | 1 << (FRACTION - 1);
        Point([middle(self.0[0]), middle(self.0[1])])
    }

    #[inline(always)]
    pub(crate) fn plot(self) -> PlotId {
        let [x, y] = self.xy();
        PlotId::new(x / PLOT_SIDE as i32, y / PLOT_SIDE as i32)
    }

    /// Where it is in its plot.
    #[inline(always)]
    pub(crate) fn local(self) -> [i32; 2] {
        let [x, y] = self.xy();
        [x % PLOT_SIDE as i32, y % PLOT_SIDE as i32]
    }

    /// Its index in every dense field, in which each plot's cells are together.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.plot().index() * PLOT_CELLS + local_index(self.local())
    }
}

#[inline(always)]
pub(crate) fn local_index([x, y]: [i32; 2]) -> usize {
    (y as u32 % PLOT_SIDE * PLOT_SIDE + x as u32 % PLOT_SIDE) as usize
}

/// One of a floor's plots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PlotId(u16);

impl PlotId {
    /// Where every lift arrives.
    pub(crate) const LANDING: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self((y as u32 % PLOTS_ACROSS * PLOTS_ACROSS + x as u32 % PLOTS_ACROSS) as u16)
    }

    #[inline(always)]
    pub(crate) fn nth(index: usize) -> Self {
        Self((index % PLOTS) as u16)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % PLOTS
    }

    #[inline(always)]
    pub(crate) fn xy(self) -> [i32; 2] {
        let index = self.index() as u32;
        [(index % PLOTS_ACROSS) as i32, (index / PLOTS_ACROSS) as i32]
    }

    #[inline(always)]
    pub(crate) fn step(self, [east, south]: [i32; 2]) -> Self {
        let [x, y] = self.xy();
        Self::new(x + east, y + south)
    }

    /// The shortest way to another.
    #[inline(always)]
    pub(crate) fn to(self, other: Self) -> [i32; 2] {
        const SPARE: u32 = 32 - PLOTS_ACROSS.ilog2();
        let ([x, y], [to_x, to_y]) = (self.xy(), other.xy());
        [(to_x - x) << SPARE >> SPARE, (to_y - y) << SPARE >> SPARE]
    }

    /// Which of the square rings around this one another is in.
    #[inline(always)]
    pub(crate) fn ring_of(self, other: Self) -> u32 {
        let [east, south] = self.to(other);
        east.unsigned_abs().max(south.unsigned_abs())
    }

    /// Counts the plots around this one, ring by ring, from 0 for itself.
    pub(crate) fn spiral(self, count: u32) -> Self {
        let ring = count.isqrt().div_ceil(2) as i32;
        if ring == 0 {
            return self;
        }
        let into = count as i32 - (2 * ring - 1).pow(2);
        let along = into / 4 - ring;
        self.step(
            [[along, -ring], [ring, along], [-along, ring], [-ring, -along]][into as usize % 4],
        )
    }

    /// The cell at an offset from its north-west corner.
    #[inline]
    pub(crate) fn cell(self, [east, south]: [i32; 2]) -> CellAt {
        let [x, y] = self.xy();
        CellAt::new(x * PLOT_SIDE as i32 + east, y * PLOT_SIDE as i32 + south)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_across_an_edge_is_the_short_one() {
        let (last, first) = (CellAt::new(1023, 0), CellAt::new(1, -2));
        assert_eq!(last.to(first), [2, -2]);
        assert_eq!(last.centre().to(first.centre()), [2.0, -2.0]);
        assert_eq!(last.centre().moved([2.0, -2.0]), first.centre());
        assert_eq!(last.plot().to(first.plot()), [1, -1]);
    }

    #[test]
    fn a_spiral_visits_each_plot_of_its_rings_once() {
        let (centre, mut seen) = (PlotId::new(63, 1), [false; PLOTS]);
        for count in 0..21 * 21 {
            let plot = centre.spiral(count);
            assert!(
                centre.ring_of(plot) <= 10 && !core::mem::replace(&mut seen[plot.index()], true)
            );
        }
    }
}
