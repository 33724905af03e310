//! The pixels and depths that a view is drawn into.
//!
//! The level needs no depths to draw itself, so it writes them only where something is going to be
//! tested against them.

use core::ops::Range;

use super::mapping::{DEPTH_FRACTION, Linear, in_fours};
use super::sweep::{Run, Runs};
use super::{Area, MAX_SPAN_SIZE};

/// This many rows share one note of where depths are wanted.
const BAND: usize = 8;

pub(super) struct Target<'a> {
    pub(super) pixels: &'a mut [u8],
    /// 65,536 over each pixel's distance.
    pub(super) depths: &'a mut [u16],
    pub(super) stride: usize,
    /// For each band of rows, the first column whose depth is wanted and the one after the last.
    wanted: [[u16; 2]; MAX_SPAN_SIZE[1] as usize / BAND],
}

impl<'a> Target<'a> {
    pub(super) fn new(pixels: &'a mut [u8], depths: &'a mut [u16], stride: usize) -> Self {
        Self { pixels, depths, stride, wanted: [[u16::MAX, 0]; _] }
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
        let [top, bottom] = [area.start[1], area.end[1]].map(|row| row as usize * self.stride);
        self.depths[top..bottom].fill(0);
    }

    /// Writes as many of a plane's depths as are wanted.
    #[inline(never)]
    pub(super) fn fill_depths(&mut self, runs: Runs<'_>, plane: Linear) {
        for Run { x, y, len, .. } in runs {
            let [left, right] = self.wanted[usize::from(y) / BAND];
            if x < right && x + len > left {
                let [start, end, y] = [x.max(left), (x + len).min(right), y].map(usize::from);
                let depths = &mut self.depths[y * self.stride + start..y * self.stride + end];
                ramp(depths, plane.at(start, y), plane.across);
            }
        }
    }

    /// Whether all that has been drawn in an area is nearer than some depth.
    #[inline(never)]
    pub(super) fn hides(&mut self, area: Area, depth: f32) -> bool {
        let depth = depth as u16;
        area.rows(self.depths, self.stride).all(|row| row.iter().all(|&drawn| drawn > depth))
    }

    #[inline]
    pub(super) fn pixels(&mut self, Run { x, y, len, .. }: Run) -> &mut [u8] {
        let start = usize::from(y) * self.stride + usize::from(x);
        &mut self.pixels[start..start + usize::from(len)]
    }

    #[inline]
    pub(super) fn pixel(&mut self, x: usize, y: usize) -> (&mut u8, &mut u16) {
        debug_assert!(self.has_depths(y, &(x..x + 1)));
        (&mut self.pixels[y * self.stride + x], &mut self.depths[y * self.stride + x])
    }

    #[inline]
    pub(super) fn row(&mut self, y: usize, columns: Range<usize>) -> (&mut [u8], &mut [u16]) {
        debug_assert!(self.has_depths(y, &columns));
        let range = y * self.stride + columns.start..y * self.stride + columns.end;
        (&mut self.pixels[range.clone()], &mut self.depths[range])
    }

    fn has_depths(&self, y: usize, columns: &Range<usize>) -> bool {
        let [left, right] = self.wanted[y / BAND].map(usize::from);
        columns.is_empty() || left <= columns.start && columns.end <= right
    }
}

#[inline(never)]
fn ramp(depths: &mut [u16], mut depth: i32, step: i32) {
    in_fours(depths, |slot| {
        *slot = (depth >> DEPTH_FRACTION) as u16;
        depth = depth.wrapping_add(step);
    });
}
