//! Which pixels a polygon covers: those whose middles are inside it, or on its top or left side.

/// Places on the screen are in sixteenths of a pixel.
pub(super) const SUBPIXELS: i32 = 16;
/// The bits of fraction in a [`Slope`].
const FRACTION: u32 = 15;

/// A place on the screen.
pub(super) type Point = [i32; 2];

/// The first row whose middle is not above a height.
#[inline]
pub(super) fn row_at(y: i32) -> i32 {
    (y + SUBPIXELS / 2 - 1) >> SUBPIXELS.ilog2()
}

/// The first column whose middle is not left of a [`Slope::x`].
#[inline]
pub(super) fn column_at(x: i32) -> i32 {
    (x + (1 << (FRACTION - 1)) - 1) >> FRACTION
}

/// An edge as it goes down the rows.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    /// Where it crosses the middle of its row, and how far it moves for each row.
    pub(super) x: i32,
    pub(super) step: i32,
}

impl Slope {
    /// The edge from one point to a lower one, at its first row. It must cross a row's middle.
    #[inline]
    pub(super) fn new([x, y]: Point, [to_x, to_y]: Point) -> Self {
        let step = ((to_x - x) << FRACTION) / (to_y - y);
        let to_middle = row_at(y) * SUBPIXELS + SUBPIXELS / 2 - y;
        Self {
            x: (x << (FRACTION - SUBPIXELS.ilog2())) + ((step * to_middle) >> SUBPIXELS.ilog2()),
            step,
        }
    }
}

/// Gives `fill` each row that a clockwise convex polygon covers, and its columns.
#[inline]
pub(super) fn for_each_row(points: &[Point], mut fill: impl FnMut(usize, core::ops::Range<usize>)) {
    let Some(top) = (0..points.len()).min_by_key(|&corner| points[corner][1]) else { return };
    let (mut row, mut edges_left) = (row_at(points[top][1]), points.len());
    // The left side and the right: the corner that each has reached, its edge, and that edge's end.
    let mut sides = [(top, Slope { x: 0, step: 0 }, row); 2];
    loop {
        for (way, (corner, slope, end)) in [points.len() - 1, 1].into_iter().zip(&mut sides) {
            while *end <= row {
                let Some(fewer) = edges_left.checked_sub(1) else { return };
                let (from, next) = (points[*corner], *corner + way);
                (edges_left, *corner) =
                    (fewer, if next >= points.len() { next - points.len() } else { next });
                *end = row_at(points[*corner][1]);
                if *end > row {
                    *slope = Slope::new(from, points[*corner]);
                    // Rounding can have bent the polygon, so that an edge starts above its row.
                    slope.x = slope.x.wrapping_add(slope.step.wrapping_mul(row - row_at(from[1])));
                }
            }
        }
        let [(_, left, left_end), (_, right, right_end)] = &mut sides;
        let first = core::mem::replace(&mut row, *left_end.min(right_end));
        for y in first..row {
            let (start, end) = (column_at(left.x), column_at(right.x));
            if start < end {
                fill(y as usize, start as usize..end as usize);
            }
            (left.x, right.x) = (left.x.wrapping_add(left.step), right.x.wrapping_add(right.step));
        }
    }
}

#[cfg(test)]
mod tests {
    use temblor_base::Random;

    use super::*;

    #[test]
    fn a_fan_of_triangles_covers_its_square_once() {
        let mut random = Random::new(8);
        let corners = [[40, 24], [488, 24], [488, 472], [40, 472]];
        for _ in 0..300 {
            let hub = [40, 24].map(|least| least + random.below(449) as i32);
            let mut counts = [[0; 32]; 32];
            for side in 0..4 {
                for_each_row(&[hub, corners[side], corners[(side + 1) % 4]], |y, columns| {
                    counts[y][columns].iter_mut().for_each(|count| *count += 1)
                });
            }
            // The square's sides pass through the middles of columns 2 and 30, and rows 1 and 29.
            let wanted = core::array::from_fn(|y| {
                core::array::from_fn(|x| i32::from((2..30).contains(&x) && (1..29).contains(&y)))
            });
            assert_eq!(counts, wanted, "{hub:?}");
        }
    }
}
