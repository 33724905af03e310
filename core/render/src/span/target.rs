//! The pixels and depths that a view is drawn into.
//!
//! The level needs no depths to draw itself, so it writes them only where something is going to be
//! tested against them.

use core::ops::Range;

use super::lens::Gradient;
use super::mapping::{Linear, in_fours};
use super::sweep::{Run, Runs};
use super::{Area, FrameBuffer, MAX_SPAN_SIZE};

/// This many rows share one note of where depths are wanted.
const BAND: usize = 8;
/// The bits of fraction that a run steps a depth with.
const FINE: u32 = 14;
/// The same for a polygon that comes so close to the eye that its depths don't fit in 16 bits, as
/// the water does to a swimmer's.
const COARSE: u32 = 8;
/// The nearness from which a polygon counts as that close, with room for rounding.
const CLOSE: f32 = 0.5;

/// A polygon's depths.
#[derive(Clone, Copy)]
pub(super) struct Depths {
    pub(super) plane: Linear,
    /// The bits of fraction in the plane's values.
    pub(super) fraction: u32,
}

impl Depths {
    pub(super) const INFINITELY_FAR: Self = Self { plane: Linear::ZERO, fraction: FINE };

    /// For a polygon whose nearest corner has some nearness, and which covers `pixel`.
    #[inline]
    pub(super) fn new(nearness: Gradient, nearest: f32, pixel: [i32; 2]) -> Self {
        let fraction = if nearest < CLOSE { FINE } else { COARSE };
        Self { plane: Linear::new(nearness, (1 << (16 + fraction)) as f32, pixel), fraction }
    }

    /// Whether any of them from a pixel rightwards is as near as what has been `drawn`.
    #[inline(never)]
    pub(super) fn show(self, x: usize, y: usize, drawn: &[u16]) -> bool {
        let mut depth = self.plane.at(x, y);
        drawn.iter().any(|&old| {
            let new = depth >> self.fraction;
            depth = self.plane.after(depth, 1);
            new >= i32::from(old)
        })
    }

    /// Writes them from a pixel rightwards.
    #[inline(always)]
    fn write(self, slots: &mut [u16], x: usize, y: usize) {
        let (first, step) = (self.plane.at(x, y), self.plane.across);
        if self.fraction == FINE {
            ramp(slots, first, step)
        } else {
            close_ramp(slots, first, step)
        }
    }
}

pub(super) struct Target<'a> {
    pub(super) pixels: &'a mut [u8],
    /// 65,536 over each pixel's distance, and at most 65,535.
    pub(super) depths: &'a mut [u16],
    pub(super) stride: usize,
    /// The depths in a row. Without the frame's padding, rows spread over the CPU's cache.
    width: usize,
    /// For each band of rows, the first column whose depth is wanted and the one after the last.
    wanted: [[u16; 2]; MAX_SPAN_SIZE[1] as usize / BAND],
}

impl<'a> Target<'a> {
    pub(super) fn new(buffer: &'a mut FrameBuffer<'_>, depths: &'a mut [u16]) -> Self {
        let (stride, width) = (buffer.stride, buffer.size[0]);
        Self { pixels: buffer.pixels, depths, stride, width, wanted: [[u16::MAX, 0]; _] }
    }

    /// Has the level write its depths in an area, which must be within the view.
    pub(super) fn want_depths(&mut self, Area { start, end }: Area) {
        if start[0] < end[0] && start[1] < end[1] {
            for [left, right] in
                &mut self.wanted[start[1] as usize / BAND..(end[1] as usize).div_ceil(BAND)]
            {
                (*left, *right) = ((*left).min(start[0] as u16), (*right).max(end[0] as u16));
            }
        }
    }

    /// Makes all that is in an area infinitely far.
    pub(super) fn clear_depths(&mut self, area: Area) {
        self.want_depths(area);
        area.rows(self.depths, self.width).for_each(|row| row.fill(0));
    }

    /// Writes as many of a polygon's depths as are wanted.
    #[inline(never)]
    pub(super) fn fill_depths(&mut self, runs: Runs<'_>, depths: Depths) {
        for Run { x, y, len, .. } in runs {
            let [left, right] = self.wanted[usize::from(y) / BAND];
            if x < right && x + len > left {
                let [start, end, y] = [x.max(left), (x + len).min(right), y].map(usize::from);
                let slots = &mut self.depths[y * self.width + start..y * self.width + end];
                depths.write(slots, start, y);
            }
        }
    }

    /// Whether all that has been drawn in an area is nearer than some depth.
    #[inline(never)]
    pub(super) fn hides(&mut self, area: Area, depth: f32) -> bool {
        let depth = depth as u16;
        area.rows(self.depths, self.width).all(|row| row.iter().all(|&drawn| drawn > depth))
    }

    #[inline]
    pub(super) fn pixels(&mut self, Run { x, y, len, .. }: Run) -> &mut [u8] {
        let start = usize::from(y) * self.stride + usize::from(x);
        &mut self.pixels[start..start + usize::from(len)]
    }

    #[inline]
    pub(super) fn pixel(&mut self, x: usize, y: usize) -> (&mut u8, &mut u16) {
        debug_assert!(self.has_depths(y, &(x..x + 1)));
        (&mut self.pixels[y * self.stride + x], &mut self.depths[y * self.width + x])
    }

    #[inline]
    pub(super) fn row(&mut self, y: usize, columns: Range<usize>) -> (&mut [u8], &mut [u16]) {
        debug_assert!(self.has_depths(y, &columns));
        let from = |first: usize| first + columns.start..first + columns.end;
        (&mut self.pixels[from(y * self.stride)], &mut self.depths[from(y * self.width)])
    }

    fn has_depths(&self, y: usize, columns: &Range<usize>) -> bool {
        let [left, right] = self.wanted[y / BAND].map(usize::from);
        columns.is_empty() || left <= columns.start && columns.end <= right
    }
}

#[inline(never)]
fn ramp(depths: &mut [u16], mut depth: i32, step: i32) {
    in_fours(depths, || {
        let whole = (depth >> FINE) as u16;
        depth = depth.wrapping_add(step);
        whole
    });
}

#[cold]
#[inline(never)]
fn close_ramp(depths: &mut [u16], mut depth: i32, step: i32) {
    for slot in depths {
        *slot = (depth >> COARSE).clamp(0, u16::MAX.into()) as u16;
        depth = depth.wrapping_add(step);
    }
}

#[cfg(test)]
mod tests {
    use temblor_base::math;

    use super::super::world::NEAR;
    use super::*;

    #[test]
    fn depths_never_wrap_however_near_a_polygon_comes() {
        for nearest in [0.01, 0.49, 0.5, 1.0, 1.5, 2.5, 7.0, 1.0 / NEAR] {
            // It recedes from the left of the row to a five-hundredth of its nearness.
            let (across, mut row) = (-nearest / 500.0, [0; 500]);
            Depths::new([across, 0.0, nearest], nearest, [0; 2]).write(&mut row, 0, 0);
            for (x, depth) in row.into_iter().enumerate() {
                let exact = math::min((nearest + across * x as f32) * 65_536.0, 65_535.0);
                assert!((f32::from(depth) - exact).abs() < 3.0, "{depth} at {x} from {nearest}");
            }
        }
    }
}
