//! Cuts convex polygons with planes.

use temblor_base::Vec3;
use temblor_formats::bsp::MAX_FACE_CORNERS;

/// A corner, with `N` values that are interpolated along its edges.
#[derive(Clone, Copy)]
pub(crate) struct Corner<const N: usize> {
    pub(crate) position: Vec3,
    pub(crate) values: [f32; N],
}

/// The most corners of a polygon. Each cut can add one.
pub(crate) const MAX_CORNERS: usize = MAX_FACE_CORNERS + 8;

/// The corners of a convex polygon.
pub(crate) type Polygon<const N: usize> = heapless::Vec<Corner<N>, MAX_CORNERS>;

/// Keeps the part of a polygon where `clearance`, a distance from some plane, is not negative.
#[inline]
pub(crate) fn cut<const N: usize>(polygon: &mut Polygon<N>, clearance: impl Fn(Vec3) -> f32) {
    if polygon.iter().any(|corner| clearance(corner.position) < 0.0) {
        let mut kept = Polygon::new();
        keep_part(polygon, clearance, |corner| kept.push(corner).unwrap_or(()));
        polygon.clear();
        polygon.extend(kept.iter().copied());
    }
}

/// Gives `keep` the corners of that part.
#[inline]
pub(crate) fn keep_part<const N: usize>(
    corners: &[Corner<N>],
    clearance: impl Fn(Vec3) -> f32,
    mut keep: impl FnMut(Corner<N>),
) {
    let measured = |corner: &Corner<N>| (*corner, clearance(corner.position));
    let Some(mut previous) = corners.last().map(measured) else { return };
    for next in corners.iter().map(measured) {
        if (previous.1 < 0.0) != (next.1 < 0.0) {
            // Two polygons go along a shared edge in opposite directions, and must still cut it at
            // the very same point.
            let is_backwards = next.0.position.to_array() < previous.0.position.to_array();
            keep(if is_backwards { crossing(next, previous) } else { crossing(previous, next) });
        }
        if next.1 >= 0.0 {
            keep(next.0);
        }
        previous = next;
    }
}

#[inline]
fn crossing<const N: usize>(
    (from, start): (Corner<N>, f32),
    (to, end): (Corner<N>, f32),
) -> Corner<N> {
    let share = start / (start - end);
    Corner {
        position: from.position.lerp(to.position, share),
        values: core::array::from_fn(|index| {
            from.values[index] + (to.values[index] - from.values[index]) * share
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_cut_their_shared_edge_at_one_point() {
        let corner = |x: f32, y: f32| Corner { position: Vec3::new(x, y, 0.0), values: [] };
        let (a, b) = (corner(-0.7, -311.3), corner(0.9, 1234.1));
        let [mut left, mut right] =
            [[a, b, corner(-50.0, 900.0)], [b, a, corner(50.0, 900.0)]].map(Polygon::from_iter);
        [&mut left, &mut right].into_iter().for_each(|side| cut(side, |point| point.y - 7.7));
        let shared = left
            .iter()
            .filter(|corner| right.iter().any(|other| other.position == corner.position));
        assert_eq!((left.len(), shared.count()), (4, 2));
    }
}
